from collections.abc import Iterator
from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import Failure
from sudoku.cli.options import Seed, SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.engine.equivalence import Shuffler
from sudoku.questions.equivalents import shuffle
from sudoku.questions.scope import SHUFFLE

LEAVE_HELP = "With --keep: a column to leave as it is, though it seems to tell of cells. It may be repeated."


@reads_many
def command(
    options: SharedOptions,
    copies: Annotated[int, typer.Option(min=1, metavar="N", help="How many to make of each puzzle.")] = 1,
    seed: Seed = None,
    leave: Annotated[list[str] | None, typer.Option(metavar="NAME", help=LEAVE_HELP)] = None,
) -> int:
    """Disguise puzzles by random symmetries, each with its answer.

    \b
    Examples:
      sudoku shuffle puzzles/train.csv --copies 4 --seed 1 -o more.csv
    """
    if leave and not options.keep:
        raise Failure("--leave goes with --keep")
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
        lambda batch, _: shuffle(batch, shufflers.pop(batch), copies, _keys_named(leave or [], batch)),
        SHUFFLE,
        reading=None if options.keep else options.reading(answers=True),  # even a line has its answer
        arrange=with_shufflers,
        may_draw=copies == 1,
    )
    return run(options, task)


def _keys_named(names: list[str], batch: Batch) -> list[str]:
    header = batch.cargo.header
    if header is None or not names:
        return []
    written = {key: header.names.get(key, key).strip() for key in (*header.names, *batch.cargo.columns)}
    if unknown := [name for name in names if name not in written.values()]:
        raise Failure(f"--leave: there is no column {unknown[0]!r}")
    keys = [key for key, name in written.items() if name in names]
    if of_puzzles := [key for key in keys if key in header.puzzle]:
        raise Failure(f"--leave: the column {of_puzzles[0]!r} holds the puzzles")
    if of_cells := [key for key in keys for cells in header.with_grids if len(cells) > 1 and key in cells]:
        raise Failure(f"--leave: the column {of_cells[0]!r} is one cell of a grid, which moves as a whole")
    return keys
