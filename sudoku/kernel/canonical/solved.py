"""The first two rows of a solved grid's form.

Any of the 18 lines reads 123456789 under any of the 1,296 orders of the columns, so the first row alone would leave
every arrangement tied. The second row decides, and only by where each of its digits stands in the first: the *source*
of a column is the column in which the first row has the second row's digit.

    column       0 1 2  3 4 5  6 7 8
    first row    5 3 4  6 7 8  9 1 2    reads 123 456 789
    second row   6 7 2  1 9 5  3 4 8    reads 459 871 236, which is each source plus 1
    source       3 4 8  7 6 0  1 2 5

Another *order* puts other columns in the nine *places*, and so makes the second row read otherwise. Whatever the two
rows are, the least that it can read is one of only 15 rows. So the work is done backwards, and once. A *way* is one of
those 15 with one of the orders, and a hash table leads from the sources that a pair of rows has to the ways that fit
them. A way's number is `1296 * row + order`.
"""

from ctypes import c_int64
from itertools import permutations, product

from sudoku.kernel.canonical.layout import (
    BUCKET_BITS,
    LAST_LABEL,
    NO_WAY,
    ORDER_COUNT,
    WAYS,
    Level,
    Ways,
    Workspace,
)
from sudoku.kernel.memory import Constants, routine

# As they read, in rising order. A test derives them.
# fmt: off
LEAST_SECOND_ROWS = Constants([
    0x456789123, 0x456789132, 0x456789231, 0x457189236, 0x457189263,
    0x457189326, 0x457189623, 0x457189632, 0x457289163, 0x457289613,
    0x457289631, 0x457389612, 0x457389621, 0x457893612, 0x457893621,
], c_int64)
# fmt: on
_ORDERS_OF_THREE = list(permutations(range(3)))
_ORDERS = [
    [3 * stack + column for stack, columns in zip(stacks, within, strict=True) for column in columns]
    for stacks in _ORDERS_OF_THREE
    for within in product(_ORDERS_OF_THREE, repeat=3)
]
# Each has a field for each place, with the column that goes there.
PACKED_ORDERS = Constants(
    [sum(column << 4 * place for place, column in enumerate(order)) for order in _ORDERS], c_int64
)
EVERY_DIGIT = 0b1111111110  # a bit for each of 1 to 9
MIXER = 0x61C8864680B583EB  # an odd number whose multiples have well spread high bits


@routine
def _field(fields: int, place: int) -> int:
    return (fields >> (4 * place)) & 15


@routine
def is_solved(space: Workspace) -> bool:
    """For a full grid whose rows and columns have no repeats: whether its boxes have none either."""
    for box in range(9):
        digits = 0
        for row in range(3):
            for column in range(3):
                digits |= 1 << _field(space.rows[box // 3 * 3 + row], box % 3 * 3 + column)
        if digits != EVERY_DIGIT:
            return False
    return True


@routine
def _bucket(sources: int) -> int:
    return (sources * MIXER >> (64 - BUCKET_BITS)) & ((1 << BUCKET_BITS) - 1)


@routine
def _list_ways(ways: Ways) -> None:
    for bucket in range(1 << BUCKET_BITS):
        ways.first[bucket] = NO_WAY
    for way in range(WAYS):
        second_row, columns = LEAST_SECOND_ROWS[way // ORDER_COUNT], PACKED_ORDERS[way % ORDER_COUNT]
        sources = 0
        for place in range(9):
            digit = _field(second_row, 8 - place)  # a row as it reads has its first place in the highest field
            source = _field(columns, digit - 1)  # since the first row reads 1 in place 0, and so on
            sources |= source << (4 * _field(columns, place))
        bucket = _bucket(sources)
        ways.sources[way], ways.next[way], ways.first[bucket] = sources, ways.first[bucket], way
    ways.are_listed = True


@routine
def _keep_way(level: Level, way: int, top_row: int, used: int) -> None:
    second_row, columns = LEAST_SECOND_ROWS[way // ORDER_COUNT], PACKED_ORDERS[way % ORDER_COUNT]
    if second_row < level.least:
        level.least, level.size = second_row, 0
    kept = level.arrangements[level.size]
    level.size += 1
    labels = 9 << LAST_LABEL
    for place in range(9):
        labels |= (place + 1) << (4 * _field(top_row, _field(columns, place)))
    kept.columns, kept.labels, kept.used, kept.free = columns, labels, used, 0


@routine
def _try_pair(space: Workspace, level: Level, top: int, under: int, columns_of_digits: int) -> None:
    """Keep the ways that fit two rows, unless the second reads higher than that of a pair before."""
    ways, sources = space.ways, 0
    for column in range(9):
        sources |= _field(columns_of_digits, _field(space.rows[under], column)) << (4 * column)
    way = ways.first[_bucket(sources)]
    while way != NO_WAY:
        if ways.sources[way] == sources:
            if LEAST_SECOND_ROWS[way // ORDER_COUNT] > level.least:
                return  # all the ways that fit have the same second row
            _keep_way(level, way, space.rows[top], (1 << top) | (1 << under))
        way = ways.next[way]


@routine
def arrange_two_rows(space: Workspace, level: Level) -> None:
    """Fill the level with every arrangement that makes the least second row."""
    if not space.ways.are_listed:
        _list_ways(space.ways)
    for top in range(18):
        columns_of_digits = 0
        for column in range(9):
            columns_of_digits |= column << (4 * _field(space.rows[top], column))
        band = top - top % 3
        for under in range(band, band + 3):
            if under != top:
                _try_pair(space, level, top, under, columns_of_digits)
