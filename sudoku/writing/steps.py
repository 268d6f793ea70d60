"""One puzzle's explanation, in the forms that the writers ask for."""

import shutil
import textwrap
from typing import NamedTuple

from sudoku.engine.reasoning.position import Position
from sudoku.explaining.steps import nudge_of, step_of
from sudoku.grid import cells_to_string
from sudoku.questions.explain import Explanation
from sudoku.questions.step_rows import Rows, Telling, joined_rows, row_with, rows_of, step_columns
from sudoku.report import Column, Kind
from sudoku.writing import Style, Told
from sudoku.writing.hints import draw_candidates, draw_digits, draw_hint


class Wording(NamedTuple):
    is_eureka: bool
    with_marks: bool
    is_hint: bool  # whether a grid shows the first step, and not where the last leaves off


def wrapped(text: str, width: int) -> list[str]:
    """Lines that break between words, and go on further in than they start."""
    return [
        part
        for line in text.split("\n")
        for part in textwrap.wrap(
            line,
            width,
            subsequent_indent="    " if line[0] == " " else "  ",
            break_on_hyphens=False,
            break_long_words=False,
        )
    ]


class Steps(Told):
    def __init__(self, explanation: Explanation, wording: Wording) -> None:
        self.moves, self.end, self.wording = explanation.moves, explanation.end, wording
        self.puzzle = explanation.verdict.batch.puzzle(0)
        self.blurb = self.puzzle.blurb

    def lines(self, style: Style) -> list[str]:
        lines = []
        for step in map(step_of, self.moves):
            text = step.notation if self.wording.is_eureka else step.message
            lines += wrapped(text, _width()) if style.terminal else text.split("\n")
        return [*lines, draw_candidates(self.end)] if self.wording.with_marks else lines

    def lines_with_grid(self, style: Style) -> list[str]:
        lines = self.lines(style)
        if self.wording.with_marks:
            return lines
        if self.wording.is_hint and self.moves:
            first = self.moves[0]
            return [draw_hint(first, style.colour, _width()), *lines]
        return [*lines, draw_digits(self.end, style.colour)]

    def grid_to_link(self) -> str:
        return self._end_as_text()

    def _end_as_text(self) -> str:
        return self.puzzle.followed_by_rules(cells_to_string(self.end.cells))

    def table_columns(self) -> list[Column]:
        rows = rows_of(self.moves, Telling.TABLE)
        if self.wording.with_marks:
            marks, grid = _spelled(self.end), cells_to_string(self.end.cells)
            last = row_with(Telling.TABLE, step=len(self.moves) + 1, technique="marks", message=marks, grid=grid)
            rows = joined_rows([rows, last], Telling.TABLE)
        return self._columns(rows, Telling.TABLE)

    def json_objects(self) -> list[list[Column]]:
        steps = self._columns(rows_of(self.moves, Telling.JSON), Telling.JSON)
        if not self.wording.with_marks:
            return [steps]
        position = {"puzzle": self._end_as_text(), "marks": self.end.as_puzzle().spelled_marks()}
        return [steps, [Column(name, Kind.GRID, [text]) for name, text in position.items()]]

    def _columns(self, rows: Rows, telling: Telling) -> list[Column]:
        puzzle = self.puzzle.followed_by_rules(cells_to_string(self.end.givens))
        return [*step_columns(rows, telling), Column("puzzle", Kind.GRID, [puzzle] * len(rows["step"]))]


class Nudge(Told):
    def __init__(self, explanation: Explanation, *, with_marks: bool) -> None:
        self.fields = nudge_of(explanation.moves[0])
        self.position = explanation.start if with_marks else None

    def lines(self, style: Style) -> list[str]:
        message = self.fields["message"]
        lines = wrapped(message, _width()) if style.terminal else [message]
        return [*lines, draw_candidates(self.position)] if self.position else lines

    def table_columns(self) -> list[Column]:
        fields = self.fields | {"marks": _spelled(self.position)} if self.position else self.fields
        return [Column(name, Kind.TEXT, [text]) for name, text in fields.items()]


def _spelled(position: Position) -> str:
    """Its candidates on one line, with any rules, for a row that has no other place for those."""
    puzzle = position.as_puzzle()
    return puzzle.followed_by_rules(puzzle.spelled_marks())


def _width() -> int:
    return shutil.get_terminal_size().columns - 1
