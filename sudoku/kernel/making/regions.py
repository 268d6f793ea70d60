"""A jigsaw's regions. They start as the boxes, and neighbours trade cells."""

from numba import int64

from sudoku.kernel.making.chance import below, one_of
from sudoku.kernel.making.layout import FIRST_REGION, Board, Group
from sudoku.kernel.making.tables import BESIDE, SIZE
from sudoku.kernel.memory import routine
from sudoku.kernel.native import lowest, scratch

TRADES = 40  # with fewer the boxes still show, and with more the regions grow stringy
MOST_OFFERS = 5000  # far more than those trades take


@routine
def list_regions(board: Board) -> None:
    """Make houses of the map of regions."""
    for region in range(9):
        board.groups[FIRST_REGION + region].size = 0
    for cell in range(81):
        house = board.groups[FIRST_REGION + board.made.regions[cell]]
        house.cells[house.size] = cell
        house.size += 1


@routine
def is_connected(board: Board, start: int) -> bool:
    """Whether all nine cells of a region can be reached from one of them, side by side."""
    regions, reached = board.made.regions, scratch(int64, 9)
    region, size = regions[start], 1
    reached[0] = start
    regions[start] = 9  # no region has this number, so a cell is reached only once
    visited = 0
    while visited < size:
        for side in range(4):
            cell = BESIDE[reached[visited]][side]
            if regions[cell] == region:
                regions[cell], reached[size] = 9, cell
                size += 1
        visited += 1
    for i in range(size):
        regions[reached[i]] = region
    return size == 9


@routine
def touching(board: Board, house: Group, region: int) -> int:
    """A bit for each cell of a house that has a side on a region."""
    found = 0
    for i in range(9):
        for side in range(4):
            found |= int64(board.made.regions[BESIDE[house.cells[i]][side]] == region) << i
    return found


@routine
def trade(board: Board) -> bool:
    """Offer a random cell to the region beside it, for one in return. Return whether both stayed in one piece."""
    regions = board.made.regions
    given = below(board, 81)
    giver, taker = regions[given], regions[BESIDE[given][below(board, 4)]]
    if giver == taker:
        return False
    house = board.groups[FIRST_REGION + taker]
    returned = house.cells[lowest(one_of(board, touching(board, house, giver)))]
    regions[given], regions[returned] = taker, giver
    if is_connected(board, given) and is_connected(board, returned):
        list_regions(board)
        return True
    regions[given], regions[returned] = giver, taker
    return False


@routine
def is_dull(region: Group) -> bool:
    """Whether a region is a square, or a whole row or column."""
    rows = columns = 0
    for i in range(9):
        rows |= 1 << region.cells[i] // 9
        columns |= 1 << region.cells[i] % 9
    return SIZE[rows] * SIZE[columns] == 9


@routine
def draw_regions(board: Board) -> bool:
    """Set the regions, which are the boxes unless this is a jigsaw. Return whether they will do."""
    for cell in range(81):
        board.made.regions[cell] = cell // 27 * 3 + cell % 9 // 3
    list_regions(board)
    if not board.is_jigsaw:
        return True
    trades = offers = 0
    while trades < TRADES and offers < MOST_OFFERS:
        trades += trade(board)
        offers += 1
    dull_regions = 0
    for region in range(9):
        dull_regions += is_dull(board.groups[FIRST_REGION + region])
    return dull_regions == 0
