"""Counting many solutions without visiting each.

A *template* is nine cells that one digit could take, one in each unit. A
solution is a template for each digit, no two sharing a cell. The search takes
the digit with the fewest templates left and strikes out those that clash with
its choice. The last digit must take the cells that remain, so with two digits
left the count is just the length of a list.

The 81 bits of a template are two ints: the top six rows, and the other three.
"""

import numpy as np
from numba import int64, uint16

from sudoku.kernel.native import Pointer, Struct, address, at, compiled, fetch_add, lowest, opaque, record, scratch
from sudoku.kernel.search.job import LEVEL_SIZE, LEVELS

# One level of the search. Its lists are sorted by length, so the first is the one to choose from.
LEVEL = np.dtype(
    [
        ("next", np.int64),  # the template of the first list to try
        ("end", np.int64),  # of the space that its lists take
    ]
)
STARTS, SIZES = 2, 11  # where a level's nine lists start, and their lengths, after the fields of LEVEL
DEPTH, SERIAL, TICKET, STARTED = range(4)  # the search's own state, before the levels
SHARED_DEPTH = 2  # threads share out the choices at this depth
STEPS_PER_CALL = 4_000_000  # templates compared, about 10 ms, after which Python gets to see Ctrl-C


@compiled
def level_at(state: Pointer, depth: int) -> Pointer:
    return at(state, LEVEL_SIZE * (depth + 1))


@compiled
def list_templates(masks: Pointer, digit: int, templates: Pointer) -> int:
    """Write out every template within a digit's candidates, row by row. Return their number."""
    places, options, chosen = scratch(int64, 9), scratch(int64, 9), scratch(int64, 9)
    for row in range(opaque(9)):
        places[row] = 0
        for column in range(9):
            places[row] |= (masks[9 * row + column] >> digit & 1) << column
    row = size = 0
    options[0] = places[0]
    while row >= 0:
        if not options[row]:
            row -= 1
            continue
        chosen[row] = options[row] & -options[row]
        options[row] ^= chosen[row]
        if row == 8:
            low = high = 0
            for i in range(6):
                low |= chosen[i] << 9 * i
            for i in range(3):
                high |= chosen[6 + i] << 9 * i
            templates[2 * size], templates[2 * size + 1] = low, high
            size += 1
            continue
        row += 1
        options[row] = places[row]
        for above in range(opaque(row)):
            same_band = above // 3 == row // 3
            options[row] &= ~(0b111 << lowest(chosen[above]) // 3 * 3 if same_band else chosen[above])
    return size


@compiled
def insert_list(level: Pointer, lists: int, start: int, size: int) -> None:
    while lists and level[SIZES + lists - 1] > size:
        level[STARTS + lists], level[SIZES + lists] = level[STARTS + lists - 1], level[SIZES + lists - 1]
        lists -= 1
    level[STARTS + lists], level[SIZES + lists] = start, size


@compiled
def begin(masks: Pointer, state: Pointer, templates: Pointer) -> None:
    level = level_at(state, 0)
    top = record(level, LEVEL)
    for digit in range(opaque(9)):
        size = list_templates(masks, digit, at(templates, 2 * top.end))
        insert_list(level, digit, top.end, size)
        top.end += size


@compiled
def strike(source: Pointer, size: int, low: int, high: int, target: Pointer) -> int:
    """Copy the templates that avoid some cells. Return their number."""
    kept = 0
    for i in range(opaque(size)):
        a, b = source[2 * i], source[2 * i + 1]
        target[2 * kept], target[2 * kept + 1] = a, b
        kept += int64(a & low | b & high == 0)
    return kept


@compiled
def descend(level: Pointer, lists: int, low: int, high: int, templates: Pointer) -> bool:
    """Make the next level's lists, for a choice from the first of this one's. Return whether none is empty."""
    below = at(level, LEVEL_SIZE)
    end = record(level, LEVEL).end
    for i in range(opaque(lists - 1)):
        size = strike(at(templates, 2 * level[STARTS + i + 1]), level[SIZES + i + 1], low, high, at(templates, 2 * end))
        if not size:
            return False
        insert_list(below, i, end, size)
        end += size
    made = record(below, LEVEL)
    made.next, made.end = 0, end
    return True


@compiled
def count_pairs(level: Pointer, templates: Pointer) -> int:
    """With three digits left, the pairs from two of their lists that do not clash."""
    first, second = at(templates, 2 * level[STARTS]), at(templates, 2 * level[STARTS + 1])
    pairs = 0
    for i in range(opaque(level[SIZES])):
        low, high = first[2 * i], first[2 * i + 1]
        for j in range(opaque(level[SIZES + 1])):
            pairs += int64(second[2 * j] & low | second[2 * j + 1] & high == 0)
    return pairs


@compiled
def count_templates(job: Struct, shared: Pointer, state: Pointer) -> int:
    """Add to the job's total for this call's share of steps. Return whether there is more to do."""
    templates = at(state, LEVEL_SIZE * LEVELS)
    if not state[STARTED]:
        state[STARTED], state[TICKET] = 1, fetch_add(shared, 1)
        begin(address(job.masks, uint16), state, templates)
    depth, found, steps = state[DEPTH], 0, 0
    while depth >= 0 and steps < STEPS_PER_CALL and job.total + found < job.limit:
        level = level_at(state, depth)
        here = record(level, LEVEL)
        if here.next == level[SIZES]:
            depth -= 1
            continue
        chosen = at(templates, 2 * (level[STARTS] + here.next))
        here.next += 1
        if depth == SHARED_DEPTH:
            state[SERIAL] += 1
            if state[SERIAL] <= state[TICKET]:
                continue
            state[TICKET] = fetch_add(shared, 1)
        steps += level[SIZES + 1] * (8 - depth)
        # The last digit's list is never read: it has whatever cells the others leave.
        if descend(level, 8 - depth, chosen[0], chosen[1], templates):
            if depth == 5:
                found += count_pairs(at(level, LEVEL_SIZE), templates)
            else:
                depth += 1
    state[DEPTH] = depth
    return int64(fetch_add(at(shared, 1), found) + found < job.limit and depth >= 0)
