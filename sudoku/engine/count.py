"""Counting and listing the solutions of a puzzle, on every lane and core.

To list them, the puzzle is searched in *branches*. A branch that reaches its
quota of solutions hands back the rest of its stack as new branches, so the work
divides itself, and the order of solutions depends on neither lanes nor jobs.
"""

from collections.abc import Iterator

from sudoku.batch import Record, batch_of
from sudoku.grid import LINE
from sudoku.kernel.search.run import BRANCH, Found, count_by_templates, search, search_one
from sudoku.marks import Marks, Position
from sudoku.rules import candidate_masks

BRANCHES_PER_ROUND = 512
FEW = 256  # solutions, up to which visiting each is quicker than setting up a count by templates
COUNTING_QUOTA, LISTING_QUOTA = 1024, 64


def _rounds(position: Position, listing: bool, jobs: int) -> Iterator[Found]:
    puzzle = batch_of(Record(0, position))
    found = search(puzzle.puzzles, puzzle.masks(), limit=2, keep=2 * listing, unsearched=True)
    branches = bytearray(found.unsearched)
    yield found
    while branches:
        # The newest are the deepest, so taking them first keeps the pile small.
        tasks = branches[-BRANCH * BRANCHES_PER_ROUND :]
        del branches[-len(tasks) :]
        quota = min(LISTING_QUOTA if listing else COUNTING_QUOTA, 2 * len(tasks) // BRANCH)
        keep = quota if listing else 0
        found = search(tasks, puzzle.masks(), limit=quota, keep=keep, jobs=jobs, branches=True, unsearched=True)
        branches += found.unsearched
        yield found


def _count_many(position: Position, limit: int, jobs: int) -> int:
    if not isinstance(position, Marks):
        return count_by_templates(candidate_masks(position), limit, jobs)
    total = 0
    for found in _rounds(position, False, jobs):
        total += sum(found.counts)
        if total >= limit:
            break
    return total


def count_solutions(positions: list[Position], limit: int | None, jobs: int = 1) -> Iterator[int]:
    """How many solutions each puzzle has, up to `limit`. Those with few share one pass."""
    most = limit or 1 << 62
    quota = min(most, FEW)
    batch = batch_of(*(Record(0, position) for position in positions))
    counts = search(batch.puzzles, batch.masks(), limit=quota, jobs=jobs).counts
    for position, count in zip(positions, counts, strict=True):
        yield min(_count_many(position, most, jobs), most) if count == quota < most else max(count, 0)


def count_if_under_two(position: Position) -> int | None:
    """The quick answer for a plain puzzle with one solution or none."""
    count = 2 if isinstance(position, Marks) else search_one(position, 2)[0]
    return max(count, 0) if count < 2 else None


def all_solutions(position: Position, jobs: int = 1) -> Iterator[bytes]:
    """Some solutions at a time, a LINE each."""
    for found in _rounds(position, True, jobs):
        lines, step = memoryview(found.solutions), LINE * len(found.counts)
        starts = (LINE * task + step * which for task, count in enumerate(found.counts) for which in range(count))
        if some := b"".join([lines[start : start + LINE] for start in starts]):
            yield some
