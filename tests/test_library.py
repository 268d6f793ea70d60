import multiprocessing
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import numpy as np
import pytest

import sudoku
from sudoku import PuzzleError, from_string, to_string
from tests import reference
from tests.samples import (
    CONFLICT,
    EMPTY,
    MULTIPLE,
    OTHER,
    OTHER_SOLUTION,
    PUZZLE,
    SOLUTION,
    UNSOLVABLE,
    changed,
    random_grid,
    table,
)

MIXED = [PUZZLE, MULTIPLE, CONFLICT, UNSOLVABLE]
STATUSES = ["unique", "multiple", "conflict", "unsolvable"]


@pytest.mark.parametrize("case", table("verdicts.tsv"), ids=lambda case: case["note"])
def test_verdicts(case):
    puzzle, solved = case["puzzle"], sudoku.solve(case["puzzle"])
    assert solved.status == sudoku.validate(puzzle).status == sudoku.solve_many([puzzle])[0].status == case["status"]
    assert sudoku.validate(puzzle).solution is None
    assert sudoku.count(puzzle, limit=20_000) == int(case["count"] or 20_000)
    if case["status"] == "multiple":
        both = {to_string(solved.solution), to_string(solved.other_solution)}
        assert [reference.is_solution(puzzle, grid) for grid in both] == [True, True]
    else:
        assert ("" if solved.solution is None else to_string(solved.solution)) == case["solution"]


@pytest.mark.parametrize(
    "form",
    [
        lambda grid: grid,
        lambda grid: grid.tolist(),
        lambda grid: grid.ravel().astype(float),
        lambda grid: np.asfortranarray(grid, ">i4"),
        lambda grid: [[value or None for value in row] for row in grid.tolist()],
        lambda grid: [[str(value or ".") for value in row] for row in grid.tolist()],
        str,
    ],
)
def test_any_form_of_grid_is_taken_and_left_unchanged(form, capfd):
    grid = form(from_string(PUZZLE))
    before = repr(grid)
    assert to_string(sudoku.solve(grid).solution) == to_string(sudoku.solve_many([grid]).solutions[0]) == SOLUTION
    assert repr(grid) == before
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "form",
    [
        list,
        iter,
        np.array,
        lambda p: np.array([*map(from_string, p)]),
        lambda p: np.array([*map(from_string, p)]).reshape(-1, 81),
    ],
)
def test_solve_many(form):
    results = sudoku.solve_many(form(MIXED))
    assert [result.status for result in results] == results.statuses.tolist() == STATUSES
    assert to_string(results.solutions[0]) == to_string(results[-4].solution) == SOLUTION
    assert not results.solutions[2:].any()
    assert results[2:][0].conflicts == ((4, "row 4", ("r4c1", "r4c9")),)


@pytest.mark.parametrize("nothing", [[], np.zeros((0, 81), int)])
def test_solve_many_of_nothing(nothing):
    results = sudoku.solve_many(nothing)
    assert (len(results), results.solutions.shape) == (0, (0, 9, 9))


def test_first_does_not_check_uniqueness():
    assert sudoku.solve(MULTIPLE, first=True).status == "solved"
    assert sudoku.solve_many(MIXED, first=True).statuses.tolist() == ["solved", "solved", *STATUSES[2:]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: sudoku.solve("hello"), "found 5"),
        (lambda: sudoku.solve(f"{PUZZLE}\n{OTHER}"), "more than one puzzle"),
        (lambda: sudoku.solve(None), "shape"),
        (lambda: sudoku.solve("[" * 100), "nested"),
        (lambda: sudoku.validate(np.full(81, 65)), "65 at r1c1"),
        (lambda: sudoku.solve_many([PUZZLE, changed(PUZZLE, r1c2="\1")]), "puzzle 1: .* at r1c2"),
        (lambda: sudoku.solve_many([PUZZLE[:80], PUZZLE + "."]), "puzzle 0: .*found 80"),
        (lambda: sudoku.solve_many(np.array([[0] * 81, [256] * 81])), "puzzle 1: 256"),
        (lambda: sudoku.solve_many(from_string(PUZZLE)), "shape"),
        (lambda: sudoku.solve_many(PUZZLE), "several puzzles"),
        (lambda: sudoku.solve_many([PUZZLE], jobs=0), "jobs"),
        (lambda: sudoku.solve_many(np.array([int(OTHER.replace(".", "0"))])), "as text"),
        (lambda: sudoku.solve_many([PUZZLE, None]), "puzzle 1: it is missing"),
        (lambda: sudoku.count(PUZZLE, limit=-1), "limit"),
        (lambda: sudoku.rate(MULTIPLE), "multiple"),
        (lambda: sudoku.explain(CONFLICT), "4 repeats in row 4"),
        (lambda: sudoku.generate(grade="evil"), "grade"),
        (lambda: sudoku.generate(symmetry="spiral"), "symmetry"),
    ],
)
def test_bad_input_raises_the_one_error(call, cause):
    with pytest.raises(PuzzleError, match=cause) as caught:
        call()
    assert isinstance(caught.value, ValueError)


def test_masked_cells_are_blanks():
    grid = np.ma.masked_array(from_string(OTHER_SOLUTION), from_string(OTHER) == 0)
    assert to_string(grid) == OTHER
    assert sudoku.solve_many(np.ma.stack([grid] * 2))[1].to_dict()["puzzle"] == OTHER


def test_count_with_no_limit_is_exact_or_raises(monkeypatch):
    case = table("counts.tsv")[1]
    assert sudoku.count(case["puzzle"]) == int(case["count"]) > 1_000_000
    monkeypatch.setattr("sudoku.api.one.MOST_UNASKED", 14)
    assert sudoku.count(MULTIPLE, None) == 15
    with pytest.raises(PuzzleError, match="more than 14 solutions"):
        sudoku.count(MULTIPLE)


def statuses(_):
    return sudoku.solve_many(MIXED * 50).statuses.tolist()


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_and_forks():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(statuses, range(20))) == [STATUSES * 50] * 20
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(statuses, range(4)) == [STATUSES * 50] * 4


def test_listed_solutions_are_the_references():
    rng = random.Random(3)
    for grid in (random_grid(rng) for _ in range(60)):
        if len(expected := reference.solutions(grid, 150)) < 150:
            assert sorted(map(to_string, sudoku.solutions(grid))) == sorted(expected)
            assert sudoku.count(grid) == len(expected)


def test_many_listed_solutions_are_valid_distinct_and_as_many_as_counted():
    puzzle = next(case["puzzle"] for case in table("verdicts.tsv") if case["count"] == "6102")
    listed = [to_string(grid) for grid in sudoku.solutions(puzzle)]
    assert len(listed) == len(set(listed)) == sudoku.count(puzzle, limit=0, jobs=3) == 6102
    assert all(reference.is_solution(puzzle, grid) for grid in listed)
    assert len({to_string(grid) for grid in islice(sudoku.solutions(EMPTY), 3000)}) == 3000


@pytest.mark.parametrize("limit", [1, 15, 1023, 1024, 1025, 5000])
def test_count_stops_at_its_limit(limit):
    assert (sudoku.count(EMPTY, limit), sudoku.count(MULTIPLE, limit)) == (limit, min(limit, 15))


HOLE = np.full((9, 9), 255, np.uint8)


@pytest.mark.parametrize("hole", [HOLE, HOLE.ravel(), HOLE.astype(float), HOLE.tolist()])
def test_a_hole_in_a_list_is_missing_as_it_is_in_an_array(hole):
    array = np.array([from_string(PUZZLE), HOLE])
    for function in (sudoku.solve_many, sudoku.validate_many, sudoku.rate_many):
        for puzzles in (list(array), [PUZZLE, hole]):
            results = function(puzzles)
            assert results.statuses.tolist() == ["unique", "malformed"]
            assert results.to_dict() == function(array).to_dict()
    for pattern in (None, "([1-9]{81})"):
        checks = sudoku.validate_many([PUZZLE, PUZZLE], [SOLUTION, hole], answer_pattern=pattern)
        assert checks.right.tolist() == [True, False]
        assert checks[1].message == "the answer is missing"


def test_a_grid_that_is_only_partly_a_hole_raises():
    grid = HOLE.copy()
    grid[8, 8] = 0
    with pytest.raises(PuzzleError, match="puzzle 1: 255 at r1c1"):
        sudoku.solve_many([PUZZLE, grid])
