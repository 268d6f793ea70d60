"""What every parser shares: the user's options, the batch being filled, and what was passed over."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple, Protocol

from sudoku.batch import Batch, Record, Transcript
from sudoku.cargo import Header
from sudoku.words import counted

LINES_NAMED = 5


class InputFormat(StrEnum):
    LINES = "lines"
    TEXT = "text"
    TABLE = "table"
    JSON = "json"


class Viewer(Protocol):
    """A person who watches a picture being read. `title` tells one of its grids from the others, or is empty."""

    def turn_page(self, number: int, count: int) -> None: ...

    def show(self, title: str, transcript: Transcript) -> None: ...

    def ask_for_givens(self, title: str, transcript: Transcript) -> dict[int, int] | None:
        """The digit, or 0, in each of the unread cells. None if there is no answer."""

    def ask_for_entries(self, title: str, transcript: Transcript) -> dict[int, int] | None:
        """Likewise."""


class Options(NamedTuple):
    format: InputFormat | None = None
    puzzle_column: str | None = None
    answer_column: str | None = None
    answers: bool = True  # whether the answers beside the puzzles are wanted
    keep: bool = False  # whether the input's own columns are
    compiled: bool = True  # whether the scanner may load the kernel
    of_answers: bool = False  # whether the input is a file of answers, to puzzles that stand elsewhere
    wants_one: bool = False  # whether a finished grid beside a picture's puzzle is passed over
    pick: int | None = None  # the number of the one record that is wanted
    viewer: Viewer | None = None

    @property
    def columns_asked(self) -> list[str]:
        return [name.lower() for name in (self.puzzle_column, self.answer_column) if name]


ONE_PUZZLE = Options(compiled=False)  # so that an error never waits for the compiler


class Skipped:
    """The lines that gave no record, and anything else that the user should know was left out."""

    def __init__(self) -> None:
        self.count = self.empty_rows = 0
        self.first: list[int] = []
        self.remarks: list[str] = []

    def add(self, lines: Sequence[int]) -> None:
        self.count += len(lines)
        self.first = sorted([*self.first, *lines[:LINES_NAMED]])[:LINES_NAMED]

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def summary(self) -> list[str]:
        numbers = ", ".join(map(str, self.first)) + (", ..." if self.count > LINES_NAMED else "")
        text = f"{counted(self.count, 'line')} of text skipped ({'line' if self.count == 1 else 'lines'} {numbers})"
        return [text] * bool(self.count) + [f"{counted(self.empty_rows, 'empty row')} skipped"] * bool(self.empty_rows)


class Collector:
    """Gathers records into batches. The records of one batch share their header."""

    def __init__(self, file: str | None, options: Options, skipped: Skipped, sheet: str | None = None) -> None:
        self.options, self.skipped = options, skipped
        self.batch = Batch(file, sheet)
        self.complete: list[Batch] = []

    def add(self, record: Record) -> None:
        if self.options.keep:
            self.use_header(record.header)
        self.batch.add(record if self.options.keep or not record.fields else record._replace(fields=None))

    def use_header(self, header: Header | None) -> None:
        if header != self.batch.cargo.header:
            self._close_batch(hold_last=False)
            self.batch.cargo.header = header

    def take(self, hold_last: bool = False) -> Iterator[Batch]:
        """Hand over the records so far, but for the last if that may yet get an answer."""
        self._close_batch(hold_last)
        complete, self.complete = self.complete, []
        return iter(complete)

    def _close_batch(self, hold_last: bool) -> None:
        full, size = self.batch, len(self.batch)
        if size > hold_last:
            self.batch = full.pick(range(size - 1, size)) if hold_last else Batch(full.file, full.sheet)
            self.batch.cargo.header = full.cargo.header
            self.complete.append(full.pick(range(size - 1)) if hold_last else full)
