"""Sums that follow from the others. They change no solution, but end hopeless branches far sooner.

An *area* of whole units has a known total, 45 for each. Take away the cages that lie
mostly in it, and what is left is an equation between the *innies*, its cells in none
of those cages, and the *outies*, the cells of those cages that stick out of it.
"""

from collections.abc import Iterator
from itertools import accumulate, combinations
from typing import NamedTuple

from sudoku.grid import COLUMNS, ROWS
from sudoku.variants.lowering.model import Model, cell_set, cells_in

P = dict(one=5, two=4, regs=3)


class Cage(NamedTuple):
    """Any cells with a known total."""

    members: int
    size: int
    total: int


def _cages(model: Model) -> list[Cage]:
    known = model.cages + [(tuple(weights), total) for weights, total in model.equations if {*weights.values()} == {1}]
    return [Cage(cell_set(cells), len(cells), total) for cells, total in known]


def _areas(model: Model) -> Iterator[int]:
    """Each unit, each run of rows or of columns, and any few regions."""
    yield from map(cell_set, model.units)
    for lines in (ROWS, COLUMNS):
        for first in range(9):
            yield from accumulate(map(cell_set, lines[first:]))
    regions = [cell_set(region) for region in model.regions]
    for size in range(2, P["regs"] + 1):
        yield from map(sum, combinations(regions, size))


def _leftover(area: int, cages: list[Cage]) -> tuple[int, int, int]:
    """The innies, the outies, and how much more the innies total."""
    covered, difference = 0, 45 * area.bit_count() // 9
    for members, size, total in cages:
        if members & area and 2 * (members & area).bit_count() > size and not members & covered:
            covered |= members
            difference -= total
    return area & ~covered, covered & ~area, difference


def add_derived_sums(model: Model) -> None:
    cages = _cages(model)
    if not cages:
        return
    known = {(cage.members, 0, cage.total) for cage in cages}
    for area in dict.fromkeys(_areas(model)):
        left, right, difference = _leftover(area, cages)
        if left < right:
            left, right, difference = right, left, -difference
        most = P["two"] if right else P["one"]
        if (left | right).bit_count() <= most and (left, right, difference) not in known:
            known.add((left, right, difference))
            model.balance(cells_in(left), cells_in(right), difference)
