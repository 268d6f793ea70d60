"""The functions for one puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sudoku.api.arguments import attempt_of, plain_cells, puzzle_and_answer, puzzle_of, score_limit, threads, whole
from sudoku.api.results import marks_array
from sudoku.batch import Record, batch_of
from sudoku.engine.count import all_solutions, count_if_under_two, count_solutions
from sudoku.engine.diagnose import diagnose
from sudoku.engine.rate import rate_puzzle
from sudoku.engine.solve import solve_one
from sudoku.explaining.steps import Step, step_of
from sudoku.grid import LINE, PuzzleError, cells_to_grid
from sudoku.puzzle import Puzzle
from sudoku.questions import scope
from sudoku.questions import validate as validating
from sudoku.questions.explain import Explanation, Extent
from sudoku.result import PLAIN_NOTES, Rating, Result, Status

if TYPE_CHECKING:
    from sudoku.grid import Grid, GridLike

UNIQUE = Status.UNIQUE  # looking it up takes a noticeable share of one call
CANDIDATES = scope.Scope("candidates", marks=True, entries=True)
UNSET: Any = object()
MOST_UNASKED = 100_000_000  # solutions that `count` goes through with no limit given: a few seconds' worth


def solve(puzzle: GridLike, *, first: bool = False) -> Result:
    """Solve one puzzle, or say what is wrong with it. With `first`, do not check uniqueness."""
    posed = puzzle_of(puzzle, scope.SOLVE)
    result = solve_one(posed, bool(first))
    return result if result.status is UNIQUE and result.solution_cells != posed.givens else diagnose(result)


def validate(puzzle: GridLike, answer: GridLike | None = None) -> Result:
    """Judge a grid, and an attempt at it or the answer that its text holds. The result has no solution in it."""
    cells = plain_cells(puzzle) if answer is None else None
    if cells and 0 in cells and count_if_under_two(plain := Puzzle(cells)) == 1:
        return Result(UNIQUE, PLAIN_NOTES[UNIQUE], plain)
    checked, own_answer = puzzle_and_answer(puzzle, scope.VALIDATE)
    record = Record(1, checked, own_answer if answer is None else attempt_of(answer))
    return validating.validate(batch_of(record), attempts=answer is not None).result(0)


def candidates(puzzle: GridLike) -> Grid:
    """The digits that each cell's row, column and box leave it, within any pencil marks. A filled cell has its own."""
    return marks_array(puzzle_of(puzzle, CANDIDATES).candidates)


def count(puzzle: GridLike, limit: int | None = UNSET, *, jobs: int | None = None) -> int:
    """The number of solutions, or `limit` if there are that many or more. 0 or None is no limit.

    With no limit given the count is exact, or PuzzleError is raised past 100 million.
    """
    most = MOST_UNASKED + 1 if limit is UNSET else whole("limit", limit or 0) or None
    posed = puzzle_of(puzzle, scope.COUNT)
    found = count_if_under_two(posed)
    if found is None or jobs is not None:
        found = next(count_solutions([posed], most, threads(jobs)))
    if limit is UNSET and found > MOST_UNASKED:
        raise PuzzleError(f"more than {MOST_UNASKED:,} solutions; give a limit, or limit=None to count them all")
    return found


def solutions(puzzle: GridLike) -> Iterator[Grid]:
    """Every solution, each once, found as they are asked for."""
    groups = all_solutions(puzzle_of(puzzle, scope.SOLVE))
    return (cells_to_grid(lines[start : start + 81]) for lines in groups for start in range(0, len(lines), LINE))


def explain(
    puzzle: GridLike,
    steps: int | None = None,
    *,
    moves: int | None = None,
    answer: GridLike | None = None,
    technique: str | None = None,
) -> list[Step]:
    """The steps a person would take through a proper puzzle, or on from an attempt.

    They stop after `steps` placed digits, or `moves` steps of any kind. With
    `technique`, they are every instance of it in the position instead.
    """
    record = Record(1, puzzle_of(puzzle, scope.EXPLAIN), None if answer is None else attempt_of(answer))
    digits = None if steps is None else whole("steps", steps)
    most = None if moves is None else whole("moves", moves)
    extent, explanation = Extent.asked(digits, most, technique), Explanation(batch_of(record))
    _expect_proper(explanation.verdict.result(0))
    explanation.work_out(extent)
    return list(map(step_of, explanation.moves))


def rate(puzzle: GridLike, *, max_score: float | None = None) -> Rating:
    """The grade and scores of a proper puzzle. Past `max_score` the rating stops, and the score is None."""
    posed = puzzle_of(puzzle, scope.RATE)
    _expect_proper(diagnose(solve_one(posed)))
    return rate_puzzle(posed, score_limit(max_score))


def _expect_proper(result: Result) -> None:
    if result.status is Status.WRONG:
        raise PuzzleError(result.message)
    if result.status is not Status.UNIQUE:
        raise PuzzleError(f"not a proper puzzle ({result.status}): {result.message}")
