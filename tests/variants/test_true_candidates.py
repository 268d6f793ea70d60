"""True candidates, held to the solutions that the reference solver and the plain checks give."""

import json
import os
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
import pytest

import sudoku
from sudoku.engine.effort import Budget
from sudoku.engine.solving import true_candidates as engine
from sudoku.engine.solving.true_candidates import find_true_candidates
from sudoku.engine.solving.variant import find_solutions
from sudoku.grid import cells_from_string
from sudoku.kernel.variant import survey
from sudoku.masks import BIT
from sudoku.puzzle import Puzzle, from_masks
from sudoku.variants.formats.text import read_rules
from tests import reference
from tests.benchmarks.true_candidates import spelled
from tests.samples import CONFLICT, EMPTY, MULTIPLE, PUZZLE, SOLUTION, UNSOLVABLE
from tests.variants.test_search import WITH_CELLS, keeps, known_puzzle, random_rule

ANY_DIGITS = Puzzle(bytes(81)).starting_masks
TIGHT = [
    ("@anti-knight @anti-king @non-consecutive", ()),
    ("@anti-knight @diagonal", (0, 1, 2, 9, 10, 11, 40, 60)),
    ("@non-consecutive @anti-king", (0, 20, 40, 60, 80)),
]


def tally(solutions, limit=0):
    counts = [0] * 729
    for solution in solutions:
        for cell, digit in enumerate(solution):
            counts[9 * cell + digit - 1] += 1
    return [min(count, limit or count) for count in counts]


def assert_counts(masks, rules, solutions, limits=(1, 2, 7, 0)):
    for limit in limits:
        found = find_true_candidates(masks, rules, limit)
        assert (list(found.counts), any(found.unsettled)) == (tally(solutions, limit), False), (rules, limit)


@pytest.fixture
def early_rounds(monkeypatch):
    """Short turns, so that even a small puzzle is shared between many hunts and branches."""
    monkeypatch.setattr(engine, "TURNS_ALONE", 1)
    monkeypatch.setattr(survey, "WORK_PER_TURN", 500)
    monkeypatch.setattr(survey, "ROUNDS_PER_TURN", 1)


def random_puzzle(random):
    """Its masks, its rules and all its solutions."""
    grid, masks, classic = known_puzzle(random.randrange(3), 60)
    names = random.sample(WITH_CELLS, random.choice((1, 1, 2)))
    rules = [random_rule(name, grid, random, kept=random.random() < 0.9) for name in names]
    return masks, rules, [solution for solution in classic if keeps(solution, rules)]


@cache
def tight_puzzle(rules, givens):
    """Its solutions are few and hard to find, so that hunts restart. The ordinary search lists them."""
    rules = read_rules(rules)
    (grid,) = find_solutions(ANY_DIGITS, rules, limit=1).solutions
    masks = [BIT[digit] if cell in givens else 511 for cell, digit in enumerate(grid)]
    return masks, rules, find_solutions(masks, rules, limit=0).solutions


def test_the_counts_are_those_of_brute_force_on_random_rules():
    random = Random(1)
    for _ in range(60):
        assert_counts(*random_puzzle(random))


def test_so_are_those_of_hunts_and_a_census_in_rounds(early_rounds):
    random = Random(2)
    for _ in range(20):
        assert_counts(*random_puzzle(random))


@pytest.mark.parametrize("rules_and_givens", TIGHT)
def test_restarts_lose_no_solution_and_count_none_twice(rules_and_givens, request, monkeypatch):
    puzzle, hunts, new_hunt = tight_puzzle(*rules_and_givens), [], survey.new_hunt
    monkeypatch.setattr(survey, "new_hunt", lambda *arguments: hunts.append(new_hunt(*arguments)) or hunts[-1])
    assert_counts(*puzzle, limits=(1, 5, 0))
    assert hunts[0].all_restarts > 0
    request.getfixturevalue("early_rounds")
    assert_counts(*puzzle, limits=(5,))


def test_taking_digits_as_alike_saves_guesses_and_changes_no_count(monkeypatch):
    masks = Puzzle(cells_from_string("1.2.3...4" + EMPTY[9:40] + "5" + EMPTY[41:])).starting_masks
    rules, with_alike, without = read_rules("@anti-knight @diagonal"), Budget(), Budget()
    found = find_true_candidates(masks, rules, 2, with_alike)
    monkeypatch.setattr(engine, "_treats_digits_alike", lambda puzzle: False)
    assert found == find_true_candidates(masks, rules, 2, without)
    assert all(found.masks)
    assert with_alike.guesses < without.guesses


def test_a_survey_that_is_cut_short_rules_out_no_true_candidate_and_is_the_same_for_any_jobs(early_rounds):
    masks, rules, solutions = tight_puzzle(*TIGHT[0])
    truth, cut_short = np.array(tally(solutions, 3)), 0
    for guesses in (1, 10, 100, 1000, 3000):
        found = find_true_candidates(masks, rules, 3, Budget(guesses))
        assert found == find_true_candidates(masks, rules, 3, Budget(guesses), jobs=3)
        is_unsettled = np.array([mask >> digit & 1 for mask in found.unsettled for digit in range(9)], bool)
        counts = np.array(found.counts)
        assert (counts <= truth).all()
        assert (counts == truth)[~is_unsettled].all()
        cut_short += is_unsettled.any()
    assert cut_short >= 3


@pytest.mark.parametrize("puzzle", [PUZZLE, MULTIPLE, SOLUTION, CONFLICT, UNSOLVABLE])
def test_the_library_gives_a_classic_its_counts_by_row_column_and_digit(puzzle):
    solutions = [] if puzzle == CONFLICT else [*map(cells_from_string, reference.solutions(puzzle, 100))]
    for limit in (1, 4, None):
        counts = sudoku.true_candidates(puzzle, limit)
        assert (counts.shape, counts.dtype.kind) == ((9, 9, 9), "i")
        assert counts.ravel().tolist() == tally(solutions, limit)


def test_the_library_takes_pencil_marks_and_rules():
    marks = from_masks([0b11, 0b11, *ANY_DIGITS[2:]]).spelled_marks()
    counts = sudoku.true_candidates(marks)
    assert counts[0, :3].tolist() == [[1, 1] + [0] * 7] * 2 + [[0, 0] + [1] * 7]
    assert sudoku.true_candidates("1" + EMPTY[1:], rules="diagonal")[:, :, 0].diagonal().tolist() == [1] + [0] * 8


def test_the_library_raises_with_what_is_known_when_the_budget_runs_out():
    with pytest.raises(sudoku.Undecided, match="stopped after 200 guesses") as raised:
        sudoku.true_candidates(EMPTY, max_guesses=200)
    assert 81 <= raised.value.counts.sum() < 729
    assert (raised.value.undecided == (raised.value.counts == 0)).all()


@pytest.mark.parametrize("arguments", [{"limit": -1}, {"limit": 1.5}, {"jobs": 0}, {"max_guesses": -1}])
def test_the_library_refuses_a_bad_argument(arguments):
    with pytest.raises(sudoku.PuzzleError, match="whole number"):
        sudoku.true_candidates(PUZZLE, **arguments)


@pytest.mark.skipif("SUDOKU_CORPORA" not in os.environ, reason="SUDOKU_CORPORA is not set")
def test_each_part_set_puzzle_has_its_true_candidates():
    lines = Path(os.environ["SUDOKU_CORPORA"], "part-set.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 63
    for puzzle in map(json.loads, lines):
        assert spelled(sudoku.true_candidates(puzzle["iss"])) == puzzle["candidates"], puzzle["line"]
