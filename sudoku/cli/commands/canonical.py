from sudoku.cli.options import SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.engine import Work
from sudoku.questions.equivalents import canonical
from sudoku.questions.scope import CANONICAL


@reads_many
def command(options: SharedOptions) -> int:
    """Give each grid the form that its equivalents share.

    \b
    Examples:
      sudoku canonical puzzles/hard.txt

    The form is the least string, with a blank lowest, that rearranging and relabelling can make.
    """
    scope = CANONICAL.adding(options.rules)
    task = Task(lambda batch, jobs: [canonical(batch, jobs)], scope, (Work.CANONICAL_FORMS,), writes_puzzles=True)
    return run(options, task)
