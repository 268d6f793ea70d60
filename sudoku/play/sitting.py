"""One game at the board, with no screen: what each key does to it, and what is then to be shown."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Protocol, TypeVar

from sudoku.explaining.highlights import highlights
from sudoku.explaining.walk import Scene, scenes_of
from sudoku.masks import BIT, clashing_cells
from sudoku.play import coach
from sudoku.play.board import ShownStep, View
from sudoku.play.clock import Clock
from sudoku.play.coach import Advice
from sudoku.play.game import Game, is_solved, shown_candidates, shown_notes
from sudoku.play.saved import Saved
from sudoku.play.saves import SaveFile
from sudoku.puzzle import NO_NOTES, Puzzle
from sudoku.result import Grade
from sudoku.techniques import Family

Value = TypeVar("Value")

THINKING = "Thinking... The first time, this takes some seconds. You can go on playing."
UNSORTED_NOTES = (
    "An earlier version saved this game, and did not tell notes from candidates. Its marks are all here, as notes."
)
FORKED = "Another board has moved in this game, so this one goes on in a file of its own. Press g to see both."
MAY_BE_MISREAD = "Some cells with ? were hard to read in the picture. Type in what you wrote there, and ask again."
AFRESH = "The candidates have been started afresh. Press u to have yours back."
CURSOR_STEPS = {"left": -1, "right": 1, "space": 1, "up": -9, "down": 9}
DIGIT_KEYS = {str(digit): digit for digit in range(10)} | {"backspace": 0, "delete": 0, "full_stop": 0}


class Later(Protocol):
    """Does slow work on another thread, so that the player can go on, and then calls `then` on this one."""

    def __call__(self, work: Callable[[], Value], then: Callable[[Value], None]) -> None: ...


class Sitting:
    def __init__(self, state: Puzzle, path: Path, later: Later, doubts: Collection[int], is_editing: bool) -> None:
        self.game, self.file, self._later = Game(state), SaveFile(path), later
        found = self.file.found or Saved(state)
        self.clock, self.hints, self.grade = Clock(found.seconds), found.hints, found.grade
        self.doubts = set(doubts)
        self.cursor = 0
        self.is_marking = False
        self.is_editing = is_editing
        self.chosen_digit = 0  # the one that is lit wherever the cursor is
        self.is_choosing_digit = False
        self.advice = Advice("")
        self.scenes: list[Scene] = []  # of the hint's step, once that is shown
        self.scene_index = 0
        self.notice = ""  # until the next key
        self.trouble = ""  # with saving
        self._question = 0  # counts changes and requests, so that an answer that comes too late is dropped
        self._hinted: set[Puzzle] = set()  # the positions whose hint has been counted
        self.tell_of(found)

    def tell_of(self, opened: Saved) -> None:
        """Say whatever the player should know about how a saved game was read."""
        if opened.has_unsorted_notes:
            self.notice = UNSORTED_NOTES

    def begin(self) -> None:
        self.save()
        if not self.is_editing:
            self._ask(_greeting, meanwhile="")
            self._find_grade()

    def as_saved(self) -> Saved:
        return Saved(self.game.state, self.grade, self.clock.seconds, self.hints)

    def save(self) -> None:
        path = self.file.path
        try:
            self.file.keep(self.as_saved())
        except OSError as error:
            self.trouble = f"The game cannot be saved: {error.strerror}. Quit with q to have it printed."
            return
        self.trouble = ""
        if self.file.path != path:
            self.notice = FORKED

    @property
    def is_under_way(self) -> bool:
        return not self.is_editing and not is_solved(self.game.state)

    def press(self, key: str) -> None:
        before, self.notice = self.game.state, ""
        was_choosing_digit, self.is_choosing_digit = self.is_choosing_digit, False
        if was_choosing_digit and key in DIGIT_KEYS:
            self.chosen_digit = 0 if DIGIT_KEYS[key] == self.chosen_digit else DIGIT_KEYS[key]
        elif was_choosing_digit and key in ("f", "escape"):
            self.chosen_digit = 0
        elif key in DIGIT_KEYS:
            self._type(DIGIT_KEYS[key])
        elif key in CURSOR_STEPS:
            self.cursor = (self.cursor + CURSOR_STEPS[key]) % 81
        else:
            self._command(key)
        if self.game.state != before:
            self.forget_advice()
            if self.game.state.givens != before.givens:
                self._find_grade()
            self.save()

    def _command(self, key: str) -> None:
        match key:
            case "h":
                self._hint()
            case "tab":
                self._turn_scene(1)
            case "shift+tab":
                self._turn_scene(-1)
            case "c":
                self._ask(coach.check)
            case "m":
                self.is_marking = not self.is_marking
            case "a":
                self._fill_candidates()
            case "f":
                self.is_choosing_digit = True
            case "u":
                self.game.undo()
            case "r":
                self.game.redo()
            case "e" | "enter" if self.is_editing:
                self.forget_advice()
                self.is_editing = False  # at once, so that a digit typed while the givens are checked is an entry
                self._ask(_greeting)
            case "e":
                self.forget_advice()
                self.is_editing = True
            case "escape" if self.advice.text:
                self.forget_advice()
            case "escape":
                self.chosen_digit = 0

    def _type(self, digit: int) -> None:
        cell, state = self.cursor, self.game.state
        settles_a_doubt = state.givens[cell] and cell in self.doubts and not self.is_marking
        if self.is_editing or settles_a_doubt:
            self.game.set_given(cell, digit)
        elif state.givens[cell]:
            self.notice = "That is a given. To change the givens, press e."
        elif not self.is_marking or not digit:
            self.game.enter(cell, digit)
        elif state.entries[cell]:
            self.notice = "That cell has a digit. To clear it, press 0."
        elif self.game.is_last_candidate(cell, digit):
            self.notice = "That is the cell's last candidate. To clear all of its marks, press 0."
        elif self.game.may_mark(cell, digit):
            self.game.switch_mark(cell, digit)
        else:
            self.notice = f"A digit on the board rules out {digit} there."
        if self.game.state.cells[cell] == digit:
            self.doubts.discard(cell)

    def _fill_candidates(self) -> None:
        before, is_afresh = shown_candidates(self.game.state), not self.game.cells_without_candidates()
        self.game.fill_candidates()
        if is_afresh and shown_candidates(self.game.state) != before:
            self.notice = AFRESH

    def _hint(self) -> None:
        """First the nudge, then the step, and then the step is applied."""
        if not self.advice.move:
            self._ask(coach.hint)
        elif not self.scenes:
            self.scenes = scenes_of(self.advice.move)
        else:
            if self.advice.move.deduction.placed:
                self.cursor = self.advice.move.deduction.placed[0]
            self.game.apply(self.advice.move)

    def _turn_scene(self, distance: int) -> None:
        if self.scenes:
            self.scene_index = (self.scene_index + distance) % len(self.scenes)

    def forget_advice(self) -> None:
        self.advice, self.scenes, self.scene_index = Advice(""), [], 0
        self._question += 1

    def _ask(self, question: Callable[[Puzzle], Advice], meanwhile: str = THINKING) -> None:
        if self.advice.text == THINKING:
            return
        self.forget_advice()
        self.advice = Advice(meanwhile)
        number, state = self._question, self.game.state

        def take(advice: Advice) -> None:
            if number != self._question:
                return
            if advice.is_proper and advice.faults & self.doubts:
                advice = Advice(MAY_BE_MISREAD)
            elif question is coach.check and advice.is_proper and self.doubts:
                advice = advice._replace(text=f"{advice.text} {MAY_BE_MISREAD}")
            self.advice, self.is_editing = advice, not advice.is_proper
            if advice.move and state not in self._hinted:
                self._hinted.add(state)
                self.hints += 1
                self.save()

        self._later(lambda: question(state), take)

    def _find_grade(self) -> None:
        state = self.game.state

        def take(grade: Grade | None) -> None:
            if self.game.state.givens == state.givens and grade != self.grade:
                self.grade = grade
                self.save()

        self._later(lambda: coach.grade(state), take)

    def view(self) -> View:
        state, move = self.game.state, self.advice.move
        candidates, notes = shown_candidates(state), shown_notes(state)
        faults = clashing_cells(state.cells) | self.advice.faults
        if not move or not self.scenes:
            lit_digit = self.chosen_digit or state.cells[self.cursor]
            return View(state, candidates, notes, self.cursor, lit_digit, faults, self.doubts, None)
        step = ShownStep(highlights(move), self.scenes[self.scene_index])
        if move.deduction.placed and move.deduction.technique.family is Family.SINGLE:
            # A single can be seen on the player's own board: a hidden one, once its digit is lit.
            cell, digit = move.deduction.placed
            candidates[cell] |= BIT[digit]
            lit_digit = digit if move.deduction.units else 0
            return View(state, candidates, notes, None, lit_digit, faults, self.doubts, step)
        return View(state, move.before.masks, NO_NOTES, None, 0, faults, self.doubts, step)


def _greeting(state: Puzzle) -> Advice:
    """Nothing, unless the givens need mending."""
    advice = coach.check(state)
    return Advice("") if advice.is_proper else advice
