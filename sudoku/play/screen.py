"""The screen: keys, clicks and pastes in, and the board with its panel out. It also changes from game to game."""

from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TypeVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.message import Message
from textual.widgets import Static

from sudoku.grid import PuzzleError
from sudoku.play import looks, opening, pages, panel, saves
from sudoku.play.board import View, cut_short, draw_board
from sudoku.play.clock import as_time
from sudoku.play.game import is_solved
from sudoku.play.layout import KEYS_HEIGHT, Layout, layout_for
from sudoku.play.menus import Menu, NewGameMenu, kind_of, saved_games_menu
from sudoku.play.saved import Saved
from sudoku.play.sitting import Sitting
from sudoku.puzzle import NO_DIGITS, Puzzle
from sudoku.result import Grade
from sudoku.threads import Background
from sudoku.words import printable

Value = TypeVar("Value")

PlayersInput = events.Key | events.Paste | events.MouseDown | events.MouseMove | events.MouseUp

QUIT_KEY, STOP_KEY = "q", "ctrl+c"
LEFT_BUTTON = 1
TICK = 0.5  # seconds between looks at the clock
MENU_STEPS = {"up": -1, "down": 1, "shift+tab": -1, "tab": 1, "pageup": -10, "pagedown": 10}
MAKING = "Making a puzzle... The first time, this takes some seconds."
COPIED = "The link is copied, if this terminal allows that."
UNSAVED = "This game is not saved, so no other is opened over it."


class Cover(Enum):
    """What can take the board's place, other than a menu. The clock stands still meanwhile."""

    HELP = auto()
    PAUSE = auto()
    RULES = auto()


class Finished(Message):
    """Work on another thread has ended, and this is what to do about it."""

    def __init__(self, then: Callable[[], None], ends_opening: bool) -> None:
        super().__init__()
        self.then, self.ends_opening = then, ends_opening


def _is_key(event: PlayersInput, key: str) -> bool:
    return isinstance(event, events.Key) and event.key.lower() == key


def _game_or_refusal(text: str) -> Saved | PuzzleError:
    try:
        return opening.game_in(text)
    except PuzzleError as error:
        return error


class Play(App[None]):
    CSS = """
    Screen, Static, VerticalScroll { background: ansi_default; color: ansi_default; }
    Horizontal { height: 1fr; }
    #board { width: auto; }
    VerticalScroll { width: 1fr; max-width: 70; padding-left: 1; scrollbar-size-vertical: 0; }
    #keys { height: 1; }
    """
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False

    def __init__(self, state: Puzzle, path: Path, doubts: Collection[int] = (), is_editing: bool = False) -> None:
        super().__init__(ansi_color=True)
        self.sitting = Sitting(state, path, self._later, doubts, is_editing)
        self.cover: Cover | Menu | None = None
        self.jobs = 0  # on other threads, and not yet dealt with; tests wait until there are none
        self._shown: dict[str, Text] = {}  # in each part of the screen
        self._waiting: deque[PlayersInput] = deque()  # input that has yet to take effect
        self._is_opening = False  # whether another game is on its way, for which any further input is meant
        self._is_dragging = self._has_quit = False

    def compose(self) -> ComposeResult:
        with Horizontal():
            yield Static(id="board")
            with VerticalScroll(can_focus=False):
                yield Static(id="coach")
        yield Static(id="keys")

    def on_mount(self) -> None:
        self.sitting.begin()
        self.set_interval(TICK, self._tick)
        self._show()

    def on_unmount(self) -> None:
        self.sitting.clock.stop()
        self.sitting.save()

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self._show)

    async def on_event(self, event: events.Event) -> None:
        """Input is taken here, where it arrives in order. In Textual's own handlers, keys overtake clicks."""
        if not isinstance(event, PlayersInput):
            await super().on_event(event)
        elif _is_key(event, STOP_KEY) or (_is_key(event, QUIT_KEY) and not self._waiting):
            self._quit()
        elif not isinstance(event, events.MouseMove) or event.button == LEFT_BUTTON:
            self._waiting.append(event)
            self._take_input()

    def on_finished(self, message: Finished) -> None:
        self.jobs -= 1
        message.then()
        if message.ends_opening:
            self._is_opening = False
        self._take_input()

    def _take_input(self) -> None:
        while self._waiting and self._is_ready_for(self._waiting[0]):
            event = self._waiting.popleft()
            if _is_key(event, QUIT_KEY):
                self._quit()
            elif isinstance(event, events.Key):
                self._press(event.key.lower())
            elif isinstance(event, events.Paste):
                self.cover = None
                self._open_later(partial(_game_or_refusal, event.text), self._open_pasted)
            else:
                self._point(event)
        self._show()

    def _is_ready_for(self, event: PlayersInput) -> bool:
        if self._is_opening or self._has_quit:
            return False
        return not isinstance(event, events.Key) or bool(self.cover) or self.sitting.is_ready_for(event.key.lower())

    def _quit(self) -> None:
        self._has_quit = True
        self.exit()

    def _point(self, event: events.MouseEvent) -> None:
        """A press moves the cursor. A drag, or a press with Shift or Ctrl, adds to the selection."""
        is_press = isinstance(event, events.MouseDown)
        cell = None if self.cover else self._layout().cell_at(event.screen_x, event.screen_y)
        if is_press:
            self._is_dragging = cell is not None
        if cell is not None and is_press and not (event.shift or event.ctrl):
            self.sitting.selection.move_to(cell)
        elif cell is not None and self._is_dragging:
            self.sitting.selection.extend_to(cell)
        if isinstance(event, events.MouseUp):
            self._is_dragging = False

    def _press(self, key: str) -> None:
        text = self.query_one(VerticalScroll)
        if isinstance(self.cover, Menu):
            self._press_in_menu(self.cover, key)
        elif key == "pageup":
            text.scroll_page_up(animate=False)
        elif key == "pagedown":
            text.scroll_page_down(animate=False)
        else:
            text.scroll_home(animate=False)
            cover, self.cover = self.cover, None
            if cover is Cover.RULES and key == "l":
                self._copy_link()
            elif not cover:
                self._press_on_board(key)

    def _copy_link(self) -> None:
        with suppress(PuzzleError):  # the page has said why there is none
            self.copy_to_clipboard(pages.link_for(self.sitting.game.state))
            self.sitting.notice = COPIED

    def _press_on_board(self, key: str) -> None:
        match key:
            case "question_mark":
                self.cover = Cover.HELP
            case "l":
                self.cover = Cover.RULES
            case "p":
                self.sitting.save()
                self.cover = Cover.PAUSE
            case "n":
                self.cover = NewGameMenu(self.sitting.grade, kind_of(self.sitting.game.state))
            case "g":
                self.sitting.save()
                self.cover = saved_games_menu(self.sitting.file.path)
            case _:
                self.sitting.press(key)

    def _press_in_menu(self, menu: Menu, key: str) -> None:
        if key in MENU_STEPS:
            menu.move(MENU_STEPS[key])
        elif key in ("left", "right") and isinstance(menu, NewGameMenu):
            menu.turn(1 if key == "right" else -1)
        elif key in ("enter", "escape", "n", "g"):
            self.cover = None
            if key == "enter" and menu.choices:
                self._choose(menu)

    def _choose(self, menu: Menu) -> None:
        choice = menu.choices[menu.index]
        if isinstance(choice.value, Grade):
            self.sitting.notice = MAKING
            make = partial(opening.new_puzzle, choice.value, rules=menu.rules if isinstance(menu, NewGameMenu) else ())
            self._open_later(make, lambda puzzle: self._open(puzzle, saves.new_path()))
        elif choice.value is None:
            self._open(Puzzle(NO_DIGITS), saves.new_path())
        elif saved := saves.load(choice.value):
            self._open(saved.state, choice.value)
        else:
            self.sitting.notice = "That game can no longer be read."

    def _open_pasted(self, pasted: Saved | PuzzleError) -> None:
        if isinstance(pasted, PuzzleError):
            self.sitting.notice = printable(f"The pasted text was not opened: {pasted}.")
        else:
            self._open(*saves.adopted(pasted))
            self.sitting.tell_of(pasted)

    def _open(self, state: Puzzle, path: Path) -> None:
        leaving = self.sitting
        leaving.save()
        if leaving.trouble and leaving.game.has_moves and not is_solved(leaving.game.state):
            leaving.notice = UNSAVED
        elif path == leaving.file.path and state == leaving.game.state:
            leaving.notice = "That game is the one on the board."
        else:
            leaving.clock.stop()
            self.sitting = Sitting(state, path, self._later, (), is_editing=state == Puzzle(NO_DIGITS))
            self.sitting.begin()

    def _later(self, work: Callable[[], Value], then: Callable[[Value], None], ends_opening: bool = False) -> None:
        def run() -> None:
            try:
                ending = partial(then, work())
            except Exception as error:
                ending = partial(self._report, error)
            self.post_message(Finished(ending, ends_opening))

        self.jobs += 1
        Background(run)

    def _open_later(self, work: Callable[[], Value], then: Callable[[Value], None]) -> None:
        self._is_opening = True
        self._later(work, then, ends_opening=True)

    def _report(self, error: Exception) -> None:
        self.sitting.forget_advice()
        self.sitting.notice = printable(f"The engine failed: {error}")

    def _layout(self) -> Layout:
        return layout_for(*self.size, self.sitting.game.state.rules)

    def _tick(self) -> None:
        if not self.cover:
            self._put("coach", self._panel(self.sitting.view()))

    def _panel(self, view: View) -> Text:
        layout = self._layout()
        in_full = cut_short(view, layout, not self.no_color) if view.step else ()
        return panel.draw_panel(self.sitting, view, self.size.width - layout.size[0] - 1, in_full)

    def _show(self) -> None:
        sitting = self.sitting
        if sitting.is_under_way and not self.cover:
            sitting.clock.start()
        else:
            sitting.clock.stop()
        if isinstance(self.cover, Menu):
            board, beside = self.cover.draw(self.size.height - KEYS_HEIGHT), Text()
        elif self.cover is Cover.HELP:
            board, beside = Text(), pages.draw_help(sitting.file.path)
        elif self.cover is Cover.RULES:
            board, beside = Text(), pages.draw_rules(sitting.game.state)
        elif self.cover is Cover.PAUSE:
            board, beside = Text(f"Paused at {as_time(sitting.clock.seconds)}", "bold"), Text()
        else:
            view = sitting.view()
            board, beside = draw_board(view, self._layout(), not self.no_color), self._panel(view)
        self._put("board", board)
        self._put("coach", beside)
        self.call_after_refresh(self._show_keys)  # by when it is known whether the panel's text fits

    def _show_keys(self) -> None:
        text, keys = self.query_one(VerticalScroll), Text()
        if not self._layout().fits(*self.size):
            keys.append(f"{panel.TOO_SMALL}  ", looks.FAULT)
        elif text.scroll_y < text.max_scroll_y:
            keys.append(panel.MORE_TO_READ, "bold")
        if isinstance(self.cover, Menu):
            keys.append(panel.NEW_GAME_KEYS if isinstance(self.cover, NewGameMenu) else panel.MENU_KEYS, looks.FAINT)
        elif self.cover is Cover.RULES:
            keys.append(panel.RULES_KEYS, looks.FAINT)
        else:
            keys.append(panel.RESTING_KEYS if self.cover else panel.keys_for(self.sitting), looks.FAINT)
        self._put("keys", keys)

    def _put(self, part: str, text: Text) -> None:
        if text != self._shown.get(part):  # an update lays the whole screen out again
            self._shown[part] = text
            self.query_one(f"#{part}", Static).update(text)
