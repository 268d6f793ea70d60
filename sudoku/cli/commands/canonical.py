from sudoku.cli.options import Many, reads_many
from sudoku.cli.run import Run
from sudoku.questions.equivalents import canonical


@reads_many
def command(many: Many) -> int:
    """Give each grid the form that its equivalents share.

    \b
    Examples:
      sudoku canonical puzzles/hard.txt

    The form is the least string, with a blank lowest, that rearranging and relabelling can make.
    """
    run = Run(many)
    run.kernels = ["search", "canonical"]
    return run.answer(lambda batch, jobs: [canonical(batch, jobs)])
