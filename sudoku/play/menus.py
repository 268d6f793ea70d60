"""The choice of a new game or of a saved one. A menu takes the board's place while it is open."""

import time
from pathlib import Path
from typing import NamedTuple

from rich.text import Text

from sudoku.engine.making.request import VARIANTS
from sudoku.play import saves
from sudoku.play.clock import as_time
from sudoku.play.game import is_solved
from sudoku.play.saved import Saved
from sudoku.puzzle import Puzzle
from sudoku.result import Grade
from sudoku.words import counted

LINES_AROUND_CHOICES = 4  # for the title and the footnote
CLASSIC = "classic"
KINDS_OF_GAME = (CLASSIC, *reversed(VARIANTS))
NAMES_OF_RULES = {"cage": "killer", "regions": "jigsaw"}  # where they differ from those of their kinds


class Choice(NamedTuple):
    label: str
    value: Grade | Path | None  # a new puzzle's grade, a saved game, or None for an empty grid


class Menu:
    def __init__(self, title: str, choices: list[Choice], footnote: str = "") -> None:
        self.title, self.choices, self.footnote = title, choices, footnote
        self.index = 0

    def move(self, distance: int) -> None:
        self.index = max(0, min(self.index + distance, len(self.choices) - 1))

    def draw(self, rows: int) -> Text:
        """The page that the chosen line is on."""
        page_size = max(1, rows - LINES_AROUND_CHOICES)
        first = self.index - self.index % page_size
        title = self.title
        if len(self.choices) > page_size:
            title += f" ({self.index + 1} of {len(self.choices)})"
        lines = [Text(title, "bold"), Text()]
        for index, choice in enumerate(self.choices[first : first + page_size], first):
            lines.append(Text(f"> {choice.label} ", "reverse") if index == self.index else Text(f"  {choice.label} "))
        return Text("\n", no_wrap=True).join([*lines, Text(), Text(self.footnote)])


def kind_of(state: Puzzle) -> str:
    """One of KINDS_OF_GAME, or else "variant"."""
    names = {NAMES_OF_RULES.get(rule.kind, rule.kind) for rule in state.rules} or {CLASSIC}
    return next((kind for kind in KINDS_OF_GAME if kind in names), "variant")


class NewGameMenu(Menu):
    """It opens at the grade and the kind of game that is being played."""

    def __init__(self, grade: Grade | None, kind: str) -> None:
        choices = [Choice(f"{own.capitalize()} puzzle", own) for own in Grade]
        choices.append(Choice("Empty grid, to type a classic puzzle into", None))
        super().__init__("", choices, "A puzzle can also be pasted, at any time.")
        self.kind = kind if kind in KINDS_OF_GAME else CLASSIC
        self.move(grade.rank if grade else 0)
        self.turn(0)

    @property
    def rules(self) -> list[str]:
        return [] if self.kind == CLASSIC else [self.kind]

    def turn(self, distance: int) -> None:
        """To another kind of game."""
        self.kind = KINDS_OF_GAME[(KINDS_OF_GAME.index(self.kind) + distance) % len(KINDS_OF_GAME)]
        self.title = "New game: " + "".join(f"[{own}]" if own == self.kind else f" {own} " for own in KINDS_OF_GAME)


def saved_games_menu(current: Path) -> Menu:
    choices, unreadable = [], 0
    for path in saves.all_paths():
        if saved := saves.load(path):
            label = _summary(saved, path)
            choices.append(Choice(f"{label}  this one" if path == current else label, path))
        else:
            unreadable += 1
    footnote = f"No game could be read from {counted(unreadable, 'other file')}." if unreadable else ""
    return Menu("Saved games" if choices else "There are no saved games.", choices, footnote)


def _summary(saved: Saved, path: Path) -> str:
    played = time.strftime("%Y-%m-%d %H:%M", time.localtime(saves.last_played(path)))
    progress = "solved" if is_solved(saved.state) else f"{saved.state.cells.count(0)} open"
    return f"{played}  {saved.grade or '':6}  {progress:>7}  {as_time(saved.seconds):>7}  {kind_of(saved.state):11}"
