"""Reports out: a file for each format. A writer takes any report, and asks it only for the form that it needs."""

from enum import StrEnum
from importlib import import_module
from typing import BinaryIO, NamedTuple, cast

from sudoku.report import Column, Report
from sudoku.variants.rule import NO_BLURB, Blurb
from sudoku.writing.publishing import Publishing


class Format(StrEnum):
    LINE = "line"
    GRID = "grid"
    CSV = "csv"
    TSV = "tsv"
    JSON = "json"
    XLSX = "xlsx"
    PARQUET = "parquet"
    LINK = "link"


TABLES = (Format.CSV, Format.TSV, Format.JSON, Format.XLSX, Format.PARQUET)  # the formats that have columns


class Style(NamedTuple):
    terminal: bool = False
    colour: bool = False
    single: bool = False  # whether the run has one record
    publishing: Publishing = Publishing()


class Told:
    """What `explain` says of one puzzle. It has no records, and so is no report."""

    blurb: Blurb = NO_BLURB

    def lines(self, style: Style) -> list[str]:
        raise NotImplementedError

    def lines_with_grid(self, style: Style) -> list[str]:
        return self.lines(style)

    def grid_to_link(self) -> str | None:
        return None

    def table_columns(self) -> list[Column]:
        raise NotImplementedError

    def json_objects(self) -> list[list[Column]]:
        """The columns of each run of objects that have the same keys."""
        return [self.table_columns()]


class Writer:
    def __init__(self, file: BinaryIO, style: Style) -> None:
        self.file, self.style = file, style
        self.remarks: dict[str, str] = {}  # for the user, by their subject, on what the format did to the input

    def shows_reasons(self, report: Report) -> bool:
        return True

    def write(self, report: Report) -> None:
        raise NotImplementedError

    def tell(self, told: Told) -> None:
        self.write_columns(told.table_columns())

    def write_lines(self, lines: list[str]) -> None:
        self.file.write("".join(line + "\n" for line in lines).encode())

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
