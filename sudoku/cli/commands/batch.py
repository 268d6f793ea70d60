from sudoku.cli.options import First, Many, reads_many
from sudoku.cli.output import format_of
from sudoku.cli.run import Run
from sudoku.questions.solve import solve
from sudoku.writing import Format


@reads_many
def command(many: Many, first: First = False) -> int:
    """Solve every puzzle in some files, in order.

    \b
    Examples:
      sudoku batch puzzles/hard.txt
      sudoku batch puzzles/easy.txt puzzles/expert.txt -o solutions.csv

    Here each INPUT is a file, and a terminal gets a line even for one puzzle.
    """
    keep = 2 if format_of(many.output, many.format) in (Format.JSON, Format.GRID) else 1  # they show a second
    return Run(many, files_only=True).answer(lambda batch, jobs: [solve(batch, jobs, first=first, keep=keep)])
