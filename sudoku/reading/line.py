"""Whole grids on one line, whatever stands around them.

A line is cut into *words* at separators. A grid is one word of 81 cells, or
equal words that add up to 81. A word that is nearly one is a fault, so that a
damaged puzzle is reported and never mended with digits that stand beside it.
"""

import re
from itertools import groupby

from sudoku.batch import Fault, Reading
from sudoku.kernel.search.job import LONGEST_WORD, SEPARATORS
from sudoku.reading.cells import (
    BLANKS,
    DROP_CELLS,
    SPREADSHEET_NUMBER,
    cell_of,
    is_cells,
    mask_of,
    read_cells,
    read_groups,
    read_values,
)
from sudoku.reading.packed import TRIPLES, read_bracketed, read_hodoku, read_packed

# Also a written `\n`, box drawing, and curly quotes.
SEPARATOR = re.compile(rf"(?:\\[nrt]|[\s\\{re.escape(SEPARATORS)}\u2500-\u257f\u2018-\u201e«»])+")
LINK_PART = re.compile(r"\?|\.[a-z]{3,4}\b")
EMPHASIS = re.compile(r"([*_]{1,3})(.{81})\1")
ROWS_JOINED = re.compile(r".{9}([-_.*]).{9}(?:\1.{9}){7}")
SPACES_FOR_BLANKS = re.compile(r"(?=.*  )(?=.*\d)[1-9 ]+")
NOT_CELL = re.compile(rf"[^\d{re.escape(BLANKS)}]")
ONE_WORD = re.compile(r"[\w.*-]{41,88}")
DAMAGED_SIZE = 16  # cells from which a word can only be part of a grid


def words_of(text: str) -> list[str]:
    if "://" in text:
        text = LINK_PART.sub(" ", text)
    if "+00" in text:
        text = text.replace("e+00", "").replace("E+00", "")  # as NumPy saves a digit
    return [word for word in SEPARATOR.split(text) if word]


def is_sound(grid: Reading | None) -> bool:
    return grid is not None and not isinstance(grid, Fault)


def is_full(grid: Reading | None) -> bool:
    return isinstance(grid, bytes) and 0 not in grid


def grids_in(text: str) -> list[Reading]:
    """Every grid on a line, sound or damaged. The plainest reading that gives a sound one wins."""
    if ONE_WORD.fullmatch(text) and _resembles_grid(text):
        return [_read_word(text)]
    if whole := _whole_line(text):
        return [whole]
    words = words_of(text)
    grids = [_read_word(word) for word in words if len(word) > LONGEST_WORD and _resembles_grid(word)]
    if any(map(is_sound, grids)):
        # A solution is not taken for the puzzle when what is left of the puzzle stands beside it.
        return _remnants(text, words) + grids if len(grids) == 1 and is_full(grids[0]) else grids
    if packed := read_packed(text):
        return [packed]
    if separated := _delimited(text) or _spaced(words):
        return separated
    if len(text) == 81 and len(text.translate(DROP_CELLS)) < 10:
        return [read_cells(text)]
    return grids or _scattered(words) or _remnants(text, words)


def _whole_line(text: str) -> Reading | None:
    if len(text) == 81 and SPACES_FOR_BLANKS.fullmatch(text):
        return read_cells(text)
    return read_hodoku(text) or read_bracketed(text)


def _resembles_grid(word: str) -> bool:
    size = len(word)
    if size != 81 and not word.strip("-_*xX."):
        return False  # a ruler
    if size in (81, 256):
        return True
    strays = NOT_CELL.findall(word)
    return len(set(strays)) <= 3 or (size > 71 and 2 * len(strays) < size)


def _read_word(word: str) -> Reading:
    if len(word) > 81:
        if (marked := EMPHASIS.fullmatch(word)) and marked[1][0] not in marked[2]:
            word = marked[2]
        elif word.endswith(".0") and word[:-2].isdigit() and len(word) == 83:
            word = word[:-2]  # it has been a float
        elif ROWS_JOINED.fullmatch(word):
            word = "".join(word[start : start + 9] for start in range(0, 89, 10))
    return read_cells(word)


def _delimited(text: str) -> list[Reading]:
    """A field for each cell, so that a blank may be an empty one."""
    delimiter = max("\t,;|", key=text.count)
    if text.count(delimiter) < 80:
        return []
    cells = [cell_of(field) for field in text.split(delimiter)]
    if len(cells) == 82 and len(cells[0]) > 1 and mask_of(cells[1]) and all(len(cell) == 1 for cell in cells[1:]):
        cells = cells[1:]  # after an id
    if len(cells) == 82 and " " in cells[:-1]:
        return [Fault("82 fields: is the first an id, or is the last not a cell? Add a header")]
    # With no digit, it is a title or an empty row.
    return _read_runs(cells) if len(cells) in (81, 162) and any(map(str.isdigit, cells)) else []


def _read_runs(cells: list[str]) -> list[Reading]:
    return [read_groups(cells[start : start + 81]) for start in range(0, len(cells), 81)]


def _spaced(words: list[str]) -> list[Reading]:
    """Grids written as 81 cells or groups of candidates, 27 triads, 9 rows or 3 bands."""
    if len(words) >= 81:
        words = [cell_of(word) for word in words]
        if len(words) == 81 and sum(mask_of(word) is not None for word in words) > 71:
            return _read_runs(words)
    grids: list[Reading] = []
    for (size, cells), group in groupby(words, lambda word: (len(word), is_cells(word.replace("?", "")))):
        run = list(group)
        if cells and size in (1, 3, 9, 27) and size * len(run) in (81, 162):
            grids += _read_run(run)
    return grids


def _read_run(words: list[str]) -> list[Reading]:
    if _are_triples(words):
        return [TRIPLES]
    text = "".join(words)
    return [read_cells(text[start : start + 81]) for start in range(0, len(text), 81)]


def _are_triples(words: list[str]) -> bool:
    """The triads of a grid hardly ever repeat a digit, and its rows never start all alike."""
    if not all(len(word) == 3 and word.isdigit() and word[2] != "0" for word in words):
        return False
    return len({word[:2] for word in words}) == len(words) and sum(len(set(word)) < 3 for word in words) > 1


def _scattered(words: list[str]) -> list[Reading]:
    """The fault of a line that has no grid, but too many cells to be a title."""
    cells = "".join(word for word in words if is_cells(word))
    if len(cells.strip("-_*.")) <= LONGEST_WORD or 2 * len(cells) < sum(map(len, words)):
        return []
    if _are_triples(words):
        return [TRIPLES]
    if len(words) == 81:
        return [read_values([cell_of(word) for word in words])]
    if len(cells) in (81, 729):
        return [Fault("the cells are grouped unevenly, so a number beside the grid could pass for cells")]
    if len(words) > LONGEST_WORD:
        return [Fault(f"expected 81 cells, found {len(words)}")]
    return [read_cells(cells)]


def _remnants(text: str, words: list[str]) -> list[Reading]:
    """What is left of a puzzle that was cut short or rounded, if anything."""
    if number := SPREADSHEET_NUMBER.search(text):
        return [Fault(f"a spreadsheet has turned the grid into the number {number[0]}; store the column as text")]
    return [read_cells(word) for word in words if _is_cut_short(word)][:1]


def _is_cut_short(word: str) -> bool:
    if not 5 <= len(word) <= LONGEST_WORD or not word.strip(BLANKS):
        return False
    strays = len(word.translate(DROP_CELLS))
    if len(word) >= DAMAGED_SIZE:
        return strays <= 1 or (len(word) == 16 and ".." in word and word.isupper())
    # Shorter than that, only its blanks tell it from an id, a date or a decimal.
    return not strays and (".." in word or (len(word) > 8 and word.isdigit() and 2 * word.count("0") > len(word)))
