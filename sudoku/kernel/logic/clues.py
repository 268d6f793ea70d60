"""The techniques that look at one clue: a cage, a line, a sum from the rule of 45, or a jigsaw's leftovers.

A technique's row says which sorts of clue it looks at, and the most open cells that those may have.
"""

from sudoku.kernel.logic.board import (
    OPTIONS_OF,
    SIZE_OF,
    add_cell,
    cite,
    draft,
    drop,
    has_cell,
    involve,
    involve_all,
    note,
    sees,
)
from sudoku.kernel.logic.layout import (
    HALF,
    MASK_BITS,
    Board,
    Candidates,
    Clue,
    Clues,
    Deduction,
    Engine,
    Geometry,
    Rivals,
    Sheet,
    Web,
)
from sudoku.kernel.logic.narrowing import ANY_FILLING, AT_SIGHT, EVERY_FILLING, lay_out, narrow, open_cells
from sudoku.kernel.logic.rivals import cite_link, find_plain_rivals
from sudoku.kernel.memory import Constants, bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.kernel.variant.layout import SHEET_SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import TECHNIQUES, Option
from sudoku.terms import CAGE, DRAWN, HELD, PARTNER, PLACE

SORTS_OF = Constants([technique.sorts for technique in TECHNIQUES])
THOROUGH = int(Option.THOROUGH)
MOST_OPEN_FOR_LINKS, MOST_OPEN_IN_A_SUM = 9, 3  # in a clue that gives weak links: one that is drawn, and any other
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
        for place in range(clues.all[number].size):
            cell = clues.all[number].cells[place]
            clues.of_cell[cell][clues.counts_of[cell]] = number
            clues.counts_of[cell] += 1


@routine
def _is_for(technique: int, now: Candidates, clue: Clue) -> bool:
    return clue.sort & SORTS_OF[technique] != 0 and 0 < open_cells(now, clue) <= SIZE_OF[technique]


@routine
def _reach_for(clue: Clue) -> int:
    """A player sees through a cage by its combinations, and through any other clue by the ways to fill it."""
    return AT_SIGHT if clue.sort == CAGE else EVERY_FILLING


@routine
def _draft_on(board: Board, technique: int, clues: Clues, number: int) -> Deduction:
    clue, found = clues.all[number], draft(board, technique, 0, 0)
    cite(found, number)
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
    for number in range(clues.count):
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
def _list_holders(now: Candidates, holders: Rivals) -> None:
    """For each digit, the cells that have it as a candidate."""
    for digit in range(9):
        holders[digit][0] = holders[digit][1] = 0
    for cell in range(81):
        for digit in bits(now.masks[cell]):
            add_cell(holders[digit], cell)


@routine
def required_digits(engine: Engine, technique: int) -> None:
    """If a clue cannot do without a digit, no cell that sees all of the digit's places in the clue has it."""
    board, clues, holders = engine.searches[0].board, engine.clues, engine.clues.holders
    now = board.now
    _list_holders(now, holders)
    for number in range(clues.count):
        clue = clues.all[number]
        if not _is_for(technique, now, clue):
            continue
        found, digits = _draft_on(board, technique, clues, number), 0
        for place in range(clue.size):
            digits |= now.masks[clue.cells[place]]
        for digit in bits(digits):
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
        if note(board):
            return


@routine
def _gather(clues: Clues, number: int) -> None:
    """Narrow the sheet, which stands for one of several cases, and add what is left to `gathered`."""
    clue = clues.all[number]
    if narrow(clues, number, _reach_for(clue)):
        for place in range(clue.size):
            clues.gathered[clue.cells[place]] |= clues.primitives.now.masks[clue.cells[place]]


@routine
def _start_gathering(clues: Clues, clue: Clue) -> None:
    for place in range(clue.size):
        clues.gathered[clue.cells[place]] = 0


@routine
def _positions_in(geometry: Geometry, clue: Clue, unit: int) -> int:
    positions = 0
    for place in range(clue.size):
        cell = clue.cells[place]
        for kind in range(geometry.unit_counts[cell]):
            if geometry.units_of[cell][kind] == unit:
                positions |= 1 << geometry.positions[cell][kind]
    return positions


@routine
def _note_claims(board: Board, clues: Clues, technique: int, number: int, unit: int) -> bool:
    now, clue = board.now, clues.all[number]
    inside = _positions_in(now.geometry, clue, unit)
    if not now.open[unit] & ~inside:
        return False  # the clue's own cells show as much
    for digit in range(9):
        places = now.places[unit][digit]
        if SIZE[places] < 2 or places & ~inside:
            continue
        _start_gathering(clues, clue)
        for position in bits(places):
            lay_out(clues, now, clue)
            clues.primitives.now.masks[now.geometry.units[unit][position]] = 1 << digit
            _gather(clues, number)
        found = _draft_on(board, technique, clues, number)
        found.digits, found.units = 1 << digit, 1 << unit
        _drop_all_but(board, clue, clues.gathered)
        if note(board):
            return True
    return False


@routine
def claimed_digits(engine: Engine, technique: int) -> None:
    """If a unit can put a digit only in a clue's cells, the clue must be filled in a way that has the digit there."""
    board, clues = engine.searches[0].board, engine.clues
    for number in range(clues.count):
        clue, once, twice = clues.all[number], 0, 0
        if not _is_for(technique, board.now, clue):
            continue
        for place in range(clue.size):
            units = board.now.geometry.unit_sets[clue.cells[place]] if board.now.masks[clue.cells[place]] else 0
            once, twice = once | units, twice | once & units
        for unit in bits(twice):
            if _note_claims(board, clues, technique, number, unit):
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
        for number in range(clues.count):
            clue = clues.all[number]
            if not (_is_for(technique, now, clue) and _may_block(now, clue, cell)):
                continue
            _start_gathering(clues, clue)
            for digit in bits(now.masks[cell]):
                lay_out(clues, now, clue)
                for place in range(clue.size):
                    if sees(now.geometry, cell, clue.cells[place]):
                        clues.primitives.now.masks[clue.cells[place]] &= ~(1 << digit)
                _gather(clues, number)
            if _removes_any(now, clue, clues.gathered):
                involve(_draft_on(board, technique, clues, number), cell, PARTNER)
                _drop_all_but(board, clue, clues.gathered)
                if note(board):
                    return


@routine
def _link_candidate(web: Web, clues: Clues, now: Candidates, number: int, candidate: int) -> None:
    """Its rivals are whatever the clue removes at sight if it is true."""
    clue, sheet = clues.all[number], clues.primitives.now.masks
    lay_out(clues, now, clue)
    sheet[candidate // 9] = 1 << candidate % 9
    if not narrow(clues, number, AT_SIGHT):
        return
    for place in range(clue.size):
        cell = clue.cells[place]
        for digit in bits(now.masks[cell] & ~sheet[cell]):
            if not has_cell(web.rivals[candidate][digit], cell):
                add_cell(web.rivals[candidate][digit], cell)
                web.linking_clues[candidate][9 * cell + digit] = number


@routine
def add_clue_links(engine: Engine, _technique: int) -> None:
    """Add to each candidate's plain rivals those that one clue makes."""
    now, clues = engine.searches[0].board.now, engine.clues
    for number in range(clues.count):
        clue = clues.all[number]
        if 1 < open_cells(now, clue) <= (MOST_OPEN_FOR_LINKS if clue.sort & DRAWN else MOST_OPEN_IN_A_SUM):
            for place in range(clue.size):
                for digit in bits(now.masks[clue.cells[place]]):
                    _link_candidate(engine.web, clues, now, number, 9 * clue.cells[place] + digit)


@routine
def _note_common_rivals(board: Board, web: Web, technique: int, unit: int, digit: int) -> bool:
    geometry, places, has_room = board.now.geometry, board.now.places[unit][digit], True
    found = draft(board, technique, 1 << digit, 1 << unit)
    involve_all(geometry, found, unit, places, PLACE)
    for other in range(9):
        for half in range(2):
            common = -1
            for i in range(found.size):
                common &= web.rivals[9 * found.cells[i] + digit][other][half]
            for bit in bits(common):
                drop(board, HALF * half + bit, 1 << other)
                for i in range(found.size):
                    candidate, rival = 9 * found.cells[i] + digit, 9 * (HALF * half + bit) + other
                    has_room &= cite_link(web, geometry, found, candidate, rival)
    found.complexity = found.size + found.cited
    return has_room and found.cited > 0 and note(board)


@routine
def common_rivals(engine: Engine, technique: int) -> None:
    """A unit needs every digit, so a candidate that each of the digit's places there rules out is false."""
    board = engine.searches[0].board
    find_plain_rivals(engine.web, board.now)
    add_clue_links(engine, technique)
    for unit in range(board.now.geometry.unit_count):
        for digit in range(9):
            is_short = 1 < SIZE[board.now.places[unit][digit]] <= SIZE_OF[technique]
            if is_short and _note_common_rivals(board, engine.web, technique, unit, digit):
                return
