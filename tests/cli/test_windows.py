"""What the commands do for Windows, as far as stand-ins for its behaviour can show."""

import errno
import io
import os
import sys
import threading
from types import SimpleNamespace

import pytest

from sudoku import drafts
from sudoku.cli import app, console, workers
from sudoku.cli.output import open_output
from sudoku.cli.prompt import end_of_input_keys


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")


@pytest.mark.usefixtures("windows")
def test_wildcards_are_expanded_but_a_puzzle_with_stars_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.txt", "a[1].txt"):
        (tmp_path / name).touch()
    assert app.separated(["*.txt", "1**4", "a[1].txt"], []) == ["--", "a[1].txt", "b.txt", "1**4", "a[1].txt"]


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("number", [errno.EINVAL, errno.EPIPE])
def test_a_closed_pipe_is_no_error(number):
    with pytest.raises(console.ClosedPipe), open_output():
        raise OSError(number, os.strerror(number))


def test_a_draft_is_closed_before_it_is_removed(tmp_path, monkeypatch):
    file, removed = io.BufferedWriter(io.FileIO(tmp_path / "draft", "w")), []
    monkeypatch.setattr(drafts, "drafts", {"draft": file})
    monkeypatch.setattr(drafts, "_folders", [])
    monkeypatch.setattr(os, "unlink", lambda path: removed.append((path, file.closed)))
    drafts.discard_all()
    assert removed == [("draft", True)]


def test_the_main_thread_wakes_while_a_batch_runs_so_that_it_can_take_ctrl_c():
    woken, written = threading.Event(), []
    workers.in_order(iter([1]), lambda *_: iter([woken.wait(60)]), written.append, 1, while_waiting=woken.set)
    assert written == [True]


@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("takes_escapes", [True, False])
def test_colour_needs_a_console_that_takes_escapes(takes_escapes, monkeypatch):
    system = SimpleNamespace(GetConsoleMode=lambda *_: 1, SetConsoleMode=lambda _, mode: takes_escapes and mode == 4)
    monkeypatch.setitem(sys.modules, "msvcrt", SimpleNamespace(get_osfhandle=int))
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=system), raising=False)
    monkeypatch.setattr(os, "isatty", lambda _: True)
    assert console.takes_colour(1) == takes_escapes
    assert "Ctrl-Z" in end_of_input_keys()
