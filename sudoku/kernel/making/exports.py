"""The function that Python calls."""

from typing import Any

from numba import types

from sudoku.kernel.making.cages import draw_cages
from sudoku.kernel.making.fill import fill
from sudoku.kernel.making.layout import Workshop
from sudoku.kernel.making.regions import draw_regions
from sudoku.kernel.memory import Memory, routine
from sudoku.masks import ALL_DIGITS

UNROLL_THRESHOLD = 150


@routine
def index_units(shop: Workshop) -> None:
    shop.cluster_count = shop.unit_count
    for cell in range(81):
        shop.units_of[cell] = 0
    for index in range(shop.unit_count):
        unit = shop.clusters[index]
        unit.needed = ALL_DIGITS
        for i in range(9):
            shop.units_of[unit.cells[i]] |= 1 << index


def make(shop: Workshop, seed: int) -> int:
    """One try. Return 1 if `shop.made` has a solution, and cages if it is a killer, and otherwise 0."""
    shop.chance = seed | 1  # a state of 0 would stay 0 for ever, so the lowest bit is set
    if not draw_regions(shop):
        return 0
    index_units(shop)
    if not fill(shop):
        return 0
    return 1 if not shop.is_killer or draw_cages(shop) else 0


def signatures(_lanes: int) -> dict[Any, tuple[Any, ...]]:
    return {make: (Memory(Workshop), types.int64)}
