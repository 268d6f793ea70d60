"""`explain`: the steps from a position."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sudoku.batch import Batch
from sudoku.engine.answers import position_after
from sudoku.engine.deduce import Progress, all_deductions
from sudoku.engine.path import Move, moves_through
from sudoku.engine.solve import solve_one
from sudoku.grid import Cells
from sudoku.marks import Marks, Position, cells_of
from sudoku.questions.validate import validate
from sudoku.result import Status
from sudoku.techniques import Technique, technique_and_type_named


class Extent(NamedTuple):
    """How much of an explanation is wanted. With a technique, it is every instance of that, and none is applied."""

    digits: int | None = None
    moves: int | None = None
    technique: Technique | None = None
    type: int | None = None  # of that technique, if only one is wanted

    @staticmethod
    def asked(digits: int | None, moves: int | None, technique: str | None) -> "Extent":
        """With the technique as a user names it, such as `x wing` or `unique rectangle type 4`."""
        if technique is None:
            return Extent(digits, moves)
        return Extent(digits, moves, *technique_and_type_named(technique))


def start_of(puzzle: Position, attempt: Position | None = None) -> Progress:
    """The position of a proper puzzle, or of a right attempt at it."""
    givens = cells_of(puzzle)
    givens_decide = not isinstance(puzzle, Marks) or solve_one(givens).status is Status.UNIQUE
    return Progress.at(position_after(puzzle, attempt) if attempt else puzzle, givens, givens_decide)


def moves_from(start: Progress, solution: Cells, extent: Extent) -> list[Move]:
    if extent.technique:
        found = all_deductions(start, extent.technique)
        if extent.type:
            found = [deduction for deduction in found if deduction.type == extent.type]
        return [Move(start, deduction) for deduction in found[: extent.moves]]
    return list(islice(_up_to(moves_through(start, solution), extent.digits), extent.moves))


def _up_to(moves: Iterator[Move], digits: int | None) -> Iterator[Move]:
    while digits != 0 and (move := next(moves, None)):
        yield move
        if digits and move.deduction.placed:
            digits -= 1


class Explanation:
    """Of a batch's one record, from its attempt if it has one. If `is_possible` is false, `verdict` says why."""

    def __init__(self, batch: Batch) -> None:
        self.verdict = validate(batch, attempts=True)
        batch = self.verdict.batch
        self.is_possible = self.verdict.result(0).status is Status.UNIQUE
        self.moves: list[Move] = []
        attempt = batch.answer(0)
        if self.is_possible:
            self.start = self.end = start_of(batch.position(0), attempt if isinstance(attempt, bytes | Marks) else None)

    def work_out(self, extent: Extent) -> None:
        self.moves = moves_from(self.start, self.verdict.verdicts.solution(0) or b"", extent)
        if self.moves and not extent.technique:
            self.end = self.moves[-1].after
