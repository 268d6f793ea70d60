"""Calling the compiled search."""

import ctypes
from array import array
from typing import TYPE_CHECKING, NamedTuple

from sudoku.grid import LINE
from sudoku.kernel.load import address, kernel, share
from sudoku.kernel.search.job import FRAME, MAX_DEPTH, WORKSPACE, Job

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

BRANCH = 2 * FRAME  # bytes in a branch: a part of a puzzle's search, as 81 candidate masks
TASKS_PER_THREAD = 24  # with fewer, a thread costs more than it saves


class Found(NamedTuple):
    """What the search found, task by task."""

    counts: memoryview  # solutions up to the limit, or CONFLICT or NO_GRID
    guesses: memoryview
    blanks: bytearray
    solutions: bytearray  # a LINE for each task's first, then for each one's second...; zero where there is none
    unsearched: bytes  # for branches: those that the tasks left when they hit the limit


def search(
    tasks: bytes | bytearray,
    masks: bytes = b"",
    *,
    limit: int,
    keep: int = 0,
    jobs: int = 1,
    branches: bool = False,
    seeds: "array[int] | None" = None,
    lanes: int = 0,
) -> Found:
    """Search puzzles (81 bytes each, within 81 masks each if given) or branches, on up to `jobs` threads."""
    size = len(tasks) // (BRANCH if branches else 81)
    counts, guesses, depths = (memoryview(bytearray(4 * size)).cast("i") for _ in range(3))
    blanks, solutions = bytearray(size), bytearray(size * keep * LINE)
    stacks = bytearray(size * MAX_DEPTH * BRANCH if branches else 0)
    buffers: dict[str, ReadableBuffer] = {
        "branches" if branches else "puzzles": tasks,
        "masks": masks,
        "seeds": seeds or b"",
        "counts": counts,
        "guesses": guesses,
        "blanks": blanks,
        "depths": depths,
        "solutions": solutions,
        "unsearched": stacks,
    }
    job = Job(0, size, limit, keep, **{name: address(buffer) for name, buffer in buffers.items()})
    job.buffers = buffers  # they must outlive the threads, even if Ctrl-C unwinds this call
    if size:
        code = kernel("search", lanes)

        def work() -> int:
            workspace = bytearray(2 * WORKSPACE * code.lanes)
            return code.function("search", 3)(ctypes.byref(job), address(workspace), None)

        share(work, min(jobs, 1 + size // TASKS_PER_THREAD))
    view, slot = memoryview(stacks), MAX_DEPTH * BRANCH
    left = [view[slot * i : slot * i + BRANCH * depth] for i, depth in enumerate(depths) if depth] if branches else []
    return Found(counts, guesses, blanks, solutions, b"".join(left))
