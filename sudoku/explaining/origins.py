"""What a clue is called and what it says. A hidden clue is explained by the arithmetic that it follows from."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.explaining.names import capitalised, cells, units
from sudoku.geometry import Clue, cell_set, cells_in
from sudoku.grid import CELL_NAMES
from sudoku.terms import CAGE, DIFFERENCE, DRAWN, FIRST_BOX, LEFTOVERS, SPLIT_CAGE
from sudoku.variants.lowering.areas import Leftovers
from sudoku.variants.naming import meaning_of
from sudoku.words import listed


def added(members: Iterable[int]) -> str:
    return " + ".join([CELL_NAMES[cell] for cell in members])


def equation(clue: Clue) -> str:
    """The equation of a hidden sum, such as `r1c1 + r1c2 = 9`."""
    if clue.total is not None or not clue.leftovers:
        return f"{added(clue.cells)} = {clue.total}"
    _, _, innies, outies, difference = clue.leftovers
    greater, less = (innies, outies) if difference >= 0 else (outies, innies)
    more = f" + {abs(difference)}" if difference else ""
    return f"{added(cells_in(greater))} = {added(cells_in(less))}{more}"


def name_of(clue: Clue) -> str:
    if not clue.leftovers:
        return clue.name
    if clue.sort == LEFTOVERS:
        innies, outies = cells_in(clue.leftovers.innies), cells_in(clue.leftovers.outies)
        return f"the match of {cells(innies)} with {cells(outies)}"
    return f"the sum {equation(clue)}"


def place_of(clue: Clue, at: Position) -> str:
    """Where a player should look for the clue."""
    if clue.leftovers:
        return f"in {_area(clue.leftovers, at)}"
    if len(clue.cells) == 1:  # the clue's name might give the cell's digit away
        return f"at {cells(clue.cells)}"
    if clue.rule and not clue.rule.cells:
        return f"with {clue.name} at {cells(clue.cells)}"
    return f"with {clue.name}"


def _area(left: Leftovers, at: Position) -> str:
    names = units(at, left.units)
    is_long_run = len(left.units) > 2 and left.units[-1] < FIRST_BOX
    return f"{names.split()[0]} {left.units[0] % 9 + 1} to {left.units[-1] % 9 + 1}" if is_long_run else names


def _pieces(left: Leftovers, at: Position) -> tuple[str, str]:
    """Words for the pieces, and for the sum of their totals. Pieces are named unless they are cages with no overlap."""
    by_members = {cell_set(clue.cells): clue for clue in at.geometry.clues if clue.sort & DRAWN and clue.total}
    pieces = [by_members[piece.members] for piece in left.pieces]
    terms = [piece.total for piece in left.pieces]
    total = str(terms[0]) if len(terms) == 1 else f"{' + '.join(map(str, terms))} = {sum(terms)}"
    if all(piece.sort == CAGE for piece in pieces) and at.geometry.has_separate_cages:
        return "the cage" if len(terms) == 1 else "the cages", total
    return listed(piece.name for piece in pieces), total


def _rule_of_45(left: Leftovers, at: Position) -> str:
    """The argument by the rule of 45, without its conclusion, which the caller adds."""
    is_one = len(left.units) == 1
    it, area_total = "it" if is_one else "them", 45 * len(left.units)
    opening = f"{_area(left, at)} {'totals' if is_one else 'total'} {area_total}"
    pieces, total = _pieces(left, at)
    if not left.outies:
        return f"{opening}, and {pieces} inside {it} {total}"
    if not left.innies:
        return f"{opening}, and {pieces} covering {it} {total}, with {cells(cells_in(left.outies))} sticking out"
    return (
        f"{opening}, and {pieces} mostly inside {it} {total}, with {cells(cells_in(left.innies))} left out and "
        f"{cells(cells_in(left.outies))} sticking out"
    )


def _have_total(members: Sequence[int], total: int) -> str:
    return f"{CELL_NAMES[members[0]]} is {total}" if len(members) == 1 else f"{added(members)} = {total}"


def _law_of_leftovers(left: Leftovers, at: Position) -> str:
    regions = [CELL_NAMES[cells_in(piece.members)[0]] for piece in left.pieces]
    innies, outies = cells_in(left.innies), cells_in(left.outies)
    holds, region = ("holds", "region") if len(regions) == 1 else ("hold", "regions")
    match = "is the same digit as" if len(innies) == 1 else "hold the same digits as"
    return (
        f"{_area(left, at)} {holds} the same digits as the {region} of {listed(regions)}. "
        f"Leave out the cells that they share, and {cells(innies)} {match} {cells(outies)}"
    )


def origin(clue: Clue, at: Position) -> str:
    """What the clue says, and for a hidden clue also why that is so."""
    left, total = clue.leftovers, clue.total or 0
    if not left:
        return meaning_of(clue)
    if clue.sort == LEFTOVERS:
        return _law_of_leftovers(left, at)
    if clue.sort == DIFFERENCE:
        return f"{_rule_of_45(left, at)}, so {equation(clue)}"
    if clue.sort == SPLIT_CAGE:
        part = _have_total(cells_in(left.innies | left.outies), abs(left.difference))
        return f"{_rule_of_45(left, at)}, so {part}. Take that from {clue.name}, and {_have_total(clue.cells, total)}"
    return f"{_rule_of_45(left, at)}, so {_have_total(clue.cells, total)}"


class Stage(NamedTuple):
    """One part of a clue's origin, for a reader who is shown its cells."""

    text: str
    lit: Collection[int]  # the cells that the text is about
    behind: Collection[int] = ()  # the cells that it compares them with


def stages_of(clue: Clue, at: Position) -> list[Stage]:
    """A hidden clue's origin in stages: the area, its cages or regions, and what is left. A drawn clue has none."""
    if not (left := clue.leftovers):
        return []
    area = {cell for unit in left.units for cell in at.geometry.units[unit]}
    pieces = cells_in(sum([piece.members for piece in left.pieces]))
    told = _leftovers_in_stages(left, at) if clue.sort == LEFTOVERS else _sum_in_stages(clue, left, at)
    stages = [
        Stage(told[0], area),
        Stage(told[1], pieces, area),
        Stage(told[2], cells_in(left.innies | left.outies), area),
    ]
    if clue.sort == SPLIT_CAGE and clue.rule:
        rest = f"take that from {clue.name}, and {_have_total(clue.cells, clue.total or 0)}"
        stages.append(Stage(rest, clue.cells, clue.rule.cells))
    filled = [cell for cell in clue.cells if at.cells[cell]]
    blanks = [cell for cell in clue.cells if not at.cells[cell]]
    if clue.total is not None and filled and blanks:
        known = listed(f"{at.cells[cell]} in {CELL_NAMES[cell]}" for cell in filled)
        rest = f"with {known}, {_have_total(blanks, clue.total - sum([at.cells[cell] for cell in filled]))}"
        stages.append(Stage(rest, blanks, filled))
    return stages


def _sum_in_stages(clue: Clue, left: Leftovers, at: Position) -> tuple[str, str, str]:
    is_one, area_total = len(left.units) == 1, 45 * len(left.units)
    lie = "inside" if not left.outies else "mostly inside" if left.innies else "covering"
    pieces, total = _pieces(left, at)
    sums = sorted((area_total, area_total - left.difference), reverse=True)
    result = _have_total(cells_in(left.innies | left.outies), abs(left.difference)) if clue.total else equation(clue)
    return (
        f"{_area(left, at)} {'totals' if is_one else 'total'} {area_total}",
        f"{pieces} {lie} {'it' if is_one else 'them'} {'totals' if len(left.pieces) == 1 else 'total'} {total}",
        f"{sums[0]} - {sums[1]} = {abs(left.difference)}, so {result}",
    )


def _leftovers_in_stages(left: Leftovers, at: Position) -> tuple[str, str, str]:
    regions = [CELL_NAMES[cells_in(piece.members)[0]] for piece in left.pieces]
    innies, outies, is_one = cells_in(left.innies), cells_in(left.outies), len(regions) == 1
    match = "is the same digit as" if len(innies) == 1 else "hold the same digits as"
    return (
        f"{_area(left, at)} {'holds each digit once' if is_one else f'hold each digit {len(regions)} times'}",
        f"so {'does the region' if is_one else 'do the regions'} of {listed(regions)}",
        f"leave out the cells that they share, and {cells(innies)} {match} {cells(outies)}",
    )


def origin_lines(clues: Iterable[Clue], at: Position) -> list[str]:
    """A line for each hidden clue that says where it comes from, for a step that otherwise only names its clues."""
    return [f"{capitalised(origin(clue, at))}." for clue in clues if clue.leftovers]


def with_origins(text: str, found: Deduction, at: Position) -> str:
    """Add under a step's reason where its hidden clues come from. Neither `text` nor the result ends in a full stop."""
    lines = origin_lines(found.clues, at)
    return "\n".join([f"{text}.", *lines]).removesuffix(".")
