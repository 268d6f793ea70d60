"""One game at the board, with no screen: what each key does to it, and what is then to be shown."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Protocol, TypeVar

from sudoku.engine.reasoning.path import Move
from sudoku.explaining.highlights import highlights
from sudoku.explaining.walk import Scene, scenes_of
from sudoku.masks import BIT
from sudoku.play import coach, selection
from sudoku.play.allowed import bare, cells_in_conflict
from sudoku.play.board import ShownStep, View
from sudoku.play.cell_rules import Told, rules_at, total_of
from sudoku.play.clock import Clock
from sudoku.play.coach import Advice
from sudoku.play.game import Game, is_solved, shown_candidates, shown_notes
from sudoku.play.pen import COLOUR_KEY, DIGIT_KEYS, LIGHT_KEY, Mode, Pen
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
MAY_BE_MISREAD = "First check what was read."
AFRESH = "The candidates have been started afresh. Press u to have yours back."


class Later(Protocol):
    """Does slow work on another thread, so that the player can go on, and then calls `then` on this one."""

    def __call__(self, work: Callable[[], Value], then: Callable[[Value], None]) -> None: ...


class Sitting:
    def __init__(self, state: Puzzle, path: Path, later: Later, doubts: Collection[int], is_editing: bool) -> None:
        self.game, self.file, self._later = Game(state), SaveFile(path), later
        self.game.history = self.file.history_from(state, doubts)
        self.pen = Pen(self.game)
        self.selection = self.pen.selection
        found = self.file.found or Saved(state)
        self.clock, self.hints, self.grade = Clock(found.seconds), found.hints, found.grade
        self.is_editing = is_editing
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
        now = self.game.history.now
        return Saved(now.state, self.grade, self.clock.seconds, self.hints, now.colours, now.doubts)

    def save(self) -> None:
        path = self.file.path
        try:
            self.file.keep(self.as_saved(), self.game.history)
        except OSError as error:
            self.trouble = f"The game cannot be saved: {error.strerror}. Quit with q to have it printed."
            return
        self.trouble = ""
        if self.file.path != path:
            self.notice = FORKED

    @property
    def is_under_way(self) -> bool:
        return not self.is_editing and not is_solved(self.game.state)

    def is_ready_for(self, key: str) -> bool:
        """A question to the coach must wait for the answer to the one before it, on which its meaning depends."""
        return key not in ("h", "c") or self.advice.text != THINKING

    def press(self, key: str) -> None:
        before, self.notice = self.game.history.now, ""
        if (notice := self.pen.after_prefix(key)) is not None:
            self.notice = notice
        elif key in DIGIT_KEYS:
            self._type(DIGIT_KEYS[key])
        elif key in selection.KEYS:
            self.selection.press(key)
        elif key in (LIGHT_KEY, COLOUR_KEY):
            self.pen.prefix = key
        else:
            self._command(key)
        if self.game.state != before.state or self.game.history.now.doubts != before.doubts:
            self.forget_advice()
        if self.game.state.givens != before.state.givens:
            self._find_grade()
        if self.game.history.now != before:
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
                self.pen.switch_to(Mode.MARKS)
            case "j":
                self.pen.switch_to(Mode.NOTES)
            case "a":
                self._fill_candidates()
            case "y":
                self.game.confirm_all()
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
            case "escape" if self.selection.has_several:
                self.selection.move_to(self.selection.cursor)
            case "escape":
                self.pen.put_out_lights()

    def _type(self, digit: int) -> None:
        cell, is_in_one_cell = self.selection.cursor, not self.selection.has_several
        is_doubtful_given = self.game.state.givens[cell] and cell in self.game.doubts
        if self.is_editing or (is_doubtful_given and is_in_one_cell and self.pen.mode is Mode.DIGITS):
            self.game.set_given(cell, digit)
        else:
            self.notice = self.pen.write(digit)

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
                self.selection.move_to(self.advice.move.deduction.placed[0])
            self.game.apply(self.advice.move)

    def _turn_scene(self, distance: int) -> None:
        if self.scenes:
            self.scene_index = (self.scene_index + distance) % len(self.scenes)

    def forget_advice(self) -> None:
        self.advice, self.scenes, self.scene_index = Advice(""), [], 0
        self._question += 1

    def _ask(self, question: Callable[[Puzzle], Advice], meanwhile: str = THINKING) -> None:
        self.forget_advice()
        self.advice = Advice(meanwhile)
        number, state = self._question, self.game.state

        def take(advice: Advice) -> None:
            if number != self._question:
                return
            if advice.is_proper and advice.faults.intersection(self.game.doubts):
                advice = Advice(MAY_BE_MISREAD)
            # What is amiss with a variant is seldom in its givens, and may be a rule that only the player can read.
            self.advice, self.is_editing = advice, not advice.is_proper and not state.rules
            if advice.move and state not in self._hinted:
                self._hinted.add(state)
                self.hints += 1
                self.save()

        self._later(lambda: question(state), take)

    def _find_grade(self) -> None:
        state = self.game.state

        def take(grade: Grade | None) -> None:
            if bare(self.game.state) == bare(state) and grade != self.grade:
                self.grade = grade
                self.save()

        self._later(lambda: coach.grade(state), take)

    def rules_told(self) -> list[Told]:
        """Those of the cursor's cell, or the total of a selection."""
        if self.selection.has_several:
            return total_of(self.game.state, self.selection.cells)
        return rules_at(self.game.state, self.selection.cursor)

    def view(self) -> View:
        state, move = self.game.state, self.advice.move
        faults = cells_in_conflict(state) | self.advice.faults
        view = View(state, shown_candidates(state), shown_notes(state), faults=faults, doubts=self.game.doubts)
        if move and self.scenes:
            scene = self.scenes[self.scene_index]
            ends_a_working = scene.is_arithmetic and scene is self.scenes[-1]
            return _with_step(view, move, scene._replace(shows_outcome=True) if ends_a_working else scene)
        pairs = [cell for cell, mask in enumerate(view.candidates) if mask.bit_count() == 2]
        return view._replace(
            selected=self.selection.cells,
            lit_digit=self.pen.lit_digit,
            colours=self.game.colours,
            tied={cell for told in self.rules_told() for cell in told.cells},
            bright=pairs if self.pen.lights_pairs else (),
        )


def _with_step(view: View, move: Move, scene: Scene) -> View:
    view = view._replace(step=ShownStep(highlights(move), scene), tied=scene.behind, bright=scene.lit)
    if move.deduction.placed and move.deduction.technique.family is Family.SINGLE:
        # A single can be seen on the player's own board: a hidden one, once its digit is lit.
        (cell, digit), candidates = move.deduction.placed, list(view.candidates)
        candidates[cell] |= BIT[digit]
        return view._replace(candidates=candidates, lit_digit=digit if move.deduction.units else 0)
    # A step on a clue needs only the candidates of its own cells, and a killer's others would bury them.
    is_local = move.deduction.technique.family is Family.CLUE
    shown = {*move.cells, *move.deduction.removed} if is_local else range(81)
    masks = [mask if cell in shown else view.candidates[cell] for cell, mask in enumerate(move.before.masks)]
    return view._replace(candidates=masks, notes=NO_NOTES)


def _greeting(state: Puzzle) -> Advice:
    """Nothing, unless the givens need mending."""
    advice = coach.check(state)
    return Advice("") if advice.is_proper and advice.can_help else advice
