"""JSON, as one document or as JSON Lines. `json` parses both, and what it rejects is malformed."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from sudoku.batch import Fault
from sudoku.cargo import JsonLines
from sudoku.grid import InputError
from sudoku.reading.collector import Collector, Held
from sudoku.reading.grids.brackets import Items, Members
from sudoku.reading.grids.cells import is_plain
from sudoku.reading.grids.line import COMMENT_LINE
from sudoku.reading.grids.variants import opens_variant
from sudoku.reading.scanning import templates
from sudoku.reading.scanning.scanner import Scanner
from sudoku.reading.source import LONGEST_DOCUMENT, Lines
from sudoku.reading.tables.documents import read_items, records_in
from sudoku.reading.tables.shapes import is_row
from sudoku.reading.tables.table import SAMPLE_ROWS, Table
from sudoku.reading.text import kept_json

OPENS_OBJECT = re.compile(r'(?:null|\[)?\{["}]')
BETWEEN_VALUES = re.compile(r"[\s,:]*")
DECODER = json.JSONDecoder()


def _content(lines: Lines) -> Iterator[str]:
    return (text for text in lines.ahead() if text.strip() and not COMMENT_LINE.match(text))


def opens_json(lines: Lines) -> bool:
    """Whether the text starts with an object, or a list of them, whose first key is in double quotes."""
    start = ""
    for text in islice(_content(lines), 3):
        if not start and opens_variant(text) and _object_on(text):
            return False  # a whole puzzle of another program, which pasted text may have on any line
        start += "".join(text[:200].split())
        if start not in ("[", "{", "[{", "null"):
            break
    return OPENS_OBJECT.match(start) is not None


def json_parser(lines: Lines, collector: Collector) -> "JsonLinesParser | DocumentParser":
    """It is JSON Lines if the first line is a row, or if the second starts another object in the margin."""
    content = _content(lines)
    first = next(content, "").strip()
    if not first.startswith(("[", "{", "null")):
        raise InputError("this is not JSON")
    if not first.startswith("[") and not first.endswith(("[", "{", ":", "},", "],")):
        row = _object_on(first) or {}
        is_flat = not any(isinstance(value, dict) for value in row.values()) and "columns" not in row
        if (is_flat and is_row(row, collector.options.puzzle_column)) or next(content, "").startswith(("{", "null")):
            return JsonLinesParser(lines, collector)
    return DocumentParser(lines, collector)


def _object_on(text: str) -> dict[str, Any] | None:
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else {}


class JsonLinesParser:
    held = Held.NONE

    def __init__(self, lines: Lines, collector: Collector) -> None:
        self.lines, self.collector = lines, collector
        self.table = Table([], filter(None, map(self._row_on, islice(_content(lines), SAMPLE_ROWS))), collector)
        self.scanner = Scanner(lines, collector, self._columns)

    def step(self) -> None:
        text, line = self.lines.take(), self.lines.number
        if COMMENT_LINE.match(text):
            self.collector.skipped.add([line])
        elif not text.strip():
            pass
        elif (row := self._row_on(text)) is None:
            self.collector.add(
                self.table.broken(line, Fault("the line is not valid JSON; is it cut short, or is a comma left over?"))
            )
        else:
            self.collector.add(record := self.table.record(line, row))
            if is_plain(record.puzzle):
                self.scanner.follow(lambda: self._template_of(text))

    def finish(self) -> None:
        pass

    def _row_on(self, text: str) -> dict[str, Any] | None:
        written = _object_on(text)
        return kept_json.as_row(written) if written and self._is_kept_again(written) else written

    def _is_kept_again(self, written: dict[str, Any]) -> bool:
        return self.collector.options.keeps_rows and kept_json.was_kept(written)

    def _template_of(self, text: str) -> templates.Template | None:
        written = json.loads(text)
        added = kept_json.added_keys(written) if self._is_kept_again(written) else None
        return templates.of_json_row(self.table, written, text, added)

    def _columns(self, text: str) -> dict[str, list[object]] | JsonLines:
        """The cargo of some rows that the scanner has taken, which all have the same keys."""
        lines = JsonLines(text)
        return kept_json.as_columns(lines.objects()) if self._is_kept_again(lines.first()) else lines


class DocumentParser:
    """The whole input is JSON: one value, or several in a row."""

    held = Held.NONE

    def __init__(self, lines: Lines, collector: Collector) -> None:
        self.lines, self.collector = lines, collector

    def step(self) -> None:
        pieces, size = [], 0
        while self.lines.has_more():
            pieces.append(self.lines.take_piece())
            if (size := size + len(pieces[-1])) > LONGEST_DOCUMENT:
                raise InputError(f"the JSON is longer than the limit of {LONGEST_DOCUMENT >> 20} MiB; use JSON Lines")
        text = re.sub(r"(?m)^[ \t]*(?://|#).*", "", "".join(pieces))
        values: list[object] = []
        lines: list[int] = []
        try:
            for value, line in _values_in(text):
                values.append(value)
                lines.append(line)
        finally:  # what came before some invalid text is still answered
            self._add(values, lines)

    def _add(self, values: list[object], lines: list[int]) -> None:
        """Several values in a row are read as the items of one list."""
        if len(values) == 1:
            records = records_in(values[0], lines[0], self.collector)
        else:
            records = read_items(values, lines, self.collector)
        for record in records:
            self.collector.add(record)

    def finish(self) -> None:
        pass


def _values_in(text: str) -> Iterator[tuple[object, int]]:
    """Each with the line where it starts."""
    start, line = _next_value(text, 0), 1
    counted_to = 0
    while start < len(text):
        line, counted_to = line + text.count("\n", counted_to, start), start
        try:
            value, end = load(text, start, line)
        except ValueError as error:
            raise InputError(f"this is not valid JSON: {error}") from None
        yield value, line
        start = _next_value(text, end)


def _next_value(text: str, start: int) -> int:
    return start + len(BETWEEN_VALUES.match(text, start)[0])  # type: ignore[index]


def load(text: str, start: int, line: int) -> tuple[object, int]:
    """The value at `start`, which is on `line`, and where it ends. Its outer parts know their lines."""
    value, end = DECODER.raw_decode(text, start)
    if not isinstance(value, list | dict) or (isinstance(value, list) and text.find("\n", start, end) < 0):
        return value, end
    parts, position = Items(text[start], line), start
    after = start + 1
    while text[item := _next_value(text, after)] not in "]}":
        line, position = line + text.count("\n", position, item), item
        is_member = isinstance(value, dict) and len(parts) in parts.keys
        inner, after = load(text, item, line) if is_member else DECODER.raw_decode(text, item)
        parts.add(inner, line)
        if isinstance(value, dict) and not is_member:
            parts.name_next()
    parts.is_closed = True
    return Members(parts) if isinstance(value, dict) else parts, end
