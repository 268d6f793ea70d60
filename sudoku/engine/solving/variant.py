"""Finding, counting and listing the solutions of a puzzle with rules.

Every function here gives the same for any number of jobs, and is safe to call from several threads. The
compiled search comes back every few milliseconds, so Ctrl-C is obeyed.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from sudoku.engine.effort import Budget, threads_for_one
from sudoku.grid import Cells, PuzzleError
from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.variant.branches import Branches
from sudoku.kernel.variant.layout import FINISHED, OUT_OF_GUESSES, PAUSED, Search
from sudoku.kernel.variant.run import advance, new_search
from sudoku.variants.kinds import KINDS
from sudoku.variants.lowering.derived import derive
from sudoku.variants.lowering.model import Model
from sudoku.variants.lowering.primitives import Primitives
from sudoku.variants.rule import Rule

SETUP_WORK = 400  # for each cell of each rule
QUICK_GUESSES = 20  # most puzzles take fewer, and those would not repay the time that `derive` takes
GUESSES_BEFORE_DIVIDING = 5000  # by which the search has learnt enough for its branches to start from

Progress: TypeAlias = Callable[[int, int], object]  # told the guesses made and the solutions found so far
ALL_CELLS = frozenset(range(81))


class Outcome(NamedTuple):
    found: int  # how many solutions
    solutions: list[Cells]
    guesses: int  # that have been charged to the budget
    undecided: bool  # the budget ran out, so there may be more solutions than were found


class Goal(NamedTuple):
    limit: int  # of solutions
    budget: Budget
    keep: bool  # whether the solutions are wanted, and not only their number
    jobs: int


def _goal(limit: int, budget: Budget | None, keep: bool, jobs: int) -> Goal:
    return Goal(min(limit or ENDLESS, ENDLESS), budget or Budget(), keep, jobs)


def lower(masks: Sequence[int], rules: Sequence[Rule]) -> Model:
    """The model of a puzzle whose rules have come from `make_rule`."""
    model = Model(masks, rules)
    for rule in rules:
        if not ALL_CELLS.issuperset(rule.cells):
            raise PuzzleError(f"@{rule.kind} has a cell outside the grid")
        KINDS[rule.kind].lower(model, rule)
    return model


def charged_primitives(model: Model, budget: Budget) -> Primitives:
    """Setting up counts as work too, since a record with very many rules may be searched many times."""
    budget.spend(0, SETUP_WORK * sum(len(rule.cells) for rule in model.rules))
    return model.primitives()


def _advance(search: Search, goal: Goal, most_guesses: int = ENDLESS) -> tuple[int, list[Cells]]:
    """One stretch of an undivided search, which is charged to the budget."""
    budget, before = goal.budget, search.guesses
    status, solutions = advance(search, goal.limit, min(most_guesses, before + budget.guesses_left), goal.keep)
    budget.spend(search.guesses - before, search.work)
    return OUT_OF_GUESSES if status == PAUSED and budget.is_overdrawn else status, solutions


def _stretches(masks: Sequence[int], rules: Sequence[Rule], goal: Goal) -> Iterator[Outcome]:
    """How things stand after each stretch of the search, with the solutions that are new.

    A quick search comes first. If that does not finish, what it found is dropped, and a better informed one starts.
    If that goes on for long, it is divided into branches for the threads to share.
    """
    budget = goal.budget
    if budget.is_overdrawn:
        yield Outcome(0, [], budget.guesses, undecided=True)
        return

    model = lower(masks, rules)
    with new_search(charged_primitives(model, budget)) as search:
        status = PAUSED
        solutions: list[Cells] = []
        while status == PAUSED:
            status, more = _advance(search, goal, QUICK_GUESSES)
            solutions += more
        quick = Outcome(search.found, solutions, budget.guesses, status == OUT_OF_GUESSES)
    if status == FINISHED or budget.is_overdrawn or not budget.guesses_left:
        yield quick
        return

    derive(model)
    puzzle = charged_primitives(model, budget)
    with new_search(puzzle) as search:
        status = PAUSED
        while status == PAUSED and search.guesses < GUESSES_BEFORE_DIVIDING:
            status, solutions = _advance(search, goal)
            so_far = Outcome(search.found, solutions, budget.guesses, status == OUT_OF_GUESSES)
            yield so_far
        if status == PAUSED:
            with Branches(puzzle, search) as branches:
                yield from _rounds(branches, so_far, goal)


def _rounds(branches: Branches, so_far: Outcome, goal: Goal) -> Iterator[Outcome]:
    """The budget is looked at between rounds, so the last may go a little past it."""
    budget = goal.budget
    while branches.left and so_far.found < goal.limit and not so_far.undecided:
        gain = branches.search_round(goal.limit - so_far.found, goal.keep, threads_for_one(goal.jobs))
        budget.spend(gain.guesses, gain.work)
        found = so_far.found + gain.found
        is_finished = not branches.left or found == goal.limit
        so_far = Outcome(found, gain.solutions, budget.guesses, undecided=not is_finished and budget.is_overdrawn)
        yield so_far


def _finish(stretches: Iterator[Outcome], progress: Progress | None) -> Outcome:
    outcome = next(stretches)
    solutions = outcome.solutions
    for outcome in stretches:
        solutions += outcome.solutions
        if progress:
            progress(outcome.guesses, outcome.found)
    return outcome._replace(solutions=solutions)


def find_solutions(
    masks: Sequence[int],
    rules: Sequence[Rule],
    limit: int = 2,
    budget: Budget | None = None,
    progress: Progress | None = None,
    jobs: int = 1,
) -> Outcome:
    """Up to `limit` solutions, where 0 means no limit."""
    return _finish(_stretches(masks, rules, _goal(limit, budget, keep=True, jobs=jobs)), progress)


def count_solutions(
    masks: Sequence[int],
    rules: Sequence[Rule],
    limit: int = 0,
    budget: Budget | None = None,
    progress: Progress | None = None,
    jobs: int = 1,
) -> Outcome:
    """Like `find_solutions`, but the solutions are only counted."""
    return _finish(_stretches(masks, rules, _goal(limit, budget, keep=False, jobs=jobs)), progress)


def all_solutions(
    masks: Sequence[int], rules: Sequence[Rule], limit: int = 0, budget: Budget | None = None, jobs: int = 1
) -> Iterator[Outcome]:
    """The solutions, a few or none at a time, in an order that depends on the puzzle alone.

    Each outcome holds the new solutions, and the running totals. Only the last can be undecided.
    """
    return _stretches(masks, rules, _goal(limit, budget, keep=True, jobs=jobs))
