"""Patterns that would allow a second solution, and so cannot be completed in a proper puzzle."""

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
)
from sudoku.kernel.logic.exclusion import aligned_exclusion
from sudoku.kernel.logic.layout import Board, Deduction, Engine, Geometry
from sudoku.kernel.memory import assign, bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.techniques import CODES
from sudoku.terms import EXIT, FIRST_BOX, FIRST_COLUMN, FIRST_ROW, HELD, HIDDEN_TYPE_3, PARTNER

__all__ = ["aligned_exclusion"]  # compiled with these, as scoring needs it at the same point

RECTANGLE, LOOP = CODES["unique rectangle"], CODES["unique loop"]
LINES = (1 << FIRST_BOX) - 1  # the set of rows and columns


@routine
def _redraft(board: Board, pattern: Deduction, subtype: int, more_score: int) -> Deduction:
    """Draft one type of deduction from a pattern. Its *exits*, the cells with extra candidates, are listed last."""
    new = board.log[board.found]
    assign(new, pattern)
    new.subtype, new.score = subtype, pattern.score + more_score
    new.rank = new.score << 3 | (3 if subtype == HIDDEN_TYPE_3 else subtype)
    return new


@routine
def _exits_in(geometry: Geometry, pattern: Deduction, unit: int) -> int:
    """The positions of the pattern's exits in a unit."""
    positions = 0
    for i in range(pattern.size):
        for kind in range(3):
            if pattern.roles[i] == EXIT and geometry.units_of[pattern.cells[i]][kind] == unit:
                positions |= 1 << geometry.positions[pattern.cells[i]][kind]
    return positions


@routine
def _naked_with_exits(board: Board, pattern: Deduction, unit: int, size: int) -> bool:
    """Type 3: one of the extra digits is true, so together they act as one cell of a naked subset."""
    geometry = board.now.geometry
    now, exits = board.now, _exits_in(board.now.geometry, pattern, unit)
    others = now.open[unit] & ~exits
    cells = next_subset(0, others, size - 1)
    while cells:
        digits = 0
        for position in bits(cells):
            digits |= now.masks[geometry.units[unit][position]]
        if SIZE[digits | pattern.extras] == size and (SIZE[digits] == size or not board.is_scoring):
            found = _redraft(board, pattern, 3, size - 1)
            found.cover, found.subset = 1 << unit, digits | pattern.extras
            involve_all(geometry, found, unit, cells, PARTNER)
            drop_all(board, unit, others & ~cells, digits | pattern.extras)
            if note(board):
                return True
        cells = next_subset(cells, others, size - 1)
    return False


@routine
def _hidden_with_exits(board: Board, pattern: Deduction, unit: int, size: int) -> bool:
    """Type 3 again: at most one exit holds a digit of the loop, so the two act as one cell of a hidden subset."""
    geometry = board.now.geometry
    places, exits = board.now.places[unit], _exits_in(board.now.geometry, pattern, unit)
    spare = 511 & ~pattern.digits & ~pattern.extras
    more = next_subset(0, spare, size - 2) if size > 2 else 0
    while more or size == 2:
        cells, is_open = 0, True
        for digit in bits(pattern.digits | more):
            cells |= places[digit] & ~exits
            is_open &= places[digit] != 0
        if is_open and SIZE[cells] == size - 1:
            found = _redraft(board, pattern, HIDDEN_TYPE_3, size - 2)
            found.units, found.subset = 1 << unit, pattern.digits | more
            involve_all(geometry, found, unit, cells, PARTNER)
            drop_all(board, unit, cells, 511 & ~(pattern.digits | more))
            if note(board):
                return True
        if size == 2:
            break
        more = next_subset(more, spare, size - 2)
    return False


@routine
def _use_subsets(board: Board, loop: Deduction, unit: int) -> bool:
    # Sudoku Explainer limits a subset to half of the unit's open cells.
    room = SIZE[board.now.open[unit]] if board.is_scoring else 10
    for size in range(SIZE[loop.extras], 5):
        if 2 * size <= room and _naked_with_exits(board, loop, unit, size):
            return True
        if 2 * size < room and _hidden_with_exits(board, loop, unit, size):
            return True
    return False


@routine
def _use_two_exits(board: Board, loop: Deduction, one: int, other: int) -> bool:
    geometry = board.now.geometry
    for unit in bits(geometry.unit_sets[one] & geometry.unit_sets[other]):
        if SIZE[loop.extras] > 1 and _use_subsets(board, loop, unit):
            return True
        # Type 4: one digit must be in one of the two, so the other digit can be in neither.
        for digit in bits(loop.digits):
            places = board.now.places[unit][digit]
            if places and not places & ~_exits_in(geometry, loop, unit):
                found = _redraft(board, loop, 4, 0)
                found.units, found.subset = 1 << unit, 1 << digit
                drop_all(board, unit, _exits_in(geometry, loop, unit), loop.digits & ~(1 << digit))
                if note(board):
                    return True
    return False


@routine
def _use_opposite_exits(board: Board, loop: Deduction, one: int, other: int) -> bool:
    """Type 6: two rows, or two columns, have a digit only in the rectangle.

    If one exit held the digit, so would the other, and the two digits could be swapped. So neither exit holds it.
    """
    rows, columns = 1 << one // 9 | 1 << other // 9, 1 << one % 9 | 1 << other % 9
    for digit in bits(loop.digits):
        for first, lines, corners in ((FIRST_ROW, rows, columns), (FIRST_COLUMN, columns, rows)):
            places = 0
            for line in bits(lines):
                places |= board.now.places[first + line][digit]
            if places == corners:
                found = _redraft(board, loop, 6, 0)
                found.units, found.subset = lines << first, 1 << digit
                drop(board, one, 1 << digit)
                drop(board, other, 1 << digit)
                return note(board)
    return False


@routine
def _use_loop(board: Board, loop: Deduction, exits: int) -> bool:
    """Two digits alone around the loop could be swapped, so some exit must hold one of its extra digits."""
    geometry = board.now.geometry
    one, other = loop.cells[loop.size - 2], loop.cells[loop.size - 1]
    is_diagonal = (
        loop.size == 4 and not board.is_scoring and not geometry.unit_sets[one] & geometry.unit_sets[other] & LINES
    )
    if exits == 1:
        _redraft(board, loop, 1, 0)
        drop(board, other, loop.digits)
        return note(board)
    if exits and SIZE[loop.extras] == 1:
        is_type_5 = is_diagonal or (exits == 3 and loop.size == 4 and not board.is_scoring)
        _redraft(board, loop, 5 if is_type_5 else 2, 0)
        drop_seeing(board, EXIT, loop.extras)
        if note(board):
            return True
    if exits == 2 and is_diagonal:
        return _use_opposite_exits(board, loop, one, other)
    return exits == 2 and _use_two_exits(board, loop, one, other)


@routine
def _close_loop(engine: Engine, digits: int, length: int, exits: int) -> bool:
    board, loop = engine.searches[0].board, engine.pattern
    loop.technique, loop.digits, loop.size, loop.extras = RECTANGLE if length == 4 else LOOP, digits, 0, 0
    loop.score = 50 if length >= 10 else 43 + length // 2
    for role in (HELD, EXIT):
        for i in range(length):
            extras = board.now.masks[engine.path[i]] & ~digits
            if (extras != 0) == (role == EXIT):
                involve(loop, engine.path[i], role)
                loop.extras |= extras
    return _use_loop(board, loop, exits)


@routine
def _next_places(board: Board, unit: int, digits: int, longest: int) -> int:
    """The positions in a unit where the loop can go on, which are those that have both digits.

    For a rectangle, one of the digits is enough if the givens alone make the solution unique.
    """
    one, other = board.now.places[unit][LOWEST[digits]], board.now.places[unit][LOWEST[digits & digits - 1]]
    return one | other if board.givens_decide and longest == 4 else one & other


@routine
def _extend_loop(engine: Engine, longest: int, length: int, ours: int, theirs: int, exits: int, extras: int) -> bool:
    """Try each next cell of the path. The two digits would alternate along it, so its cells fall into two teams.

    `ours` are the units of the next cell's team and `theirs` those of the other. No team enters a unit twice,
    and the loop is closed when both have entered the same units: then the digits could be swapped.
    """
    geometry = engine.searches[0].board.now.geometry
    board, path = engine.searches[0].board, engine.path
    digits, last = board.now.masks[path[0]], path[length - 1]
    for kind in range(3):
        unit = geometry.units_of[last][kind]
        for position in bits(_next_places(board, unit, digits, longest)):
            cell, is_new = geometry.units[unit][position], True
            for i in range(length):
                is_new &= path[i] != cell
            if not is_new or geometry.unit_sets[cell] & ours:
                continue
            own_extras = board.now.masks[cell] & ~digits
            if board.is_scoring:
                extras |= own_extras  # Sudoku Explainer carries these over to the next cell that it tries
            all_exits, all_extras, team = (
                exits + (own_extras != 0),
                extras | own_extras,
                ours | geometry.unit_sets[cell],
            )
            if all_exits > 2 and own_extras and SIZE[all_extras] > 1:
                continue  # no type of deduction can use such a loop
            path[length] = cell
            if team == theirs:
                if _close_loop(engine, digits, length + 1, all_exits):
                    return True
            elif length + 1 < longest and _extend_loop(
                engine, longest, length + 1, theirs, team, all_exits, all_extras
            ):
                return True
    return False


@routine
def unique_loops(engine: Engine, technique: int) -> None:
    """Log every loop that starts at a cell with two candidates, since the first one found is not always the best."""
    geometry = engine.searches[0].board.now.geometry
    board = engine.searches[0].board
    board.wants_all = True
    assign(engine.pattern, draft(board, technique, 0, 0))
    for cell in range(81):
        if SIZE[board.now.masks[cell]] == 2:
            engine.path[0] = cell
            _extend_loop(engine, SIZE_OF[technique], 1, 0, geometry.unit_sets[cell], 0, 0)


@routine
def _find_grave(board: Board, bug: Deduction) -> bool:
    """Whether taking out a few candidates leaves two in each cell and two places for each digit in each unit."""
    geometry = board.now.geometry
    now, spare = board.now, bug.removed
    for cell in range(81):
        spare[cell] = 0
    for group in range(243):
        unit, digit, crowded = group // 9, group % 9, 0
        if SIZE[now.places[unit][digit]] > 2:
            for position in bits(now.places[unit][digit]):
                crowded |= (SIZE[now.masks[geometry.units[unit][position]]] > 2) << position
            if not crowded:
                return False
            spare[geometry.units[unit][LOWEST[crowded]]] |= (SIZE[crowded] == 1) << digit
    for cell in range(81):
        if now.masks[cell] and SIZE[now.masks[cell] & ~spare[cell]] != 2:
            return False
        if spare[cell]:
            involve(bug, cell, EXIT)
            bug.extras |= spare[cell]
    for group in range(243):
        unit, digit, left = group // 9, group % 9, 0
        for position in bits(now.places[unit][digit]):
            left += ~spare[geometry.units[unit][position]] >> digit & 1
        if left != 2 and now.places[unit][digit]:
            return False
    return bug.size > 0


@routine
def bivalue_graves(engine: Engine, technique: int) -> None:
    """A grid such as `_find_grave` leaves never has exactly one solution, so a candidate that it took out is true."""
    geometry = engine.searches[0].board.now.geometry
    board, bug = engine.searches[0].board, engine.pattern
    assign(bug, draft(board, technique, 0, 0))
    if not _find_grave(board, bug):
        return
    masks, one, other = board.now.masks, bug.cells[0], bug.cells[1]
    if bug.size == 1:
        _redraft(board, bug, 1, -1)
        drop(board, one, 511 & ~bug.extras)
        note(board)
        return
    if SIZE[bug.extras] == 1:
        _redraft(board, bug, 2, 0)
        drop_seeing(board, EXIT, bug.extras)
        if note(board):
            return
    shared = (1 << 27) - 1
    for i in range(bug.size):
        shared &= geometry.unit_sets[bug.cells[i]]
    common = masks[one] & masks[other] & ~bug.extras
    if bug.size == 2 and shared and SIZE[common] == 1:
        _redraft(board, bug, 4, 0).subset = common
        drop(board, one, 511 & ~common & ~bug.removed[one])
        drop(board, other, 511 & ~common & ~bug.removed[other])
        if note(board):
            return
    if SIZE[bug.extras] == 1:
        return
    for size in range(SIZE[bug.extras], 7):
        for unit in bits(shared):
            if _naked_with_exits(board, bug, unit, size):
                return
