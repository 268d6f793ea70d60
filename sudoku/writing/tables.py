"""What the tabular formats share: one set of columns for the whole run, the input's own first."""

import json
from collections.abc import Sequence

from sudoku.batch import InputError
from sudoku.reading.names import distinct
from sudoku.report import Column, Kind, Place, Report


class Table:
    def __init__(self) -> None:
        self.kept: list[str] | None = None

    def columns(self, report: Report) -> list[Column]:
        """The input's columns keep their names, and ours take a number where they would clash."""
        batch, ours = report.batch, report.columns()
        if self.kept is None:
            self.kept = list(batch.columns)
        if late := [name for name in batch.columns if name not in self.kept]:
            raise InputError(f"--keep: the column {late[0]!r} is not in the first rows; use --format json")
        names = distinct([column.name for column in ours], self.kept)
        theirs = [Column(name, Kind.NESTED, batch.column(name)) for name in self.kept]
        return theirs + [column._replace(name=name) for column, name in zip(ours, names, strict=True)]


def interleaved(pieces: Sequence[str | Sequence[str]], size: int) -> str:
    """So many rows, each made of the pieces in turn. A piece is one text for all rows, or else a text for each."""
    merged: list[str | Sequence[str]] = [""]
    for piece in pieces:
        if not isinstance(piece, str) and size and piece[0] == piece[-1] and piece.count(piece[0]) == size:
            piece = piece[0]
        if isinstance(piece, str) and isinstance(merged[-1], str):
            merged[-1] += piece
        else:
            merged.append(piece)
    texts = [""] * (size * len(merged))
    for place, piece in enumerate(merged):
        texts[place :: len(merged)] = [piece] * size if isinstance(piece, str) else piece
    return "".join(texts)


def as_text(value: object) -> str:
    """Any value as a table's field."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, tuple):
        return " ".join(value)
    if isinstance(value, list | dict) and not isinstance(value, Place):
        return json.dumps(value, default=str, ensure_ascii=False)
    return str(value)
