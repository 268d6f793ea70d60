"""Arrays that number the digits in another way are refused, with the conversion that makes them right."""

import io

import numpy as np
import pytest

import sudoku
from tests import command
from tests.samples import OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION

PUZZLES = np.array([sudoku.from_string(grid) for grid in (PUZZLE, OTHER)], int)
SOLUTIONS = np.array([sudoku.from_string(grid) for grid in (SOLUTION, OTHER_SOLUTION)], int)
ONE_HOT = PUZZLES[..., None] == np.arange(1, 10)
CODED = {
    "from 0": (PUZZLES - 1, "add 1"),
    "full, from 0": (SOLUTIONS - 1, "add 1"),
    "shifted": (PUZZLES + 1, "subtract 1"),
    "full, shifted": (SOLUTIONS + 1, "subtract 1"),
    "one-hot": (ONE_HOT, "argmax"),
}


def saved(**arrays):
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


@pytest.mark.parametrize(("array", "advice"), CODED.values(), ids=CODED)
def test_puzzles_are_refused_wherever_they_come_from(array, advice):
    calls = [
        lambda: sudoku.solve_many(array, errors="coerce"),
        lambda: sudoku.solve_many(list(array), errors="coerce"),
        lambda: sudoku.dedupe(PUZZLES, against=array, errors="coerce"),
        lambda: sudoku.read(saved(x=array)),
    ]
    for call in calls:
        with pytest.raises(sudoku.PuzzleError, match=advice):
            call()


@pytest.mark.parametrize("name", ["from 0", "shifted", "one-hot"])
def test_one_puzzle_is_refused_too(name):
    array, advice = CODED[name]
    with pytest.raises(sudoku.PuzzleError, match=advice):
        sudoku.solve(array[0])


@pytest.mark.parametrize("name", ["full, from 0", "full, shifted"])
def test_answers_are_refused_and_not_scored(name):
    array, advice = CODED[name]
    with pytest.raises(sudoku.PuzzleError, match=advice):
        sudoku.validate_many(PUZZLES[:1], array[:1])
    with pytest.raises(sudoku.PuzzleError, match=advice):
        sudoku.read(saved(inputs=PUZZLES, labels=array))


def test_the_advice_for_one_hot_digits_gives_the_puzzles():
    with pytest.raises(sudoku.PuzzleError) as refusal:
        sudoku.solve_many(ONE_HOT)
    assert (eval(str(refusal.value).rpartition(" with ")[2], {"x": ONE_HOT}) == PUZZLES).all()


def test_a_puzzle_that_lacks_only_its_nines_and_true_marks_are_read():
    assert sudoku.solve(SOLUTION.replace("9", "0")).status == "unique"
    assert (
        sudoku.solve_many([sudoku.candidates(PUZZLE), sudoku.candidates(SOLUTION)]).statuses.tolist() == ["unique"] * 2
    )


def test_batch_does_not_solve_solutions_that_count_from_0(tmp_path):
    np.save(tmp_path / "solutions.npy", SOLUTIONS - 1)
    done = command.sudoku("batch", tmp_path / "solutions.npy")
    assert (done.returncode, done.stdout, "add 1" in done.stderr) == (2, "", True)


def test_a_pattern_for_replies_does_not_let_another_coding_through():
    with pytest.raises(sudoku.PuzzleError, match="add 1"):
        sudoku.validate_many(PUZZLES, SOLUTIONS - 1, answer_pattern="(.*)")
