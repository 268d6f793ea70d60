"""What a line of pasted text is: whole grids, a row of one, a rule, or prose.

A line is cut into *words* at separators. A grid is one word of 81 cells, or
equal words that add up to 81. What is nearly one is a fault, so that a damaged
puzzle is reported and never mended with digits that stand beside it.
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from sudoku.batch import Fault, Reading
from sudoku.kernel.search.job import LONGEST_WORD
from sudoku.reading.grids.cells import (
    BLANKS,
    DROP_CELLS,
    SPREADSHEET_NUMBER,
    cell_of,
    is_cells,
    is_full,
    is_nothing,
    mask_of,
    read_cells,
    read_groups,
)
from sudoku.reading.grids.notations import TRIPLES, read_packed
from sudoku.reading.grids.row import is_rule, marks_row, plain_row, row_cells, strokes_of, words_of

LONGEST_LINE = 1 << 20  # characters, outside a list
TOO_LONG = Fault(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB")
# Not an id such as `#12`, nor a spreadsheet's `#N/A` or `#DIV/0!`.
COMMENT_LINE = re.compile(r"\s*(?:#(?!\d\w{0,11}[\s:.),;]\s*\S|N/A|[A-Z/0]{3,5}[!?])|//)")
COMMENT = re.compile(r"\s(?:#(?!\d+\W*\s[\w.*-]{81})|//)")  # after other text; but not the `#3:` before a grid
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,5}[!?]")
ONE_WORD = re.compile(r"[\w.*-]{41,88}")
LINK_PART = re.compile(r"\?|\.[a-z]{3,4}\b")
EMPHASIS = re.compile(r"([*_]{1,3})(.{81})\1")
ROWS_JOINED = re.compile(r".{9}([-_.*]).{9}(?:\1.{9}){7}")
SPACES_FOR_BLANKS = re.compile(r"(?=.*  )(?=.*\d)[1-9 ]+")
NOT_CELL = re.compile(rf"[^\d{re.escape(BLANKS)}]")
SURELY_CELLS = 16  # characters from which a word of cells can only be part of a grid


class LineKind(Enum):
    GRIDS = auto()
    ROW = auto()
    RULE = auto()
    PROSE = auto()
    COMMENT = auto()
    EMPTY = auto()


class Line(NamedTuple):
    kind: LineKind
    grids: Sequence[Reading] = ()  # sound or damaged
    cells: Sequence[str] = ""  # of a row, or of a rule that could also be a row of blanks


def classify(text: str) -> Line:
    """The one decision on a line. Whatever reads pasted text acts on this, and does not look again."""
    word = text.strip()
    if ONE_WORD.fullmatch(text) and text.strip("-_*") and _resembles_grid(text):
        return Line(LineKind.GRIDS, [_read_word(text)])
    if row := plain_row(text):
        return Line(LineKind.ROW, cells=row)
    if not word and text.count("\t") < 8:
        return Line(LineKind.RULE, cells=text) if text == " " * 9 else Line(LineKind.EMPTY)
    if len(text) > LONGEST_LINE:
        return Line(LineKind.GRIDS, [TOO_LONG])
    if " " in text and (groups := marks_row(text)):
        return Line(LineKind.ROW, cells=groups)
    if COMMENT_LINE.match(text):
        return Line(LineKind.COMMENT)
    if len(word) < 16 and _stands_for_nothing(word):
        return Line(LineKind.GRIDS, [Fault(f"{word!r} stands in place of a grid")])
    text = COMMENT.split(text, 1)[0]
    if is_rule(text):
        return Line(LineKind.RULE, cells=strokes_of(text))
    if len(text) > SURELY_CELLS and (grids := _whole_grids(text)):
        return Line(LineKind.GRIDS, grids)
    if cells := row_cells(text):
        return Line(LineKind.ROW, cells=cells)
    damage = _damaged_grid(text)
    return Line(LineKind.GRIDS, [damage]) if damage else Line(LineKind.PROSE)


def _stands_for_nothing(word: str) -> bool:
    is_written = word.strip("\"',[]{}\t") or word in ('""', "''", "[]", "{}")
    return bool(is_written and is_nothing(word)) or SPREADSHEET_ERROR.fullmatch(word) is not None


def _whole_grids(text: str) -> list[Reading]:
    if packed := read_packed(text):
        return [packed]
    if len(text) == 81 and (len(text.translate(DROP_CELLS)) < 3 or SPACES_FOR_BLANKS.fullmatch(text)):
        return [read_cells(text)]
    words = words_of(LINK_PART.sub(" ", text) if "://" in text else text)
    grids = [_read_word(word) for word in words if len(word) > LONGEST_WORD and _resembles_grid(word)]
    if len(grids) == 1 and is_full(grids[0]) and (remnant := _remnant(text, words)):
        return [remnant, *grids]  # a solution is not taken for the puzzle that stood beside it
    delimiter = max("\t,;|", key=text.count)
    return grids or (text.count(delimiter) >= 80 and _from_fields(text.split(delimiter))) or _from_words(words)


def _resembles_grid(word: str) -> bool:
    size = len(word)
    if size != 81 and not word.strip("-_*xX."):
        return False  # a ruler
    strays = NOT_CELL.findall(word)
    return size in (81, 256) or len(set(strays)) <= 3 or (size > 71 and 2 * len(strays) < size)


def _read_word(word: str) -> Reading:
    if len(word) > 81:
        if (marked := EMPHASIS.fullmatch(word)) and marked[1][0] not in marked[2]:
            word = marked[2]
        elif word.endswith(".0") and word[:-2].isdigit() and len(word) == 83:
            word = word[:-2]  # it has been a float
        elif ROWS_JOINED.fullmatch(word):
            word = "".join(word[start : start + 9] for start in range(0, 89, 10))
    return read_cells(word)


def _from_fields(fields: list[str]) -> list[Reading]:
    """A field for each cell, so that a blank may be an empty one."""
    cells = [cell_of(field) for field in fields]
    if len(cells) == 82 and len(cells[0]) > 1 and all(len(cell) == 1 for cell in cells[1:]):
        cells = cells[1:]  # after an id
    if len(cells) == 82 and " " in cells[:-1]:
        return [Fault("82 fields: is the first an id, or is the last not a cell? Add a header")]
    if len(cells) not in (81, 162) or not any(map(str.isdigit, cells)):
        return []
    return [read_groups(cells[start : start + 81]) for start in range(0, len(cells), 81)]


def _from_words(words: list[str]) -> list[Reading]:
    """Grids written as 81 cells or groups of candidates, 27 triads, 9 rows or 3 bands."""
    if len(words) >= 81:
        words = [cell_of(word) for word in words]
        if len(words) == 81 and sum(mask_of(word) is not None for word in words) > 71:
            return [read_groups(words)]
    grids: list[Reading] = []
    for (size, are_cells), group in groupby(words, lambda word: (len(word), is_cells(word.replace("?", "")))):
        run = list(group)
        if are_cells and size in (1, 3, 9, 27) and len(text := "".join(run)) in (81, 162):
            grids += [TRIPLES] if _are_triples(run) else [read_cells(text[i : i + 81]) for i in range(0, len(text), 81)]
    return grids


def _are_triples(words: list[str]) -> bool:
    """The triads of a grid hardly ever repeat a digit, and no two triples name the same cell."""
    if not all(len(word) == 3 and word.isdigit() and word[2] != "0" for word in words):
        return False
    return len({word[:2] for word in words}) == len(words) and sum(len(set(word)) < 3 for word in words) > 1


def _damaged_grid(text: str) -> Reading | None:
    """The fault of a line that is no grid and no row, but has too many cells to be prose."""
    words = words_of(text)
    cells = "".join(word for word in words if is_cells(word))
    if len(cells.strip("-_*.")) <= LONGEST_WORD or 2 * len(cells) < sum(map(len, words)):
        return _remnant(text, words)
    if _are_triples(words):
        return TRIPLES
    if len(cells) in (81, 729):
        return Fault("the cells are grouped unevenly, so a number beside the grid could pass for cells")
    return Fault(f"expected 81 cells, found {len(words)}") if len(words) > LONGEST_WORD else read_cells(cells)


def _remnant(text: str, words: list[str]) -> Reading | None:
    """What is left of a puzzle that was cut short or rounded, if anything."""
    if number := SPREADSHEET_NUMBER.search(text):
        return Fault(f"a spreadsheet has turned the grid into the number {number[0]}; store the column as text")
    return next((read_cells(word) for word in words if _is_cut_short(word)), None)


def _is_cut_short(word: str) -> bool:
    if not 5 <= len(word) <= LONGEST_WORD or not word.strip(BLANKS):
        return False
    strays = len(word.translate(DROP_CELLS))
    if len(word) >= SURELY_CELLS:
        return strays <= 1 or (len(word) == 16 and ".." in word and word.isupper())  # a row of a 16x16 grid
    # Shorter than that, only its blanks tell it from an id, a date or a decimal.
    return not strays and (".." in word or (len(word) > 8 and word.isdigit() and 2 * word.count("0") > len(word)))
