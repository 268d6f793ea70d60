"""Counting and listing the solutions of one puzzle on every lane and core.

The puzzle is searched in *branches*. A branch that reaches its quota of
solutions hands back the rest of its stack as new branches, so the work divides
itself, and the order of solutions depends on neither the lanes nor the jobs.
"""

from array import array
from collections.abc import Iterator

from sudoku.batch import Record, batch_of
from sudoku.grid import LINE
from sudoku.kernel.search.job import FRAME
from sudoku.kernel.search.run import BRANCH, Found, search
from sudoku.marks import Position, candidates_of

BRANCHES_PER_ROUND = 512
COUNTING_QUOTA, LISTING_QUOTA = 1024, 64


def _rounds(position: Position, limit: int | None, listing: bool, jobs: int) -> Iterator[Found]:
    """Search until the branches run out or at least `limit` solutions are found."""
    branches = bytearray(array("H", candidates_of(position) + [0] * (FRAME - 81)))
    found_so_far = 0
    while branches and (limit is None or found_so_far < limit):
        # The newest are the deepest, so taking them first keeps the pile small.
        tasks = branches[-BRANCH * BRANCHES_PER_ROUND :]
        del branches[-len(tasks) :]
        size = len(tasks) // BRANCH
        quota = min(LISTING_QUOTA if listing else COUNTING_QUOTA, 2 * size)
        if limit is not None and not listing:
            quota = min(quota, 16 + (limit - found_so_far) // size)
        found = search(tasks, limit=quota, keep=quota * listing, jobs=jobs, branches=True)
        branches += found.unsearched
        found_so_far += sum(found.counts)
        yield found


def count_solutions(positions: list[Position], limit: int | None, jobs: int = 1) -> Iterator[int]:
    """How many solutions each puzzle has, up to `limit`. Those with few share one pass."""
    quota = min(limit or COUNTING_QUOTA, COUNTING_QUOTA)
    batch = batch_of(*(Record(0, position) for position in positions))
    for position, count in zip(
        positions, search(batch.puzzles, batch.masks(), limit=quota, jobs=jobs).counts, strict=True
    ):
        if count == quota != limit:
            count = sum(sum(found.counts) for found in _rounds(position, limit, False, jobs))
        yield max(0, min(count, limit or count))


def all_solutions(position: Position, jobs: int = 1) -> Iterator[bytes]:
    """Some solutions at a time, a LINE each."""
    for found in _rounds(position, None, True, jobs):
        lines, step = memoryview(found.solutions), LINE * len(found.counts)
        starts = (LINE * task + step * which for task, count in enumerate(found.counts) for which in range(count))
        if some := b"".join([lines[start : start + LINE] for start in starts]):
            yield some
