"""Statements that follow from the others. They change no solution, but end hopeless branches far sooner.

An *area* of whole units has known digits. Take away the cages or regions that lie mostly in it.
What is left are the *innies*, its cells in none of them, and the *outies*, their cells that stick
out of it. The totals of the two differ by a known amount, and for regions their digits are the same.
"""

from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import NamedTuple

from sudoku.grid import BOXES, COLUMNS, ROWS
from sudoku.variants.lowering.joined import add_joined_sums
from sudoku.variants.lowering.model import Model, cell_set, cells_in
from sudoku.variants.lowering.primitives import MOST_RULES, MOST_UNITS

UNIT_TOTAL = 45
MOST_REGIONS = 3  # in an area
# Statements about more cells than these cost more time than they save.
MOST_IN_A_TOTAL, MOST_IN_A_DIFFERENCE, MOST_IN_A_TWIN = 5, 6, 6
MOST_DERIVED = 400  # one for each area and for each run of lines, and some joined sums


class Piece(NamedTuple):
    """Any cells with a known total."""

    members: int
    size: int
    total: int


def _runs_of_lines() -> Iterator[int]:
    """Any rows that lie together, and likewise columns."""
    for lines in (ROWS, COLUMNS):
        for first in range(9):
            yield from accumulate(map(cell_set, lines[first:]))


def _areas(model: Model) -> Iterator[int]:
    yield from map(cell_set, model.units[:MOST_UNITS])
    yield from _runs_of_lines()
    regions = [cell_set(region) for region in model.regions]
    for count in range(2, MOST_REGIONS + 1):
        yield from map(sum, combinations(regions, count))


def _leftovers(area: int, pieces: list[Piece]) -> tuple[int, int, int]:
    """The innies, the outies, and how much more the innies total."""
    covered, difference = 0, UNIT_TOTAL * area.bit_count() // 9
    for members, size, total in pieces:
        if members & area and 2 * (members & area).bit_count() > size and not members & covered:
            covered |= members
            difference -= total
    return area & ~covered, covered & ~area, difference


def _add_totals(model: Model) -> None:
    totals = model.cages + model.plain_sums()
    if not totals:
        return
    pieces = [Piece(cell_set(cells), len(cells), total) for cells, total in totals]
    known = {(piece.members, 0, piece.total) for piece in pieces}
    for area in dict.fromkeys(_areas(model)):
        left, right, difference = _leftovers(area, pieces)
        if left < right:  # one way round, so that no equation is stated twice
            left, right, difference = right, left, -difference
        most = MOST_IN_A_DIFFERENCE if right else MOST_IN_A_TOTAL
        if (left | right).bit_count() <= most and (left, right, difference) not in known:
            known.add((left, right, difference))
            model.balance(cells_in(left), cells_in(right), difference)


def _add_twins(model: Model) -> None:
    """Players of jigsaws know this as the law of leftovers."""
    if model.regions == BOXES:
        return
    pieces = [Piece(cell_set(region), 9, UNIT_TOTAL) for region in model.regions]
    known = set()
    for area in _runs_of_lines():
        innies, outies, difference = _leftovers(area, pieces)
        if difference == 0 and 0 < innies.bit_count() <= MOST_IN_A_TWIN and innies | outies not in known:
            known.add(innies | outies)
            model.match(cells_in(innies), cells_in(outies))


def derive(model: Model) -> None:
    """Add to a model what follows from it, unless that might not fit."""
    if len(model.groups) + len(model.equations) + len(model.twins) + MOST_DERIVED <= MOST_RULES:
        add_joined_sums(model)
        _add_totals(model)
        _add_twins(model)
