"""A game, its saved form and its coach, with no screen."""

import random

import pytest

from sudoku.grid import CELL_NAMES
from sudoku.play import coach, saves
from sudoku.play.game import Game, cells_in_conflict, shown_marks
from sudoku.puzzle import Puzzle
from tests.command import objects
from tests.reading.helpers import records
from tests.samples import MULTIPLE, PUZZLE, ROOT, SOLUTION, packed, table

BLANK = PUZZLE.index(".")
TRUE, FALSE = int(SOLUTION[BLANK]), 9


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    return Game(Puzzle(packed([PUZZLE])))


def test_a_given_stays_and_undo_and_redo_retrace_the_moves(game):
    start = game.state
    game.enter(0, 5)
    assert game.state == start
    game.enter(BLANK, 4)
    assert {CELL_NAMES[cell] for cell in cells_in_conflict(game.state)} == {"r1c2", "r1c3", "r4c2"}
    clashing = game.state
    game.undo()
    game.undo()
    assert game.state == start
    game.redo()
    assert game.state == clashing
    game.undo()
    game.enter(BLANK, TRUE)
    game.redo()
    assert game.state.entries[BLANK] == TRUE


def test_a_wrong_entry_loses_no_marks_and_its_hint_gives_no_digit_away(game):
    game.fill_marks()
    marks = shown_marks(game.state)
    game.enter(BLANK, FALSE)
    assert shown_marks(game.state) != marks
    assert coach.hint(game.state)[::2] == ("There is a mistake in r1c2.", {BLANK})
    game.enter(BLANK, 0)
    assert shown_marks(game.state) == marks


def test_the_coach_names_a_rubbed_out_mark_and_an_improper_puzzle(game):
    game.fill_marks()
    game.switch_mark(BLANK, TRUE)
    assert coach.check(game.state).text == "The right digit is missing from the pencil marks in r1c2."
    game.fill_marks()
    assert "right so far" in coach.check(game.state).text
    assert not coach.hint(Puzzle(packed([MULTIPLE]))).is_proper


def test_marks_that_stand_in_for_givens_are_part_of_the_puzzle():
    case = next(case for case in table("sukaku.tsv") if case["status"] == "unique")
    state = records(case["marks"])[0].puzzle
    assert coach.check(state).text == "Exactly one solution."


def test_any_game_is_saved_whole(game):
    rng, path = random.Random(1), saves.new_path()
    for _ in range(200):
        rng.choice([game.enter, game.switch_mark, game.switch_mark])(rng.randrange(81), rng.randint(1, 9))
        saves.save(game.state, path)
        assert saves.load(path) == game.state


def test_every_command_reads_a_saved_game_as_givens_and_an_attempt(game):
    game.fill_marks()
    game.enter(BLANK, FALSE)
    saves.save(game.state, path := saves.new_path())
    assert objects("validate", path)[0]["wrong_cells"][0] == objects("explain", path)[0]["wrong_cells"][0] == "r1c2"
    game.enter(BLANK, TRUE)
    saves.save(game.state, path)
    assert objects("solve", path)[0]["solution"] == SOLUTION


def test_opening_another_puzzle_keeps_the_game_and_opening_its_own_resumes_it(game):
    game.enter(BLANK, TRUE)
    saves.save(game.state, path := saves.new_path())
    other = records((ROOT / "puzzles" / "marks.txt").read_text())[0].puzzle
    assert saves.resumed(other)[0] == other
    assert saves.resumed(other)[1] != path
    assert saves.resumed(Puzzle(packed([PUZZLE]))) == (game.state, path)
