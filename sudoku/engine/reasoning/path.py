"""The way through a proper puzzle, in the order that people find things."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from sudoku import terms
from sudoku.engine.effort import Budget
from sudoku.engine.reasoning.deduce import Deduction, Position, deductions_to_next_digit, run_of_singles
from sudoku.grid import UNITS, Cells
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.techniques import REVEAL, Family, Option, Shape


class Move(NamedTuple):
    before: Position
    deduction: Deduction

    @property
    def after(self) -> Position:
        return self.before.after(self.deduction)

    @property
    def cells(self) -> tuple[int, ...]:
        """Those that it rests on."""
        if not self.deduction.links:
            return self.deduction.cells
        linked = (cell for link in self.deduction.links for cell in (*link.cells, *link.members))
        return tuple(dict.fromkeys([*self.deduction.cells, *linked]))


def moves_through(position: Position, solution: Cells, budget: Budget | None = None) -> Iterator[Move]:
    """The moves that fill the grid, found as they are asked for."""
    budget, may_nest = budget or Budget(), True
    while 0 in position.cells:
        move = None
        for move in starmap(Move, run_of_singles(position)):
            yield move
        if move:
            position = move.after
        if 0 not in position.cells:
            return
        found = deductions_to_next_digit(position, budget, may_nest)
        is_placed = bool(found and found[-1].placed)
        if is_placed:
            found = _without_detours(found)
        for deduction in found:
            yield Move(position, deduction)
            position = position.after(deduction)
        if not is_placed:
            may_nest = False  # a puzzle beyond the nested chains would cost the whole effort again at every cell
            move = Move(position, _reveal(position, solution))
            yield move
            position = move.after


def _reveal(position: Position, solution: Cells) -> Deduction:
    """The solution's digit for the first of the cells with the fewest candidates."""
    _, cell = min((mask.bit_count(), cell) for cell, mask in enumerate(position.masks) if mask)
    return Deduction(REVEAL, cells=(cell,), roles=(terms.HELD,), placed=(cell, solution[cell]), removed={})


def _without_detours(found: list[Deduction]) -> list[Deduction]:
    """Drop the deductions that the last one does not need. Nested nets stay, as they take long to find again."""
    if len(found) == 1:
        return found
    kept: list[Deduction] = []
    needed = [0] * 81
    for deduction in reversed(found):
        is_needed = any(needed[cell] & mask for cell, mask in deduction.removed.items())
        if not kept or is_needed or deduction.technique.options & Option.PATTERNS:
            kept.append(deduction)
            for cell, mask in _rests_on(deduction):
                needed[cell] |= mask
    return kept[::-1]


def _rests_on(deduction: Deduction) -> Iterator[tuple[int, int]]:
    """Cells, each with the candidates whose absence the deduction may rely on."""
    technique = deduction.technique
    if technique.shape is Shape.GRAVE or technique.options & Option.PATTERNS:
        yield from ((cell, ALL_DIGITS) for cell in range(81))
    yield from ((cell, ALL_DIGITS) for cell in deduction.having(*terms.HELD_ROLES))
    yield from ((cell, deduction.digits | deduction.subset) for unit in deduction.units for cell in UNITS[unit])
    for link in deduction.links:
        if link.is_true and link.reason in (terms.IN_CELL, terms.IN_SET):
            yield from ((cell, ALL_DIGITS) for cell in link.members or link.cells)
        elif link.is_true and link.reason < len(UNITS):
            yield from ((cell, BIT[link.digit]) for cell in UNITS[link.reason])
    if technique.family is Family.NET and deduction.subtype == terms.BY_CELL:
        yield deduction.choice, ALL_DIGITS
    elif technique.family is Family.NET and deduction.subtype == terms.BY_UNIT:
        unit, digit = terms.unit_and_digit(deduction.choice)
        yield from ((cell, BIT[digit]) for cell in UNITS[unit])
