"""What a run has found so far: its messages, progress, summary and exit code."""

import time
from collections import Counter
from collections.abc import Callable

from sudoku.cli.console import say, status_line
from sudoku.report import Report
from sudoku.result import Status
from sudoku.words import counted

MESSAGES_PER_STATUS = 10


def _worst(codes: dict[Status, int], counts: Counter[Status]) -> int:
    return next((code for status, code in codes.items() if counts[status]), 0)


def exit_code(report: Report) -> int:
    return _worst(report.exit_codes, report.tally())


class Tally:
    def __init__(self, share_done: Callable[[], float | None], quiet: bool) -> None:
        self.share_done, self.quiet = share_done, quiet
        self.counts: Counter[Status] = Counter()
        self.figures: Counter[str] = Counter()
        self.told: Counter[Status] = Counter()
        self.exit_codes: dict[Status, int] = {}
        self.started = time.perf_counter()

    @property
    def exit_code(self) -> int:
        return _worst(self.exit_codes, self.counts)

    def add(self, report: Report) -> None:
        self.counts.update(report.tally())
        self.figures.update(report.figures)
        self.exit_codes = report.exit_codes

    def tell(self, status: Status, place: str, reason: str, *, is_in_output: bool) -> None:
        self.told[status] += 1
        if self.told[status] <= MESSAGES_PER_STATUS:
            say(f"{place}{status}{reason}")
        elif self.told[status] == MESSAGES_PER_STATUS + 1:
            way_out = "" if is_in_output else "; --format csv has all"
            say(f"more are {status}, and only the first {MESSAGES_PER_STATUS} are named here{way_out}")

    def show_progress(self, activity: str = "") -> None:
        if not self.quiet and self._seconds() > 0.5:
            share = "" if (fraction := self.share_done()) is None else f"{fraction:4.0%}  "
            done = f"{counted(self.counts.total(), 'puzzle')} in {self._seconds():.0f} s"
            status_line.show(f"{share}{done} ({activity or self._rate()})")

    def summary(self) -> str:
        parts = ", ".join(f"{self.counts[status]:,} {status}" for status in Status if self.counts[status])
        return f"{counted(self.counts.total(), 'puzzle')}: {parts} in {self._seconds():.3f} s ({self._rate()})"

    def _seconds(self) -> float:
        return max(time.perf_counter() - self.started, 1e-6)

    def _rate(self) -> str:
        rate = self.counts.total() / self._seconds()
        return f"{rate:,.{0 if rate >= 10 else 2}f} puzzles/s"
