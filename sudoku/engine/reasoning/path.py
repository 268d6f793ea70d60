"""The way through a proper puzzle, in the order that people find things."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from sudoku import terms
from sudoku.engine.effort import Budget
from sudoku.engine.reasoning.deduce import deductions_to_next_digit, run_of_singles
from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.grid import Cells
from sudoku.techniques import REVEAL


class Move(NamedTuple):
    before: Position
    deduction: Deduction

    @property
    def after(self) -> Position:
        return self.before.after(self.deduction)

    @property
    def cells(self) -> tuple[int, ...]:
        """The cells that the move rests on."""
        found = self.deduction
        if not found.links and not found.clues:
            return found.cells
        linked = (cell for link in found.links for cell in (*link.cells, *link.members, *link.places))
        return tuple(dict.fromkeys([*found.cells, *linked, *(cell for clue in found.clues for cell in clue.cells)]))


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
