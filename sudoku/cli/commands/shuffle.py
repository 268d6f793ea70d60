from collections.abc import Iterator
from typing import Annotated

import typer

from sudoku.batch import Batch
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
    shufflers: dict[Batch, Shuffler] = {}

    def with_shufflers(batches: Iterator[Batch]) -> Iterator[Batch]:
        """Batches are shuffled side by side, so each gets its share of the random numbers as it is read.

        The question is asked of these very batches. Only one with variants is cut into parts, and SHUFFLE admits none.
        """
        for batch in batches:
            shufflers[batch] = shuffler.take(copies * len(batch))
            yield batch

    task = Task(
        lambda batch, _: shuffle(batch, shufflers.pop(batch), copies),
        SHUFFLE,
        reading=None if options.keep else options.reading(answers=True),  # even a line has its answer
        arrange=with_shufflers,
        may_draw=copies == 1,
    )
    return run(options, task)
