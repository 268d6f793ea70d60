"""Where to guess: a cheap chooser and a good one.

Each copies one lane of the grid (`masks`, a cell every `stride` items) into a
stack frame and returns a choice, `cell << 9 | digit's bit`, or 0 for none.
"""

import numpy as np
from numba import int64

from sudoku.kernel.native import Pointer, at, compiled, lowest, opaque, scratch
from sudoku.rules import digits_of

SIZE = np.array([mask.bit_count() for mask in range(512)], np.uint8)

# A tally is nine 7-bit counters in one int, one for each digit. A cell adds its weight to each
# of its candidates: the fewer it has, the more follows from taking one away. A cell with two
# candidates (a pair) also sets the sign bit.
WEIGHT = [0, 0, 7, 3, 2, 1, 1, 1, 1, 1]
TALLY = np.array(
    [
        sum(WEIGHT[mask.bit_count()] << 7 * (digit - 1) for digit in digits_of(mask)) - ((mask.bit_count() == 2) << 63)
        for mask in range(512)
    ]
)
# Every counter starts here, so that none is below zero after `choose_by_reach` subtracts.
BASE_TALLY = sum(9 << 7 * digit for digit in range(9))
# Where the counters of a mask's two lowest digits start.
COUNTERS = np.array([[7 * (d - 1) for d in [*digits_of(mask), 1, 1][:2]] for mask in range(512)], np.uint8)


def _spot(bit: int) -> list[int]:
    band, index = divmod(bit, 27) if bit < 64 else (2, bit - 64)
    cell = 27 * band + index % 3 * 9 + index // 3
    return [cell, cell // 3, cell % 9, 9 * band + cell % 9]


# For each bit of a two-word set of cells: the cell, its triad across, its column, its triad down.
# Bands are numbered column by column; the third band is the second word.
SPOT = np.array([_spot(bit) for bit in range(64 + 27)], np.uint8)


@compiled
def copy_masks(source: Pointer, source_stride: int, target: Pointer, target_stride: int) -> None:
    for cell in range(81):
        target[cell * target_stride] = source[cell * source_stride]


@compiled
def choose_first_pair(masks: Pointer, stride: int, frame: Pointer) -> int:
    """The first cell with two candidates: enough while guesses keep coming right."""
    for cell in range(opaque(81)):
        mask = int64(masks[cell * stride])
        if SIZE[mask] == 2:
            copy_masks(masks, stride, frame, 1)
            return int64(cell << 9 | mask & -mask)
    return 0


@compiled
def tally_band(masks: Pointer, stride: int, frame: Pointer, across: Pointer, down: Pointer) -> int:
    """Copy a band and tally its triads. Return the set of its pairs."""
    triads = scratch(int64, 9)
    pairs = 0
    for column in range(8, -1, -1):
        total = 0
        for row in range(2, -1, -1):
            mask = frame[9 * row + column] = masks[(9 * row + column) * stride]
            tally = TALLY[mask]
            pairs = opaque(pairs << 1 | int64(tally < 0))
            total = tally if row == 2 else opaque(total + tally)
            triad = 3 * row + column // 3
            triads[triad] = tally if column % 3 == 2 else opaque(triads[triad] + tally)
        down[column] = total
    for row in range(3):
        line = opaque(triads[3 * row] + triads[3 * row + 1] + triads[3 * row + 2])
        for box in range(3):
            whole = opaque(triads[box] + triads[3 + box] + triads[6 + box])
            across[3 * row + box] = line + whole - 2 * triads[3 * row + box]
    return pairs


@compiled
def choose_by_reach(masks: Pointer, stride: int, frame: Pointer) -> int:
    """The smallest cell whose digits both take most from its peers, so that both branches end soon.

    A digit's reach is its tally over the cell's row, column and box. Leaving
    out the cell's own two triads saves a tenth of the guesses on hard puzzles.
    """
    across, down, columns = scratch(int64, 27), scratch(int64, 27), scratch(int64, 9)
    low = high = 0
    for band in range(opaque(3)):
        first, triad = 27 * band, 9 * band
        high = tally_band(at(masks, first * stride), stride, at(frame, first), at(across, triad), at(down, triad))
        if band < 2:
            low |= high << first
    for column in range(9):
        columns[column] = BASE_TALLY + down[column] + down[9 + column] + down[18 + column]

    size = 2
    while not low | high:
        size += 1
        if size > 9:
            return 0
        for bit in range(opaque(54)):
            low |= int64(SIZE[frame[SPOT[bit, 0]]] == size) << bit
        for bit in range(opaque(27)):
            high |= int64(SIZE[frame[SPOT[64 + bit, 0]]] == size) << bit

    best = 0
    while low | high:
        bit = lowest(low) if low else 64 + lowest(high)
        high &= high - int64(low == 0)
        low &= low - 1
        cell = int64(SPOT[bit, 0])
        reach = across[SPOT[bit, 1]] + columns[SPOT[bit, 2]] - 2 * down[SPOT[bit, 3]]
        one = reach >> COUNTERS[frame[cell], 0] & 127
        other = reach >> COUNTERS[frame[cell], 1] & 127
        best = max(best, one * other << 8 | cell << 1 | int64(other > one))
    cell = best >> 1 & 127
    mask = int64(frame[cell])
    mask &= mask - (best & 1)
    return int64(cell << 9 | mask & -mask)
