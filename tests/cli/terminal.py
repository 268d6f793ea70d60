"""The command on a pseudo-terminal of 80 columns that is its own, so that Ctrl-C sends it a signal."""

import os
import select
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.command import COMMAND, PATIENCE
from tests.samples import ROOT

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")
fcntl = pytest.importorskip("fcntl")


class Terminal:
    def __init__(self, arguments, cwd):
        self.ours, self.theirs = os.openpty()
        termios.tcsetwinsize(self.ours, (32, 80))
        self.first_settings, self.shown = self.settings(), b""
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.theirs),
            cwd=cwd,
            env=os.environ | {"NO_COLOR": "1"},
            start_new_session=True,
            preexec_fn=self._take_control,
        )

    @staticmethod
    def _take_control():
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        for number in (signal.SIGINT, signal.SIGQUIT, signal.SIGHUP):  # the tests may run where these are ignored
            signal.signal(number, signal.SIG_DFL)

    def settings(self):
        return termios.tcgetattr(self.ours)

    def _read(self):
        """Take what is shown until there is a pause."""
        while select.select([self.ours], [], [], 0.1)[0]:
            self.shown += os.read(self.ours, 65536)

    def _read_until(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert time.monotonic() < deadline, self.shown
            self._read()

    def wait_for(self, text):
        self._read_until(lambda: text.encode() in self.shown or self.process.poll() is not None)
        assert text.encode() in self.shown

    def send(self, keys):
        """Some keys, or the name of a signal."""
        if keys.startswith("SIG"):
            self.process.send_signal(getattr(signal, keys))
        else:
            os.write(self.ours, keys.encode())

    def exit_code(self):
        self._read_until(lambda: self.process.poll() is not None)
        self._read()
        return self.process.returncode

    def close_window(self):
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), self.ours)


@contextmanager
def running(*arguments, cwd=ROOT):
    terminal = Terminal(arguments, cwd)
    try:
        yield terminal
    finally:
        terminal.process.kill()
        os.close(terminal.ours)
        os.close(terminal.theirs)
        terminal.process.wait()


def screen(*arguments, cwd=ROOT):
    """The lines that a command leaves on the terminal, without its progress or its notice of compiling."""
    with running(*arguments, cwd=cwd) as terminal:
        terminal.exit_code()
    lines = [line.rpartition("\r")[2] for line in terminal.shown.decode().split("\r\n")[:-1]]
    return lines[2:] if lines and lines[0].startswith("Compiling") else lines
