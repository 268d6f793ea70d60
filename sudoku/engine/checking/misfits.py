"""The wrong cells of an answer to a puzzle that has several solutions.

They are the cells in which the answer differs from the solution nearest to it. Where the solutions are too many to
go through, or the puzzle has rules or pencil marks, a near solution is built up cell by cell instead.
"""

from collections import Counter
from collections.abc import Callable
from operator import and_

from sudoku.engine.effort import Budget
from sudoku.engine.solving.solve import solve_one, solve_plain
from sudoku.grid import CELL_NAMES, LINE, Cells
from sudoku.kernel.search.run import search
from sudoku.masks import BIT, find_conflicts
from sudoku.puzzle import DIGIT_OF, NO_DIGITS, Puzzle
from sudoku.result import Result, Status

MOST_COMPARED = 1000  # solutions, which take about a millisecond to go through
ORDERS_TRIED = 4  # for a classic puzzle. Searches with rules or marks are slower, so those get one order.
PROMOTION = 0.6  # how many clashes a cell is forgiven for each order in which it did not fit
NO_SOLUTION = Result(Status.UNSOLVABLE, ())


def allowed_by(answer: Puzzle) -> list[int]:
    """For each cell, the mask of the answer's digit, or else of its marks."""
    return [BIT[digit] or mask for digit, mask in zip(answer.cells, answer.masks, strict=True)]


def misfits(puzzle: Puzzle, answer: Puzzle, budget: Budget) -> list[int] | Result:
    """Cells to take out of an answer so that the rest fit some solution; none of them could be put back.

    The searches share the budget. If one of them reaches no answer, that verdict is returned instead.
    """
    has_digits_alone = puzzle.is_plain and not answer.has_marks

    def solved_within(masks: list[int]) -> Result:
        if has_digits_alone:
            return _solved_as_givens(masks)
        return solve_one(puzzle._replace(marks=tuple(masks)), True, budget)

    allowed, start = allowed_by(answer), puzzle.starting_masks if puzzle.rules else puzzle.candidates
    if solved_within(list(map(and_, start, allowed))).status is Status.SOLVED:
        return []
    if has_digits_alone and (solutions := _all_if_few(puzzle.givens)):
        return _differences_from_nearest(answer.cells, solutions)

    # The cells that clash most are tried last, so that they take the blame. But a wrong digit that clashes little may
    # get in early and shut out many right ones. So each further order moves up the cells that were shut out before.
    clashes = Counter(_cells_that_clash(puzzle.with_attempt(answer)))
    suspicion = {cell: float(clashes[CELL_NAMES[cell]]) for cell in range(81) if start[cell] & ~allowed[cell]}
    outcomes = []
    for _ in range(ORDERS_TRIED if has_digits_alone else 1):
        shut_out = _shut_out(sorted(suspicion, key=suspicion.__getitem__), start, allowed, solved_within)
        if isinstance(shut_out, Result):
            return shut_out
        outcomes.append(sorted(shut_out))
        for cell in shut_out:
            suspicion[cell] -= PROMOTION
    return min(outcomes, key=len)


def _all_if_few(givens: Cells) -> list[Cells]:
    """Every solution, or none if there are more than MOST_COMPARED."""
    found = search(givens, limit=MOST_COMPARED + 1, keep=MOST_COMPARED)
    count, lines = found.counts[0], bytes(found.solutions)
    return [lines[start : start + 81] for start in range(0, LINE * count, LINE)] if count <= MOST_COMPARED else []


def _differences_from_nearest(answer: Cells, solutions: list[Cells]) -> list[int]:
    """The answer's blanks equal no solution's digit, so they do not affect which is nearest."""
    digits = int.from_bytes(answer)
    nearest = max(solutions, key=lambda solution: (int.from_bytes(solution) ^ digits).to_bytes(81).count(0))
    return [cell for cell in range(81) if answer[cell] not in (0, nearest[cell])]


def _shut_out(
    order: list[int], kept: list[int], allowed: list[int], solved_within: Callable[[list[int]], Result]
) -> list[int] | Result:
    """Narrow each cell in turn to what the answer allows, and return the cells for which that leaves no solution."""
    shut_out = []
    for cell in order:
        trial = [*kept[:cell], kept[cell] & allowed[cell], *kept[cell + 1 :]]
        verdict = solved_within(trial)
        if verdict.status in (Status.UNDECIDED, Status.MALFORMED):
            return verdict
        if verdict.status is Status.SOLVED:
            kept = trial
        else:
            shut_out.append(cell)
    return shut_out


def _solved_as_givens(masks: list[int]) -> Result:
    """Solve with each one-digit mask as a given, which is far quicker than a search within pencil marks.

    The other masks are ignored, so they must rule out no more than those givens do.
    """
    if 0 in masks:
        return NO_SOLUTION
    return solve_plain(Puzzle(bytes(map(DIGIT_OF.get, masks, NO_DIGITS))), True) or NO_SOLUTION


def _cells_that_clash(position: Puzzle) -> list[str]:
    """Each as often as it has a part in breaking a rule."""
    if not position.rules:
        return [name for conflict in find_conflicts(position.cells) for name in conflict.cells]
    from sudoku.variants.judge import broken_rules

    return [name for breach in broken_rules(position.cells, position.rules) for name in breach.cells]
