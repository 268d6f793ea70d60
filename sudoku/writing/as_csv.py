"""CSV in which no text can be taken for a spreadsheet's formula."""

import re
from collections.abc import Sequence
from typing import Any, BinaryIO

from sudoku.report import Column, Kind, Report
from sudoku.words import printable
from sudoku.writing import Style, Writer
from sudoku.writing.tables import ColumnSet, as_text, checked_unicode, interleaved, is_constant, values_of

FORMULA = re.compile(r"\s*(?:[=@]|[-+](?!(?:\d{1,40}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?$))")  # not a number
FORMULA_START = re.compile(r"\n *[=@+-]")
GUARDED = (
    "in the column {!r}, text that a spreadsheet would take for a formula has a ' before it; "
    "JSON, xlsx and Parquet keep such text as it is"
)
PLAIN = bytes(code for code in range(32, 127) if chr(code) != '"')
NO_BYTE = re.compile("[\ud800-\udc7f\udd00-\udfff]")  # half a character, which JSON can spell


def _is_plain(lines: str, count: int) -> bool:
    """Whether so many texts, joined by line ends, need no more care than quotes round those with a delimiter."""
    if not lines.isascii() or FORMULA_START.search("\n" + lines):
        return False
    joining_line_ends = b"\n" * (count - 1)
    return lines.encode().translate(None, PLAIN) == joining_line_ends


class FormatWriter(Writer):
    delimiter = ","

    def __init__(self, file: BinaryIO, style: Style) -> None:
        super().__init__(file, style)
        self.column_set, self.needs_header = ColumnSet(), True

    def write(self, report: Report) -> None:
        self.write_columns(self.column_set.columns(report))

    def write_columns(self, columns: list[Column]) -> None:
        pieces = [piece for column in columns for piece in (self.delimiter, self._fields(column))]
        text = interleaved([*pieces[1:], "\n"], len(columns[0].values))
        if self.needs_header:
            text = (
                self.delimiter.join(self._field(name, name) for name in self.column_set.headings(columns)) + "\n" + text
            )
            self.needs_header = False
        self.file.write(text.encode(errors="surrogateescape"))  # the bytes of another encoding go out as they came

    def _fields(self, column: Column) -> Sequence[str]:
        values = values_of(column)
        if column.kind in (Kind.GRID, Kind.NAMES):
            return values if all(values) else [value or "" for value in values]
        if column.kind is Kind.TEXT and is_constant(values):
            return [*self._each_field(values[:1], column)] * len(values)
        if column.kind in (Kind.TEXT, Kind.DECIMAL):
            distinct = list(set(values))
            are_mostly_repeats = 2 * len(distinct) <= len(values)
            if are_mostly_repeats:
                fields = dict(zip(distinct, self._each_field(distinct, column), strict=True))
                return list(map(fields.__getitem__, values))
        return self._each_field(values, column)

    def _each_field(self, values: Sequence[Any], column: Column) -> Sequence[str]:
        kinds = set(map(type, values))
        if kinds <= {int, float}:
            return list(map(str, values))
        if kinds == {str} and _is_plain(text := "\n".join(values), len(values)):
            delimiter = self.delimiter
            return [f'"{value}"' if delimiter in value else value for value in values] if delimiter in text else values
        texts = [as_text(value, "CSV", column.name) for value in values]
        if column.kind is Kind.CARGO and column.name not in self.remarks and any(map(FORMULA.match, texts)):
            self.remarks[column.name] = GUARDED.format(column.name)
        return [self._field(printable(text) if column.kind is Kind.TEXT else text, column.name) for text in texts]

    def _field(self, text: str, column: str) -> str:
        if self.style.terminal:
            text = printable(text)
        if not text.isascii() and NO_BYTE.search(text):
            checked_unicode(text, "CSV", column)
        if FORMULA.match(text):
            text = f"'{text}"
        if self.delimiter in text or '"' in text or "\n" in text or "\r" in text:
            return '"' + text.replace('"', '""') + '"'
        return text
