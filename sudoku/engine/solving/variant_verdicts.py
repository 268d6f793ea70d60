"""The verdict on a variant or on hard pencil marks, and the count and list of the solutions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sudoku.engine.effort import Budget, Undecided, search_stopped, searches_under_way
from sudoku.engine.solving import variant as search
from sudoku.masks import Conflict
from sudoku.puzzle import Puzzle
from sudoku.result import MOST_BREACHES_TOLD, PLAIN_NOTES, Result, Status
from sudoku.variants.judge import broken_rules
from sudoku.variants.lowering.primitives import TooManyRules
from sudoku.variants.rule import DRAWINGS
from sudoku.words import first_few

NO_GRID_FITS = "no grid fits all of these rules at once"
ONLY_DRAWN = (
    "this puzzle has drawings or colours that could not be read as rules, and without them it has {}; "
    "to add what they mean, write it after the link as rules that start with @"
)


def judge_variant(puzzle: Puzzle, first: bool, budget: Budget, jobs: int) -> Result:
    """The verdict on the puzzle as it was set. Only a unique solution shows that its drawings hid no rule."""
    has_drawings = DRAWINGS in puzzle.rules
    stops_at_first = first and not has_drawings
    limit = 1 if stops_at_first else 2
    try:
        with watched() as progress:
            outcome = search.find_solutions(puzzle.posed.starting_masks, puzzle.rules, limit, budget, progress, jobs)
    except TooManyRules as error:
        return Result(Status.MALFORMED, (str(error),))
    if outcome.undecided:
        found = "; one solution was found, which --first gives" if outcome.found else ""
        return Result(Status.UNDECIDED, (f"{search_stopped(outcome.guesses)}{found}",), puzzle)
    if has_drawings and outcome.found != 1:
        only_drawn = ONLY_DRAWN.format("several solutions" if outcome.found else "no solution")
        return Result(Status.MALFORMED, (only_drawn, *puzzle.blurb.notes))
    if not outcome.found:
        return _without_solution(puzzle)
    one = Status.SOLVED if stops_at_first else Status.UNIQUE
    status = one if outcome.found == 1 else Status.MULTIPLE
    other = outcome.solutions[1] if status is Status.MULTIPLE else None
    return Result(status, PLAIN_NOTES[status], puzzle, outcome.solutions[0], other)


def _without_solution(puzzle: Puzzle) -> Result:
    if not puzzle.rules:  # the classic search has found that no digit repeats
        return Result(Status.UNSOLVABLE, PLAIN_NOTES[Status.UNSOLVABLE], puzzle)
    broken = broken_rules(puzzle.givens, puzzle.rules)
    if not broken:
        note = "the givens break no rule, but there is no solution" if any(puzzle.givens) else NO_GRID_FITS
        return Result(Status.UNSOLVABLE, (note,), puzzle)
    return Result(
        Status.CONFLICT,
        first_few(list(map(str, broken)), MOST_BREACHES_TOLD),
        puzzle,
        conflicts=tuple(breach for breach in broken if isinstance(breach, Conflict)),
        broken_rules=tuple(broken),
        marked=tuple(cell for breach in broken for cell in breach.cells),
    )


def with_broken_rules(result: Result, position: bytes) -> Result:
    """Add to the verdict on a wrong answer the rules that it breaks."""
    assert result.puzzle is not None
    broken = broken_rules(position, result.puzzle.rules)
    told = first_few(list(map(str, broken)), MOST_BREACHES_TOLD)
    return result._replace(notes=result.notes + told, broken_rules=tuple(broken))


def count_variant(puzzle: Puzzle, limit: int | None, max_guesses: int | None, jobs: int) -> int:
    with watched() as progress:
        outcome = search.count_solutions(
            puzzle.starting_masks, puzzle.rules, limit or 0, Budget(max_guesses), progress, jobs
        )
    if outcome.undecided:
        raise Undecided(search_stopped(outcome.guesses, outcome.found))
    return outcome.found


def variant_solutions(puzzle: Puzzle, max_guesses: int | None, jobs: int) -> Iterator[bytes]:
    """Some solutions at a time, a LINE each."""
    for outcome in search.all_solutions(puzzle.starting_masks, puzzle.rules, 0, Budget(max_guesses), jobs):
        if outcome.solutions:
            yield b"\n".join([*outcome.solutions, b""])
        if outcome.undecided:
            raise Undecided(search_stopped(outcome.guesses, outcome.found))


@contextmanager
def watched() -> Iterator[Callable[[int, int], None]]:
    """A function that tells `searches_under_way` how far this search has come."""
    key = object()

    def report(guesses: int, _found: int) -> None:
        searches_under_way[key] = guesses

    try:
        yield report
    finally:
        searches_under_way.pop(key, None)
