from sudoku.cli.options import Many, reads_many
from sudoku.cli.run import Run
from sudoku.questions.minimize import Minimal
from sudoku.words import counted


@reads_many
def command(many: Many) -> int:
    """Remove the givens that a proper puzzle can spare.

    \b
    Examples:
      sudoku minimize puzzles/easy.txt
    """
    run = Run(many)
    run.remarks = lambda figures: [f"{counted(figures['spare'], 'spare given')} removed"]
    return run.answer(lambda batch, jobs: (Minimal(part, jobs) for part in batch.in_parts()))
