"""A grid with pencil marks."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from sudoku.grid import UNITS, UNITS_OF, Cells
from sudoku.masks import BIT, candidate_masks

PEERS = [frozenset(peer for unit in UNITS_OF[cell] for peer in UNITS[unit]) - {cell} for cell in range(81)]
# The positions of the set bits of each 9-bit mask.
BITS = [tuple(i for i in range(9) if mask >> i & 1) for mask in range(512)]
# Each cell's bit among the positions of its row, column and box.
POSITIONS = [[1 << UNITS[unit].index(cell) for unit in UNITS_OF[cell]] for cell in range(81)]


class Deduction(NamedTuple):
    """What a pattern proves: either a digit for its one cell, or candidates to remove."""

    reason: str
    cells: tuple[int, ...]
    digit: int = 0
    removals: tuple[tuple[int, int], ...] = ()  # (cell, mask)


class Board:
    def __init__(self, cells: Cells) -> None:
        self.cells = bytearray(cells)
        # A filled cell has no candidates.
        self.masks = [0 if value else mask for value, mask in zip(cells, candidate_masks(cells), strict=True)]
        self._places: list[list[int]] | None = None

    def copy(self) -> "Board":
        other = copy(self)
        other.cells, other.masks = self.cells[:], self.masks[:]
        return other

    @property
    def places(self) -> list[list[int]]:
        """For each unit and digit (0 for the digit 1), a 9-bit mask of the positions open to it."""
        if self._places is None:
            places = self._places = [[0] * 9 for _ in UNITS]
            for mask, (row, column, box), (in_row, in_column, in_box) in zip(
                self.masks, UNITS_OF, POSITIONS, strict=True
            ):
                for digit in BITS[mask]:
                    places[row][digit] |= in_row
                    places[column][digit] |= in_column
                    places[box][digit] |= in_box
        return self._places

    def removable(self, cells: Iterable[int], mask: int) -> tuple[tuple[int, int], ...]:
        """The candidates of `mask` that these cells still hold."""
        return tuple((cell, self.masks[cell] & mask) for cell in sorted(cells) if self.masks[cell] & mask)

    def apply(self, deduction: Deduction) -> None:
        masks, self._places = self.masks, None
        for cell, mask in deduction.removals:
            masks[cell] &= ~mask
        if deduction.digit:
            cell, others = deduction.cells[0], ~BIT[deduction.digit]
            self.cells[cell], masks[cell] = deduction.digit, 0
            for peer in PEERS[cell]:
                masks[peer] &= others
