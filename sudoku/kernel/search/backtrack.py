"""The backtracking search: one puzzle in each vector lane, each with a stack of its own.

After every sweep a stalled lane guesses, a dead or solved lane backtracks, and
a finished lane takes the next task, so no lane waits for another. A lane's
path depends on its own puzzle alone: results are the same at every width.
"""

import numpy as np
from numba import int32, int64, uint8, uint16

from sudoku.grid import LINE
from sudoku.kernel.lanes import filled, width
from sudoku.kernel.native import (
    Pointer,
    Struct,
    address,
    at,
    compiled,
    fetch_add,
    lowest,
    opaque,
    recast,
    record,
    scratch,
)
from sudoku.kernel.search.choose import open_triad, rank_chutes
from sudoku.kernel.search.grids import copy_frame, load_puzzle, write_solution
from sudoku.kernel.search.job import ANCHOR, ASKED, BLAME, FRAME, GAVE_UP, MAX_DEPTH, NO_CAP, TRIADS, TURN, WORKSPACE
from sudoku.kernel.search.propagate import sweep
from sudoku.kernel.search.turns import TURNED_CHUTE, UPRIGHT_CHUTE, UPRIGHT_TRIAD, restore_lane, save_lane
from sudoku.kernel.search.unstall import PATIENCE, PATIENCE_WITH_MARKS, choose_by_blame, note_dead_end
from sudoku.masks import ALL_DIGITS, FEWEST_GIVENS

# What each lane remembers.
LANE = np.dtype(
    [
        ("task", np.int64),
        ("depth", np.int64),  # frames on its stack
        ("turn", np.int64),
        ("found", np.int64),
        ("guesses", np.int64),
        ("cap", np.int64),  # on those
        ("setbacks", np.int64),  # dead ends since its last solution
        ("patience", np.int64),  # how many of those it takes to change its ways
        ("floor", np.int64),  # the depth of its anchor, under which no solution has been counted yet
        ("restart", np.int64),
        ("asked", np.int64),
        ("random", np.int64),
    ]
)
SLOT = 16  # int64s set aside for a lane
SLOTS = 32 * SLOT
# For each triad, the other two of its box that run the same way.
BESIDE = np.array([[triad // 3 * 3 + (triad + step) % 3 for step in (1, 2)] for triad in range(TRIADS)], np.uint8)

SWEEPS_PER_CALL = 50_000  # about 15 ms, after which Python gets to see Ctrl-C


@compiled
def start(job: Struct, task: int, lane: Struct, triads: Pointer, marks: Pointer, stride: int) -> bool:
    """Put a task in a lane, unless its cells are no puzzle."""
    givens = 0
    if job.branches:
        restore_lane(triads, stride, 0, at(address(job.branches, uint16), FRAME * task))
    else:
        givens = load_puzzle(at(address(job.puzzles, uint8), 81 * task), triads, stride)
    if givens < 0:
        address(job.counts, int32)[task] = givens
        return False
    address(job.blanks, uint8)[task] = 81 - givens
    lane.cap = NO_CAP
    if job.masks:
        for cell in range(opaque(81)):
            marks[cell * stride] = address(job.masks, uint16)[cell if job.branches else 81 * task + cell]
            if marks[cell * stride] != ALL_DIGITS:
                lane.cap = job.cap
    lane.task = task
    lane.depth = lane.turn = lane.found = lane.guesses = lane.asked = lane.random = lane.setbacks = 0
    lane.patience = PATIENCE_WITH_MARKS if givens < FEWEST_GIVENS and job.masks else PATIENCE
    lane.floor = MAX_DEPTH
    return True


@compiled
def guess(job: Struct, lane: Struct, triads: Pointer, best: Pointer, stride: int, stack: Pointer) -> None:
    """Try one digit in one triad, and push a frame in which that triad lacks it."""
    frame = at(stack, FRAME * lane.depth)
    chute, digits = int64(best[0]), int64(best[stride])
    if not digits:
        return  # nothing is left to guess, and the next sweep judges the lane
    save_lane(triads, stride, lane.turn, frame)
    bit = digits & -digits
    if lane.setbacks >= lane.patience:
        if not choose_by_blame(lane, frame, recast(at(stack, BLAME), int64)):
            triads[0] = 0  # the next sweep finds the lane dead
            return
        chute, bit = TURNED_CHUTE[lane.turn, lane.asked // 9], 1 << lane.asked % 9
    if lane.depth <= lane.floor:
        lane.floor = lane.depth
        copy_frame(frame, at(stack, ANCHOR))

    triad = open_triad(triads, stride, chute, bit)
    triads[BESIDE[triad, 0] * stride] &= ~bit
    triads[BESIDE[triad, 1] * stride] &= ~bit
    frame[UPRIGHT_TRIAD[lane.turn, triad]] ^= bit
    frame[ASKED] = lane.asked
    frame[TURN] = 0 if job.masks else UPRIGHT_CHUTE[lane.turn, chute]  # pencil marks are not turned
    lane.depth += 1
    lane.guesses += 1


@compiled
def note_solution(job: Struct, lane: Struct, triads: Pointer, stride: int) -> None:
    if lane.found < job.keep:
        if lane.turn:
            frame = scratch(triads, FRAME)
            save_lane(triads, stride, lane.turn, frame)
            restore_lane(triads, stride, 0, frame)
        write_solution(triads, stride, at(address(job.solutions, uint8), LINE * (job.size * lane.found + lane.task)))
    lane.found += 1
    lane.floor = MAX_DEPTH
    lane.setbacks = 0


@compiled
def backtrack(job: Struct, lane: Struct, triads: Pointer, stride: int, stack: Pointer, solved: bool) -> bool:
    """Move a dead or solved lane to its next branch. Return whether its task goes on."""
    restart = False
    if solved:
        note_solution(job, lane, triads, stride)
    else:
        restart = note_dead_end(lane, recast(at(stack, BLAME), int64)) and lane.depth > lane.floor
    if lane.depth == 0 or lane.found == job.limit:
        return False
    if lane.guesses > lane.cap:
        lane.found = GAVE_UP
        return False
    lane.depth = lane.floor if restart else lane.depth - 1
    frame = at(stack, FRAME * lane.depth)
    lane.asked, lane.turn = frame[ASKED], frame[TURN]
    restore_lane(triads, stride, lane.turn, at(stack, ANCHOR) if restart else frame)
    return True


@compiled
def finish(job: Struct, lane: Struct, stack: Pointer) -> None:
    address(job.counts, int32)[lane.task] = lane.found
    address(job.guesses, int32)[lane.task] = lane.guesses
    if job.unsearched:
        address(job.depths, int32)[lane.task] = lane.depth
        unsearched = at(address(job.unsearched, uint16), MAX_DEPTH * FRAME * lane.task)
        for depth in range(lane.depth):
            copy_frame(at(stack, FRAME * depth), at(unsearched, FRAME * depth))


@compiled
def backtracking_search(job: Struct, cursor: Pointer, triads: Pointer, stacks: Pointer) -> int:
    """Work on tasks from `cursor` on, for this call's share of sweeps. Return whether any are left."""
    stride = width(triads)
    marks, best, lanes = scratch(triads, 81), scratch(triads, 2), scratch(int64, SLOTS)
    for i in range(opaque(81)):
        marks[i] = triads[min(i, TRIADS - 1)] = filled(triads, ALL_DIGITS)
    # The same three, as lane 0 of each; lane i is i items further on.
    one_lane, its_marks, its_best = recast(triads, uint16), recast(marks, uint16), recast(best, uint16)
    everyone = (1 << stride) - 1
    busy = guessing = task = claimed = sweeps = 0
    while True:
        while busy != everyone:
            if task == claimed:
                if claimed == job.size or sweeps > SWEEPS_PER_CALL:
                    break
                # Long runs keep threads off each other's memory; short ones share out the end.
                run = min(1 + (job.size - claimed >> 8), 32)
                task = min(fetch_add(cursor, run), job.size)
                claimed = min(task + run, job.size)
                continue
            i = lowest(~busy)
            busy |= (
                int64(start(job, task, record(at(lanes, SLOT * i), LANE), at(one_lane, i), at(its_marks, i), stride))
                << i
            )
            task += 1
        if not busy:
            return int64(claimed < job.size)

        dead, solved, stalled, slow = sweep(triads, marks, job.masks != 0)
        sweeps += 1
        ended = (dead | solved) & busy
        while ended:
            i = lowest(ended)
            ended &= ended - 1
            lane, stack = record(at(lanes, SLOT * i), LANE), at(stacks, i * WORKSPACE)
            if not backtrack(job, lane, at(one_lane, i), stride, stack, solved >> i & 1 == 1):
                finish(job, lane, stack)
                busy ^= 1 << i
        # Many puzzles need no guess at all, so a lane waits longer for its first.
        stalled = (stalled | slow & guessing) & busy
        guessing = (guessing | stalled) & busy
        if stalled:
            rank_chutes(triads, best)
        while stalled:
            i = lowest(stalled)
            stalled &= stalled - 1
            lane, stack = record(at(lanes, SLOT * i), LANE), at(stacks, i * WORKSPACE)
            guess(job, lane, at(one_lane, i), at(its_best, i), stride, stack)
