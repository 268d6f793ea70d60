from typing import Annotated

import typer

from sudoku.batch import batch_of
from sudoku.cli.console import prepare
from sudoku.cli.inputs import Input
from sudoku.cli.options import FormatOption, Source
from sudoku.cli.output import open_output
from sudoku.cli.run import write_verdict
from sudoku.cli.tally import exit_code
from sudoku.engine.solve import solve_one
from sudoku.logic import explain_cells
from sudoku.questions.validate import validate
from sudoku.result import Status
from sudoku.writing.steps import write_steps


def command(
    source: Source = None,
    steps: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop after N placed digits; 1 is a hint.")
    ] = None,
    format: FormatOption = None,
) -> int:
    """Show the steps a person would take.

    \b
    Examples:
      sudoku explain puzzles/boxed.txt --steps 1
      sudoku explain puzzles/boxed.txt --format json
    """
    where = Input(source)
    puzzle = batch_of(where.only_record("explain takes one")._replace(answer=None), file=where.file)
    if not puzzle.faults:
        prepare("search")
    report = validate(puzzle)
    with open_output(None, format) as output:
        cells = puzzle.cells(0)
        if 0 in cells and report.result(0).status is Status.UNIQUE:
            output.start(single=True)
            found = list(explain_cells(cells, solve_one(cells).solution_cells or cells, steps))
            write_steps(cells, found, output.format, output.writer, steps == 1)
        else:
            write_verdict(report, where, output)
    return exit_code(report)
