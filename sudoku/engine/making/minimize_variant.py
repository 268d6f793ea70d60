"""Taking the spare givens and local rules out of a proper variant.

One is spare if the puzzle that is left without it has the same solution and no other.
"""

import hashlib
from typing import NamedTuple, TypeAlias

from sudoku.engine.effort import DEFAULT_WORK, Budget
from sudoku.engine.solving.variant import count_solutions
from sudoku.engine.solving.variant_verdicts import watched
from sudoku.grid import Cells
from sudoku.masks import ALL_DIGITS
from sudoku.puzzle import Puzzle
from sudoku.variants.judge import broken_rules
from sudoku.variants.local_rules import absence_has_meaning, local_rules_of, without_local_rule
from sudoku.variants.lowering.primitives import TooManyRules
from sudoku.variants.rule import Rule

Part: TypeAlias = int | Rule  # a given's cell, or a local rule
SHARES = 8  # one search may take one such share of the work that is left, so that a hard one starves no other


class Thinned(NamedTuple):
    puzzle: Puzzle
    cells: list[int]  # whose givens were removed
    local_rules: list[Rule]  # that were removed
    undecided: int  # givens and local rules that stay only because their searches ran out of budget


def without_spare_parts(
    puzzle: Puzzle, solution: Cells, seed: int | None, max_guesses: int | None, jobs: int
) -> Thinned:
    """With no seed, the givens are tried in reading order, and then the local rules as they were written."""
    parts: list[Part] = [cell for cell in range(81) if puzzle.givens[cell]]
    parts += local_rules_of(puzzle.rules)
    if seed is not None:
        salt = hashlib.sha256(f"{seed}:{puzzle.as_text()}".encode()).hexdigest()
        parts.sort(key=lambda part: hashlib.sha256(f"{salt}:{part}".encode()).digest())

    thinner = Thinner(puzzle, solution, max_guesses, jobs)
    kept = thinner.go_through(parts)
    while thinner.has_new_statement:
        kept = thinner.go_through(kept)
    cells = [cell for cell in range(81) if puzzle.givens[cell] and cell not in kept]
    local_rules = [local for local in local_rules_of(puzzle.rules) if local not in kept]
    return Thinned(thinner.puzzle, cells, local_rules, thinner.undecided)


class Thinner:
    """Holds a puzzle that is proper after every step."""

    def __init__(self, puzzle: Puzzle, solution: Cells, max_guesses: int | None, jobs: int) -> None:
        self.puzzle, self.solution, self.max_guesses, self.jobs = puzzle, solution, max_guesses, jobs
        self.work_left = DEFAULT_WORK
        # Both tell of the last pass. What was needed before a new statement may be spare after it.
        self.undecided = 0
        self.has_new_statement = False

    def go_through(self, parts: list[Part]) -> list[Part]:
        """Remove each that is spare, and return the others."""
        self.undecided, self.has_new_statement = 0, False
        kept = []
        for index, part in enumerate(parts):
            budget = Budget(self.max_guesses)
            if self.max_guesses is None:
                budget.most_work = self.work_left // min(SHARES, len(parts) - index)
            is_gone = self._remove_given(part, budget) if isinstance(part, int) else self._remove_rule(part, budget)
            self.work_left -= budget.work
            if not is_gone:
                kept.append(part)
        return kept

    def _remove_given(self, cell: int, budget: Budget) -> bool:
        """A second solution would have another digit there, so only such a one is looked for."""
        masks = self.puzzle.starting_masks
        masks[cell] ^= ALL_DIGITS
        if not self._has_under(1, masks, self.puzzle.rules, budget):
            return False
        givens = self.puzzle.givens
        self.puzzle = self.puzzle._replace(givens=givens[:cell] + bytes(1) + givens[cell + 1 :])
        return True

    def _remove_rule(self, local: Rule, budget: Budget) -> bool:
        rules = without_local_rule(self.puzzle.rules, local)
        may_state_more = absence_has_meaning(local, rules)
        if may_state_more and broken_rules(self.solution, rules):
            return False
        if not self._has_under(2, self.puzzle.starting_masks, rules, budget):
            return False
        self.puzzle = self.puzzle._replace(rules=rules)
        self.has_new_statement |= may_state_more
        return True

    def _has_under(self, solutions: int, masks: list[int], rules: tuple[Rule, ...], budget: Budget) -> bool:
        """Whether there are sure to be fewer than so many."""
        try:
            with watched() as progress:
                outcome = count_solutions(masks, rules, solutions, budget, progress, self.jobs)
        except TooManyRules:  # a puzzle at the limit may pass it when a mark gives way to a negative constraint
            return False
        self.undecided += outcome.undecided
        return outcome.found < solutions and not outcome.undecided
