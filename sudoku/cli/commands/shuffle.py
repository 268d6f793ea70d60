from typing import Annotated

import typer

from sudoku.cli.options import Many, Seed, reads_many
from sudoku.cli.run import Run
from sudoku.engine.equivalence import Shuffler
from sudoku.questions.equivalents import shuffle


@reads_many
def command(
    many: Many,
    copies: Annotated[int, typer.Option(min=1, metavar="N", help="How many to make of each puzzle.")] = 1,
    seed: Seed = None,
) -> int:
    """Disguise puzzles by random symmetries, each with its answer.

    \b
    Examples:
      sudoku shuffle puzzles/train.csv --copies 4 --seed 1 -o more.csv
    """
    run, shuffler = Run(many), Shuffler(seed)
    run.reading, run.one_at_a_time, run.may_draw = many.reading(answers=True), True, copies == 1
    return run.answer(lambda batch, _: shuffle(batch, shuffler, copies))
