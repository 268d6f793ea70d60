"""The library's functions for many puzzles."""

import pickle

import numpy as np
import pandas as pd
import pytest

import sudoku
from tests import command
from tests.reading.helpers import lines
from tests.samples import CONFLICT, MULTIPLE, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed

MANY = [sudoku.solve_many, sudoku.validate_many, sudoku.rate_many]
ITEMS = [PUZZLE, None, "hello", MULTIPLE, float("nan"), OTHER]


@pytest.mark.parametrize("function", MANY)
@pytest.mark.parametrize("form", [list, pd.Series, lambda items: pd.Series(items, [9, 8, 7, 6, 5, 4], "string")])
def test_coerce_makes_a_bad_item_malformed_and_answers_the_rest(function, form):
    statuses = function(form(ITEMS), errors="coerce").statuses.tolist()
    assert statuses == ["unique", "malformed", "malformed", "multiple", "malformed", "unique"]
    with pytest.raises(sudoku.PuzzleError, match="puzzle 1: "):
        function(form(ITEMS))


def test_coerce_in_an_array():
    grids = np.array([sudoku.from_string(PUZZLE)] * 3, int)
    grids[1, 4, 4] = 300
    assert sudoku.solve_many(grids, errors="coerce").statuses.tolist() == ["unique", "malformed", "unique"]


@pytest.mark.parametrize("function", MANY)
def test_results_survive_pickling(function):
    results = function(ITEMS, errors="coerce")
    copy = pickle.loads(pickle.dumps(results))
    assert (list(copy), copy.statuses.tolist()) == (list(results), results.statuses.tolist())
    assert pickle.loads(pickle.dumps(function)) is function


def test_read_gives_puzzles_answers_and_faults_to_any_function(tmp_path):
    rows = [f"{PUZZLE},{SOLUTION}", f"{PUZZLE[1:]},{SOLUTION}", f"{OTHER},{changed(OTHER_SOLUTION, r1c1=1)}"]
    (tmp_path / "in.csv").write_text(lines("puzzle,solution", rows))
    found = pickle.loads(pickle.dumps(sudoku.read(tmp_path / "in.csv")))
    assert (found.lines, found.faults, found[1]) == ([2, 3, 4], {1: "expected 81 cells, found 80"}, None)
    assert sudoku.to_string(found.answers[0]) == sudoku.to_string(sudoku.solve_many(found).solutions[0]) == SOLUTION
    checks = sudoku.validate_many(found)
    assert checks.statuses.tolist() == [row["status"] for row in command.objects("validate", tmp_path / "in.csv")]
    assert checks.statuses.tolist() == ["unique", "malformed", "wrong"]
    assert np.isnan(sudoku.rate_many(found).scores).tolist() == [False, True, False]


def test_validate_many_scores_answers():
    checks = sudoku.validate_many([PUZZLE] * 4, [SOLUTION, changed(SOLUTION, r1c2=3), PUZZLE, None])
    assert checks.statuses.tolist() == ["unique", "wrong", "wrong", "wrong"]
    blanks = PUZZLE.count(".")
    assert (checks.puzzles_right, checks.cells_right) == (0.25, (2 * blanks - 1) / (4 * blanks))
    assert sudoku.validate_many([PUZZLE]).puzzles_right is None
    with pytest.raises(sudoku.PuzzleError, match="2 puzzles but 1 answers"):
        sudoku.validate_many([PUZZLE, OTHER], [SOLUTION])


def test_a_puzzle_that_is_not_proper_has_no_rating():
    ratings = sudoku.rate_many([PUZZLE, CONFLICT])
    assert (list(ratings), ratings.grades.tolist()) == ([sudoku.rate(PUZZLE), None], ["easy", ""])


@pytest.mark.parametrize("puzzle", [PUZZLE, MULTIPLE, changed(PUZZLE, r1c2=1)])
def test_to_dict_is_the_commands_json(puzzle):
    assert command.objects("solve", puzzle) == [sudoku.solve(puzzle).to_dict() | {"line": 1}]


def test_to_strings():
    assert sudoku.to_strings(sudoku.solve_many([PUZZLE, CONFLICT]).solutions) == [SOLUTION, "." * 81]
    with pytest.raises(sudoku.PuzzleError, match="puzzle 0: 10"):
        sudoku.to_strings(np.full((2, 81), 10))
