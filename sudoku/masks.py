"""The one rule of Sudoku, on 9-bit masks.

A mask is a set of digits: bit 0 stands for 1, and bit 8 for 9.

    digit   9 8 7 6 5 4 3 2 1
    mask    0 0 1 0 0 1 0 0 1   = {1, 4, 7}
"""

from typing import NamedTuple

from sudoku.grid import CELL_NAMES, UNIT_NAMES, UNITS, UNITS_OF, Cells

ALL_DIGITS = 0b111_111_111
FEWEST_GIVENS = 17  # of any proper puzzle
BIT = [0] + [1 << digit - 1 for digit in range(1, 10)]


class Conflict(NamedTuple):
    """A digit that stands more than once in a unit."""

    digit: int
    unit: str
    cells: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.digit} repeats in {self.unit} ({', '.join(self.cells)})"


def digits_of(mask: int) -> list[int]:
    return [digit for digit in range(1, 10) if mask & BIT[digit]]


def unit_masks(cells: Cells) -> tuple[list[int], list[int]]:
    """The row, column and box masks, in the order of UNITS: digits present, and digits repeated."""
    present, repeated = [0] * 27, [0] * 27
    for value, units in zip(cells, UNITS_OF, strict=True):
        if bit := BIT[value]:
            for unit in units:
                repeated[unit] |= present[unit] & bit
                present[unit] |= bit
    return present, repeated


def candidate_masks(cells: Cells) -> list[int]:
    """For each blank, the digits that its row, column and box lack; for each given, its digit."""
    present, _ = unit_masks(cells)
    return [
        BIT[value] or ALL_DIGITS & ~(present[row] | present[column] | present[box])
        for value, (row, column, box) in zip(cells, UNITS_OF, strict=True)
    ]


def find_conflicts(cells: Cells) -> list[Conflict]:
    _, repeated = unit_masks(cells)
    return [
        Conflict(digit, name, tuple(CELL_NAMES[cell] for cell in unit if cells[cell] == digit))
        for unit, name, mask in zip(UNITS, UNIT_NAMES, repeated, strict=True)
        if mask
        for digit in digits_of(mask)
    ]


def clashing_cells(cells: Cells) -> set[int]:
    return {CELL_NAMES.index(name) for conflict in find_conflicts(cells) for name in conflict.cells}
