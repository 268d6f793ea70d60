"""What the formats with columns share: one set of columns for the whole run, the input's own first."""

import json
import math
from collections.abc import Sequence
from typing import Any

from sudoku.cargo import ABSENT, Header, listed_values
from sudoku.grid import InputError
from sudoku.report import Column, Kind, Place, Report
from sudoku.writing.joining import joined


class CannotHold(InputError):
    def __init__(self, format: str, column: str, what: str, way_out: str) -> None:
        super().__init__(f"{format} cannot hold {what} in the column {column!r}; {way_out}")


class ColumnSet:
    """Fixed by the first report's header, which does not depend on how many rows had arrived."""

    def __init__(self) -> None:
        self.header: Header | None = None
        self.is_fixed = False

    def columns(self, report: Report) -> list[Column]:
        """The input's columns keep their names, and ours take a number where they would clash."""
        cargo, ours = report.batch.cargo, report.columns()
        header = cargo.header if cargo.has_rows else None
        if not self.is_fixed:
            self.header, self.is_fixed = header, True
        kept = self.header.names if self.header else {}
        if header and (late := [key for key in cargo.columns if key not in kept]):
            raise InputError(f"the column {late[0]!r} is not in the first rows, so it would be lost; use --format json")
        if self.header is None:
            return ours
        if self.header.has_puzzle != bool(header and header.has_puzzle):
            raise InputError("some of the records are rows of a table, and some are not; use --format json")
        theirs = [Column(key, Kind.CARGO, cargo.column(key, len(report))) for key in kept]
        return joined(theirs, self.header.added, [column for column in ours if column.is_new])

    def headings(self, columns: list[Column]) -> list[str]:
        """The names as they were written, even if they repeat."""
        return [(self.header.names if self.header else {}).get(column.name, column.name) for column in columns]


def values_of(column: Column) -> Sequence[Any]:
    """A column as Python's values, with None where a row lacks it."""
    values: Sequence[Any] = column.values
    if column.kind is not Kind.CARGO:
        return values
    values = listed_values(values)
    return [None if value is ABSENT else value for value in values] if ABSENT in values else values


def is_constant(values: Sequence[Any]) -> bool:
    """Whether a column has the same value in every row, as most of a verdict's columns do."""
    return bool(values) and values[0] == values[-1] and values.count(values[0]) == len(values)


def interleaved(pieces: Sequence[str | Sequence[str]], size: int) -> str:
    """So many rows, each made of the pieces in turn. A piece is one text for all rows, or else a text for each."""
    merged: list[str | Sequence[str]] = [""]
    for piece in pieces:
        if not isinstance(piece, str) and is_constant(piece):
            piece = piece[0]
        if isinstance(piece, str) and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    texts = [""] * (size * len(merged))
    for place, piece in enumerate(merged):
        texts[place :: len(merged)] = [piece] * size if isinstance(piece, str) else piece
    return "".join(texts)


def checked_unicode(text: str, format: str, column: str) -> str:
    """Text from a file in another encoding has its bytes escaped, and only CSV and TSV can write those out again."""
    if not text.isascii() and text.encode(errors="ignore").decode() != text:
        raise CannotHold(format, column, "text that is not UTF-8", "write CSV, or save the input as UTF-8")
    return text


def as_json_value(value: object, format: str, column: str) -> object:
    """A value in JSON's own types. NaN is how a missing number is stored, so it becomes null."""
    if isinstance(value, dict):
        return {key: as_json_value(inner, format, column) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [as_json_value(inner, format, column) for inner in value]
    if isinstance(value, float) and math.isinf(value):
        raise CannotHold(format, column, "an infinity", "write Parquet")
    if isinstance(value, bytes):
        if not (value.isascii() and value.decode().isprintable()):
            raise CannotHold(format, column, "binary data", "write Parquet")
        return value.decode()
    if value is None or isinstance(value, int | float):
        return None if value != value else value
    return checked_unicode(str(value), format, column)


def as_text(value: object, format: str = "", column: str = "") -> str:
    """Any value as a table's field."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, bytes):
        return str(as_json_value(value, format, column))
    if isinstance(value, list | tuple | dict) and not isinstance(value, Place):
        return json.dumps(as_json_value(value, format, column), ensure_ascii=False)
    return str(value)
