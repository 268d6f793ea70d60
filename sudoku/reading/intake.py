"""What every parser shares: the user's options, the batch being filled, and the text passed over."""

from enum import StrEnum
from typing import NamedTuple

from sudoku.batch import Batch

LINES_NAMED = 5


class InputFormat(StrEnum):
    LINES = "lines"
    TEXT = "text"
    TABLE = "table"
    JSON = "json"


class Options(NamedTuple):
    format: InputFormat | None = None
    puzzle_column: str | None = None
    answer_column: str | None = None
    answers: bool = True  # whether the answers beside the puzzles are wanted
    keep: bool = False  # whether the input's own columns are
    compiled: bool = True  # whether the scanner may load the kernel
    of_answers: bool = False  # whether the input is a file of answers, to puzzles that stand elsewhere


ONE_PUZZLE = Options(compiled=False)  # so that an error never waits for the compiler


class Skipped:
    """The lines of text that gave no record, and anything else that the user should know was left out."""

    def __init__(self) -> None:
        self.count = 0
        self.first: list[int] = []
        self.remarks: list[str] = []

    def add(self, line: int) -> None:
        self.count += 1
        if len(self.first) < LINES_NAMED:
            self.first.append(line)

    def __str__(self) -> str:
        numbers = ", ".join(map(str, self.first))
        if self.count == 1:
            return f"1 line of text skipped (line {numbers})"
        more = ", ..." if self.count > len(self.first) else ""
        return f"{self.count:,} lines of text skipped (lines {numbers}{more})"


class Intake:
    def __init__(self, file: str | None, options: Options, skipped: Skipped) -> None:
        self.options, self.skipped = options, skipped
        self.batch = Batch(file)

    def take(self, hold_last: bool = False) -> Batch:
        """Hand over the batch and start another, with the last record if that may yet get an answer."""
        full, size = self.batch, len(self.batch)
        self.batch = full.pick(range(size - 1, size)) if hold_last else Batch(full.file)
        return full.pick(range(size - 1)) if hold_last else full
