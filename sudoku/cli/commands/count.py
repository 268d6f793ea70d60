from functools import partial
from typing import Annotated

import typer

from sudoku.cli.options import MaxGuesses, SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.questions.count import count
from sudoku.questions.scope import COUNT


@reads_many
def command(
    options: SharedOptions,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="Stop at N solutions; 0 for no limit.")] = 1_000_000,
    max_guesses: MaxGuesses = None,
) -> int:
    """Count solutions. N+ means that there are more than the limit.

    \b
    Examples:
      sudoku count puzzles/mistakes.txt --limit 100
    """
    return run(options, Task(partial(count, limit=limit, max_guesses=max_guesses), COUNT.adding(options.rules)))
