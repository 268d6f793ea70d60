from typing import Annotated

import typer

from sudoku.cli.options import Seed, SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.engine.equivalence import Shuffler
from sudoku.questions.equivalents import shuffle
from sudoku.questions.scope import SHUFFLE


@reads_many
def command(
    options: SharedOptions,
    copies: Annotated[int, typer.Option(min=1, metavar="N", help="How many to make of each puzzle.")] = 1,
    seed: Seed = None,
) -> int:
    """Disguise puzzles by random symmetries, each with its answer.

    \b
    Examples:
      sudoku shuffle puzzles/train.csv --copies 4 --seed 1 -o more.csv
    """
    shuffler = Shuffler(seed)
    task = Task(
        lambda batch, _: shuffle(batch, shuffler, copies),
        SHUFFLE,
        reading=None if options.keep else options.reading(answers=True),  # even a line has its answer
        one_at_a_time=True,
        may_draw=copies == 1,
    )
    return run(options, task)
