"""The board's candidates, and the noting of deductions."""

from ctypes import c_int32

from sudoku.kernel.logic.layout import (
    HALF,
    MASK_BITS,
    MOST_CITED,
    MOST_DEDUCTIONS,
    MOST_REMOVALS,
    NONE,
    Board,
    Candidates,
    CellSet,
    Deduction,
    Geometry,
    Rivals,
)
from sudoku.kernel.memory import Constants, bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import TECHNIQUES

ALL_POSITIONS = 0b111_111_111  # of a unit
# Columns of the table of techniques.
SCORE_OF = Constants([technique.score for technique in TECHNIQUES])
SIZE_OF = Constants([technique.size for technique in TECHNIQUES], c_int32)
OPTIONS_OF = Constants([technique.options for technique in TECHNIQUES], c_int32)
# When deductions are ranked for a player, each thing to explain has a cost, and a useful outcome earns a bonus.
PER_THING_TOLD, FOR_A_SINGLE, MOST_FOR_REMOVALS = 2, 6, 3


@routine
def has_cell(cells: CellSet, cell: int) -> bool:
    return cells[cell // HALF] >> cell % HALF & 1 == 1


@routine
def add_cell(cells: CellSet, cell: int) -> None:
    cells[cell // HALF] |= 1 << cell % HALF


@routine
def has_two(low: int, high: int) -> bool:
    """Whether a set of cells, given as its two halves, has at least two cells."""
    return low & low - 1 | high & high - 1 != 0 or (low != 0 and high != 0)


@routine
def sees(geometry: Geometry, one: int, other: int) -> bool:
    return has_cell(geometry.peer_sets[one], other)


@routine
def list_holders(now: Candidates, holders: Rivals) -> None:
    """For each digit, the cells that have it as a candidate."""
    for digit in range(9):
        holders[digit][0] = holders[digit][1] = 0
    for cell in range(81):
        for digit in bits(now.masks[cell]):
            add_cell(holders[digit], cell)


@routine
def next_subset(subset: int, of: int, size: int) -> int:
    """The next larger mask with `size` of the bits in `of`, or 0."""
    if SIZE[of] < size:
        return 0
    subset = subset - of & of
    while subset and SIZE[subset] != size:
        subset = subset - of & of
    return subset


@routine
def remove(now: Candidates, cell: int, mask: int) -> None:
    geometry = now.geometry
    for digit in bits(now.masks[cell] & mask):
        for nth in range(geometry.unit_counts[cell]):
            now.places[geometry.units_of[cell][nth]][digit] &= ~(1 << geometry.positions[cell][nth])
    now.masks[cell] &= ~mask


@routine
def apply(now: Candidates, deduction: Deduction) -> None:
    geometry = now.geometry
    for i in range(deduction.count):
        remove(now, deduction.removed[i] >> MASK_BITS, deduction.removed[i] & ALL_DIGITS)
    if deduction.placed != NONE:
        cell, digit = deduction.placed // 9, deduction.placed % 9
        remove(now, cell, ALL_DIGITS)
        now.filled[cell] = digit + 1
        for index in range(geometry.bar_starts[cell], geometry.bar_starts[cell + 1]):
            remove(now, geometry.bars[index].cell, geometry.bars[index].masks[digit])
        for nth in range(geometry.unit_counts[cell]):
            unit = geometry.units_of[cell][nth]
            now.open[unit] &= ~(1 << geometry.positions[cell][nth])
            for position in bits(now.places[unit][digit]):
                remove(now, geometry.units[unit][position], 1 << digit)


@routine
def draft(board: Board, technique: int, digits: int, units: int) -> Deduction:
    """Start a deduction. It is kept only if `note` finds that it does something."""
    new = board.log[board.found]
    new.technique, new.digits, new.units = technique, digits, units
    new.subtype = new.complexity = new.extras = new.subset = new.cover = new.size = new.count = new.cited = 0
    new.rank = new.score = SCORE_OF[technique]
    new.placed = new.proof = new.chain = NONE
    return new


@routine
def involve(deduction: Deduction, cell: int, role: int) -> None:
    deduction.cells[deduction.size], deduction.roles[deduction.size] = cell, role
    deduction.size += 1


@routine
def involve_all(geometry: Geometry, deduction: Deduction, unit: int, positions: int, role: int) -> None:
    for position in bits(positions):
        involve(deduction, geometry.units[unit][position], role)


@routine
def cite(deduction: Deduction, clue: int) -> bool:
    """Record that a deduction rests on a clue. Return False if there is no room for the clue."""
    for i in range(deduction.cited):
        if deduction.clues[i] == clue:
            return True
    if deduction.cited == MOST_CITED:
        return False
    deduction.clues[deduction.cited] = clue
    deduction.cited += 1
    return True


@routine
def drop(board: Board, cell: int, mask: int) -> None:
    """Add to the draft's removals the candidates in `mask` that the cell still has."""
    deduction = board.log[board.found]
    if board.now.masks[cell] & mask and deduction.count < MOST_REMOVALS:
        deduction.removed[deduction.count] = cell << MASK_BITS | board.now.masks[cell] & mask
        deduction.count += 1


@routine
def drop_all(board: Board, unit: int, positions: int, mask: int) -> None:
    geometry = board.now.geometry
    for position in bits(positions & ALL_POSITIONS):
        drop(board, geometry.units[unit][position], mask)


@routine
def drop_seeing(board: Board, role: int, mask: int) -> None:
    """Drop candidates from every cell that sees all of the draft's cells with this role."""
    geometry = board.now.geometry
    deduction, last = board.log[board.found], 0
    for i in range(deduction.size):
        if deduction.roles[i] == role:
            last = deduction.cells[i]
    for p in range(geometry.peer_counts[last]):
        peer = geometry.peers[last][p]
        sees_all = board.now.masks[peer] & mask != 0
        for i in range(deduction.size):
            sees_all = sees_all and (deduction.roles[i] != role or sees(geometry, peer, deduction.cells[i]))
        if sees_all:
            drop(board, peer, mask)


@routine
def gain(board: Board, deduction: Deduction) -> int:
    """What a deduction is worth: most if it places a digit or leaves a single, and a little for each removal."""
    geometry = board.now.geometry
    removals, leaves_single = 0, deduction.placed != NONE
    for i in range(deduction.count):
        cell, mask = deduction.removed[i] >> MASK_BITS, deduction.removed[i] & ALL_DIGITS
        removals += SIZE[mask]
        leaves_single |= SIZE[board.now.masks[cell] & ~mask] == 1
        for digit in bits(mask):
            for nth in range(geometry.unit_counts[cell]):
                leaves_single |= SIZE[board.now.places[geometry.units_of[cell][nth]][digit]] == 2
    for_removals = min(removals, MOST_FOR_REMOVALS)
    return FOR_A_SINGLE + for_removals if leaves_single else for_removals


@routine
def note(board: Board) -> bool:
    """Keep the draft if it places or removes anything. Return whether the technique should stop."""
    deduction = board.log[board.found]
    if deduction.count == 0 and deduction.placed == NONE:
        return False
    if board.weighs:
        deduction.rank = PER_THING_TOLD * max(deduction.complexity, deduction.size) - gain(board, deduction)
    board.best = min(board.best, deduction.rank)
    board.found = min(board.found + 1, MOST_DEDUCTIONS)
    return not board.wants_all
