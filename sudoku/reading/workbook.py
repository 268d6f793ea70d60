"""A workbook's sheets, each as the CSV that it would be saved as, but with text left as text."""

import csv
import io
import warnings
from collections.abc import Iterator
from typing import IO, Any

import openpyxl

from sudoku.reading.archives import damage_named


def sheets_of(file: IO[bytes]) -> Iterator[tuple[str, str]]:
    """Each one's name and text."""
    with damage_named("workbook"), warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
        book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheets = [(sheet.title, _text(sheet)) for sheet in book.worksheets]
    yield from sheets


def _text(sheet: Any) -> str:
    stated = sheet.max_column or 0
    sheet.reset_dimensions()  # a wrong note of the sheet's size would cut it short
    rows = list(sheet.iter_rows(values_only=True))
    width = max([stated if stated <= 40 else 0, *map(len, rows)])
    text = io.StringIO()
    if width == 1:
        return "".join(f"{'' if not row or row[0] is None else row[0]}\n" for row in rows)
    csv.writer(text, lineterminator="\n").writerows([*row, *[None] * (width - len(row))] for row in rows)
    return text.getvalue()
