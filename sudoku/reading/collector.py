"""What every parser shares: the user's options, the batch being filled, and what was passed over."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sudoku.batch import Batch, Record, Transcript
from sudoku.cargo import Header
from sudoku.grid import InputError
from sudoku.variants.rule import Rule
from sudoku.words import counted

if TYPE_CHECKING:
    from sudoku.photo.division import Division

ANSWERS_DROPPED = "its answers are left out of this format; to keep them, write a table, as with --format csv"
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

    def ask_for_division(self, title: str, transcript: Transcript, read: "Division", amiss: str) -> "Division | None":
        """A killer's cages or a jigsaw's regions, corrected. `amiss` says why they cannot be right as read."""


class Held(Enum):
    """Which of the records so far may yet get an answer."""

    NONE = auto()
    LAST = auto()
    ALL = auto()


class Options(NamedTuple):
    format: InputFormat | None = None
    puzzle_column: str | None = None
    answer_column: str | None = None
    answers: bool = True  # whether the answers beside the puzzles are wanted
    keep: bool = False  # whether the input's own columns are
    compiled: bool = True  # whether the scanner may load the kernel
    of_answers: bool = False  # whether the input is a file of answers, to puzzles that stand elsewhere
    wants_one: bool = False  # whether one puzzle is expected, so that a finished grid beside a picture's is passed over
    rules: tuple[Rule, ...] | None = None  # that the user has named for every record; none at all for `classic`
    answer_pattern: re.Pattern[str] | None = None  # that finds the answer in a reply
    is_reply: bool = False  # whether the input answers one puzzle, so that any words in it make it one reply
    passes_on: bool = False  # whether the answers are wanted only for the output, so that none may stop the run
    is_awaited: bool = False  # whether another program may be waiting for each record's result before it sends more
    drops_answers: bool = False  # whether the puzzles go on without their answers, which the user should be told
    keeps_tables: bool = False  # whether a table's own columns are wanted even without `keep`
    pick: int | None = None  # the number of the one record that is wanted
    viewer: Viewer | None = None

    @property
    def checks_answers(self) -> bool:
        return self.answers and not self.passes_on

    @property
    def keeps_rows(self) -> bool:
        return self.keep or self.keeps_tables

    @property
    def columns_asked(self) -> list[str]:
        return [name.lower() for name in (self.puzzle_column, self.answer_column) if name]


def checked_pattern(pattern: str | re.Pattern[str] | None) -> re.Pattern[str] | None:
    try:
        return None if pattern is None else re.compile(pattern)
    except (re.error, TypeError, OverflowError) as error:
        raise InputError(f"the answer pattern is not a regular expression: {error}") from None


ONE_PUZZLE = Options(compiled=False)  # so that an error never waits for the compiler


class Skipped:
    """The lines that gave no record, and what else the user should know of how an input was read."""

    def __init__(self) -> None:
        self.count = self.empty_rows = 0
        self.first: list[int] = []
        self.remarks: list[str] = []
        self.answer_columns: list[str] = []

    def add(self, lines: Sequence[int]) -> None:
        self.count += len(lines)
        self.first = sorted([*self.first, *lines[:LINES_NAMED]])[:LINES_NAMED]

    def remark(self, text: str) -> None:
        if text not in self.remarks:
            self.remarks.append(text)

    def name_answers(self, column: str) -> None:
        if column not in self.answer_columns:
            self.answer_columns.append(column)

    def summary(self) -> list[str]:
        numbers = ", ".join(map(str, self.first)) + (", ..." if self.count > LINES_NAMED else "")
        text = f"{counted(self.count, 'line')} of text skipped ({'line' if self.count == 1 else 'lines'} {numbers})"
        lines = [text] if self.count else []
        if self.empty_rows:
            lines.append(f"{counted(self.empty_rows, 'empty row')} skipped")
        return lines + [f"the answers were read from the column {name}" for name in self.answer_columns[:LINES_NAMED]]


class Collector:
    """Gathers records into batches. The records of one batch share their header."""

    def __init__(self, file: str | None, options: Options, skipped: Skipped, sheet: str | None = None) -> None:
        self.options, self.skipped = options, skipped
        self.batch = Batch(file, sheet)
        self.complete: list[Batch] = []

    def add(self, record: Record) -> None:
        """An option that names a column is obeyed or is an error, so then every record must be a table's row."""
        options = self.options
        is_row = record.header is not None and record.header.has_puzzle
        if (options.puzzle_column or options.answer_column) and not is_row:
            name = options.puzzle_column or options.answer_column
            raise InputError(f"what starts on line {record.line} is not a table, so it has no column {name!r}")
        if options.answer_pattern and not is_row and not options.is_reply:
            raise InputError(f"--answer-pattern is for a column of replies, and line {record.line} is not in a table")
        if options.drops_answers and record.answer is not None:
            self.skipped.remark(ANSWERS_DROPPED)
        is_carried = self.carries(record.header)
        self.use_header(record.header if is_carried else None)
        self.batch.add(record if is_carried or not record.fields else record._replace(fields=None))

    def carries(self, header: Header | None) -> bool:
        """Whether the records under this header take their own columns along."""
        return self.options.keep or (header is not None and header.is_carried)

    def holds(self, batch: Batch) -> bool:
        """Whether a batch has records that are yet to be handed over."""
        return bool(batch) and (batch is self.batch or batch in self.complete)

    def use_header(self, header: Header | None) -> None:
        if header != self.batch.cargo.header:
            self._close_batch()
            self.batch.cargo.header = header

    def take(self, held: Held = Held.NONE) -> Iterator[Batch]:
        """Hand over the records so far, but for those that are held."""
        size = len(self.batch)
        if held is Held.ALL:
            return iter(())
        if held is Held.NONE:
            self._close_batch()
        elif size > 1:
            self.complete.append(self.batch.pick(range(size - 1)))
            self.batch = self.batch.pick(range(size - 1, size))
        complete, self.complete = self.complete, []
        return iter(complete)

    def _close_batch(self) -> None:
        if full := self.batch:
            self.complete.append(full)
            self.batch = Batch(full.file, full.sheet)
            self.batch.cargo.header = full.cargo.header
