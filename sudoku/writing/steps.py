"""One puzzle's explanation, in each output format."""

import shutil
import textwrap
from typing import NamedTuple

from sudoku.explaining.highlights import highlights
from sudoku.explaining.steps import nudge_of, step_of
from sudoku.grid import cells_to_string
from sudoku.questions.explain import Explanation
from sudoku.questions.traces import row_of, step_columns
from sudoku.report import Column, Kind
from sudoku.writing import Format, Writer
from sudoku.writing.as_link import link_to
from sudoku.writing.boxed import draw, draw_marks
from sudoku.writing.hints import draw_hint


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


def write_steps(explanation: Explanation, format: Format, writer: Writer, wording: Wording) -> None:
    steps, end = list(map(step_of, explanation.moves)), explanation.end
    if format is Format.LINK:
        _write_lines(writer, [link_to(cells_to_string(end.cells))])
    elif format in (Format.LINE, Format.GRID):
        texts = [step.notation if wording.is_eureka else step.message for step in steps]
        width = shutil.get_terminal_size().columns - 1
        lines = [
            line for text in texts for line in (wrapped(text, width) if writer.style.terminal else text.split("\n"))
        ]
        if wording.with_marks:
            lines.append(draw_marks(end.as_puzzle()))
        elif format is Format.GRID and wording.is_hint and steps:
            first = explanation.moves[0]
            lines.insert(0, draw_hint(first.before, highlights(first), writer.style.colour, width))
        elif format is Format.GRID:
            lines.append(draw(end.givens, end.cells, (), writer.style.colour, with_labels=True))
        _write_lines(writer, lines)
    else:
        as_json, marks = format is Format.JSON, end.as_puzzle().spelled_marks()
        rows = [row_of(number, step, as_json) for number, step in enumerate(steps, 1)]
        if wording.with_marks and not as_json:
            rows.append(
                {"step": len(rows) + 1, "technique": "marks", "message": marks, "grid": cells_to_string(end.cells)}
            )
        puzzles = Column("puzzle", Kind.GRID, [cells_to_string(end.givens)] * len(rows))
        writer.write_columns([*step_columns(rows, as_json), puzzles])
        if wording.with_marks and as_json:
            writer.write_columns(
                [Column("puzzle", Kind.GRID, [cells_to_string(end.cells)]), Column("marks", Kind.GRID, [marks])]
            )


def write_nudge(explanation: Explanation, format: Format, writer: Writer, *, with_marks: bool) -> None:
    nudge, marks = nudge_of(explanation.moves[0]), explanation.start.as_puzzle()
    if format in (Format.LINE, Format.GRID, Format.LINK):
        _write_lines(writer, [nudge["message"], draw_marks(marks)] if with_marks else [nudge["message"]])
    else:
        fields = nudge | {"marks": marks.spelled_marks()} if with_marks else nudge
        writer.write_columns([Column(name, Kind.TEXT, [text]) for name, text in fields.items()])


def _write_lines(writer: Writer, lines: list[str]) -> None:
    writer.file.write("".join(line + "\n" for line in lines).encode())
