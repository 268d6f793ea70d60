"""A jigsaw's regions. They start as the boxes, and neighbours trade cells."""

from numba import int64

from sudoku.kernel.making.chance import below, one_of
from sudoku.kernel.making.layout import FIRST_REGION, Cluster, Workshop
from sudoku.kernel.making.tables import BESIDE
from sudoku.kernel.memory import routine
from sudoku.kernel.native import lowest, scratch
from sudoku.kernel.tables import SIZE

TRADES = 40  # with fewer the boxes still show, and with more the regions grow stringy
MOST_OFFERS = 5000  # far more than those trades take


@routine
def list_regions(shop: Workshop) -> None:
    """Make units of the map of regions."""
    for region in range(9):
        shop.clusters[FIRST_REGION + region].size = 0
    for cell in range(81):
        unit = shop.clusters[FIRST_REGION + shop.made.regions[cell]]
        unit.cells[unit.size] = cell
        unit.size += 1


@routine
def is_connected(shop: Workshop, start: int) -> bool:
    """Whether all nine cells of a region can be reached from one of them, side by side."""
    regions, reached = shop.made.regions, scratch(int64, 9)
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
def touching(shop: Workshop, unit: Cluster, region: int) -> int:
    """A bit for each cell of a unit that has a side on a region."""
    found = 0
    for i in range(9):
        for side in range(4):
            found |= int64(shop.made.regions[BESIDE[unit.cells[i]][side]] == region) << i
    return found


@routine
def trade(shop: Workshop) -> bool:
    """Offer a random cell to the region beside it, for one in return. Return whether both stayed in one piece."""
    regions = shop.made.regions
    given = below(shop, 81)
    giver, taker = regions[given], regions[BESIDE[given][below(shop, 4)]]
    if giver == taker:
        return False
    unit = shop.clusters[FIRST_REGION + taker]
    returned = unit.cells[lowest(one_of(shop, touching(shop, unit, giver)))]
    regions[given], regions[returned] = taker, giver
    if is_connected(shop, given) and is_connected(shop, returned):
        list_regions(shop)
        return True
    regions[given], regions[returned] = giver, taker
    return False


@routine
def is_dull(region: Cluster) -> bool:
    """Whether a region is a square, or a whole row or column."""
    rows = columns = 0
    for i in range(9):
        rows |= 1 << region.cells[i] // 9
        columns |= 1 << region.cells[i] % 9
    return SIZE[rows] * SIZE[columns] == 9


@routine
def draw_regions(shop: Workshop) -> bool:
    """Set the regions, which are the boxes unless this is a jigsaw. Return whether they will do."""
    for cell in range(81):
        shop.made.regions[cell] = cell // 27 * 3 + cell % 9 // 3
    list_regions(shop)
    if not shop.is_jigsaw:
        return True
    trades = offers = 0
    while trades < TRADES and offers < MOST_OFFERS:
        trades += trade(shop)
        offers += 1
    dull_regions = 0
    for region in range(9):
        dull_regions += is_dull(shop.clusters[FIRST_REGION + region])
    return dull_regions == 0
