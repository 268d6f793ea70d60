"""Standard error: messages, progress and the summary."""

import os
import sys
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from sudoku.kernel import run
from sudoku.result import Status
from sudoku.writing import printable

STDIN, STDOUT, STDERR = range(3)
MESSAGES_PER_STATUS = 10
# The worst first.
EXIT_CODES = {Status.MALFORMED: 2, Status.CONFLICT: 1, Status.UNSOLVABLE: 1, Status.WRONG: 1, Status.MULTIPLE: 3}


class Failure(Exception):
    """Something that ends a command with one line and exit code 2."""


def _write(text: str) -> None:
    with suppress(OSError, AttributeError):  # with standard error closed or full, there is nobody to tell
        sys.stderr.write(text)
        sys.stderr.flush()


class _StatusLine:
    """A line of progress on a terminal, erased before anything else is written there."""

    shown = False

    def show(self, text: str) -> None:
        if os.isatty(STDERR):
            self.shown = True
            _write(f"\r{text}\x1b[K")

    def erase(self) -> None:
        if self.shown:
            self.shown = False
            _write("\r\x1b[K")


status_line = _StatusLine()


def say(message: str) -> None:
    status_line.erase()
    _write(printable(message) + "\n")


def announce_compiling() -> None:
    if os.isatty(STDERR):
        say("Compiling the solver for this CPU. It takes a few seconds, on the first run only.")


class Tally:
    """Counts the results of a run."""

    def __init__(self, share_done: Callable[[], float | None]) -> None:
        self.share_done = share_done
        self.counts: Counter[Status] = Counter()
        self.told: Counter[Status] = Counter()
        self.started = self.updated = time.perf_counter()

    @property
    def exit_code(self) -> int:
        return next((code for status, code in EXIT_CODES.items() if self.counts[status]), 0)

    def tell(self, status: Status, place: str, reason: str) -> None:
        self.told[status] += 1
        if self.told[status] <= MESSAGES_PER_STATUS:
            say(f"{place}{status}{reason}")
        elif self.told[status] == MESSAGES_PER_STATUS + 1:
            say(f"more are {status}, and only the first {MESSAGES_PER_STATUS} are named here; --format csv has all")

    def show_progress(self) -> None:
        now = time.perf_counter()
        if now - self.updated > 0.2 and self._seconds() > 0.5:
            self.updated = now
            share = "" if (fraction := self.share_done()) is None else f"{fraction:4.0%}  "
            status_line.show(f"{share}{self.counts.total():,} puzzles, {self._rate()}")

    def summary(self) -> str:
        total = self.counts.total()
        parts = ", ".join(f"{self.counts[status]:,} {status}" for status in Status if self.counts[status])
        return f"{total:,} puzzle{'s' * (total != 1)}: {parts} in {self._seconds():.3f} s ({self._rate()})"

    def _seconds(self) -> float:
        return max(time.perf_counter() - self.started - run.loading_seconds(), 1e-6)

    def _rate(self) -> str:
        return f"{self.counts.total() / self._seconds():,.0f} puzzles/s"
