"""The techniques that look at one clue: a cage, a line, a sum from the rule of 45, or a jigsaw's leftovers.

A technique's row says which sorts of clue it looks at, and the most open cells that those may have.
"""

from sudoku.kernel.logic.board import (
    OPTIONS_OF,
    SIZE_OF,
    cite,
    draft,
    drop,
    has_cell,
    has_two,
    involve,
    involve_all,
    list_holders,
    note,
    sees,
)
from sudoku.kernel.logic.clue_links import add_clue_links, common_rivals
from sudoku.kernel.logic.layout import HALF, MASK_BITS, NONE, Board, Candidates, Clue, Clues, Deduction, Engine, Sheet
from sudoku.kernel.logic.narrowing import (
    ANY_FILLING,
    AT_SIGHT,
    EVERY_FILLING,
    lay_out,
    mark_reach,
    narrow,
    open_cells,
    reach_for,
    suppose,
)
from sudoku.kernel.logic.reach import candidate_of, cases_of
from sudoku.kernel.memory import Constants, assign, bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.kernel.variant.layout import SHEET_SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import TECHNIQUES, Option
from sudoku.terms import CAGE, DRAWN, FIRST_UNIT_CHOICE, HELD, PARTNER, PLACE

__all__ = ["add_clue_links", "common_rivals"]  # compiled with these

SORTS_OF = Constants([technique.sorts for technique in TECHNIQUES])
THOROUGH, INSIDE = int(Option.THOROUGH), int(Option.INSIDE)
MOST_PLACES = 6  # of a digit in a unit, for a clue to be held to them
MOST_TO_TELL_AT_ONCE = 4  # open cells of a clue whose required digits share one step
MOST_BLOCKING = 3  # candidates of a cell that blocks a combination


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
def _is_for(technique: int, now: Candidates, clue: Clue) -> bool:
    return clue.sort & SORTS_OF[technique] != 0 and 0 < open_cells(now, clue) <= SIZE_OF[technique]


@routine
def _draft_on(board: Board, technique: int, clues: Clues, number: int) -> Deduction:
    clue, found = clues.all[number], draft(board, technique, 0, 0)
    cite(found, clue.first_part)
    if clue.second_part != NONE:
        cite(found, clue.second_part)
    for place in range(clue.size):
        involve(found, clue.cells[place], HELD)
    found.complexity = clue.size + clue.words
    return found


@routine
def _drop_all_but(board: Board, clue: Clue, kept: Sheet) -> None:
    """Have the draft remove from the clue's cells what `kept` lacks."""
    for place in range(clue.size):
        drop(board, clue.cells[place], ALL_DIGITS & ~kept[clue.cells[place]])


@routine
def _removes_any(now: Candidates, clue: Clue, kept: Sheet) -> bool:
    removed = 0
    for place in range(clue.size):
        removed |= now.masks[clue.cells[place]] & ~kept[clue.cells[place]]
    return removed != 0


@routine
def what_is_left(engine: Engine, technique: int) -> None:
    """A clue's cells keep only what the clue leaves them. Its last open cell may so get its digit."""
    board, clues, sheet = engine.searches[0].board, engine.clues, engine.clues.primitives.now.masks
    for number in range(clues.first, clues.stop):
        clue = clues.all[number]
        if not _is_for(technique, board.now, clue):
            continue
        lay_out(clues, board.now, clue)
        if not narrow(clues, number, EVERY_FILLING if OPTIONS_OF[technique] & THOROUGH else AT_SIGHT):
            continue
        if not _removes_any(board.now, clue, sheet):
            continue
        found = _draft_on(board, technique, clues, number)
        _drop_all_but(board, clue, sheet)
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
        if not _is_for(technique, now, clue):
            continue
        # A cage's few combinations show all of its digits at once. In a long clue, each needs an argument of its own.
        is_one_by_one = clue.sort != CAGE and open_cells(now, clue) > MOST_TO_TELL_AT_ONCE
        found, once, twice = _draft_on(board, technique, clues, number), 0, 0
        for place in range(clue.size):
            once, twice = once | now.masks[clue.cells[place]], twice | once & now.masks[clue.cells[place]]
        for digit in bits(twice):  # a digit with one place is better placed, by what the clue leaves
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
    """Set `gathered` to what the clue can still have in any case of a choice, one of which is true."""
    clue, sheet = clues.all[number], clues.primitives.now.masks
    reach = reach_for(now, clue)
    for place in range(clue.size):
        clues.gathered[clue.cells[place]] = 0
    for case in bits(cases_of(now, choice)):
        suppose(clues, now, clue, candidate_of(now.geometry, choice, case))
        if narrow(clues, number, reach):
            for place in range(clue.size):
                clues.gathered[clue.cells[place]] |= sheet[clue.cells[place]]
            if not _removes_any(now, clue, clues.gathered):
                return


@routine
def _note_unit_needs(board: Board, clues: Clues, technique: int, number: int, digit: int) -> bool:
    now, clue, members, in_sight = board.now, clues.all[number], clues.members[0], clues.in_sight[0]
    mark_reach(now, clue, 1 << digit, members, in_sight)
    for unit in range(now.geometry.unit_count if members[0] | members[1] else 0):
        places, inside, seen = now.places[unit][digit], 0, 0
        if not 1 < SIZE[places] <= MOST_PLACES:
            continue
        for position in bits(places):
            inside |= has_cell(members, now.geometry.units[unit][position]) << position
            seen |= has_cell(in_sight, now.geometry.units[unit][position]) << position
        if inside | seen != places or (inside == places) != (OPTIONS_OF[technique] & INSIDE != 0):
            continue
        _gather_cases(clues, now, number, FIRST_UNIT_CHOICE + 9 * unit + digit)
        if _removes_any(now, clue, clues.gathered):
            found = _draft_on(board, technique, clues, number)
            found.digits, found.units = 1 << digit, 1 << unit
            involve_all(now.geometry, found, unit, places & ~inside, PLACE)
            _drop_all_but(board, clue, clues.gathered)
            if note(board):
                return True
    return False


@routine
def unit_needs(engine: Engine, technique: int) -> None:
    """A clue must be filled in a way that leaves each unit a place for each digit.

    If all of those places are in the clue, the unit *claims* the digit there. If not, the clue might block the digit.
    """
    board, clues = engine.searches[0].board, engine.clues
    for number in range(clues.first, clues.stop):
        if _is_for(technique, board.now, clues.all[number]):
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
            if not (_is_for(technique, now, clue) and _may_block(now, clue, cell)):
                continue
            _gather_cases(clues, now, number, cell)
            if _removes_any(now, clue, clues.gathered):
                involve(_draft_on(board, technique, clues, number), cell, PARTNER)
                _drop_all_but(board, clue, clues.gathered)
                if note(board):
                    return


@routine
def _join(clues: Clues, now: Candidates, first: int, second: int) -> int:
    """Make one clue of two, after the last of the others. Return how many open cells it has."""
    joint, one, other = clues.all[clues.count], clues.all[first], clues.all[second]
    joint.first_part, joint.second_part, joint.words = first, second, one.words + other.words
    joint.is_one_total, joint.size = False, one.size
    assign(joint.cells, one.cells)
    for place in range(other.size):
        is_new = True
        for earlier in range(one.size):
            is_new &= one.cells[earlier] != other.cells[place]
        joint.cells[joint.size] = other.cells[place]
        joint.size += is_new
    return open_cells(now, joint)


@routine
def _bear_on_each_other(clues: Clues, first: int, second: int) -> bool:
    """Whether two clues share an open cell, or are both drawn and have two open cells each that see the other."""
    one, other = clues.members[first], clues.members[second]
    if one[0] & other[0] | one[1] & other[1]:
        return (clues.all[first].sort | clues.all[second].sort) & DRAWN != 0
    if not (clues.all[first].sort & DRAWN and clues.all[second].sort & DRAWN):
        return False
    return has_two(one[0] & clues.in_sight[second][0], one[1] & clues.in_sight[second][1]) and has_two(
        other[0] & clues.in_sight[first][0], other[1] & clues.in_sight[first][1]
    )


@routine
def two_clues(engine: Engine, technique: int) -> None:
    """The cells of two clues keep only the candidates that are in some way of filling both."""
    board, clues, sheet = engine.searches[0].board, engine.clues, engine.clues.primitives.now.masks
    joint = clues.all[clues.count]
    for second in range(clues.count):
        is_small = _is_for(technique, board.now, clues.all[second])
        mark_reach(board.now, clues.all[second], ALL_DIGITS * is_small, clues.members[second], clues.in_sight[second])
        for first in range(second if is_small else 0):
            if not _bear_on_each_other(clues, first, second):
                continue
            if _join(clues, board.now, first, second) > SIZE_OF[technique]:
                continue
            lay_out(clues, board.now, joint)
            if narrow(clues, clues.count, EVERY_FILLING) and _removes_any(board.now, joint, sheet):
                _draft_on(board, technique, clues, clues.count)
                _drop_all_but(board, joint, sheet)
                if note(board):
                    return
