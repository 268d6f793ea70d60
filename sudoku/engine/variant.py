"""Finding, counting and listing the solutions of a puzzle with rules.

Every function here is deterministic, and safe to call from several threads. The
compiled search comes back every few tens of milliseconds, so Ctrl-C is obeyed.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from sudoku.grid import Cells, PuzzleError
from sudoku.kernel.variant.layout import FINISHED, OUT_OF_GUESSES, PAUSED
from sudoku.kernel.variant.run import advance, new_search
from sudoku.variants.kinds import KINDS
from sudoku.variants.lowering.derived import derive
from sudoku.variants.lowering.model import Model
from sudoku.variants.rule import Rule

DEFAULT_MAX_GUESSES = 20_000_000  # about a minute
QUICK_GUESSES = 20  # most puzzles take fewer, and those would not repay the time that `derive` takes
NO_LIMIT = 1 << 62

Progress: TypeAlias = Callable[[int, int], object]  # told the guesses made and the solutions found so far
ALL_CELLS = frozenset(range(81))


class Outcome(NamedTuple):
    found: int  # how many solutions
    solutions: list[Cells]
    guesses: int
    undecided: bool  # the guesses ran out, so there may be more solutions than were found


def lower(masks: Sequence[int], rules: Sequence[Rule]) -> Model:
    """The model of a puzzle whose rules have come from `make_rule`."""
    model = Model(masks, rules)
    for rule in rules:
        if not ALL_CELLS.issuperset(rule.cells):
            raise PuzzleError(f"@{rule.kind} has a cell outside the grid")
        KINDS[rule.kind].lower(model, rule)
    return model


def _stretches(masks: Sequence[int], rules: Sequence[Rule], limit: int, budget: int, keep: bool) -> Iterator[Outcome]:
    """How things stand after each stretch of the search, with the solutions that are new.

    A quick search comes first. If that does not finish, what it found is dropped, and a better informed one starts.
    """
    limit, budget = min(limit or NO_LIMIT, NO_LIMIT), min(budget or NO_LIMIT, NO_LIMIT)
    model = lower(masks, rules)
    with new_search(model.primitives()) as search:
        status = PAUSED
        solutions: list[Cells] = []
        while status == PAUSED:
            status, more = advance(search, limit, min(budget, QUICK_GUESSES), keep)
            solutions += more
        quick = Outcome(search.found, solutions, search.guesses, status == OUT_OF_GUESSES)
    if status == FINISHED or budget <= QUICK_GUESSES:
        yield quick
        return

    derive(model)
    with new_search(model.primitives()) as search:
        status = PAUSED
        while status == PAUSED:
            status, solutions = advance(search, limit, budget - quick.guesses, keep)
            yield Outcome(search.found, solutions, quick.guesses + search.guesses, status == OUT_OF_GUESSES)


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
) -> Outcome:
    """Up to `limit` solutions. For it and for `max_guesses`, 0 means no limit."""
    return _finish(_stretches(masks, rules, limit, max_guesses, keep=True), progress)


def count_solutions(
    masks: Sequence[int],
    rules: Sequence[Rule],
    limit: int = 0,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    progress: Progress | None = None,
) -> Outcome:
    """Like `find_solutions`, but the solutions are only counted."""
    return _finish(_stretches(masks, rules, limit, max_guesses, keep=False), progress)


def all_solutions(
    masks: Sequence[int], rules: Sequence[Rule], limit: int = 0, max_guesses: int = DEFAULT_MAX_GUESSES
) -> Iterator[Outcome]:
    """The solutions, a few or none at a time, in an order that depends on the puzzle alone.

    Each outcome holds the new solutions, and the running totals. Only the last can be undecided.
    """
    return _stretches(masks, rules, limit, max_guesses, keep=True)
