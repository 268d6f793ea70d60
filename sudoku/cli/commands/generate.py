from enum import StrEnum
from itertools import islice
from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import prepare, status_line
from sudoku.cli.options import FormatOption, Jobs, OutputOption, Quiet, Seed
from sudoku.cli.output import open_output
from sudoku.engine import usable_cores
from sudoku.engine.generate import generate_cells
from sudoku.grid import SYMMETRIES
from sudoku.questions.generate import NewPuzzles
from sudoku.result import Grade

Symmetry = StrEnum("Symmetry", list(SYMMETRIES))  # type: ignore[misc]
NO_SYMMETRY = Symmetry("none")


def command(
    number: Annotated[int, typer.Option("--number", "-n", min=0, metavar="N", help="How many to make.")] = 1,
    grade: Annotated[Grade | None, typer.Option(case_sensitive=False, help="Default: any.")] = None,
    symmetry: Annotated[Symmetry, typer.Option(case_sensitive=False, help="Of the givens' pattern.")] = NO_SYMMETRY,
    seed: Seed = None,
    format: FormatOption = None,
    output: OutputOption = None,
    jobs: Jobs = None,
    quiet: Quiet = False,
) -> int:
    """Make proper puzzles with no given to spare.

    \b
    Examples:
      sudoku generate
      sudoku generate -n 10 --grade hard --symmetry rotate180 --seed 1
    """
    prepare("search")
    with open_output(output, format) as out:
        out.start(single=number == 1)
        puzzles, made = generate_cells(number, grade, symmetry, seed, jobs or usable_cores()), 0
        while some := b"".join(islice(puzzles, 64)):
            batch = Batch()
            batch.add_run(made + 1, some)
            out.write_report(NewPuzzles(batch))
            made += len(batch)
    status_line.erase()
    return 0
