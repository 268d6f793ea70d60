"""Between cells and triads, for a puzzle in every lane at once."""

import numpy as np
from numba import int64, uint8, uint16

from sudoku.grid import LINE
from sudoku.kernel.lanes import Lanes, bit_length, filled, popcount, where, width
from sudoku.kernel.native import Pointer, address, at, compiled, opaque, recast, scratch, subroutine
from sudoku.kernel.search.job import CONFLICT, DOWN, MOST_LANES, NOT_A_GRID
from sudoku.kernel.search.transpose import PAIRS, number_of, read_pairs, write_pairs
from sudoku.masks import ALL_DIGITS

# The two triads that cross in each cell.
TRIADS_OF = np.array(
    [
        [row // 3 * 9 + column // 3 * 3 + row % 3, DOWN + row // 3 * 9 + column]
        for row in range(9)
        for column in range(9)
    ]
)
NEWLINE = 10
GRID_PAIRS = PAIRS + 1  # the last is a grid's 81st cell, and in a solution the newline


@compiled
def given_at(pairs: Pointer, cell: int) -> Lanes:
    """The bit of a cell's digit, or none for a blank."""
    return filled(pairs, 1) << (pairs[cell >> 1] >> 8 * (cell & 1) & 15) >> 1


@compiled
def load_band(pairs: Pointer, band: int, triads: Pointer) -> None:
    """Set a band's triads to the givens that they hold. Those `across` are sums, in which a repeat is not lost."""
    givens = scratch(triads, 9)
    for box in range(3):
        for i in range(9):
            givens[i] = given_at(pairs, 27 * band + i // 3 * 9 + 3 * box + i % 3)
        for i in range(3):
            triads[9 * band + 3 * box + i] = givens[3 * i] + givens[3 * i + 1] + givens[3 * i + 2]
            triads[DOWN + 9 * band + 3 * box + i] = givens[i] | givens[3 + i] | givens[6 + i]


@compiled
def load_puzzles(addresses: Pointer, triads: Pointer, box_masks: Pointer) -> Lanes:
    """Set each lane's triads from the row, column and box masks of its puzzle, which are 9-bit ints.

    `addresses` says where each puzzle is. Return the number of givens in each lane, or why it is no puzzle.
    """
    pairs, row_masks, column_masks = scratch(triads, GRID_PAIRS), scratch(triads, 9), scratch(triads, 9)
    for i in range(width(triads)):
        recast(at(pairs, PAIRS), uint16)[i] = address(addresses[i], uint8)[80]
    read_pairs(addresses, pairs)
    seen = total = filled(triads, 0)
    for i in range(GRID_PAIRS):
        seen |= pairs[i]
    too_large = (seen & 0xF0F0) != 0
    for band in range(3):
        load_band(pairs, band, triads)
    for i in range(9):
        across, down = at(triads, i // 3 * 9 + i % 3), at(triads, DOWN)
        total += across[0] + across[3] + across[6]
        row_masks[i] = across[0] | across[3] | across[6]
        column_masks[i] = down[i] | down[9 + i] | down[18 + i]
        box_masks[i] = down[3 * i] | down[3 * i + 1] | down[3 * i + 2]
    for band in range(opaque(3)):
        across, down = at(triads, 9 * band), at(triads, DOWN + 9 * band)
        for i in range(9):
            not_in_box = box_masks[3 * band + i // 3] ^ ALL_DIGITS
            across[i] |= not_in_box & ~row_masks[3 * band + i % 3]
            down[i] |= not_in_box & ~column_masks[i]

    count = digits = in_rows = in_columns = in_boxes = filled(triads, 0)
    for i in range(9):
        count += popcount(box_masks[i])
        digits |= box_masks[i]
        in_rows, in_columns, in_boxes = in_rows + row_masks[i], in_columns + column_masks[i], in_boxes + box_masks[i]
    # A column's or a box's mask equals the sum of its givens' masks only if no digit repeats. A row's mask is an OR of
    # its triads' sums, which can hide a repeat within one of those triads. Only the box test is sure to catch that.
    repeats = (in_rows != total) | (in_columns != total) | (in_boxes != total)
    count = where(repeats, filled(triads, CONFLICT), count)
    return where(too_large | (digits > ALL_DIGITS), filled(triads, NOT_A_GRID), count)


@compiled
def candidates(triads: Pointer, cell: int) -> Lanes:
    """Of one puzzle or of every lane, according to what `triads` points to."""
    return triads[TRIADS_OF[cell, 0]] & triads[TRIADS_OF[cell, 1]]


@subroutine
def write_solutions(triads: Pointer, targets: Pointer, wanted: int) -> None:
    """For a set of lanes, write each one's 81 digits and a newline to its address in `targets`."""
    pairs, addresses, nowhere = scratch(triads, GRID_PAIRS), scratch(int64, MOST_LANES), scratch(uint8, LINE)
    for i in range(width(triads)):
        addresses[i] = targets[i] if wanted >> i & 1 else number_of(nowhere)
    for i in range(PAIRS):
        pairs[i] = bit_length(candidates(triads, 2 * i)) + (bit_length(candidates(triads, 2 * i + 1)) << 8)
    pairs[PAIRS] = bit_length(candidates(triads, int64(80))) | NEWLINE << 8
    write_pairs(pairs, addresses)
    for i in range(width(triads)):
        address(addresses[i], uint16)[PAIRS] = recast(at(pairs, PAIRS), uint16)[i]
