"""The symmetry that takes a grid to its form, so that an answer can be moved with its puzzle.

`minlex` ends with an order of the columns and a name for each digit, but does not note the order of the rows. That is
found again here, by matching each band of the form with a band of the grid.
"""

from sudoku.kernel.canonical.layout import LAST_LABEL, SYMMETRY_BYTES, Arrangement, Bytes, Workspace
from sudoku.kernel.canonical.minlex import ORDERS
from sudoku.kernel.memory import routine


@routine
def _reads_as(row: int, found: Arrangement, forms: Bytes, start: int) -> bool:
    """Whether a row, rearranged and relabelled, is the nine cells from `start` on."""
    for place in range(9):
        column = found.columns >> 4 * place & 15
        digit = row >> 4 * column & 15
        if found.labels >> 4 * digit & 15 != forms[start + place]:
            return False
    return True


@routine
def _order_that_fits(space: Workspace, top: int, found: Arrangement, forms: Bytes, start: int) -> int:
    """The order in which the three lines from `top` on read as the form's band at `start`, or -1 if none does."""
    for order in range(6):
        fitting = 0
        for place in range(3):
            fitting += _reads_as(space.rows[top + ORDERS[order][place]], found, forms, start + 9 * place)
        if fitting == 3:
            return order
    return -1


@routine
def _write_band(top: int, order: int, found: Arrangement, symmetries: Bytes, start: int) -> None:
    for row in range(3):
        line = top + ORDERS[order][row]
        for place in range(9):
            across = found.columns >> 4 * place & 15
            symmetries[start + 9 * row + place] = 9 * line + across if line < 9 else 9 * across + line - 9


@routine
def _write_labels(found: Arrangement, symmetries: Bytes, start: int) -> None:
    """The digits that the grid lacks take the names that are left, in order."""
    last_name = found.labels >> LAST_LABEL
    for digit in range(1, 10):
        name = found.labels >> 4 * digit & 15
        if not name:
            last_name += 1
            name = last_name
        symmetries[start + digit] = name


@routine
def write_symmetry(space: Workspace, forms: Bytes, symmetries: Bytes, index: int) -> None:
    """For the grid whose form `minlex` has just made."""
    found = space.levels[1].arrangements[0]  # the ninth row is made in this level
    first_line = 9 if found.used > 511 else 0
    taken = 0
    for band in range(3):
        for source in range(3):
            if taken >> source & 1:
                continue
            top = first_line + 3 * source
            order = _order_that_fits(space, top, found, forms, 81 * index + 27 * band)
            if order >= 0:
                _write_band(top, order, found, symmetries, SYMMETRY_BYTES * index + 27 * band)
                taken |= 1 << source
                break
    _write_labels(found, symmetries, SYMMETRY_BYTES * index + 81)
