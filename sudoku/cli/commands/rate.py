from functools import partial
from typing import Annotated

import typer

from sudoku.cli.options import MaxGuesses, SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.engine import Work
from sudoku.engine.effort import long_searches
from sudoku.engine.reasoning.rate import slow_work
from sudoku.questions.rate import rate
from sudoku.questions.reasoning import work_for
from sudoku.questions.scope import RATE

MAX_HELP = "Stop rating a classic once its score is over X."


@reads_many
def command(
    options: SharedOptions,
    max_score: Annotated[float | None, typer.Option(min=0, metavar="X", help=MAX_HELP)] = None,
    max_guesses: MaxGuesses = None,
) -> int:
    """Grade puzzles, and score classics on Sudoku Explainer's scale.

    \b
    Examples:
      sudoku rate puzzles/hard.txt
      sudoku rate puzzles/expert.txt --max-score 7 --format csv
      sudoku rate puzzles/killer.txt

    \b
    easy    hidden and naked singles
    medium  pointing, box/line reduction, naked and hidden pairs
    hard    triples, quads, X-wing, swordfish, jellyfish, XY-wing, XYZ-wing
    expert  more than these

    A variant's own techniques have grades too: see docs/techniques.md.
    """
    question = partial(rate, max_score=max_score, max_guesses=max_guesses)
    work = (Work.SOLVING, Work.TECHNIQUES)
    scope = RATE.adding(options.rules)
    return run(options, Task(question, scope, work, one_at_a_time=True, activity=_activity, variant_work=work_for))


def _activity() -> str:
    return slow_work() or long_searches()
