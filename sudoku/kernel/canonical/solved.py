"""The first two rows of a solved grid's form.

Any row reads 123456789 under any order of the columns, so the first row alone would leave 23,328 ties. The second row
decides, and only by where each of its digits stands in the first: the *source* of a column is the column in which the
first row has the second row's digit. The least second row starts with 4 and 5, which leaves few orders to try.
"""

from sudoku.kernel.canonical.layout import LAST_LABEL, Level, Workspace
from sudoku.kernel.memory import Constants, routine

STACK_OF = Constants([column // 3 for column in range(9)])
# For each column, the other two of its stack.
BESIDE = Constants([[column // 3 * 3 + (column + step) % 3 for step in (1, 2)] for column in range(9)])
EVERY_DIGIT = 0b1111111110  # a bit for each of 1 to 9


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
def _three(first: int, second: int, third: int) -> int:
    return first | (second << 4) | (third << 8)


@routine
def _try_order(level: Level, top_row: int, sources: int, used: int, columns: int) -> None:
    """Keep this order of the columns if the second row reads no higher under it than under any so far."""
    names = value = 0  # a column's name is what the first row reads there
    for place in range(9):
        names |= (place + 1) << (4 * _field(columns, place))
    for place in range(9):
        value = (value << 4) | _field(names, _field(sources, _field(columns, place)))
    if value > level.least:
        return
    if value < level.least:
        level.least, level.size = value, 0
    kept = level.arrangements[level.size]
    level.size += 1
    kept.columns, kept.labels, kept.used, kept.free = columns, 9 << LAST_LABEL, used, 0
    for column in range(9):
        kept.labels |= _field(names, column) << (4 * _field(top_row, column))


@routine
def _try_start(level: Level, top_row: int, sources: int, used: int, first: int, second: int, third: int) -> None:
    """Try the orders that start with these columns. The sources of the first two must come next, to read 4 and 5."""
    fourth, fifth, third_source = _field(sources, first), _field(sources, second), _field(sources, third)
    sixth = BESIDE[fourth][0] + BESIDE[fourth][1] - fifth
    starts_with_456 = third_source == sixth
    # The first four digits of the second row. If the fourth's source is in the last stack, it is at least 7.
    fourth_source = _field(sources, fourth)
    fourth_digit = 7 - 6 * (fourth_source == first) - 5 * (fourth_source == second) - 4 * (fourth_source == third)
    if (0x4560 if starts_with_456 else 0x4570) + fourth_digit > level.least >> 20:
        return
    six_columns = _three(first, second, third) | (_three(fourth, fifth, sixth) << 12)
    last_stack = 3 - STACK_OF[first] - STACK_OF[fourth]
    for seventh in range(3 * last_stack, 3 * last_stack + 3):
        if starts_with_456 or seventh == third_source:
            one, other = BESIDE[seventh][0], BESIDE[seventh][1]
            _try_order(level, top_row, sources, used, six_columns | (_three(seventh, one, other) << 24))
            _try_order(level, top_row, sources, used, six_columns | (_three(seventh, other, one) << 24))


@routine
def _try_pair(space: Workspace, level: Level, top: int, under: int, columns_of_digits: int) -> None:
    sources = 0
    for column in range(9):
        sources |= _field(columns_of_digits, _field(space.rows[under], column)) << (4 * column)
    used = (1 << top) | (1 << under)
    for third in range(9):
        one, other = BESIDE[third][0], BESIDE[third][1]
        if STACK_OF[_field(sources, one)] == STACK_OF[_field(sources, other)]:
            _try_start(level, space.rows[top], sources, used, one, other, third)
            _try_start(level, space.rows[top], sources, used, other, one, third)


@routine
def arrange_two_rows(space: Workspace, level: Level) -> None:
    """Fill the level with every arrangement that makes the least second row."""
    for top in range(18):
        columns_of_digits = 0
        for column in range(9):
            columns_of_digits |= column << (4 * _field(space.rows[top], column))
        band = top - top % 3
        for under in range(band, band + 3):
            if under != top:
                _try_pair(space, level, top, under, columns_of_digits)
