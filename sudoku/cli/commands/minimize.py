from sudoku.cli.options import SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.questions.minimize import Minimal
from sudoku.questions.scope import MINIMIZE
from sudoku.words import counted


@reads_many
def command(options: SharedOptions) -> int:
    """Remove the givens that a proper puzzle can spare.

    \b
    Examples:
      sudoku minimize puzzles/easy.txt
    """
    task = Task(
        lambda batch, jobs: (Minimal(part, jobs) for part in batch.in_parts()),
        MINIMIZE.adding(options.rules),
        writes_puzzles=True,
        remarks=lambda figures: [f"{counted(figures['spare'], 'spare given')} removed"],
    )
    return run(options, task)
