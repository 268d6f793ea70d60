"""An explanation in each output format."""

import json
from collections.abc import Iterable, Iterator

from sudoku.grid import CELL_NAMES, Cells
from sudoku.logic import Step
from sudoku.result import Change
from sudoku.writing.boxed import draw
from sudoku.writing.formats import Format, csv_row


def render_steps(cells: Cells, steps: list[Step], format: Format, colour: bool, hint: bool) -> Iterator[str]:
    """As a grid, a hint starts with its cells marked; a longer explanation ends with what it has filled."""
    board = bytearray(cells)
    if format is Format.CSV:
        yield csv_row(["step", "technique", "cells", "placed", "removed", "message"])
    if format is Format.GRID and hint:
        yield draw(cells, cells, {cell for step in steps for cell in step.cells}, colour)
    for number, step in enumerate(steps, 1):
        if format is Format.JSON:
            placed, removed = step.placed and step.placed._asdict(), [change._asdict() for change in step.removed]
            yield json.dumps({"step": number, **step._asdict(), "placed": placed, "removed": removed}) + "\n"
        elif format is Format.CSV:
            changes = _pairs([step.placed] if step.placed else []), _pairs(step.removed)
            yield csv_row([number, step.technique, step.cells, *changes, step.message])
        elif format is Format.GRID and hint:
            yield step.message + "\n"
            for cell, digits in step.candidates.items() if step.removed else ():
                yield f"  candidates in {cell}: {' '.join(map(str, digits))}\n"
        else:
            yield step.message + "\n"
        if step.placed:
            board[CELL_NAMES.index(step.placed.cell)] = step.placed.digit
    if format is Format.GRID and not hint:
        yield draw(cells, bytes(board), (), colour)


def _pairs(changes: Iterable[Change]) -> tuple[str, ...]:
    return tuple(f"{change.cell}:{change.digit}" for change in changes)
