import pickle

import numpy as np
import pytest

import sudoku
from tests.samples import CONFLICT, EMPTY, MULTIPLE, PUZZLE, SOLUTION, UNSOLVABLE

TEXTS = [PUZZLE, MULTIPLE, CONFLICT, UNSOLVABLE, EMPTY, SOLUTION]
FORMS = [
    np.copy,
    np.asfortranarray,
    lambda grids: grids.reshape(-1, 81).astype(np.int64),
    lambda grids: grids.astype(">i2"),
    lambda grids: np.repeat(grids, 2, axis=2)[:, :, ::2],
]


def grids():
    return np.array([sudoku.from_string(text) for text in TEXTS])


def views(results):
    arrays = results.statuses.tolist(), results.solutions.tolist()
    return len(results), arrays, repr(results), list(results), results.to_dict()


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("form", FORMS)
def test_an_array_is_solved_as_its_texts_are_and_may_then_be_changed(form, first):
    array = form(grids())
    results = sudoku.solve_many(array, first=first)
    array[:] = 0
    assert views(results) == views(sudoku.solve_many(TEXTS, first=first))


def test_solutions_are_the_same_after_a_result_is_read_and_after_pickling():
    results, expected = sudoku.solve_many(grids()), views(sudoku.solve_many(TEXTS))
    assert results[0].solution is not None
    assert views(results) == views(pickle.loads(pickle.dumps(results))) == expected


@pytest.mark.parametrize("number", [-1, 10, 256, 265])
def test_a_number_that_is_no_digit_is_not_cut_down_to_one(number):
    array = grids().astype(np.int16)
    array[4, 0, 1] = number
    with pytest.raises(sudoku.PuzzleError, match=f"puzzle 4: {number} at"):
        sudoku.solve_many(array)
