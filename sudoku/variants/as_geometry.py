"""A variant's rules as a `Geometry`, for the techniques. Each rule states itself just as it does to the search."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from sudoku.geometry import CLASSIC, Apart, CellList, Clue, Geometry, cell_set
from sudoku.grid import BOXES
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.terms import CAGE, FIRST_BOX, MOST_UNITS, OTHER_RULE
from sudoku.variants.groupings import regions_of
from sudoku.variants.hidden_clues import hidden_clues
from sudoku.variants.kinds import KINDS, SINGLE_CELL_KINDS
from sudoku.variants.lowering.model import Equation, Model
from sudoku.variants.lowering.primitives import Pair, Primitives
from sudoku.variants.naming import name_of_region, name_of_rule, name_of_unit
from sudoku.variants.rule import Rule

GEOMETRIES_KEPT = 16
SAME_DIGIT = tuple(BIT[1:])


class Statements(NamedTuple):
    """All that one rule has stated to a model."""

    rule: Rule
    different: list[CellList]
    equations: list[Equation]
    primitives: Primitives  # the rest


class Recorder(Model):
    """A model that keeps each rule's statements apart."""

    def __init__(self, rules: Sequence[Rule]) -> None:
        self.different: list[CellList] = []
        super().__init__([ALL_DIGITS] * 81, rules)

    def differ(self, cells: CellList) -> None:
        super().differ(cells)
        self.different.append(cells)

    def statements_of(self, rule: Rule) -> Statements:
        self.different, self.equations = [], []
        self.pairs, self.groups, self.twins, self.automata = [], [], [], []
        KINDS[rule.kind].lower(self, rule)
        own = Primitives([ALL_DIGITS], [], [], self.pairs, self.groups, [], self.twins, self.automata)
        return Statements(rule, self.different, self.equations, own)


def _one_by_one(rules: Sequence[Rule]) -> Iterator[Rule]:
    """A rule that holds for each of its cells alone becomes a rule for each."""
    for rule in rules:
        if rule.kind in SINGLE_CELL_KINDS:
            yield from (rule._replace(cells=(cell,)) for cell in rule.cells)
        else:
            yield rule


@lru_cache(GEOMETRIES_KEPT)
def geometry_of(rules: tuple[Rule, ...]) -> Geometry:
    regions = regions_of(rules)
    names = CLASSIC.unit_names[FIRST_BOX:] if regions == BOXES else list(map(name_of_region, regions))
    geometry, model = Geometry(regions, names, rules), Recorder(rules)
    stated = list(map(model.statements_of, _one_by_one(rules)))
    geometry.allowed = model.masks
    _add_units(geometry, stated)
    for own in stated:
        _add_peers(geometry, own)
        if not own.rule.cells:
            for pair in own.primitives.pairs:
                _add_bars(geometry, pair)
    geometry.find_clues = partial(_clues, geometry, model, stated)
    return geometry


def _add_units(geometry: Geometry, stated: list[Statements]) -> None:
    known = {members for members, _ in geometry.apart}
    for rule, cells in ((own.rule, cells) for own in stated for cells in own.different if len(cells) == 9):
        members = cell_set(cells)
        if members.bit_count() == 9 and members not in known and len(geometry.units) < MOST_UNITS:
            known.add(members)
            geometry.units.append(cells)
            geometry.unit_names.append(name_of_unit(rule, cells))
            geometry.apart.append(Apart(members, geometry.unit_names[-1]))


def _add_peers(geometry: Geometry, own: Statements) -> None:
    """Peers that share a row or a column need no bar."""
    name = name_of_rule(own.rule) if own.different else ""
    for cells in own.different:
        geometry.apart.append(Apart(cell_set(cells), name))
        for cell in cells:
            for other in cells:
                if cell // 9 != other // 9 and cell % 9 != other % 9:
                    _bar(geometry, cell, other, SAME_DIGIT)


def _add_bars(geometry: Geometry, pair: Pair) -> None:
    """A rule of the whole grid, such as non-consecutive, is second nature to a player, and takes no step."""
    _bar(geometry, pair.first, pair.second, _barred(pair.relation, is_reversed=False))
    _bar(geometry, pair.second, pair.first, _barred(pair.relation, is_reversed=True))


@lru_cache(GEOMETRIES_KEPT)
def _barred(relation: tuple[int, ...], is_reversed: bool) -> tuple[int, ...]:
    if not is_reversed:
        return tuple(ALL_DIGITS & ~allowed for allowed in relation)
    return tuple(sum(1 << first for first in range(9) if not relation[first] & bit) for bit in SAME_DIGIT)


def _bar(geometry: Geometry, cell: int, other: int, masks: tuple[int, ...]) -> None:
    known = geometry.bars[cell].setdefault(other, masks)
    if known is not masks:
        geometry.bars[cell][other] = tuple(old | new for old, new in zip(known, masks, strict=True))


def _clues(geometry: Geometry, model: Model, stated: list[Statements]) -> list[Clue]:
    drawn = [clue for own in stated for clue in _drawn_clues(model, own)]
    return drawn + hidden_clues(geometry, model, drawn)


def _drawn_clues(model: Model, own: Statements) -> list[Clue]:
    """A rule of the whole grid gives a clue for each pair of cells. Any other gives one, if it does more than bar."""
    rule, _, equations, primitives = own
    name = name_of_rule(rule)
    if not rule.cells:
        return [
            Clue(OTHER_RULE, (pair.first, pair.second), primitives._replace(pairs=[pair]), rule, name)
            for pair in primitives.pairs
        ]
    primitives = Primitives(*map(list.copy, primitives))  # type: ignore[arg-type]
    for equation in equations:
        model.add_equation(primitives, equation)
    if not any(primitives.narrowers):
        return []
    paired = [cell for pair in primitives.pairs for cell in (pair.first, pair.second)]
    cells = tuple(dict.fromkeys([*rule.cells, *paired]))
    if rule.kind == "cage":
        return [Clue(CAGE, cells, primitives, rule, name, total=rule.numbers[0])]
    only = equations[0] if len(equations) == 1 else None
    total = only.total if only and only.weights == dict.fromkeys(cells, 1) else None
    return [Clue(OTHER_RULE, cells, primitives, rule, name, total=total, equation=only)]
