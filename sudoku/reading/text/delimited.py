"""Delimited text as a table: `csv` splits each row."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice, tee
from typing import NamedTuple

from sudoku.batch import Fault, Record
from sudoku.cargo import distinct
from sudoku.reading.collector import Collector, Held
from sudoku.reading.grids.cells import as_typed, is_full, is_plain, is_readable
from sudoku.reading.grids.line import COMMENT_LINE, LONGEST_LINE, TOO_LONG, LineKind, classify
from sudoku.reading.grids.row import is_divider
from sudoku.reading.grids.values import grid_of
from sudoku.reading.leftovers import UNREAD, could_hold_grid
from sudoku.reading.scanning import templates
from sudoku.reading.scanning.scanner import Scanner
from sudoku.reading.source import Lines, with_line_feeds
from sudoku.reading.tables.samples import Fields
from sudoku.reading.tables.table import Table
from sudoku.reading.text.labels import Label, label_of

MOST_LINES_IN_ROW = 100_000
MOST_FIELDS_OVER_LINES = 500  # in one row
MARKDOWN_DIVIDER = re.compile(r"\s*\|\s*:?---")
UNDER_HEADING = Fault("this stands under a heading for answers; give each puzzle and its answer in one row")
csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


class Layout(NamedTuple):
    delimiter: str
    names: list[str]
    titles: int  # the number of lines above the table
    has_header: bool = True


class Row(NamedTuple):
    start: int  # the number of lines before it, among those to come
    text: str  # its first line
    fields: list[str]
    lines: int


def _skips_spaces(text: str, delimiter: str) -> bool:
    """Spaces that open a field are the user's own, unless they lead up to a quote."""
    return ' "' in text and bool(re.search(f'(?:^|{re.escape(delimiter)}) +"(?!")', text))


def _within_a_row(following: Iterator[str]) -> Iterator[str]:
    """The lines that a row's quoted fields may take in.

    Each line with a stray quote starts a search for the row's end. A search passes only so many of the lines that could
    start another, so that the time stays linear.
    """
    closings = 0
    for line in islice(following, MOST_LINES_IN_ROW):
        yield line
        if '"' in line and '"' in line.replace('""', ""):
            closings += 1
            if closings == MOST_FIELDS_OVER_LINES:
                return


def split_row(text: str, delimiter: str, following: Iterator[str] | None = None) -> tuple[list[str], int]:
    """The fields of the row that starts with `text`, and how many following lines a quoted field takes in.

    Valid quoting always stands. Only where `csv` rejects it is a quote taken for a stray.
    """
    line, skips = text.rstrip("\r\n"), _skips_spaces(text, delimiter)
    if len(line) > LONGEST_LINE or '"' not in line:
        return line.split(delimiter), 0
    lines = chain([text], _within_a_row(following) if following else ())
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=skips, strict=True)
    try:
        return next(reader), reader.line_num - 1
    except csv.Error:
        quote = None if line.count('"') % 2 else '"'
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=skips, quotechar=quote)), 0


def rows_ahead(lines: Lines, delimiter: str, start: int = 0) -> Iterator[Row]:
    """The rows to come, after so many lines, without taking them."""
    texts: Iterator[str] = islice(lines.ahead(with_ends=True), start, None)
    while text := next(texts, ""):
        following = None
        if '"' in text:
            texts, following = tee(texts)
        fields, more = split_row(text, delimiter, following)
        yield Row(start, text, fields, 1 + more)
        for _ in range(more):
            next(texts)
        start += 1 + more


class DelimitedParser:
    held = Held.NONE

    def __init__(self, lines: Lines, collector: Collector, layout: Layout) -> None:
        self.lines, self.collector = lines, collector
        self.delimiter, self.has_header = layout.delimiter, layout.has_header
        self.is_under_answers = False  # whether the last heading among the rows was such as `# Solutions`
        titles = [lines.take() for _ in range(layout.titles)]
        if layout.has_header and (header := next(rows_ahead(lines, self.delimiter), None)):
            lines.drop(header.lines)
        self._start(layout.names)
        for line, title in enumerate(titles, 1):
            if title.strip(" ,;\t"):
                self._skip(line, title)

    def _start(self, names: list[str]) -> None:
        self.keys, self.names = distinct(names), [name.strip() for name in names]
        self.table = Table(names, self._sample(), self.collector, is_named=self.has_header)
        self.most_lines = 1  # of a row that the scanner may take. It is quicker until a longer one has been seen.
        self.scanner = Scanner(self.lines, self.collector, self._columns)

    def _sample(self) -> Iterator[Fields]:
        for start, text, fields, lines in rows_ahead(self.lines, self.delimiter):
            if self._is_header(fields, start + 1):
                return
            is_too_long = any(field.strip() for field in fields[len(self.keys) :])
            if "".join(fields).strip() and not is_too_long and not self._is_aside(text, fields):
                yield dict(zip(self.keys, map(with_line_feeds, fields) if lines > 1 else fields, strict=False))

    def step(self) -> None:
        following = self.lines.ahead(with_ends=True)
        text, line = next(following), self.lines.number + 1
        fields, more = split_row(text, self.delimiter, following)
        self.lines.drop(1 + more)
        if not "".join(fields).strip() and text.strip() != '""':  # that is how a lone missing value is written
            self.collector.skipped.empty_rows += 1
        elif is_divider(text) and len(text.strip()) > 2:
            pass  # as under the header of a Markdown table
        elif self._is_header_again(fields):
            self.collector.skipped.add([line])
        elif self._is_aside(text, fields):
            self._skip(line, text)
            if not text.startswith("```"):
                self.is_under_answers = label_of(text.strip()) in (Label.ANSWER, Label.KEY)
        elif self._is_header(fields, 0):
            self._start(fields)
        else:
            has_returns = more and "\r" in "".join(fields)
            record = self._record_with_returns(line, fields) if has_returns else self._record(line, fields)
            self.collector.add(record)
            if is_plain(record.puzzle) and len(fields) == len(self.keys) and not self.is_under_answers:
                row = dict(zip(self.keys, fields, strict=True))
                if more:
                    self.most_lines = MOST_LINES_IN_ROW
                self.scanner.follow(
                    lambda: templates.of_delimited_row(self.table, row, self.delimiter, self.most_lines)
                )

    def finish(self) -> None:
        pass

    def _skip(self, line: int, text: str) -> None:
        if could_hold_grid(text) and not COMMENT_LINE.match(text):
            self.collector.add(self.table.broken(line, UNREAD))
        else:
            self.collector.skipped.add([line])

    def _is_aside(self, text: str, fields: list[str]) -> bool:
        """Whether a line is a comment, the header again, or a title in a table with none. An id may start with #."""
        if COMMENT_LINE.match(text) or text.startswith("```"):
            return not any(map(grid_of, fields[1:]))
        if self.has_header:
            return self._is_header_again(fields)
        return len(fields) == 1 and not grid_of(fields[0]) and classify(as_typed(fields[0])).kind is LineKind.PROSE

    def _is_header_again(self, fields: list[str]) -> bool:
        starts_alike = self.has_header and as_typed(fields[0]).strip() == self.names[0]
        return starts_alike and [as_typed(field).strip() for field in fields] == self.names

    def _is_header(self, fields: list[str], next_line: int) -> bool:
        """Whether another table starts here: with the same columns in another order, or above Markdown's divider."""
        names = [field.strip() for field in fields]
        if not self.has_header or names == self.names:
            return False
        if sorted(names) == sorted(self.names):
            return True
        if self.delimiter != "|" or any(len(field) >= 81 for field in fields):
            return False
        return MARKDOWN_DIVIDER.match(next(islice(self.lines.ahead(), next_line, None), "")) is not None

    def _row(self, fields: list[str]) -> dict[str, object]:
        """Surplus fields join the last column, which may be text in which a delimiter was not quoted."""
        width = len(self.keys)
        row: dict[str, object] = dict(zip(self.keys, fields, strict=False))
        if len(fields) > width and any(field.strip() for field in fields[width:]):
            row[self.keys[-1]] = self.delimiter.join(fields[width - 1 :])
        return row

    def _record_with_returns(self, line: int, fields: list[str]) -> Record:
        """A lone carriage return ends a line of a grid or a reply as a line feed does, but is carried as it is."""
        record = self._record(line, list(map(with_line_feeds, fields)))
        return record._replace(fields=self._row(fields)) if record.fields else record

    def _record(self, line: int, fields: list[str]) -> Record:
        if max(map(len, fields)) > LONGEST_LINE:
            return self.table.broken(line, TOO_LONG)
        width, row = len(self.keys), self._row(fields)
        surplus = self.delimiter.join(fields[width:])
        is_long = any(field.strip() for field in fields[width:])
        record = self.table.record(line, row)
        if self.is_under_answers and is_full(record.puzzle) and self.collector.options.answers:
            return self.table.broken(line, UNDER_HEADING, row)
        # In a row of the wrong length, other values may have moved into the columns of its grids.
        has_fault = isinstance(record.puzzle, Fault) or isinstance(record.answer, Fault)
        could_hide_a_move = len(self.table.puzzle.paths) > 1 or is_full(record.puzzle)
        is_misaligned = (is_long and has_fault) or (could_hide_a_move and (is_long or len(fields) < width))
        is_surplus_read = (
            self.table.puzzle.keys[-1] == self.keys[-1] and is_readable(record.puzzle) and record.puzzle.rules
        )
        if is_misaligned or (could_hold_grid(surplus) and not is_surplus_read):
            return self.table.broken(line, Fault(f"expected {width} columns, found {len(fields)}"), row)
        return record

    def _columns(self, text: str) -> dict[str, list[object]]:
        """The cargo of some rows that the scanner is taking, which are the next in `lines`."""
        fields: list[object]
        raw = self.lines.raw[self.lines.position : self.lines.position + len(text)]
        if '"' not in text:
            fields = [*self.delimiter.join(text.replace("\r", "").split("\n")[:-1]).split(self.delimiter)]
        elif _skips_spaces(self.delimiter + text.replace("\n", self.delimiter), self.delimiter):
            lines = io.StringIO(raw, newline="")
            fields = [field for line in lines for field in split_row(line, self.delimiter, lines)[0]]
        else:
            fields = [*chain.from_iterable(csv.reader(io.StringIO(raw, newline=""), delimiter=self.delimiter))]
        return {key: fields[place :: len(self.keys)] for place, key in enumerate(self.keys)}
