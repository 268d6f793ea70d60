"""The functions for one puzzle."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sudoku.api.arguments import (
    RuleNames,
    attempt_of,
    guess_limit,
    plain_cells,
    puzzle_and_answer,
    puzzle_of,
    score_limit,
    threads,
    whole,
)
from sudoku.api.results import marks_array
from sudoku.batch import Record, batch_of
from sudoku.engine.checking.diagnose import diagnose
from sudoku.engine.effort import Budget, Undecided
from sudoku.engine.reasoning.rate import rate_puzzle
from sudoku.engine.solving.count import all_solutions, count_if_under_two, count_solutions
from sudoku.engine.solving.solve import solve_one, solve_plain
from sudoku.explaining.steps import Step, nudge_of, step_of
from sudoku.grid import LINE, PuzzleError, cells_to_grid
from sudoku.puzzle import Puzzle
from sudoku.questions import scope
from sudoku.questions import validate as validating
from sudoku.questions.explain import Explanation, Extent
from sudoku.reading import checked_pattern
from sudoku.result import PLAIN_NOTES, Rating, Result, Status
from sudoku.variants.rule import DRAWINGS

if TYPE_CHECKING:
    from sudoku.grid import Grid, GridLike

UNIQUE = Status.UNIQUE  # looking it up takes a noticeable share of one call
CANDIDATES = scope.Scope("candidates", marks=True, rules=True, entries=True)
UNSET: Any = object()
MOST_UNASKED = 100_000_000  # solutions that `count` goes through with no limit given: a few seconds' worth


def solve(
    puzzle: GridLike,
    *,
    first: bool = False,
    rules: RuleNames = None,
    max_guesses: int | None = None,
    jobs: int | None = None,
) -> Result:
    """Solve one puzzle, or say what is wrong with it. With `first`, do not check uniqueness."""
    cells = plain_cells(puzzle) if rules is None and max_guesses is None and jobs is None else None
    result = solve_plain(Puzzle(cells), first) if cells else None  # the commonest call, which is spared the rest
    if result is None:
        posed = puzzle_of(puzzle, scope.SOLVE.adding(rules))
        result = solve_one(posed, bool(first), Budget(guess_limit(max_guesses)), _jobs_for(posed, jobs))
        cells = posed.givens
    if result.status is UNIQUE and result.solution_cells != cells:
        return result
    return diagnose(_not_refused(result))


def validate(
    puzzle: GridLike,
    answer: GridLike | None = None,
    *,
    answer_pattern: str | re.Pattern[str] | None = None,
    rules: RuleNames = None,
    max_guesses: int | None = None,
    jobs: int | None = None,
) -> Result:
    """Judge a grid, and an attempt at it or the answer that its text holds. The result has no solution in it."""
    cells = plain_cells(puzzle) if answer is None and rules is None else None
    if cells and 0 in cells and count_if_under_two(plain := Puzzle(cells)) == 1:
        return Result(UNIQUE, PLAIN_NOTES[UNIQUE], plain)
    checked, own_answer = puzzle_and_answer(puzzle, scope.VALIDATE.adding(rules))
    given = own_answer if answer is None else attempt_of(answer, checked, checked_pattern(answer_pattern))
    batch = batch_of(Record(1, checked, given))
    report = validating.validate(
        batch, _jobs_for(checked, jobs), attempts=answer is not None, max_guesses=guess_limit(max_guesses)
    )
    return _not_refused(report.result(0))


def candidates(puzzle: GridLike, *, rules: RuleNames = None) -> Grid:
    """The digits that the filled cells leave each cell, within any pencil marks. A filled cell has its own.

    In a variant they are those that `explain` starts from, so no total or line has been worked through yet.
    """
    return marks_array(puzzle_of(puzzle, CANDIDATES.adding(rules)).candidates)


def count(
    puzzle: GridLike,
    limit: int | None = UNSET,
    *,
    jobs: int | None = None,
    rules: RuleNames = None,
    max_guesses: int | None = None,
) -> int:
    """The number of solutions, or `limit` if there are that many or more. 0 or None is no limit.

    With no limit given the count is exact, or PuzzleError is raised past 100 million. Undecided is raised if a
    puzzle with rules or pencil marks runs out of budget.
    """
    most = MOST_UNASKED + 1 if limit is UNSET else whole("limit", limit or 0) or None
    posed = puzzle_of(puzzle, scope.COUNT if rules is None else scope.COUNT.adding(rules))
    guesses = guess_limit(max_guesses)
    found = count_if_under_two(posed)
    if not posed.rules and (found is None or jobs is not None):
        found = next(count_solutions([posed], most, threads(jobs), guesses))
    if found is None:
        from sudoku.engine.solving.variant_verdicts import count_variant

        found = count_variant(_without_hidden_rules(posed), most, guesses, threads(jobs))
    if limit is UNSET and found > MOST_UNASKED:
        raise PuzzleError(f"more than {MOST_UNASKED:,} solutions; give a limit, or limit=None to count them all")
    return found


def solutions(puzzle: GridLike, *, rules: RuleNames = None, max_guesses: int | None = None) -> Iterator[Grid]:
    """Every solution, each once, found as they are asked for."""
    posed = _without_hidden_rules(puzzle_of(puzzle, scope.SOLVE.adding(rules)))
    groups = all_solutions(posed, max_guesses=guess_limit(max_guesses))
    return (cells_to_grid(lines[start : start + 81]) for lines in groups for start in range(0, len(lines), LINE))


def explain(
    puzzle: GridLike,
    steps: int | None = None,
    *,
    moves: int | None = None,
    answer: GridLike | None = None,
    technique: str | None = None,
    rules: RuleNames = None,
    max_guesses: int | None = None,
) -> list[Step]:
    """The steps a person would take through a proper puzzle, or on from an attempt.

    They stop after `steps` placed digits, or `moves` steps of any kind. With
    `technique`, they are every instance of it in the position instead.
    """
    checked = puzzle_of(puzzle, scope.EXPLAIN.adding(rules))
    record = Record(1, checked, None if answer is None else attempt_of(answer, checked))
    digits = None if steps is None else whole("steps", steps)
    most = None if moves is None else whole("moves", moves)
    extent, explanation = Extent.asked(digits, most, technique), Explanation(batch_of(record), guess_limit(max_guesses))
    if explanation.is_possible:
        explanation.work_out(extent)
    _expect_proper(explanation.verdict.result(0))
    return list(map(step_of, explanation.moves))


class Nudge(str):
    """The sentence of a nudge. Its parts are None for a grid that is full."""

    technique: str | None = None
    where: str | None = None

    @property
    def message(self) -> str:
        return str(self)

    def to_dict(self) -> dict[str, object]:
        """The keys and values of the command's JSON."""
        return {"technique": self.technique, "where": self.where, "message": self.message}


def nudge(puzzle: GridLike, answer: GridLike | None = None, *, rules: RuleNames = None) -> Nudge:
    """Which technique to try next and where, with no digit given away. It goes on from an attempt, if that is right."""
    checked = puzzle_of(puzzle, scope.EXPLAIN.adding(rules))
    record = Record(1, checked, None if answer is None else attempt_of(answer, checked))
    explanation = Explanation(batch_of(record))
    if explanation.is_possible:
        explanation.work_out(Extent(moves=1))
    verdict = explanation.verdict.result(0)
    _expect_proper(verdict)
    if not explanation.moves:
        return Nudge(verdict.message)
    fields = nudge_of(explanation.moves[0])
    told = Nudge(fields["message"])
    told.technique, told.where = fields["technique"], fields["where"]
    return told


def rate(
    puzzle: GridLike, *, max_score: float | None = None, rules: RuleNames = None, max_guesses: int | None = None
) -> Rating:
    """The grade and scores of a proper puzzle. Past `max_score` the rating stops, and the score is None.

    A variant has a grade and no scores. Pencil marks that take more than about a minute raise Undecided, unless
    `max_guesses` is 0.
    """
    posed, guesses = puzzle_of(puzzle, scope.RATE.adding(rules)), guess_limit(max_guesses)
    _expect_proper(diagnose(solve_one(posed, budget=Budget(guesses))))
    return rate_puzzle(posed, score_limit(max_score), guesses)


def _jobs_for(puzzle: Puzzle, jobs: int | None) -> int:
    """Only rules and marks can use several, so any other puzzle is spared the system call that counts the cores."""
    return 1 if jobs is None and not puzzle.rules and not puzzle.has_marks else threads(jobs)


def _not_refused(result: Result) -> Result:
    """Only its search can show that a variant must be refused, for too many rules or for drawings that hide one."""
    if result.status is Status.MALFORMED:
        raise PuzzleError(result.message)
    return result


def _without_hidden_rules(puzzle: Puzzle) -> Puzzle:
    if DRAWINGS in puzzle.rules:
        _not_refused(solve_one(puzzle))
    return puzzle


def _expect_proper(result: Result) -> None:
    if result.status is Status.UNDECIDED:
        raise Undecided(result.message)
    if result.status in (Status.WRONG, Status.MALFORMED):
        raise PuzzleError(result.message)
    if result.status is not Status.UNIQUE:
        raise PuzzleError(f"not a proper puzzle ({result.status}): {result.message}")
