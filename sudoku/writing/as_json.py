"""JSON Lines: an object for each record."""

import json
from collections.abc import Sequence

from sudoku.report import Column, Kind, Report
from sudoku.writing import Writer
from sudoku.writing.tables import interleaved

encode = json.JSONEncoder(default=str).encode


class FormatWriter(Writer):
    def write(self, report: Report) -> None:
        pieces = _members(report.columns(as_json=True))
        if kept := [Column(name, Kind.NESTED, report.batch.column(name)) for name in report.batch.columns]:
            pieces += [', "input": {', *_members(kept), "}"]
        self.file.write(interleaved(["{", *pieces, "}\n"], len(report)).encode())

    def write_columns(self, columns: list[Column]) -> None:
        self.file.write(interleaved(["{", *_members(columns), "}\n"], len(columns[0].values)).encode())


def _members(columns: list[Column]) -> list[str | Sequence[str]]:
    """The pieces of an object, without its braces. The first column is never optional."""
    pieces: list[str | Sequence[str]] = []
    for column in columns:
        key = f"{', ' if pieces else ''}{encode(column.name)}: "
        if column.optional and None in column.values:
            pieces.append(["" if value is None else key + encode(value) for value in column.values])
        else:
            pieces += [key, *_values(column)]
    return pieces


def _values(column: Column) -> list[str | Sequence[str]]:
    values = column.values
    if column.kind in (Kind.TEXT, Kind.NAMES, Kind.BOOLEAN):  # few of them differ
        texts = {value: encode(value) for value in set(values)}
        return [list(map(texts.__getitem__, values))]
    kinds = set(map(type, values))
    if kinds == {int}:
        return [list(map(str, values))]
    if kinds == {str} and column.kind is Kind.GRID:
        return ['"', values, '"']
    if kinds == {str}:
        return [list(map(json.encoder.encode_basestring_ascii, values))]
    return [[encode(None if value != value else value) for value in values]]  # JSON has no NaN
