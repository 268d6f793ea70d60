"""CSV in which no text can be taken for a spreadsheet's formula."""

import re
from collections.abc import Sequence
from typing import BinaryIO

from sudoku.report import Column, Kind, Report
from sudoku.words import printable
from sudoku.writing import Style, Writer
from sudoku.writing.tables import ColumnSet, as_text, checked_unicode, interleaved, values_of

FORMULA = re.compile(r"\s*(?:[=@]|[-+](?!(?:\d{1,40}(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?$))")  # not a number
NEEDS_NO_CARE = bytes(code for code in range(32, 127) if chr(code) not in ',"=@+-')
NO_BYTE = re.compile("[\ud800-\udc7f\udd00-\udfff]")  # half a character, which JSON can spell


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
        if column.kind is Kind.GRID:
            return values if all(values) else [value or "" for value in values]
        if column.kind in (Kind.TEXT, Kind.NAMES):  # few of them differ
            fields = {value: self._field(printable(as_text(value)), column.name) for value in set(values)}
            return list(map(fields.__getitem__, values))
        kinds = set(map(type, values))
        if kinds <= {int, float}:
            return list(map(str, values))
        if kinds == {str} and not "".join(values).encode(errors="surrogatepass").translate(None, NEEDS_NO_CARE):
            return values
        return [self._field(as_text(value, "CSV", column.name), column.name) for value in values]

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
