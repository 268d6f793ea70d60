"""The backtracking search: one puzzle in each vector lane, each with a stack of its own.

After every sweep a stalled lane guesses, a dead or solved lane backtracks, and
a finished lane takes the next task, so no lane waits for another. A lane's
path depends on its own puzzle alone: results are the same at every width.
"""

import numpy as np
from numba import int32, int64, uint8, uint16

from sudoku.grid import BOXES, LINE, UNITS_OF
from sudoku.kernel.lanes import filled, width
from sudoku.kernel.native import (
    Pointer,
    Record,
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
from sudoku.kernel.search.choose import SIZE, choose_by_reach, choose_first_pair, copy_masks
from sudoku.kernel.search.job import ANCHOR, BLAME, CONFLICT, FRAME, MAX_DEPTH, NOT_A_GRID, WORKSPACE
from sudoku.kernel.search.propagate import sweep
from sudoku.kernel.search.unstall import PATIENCE, choose_by_blame, note_dead_end, random_bits
from sudoku.rules import ALL_DIGITS, BIT

BITS = np.array(BIT, np.uint16)
DIGIT = np.array([mask.bit_length() for mask in range(512)], np.uint8)
BOX_START = np.array([BOXES[box - 18][0] for _, _, box in UNITS_OF], np.uint8)
# What each lane remembers.
LANE = np.dtype(
    [
        ("task", np.int64),
        ("depth", np.int64),  # frames on its stack
        ("found", np.int64),
        ("guesses", np.int64),
        ("setbacks", np.int64),  # dead ends since its last solution
        ("floor", np.int64),  # the depth of its anchor, under which no solution has been counted yet
        ("restart", np.int64),
        ("asked", np.int64),
        ("random", np.int64),
    ]
)
EACH_BYTE = 0x0101010101010101
SLOT = 16  # int64s set aside for a lane
SLOTS = 32 * SLOT

SWEEPS_PER_CALL = 50_000  # about 20 ms, after which Python gets to see Ctrl-C
CROWDED = 32  # givens from which the first guesses are not worth choosing well


@compiled
def load_puzzle(puzzle: Pointer, masks: Pointer, stride: int) -> int:
    """Set a lane's candidates from the row, column and box masks. Return the givens, or CONFLICT."""
    over_nine = 0
    for step in range(11):
        eight = recast(at(puzzle, min(8 * step, 73)), int64)[0]
        over_nine |= eight | eight + (128 - 10) * EACH_BYTE  # carries into the top bit of a byte that is too large
    if over_nine >> 7 & EACH_BYTE:
        return NOT_A_GRID
    row_masks, column_masks, box_masks = scratch(int64, 9), scratch(int64, 9), scratch(int64, 9)
    for i in range(9):
        column_masks[i] = box_masks[i] = 0
    total = givens = 0
    for row in range(opaque(9)):
        row_mask = 0
        for column in range(9):
            bit = int64(BITS[puzzle[9 * row + column]])
            total += bit
            row_mask |= bit
            column_masks[column] |= bit
        row_masks[row] = row_mask
        givens += SIZE[row_mask]
        for column in range(9):
            box_masks[row // 3 * 3 + column // 3] |= BITS[puzzle[9 * row + column]]
    # The OR of some bits equals their sum only if none repeats.
    total *= 3
    for i in range(9):
        total -= row_masks[i] + column_masks[i] + box_masks[i]
    if total:
        return CONFLICT
    for row in range(opaque(9)):
        for column in range(9):
            free = ALL_DIGITS & ~(row_masks[row] | box_masks[row // 3 * 3 + column // 3]) & ~column_masks[column]
            bit = int64(BITS[puzzle[9 * row + column]])
            masks[(9 * row + column) * stride] = bit | free & bit - 1 >> 63
    return givens


@compiled
def start(job: Record, task: int, lane: Record, masks: Pointer, stride: int) -> bool:
    """Put a task in a lane, unless its givens conflict."""
    givens = 0
    if job.branches:
        copy_masks(at(address(job.branches, uint16), FRAME * task), 1, masks, stride)
    else:
        givens = load_puzzle(at(address(job.puzzles, uint8), 81 * task), masks, stride)
    if givens < 0:
        address(job.counts, int32)[task] = givens
        return False
    address(job.blanks, uint8)[task] = 81 - givens
    if job.masks:
        for cell in range(opaque(81)):
            masks[cell * stride] &= address(job.masks, uint16)[81 * task + cell]
    lane.task = task
    lane.depth = lane.found = lane.guesses = lane.asked = 0
    lane.setbacks = givens < CROWDED
    lane.floor = MAX_DEPTH
    lane.random = address(job.seeds, int64)[task] if job.seeds else 0
    return True


@compiled
def place(masks: Pointer, stride: int, cell: int, bit: int) -> None:
    """Fill a cell and clear its digit from its box, so that the next sweep starts from that."""
    box = at(masks, BOX_START[cell] * stride)
    for i in range(9):
        box[(i // 3 * 9 + i % 3) * stride] &= ~bit
    masks[cell * stride] = bit


@compiled
def copy_frame(source: Pointer, target: Pointer) -> None:
    for i in range(FRAME // 4):
        recast(target, int64)[i] = recast(source, int64)[i]


@compiled
def guess(job: Record, lane: Record, masks: Pointer, stride: int, stack: Pointer) -> None:
    """Try one digit in one cell, and push a frame in which that cell lacks it."""
    frame = at(stack, FRAME * lane.depth)
    choice = choose_first_pair(masks, stride, frame) if lane.setbacks == 0 else 0
    if lane.setbacks >= PATIENCE:
        choice = choose_by_blame(lane, masks, stride, frame, recast(at(stack, BLAME), int64))
    elif not choice:
        choice = choose_by_reach(masks, stride, frame)
    if not choice:
        return  # nothing is left to guess, and the next sweep judges the lane
    if lane.depth <= lane.floor:
        lane.floor = lane.depth
        copy_frame(frame, at(stack, ANCHOR))

    cell, bit = choice >> 9, choice & ALL_DIGITS
    if job.seeds:
        mask = int64(frame[cell])
        for _ in range(random_bits(lane) * SIZE[mask] >> 24):
            mask &= mask - 1
        bit = mask & -mask
    place(masks, stride, cell, bit)
    frame[cell] ^= bit
    if SIZE[frame[cell]] == 1:
        place(frame, 1, cell, int64(frame[cell]))
    frame[81] = lane.asked
    lane.depth += 1
    lane.guesses += 1


@compiled
def note_solution(job: Record, lane: Record, masks: Pointer, stride: int) -> None:
    if lane.found < job.keep:
        line = at(address(job.solutions, uint8), LINE * (job.size * lane.found + lane.task))
        for cell in range(81):
            line[cell] = DIGIT[masks[cell * stride]]
        line[81] = 10
    lane.found += 1
    lane.floor = MAX_DEPTH
    lane.setbacks = 0


@compiled
def backtrack(job: Record, lane: Record, masks: Pointer, stride: int, stack: Pointer, solved: bool) -> bool:
    """Move a dead or solved lane to its next branch. Return whether its task goes on."""
    restart = False
    if solved:
        note_solution(job, lane, masks, stride)
    else:
        restart = note_dead_end(lane, recast(at(stack, BLAME), int64)) and lane.depth > lane.floor
    if lane.depth == 0 or lane.found == job.limit:
        return False
    lane.depth = lane.floor if restart else lane.depth - 1
    copy_masks(at(stack, ANCHOR if restart else FRAME * lane.depth), 1, masks, stride)
    lane.asked = stack[FRAME * lane.depth + 81]
    return True


@compiled
def finish(job: Record, lane: Record, stack: Pointer) -> None:
    address(job.counts, int32)[lane.task] = lane.found
    address(job.guesses, int32)[lane.task] = lane.guesses
    if job.unsearched:
        address(job.depths, int32)[lane.task] = lane.depth
        unsearched = at(address(job.unsearched, uint16), MAX_DEPTH * FRAME * lane.task)
        for depth in range(lane.depth):
            copy_frame(at(stack, FRAME * depth), at(unsearched, FRAME * depth))


@compiled
def backtracking_search(job: Record, cursor: Pointer, grid: Pointer, stacks: Pointer) -> int:
    """Work on tasks from `cursor` on, for this call's share of sweeps. Return whether any are left."""
    stride = width(grid)
    masks, lanes = recast(grid, uint16), scratch(int64, SLOTS)
    for cell in range(opaque(81)):
        grid[cell] = filled(grid, ALL_DIGITS)
    everyone = (1 << stride) - 1
    busy = task = claimed = sweeps = 0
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
            busy |= int64(start(job, task, record(at(lanes, SLOT * i), LANE), at(masks, i), stride)) << i
            task += 1
        if not busy:
            return int64(claimed < job.size)

        dead, solved, stalled = sweep(grid)
        sweeps += 1
        ended = (dead | solved) & busy
        while ended:
            i = lowest(ended)
            ended &= ended - 1
            lane, stack = record(at(lanes, SLOT * i), LANE), at(stacks, i * WORKSPACE)
            if not backtrack(job, lane, at(masks, i), stride, stack, solved >> i & 1 == 1):
                finish(job, lane, stack)
                busy ^= 1 << i
        stalled &= busy
        while stalled:
            i = lowest(stalled)
            stalled &= stalled - 1
            guess(job, record(at(lanes, SLOT * i), LANE), at(masks, i), stride, at(stacks, i * WORKSPACE))
