"""The backtracking search: one puzzle in each vector lane, each with a stack of its own.

After every sweep a stalled lane guesses, a dead or solved lane backtracks, and
a finished lane takes the next task, so no lane waits for another. A lane's
path depends on its own puzzle alone: results are the same at every width.
"""

from typing import NamedTuple

from numba import int32, int64, uint8, uint16

from sudoku.grid import LINE
from sudoku.kernel.lanes import filled, width
from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.native import Pointer, Struct, address, at, compiled, lowest, opaque, record, scratch
from sudoku.kernel.search.arrivals import QUEUE, QUEUE_SIZE, Arrivals, has_waiting
from sudoku.kernel.search.choose import open_box, rank_chutes
from sudoku.kernel.search.job import GAVE_UP, MAX_DEPTH, MOST_LANES, TRIADS
from sudoku.kernel.search.outbox import Outbox, flush, post
from sudoku.kernel.search.propagate import sweep
from sudoku.kernel.search.stacks import blame_of, drop_frames, frame_at, lane_at, make_guess, undo_guess
from sudoku.kernel.search.states import Store, empty_store, hold, lane_of, release, state_at, take_state
from sudoku.kernel.search.swaps import has_swap
from sudoku.kernel.search.turns import TURNED_CHUTE, UPRIGHT_CHUTE, copy_lane, copy_upright
from sudoku.kernel.search.unstall import PATIENCE, PATIENCE_WITH_MARKS, choose_by_blame, note_dead_end
from sudoku.masks import ALL_DIGITS, FEWEST_GIVENS

SWAP_DEPTH = 3  # with fewer frames on its stack, a lane seldom has a second solution, and soon finds out


class Vectors(NamedTuple):
    """What the lanes hold beside their triads."""

    marks: Pointer
    box_masks: Pointer  # of the givens
    best: Pointer  # as `rank_chutes` sets it


@compiled
def start(job: Struct, store: Store, i: int, triads: Pointer, vectors: Vectors, arrivals: Arrivals) -> int:
    """Give the first waiting task to lane i. Return 1 if its next step is a guess, and 0 if it is a sweep."""
    queue, lane, stride = arrivals.queue, lane_at(store, i), width(triads)
    source = lowest(queue.waiting)
    queue.waiting &= queue.waiting - 1
    copy_lane(lane_of(arrivals.triads, source), 0, lane_of(triads, i), 0, stride)
    for box in range(9):
        lane_of(vectors.box_masks, i)[box * stride] = lane_of(arrivals.box_masks, source)[box * stride]
    for part in range(2):
        lane_of(vectors.best, i)[part * stride] = lane_of(arrivals.best, source)[part * stride]
    lane.task, lane.cap, lane.patience, lane.floor = queue.first + source, ENDLESS, PATIENCE, MAX_DEPTH
    lane.depth = lane.turn = lane.found = lane.guesses = lane.asked = lane.random = lane.setbacks = 0
    if job.masks:
        masks = at(address(job.masks, uint16), 0 if job.branches else 81 * lane.task)
        for cell in range(opaque(81)):
            lane_of(vectors.marks, i)[cell * stride] = masks[cell]
            if masks[cell] != ALL_DIGITS:
                lane.cap = job.cap
        if 81 - address(job.blanks, uint8)[lane.task] < FEWEST_GIVENS:
            lane.patience = PATIENCE_WITH_MARKS
    return int64(queue.stalled >> source & 1)


@compiled
def guess(store: Store, i: int, state: int, best: Pointer) -> None:
    """Try one digit in one triad, and push a frame that holds on to this state."""
    lane, triads, stride = lane_at(store, i), lane_of(state_at(store.states, state), i), width(best)
    chute, digits = int64(lane_of(best, i)[0]), int64(lane_of(best, i)[stride])
    if not digits:
        return  # nothing is left to guess, and the next sweep judges the lane
    bit = digits & -digits
    if lane.setbacks >= lane.patience:
        upright = scratch(triads, TRIADS)
        copy_upright(triads, lane.turn, upright, stride)
        if not choose_by_blame(lane, upright, blame_of(store, i)):
            triads[0] = 0  # the next sweep finds the lane dead
            return
        chute, bit = TURNED_CHUTE[lane.turn, lane.asked // 9], 1 << lane.asked % 9

    frame = frame_at(store, i, lane.depth)
    make_guess(frame, triads, stride, open_box(triads, stride, chute, bit), bit)
    frame.state, frame.turn, frame.chute, frame.asked = state, lane.turn, chute, lane.asked
    hold(store.ledger, state)
    lane.floor = min(lane.floor, lane.depth)
    lane.depth += 1
    lane.guesses += 1


@compiled
def note_solution(job: Struct, lane: Struct, triads: Pointer, box_masks: Pointer, outbox: Outbox) -> None:
    if lane.found < job.keep:
        post(outbox, triads, lane.turn, job.solutions + LINE * (job.size * lane.found + lane.task))
    lane.found += 1
    lane.floor = MAX_DEPTH
    lane.setbacks = 0
    # If all that matters is whether there is a second solution, a swap may show that there is.
    asks_only_that = job.limit == 2 and job.keep < 2 and not (job.masks or job.branches or job.unsearched)
    if asks_only_that and lane.found == 1 and lane.depth >= SWAP_DEPTH:
        lane.found += has_swap(triads, box_masks, width(outbox.triads), lane.turn)


@compiled
def backtrack(job: Struct, store: Store, i: int, triads: Pointer, restart: bool) -> bool:
    """Move a dead or solved lane to its next branch, or to where it restarts. Return whether its task goes on."""
    lane, stride = lane_at(store, i), width(triads)
    if lane.depth == 0 or lane.found == job.limit:
        return False
    if lane.guesses > lane.cap:
        lane.found = GAVE_UP
        return False
    if restart:
        drop_frames(store, i, lane.floor + 1)
    lane.depth -= 1
    frame = frame_at(store, i, lane.depth)
    lane.asked = frame.asked
    lane.turn = 0 if job.masks else UPRIGHT_CHUTE[frame.turn, frame.chute]  # pencil marks are not turned
    branch = undo_guess(frame, store.states, i, not restart)
    copy_lane(branch, frame.turn, lane_of(triads, i), lane.turn, stride)
    release(store.ledger, frame.state)
    return True


@compiled
def finish(job: Struct, store: Store, i: int) -> None:
    lane = lane_at(store, i)
    address(job.counts, int32)[lane.task] = lane.found
    address(job.guesses, int32)[lane.task] = lane.guesses
    if job.unsearched:
        address(job.depths, int32)[lane.task] = lane.depth
        for depth in range(lane.depth):
            frame = frame_at(store, i, depth)
            branch = at(address(job.unsearched, uint16), TRIADS * (MAX_DEPTH * lane.task + depth))
            copy_upright(undo_guess(frame, store.states, i, True), frame.turn, branch, width(store.states))
    drop_frames(store, i, 0)


@compiled
def backtracking_search(job: Struct, cursor: Pointer, workspace: Pointer, like: Pointer) -> int:
    """Work on tasks from `cursor` on, for this call's share of sweeps. Return whether any are left."""
    store, queue = empty_store(workspace, like), record(scratch(int64, QUEUE_SIZE), QUEUE)
    arrivals = Arrivals(queue, scratch(like, TRIADS), scratch(like, 9), scratch(like, 2))
    vectors = Vectors(scratch(like, 81), scratch(like, 9), scratch(like, 2))
    outbox = Outbox(scratch(like, TRIADS), scratch(int64, MOST_LANES), scratch(int64, 1))
    queue.next = queue.claimed = queue.waiting = queue.sweeps = outbox.used[0] = 0
    for cell in range(opaque(81 if job.masks else 0)):
        vectors.marks[cell] = filled(like, ALL_DIGITS)

    state = take_state(store.ledger)
    triads = state_at(store.states, state)
    everyone = (1 << width(like)) - 1
    busy = guessing = stalled = 0  # sets of lanes
    while True:
        while busy != everyone:
            if not has_waiting(job, cursor, arrivals):
                break
            i = lowest(~busy)
            stalled |= start(job, store, i, triads, vectors, arrivals) << i
            busy |= 1 << i
        if not busy:
            flush(outbox)
            return int64(queue.claimed < job.size)

        guessing |= stalled
        while stalled:
            guess(store, lowest(stalled), state, vectors.best)
            stalled &= stalled - 1

        release(store.ledger, state)
        state = take_state(store.ledger)  # the same again, unless a guess holds it
        before, triads = triads, state_at(store.states, state)
        dead, solved, stalled, slow = sweep(before, triads, vectors.marks, job.masks != 0)
        queue.sweeps += 1
        # Many puzzles need no guess at all, so a lane waits longer for its first.
        stalled = (stalled | slow & guessing) & busy
        if stalled:
            rank_chutes(triads, vectors.best)

        ended = (dead | solved) & busy
        while ended:
            i = lowest(ended)
            ended &= ended - 1
            lane, restart = lane_at(store, i), False
            if solved >> i & 1:
                note_solution(job, lane, lane_of(triads, i), lane_of(vectors.box_masks, i), outbox)
            else:
                restart = note_dead_end(lane, blame_of(store, i)) and lane.depth > lane.floor
            if not backtrack(job, store, i, triads, restart):
                finish(job, store, i)
                busy ^= 1 << i
        guessing &= busy
