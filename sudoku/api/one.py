"""The functions for one puzzle."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from sudoku.api.arguments import plain_cells, position_of, record_of, threads, whole
from sudoku.batch import batch_of
from sudoku.engine.count import all_solutions, count_if_under_two, count_solutions
from sudoku.engine.diagnose import diagnose
from sudoku.engine.solve import solve_one
from sudoku.grid import LINE, PuzzleError, cells_to_grid
from sudoku.logic import Step, explain_cells, rate_cells
from sudoku.questions import validate as validating
from sudoku.result import PLAIN_NOTES, Rating, Result, Status

if TYPE_CHECKING:
    from sudoku.grid import Grid, GridLike

UNIQUE = Status.UNIQUE  # looking it up takes a noticeable share of one call
UNSET: Any = object()
MOST_UNASKED = 100_000_000  # solutions that `count` goes through with no limit given: a few seconds' worth


def solve(puzzle: GridLike, *, first: bool = False) -> Result:
    """Solve one puzzle, or say what is wrong with it. With `first`, do not check uniqueness."""
    result = solve_one(position_of(puzzle), bool(first))
    return result if result.status is UNIQUE and result.solution_cells != result.position else diagnose(result)


def validate(puzzle: GridLike, answer: GridLike | None = None) -> Result:
    """Judge a grid, and an attempt at it or the answer that its text holds. The result has no solution in it."""
    if answer is None and (cells := plain_cells(puzzle)) and 0 in cells and count_if_under_two(cells) == 1:
        return Result(UNIQUE, PLAIN_NOTES[UNIQUE], cells)
    record = record_of(puzzle)
    if answer is not None:
        attempt = record_of(answer)
        record = record._replace(answer=attempt.answer or attempt.puzzle)
    return validating.validate(batch_of(record), attempts=answer is not None).result(0)


def count(puzzle: GridLike, limit: int | None = UNSET, *, jobs: int | None = None) -> int:
    """The number of solutions, or `limit` if there are that many or more. 0 or None is no limit.

    With no limit given the count is exact, or PuzzleError is raised past 100 million.
    """
    most = MOST_UNASKED + 1 if limit is UNSET else whole("limit", limit or 0) or None
    position = position_of(puzzle)
    found = count_if_under_two(position)
    if found is None or jobs is not None:
        found = next(count_solutions([position], most, threads(jobs)))
    if limit is UNSET and found > MOST_UNASKED:
        raise PuzzleError(f"more than {MOST_UNASKED:,} solutions; give a limit, or limit=None to count them all")
    return found


def solutions(puzzle: GridLike) -> Iterator[Grid]:
    """Every solution, each once, found as they are asked for."""
    groups = all_solutions(position_of(puzzle))
    return (cells_to_grid(lines[start : start + 81]) for lines in groups for start in range(0, len(lines), LINE))


def explain(puzzle: GridLike, steps: int | None = None) -> list[Step]:
    """The steps a person would take through a proper puzzle, up to `steps` placed digits."""
    result = _proper(puzzle)
    return list(explain_cells(result.position, result.solution_cells, None if steps is None else whole("steps", steps)))


def rate(puzzle: GridLike) -> Rating:
    """The grade of a proper puzzle and the hardest technique that it needs."""
    return rate_cells(_proper(puzzle).position)


def _proper(puzzle: GridLike) -> Result:
    result = diagnose(solve_one(position_of(puzzle)))
    if result.status is not Status.UNIQUE:
        raise PuzzleError(f"not a proper puzzle ({result.status}): {result.message}")
    return result
