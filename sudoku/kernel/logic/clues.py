"""The techniques that look at one clue: a cage, a line, a sum from the rule of 45, or a jigsaw's leftovers.

A technique's row says which sorts of clue it looks at, and the most open cells that those may have.
"""

from sudoku.kernel.logic.board import (
    OPTIONS_OF,
    drop,
    has_cell,
    involve,
    involve_all,
    list_holders,
    note,
    sees,
)
from sudoku.kernel.logic.choices import candidate_of, cases_of
from sudoku.kernel.logic.clue_links import add_clue_links
from sudoku.kernel.logic.clue_pairs import two_clues
from sudoku.kernel.logic.clue_steps import draft_on, drop_all_but, is_for, removes_any
from sudoku.kernel.logic.common_rivals import common_rivals
from sudoku.kernel.logic.layout import HALF, MASK_BITS, NONE, Board, Candidates, Clue, Clues, Engine
from sudoku.kernel.logic.narrowing import (
    ANY_FILLING,
    AT_SIGHT,
    EVERY_FILLING,
    depth_for,
    find_surroundings,
    lay_out,
    narrow,
    open_cells,
    suppose,
)
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.kernel.variant.layout import SHEET_SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import Option
from sudoku.terms import CAGE, FIRST_UNIT_CHOICE, PARTNER, PLACE

__all__ = ["add_clue_links", "common_rivals", "two_clues"]  # compiled with these

THOROUGH, INSIDE = int(Option.THOROUGH), int(Option.INSIDE)
MOST_PLACES_NEEDED = 6  # `unit_needs` skips a digit that has more places than this in a unit
MOST_TO_TELL_AT_ONCE = 4  # a clue with no more open cells than this gives all its required digits in one step
MOST_BLOCKING = 3  # the most candidates that a cell may have if it is to block a combination


@routine
def prepare_clues(engine: Engine) -> None:
    """Build the tables that go with the geometry and the clues that Python has written."""
    clues = engine.clues
    clues.edition += 1
    for cell in range(81):
        clues.counts_of[cell] = 0
        for other in range(SHEET_SIZE):
            is_peer = other < 81 and sees(engine.geometry, cell, other)
            clues.primitives.may_share[cell][other] = 0 if is_peer else ALL_DIGITS
    for number in range(clues.count):
        clues.all[number].first_part, clues.all[number].second_part = number, NONE
        for place in range(clues.all[number].size):
            cell = clues.all[number].cells[place]
            clues.of_cell[cell][clues.counts_of[cell]] = number
            clues.counts_of[cell] += 1


@routine
def what_is_left(engine: Engine, technique: int) -> None:
    """Remove the candidates that a clue does not allow. If that settles its last open cell, place the digit."""
    board, clues, sheet = engine.searches[0].board, engine.clues, engine.clues.primitives.now.masks
    for number in range(clues.first, clues.stop):
        clue = clues.all[number]
        if not is_for(technique, board.now, clue):
            continue
        lay_out(clues, board.now, clue)
        if not narrow(clues, number, EVERY_FILLING if OPTIONS_OF[technique] & THOROUGH else AT_SIGHT):
            continue
        if not removes_any(board.now, clue, sheet):
            continue
        found = draft_on(board, technique, clues, number)
        drop_all_but(board, clue, sheet)
        cell = found.removed[0] >> MASK_BITS
        if open_cells(board.now, clue) == 1 and SIZE[sheet[cell]] == 1:
            found.placed, found.count = 9 * cell + LOWEST[sheet[cell]], 0
        if note(board):
            return


@routine
def _cannot_do_without(clues: Clues, now: Candidates, number: int, digit: int) -> bool:
    """Whether one of the clue's open cells must have the digit."""
    clue = clues.all[number]
    lay_out(clues, now, clue)
    for place in range(clue.size):
        clues.primitives.now.masks[clue.cells[place]] &= ~(now.masks[clue.cells[place]] & 1 << digit)
    return not narrow(clues, number, AT_SIGHT if clue.sort == CAGE else ANY_FILLING)


@routine
def required_digits(engine: Engine, technique: int) -> None:
    """If a clue cannot do without a digit, no cell that sees all of the digit's places in the clue has it."""
    board, clues, holders = engine.searches[0].board, engine.clues, engine.searches[0].holders
    now = board.now
    list_holders(now, holders)
    for number in range(clues.first, clues.stop):
        clue = clues.all[number]
        if not is_for(technique, now, clue):
            continue
        # A cage's few combinations show all of its digits at once. In a long clue, each needs an argument of its own.
        is_one_by_one = clue.sort != CAGE and open_cells(now, clue) > MOST_TO_TELL_AT_ONCE
        found, once, twice = draft_on(board, technique, clues, number), 0, 0
        for place in range(clue.size):
            once, twice = once | now.masks[clue.cells[place]], twice | once & now.masks[clue.cells[place]]
        for digit in bits(twice):  # a digit with only one place is left to `what_is_left`
            low, high = holders[digit][0], holders[digit][1]
            for place in range(clue.size):
                if now.masks[clue.cells[place]] >> digit & 1:
                    peers = now.geometry.peer_sets[clue.cells[place]]
                    low, high = low & peers[0], high & peers[1]
            if low | high and _cannot_do_without(clues, now, number, digit):
                found.digits |= 1 << digit
                for half in range(2):
                    for i in bits(high if half else low):
                        drop(board, HALF * half + i, 1 << digit)
                if is_one_by_one:
                    break
        if note(board):
            return


@routine
def _gather_cases(clues: Clues, now: Candidates, number: int, choice: int) -> None:
    """Set `gathered` to the clue's candidates that survive in at least one case of a choice."""
    clue, sheet = clues.all[number], clues.primitives.now.masks
    depth = depth_for(now, clue)
    for place in range(clue.size):
        clues.gathered[clue.cells[place]] = 0
    for case in bits(cases_of(now, choice)):
        suppose(clues, now, clue, candidate_of(now.geometry, choice, case))
        if narrow(clues, number, depth):
            for place in range(clue.size):
                clues.gathered[clue.cells[place]] |= sheet[clue.cells[place]]
            if not removes_any(now, clue, clues.gathered):
                return


@routine
def _note_unit_needs(board: Board, clues: Clues, technique: int, number: int, digit: int) -> bool:
    now, clue, around = board.now, clues.all[number], clues.surroundings
    find_surroundings(now, clue, 1 << digit, around)
    for unit in range(now.geometry.unit_count if around.members[0] | around.members[1] else 0):
        places, inside, seen = now.places[unit][digit], 0, 0
        if not 1 < SIZE[places] <= MOST_PLACES_NEEDED:
            continue
        for position in bits(places):
            inside |= has_cell(around.members, now.geometry.units[unit][position]) << position
            seen |= has_cell(around.in_sight, now.geometry.units[unit][position]) << position
        if inside | seen != places or (inside == places) != (OPTIONS_OF[technique] & INSIDE != 0):
            continue
        _gather_cases(clues, now, number, FIRST_UNIT_CHOICE + 9 * unit + digit)
        if removes_any(now, clue, clues.gathered):
            found = draft_on(board, technique, clues, number)
            found.digits, found.units = 1 << digit, 1 << unit
            involve_all(now.geometry, found, unit, places & ~inside, PLACE)
            drop_all_but(board, clue, clues.gathered)
            if note(board):
                return True
    return False


@routine
def unit_needs(engine: Engine, technique: int) -> None:
    """A clue must be filled in a way that leaves each unit a place for each digit.

    If all of a digit's places in a unit are in the clue, the unit *claims* the digit there. If the other places only
    see the clue, some ways of filling the clue might *block* the digit from the unit.
    """
    board, clues = engine.searches[0].board, engine.clues
    for number in range(clues.first, clues.stop):
        if is_for(technique, board.now, clues.all[number]):
            for digit in range(9):
                if _note_unit_needs(board, clues, technique, number, digit):
                    return


@routine
def _may_block(now: Candidates, clue: Clue, cell: int) -> bool:
    """Whether the cell is outside the clue, and the cells of the clue that it sees could take all of its candidates."""
    seen = digits = 0
    for place in range(clue.size):
        if clue.cells[place] == cell:
            return False
        if sees(now.geometry, cell, clue.cells[place]) and now.masks[clue.cells[place]] & now.masks[cell]:
            seen, digits = seen + 1, digits | now.masks[clue.cells[place]]
    return seen >= SIZE[now.masks[cell]] and not now.masks[cell] & ~digits


@routine
def blocked_combinations(engine: Engine, technique: int) -> None:
    """A clue cannot be filled in a way that leaves nothing for a cell that sees it."""
    board, clues = engine.searches[0].board, engine.clues
    now = board.now
    for cell in range(81):
        if not 1 < SIZE[now.masks[cell]] <= MOST_BLOCKING:
            continue
        for number in range(clues.first, clues.stop):
            clue = clues.all[number]
            if not (is_for(technique, now, clue) and _may_block(now, clue, cell)):
                continue
            _gather_cases(clues, now, number, cell)
            if removes_any(now, clue, clues.gathered):
                involve(draft_on(board, technique, clues, number), cell, PARTNER)
                drop_all_but(board, clue, clues.gathered)
                if note(board):
                    return
