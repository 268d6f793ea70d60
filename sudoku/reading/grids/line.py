"""What a line of pasted text is: whole grids, a variant, a row of a grid, a divider between rows, or prose."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from sudoku.batch import Fault, Reading
from sudoku.reading.grids.cells import MOST_TYPOS, is_nothing, is_readable, other_blank
from sudoku.reading.grids.notations import hodoku_before_rules
from sudoku.reading.grids.row import (
    LONGEST_ROW,
    is_divider,
    marks_row,
    plain_row,
    row_after_words,
    row_before_words,
    row_cells,
    row_with_other_blank,
    strokes_of,
)
from sudoku.reading.grids.variants import foreign_on_line, foreign_puzzle, opens_variant, split_at_rules, with_rules
from sudoku.reading.grids.whole import SURELY_CELLS, damaged_grid, lone_grid, whole_grids
from sudoku.reading.leftovers import could_hold_grid

LONGEST_LINE = 1 << 20  # characters, outside a list
TOO_LONG = Fault(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB")
LONGEST_STAND_IN = 15  # characters, of a word such as `NA` that stands in place of a grid

DROP_DIGITS_AND_GAPS = str.maketrans("", "", "0123456789 \t,;|")
SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]{3,5}[!?]")  # such as `#DIV/0!`
ID_BEFORE_MORE = r"#\d\w{0,11}[\s:.),;]\s*\S"  # as in `#12 GRID`
ID_BEFORE_GRID = r"#\d+\W*\s[\w.*-]{81}"  # as in `Puzzle #3: GRID`
COMMENT_LINE = re.compile(rf"\s*(?!{ID_BEFORE_MORE}|#N/A|{SPREADSHEET_ERROR.pattern})(?:#|//)")
TRAILING_COMMENT = re.compile(rf"\s(?!{ID_BEFORE_GRID})(?:#|//)")
# A HoDoKu line with the comment that `play` gives it: one that lists the candidates, or only its first word.
SAVED_GAME = re.compile(r":0000:x:[^#]*+(?<= )# Game(?:\s*$|.* candidates r\dc\d=)")


class LineKind(Enum):
    GRIDS = auto()
    RULES = auto()  # of a variant, perhaps after a grid
    ROW = auto()
    DIVIDER = auto()  # such as `------+-------+------`
    PROSE = auto()
    COMMENT = auto()
    EMPTY = auto()


class Line(NamedTuple):
    kind: LineKind
    grids: Sequence[Reading] = ()  # readable or damaged
    cells: Sequence[str] = ""  # of a row, or of a divider that could also be a row of blanks
    unread: str = ""  # what was of no use, but for a comment that opens the line or follows some cells
    rules: str = ""  # from the first `@` on. What stands before it is `unread`.
    first_row: str = ""  # nine cells after the words of some prose, with which a grid could start
    last_row: str = ""  # nine cells before them, with which one could end
    is_saved_game: bool = False  # of a line of rules


def classify(text: str) -> Line:
    """The one decision on a line. Whatever reads pasted text acts on this, and does not look again."""
    line = _classified(text)
    could_be_grid = 81 <= len(text) <= LONGEST_ROW and not any(map(is_readable, line.grids))
    return (could_be_grid and _with_other_blank(text)) or line


def _with_other_blank(text: str) -> Line | None:
    """The line's grids, if its commonest sign is what they have for each of their blanks."""
    signs = text.translate(DROP_DIGITS_AND_GAPS)
    sign = max(set(signs), key=signs.count, default="")
    count = signs.count(sign)
    if not other_blank(sign) or not max(MOST_TYPOS, len(signs) // 2) < count < 81:
        return None
    line = _classified(text.replace(sign, "."))
    return line if sum(grid.givens.count(0) for grid in line.grids if is_readable(grid)) == count else None


def _classified(text: str) -> Line:
    grid = lone_grid(text)
    if grid and (is_readable(grid) or not opens_variant(text)):
        return Line(LineKind.GRIDS, [grid])
    if row := plain_row(text):
        return Line(LineKind.ROW, cells=row)
    if row := row_with_other_blank(text):
        return Line(LineKind.ROW if any(map(str.isdigit, row)) else LineKind.DIVIDER, cells=row)
    if text == " " * 9:
        return Line(LineKind.DIVIDER, cells=text)  # it may be a row, in a grid with spaces for blanks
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
    if text.lstrip().startswith("{") and text.rstrip().endswith("}") and (document := foreign_puzzle(text)):
        return Line(LineKind.GRIDS, [document])  # before comments, since its title may have a #
    before_comment = TRAILING_COMMENT.split(text, 1)[0]
    if foreign := foreign_on_line(before_comment):
        return Line(LineKind.GRIDS, [foreign[0]], unread=foreign[1])
    before_rules, rules = split_at_rules(before_comment)
    is_saved_game = before_comment != text and SAVED_GAME.search(text) is not None
    if rules:
        return Line(LineKind.RULES, unread=before_rules, rules=rules, is_saved_game=is_saved_game)
    line = _line_of_cells(before_comment) or Line(LineKind.PROSE, unread=text)
    return line._replace(grids=[_as_game(grid) for grid in line.grids]) if is_saved_game else line


def _as_game(grid: Reading) -> Reading:
    """Its marks are the player's, even before the first entry."""
    return grid._replace(is_begun=True) if is_readable(grid) and grid.has_marks and not grid.is_game else grid


def grid_before_rules(line: Line) -> Reading | None:
    """The grid on a line of rules, or None if only a title or nothing stands before them."""
    before = classify(line.unread.rstrip(" ,;\t"))
    if len(before.grids) > 1 or could_hold_grid(before.unread):
        return Fault("more than one grid stands before these rules; give an answer a line or a column of its own")
    if before.kind is LineKind.ROW:
        return Fault(f"expected 81 cells before the rules, found {len(before.cells)}")
    grid = (hodoku_before_rules(line.unread) or before.grids[0]) if before.grids else None
    if grid and line.is_saved_game:
        grid = _as_game(grid)
    return Fault(grid) if isinstance(grid, Fault) else grid  # without its cells, which the classic rules cannot mend


def variant_on_line(line: Line) -> Reading:
    return with_rules(grid_before_rules(line), line.rules)


def _line_of_cells(text: str) -> Line | None:
    if is_divider(text):
        return Line(LineKind.DIVIDER, cells=strokes_of(text))
    if len(text) > SURELY_CELLS:
        grids, unread = whole_grids(text)
        if grids:
            return Line(LineKind.GRIDS, grids, unread=unread)
    cells = row_cells(text)
    is_clean_row = cells and len(cells) == 9 and max(map(len, cells)) == 1
    first_row, last_row = ("", "") if is_clean_row else (row_after_words(text), row_before_words(text))
    if (first_row or last_row) and not could_hold_grid(text):
        return Line(LineKind.PROSE, unread=text, first_row=first_row, last_row=last_row)
    if cells:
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
