"""Statements that follow from the others. They change no solution, but end hopeless branches far sooner."""

from functools import reduce
from operator import or_

from sudoku.geometry import cell_set, cells_in
from sudoku.grid import BOXES
from sudoku.variants.lowering.areas import Piece, areas, leftovers, leftovers_of_regions, mostly_within
from sudoku.variants.lowering.joined import add_joined_sums
from sudoku.variants.lowering.model import Model
from sudoku.variants.lowering.primitives import MOST_RULES, MOST_SEARCH_UNITS

# Statements about more cells than these cost more time than they save.
MOST_IN_A_TOTAL, MOST_IN_A_DIFFERENCE, MOST_IN_A_TWIN = 5, 6, 6
MOST_DERIVED = 400  # one for each area and for each run of lines, and some joined sums


def _add_totals(model: Model) -> None:
    totals = model.cages + model.plain_sums()
    if not totals:
        return
    pieces = [Piece(cell_set(cells), len(cells), total) for cells, total in totals]
    known = {(piece.members, 0, piece.total) for piece in pieces}
    in_no_piece = ~reduce(or_, (piece.members for piece in pieces))
    for area in areas(tuple(model.units[:MOST_SEARCH_UNITS]), tuple(model.regions)):
        if (area.members & in_no_piece).bit_count() > MOST_IN_A_DIFFERENCE:
            continue  # those cells alone are too many, and this is far quicker to tell
        _, _, left, right, difference = leftovers(area, mostly_within(area, pieces))
        if left < right:  # one way round, so that no equation is stated twice
            left, right, difference = right, left, -difference
        most = MOST_IN_A_DIFFERENCE if right else MOST_IN_A_TOTAL
        if (left | right).bit_count() <= most and (left, right, difference) not in known:
            known.add((left, right, difference))
            model.balance(cells_in(left), cells_in(right), difference)


def _add_twins(model: Model) -> None:
    if model.regions != BOXES:
        for left in leftovers_of_regions(model.units, model.regions, MOST_IN_A_TWIN):
            model.match(cells_in(left.innies), cells_in(left.outies))


def derive(model: Model) -> None:
    """Add to a model what follows from it, unless that might not fit."""
    if len(model.groups) + len(model.equations) + len(model.twins) + MOST_DERIVED <= MOST_RULES:
        add_joined_sums(model)
        _add_totals(model)
        _add_twins(model)
