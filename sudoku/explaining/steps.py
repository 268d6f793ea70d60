"""The steps through a proper puzzle, in the order that people find things."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from sudoku.engine.deduce import Deduction, Link, Progress, all_deductions, deductions_to_next_digit
from sudoku.engine.solve import solve_one
from sudoku.explaining.sentences import REVEAL, name_of, sentence, where_to_look
from sudoku.grid import CELL_NAMES, UNIT_NAMES, UNITS, Cells
from sudoku.kernel.logic import layout as t
from sudoku.marks import Marks, Position, cells_of
from sudoku.result import Change, Status
from sudoku.rules import ALL_DIGITS, BIT, digits_of
from sudoku.techniques import TEACHING

# Techniques that rest on which candidates their cells have, as the others rest on a digit's places.
BY_CELLS = {t.NAKED_SINGLE, t.NAKED_PAIR, t.NAKED_TRIPLE, t.NAKED_QUAD, t.XY_WING, t.XYZ_WING, t.W_WING}
BY_CELLS |= {t.UNIQUE_RECTANGLE, t.UNIQUE_LOOP, t.ALIGNED_PAIR, t.ALIGNED_TRIPLET}


class Step(NamedTuple):
    """One step of an explanation. It places a digit or removes candidates."""

    technique: str
    message: str
    cells: tuple[str, ...]  # those that the step rests on
    placed: Change | None
    removed: tuple[Change, ...]
    candidates: dict[str, list[int]]  # of the cells that it rests on or changes, before it
    chain: tuple[dict[str, Any], ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The keys and values of the command's JSON."""
        changes = {"placed": self.placed and self.placed._asdict(), "removed": [c._asdict() for c in self.removed]}
        return {**self._asdict(), "cells": list(self.cells), **changes, "chain": list(self.chain)}


class Move(NamedTuple):
    before: Progress
    deduction: Deduction

    @property
    def cells(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys([*self.deduction.cells, *(link.cell for link in self.deduction.links)]))

    def step(self) -> Step:
        found, touched = self.deduction, dict.fromkeys([*self.cells, *self.deduction.removed])
        return Step(
            name_of(found.technique),
            sentence(found),
            tuple(CELL_NAMES[cell] for cell in self.cells),
            found.placed and Change(CELL_NAMES[found.placed[0]], found.placed[1]),
            tuple(Change(CELL_NAMES[cell], digit) for cell, mask in found.removed.items() for digit in digits_of(mask)),
            {CELL_NAMES[cell]: digits_of(self.before.masks[cell]) for cell in touched},
            tuple(map(_as_data, found.links)),
        )

    def nudge(self) -> dict[str, str]:
        name, where = name_of(self.deduction.technique), where_to_look(self.deduction)
        message = f"Try this technique: {name}, {where}."
        if self.deduction.technique == REVEAL:
            message = "No technique that is known here applies."
        return {"technique": name, "where": where, "message": message}


def _as_data(link: Link) -> dict[str, Any]:
    if link.reason >= t.BY_TECHNIQUE:
        reason = name_of(link.reason - t.BY_TECHNIQUE)
    else:
        reason = [*UNIT_NAMES, "cell", "assumed"][link.reason]
    data = {"branch": link.branch, "cell": CELL_NAMES[link.cell], "digit": link.digit, "true": link.is_true}
    data |= {"reason": reason, "from": list(link.parents)}
    return data | {"chain": list(map(_as_data, link.nested))} if link.nested else data


def moves_through(board: Progress, solution: Cells, digits: int | None = None) -> Iterator[Move]:
    """The moves that place the next so many digits, or all of them. Each is applied to the board."""
    techniques = TEACHING
    for _ in range(board.cells.count(0))[:digits]:
        found = deductions_to_next_digit(board, techniques)
        is_placed = bool(found and found[-1].placed)
        for deduction in _without_detours(found) if is_placed else found:
            yield Move(board.copy(), deduction)
            board.apply(deduction)
        if not is_placed:
            # A puzzle beyond the nested chains would cost the whole effort again at every cell.
            techniques = TEACHING[: TEACHING.index(t.NESTED_CHAINS)]
            cell = min((cell for cell in range(81) if board.masks[cell]), key=lambda c: board.masks[c].bit_count())
            reveal = Deduction(REVEAL, 0, 0, 0, 0, (), (), (cell,), 0, (cell, solution[cell]), {})
            yield Move(board.copy(), reveal)
            board.apply(reveal)


def _without_detours(found: list[Deduction]) -> list[Deduction]:
    """Drop the deductions that the last one does not need. Nets are too dear to find twice, and stay."""
    if len(found) == 1:
        return found
    kept: list[Deduction] = []
    needed = [0] * 81
    for deduction in reversed(found):
        is_dear = deduction.technique >= t.DYNAMIC_PLUS
        if not kept or is_dear or any(needed[cell] & mask for cell, mask in deduction.removed.items()):
            kept.append(deduction)
            for cell, mask in _rests_on(deduction):
                needed[cell] |= mask
    return kept[::-1]


def _rests_on(d: Deduction) -> Iterator[tuple[int, int]]:
    """Cells, each with the candidates whose absence the deduction may rely on."""
    if d.technique == t.BUG or d.technique >= t.DYNAMIC_PLUS:
        yield from ((cell, ALL_DIGITS) for cell in range(81))
    if d.technique in BY_CELLS:
        yield from ((cell, ALL_DIGITS) for cell in d.cells[: 2 if d.technique == t.W_WING else None])
    yield from ((cell, d.digits | d.subset) for unit in d.units for cell in UNITS[unit])
    strong = [(link.reason, link.cell, link.digit) for link in d.links if link.is_true and link.reason != t.ASSUMED]
    if d.technique >= t.MULTIPLE and d.variant in (t.BY_CELL, t.BY_UNIT):
        strong.append((t.IN_CELL, d.extra, 0) if d.variant == t.BY_CELL else (d.extra // 9 - 9, 0, d.extra % 9 + 1))
    for reason, own, digit in strong:
        yield from [(own, ALL_DIGITS)] if reason == t.IN_CELL else ((cell, BIT[digit]) for cell in UNITS[reason])


def instances(position: Position, technique: int) -> list[Move]:
    """Every instance of one technique in a position that has one solution."""
    board = Progress(position)
    givens_decide = not isinstance(position, Marks) or solve_one(cells_of(position)).status is Status.UNIQUE
    return [Move(board, deduction) for deduction in all_deductions(board, technique, givens_decide)]
