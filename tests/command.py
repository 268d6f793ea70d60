"""Running the real command."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from subprocess import PIPE

import pytest

from tests.samples import ROOT

COMMAND = [sys.executable, "-m", "sudoku"]
PATIENCE = 120  # seconds after which a test that hangs is failed


def sudoku(*arguments, stdin="", env=None, cwd=ROOT, **options):
    """Run the command to its end. With `env` or any other option, Python itself is sure to be started afresh."""
    arguments = [*map(str, arguments)]
    if sys.platform == "linux" and env is None and not options:
        from tests.forking import run_forked

        done = run_forked(arguments, stdin, cwd, PATIENCE)
    else:
        options = {"stdout": PIPE, "stderr": PIPE, "cwd": cwd, "env": os.environ | (env or {})} | options
        done = subprocess.run([*COMMAND, *arguments], input=stdin, encoding="utf-8", timeout=PATIENCE, **options)
    assert "Traceback" not in (done.stderr or "")
    assert "internal error" not in (done.stderr or "")
    return done


def objects(*arguments, **options):
    return [json.loads(line) for line in sudoku(*arguments, "--format", "json", **options).stdout.splitlines()]


def started(*arguments, **options):
    options = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "cwd": ROOT, "text": True} | options
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **options)


def on_terminal(*arguments, typed=(), env=None, cwd=ROOT, program=COMMAND):
    """What the command shows with all three streams on a terminal. Each of `typed` is sent at a prompt."""
    pty = pytest.importorskip("pty", reason="needs a pseudo-terminal")
    ours, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    process = subprocess.Popen([*program, *map(str, arguments)], env=os.environ | (env or {}), cwd=cwd, **streams)
    os.close(theirs)
    shown, typed = b"", list(typed)
    with suppress(OSError):  # how Linux says that the other end has closed
        while chunk := os.read(ours, 65536):
            shown += chunk
            if typed and shown.endswith(b"> "):
                os.write(ours, typed.pop(0).encode())
    os.close(ours)
    process.wait(PATIENCE)
    return shown.decode().replace("\r\n", "\n")
