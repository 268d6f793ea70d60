"""Many short searches that share an allowance of work, so that advice on a variant takes a second or two at most."""

from collections.abc import Sequence

from sudoku.engine.effort import Budget
from sudoku.engine.solving.variant import QUICK_GUESSES, count_solutions
from sudoku.variants.lowering.primitives import TooManyRules
from sudoku.variants.rule import Rule

# Work is in the unit of `effort`, so a hundred million is about a second.
# A trial is given up after this much work. Nearly all need far less, but a few would run for very long.
WORK_OF_A_TRIAL = 3_000_000
# Python's own work is charged too: once to start a search, and again if it restarts after its first few guesses.
WORK_OF_A_START, WORK_OF_A_RESTART = 20_000, 200_000


class Trials:
    def __init__(self, work: int) -> None:
        self.work_left = work

    @property
    def are_over(self) -> bool:
        return self.work_left <= 0

    def count(self, masks: Sequence[int], rules: Sequence[Rule], limit: int, patience: int = 1) -> int | None:
        """The number of solutions up to a limit, or None if `patience` times the usual work does not settle it."""
        if self.are_over:
            return None
        budget = Budget()
        budget.most_work = min(patience * WORK_OF_A_TRIAL, self.work_left)
        try:
            outcome = count_solutions(masks, rules, limit, budget)
        except TooManyRules:
            self.work_left = 0
            return None
        self.work_left -= budget.work + WORK_OF_A_START + (WORK_OF_A_RESTART if budget.guesses >= QUICK_GUESSES else 0)
        return None if outcome.undecided else outcome.found
