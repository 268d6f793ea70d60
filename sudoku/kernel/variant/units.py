"""Narrow the grid by digits that must be somewhere among some cells."""

from sudoku.kernel.memory import bits, routine
from sudoku.kernel.variant.layout import Search, Unit
from sudoku.kernel.variant.vectors import load, store
from sudoku.rules import ALL_DIGITS


@routine
def require(search: Search, cells: Unit, size: int, digits: int) -> None:
    """Each digit is in one of the cells. Drop whatever all of its places would rule out."""
    masks = search.masks
    for digit in bits(digits):
        places = 0
        for i in range(size):
            places |= (masks[cells[i]] >> digit & 1) << i
        possible = load(masks) & 0
        for i in bits(places):
            possible |= load(search.allowed[cells[i]][digit])
        store(masks, load(masks) & possible)


@routine
def narrow_unit(search: Search, cells: Unit) -> bool:
    masks = search.masks
    once = twice = thrice = more = fixed = 0
    for i in range(9):
        mask = masks[cells[i]]
        more |= thrice & mask
        thrice |= twice & mask
        twice |= once & mask
        once |= mask
        fixed |= 0 if mask & mask - 1 else mask
    if once != ALL_DIGITS:
        return False
    common = twice if search.knob[1] == 1 else thrice if search.knob[1] == 2 else more
    scarce = once & ~common & ~fixed
    if scarce:
        require(search, cells, 9, scarce)
    return True
