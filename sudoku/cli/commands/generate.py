import time
from enum import StrEnum
from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import prepare, say, status_line
from sudoku.cli.options import FormatOption, Jobs, OutputOption, Quiet, Seed
from sudoku.cli.output import IMAGES, destination, open_output
from sudoku.engine import Work, usable_cores
from sudoku.engine.request import checked_request
from sudoku.grid import SYMMETRIES
from sudoku.questions.generate import NewPuzzles
from sudoku.result import Grade

Symmetry = StrEnum("Symmetry", list(SYMMETRIES))  # type: ignore[misc]
NO_SYMMETRY = Symmetry("none")
GRADE_HELP = "Default: any. Repeat it for N of each, in that order."
CLUES_HELP = "The number of givens, or a range. Default: none to spare."
TECHNIQUE_HELP = "One that the explanation must need."


def command(
    number: Annotated[
        int, typer.Option("--number", "-n", min=0, metavar="N", help="How many to make, of each grade.")
    ] = 1,
    grade: Annotated[list[Grade] | None, typer.Option(case_sensitive=False, help=GRADE_HELP)] = None,
    clues: Annotated[str | None, typer.Option(metavar="N|A-B", help=CLUES_HELP)] = None,
    score: Annotated[str | None, typer.Option(metavar="A-B", help="A range on the scale of `rate`.")] = None,
    technique: Annotated[str | None, typer.Option(metavar="NAME", help=TECHNIQUE_HELP)] = None,
    symmetry: Annotated[Symmetry, typer.Option(case_sensitive=False, help="Of the givens' pattern.")] = NO_SYMMETRY,
    seed: Seed = None,
    format: FormatOption = None,
    output: OutputOption = None,
    jobs: Jobs = None,
    quiet: Quiet = False,
) -> int:
    """Make proper puzzles to order.

    \b
    Examples:
      sudoku generate
      sudoku generate -n 10 --grade hard --symmetry rotate180 --seed 1
      sudoku generate -n 3 --clues 28-32 --technique X-wing
    """
    from sudoku.engine.generate import PuzzleGenerator, TooRare  # here, so that help starts without NumPy

    grades: list[Grade | None] = [*grade] if grade else [None]
    requests = [checked_request(one, symmetry, clues, score, technique) for one in grades]
    wanted = number * len(requests)
    with open_output(destination(output, format, IMAGES if wanted == 1 else ())) as out:
        out.start(single=wanted == 1)
        is_rated = out.format != "line" or out.picture or grade or score or technique
        prepare(Work.SOLVING, Work.FILLING, Work.CANONICAL_FORMS, *([Work.TECHNIQUES] if is_rated else []))
        generator, started = PuzzleGenerator(seed, jobs or usable_cores()), time.perf_counter()
        try:
            for puzzles in generator.make(requests, number) if number else [b""]:
                batch = Batch()
                batch.add_run(generator.made - len(puzzles) // 81 + 1, puzzles)
                out.write_report(NewPuzzles(batch))
                if not quiet and time.perf_counter() - started > 0.5:
                    status_line.show(f"{generator.made:,} of {wanted:,} made, in {generator.tries:,} tries")
        except TooRare as error:
            if not generator.made:
                raise  # so that an earlier file is not replaced by nothing
            say(f"sudoku: {error}")
            return 2
    status_line.erase()
    return 0
