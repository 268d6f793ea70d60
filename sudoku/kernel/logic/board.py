"""The board's geometry, its candidates, and the noting of deductions."""

from ctypes import c_int32, c_int64, c_uint16

from sudoku import grid
from sudoku.kernel.logic.layout import MASK_BITS, MOST_DEDUCTIONS, MOST_REMOVALS, NONE, Board, Candidates, Deduction
from sudoku.kernel.memory import Constants, bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import TECHNIQUES

ROWS, COLUMNS, BOXES = 0, 9, 18  # the first unit of each kind
ALL_POSITIONS = 0b111_111_111  # of a unit
_UNIT_SETS = [sum(1 << unit for unit in units) for units in grid.UNITS_OF]
_PEERS = [[peer for peer in range(81) if peer != cell and _UNIT_SETS[peer] & _UNIT_SETS[cell]] for cell in range(81)]

UNITS = Constants(grid.UNITS)
BOX_ROW_COLUMN = Constants([(box, row, column) for row, column, box in grid.UNITS_OF])
POSITIONS = Constants(
    [[grid.UNITS[unit].index(cell) for unit in BOX_ROW_COLUMN[cell]] for cell in range(81)]
)  # in each of those
UNIT_SET = Constants(_UNIT_SETS, c_int64)
PEERS = Constants(_PEERS)
SCAN_ORDER = Constants([*range(BOXES, 27), *range(COLUMNS, BOXES), *range(COLUMNS)])
# The positions of one unit that lie in another.
SHARED = Constants(
    [[sum(1 << i for i, cell in enumerate(one) if cell in other) for other in grid.UNITS] for one in grid.UNITS],
    c_uint16,
)
# Columns of the table of techniques.
SCORE_OF = Constants([technique.score for technique in TECHNIQUES])
SIZE_OF = Constants([technique.size for technique in TECHNIQUES])
OPTIONS_OF = Constants([technique.options for technique in TECHNIQUES], c_int32)
# In a rank for players, what each thing to tell costs, and what the outcome earns.
PER_THING_TOLD, FOR_A_SINGLE, MOST_FOR_REMOVALS = 2, 6, 3


@routine
def sees(one: int, other: int) -> bool:
    return one != other and UNIT_SET[one] & UNIT_SET[other] != 0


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
    for digit in bits(now.masks[cell] & mask):
        for kind in range(3):
            now.places[BOX_ROW_COLUMN[cell][kind]][digit] &= ~(1 << POSITIONS[cell][kind])
    now.masks[cell] &= ~mask


@routine
def apply(now: Candidates, deduction: Deduction) -> None:
    for i in range(deduction.count):
        remove(now, deduction.removed[i] >> MASK_BITS, deduction.removed[i] & ALL_DIGITS)
    if deduction.placed != NONE:
        cell, digit = deduction.placed // 9, deduction.placed % 9
        remove(now, cell, ALL_DIGITS)
        for kind in range(3):
            unit = BOX_ROW_COLUMN[cell][kind]
            now.open[unit] &= ~(1 << POSITIONS[cell][kind])
            for position in bits(now.places[unit][digit]):
                remove(now, UNITS[unit][position], 1 << digit)


@routine
def draft(board: Board, technique: int, digits: int, units: int) -> Deduction:
    """Start a deduction. It is kept only if `note` finds that it does something."""
    new = board.log[board.found]
    new.technique, new.digits, new.units = technique, digits, units
    new.subtype = new.complexity = new.extras = new.subset = new.cover = new.size = new.count = 0
    new.rank = new.score = SCORE_OF[technique]
    new.placed = new.proof = new.chain = NONE
    return new


@routine
def involve(deduction: Deduction, cell: int, role: int) -> None:
    deduction.cells[deduction.size], deduction.roles[deduction.size] = cell, role
    deduction.size += 1


@routine
def involve_all(deduction: Deduction, unit: int, positions: int, role: int) -> None:
    for position in bits(positions):
        involve(deduction, UNITS[unit][position], role)


@routine
def drop(board: Board, cell: int, mask: int) -> None:
    """Have the draft remove those of these candidates that the cell has."""
    deduction = board.log[board.found]
    if board.now.masks[cell] & mask and deduction.count < MOST_REMOVALS:
        deduction.removed[deduction.count] = cell << MASK_BITS | board.now.masks[cell] & mask
        deduction.count += 1


@routine
def drop_all(board: Board, unit: int, positions: int, mask: int) -> None:
    for position in bits(positions & ALL_POSITIONS):
        drop(board, UNITS[unit][position], mask)


@routine
def drop_seeing(board: Board, role: int, mask: int) -> None:
    """Drop candidates from every cell that sees all of the draft's cells with this role."""
    deduction, last = board.log[board.found], 0
    for i in range(deduction.size):
        if deduction.roles[i] == role:
            last = deduction.cells[i]
    for p in range(20):
        peer = PEERS[last][p]
        sees_all = board.now.masks[peer] & mask != 0
        for i in range(deduction.size):
            sees_all = sees_all and (deduction.roles[i] != role or sees(peer, deduction.cells[i]))
        if sees_all:
            drop(board, peer, mask)


@routine
def gain(board: Board, deduction: Deduction) -> int:
    """What a deduction is worth: most if it places a digit or leaves a single, and a little for each removal."""
    removals, leaves_single = 0, deduction.placed != NONE
    for i in range(deduction.count):
        cell, mask = deduction.removed[i] >> MASK_BITS, deduction.removed[i] & ALL_DIGITS
        removals += SIZE[mask]
        leaves_single |= SIZE[board.now.masks[cell] & ~mask] == 1
        for digit in bits(mask):
            for kind in range(3):
                leaves_single |= SIZE[board.now.places[BOX_ROW_COLUMN[cell][kind]][digit]] == 2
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
