"""The tables that the finders consult, worked out from the units and peers that Python has written."""

from sudoku.kernel.logic.layout import HALF, Geometry
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.terms import FIRST_BOX, FIRST_COLUMN, FIRST_ROW


@routine
def _join_unit(geometry: Geometry, unit: int) -> None:
    for position in range(9):
        cell = geometry.units[unit][position]
        count = geometry.unit_counts[cell]
        geometry.units_of[cell][count], geometry.positions[cell][count] = unit, position
        geometry.unit_counts[cell] = count + 1
        geometry.unit_sets[cell] |= 1 << unit


@routine
def _list_units_and_peers(geometry: Geometry) -> None:
    for cell in range(81):
        geometry.unit_counts[cell] = geometry.unit_sets[cell] = count = 0
        for half in range(2):
            for i in bits(geometry.peer_sets[cell][half]):
                geometry.peers[cell][count] = HALF * half + i
                count += 1
        geometry.peer_counts[cell] = count
    first_added = FIRST_BOX + geometry.region_count
    for start, stop in ((FIRST_BOX, first_added), (FIRST_ROW, FIRST_BOX), (first_added, geometry.unit_count)):
        for unit in range(start, stop):
            _join_unit(geometry, unit)
    count = 0
    for start, stop in ((FIRST_BOX, geometry.unit_count), (FIRST_COLUMN, FIRST_BOX), (FIRST_ROW, FIRST_COLUMN)):
        for unit in range(start, stop):
            geometry.scan_order[count] = unit
            count += 1


@routine
def _list_segments(geometry: Geometry, unit: int) -> None:
    shared = geometry.shared[unit]
    for other in range(geometry.unit_count):
        shared[other] = 0
    for position in range(9):
        for other in bits(geometry.unit_sets[geometry.units[unit][position]]):
            shared[other] |= 1 << position
    count = 0
    for other in range(geometry.unit_count):
        geometry.segments[unit][count] = shared[other]
        count += other != unit and SIZE[shared[other]] > 1
    geometry.segment_counts[unit] = count


@routine
def _add_crossings(geometry: Geometry, start: int, stop: int, other_start: int, other_stop: int) -> None:
    """Add the crossings between the units of one range and the units of another."""
    for unit in range(start, stop):
        for other in range(other_start, other_stop):
            if other != unit and SIZE[geometry.shared[unit][other]] > 1:
                crossing = geometry.crossings[geometry.crossing_count]
                crossing[0], crossing[1] = unit, other
                geometry.crossing_count += 1


@routine
def derive_tables(geometry: Geometry) -> None:
    """Fill in the derived tables. Crossings are listed in Sudoku Explainer's order, on which scores depend."""
    count = geometry.unit_count
    _list_units_and_peers(geometry)
    for unit in range(count):
        _list_segments(geometry, unit)
    geometry.crossing_count = 0
    _add_crossings(geometry, FIRST_BOX, count, FIRST_COLUMN, FIRST_BOX)
    _add_crossings(geometry, FIRST_BOX, count, FIRST_ROW, FIRST_COLUMN)
    _add_crossings(geometry, FIRST_BOX, count, FIRST_BOX, count)
    geometry.first_line_crossing = geometry.crossing_count
    _add_crossings(geometry, FIRST_COLUMN, FIRST_BOX, FIRST_BOX, count)
    _add_crossings(geometry, FIRST_ROW, FIRST_COLUMN, FIRST_BOX, count)
