"""Deduction: one branch-free sweep over the nine boxes, for every lane at once.

`grid` is 81 vectors of candidate masks. A *triad* is the three cells that a
line (row or column) shares with a box, and its mask is the OR of theirs. Boxes
know each other only by their triads, so a box's work fits in registers, and
what one box finds reaches the next within the same sweep.

    +-------+-------+-------+
    | a a a | b b b | c . . |   a, b: two triads `across` of row 1
    | . . . | . . . | c . . |   c: a triad `down` of column 7
    | . . . | . . . | c . . |
    +-------+-------+-------+
"""

import numpy as np

from sudoku.grid import BOXES
from sudoku.kernel.lanes import Lanes, filled, lane_set, minimum, popcount, where
from sudoku.kernel.native import Pointer, at, compiled, opaque, scratch
from sudoku.rules import ALL_DIGITS

# For each box, in an order where each follows a neighbour: its first cell, then where the triads
# start of itself, of the two boxes beside it, and of the two above or below it.
TOUR = np.array(
    [
        [BOXES[box][0], 3 * box]
        + [3 * (box // 3 * 3 + (box + step) % 3) for step in (1, 2)]
        + [3 * ((box + step) % 9) for step in (3, 6)]
        for box in (0, 1, 2, 5, 3, 4, 7, 8, 6)
    ]
)
# A lane guesses once a sweep changes fewer of its 54 triads than this. Waiting for none to
# change saves a few guesses but costs more in sweeps that only confirm it.
PROGRESS = 4


@compiled
def triad_masks(cells: Pointer, stride: int, across: Pointer, down: Pointer) -> None:
    for i in range(3):
        across[i] = cells[stride * i] | cells[stride * i + 1] | cells[stride * i + 2]
        down[i] = cells[i] | cells[stride + i] | cells[2 * stride + i]


@compiled
def allow(allowed: Pointer, own: Pointer, second: Pointer, third: Pointer) -> None:
    """Find the digits allowed in three parallel triads, given those of the boxes in line."""
    held = scratch(own, 3)
    for line in range(3):
        # A digit may stand on this line only if the other two boxes can put it on the other
        # two lines, one each. That is both "once in a line" and locked candidates.
        p, q = (line + 1) % 3, (line + 2) % 3
        allowed[line] = second[p] & third[q] | second[q] & third[p]
        held[line] = own[line] & allowed[line]
    for line in range(3):
        # Where the box's other six cells have only six digits between them, they use all six.
        others = held[(line + 1) % 3] | held[(line + 2) % 3]
        allowed[line] &= ~(others & (popcount(others) < 7))


@compiled
def in_two(triads: Pointer) -> Lanes:
    """The digits that at least two of three triads hold."""
    return where(triads[0] ^ triads[1], triads[2], triads[0])


@compiled
def visit(grid: Pointer, across: Pointer, down: Pointer, stop: int) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    """Narrow one box. Return its digits, its least mask, its placed digits and its unchanged triads."""
    home, own = at(grid, TOUR[stop, 0]), TOUR[stop, 1]
    cells, undecided = scratch(grid, 9), scratch(grid, 9)
    rows, columns = scratch(grid, 3), scratch(grid, 3)
    allow(rows, at(across, own), at(across, TOUR[stop, 2]), at(across, TOUR[stop, 3]))
    allow(columns, at(down, own), at(down, TOUR[stop, 4]), at(down, TOUR[stop, 5]))

    placed, least = filled(grid, 0), filled(grid, -1)
    for i in range(9):
        mask = home[i // 3 * 9 + i % 3] & rows[i // 3] & columns[i % 3]
        cells[i] = mask
        undecided[i] = (mask & (mask - 1)) != 0
        # XOR, so that a digit placed twice can never make a box look complete.
        placed ^= mask & ~undecided[i]
        least = minimum(least, mask)

    triad_masks(cells, 3, rows, columns)
    digits = rows[0] | rows[1] | rows[2]
    shared = in_two(rows) | in_two(columns)
    for i in range(9):
        # A cell that alone holds a digit drops the rest (hidden single). Any other open cell
        # drops the digits placed in the box (naked singles).
        alone = (cells[i] & ~shared) != 0
        cells[i] &= ~where(alone, shared, placed & undecided[i])
        home[i // 3 * 9 + i % 3] = cells[i]

    triad_masks(cells, 3, rows, columns)
    unchanged = filled(grid, 0)
    for i in range(3):
        unchanged -= (rows[i] == across[own + i]) + (columns[i] == down[own + i])  # true is -1
        across[own + i], down[own + i] = rows[i], columns[i]
    return digits, least, placed, unchanged


@compiled
def sweep(grid: Pointer) -> tuple[int, int, int]:
    """Visit every box once. Return the sets of lanes that are dead, solved and stalled."""
    across, down = scratch(grid, 27), scratch(grid, 27)
    for stop in range(opaque(9)):
        own = TOUR[stop, 1]
        triad_masks(at(grid, TOUR[stop, 0]), 9, at(across, own), at(down, own))

    digits = least = placed = filled(grid, ALL_DIGITS)
    unchanged = filled(grid, 0)
    for stop in range(opaque(9)):
        box = visit(grid, across, down, stop)
        digits &= box[0]
        least = minimum(least, box[1])
        placed &= box[2]
        unchanged += box[3]

    # Complete boxes are enough: the last box of each band and stack was allowed by the other two.
    solved = lane_set(placed == ALL_DIGITS)
    dead = lane_set((digits != ALL_DIGITS) | (least == 0))
    return dead, solved, lane_set(unchanged > 54 - PROGRESS) & ~(dead | solved)
