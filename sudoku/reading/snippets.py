"""Questions about a piece of text or a value that is not a whole input. Importing this loads the parsers of grids."""

from sudoku.batch import Reading
from sudoku.grid import Cells
from sudoku.masks import FEWEST_GIVENS
from sudoku.reading.grids.brackets import depth_change
from sudoku.reading.grids.cells import as_typed, is_plain, is_readable
from sudoku.reading.grids.line import LineKind, classify, grid_before_rules, variant_on_line
from sudoku.reading.grids.notations import HODOKU, with_long_links
from sudoku.reading.grids.values import (
    SHARE_KEPT,
    SMALLEST_GRID_NUMBER,
    grid_of,
    grids_in_order,
    is_missing,
    is_mostly,
)
from sudoku.reading.grids.variants import foreign_puzzle, opens_variant
from sudoku.reading.leftovers import could_hold_grid
from sudoku.reading.tables.added import added_columns
from sudoku.reading.tables.names import cell_columns
from sudoku.reading.tables.replies import final_grid, grids_of_reply, with_final_grids

__all__ = [
    "HODOKU",
    "SHARE_KEPT",
    "SMALLEST_GRID_NUMBER",
    "added_columns",
    "cell_columns",
    "could_hold_grid",
    "final_grid",
    "foreign_puzzle",
    "grid_of",
    "grids_in_text",
    "grids_of_reply",
    "has_open_bracket",
    "holds_grid",
    "is_missing",
    "is_mostly",
    "opens_variant",
    "plain_grid_of",
    "row_widths",
    "starts_rules",
    "with_final_grids",
    "with_long_links",
]


def holds_grid(line: str) -> bool:
    """Whether a line has a whole grid, readable or damaged."""
    found = classify(as_typed(line))
    return bool(found.grids) or (found.kind is LineKind.RULES and grid_before_rules(found) is not None)


def starts_rules(line: str) -> bool:
    """Whether a line has rules that may go on over the next ones."""
    found = classify(as_typed(line))
    return found.kind is LineKind.RULES and (
        grid_before_rules(found) is None or not is_readable(variant_on_line(found))
    )


def plain_grid_of(value: object) -> Cells | None:
    grid = grid_of(value)
    return grid.givens if is_plain(grid) else None


def grids_in_text(text: str) -> list[Reading]:
    """In order, readable or damaged."""
    return grids_in_order(as_typed(text), FEWEST_GIVENS)


def has_open_bracket(text: str) -> bool:
    return depth_change(text) > 0


def row_widths(lines: list[str]) -> dict[int, int]:
    """For each typed line that is a row, by its index, its number of cells."""
    widths: dict[int, int] = {}
    for index, text in enumerate(map(as_typed, lines)):
        line = classify(text)
        cells = line.cells or (line.last_row if widths else line.first_row)
        if line.kind is LineKind.PROSE and widths and text.strip().isdigit():
            cells = text.strip()  # among typed rows, a number is a short one and no title
        if line.kind is LineKind.DIVIDER and cells and cells[0] not in "".join(lines[:index]).replace(text, ""):
            continue  # strokes are a row of blanks only if an earlier row uses that blank
        if cells:
            widths[index] = len(cells)
    return widths
