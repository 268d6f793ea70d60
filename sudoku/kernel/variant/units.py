"""Narrow the grid by a unit, in which every digit must have a place."""

from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import lowest
from sudoku.kernel.variant.digits import SOLVED
from sudoku.kernel.variant.layout import Search, Unit
from sudoku.kernel.variant.vectors import load, store
from sudoku.masks import ALL_DIGITS


@routine
def places_of(search: Search, cells: Unit, digit: int) -> int:
    places = 0
    for place in range(9):
        places |= (search.now.masks[cells[place]] >> digit & 1) << place
    return places


@routine
def narrow_unit(search: Search, unit: int) -> bool:
    """When a digit is down to one or two places, drop whatever it would rule out from both."""
    masks, cells = search.now.masks, search.units[unit]
    once = twice = thrice = solved = 0
    for place in range(9):
        mask = masks[cells[place]]
        thrice |= twice & mask
        twice |= once & mask
        once |= mask
        solved |= SOLVED[mask]
    if once != ALL_DIGITS:
        return False

    singles = once & ~twice & ~solved
    new_pairs = twice & ~thrice & ~solved & ~search.now.two_places[unit]
    search.now.two_places[unit] = twice & ~thrice
    for digit in bits(singles | new_pairs):
        places = places_of(search, cells, digit)
        if not places:
            return False
        first, last = cells[lowest(places)], cells[lowest(places & places - 1 or places)]
        store(masks, load(masks) & (load(search.allowed[first][digit]) | load(search.allowed[last][digit])))
    return True
