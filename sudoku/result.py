"""The verdict on one grid."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from sudoku.grid import Cells, cells_to_grid
from sudoku.rules import Conflict

if TYPE_CHECKING:
    from sudoku.grid import Grid


class Status(StrEnum):
    UNIQUE = "unique"
    SOLVED = "solved"
    MULTIPLE = "multiple"
    CONFLICT = "conflict"
    UNSOLVABLE = "unsolvable"
    WRONG = "wrong"
    MALFORMED = "malformed"


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    EXPERT = "expert"

    @property
    def rank(self) -> int:
        return list(Grade).index(self)


class Rating(NamedTuple):
    grade: Grade
    technique: str | None  # the hardest needed; None for a full grid, or if none is enough

    @property
    def reason(self) -> str:
        if self.technique:
            return f"hardest technique: {self.technique}"
        return "needs more than the known techniques" if self.grade is Grade.EXPERT else "the grid is full"


class Change(NamedTuple):
    """A digit in a cell. In a repair, 0 empties the cell."""

    cell: str
    digit: int


class Slip(NamedTuple):
    """A way in which a puzzle may have been miscopied, and the changes that undo it."""

    kind: str  # mistyped, moved, swapped or extra
    changes: tuple[Change, ...]
    message: str


class Result(NamedTuple):
    """A status, the reasons for it, and whatever else the question asked for."""

    status: Status
    notes: tuple[str, ...] = ()
    solution_cells: Cells | None = None
    other_cells: Cells | None = None
    conflicts: tuple[Conflict, ...] = ()
    slips: tuple[Slip, ...] | None = None  # likeliest first; None if they were not looked for
    wrong_cells: tuple[str, ...] | None = None  # None if there was no answer to check
    marked: tuple[str, ...] = ()  # the cells to point at on a drawn grid
    solutions: int | None = None  # how many, from `count`
    limit_reached: bool = False
    rating: Rating | None = None

    @property
    def message(self) -> str:
        return "; ".join(self.notes)

    @property
    def solution(self) -> Grid | None:
        return cells_to_grid(self.solution_cells) if self.solution_cells else None

    @property
    def other_solution(self) -> Grid | None:
        return cells_to_grid(self.other_cells) if self.other_cells else None

    @property
    def repairs(self) -> tuple[Change, ...]:
        """Each change of one given's digit that makes a proper puzzle."""
        return tuple(slip.changes[0] for slip in self.slips or () if slip.kind == "mistyped")

    def __repr__(self) -> str:
        return f"<Result {self.status}: {self.message}>"


def malformed(fault: str) -> Result:
    return Result(Status.MALFORMED, (fault,))
