"""Every way out of the prompt, the questions about a picture and the board leaves the terminal as it was."""

import pytest

from tests.cli.terminal import running
from tests.cli.test_doubts import overwritten  # noqa: F401
from tests.command import PATIENCE
from tests.samples import PUZZLE

CTRL_C, CTRL_D, CTRL_BACKSLASH = "\x03", "\x04", "\x1c"
INTERRUPTIONS = [(CTRL_C, 130), (CTRL_BACKSLASH, 131), ("SIGTERM", 143), ("SIGHUP", 129)]


@pytest.fixture(autouse=True)
def _saves(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))


def ends_cleanly(terminal, keys, code):
    terminal.send(keys)
    assert terminal.exit_code() == code
    assert terminal.settings() == terminal.first_settings
    assert b"Traceback" not in terminal.shown


@pytest.mark.parametrize(("keys", "code"), [*INTERRUPTIONS, (CTRL_D, 2), (PUZZLE + "\n", 0)])
def test_the_prompt(keys, code):
    with running("solve") as terminal:
        terminal.wait_for("> ")
        ends_cleanly(terminal, keys, code)


@pytest.mark.parametrize(("typed", "prompt"), [(PUZZLE[:9], "row 2> "), (PUZZLE[:8], "row 1> ")])
def test_a_later_row_of_the_prompt(typed, prompt):
    with running("validate") as terminal:
        terminal.wait_for("> ")
        terminal.send(typed + "\n")
        terminal.wait_for(prompt)
        ends_cleanly(terminal, CTRL_C, 130)


@pytest.mark.parametrize(("keys", "code"), [*INTERRUPTIONS, (CTRL_D, 2), ("7\n", 0)])
def test_a_question_about_a_picture(keys, code, overwritten):  # noqa: F811
    with running("validate", overwritten) as terminal:
        terminal.wait_for("]> ")
        ends_cleanly(terminal, keys, code)


@pytest.mark.parametrize("keys", ["q", CTRL_C, "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_the_board(keys):
    with running("play", PUZZLE) as terminal:
        terminal.wait_for("56 open")
        assert terminal.settings() != terminal.first_settings
        ends_cleanly(terminal, keys, 0)
        for undoing in (b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1000l"):  # the other screen, no cursor, and the mouse
            assert undoing in terminal.shown.rpartition(b"56 open")[2]


def test_the_board_after_a_signal_to_go_on():
    with running("play", PUZZLE) as terminal:
        terminal.wait_for("56 open")
        terminal.send(" 7")
        terminal.wait_for("55 open")
        terminal.send("SIGCONT")
        ends_cleanly(terminal, "SIGTERM", 0)


def test_a_stray_word_among_typed_rows_is_left_out():
    with running("solve", "-f", "line") as terminal:
        terminal.wait_for("> ")
        terminal.send(PUZZLE[:9] + "\n")
        terminal.wait_for("row 2> ")
        terminal.send("help\n")
        terminal.wait_for("left out")
        ends_cleanly(terminal, "".join(PUZZLE[start : start + 9] + "\n" for start in range(9, 81, 9)), 0)


def test_the_board_ends_when_its_window_is_closed():
    with running("play", PUZZLE) as terminal:
        terminal.wait_for("56 open")
        terminal.close_window()
        assert terminal.process.wait(PATIENCE) == 129
