"""Solving any number of puzzles in one pass through the kernel."""

from collections import Counter
from collections.abc import Iterator

from sudoku.kernel.job import CONFLICT, LINE
from sudoku.kernel.run import search
from sudoku.result import Result, Status
from sudoku.rules import find_conflicts

NOTES = {
    Status.UNIQUE: "exactly one solution",
    Status.SOLVED: "a solution, with uniqueness not checked",
    Status.MULTIPLE: "more than one solution",
    Status.UNSOLVABLE: "no digit repeats, but there is no solution",
}


class Solved:
    """The kernel's findings for checked puzzles, 81 bytes each, with no Python object for each."""

    def __init__(self, puzzles: bytes | bytearray, *, first: bool = False, keep: int = 1, jobs: int = 1) -> None:
        found = search(puzzles, limit=1 if first else 2, keep=keep, jobs=jobs)
        self.puzzles, self.keep, self.lines = puzzles, keep, found.solutions
        # A code is the low byte of a count.
        self.codes = found.counts.tobytes()[::4]
        self.statuses = {
            0: Status.UNSOLVABLE,
            1: Status.SOLVED if first else Status.UNIQUE,
            2: Status.MULTIPLE,
            CONFLICT & 255: Status.CONFLICT,
        }

    def __len__(self) -> int:
        return len(self.codes)

    def status(self, index: int) -> Status:
        return self.statuses[self.codes[index]]

    def tally(self) -> Counter[Status]:
        return Counter({status: self.codes.count(code) for code, status in self.statuses.items()})

    def solution(self, index: int, which: int = 0) -> bytes | None:
        start = LINE * (self.keep * index + which)
        return bytes(self.lines[start : start + 81]) if which < self.keep and self.lines[start] else None

    def result(self, index: int) -> Result:
        """The verdict, with no diagnosis beyond naming conflicts."""
        status = self.status(index)
        if status is not Status.CONFLICT:
            return Result(status, (NOTES[status],), self.solution(index), self.solution(index, 1))
        conflicts = tuple(find_conflicts(bytes(self.puzzles[81 * index : 81 * index + 81])))
        marked = tuple(cell for conflict in conflicts for cell in conflict.cells)
        return Result(status, tuple(map(str, conflicts)), conflicts=conflicts, marked=marked)

    def having(self, status: Status) -> Iterator[int]:
        code = next(code for code, known in self.statuses.items() if known is status)
        index = -1
        while (index := self.codes.find(code, index + 1)) >= 0:
            yield index
