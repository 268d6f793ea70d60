"""Counting and listing the solutions of a puzzle, on every lane and core.

To list them, the puzzle is searched in *branches*. A branch that reaches its
quota of solutions hands back the rest of its stack as new branches, so the work
divides itself, and the order of solutions depends on neither lanes nor jobs.
"""

from collections.abc import Iterator

from sudoku.batch import Record, batch_of
from sudoku.engine.effort import Budget
from sudoku.grid import LINE
from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.search.job import GAVE_UP
from sudoku.kernel.search.run import BRANCH, Found, count_by_templates, search, search_one
from sudoku.masks import candidate_masks
from sudoku.puzzle import Puzzle

BRANCHES_PER_ROUND = 512
FEW = 256  # solutions, up to which visiting each is quicker than setting up a count by templates
COUNTING_QUOTA, LISTING_QUOTA = 1024, 64


def _rounds(puzzle: Puzzle, listing: bool, jobs: int) -> Iterator[Found]:
    batch = batch_of(Record(0, puzzle))
    found = search(batch.puzzles, batch.packed_marks(), limit=2, keep=2 if listing else 0, unsearched=True)
    branches = bytearray(found.unsearched)
    yield found
    while branches:
        # The newest are the deepest, so taking them first keeps the pile small.
        tasks = branches[-BRANCH * BRANCHES_PER_ROUND :]
        del branches[-len(tasks) :]
        quota = min(LISTING_QUOTA if listing else COUNTING_QUOTA, 2 * len(tasks) // BRANCH)
        keep = quota if listing else 0
        found = search(tasks, batch.packed_marks(), limit=quota, keep=keep, jobs=jobs, branches=True, unsearched=True)
        branches += found.unsearched
        yield found


def _count_many(puzzle: Puzzle, limit: int, jobs: int) -> int:
    if puzzle.is_plain:
        return count_by_templates(candidate_masks(puzzle.givens), limit, jobs)
    total = 0
    for found in _rounds(puzzle, False, jobs):
        total += sum(found.counts)
        if total >= limit:
            break
    return total


def _quick_counts(puzzles: list[Puzzle], most: int, jobs: int, max_guesses: int | None) -> Iterator[int | None]:
    """Each count up to FEW, or None for pencil marks that are left to the variants' search.

    Those are the hard ones, and any with many solutions under `max_guesses`, which the rounds cannot keep to.
    """
    batch = batch_of(*(Record(0, puzzle) for puzzle in puzzles))
    cap = Budget(max_guesses).classic_cap
    counts = search(batch.puzzles, batch.packed_marks(), limit=min(most, FEW), cap=cap, jobs=jobs).counts
    for puzzle, count in zip(puzzles, counts, strict=True):
        is_left = count == GAVE_UP or (count == FEW < most and puzzle.has_marks and max_guesses)
        yield None if is_left else max(count, 0)


def count_solutions(
    puzzles: list[Puzzle], limit: int | None, jobs: int = 1, max_guesses: int | None = None
) -> Iterator[int | None]:
    """How many solutions each classic puzzle has, up to `limit`, or None if `count_variant` must say.

    Those with few share one pass.
    """
    if not puzzles:
        return
    most = limit or ENDLESS
    for puzzle, count in zip(puzzles, _quick_counts(puzzles, most, jobs, max_guesses), strict=True):
        yield min(_count_many(puzzle, most, jobs), most) if count == FEW < most else count


def count_if_under_two(puzzle: Puzzle) -> int | None:
    """The quick answer for a plain puzzle with one solution or none."""
    count = search_one(puzzle.givens, 2)[0] if puzzle.is_plain else 2
    return max(count, 0) if count < 2 else None


def _needs_variant_search(puzzle: Puzzle, jobs: int, max_guesses: int | None) -> bool:
    """For pencil marks, a short classic search tells."""
    return puzzle.has_marks and next(_quick_counts([puzzle], ENDLESS, jobs, max_guesses)) is None


def all_solutions(puzzle: Puzzle, jobs: int = 1, max_guesses: int | None = None) -> Iterator[bytes]:
    """Some solutions at a time, a LINE each."""
    if puzzle.rules or _needs_variant_search(puzzle, jobs, max_guesses):
        from sudoku.engine.solving.variant_verdicts import variant_solutions

        yield from variant_solutions(puzzle, max_guesses, jobs)
        return
    for found in _rounds(puzzle, True, jobs):
        lines, step = memoryview(found.solutions), LINE * len(found.counts)
        starts = (LINE * task + step * which for task, count in enumerate(found.counts) for which in range(count))
        if some := b"".join([lines[start : start + LINE] for start in starts]):
            yield some
