"""Finding, counting and listing the solutions of a puzzle with rules.

Every function here gives the same for any number of jobs, and is safe to call from several threads. The
compiled search comes back every few milliseconds, so Ctrl-C is obeyed.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from sudoku.engine.effort import threads_for_one
from sudoku.grid import Cells, PuzzleError
from sudoku.kernel.variant.branches import Branches
from sudoku.kernel.variant.layout import FINISHED, OUT_OF_GUESSES, PAUSED
from sudoku.kernel.variant.run import NO_LIMIT, advance, new_search
from sudoku.variants.kinds import KINDS
from sudoku.variants.lowering.derived import derive
from sudoku.variants.lowering.model import Model
from sudoku.variants.rule import Rule

DEFAULT_MAX_GUESSES = 20_000_000  # about a minute
QUICK_GUESSES = 20  # most puzzles take fewer, and those would not repay the time that `derive` takes
GUESSES_BEFORE_DIVIDING = 5000  # by which the search has learnt enough for its branches to start from

Progress: TypeAlias = Callable[[int, int], object]  # told the guesses made and the solutions found so far
ALL_CELLS = frozenset(range(81))


class Outcome(NamedTuple):
    found: int  # how many solutions
    solutions: list[Cells]
    guesses: int
    undecided: bool  # the guesses ran out, so there may be more solutions than were found


class Goal(NamedTuple):
    limit: int  # of solutions
    budget: int  # of guesses
    keep: bool  # whether the solutions are wanted, and not only their number
    jobs: int


def _goal(limit: int, max_guesses: int, keep: bool, jobs: int) -> Goal:
    return Goal(min(limit or NO_LIMIT, NO_LIMIT), min(max_guesses or NO_LIMIT, NO_LIMIT), keep, jobs)


def lower(masks: Sequence[int], rules: Sequence[Rule]) -> Model:
    """The model of a puzzle whose rules have come from `make_rule`."""
    model = Model(masks, rules)
    for rule in rules:
        if not ALL_CELLS.issuperset(rule.cells):
            raise PuzzleError(f"@{rule.kind} has a cell outside the grid")
        KINDS[rule.kind].lower(model, rule)
    return model


def _stretches(masks: Sequence[int], rules: Sequence[Rule], goal: Goal) -> Iterator[Outcome]:
    """How things stand after each stretch of the search, with the solutions that are new.

    A quick search comes first. If that does not finish, what it found is dropped, and a better informed one starts.
    If that goes on for long, it is divided into branches for the threads to share.
    """
    model = lower(masks, rules)
    with new_search(model.primitives()) as search:
        status = PAUSED
        solutions: list[Cells] = []
        while status == PAUSED:
            status, more = advance(search, goal.limit, min(goal.budget, QUICK_GUESSES), goal.keep)
            solutions += more
        quick = Outcome(search.found, solutions, search.guesses, status == OUT_OF_GUESSES)
    if status == FINISHED or goal.budget <= QUICK_GUESSES:
        yield quick
        return

    derive(model)
    puzzle = model.primitives()
    with new_search(puzzle) as search:
        status = PAUSED
        while status == PAUSED and search.guesses < GUESSES_BEFORE_DIVIDING:
            status, solutions = advance(search, goal.limit, goal.budget - quick.guesses, goal.keep)
            so_far = Outcome(search.found, solutions, quick.guesses + search.guesses, status == OUT_OF_GUESSES)
            yield so_far
        if status == PAUSED:
            with Branches(puzzle, search) as branches:
                yield from _rounds(branches, so_far, goal)


def _rounds(branches: Branches, so_far: Outcome, goal: Goal) -> Iterator[Outcome]:
    """The budget is looked at between rounds, so the last may go a little past it."""
    while branches.left and so_far.found < goal.limit and not so_far.undecided:
        gain = branches.search_round(goal.limit - so_far.found, goal.keep, threads_for_one(goal.jobs))
        found, guesses = so_far.found + gain.found, so_far.guesses + gain.guesses
        is_finished = not branches.left or found == goal.limit
        so_far = Outcome(found, gain.solutions, guesses, undecided=not is_finished and guesses > goal.budget)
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
    max_guesses: int = DEFAULT_MAX_GUESSES,
    progress: Progress | None = None,
    jobs: int = 1,
) -> Outcome:
    """Up to `limit` solutions. For it and for `max_guesses`, 0 means no limit."""
    return _finish(_stretches(masks, rules, _goal(limit, max_guesses, keep=True, jobs=jobs)), progress)


def count_solutions(
    masks: Sequence[int],
    rules: Sequence[Rule],
    limit: int = 0,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    progress: Progress | None = None,
    jobs: int = 1,
) -> Outcome:
    """Like `find_solutions`, but the solutions are only counted."""
    return _finish(_stretches(masks, rules, _goal(limit, max_guesses, keep=False, jobs=jobs)), progress)


def all_solutions(
    masks: Sequence[int], rules: Sequence[Rule], limit: int = 0, max_guesses: int = DEFAULT_MAX_GUESSES, jobs: int = 1
) -> Iterator[Outcome]:
    """The solutions, a few or none at a time, in an order that depends on the puzzle alone.

    Each outcome holds the new solutions, and the running totals. Only the last can be undecided.
    """
    return _stretches(masks, rules, _goal(limit, max_guesses, keep=True, jobs=jobs))
