from typing import Annotated

import typer

from sudoku.cli.options import MaxGuesses, SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.questions.minimize import Minimal, notes_on_removal
from sudoku.questions.scope import MINIMIZE

SEED_HELP = "Try the givens and clues in a random order, which is the same for the same seed."


@reads_many
def command(
    options: SharedOptions,
    seed: Annotated[int | None, typer.Option(metavar="N", help=SEED_HELP)] = None,
    max_guesses: MaxGuesses = None,
) -> int:
    """Remove the givens and clues that a proper puzzle can spare.

    \b
    Examples:
      sudoku minimize puzzles/easy.txt
      sudoku minimize puzzles/diagonal.txt --seed 1
    """
    task = Task(
        lambda batch, jobs: (Minimal(part, jobs, seed, max_guesses) for part in batch.in_parts()),
        MINIMIZE.adding(options.rules),
        writes_puzzles=True,
        remarks=notes_on_removal,
    )
    return run(options, task)
