from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer

from sudoku.batch import Batch
from sudoku.cli.console import say
from sudoku.cli.options import MaxGuesses, SharedOptions, reads_many
from sudoku.cli.run import Task, run
from sudoku.questions.minimize import Minimal, notes_on_removal
from sudoku.questions.scope import MINIMIZE
from sudoku.words import listed
from sudoku.writing import Format
from sudoku.writing.publishing import FOG_LEFT_OUT, SOLUTION_LEFT_OUT

TEXTS_LEFT_OUT = "a puzzle's title, author or rules in words were left out; --format link keeps them"
SEED_HELP = "Try the givens and clues in a random order, which is the same for the same seed."


@reads_many
def command(
    options: SharedOptions,
    seed: Annotated[int | None, typer.Option(metavar="N", help=SEED_HELP)] = None,
    max_guesses: MaxGuesses = None,
) -> int:
    """Remove the givens and clues that a proper puzzle can spare.

    \b
    Examples:
      sudoku minimize puzzles/easy.txt
      sudoku minimize puzzles/diagonal.txt --seed 1
    """
    losses = Losses(is_link=options.format is Format.LINK)

    def question(batch: Batch, jobs: int) -> Iterator[Minimal]:
        for part in batch.in_parts():
            report = Minimal(part, jobs, seed, max_guesses)
            losses.add(report)
            yield report

    scope = MINIMIZE.adding(options.rules)
    code = run(options, Task(question, scope, writes_puzzles=True, needs_a_result=True, remarks=_summary))
    losses.tell(quiet=options.quiet)
    return code


def _summary(figures: Counter[str]) -> list[str]:
    return notes_on_removal(figures) if figures["puzzles"] else []


class Losses:
    """What the puzzles of a run have lost. A link keeps more than the other formats, and makes its own remarks."""

    def __init__(self, *, is_link: bool) -> None:
        self.is_link = is_link
        self.sizes: list[int] = []  # of the reports, which several threads may add
        self.removed: list[str] = []  # from the latest
        self.remarks: set[str] = set()

    def add(self, report: Minimal) -> None:
        self.sizes.append(len(report))
        self.removed = report.removed.get(0, [])
        for index, blurb in report.batch.blurbs.items():
            if index in report.grids and not self.is_link:
                losses = {
                    TEXTS_LEFT_OUT: blurb.has_text,
                    SOLUTION_LEFT_OUT: blurb.had_solution,
                    FOG_LEFT_OUT: blurb.had_fog,
                }
                self.remarks.update(remark for remark, applies in losses.items() if applies)

    def tell(self, *, quiet: bool) -> None:
        if self.removed and sum(self.sizes) == 1 and not quiet:
            say(f"removed: {listed(self.removed)}")
        for remark in sorted(self.remarks):
            say(remark)
