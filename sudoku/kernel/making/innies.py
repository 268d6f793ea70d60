"""Innies and outies: the cages that a killer implies but does not show.

An *area* is one region, or a few rows or columns side by side, so its total is a
multiple of 45. Take the cages that cross its border. Their cells inside it are
its *innies*, and those outside its *outies*. The total of either follows from the
area's and the cages'. If they are few and share a house, they act as one more cage.
"""

from numba import int64

from sudoku.kernel.making.layout import FIRST_REGION, Board, Group
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import scratch

MOST_CELLS = 4  # of innies or outies that a person would work with
MOST_LINES = 4  # in an area


@routine
def start_cage(cage: Group) -> None:
    cage.size = cage.total = cage.needed = cage.last_seen = 0


@routine
def add_cell(board: Board, cage: Group, cell: int) -> None:
    cage.cells[cage.size] = cell
    cage.size += 1
    cage.total += board.made.solution[cell]


@routine
def add_side(board: Board, area: int, crossing: int, inside: bool) -> None:
    """Add the innies or the outies as a cage, if they make one. `crossing` has a bit for each cage on the border."""
    found, shared_houses = board.groups[board.group_count], -1
    start_cage(found)
    for number in bits(crossing):
        cage = board.groups[board.house_count + number]
        for i in range(cage.size):
            houses = board.houses_of[cage.cells[i]]
            if (houses & area != 0) == inside:
                shared_houses &= houses
                if found.size == MOST_CELLS or not shared_houses:
                    return
                add_cell(board, found, cage.cells[i])
    if found.size:
        board.group_count += 1


@routine
def add_innies_and_outies(board: Board) -> None:
    """The groups must be the houses and the cages.

    Each cage is one bit of an int64. There are at most 41, since no more than `MOST_LONE_CELLS` have a single cell.
    """
    cages_in = scratch(int64, 27)  # for each row, column and region, a bit for each cage that has a cell there
    for house in range(27):
        cages_in[house] = 0
    for number in range(board.group_count - board.house_count):
        cage = board.groups[board.house_count + number]
        for i in range(cage.size):
            for house in bits(board.houses_of[cage.cells[i]] & (1 << 27) - 1):
                cages_in[house] |= 1 << number

    for first in range(27):
        family = first - first % 9  # the first of the rows, of the columns or of the regions
        most_houses = 1 if family == FIRST_REGION else MOST_LINES
        for stop in range(first + 1, min(first + most_houses, family + 9) + 1):
            within = beyond = 0
            for house in range(family, family + 9):
                if first <= house < stop:
                    within |= cages_in[house]
                else:
                    beyond |= cages_in[house]
            area = (1 << stop) - (1 << first)  # a bit for each of its houses
            add_side(board, area, within & beyond, True)
            add_side(board, area, within & beyond, False)
