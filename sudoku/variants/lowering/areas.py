"""The rule of 45 and the law of leftovers, for both the search and the hints.

An *area* of whole units has known digits. Take some *pieces* away from it: cages, or a jigsaw's regions. The *innies*
are the area's cells that are in no piece, and the *outies* are the pieces' cells outside the area. The totals of the
innies and the outies differ by a known amount. If the pieces are regions, both hold the same digits.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from sudoku.geometry import CellList, cell_set
from sudoku.terms import FIRST_COLUMN, FIRST_ROW

UNIT_TOTAL = 45
MOST_REGIONS = 3  # in an area


class Area(NamedTuple):
    members: int  # a bit for each cell
    units: tuple[int, ...]


class Piece(NamedTuple):
    """Any cells with a known total."""

    members: int
    size: int
    total: int


class Leftovers(NamedTuple):
    units: tuple[int, ...]  # of the area
    pieces: list[Piece]  # that were taken away
    innies: int  # a bit for each cell
    outies: int
    difference: int  # the innies' total minus the outies' total


def runs_of_lines(units: Sequence[CellList]) -> list[Area]:
    """Every run of adjacent rows, and of adjacent columns. `units` must start with the rows and the columns."""
    runs = [
        range(start, stop)
        for first in (FIRST_ROW, FIRST_COLUMN)
        for start in range(first, first + 9)
        for stop in range(start + 1, first + 10)
    ]
    return _areas_of(units, runs)


def _areas_of(units: Sequence[CellList], choices: Iterable[Iterable[int]]) -> list[Area]:
    members = list(map(cell_set, units))
    return [Area(sum([members[unit] for unit in chosen]), tuple(chosen)) for chosen in choices]


@lru_cache(64)
def areas(units: tuple[CellList, ...], regions: tuple[CellList, ...]) -> list[Area]:
    """Each unit, each run of lines, and each set of up to MOST_REGIONS regions, with no area listed twice.

    Every region must also be in `units`.
    """
    numbers = list(map(units.index, regions))
    some_regions = [chosen for count in range(2, MOST_REGIONS + 1) for chosen in combinations(numbers, count)]
    alone = [(unit,) for unit in range(len(units))]
    distinct: dict[int, Area] = {}
    for area in (*_areas_of(units, alone), *runs_of_lines(units), *_areas_of(units, some_regions)):
        distinct.setdefault(area.members, area)
    return list(distinct.values())


def mostly_within(area: Area, pieces: Iterable[Piece]) -> list[Piece]:
    """The pieces that lie more than half inside the area. Taking these away leaves the fewest innies and outies."""
    return [piece for piece in pieces if 2 * (piece.members & area.members).bit_count() > piece.size]


def leftovers(area: Area, pieces: Iterable[Piece]) -> Leftovers:
    """What is left of the area when these pieces are taken away. A piece that overlaps an earlier one is skipped."""
    covered, difference, taken = 0, UNIT_TOTAL * len(area.units), []
    for piece in pieces:
        if not piece.members & covered:
            covered |= piece.members
            difference -= piece.total
            taken.append(piece)
    return Leftovers(area.units, taken, area.members & ~covered, covered & ~area.members, difference)


def leftovers_of_regions(units: Sequence[CellList], regions: Sequence[CellList], most: int) -> list[Leftovers]:
    """Apply the law of leftovers, by comparing each run of lines with as many regions.

    Only results with at most `most` innies are kept, each once.
    """
    pieces = [Piece(cell_set(region), 9, UNIT_TOTAL) for region in regions]
    found: dict[int, Leftovers] = {}
    for area in runs_of_lines(units):
        left = leftovers(area, mostly_within(area, pieces))
        if left.difference == 0 and 0 < left.innies.bit_count() <= most:
            known = found.setdefault(left.innies | left.outies, left)
            if len(left.units) < len(known.units):
                found[left.innies | left.outies] = left
    return list(found.values())
