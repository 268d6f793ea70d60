"""A lane may hold its grid *turned*: transposed or not, with its bands rotated, so that some chute is the top band.

A sweep starts at the top. So a branch that is turned to the chute of its guess starts with the news, and needs a tenth
fewer sweeps. A turn is named by that chute, and 0 is upright. Frames on the stack are always upright.
"""

import numpy as np
from numba import int64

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


@compiled
def _copy(triads: Pointer, stride: int, turn: int, frame: Pointer, is_saving: bool) -> None:
    step = int64(CHUTES[turn, 1])
    for third in range(opaque(6)):
        lane, chute = at(triads, 9 * third * stride), at(frame, UPRIGHT_TRIAD[turn, 9 * third])
        for i in range(9):
            own, upright = at(lane, i * stride), at(chute, i // 3 * step + i % 3)
            if is_saving:
                upright[0] = own[0]
            else:
                own[0] = upright[0]


@compiled
def save_lane(triads: Pointer, stride: int, turn: int, frame: Pointer) -> None:
    _copy(triads, stride, turn, frame, True)


@compiled
def restore_lane(triads: Pointer, stride: int, turn: int, frame: Pointer) -> None:
    _copy(triads, stride, turn, frame, False)
