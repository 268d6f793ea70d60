"""A game and its coach, with no screen."""

import random

import pytest

from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT, clashing_cells
from sudoku.play import coach
from sudoku.play.game import Game, shown_candidates, shown_notes
from sudoku.puzzle import Puzzle
from tests.reading.helpers import records
from tests.samples import MULTIPLE, PUZZLE, SOLUTION, packed, samples, table

BLANK = PUZZLE.index(".")
TRUE, FALSE = int(SOLUTION[BLANK]), 9


@pytest.fixture
def game():
    return Game(Puzzle(packed([PUZZLE])))


def test_a_given_stays_and_undo_and_redo_retrace_the_moves(game):
    start = game.state
    game.enter(0, 5)
    assert game.state == start
    game.enter(BLANK, 4)
    assert {CELL_NAMES[cell] for cell in clashing_cells(game.state.cells)} == {"r1c2", "r1c3", "r4c2"}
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
    game.fill_candidates()
    marks = shown_candidates(game.state)
    game.enter(BLANK, FALSE)
    assert shown_candidates(game.state) != marks
    assert coach.hint(game.state)[:3:2] == ("There is a mistake in r1c2.", {BLANK})
    game.enter(BLANK, 0)
    assert shown_candidates(game.state) == marks


def test_the_coach_names_a_rubbed_out_mark_and_an_improper_puzzle(game):
    game.fill_candidates()
    game.switch_marks([BLANK], TRUE)
    assert coach.check(game.state).text == "The right digit is missing from the pencil marks in r1c2."
    game.fill_candidates()
    assert "right so far" in coach.check(game.state).text
    assert not coach.hint(Puzzle(packed([MULTIPLE]))).is_proper


def test_marks_that_stand_in_for_givens_are_part_of_the_puzzle():
    case = next(case for case in table("sukaku.tsv") if case["status"] == "unique")
    state = records(case["marks"])[0].puzzle
    assert coach.check(state).text == "Exactly one solution."


def test_no_notes_change_what_the_coach_says():
    rng, plain = random.Random(1), Game(Puzzle(packed(samples("hard")[:1])))
    noted = Game(plain.state)
    while 0 in plain.state.cells:
        for cell in noted.cells_without_candidates()[::3]:
            noted.switch_marks([cell], rng.randint(1, 9))
        hint = coach.hint(plain.state)
        assert coach.hint(noted.state) == hint
        assert not coach.check(noted.state).faults
        plain.apply(hint.move)
        noted.apply(hint.move)
    assert any(noted.state.notes)


def test_notes_stay_among_the_candidates_and_rubbing_one_out_is_no_mistake(game):
    game.switch_marks([BLANK], TRUE)
    game.fill_candidates()
    game.fill_candidates()
    assert shown_notes(game.state)[BLANK] == BIT[TRUE] != shown_candidates(game.state)[BLANK]
    game.switch_marks([BLANK], TRUE)
    assert (shown_notes(game.state)[BLANK], coach.check(game.state).faults) == (0, set())
    game.enter(BLANK, 0)
    game.switch_marks([BLANK], FALSE)
    assert (game.state.marks[BLANK], game.state.notes[BLANK]) == (None, BIT[FALSE])
