"""For setting a puzzle: its true candidates."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from sudoku.api.arguments import RuleNames, guess_limit, puzzle_of, threads, whole
from sudoku.api.results import marks_array
from sudoku.engine.effort import Budget, Undecided, search_stopped
from sudoku.engine.solving.solve import solve_one
from sudoku.grid import PuzzleError
from sudoku.questions.scope import SOLVE
from sudoku.result import Status
from sudoku.variants.rule import DRAWINGS

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.grid import Grid, GridLike


class UndecidedCandidates(Undecided):
    """The budget ran out before every count was known."""

    counts: NDArray[np.int64]  # the solutions that were found for each candidate
    undecided: Grid  # booleans: which of those counts may be too low


def true_candidates(
    puzzle: GridLike,
    limit: int | None = 1,
    *,
    rules: RuleNames = None,
    max_guesses: int | None = None,
    jobs: int | None = None,
) -> NDArray[np.int64]:
    """How many solutions have each digit in each cell, up to `limit`, by row, column and digit less one.

    0 or None is no limit. If the budget runs out, Undecided is raised, with what is known as its `counts` and
    `undecided`.
    """
    from sudoku.engine.solving.true_candidates import true_candidates_of  # here, so that the library loads as quickly

    most, budget = whole("limit", limit or 0), Budget(guess_limit(max_guesses))
    posed = puzzle_of(puzzle, SOLVE.adding(rules))
    if DRAWINGS in posed.rules and (verdict := solve_one(posed, budget=budget)).status is Status.MALFORMED:
        raise PuzzleError(verdict.message)
    found = true_candidates_of(posed, most, budget, threads(jobs))
    counts = np.array(found.counts, np.int64).reshape(9, 9, 9)
    if any(found.unsettled):
        error = UndecidedCandidates(search_stopped(budget.guesses))
        error.counts, error.undecided = counts, marks_array(found.unsettled)
        raise error
    return counts
