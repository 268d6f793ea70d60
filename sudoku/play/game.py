"""A game under way: a puzzle with the player's entries and pencil marks, and undo.

Pencil marks are of two kinds, and a cell may have both.

    candidates  `Puzzle.marks`: all the digits that the cell can still take. The coach checks and uses them.
    notes       `Puzzle.notes`: whatever the player jots down, such as a digit's two places in a box

Both stay as the player made them. A digit on the board only hides those that it rules out.
"""

from collections.abc import Sequence
from typing import TypeVar

from sudoku.engine.reasoning.path import Move
from sudoku.grid import Cells
from sudoku.masks import BIT, candidate_masks, clashing_cells
from sudoku.puzzle import Puzzle

Value = TypeVar("Value")


def _shown(state: Puzzle, masks: Sequence[int | None]) -> list[int]:
    triples = zip(state.cells, masks, candidate_masks(state.cells), strict=True)
    return [mask & possible if mask and not digit else 0 for digit, mask, possible in triples]


def shown_candidates(state: Puzzle) -> list[int]:
    """The candidates that the board shows in each cell, with 0 for none."""
    return _shown(state, state.marks)


def held_candidates(state: Puzzle) -> list[int]:
    """The same, except that a cell keeps its candidates if all of them are hidden: the right one may be missing."""
    triples = zip(state.cells, shown_candidates(state), state.marks, strict=True)
    return [0 if digit else shown or marks or 0 for digit, shown, marks in triples]


def shown_notes(state: Puzzle) -> list[int]:
    return _shown(state, state.notes)


def is_solved(state: Puzzle) -> bool:
    return all(state.cells) and not clashing_cells(state.cells)


def _with_digit(cells: Cells, cell: int, digit: int) -> Cells:
    return cells[:cell] + bytes([digit]) + cells[cell + 1 :]


def _with_value(values: tuple[Value, ...], cell: int, value: Value) -> tuple[Value, ...]:
    return (*values[:cell], value, *values[cell + 1 :])


def _with_marks(state: Puzzle, cell: int, candidates: int | None, notes: int) -> Puzzle:
    return state._replace(
        marks=_with_value(state.marks, cell, candidates or None), notes=_with_value(state.notes, cell, notes)
    )


class Game:
    def __init__(self, state: Puzzle) -> None:
        self.state = state
        self._past: list[Puzzle] = []
        self._future: list[Puzzle] = []

    @property
    def has_moves(self) -> bool:
        return bool(self._past)

    def set_given(self, cell: int, digit: int) -> None:
        givens, entries = _with_digit(self.state.givens, cell, digit), _with_digit(self.state.entries, cell, 0)
        self._change(self.state._replace(givens=givens, entries=entries))

    def enter(self, cell: int, digit: int) -> None:
        """0 clears the entry, or else the marks. A given stays as it is."""
        if not digit and not self.state.cells[cell]:
            self._change(_with_marks(self.state, cell, None, 0))
        elif not self.state.givens[cell]:
            self._change(self.state._replace(entries=_with_digit(self.state.entries, cell, digit)))

    def may_mark(self, cell: int, digit: int) -> bool:
        return not self.state.cells[cell] and bool(candidate_masks(self.state.cells)[cell] & BIT[digit])

    def is_last_candidate(self, cell: int, digit: int) -> bool:
        """Rubbed out, it would leave the cell looking as if it had never been marked."""
        return shown_candidates(self.state)[cell] == BIT[digit] and not self.state.notes[cell] & BIT[digit]

    def switch_mark(self, cell: int, digit: int) -> None:
        """Rub the digit out, or else add it: as a candidate if the cell has some, and otherwise as a note.

        A digit that is both loses its note first, so that rubbing out a note is never a mistake.
        """
        if not self.may_mark(cell, digit) or self.is_last_candidate(cell, digit):
            return
        candidates, notes, bit = self.state.marks[cell] or 0, self.state.notes[cell], BIT[digit]
        if notes & bit:
            notes &= ~bit
        elif candidates & bit:
            candidates &= ~bit
        elif candidates:
            candidates |= bit
        else:
            notes |= bit
        self._change(_with_marks(self.state, cell, candidates, notes))

    def cells_without_candidates(self) -> list[int]:
        """One whose candidates are all hidden by a wrong entry still has them."""
        cells = self.state.cells
        return [cell for cell, candidates in enumerate(self.state.marks) if not candidates and not cells[cell]]

    def fill_candidates(self) -> None:
        """In the cells that have none, or else afresh in every cell. The notes stay among them."""
        # The entries rule nothing out here, so that a wrong one costs no candidate once it is taken back.
        marks, possible = list(self.state.marks), candidate_masks(self.state.givens)
        for cell in self.cells_without_candidates() or range(81):
            if not self.state.givens[cell]:
                marks[cell] = possible[cell] or None
        self._change(self.state._replace(marks=tuple(marks)))

    def apply(self, move: Move) -> None:
        """A cell that is to lose a candidate gets its candidates first, so that the loss is on the board."""
        if move.deduction.placed:
            self.enter(*move.deduction.placed)
            return
        state, shown, possible = self.state, shown_candidates(self.state), candidate_masks(self.state.givens)
        for cell, removed in move.deduction.removed.items():
            candidates = state.masks[cell] if shown[cell] else possible[cell]
            state = _with_marks(state, cell, candidates & ~removed, state.notes[cell] & ~removed)
        self._change(state)

    def undo(self) -> None:
        if self._past:
            self._future.append(self.state)
            self.state = self._past.pop()

    def redo(self) -> None:
        if self._future:
            self._past.append(self.state)
            self.state = self._future.pop()

    def _change(self, changed: Puzzle) -> None:
        if changed != self.state:
            self._past.append(self.state)
            self.state, self._future = changed, []
