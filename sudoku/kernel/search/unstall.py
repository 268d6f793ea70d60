"""What a lane does when dead ends pile up.

In a sparse grid a contradiction can sit in one corner while the search tries
every way to fill the rest. Three things together cure that:

- a matching test refutes a unit whose cells have too few digits between them;
- guesses go to the *question* (a cell's digit, or a digit's place in a unit)
  whose guesses have failed most, which is soon the corner;
- the search restarts ever more rarely, with that blame faded and shuffled.
"""

import numpy as np
from numba import int64

from sudoku.grid import UNITS
from sudoku.kernel.native import Pointer, Record, compiled, lowest, opaque, scratch
from sudoku.kernel.search.choose import SIZE, copy_masks
from sudoku.kernel.search.job import QUESTIONS

UNIT_CELLS = np.array(UNITS, np.uint8)
PATIENCE = 512  # dead ends since the last solution after which all this starts; few proper puzzles get there


@compiled
def random_bits(lane: Record) -> int:
    """24 bits from the lane's own generator, with the constants of Knuth's MMIX."""
    lane.random = lane.random * 6364136223846793005 + 1442695040888963407
    return int64(lane.random >> 40 & 0xFFFFFF)


@compiled
def can_fill(frame: Pointer, unit: int) -> bool:
    """Whether a unit's cells can take nine different digits, by bipartite matching."""
    holder, freed_by = scratch(int64, 9), scratch(int64, 9)
    taken = 0
    for i in range(opaque(9)):
        # Look for a chain of cells that each give up their digit for another, ending on a free one.
        wanted = new = int64(frame[UNIT_CELLS[unit, i]])
        seen = queue = 0
        digit = -1
        while not new & ~taken:
            seen |= new
            queue |= new
            while new:
                freed_by[lowest(new)] = digit
                new &= new - 1
            if not queue:
                return False
            digit = lowest(queue)
            queue &= queue - 1
            new = holder[digit] & ~seen
        free = lowest(new & ~taken)
        taken |= 1 << free
        while digit >= 0:
            holder[free] = holder[digit]
            free, digit = digit, freed_by[digit]
        holder[free] = wanted
    return True


@compiled
def choose_by_blame(lane: Record, masks: Pointer, stride: int, frame: Pointer, blame: Pointer) -> int:
    """The question with most blame for fewest answers, or none once the lane is found dead."""
    copy_masks(masks, stride, frame, 1)
    for unit in range(opaque(27)):
        if not can_fill(frame, unit):
            masks[0] = 0  # the next sweep finds the empty cell
            return 0
    best = choice = 0
    for question in range(opaque(QUESTIONS)):
        if question < 81:
            cell, mask = question, int64(frame[question])
            answers = int64(SIZE[mask])
        else:
            unit, digit = divmod(question - 81, 9)
            cell, mask, answers = 0, 1 << digit, 0
            for i in range(9):
                here = frame[UNIT_CELLS[unit, i]] >> digit & 1
                answers += here
                cell = int64(UNIT_CELLS[unit, i]) if here else cell
        if answers > 1 and SIZE[frame[cell]] > 1:
            score = (blame[question] << 12) // (answers * answers)
            if score > best:
                best, choice = score, cell << 9 | mask & -mask
                lane.asked = question
    return choice


@compiled
def note_dead_end(lane: Record, blame: Pointer) -> bool:
    """Blame the question last asked. Return whether it is time to restart."""
    lane.setbacks += 1
    overdue = lane.setbacks - PATIENCE
    if overdue < 0:
        return False
    if overdue > 0:
        blame[lane.asked] += 4  # with much more, blame drowns the noise and every restart takes the same path
        if overdue < lane.restart:
            return False
    lane.restart = overdue + 16 + overdue // 8
    for question in range(opaque(QUESTIONS)):
        blame[question] = (blame[question] >> 2 if overdue else 0) + 1 + (random_bits(lane) >> 22)
    return True
