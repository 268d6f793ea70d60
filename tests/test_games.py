"""A game is givens with a player's entries, and means the same wherever it stands."""

import json

import pytest

import sudoku
from tests import command
from tests.reading.helpers import lines
from tests.samples import OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed, samples, table


def game_line(givens, position, deleted=""):
    cells = [given if given == digit else f"+{digit}" for given, digit in zip(givens, position, strict=True)]
    return f":0000:x:{''.join(cells)}:{deleted}::"


WRONG_POSITION = changed(PUZZLE, r1c2=3)
WRONG = game_line(PUZZLE, WRONG_POSITION)
PLACES = {
    "alone": WRONG,
    "after a title": lines(f"Monday {WRONG}"),
    "after many titled puzzles": lines(f"Monday {WRONG}", [f"Tuesday {OTHER}"] * 30, f"Monday {WRONG}"),
    "beside an answer": lines(WRONG, f"{OTHER},{OTHER_SOLUTION}"),
    "in a table": lines("id,puzzle", f"1,{WRONG}"),
    "with its own right answer": lines("puzzle,solution", f"{WRONG},{SOLUTION}"),
    "with no header": lines(f"{WRONG},{SOLUTION}"),
    "in JSON": json.dumps([{"game": WRONG}]),
    "with a column of entries": lines("puzzle,entries", f"{PUZZLE},{WRONG_POSITION}"),
    "before its solution": lines(f"{WRONG} {SOLUTION}"),
    "beside its puzzle": lines("puzzle,saved", f"{PUZZLE},{WRONG}"),
    "with nested entries": json.dumps({"game": {"Puzzle": PUZZLE, "Entries": WRONG_POSITION}}),
    "with marks": game_line(PUZZLE, WRONG_POSITION, "914"),
}


def test_a_wrong_entry_is_wrong_wherever_the_game_stands(tmp_path):
    for number, text in enumerate(PLACES.values()):
        (tmp_path / f"{number:02}.txt").write_text(text)
    rows = [row for row in command.objects("validate", *sorted(tmp_path.iterdir())) if row["puzzle"] != OTHER]
    found = [(row["puzzle"], row["status"], row["wrong_cells"]) for row in rows]
    assert found == [(PUZZLE, "wrong", ["r1c2"])] * (len(PLACES) + 1)


def test_the_json_of_a_game_reads_back_as_that_game():
    (first,) = command.objects("validate", PLACES["with marks"])
    assert command.objects("validate", stdin=json.dumps(first)) == [first]


def test_the_summary_counts_the_puzzles_that_had_no_answer():
    done = command.sudoku("validate", stdin=lines(WRONG, f"{OTHER} {OTHER_SOLUTION}", OTHER, "NA"))
    assert "2 answers checked: 1 right (50.00%)" in done.stderr
    assert "; 1 puzzle had no answer\n" in done.stderr


def test_a_finished_game_has_the_grade_of_its_givens():
    hard = samples("hard")[0]
    finished = game_line(hard, sudoku.to_string(sudoku.solve(hard).solution))
    assert sudoku.rate(finished) == sudoku.rate_many([finished])[0] == sudoku.rate(hard)
    assert command.sudoku("rate", finished).stdout == command.sudoku("rate", hard).stdout


@pytest.mark.parametrize("name", ["solve", "count", "canonical", "minimize"])
def test_a_command_that_does_not_check_entries_takes_the_givens_and_says_so(name):
    done = command.sudoku(name, PLACES["with marks"])
    assert (done.returncode, done.stdout) == (0, command.sudoku(name, PUZZLE).stdout)
    assert "only the givens were used" in done.stderr


def test_a_position_whose_givens_are_no_puzzle_stands_as_it_is():
    assert sudoku.to_string(sudoku.solve(game_line("." * 81, PUZZLE)).solution) == SOLUTION


def test_marks_are_refused_by_a_function_that_does_not_declare_them():
    marks = table("sukaku.tsv")[0]["marks"]
    with pytest.raises(sudoku.PuzzleError, match="puzzle 1: to_strings cannot use pencil marks"):
        sudoku.to_strings([PUZZLE, marks])
