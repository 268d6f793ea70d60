"""The short expert patterns that players know by name."""

from sudoku.kernel.logic.board import (
    SIZE_OF,
    draft,
    drop,
    drop_all,
    drop_seeing,
    involve,
    involve_all,
    next_subset,
    note,
    sees,
)
from sudoku.kernel.logic.colouring import remote_pairs, simple_colouring
from sudoku.kernel.logic.layout import Board
from sudoku.kernel.logic.rectangles import avoidable_rectangles, hidden_rectangles
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.techniques import CODES
from sudoku.terms import FAR_END, FIN, FIRST_BOX, FIRST_COLUMN, FIRST_ROW, HELD, NEAR_END, PLACE, SASHIMI

__all__ = ["avoidable_rectangles", "hidden_rectangles", "remote_pairs", "simple_colouring"]  # compiled with these

SKYSCRAPER, KITE, TURBOT_FISH = CODES["skyscraper"], CODES["two-string kite"], CODES["turbot fish"]


@routine
def _other_place(board: Board, unit: int, digit: int, position: int) -> int:
    """The digit has two places in the unit. Return the cell of the one that is not at `position`."""
    geometry = board.now.geometry
    return geometry.units[unit][LOWEST[board.now.places[unit][digit] & ~(1 << position)]]


@routine
def _units_with_two(board: Board, digit: int) -> int:
    geometry = board.now.geometry
    units = 0
    for unit in range(geometry.unit_count):
        units |= (SIZE[board.now.places[unit][digit]] == 2) << unit
    return units


@routine
def _note_w_wings(board: Board, technique: int, one: int, other: int, digit: int) -> bool:
    geometry = board.now.geometry
    for unit in bits(_units_with_two(board, digit)):
        for position in bits(board.now.places[unit][digit]):
            near, far = geometry.units[unit][position], _other_place(board, unit, digit, position)
            if sees(geometry, one, near) and sees(geometry, other, far):
                wing = draft(board, technique, 1 << digit, 1 << unit)
                wing.extras = board.now.masks[one] ^ 1 << digit
                involve(wing, one, HELD)
                involve(wing, other, HELD)
                involve(wing, near, PLACE)
                involve(wing, far, PLACE)
                drop_seeing(board, HELD, wing.extras)
                if note(board):
                    return True
    return False


@routine
def w_wings(board: Board, technique: int) -> None:
    """Two cells xy cannot both be x if that leaves a unit with no place for x, so one of them is y."""
    geometry = board.now.geometry
    masks = board.now.masks
    for one in range(81):
        if SIZE[masks[one]] != 2:
            continue
        for other in range(one + 1, 81):
            if masks[one] == masks[other] and not sees(geometry, one, other):
                for digit in bits(masks[one]):
                    if _note_w_wings(board, technique, one, other, digit):
                        return


@routine
def _shape(first: int, second: int, joint: int) -> int:
    """The technique that two units' strong links form. `joint` is the set of units that their near ends share."""
    if second < FIRST_BOX and first // 9 == second // 9 and joint & (1 << FIRST_BOX) - 1:
        return SKYSCRAPER
    return KITE if first < FIRST_COLUMN <= second < FIRST_BOX and joint >> FIRST_BOX else TURBOT_FISH


@routine
def _note_two_links(board: Board, technique: int, digit: int, first: int, second: int) -> bool:
    geometry = board.now.geometry
    for one in bits(board.now.places[first][digit]):
        for other in bits(board.now.places[second][digit]):
            near, far = geometry.units[first][one], _other_place(board, first, digit, one)
            other_near, other_far = geometry.units[second][other], _other_place(board, second, digit, other)
            joint = geometry.unit_sets[near] & geometry.unit_sets[other_near]
            if not sees(geometry, near, other_near) or far == other_near or far == other_far or near == other_far:
                continue
            if technique == TURBOT_FISH or technique == _shape(first, second, joint):
                links = draft(board, technique, 1 << digit, 1 << first | 1 << second)
                links.cover = joint & -joint  # the first shared unit, if there is one
                involve(links, far, FAR_END)
                involve(links, other_far, FAR_END)
                involve(links, near, NEAR_END)
                involve(links, other_near, NEAR_END)
                drop_seeing(board, FAR_END, 1 << digit)
                if note(board):
                    return True
    return False


@routine
def two_links(board: Board, technique: int) -> None:
    """A digit has two places in each of two units. If the two near places see each other, a far place is true."""
    for digit in range(9):
        units = _units_with_two(board, digit)
        for first in bits(units):
            for second in bits(units & -2 << first):
                if _note_two_links(board, technique, digit, first, second):
                    return


@routine
def _note_empty_rectangles(board: Board, technique: int, digit: int, box: int, arm: int, other_arm: int) -> bool:
    """Take a line across `arm` with two places: a near one on the arm, and a far one.

    If the near one holds the digit, the box has it on `other_arm`. If not, the far
    one holds it. Either way, the cell of `other_arm` that is level with the far one does not.
    """
    geometry = board.now.geometry
    places = board.now.places
    for position in bits(places[arm][digit] & ~geometry.shared[arm][box]):
        line, near = other_arm - other_arm % 9 + position, arm % 9
        far = LOWEST[places[line][digit] & ~(1 << near)]
        if SIZE[places[line][digit]] == 2 and far // 3 != near // 3:
            found = draft(board, technique, 1 << digit, 1 << box | 1 << line)
            found.cover = 1 << arm | 1 << other_arm
            involve(found, geometry.units[line][near], NEAR_END)
            involve(found, geometry.units[line][far], FAR_END)
            involve_all(geometry, found, box, places[box][digit], PLACE)
            drop(board, geometry.units[other_arm][far], 1 << digit)
            if note(board):
                return True
    return False


@routine
def empty_rectangles(board: Board, technique: int) -> None:
    """A box has a digit only on a cross of one row and one column, so the digit is on one of those two arms."""
    geometry = board.now.geometry
    for digit in range(9):
        for box in range(FIRST_BOX, FIRST_BOX + 9):
            places, corner = board.now.places[box][digit], geometry.units[box][0]
            for row in range(FIRST_ROW + corner // 9, FIRST_ROW + corner // 9 + 3):
                for column in range(FIRST_COLUMN + corner % 9, FIRST_COLUMN + corner % 9 + 3):
                    off_row, off_column = places & ~geometry.shared[box][row], places & ~geometry.shared[box][column]
                    if not off_row or not off_column or off_row & off_column:
                        continue
                    if _note_empty_rectangles(board, technique, digit, box, row, column):
                        return
                    if _note_empty_rectangles(board, technique, digit, box, column, row):
                        return


@routine
def _note_finned(board: Board, technique: int, digit: int, first: int, base: int, cover: int, box: int) -> bool:
    """Either a fin is true or the plain fish holds, so the fish's removals are valid inside the fins' box."""
    geometry = board.now.geometry
    fish, places, has_fins = draft(board, technique, 1 << digit, base << first), board.now.places, False
    fish.cover = cover << FIRST_COLUMN - first
    for line in bits(base):
        body, fins = places[first + line][digit] & cover, places[first + line][digit] & ~cover
        involve_all(geometry, fish, first + line, body, PLACE)
        involve_all(geometry, fish, first + line, fins, FIN)
        has_fins |= fins != 0
        if SIZE[body] < 2:
            fish.subtype = SASHIMI
    for line in bits(511 & ~base):
        drop_all(board, first + line, cover & geometry.shared[first + line][box], 1 << digit)
    return has_fins and note(board)


@routine
def _try_fins(board: Board, technique: int, digit: int, first: int, base: int) -> bool:
    """For each box, the cover must take in all the places outside it, and may add lines that cross it."""
    geometry = board.now.geometry
    for box in range(FIRST_BOX, FIRST_BOX + 9):
        outside = crossing = 0
        for line in bits(base):
            outside |= board.now.places[first + line][digit] & ~geometry.shared[first + line][box]
            crossing |= geometry.shared[first + line][box]
        if not crossing or SIZE[outside] > SIZE[base]:
            continue
        for chosen in range(8):
            added = chosen << LOWEST[crossing]
            is_cover = not added & outside and SIZE[outside | added] == SIZE[base]
            if is_cover and _note_finned(board, technique, digit, first, base, outside | added, box):
                return True
    return False


@routine
def finned_fish(board: Board, technique: int) -> None:
    """Find patterns that would be a fish without some extra places, the *fins*, which all lie in one box."""
    places, size = board.now.places, SIZE_OF[technique]
    for turn in range(18):
        first, digit, lines = FIRST_COLUMN if turn < 9 else FIRST_ROW, turn % 9, 0
        for line in range(9):
            lines |= (1 < SIZE[places[first + line][digit]] <= size + 2) << line
        base = next_subset(0, lines, size)
        while base:
            crossed = 0
            for line in bits(base):
                crossed |= places[first + line][digit]
            if size < SIZE[crossed] <= size + 2 and _try_fins(board, technique, digit, first, base):
                return
            base = next_subset(base, lines, size)
