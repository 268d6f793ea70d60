"""Patterns that would allow a second solution, and so cannot be completed in a proper puzzle."""

from numba import int64

from sudoku.kernel.logic.board import (
    LOWEST,
    POSITIONS,
    SIZE,
    UNIT_SET,
    UNITS,
    UNITS_OF,
    draft,
    drop,
    drop_all,
    drop_seeing,
    involve,
    involve_all,
    next_subset,
    note,
)
from sudoku.kernel.logic.layout import BUG, HIDDEN_TYPE_3, UNIQUE_LOOP, UNIQUE_RECTANGLE, Board, Deduction
from sudoku.kernel.memory import assign, bits, routine
from sudoku.kernel.native import lowest, scratch

LONGEST_LOOP = 18


@routine
def _redraft(board: Board, pattern: Deduction, variant: int, more_score: int) -> Deduction:
    """A draft of one type of deduction from a pattern, whose `lead` cells have no way out and the rest do."""
    new = board.log[board.found]
    assign(new, pattern)
    new.variant, new.score = variant, pattern.score + more_score
    new.rank = new.score << 3 | (3 if variant == HIDDEN_TYPE_3 else variant)
    return new


@routine
def _exits_in(pattern: Deduction, unit: int) -> int:
    """The positions in a unit of the pattern's cells that have a way out."""
    positions = 0
    for i in range(pattern.lead, pattern.size):
        for kind in range(3):
            positions |= (UNITS_OF[pattern.cells[i]][kind] == unit) << POSITIONS[pattern.cells[i]][kind]
    return positions


@routine
def _naked_with_exits(board: Board, pattern: Deduction, unit: int, size: int) -> bool:
    """Type 3: one of the extra digits is true, so together they act as one cell of a naked subset."""
    now, exits = board.now, _exits_in(pattern, unit)
    others = now.open[unit] & ~exits
    cells = next_subset(0, others, size - 1)
    while cells:
        digits = 0
        for position in bits(cells):
            digits |= now.masks[UNITS[unit][position]]
        if SIZE[digits | pattern.extra] == size and (SIZE[digits] == size or not board.is_scoring):
            found = _redraft(board, pattern, 3, size - 1)
            found.cover, found.subset = 1 << unit, digits | pattern.extra
            involve_all(found, unit, cells)
            drop_all(board, unit, others & ~cells, digits | pattern.extra)
            if note(board):
                return True
        cells = next_subset(cells, others, size - 1)
    return False


@routine
def _hidden_with_exits(board: Board, pattern: Deduction, unit: int, size: int) -> bool:
    """Type 3 again: at most one exit holds a digit of the loop, so the two act as one cell of a hidden subset."""
    places, exits = board.now.places[unit], _exits_in(pattern, unit)
    spare = 511 & ~pattern.digits & ~pattern.extra
    more = next_subset(0, spare, size - 2) if size > 2 else 0
    while more or size == 2:
        cells, is_open = 0, True
        for digit in bits(pattern.digits | more):
            cells |= places[digit] & ~exits
            is_open &= places[digit] != 0
        if is_open and SIZE[cells] == size - 1:
            found = _redraft(board, pattern, HIDDEN_TYPE_3, size - 2)
            found.units, found.subset = 1 << unit, pattern.digits | more
            involve_all(found, unit, cells)
            drop_all(board, unit, cells, 511 & ~(pattern.digits | more))
            if note(board):
                return True
        if size == 2:
            break
        more = next_subset(more, spare, size - 2)
    return False


@routine
def _use_two_exits(board: Board, loop: Deduction) -> bool:
    one, other = loop.cells[loop.lead], loop.cells[loop.lead + 1]
    for unit in bits(UNIT_SET[one] & UNIT_SET[other]):
        room = SIZE[board.now.open[unit]] if board.is_scoring else 10
        for size in range(max(SIZE[loop.extra], 2), 5 if SIZE[loop.extra] > 1 else 0):
            if 2 * size <= room and _naked_with_exits(board, loop, unit, size):
                return True
            if 2 * size < room and _hidden_with_exits(board, loop, unit, size):
                return True
        # Type 4: one digit must be in one of the two, so the other digit can be in neither.
        for digit in bits(loop.digits):
            places = board.now.places[unit][digit]
            if places and not places & ~_exits_in(loop, unit):
                found = _redraft(board, loop, 4, 0)
                found.units, found.subset = 1 << unit, 1 << digit
                drop_all(board, unit, _exits_in(loop, unit), loop.digits & ~(1 << digit))
                if note(board):
                    return True
    return False


@routine
def _use_loop(board: Board, loop: Deduction) -> bool:
    """Two digits alone around the loop could be swapped, so some cell must hold one of its extra digits."""
    exits = loop.size - loop.lead
    if exits == 1:
        _redraft(board, loop, 1, 0)
        drop(board, loop.cells[loop.lead], loop.digits)
        return note(board)
    if exits and SIZE[loop.extra] == 1:
        _redraft(board, loop, 2, 0)
        drop_seeing(board, loop.lead, loop.size, loop.extra)
        if note(board):
            return True
    return exits == 2 and _use_two_exits(board, loop)


@routine
def _next_steps(board: Board, cell: int, digits: int, barred: int, may_lack: bool) -> int:
    """The positions that hold the digits in a cell's box, row and column, nine bits each, but for barred units."""
    steps = 0
    for kind in range(3):
        unit = UNITS_OF[cell][kind]
        one, other = board.now.places[unit][LOWEST[digits]], board.now.places[unit][LOWEST[digits & digits - 1]]
        if not barred >> unit & 1:
            steps |= ((one | other if may_lack else one & other) & ~(1 << POSITIONS[cell][kind])) << 9 * kind
    return steps


@routine
def _loops_from(board: Board, start: int, longest: int, loop: Deduction) -> bool:
    """Try every loop through a cell with two candidates that enters each unit twice, an odd number of steps apart."""
    masks, digits = board.now.masks, board.now.masks[start]
    # Where the givens alone decide the solution, the swap is barred even if a candidate for it has gone.
    may_lack = board.givens_decide != 0 and longest == 4
    path, untried = scratch(int64, 20), scratch(int64, 20)
    entered, exits, extras = scratch(int64, 20), scratch(int64, 20), scratch(int64, 20)
    path[0], exits[0], extras[0], entered[0] = start, 0, 0, UNIT_SET[start]
    untried[0] = _next_steps(board, start, digits, 0, may_lack)
    depth = 0
    while depth >= 0:
        if not untried[depth] or depth + 1 == longest:
            depth -= 1
            continue
        step = lowest(untried[depth])
        untried[depth] &= untried[depth] - 1
        cell, fits = UNITS[UNITS_OF[path[depth]][step // 9]][step % 9], True
        units = UNIT_SET[cell] << 27 * (~depth & 1)  # those entered at odd steps, above those at even ones
        for i in range(depth + 1):
            fits = fits and path[i] != cell
        if not fits or entered[depth] & units:
            continue
        extra = extras[depth] | masks[cell] & ~digits
        if board.is_scoring:
            extras[depth] = extra  # Sudoku Explainer carries these over to the next cell that it tries
        has_exit = masks[cell] & ~digits != 0
        if has_exit and exits[depth] >= 2 and SIZE[extra] > 1:
            continue
        depth += 1
        path[depth], extras[depth] = cell, extra
        exits[depth], entered[depth] = exits[depth - 1] + has_exit, entered[depth - 1] | units
        if entered[depth] >> 27 != entered[depth] & (1 << 27) - 1:
            untried[depth] = _next_steps(board, cell, digits, entered[depth] >> 27 * (~depth & 1), may_lack)
            continue
        size = depth + 1
        loop.technique = UNIQUE_RECTANGLE if size == 4 else UNIQUE_LOOP
        loop.score, loop.digits, loop.size, loop.extra = 50 if size >= 10 else 43 + size // 2, digits, 0, 0
        for with_exits in range(2):
            loop.lead = loop.size
            for i in range(size):
                if (masks[path[i]] & ~digits != 0) == with_exits:
                    involve(loop, path[i])
                    loop.extra |= masks[path[i]] & ~digits
        if _use_loop(board, loop):
            return True
        depth -= 1
    return False


@routine
def unique_loops(board: Board, longest: int, pattern: Deduction) -> None:
    assign(pattern, draft(board, UNIQUE_LOOP, 0, 0, 0))
    for cell in range(81):
        if SIZE[board.now.masks[cell]] == 2 and _loops_from(board, cell, longest, pattern):
            return


@routine
def _find_grave(board: Board, bug: Deduction) -> bool:
    """Whether taking out a few candidates leaves two in each cell and two places for each digit in each unit."""
    now, spare = board.now, bug.removed
    for cell in range(81):
        spare[cell] = 0
    for group in range(243):
        unit, digit, crowded = group // 9, group % 9, 0
        if SIZE[now.places[unit][digit]] > 2:
            for position in bits(now.places[unit][digit]):
                crowded |= (SIZE[now.masks[UNITS[unit][position]]] > 2) << position
            if not crowded:
                return False
            spare[UNITS[unit][LOWEST[crowded]]] |= (SIZE[crowded] == 1) << digit
    for cell in range(81):
        if now.masks[cell] and SIZE[now.masks[cell] & ~spare[cell]] != 2:
            return False
        if spare[cell]:
            involve(bug, cell)
            bug.extra |= spare[cell]
    for group in range(243):
        unit, digit, left = group // 9, group % 9, 0
        for position in bits(now.places[unit][digit]):
            left += ~spare[UNITS[unit][position]] >> digit & 1
        if left != 2 and now.places[unit][digit]:
            return False
    return bug.size > 0


@routine
def bivalue_graves(board: Board, bug: Deduction) -> None:
    """Such a grid has no solution or two, so one of the candidates taken out is true."""
    assign(bug, draft(board, BUG, 57, 0, 0))
    if not _find_grave(board, bug):
        return
    masks, one, other = board.now.masks, bug.cells[0], bug.cells[1]
    if bug.size == 1:
        _redraft(board, bug, 1, -1)
        drop(board, one, 511 & ~bug.extra)
        note(board)
        return
    if SIZE[bug.extra] == 1:
        _redraft(board, bug, 2, 0)
        drop_seeing(board, 0, bug.size, bug.extra)
        if note(board):
            return
    shared = (1 << 27) - 1
    for i in range(bug.size):
        shared &= UNIT_SET[bug.cells[i]]
    common = masks[one] & masks[other] & ~bug.extra
    if bug.size == 2 and shared and SIZE[common] == 1:
        _redraft(board, bug, 4, 0).subset = common
        drop(board, one, 511 & ~common & ~bug.removed[one])
        drop(board, other, 511 & ~common & ~bug.removed[other])
        if note(board):
            return
    for size in range(max(SIZE[bug.extra], 2), 7 if SIZE[bug.extra] > 1 else 0):
        for unit in bits(shared):
            if _naked_with_exits(board, bug, unit, size):
                return
