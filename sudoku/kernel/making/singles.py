"""Placing digits, and the two kinds of single."""

from sudoku.kernel.making.layout import Cluster, Workshop
from sudoku.kernel.memory import bits, routine
from sudoku.masks import ALL_DIGITS


@routine
def clear(shop: Workshop) -> None:
    """Start from an empty grid."""
    now = shop.now
    for cell in range(81):
        now.candidates[cell] = ALL_DIGITS
        now.placed[cell] = 0
    now.open_cells = 81
    now.is_broken = False


@routine
def place(shop: Workshop, cell: int, bit: int) -> None:
    now = shop.now
    now.candidates[cell] = 0
    now.placed[cell] = bit
    now.open_cells -= 1
    for unit in bits(shop.units_of[cell]):
        for i in range(9):
            now.candidates[shop.clusters[unit].cells[i]] &= ~bit
    apart = shop.apart[cell]
    for i in range(apart.size):
        now.candidates[apart.cells[i]] &= ~bit


@routine
def place_naked_singles(shop: Workshop) -> None:
    """A cell with one candidate takes it."""
    now = shop.now
    for cell in range(81):
        mask = now.candidates[cell]
        if mask & mask - 1 == 0 and mask != 0:
            place(shop, cell, mask)


@routine
def place_hidden_singles(shop: Workshop, unit: Cluster) -> None:
    """A digit with one place in a unit goes there."""
    now = shop.now
    once = twice = placed = 0
    for i in range(9):
        mask = now.candidates[unit.cells[i]]
        twice |= once & mask
        once |= mask
        placed |= now.placed[unit.cells[i]]
    if once | placed != ALL_DIGITS:
        now.is_broken = True
    if once != twice:
        for i in range(9):
            alone = now.candidates[unit.cells[i]] & ~twice
            if alone:
                place(shop, unit.cells[i], alone & -alone)


@routine
def place_singles(shop: Workshop) -> bool:
    """Look once at every cell and every unit. Return whether a digit was placed."""
    open_before = shop.now.open_cells
    place_naked_singles(shop)
    for unit in range(shop.unit_count):
        place_hidden_singles(shop, shop.clusters[unit])
    return shop.now.open_cells < open_before
