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
from sudoku.kernel.variant.digits import SIZE
from sudoku.kernel.variant.layout import Search
from sudoku.kernel.variant.units import places_of
from sudoku.kernel.variant.vectors import cells_where, greatest, load, sizes, store, total

NO_CHOICE = -1
BLAME_PER_DEAD_END = 128
MOST_BLAME = 30_000  # of a candidate. Then all blame is halved, so old dead ends count for less than new ones.
FULL_BREADTH, LEAST_BREADTH = 4096, 512
HALVING = 16  # ruling out this many candidates is taken to halve the search

BREADTH_LEFT = Constants([int(FULL_BREADTH * 0.5 ** (ruled_out / 16)) for ruled_out in range(2000)], c_uint16)
DIGIT_LANES = Constants([[1 << digit for digit in range(9)] + [0] * 7], c_uint16)


@routine
def breadth_left(search: Search, alive: bool) -> int:
    """The breadth of the guess that has just been propagated."""
    if not alive:
        return search.knob[1]
    return (
        search.knob[1]
        + BREADTH_LEFT[total(sizes(load(search.start)) - sizes(load(search.now.masks))) * search.knob[2] >> 3]
    )


@routine
def note_breadth(search: Search, cell: int, digit: int, alive: bool) -> None:
    """Keep a moving average."""
    search.breadth[cell][digit] += breadth_left(search, alive) - search.breadth[cell][digit] >> search.knob[3]


@routine
def lay_blame(search: Search) -> None:
    masks = load(search.spread)
    placed = (sizes(masks) == 1) & (masks != load(search.start))
    share, most = BLAME_PER_DEAD_END // max(total(placed & 1), 1), 0
    for cell in cells_where(placed):
        digit = lowest(search.spread[cell])
        search.cell_blame[cell] += share
        search.digit_blame[cell][digit] += share
        most = max(most, search.digit_blame[cell][digit])
    if most > search.knob[4]:
        for cell in range(81):
            search.cell_blame[cell] -= search.cell_blame[cell] // 2
            for digit in range(9):
                search.digit_blame[cell][digit] //= 2


@routine
def _merit(search: Search, cell: int, digit_blame: int, breadth: int) -> int:
    return (search.cell_blame[cell] + search.knob[5] * digit_blame << 20) // breadth


@routine
def choose(search: Search) -> int:
    """A candidate, as 9 * cell + digit, or NO_CHOICE if every cell is solved."""
    masks = search.now.masks
    best = 0
    for cell in cells_where(sizes(load(masks)) > 1):
        has = load(DIGIT_LANES[0]) & masks[cell] != 0
        digit_blame, breadth = greatest(load(search.digit_blame[cell]) & has), total(load(search.breadth[cell]) & has)
        best = max(best, _merit(search, cell, digit_blame, breadth) << 7 | cell)
    if not best:
        return NO_CHOICE
    cell, best = best & 127, best >> 7
    choice = 9 * cell + lowest(masks[cell])
    if search.knob[6]:
        top = -(1 << 30)
        for digit in bits(masks[cell]):
            value = (
                search.digit_blame[cell][digit]
                if search.knob[6] == 1
                else search.breadth[cell][digit]
                if search.knob[6] == 2
                else -search.breadth[cell][digit]
            )
            if value > top:
                top, choice = value, 9 * cell + digit
    if SIZE[masks[cell]] == 2:
        return choice

    for unit in range(search.unit_count):
        cells = search.units[unit]
        for digit in bits(search.now.two_places[unit]):
            places = places_of(search, cells, digit)
            first, second = cells[lowest(places)], cells[lowest(places & places - 1)]
            breadth = (search.breadth[first][digit] + search.breadth[second][digit]) * search.knob[7] >> 3
            for cell in (first, second):
                merit = _merit(search, cell, search.digit_blame[cell][digit], breadth)
                if merit > best:
                    best, choice = merit, 9 * cell + digit
    return choice
