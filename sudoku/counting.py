"""Counting and listing the solutions of one puzzle on every lane and core.

The puzzle is searched in *branches*. A branch that reaches its quota of
solutions hands back the rest of its stack as new branches, so the work divides
itself, and the order of solutions depends on neither the lanes nor the jobs.
"""

from array import array
from collections.abc import Iterator

from sudoku.grid import Cells
from sudoku.kernel.job import FRAME, LINE
from sudoku.kernel.run import BRANCH, Found, search
from sudoku.rules import candidate_masks

BRANCHES_PER_ROUND = 512
COUNTING_QUOTA, LISTING_QUOTA = 1024, 64


def _rounds(cells: Cells, limit: int | None, listing: bool, jobs: int) -> Iterator[Found]:
    """Search until the branches run out or at least `limit` solutions are found."""
    branches = bytearray(array("H", candidate_masks(cells) + [0] * (FRAME - 81)))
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


def count_solutions(puzzles: bytes | bytearray, limit: int | None, jobs: int = 1) -> Iterator[int]:
    """How many solutions each puzzle has, up to `limit`. Those with few share one pass."""
    quota = min(limit or COUNTING_QUOTA, COUNTING_QUOTA)
    for index, count in enumerate(search(puzzles, limit=quota, jobs=jobs).counts):
        if count == quota != limit:
            cells = bytes(puzzles[81 * index : 81 * index + 81])
            count = sum(sum(found.counts) for found in _rounds(cells, limit, False, jobs))
        yield max(0, min(count, limit or count))


def all_solutions(cells: Cells, jobs: int = 1) -> Iterator[Cells]:
    for found in _rounds(cells, None, True, jobs):
        lines = bytes(found.solutions)
        slot = len(lines) // len(found.counts)
        for task, count in enumerate(found.counts):
            for start in range(slot * task, slot * task + LINE * count, LINE):
                yield lines[start : start + 81]
