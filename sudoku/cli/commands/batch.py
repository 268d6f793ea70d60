from sudoku.cli.options import Files, First, SharedOptions, reads_many
from sudoku.cli.output import destination
from sudoku.cli.run import Task, run
from sudoku.questions.solve import solve
from sudoku.writing import Format


@reads_many
def command(options: SharedOptions, sources: Files = None, first: First = False) -> int:
    """Solve every puzzle in some files, in order.

    \b
    Examples:
      sudoku batch puzzles/hard.txt
      sudoku batch puzzles/easy.txt puzzles/expert.txt -o solutions.csv

    A terminal gets a line even for one puzzle.
    """
    keep = (
        2 if destination(options.output, options.format).format in (Format.JSON, Format.GRID) else 1
    )  # they show a second
    return run(
        options, Task(lambda batch, jobs: [solve(batch, jobs, first=first, keep=keep)], files_only=True, may_draw=False)
    )
