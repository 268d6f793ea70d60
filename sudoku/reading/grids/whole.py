"""Whole grids on one line.

A line is cut into *words* at separators. A grid is one word of 81 cells, or equal words that add up to 81. What is
nearly one is a fault, so that a damaged puzzle is reported and never mended with digits that stand beside it.
"""

import re
from itertools import groupby

from sudoku.batch import Fault, Reading
from sudoku.kernel.search.job import LONGEST_WORD
from sudoku.reading.grids.cells import (
    BLANKS,
    DROP_CELLS,
    MOST_TYPOS,
    SPREADSHEET_NUMBER,
    cell_of,
    is_cells,
    is_full,
    is_readable,
    mask_of,
    miscounted,
    read_cells,
    read_groups,
)
from sudoku.reading.grids.notations import TRIPLES, read_notation, with_long_links
from sudoku.reading.grids.row import words_of
from sudoku.reading.leftovers import BREAK

SURELY_CELLS = 16  # characters from which a word of cells can only be part of a grid
SHORTEST_REMNANT = 5  # characters, of a grid that was cut short
NEARLY_81 = 72  # cells or characters, from which a line was meant as a grid
MOST_KINDS_OF_STRAY = 3  # different characters that are no cells, in a word that was meant as a grid
GROUP_SIZES = (1, 3, 9, 27)  # a cell, a triad, a row and a band

ONE_WORD = re.compile(r"[\w.*-]{41,88}")
LINK_PART = re.compile(r"\?|\.[a-z]{3,4}\b")  # the start of a link's query, or a suffix such as `.png`
EMPHASIS = re.compile(r"(?P<sign>[*_]{1,3})(?P<cells>.{81})(?P=sign)")
ROWS_JOINED = re.compile(r".{9}([-_.*]).{9}(?:\1.{9}){7}")
DIGITS_AND_POINT = re.compile(r"(\d{81})\.0?")  # it has been a float, or it ends a sentence
SPACES_FOR_BLANKS = re.compile(r"(?=.*  )(?=.*\d)[1-9 ]+")
BARE_GAME = re.compile(r"(?=[\d.]{0,81}\+)(?:\+?[\d.]){81}")
PLUS_SIGNS = Fault("if each + marks an entry, write the game as HoDoKu does: `:0000:x:`, the cells, and `:::`")
NOT_CELL = re.compile(rf"[^\d{re.escape(BLANKS)}]")


def lone_grid(text: str) -> Reading | None:
    """The commonest line of all: one word that is a grid, readable or damaged."""
    is_grid = ONE_WORD.fullmatch(text) and text.strip("-_*") and _was_meant_as_grid(text)
    return _read_word(text) if is_grid else None


def whole_grids(text: str) -> tuple[list[Reading], str]:
    """The grids of a line, if it has any, and the text that is no part of them."""
    text = with_long_links(text)
    if found := read_notation(text):
        grid, unread = found
        beside = [word for word in words_of(unread) if len(word) == 81]
        more, unread = _from_long_words(unread, [], beside)
        return [grid, *more], unread
    if len(text) == 81 and (len(text.translate(DROP_CELLS)) <= MOST_TYPOS or SPACES_FOR_BLANKS.fullmatch(text)):
        return [read_cells(text)], ""
    words = words_of(LINK_PART.sub(" ", text) if "://" in text else text)
    if long_words := [word for word in words if len(word) > LONGEST_WORD and _was_meant_as_grid(word)]:
        return _from_long_words(text, words, long_words)
    if grids := _from_fields(text):
        return grids, ""
    return _from_short_words(words)


def damaged_grid(text: str) -> Reading | None:
    """The fault of a line that is no grid and no row, but has too many cells to be prose."""
    words = words_of(text)
    cells = "".join(word for word in words if is_cells(word))
    has_many_cells = len(cells.strip("-_*.")) > LONGEST_WORD
    is_mostly_cells = 2 * len(cells) >= sum(map(len, words))
    if not (has_many_cells and is_mostly_cells):
        return _remnant(text, words)
    if _are_triples(words):
        return TRIPLES
    if BARE_GAME.search(text):
        return PLUS_SIGNS
    if len(cells) in (81, 729):
        return Fault("the cells are grouped unevenly, so a number beside the grid could pass for cells")
    if len(words) == 81:
        return read_groups([cell_of(word) for word in words])
    if len(words) > LONGEST_WORD:  # there is a word for each cell
        return miscounted(f"expected 81 cells, found {len(words)}", cells if len(cells) == len(words) else "")
    return read_cells(cells)


def _was_meant_as_grid(word: str) -> bool:
    """Whether a long word is a grid, readable or damaged, and not a ruler or a hash."""
    if len(word) == 81:
        return True
    if word.replace(".", "").isdecimal():  # a shortcut for the commonest damaged grids; the tests below would agree
        return True
    if _is_ruler(word):
        return False
    strays = NOT_CELL.findall(word)
    if len(set(strays)) <= MOST_KINDS_OF_STRAY or len(word) == 16 * 16:
        return True
    is_mostly_cells = 2 * len(strays) < len(word)
    return len(word) >= NEARLY_81 and is_mostly_cells


def _is_ruler(word: str) -> bool:
    return not word.strip("-_*xX.")


def _read_word(word: str) -> Reading:
    """A word may be 81 cells with something around them or between their rows."""
    if len(word) <= 81:
        return read_cells(word)
    emphasis = EMPHASIS.fullmatch(word)
    if emphasis and emphasis["sign"][0] not in emphasis["cells"]:
        return read_cells(emphasis["cells"])
    if number := DIGITS_AND_POINT.fullmatch(word):
        return read_cells(number[1])
    if ROWS_JOINED.fullmatch(word):
        return read_cells("".join(word[start : start + 9] for start in range(0, 89, 10)))
    return read_cells(word)


def _from_long_words(text: str, words: list[str], long_words: list[str]) -> tuple[list[Reading], str]:
    grids = [_read_word(word) for word in long_words]
    if not all(map(is_readable, grids)) and BARE_GAME.search(text):
        return [PLUS_SIGNS], ""
    if len(grids) == 1 and is_full(grids[0]) and (remnant := _remnant(text, words)):
        return [remnant, *grids], ""  # a solution is not taken for the puzzle that stood beside it
    unread = []
    for word in long_words:
        before, _, text = text.partition(word)
        unread.append(before)
    return grids, BREAK.join([*unread, text])


def _from_fields(text: str) -> list[Reading]:
    """A field for each cell, so that a blank may be an empty one."""
    delimiter = max("\t,;|", key=text.count)
    if text.count(delimiter) < 80:
        return []
    cells = [cell_of(field) for field in text.split(delimiter)]
    starts_with_id = len(cells) == 82 and len(cells[0]) > 1 and all(len(cell) == 1 for cell in cells[1:])
    if starts_with_id:
        cells = cells[1:]
    if len(cells) == 82 and " " in cells[:-1]:
        return [Fault("82 fields: is the first an id, or is the last not a cell? Add a header")]
    if len(cells) not in (81, 162) or not any(map(str.isdigit, cells)):
        return []
    return [read_groups(cells[start : start + 81]) for start in range(0, len(cells), 81)]


def _from_short_words(words: list[str]) -> tuple[list[Reading], str]:
    """Grids written as 81 cells or groups of candidates, 27 triads, 9 rows or 3 bands."""
    if len(words) >= 81:
        words = [cell_of(word) for word in words]
    if len(words) == 81 and sum(mask_of(word) is not None for word in words) >= NEARLY_81:
        return [read_groups(words)], ""
    grids: list[Reading] = []
    unread: list[str] = []
    for size, group in groupby(words, _size_in_cells):
        run = list(group)
        cells = "".join(run)
        if size not in GROUP_SIZES or len(cells) not in (81, 162):
            unread += run
            continue
        unread.append(BREAK)
        if _are_triples(run):
            grids.append(TRIPLES)
        else:
            grids += [read_cells(cells[start : start + 81]) for start in range(0, len(cells), 81)]
    return grids, " ".join(unread)


def _size_in_cells(word: str) -> int | None:
    return len(word) if is_cells(word.replace("?", "")) else None


def _are_triples(words: list[str]) -> bool:
    """Whether words of three digits are row, column and value, and not the triads of a grid.

    No two triples name the same cell, and a grid's triads hardly ever repeat a digit.
    """
    if not all(len(word) == 3 and word.isdigit() and word[2] != "0" for word in words):
        return False
    name_different_cells = len({word[:2] for word in words}) == len(words)
    with_a_repeat = [word for word in words if len(set(word)) < 3]
    return name_different_cells and len(with_a_repeat) > 1


def _remnant(text: str, words: list[str]) -> Reading | None:
    """What is left of a puzzle that was cut short or rounded, if anything."""
    if number := SPREADSHEET_NUMBER.search(text):
        return Fault(f"a spreadsheet has turned the grid into the number {number[0]}; store the column as text")
    return next((read_cells(word) for word in words if _is_cut_short(word)), None)


def _is_cut_short(word: str) -> bool:
    if not SHORTEST_REMNANT <= len(word) <= LONGEST_WORD or not word.strip(BLANKS):
        return False
    strays = word.translate(DROP_CELLS)
    if len(word) >= SURELY_CELLS:
        is_row_of_16x16 = len(word) == 16 and ".." in word and word.isupper()
        return len(strays) <= 1 or is_row_of_16x16
    # In a word this short, only its blanks tell a grid from an id, a date or a decimal.
    is_mostly_zeros = len(word) >= 9 and word.isdigit() and 2 * word.count("0") > len(word)
    return not strays and (".." in word or is_mostly_zeros)
