"""The one kind of table: a header and rows of typed values, whether from CSV, JSON, a sheet, Parquet or NumPy.

A row is one record. Only its puzzle and its answer are looked into, and the other columns are cargo.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sudoku.batch import Fault, Reading, Record
from sudoku.cargo import Header, distinct
from sudoku.codings import other_coding
from sudoku.grid import InputError
from sudoku.kernel.search.job import LONGEST_WORD
from sudoku.puzzle import Puzzle
from sudoku.reading.collector import Collector, Options
from sudoku.reading.grids.cells import is_full, is_readable
from sudoku.reading.grids.values import grid_of, required_grid
from sudoku.reading.leftovers import could_hold_grid
from sudoku.reading.tables import names
from sudoku.reading.tables.added import added_columns, our_solutions
from sudoku.reading.tables.columns import NoPuzzles, choose_columns
from sudoku.reading.tables.declarations import Declarations
from sudoku.reading.tables.replies import final_grid, grids_of_reply
from sudoku.reading.tables.samples import Fields, Path, Sample, names_of, samples_of, value_at

SAMPLE_ROWS = 200  # the most rows that are read to choose the columns
WORK_KEYS = ("marks", "entries")  # as our own JSON has them beside `puzzle`


class Table:
    def __init__(
        self,
        written: Sequence[str],
        rows: Iterable[Fields],
        collector: Collector,
        schema: Any = None,
        *,
        is_named: bool = True,
    ) -> None:
        """Choose the columns from the first rows. Their keys are the names as written, made distinct."""
        options, keys = collector.options, distinct(list(written))
        sample, samples = _first_rows(keys, iter(rows), options)
        puzzles, possible_answers = choose_columns(samples, sample, collector)
        answers = possible_answers[0] if len(possible_answers) == 1 else None
        if puzzles is None:
            raise NoPuzzles("no column holds puzzles; name one with --puzzle-column")
        self.puzzle, self.answer = puzzles.field, answers.field if answers else None
        # Whether the column read as puzzles really holds answers to other puzzles.
        self.are_answers = options.of_answers
        self.answer_pattern = options.answer_pattern
        if checked := puzzles if options.of_answers else options.checks_answers and answers:
            is_ours = checked.name in our_solutions({one.name: one.present for one in samples})
            collector.skipped.name_answers(names_of([checked]) + (", which this program wrote" if is_ours else ""))
        chosen = {*self.puzzle.keys, *(self.answer.keys if self.answer else ())}

        paths = [path for sample in samples for path in sample.field.paths]
        self.known = {path[0] for path in paths}
        self.further = _further_paths(samples, puzzles, answers)
        self.declarations = Declarations(
            [one for one in samples if one is not puzzles and one is not answers],
            {path[0] for path in (*self.puzzle.paths, *(self.answer.paths if self.answer else ())) if len(path) == 1},
            () if options.of_answers else options.rules,
        )
        # With no answers in the first rows, one in a later row must not pass unchecked.
        self.expects_no_answer = (
            options.answers and not possible_answers and not (options.passes_on and options.keeps_rows)
        )
        # Answers that are only passed on get a remark about a late answer, in place of an error.
        self.remark = collector.skipped.remark if options.passes_on else None
        self.unseen = {sample.field.keys[0] for sample in samples if not sample.present}
        # In a table with no header, a column that had no grid in the first rows is still watched, so that a later
        # puzzle in it is not passed over.
        self.unnamed: list[str] = []
        if not is_named and not options.columns_asked:
            self.unnamed = [sample.name for sample in samples if sample.name not in chosen and not any(sample.grids)]
        self.header = Header({}, has_puzzle=True)
        if options.keeps_rows or len(possible_answers) > 1:
            spelled = dict(zip(keys, written, strict=True)) or {key: key for row in sample for key in row}
            self.header = _carried_header(spelled, samples, [puzzles, *possible_answers], schema)
        if not options.keeps_rows and len(possible_answers) > 1:
            answer_keys = dict.fromkeys(key for one in possible_answers for key in one.field.keys)
            self.header = self.header._replace(answers=tuple(answer_keys))

    def record(self, line: int, row: Fields) -> Record:
        value = self.puzzle.value(row)
        puzzle = grids_of_reply(value, self.answer_pattern) if self.are_answers else required_grid(value, "the puzzle")
        for path in self.further:
            if path[0] in row and is_readable(puzzle):
                puzzle = _with_further(puzzle, path[-1], value_at(row, path))
        own_rules = puzzle.rules if is_readable(puzzle) else ()
        puzzle = self.declarations.fault_of(row, own_rules) or self._stray_puzzle(row) or puzzle
        answer = None
        if self.answer:
            answer = final_grid(grids_of_reply(self.answer.value(row), self.answer_pattern), puzzle)
        if self.expects_no_answer:
            self._check_no_answer(line, row)
        return Record(line, puzzle, answer, row, self.header)

    def broken(self, line: int, fault: Fault, row: Fields | None = None) -> Record:
        return Record(line, fault, None, row, self.header)

    def may_affect_record(self, key: str) -> bool:
        """Whether a long value in this column of cargo could change its row's record."""
        return key in self.unnamed or self._could_hold_late_answer(key) or any(key == path[0] for path in self.further)

    def _stray_puzzle(self, row: Fields) -> Fault | None:
        for key in self.unnamed:
            value = row.get(key)
            if isinstance(value, str) and len(value) >= 81 and could_hold_grid(value) and not is_full(grid_of(value)):
                return Fault(f"column {key} could hold a second puzzle; give the table a header")
        return None

    def _could_hold_late_answer(self, key: str) -> bool:
        is_new = key in self.unseen or key not in self.known
        return self.expects_no_answer and is_new and key != self.puzzle.keys[0]

    def _check_no_answer(self, line: int, row: Fields) -> None:
        for key, value in row.items():
            is_suspect = key in self.unnamed or self._could_hold_late_answer(key)
            if is_suspect and not names.is_aside(key) and is_full(grid_of(value)):
                if self.remark is None:
                    raise InputError(
                        f"column {key!r} holds an answer on line {line}, but none before; use --answer-column"
                    )
                self.remark(f"the answers in {key!r} were left out, as its first rows have none; use --answer-column")


def _carried_header(spelled: dict[str, str], samples: list[Sample], chosen: list[Sample], schema: Any) -> Header:
    """The header of rows that go on to the output."""
    holders = [one for one in samples if one in chosen or one.has_full or one.has_open or one.inner_grids]
    holders += [one for one in samples if len(one.field.paths) > 1]  # 81 columns say something of each cell
    with_grids = tuple(dict.fromkeys(one.field.keys for one in holders))
    added = added_columns({one.name: one.present for one in samples if one.name in spelled})
    return Header(
        spelled,
        with_grids,
        has_puzzle=True,
        schema=schema,
        added=added,
        is_carried=True,
        puzzle_name=chosen[0].name.strip(),
    )


def _further_paths(samples: list[Sample], puzzles: Sample, answers: Sample | None) -> list[Path]:
    """Where a row may say more of its puzzle: the same givens as a game or with rules, or else entries or marks."""
    beside_puzzle = puzzles.field.paths[0][:-1]
    paths: list[Path] = [(key,) for key in WORK_KEYS]  # even if the first rows lack them
    for sample in samples:
        path = sample.field.paths[0]
        is_work = path[-1].strip().lower() in WORK_KEYS and path[:-1] == beside_puzzle
        if is_work or sample.says_more_than(puzzles):
            paths.append(path)
    chosen = (*puzzles.field.paths, *(answers.field.paths if answers else ()))
    return [path for path in dict.fromkeys(paths) if path not in chosen]


def _with_further(puzzle: Puzzle, name: str, value: object) -> Reading:
    """Add to a puzzle the entries, marks or rules in another column. A short value, such as a count, adds nothing."""
    is_long = isinstance(value, list | dict) or len(str(value)) > LONGEST_WORD
    more = grid_of(value) if is_long else None
    if more is None:
        return puzzle
    if isinstance(more, Fault):
        return Fault(f"its {name!r} cannot be read: {more}")
    key = name.strip().lower()
    if key not in WORK_KEYS or more.is_game:
        if more.givens != puzzle.givens:
            return Fault(f"its {name!r} is of another puzzle")
        return more._replace(rules=tuple(dict.fromkeys(more.rules + puzzle.rules)))
    if more.has_marks:
        return puzzle._replace(marks=more.marks)
    if key != "entries":
        return puzzle
    return puzzle.with_entries(more.cells) if any(more.cells) else puzzle._replace(is_begun=True)


def _first_rows(keys: list[str], rows: Iterator[Fields], options: Options) -> tuple[list[Fields], list[Sample]]:
    """The rows to choose the columns from, and their samples.

    One row is enough if it leaves no doubt, so that a pipe is answered promptly.
    """
    sample = list(islice(rows, 1))
    waits_for_answers = options.answers and not options.is_awaited
    wants_more = waits_for_answers or options.keeps_rows or options.of_answers or options.puzzle_column
    if not wants_more and _leaves_no_doubt(samples := samples_of(keys, sample)):
        return sample, samples
    sample += islice(rows, SAMPLE_ROWS - 1)
    return sample, samples_of(keys, sample, options.answer_column)


def _leaves_no_doubt(samples: list[Sample]) -> bool:
    """Whether the first row has just one puzzle, and no empty or damaged field with as good a name for a puzzle."""
    puzzles = [sample.name for sample in samples if sample.has_open]
    gaps = [sample.name for sample in samples if not sample.present or sample.is_damaged]
    could_count_from_zero = any(other_coding(one.numbers, are_answers=True) for one in samples if one.has_open)
    if len(puzzles) != 1 or names.hints_at_answer(puzzles[0]) or could_count_from_zero:
        return False
    return all(names.puzzle_rank(name) > names.puzzle_rank(puzzles[0]) for name in gaps)
