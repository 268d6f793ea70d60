"""The terminal's settings, which line editing changes, and the signals that may end the process meanwhile."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

KEYBOARD = 0  # the descriptor
_saved: list[Any] = []  # the settings from before a prompt, for as long as it waits


def ending_signals() -> list[signal.Signals]:
    """Those that this system has, but for any that is ignored on purpose, as by nohup."""
    numbers = [getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]
    return [number for number in numbers if number and signal.getsignal(number) != signal.SIG_IGN]


@contextmanager
def settings_saved() -> Iterator[None]:
    """Let `restore_settings` undo what is done to the terminal inside this block."""
    if sys.platform != "win32":
        import termios

        with suppress(termios.error):
            _saved[:] = termios.tcgetattr(KEYBOARD)
    try:
        yield
    finally:
        _saved.clear()


def restore_settings() -> None:
    if sys.platform != "win32" and _saved and not _is_in_background():
        import termios

        with suppress(termios.error):  # the terminal may have gone
            termios.tcsetattr(KEYBOARD, termios.TCSANOW, _saved)


def _is_in_background() -> bool:
    """After Ctrl-Z the settings are the shell's, and a change to them would stop this process."""
    with suppress(OSError):
        return sys.platform != "win32" and os.tcgetpgrp(KEYBOARD) != os.getpgrp()
    return False
