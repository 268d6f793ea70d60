"""Taking givens away for as long as logic can do without them."""

from numba import int64

from sudoku.kernel.making.chance import below
from sudoku.kernel.making.layout import Board, CellList
from sudoku.kernel.making.logic import advance
from sudoku.kernel.making.singles import clear, place
from sudoku.kernel.memory import routine
from sudoku.kernel.native import scratch


@routine
def are_placed(board: Board, orbit: CellList) -> bool:
    placed = 0
    for i in range(orbit.size):
        placed += board.now.placed[orbit.cells[i]] != 0
    return placed == orbit.size


@routine
def can_deduce(board: Board, orbit: CellList) -> bool:
    """Whether logic finds these cells from the givens. It need go no further: with them, it is known to finish."""
    clear(board)
    for cell in range(81):
        if board.made.givens[cell]:
            place(board, cell, 1 << board.made.givens[cell] - 1)
    while advance(board):
        if are_placed(board, orbit):
            return True
    return False


@routine
def choose_givens(board: Board, fewest: int) -> None:
    """Start from the solution, and try to empty each orbit in random order, leaving at least `fewest` givens."""
    made, waiting = board.made, scratch(int64, 81)
    for cell in range(81):
        made.givens[cell] = made.solution[cell]
        waiting[cell] = cell
    givens = 81
    for left in range(board.orbit_count, 0, -1):
        drawn = below(board, left)
        orbit = board.orbits[waiting[drawn]]
        waiting[drawn] = waiting[left - 1]
        if givens - orbit.size < fewest:
            continue
        for i in range(orbit.size):
            made.givens[orbit.cells[i]] = 0
        if can_deduce(board, orbit):
            givens -= orbit.size
        else:
            for i in range(orbit.size):
                made.givens[orbit.cells[i]] = made.solution[orbit.cells[i]]
