"""A workbook, in which a grid is text: a spreadsheet would round its 81 digits as a number."""

import datetime
import math
import re
import tempfile
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.writer.excel import ExcelWriter

from sudoku.drafts import draft_folder
from sudoku.grid import InputError
from sudoku.report import Column, Kind, Report
from sudoku.words import printable
from sudoku.writing import Style, Writer
from sudoku.writing.tables import CannotHold, ColumnSet, as_text, checked_unicode, values_of

MOST_ROWS, MOST_COLUMNS, LONGEST_TEXT, LARGEST_EXACT = 1_048_576, 16_384, 32_767, 10**15  # a spreadsheet's own limits
NOT_IN_XML = re.compile("[\0-\b\v\f\x0e-\x1f\ufffe\uffff]")
TIMES = (datetime.date, datetime.time, datetime.timedelta)
INSIDE_ESCAPE = re.compile("(?<=_)(?=x[0-9A-Fa-f]{4}[_\r])")  # in text that looks like one, or will once it is stored


def _stored(text: str) -> Any:
    """XML would turn a carriage return into a line feed, so it is stored as the escape `_x000D_`.

    Text that only looks like an escape, such as `img_x0041_1`, is split there into runs, which every program joins
    again. A spreadsheet's own way, `_x005F_` for the underscore, is not undone by openpyxl or pandas in such a cell.
    """
    if "_x" not in text and "\r" not in text:
        return text
    runs = [run.replace("\r", "_x000D_") for run in INSIDE_ESCAPE.split(text)]
    return text if runs == [text] else CellRichText(runs)


class FormatWriter(Writer):
    def __init__(self, file: BinaryIO, style: Style) -> None:
        super().__init__(file, style)
        # openpyxl holds the rows in a temporary file, and removes it only if Python ends in the usual way.
        tempfile.tempdir = draft_folder()
        self.column_set, self.book, self.rows = ColumnSet(), Workbook(write_only=True), 0
        self.sheet = self.book.create_sheet("sudoku")

    def write(self, report: Report) -> None:
        self.write_columns(self.column_set.columns(report))

    def write_columns(self, columns: list[Column]) -> None:
        header = [] if self.rows else [self.column_set.headings(columns)]
        self.rows += len(header) + len(columns[0].values)
        if self.rows > MOST_ROWS or len(columns) > MOST_COLUMNS:
            raise InputError(f"a workbook holds at most {MOST_ROWS:,} rows of {MOST_COLUMNS:,}; use CSV or Parquet")
        for row in (*header, *zip(*map(values_of, columns), strict=True)):
            self.sheet.append([self._cell(value, column) for value, column in zip(row, columns, strict=True)])

    def close(self) -> None:
        # The book's own `save` leaves its archive open after an error, to fail again when it is collected.
        with ZipFile(self.file, "w", ZIP_DEFLATED) as archive:
            ExcelWriter(self.book, archive).save()

    def _cell(self, value: object, column: Column) -> Any:
        if value is None or value != value:
            return None
        if isinstance(value, TIMES) and not getattr(value, "tzinfo", None):
            return value
        if isinstance(value, int | float) and abs(value) < (LARGEST_EXACT if isinstance(value, int) else math.inf):
            return value
        text = as_text(value, "a workbook", column.name)
        text = checked_unicode(text, "a workbook", column.name) if column.kind is Kind.CARGO else printable(text)
        if found := NOT_IN_XML.search(text):
            raise CannotHold("a workbook", column.name, f"the character {found[0]!a}", "write CSV or Parquet")
        if len(text) > LONGEST_TEXT:
            raise CannotHold("a workbook", column.name, f"over {LONGEST_TEXT:,} characters", "write CSV or Parquet")
        cell = WriteOnlyCell(self.sheet, _stored(text))
        cell.data_type, cell.number_format = "s", "@"  # text, even if it starts with `=` or is edited
        return cell
