"""Pencil marks: a grid in which each cell is limited to some digits."""

from typing import NamedTuple, TypeAlias

from sudoku.grid import Cells
from sudoku.rules import BIT, candidate_masks

# A cell in a 729-character line: nine characters, each its digit or a dot.
SPELLED = ["".join(str(digit) if mask & BIT[digit] else "." for digit in range(1, 10)) for mask in range(512)]
DIGIT_OF = {bit: digit for digit, bit in enumerate(BIT)}


class Marks(NamedTuple):
    cells: Cells  # the digits that are filled in
    masks: tuple[int, ...]  # the digits that each cell may take

    def __str__(self) -> str:
        return "".join([SPELLED[mask] for mask in self.masks])


# A grid with or without pencil marks.
Position: TypeAlias = Cells | Marks


def from_masks(masks: list[int]) -> Marks:
    """Marks in which a cell with one digit counts as filled, as in a printed grid of candidates."""
    return Marks(bytes([DIGIT_OF.get(mask, 0) for mask in masks]), tuple(masks))


def cells_of(position: Position) -> Cells:
    return position.cells if isinstance(position, Marks) else position


def candidates_of(position: Position) -> list[int]:
    """What the filled cells and the marks together leave for each cell."""
    candidates = candidate_masks(cells_of(position))
    if isinstance(position, Marks):
        return [mask & allowed for mask, allowed in zip(candidates, position.masks, strict=True)]
    return candidates
