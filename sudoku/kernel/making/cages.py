"""A killer's cages. They are drawn at random, and drawn again wherever logic gets stuck.

A cage's number is that of the cell from which it grew.
"""

from numba import int64

from sudoku.kernel.making.chance import below
from sudoku.kernel.making.innies import add_cell, add_innies_and_outies, start_cage
from sudoku.kernel.making.layout import NO_CAGE, Board
from sudoku.kernel.making.logic import advance
from sudoku.kernel.making.singles import clear
from sudoku.kernel.making.tables import BESIDE, SIZE
from sudoku.kernel.memory import Constants, routine
from sudoku.kernel.native import scratch

_SIZES_TO_DRAW = [2, 2, 2, 2, 3, 3, 3, 3, 4, 4]  # a cage grows towards one of these
CAGE_SIZES, CAGE_SIZE_COUNT = Constants(_SIZES_TO_DRAW), len(_SIZES_TO_DRAW)
LARGEST_CAGE = 5  # by taking in a cell that was left alone
MOST_LONE_CELLS = 2  # cages of one cell, which are givens in all but name
MOST_REDRAWS = 20


@routine
def can_join(board: Board, cell: int, cage: int) -> bool:
    return not board.cage_digits[cage] >> board.made.solution[cell] - 1 & 1


@routine
def join(board: Board, cell: int, cage: int) -> None:
    board.made.cages[cell] = cage
    board.cage_digits[cage] |= 1 << board.made.solution[cell] - 1


@routine
def grow_cage(board: Board, cage: int) -> None:
    """Add free cells beside the cage, at random, until it is as large as was drawn or has no room."""
    members, choices = scratch(int64, 9), scratch(int64, 36)
    members[0] = cage
    join(board, cage, cage)
    for size in range(1, CAGE_SIZES[below(board, CAGE_SIZE_COUNT)]):
        count = 0
        for i in range(size):
            for side in range(4):
                cell = BESIDE[members[i]][side]
                if board.made.cages[cell] == NO_CAGE and can_join(board, cell, cage):
                    choices[count] = cell
                    count += 1
        if not count:
            return
        members[size] = choices[below(board, count)]
        join(board, members[size], cage)


@routine
def join_smallest_neighbour(board: Board, cell: int) -> bool:
    """Move a cell that is alone in its cage to the smallest one beside it that can take it, if there is any."""
    best, smallest = NO_CAGE, LARGEST_CAGE
    for side in range(4):
        cage = board.made.cages[BESIDE[cell][side]]
        if SIZE[board.cage_digits[cage]] < smallest and can_join(board, cell, cage):
            best, smallest = cage, SIZE[board.cage_digits[cage]]
    if best == NO_CAGE:
        return False
    board.cage_digits[cell] = 0
    join(board, cell, best)
    return True


@routine
def cage_free_cells(board: Board) -> int:
    """Return how many cells are left alone in their cages."""
    for cell in range(81):
        if board.made.cages[cell] == NO_CAGE:
            grow_cage(board, cell)
    lone_cells = 0
    for cell in range(81):
        if SIZE[board.cage_digits[cell]] == 1 and not join_smallest_neighbour(board, cell):
            lone_cells += 1
    return lone_cells


@routine
def list_cages(board: Board) -> None:
    """Make groups of the map of cages."""
    group_of = scratch(int64, 81)
    board.group_count = board.house_count
    for cage in range(81):
        if board.cage_digits[cage]:
            group_of[cage] = board.group_count
            start_cage(board.groups[board.group_count])
            board.group_count += 1
    for cell in range(81):
        add_cell(board, board.groups[group_of[board.made.cages[cell]]], cell)


@routine
def free_open_cages(board: Board) -> None:
    """Undo each cage that has an open cell in it or beside it."""
    cages = board.made.cages
    for cell in range(81):
        if not board.now.placed[cell]:
            board.cage_digits[cages[cell]] = 0
            for side in range(4):
                board.cage_digits[cages[BESIDE[cell][side]]] = 0
    for cell in range(81):
        if not board.cage_digits[cages[cell]]:
            cages[cell] = NO_CAGE


@routine
def draw_cages(board: Board) -> bool:
    """Return whether cages were found from which logic gets the whole solution."""
    for cell in range(81):
        board.made.cages[cell] = NO_CAGE
        board.made.givens[cell] = board.cage_digits[cell] = 0
    for _ in range(MOST_REDRAWS):
        clear(board)
        if cage_free_cells(board) <= MOST_LONE_CELLS:
            list_cages(board)
            add_innies_and_outies(board)
            while board.now.open_cells and advance(board):
                pass
            if not board.now.open_cells:
                return True
        # With too many lone cells no logic has run, so every cell is still open and every cage is drawn again.
        free_open_cages(board)
    return False
