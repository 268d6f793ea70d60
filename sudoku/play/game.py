"""A game under way: a puzzle with the player's entries, pencil marks and colours.

Pencil marks are of two kinds, and a cell may have both.

    candidates  `Puzzle.marks`: all the digits that the cell can still take. The coach checks and uses them.
    notes       `Puzzle.notes`: whatever the player jots down, such as a digit's two places in a box

Both stay as the player made them. A digit on the board only hides those that it rules out.
"""

from collections.abc import Collection, Sequence
from typing import TypeVar

from sudoku.engine.reasoning.path import Move
from sudoku.grid import Cells
from sudoku.masks import BIT
from sudoku.play.allowed import cells_in_conflict, first_candidates, left_by_digits, possible
from sudoku.play.colours import NO_COLOURS, WHOLE_CELL, Colours, colour_of, coloured
from sudoku.play.history import History, Snapshot
from sudoku.puzzle import Puzzle

Value = TypeVar("Value")


def _shown(state: Puzzle, masks: Sequence[int | None], left: Sequence[int]) -> list[int]:
    triples = zip(state.cells, masks, left, strict=True)
    return [mask & allowed if mask and not digit else 0 for digit, mask, allowed in triples]


def shown_candidates(state: Puzzle) -> list[int]:
    """The candidates that the board shows in each cell, with 0 for none."""
    return _shown(state, state.marks, possible(state))


def held_candidates(state: Puzzle) -> list[int]:
    """The same, except that a cell keeps its candidates if all of them are hidden: the right one may be missing."""
    triples = zip(state.cells, shown_candidates(state), state.marks, strict=True)
    return [0 if digit else shown or marks or 0 for digit, shown, marks in triples]


def shown_notes(state: Puzzle) -> list[int]:
    """No clue is worked through for them, since that is the player's to do."""
    return _shown(state, state.notes, left_by_digits(state))


def is_solved(state: Puzzle) -> bool:
    return all(state.cells) and not cells_in_conflict(state)


def _with_digit(cells: Cells, cell: int, digit: int) -> Cells:
    return cells[:cell] + bytes([digit]) + cells[cell + 1 :]


def _with_value(values: tuple[Value, ...], cell: int, value: Value) -> tuple[Value, ...]:
    return (*values[:cell], value, *values[cell + 1 :])


def _with_marks(state: Puzzle, cell: int, candidates: int | None, notes: int) -> Puzzle:
    return state._replace(
        marks=_with_value(state.marks, cell, candidates or None), notes=_with_value(state.notes, cell, notes)
    )


class Game:
    """Each of its moves is one step of undo, however many cells it changes."""

    def __init__(self, state: Puzzle, colours: Colours = NO_COLOURS) -> None:
        self.history = History(Snapshot(state, colours))

    @property
    def state(self) -> Puzzle:
        return self.history.now.state

    @property
    def colours(self) -> Colours:
        return self.history.now.colours

    @property
    def doubts(self) -> list[int]:
        """The cells that were hard to read in a picture, and that the player has yet to confirm."""
        return [cell for cell, is_doubtful in enumerate(self.history.now.doubts) if is_doubtful]

    def confirm_all(self) -> None:
        self._change(self.state, confirmed=self.doubts)

    @property
    def has_moves(self) -> bool:
        return bool(self.history.past)

    def set_given(self, cell: int, digit: int) -> None:
        givens, entries = _with_digit(self.state.givens, cell, digit), _with_digit(self.state.entries, cell, 0)
        self._change(self.state._replace(givens=givens, entries=entries), confirmed=[cell])

    def enter(self, cell: int, digit: int) -> None:
        """0 clears the cell. A given stays as it is."""
        if not digit:
            self.clear([cell])
        elif not self.state.givens[cell]:
            self._change(self.state._replace(entries=_with_digit(self.state.entries, cell, digit)), confirmed=[cell])

    def clear(self, cells: Collection[int]) -> None:
        """Their entries if there are any, or else their marks, or else their colours."""
        state, blanks = self.state, [cell for cell in cells if not self.state.givens[cell]]
        if any(state.entries[cell] for cell in cells):
            entries = bytes(0 if cell in cells else entry for cell, entry in enumerate(state.entries))
            self._change(state._replace(entries=entries), confirmed=blanks)
            return
        for cell in blanks:
            state = _with_marks(state, cell, None, 0)
        targets = [(cell, digit) for cell in cells for digit in range(10) if digit or state == self.state]
        self._change(state, coloured(self.colours, targets, 0), confirmed=blanks)

    def markable(self, cells: Collection[int], digit: int, as_note: bool = False) -> list[int]:
        """Those of the cells that are open, and in which this mark would not be hidden."""
        state, bit = self.state, BIT[digit]
        digits, for_notes, for_candidates = state.cells, left_by_digits(state), possible(state)

        def allowed(cell: int) -> int:
            is_note = as_note or not state.marks[cell] or state.notes[cell] & bit
            return for_notes[cell] if is_note else for_candidates[cell]

        return [cell for cell in cells if not digits[cell] and allowed(cell) & bit]

    def switch_marks(self, cells: Collection[int], digit: int) -> None:
        """Rub the digit out, or else add it: as a candidate where a cell has some, and otherwise as a note.

        It is rubbed out if it is a candidate in any of the cells, or a note in them all. A digit that is both loses
        its note first, so that rubbing out a note is never a mistake. A last candidate stays, since its cell would
        look as if it had never been marked.
        """
        state, bit, shown = self.state, BIT[digit], shown_candidates(self.state)
        cells = self.markable(cells, digit)
        rubs_out = any(shown[cell] & bit for cell in cells) or all(state.notes[cell] & bit for cell in cells)
        for cell in cells:
            candidates, notes = state.marks[cell] or 0, state.notes[cell]
            if rubs_out and notes & bit:
                notes &= ~bit
            elif rubs_out:
                candidates = candidates if shown[cell] == bit else candidates & ~bit
            elif candidates:
                candidates |= bit
            else:
                notes |= bit
            state = _with_marks(state, cell, candidates, notes)
        self._change(state)

    def switch_notes(self, cells: Collection[int], digit: int) -> None:
        """Add the note to the cells that lack it, or else rub it out of them all. The candidates stay as they are."""
        notes, bit, cells = list(self.state.notes), BIT[digit], self.markable(cells, digit, as_note=True)
        rubs_out = all(notes[cell] & bit for cell in cells)
        for cell in cells:
            notes[cell] = notes[cell] & ~bit if rubs_out else notes[cell] | bit
        self._change(self.state._replace(notes=tuple(notes)))

    def colour(self, cells: Collection[int], colour: int, digit: int = WHOLE_CELL) -> None:
        """The cells, or one digit's marks in them. To give them the colour that they all have takes it off."""
        if all(colour_of(self.colours, cell, digit) == colour for cell in cells):
            colour = 0
        self._change(self.state, coloured(self.colours, [(cell, digit) for cell in cells], colour))

    def cells_without_candidates(self) -> list[int]:
        """One whose candidates are all hidden by a wrong entry still has them."""
        cells = self.state.cells
        return [cell for cell, candidates in enumerate(self.state.marks) if not candidates and not cells[cell]]

    def fill_candidates(self) -> None:
        """In the cells that have none, or else afresh in every cell. The notes stay among them."""
        # The entries rule nothing out here, so that a wrong one costs no candidate once it is taken back.
        marks, first = list(self.state.marks), first_candidates(self.state)
        for cell in self.cells_without_candidates() or range(81):
            if not self.state.givens[cell]:
                marks[cell] = first[cell] or None
        self._change(self.state._replace(marks=tuple(marks)))

    def apply(self, move: Move) -> None:
        """A cell that is to lose a candidate gets its candidates first, so that the loss is on the board."""
        if move.deduction.placed:
            self.enter(*move.deduction.placed)
            return
        state, shown, allowed = self.state, shown_candidates(self.state), first_candidates(self.state)
        for cell, removed in move.deduction.removed.items():
            candidates = state.masks[cell] if shown[cell] else allowed[cell]
            state = _with_marks(state, cell, candidates & ~removed, state.notes[cell] & ~removed)
        self._change(state)

    def undo(self) -> None:
        self.history.undo()

    def redo(self) -> None:
        self.history.redo()

    def _change(self, state: Puzzle, colours: Colours | None = None, confirmed: Collection[int] = ()) -> None:
        doubts = tuple(0 if cell in confirmed else doubt for cell, doubt in enumerate(self.history.now.doubts))
        self.history.move_to(Snapshot(state, colours or self.colours, doubts))
