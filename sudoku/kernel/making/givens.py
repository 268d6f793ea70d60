"""Taking givens away for as long as logic can do without them."""

from numba import int64

from sudoku.kernel.making.chance import below
from sudoku.kernel.making.layout import CellList, Workshop
from sudoku.kernel.making.logic import advance
from sudoku.kernel.making.singles import clear, place
from sudoku.kernel.memory import routine
from sudoku.kernel.native import scratch


@routine
def are_placed(shop: Workshop, orbit: CellList) -> bool:
    placed = 0
    for i in range(orbit.size):
        placed += shop.now.placed[orbit.cells[i]] != 0
    return placed == orbit.size


@routine
def can_deduce(shop: Workshop, orbit: CellList) -> bool:
    """Whether logic finds these cells from the givens. It need go no further: with them, it is known to finish."""
    clear(shop)
    for cell in range(81):
        if shop.made.givens[cell]:
            place(shop, cell, 1 << shop.made.givens[cell] - 1)
    while advance(shop):
        if are_placed(shop, orbit):
            return True
    return False


@routine
def choose_givens(shop: Workshop, fewest: int) -> None:
    """Start from the solution, and try to empty each orbit in random order, leaving at least `fewest` givens."""
    made, waiting = shop.made, scratch(int64, 81)
    for cell in range(81):
        made.givens[cell] = made.solution[cell]
        waiting[cell] = cell
    givens = 81
    for left in range(shop.orbit_count, 0, -1):
        drawn = below(shop, left)
        orbit = shop.orbits[waiting[drawn]]
        waiting[drawn] = waiting[left - 1]
        if givens - orbit.size < fewest:
            continue
        for i in range(orbit.size):
            made.givens[orbit.cells[i]] = 0
        if can_deduce(shop, orbit):
            givens -= orbit.size
        else:
            for i in range(orbit.size):
                made.givens[orbit.cells[i]] = made.solution[orbit.cells[i]]
