"""A long search, which is divided into branches."""

from itertools import islice

import pytest

import sudoku
from sudoku.engine.variant import GUESSES_BEFORE_DIVIDING, all_solutions, count_solutions, find_solutions
from sudoku.grid import cells_from_string
from sudoku.puzzle import Puzzle
from sudoku.variants.formats.text import read_rules
from sudoku.variants.judge import broken_rules
from tests.samples import PUZZLE

EMPTY = [511] * 81
LOOSE = "." * 11 + PUZZLE[11:]  # with tens of thousands of solutions
MASKS = Puzzle(cells_from_string(LOOSE)).starting_masks


@pytest.mark.parametrize("jobs", [1, 3])
def test_the_branches_hold_each_solution_once(jobs):
    expected = sorted(grid.tobytes() for grid in sudoku.solutions(LOOSE))
    outcome = find_solutions(MASKS, (), limit=0, jobs=jobs)
    assert outcome.guesses > 2 * GUESSES_BEFORE_DIVIDING
    assert sorted(outcome.solutions) == expected
    assert count_solutions(MASKS, (), jobs=jobs).found == len(expected)


def test_what_a_branch_learns_by_probing_loses_no_solution():
    """Counts that are long enough for branches to probe, against the classic search."""
    loose = PUZZLE[:59] + "." * 22
    outcome = count_solutions(Puzzle(cells_from_string(loose)).starting_masks, (), jobs=2)
    assert outcome.guesses > 50 * GUESSES_BEFORE_DIVIDING
    assert outcome.found == sudoku.count(loose)


def test_the_outcome_is_the_same_for_any_number_of_jobs():
    rules = read_rules("@anti-king @cage 10 r1c1 r1c2 r1c3 @arrow r5c5 r6c6 r7c7 r8c8 @sandwich 10 r3")
    alone, *shared = (find_solutions(EMPTY, rules, limit=20_000, jobs=jobs) for jobs in (1, 2, 40))
    assert shared == [alone, alone]
    assert (alone.found, len(set(alone.solutions)), alone.undecided) == (20_000, 20_000, False)
    assert all(broken_rules(solution, rules) == [] for solution in alone.solutions[::200])
    listed = (solution for outcome in all_solutions(EMPTY, rules, jobs=2) for solution in outcome.solutions)
    assert list(islice(listed, 15_000)) == alone.solutions[:15_000]


def test_a_budget_is_kept_and_the_guesses_that_were_needed_are_enough():
    whole = count_solutions(MASKS, (), jobs=2)
    assert count_solutions(MASKS, (), max_guesses=whole.guesses) == whole
    short = count_solutions(MASKS, (), max_guesses=whole.guesses - 1, jobs=2)
    assert (short.guesses, short.undecided) == (whole.guesses - 1, True)
    assert short == count_solutions(MASKS, (), max_guesses=whole.guesses - 1, jobs=1)
