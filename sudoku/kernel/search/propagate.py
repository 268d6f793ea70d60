"""Deduction: one branch-free sweep over the nine boxes, for every lane at once.

A *triad* is the three cells that a line (row or column) shares with a box, and
its mask holds the digits that may stand in any of them.

    +-------+-------+-------+
    | a a a | b b b | c . . |   a, b: two triads `across` of row 1
    | . . . | . . . | c . . |   c: a triad `down` of column 7
    | . . . | . . . | c . . |
    +-------+-------+-------+

The 54 triads are the whole state of a puzzle: a cell's candidates are what its
two triads have in common, and a digit is placed once its box has it in only one
triad each way. Boxes know each other only by their triads, so a box's work fits
in registers, and what one box finds reaches the next within the same sweep.
"""

import numpy as np

from sudoku.grid import BOXES
from sudoku.kernel.lanes import Lanes, fenced, filled, lane_set, minimum, overlap, popcount, where, width
from sudoku.kernel.native import Pointer, at, compiled, opaque, scratch, subroutine
from sudoku.kernel.search.job import DOWN
from sudoku.masks import ALL_DIGITS

# For each box: its first cell, then where the triads start of itself, of the two boxes beside it,
# and of the two above or below it.
NEIGHBOURS = np.array(
    [
        [BOXES[box][0], 3 * box]
        + [3 * (box // 3 * 3 + (box + step) % 3) for step in (1, 2)]
        + [3 * ((box + step) % 9) for step in (3, 6)]
        for box in range(9)
    ]
)
# Whether news is still spreading shows in the triads `down` of the lower two bands. A lane is *stalled* if a sweep
# changes none of those, and *slow* if it changes one at most. To wait for no change anywhere would save a few guesses,
# but cost more in sweeps that only confirm it.
TOP_BAND, WATCHED = 3, 18


@compiled
def under_seven(masks: Lanes, like: Pointer) -> Lanes:
    """Where a mask has fewer than seven digits."""
    if width(like) != 16:
        return popcount(masks) < 7
    # AVX2 has no instruction to count bits, so see if two more digits would still leave one out.
    masks |= masks + 1
    return (masks | masks + 1) < ALL_DIGITS


@compiled
def narrow(lines: Pointer, own: Pointer, second: Pointer, third: Pointer) -> None:
    """Find what is left of three parallel triads, given those of the boxes in line."""
    held = scratch(own, 3)
    for line in range(3):
        # A digit may stand on this line only if the other two boxes can put it on the other
        # two lines, one each. That is both "once in a line" and locked candidates.
        p, q = (line + 1) % 3, (line + 2) % 3
        held[line] = own[line] & (second[p] & third[q] | second[q] & third[p])
    for line in range(3):
        # Where the box's other six cells have only six digits between them, they use all six.
        others = held[(line + 1) % 3] | held[(line + 2) % 3]
        lines[line] = held[line] & ~(others & under_seven(others, own))


@compiled
def in_two(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    """The digits that at least two of three masks hold."""
    return fenced(where(fenced(a ^ b), c, a))


@compiled
def latest(before: Pointer, after: Pointer, own: int, other: int) -> Pointer:
    """Another box's triads, which are in the new state if the sweep has been there already."""
    return at(after if other < own else before, other)


@compiled
def visit(before: Pointer, after: Pointer, marks: Pointer, has_marks: bool, box: int) -> tuple[Lanes, ...]:
    """Narrow one box. Return its digits, its least mask, its placed digits and minus its unchanged triads down."""
    own = NEIGHBOURS[box, 1]
    cells, singles = scratch(after, 9), scratch(after, 9)
    rows, columns = scratch(after, 3), scratch(after, 3)
    second, third = latest(before, after, own, NEIGHBOURS[box, 2]), latest(before, after, own, NEIGHBOURS[box, 3])
    narrow(rows, at(before, own), second, third)
    second, third = latest(before, after, own, NEIGHBOURS[box, 4]), latest(before, after, own, NEIGHBOURS[box, 5])
    narrow(columns, at(before, DOWN + own), at(second, DOWN), at(third, DOWN))
    for i in range(9):
        cells[i] = rows[i // 3] & columns[i % 3]
    if has_marks:
        for i in range(9):
            cells[i] &= marks[NEIGHBOURS[box, 0] + i // 3 * 9 + i % 3]

    shared = in_two(rows[0], rows[1], rows[2]) | in_two(columns[0], columns[1], columns[2])
    least = filled(after, -1)
    for i in range(9):
        # A cell that alone holds a digit drops the rest (hidden single).
        alone = cells[i] & ~shared
        mask = cells[i] = where(alone == 0, cells[i], alone)
        singles[i] = fenced(mask & ~overlap(mask, mask - 1))
        least = minimum(least, mask)
    # XOR, so that a digit placed twice can never make a box look complete.
    placed = filled(after, 0)
    for i in range(3):
        rows[i] = fenced(singles[3 * i] ^ singles[3 * i + 1] ^ singles[3 * i + 2])
        columns[i] = singles[i] ^ singles[3 + i] ^ singles[6 + i]
        placed ^= rows[i]

    digits = unchanged = filled(after, 0)
    for i in range(3):
        # A placed digit stays only in the triads of its own cell (naked single).
        row = where(placed, rows[i], cells[3 * i] | cells[3 * i + 1] | cells[3 * i + 2])
        column = where(placed, columns[i], cells[i] | cells[3 + i] | cells[6 + i])
        unchanged += column == before[DOWN + own + i]  # true is -1
        after[own + i], after[DOWN + own + i] = row, column
        digits |= row
    # A digit that has one cell but is not placed there shares it with another such digit.
    return digits & (shared | placed), least, placed, unchanged


@subroutine
def sweep(before: Pointer, after: Pointer, marks: Pointer, has_marks: bool) -> tuple[int, int, int, int]:
    """Visit every box once, and write the new state to `after`, which may be `before` itself.

    Return the sets of lanes that are dead, solved, stalled and slow.
    """
    digits = least = placed = filled(after, ALL_DIGITS)
    unchanged = filled(after, 0)
    for box in range(opaque(9)):
        found = visit(before, after, marks, has_marks, box)
        digits &= found[0]
        least = minimum(least, found[1])
        placed &= found[2]
        unchanged = unchanged - found[3] if box >= TOP_BAND else unchanged

    # Complete boxes are enough: the last box of each band and stack was allowed by the other two.
    solved = lane_set(placed == ALL_DIGITS)
    dead = lane_set((digits != ALL_DIGITS) | (least == 0))
    alive = ~(dead | solved)
    return dead, solved, lane_set(unchanged == WATCHED) & alive, lane_set(unchanged > WATCHED - 2) & alive
