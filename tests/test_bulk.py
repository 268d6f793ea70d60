"""The library's functions for many puzzles."""

import pickle
import random

import numpy as np
import pandas as pd
import pytest

import sudoku
from sudoku.batch import Record, batch_of
from sudoku.engine.checking.answers import check_answer
from sudoku.engine.solving.solve import solve_one
from sudoku.grid import cells_from_string
from sudoku.puzzle import Puzzle
from sudoku.questions.validate import validate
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


def test_validating_many_gives_no_solution_away():
    for answers in (None, [SOLUTION, PUZZLE, SOLUTION]):
        results = sudoku.validate_many([PUZZLE, PUZZLE, MULTIPLE], answers)
        assert [(result.solution, result.other_solution) for result in results] == [(None, None)] * 3
        assert not hasattr(results, "solutions")


def test_a_hole_in_an_array_never_passes_for_a_puzzle(tmp_path):
    (tmp_path / "a.csv").write_text(f"puzzle,solution\n{PUZZLE},{SOLUTION}\n,{SOLUTION}\n{PUZZLE},\n")
    found = sudoku.read(tmp_path / "a.csv")
    checks = sudoku.validate_many(found.grids, found.answers)
    assert (checks.statuses.tolist(), checks.puzzles_right) == (["unique", "malformed", "wrong"], 0.5)
    assert sudoku.to_strings(found.grids) == [PUZZLE, None, PUZZLE]
    for function, grids in ((sudoku.solve, found.grids[1]), (sudoku.canonical, found.grids)):
        with pytest.raises(sudoku.PuzzleError):
            function(grids)


@pytest.mark.parametrize("function", [sudoku.canonical, sudoku.shuffle, sudoku.minimize])
def test_a_bad_item_may_be_coerced_to_a_hole(function):
    first, hole = sudoku.to_strings(function([PUZZLE, "oops"], errors="coerce"))
    assert (sudoku.solve(first).status, hole) == ("unique", None)


def test_dedupe_says_which_to_keep():
    twin = sudoku.to_string(sudoku.shuffle(PUZZLE))
    assert sudoku.dedupe([PUZZLE, MULTIPLE, twin]).tolist() == [True, True, False]
    assert sudoku.dedupe([PUZZLE, None, MULTIPLE], against=[twin], errors="coerce").tolist() == [False, False, True]


def test_candidates_are_what_the_peers_leave():
    marks = sudoku.candidates(PUZZLE)
    assert (marks.shape, marks.dtype) == ((9, 9, 9), bool)
    assert [(marks[0, column].nonzero()[0] + 1).tolist() for column in (0, 1)] == [[1], [3, 7, 9]]
    assert sudoku.to_string(sudoku.solve(marks).solution) == SOLUTION


def test_the_columns_of_many_wrong_answers_say_what_each_result_says():
    rng, records = random.Random(1), []
    for line in range(1, 300):
        answer = bytearray(cells_from_string(SOLUTION))
        for cell in rng.sample(range(81), rng.choice([0, 1, 1, 2, 5, 40, 81])):
            answer[cell] = rng.randrange(10)
        records.append(Record(line, Puzzle(cells_from_string(PUZZLE)), Puzzle(bytes(answer))))
    columns = {column.name: column.values for column in validate(batch_of(*records)).columns()}
    for index, record in enumerate(records):
        alone = check_answer(solve_one(record.puzzle), record.answer, must_be_complete=True)
        row = [columns[name][index] for name in ("status", "wrong_cells", "cells_right", "message")]
        assert row == [alone.status, " ".join(alone.wrong_cells), alone.cells_right, alone.message]
