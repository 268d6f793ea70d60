"""The one kind of table: a header and rows of typed values, whether from CSV, JSON, a sheet, Parquet or NumPy.

A row is one record. Only its puzzle and its answer are looked into, and the other columns are cargo.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sudoku.batch import MISSING, Fault, Record
from sudoku.cargo import Header, distinct
from sudoku.grid import InputError
from sudoku.reading.collector import Collector, Options
from sudoku.reading.grids.cells import is_full, is_plain, is_sound
from sudoku.reading.grids.declared import KIND_KEY, RULE_KEY, variant_declared
from sudoku.reading.grids.values import grid_of, is_missing, required_grid
from sudoku.reading.tables import names
from sudoku.reading.tables.columns import Fields, Path, Sample, choose_columns, samples_of, value_at

SAMPLE_ROWS = 200  # looked at, at most, to choose the columns


class NoPuzzles(InputError):
    def __init__(self, message: str = "no column holds puzzles; name one with --puzzle-column") -> None:
        super().__init__(message)


class Table:
    def __init__(
        self, written: Sequence[str], rows: Iterable[Fields], collector: Collector, schema: Any = None
    ) -> None:
        """Choose the columns from the first rows. Their keys are the names as written, made distinct."""
        options, keys = collector.options, distinct(list(written))
        sample, samples = _first_rows(keys, iter(rows), options)
        puzzles, answers = choose_columns(samples, collector)
        if puzzles is None:
            raise NoPuzzles
        self.puzzle, self.answer = puzzles.field, answers.field if answers else None

        paths = [path for sample in samples for path in sample.field.paths]
        self.known = {path[0] for path in paths}
        self.declaring = [path for path in paths if _may_declare_variant(path)]
        # With no answers in the first rows, one in a later row must not pass unchecked.
        self.expects_no_answer = options.answers and answers is None
        self.unseen = {sample.field.keys[0] for sample in samples if not sample.present}
        self.header = None
        if options.keep:
            spelled = dict(zip(keys, written, strict=True)) or {key: key for row in sample for key in row}
            holders = [s.field for s in samples if s.has_full or s.has_open or s.inner_grids or s in (puzzles, answers)]
            self.header = Header(spelled, tuple(dict.fromkeys(field.keys for field in holders)), True, schema)

    def record(self, line: int, row: Fields) -> Record:
        puzzle = self.variant(row) or required_grid(self.puzzle.value(row), "the puzzle")
        if is_plain(puzzle) and is_sound(marks := grid_of(row.get("marks"))):
            puzzle = puzzle._replace(marks=marks.marks)  # as our own JSON has them
        answer = None
        if self.answer:
            value = self.answer.value(row)
            answer = MISSING if is_missing(value) else required_grid(value, "it")
        for key in row if self.expects_no_answer else ():
            if self.is_watched(key) and not names.is_aside(key) and is_full(grid_of(row[key])):
                raise InputError(f"column {key!r} holds an answer on line {line}, but none before; use --answer-column")
        return Record(line, puzzle, answer, row, self.header)

    def broken(self, line: int, fault: Fault, row: Fields | None = None) -> Record:
        return Record(line, fault, None, row, self.header)

    def is_watched(self, key: str) -> bool:
        """Whether a long value in this column of cargo could change its row's record."""
        is_new = key in self.unseen or key not in self.known
        return key == "marks" or (self.expects_no_answer and is_new and key != self.puzzle.keys[0])

    def variant(self, row: Fields) -> Fault | None:
        paths = self.declaring + [(key,) for key in row.keys() - self.known if _may_declare_variant((key,))]
        return next(filter(None, (variant_declared(path[-1], value_at(row, path)) for path in paths)), None)


def _may_declare_variant(path: Path) -> bool:
    return bool(KIND_KEY.fullmatch(path[-1]) or RULE_KEY.fullmatch(path[-1]))


def _first_rows(keys: list[str], rows: Iterator[Fields], options: Options) -> tuple[list[Fields], list[Sample]]:
    """One row is enough if it leaves no doubt, so that a pipe is answered promptly."""
    sample = list(islice(rows, 1))
    wants_more = options.answers or options.keep or options.of_answers or options.puzzle_column
    if not wants_more and _is_plain(samples := samples_of(keys, sample)):
        return sample, samples
    sample += islice(rows, SAMPLE_ROWS - 1)
    return sample, samples_of(keys, sample)


def _is_plain(samples: list[Sample]) -> bool:
    """Whether one row has a single puzzle, and no gap where a likelier one could stand."""
    puzzles = [sample.name for sample in samples if sample.has_open]
    gaps = [sample.name for sample in samples if not sample.present or sample.is_damaged]
    if len(puzzles) != 1 or names.hints_at_answer(puzzles[0]):
        return False
    return all(names.puzzle_rank(name) > names.puzzle_rank(puzzles[0]) for name in gaps)


def is_column_name(field: object, asked: Sequence[str] = ()) -> bool:
    name = field.strip() if isinstance(field, str) else ""
    is_known = names.names_puzzle(name) or names.hints_at_answer(name) or name.lower() in asked
    return is_known and name.count(" ") < 3


def find_header(above: Sequence[Sequence[object]], first: Sequence[object], asked: Sequence[str]) -> int | None:
    """Which of the rows above the first with a grid is the header, if any is.

    It is the last that names a column of grids among other names, or else the first with a word above each grid.
    """
    for index in reversed(range(len(above))):
        words = [field for field in above[index] if not is_missing(field)]
        if len(words) >= min(2, sum(not is_missing(field) for field in first)) and any(
            is_column_name(word, asked) for word in words
        ):
            return index
    places = [place for place, field in enumerate(first) if grid_of(field)]
    for index, row in enumerate(above):
        over_grids = [row[place] if place < len(row) else None for place in places]
        is_title = len(first) > 2 and sum(not is_missing(field) for field in row) == 1
        if len(row) == len(first) and not (is_title or any(map(is_missing, over_grids)) or any(map(grid_of, row))):
            return index
    return None
