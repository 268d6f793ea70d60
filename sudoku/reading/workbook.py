"""A workbook's sheets, each as the CSV that it would be saved as, but with text left as text."""

import csv
import io
import warnings
from typing import IO, Any

import openpyxl

from sudoku.batch import Batch
from sudoku.reading.archives import damage_named


class Sheet:
    def __init__(self, sheet: Any) -> None:
        self.name = sheet.title
        stated = sheet.max_column or 0
        sheet.reset_dimensions()  # a wrong note of the sheet's size would cut it short
        self.rows = list(sheet.iter_rows(values_only=True))
        self.width = max([stated if stated <= 40 else 0, *map(len, self.rows)])

    def text(self) -> str:
        if self.width == 1:
            return "".join(f"{'' if not row or row[0] is None else row[0]}\n" for row in self.rows)
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([*row, *[None] * (self.width - len(row))] for row in self.rows)
        return text.getvalue()

    def restore_types(self, batches: list[Batch]) -> None:
        """Make the numbers and dates among kept columns so again. Where a text is spelled the same, both stay text."""
        values = [value for row in self.rows for value in row if value is not None]
        texts = {value for value in values if isinstance(value, str)}
        typed: dict[object, object] = {str(value): value for value in values if str(value) not in texts}
        for column in (column for batch in batches for column in batch.columns.values()):
            column[:] = [typed.get(field, field or None) if isinstance(field, str) else field for field in column]


def sheets_of(file: IO[bytes]) -> list[Sheet]:
    with damage_named("workbook"), warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        return list(map(Sheet, openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets))
