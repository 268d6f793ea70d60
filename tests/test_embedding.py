"""What a program that embeds the library leans on: arrays as models give them, data in memory, hints and pictures."""

import io
import json
import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

import sudoku
from tests import command
from tests.reading.helpers import lines
from tests.samples import CONFLICT, MULTIPLE, OTHER, OTHER_SOLUTION, PUZZLE, ROOT, SOLUTION, changed

PUZZLES = [PUZZLE] * 5
ANSWERS = np.array([sudoku.from_string(grid) for grid in [SOLUTION] * 4 + [OTHER_SOLUTION]])
ONE_HOT = np.eye(9)[ANSWERS - 1]


@pytest.mark.parametrize(
    "array",
    [
        ONE_HOT,
        ONE_HOT.astype(int),
        ONE_HOT.reshape(5, 81, 9),
        ONE_HOT.reshape(5, 729),
        np.eye(10)[ANSWERS],
        ANSWERS > 4,
    ],
    ids=lambda array: f"{array.dtype}{array.shape}",
)
def test_an_array_that_holds_no_grids_raises_and_is_not_scored(array):
    forms = [array] if array.dtype == bool else [array, list(array), array.tolist(), pd.Series(list(array))]
    for form in forms:
        with pytest.raises(sudoku.PuzzleError, match="expected"):
            sudoku.validate_many(PUZZLES, form)
        for function in (sudoku.solve_many, sudoku.rate_many, sudoku.canonical, sudoku.dedupe):
            with pytest.raises(sudoku.PuzzleError, match="expected"):
                function(form, errors="coerce")


@pytest.mark.parametrize("array", [ANSWERS.astype(float), ANSWERS[:, None], ANSWERS[..., None], ONE_HOT.astype(bool)])
def test_an_array_that_the_commands_read_gets_its_true_score(array):
    assert sudoku.validate_many(PUZZLES, array).puzzles_right == 0.8


def test_one_hot_answers_beside_their_puzzles_in_a_file_are_refused_too(tmp_path):
    np.savez(tmp_path / "set.npz", x=[sudoku.from_string(PUZZLE)] * 5, y=ONE_HOT)
    pd.DataFrame({"puzzle": PUZZLES, "prediction": ONE_HOT.tolist()}).to_parquet(tmp_path / "set.parquet")
    for name in ("set.npz", "set.parquet"):
        with pytest.raises(sudoku.PuzzleError, match="one digit for each cell"):
            sudoku.read(tmp_path / name)
        assert command.sudoku("batch", tmp_path / name, "-f", "csv").returncode == 0


def test_read_takes_an_open_text_file_and_says_what_it_cannot_take():
    assert sudoku.to_strings(sudoku.read(io.StringIO(lines("Café", PUZZLE, OTHER))).grids) == [PUZZLE, OTHER]
    for source, cause in ((b"", "no puzzle found"), (7, "expected a path, bytes or an open file")):
        with pytest.raises(sudoku.PuzzleError, match=cause):
            sudoku.read(source)


def test_the_functions_for_one_puzzle_take_one_of_many():
    one = sudoku.generate(seed=1)
    assert sudoku.solve(one) == sudoku.solve(one[0])
    assert (sudoku.count(one), sudoku.to_string(one)) == (1, sudoku.to_string(one[0]))
    assert sudoku.solve(sudoku.read(ROOT / "puzzles" / "killer.txt")).status == "unique"
    with pytest.raises(sudoku.PuzzleError, match="use a function for many"):
        sudoku.solve(sudoku.generate(2, seed=1))


def test_a_nudge_is_what_the_command_says():
    attempt = changed(PUZZLE, r1c2=7, r1c4=2)
    for answer, option in ((None, []), (attempt, ["--answer", attempt])):
        nudge = pickle.loads(pickle.dumps(sudoku.nudge(PUZZLE, answer)))
        assert [nudge.to_dict()] == command.objects("explain", PUZZLE, "--nudge", *option)
        assert nudge.startswith(f"Try this technique: {nudge.technique}, {nudge.where}.")
    assert (sudoku.nudge(PUZZLE, SOLUTION), sudoku.nudge(SOLUTION).technique) == (
        "the answer is complete and right",
        None,
    )
    with pytest.raises(sudoku.PuzzleError, match="r1c2"):
        sudoku.nudge(PUZZLE, changed(PUZZLE, r1c2=3))
    with pytest.raises(sudoku.PuzzleError, match="not a proper puzzle"):
        sudoku.nudge(MULTIPLE)


def digits_drawn(thing):
    texts = [element.text or "" for element in ElementTree.fromstring(sudoku.to_svg(thing)).iter()]
    return "".join(text for text in texts if len(text) == 1 and text.isdigit())


def test_to_svg_draws_a_puzzle_a_result_and_a_step():
    assert digits_drawn(PUZZLE) == digits_drawn(sudoku.from_string(PUZZLE)) == PUZZLE.replace(".", "")
    assert digits_drawn(sudoku.solve(PUZZLE)) == SOLUTION
    assert len(digits_drawn(sudoku.candidates(PUZZLE))) > 81
    (step,) = sudoku.explain(PUZZLE, moves=1)
    assert step.technique in sudoku.to_svg(step).lower()
    for thing in (PUZZLE[:70], sudoku.solve_many(["x"], errors="coerce")[0]):
        with pytest.raises(sudoku.PuzzleError):
            sudoku.to_svg(thing)


def test_every_result_has_a_dict_with_the_keys_and_values_of_json():
    grids = [PUZZLE, CONFLICT, "x"]
    (rated,) = command.objects("rate", PUZZLE)
    assert sudoku.rate(PUZZLE).to_dict().items() <= rated.items()
    for name, function in (
        ("batch", sudoku.solve_many),
        ("rate", sudoku.rate_many),
        ("validate", sudoku.validate_many),
    ):
        columns = json.loads(json.dumps(function(grids, errors="coerce").to_dict()))
        assert columns["status"] == ["unique", "conflict", "malformed"]
        (first,) = command.objects(name, stdin=PUZZLE)
        assert {key: values[0] for key, values in columns.items()} == {key: first.get(key) for key in columns}
    table = pd.DataFrame(sudoku.read(lines("puzzle,solution", f"{PUZZLE},{SOLUTION}", "NA,").encode()).to_dict())
    assert (list(table.line), table.answer[0], table.message[1]) == ([2, 3], SOLUTION, "the puzzle is missing")
