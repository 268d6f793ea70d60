"""Innies and outies: the cages that a killer implies but does not show.

An *area* is one region, or a few rows or columns side by side, so its total is a
multiple of 45. Take the cages that cross its border. Their cells inside it are
its *innies*, and those outside its *outies*. The total of either follows from the
area's and the cages'. If they are few and share a unit, they act as one more cage.
"""

from numba import int64

from sudoku.kernel.making.layout import FIRST_REGION, Cluster, Workshop
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import scratch

MOST_CELLS = 4  # of innies or outies that a person would work with
MOST_LINES = 4  # in an area


@routine
def start_cage(cage: Cluster) -> None:
    cage.size = cage.total = cage.needed = cage.last_seen = 0


@routine
def add_cell(shop: Workshop, cage: Cluster, cell: int) -> None:
    cage.cells[cage.size] = cell
    cage.size += 1
    cage.total += shop.made.solution[cell]


@routine
def add_side(shop: Workshop, area: int, crossing: int, inside: bool) -> None:
    """Add the innies or the outies as a cage, if they make one. `crossing` has a bit for each cage on the border."""
    found, shared_units = shop.clusters[shop.cluster_count], -1
    start_cage(found)
    for number in bits(crossing):
        cage = shop.clusters[shop.unit_count + number]
        for i in range(cage.size):
            units = shop.units_of[cage.cells[i]]
            if (units & area != 0) == inside:
                shared_units &= units
                if found.size == MOST_CELLS or not shared_units:
                    return
                add_cell(shop, found, cage.cells[i])
    if found.size:
        shop.cluster_count += 1


@routine
def add_innies_and_outies(shop: Workshop) -> None:
    """The clusters must be the units and the cages.

    Each cage is one bit of an int64. There are at most 41, since no more than `MOST_LONE_CELLS` have a single cell.
    """
    cages_in = scratch(int64, 27)  # for each row, column and region, a bit for each cage that has a cell there
    for unit in range(27):
        cages_in[unit] = 0
    for number in range(shop.cluster_count - shop.unit_count):
        cage = shop.clusters[shop.unit_count + number]
        for i in range(cage.size):
            for unit in bits(shop.units_of[cage.cells[i]] & (1 << 27) - 1):
                cages_in[unit] |= 1 << number

    for first in range(27):
        family = first - first % 9  # the first of the rows, of the columns or of the regions
        most_units = 1 if family == FIRST_REGION else MOST_LINES
        for stop in range(first + 1, min(first + most_units, family + 9) + 1):
            within = beyond = 0
            for unit in range(family, family + 9):
                if first <= unit < stop:
                    within |= cages_in[unit]
                else:
                    beyond |= cages_in[unit]
            area = (1 << stop) - (1 << first)  # a bit for each of its units
            add_side(shop, area, within & beyond, True)
            add_side(shop, area, within & beyond, False)
