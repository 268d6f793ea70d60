"""The steps of an explanation as rows, for a table, for JSON or as lines of text."""

import json
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import TypeAlias

from sudoku.engine.reasoning.path import Move
from sudoku.explaining.steps import Step, candidates_in, step_of
from sudoku.report import Column, Kind, dot_notation
from sudoku.result import Change
from sudoku.techniques import Family


class Telling(Enum):
    """How the steps are to be told."""

    SENTENCES = auto()
    NOTATION = auto()
    TABLE = auto()
    JSON = auto()


TABLE_KINDS = {
    "step": Kind.INTEGER,
    "technique": Kind.TEXT,
    "cells": Kind.GRID,
    "placed": Kind.GRID,
    "removed": Kind.GRID,
    "message": Kind.TEXT,
    "notation": Kind.TEXT,
    "grid": Kind.GRID,
}
JSON_KINDS = {
    "step": Kind.INTEGER,
    "technique": Kind.TEXT,
    "cells": Kind.ENCODED,
    "placed": Kind.ENCODED,
    "removed": Kind.ENCODED,
    "message": Kind.TEXT,
    "notation": Kind.TEXT,
    "grid": Kind.GRID,
    "candidates": Kind.ENCODED,
    "chain": Kind.ENCODED,
}
encode = json.JSONEncoder(check_circular=False).encode

# A list for each column, all of one length. Lines of text have only a `message`.
Rows: TypeAlias = dict[str, list[object]]
# The fields of a row that tell of its deduction, and do not show the position.
Words: TypeAlias = dict[str, object]

# A single is told alike in every position, and there are only a few thousand, so each is put into words once.
_words_of_singles: dict[Telling, dict[object, Words]] = {telling: {} for telling in Telling}


def kinds_of(telling: Telling) -> dict[str, Kind]:
    return {Telling.TABLE: TABLE_KINDS, Telling.JSON: JSON_KINDS}.get(telling, {"message": Kind.TEXT})


def rows_of(moves: Sequence[Move], telling: Telling) -> Rows:
    rows: Rows = {}
    words = _words_of_all(moves, telling)
    for name in kinds_of(telling):
        if name == "step":
            rows[name] = [*range(1, len(moves) + 1)]
        elif name == "grid":
            rows[name] = [*dot_notation(b"".join([move.before.cells for move in moves]))]
        elif name == "candidates":
            rows[name] = [encode(candidates_in(move)) for move in moves]
        else:
            rows[name] = [own[name] for own in words]
    return rows


def row_with(telling: Telling, **fields: object) -> Rows:
    """One row that is no step, and has nothing in its other columns."""
    return {
        name: [fields.get(name, "null" if kind is Kind.ENCODED else None)] for name, kind in kinds_of(telling).items()
    }


def joined_rows(parts: Iterable[Rows], telling: Telling) -> Rows:
    rows: Rows = {name: [] for name in kinds_of(telling)}
    for part in parts:
        for name, values in part.items():
            rows[name] += values
    return rows


def step_columns(rows: Rows, telling: Telling) -> list[Column]:
    return [Column(name, kind, rows[name]) for name, kind in kinds_of(telling).items()]


def _words_of_all(moves: Sequence[Move], telling: Telling) -> list[Words]:
    known, words = _words_of_singles[telling], []
    for move in moves:
        found = move.deduction
        key = found.technique.name, found.placed, found.units and move.before.geometry.unit_names[found.units[0]]
        own = known.get(key)
        if own is None:
            own = _words_of(step_of(move), telling)
            if found.technique.family is Family.SINGLE:
                known[key] = own
        words.append(own)
    return words


def _words_of(step: Step, telling: Telling) -> Words:
    if telling is Telling.SENTENCES:
        return {"message": step.message}
    if telling is Telling.NOTATION:
        return {"message": step.notation}
    words: Words = {"technique": step.technique, "message": step.message, "notation": step.notation}
    if telling is Telling.JSON:
        fields = step.to_dict()
        return words | {name: encode(fields[name]) for name in ("cells", "placed", "removed", "chain")}
    words["message"] = step.message.replace("\n ", "")  # in a table, a step has no lines of its own
    return words | {"cells": " ".join(step.cells), "placed": _pairs([step.placed]), "removed": _pairs(step.removed)}


def _pairs(changes: Iterable[Change | None]) -> str:
    return " ".join(f"{change.cell}:{change.digit}" for change in changes if change)
