"""New tasks, a vector's worth at a time.

To move a puzzle into a lane and out again takes longer than a sweep of that lane. So new puzzles are loaded together,
and get their first sweeps where they are. Most easy ones end there. The others wait for a lane of the search.
"""

from typing import NamedTuple

import numpy as np
from numba import int16, int32, int64, uint8, uint16

from sudoku.grid import LINE
from sudoku.kernel.lanes import lane_set, width
from sudoku.kernel.native import Pointer, Struct, address, at, compiled, fetch_add, opaque, recast, scratch
from sudoku.kernel.search.choose import rank_chutes
from sudoku.kernel.search.grids import load_puzzles, write_solutions
from sudoku.kernel.search.job import MOST_LANES, TRIADS
from sudoku.kernel.search.propagate import sweep
from sudoku.kernel.search.states import lane_of

QUEUE = np.dtype(
    [
        ("first", np.int64),  # the task in lane 0
        ("next", np.int64),  # the first task that is not yet loaded
        ("claimed", np.int64),  # the end of the tasks that this thread has taken
        ("waiting", np.int64),  # a set of lanes
        ("stalled", np.int64),  # those of them whose next step is a guess
        ("sweeps", np.int64),  # in this call of the kernel, here and in the search
    ]
)
QUEUE_SIZE = QUEUE.itemsize // 8
LONG_RUN = 32  # tasks
SWEEPS_PER_CALL = 50_000  # about 15 ms, after which Python gets to see Ctrl-C


class Arrivals(NamedTuple):
    queue: Struct
    triads: Pointer
    box_masks: Pointer  # of the givens
    best: Pointer  # as `rank_chutes` sets it


@compiled
def claim(job: Struct, cursor: Pointer, queue: Struct, lanes: int) -> None:
    """Take a run of tasks. Long runs keep threads off each other's memory, and short ones share out the end."""
    run = min(1 + (job.size - queue.claimed >> 8), LONG_RUN)
    if not (job.branches or job.masks):
        run = (run + lanes - 1) // lanes * lanes  # what is swept together should fill the vector
    queue.next = min(fetch_add(cursor, run), job.size)
    queue.claimed = min(queue.next + run, job.size)


@compiled
def load_tasks(job: Struct, first: int, size: int, triads: Pointer, box_masks: Pointer) -> int:
    """Put tasks in the first lanes. Return the set of those lanes, less any whose cells are no puzzle."""
    lines, givens = scratch(int64, MOST_LANES), scratch(triads, 1)
    if job.branches:
        for i in range(size):
            branch = at(address(job.branches, uint16), TRIADS * (first + i))
            for triad in range(opaque(TRIADS)):
                lane_of(triads, i)[triad * width(triads)] = branch[triad]
            address(job.blanks, uint8)[first + i] = 81
        return (1 << size) - 1
    for i in range(width(triads)):
        lines[i] = job.puzzles + 81 * (first + min(i, size - 1))
    givens[0] = load_puzzles(lines, triads, box_masks)
    counts, blanks = at(address(job.counts, int32), first), at(address(job.blanks, uint8), first)
    for i in range(size):
        count = recast(givens, int16)[i]
        counts[i], blanks[i] = min(count, 0), 81 - count if count >= 0 else 0
    # Lanes compare as unsigned, so the negative CONFLICT and NOT_A_GRID are far above 81 here.
    return int64(lane_set(givens[0] < 82) & (1 << size) - 1)


@compiled
def are_several(lanes: int) -> bool:
    """Whether a set has three lanes or more. To take that many through the search costs more than a sweep."""
    lanes &= lanes - 1
    return lanes & lanes - 1 != 0


@compiled
def sweep_together(job: Struct, arrivals: Arrivals, size: int) -> None:
    """Sweep new puzzles, and settle those that end.

    This stops when one must guess. Once any has ended, it goes on only while several end at a time, and several remain.
    """
    queue, triads = arrivals.queue, arrivals.triads
    at_first, solved = queue.waiting, 0
    while True:
        # The triads stand in for the marks, which are never read: `has_waiting` calls this only for a job with none.
        dead, complete, stalled, _ = sweep(triads, triads, triads, job.masks != 0)
        queue.sweeps += 1
        ended = (dead | complete) & queue.waiting
        solved |= complete & ended
        queue.waiting ^= ended
        queue.stalled = stalled & queue.waiting
        if queue.stalled or not (queue.waiting == at_first or (are_several(ended) and are_several(queue.waiting))):
            break
    if queue.stalled:
        rank_chutes(triads, arrivals.best)
    counts, lines = at(address(job.counts, int32), queue.first), scratch(int64, MOST_LANES)
    for i in range(size):
        counts[i] += solved >> i & 1
    if solved and job.keep:
        for i in range(width(triads)):
            lines[i] = job.solutions + LINE * (queue.first + i)
        write_solutions(triads, lines, solved)


@compiled
def has_waiting(job: Struct, cursor: Pointer, arrivals: Arrivals) -> bool:
    """Load tasks until one needs a lane, or until the job or this call's share of sweeps is at its end."""
    queue, lanes = arrivals.queue, width(arrivals.triads)
    while not queue.waiting:
        if queue.next == queue.claimed:
            if queue.claimed == job.size or queue.sweeps > SWEEPS_PER_CALL:
                return False
            claim(job, cursor, queue, lanes)
            continue
        size = min(queue.claimed - queue.next, lanes)
        queue.first, queue.next, queue.stalled = queue.next, queue.next + size, 0
        queue.waiting = load_tasks(job, queue.first, size, arrivals.triads, arrivals.box_masks)
        if queue.waiting and not (job.branches or job.masks):
            sweep_together(job, arrivals, size)
    return True
