"""Placing digits, and the two kinds of single."""

from sudoku.kernel.making.layout import Board, Group
from sudoku.kernel.memory import bits, routine
from sudoku.rules import ALL_DIGITS


@routine
def clear(board: Board) -> None:
    """Start from an empty grid."""
    now = board.now
    for cell in range(81):
        now.candidates[cell] = ALL_DIGITS
        now.placed[cell] = 0
    now.open_cells = 81
    now.is_broken = False


@routine
def place(board: Board, cell: int, bit: int) -> None:
    now = board.now
    now.candidates[cell] = 0
    now.placed[cell] = bit
    now.open_cells -= 1
    for house in bits(board.houses_of[cell]):
        for i in range(9):
            now.candidates[board.groups[house].cells[i]] &= ~bit
    apart = board.apart[cell]
    for i in range(apart.size):
        now.candidates[apart.cells[i]] &= ~bit


@routine
def place_naked_singles(board: Board) -> None:
    """A cell with one candidate takes it."""
    now = board.now
    for cell in range(81):
        mask = now.candidates[cell]
        if mask & mask - 1 == 0 and mask != 0:
            place(board, cell, mask)


@routine
def place_hidden_singles(board: Board, house: Group) -> None:
    """A digit with one place in a house goes there."""
    now = board.now
    once = twice = placed = 0
    for i in range(9):
        mask = now.candidates[house.cells[i]]
        twice |= once & mask
        once |= mask
        placed |= now.placed[house.cells[i]]
    if once | placed != ALL_DIGITS:
        now.is_broken = True
    if once != twice:
        for i in range(9):
            alone = now.candidates[house.cells[i]] & ~twice
            if alone:
                place(board, house.cells[i], alone & -alone)


@routine
def place_singles(board: Board) -> bool:
    """Look once at every cell and every house. Return whether a digit was placed."""
    open_before = board.now.open_cells
    place_naked_singles(board)
    for house in range(board.house_count):
        place_hidden_singles(board, board.groups[house])
    return board.now.open_cells < open_before
