"""What reading yields: records, gathered into blocks."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sudoku.grid import Cells, PuzzleError

# A malformed record keeps its place in a block as a grid of ones, which the kernel refuses at once.
PLACEHOLDER = bytes([1] * 81)
NO_ANSWER = b"\xff" * 81


class InputError(PuzzleError):
    """A whole input that cannot be read, or that is past a limit."""


class Fault(str):
    """Why some text that should be a grid is not one."""


# A grid as it was read.
Reading = Cells | Fault


class Record(NamedTuple):
    line: int
    puzzle: Reading
    answer: Reading | None = None


class Block:
    """Consecutive records of one input, with no Python object for a well-formed one."""

    def __init__(self, file: str | None = None) -> None:
        self.file = file
        self.puzzles = bytearray()
        self.answers = bytearray()  # ends at the last record that has one
        self.faults: dict[int, Fault] = {}
        self.answer_faults: dict[int, Fault] = {}
        self._starts: list[int] = []  # where each run of records on consecutive lines starts
        self._lines: list[int] = []

    def __len__(self) -> int:
        return len(self.puzzles) // 81

    def __getitem__(self, index: int) -> Record:
        if index >= len(self):
            raise IndexError(index)
        run = bisect_right(self._starts, index) - 1
        answer = bytes(self.answers[81 * index : 81 * index + 81])
        return Record(
            self._lines[run] + index - self._starts[run],
            self.faults.get(index) or self.cells(index),
            self.answer_faults.get(index) or (None if answer in (b"", NO_ANSWER) else answer),
        )

    def cells(self, index: int) -> Cells:
        return bytes(self.puzzles[81 * index : 81 * index + 81])

    def lines(self) -> Iterator[int]:
        for line, (start, end) in zip(self._lines, pairwise([*self._starts, len(self)]), strict=True):
            yield from range(line, line + end - start)

    def add(self, record: Record) -> None:
        _, puzzle, answer = record
        if isinstance(puzzle, Fault):
            self.faults[len(self)], puzzle = puzzle, PLACEHOLDER
        if isinstance(answer, Fault):
            self.answer_faults[len(self)], answer = answer, NO_ANSWER
        self.add_run(record.line, puzzle, answer or b"")

    def add_run(self, line: int, puzzles: bytes | memoryview, answers: bytes | memoryview) -> None:
        """Add puzzles that stand one to a line from `line` on, each with its answer or none with one."""
        self._starts.append(len(self))
        self._lines.append(line)
        if answers:
            self.answers += NO_ANSWER * (len(self) - len(self.answers) // 81)
            self.answers += answers
        self.puzzles += puzzles
