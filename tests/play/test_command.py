"""`sudoku play` itself, on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from sudoku.cli.commands import play
from sudoku.cli.console import STDERR, Failure
from sudoku.play import saves
from tests.command import COMMAND, PATIENCE, sudoku
from tests.samples import PUZZLE, ROOT

LEAVES_FULL_SCREEN = b"\x1b[?1049l"


def played(arguments, turns, stdin=None, is_piped=True):
    """Each turn waits for some text, and then sends keys or a signal. Returns what was printed at the end."""
    ours, theirs = pytest.importorskip("pty", reason="needs a pseudo-terminal").openpty()
    process = subprocess.Popen(
        [*COMMAND, "play", *arguments],
        stdin=stdin or theirs,
        stdout=subprocess.PIPE if is_piped else theirs,
        stderr=theirs,
    )
    for awaited, keys in turns:
        shown = b""
        while awaited not in shown:
            shown += os.read(ours, 65536)
        if isinstance(keys, bytes):
            os.write(ours, keys)
        else:
            process.send_signal(getattr(signal, keys))
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        has_ended = process.poll() is not None
        if select.select([ours], [], [], 0.05)[0]:
            shown += os.read(ours, 65536)  # a terminal that is not read fills up, and stops the program
        elif has_ended:
            break
    process.kill()
    return (process.communicate()[0] or shown.rpartition(LEAVES_FULL_SCREEN)[2]).decode()


def test_without_a_terminal_it_says_so():
    done = sudoku("play", PUZZLE)
    assert (done.returncode, "needs a terminal" in done.stderr) == (2, True)


def test_on_windows_it_is_standard_output_that_must_be_a_terminal(monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(os, "isatty", lambda descriptor: descriptor == STDERR)
        patched.setattr(sys, "platform", "win32")
        with pytest.raises(Failure, match="needs a terminal"):
            play.command(PUZZLE)


@pytest.mark.parametrize("ending", [b"q", b"\x03", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_no_ending_loses_a_move(ending):
    printed = played([PUZZLE], [(b"56 open", b" 7"), (b"55 open", ending)])
    state, _ = next(saves.unfinished())
    assert state.entries[1] == 7
    assert printed == f":0000:x:1+7{PUZZLE[2:]}:::\n"


def test_an_old_save_from_elsewhere_keeps_its_notes_and_so_does_the_printed_line():
    old = ROOT / "tests" / "play" / "saved-by-0.3" / "notes.txt"
    line = f":0000:x:1+7{PUZZLE[2:]}::: # Game notes r2c1=9 r3c1=9\n"
    with old.open() as file:
        assert played([], [(b"55 open", b"q")], stdin=file) == line
    saves.all_paths()[0].unlink()
    assert played([line.strip()], [(b"55 open", b"q")]) == line


def test_a_killer_is_made_takes_clicks_and_keys_in_one_write_and_says_how_to_go_on():
    def click(x, y):
        return f"\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m".encode()

    burst = click(12, 3) + b"9" + click(6, 5) + b"4" + b"aj 1q5"
    ending = played(["--rules", "killer", "--grade", "medium", "--seed", "1"], [(b"81 open", burst)], is_piped=False)
    state, path = next(saves.unfinished())
    assert (state.entries[1], state.entries[9], any(state.notes)) == (9, 4, True)
    assert f":0000:x:.+9{'.' * 7}+4{'.' * 71}:::" in ending.splitlines()
    assert ("@" in ending, "the saved game has the rules" in ending) == (False, True)
    assert state.as_text() == sudoku("generate", "--rules", "killer", "--grade", "medium", "--seed", "1").stdout.strip()
    assert str(path) in ending
    assert "run `sudoku play`" in ending
