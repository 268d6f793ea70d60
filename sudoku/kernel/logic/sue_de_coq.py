"""Sue de Coq: cells where a box and a line cross, with partners in each, that have as many digits as cells.

The partners in the line and those in the box share none of the crossing's digits,
so no such digit can be used twice among all these cells. Each is then used exactly once.
"""

from sudoku.kernel.logic.board import draft, drop_all, involve_all, note
from sudoku.kernel.logic.layout import Candidates, DigitsBySubset, Engine, Geometry
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.terms import BOX_PARTNER, FIRST_BOX, HELD, PARTNER

WORDS_TO_TELL = 5  # added to the number of cells to give the complexity


@routine
def _list_digits(now: Candidates, unit: int, digits: DigitsBySubset) -> None:
    digits[0], cells = 0, -now.open[unit] & now.open[unit]
    while cells:
        digits[cells] = digits[cells & cells - 1] | now.masks[now.geometry.units[unit][LOWEST[cells]]]
        cells = cells - now.open[unit] & now.open[unit]


@routine
def _in_box(geometry: Geometry, line: int, box: int, positions: int) -> int:
    """The positions in the box of those cells of the line that lie in it."""
    found = 0
    for position in bits(positions & geometry.shared[line][box]):
        found |= 1 << geometry.positions[geometry.units[line][position]][0]
    return found


@routine
def _try_box_partners(engine: Engine, technique: int, line: int, box: int, crossing: int, partners: int) -> bool:
    board, digits_in = engine.searches[0].board, engine.digits_in
    now, geometry = board.now, board.now.geometry
    digits, line_digits = digits_in[line][crossing], digits_in[line][partners]
    # Partners that have fewer digits of their own than cells must take the rest from the crossing.
    taken = SIZE[partners] - SIZE[line_digits & ~digits]
    left = SIZE[digits] - SIZE[crossing] - taken
    if taken < 1 or left < 1:
        return False
    free = in_box = now.open[box] & ~_in_box(geometry, line, box, crossing | partners)
    while in_box:
        box_digits = digits_in[box][in_box]
        if not box_digits & line_digits & digits and SIZE[in_box] - SIZE[box_digits & ~digits] == left:
            found = draft(board, technique, digits, 0)
            found.cover = 1 << line | 1 << box
            involve_all(geometry, found, line, crossing, HELD)
            involve_all(geometry, found, line, partners, PARTNER)
            involve_all(geometry, found, box, in_box, BOX_PARTNER)
            found.complexity = found.size + WORDS_TO_TELL
            drop_all(board, line, ~crossing & ~partners, line_digits | digits & ~box_digits)
            drop_all(board, box, ~in_box & ~_in_box(geometry, line, box, crossing), box_digits | digits & ~line_digits)
            if note(board):
                return True
        in_box = in_box - 1 & free
    return False


@routine
def sue_de_coq(engine: Engine, technique: int) -> None:
    board, digits_in = engine.searches[0].board, engine.digits_in
    now, geometry = board.now, board.now.geometry
    for unit in range(FIRST_BOX + 9):
        _list_digits(now, unit, digits_in[unit])
    for box in range(FIRST_BOX, FIRST_BOX + 9):
        for line in range(FIRST_BOX):
            shared = crossing = now.open[line] & geometry.shared[line][box]
            while crossing:
                free = partners = now.open[line] & ~crossing
                has_two_to_spare = SIZE[crossing] > 1 and SIZE[digits_in[line][crossing]] >= SIZE[crossing] + 2
                while partners and has_two_to_spare:
                    if _try_box_partners(engine, technique, line, box, crossing, partners):
                        return
                    partners = partners - 1 & free
                crossing = crossing - 1 & shared
