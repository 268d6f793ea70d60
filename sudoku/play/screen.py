"""The screen: keys and clicks in, and the board with the coach beside it out."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.message import Message
from textual.widgets import Static

from sudoku.explaining.highlights import highlights
from sudoku.explaining.sentences import sentence
from sudoku.play import coach, saves
from sudoku.play.board import CellShape, View, draw_board, key_to
from sudoku.play.coach import Advice
from sudoku.play.game import Game, cells_in_conflict, is_solved, shown_marks
from sudoku.puzzle import Puzzle
from sudoku.threads import Background
from sudoku.words import printable

KEYS = "h hint  c check  m marks  a all marks  u undo  r redo  ? help  q quit"
HELP = """Arrows, click: move
1-9: enter a digit
0, Backspace: clear
m: digits or pencil marks
a: fill in all marks
h: a nudge; again, the step; again, apply it
c: check my entries
u, r: undo, redo
e: edit the givens
PgUp, PgDn: scroll here
q: quit

Every move is saved in
"""
EDITING = "Type in the givens. Space moves on to the next cell. Press Enter when they are all there."
DOUBTS = "The cells with a ? were hard to read in the picture. Check them, and type over any that is wrong."
THINKING = "Thinking... The first time, this takes some seconds. You can go on playing."
STEPS = {"left": -1, "right": 1, "space": 1, "up": -9, "down": 9}
CLEARING = ("0", "backspace", "delete", "full_stop")


class Answered(Message):
    def __init__(self, question: int, advice: Advice) -> None:
        super().__init__()
        self.question, self.advice = question, advice


class Play(App[None]):
    CSS = """
    Screen, Static, VerticalScroll { background: ansi_default; color: ansi_default; }
    Horizontal { height: 1fr; }
    #board { width: auto; }
    VerticalScroll { width: 1fr; max-width: 70; padding-left: 1; scrollbar-size-vertical: 1; }
    #keys { height: 1; }
    """
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("q,Q,ctrl+c", "quit", priority=True)]

    def __init__(self, state: Puzzle, path: Path, doubts: Collection[int] = (), is_editing: bool = False) -> None:
        super().__init__(ansi_color=True)
        self.game, self.path, self.doubts = Game(state), path, set(doubts)
        self.cursor, self.is_marking, self.is_editing = 0, False, is_editing
        self.advice = Advice("")
        self.shows_step = self.shows_help = False
        self.question = 0  # counts changes and requests, so that an answer that comes too late is dropped
        self.trouble = ""  # with saving

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Static(id="board")
            with VerticalScroll(can_focus=False):
                yield Static(id="coach")
        yield Static(Text(KEYS, "dim"), id="keys")

    def on_mount(self) -> None:
        self._save()
        if not self.is_editing:
            self._ask(self._greeting, "")
        self._draw()

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._draw)

    def on_click(self, event: events.Click) -> None:
        cell = self._shape().cell_at(event.screen_x, event.screen_y)
        self.cursor = self.cursor if cell is None else cell
        self._draw()

    def on_key(self, event: events.Key) -> None:
        key, before, panel = event.key.lower(), self.game.state, self.query_one(VerticalScroll)
        actions: dict[str, Callable[[], object]] = {
            "h": self._hint,
            "c": lambda: self._ask(coach.check),
            "m": self._switch_marking,
            "a": self.game.fill_marks,
            "u": self.game.undo,
            "r": self.game.redo,
            "e": self._switch_editing,
            "enter": self._switch_editing if self.is_editing else lambda: None,
            "escape": self._forget_advice,
            "pageup": lambda: panel.scroll_page_up(animate=False),
            "pagedown": lambda: panel.scroll_page_down(animate=False),
        }
        if not key.startswith("page"):
            self.shows_help = key == "question_mark" and not self.shows_help
        if key in STEPS:
            self.cursor = (self.cursor + STEPS[key]) % 81
        elif key in CLEARING or key in list("123456789"):
            self._type(0 if key in CLEARING else int(key))
        elif key in actions:
            actions[key]()
        if self.game.state != before:
            self._forget_advice()
            self._save()
        self._draw()

    def on_answered(self, message: Answered) -> None:
        if message.question == self.question:
            self.advice, self.is_editing = message.advice, not message.advice.is_proper
            self._draw()

    def _type(self, digit: int) -> None:
        cell, is_given = self.cursor, self.game.state.givens[self.cursor]
        if self.is_editing or (is_given and cell in self.doubts):
            self.game.set_given(cell, digit)
        elif is_given:
            self.advice, self.shows_step = Advice("That is a given. To change the givens, press e."), False
        elif not (self.is_marking and digit):
            self.game.enter(cell, digit)
        elif self.game.may_mark(cell, digit):
            self.game.switch_mark(cell, digit)
        else:
            self.advice, self.shows_step = Advice(f"A digit on the board rules out {digit} there."), False
        if self.game.state.cells[cell] == digit:
            self.doubts.discard(cell)

    def _switch_marking(self) -> None:
        self.is_marking = not self.is_marking

    def _switch_editing(self) -> None:
        self._forget_advice()
        if self.is_editing:
            self._ask(self._greeting)
        else:
            self.is_editing = True

    def _greeting(self, state: Puzzle) -> Advice:
        """Nothing, unless the givens need mending."""
        advice = coach.check(state)
        return Advice("") if advice.is_proper else advice

    def _hint(self) -> None:
        if not self.advice.move:
            self._ask(coach.hint)
        elif self.shows_step:
            self.game.apply(self.advice.move)
        else:
            self.shows_step = True

    def _ask(self, question: Callable[[Puzzle], Advice], meanwhile: str = THINKING) -> None:
        """The answer comes from another thread, so that the player can go on meanwhile."""

        def answer(number: int, state: Puzzle) -> None:
            try:
                advice = question(state)
            except Exception as error:
                advice = Advice(printable(f"The engine failed: {error}"))
            self.post_message(Answered(number, advice))

        if self.advice.text != THINKING:
            self._forget_advice()
            self.advice = Advice(meanwhile)
            Background(partial(answer, self.question, self.game.state))

    def _forget_advice(self) -> None:
        self.advice, self.shows_step, self.question = Advice(""), False, self.question + 1
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def _save(self) -> None:
        try:
            if any(self.game.state.givens) or self.path.exists():
                saves.save(self.game.state, self.path)
            self.trouble = ""
        except OSError as error:
            self.trouble = f"The game cannot be saved: {error.strerror}. Quit with q to have it printed."

    def _shape(self) -> CellShape:
        return CellShape.fitting(*self.size)

    def _draw(self) -> None:
        state, move = self.game.state, self.advice.move if self.shows_step else None
        masks = move.before.masks if move else shown_marks(state)
        faults, step = cells_in_conflict(state) | self.advice.faults, move and highlights(move)
        view = View(state, masks, self.cursor, faults, self.doubts, step, not self.no_color)
        self.query_one("#board", Static).update(draw_board(view, self._shape()))
        self.query_one("#coach", Static).update(Text("\n\n").join(part for part in self._coach_says(view) if part))

    def _coach_says(self, view: View) -> list[Text]:
        if self.shows_help:
            return [Text(HELP + printable(str(self.path)))]
        if view.step and self.advice.move:
            told = sentence(self.advice.move).replace("\n  ", "\n")
            return [key_to(view.step) + Text("\nh applies it.", "dim"), Text(told)]
        mode = "Editing the givens" if self.is_editing else "Pencil marks" if self.is_marking else "Digits"
        left = view.state.cells.count(0)
        heading = "Solved!" if is_solved(view.state) else f"{mode}, {left} open"
        more = "Press h again to see the step." if self.advice.move else EDITING if self.is_editing else ""
        texts = [self.advice.text, more, DOUBTS if self.doubts else ""]
        return [Text(heading, "bold"), Text(self.trouble, "bold red"), *map(Text, texts)]
