from sudoku.cli.options import Files, First, MaxGuesses, SharedOptions, reads_many
from sudoku.cli.output import destination
from sudoku.cli.run import Task, run
from sudoku.questions.scope import SOLVE
from sudoku.questions.solve import solve
from sudoku.writing import Format


@reads_many
def command(
    options: SharedOptions,
    sources: Files = None,
    first: First = False,
    max_guesses: MaxGuesses = None,
) -> int:
    """Solve every puzzle in some files, in order.

    \b
    Examples:
      sudoku batch puzzles/hard.txt
      sudoku batch puzzles/easy.txt puzzles/expert.txt -o solutions.csv

    Here the default format on a terminal is line, even for one puzzle.
    """
    shows_a_second = destination(options.output, options.format).format in (Format.JSON, Format.GRID)
    keep = 2 if shows_a_second else 1
    task = Task(
        lambda batch, jobs: [solve(batch, jobs, first=first, keep=keep, max_guesses=max_guesses)],
        SOLVE.adding(options.rules),
        files_only=True,
        may_draw=False,
    )
    return run(options, task)
