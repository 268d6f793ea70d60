"""Other programs' one-line notations: read where their meaning is certain, and otherwise refused by name."""

import re
import string

from sudoku.batch import Fault, Reading
from sudoku.masks import ALL_DIGITS, BIT, candidate_masks
from sudoku.reading.grids.cells import CELL, read_cells, read_marks
from sudoku.reading.grids.declared import fault_of_link
from sudoku.reading.leftovers import BREAK

# `:code:digits:grid:deleted:...`. After other text, only its code of four digits shows it to be that.
HODOKU = re.compile(r"(?:^\s*:[\w-]*|(?<![\w.]):\d{4}(?:-\w+)*):[^:]*:(?P<grid>[^:]{40,})(?::(?P<deleted>[^:]*))?")
SHORT_NUMBER = re.compile(r"(?<![^\s:,])\d{1,4}(?![^\s:,])")
BRACKETED_CELL = re.compile(rf"[\[{{(]([1-9]{{1,9}})[\]}})]|({CELL})")
ROUGHLY_81 = range(41, 89)
BRACKETED_GROUP = re.compile(r"[\[{(][1-9]{2,9}[\]})]")
# Sudoku Exchange shortens its links: a character is a cell and up to five blanks after it, as 10 * blanks + cell.
EXCHANGE_LINK = re.compile(
    r"(?P<start>\bsudokuexchange\.com/(?:play/?)?\?(?:[^\s&]{0,200}&(?:amp;)?){0,8}?s=)"
    r"(?P<cells>[0-9A-Za-x]{1,80})(?!\w|[.-]+\w|\.\.)"
)
EXCHANGE_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase[:24]
TRIPLES = Fault("these look like row-column-value triples, whose order is ambiguous; give the 81 cells")
REFUSED = {
    re.compile(r"\bsudokuexchange\.com/\S{0,200}[?&]s=\d{1,80}(?!\w|[.-]+\w|\.\.)"): Fault(
        "this Sudoku Exchange link has fewer than 81 cells; is it cut short?"
    ),
    re.compile(r"\bS9B\w{40}"): Fault("a packed SudokuWiki link (S9B); export the puzzle as 81 cells"),
    re.compile(r"\bversion: ?\d.{0,8}\d\|\d+\||^(?:\d\|[-\d,]+\|[01]\|){20}"): Fault(
        "OpenSudoku's version 2 cells, which hold a game in progress; export the puzzle as 81 cells"
    ),
}


def read_notation(text: str) -> tuple[Reading, str] | None:
    """The grid of a line in one of these notations and the text beside it, or None if it is in none of them."""
    if ":" in text and (line := HODOKU.search(text)):
        later_parts = SHORT_NUMBER.sub(BREAK, text[line.end() :])  # they describe a step, and are no grid
        return _read_hodoku(line["grid"], line["deleted"] or ""), text[: line.start()] + BREAK + later_parts
    if is_bracketed(text):
        cells = [group or cell for group, cell in BRACKETED_CELL.findall(text)]
        return read_marks(cells) if len(cells) == 81 else Fault(f"expected 81 cells, found {len(cells)}"), ""
    fault = fault_of_link(text) or next((fault for pattern, fault in REFUSED.items() if pattern.search(text)), None)
    return (fault, "") if fault else None


def with_long_links(text: str) -> str:
    """The text with the 81 cells in each of Sudoku Exchange's short links."""
    return EXCHANGE_LINK.sub(_long_link, text) if "sudokuexchange" in text else text


def _long_link(link: re.Match[str]) -> str:
    """A digit stands for itself, so a link that is long already stays as it is."""
    codes = map(EXCHANGE_DIGITS.index, link["cells"])
    return link["start"] + "".join(str(code % 10) + "0" * (code // 10) for code in codes)


def hodoku_before_rules(text: str) -> Reading | None:
    """Only its deletions are gone from its marks, since the rules after it may do away with the boxes."""
    line = HODOKU.search(text)
    return _read_hodoku(line["grid"], line["deleted"] or "", is_classic=False) if line else None


def _read_hodoku(grid: str, deletions: str, is_classic: bool = True) -> Reading:
    """A `+` marks an entry, and a deletion is digit, row, column."""
    position, givens = read_cells(grid.replace("+", "")), read_cells(re.sub(r"\+\d", ".", grid))
    if isinstance(position, Fault):
        return position
    if isinstance(givens, Fault):
        return Fault("a + stands before something other than a digit")
    game = givens.with_entries(position.givens)
    if not deletions.split():
        return game
    # The entries rule nothing out here, so a wrong one is not also blamed on the marks around it.
    masks = candidate_masks(game.givens) if is_classic else [BIT[digit] or ALL_DIGITS for digit in game.givens]
    for triple in deletions.split():
        if not re.fullmatch("[1-9]{3}", triple):
            return Fault(f"{triple[:20]!r} is not a deleted candidate (digit, row, column)")
        digit, row, column = map(int, triple)
        cell = 9 * (row - 1) + column - 1
        if not position.givens[cell]:
            masks[cell] &= ~BIT[digit]
    return game._replace(marks=tuple(None if entry else mask for entry, mask in zip(game.entries, masks, strict=True)))


def is_bracketed(text: str) -> bool:
    """Whether a line is cells such as `2[6789][46]5...`, with each group of candidates in brackets."""
    if not BRACKETED_GROUP.search(text):
        return False
    rest, cells = BRACKETED_CELL.subn("", text)
    return cells in ROUGHLY_81 and not rest.strip(" \t|")
