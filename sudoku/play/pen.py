"""The player's tools: what a digit key does to the selected cells, and what is lit. Each method returns any notice."""

from enum import StrEnum

from sudoku.masks import BIT
from sudoku.play.game import Game, shown_candidates, shown_notes
from sudoku.play.selection import Selection

DIGIT_KEYS = {str(digit): digit for digit in range(10)} | {"backspace": 0, "delete": 0, "full_stop": 0}
LIGHT_KEY, COLOUR_KEY, PAIRS_KEY = "f", "o", "b"
NO_CANDIDATES = "No cell has candidates yet. Press a to fill them in."
NOTHING_LIT = "With marks, o colours the lit digit. To light one, press f and that digit."


class Mode(StrEnum):
    DIGITS = "Digits"
    MARKS = "Pencil marks"
    NOTES = "Notes"


class Pen:
    def __init__(self, game: Game) -> None:
        self.game, self.selection = game, Selection()
        self.mode = Mode.DIGITS
        self.chosen_digit = 0  # the one that is lit wherever the cursor is
        self.lights_pairs = False  # the cells that have two candidates
        self.prefix = ""  # LIGHT_KEY or COLOUR_KEY, while the key after it is awaited

    @property
    def lit_digit(self) -> int:
        return self.chosen_digit or self.game.state.cells[self.selection.cursor]

    def switch_to(self, mode: Mode) -> None:
        """Or back to digits, if that is the mode already."""
        self.mode = Mode.DIGITS if self.mode is mode else mode

    def put_out_lights(self) -> None:
        self.chosen_digit, self.lights_pairs = 0, False

    def after_prefix(self, key: str) -> str | None:
        """None if the key does not complete a prefix, and so has its usual meaning."""
        prefix, self.prefix, digit = self.prefix, "", DIGIT_KEYS.get(key)
        if prefix == COLOUR_KEY and digit is not None:
            return self._colour(digit)
        if prefix == LIGHT_KEY and key == PAIRS_KEY:
            self.lights_pairs = not self.lights_pairs
            return NO_CANDIDATES if self.lights_pairs and not any(shown_candidates(self.game.state)) else ""
        if prefix == LIGHT_KEY and digit:
            self.chosen_digit = 0 if digit == self.chosen_digit else digit
        elif prefix == LIGHT_KEY and (digit == 0 or key in (LIGHT_KEY, "escape")):
            self.put_out_lights()
        elif not prefix or key not in (prefix, "escape"):
            return None
        return ""

    def write(self, digit: int) -> str:
        """In several cells at once, a digit is always a mark."""
        state, cursor, cells = self.game.state, self.selection.cursor, self.selection.cells
        is_on_a_given = state.givens[cursor] and not self.selection.has_several
        if not digit:
            self.game.clear(cells)
        elif self.mode is Mode.DIGITS and not self.selection.has_several:
            self.game.enter(cursor, digit)
        elif not is_on_a_given:
            return self._mark(digit)
        return "That is a given. To change the givens, press e." if is_on_a_given else ""

    def _mark(self, digit: int) -> str:
        before, cells = self.game.state, self.selection.cells
        if all(before.cells[cell] for cell in cells):
            return "Those cells have digits." if len(cells) > 1 else "That cell has a digit. To clear it, press 0."
        if not self.game.markable(cells, digit, as_note=self.mode is Mode.NOTES):
            return (
                f"The rules allow no {digit} there."
                if before.rules
                else f"A digit on the board rules out {digit} there."
            )
        if self.mode is Mode.NOTES:
            self.game.switch_notes(cells, digit)
            return ""
        self.game.switch_marks(cells, digit)
        is_kept = self.game.state == before
        return "That is the cell's last candidate. To clear all of its marks, press 0." if is_kept else ""

    def _colour(self, colour: int) -> str:
        state, cells, digit = self.game.state, self.selection.cells, self.lit_digit
        if self.mode is Mode.DIGITS:
            self.game.colour(cells, colour)
            return ""
        if not digit:
            return NOTHING_LIT
        candidates, notes = shown_candidates(state), shown_notes(state)
        marked = [cell for cell in cells if (candidates[cell] | notes[cell]) & BIT[digit]]
        self.game.colour(marked, colour, digit)
        return "" if marked else f"No {digit} is marked there."
