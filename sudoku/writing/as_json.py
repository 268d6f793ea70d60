"""JSON Lines: an object for each record."""

import json
import re
from collections.abc import Sequence

from sudoku.cargo import ABSENT, Cargo, listed_values
from sudoku.report import Column, Kind, Report
from sudoku.writing import Told, Writer
from sudoku.writing.joining import joined
from sudoku.writing.tables import as_json_value, checked_unicode, interleaved, is_constant, values_of

UNESCAPED = bytes(code for code in range(32, 127) if chr(code) not in '"\\')
PLAIN_VALUE = r'(?>"[^"]*+"|\d{1,9}\.\d|-?[1-9]\d*+|0|null|true|false)'  # with just one spelling
encode = json.JSONEncoder(default=str).encode


class FormatWriter(Writer):
    def tell(self, told: Told) -> None:
        for columns in told.json_objects():
            self.write_columns(columns)

    def write(self, report: Report) -> None:
        pieces = _members(report.columns(as_json=True))
        if (cargo := report.batch.cargo).has_rows:
            pieces += [', "input": {', *(_copied_cargo(cargo, len(report)) or _cargo(cargo, len(report))), "}"]
        self.file.write(interleaved(["{", *pieces, "}\n"], len(report)).encode())

    def write_columns(self, columns: list[Column]) -> None:
        self.file.write(interleaved(["{", *_members(columns), "}\n"], len(columns[0].values)).encode())


def _copied_cargo(cargo: Cargo, size: int) -> list[str | Sequence[str]] | None:
    """What `_cargo` gives, with no parsing, if the rows were read as JSON that is spelled just as we would spell it."""
    split = cargo.split_at_unparsed()
    has_verdicts_to_merge = cargo.header is not None and len(cargo.header.added) > 1
    if not split or has_verdicts_to_merge:
        return None
    parsed, count, lines = split
    keys = list(lines.first())
    members = ", ".join(f"{re.escape(encode(key))}: {PLAIN_VALUE}" for key in keys)
    is_plain = lines.isascii() and not any(character in lines for character in "\\\x7f")
    if not is_plain or not re.fullmatch(rf"(?:\{{{members}\}}\n)++", lines):
        return None
    texts = lines[1:-2].split("}\n{")
    if count + len(texts) != size or _joined_keys(cargo, keys) != keys or list(parsed.columns) not in ([], keys):
        return None
    first_texts = interleaved([*_cargo(parsed, count), "\n"], count).split("\n")[:-1]
    return [first_texts + texts]


def _joined_keys(cargo: Cargo, keys: list[str]) -> list[str]:
    """The order in which these keys are written."""
    columns = [Column(key, Kind.CARGO, []) for key in keys]
    return [column.name for column in joined(columns, cargo.header.added if cargo.header else (), [])]


def _cargo(cargo: Cargo, size: int) -> list[str | Sequence[str]]:
    """The members of each record's `input`, which are only those that it had."""
    theirs = [Column(key, Kind.CARGO, cargo.column(key, size)) for key in cargo.columns]
    theirs = joined(theirs, cargo.header.added if cargo.header else (), [])
    columns = {checked_unicode(column.name, "JSON", column.name): listed_values(column.values) for column in theirs}
    if not any(ABSENT in values for values in columns.values()):
        return _members([Column(key, Kind.CARGO, values) for key, values in columns.items()])
    rows = ({key: values[i] for key, values in columns.items() if values[i] is not ABSENT} for i in range(size))
    return [[encode({key: as_json_value(value, "JSON", key) for key, value in row.items()})[1:-1] for row in rows]]


def _members(columns: list[Column]) -> list[str | Sequence[str]]:
    """The pieces of an object, without its braces. The first column is never optional."""
    pieces: list[str | Sequence[str]] = []
    for column in columns:
        key = f"{', ' if pieces else ''}{encode(column.name)}: "
        if column.optional and None in column.values:
            encoded = _encode_names if column.kind is Kind.NAMES else encode
            pieces.append(["" if value is None else key + encoded(value) for value in column.values])
        else:
            pieces += [key, *_values(column)]
    return pieces


def _encode_names(names: str) -> str:
    return '["' + names.replace(" ", '", "') + '"]' if names else "[]"


def _needs_no_escape(text: str) -> bool:
    return text.isascii() and not text.encode().translate(None, UNESCAPED)


def _values(column: Column) -> list[str | Sequence[str]]:
    values = values_of(column)
    if column.kind is Kind.ENCODED:
        return [values]
    if column.kind is Kind.NAMES:
        return [list(map(_encode_names, values))]
    if column.kind is Kind.TEXT and is_constant(values):
        return [encode(values[0])]
    if column.kind is Kind.CARGO and values and type(values[0]) is str and is_constant(values):
        return [encode(checked_unicode(values[0], "JSON", column.name))]
    if column.kind in (Kind.TEXT, Kind.BOOLEAN, Kind.DECIMAL):  # few of them differ
        texts = {value: encode(value) for value in set(values)}
        return [list(map(texts.__getitem__, values))]
    kinds = set(map(type, values))
    if kinds == {int}:
        return [list(map(str, values))]
    if kinds == {str} and (column.kind is Kind.GRID or _needs_no_escape("".join(values))):
        return ['"', values, '"']
    if kinds == {str}:
        checked_unicode("".join(values), "JSON", column.name)
        return [list(map(json.encoder.encode_basestring_ascii, values))]
    if column.kind is Kind.CARGO:
        values = [as_json_value(value, "JSON", column.name) for value in values]
    return [list(map(encode, values))]
