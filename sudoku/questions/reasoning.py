"""What `explain` and `rate` share: the code that a variant needs, and why the work on a proper puzzle may stop."""

from contextlib import suppress
from typing import TypeAlias

from sudoku.engine import Work
from sudoku.engine.effort import Undecided
from sudoku.puzzle import Puzzle
from sudoku.result import Result, Status
from sudoku.variants.lowering.primitives import TooManyRules

Stop: TypeAlias = Undecided | TooManyRules
STOPS = (Undecided, TooManyRules)


def verdict_after(stop: Stop, puzzle: Puzzle) -> Result:
    if isinstance(stop, TooManyRules):
        return Result(Status.MALFORMED, (str(stop),))
    return Result(Status.UNDECIDED, (str(stop),), puzzle)


def work_for(puzzle: Puzzle) -> tuple[Work, ...]:
    """What solving a puzzle and reasoning about it are sure to need."""
    if not puzzle.rules:
        return Work.SOLVING, Work.TECHNIQUES
    with suppress(TooManyRules):  # its verdict will say so
        if puzzle.geometry.clues:
            return Work.CLUES, Work.VARIANTS, Work.TECHNIQUES
    return Work.VARIANTS, Work.TECHNIQUES
