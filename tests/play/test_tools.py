"""Selections, colours, notes, lights and the order of input, through Textual's pilot."""

import threading

from textual.events import MouseDown, MouseMove, MouseUp, Paste

from sudoku.masks import BIT, digits_of
from sudoku.play import coach, saves
from sudoku.play.colours import colour_of
from sudoku.play.game import shown_candidates
from tests.play.player import START, play
from tests.samples import BOXED, cell_index


def test_clicks_pastes_and_keys_take_effect_in_the_order_given():
    async def script(player):
        def click(cell):
            return player.mouse(MouseDown, cell), player.mouse(MouseUp, cell)

        await player.send(*click("r1c2"), "9", *click("r5c5"), "4")
        assert (player.state.entries[1], player.state.entries[40]) == (9, 4)
        first = player.state
        await player.send(Paste(BOXED), *["right"] * BOXED.index("."), "5")
        assert player.state.entries[BOXED.index(".")] == 5
        assert first in dict(saves.unfinished())

    play(START, script)


def test_keys_that_come_before_the_nudge_all_take_effect_in_their_order(monkeypatch):
    may_answer, real = threading.Event(), coach.hint
    monkeypatch.setattr(coach, "hint", lambda state: may_answer.wait() and real(state))

    async def script(player):
        await player.pilot.press(*"hhh" * 3, "u", "h", "h")
        may_answer.set()
        await player.wait()
        assert (81 - player.state.entries.count(0), "=place" in player.sees("coach")) == (2, True)

    play(START, script)


def test_a_selection_is_marked_and_cleared_together_and_each_is_one_undo():
    async def script(player):
        await player.send("down", "shift+left", "shift+down", "9")
        assert "2 cells selected" in player.sees("coach")
        assert (player.state.notes[9], player.state.notes[18], player.state.is_game) == (BIT[9], BIT[9], False)
        noted = player.state
        await player.send("0")
        assert player.state == START
        await player.send("u")
        assert player.state == noted
        drag = [(MouseDown, "r1c4"), (MouseMove, "r1c5"), (MouseMove, "r1c6"), (MouseUp, "r1c7")]
        await player.send("a", *(player.mouse(*own) for own in drag), "3")
        assert [digits_of(mask) for mask in shown_candidates(player.state)[5:7]] == [[2, 9], [2, 6, 7, 9]]
        assert [bool(player.style_at(cell).reverse) for cell in ("r1c4", "r1c7", "r1c8")] == [True, True, False]
        await player.send(player.mouse(MouseDown, "r9c9", shift=True))
        assert "5 cells selected" in player.sees("coach")
        await player.send("escape")
        assert player.app.sitting.selection.cells == {80}

    play(START, script)


def test_a_note_can_be_added_where_its_digit_is_a_candidate():
    async def script(player):
        await player.send("a", "right")
        candidates = player.state.marks
        await player.send("j", "7")
        assert (player.state.notes[1], player.state.marks, "⁷" in player.sees("board")) == (BIT[7], candidates, True)
        await player.send("7")
        assert (player.state.notes[1], player.state.marks) == (0, candidates)

    play(START, script)


def test_cells_and_candidates_are_coloured_and_undo_outlasts_quitting():
    async def first(player):
        await player.send("a", "right", "7", "right", "right", "shift+right", "shift+right", "o", "2")
        await player.send("m", "o", "5")
        assert "press f" in player.sees("coach")
        await player.send("f", "9", "o", "5", "down")
        colours = player.app.sitting.game.colours
        assert [colour_of(colours, cell) for cell in range(2, 7)] == [0, 2, 2, 2, 0]
        assert [colour_of(colours, cell, 9) for cell in (3, 5)] == [0, 5]
        assert player.style_at("r1c4").bgcolor == player.style_at("r1c5").bgcolor != player.style_at("r1c3").bgcolor
        await player.send("m", "up", "o", "0")
        assert colour_of(player.app.sitting.game.colours, 5) == 0
        await player.send("u")

    async def second(player):
        game = player.app.sitting.game
        assert colour_of(game.colours, 5) == 2
        await player.send("r")
        assert colour_of(game.colours, 5) == 0
        await player.send("u", "u", "u")
        assert (any(game.colours), game.state.entries[1]) == (False, 7)
        await player.send("u", "u")
        assert game.state == START

    play(START, first)
    play(START, second)


def test_without_colour_a_letter_stands_for_one(monkeypatch):
    async def script(player):
        await player.send("a", "right", "o", "4", "m", "f", "7", "o", "5", "down")
        second_line = player.sees("board").splitlines()[2]
        assert second_line[9:14] == "e7·9d"

    monkeypatch.setenv("NO_COLOR", "1")
    play(START, script)


def test_the_cells_with_two_candidates_are_lit_until_the_light_is_put_out():
    async def script(player):
        await player.send("f", "b")
        assert "Press a" in player.sees("coach")
        await player.send("a")
        lit = player.app.sitting.view().bright
        assert lit == [cell for cell, mask in enumerate(START.candidates) if len(digits_of(mask)) == 2]
        assert cell_index("r3c1") in lit
        assert player.style_at("r3c1").bgcolor != player.style_at("r2c3").bgcolor
        await player.send("f", "0")
        assert player.style_at("r3c1").bgcolor == player.style_at("r2c3").bgcolor

    play(START, script)
