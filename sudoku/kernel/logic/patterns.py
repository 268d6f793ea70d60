"""Wings, and the short patterns of one digit that players know by name."""

from sudoku.kernel.logic.board import (
    BOXES,
    COLUMNS,
    LOWEST,
    PEERS,
    SHARED,
    SIZE,
    UNIT_SET,
    UNITS,
    draft,
    drop,
    drop_seeing,
    involve,
    involve_all,
    note,
    sees,
)
from sudoku.kernel.logic.layout import EMPTY_RECTANGLE, KITE, SKYSCRAPER, TURBOT_FISH, W_WING, XY_WING, XYZ_WING, Board
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import lowest


@routine
def wings(board: Board, pivot_size: int) -> None:
    """A pivot xy (or xyz) that sees cells xz and yz forces z into one of them (or itself)."""
    masks = board.now.masks
    for pivot in range(81):
        pincers = 0
        for i in range(20 if SIZE[masks[pivot]] == pivot_size else 0):
            mask = masks[PEERS[pivot][i]]
            pincers |= (SIZE[mask] == 2 and SIZE[mask | masks[pivot]] == 3) << i
        for i in bits(pincers):
            for j in bits(pincers & -2 << i):
                one, other = PEERS[pivot][i], PEERS[pivot][j]
                z = masks[one] & masks[other]
                if SIZE[z] != 1 or masks[one] ^ masks[other] != masks[pivot] & ~z:
                    continue
                technique, score = (XY_WING, 42) if pivot_size == 2 else (XYZ_WING, 44)
                wing = draft(board, technique, score, z, 0)
                wing.extra = masks[pivot]
                involve(wing, pivot)
                involve(wing, one)
                involve(wing, other)
                drop_seeing(board, 3 - pivot_size, 3, z)
                if note(board):
                    return


@routine
def end_of(board: Board, unit: int, digit: int, end: int) -> int:
    """The first or the second of a digit's two places in a unit."""
    places = board.now.places[unit][digit]
    return UNITS[unit][LOWEST[places & places - end]]


@routine
def w_wings(board: Board) -> None:
    """Two cells xy cannot both be x if that leaves a unit with no place for x, so one of them is y."""
    masks = board.now.masks
    for pair in range(81 * 81):
        one, other = pair // 81, pair % 81
        if one >= other or SIZE[masks[one]] != 2 or masks[one] != masks[other] or sees(one, other):
            continue
        for digit in bits(masks[one]):
            for link in range(54):
                unit, end = link // 2, link % 2
                if SIZE[board.now.places[unit][digit]] != 2:
                    continue
                near, far = end_of(board, unit, digit, end), end_of(board, unit, digit, 1 - end)
                if sees(one, near) and sees(other, far):
                    wing = draft(board, W_WING, 0, 1 << digit, 1 << unit)
                    wing.extra = masks[one] ^ 1 << digit
                    for cell in (one, other, near, far):
                        involve(wing, cell)
                    drop_seeing(board, 0, 2, wing.extra)
                    if note(board):
                        return


@routine
def _shape(first: int, second: int, joint: int) -> int:
    """The name for two units' pairs of places, given the set of units that their near ends share."""
    if second < BOXES and first // 9 == second // 9 and joint & (1 << BOXES) - 1:
        return SKYSCRAPER
    return KITE if first < COLUMNS <= second < BOXES and joint >> BOXES else TURBOT_FISH


@routine
def two_links(board: Board, technique: int) -> None:
    """A digit has two places in each of two units. If one of each see each other, one of the far two is true."""
    for digit in range(9):
        units = 0
        for unit in range(27):
            units |= (SIZE[board.now.places[unit][digit]] == 2) << unit
        for first in bits(units):
            for second in bits(units & -2 << first):
                for ends in range(4):
                    a, b = end_of(board, first, digit, ends & 1), end_of(board, first, digit, ~ends & 1)
                    c, d = end_of(board, second, digit, ends >> 1), end_of(board, second, digit, 1 - (ends >> 1))
                    joint = UNIT_SET[b] & UNIT_SET[c]
                    if not sees(b, c) or a in (c, d) or b == d:
                        continue
                    if technique != TURBOT_FISH and technique != _shape(first, second, joint):
                        continue
                    links = draft(board, technique, 66, 1 << digit, 1 << first | 1 << second)
                    links.cover = 1 << lowest(joint)
                    for cell in (a, d, b, c):
                        involve(links, cell)
                    drop_seeing(board, 0, 2, 1 << digit)
                    if note(board):
                        return


@routine
def empty_rectangles(board: Board) -> None:
    """A box has a digit only on one row and one column, so it is on one of the two.

    Take a line across the first with two places, one on it. Either way, the
    cell where the other place's line meets the second cannot hold the digit.
    """
    places = board.now.places
    for case in range(9 * 9 * 18):
        digit, box, line = case // 162, BOXES + case // 18 % 9, case % 18
        first, across = line - line % 9, COLUMNS - (line - line % 9)
        rest = places[box][digit] & ~SHARED[box][line]
        if not rest or rest == places[box][digit]:
            continue
        for crossing in range(across, across + 9):
            if rest & ~SHARED[box][crossing] or not places[box][digit] & ~SHARED[box][crossing]:
                continue
            for position in bits(places[line][digit] & ~SHARED[line][box]):
                link = places[across + position][digit]
                far = LOWEST[link & ~(1 << line - first)]
                if SIZE[link] == 2 and not SHARED[first + far][box]:
                    found = draft(board, EMPTY_RECTANGLE, 0, 1 << digit, 1 << box | 1 << across + position)
                    found.cover = 1 << line | 1 << crossing
                    involve(found, UNITS[line][position])
                    involve(found, UNITS[first + far][position])
                    involve_all(found, box, places[box][digit])
                    drop(board, UNITS[crossing][far], 1 << digit)
                    if note(board):
                        return
