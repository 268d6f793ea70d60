"""A game under way: a puzzle with the player's entries and pencil marks, and undo.

The marks stay as the player made them. A digit on the board only hides those that it rules out.
"""

from collections.abc import Sequence

from sudoku.engine.path import Move
from sudoku.grid import CELL_NAMES, Cells, cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.rules import BIT, candidate_masks, digits_of, find_conflicts


def shown_marks(state: Puzzle) -> list[int]:
    """The marks that the board shows in each cell, with 0 for none."""
    triples = zip(state.cells, state.marks, candidate_masks(state.cells), strict=True)
    return [marks & candidates if marks and not digit else 0 for digit, marks, candidates in triples]


def cells_in_conflict(state: Puzzle) -> set[int]:
    return {CELL_NAMES.index(name) for conflict in find_conflicts(state.cells) for name in conflict.cells}


def is_solved(state: Puzzle) -> bool:
    return all(state.cells) and not cells_in_conflict(state)


def as_line(state: Puzzle) -> str:
    """HoDoKu's form, in which `+` marks an entry, and the candidates that are ruled out follow the cells."""
    pairs = zip(state.entries, cells_to_string(state.givens), strict=True)
    cells = "".join(f"+{entry}" if entry else given for entry, given in pairs)
    deleted = []
    for cell, (marks, candidates) in enumerate(zip(shown_marks(state), candidate_masks(state.cells), strict=True)):
        if marks:
            deleted += [f"{digit}{cell // 9 + 1}{cell % 9 + 1}" for digit in digits_of(candidates & ~marks)]
    return f":0000:x:{cells}:{' '.join(deleted)}::" if deleted or state.is_game else cells


def _with(cells: Cells, cell: int, digit: int) -> Cells:
    return cells[:cell] + bytes([digit]) + cells[cell + 1 :]


class Game:
    def __init__(self, state: Puzzle) -> None:
        self.state = state
        self._past: list[Puzzle] = []
        self._future: list[Puzzle] = []

    def set_given(self, cell: int, digit: int) -> None:
        givens, entries = _with(self.state.givens, cell, digit), _with(self.state.entries, cell, 0)
        self._change(self.state._replace(givens=givens, entries=entries))

    def enter(self, cell: int, digit: int) -> None:
        """0 clears the entry, or else the marks. A given stays as it is."""
        if not digit and not self.state.cells[cell]:
            self._mark_cell(cell, 0)
        elif not self.state.givens[cell]:
            self._change(self.state._replace(entries=_with(self.state.entries, cell, digit)))

    def may_mark(self, cell: int, digit: int) -> bool:
        return not self.state.cells[cell] and bool(candidate_masks(self.state.cells)[cell] & BIT[digit])

    def switch_mark(self, cell: int, digit: int) -> None:
        if self.may_mark(cell, digit):
            self._mark_cell(cell, (self.state.marks[cell] or 0) ^ BIT[digit])

    def fill_marks(self) -> None:
        """Mark the cells that have no marks. If there are none such, start every cell's marks afresh."""
        state, every = self.state, candidate_masks(self.state.givens)
        bare = [cell for cell, marks in enumerate(shown_marks(state)) if not marks and not state.cells[cell]]
        self._mark_all([every[cell] if cell in bare or not bare else state.marks[cell] for cell in range(81)])

    def apply(self, move: Move) -> None:
        """A step that removes candidates fills in the marks, so that there is something to remove them from."""
        if move.deduction.placed:
            self.enter(*move.deduction.placed)
            return
        shown, every = shown_marks(self.state), candidate_masks(self.state.givens)
        marks = [own if shown[cell] else every[cell] for cell, own in enumerate(self.state.masks)]
        self._mark_all([own & ~move.deduction.removed.get(cell, 0) for cell, own in enumerate(marks)])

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

    def _mark_cell(self, cell: int, mask: int) -> None:
        self._mark_all([*self.state.marks[:cell], mask, *self.state.marks[cell + 1 :]])

    def _mark_all(self, masks: Sequence[int | None]) -> None:
        """A cell whose last mark is rubbed out is unmarked, and open to any digit again."""
        self._change(self.state._replace(marks=tuple(mask or None for mask in masks)))
