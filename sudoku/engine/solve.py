"""Solving any number of puzzles in one pass through the kernel."""

from collections.abc import Iterator
from typing import NamedTuple

from sudoku.batch import Batch, Record, batch_of
from sudoku.grid import LINE, Cells
from sudoku.kernel.search.job import CONFLICT, NOT_A_GRID
from sudoku.kernel.search.run import search, search_one
from sudoku.puzzle import Puzzle
from sudoku.result import CODES, PLAIN_NOTES, STATUSES, Result, Status
from sudoku.rules import find_conflicts


def _code_table(one: Status) -> bytes:
    """From the low byte of the kernel's count to a status's code."""
    statuses = {
        0: Status.UNSOLVABLE,
        1: one,
        2: Status.MULTIPLE,
        CONFLICT: Status.CONFLICT,
        NOT_A_GRID: Status.MALFORMED,
    }
    return bytes.maketrans(bytes(count & 255 for count in statuses), bytes(map(CODES.__getitem__, statuses.values())))


CHECKED, UNCHECKED = _code_table(Status.UNIQUE), _code_table(Status.SOLVED)
# By whether uniqueness goes unchecked, and then by the count.
OUTCOMES = [[(STATUSES[code], PLAIN_NOTES[STATUSES[code]]) for code in table[:3]] for table in (CHECKED, UNCHECKED)]


class Verdicts(NamedTuple):
    """The status and first solutions of many puzzles, with no Python object for each."""

    codes: bytes
    blanks: bytearray
    lines: bytearray  # a LINE for each puzzle's first solution, then for each one's second; zeros where there is none

    def status(self, index: int) -> Status:
        return STATUSES[self.codes[index]]

    def solution(self, index: int, which: int = 0) -> Cells | None:
        start = LINE * (len(self.codes) * which + index)
        return bytes(self.lines[start : start + 81]) if start < len(self.lines) and self.lines[start] else None

    def result(self, index: int, puzzle: Puzzle) -> Result:
        """The verdict, with no diagnosis beyond naming conflicts."""
        status = self.status(index)
        if status is not Status.CONFLICT:
            return Result(status, PLAIN_NOTES[status], puzzle, self.solution(index), self.solution(index, 1))
        conflicts = tuple(find_conflicts(puzzle.givens))
        marked = tuple(cell for conflict in conflicts for cell in conflict.cells)
        return Result(status, tuple(map(str, conflicts)), puzzle, conflicts=conflicts, marked=marked)


def judge(
    puzzles: bytes | bytearray, masks: bytes = b"", *, first: bool = False, keep: int = 1, jobs: int = 1
) -> Verdicts:
    """Solve puzzles of 81 bytes each, and keep so many solutions of each."""
    found = search(puzzles, masks, limit=1 if first else 2, keep=keep, jobs=jobs)
    return Verdicts(
        found.counts.tobytes()[::4].translate(UNCHECKED if first else CHECKED), found.blanks, found.solutions
    )


def solve_batch(batch: Batch, *, first: bool = False, keep: int = 1, jobs: int = 1) -> Verdicts:
    if len(batch.faults) == len(batch):
        return unjudged(batch, keep)  # nothing here is worth loading the kernel for
    return judge(batch.puzzles, batch.masks(), first=first, keep=keep, jobs=jobs)


def unjudged(batch: Batch, keep: int = 0) -> Verdicts:
    """Each record as malformed, or else merely read."""
    codes = bytearray([CODES[Status.READ]]) * len(batch)
    for index in batch.faults:
        codes[index] = CODES[Status.MALFORMED]
    return Verdicts(bytes(codes), bytearray(len(batch)), bytearray(LINE * keep * len(batch)))


def solve_one(puzzle: Puzzle, first: bool = False) -> Result:
    """The verdict on the puzzle as it was set."""
    if puzzle.is_plain:
        count, solution, other = search_one(puzzle.givens, 1 if first else 2)
        if count >= 0:
            status, notes = OUTCOMES[first][count]
            return Result(status, notes, puzzle, solution, other)
    return solve_batch(batch_of(Record(1, puzzle)), first=first, keep=2).result(0, puzzle)


def where(codes: bytes | bytearray, code: int) -> Iterator[int]:
    index = -1
    while (index := codes.find(code, index + 1)) >= 0:
        yield index
