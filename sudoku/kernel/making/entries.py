"""The function that Python calls."""

from typing import Any

from numba import types

from sudoku.kernel.making.cages import draw_cages
from sudoku.kernel.making.fill import fill
from sudoku.kernel.making.givens import choose_givens
from sudoku.kernel.making.layout import Board
from sudoku.kernel.making.regions import draw_regions
from sudoku.kernel.memory import Memory, routine
from sudoku.rules import ALL_DIGITS

UNROLL_THRESHOLD = 150


@routine
def index_houses(board: Board) -> None:
    board.group_count = board.house_count
    for cell in range(81):
        board.houses_of[cell] = 0
    for index in range(board.house_count):
        house = board.groups[index]
        house.needed = ALL_DIGITS
        for i in range(9):
            board.houses_of[house.cells[i]] |= 1 << index


def make(board: Board, seed: int, fewest_givens: int) -> int:
    """One try. Return 1 if `board.made` is a puzzle, and otherwise 0."""
    board.chance = seed | 1  # a state of 0 would stay 0 for ever, so the lowest bit is set
    if not draw_regions(board):
        return 0
    index_houses(board)
    if not fill(board):
        return 0
    if board.is_killer:
        return 1 if draw_cages(board) else 0
    choose_givens(board, fewest_givens)
    return 1


def signatures(_lanes: int) -> dict[Any, tuple[Any, ...]]:
    return {make: (Memory(Board), types.int64, types.int64)}
