"""The true candidates of a puzzle: each digit that some solution has in a cell, and in how many solutions.

The result is the same for any number of jobs, even where the budget runs out.
"""

import operator
from collections.abc import Sequence
from typing import NamedTuple

from sudoku.engine.effort import Budget, threads_for_one
from sudoku.engine.solving.solve import solve_plain
from sudoku.engine.solving.variant import charged_primitives, lower
from sudoku.engine.solving.variant_verdicts import watched
from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.variant import survey
from sudoku.kernel.variant.layout import PAUSED, Findings, Hunt, Search
from sudoku.kernel.variant.run import new_search
from sudoku.masks import BIT, digits_of
from sudoku.puzzle import Puzzle
from sudoku.result import Status
from sudoku.variants.lowering.derived import derive
from sudoku.variants.lowering.primitives import Primitives
from sudoku.variants.lowering.tables import relation
from sudoku.variants.rule import Rule

TURNS_ALONE = 10  # of the first hunt, before the rounds begin


class TrueCandidates(NamedTuple):
    counts: Sequence[int]  # of solutions up to the limit, at 9 * cell + digit - 1
    masks: list[int]  # for each cell, the digits that some solution is known to have
    unsettled: list[int]  # the digits whose counts may be too low, since the budget ran out

    def count_of(self, cell: int, digit: int) -> int:
        return self.counts[9 * cell + digit - 1]

    @property
    def has_several_solutions(self) -> bool:
        return any(mask & mask - 1 for mask in self.masks)

    @property
    def with_one_solution(self) -> list[int]:
        """The digits that are known to have exactly one. The limit must have been more than that."""
        return [
            sum(BIT[digit] for digit in digits_of(mask & ~self.unsettled[cell]) if self.count_of(cell, digit) == 1)
            for cell, mask in enumerate(self.masks)
        ]

    @property
    def undecided(self) -> list[int]:
        """The digits that may or may not be true."""
        return [unsettled & ~known for unsettled, known in zip(self.unsettled, self.masks, strict=True)]

    @property
    def possible(self) -> list[int]:
        return [unsettled | known for unsettled, known in zip(self.unsettled, self.masks, strict=True)]


def true_candidates_of(puzzle: Puzzle, limit: int, budget: Budget, jobs: int) -> TrueCandidates:
    """A proper classic needs only the classic search, which is much the quicker."""
    verdict = solve_plain(puzzle, first=False) if puzzle.is_plain else None
    if verdict and verdict.status is Status.UNIQUE and (solution := verdict.solution_cells):
        counts = [0] * 729
        for cell, digit in enumerate(solution):
            counts[9 * cell + digit - 1] = 1
        return TrueCandidates(counts, [BIT[digit] for digit in solution], [0] * 81)
    return find_true_candidates(puzzle.starting_masks, puzzle.rules, limit, budget, jobs)


def find_true_candidates(
    masks: list[int], rules: Sequence[Rule], limit: int = 1, budget: Budget | None = None, jobs: int = 1
) -> TrueCandidates:
    """A limit of 0 is none. The budget goes first to finding which candidates are true, and only then to counting."""
    budget, findings = budget or Budget(), survey.new_findings(masks)
    model = lower(masks, rules)
    derive(model)
    puzzle = charged_primitives(model, budget)
    _settle(puzzle, findings, budget, jobs)
    if limit != 1:
        is_decided = survey.is_settled(findings)
        survey.raise_limit(findings, min(limit or ENDLESS, ENDLESS))
        if is_decided:
            _settle(puzzle, findings, budget, jobs)
    return TrueCandidates(survey.counts_of(findings), findings.seen[:81], findings.wanted[:81])


def _treats_digits_alike(puzzle: Primitives) -> bool:
    """Whether the rules say only which cells differ and which are equal."""
    if puzzle.groups or puzzle.sums or puzzle.automata:
        return False
    equality = relation(operator.eq)
    return all(pair.relation == equality for pair in puzzle.pairs)


def _settle(puzzle: Primitives, findings: Findings, budget: Budget, jobs: int) -> None:
    """The budget is looked at between rounds, so the last may go a little past it."""
    with new_search(puzzle) as search:
        hunt = survey.new_hunt(findings, _treats_digits_alike(puzzle))
        if not _hunt_alone(search, findings, hunt, budget):
            return
        with survey.Survey(puzzle, search, findings, hunt) as rounds, watched() as progress:
            while not survey.is_settled(findings) and not budget.is_overdrawn:
                budget.spend(*rounds.search_round(threads_for_one(jobs)))
                progress(budget.guesses, 0)


def _hunt_alone(search: Search, findings: Findings, hunt: Hunt, budget: Budget) -> bool:
    """Return whether there is more to do."""
    for _ in range(TURNS_ALONE):
        before = search.guesses
        status = survey.advance_hunt(search, findings, hunt, before + budget.guesses_left)
        budget.spend(search.guesses - before, search.work)
        if status != PAUSED:
            return False
    return True
