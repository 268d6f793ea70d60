"""Solutions are gathered in the lanes of a state of their own, and written out when that is full."""

from typing import NamedTuple

from sudoku.kernel.lanes import width
from sudoku.kernel.native import Pointer, compiled, lowest
from sudoku.kernel.search.grids import write_solutions
from sudoku.kernel.search.states import lane_of
from sudoku.kernel.search.turns import copy_lane


class Outbox(NamedTuple):
    triads: Pointer
    lines: Pointer  # the address for each lane's solution
    used: Pointer  # to the set of lanes that have one


@compiled
def flush(outbox: Outbox) -> None:
    if outbox.used[0]:
        write_solutions(outbox.triads, outbox.lines, outbox.used[0])
        outbox.used[0] = 0


@compiled
def post(outbox: Outbox, triads: Pointer, turn: int, line: int) -> None:
    """Add the solution in one lane's triads."""
    stride, i = width(outbox.triads), lowest(~outbox.used[0])
    copy_lane(triads, turn, lane_of(outbox.triads, i), 0, stride)
    outbox.lines[i] = line
    outbox.used[0] |= 1 << i
    if i == stride - 1:
        flush(outbox)
