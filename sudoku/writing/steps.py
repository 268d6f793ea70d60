"""An explanation in each output format."""

import json

from sudoku.grid import CELL_NAMES, Cells
from sudoku.logic import Step
from sudoku.report import Column, Kind
from sudoku.writing import Format, Writer
from sudoku.writing.boxed import draw


def write_steps(cells: Cells, steps: list[Step], format: Format, writer: Writer, hint: bool) -> None:
    board, out = bytearray(cells), []
    if format is Format.CSV:
        writer.write_columns([Column("message", Kind.TEXT, [step.message for step in steps])], True)
        return
    if format is Format.GRID and hint:
        out.append(draw(cells, cells, {cell for step in steps for cell in step.cells}, writer.style.colour))
    for number, step in enumerate(steps, 1):
        if format is Format.JSON:
            placed, removed = step.placed and step.placed._asdict(), [change._asdict() for change in step.removed]
            out.append(json.dumps({"step": number, **step._asdict(), "placed": placed, "removed": removed}))
        else:
            out.append(step.message)
        if format is Format.GRID and hint and step.removed:
            out += [f"  candidates in {cell}: {' '.join(map(str, ds))}" for cell, ds in step.candidates.items()]
        if step.placed:
            board[CELL_NAMES.index(step.placed.cell)] = step.placed.digit
    if format is Format.GRID and not hint:
        out.append(draw(cells, bytes(board), (), writer.style.colour))
    writer.file.write("".join(line + "\n" for line in out).encode())
