"""The board, played through Textual's pilot and on a pseudo-terminal."""

import asyncio
import os
import signal
import subprocess
import threading

import pytest

from sudoku.play import coach, saves
from sudoku.play.game import is_solved
from sudoku.play.screen import THINKING, Play
from sudoku.puzzle import Puzzle
from tests import reference
from tests.command import COMMAND, PATIENCE, sudoku
from tests.samples import PUZZLE, SOLUTION, packed, samples


@pytest.fixture(autouse=True)
def _saves(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            while self.app.advice.text == THINKING:
                await asyncio.sleep(0.002)

    def sees(self, part):
        return str(self.app.query_one(f"#{part}").render())


def play(state, script, size=(80, 24), **options):
    async def run():
        async with Play(*saves.resumed(state), **options).run_test(size=size) as pilot:
            await asyncio.wait_for(script(Player(pilot)), PATIENCE)
        return pilot.app

    return asyncio.run(run())


def test_a_hard_puzzle_is_played_to_its_end_by_hints_alone():
    puzzle, told = samples("hard")[0], []

    async def script(player):
        while not is_solved(player.app.game.state):
            await player.press("h")
            assert "Try this technique" in player.sees("coach")
            await player.press("h")
            told.append((player.sees("coach"), player.sees("board")))
            await player.press("h")
        assert "Solved!" in player.sees("coach")

    assert play(Puzzle(packed([puzzle])), script).game.state.cells == packed(reference.solutions(puzzle))
    assert all(("so remove" in text) == ("-" in board) for text, board in told)
    assert any("so remove" in text and "*" in board for text, board in told)
    assert not list(saves.unfinished())


def test_a_mistake_is_named_and_undone_and_the_game_is_resumed():
    async def script(player):
        await player.press("right", "9", "h")
        assert "mistake in r1c2" in player.sees("coach")
        assert "9 !" in player.sees("board")
        await player.press("u", "7", "down", "left", "m", "6", "9", "c")
        assert "right so far" in player.sees("coach")
        await player.press("question_mark")
        assert str(player.app.path) in player.sees("coach")

    state = play(Puzzle(packed([PUZZLE])), script).game.state
    assert (state.entries[1], state.marks[9]) == (7, 0b100100000)
    assert next(saves.unfinished())[0] == state


@pytest.mark.parametrize("size", [(80, 24), (100, 36), (140, 45)])
def test_the_board_fits_and_a_click_moves_to_its_cell(size):
    async def script(player):
        lines = player.sees("board").splitlines()
        assert len(lines) < size[1]
        assert max(map(len, lines)) < size[0] - 25
        y = next(y for y, line in enumerate(lines) if line.startswith("r7"))
        await player.pilot.click(offset=(lines[0].index("c4"), y))
        assert player.app.cursor == 6 * 9 + 3

    play(Puzzle(packed([PUZZLE])), script, size)


def test_givens_are_typed_in_and_the_game_starts_once_they_are_a_puzzle():
    async def script(player):
        await player.press("1", "enter")
        assert "not a proper puzzle" in player.sees("coach")
        for cell, digit in enumerate(PUZZLE):
            player.app.cursor = cell
            await player.press(*digit.strip("."))
        await player.press("enter", "space", "space", "7")

    state = play(Puzzle(), script, is_editing=True).game.state
    assert (state.givens, state.entries[1]) == (packed([PUZZLE]), 7)


def test_a_doubtful_given_is_marked_and_can_be_typed_over():
    async def script(player):
        assert "?" in player.sees("board")
        await player.press("1")
        assert "?" not in player.sees("board")

    assert play(Puzzle(packed(["7" + PUZZLE[1:]])), script, doubts=[0]).game.state.givens == packed([PUZZLE])


def test_keys_work_while_a_hint_is_sought_and_a_late_hint_is_dropped(monkeypatch):
    may_answer, real = threading.Event(), coach.hint
    monkeypatch.setattr(coach, "hint", lambda state: may_answer.wait() and real(state))

    async def script(player):
        await player.pilot.press("h")
        assert "Thinking" in player.sees("coach")
        await player.pilot.press("right", SOLUTION[1])
        may_answer.set()
        await player.pilot.pause(0.2)
        assert (player.app.game.state.entries[1], player.app.advice.move) == (7, None)

    play(Puzzle(packed([PUZZLE])), script)


def test_without_a_terminal_it_says_so():
    done = sudoku("play", PUZZLE)
    assert (done.returncode, "needs a terminal" in done.stderr) == (2, True)


@pytest.mark.parametrize("ending", [b"q", b"\x03", "SIGTERM", "SIGHUP"])
def test_no_ending_loses_a_move(ending):
    ours, theirs = pytest.importorskip("pty", reason="needs a pseudo-terminal").openpty()
    process = subprocess.Popen([*COMMAND, "play", PUZZLE], stdin=theirs, stdout=subprocess.PIPE, stderr=theirs)
    for awaited, keys in ((b"56 open", b" 7"), (b"55 open", ending)):
        shown = b""
        while awaited not in shown:
            shown += os.read(ours, 65536)
        os.write(ours, keys) if isinstance(keys, bytes) else process.send_signal(getattr(signal, keys))
    printed = process.communicate(timeout=PATIENCE)[0].decode()
    state, _ = next(saves.unfinished())
    assert state.entries[1] == 7
    assert printed == ("" if ending == "SIGHUP" else f":0000:x:1+7{PUZZLE[2:]}:::\n")
