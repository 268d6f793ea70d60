"""A lane may hold its grid *turned*: transposed or not, with its bands rotated, so that some chute is the top band.

A sweep starts at the top. So a branch that is turned to the chute of its guess starts with the news, and needs a tenth
fewer sweeps. A turn is named by that chute, and 0 is upright.
"""

import numpy as np

from sudoku.kernel.native import Pointer, at, compiled, opaque
from sudoku.kernel.search.choose import CHUTES
from sudoku.kernel.search.job import DOWN, TRIADS

# For each turn, the upright chutes that a lane's three bands and three stacks are; and the reverse.
UPRIGHT_CHUTE = np.array(
    [
        [0, 1, 2, 3, 4, 5],
        [1, 2, 0, 3, 4, 5],
        [2, 0, 1, 3, 4, 5],
        [3, 4, 5, 0, 1, 2],
        [4, 5, 3, 0, 1, 2],
        [5, 3, 4, 0, 1, 2],
    ]
)
TURNED_CHUTE = UPRIGHT_CHUTE.argsort(1)


def _upright_triad(turn: int, triad: int) -> int:
    side, band, box, line = np.unravel_index(triad, (2, 3, 3, 3))
    first, step = CHUTES[UPRIGHT_CHUTE[turn, band]]
    return int((first + side * DOWN) % TRIADS + box * step + line)


UPRIGHT_TRIAD = np.array([[_upright_triad(turn, triad) for triad in range(TRIADS)] for turn in range(6)], np.uint8)
# From one turn to another: where each three triads come from. The three of a box that run one way stay together.
SOURCES = np.ascontiguousarray(UPRIGHT_TRIAD.argsort(1)[:, UPRIGHT_TRIAD[:, ::3]], np.uint8)


@compiled
def copy_lane(source: Pointer, turn: int, target: Pointer, target_turn: int, stride: int) -> None:
    """Copy a lane's triads to another lane or state, and change their turn on the way."""
    for three in range(TRIADS // 3):
        first = at(source, SOURCES[turn, target_turn, three] * stride)
        a, b, c = first[0], first[stride], first[2 * stride]
        first = at(target, 3 * three * stride)
        first[0], first[stride], first[2 * stride] = a, b, c


@compiled
def copy_upright(source: Pointer, turn: int, target: Pointer, stride: int) -> None:
    """Copy a lane's triads out of their vectors, to lie upright and side by side."""
    for triad in range(opaque(TRIADS)):
        target[UPRIGHT_TRIAD[turn, triad]] = source[triad * stride]
