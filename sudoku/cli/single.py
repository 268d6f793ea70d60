"""Writing about one puzzle."""

import sys
from itertools import islice

from sudoku.cli.console import say
from sudoku.cli.inputs import Input
from sudoku.cli.output import Output
from sudoku.counting import all_solutions
from sudoku.grid import BLOCK_TO_DOTS, cells_to_string
from sudoku.kernel.run import usable_cores
from sudoku.reading import Record
from sudoku.result import Result, Status
from sudoku.solver import NOTES
from sudoku.writing import Format, Writer

SOLUTIONS_PER_WRITE = 2048


def write_verdict(source: Input, record: Record, result: Result, writer: Writer, output: Output) -> None:
    """Write a result. Where its format has no room for what is wrong, that goes to standard error."""
    is_malformed = result.status is Status.MALFORMED
    if not (is_malformed and writer.format is Format.GRID):
        output.write(writer.header + writer.render(record, result, source.file))
    if is_malformed or (not writer.shows_reasons and result.status not in (Status.UNIQUE, Status.SOLVED)):
        say(f"{source.place(record.line)}{result.status}: {result.message}")
    if result.other_cells and writer.format in (Format.LINE, Format.CSV):
        say(f"another solution: {cells_to_string(result.other_cells)}")


def list_solutions(source: Input, record: Record, limit: int | None, writer: Writer, output: Output) -> None:
    """Write the solutions of a puzzle that has several."""
    assert isinstance(record.puzzle, bytes)
    solutions = all_solutions(record.puzzle, usable_cores())
    wanted, listed = islice(solutions, min(limit or sys.maxsize, sys.maxsize)), 0
    output.write(writer.header)
    while some := list(islice(wanted, SOLUTIONS_PER_WRITE)):
        listed += len(some)
        if writer.format is Format.LINE:
            output.write((b"\n".join(some) + b"\n").translate(BLOCK_TO_DOTS))
        else:
            results = (Result(Status.MULTIPLE, (NOTES[Status.MULTIPLE],), cells) for cells in some)
            output.write("".join(writer.render(record, result, source.file) for result in results))
    if next(solutions, None):
        say(f"multiple: stopped at the limit of {listed:,}; there are more solutions")
    else:
        say(f"multiple: these are all {listed:,} solutions")
