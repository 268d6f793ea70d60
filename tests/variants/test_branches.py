"""A long search, which is divided into branches."""

from itertools import islice

import pytest

import sudoku
from sudoku.engine.effort import Budget
from sudoku.engine.solving import variant
from sudoku.engine.solving.variant import GUESSES_BEFORE_DIVIDING, all_solutions, count_solutions, find_solutions
from sudoku.grid import cells_from_string
from sudoku.kernel.variant import branches
from sudoku.kernel.variant.layout import KEPT_SOLUTIONS
from sudoku.puzzle import Puzzle
from sudoku.variants.checks import RuledGrid
from sudoku.variants.formats.text import read_rules
from sudoku.variants.judge import broken_rules
from sudoku.variants.kinds import KINDS
from tests import command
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


def test_what_a_branch_learns_by_probing_loses_no_solution(monkeypatch):
    probings, advance = set(), branches.advance

    def watched(search, *goal):
        probings.add(search.probed_at)
        return advance(search, *goal)

    monkeypatch.setattr(branches, "advance", watched)
    loose = PUZZLE[:59] + "." * 22
    outcome = count_solutions(Puzzle(cells_from_string(loose)).starting_masks, (), jobs=2)
    assert len(probings) > 2
    assert outcome.found == sudoku.count(loose)


@pytest.mark.parametrize("text", ["@sandwich 0 c9", "@quadruple 1 2 r1c1 r1c2 r2c1 r2c2", "@cage r1c3 r1c4 r2c4 r2c7"])
def test_the_branches_of_a_variant_lose_no_solution(text, monkeypatch):
    monkeypatch.setattr(variant, "GUESSES_BEFORE_DIVIDING", 1)
    rules, classic = read_rules(text), [grid.tobytes() for grid in sudoku.solutions(LOOSE)]
    (rule,) = rules
    expected = [grid for grid in classic if not any(KINDS[rule.kind].check(rule, RuledGrid(grid, rules)))]
    assert len(expected) > 2 * KEPT_SOLUTIONS  # so that the search pauses, and is divided
    assert sorted(find_solutions(MASKS, rules, limit=0, jobs=2).solutions) == sorted(expected)


def test_the_outcome_is_the_same_for_any_number_of_jobs():
    rules = read_rules("@anti-king @cage 10 r1c1 r1c2 r1c3 @arrow r5c5 r6c6 r7c7 r8c8 @sandwich 10 r3")
    alone, *shared = (find_solutions(EMPTY, rules, limit=20_000, jobs=jobs) for jobs in (1, 2, 40))
    assert alone.guesses > 2 * GUESSES_BEFORE_DIVIDING
    assert shared == [alone, alone]
    assert (alone.found, len(set(alone.solutions)), alone.undecided) == (20_000, 20_000, False)
    assert all(broken_rules(solution, rules) == [] for solution in alone.solutions[::200])
    listed = (solution for outcome in all_solutions(EMPTY, rules, jobs=2) for solution in outcome.solutions)
    assert list(islice(listed, 15_000)) == alone.solutions[:15_000]


def test_a_search_stops_soon_after_its_budget_and_the_guesses_that_were_needed_are_enough():
    whole = count_solutions(MASKS, (), jobs=2)
    assert count_solutions(MASKS, (), budget=Budget(whole.guesses)) == whole
    budget = 2 * GUESSES_BEFORE_DIVIDING
    short = count_solutions(MASKS, (), budget=Budget(budget), jobs=2)
    assert short.undecided
    assert budget < short.guesses < whole.guesses
    assert short == count_solutions(MASKS, (), budget=Budget(budget), jobs=1)


def test_solve_takes_jobs_and_lists_the_same_for_any_number():
    listing = ["solve", f"{LOOSE} @cage r1c3 r1c4 r2c4 r2c7", "--all"]
    alone, shared = (command.sudoku(*listing, "--jobs", jobs).stdout for jobs in (1, 3))
    assert alone == shared
    assert alone.count("\n") > 2 * GUESSES_BEFORE_DIVIDING


def test_the_library_names_the_error_of_an_undecided_count():
    with pytest.raises(sudoku.Undecided):
        sudoku.count("." * 81, rules="diagonal", max_guesses=10)
