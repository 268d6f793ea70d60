"""Between a puzzle's cells and one lane's triads, which lie `stride` items apart."""

import numpy as np
from numba import int64

from sudoku.kernel.native import Pointer, at, compiled, opaque, recast, scratch
from sudoku.kernel.search.job import CONFLICT, DOWN, FRAME, NOT_A_GRID, TRIADS
from sudoku.rules import ALL_DIGITS, BIT

BITS = np.array(BIT, np.uint16)
DIGIT = np.array([mask.bit_length() for mask in range(512)], np.uint8)
SIZE = np.array([mask.bit_count() for mask in range(512)], np.uint8)
EACH_BYTE = 0x0101010101010101


@compiled
def is_grid(puzzle: Pointer) -> bool:
    over_nine = 0
    for step in range(11):
        eight = recast(at(puzzle, min(8 * step, 73)), int64)[0]
        over_nine |= eight | eight + (128 - 10) * EACH_BYTE  # carries into the top bit of a byte that is too large
    return over_nine >> 7 & EACH_BYTE == 0


@compiled
def load_puzzle(puzzle: Pointer, triads: Pointer, stride: int) -> int:
    """Set a lane's triads from the row, column and box masks. Return the number of givens, or why it cannot."""
    if not is_grid(puzzle):
        return NOT_A_GRID
    row_masks, column_masks, box_masks = scratch(int64, 3), scratch(int64, 9), scratch(int64, 9)
    across, down = scratch(int64, 9), scratch(int64, 27)  # the givens of each triad
    # The OR of some bits equals their sum only if none repeats.
    excess = givens = 0
    for band in range(opaque(3)):
        cells, total = at(puzzle, 27 * band), 0
        for box in range(3):
            bits = scratch(int64, 9)
            for i in range(9):
                bits[i] = BITS[cells[i // 3 * 9 + 3 * box + i % 3]]
                total = opaque(total + bits[i])
            for i in range(3):
                across[3 * box + i] = bits[3 * i] | bits[3 * i + 1] | bits[3 * i + 2]
                down[9 * band + 3 * box + i] = bits[i] | bits[3 + i] | bits[6 + i]
            box_masks[3 * band + box] = across[3 * box] | across[3 * box + 1] | across[3 * box + 2]
        for i in range(3):
            row_masks[i] = across[i] | across[3 + i] | across[6 + i]
            excess += total - row_masks[i] - box_masks[3 * band + i]
            givens += SIZE[row_masks[i]]
        for i in range(9):
            taken = row_masks[i % 3] | box_masks[3 * band + i // 3]
            triads[(9 * band + i) * stride] = ALL_DIGITS ^ taken ^ across[i]
    for column in range(9):
        column_masks[column] = down[column] | down[9 + column] | down[18 + column]
        excess -= column_masks[column]
        for band in range(3):
            taken = column_masks[column] | box_masks[3 * band + column // 3]
            triads[(DOWN + 9 * band + column) * stride] = ALL_DIGITS ^ taken ^ down[9 * band + column]
    return CONFLICT if excess else givens


@compiled
def candidates(triads: Pointer, stride: int, cell: int) -> int:
    row, column = cell // 9, cell % 9
    across, down = row // 3 * 9 + column // 3 * 3 + row % 3, DOWN + row // 3 * 9 + column
    return int64(triads[across * stride] & triads[down * stride])


@compiled
def write_solution(triads: Pointer, stride: int, line: Pointer) -> None:
    frame = scratch(triads, TRIADS)
    for band in range(opaque(3)):
        for i in range(9):
            frame[i], frame[DOWN + i] = triads[(9 * band + i) * stride], triads[(DOWN + 9 * band + i) * stride]
        for cell in range(27):
            line[27 * band + cell] = DIGIT[candidates(frame, 1, cell)]
    line[81] = 10


@compiled
def copy_triads(source: Pointer, source_stride: int, target: Pointer, target_stride: int) -> None:
    for triad in range(TRIADS):
        target[triad * target_stride] = source[triad * source_stride]


@compiled
def copy_frame(source: Pointer, target: Pointer) -> None:
    for i in range(FRAME // 4):
        recast(target, int64)[i] = recast(source, int64)[i]
