"""Between a puzzle's cells and one lane's triads, which lie `stride` items apart."""

import numpy as np
from numba import int64

from sudoku.grid import BOXES
from sudoku.kernel.native import Pointer, at, compiled, opaque, recast, scratch
from sudoku.kernel.search.job import CONFLICT, DOWN, FRAME, NOT_A_GRID, TRIADS
from sudoku.kernel.tables import SIZE
from sudoku.masks import ALL_DIGITS, BIT

BOX_CELLS = np.array(BOXES)
DIGIT = np.array([mask.bit_length() for mask in range(512)], np.uint8)
EACH_BYTE = 0x0101010101010101
# A box's givens are one int: a 9-bit mask for each of its three rows and three columns, and on top their number.
FIELD, COUNT = 10, 60
EACH_FIELD = sum(1 << FIELD * field for field in range(6))
ROWS, COLUMNS = (1 << 3 * FIELD) - 1, (1 << COUNT) - (1 << 3 * FIELD)
# What each digit adds to that int, in each cell of the box.
GIVEN = np.array(
    [[bit and bit << FIELD * (i // 3) | bit << FIELD * (3 + i % 3) | 1 << COUNT for bit in BIT] for i in range(9)]
)


@compiled
def is_grid(puzzle: Pointer) -> bool:
    over_nine = 0
    for step in range(11):
        eight = recast(at(puzzle, min(8 * step, 73)), int64)[0]
        over_nine |= eight | eight + (128 - 10) * EACH_BYTE  # carries into the top bit of a byte that is too large
    return over_nine >> 7 & EACH_BYTE == 0


@compiled
def load_puzzle(puzzle: Pointer, triads: Pointer, stride: int) -> int:
    """Set a lane's triads from the row, column and box masks. Return the number of givens, or why it cannot.

    The three row masks of a band lie side by side in one int, and so do the column masks of a stack.
    """
    if not is_grid(puzzle):
        return NOT_A_GRID
    givens_of, row_masks, column_masks = scratch(int64, 9), scratch(int64, 3), scratch(int64, 3)
    box_masks = scratch(int64, 9)
    givens = excess = 0
    for box in range(9):
        given = 0
        for i in range(9):
            given = opaque(given + GIVEN[i, puzzle[BOX_CELLS[box, i]]])
        givens_of[box], box_masks[box] = given, (given | given >> FIELD | given >> 2 * FIELD) & ALL_DIGITS
        givens += given >> COUNT & 15
        excess += (given >> COUNT & 15) - SIZE[box_masks[box]]
    for i in range(3):
        # The OR of some masks equals their sum only if no digit repeats.
        a, b, c = givens_of[3 * i] & ROWS, givens_of[3 * i + 1] & ROWS, givens_of[3 * i + 2] & ROWS
        x, y, z = givens_of[i] & COLUMNS, givens_of[3 + i] & COLUMNS, givens_of[6 + i] & COLUMNS
        row_masks[i], column_masks[i] = a | b | c, x | y | z
        excess |= (a + b + c - row_masks[i]) | (x + y + z - column_masks[i])
    for box in range(9):
        taken = row_masks[box // 3] | column_masks[box % 3] | box_masks[box] * EACH_FIELD
        allowed = ~taken | givens_of[box]
        for i in range(3):
            triads[(3 * box + i) * stride] = allowed >> FIELD * i & ALL_DIGITS
            triads[(DOWN + 3 * box + i) * stride] = allowed >> FIELD * (3 + i) & ALL_DIGITS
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
def copy_frame(source: Pointer, target: Pointer) -> None:
    for i in range(FRAME // 4):
        recast(target, int64)[i] = recast(source, int64)[i]
