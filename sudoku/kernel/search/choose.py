"""Where to guess, found for every lane at once.

A *chute* is three boxes in line: a band or a stack. A digit can lie in one in
six *ways*, with each box giving it another line. The guess goes to the chute
with the fewest digits still open, and there to a digit with the fewest ways. If
that is two, either outcome gives it a line in every box.
"""

import numpy as np
from numba import int64

from sudoku.kernel.lanes import Lanes, fenced, filled, minimum, popcount, where
from sudoku.kernel.native import Pointer, at, compiled, subroutine
from sudoku.kernel.search.job import DOWN
from sudoku.kernel.search.propagate import in_two

# Each chute's first triad, and the step to the next box's.
CHUTES = np.array([[9 * band, 3] for band in range(3)] + [[DOWN + 3 * stack, 9] for stack in range(3)])


@compiled
def count_ways(a: Pointer, b: Pointer, c: Pointer) -> tuple[Lanes, Lanes, Lanes]:
    """The ways of all nine digits through three boxes, in binary: masks of the ones, twos and fours."""
    p, q, r = a[0] & b[1] & c[2], a[1] & b[2] & c[0], a[2] & b[0] & c[1]
    x, y, z = a[0] & b[2] & c[1], a[1] & b[0] & c[2], a[2] & b[1] & c[0]
    odd, other_odd = p ^ q ^ r, x ^ y ^ z
    two, other_two, carry = in_two(p, q, r), in_two(x, y, z), odd & other_odd
    return odd ^ other_odd, two ^ other_two ^ carry, in_two(two, other_two, carry)


@subroutine
def rank_chutes(triads: Pointer, best: Pointer) -> None:
    """Set `best[0]` to the best chute, and `best[1]` to its best digits: none if nothing is open."""
    least = best_ones = best_twos = best_fours = filled(triads, -1)
    for chute in range(6):
        first, step = at(triads, CHUTES[chute, 0]), CHUTES[chute, 1]
        ones, twos, fours = count_ways(first, at(first, step), at(first, 2 * step))
        openness = fenced((popcount(twos | fours) << 1) + popcount(fours))
        key = (openness << 3) + (chute - 8)  # if nothing is open, this wraps round and comes last
        is_best = key < least
        best_ones, best_twos = where(is_best, ones, best_ones), where(is_best, twos, best_twos)
        best_fours, least = where(is_best, fours, best_fours), minimum(least, key)
    few = best_twos & ~best_fours
    best[0], best[1] = least & 7, where((few & ~best_ones) == 0, where(few == 0, best_fours, few), few & ~best_ones)


@compiled
def open_box(triads: Pointer, stride: int, chute: int, bit: int) -> int:
    """In one lane, the first triad of the chute's last box that has more than one line for the digit.

    Every way has a line in each box, so two ways differ in at least two boxes, and the first box need not be tried.
    """
    step = CHUTES[chute, 1]
    last = CHUTES[chute, 0] + 2 * step
    lines = at(triads, last * stride)
    is_open = (lines[0] & bit) + (lines[stride] & bit) + (lines[2 * stride] & bit) > bit
    return int64(last if is_open else last - step)
