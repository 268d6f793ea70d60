"""The board's geometry, its candidates, and the noting of deductions."""

from ctypes import c_int64, c_uint16

from sudoku import grid
from sudoku.kernel.logic.layout import MOST_DEDUCTIONS, NONE, Board, Candidates, Deduction
from sudoku.kernel.memory import Constants, bits, routine

ROWS, COLUMNS, BOXES = 0, 9, 18  # the first unit of each kind
_UNIT_SETS = [sum(1 << unit for unit in units) for units in grid.UNITS_OF]
_PEERS = [[peer for peer in range(81) if peer != cell and _UNIT_SETS[peer] & _UNIT_SETS[cell]] for cell in range(81)]

UNITS = Constants(grid.UNITS)
UNITS_OF = Constants([(box, row, column) for row, column, box in grid.UNITS_OF])
POSITIONS = Constants(
    [[grid.UNITS[unit].index(cell) for unit in UNITS_OF[cell]] for cell in range(81)]
)  # in each of those
UNIT_SET = Constants(_UNIT_SETS, c_int64)
PEERS = Constants(_PEERS)
SCAN_ORDER = Constants([*range(BOXES, 27), *range(COLUMNS, BOXES), *range(COLUMNS)])
# The positions of one unit that lie in another.
SHARED = Constants(
    [[sum(1 << i for i, cell in enumerate(one) if cell in other) for other in grid.UNITS] for one in grid.UNITS],
    c_uint16,
)
SIZE = Constants([mask.bit_count() for mask in range(512)])
LOWEST = Constants([max((mask & -mask).bit_length() - 1, 0) for mask in range(512)])


@routine
def sees(one: int, other: int) -> bool:
    return one != other and UNIT_SET[one] & UNIT_SET[other] != 0


@routine
def next_subset(subset: int, of: int, size: int) -> int:
    """The next larger mask with `size` of the bits in `of`, or 0."""
    subset = subset - of & of
    while subset and SIZE[subset] != size:
        subset = subset - of & of
    return subset


@routine
def remove(now: Candidates, cell: int, mask: int) -> None:
    for digit in bits(now.masks[cell] & mask):
        for kind in range(3):
            now.places[UNITS_OF[cell][kind]][digit] &= ~(1 << POSITIONS[cell][kind])
    now.masks[cell] &= ~mask


@routine
def apply(now: Candidates, deduction: Deduction) -> None:
    for i in range(deduction.count):
        remove(now, deduction.removed[i] >> 9, deduction.removed[i] & 511)
    if deduction.placed != NONE:
        cell, digit = deduction.placed // 9, deduction.placed % 9
        remove(now, cell, 511)
        for kind in range(3):
            unit = UNITS_OF[cell][kind]
            now.open[unit] &= ~(1 << POSITIONS[cell][kind])
            for position in bits(now.places[unit][digit]):
                remove(now, UNITS[unit][position], 1 << digit)


@routine
def draft(board: Board, technique: int, score: int, digits: int, units: int) -> Deduction:
    """Start a deduction. It is kept only if `note` finds that it does something."""
    new = board.log[board.found]
    new.technique, new.score, new.digits, new.units = technique, score, digits, units
    new.variant = new.complexity = new.extra = new.subset = new.cover = new.size = new.lead = new.count = 0
    new.rank = score
    new.placed = new.proof = NONE
    return new


@routine
def involve(deduction: Deduction, cell: int) -> None:
    deduction.cells[deduction.size] = cell
    deduction.size += 1


@routine
def involve_all(deduction: Deduction, unit: int, positions: int) -> None:
    for position in bits(positions):
        involve(deduction, UNITS[unit][position])


@routine
def drop(board: Board, cell: int, mask: int) -> None:
    """Have the draft remove those of these candidates that the cell has."""
    deduction = board.log[board.found]
    if board.now.masks[cell] & mask:
        deduction.removed[deduction.count] = cell << 9 | board.now.masks[cell] & mask
        deduction.count += 1


@routine
def drop_all(board: Board, unit: int, positions: int, mask: int) -> None:
    for position in bits(positions & 511):
        drop(board, UNITS[unit][position], mask)


@routine
def drop_seeing(board: Board, start: int, stop: int, mask: int) -> None:
    """Drop candidates from every cell that sees all of the draft's cells from `start` to `stop`."""
    cells = board.log[board.found].cells
    for i in range(20):
        peer, seen = PEERS[cells[start]][i], start + 1
        while seen < stop and sees(peer, cells[seen]):
            seen += 1
        if seen == stop:
            drop(board, peer, mask)


@routine
def note(board: Board) -> bool:
    """Keep the draft if it places or removes anything. Return whether the technique should stop."""
    deduction = board.log[board.found]
    if deduction.count == 0 and deduction.placed == NONE:
        return False
    board.found = min(board.found + 1, MOST_DEDUCTIONS)
    return not board.wants_all
