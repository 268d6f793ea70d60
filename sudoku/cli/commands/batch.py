import os
import shlex

from sudoku.cli.console import STDOUT, Failure, say
from sudoku.cli.inputs import Input
from sudoku.cli.options import Files, First, MaxGuesses, SharedOptions, reads_many
from sudoku.cli.output import destination
from sudoku.cli.run import Task, run
from sudoku.questions.scope import SOLVE
from sudoku.questions.solve import solve_in_parts
from sudoku.reading import LINK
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

    Unlike solve, it writes lines on a terminal even for one puzzle.
    """
    if not options.output:
        _suggest_output(options.sources or [])
    shows_a_second = destination(options.output, options.format).format in (Format.JSON, Format.GRID)
    keep = 2 if shows_a_second else 1
    task = Task(
        lambda batch, jobs: solve_in_parts(batch, jobs, first=first, keep=keep, max_guesses=max_guesses),
        SOLVE.adding(options.rules),
        files_only=True,
        may_draw=False,
    )
    return run(options, task)


def _suggest_output(sources: list[str]) -> None:
    """A last file that alone is missing was probably meant for the results. On a terminal they would bury the hint."""
    missing = [source for source in sources if source != "-" and not os.path.lexists(source)]
    if len(sources) < 2 or missing != sources[-1:] or LINK.match(missing[0]) or Input(missing[0], None).holds_grid():
        return
    advice = f"there is no file {missing[0]}; to write the results there, use `-o {shlex.quote(missing[0])}`"
    if os.isatty(STDOUT):
        raise Failure(advice)
    say(f"sudoku: {advice}")
