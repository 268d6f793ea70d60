"""An explanation in each output format."""

import json
from collections.abc import Iterable, Iterator

from sudoku.explaining.steps import Step
from sudoku.grid import cells_to_string
from sudoku.questions.explain import Explanation
from sudoku.report import Column, Kind
from sudoku.result import Change
from sudoku.writing import Format, Writer
from sudoku.writing.boxed import draw, draw_marks

MOST_CELLS_LISTED = 12  # whose candidates a hint shows


def write_steps(explanation: Explanation, format: Format, writer: Writer, *, is_hint: bool, with_marks: bool) -> None:
    """As a grid, a hint starts with its cells marked; a longer explanation ends with what it has filled."""
    steps, marks = [move.step() for move in explanation.moves], explanation.board.marks()
    if format is Format.JSON:
        lines = [json.dumps({"step": number, **step.to_dict()}) for number, step in enumerate(steps, 1)]
        ending = json.dumps({"puzzle": cells_to_string(marks.cells), "marks": str(marks)})
    elif format in (Format.LINE, Format.GRID):
        lines, ending = [step.message for step in steps], draw_marks(marks)
        givens, colour = explanation.givens, writer.style.colour
        if format is Format.GRID and is_hint and steps:
            before, marked = bytes(explanation.moves[0].before.cells), {cell for step in steps for cell in step.cells}
            lines = [*([] if with_marks else [draw(givens, before, marked, colour)]), *_with_candidates(steps)]
        elif format is Format.GRID and not with_marks:
            lines.append(draw(givens, marks.cells, (), colour))
    else:
        last = [Step("marks", str(marks), (), None, (), {})] if with_marks else []
        writer.write_columns(_columns(steps + last))
        return
    writer.file.write("".join(line + "\n" for line in ([*lines, ending] if with_marks else lines)).encode())


def write_nudge(explanation: Explanation, format: Format, writer: Writer, *, with_marks: bool) -> None:
    nudge = explanation.moves[0].nudge()
    marks = explanation.moves[0].before.marks()
    if format in (Format.LINE, Format.GRID):
        lines = [nudge["message"], draw_marks(marks)] if with_marks else [nudge["message"]]
        writer.file.write("".join(line + "\n" for line in lines).encode())
    else:
        fields = nudge | {"marks": str(marks)} if with_marks else nudge
        writer.write_columns([Column(name, Kind.TEXT, [text]) for name, text in fields.items()])


def _with_candidates(steps: list[Step]) -> Iterator[str]:
    for step in steps:
        yield step.message
        if step.removed and len(step.candidates) <= MOST_CELLS_LISTED:
            for cell, digits in step.candidates.items():
                yield f"  candidates in {cell}: {' '.join(map(str, digits))}"


def _columns(steps: list[Step]) -> list[Column]:
    return [
        Column("step", Kind.INTEGER, range(1, len(steps) + 1)),
        Column("technique", Kind.TEXT, [step.technique for step in steps]),
        Column("cells", Kind.NAMES, [step.cells for step in steps]),
        Column("placed", Kind.NAMES, [_pairs([step.placed] if step.placed else []) for step in steps]),
        Column("removed", Kind.NAMES, [_pairs(step.removed) for step in steps]),
        Column("message", Kind.TEXT, [step.message for step in steps]),
    ]


def _pairs(changes: Iterable[Change]) -> tuple[str, ...]:
    return tuple(f"{change.cell}:{change.digit}" for change in changes)
