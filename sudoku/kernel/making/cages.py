"""A killer's cages. They are drawn at random, and drawn again wherever logic gets stuck.

A cage's number is that of the cell from which it grew.
"""

from numba import int64

from sudoku.kernel.making.chance import below
from sudoku.kernel.making.innies import add_cell, add_innies_and_outies, start_cage
from sudoku.kernel.making.layout import NO_CAGE, Workshop
from sudoku.kernel.making.logic import advance
from sudoku.kernel.making.singles import clear
from sudoku.kernel.making.tables import BESIDE
from sudoku.kernel.memory import Constants, routine
from sudoku.kernel.native import scratch
from sudoku.kernel.tables import SIZE

_SIZES_TO_DRAW = [2, 2, 2, 2, 3, 3, 3, 3, 4, 4]  # a cage grows towards one of these
CAGE_SIZES, CAGE_SIZE_COUNT = Constants(_SIZES_TO_DRAW), len(_SIZES_TO_DRAW)
LARGEST_CAGE = 5  # by taking in a cell that was left alone
MOST_LONE_CELLS = 2  # cages of one cell, which are givens in all but name
MOST_REDRAWS = 20


@routine
def can_join(shop: Workshop, cell: int, cage: int) -> bool:
    return not shop.cage_digits[cage] >> shop.made.solution[cell] - 1 & 1


@routine
def join(shop: Workshop, cell: int, cage: int) -> None:
    shop.made.cages[cell] = cage
    shop.cage_digits[cage] |= 1 << shop.made.solution[cell] - 1


@routine
def grow_cage(shop: Workshop, cage: int) -> None:
    """Add free cells beside the cage, at random, until it is as large as was drawn or has no room."""
    members, choices = scratch(int64, 9), scratch(int64, 36)
    members[0] = cage
    join(shop, cage, cage)
    for size in range(1, CAGE_SIZES[below(shop, CAGE_SIZE_COUNT)]):
        count = 0
        for i in range(size):
            for side in range(4):
                cell = BESIDE[members[i]][side]
                if shop.made.cages[cell] == NO_CAGE and can_join(shop, cell, cage):
                    choices[count] = cell
                    count += 1
        if not count:
            return
        members[size] = choices[below(shop, count)]
        join(shop, members[size], cage)


@routine
def join_smallest_neighbour(shop: Workshop, cell: int) -> bool:
    """Move a cell that is alone in its cage to the smallest one beside it that can take it, if there is any."""
    best, smallest = NO_CAGE, LARGEST_CAGE
    for side in range(4):
        cage = shop.made.cages[BESIDE[cell][side]]
        if SIZE[shop.cage_digits[cage]] < smallest and can_join(shop, cell, cage):
            best, smallest = cage, SIZE[shop.cage_digits[cage]]
    if best == NO_CAGE:
        return False
    shop.cage_digits[cell] = 0
    join(shop, cell, best)
    return True


@routine
def cage_free_cells(shop: Workshop) -> int:
    """Return how many cells are left alone in their cages."""
    for cell in range(81):
        if shop.made.cages[cell] == NO_CAGE:
            grow_cage(shop, cell)
    lone_cells = 0
    for cell in range(81):
        if SIZE[shop.cage_digits[cell]] == 1 and not join_smallest_neighbour(shop, cell):
            lone_cells += 1
    return lone_cells


@routine
def list_cages(shop: Workshop) -> None:
    """Make clusters of the map of cages."""
    cluster_of = scratch(int64, 81)
    shop.cluster_count = shop.unit_count
    for cage in range(81):
        if shop.cage_digits[cage]:
            cluster_of[cage] = shop.cluster_count
            start_cage(shop.clusters[shop.cluster_count])
            shop.cluster_count += 1
    for cell in range(81):
        add_cell(shop, shop.clusters[cluster_of[shop.made.cages[cell]]], cell)


@routine
def free_open_cages(shop: Workshop) -> None:
    """Undo each cage that has an open cell in it or beside it."""
    cages = shop.made.cages
    for cell in range(81):
        if not shop.now.placed[cell]:
            shop.cage_digits[cages[cell]] = 0
            for side in range(4):
                shop.cage_digits[cages[BESIDE[cell][side]]] = 0
    for cell in range(81):
        if not shop.cage_digits[cages[cell]]:
            cages[cell] = NO_CAGE


@routine
def draw_cages(shop: Workshop) -> bool:
    """Return whether cages were found from which logic gets the whole solution."""
    for cell in range(81):
        shop.made.cages[cell] = NO_CAGE
        shop.cage_digits[cell] = 0
    for _ in range(MOST_REDRAWS):
        clear(shop)
        if cage_free_cells(shop) <= MOST_LONE_CELLS:
            list_cages(shop)
            add_innies_and_outies(shop)
            while shop.now.open_cells and advance(shop):
                pass
            if not shop.now.open_cells:
                return True
        # With too many lone cells no logic has run, so every cell is still open and every cage is drawn again.
        free_open_cages(shop)
    return False
