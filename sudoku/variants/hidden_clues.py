"""The clues that a puzzle implies but does not show: sums from the rule of 45, and a jigsaw's leftovers."""

from collections.abc import Iterator
from functools import lru_cache

from sudoku.geometry import CellList, Clue, Geometry, cell_set, cells_in
from sudoku.terms import CAGE, DIFFERENCE, INNIES, LEFTOVERS, OUTIES, SPLIT_CAGE
from sudoku.variants.groupings import SIDE_PAIRS
from sudoku.variants.lowering.areas import Area, Leftovers, Piece, areas, leftovers, leftovers_of_regions, mostly_within
from sudoku.variants.lowering.model import Equation, Model
from sudoku.variants.lowering.primitives import Twins, no_primitives

MOST_IN_A_SUM, MOST_IN_A_DIFFERENCE = 8, 6  # cells, filled or not
# One unit with more innies has only a small cage inside it, whose own combinations are the plainer way to the same.
MOST_INNIES_OF_A_UNIT = 5
# Where every cell is in a cage, an area of more lines gives the same sums as the few lines outside it.
MOST_LINES = 4
MOST_IN_A_TWIN = 6


def hidden_clues(geometry: Geometry, model: Model, drawn: list[Clue]) -> list[Clue]:
    sums = list(_sums(geometry, model, drawn))
    return [*sums, *_split_cages(model, drawn, sums), *_twins(geometry)]


def _sum(model: Model, sort: int, left: Leftovers | None, weights: dict[int, int], result: int) -> Clue:
    primitives, equation = no_primitives(), Equation(weights, result)
    model.add_equation(primitives, equation)
    total = None if sort == DIFFERENCE else result
    return Clue(sort, tuple(weights), primitives, leftovers=left, total=total, equation=equation)


@lru_cache(64)
def _areas_in_one_piece(units: tuple[CellList, ...], regions: tuple[CellList, ...]) -> list[Area]:
    """The smallest first. A player does not add up regions that lie apart."""
    beside = [0] * len(units)  # the cells that share a side with each unit's
    for number, unit in enumerate(map(set, units)):
        beside[number] = cell_set(
            cell for pair in SIDE_PAIRS if not unit.isdisjoint(pair) for cell in pair
        ) & ~cell_set(unit)
    joined = [
        area
        for area in areas(units, regions)
        if len(area.units) == 1 or all(beside[unit] & area.members for unit in area.units)
    ]
    return sorted(joined, key=lambda area: len(area.units))


def _all_leftovers(geometry: Geometry, pieces: list[Piece]) -> Iterator[Leftovers]:
    """Of each area, the smallest first: its innies, its outies, and the fewest cells that there can be of both."""
    is_all_caged = sum(piece.size for piece in pieces) == 81
    for area in _areas_in_one_piece(tuple(geometry.units), tuple(geometry.regions)):
        if is_all_caged and len(area.units) > MOST_LINES:
            break
        touching = [piece for piece in pieces if piece.members & area.members]
        mostly = mostly_within(area, touching)
        fewest = leftovers(area, mostly)
        if (fewest.innies | fewest.outies).bit_count() > MOST_IN_A_SUM:
            continue
        inside = leftovers(area, [piece for piece in mostly if not piece.members & ~area.members])
        if len(area.units) > 1 or inside.innies.bit_count() <= MOST_INNIES_OF_A_UNIT:
            yield inside
        yield leftovers(area, touching)
        if fewest.outies:
            yield fewest
        # A piece that lies just half in the area may as well be taken as left.
        halves = [piece for piece in touching if 2 * (piece.members & area.members).bit_count() == piece.size]
        if halves:
            yield leftovers(area, mostly + halves)


def _sums(geometry: Geometry, model: Model, drawn: list[Clue]) -> Iterator[Clue]:
    pieces = [Piece(cell_set(clue.cells), len(clue.cells), clue.total) for clue in drawn if clue.total is not None]
    known = {frozenset((piece.members, 0)) for piece in pieces}
    for left in _all_leftovers(geometry, pieces) if pieces else ():
        sides = frozenset((left.innies, left.outies))
        most = MOST_IN_A_DIFFERENCE if left.innies and left.outies else MOST_IN_A_SUM
        if not 0 < (left.innies | left.outies).bit_count() <= most or sides in known:
            continue
        known.add(sides)
        innies, outies = cells_in(left.innies), cells_in(left.outies)
        if innies and outies:
            weights = dict.fromkeys(innies, 1) | dict.fromkeys(outies, -1)
            yield _sum(model, DIFFERENCE, left, weights, left.difference)
        else:
            yield _sum(
                model, INNIES if innies else OUTIES, left, dict.fromkeys(innies or outies, 1), abs(left.difference)
            )


def _split_cages(model: Model, drawn: list[Clue], sums: list[Clue]) -> Iterator[Clue]:
    """If innies or outies lie within one cage, the rest of that cage has a known total too.

    The rest is often the outies of the same area. A player gets there more quickly by way of the cage.
    """
    known = {cell_set(clue.cells) for clue in (*drawn, *sums) if clue.total is not None and clue.sort != OUTIES}
    parts = [(cell_set(part.cells), part.total, part) for part in sums if part.total and len(part.cells) > 1]
    for cage in drawn:
        if cage.sort != CAGE or cage.total is None:
            continue
        members = cell_set(cage.cells)
        for inside, total, part in parts:
            if not inside & ~members and inside != members and members ^ inside not in known:
                known.add(members ^ inside)
                weights = dict.fromkeys(cells_in(members ^ inside), 1)
                rest = _sum(model, SPLIT_CAGE, part.leftovers, weights, cage.total - total)
                yield rest._replace(rule=cage.rule, name=cage.name)


def _twins(geometry: Geometry) -> Iterator[Clue]:
    if geometry.has_square_boxes:
        return
    for left in leftovers_of_regions(geometry.units, geometry.regions, MOST_IN_A_TWIN):
        innies, outies = cells_in(left.innies), cells_in(left.outies)
        yield Clue(LEFTOVERS, innies + outies, no_primitives()._replace(twins=[Twins(innies, outies)]), leftovers=left)
