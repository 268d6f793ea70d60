"""Reports out: a file for each format. A writer takes any report, and asks it only for the form that it needs."""

from enum import StrEnum
from importlib import import_module
from typing import BinaryIO, NamedTuple, cast

from sudoku.report import Column, Report


class Format(StrEnum):
    LINE = "line"
    GRID = "grid"
    CSV = "csv"
    TSV = "tsv"
    JSON = "json"
    XLSX = "xlsx"
    PARQUET = "parquet"
    LINK = "link"


class Style(NamedTuple):
    terminal: bool = False
    colour: bool = False
    single: bool = False  # whether the run has one record


class Writer:
    def __init__(self, file: BinaryIO, style: Style) -> None:
        self.file, self.style = file, style

    def shows_reasons(self, report: Report) -> bool:
        return True

    def write(self, report: Report) -> None:
        raise NotImplementedError

    def write_columns(self, columns: list[Column]) -> None:
        """More rows, for the formats that have columns."""
        raise NotImplementedError

    def close(self) -> None:
        """Finish a complete run."""


def writer_for(format: Format | str, file: BinaryIO, style: Style) -> Writer:
    """For a format, or for a picture's suffix."""
    if format.startswith("."):
        from sudoku.writing.pictures import PictureWriter

        return PictureWriter(file, style, format)
    module = import_module(f"sudoku.writing.as_{format}")  # only when needed: some load large libraries
    return cast(Writer, module.FormatWriter(file, style))
