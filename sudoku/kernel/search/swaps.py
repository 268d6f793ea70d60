"""A quick proof that a solution is not the only one.

Two digits that share a column in two boxes of a band, and a row in the third, stand at the corners of a rectangle.
They can change places there, unless one of them is given. So can two that share a column in all three boxes. The same
holds for stacks. Most puzzles with several solutions have such a swap in each.
"""

from itertools import combinations

import numpy as np
from numba import int64

from sudoku.kernel.native import Pointer, at, compiled, scratch
from sudoku.kernel.search.job import DOWN
from sudoku.kernel.search.turns import SOURCES
from sudoku.masks import ALL_DIGITS

# For each mask, the pairs of digits in it, as a set of 36 bits.
DIGIT_PAIRS = [1 << a | 1 << b for a, b in combinations(range(9), 2)]
PAIRS_IN = np.array([sum(1 << i for i, pair in enumerate(DIGIT_PAIRS) if mask & pair == pair) for mask in range(512)])
UPRIGHT_BOX = SOURCES[0, :, :9] // 3 % 9  # for each turn


@compiled
def pairs_in_line(triads: Pointer, stride: int) -> int:
    """The pairs of digits that share one of a box's three parallel triads."""
    return int64(PAIRS_IN[triads[0]] | PAIRS_IN[triads[stride]] | PAIRS_IN[triads[2 * stride]])


@compiled
def swaps_in_chute(along: Pointer, athwart: Pointer, free: Pointer, a: int, b: int, c: int) -> int:
    """The pairs that can swap in three boxes, given which share a line along the chute or athwart it."""
    x, y, z = athwart[a] & free[a], athwart[b] & free[b], athwart[c] & free[c]
    return int64(x & y & (z | along[c]) | x & z & along[b] | y & z & along[a])


@compiled
def has_swap(triads: Pointer, box_masks: Pointer, stride: int, turn: int) -> bool:
    """For a solved lane, and the upright masks of its boxes' givens."""
    in_row, in_column, free = scratch(int64, 9), scratch(int64, 9), scratch(int64, 9)
    for box in range(9):
        in_row[box] = pairs_in_line(at(triads, 3 * box * stride), stride)
        in_column[box] = pairs_in_line(at(triads, (DOWN + 3 * box) * stride), stride)
        free[box] = PAIRS_IN[box_masks[UPRIGHT_BOX[turn, box] * stride] ^ ALL_DIGITS]
    swaps = 0
    for i in range(3):
        swaps |= swaps_in_chute(in_row, in_column, free, 3 * i, 3 * i + 1, 3 * i + 2)
        swaps |= swaps_in_chute(in_column, in_row, free, i, 3 + i, 6 + i)
    return swaps != 0
