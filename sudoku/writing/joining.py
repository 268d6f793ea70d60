"""Joining a command's columns to the input's, so that a chain of commands gives one table.

The user's columns are never touched, and one of ours that would clash with them takes a number. But the columns that
earlier commands added are ours too. Those are brought up to date, so that there is one `status` and one `message`.
"""

from collections.abc import Sequence
from functools import reduce
from typing import TypeAlias

from sudoku.cargo import ADDED_NAMES, Added, distinct, listed_values
from sudoku.report import Column, Kind
from sudoku.result import Status

Verdict: TypeAlias = dict[str, Column]  # the columns of one command, by our name for each


def joined(theirs: list[Column], added: Sequence[Added], ours: list[Column]) -> list[Column]:
    """`added` says which of `theirs` earlier commands wrote."""
    verdicts = _earlier_verdicts(theirs, added)
    if not verdicts:
        return theirs + _renamed(ours, [column.name for column in theirs])
    names = [column.name for column in ours]
    is_verdict = "status" in names and "step" not in names  # the message of `explain` is a step's, and no verdict
    latest = {column.name: column for column in ours if is_verdict and column.name in ADDED_NAMES}
    merged = reduce(_updated, [*verdicts, latest] if latest else verdicts)
    columns = _in_place_of(verdicts, merged, theirs)
    others = [column for column in ours if column.name not in latest]
    return columns + _renamed(others, [column.name for column in columns])


def _earlier_verdicts(theirs: list[Column], added: Sequence[Added]) -> list[Verdict]:
    by_key = {column.name: column for column in theirs}
    verdicts = [{name: by_key[key] for name, key in keys.items() if key in by_key} for keys in added]
    return [verdict for verdict in verdicts if "status" in verdict and "message" in verdict]


def _in_place_of(verdicts: list[Verdict], merged: Verdict, theirs: list[Column]) -> list[Column]:
    """The merged verdict stands where the first did, and each of its columns keeps the key that it first had."""
    earlier = {column.name for verdict in verdicts for column in verdict.values()}
    keys = {name: column.name for verdict in reversed(verdicts) for name, column in verdict.items()}
    place = theirs.index(verdicts[0]["status"])
    others = [column for column in theirs if column.name not in earlier]
    new_names = [name for name in merged if name not in keys]
    keys |= zip(new_names, distinct(new_names, [*keys.values(), *(column.name for column in others)]), strict=True)
    return [*others[:place], *(column._replace(name=keys[name]) for name, column in merged.items()), *others[place:]]


def _renamed(ours: list[Column], taken: list[str]) -> list[Column]:
    names = distinct([column.name for column in ours], taken)
    return [column._replace(name=name) for column, name in zip(ours, names, strict=True)]


def _updated(earlier: Verdict, later: Verdict) -> Verdict:
    """The columns of both, with `message` last. Where both have a column, the later one holds."""
    columns = earlier | later
    standing = _rows_keeping_earlier_verdict(earlier, later)
    for name in ("status", "message"):
        if standing:
            old, values = listed_values(earlier[name].values), listed_values(later[name].values)[:]
            for row in standing:
                values[row] = old[row]
            columns[name] = Column(name, Kind.CARGO, values)
    columns["message"] = columns.pop("message")
    return columns


def _rows_keeping_earlier_verdict(earlier: Verdict, later: Verdict) -> list[int]:
    """A verdict gives way to a later one, unless that knows less: it judged nothing, or checked no answer."""
    old, new = listed_values(earlier["status"].values), listed_values(later["status"].values)
    checks_answers = "cells_right" in later
    if Status.READ not in new and (checks_answers or Status.WRONG not in old):
        return []  # most batches have no such row, so the loop is skipped
    return [
        row
        for row, (before, now) in enumerate(zip(old, new, strict=True))
        if now == Status.READ or (before == Status.WRONG and not checks_answers and now != Status.MALFORMED)
    ]
