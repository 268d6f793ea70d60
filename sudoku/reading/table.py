"""Delimited tables: `csv` splits each row, and each row gives one record."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

from sudoku.batch import Fault, InputError, Record
from sudoku.kernel.search.job import ANSWER, FIELD, PUZZLE, SHORT_FIELD
from sudoku.reading.cells import as_typed
from sudoku.reading.columns import Fields, Roles, choose_roles
from sudoku.reading.cursor import Lines
from sudoku.reading.intake import Intake
from sudoku.reading.line import is_full, is_sound
from sudoku.reading.names import distinct, names_puzzle
from sudoku.reading.rows import is_rule
from sudoku.reading.scanner import Scanner
from sudoku.reading.text import COMMENT_LINE, LONGEST_LINE, TOO_LONG, TextParser
from sudoku.reading.values import grid_of

MOST_LINES_IN_ROW = 2000
csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


class Layout(NamedTuple):
    delimiter: str
    names: list[str]
    has_header: bool


def _skips_spaces(text: str, delimiter: str) -> bool:
    """Spaces that open a field are the user's own, unless they are the delimiter or lead up to a quote."""
    return delimiter == " " or (' "' in text and bool(re.search(f'(?:^|{re.escape(delimiter)}) +"', text)))


def split_line(text: str, delimiter: str) -> list[str]:
    """The fields of one line, in which a quote that is never closed is a stray."""
    if len(text) > LONGEST_LINE:
        return [text]
    skips = _skips_spaces(text, delimiter)
    try:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=skips, strict=True), [])
    except csv.Error:
        quote = None if text.count('"') % 2 else '"'
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=skips, quotechar=quote), [])


def split_row(text: str, following: Iterator[str], delimiter: str) -> tuple[list[str], int]:
    """The fields of the row that starts with `text`, and how many following lines a quoted field takes in.

    A quote that swallows another row, or is never closed, is a stray.
    """
    if '"' in text:
        following, swallowed = tee(islice(following, MOST_LINES_IN_ROW))
        lines = (line + "\n" for line in chain([text], following))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=_skips_spaces(text, delimiter), strict=True)
        try:
            fields = next(reader)
        except csv.Error:
            return split_line(text, delimiter), 0
        more = reader.line_num - 1
        if not any(_is_like(text, line, delimiter) for line in islice(swallowed, more)):
            return fields, more
    return split_line(text, delimiter), 0


def _is_like(text: str, line: str, delimiter: str) -> bool:
    """Whether a line is a row of its own: it has a puzzle in the same column as `text`."""
    pairs = zip(text.split(delimiter), line.split(delimiter), strict=False)
    grids = ((grid_of(one), grid_of(other)) for one, other in pairs if len(other) > 80)
    return any(one is not None and is_sound(other) for one, other in grids)


class TableParser:
    holds_last = False

    def __init__(self, lines: Lines, intake: Intake, layout: Layout) -> None:
        self.lines, self.intake, self.delimiter = lines, intake, layout.delimiter
        # With no header, the lines that do not fit are pasted text.
        self.text = None if layout.has_header else TextParser(lines, intake)
        self.empty_rows: list[int] = []  # they count only if another row follows
        self.is_regular = True
        self._start(layout.names)

    def _start(self, names: list[str]) -> None:
        self.header, self.names = [name.strip() for name in names], distinct([name.lstrip() for name in names])
        roles = choose_roles(self.names, self._sample(), self.intake)
        if roles is None:
            raise InputError("no column holds puzzles; name one with --puzzle-column")
        self.roles: Roles = roles
        self.scanner = Scanner(self.lines, self.intake, self._pattern(), self._columns)

    def _sample(self) -> Iterator[Fields]:
        lines = self.lines.ahead()
        for text in lines:
            if '"' in text:
                lines, following = tee(lines)
                fields, more = split_row(text, following, self.delimiter)
                del following
                for _ in range(more):
                    next(lines)
            else:
                fields = split_line(text, self.delimiter)
            if self._is_header(fields):
                return
            if self._fits(text, fields):
                yield dict(zip(self.names, fields, strict=False))

    def _pattern(self) -> bytes:
        other = SHORT_FIELD if self.roles.is_watchful or "marks" in self.names else FIELD
        kinds = {self.roles.puzzle: PUZZLE, self.roles.answer: ANSWER}
        return self.delimiter.encode().join(bytes([kinds.get(name, other)]) for name in self.names) + b"\n"

    def _columns(self, run: list[str]) -> dict[str, list[object]]:
        text = self.delimiter.join(run)
        fields: list[object]
        if _skips_spaces(text, self.delimiter):
            fields = [field for line in run for field in split_line(line, self.delimiter)]
        elif '"' in text:
            fields = [*chain.from_iterable(csv.reader(run, delimiter=self.delimiter))]
        else:
            fields = [*text.split(self.delimiter)]
        return {name: fields[column :: len(self.names)] for column, name in enumerate(self.names)}

    def step(self) -> None:
        if self.is_regular and not self.roles.cell_columns and self.scanner.run() and self.lines.is_drained:
            return
        self.is_regular = False
        following = self.lines.ahead()
        text, line = next(following), self.lines.number + 1
        fields, more = split_row(text, following, self.delimiter)
        if self.text and not self._fits(text, fields):
            self.text.step()
            self.text.pairs.finish()
            return
        self.lines.drop(1 + more)
        if not text.strip(" ") or (is_rule(text) and len(text) > 2) or text == "```":
            return
        if len(fields) > 1 and not "".join(fields).strip():
            self.empty_rows.append(line)
        elif self._is_comment(text, fields) or [as_typed(field).strip() for field in fields] == self.header:
            self.intake.skipped.add(line)
        elif self._is_header(fields):
            self._start(fields)
        else:
            self._add(line, fields)

    def finish(self) -> None:
        if self.text:
            self.text.finish()
        for line in self.empty_rows:
            self.intake.skipped.add(line)

    def _fits(self, text: str, fields: list[str]) -> bool:
        if self.text:
            return len(fields) == len(self.names) and not COMMENT_LINE.match(text)
        return bool(fields) and len(fields) <= len(self.names) and not is_rule(text)

    def _is_comment(self, text: str, fields: list[str]) -> bool:
        """A row may start with `#`, so a comment is only what could not be a row."""
        return COMMENT_LINE.match(text) is not None and (len(fields) == 1 or not any(map(grid_of, fields[1:])))

    def _is_header(self, fields: list[str]) -> bool:
        """Whether another table starts here, with the same columns in another order."""
        names = [field.strip() for field in fields]
        return names != self.header and set(names) == set(self.header) and any(map(names_puzzle, names))

    def _add(self, line: int, fields: list[str]) -> None:
        if self.text:
            self.text.end_rows()
        for empty in self.empty_rows:
            self.intake.batch.add(Record(empty, Fault("the row is empty")))
        self.empty_rows.clear()
        row: dict[str, object] = dict(zip(self.names, fields, strict=False))
        is_long = any(field.strip() for field in fields[len(self.names) :])
        if is_long:
            row[self.names[-1]] = self.delimiter.join(fields[len(self.names) - 1 :])
        record = self.roles.record(line, row, self.intake.options.keep)
        if len(fields[0]) > LONGEST_LINE:
            record = record._replace(puzzle=TOO_LONG)
        elif (is_long or len(fields) < len(self.names)) and self._is_shifted(record, is_long):
            record = record._replace(puzzle=Fault(f"expected {len(self.names)} columns, found {len(fields)}"))
        self.intake.batch.add(record)
        self.is_regular = isinstance(record.puzzle, bytes)

    def _is_shifted(self, record: Record, is_long: bool) -> bool:
        """Whether a row of the wrong length may have put other values in the columns of its grids."""
        if self.roles.cell_columns or is_full(record.puzzle):
            return True
        return is_long and (isinstance(record.puzzle, Fault) or isinstance(record.answer, Fault))
