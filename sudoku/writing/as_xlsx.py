"""A workbook, in which a grid is text: a spreadsheet would round its 81 digits as a number."""

import datetime
from typing import Any, BinaryIO

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

from sudoku.batch import InputError
from sudoku.report import Column, Report
from sudoku.words import printable
from sudoku.writing import Style, Writer
from sudoku.writing.tables import Table, as_text

MOST_ROWS, LONGEST_TEXT, LARGEST_EXACT = 1_048_576, 32_767, 10**15  # a spreadsheet's own limits


class FormatWriter(Writer):
    def __init__(self, file: BinaryIO, style: Style) -> None:
        super().__init__(file, style)
        self.table, self.book, self.rows = Table(), Workbook(write_only=True), 0
        self.sheet = self.book.create_sheet("sudoku")

    def write(self, report: Report) -> None:
        self.write_columns(self.table.columns(report))

    def write_columns(self, columns: list[Column]) -> None:
        header = [] if self.rows else [[column.name for column in columns]]
        for row in (*header, *zip(*(column.values for column in columns), strict=True)):
            self.rows += 1
            if self.rows > MOST_ROWS:
                raise InputError(f"a workbook holds at most {MOST_ROWS:,} rows; use CSV or Parquet")
            self.sheet.append([self._cell(value) for value in row])

    def close(self) -> None:
        self.book.save(self.file)

    def _cell(self, value: object) -> Any:
        is_time = isinstance(value, datetime.date) and not getattr(value, "tzinfo", None)
        if value is None or is_time or (isinstance(value, int | float) and abs(value) < LARGEST_EXACT):
            return value
        text = ILLEGAL_CHARACTERS_RE.sub(lambda found: printable(found[0]), as_text(value))
        if len(text) > LONGEST_TEXT:
            raise InputError(f"a workbook's cell holds at most {LONGEST_TEXT:,} characters; use CSV or Parquet")
        cell = WriteOnlyCell(self.sheet, text.encode(errors="backslashreplace").decode())
        cell.data_type, cell.number_format = "s", "@"  # text, even if it starts with `=` or is edited
        return cell
