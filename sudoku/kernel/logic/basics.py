"""Singles, locked candidates, subsets and fish."""

from sudoku.kernel.logic.board import (
    BOXES,
    COLUMNS,
    LOWEST,
    ROWS,
    SCAN_ORDER,
    SHARED,
    SIZE,
    UNITS,
    draft,
    drop_all,
    involve,
    involve_all,
    next_subset,
    note,
)
from sudoku.kernel.logic.layout import (
    CLAIMING,
    DIRECT_CLAIMING,
    DIRECT_HIDDEN_PAIR,
    DIRECT_POINTING,
    FINNED_X_WING,
    HIDDEN_PAIR,
    HIDDEN_SINGLE,
    NAKED_PAIR,
    NAKED_SINGLE,
    POINTING,
    X_WING,
    Board,
)
from sudoku.kernel.memory import Constants, bits, routine

# By size.
NAKED_SCORE, HIDDEN_SCORE = Constants([0, 0, 30, 36, 50]), Constants([0, 0, 34, 40, 54])
FISH_SCORE, DIRECT_SCORE = Constants([0, 0, 32, 38, 52]), Constants([0, 0, 20, 25])
# Each box with a column, then with a row; each column with a box, then each row.
_PAIRS = [(box, line) for first in (COLUMNS, ROWS) for box in range(BOXES, 27) for line in range(first, first + 9)]
_PAIRS += sorted(((line, box) for box, line in _PAIRS), key=lambda pair: (pair[0] < COLUMNS, pair))
CROSSINGS = Constants([pair for pair in _PAIRS if SHARED[pair[0]][pair[1]]])


@routine
def hidden_singles(board: Board, only_last_cells: bool) -> None:
    """A unit needs every digit, so one with a single place there goes in it."""
    now = board.now
    for i in range(27):
        unit = SCAN_ORDER[i]
        if now.open[unit] == 0 or (only_last_cells and SIZE[now.open[unit]] > 1):
            continue
        for digit in range(9):
            if SIZE[now.places[unit][digit]] == 1:
                score = 10 if SIZE[now.open[unit]] == 1 else 12 if unit >= BOXES else 15
                single = draft(board, HIDDEN_SINGLE, score, 1 << digit, 1 << unit)
                involve_all(single, unit, now.places[unit][digit])
                single.placed = 9 * single.cells[0] + digit
                if note(board):
                    return


@routine
def naked_singles(board: Board) -> None:
    """A cell with one candidate must hold it."""
    for cell in range(81):
        mask = board.now.masks[cell]
        if SIZE[mask] == 1:
            single = draft(board, NAKED_SINGLE, 23, mask, 0)
            involve(single, cell)
            single.placed = 9 * cell + LOWEST[mask]
            if note(board):
                return


@routine
def _single_beyond(board: Board, unit: int, other: int, digit: int) -> bool:
    """Place a digit that locked candidates leave with one place in a unit like `unit`."""
    for third in range(unit - unit % 9, unit - unit % 9 + 9):
        places = board.now.places[third][digit]
        left = places & ~SHARED[third][other]
        if third != unit and SIZE[left] == 1 and left != places:
            is_pointing = unit >= BOXES
            technique, score = (DIRECT_POINTING, 17) if is_pointing else (DIRECT_CLAIMING, 19)
            direct = draft(board, technique, score, 1 << digit, 1 << unit | 1 << third)
            involve_all(direct, unit, board.now.places[unit][digit])
            direct.cover, direct.extra, direct.placed = 1 << other, third, 9 * UNITS[third][LOWEST[left]] + digit
            if note(board):
                return True
    return False


@routine
def locked_candidates(board: Board, in_boxes: bool, is_direct: bool) -> None:
    """A digit that one unit must put where it crosses another cannot be elsewhere in that other."""
    now, first = board.now, 0 if in_boxes else 54
    for i in range(first, first + 54):
        unit, other = CROSSINGS[i][0], CROSSINGS[i][1]
        outside, beyond = ~SHARED[unit][other], ~SHARED[other][unit]
        for digit in range(9):
            places = now.places[unit][digit]
            if places & outside or SIZE[places] < 2 or not now.places[other][digit] & beyond:
                continue
            if is_direct:
                if _single_beyond(board, unit, other, digit):
                    return
                continue
            locked = draft(board, POINTING if in_boxes else CLAIMING, 26 if in_boxes else 28, 1 << digit, 1 << unit)
            locked.cover = 1 << other
            involve_all(locked, unit, places)
            drop_all(board, other, beyond, 1 << digit)
            if note(board):
                return


@routine
def naked_subsets(board: Board, size: int) -> None:
    """n cells of a unit with only n candidates between them use those digits up."""
    now = board.now
    for i in range(27):
        unit, small = SCAN_ORDER[i], 0
        for position in bits(now.open[unit]):
            small |= (1 < SIZE[now.masks[UNITS[unit][position]]] <= size) << position
        cells = next_subset(0, small, size) if SIZE[now.open[unit]] >= 2 * size * board.is_scoring else 0
        while cells:
            digits = 0
            for position in bits(cells):
                digits |= now.masks[UNITS[unit][position]]
            if SIZE[digits] == size:
                subset = draft(board, NAKED_PAIR + size - 2, NAKED_SCORE[size], digits, 0)
                subset.cover = 1 << unit
                involve_all(subset, unit, cells)
                drop_all(board, unit, ~cells, digits)
                if note(board):
                    return
            cells = next_subset(cells, small, size)


@routine
def _note_hidden(board: Board, unit: int, digits: int, cells: int, is_direct: bool) -> bool:
    size = SIZE[digits]
    if not is_direct:
        involve_all(draft(board, HIDDEN_PAIR + size - 2, HIDDEN_SCORE[size], digits, 1 << unit), unit, cells)
        drop_all(board, unit, cells, 511 & ~digits)
        return note(board)
    for digit in bits(511 & ~digits):
        places = board.now.places[unit][digit]
        if SIZE[places & ~cells] == 1 and places & cells:
            direct = draft(board, DIRECT_HIDDEN_PAIR + size - 2, DIRECT_SCORE[size], digits, 1 << unit)
            involve_all(direct, unit, cells)
            direct.placed = 9 * UNITS[unit][LOWEST[places & ~cells]] + digit
            return note(board)
    return False


@routine
def hidden_subsets(board: Board, size: int, is_direct: bool) -> None:
    """n digits with only n places in a unit between them fill those cells."""
    now = board.now
    fewest_open = size if is_direct else 2 * size * board.is_scoring
    for i in range(27):
        unit, small = SCAN_ORDER[i], 0
        for digit in range(9):
            small |= (1 < SIZE[now.places[unit][digit]] <= size) << digit
        digits = next_subset(0, small, size) if SIZE[now.open[unit]] > fewest_open else 0
        while digits:
            cells = 0
            for digit in bits(digits):
                cells |= now.places[unit][digit]
            if SIZE[cells] == size and _note_hidden(board, unit, digits, cells, is_direct):
                return
            digits = next_subset(digits, small, size)


@routine
def _note_fish(board: Board, digit: int, first: int, base: int, cover: int, box: int) -> bool:
    """Note a fish on the lines `first + base`, with any fins in `box`."""
    size, across = SIZE[base], COLUMNS - first
    fish = draft(board, (FINNED_X_WING if box else X_WING) + size - 2, FISH_SCORE[size], 1 << digit, base << first)
    fish.cover = cover << across
    for line in bits(base):
        body = board.now.places[first + line][digit] & cover
        involve_all(fish, first + line, body)
        fish.variant |= SIZE[body] < 2  # sashimi
    fish.lead = fish.size
    for line in bits(base):
        involve_all(fish, first + line, board.now.places[first + line][digit] & ~cover)
    for line in bits(511 & ~base):
        drop_all(board, first + line, cover & SHARED[first + line][box] if box else cover, 1 << digit)
    return (box == 0 or fish.size > fish.lead) and note(board)


@routine
def _note_finned(board: Board, digit: int, first: int, base: int) -> bool:
    """Either a fin is true or the fish is, so what the fish removes within the fins' box goes."""
    for box in range(BOXES, 27):
        core = crossing = 0
        for line in bits(base):
            core |= board.now.places[first + line][digit] & ~SHARED[first + line][box]
            crossing |= SHARED[first + line][box]
        if SIZE[core] <= SIZE[base]:
            more = crossing & ~core
            for chosen in range(8):
                added = chosen << LOWEST[crossing]
                fits = added & ~more == 0 and SIZE[core | added] == SIZE[base]
                if crossing and fits and _note_fish(board, digit, first, base, core | added, box):
                    return True
    return False


@routine
def fish(board: Board, size: int, is_finned: bool) -> None:
    """n rows that can put a digit in only n columns use those columns up, and the other way round."""
    places = board.now.places
    for turn in range(18):
        first, digit, lines = COLUMNS if turn < 9 else ROWS, turn % 9, 0
        for line in range(9):
            lines |= (1 < SIZE[places[first + line][digit]] <= size + 2 * is_finned) << line
        base = next_subset(0, lines, size)
        while base:
            cover = 0
            for line in bits(base):
                cover |= places[first + line][digit]
            if is_finned:
                if size < SIZE[cover] <= size + 2 and _note_finned(board, digit, first, base):
                    return
            elif SIZE[cover] == size and _note_fish(board, digit, first, base, cover, 0):
                return
            base = next_subset(base, lines, size)
