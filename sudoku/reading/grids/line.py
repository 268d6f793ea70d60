"""What a line of pasted text is: whole grids, a row of one, a rule, or prose."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from sudoku.batch import Fault, Reading
from sudoku.reading.grids.cells import is_nothing
from sudoku.reading.grids.row import is_rule, marks_row, plain_row, row_cells, strokes_of
from sudoku.reading.grids.whole import SURELY_CELLS, damaged_grid, lone_grid, whole_grids

LONGEST_LINE = 1 << 20  # characters, outside a list
TOO_LONG = Fault(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB")
LONGEST_STAND_IN = 15  # characters, of a word such as `NA` that stands in place of a grid

SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,5}[!?]")  # such as `#DIV/0!`
ID_BEFORE_MORE = r"#\d\w{0,11}[\s:.),;]\s*\S"  # as in `#12 GRID`
ID_BEFORE_GRID = r"#\d+\W*\s[\w.*-]{81}"  # as in `Puzzle #3: GRID`
COMMENT_LINE = re.compile(rf"\s*(?!{ID_BEFORE_MORE}|#N/A|{SPREADSHEET_ERROR.pattern})(?:#|//)")
TRAILING_COMMENT = re.compile(rf"\s(?!{ID_BEFORE_GRID})(?:#|//)")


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
    unread: str = ""  # what was of no use, but for a comment that opens the line or follows some cells


def classify(text: str) -> Line:
    """The one decision on a line. Whatever reads pasted text acts on this, and does not look again."""
    if grid := lone_grid(text):
        return Line(LineKind.GRIDS, [grid])
    if row := plain_row(text):
        return Line(LineKind.ROW, cells=row)
    if text == " " * 9:
        return Line(LineKind.RULE, cells=text)  # it may be a row, in a grid with spaces for blanks
    is_row_of_empty_fields = text.count("\t") >= 8
    if not text.strip() and not is_row_of_empty_fields:
        return Line(LineKind.EMPTY)
    if len(text) > LONGEST_LINE:
        return Line(LineKind.GRIDS, [TOO_LONG])
    if groups := marks_row(text):  # before comments, since the forums use # to point at a cell
        return Line(LineKind.ROW, cells=groups)
    if COMMENT_LINE.match(text):
        return Line(LineKind.COMMENT)
    if _stands_for_nothing(text.strip()):
        return Line(LineKind.GRIDS, [Fault(f"{text.strip()!r} stands in place of a grid")])
    before_comment = TRAILING_COMMENT.split(text, 1)[0]
    return _line_of_cells(before_comment) or Line(LineKind.PROSE, unread=text)


def _line_of_cells(text: str) -> Line | None:
    if is_rule(text):
        return Line(LineKind.RULE, cells=strokes_of(text))
    if len(text) > SURELY_CELLS:
        grids, unread = whole_grids(text)
        if grids:
            return Line(LineKind.GRIDS, grids, unread=unread)
    if cells := row_cells(text):
        return Line(LineKind.ROW, cells=cells)
    if damage := damaged_grid(text):
        return Line(LineKind.GRIDS, [damage])
    return None


def _stands_for_nothing(word: str) -> bool:
    """Whether a line is what a program writes for a missing value. Mere punctuation, such as `],`, is not."""
    if len(word) > LONGEST_STAND_IN:
        return False
    if word in ('""', "''", "[]", "{}") or SPREADSHEET_ERROR.fullmatch(word):
        return True
    is_punctuation = not word.strip("\"',[]{}\t")
    return not is_punctuation and is_nothing(word)
