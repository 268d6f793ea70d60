"""`explain`: the steps from a position."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sudoku.batch import Batch, Reading
from sudoku.engine.effort import Budget
from sudoku.engine.reasoning.deduce import all_deductions
from sudoku.engine.reasoning.path import Move, moves_through
from sudoku.engine.reasoning.position import Position
from sudoku.engine.solving.solve import solve_one
from sudoku.grid import Cells
from sudoku.puzzle import Puzzle
from sudoku.questions.reasoning import STOPS, verdict_after
from sudoku.questions.validate import validate
from sudoku.result import Status
from sudoku.techniques import Family, Needs, Technique, holds_in, technique_and_type_named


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


def start_of(puzzle: Puzzle, attempt: Reading | None = None) -> Position:
    """The position of a proper puzzle, after any entries of its own and any attempt, which must be right."""
    may_need_marks = puzzle.posed.has_marks and not puzzle.rules  # no technique for a variant asks
    givens_decide = not may_need_marks or solve_one(Puzzle(puzzle.givens)).status is Status.UNIQUE
    return Position.at(puzzle.with_attempt(attempt) if isinstance(attempt, Puzzle) else puzzle, givens_decide)


def why_not_held(technique: Technique, start: Position) -> str:
    """Empty if the technique holds in this puzzle."""
    if holds_in(technique, start.geometry):
        return ""
    reason = f"{technique.name} is only for {technique.needs.value}"
    if technique.family is Family.UNIQUENESS:
        return f"{reason}: a variant's rules may forbid the swap of digits that it rests on"
    if technique.needs is Needs.NO_FURTHER_RULES and technique.family is Family.NET:
        return f"{reason}; a variant has the short forcing chain and the long forcing chain"
    return f"{reason}, and this is not one"


def moves_from(start: Position, solution: Cells, extent: Extent, max_guesses: int | None = None) -> list[Move]:
    """Past its budget, a list of one technique raises Undecided, and a way through goes on with no nested chains."""
    budget = Budget(max_guesses)
    if extent.technique:
        found = all_deductions(start, extent.technique, budget)
        if extent.type:
            found = [deduction for deduction in found if deduction.type == extent.type]
        return [Move(start, deduction) for deduction in found[: extent.moves]]
    moves = moves_through(start, solution, budget)
    if extent.digits is not None:
        moves = _up_to(moves, extent.digits)
    return list(islice(moves, extent.moves))


def _up_to(moves: Iterator[Move], digits: int) -> Iterator[Move]:
    while digits and (move := next(moves, None)):
        yield move
        if move.deduction.placed:
            digits -= 1


class Explanation:
    """Of a batch's one record, from its attempt if it has one. If `is_possible` is false, `verdict` says why."""

    def __init__(self, batch: Batch, max_guesses: int | None = None) -> None:
        self.verdict = validate(batch, attempts=True, max_guesses=max_guesses)
        self.max_guesses = max_guesses
        self.moves: list[Move] = []
        if self.is_possible:
            self.start = self.end = start_of(batch.puzzle(0), batch.answer(0))

    @property
    def is_possible(self) -> bool:
        return self.verdict.result(0).status is Status.UNIQUE

    def work_out(self, extent: Extent) -> None:
        """If the budget runs out, or the rules are too many for the techniques, the verdict comes to say so."""
        try:
            self.moves = moves_from(self.start, self.verdict.verdicts.solution(0) or b"", extent, self.max_guesses)
        except STOPS as stop:
            self.verdict.set_result(0, verdict_after(stop, self.verdict.batch.puzzle(0)))
        if self.moves and not extent.technique:
            self.end = self.moves[-1].after
