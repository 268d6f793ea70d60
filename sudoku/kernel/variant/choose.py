"""Which candidate to guess next.

A guess is one of a set of candidates of which exactly one is right: the digits of a
cell, or a digit's two places in a unit. The best set has the most blame for its breadth.

- *Blame* goes to the candidates that were placed on the way into a dead end. It keeps
  the search in the part of the puzzle that is hard to satisfy.
- A candidate's *breadth* is how much of the search it has lately left when guessed: little
  if it ruled out many others or met a dead end at once. That of a set is the sum of theirs.
"""

from ctypes import c_uint16

from sudoku.kernel.memory import Constants, bits, routine
from sudoku.kernel.native import lowest
from sudoku.kernel.tables import SIZE
from sudoku.kernel.variant.digits import DIGIT_LANES
from sudoku.kernel.variant.layout import Masks, Search
from sudoku.kernel.variant.units import places_of
from sudoku.kernel.variant.vectors import cells_where, greatest, load, sizes, total

NO_CHOICE = -1
BLAME_PER_DEAD_END = 128
MOST_BLAME = 6000  # of a candidate. Then all blame is halved, so old dead ends count for less than new ones.
DIGIT_WEIGHT = 4  # a candidate's own blame counts this many times beside that of its cell
LEAST_BREADTH, FULL_BREADTH = 512, 4096
HALVING = 13  # ruling out this many candidates is taken to halve the search
GUESSES_AVERAGED = 8

# By how many candidates were ruled out. These are whole numbers throughout, so every machine has the same.
_LEFT = [FULL_BREADTH * (2 * HALVING - out % HALVING) // (2 * HALVING) >> out // HALVING for out in range(729)]
BREADTH_LEFT = Constants([LEAST_BREADTH + left for left in _LEFT], c_uint16)


@routine
def breadth_left(search: Search) -> int:
    """The breadth of the guess that has just been propagated, and met no dead end."""
    return BREADTH_LEFT[total(sizes(load(search.before_guess)) - sizes(load(search.now.masks)))]


@routine
def note_breadth(search: Search, cell: int, digit: int, alive: bool) -> None:
    """Keep a moving average."""
    latest = breadth_left(search) if alive else LEAST_BREADTH
    search.breadth[cell][digit] += (latest - search.breadth[cell][digit]) // GUESSES_AVERAGED


@routine
def lay_blame(search: Search) -> None:
    """Share the blame for a dead end among the digits that were placed since the latest guess."""
    masks = load(search.spread)
    placed = (sizes(masks) == 1) & (masks != load(search.before_guess))
    share, most = BLAME_PER_DEAD_END // max(total(placed & 1), 1), 0
    for cell in cells_where(placed):
        digit = lowest(search.spread[cell])
        search.cell_blame[cell] += share
        search.digit_blame[cell][digit] += share
        most = max(most, search.digit_blame[cell][digit])
    if most > MOST_BLAME:
        for cell in range(81):
            search.cell_blame[cell] -= search.cell_blame[cell] // 2
            for digit in range(9):
                search.digit_blame[cell][digit] //= 2


@routine
def _merit(search: Search, cell: int, digit_blame: int, breadth: int) -> int:
    """Blame for each unit of breadth, scaled up so that it is never 0."""
    return (search.cell_blame[cell] + DIGIT_WEIGHT * digit_blame << 20) // breadth


@routine
def _choose_among_places(search: Search, choice: int, best: int) -> int:
    """A digit with two places in a unit, if one has more merit than the choice so far."""
    for unit in range(search.unit_count):
        cells = search.units[unit]
        for digit in bits(search.now.two_places[unit]):
            places = places_of(search, cells, digit)
            first, second = cells[lowest(places)], cells[lowest(places & places - 1)]
            breadth = search.breadth[first][digit] + search.breadth[second][digit]
            for cell in (first, second):
                merit = _merit(search, cell, search.digit_blame[cell][digit], breadth)
                if merit > best:
                    best, choice = merit, 9 * cell + digit
    return choice


@routine
def choose(search: Search) -> int:
    """A candidate, as 9 * cell + digit, or NO_CHOICE if every cell is solved."""
    masks = search.now.masks
    best = chosen = 0
    for cell in cells_where(sizes(load(masks)) > 1):
        has = load(DIGIT_LANES[0]) & masks[cell] != 0
        digit_blame, breadth = greatest(load(search.digit_blame[cell]) & has), total(load(search.breadth[cell]) & has)
        merit = _merit(search, cell, digit_blame, breadth)
        if merit >= best:
            best, chosen = merit, cell
    if not best:
        return NO_CHOICE
    choice = 9 * chosen + lowest(masks[chosen])
    return choice if SIZE[masks[chosen]] == 2 else _choose_among_places(search, choice, best)


@routine
def choose_among(search: Search, candidates: Masks) -> int:
    """Of those that are still in the masks, the one with most merit, or NO_CHOICE."""
    best, choice = 0, NO_CHOICE
    for cell in cells_where(load(candidates) & load(search.now.masks) != 0):
        for digit in bits(candidates[cell] & search.now.masks[cell]):
            merit = _merit(search, cell, search.digit_blame[cell][digit], search.breadth[cell][digit])
            if merit > best:
                best, choice = merit, 9 * cell + digit
    return choice
