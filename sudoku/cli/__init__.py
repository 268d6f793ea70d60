"""The command line. This module only starts and ends the process, so it loads before Ctrl-C can arrive."""

import gc
import os
import signal
import sys
from typing import NoReturn

from sudoku.cli.terminal import ending_signals, restore_settings
from sudoku.drafts import discard_all


def _leave(code: int) -> NoReturn:
    """End at once: a thread may be inside the kernel or waiting for input."""
    discard_all()
    restore_settings()
    if code == 128 + signal.SIGINT and os.isatty(2):
        os.write(2, b"\n")  # so that the prompt does not follow the ^C
    os._exit(code)


def main() -> NoReturn:
    closed_pipe = [signal.SIGPIPE] if hasattr(signal, "SIGPIPE") else []  # which Python itself ignores
    for number in (*ending_signals(), *closed_pipe):
        signal.signal(number, lambda caught, _: _leave(128 + caught))
    gc.set_threshold(200_000)  # imports and blocks of records make many objects, and hardly any cycles to collect
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a thread on every core

    from sudoku.cli.app import run

    _leave(run(sys.argv[1:]))
