"""Random full grids, by a rule that no tuning of the search can change."""

from numba import int64

from sudoku.kernel.native import Pointer, at, compiled, opaque, scratch
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.masks import ALL_DIGITS


@compiled
def fill_grid(randoms: Pointer, grid: Pointer) -> None:
    """Fill the cells in reading order, each by its own random number, going back from any that has no digit left."""
    used, untried, chosen = scratch(int64, 27), scratch(int64, 82), scratch(int64, 82)
    for unit in range(27):
        used[unit] = 0
    cell = chosen[0] = 0
    while cell < opaque(81):
        row, column, box = at(used, cell // 9), at(used, 9 + cell % 9), at(used, 18 + cell // 27 * 3 + cell % 9 // 3)
        before = chosen[cell]  # the digit that led nowhere, if the search has come back
        left = untried[cell] if before else ALL_DIGITS & ~(row[0] | column[0] | box[0])
        rest = left
        for _ in range(randoms[cell] % max(SIZE[left], 1)):
            rest &= rest - 1
        bit = chosen[cell] = rest & -rest
        untried[cell], grid[cell], chosen[cell + 1] = left ^ bit, LOWEST[bit] + 1, 0
        row[0] ^= before | bit
        column[0] ^= before | bit
        box[0] ^= before | bit
        cell += 1 if bit else -1
