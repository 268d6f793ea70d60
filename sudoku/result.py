"""The verdict on one grid."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from sudoku.grid import Cells, cells_to_grid, cells_to_string
from sudoku.masks import Conflict
from sudoku.puzzle import Puzzle
from sudoku.words import counted

if TYPE_CHECKING:
    from sudoku.grid import Grid
    from sudoku.variants.checks import Breach


class Status(StrEnum):
    UNIQUE = "unique"
    SOLVED = "solved"
    READ = "read"
    MULTIPLE = "multiple"
    CONFLICT = "conflict"
    UNSOLVABLE = "unsolvable"
    WRONG = "wrong"
    UNDECIDED = "undecided"
    MALFORMED = "malformed"


# Among many records, a status is one byte: its place in this list.
STATUSES = list(Status)
CODES = {status: code for code, status in enumerate(STATUSES)}
NOT_SHOWN_PROPER = (Status.SOLVED, Status.MULTIPLE, Status.CONFLICT, Status.UNSOLVABLE, Status.UNDECIDED)
MOST_BREACHES_TOLD = 8  # of the repeats and broken rules, in a message
PLAIN_NOTES: dict[Status, tuple[str, ...]] = dict.fromkeys(Status, ()) | {
    Status.UNIQUE: ("exactly one solution",),
    Status.SOLVED: ("a solution, with uniqueness not checked",),
    Status.MULTIPLE: ("more than one solution",),
    Status.UNSOLVABLE: ("no digit repeats, but there is no solution",),
}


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
    technique: str | None  # the hardest that the grade needs; None for a full grid, or for an expert classic
    score: float | None = None  # None if it is over `limit` or off the scale, and for a variant
    pearl: float | None = None
    diamond: float | None = None
    hardest_step: str | None = None  # the technique that set the score, or the hardest before a variant's reveal
    limit: float | None = None
    rules_applied: tuple[str, ...] = ()  # the notes on a variant's rules, as its verdict has them
    cells_left: int = 0  # where the techniques stop in a variant. If there are any, `technique` is `reveal`.
    forcing_steps: int = 0  # on the way through a variant, as far as the techniques go

    @property
    def shown_score(self) -> str:
        """Empty for a variant, since the scale is for classics alone."""
        if self.rules_applied:
            return ""
        if self.score is not None:
            return f"{self.score:.1f}"
        return "off the scale" if self.limit is None else f">{self.limit:g}"

    @property
    def reason(self) -> str:
        """The grade and `explain` share one order of techniques. The score has its own, so its step may differ."""
        if self.cells_left:
            hardest = f" (hardest until then: {self.hardest_step})" if self.hardest_step else ""
            return f"the techniques do not finish it, and stop with {self.cells_left} cells left{hardest}"
        if not self.technique and self.grade is not Grade.EXPERT:
            return "the grid is full"
        need = f"hardest technique: {self.technique}" if self.technique else "needs more than the techniques of hard"
        if self.forcing_steps:
            return f"{need} ({counted(self.forcing_steps, 'forcing step')} in all)"
        return need if self.hardest_step in (None, self.technique) else f"{need} (scored for: {self.hardest_step})"

    def to_dict(self) -> dict[str, object]:
        """The keys and values that `rate` has in JSON."""
        scores = {"score": self.score, "pearl": self.pearl, "diamond": self.diamond}
        message = "; ".join((self.reason, *self.rules_applied))
        return {"grade": self.grade.value, "technique": self.technique, **scores, "message": message}


class Change(NamedTuple):
    """A digit in a cell. In a repair, 0 empties the cell."""

    cell: str
    digit: int


class Slip(NamedTuple):
    """A way in which a puzzle may have been miscopied, and the changes that undo it. Or else a variant's clash."""

    kind: str  # of givens: mistyped, moved, swapped or extra. docs/variants.md lists those of a variant.
    changes: tuple[Change, ...]  # to the givens
    message: str
    puzzle: str | None = None  # of a variant: the mended puzzle, or the clash as a puzzle of its own

    def to_dict(self) -> dict[str, object]:
        fields = {"kind": self.kind, "changes": [change._asdict() for change in self.changes], "message": self.message}
        return {**fields, "puzzle": self.puzzle} if self.puzzle else {**fields}


DETAILS = ("entries", "marks", "conflicts", "broken_rules", "repairs", "suggestions")


class Result(NamedTuple):
    """A status, the reasons for it, and any solutions."""

    status: Status
    notes: tuple[str, ...] = ()
    puzzle: Puzzle | None = None  # None if it is malformed
    solution_cells: Cells | None = None
    other_cells: Cells | None = None
    conflicts: tuple[Conflict, ...] = ()
    slips: tuple[Slip, ...] | None = None  # likeliest first; None if they were not looked for
    repairs: tuple[Change, ...] = ()  # each change of one given's digit that makes a proper puzzle
    wrong_cells: tuple[str, ...] | None = None  # None if there was no answer to check
    marked: tuple[str, ...] = ()  # the cells to point at on a drawn grid
    cells_right: float | None = None  # the share of the blanks that an answer has right
    broken_rules: tuple[Breach | Conflict, ...] = ()  # of a variant

    @property
    def reasons(self) -> tuple[str, ...]:
        """The notes, then which rules a variant was judged by, and last any rules in words that may explain it."""
        if not self.puzzle:
            return self.notes
        words = self.puzzle.blurb.notes if self.puzzle.blurb.words and self.status in NOT_SHOWN_PROPER else ()
        if not self.puzzle.rules:
            return self.notes + words
        from sudoku.variants.judge import rules_applied  # here, so that a classic puzzle loads none of it

        return (*self.notes, *rules_applied(self.puzzle.rules), *words)

    @property
    def message(self) -> str:
        return "; ".join(self.reasons)

    @property
    def solution(self) -> Grid | None:
        return cells_to_grid(self.solution_cells) if self.solution_cells else None

    @property
    def other_solution(self) -> Grid | None:
        return cells_to_grid(self.other_cells) if self.other_cells else None

    def details(self) -> dict[str, object]:
        """Those of the DETAILS that apply, as JSON has them."""
        details: dict[str, object] = {}
        if self.puzzle and self.puzzle.is_game:
            details["entries"] = cells_to_string(self.puzzle.entries)
        if self.puzzle and self.puzzle.has_marks:
            details["marks"] = self.puzzle.spelled_marks()
        if self.conflicts:
            details["conflicts"] = [{**found._asdict(), "cells": list(found.cells)} for found in self.conflicts]
        if self.broken_rules:
            details["broken_rules"] = [{"message": str(rule), "cells": list(rule.cells)} for rule in self.broken_rules]
        if self.slips is not None:
            details["repairs"] = [repair._asdict() for repair in self.repairs]
            details["suggestions"] = [slip.to_dict() for slip in self.slips]
        return details

    def to_dict(self) -> dict[str, object]:
        """The keys and values of the commands' JSON."""
        fields: dict[str, object] = {
            "puzzle": self.puzzle and self.puzzle.followed_by_rules(cells_to_string(self.puzzle.givens)),
            "status": self.status.value,
            "solution": self.solution_cells and cells_to_string(self.solution_cells),
            "message": self.message,
        }
        if self.other_cells:
            fields["other_solution"] = cells_to_string(self.other_cells)
        if self.wrong_cells is not None:
            fields["wrong_cells"] = list(self.wrong_cells)
            fields["cells_right"] = self.cells_right
        return fields | self.details()

    def __repr__(self) -> str:
        return f"<Result {self.status}: {self.message}>"
