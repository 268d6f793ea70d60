"""JSON Lines: an object for each record."""

import json
from collections.abc import Sequence

from sudoku.report import Column, Kind, Report
from sudoku.writing import Writer

encode = json.JSONEncoder(default=str).encode


class FormatWriter(Writer):
    def write(self, report: Report) -> None:
        template, values = _template(report.columns(as_json=True))
        if kept := [Column(name, Kind.NESTED, report.batch.column(name)) for name in report.batch.columns]:
            inner, more = _template(kept)
            template, values = f'{template}, "input": {{{inner}}}', values + more
        self.file.write("".join(map(f"{{{template}}}\n".__mod__, zip(*values, strict=True))).encode())

    def write_columns(self, columns: list[Column]) -> None:
        template, values = _template(columns)
        self.file.write("".join(map(f"{{{template}}}\n".__mod__, zip(*values, strict=True))).encode())


def _template(columns: list[Column]) -> tuple[str, list[Sequence[object]]]:
    """The members of an object with a `%s` for each value, and the columns of text that fill them."""
    template = ""
    filling: list[Sequence[object]] = []
    for column in columns:
        key, values = f", {encode(column.name)}: ", column.values
        if column.optional and None in values:
            template += "%s"
            filling.append(["" if value is None else key + encode(value) for value in values])
        else:
            quote, texts = _texts(column)
            template += f"{key.replace('%', '%%')}{quote}%s{quote}"
            filling.append(texts)
    return template.removeprefix(", "), filling


def _texts(column: Column) -> tuple[str, Sequence[object]]:
    """A column's values as JSON, but for the quote that each needs on both sides."""
    values = column.values
    if column.kind in (Kind.TEXT, Kind.NAMES, Kind.BOOLEAN):  # few of them differ
        texts = {value: encode(value) for value in set(values)}
        return "", list(map(texts.__getitem__, values))
    kinds = set(map(type, values))
    if kinds == {int}:
        return "", values
    if kinds == {str}:
        if column.kind is Kind.GRID:
            return '"', values
        return "", list(map(json.encoder.encode_basestring_ascii, values))
    return "", [encode(None if value != value else value) for value in values]  # JSON has no NaN
