"""What `shuffle` and `minimize` do to one record, in terms that apply to any grid in its row."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

from sudoku.grid import VALUES, Cells
from sudoku.puzzle import is_mask

Item = TypeVar("Item")
TO_GIVEN = bytes([0, *[1] * 255])  # a table for `translate`: 1 for a given
TO_BLANK = bytes([1, *[0] * 255])


class CannotChange(Exception):
    """A value holds the old puzzle, and cannot be made to hold the new one."""


class Symmetry(NamedTuple):
    """A symmetry. Whatever tells of cells or digits is false after it, unless it is moved too."""

    old: Cells  # the puzzle
    sources: bytes = bytes(range(81))  # the cell that each cell is taken from
    labels: bytes = VALUES  # what each digit becomes

    def grid(self, grid: Cells) -> Cells:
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


Change: TypeAlias = Symmetry | Thinning


class Reach(NamedTuple):
    """Which grids of a value are changed: every one, or else only copies of the row's puzzle and answers."""

    change: Change
    answers: Callable[[], Sequence[Cells]] | None = None  # None for every grid. It is called only if need be.

    def takes(self, grid: Cells) -> bool:
        return self.answers is None or grid == self.change.old or grid in self.answers()


class Rewritten(NamedTuple):
    value: Any
    remainder: object = None  # all that was not changed, in a form that can be compared; None if that is nothing
    grids: Sequence[Cells] = ()  # those that were found, as they were before
