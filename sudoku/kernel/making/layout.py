"""What Python and the compiled code share.

A *cluster* is some cells whose digits differ. A *unit* is a cluster of nine, so it
holds every digit: a row, a column, a region, a diagonal or a window. A *region*
is a box, or what takes its place in a jigsaw.
"""

from ctypes import Structure, c_int64, c_uint8, c_uint16
from typing import Any

FIRST_REGION = 18  # the units start with the rows and the columns, and the regions come next
MOST_CLUSTERS = 256  # 33 units, 81 cages, and the innies and the outies of 69 areas
NO_CAGE = 255

Grid: Any = c_uint8 * 81


class CellList(Structure):
    """A list of up to nine cells."""

    _fields_ = (("size", c_uint8), ("cells", c_uint8 * 9))


class Cluster(Structure):
    _fields_ = (
        ("size", c_uint8),
        ("cells", c_uint8 * 9),
        ("total", c_uint16),  # of a cage
        ("needed", c_uint16),  # the digits that must stand in its open cells, if they are candidates there
        ("last_seen", c_uint16),  # the sum of a cage's masks when last narrowed. Any change makes it less.
    )


class Headway(Structure):
    """How far a grid has been solved."""

    _fields_ = (
        ("candidates", c_uint16 * 81),  # none for a cell that has its digit
        ("placed", c_uint16 * 81),  # a cell's digit as a mask, or 0 while the cell is open
        ("open_cells", c_uint16),
        ("is_broken", c_uint16),  # whether some unit has no place left for a digit, as after a bad guess
    )


class Guess(Structure):
    _fields_ = (("before", Headway), ("cell", c_uint16), ("untried", c_uint16))


class Made(Structure):
    """One puzzle. The cells of a region have the same number, and so do those of a cage."""

    _fields_ = (("solution", Grid), ("regions", Grid), ("cages", Grid))


class Workshop(Structure):
    """The rules of one kind of puzzle, and room to make one. A thread has its own."""

    _fields_ = (
        # Python sets these, and the units.
        ("is_jigsaw", c_int64),
        ("is_killer", c_int64),
        ("unit_count", c_int64),
        ("apart", CellList * 81),  # for each cell, those that differ from it though they may share no unit
        ("clusters", Cluster * MOST_CLUSTERS),  # the units, and then any cages
        # The rest belongs to the compiled code.
        ("cluster_count", c_int64),
        ("units_of", c_int64 * 81),  # for each cell, a bit for each unit that it is in
        ("chance", c_int64),  # the state of the random numbers
        ("made", Made),
        ("now", Headway),
        ("guesses", Guess * 81),
        ("cage_digits", c_uint16 * 81),  # by a cage's number, the digits that it holds in the solution
    )
