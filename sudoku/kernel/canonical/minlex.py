"""The row-minlex form: the least string that rearranging and relabelling can make, with a blank lowest.

It is built a row at a time, keeping every arrangement that ties for the least
so far. Columns that have been empty so far stay unordered, so a sparse grid
makes few arrangements. A solved grid has its first two rows made by `solved`.
"""

from ctypes import c_int64, c_uint16
from itertools import permutations, product

from sudoku.kernel.canonical.layout import LAST_LABEL, Arrangement, Bytes, Level, Workspace
from sudoku.kernel.canonical.solved import arrange_two_rows, is_solved
from sudoku.kernel.memory import Constants, assign, bits, routine
from sudoku.kernel.tables import SIZE

_ORDERS = list(permutations(range(3)))


def _best_orders(free: int, counts: tuple[int, ...]) -> int:
    """The orders of three stacks or columns, of which the first `free` may move, that put the fewest givens first.

    Those with none keep their order, since they stay free.
    """
    best = 0
    for number, order in enumerate(_ORDERS):
        moved = [(counts[i], 0 if counts[i] else i) for i in order[:free]]
        best |= (order[free:] == (0, 1, 2)[free:] and moved == sorted(moved)) << number
    return best


ORDERS = Constants(_ORDERS)
STACK_ORDERS = Constants(
    [[_best_orders(free, counts[::-1]) for counts in product(range(4), repeat=3)] for free in range(4)]
)
COLUMN_ORDERS = Constants(
    [[_best_orders(free, given[::-1]) for given in product(range(2), repeat=3)] for free in range(4)]
)
# The least that a stack can read, for its number of free columns and the places of its givens.
LEAST_VALUE = Constants(
    [
        [int("".join(sorted(f"{given:03b}"[::-1][:free])) + f"{given:03b}"[::-1][free:], 16) for given in range(8)]
        for free in range(4)
    ],
    c_uint16,
)
# A first row with no repeats is decided by how its givens fall in the stacks.
_COUNTS = [sorted((mask >> shift & 7).bit_count() for shift in (0, 3, 6)) for mask in range(512)]
FIRST_ROW_RANK = Constants([a << 4 | b << 2 | c for a, b, c in _COUNTS], c_uint16)
# After a set of rows of one grid: those that may come next.
_BANDS = [0b111 << shift for shift in (0, 3, 6)]
NEXT_ROWS = Constants([next((b for b in _BANDS if 0 < used & b < b), 511) & ~used for used in range(512)], c_int64)
UNSET, ALL_LINES = (1 << 36) - 1, (1 << 18) - 1
SOLVED = -1  # in place of a set of first lines
FIRST_ROW_WHEN_SOLVED = 0x123456789


@routine
def _relabel(labels: int, row: int, columns: int) -> int:
    """Read three columns of a row, naming new digits as they come. Return the labels, and above them what was read."""
    value = 0
    for i in range(3):
        digit = row >> 4 * (columns >> 4 * i & 15) & 15
        label = labels >> 4 * digit & 15
        new = (labels >> LAST_LABEL) + 1 if digit and not label else 0
        labels += new << 4 * digit | (new != 0) << LAST_LABEL
        value = value << 4 | label | new
    return value << 44 | labels


@routine
def _reorder(columns: int, order: int) -> int:
    first, second, third = ORDERS[order][0], ORDERS[order][1], ORDERS[order][2]
    return columns >> 4 * first & 15 | (columns >> 4 * second & 15) << 4 | (columns >> 4 * third & 15) << 8


@routine
def _given(givens: int, columns: int) -> int:
    return (
        givens >> (columns & 15) & 1
        | (givens >> (columns >> 4 & 15) & 1) << 1
        | (givens >> (columns >> 8 & 15) & 1) << 2
    )


@routine
def _keep(level: Level, value: int, columns: int, labels: int, used: int, free: int) -> None:
    if value < level.least:
        level.least, level.size = value, 0
    kept = level.arrangements[level.size]
    kept.columns, kept.labels, kept.used, kept.free = columns, labels, used, free
    level.size += 1


@routine
def _extend(level: Level, start: Arrangement, row: int, givens: int, used: int, columns: int) -> None:
    """Try a row under one order of the stacks, in each order of the free columns that could be least."""
    a, b, c = columns & 4095, columns >> 12 & 4095, columns >> 24
    free_a, free_b, free_c = start.free & 3, start.free >> 2 & 3, start.free >> 4
    given_a, given_b, given_c = _given(givens, a), _given(givens, b), _given(givens, c)
    free = SIZE[~given_a & (1 << free_a) - 1] | SIZE[~given_b & (1 << free_b) - 1] << 2
    free |= SIZE[~given_c & (1 << free_c) - 1] << 4
    names = (1 << 44) - 1
    for order_a in bits(COLUMN_ORDERS[free_a][given_a]):
        first = _reorder(a, order_a)
        read_a = _relabel(start.labels, row, first)
        for order_b in bits(COLUMN_ORDERS[free_b][given_b] if read_a >> 44 <= level.least >> 24 else 0):
            second = _reorder(b, order_b)
            read_b = _relabel(read_a & names, row, second)
            value = read_a >> 44 << 12 | read_b >> 44
            for order_c in bits(COLUMN_ORDERS[free_c][given_c] if value <= level.least >> 12 else 0):
                third = _reorder(c, order_c)
                read_c = _relabel(read_b & names, row, third)
                if value << 12 | read_c >> 44 <= level.least:
                    _keep(
                        level,
                        value << 12 | read_c >> 44,
                        first | second << 12 | third << 24,
                        read_c & names,
                        used,
                        free,
                    )


@routine
def _starts_too_high(start: Arrangement, givens: int, least: int) -> bool:
    """Whether a row's first stack has a digit before the least row has any, however its free columns are ordered."""
    return least >> 24 < LEAST_VALUE[start.free & 3][_given(givens, start.columns)]


@routine
def _try_row(space: Workspace, level: Level, start: Arrangement, line: int) -> None:
    row, givens, used, columns = space.rows[line], space.givens[line], start.used | 1 << line, start.columns
    if start.free & 15 != 15 and _starts_too_high(start, givens, level.least):
        return
    if not start.free:
        value, labels = 0, start.labels
        for stack in range(3):
            read = _relabel(labels, row, columns >> 12 * stack)
            value, labels = value << 12 | read >> 44, read & (1 << 44) - 1
            if value > level.least >> 12 * (2 - stack):
                return
        _keep(level, value, columns, labels, used, 0)
    elif start.free & 15 != 15:
        _extend(level, start, row, givens, used, columns)
    else:
        counts = 0
        for stack in range(3):
            counts |= SIZE[_given(givens, columns >> 12 * stack)] << 2 * stack
        for order in bits(STACK_ORDERS[2 + (start.free == 63)][counts]):
            moved = 0
            for stack in range(3):
                moved |= (columns >> 12 * ORDERS[order][stack] & 4095) << 12 * stack
            _extend(level, start, row, givens, used, moved)


@routine
def _load(space: Workspace, cells: Bytes, start: int) -> int:
    """Read a grid both ways. Return the set of rows and columns that could come first, or SOLVED."""
    has_repeats, least, firsts = False, 64, 0
    for line in range(18):
        row = givens = digits = 0
        for i in range(9):
            digit = cells[start + (9 * line + i if line < 9 else 9 * i + line - 9)]
            row, givens, digits = row | digit << 4 * i, givens | (digit != 0) << i, digits | 1 << digit
        space.rows[line], space.givens[line] = row, givens
        has_repeats |= SIZE[digits >> 1] != SIZE[givens]
        rank = FIRST_ROW_RANK[givens]
        firsts, least = (firsts if rank >= least else 0) | (rank <= least) << line, min(least, rank)
    if has_repeats:
        return ALL_LINES
    is_full = least == FIRST_ROW_RANK[511]
    return SOLVED if is_full and is_solved(space) else firsts


@routine
def _is_like_earlier(space: Workspace, line: int, used: int) -> bool:
    """Whether an unused row above it in its band, or an unused band above its own, is the same and stands for it."""
    for other in range(line - line % 3, line):
        if space.rows[other] == space.rows[line] and not used >> other & 1:
            return True
    band = line - line % 3
    for other in range(line - line % 9, band if not used >> band & 7 else 0, 3):
        alike = 0
        for i in range(3):
            alike += space.rows[other + i] == space.rows[band + i]
        if alike == 3 and not used >> other & 7:
            return True
    return False


@routine
def _drop_swapped_twins(space: Workspace, level: Level) -> None:
    """Of arrangements that only swap equal columns of a stack, keep one. Only a grid with repeats has any."""
    kept = 0
    for i in range(level.size):
        found, is_sorted = level.arrangements[i], True
        columns = 0 if found.used > 511 else 9
        for place in (0, 4, 12, 16, 24, 28):
            one, other = found.columns >> place & 15, found.columns >> place + 4 & 15
            is_sorted &= one < other or space.rows[columns + one] != space.rows[columns + other]
        assign(level.arrangements[kept], found)
        kept += is_sorted
    level.size = kept


@routine
def _write_row(forms: Bytes, start: int, row: int) -> None:
    for column in range(9):
        forms[start + column] = row >> 32 - 4 * column & 15


@routine
def minlex(space: Workspace, cells: Bytes, forms: Bytes, start: int) -> None:
    firsts = _load(space, cells, start)
    before, level = space.levels[0], space.levels[1]
    before.least = UNSET
    if firsts == SOLVED:
        arrange_two_rows(space, before)
        _write_row(forms, start, FIRST_ROW_WHEN_SOLVED)
        _write_row(forms, start + 9, before.least)
    else:
        _keep(before, 0, 0x876543210, 0, 0, 63)
    for row in range(2 if firsts == SOLVED else 0, 9):
        level.least = UNSET
        for i in range(before.size):
            so_far = before.arrangements[i]
            shift = 9 if so_far.used > 511 else 0
            for line in bits(NEXT_ROWS[so_far.used >> shift] << shift if row else firsts):
                if (space.givens[line] and firsts != ALL_LINES) or not _is_like_earlier(space, line, so_far.used):
                    _try_row(space, level, so_far, line)
        _write_row(forms, start + 9 * row, level.least)
        if firsts == ALL_LINES:
            _drop_swapped_twins(space, level)
        before, level = level, before
