"""What a lane does when dead ends pile up.

In a sparse grid a contradiction can sit in one corner while the search tries
every way to fill the rest. Three things together cure that:

- a matching test refutes a unit whose cells have too few digits between them;
- guesses go to the *question* (a digit's way through a band or stack)
  whose guesses have failed most, which is soon the corner;
- the search restarts ever more rarely, with that blame faded and shuffled.
"""

import numpy as np
from numba import int64

from sudoku.grid import UNITS
from sudoku.kernel.native import Pointer, Struct, at, compiled, lowest, opaque, scratch
from sudoku.kernel.search.choose import CHUTES
from sudoku.kernel.search.grids import candidates
from sudoku.kernel.search.job import QUESTIONS

UNIT_CELLS = np.array(UNITS, np.uint8)
PATIENCE = 512  # dead ends since the last solution after which all this starts; few proper puzzles get there
PATIENCE_WITH_MARKS = 50_000  # the same where pencil marks stand in for givens, and proper puzzles take far longer


@compiled
def random_bits(lane: Struct) -> int:
    """24 bits from the lane's own generator, with the constants of Knuth's MMIX."""
    lane.random = lane.random * 6364136223846793005 + 1442695040888963407
    return int64(lane.random >> 40 & 0xFFFFFF)


@compiled
def can_fill(cells: Pointer, unit: int) -> bool:
    """Whether a unit's cells can take nine different digits, by bipartite matching."""
    holder, freed_by = scratch(int64, 9), scratch(int64, 9)
    taken = 0
    for i in range(opaque(9)):
        # Look for a chain of cells that each give up their digit for another, ending on a free one.
        wanted = new = int64(cells[UNIT_CELLS[unit, i]])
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
def choose_by_blame(lane: Struct, triads: Pointer, blame: Pointer) -> bool:
    """Ask the question with most blame for fewest answers. Return False if the lane is found dead."""
    cells = scratch(int64, 81)
    for cell in range(opaque(81)):
        cells[cell] = candidates(triads, cell)
    for unit in range(opaque(27)):
        if not can_fill(cells, unit):
            return False
    best = -1
    for question in range(opaque(QUESTIONS)):
        chute, digit = divmod(question, 9)
        a, step = at(triads, CHUTES[chute, 0]), CHUTES[chute, 1]
        b, c, ways = at(a, step), at(a, 2 * step), 0
        for line in range(3):
            p, q = (line + 1) % 3, (line + 2) % 3
            ways += ((a[line] & b[p] & c[q]) >> digit & 1) + ((a[line] & b[q] & c[p]) >> digit & 1)
        score = (blame[question] << 12) // (ways * ways) if ways > 1 else -1
        if score > best:
            best, lane.asked = score, question
    return True


@compiled
def note_dead_end(lane: Struct, blame: Pointer) -> bool:
    """Blame the question last asked. Return whether it is time to restart."""
    lane.setbacks += 1
    overdue = lane.setbacks - lane.patience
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
