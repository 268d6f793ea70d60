"""What Python and the compiled code share. A row, or an order of columns, is nine 4-bit fields of one int."""

from ctypes import Structure, c_int16, c_int32, c_int64, c_uint8
from typing import Any

REARRANGEMENTS = 3_359_232
ORDER_COUNT = 6**4  # of the three stacks, and of the columns in each
SECOND_ROWS = 15  # in the table of `solved`, which says what a way is
WAYS, NO_WAY = SECOND_ROWS * ORDER_COUNT, -1
BUCKET_BITS = 15
KEY_WORDS = 6  # for a remembered form: 81 cells of 4 bits, then where it was first seen
NEW = -1
LAST_LABEL = 40  # the first bit of the field of `labels` that holds the last name given
SYMMETRY_BYTES = 81 + 10  # the cell that each cell is taken from, then what 0 and each digit become

# Arrays whose length only the caller knows.
Bytes: Any = c_uint8 * 1
Ints: Any = c_int64 * 1
Slots: Any = c_int32 * 1


class Arrangement(Structure):
    """One way to make the least rows so far."""

    _fields_ = (
        ("columns", c_int64),  # in their order, 12 bits a stack
        ("labels", c_int64),  # for each digit its new name or 0, and in an eleventh field the last name given
        ("used", c_int32),  # the set of rows taken, numbered 9 to 17 in the transposed grid
        ("free", c_int32),  # for each stack, in 2 bits: its leading columns that are still empty, and so in any order
    )


class Level(Structure):
    _fields_ = (("least", c_int64), ("size", c_int64), ("arrangements", Arrangement * REARRANGEMENTS))


class Ways(Structure):
    """The hash table of `solved`. The ways of a bucket are a linked list."""

    _fields_ = (
        ("are_listed", c_int64),
        ("first", c_int16 * (1 << BUCKET_BITS)),
        ("next", c_int16 * WAYS),
        ("sources", c_int64 * WAYS),
    )


class Workspace(Structure):
    _fields_ = (
        ("rows", c_int64 * 18),  # then the columns
        ("givens", c_int64 * 18),  # a mask of each one's filled places
        ("ways", Ways),
        ("levels", Level * 2),
    )
