"""Constant tables."""

from ctypes import c_uint16

from sudoku.kernel.memory import Constants
from sudoku.kernel.tables import SIZE, TOTAL

DIGIT = Constants([mask.bit_length() for mask in range(512)])  # of a mask that has one
TOTALS_PER_SIZE = 46  # from 0 to 45


def _beside(cell: int) -> list[int]:
    row, column = divmod(cell, 9)
    steps = [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)]
    return [9 * down + across if 0 <= down < 9 and 0 <= across < 9 else cell for down, across in steps]


# The four cells that share a side with each cell. At an edge, the cell itself stands in for the missing one.
BESIDE = Constants([_beside(cell) for cell in range(81)])


MOST_COMBINATIONS = 12  # of one size and total


def _combinations() -> list[list[int]]:
    found: list[list[int]] = [[] for _ in range(TOTALS_PER_SIZE * 10)]
    for mask in range(1, 512):
        found[TOTALS_PER_SIZE * SIZE[mask] + TOTAL[mask]].append(mask)
    return [masks + [0] * (MOST_COMBINATIONS - len(masks)) for masks in found]


# At `TOTALS_PER_SIZE * size + total`, the sets of so many digits that have this total, padded with zeros.
COMBINATIONS = Constants(_combinations(), c_uint16)
