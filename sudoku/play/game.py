"""The state of a game: givens, entries and pencil marks, with undo."""

from __future__ import annotations

from typing import NamedTuple

from sudoku.batch import Fault, Record
from sudoku.engine.path import Move
from sudoku.grid import CELL_NAMES, Cells, cells_to_string
from sudoku.marks import Marks, Position, candidates_of, cells_of
from sudoku.rules import BIT, candidate_masks, digits_of, find_conflicts

EMPTY = bytes(81)


def _with(cells: Cells, cell: int, digit: int) -> Cells:
    return cells[:cell] + bytes([digit]) + cells[cell + 1 :]


class State(NamedTuple):
    givens: Cells = EMPTY
    entries: Cells = EMPTY
    marks: tuple[int, ...] = (0,) * 81  # as the player made them. A digit on the board hides those that it rules out.

    @staticmethod
    def of(record: Record) -> State:
        """A puzzle with the entries or marks that came with it."""
        if record.sighting:
            return State(record.sighting.givens, record.sighting.entries)
        assert not isinstance(record.puzzle, Fault)
        givens, position = record.givens or cells_of(record.puzzle), record.puzzle
        entries = bytes(digit - given for digit, given in zip(cells_of(position), givens, strict=True))
        state = State(givens, entries)
        return state._replace(marks=tuple(candidates_of(position))) if isinstance(position, Marks) else state

    @property
    def cells(self) -> Cells:
        return bytes(map(max, self.givens, self.entries))

    @property
    def shown_marks(self) -> list[int]:
        triples = zip(self.cells, self.marks, candidate_masks(self.cells), strict=True)
        return [0 if digit else marks & candidates for digit, marks, candidates in triples]

    @property
    def position(self) -> Position:
        """A cell with no marks may take any of its candidates."""
        marks, candidates = self.shown_marks, candidate_masks(self.cells)
        masks = tuple(own or every for own, every in zip(marks, candidates, strict=True))
        return Marks(self.cells, masks) if any(marks) else self.cells

    @property
    def conflicts(self) -> set[int]:
        return {CELL_NAMES.index(name) for conflict in find_conflicts(self.cells) for name in conflict.cells}

    @property
    def is_solved(self) -> bool:
        return all(self.cells) and not self.conflicts

    def as_line(self) -> str:
        """HoDoKu's form, in which `+` marks an entry, and the candidates that are ruled out follow the cells."""
        cells = [
            f"+{entry}" if entry else text
            for entry, text in zip(self.entries, cells_to_string(self.givens), strict=True)
        ]
        pairs = zip(self.shown_marks, candidate_masks(self.cells), strict=True)
        gone = [digits_of(candidates & ~marks) if marks else [] for marks, candidates in pairs]
        deleted = [f"{digit}{cell // 9 + 1}{cell % 9 + 1}" for cell in range(81) for digit in gone[cell]]
        return f":0000:x:{''.join(cells)}:{' '.join(deleted)}::" if deleted or any(self.entries) else "".join(cells)


class Game:
    def __init__(self, state: State) -> None:
        self.state = state
        self._past: list[State] = []
        self._future: list[State] = []

    def set_given(self, cell: int, digit: int) -> None:
        self.change(givens=_with(self.state.givens, cell, digit), entries=_with(self.state.entries, cell, 0))

    def enter(self, cell: int, digit: int) -> None:
        """0 clears the entry, or else the marks. A given stays as it is."""
        if not digit and not self.state.cells[cell]:
            self._set_marks(cell, 0)
        elif not self.state.givens[cell]:
            self.change(entries=_with(self.state.entries, cell, digit))

    def may_mark(self, cell: int, digit: int) -> bool:
        return not self.state.cells[cell] and bool(candidate_masks(self.state.cells)[cell] & BIT[digit])

    def switch_mark(self, cell: int, digit: int) -> None:
        if self.may_mark(cell, digit):
            self._set_marks(cell, self.state.marks[cell] ^ BIT[digit])

    def fill_marks(self) -> None:
        """Mark the cells that have no marks. If there are none such, start every cell's marks afresh."""
        state, every = self.state, candidate_masks(self.state.givens)
        bare = [cell for cell, marks in enumerate(state.shown_marks) if not marks and not state.cells[cell]]
        self.change(marks=tuple(every[cell] if cell in bare or not bare else state.marks[cell] for cell in range(81)))

    def apply(self, move: Move) -> None:
        """A step that removes candidates fills in the marks, so that there is something to remove them from."""
        if move.deduction.placed:
            self.enter(*move.deduction.placed)
            return
        shown, every = self.state.shown_marks, candidate_masks(self.state.givens)
        marks = [self.state.marks[cell] if shown[cell] else every[cell] for cell in range(81)]
        self.change(marks=tuple(own & ~move.deduction.removed.get(cell, 0) for cell, own in enumerate(marks)))

    def undo(self) -> None:
        if self._past:
            self._future.append(self.state)
            self.state = self._past.pop()

    def redo(self) -> None:
        if self._future:
            self._past.append(self.state)
            self.state = self._future.pop()

    def change(self, **fields: Cells | tuple[int, ...]) -> None:
        changed = self.state._replace(**fields)  # type: ignore[arg-type]
        if changed != self.state:
            self._past.append(self.state)
            self.state, self._future = changed, []

    def _set_marks(self, cell: int, mask: int) -> None:
        self.change(marks=(*self.state.marks[:cell], mask, *self.state.marks[cell + 1 :]))
