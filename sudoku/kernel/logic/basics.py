"""Singles, locked candidates, subsets, fish and wings: the techniques that decide a grade."""

from numba import int64

from sudoku.kernel.logic.board import (
    OPTIONS_OF,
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
from sudoku.kernel.logic.layout import Board
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import scratch
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.techniques import Option
from sudoku.terms import FIRST_BOX, FIRST_COLUMN, FIRST_ROW, HELD, HINGE, PLACE

IN_BOXES, DIRECT = int(Option.IN_BOXES), int(Option.DIRECT)
SCORE_IN_LINE = 15  # the score of a hidden single in a row or column


@routine
def _note_hidden_single(board: Board, technique: int, unit: int, digit: int) -> bool:
    geometry = board.now.geometry
    single = draft(board, technique, 1 << digit, 1 << unit)
    involve_all(geometry, single, unit, board.now.places[unit][digit], PLACE)
    single.placed = 9 * single.cells[0] + digit
    if unit < FIRST_BOX and SIZE[board.now.open[unit]] > 1:
        single.score = SCORE_IN_LINE
    return note(board)


@routine
def last_cells(board: Board, technique: int) -> None:
    """The one open cell of a unit takes the digit that the unit lacks."""
    geometry = board.now.geometry
    now = board.now
    for i in range(geometry.unit_count):
        unit = geometry.scan_order[i]
        if SIZE[now.open[unit]] == 1:
            digit = LOWEST[now.masks[geometry.units[unit][LOWEST[now.open[unit]]]]]
            if _note_hidden_single(board, technique, unit, digit):
                return


@routine
def hidden_singles(board: Board, technique: int) -> None:
    """A unit needs every digit, so a digit that has only one place in the unit goes there."""
    geometry = board.now.geometry
    for i in range(geometry.unit_count):
        unit = geometry.scan_order[i]
        if not board.now.open[unit]:
            continue
        for digit in range(9):
            if SIZE[board.now.places[unit][digit]] == 1 and _note_hidden_single(board, technique, unit, digit):
                return


@routine
def naked_singles(board: Board, technique: int) -> None:
    """A cell with one candidate must hold it."""
    for cell in range(81):
        mask = board.now.masks[cell]
        if SIZE[mask] == 1:
            single = draft(board, technique, mask, 0)
            involve(single, cell, HELD)
            single.placed = 9 * cell + LOWEST[mask]
            if note(board):
                return


@routine
def _single_beyond(board: Board, technique: int, unit: int, other: int, digit: int) -> bool:
    """Place the digit if locked candidates leave it one place in another unit of the same kind as `unit`."""
    geometry = board.now.geometry
    for third in range(unit - unit % 9, unit - unit % 9 + 9):
        places = board.now.places[third][digit]
        left = places & ~geometry.shared[third][other]
        if third != unit and SIZE[left] == 1 and left != places:
            direct = draft(board, technique, 1 << digit, 1 << unit)
            involve_all(geometry, direct, unit, board.now.places[unit][digit], PLACE)
            direct.cover, direct.single_unit, direct.placed = (
                1 << other,
                third,
                9 * geometry.units[third][LOWEST[left]] + digit,
            )
            if note(board):
                return True
    return False


@routine
def locked_candidates(board: Board, technique: int) -> None:
    """If all of a digit's places in one unit lie in a second unit, the rest of the second unit loses the digit."""
    geometry = board.now.geometry
    now, first, stop = board.now, geometry.first_line_crossing, geometry.crossing_count
    if OPTIONS_OF[technique] & IN_BOXES:
        first, stop = 0, first
    for i in range(first, stop):
        unit, other = geometry.crossings[i][0], geometry.crossings[i][1]
        outside, beyond = ~geometry.shared[unit][other], ~geometry.shared[other][unit]
        if SIZE[now.open[unit] & ~outside] < 2:
            continue
        for digit in range(9):
            places = now.places[unit][digit]
            if places & outside or SIZE[places] < 2 or not now.places[other][digit] & beyond:
                continue
            if OPTIONS_OF[technique] & DIRECT:
                if _single_beyond(board, technique, unit, other, digit):
                    return
                continue
            locked = draft(board, technique, 1 << digit, 1 << unit)
            locked.cover = 1 << other
            involve_all(geometry, locked, unit, places, PLACE)
            drop_all(board, other, beyond, 1 << digit)
            if note(board):
                return


@routine
def common_peers(board: Board, technique: int) -> None:
    """A unit needs every digit, so a cell that sees all of the digit's places there cannot have it."""
    geometry = board.now.geometry
    for i in range(geometry.unit_count):
        unit = geometry.scan_order[i]
        for digit in range(9):
            if SIZE[board.now.places[unit][digit]] > 1:
                involve_all(
                    geometry, draft(board, technique, 1 << digit, 1 << unit), unit, board.now.places[unit][digit], PLACE
                )
                drop_seeing(board, PLACE, 1 << digit)
                if note(board):
                    return


@routine
def naked_subsets(board: Board, technique: int) -> None:
    """n cells of a unit with only n candidates between them use those digits up."""
    geometry = board.now.geometry
    now, size = board.now, SIZE_OF[technique]
    # With fewer open cells, Sudoku Explainer takes the complementary hidden subset instead.
    fewest_open = 2 * size if board.is_scoring else 0
    for i in range(geometry.unit_count):
        unit, small = geometry.scan_order[i], 0
        if SIZE[now.open[unit]] < fewest_open:
            continue
        for position in bits(now.open[unit]):
            small |= (1 < SIZE[now.masks[geometry.units[unit][position]]] <= size) << position
        cells = next_subset(0, small, size)
        while cells:
            digits = 0
            for position in bits(cells):
                digits |= now.masks[geometry.units[unit][position]]
            if SIZE[digits] == size:
                subset = draft(board, technique, digits, 0)
                subset.cover = 1 << unit
                involve_all(geometry, subset, unit, cells, HELD)
                drop_all(board, unit, ~cells, digits)
                if note(board):
                    return
            cells = next_subset(cells, small, size)


@routine
def _note_hidden(board: Board, technique: int, unit: int, digits: int, cells: int) -> bool:
    geometry = board.now.geometry
    subset = draft(board, technique, digits, 1 << unit)
    involve_all(geometry, subset, unit, cells, PLACE)
    if not OPTIONS_OF[technique] & DIRECT:
        drop_all(board, unit, cells, 511 & ~digits)
        return note(board)
    for digit in bits(511 & ~digits):
        places = board.now.places[unit][digit]
        if SIZE[places & ~cells] == 1 and places & cells:
            subset.placed = 9 * geometry.units[unit][LOWEST[places & ~cells]] + digit
            return note(board)
    return False


@routine
def hidden_subsets(board: Board, technique: int) -> None:
    """n digits with only n places in a unit between them fill those cells."""
    geometry = board.now.geometry
    now, size = board.now, SIZE_OF[technique]
    too_few_open = size if OPTIONS_OF[technique] & DIRECT else 2 * size if board.is_scoring else 0
    for i in range(geometry.unit_count):
        unit, small = geometry.scan_order[i], 0
        if SIZE[now.open[unit]] <= too_few_open:
            continue
        for digit in range(9):
            small |= (1 < SIZE[now.places[unit][digit]] <= size) << digit
        digits = next_subset(0, small, size)
        while digits:
            cells = 0
            for digit in bits(digits):
                cells |= now.places[unit][digit]
            if SIZE[cells] == size and _note_hidden(board, technique, unit, digits, cells):
                return
            digits = next_subset(digits, small, size)


@routine
def fish(board: Board, technique: int) -> None:
    """n rows that can put a digit in only n columns use those columns up, and the other way round."""
    geometry = board.now.geometry
    places, size = board.now.places, SIZE_OF[technique]
    for turn in range(18):
        first, digit, lines = FIRST_COLUMN if turn < 9 else FIRST_ROW, turn % 9, 0
        for line in range(9):
            lines |= (1 < SIZE[places[first + line][digit]] <= size) << line
        base = next_subset(0, lines, size)
        while base:
            cover = 0
            for line in bits(base):
                cover |= places[first + line][digit]
            if SIZE[cover] == size:
                found = draft(board, technique, 1 << digit, base << first)
                found.cover = cover << FIRST_COLUMN - first
                for line in bits(base):
                    involve_all(geometry, found, first + line, places[first + line][digit], PLACE)
                for line in bits(511 & ~base):
                    drop_all(board, first + line, places[first + line][digit] & cover, 1 << digit)
                if note(board):
                    return
            base = next_subset(base, lines, size)


@routine
def _note_wing(board: Board, technique: int, hinge: int, one: int, other: int) -> bool:
    geometry = board.now.geometry
    masks = board.now.masks
    z = masks[one] & masks[other]
    wing = draft(board, technique, z, 0)
    wing.extras = masks[hinge] & ~z
    involve(wing, hinge, HINGE)
    involve(wing, one, HELD)
    involve(wing, other, HELD)
    for p in range(geometry.peer_counts[one]):
        peer = geometry.peers[one][p]
        if sees(geometry, peer, other) and (sees(geometry, peer, hinge) or not masks[hinge] & z):
            drop(board, peer, z)
    return note(board)


@routine
def wings(board: Board, technique: int) -> None:
    """A hinge xy (or xyz) that sees the pincers xz and yz forces z into one of them (or itself)."""
    geometry = board.now.geometry
    masks, pincers = board.now.masks, scratch(int64, 80)
    for hinge in range(81):
        if SIZE[masks[hinge]] != SIZE_OF[technique]:
            continue
        count = 0
        for i in range(geometry.peer_counts[hinge]):
            pincers[count] = geometry.peers[hinge][i]
            mask = masks[pincers[count]]
            count += SIZE[mask] == 2 and SIZE[mask | masks[hinge]] == 3
        for i in range(count):
            for j in range(i + 1, count):
                one, other = pincers[i], pincers[j]
                z = masks[one] & masks[other]
                is_wing = SIZE[z] == 1 and masks[one] ^ masks[other] == masks[hinge] & ~z
                if is_wing and _note_wing(board, technique, hinge, one, other):
                    return
