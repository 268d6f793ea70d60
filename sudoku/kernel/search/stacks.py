"""What each lane remembers: its task, and a stack with a frame for each guess that may have to be taken back."""

import numpy as np

from sudoku.kernel.lanes import width
from sudoku.kernel.native import Pointer, Struct, at, compiled, record
from sudoku.kernel.search.job import BLAME, FRAME_SIZE, LANE_SPACE, STACK
from sudoku.kernel.search.states import Store, lane_of, release, state_at

LANE = np.dtype(
    [
        ("task", np.int64),
        ("depth", np.int64),  # frames on its stack
        ("turn", np.int64),  # which chute it holds as its top band, or 0 if it is upright; see turns.py
        ("found", np.int64),
        ("guesses", np.int64),
        ("cap", np.int64),  # on those
        ("setbacks", np.int64),  # dead ends since its last solution
        ("patience", np.int64),  # how many of those it takes to change its ways
        # The depth that it restarts from: that of its shallowest guess since its task began or last had a solution.
        # No solution has been counted under that guess, so none is counted twice. Until there is such a guess this is
        # MAX_DEPTH, which no depth exceeds, so the lane cannot restart.
        ("floor", np.int64),
        # How far `setbacks` must exceed `patience` for the next restart. `start` need not reset it: `note_dead_end`
        # sets it when the two are equal, and reads it only after that.
        ("restart", np.int64),
        ("asked", np.int64),  # the question that a dead end is blamed on, as 9 * upright chute + digit; see unstall.py
        ("random", np.int64),  # the last number from its random generator, which adds noise to the blame
    ]
)
FRAME = np.dtype(
    [
        ("state", np.int32),  # in which the guess was made
        ("turn", np.int32),  # that the lane has in that state
        ("chute", np.int32),
        ("asked", np.int32),
        ("box", np.int32),  # the first of the three triads among which the guess chose
        ("bit", np.int32),  # of the digit that was tried
        ("second", np.int32),  # what the other two triads held before
        ("third", np.int32),
    ]
)
assert LANE.itemsize <= 8 * STACK, "a lane's fields must end before its stack starts"
assert FRAME.itemsize <= 8 * FRAME_SIZE, "a frame must fit its place on the stack"


@compiled
def lane_at(store: Store, i: int) -> Struct:
    return record(at(store.lanes, LANE_SPACE * i), LANE)


@compiled
def frame_at(store: Store, i: int, depth: int) -> Struct:
    return record(at(store.lanes, LANE_SPACE * i + STACK + FRAME_SIZE * depth), FRAME)


@compiled
def blame_of(store: Store, i: int) -> Pointer:
    return at(store.lanes, LANE_SPACE * i + BLAME)


@compiled
def make_guess(frame: Struct, triads: Pointer, stride: int, box: int, bit: int) -> None:
    """Give a digit the first line that may hold it, among the three triads from `box` on."""
    lines = at(triads, box * stride)
    first, second, third = lines[0], lines[stride], lines[2 * stride]
    frame.box, frame.bit, frame.second, frame.third = box, bit, second, third
    lines[stride], lines[2 * stride] = second & ~(first & bit), third & ~bit


@compiled
def undo_guess(frame: Struct, states: Pointer, i: int, rule_out: bool) -> Pointer:
    """Put the lane back as it was before the guess, and if `rule_out` without the line that was tried. Return it.

    This makes no copy: it changes lane i of the state that the frame holds, and leaves the other lanes alone.
    """
    triads, stride = lane_of(state_at(states, frame.state), i), width(states)
    lines, bit = at(triads, frame.box * stride), frame.bit if rule_out else 0
    first = lines[0]
    lines[0], lines[stride], lines[2 * stride] = first & ~bit, frame.second & ~(bit & ~first), frame.third
    return triads


@compiled
def drop_frames(store: Store, i: int, depth: int) -> None:
    """Leave so many frames on a lane's stack."""
    lane = lane_at(store, i)
    for dropped in range(depth, lane.depth):
        release(store.ledger, frame_at(store, i, dropped).state)
    lane.depth = depth
