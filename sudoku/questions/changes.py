"""What `shuffle`, `canonical` and `minimize` do to one record, in terms that apply to any grid in its row."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, TypeVar

from sudoku.grid import Cells
from sudoku.puzzle import is_mask

Item = TypeVar("Item")
TO_GIVEN = bytes([0, *[1] * 255])  # a table for `translate`: 1 for a given
TO_BLANK = bytes([1, *[0] * 255])


class CannotChange(Exception):
    """A value says something of the old puzzle, and cannot be made to say it of the new one."""


class Move(NamedTuple):
    """A symmetry. Whatever tells of cells or digits is false after it, unless it is moved too."""

    sources: bytes  # the cell that each cell is taken from
    labels: bytes  # what each digit becomes
    old: Cells  # the puzzle

    def grid(self, grid: Cells) -> Cells:
        if max(grid) == 1 and not is_mask(grid) and grid != self.old:
            raise CannotChange("its few ones could be digits or a mask of cells; give a mask as booleans")
        rearranged = self.sources.translate(grid.ljust(256))
        return rearranged if is_mask(grid) else rearranged.translate(self.labels.ljust(256))

    def rearranged(self, items: Sequence[Item]) -> list[Item]:
        return [items[source] for source in self.sources]

    def place_of(self, cell: int) -> int:
        return self.sources.index(cell)


class Thinning(NamedTuple):
    """Fewer givens. What is said of the solution still holds, so only the puzzle and a mask of it change."""

    old: Cells
    new: Cells

    def grid(self, grid: Cells) -> Cells:
        if grid == self.old:
            return self.new
        for table in (TO_GIVEN, TO_BLANK):
            if is_mask(grid) and grid == self.old.translate(table):
                return self.new.translate(table)
        return grid


Change: TypeAlias = Move | Thinning
