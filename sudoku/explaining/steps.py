"""A move as plain data, with its words."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Link
from sudoku.explaining.chains import reason_of
from sudoku.explaining.notation import eureka
from sudoku.explaining.sentences import sentence, where_to_look
from sudoku.grid import CELL_NAMES, cells_to_string
from sudoku.masks import digits_of
from sudoku.result import Change
from sudoku.techniques import REVEAL
from sudoku.terms import ASSUMED, IN_CELL, IN_SET

REASONS = {IN_CELL: "cell", ASSUMED: "assumed", IN_SET: "set"}


class StepFields(NamedTuple):
    technique: str
    message: str
    cells: tuple[str, ...]  # the cells that the step rests on
    placed: Change | None
    removed: tuple[Change, ...]
    candidates: dict[str, list[int]]  # before the step, for the cells that it rests on or changes
    chain: tuple[dict[str, Any], ...]
    notation: str
    grid: str  # the digits before the step


class Step(StepFields):
    """One step of an explanation. It places a digit or removes candidates."""

    _move: Move | None = None  # used to draw the step; None if it was made from its fields, as by `_replace`

    def to_dict(self) -> dict[str, Any]:
        """The keys and values of the command's JSON."""
        changes = {"placed": self.placed and self.placed._asdict(), "removed": [c._asdict() for c in self.removed]}
        return {**self._asdict(), "cells": list(self.cells), **changes, "chain": list(self.chain)}


@cache
def _digits(mask: int) -> tuple[int, ...]:
    return tuple(digits_of(mask))


def candidates_in(move: Move) -> dict[str, list[int]]:
    """The candidates, before the move, of the cells that it rests on or changes."""
    masks = move.before.masks
    return {CELL_NAMES[cell]: list(_digits(masks[cell])) for cell in (*move.cells, *move.deduction.removed)}


def step_of(move: Move) -> Step:
    found = move.deduction
    step = Step(
        found.technique.name,
        sentence(move),
        tuple([CELL_NAMES[cell] for cell in move.cells]),
        found.placed and Change(CELL_NAMES[found.placed[0]], found.placed[1]),
        tuple([Change(CELL_NAMES[cell], digit) for cell, mask in found.removed.items() for digit in _digits(mask)]),
        candidates_in(move),
        tuple(map(_as_data, found.links)),
        eureka(move),
        cells_to_string(move.before.cells),
    )
    step._move = move
    return step


def nudge_of(move: Move, later: Sequence[Move] = ()) -> dict[str, str]:
    """A nudge: the move's technique and where to look for it.

    A variant's first step often only updates pencil marks, so its nudge also names the hardest of the `later` moves if
    that has a higher grade.
    """
    from sudoku.explaining.definitions import DEFINITIONS  # here, since only a nudge needs them

    name, where = move.deduction.technique.name, where_to_look(move.deduction, move.before)
    if move.deduction.technique is REVEAL:
        message = "No technique that is known here applies."
    else:
        message = f"Try this technique: {name}, {where}. {DEFINITIONS[name]}"
    hardest = max([move, *later], key=lambda own: own.deduction.technique.teaching)
    if move.before.geometry.rules and hardest.deduction.technique.grade.rank > move.deduction.technique.grade.rank:
        place = where_to_look(hardest.deduction, hardest.before)
        message += f" The hardest step before the next digit is this: {hardest.deduction.technique.name}, {place}."
    return {"technique": name, "where": where, "message": message}


def _as_data(link: Link) -> dict[str, Any]:
    names = [CELL_NAMES[cell] for cell in link.cells]
    data: dict[str, Any] = {"branch": link.branch, "cell": names[0] if len(names) == 1 else None, "cells": names}
    data |= {"digit": link.digit, "true": link.is_true, "from": list(link.parents)}
    data["reason"] = link.technique.name if link.technique else REASONS.get(link.reason) or reason_of(link)
    if link.members:
        data["set"] = [CELL_NAMES[cell] for cell in link.members]
    if link.nested:
        data["chain"] = list(map(_as_data, link.nested))
    return data
