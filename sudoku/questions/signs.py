"""The signs that a text tells of a puzzle's cells, and so would be false beside another puzzle."""

import re
from functools import lru_cache

from sudoku.grid import Cells, cells_to_string
from sudoku.reading.snippets import could_hold_grid
from sudoku.rules import FEWEST_GIVENS

DIGIT = re.compile("[1-9]")
CELL_NAME = r"[rR][1-9][cC][1-9]"
# The start of `r1c2`, `row 1`, `(1, 2)` or `[0][1]`, which is far quicker to look for than what follows.
ANY_CELL = re.compile(r"[rR(\[](?:[1-9]+[cC][1-9]|[oO][wW]\W{0,3}[0-9]|[0-9](?:, ?|\]\[)[0-9][)\]])")
CELL_IN_TEXT = r"""(?: (?<![^\W_]) r[1-9]+c[1-9] (?![a-z])  # and not as a part of some id
                     | \brow\W{0,3}\d \W{1,4} (?:and\ )? col(?:umn)?\W{0,3}\d
                     | \(\d,\ ?\d\) (?![,)\]]) | \w\[\d\]\[\d\] )"""
LINKING_WORD = r"(?:is|be|to|must|can|cannot|should|will|has|only|not|gets|equals|value|digit)"
# A move or a hint, such as `r1c2=5`, `r1c2 must be 5` or `5 in row 1, column 2`, or nothing but the names of cells.
ABOUT_CELLS = re.compile(
    rf"""{CELL_IN_TEXT} \W{{0,4}} (?:{LINKING_WORD}\W{{1,3}}){{0,4}} [1-9] (?![a-z])
      | \b[1-9]\ (?:in|into|at|from)\ (?:cell\ )? {CELL_IN_TEXT}
      | ^(?:\W*{CELL_NAME})+\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
# Nine cells that the reader would take for a row.
CELLS_OF_BOX_OR_COLUMN = re.compile(r"\b(?:box|block|col|column) ?[1-9]:(?:[ ,|[]{0,3}[\d._]){9}", re.IGNORECASE)
MOST_GIVENS_TRACED = 60  # a fuller puzzle's digits may happen to run as its solution's do
DIGEST = re.compile(r"\b(?=(?:\d*[a-f]){8})[\da-f]{32,}\b")  # in hexadecimal, with too many letters for a grid's slips
VALUE = r"(?:[\d._]|null|None|[nN]a[nN]|[tT]rue|[fF]alse)"
SPACED_ROW = re.compile(rf"""(?<![\w.]){VALUE}(?:[ ,|"']{{1,4}}{VALUE}){{8}}(?!\w)""")
PACKED_ROW = re.compile(r"(?<![\w.])[\d.]{9}(?![\w.])")
FEWEST_PACKED_ROWS = 3  # fewer could be ids
DECIMAL = re.compile(r"(?<![\w.])\d{1,3}\.(?!0\b)\d+(?:e[-+]?\d+)?(?![\w.])")
SIZES_BY_CELL = (81, 81 * 9, 81 * 10)  # of a list with a number for each cell, or for each digit of each cell
COUNTING_UP = ("123456789", "012345678")


def names_cells(text: str) -> bool:
    return bool(ANY_CELL.search(text) and ABOUT_CELLS.search(text))


@lru_cache(maxsize=256)  # most prompts are alike but for their grid
def shows_cells(text: str) -> bool:
    """Whether a text could hold a grid, or some rows of one."""
    could_be_booleans = "true" in text or "True" in text
    if not DIGIT.search(text) and not could_be_booleans:
        return False
    text, decimals = DECIMAL.subn("decimal", DIGEST.sub("digest", text))
    if decimals in SIZES_BY_CELL:  # any other number of them is an embedding, or some scores
        return True
    spaced = (re.sub(r"\W", "", row) for row in SPACED_ROW.findall(text))
    has_spaced_row = any(row and row not in COUNTING_UP for row in spaced)
    return has_spaced_row or len(PACKED_ROW.findall(text)) >= FEWEST_PACKED_ROWS or could_hold_grid(text)


def has_trace_of(puzzle: Cells, text: str) -> bool:
    """Whether the text has the puzzle's givens in order, however blanks are shown, with at most a label to each row."""
    givens = 81 - puzzle.count(0)
    if not FEWEST_GIVENS <= givens <= min(len(text), MOST_GIVENS_TRACED):
        return False
    digits = "".join(DIGIT.findall(text))
    if len(digits) < givens:
        return False
    spelled = cells_to_string(puzzle)
    rows = [spelled[start : start + 9].replace(".", "") for start in range(0, 81, 9)]
    labellings = ([""] * 9, "123456789", ["", *"12345678"])  # none, from 1, and from 0, which is no DIGIT
    return any("".join(map(str.__add__, labels, rows)) in digits for labels in labellings)
