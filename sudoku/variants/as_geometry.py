"""A variant's rules as a `Geometry`, for the techniques. Each rule states itself just as it does to the search."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import permutations
from typing import NamedTuple

from sudoku.geometry import CLASSIC, Additions, Apart, Bars, CellList, Clue, Geometry, cell_set
from sudoku.grid import BOXES, COLUMNS, ROWS
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.terms import CAGE, FIRST_BOX, MOST_UNITS, OTHER_RULE
from sudoku.variants.groupings import regions_of
from sudoku.variants.hidden_clues import hidden_clues
from sudoku.variants.kinds import KINDS, SINGLE_CELL_KINDS
from sudoku.variants.lowering.model import Equation, Model
from sudoku.variants.lowering.primitives import Primitives, no_primitives
from sudoku.variants.naming import name_of_region, name_of_unit, names_of_rules
from sudoku.variants.rule import Rule

GEOMETRIES_KEPT = 16
SAME_DIGIT = tuple(BIT[1:])


class Statements(NamedTuple):
    """All that one rule has stated to a model."""

    rule: Rule
    name: str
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

    def statements_of(self, rule: Rule, name: str = "") -> Statements:
        self.different, self.equations = [], []
        self.pairs, self.groups, self.twins, self.automata = [], [], [], []
        KINDS[rule.kind].lower(self, rule)
        own = no_primitives()._replace(pairs=self.pairs, groups=self.groups, twins=self.twins, automata=self.automata)
        return Statements(rule, name, self.different, self.equations, own)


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
    model = Recorder(rules)
    rule_names = names_of_rules(_one_by_one(rules))
    stated = [model.statements_of(rule, rule_names[rule]) for rule in _one_by_one(rules)]
    apart = [Apart(cell_set(cells), _name_of(own, cells)) for own in stated for cells in own.different]
    units = _new_units(apart, [*ROWS, *COLUMNS, *regions])
    additions = Additions(rules, units, apart, _bars(stated), model.masks, partial(_clues, model, stated))
    return Geometry(regions, names, additions)


def _name_of(own: Statements, different: CellList) -> str:
    return name_of_unit(own.rule, different) if len(different) == 9 and not own.rule.cells else own.name


def _new_units(apart: list[Apart], known: list[CellList]) -> list[Apart]:
    """The groups of nine different cells that are not units already, as far as there is room."""
    old = set(map(cell_set, known))
    new: dict[int, Apart] = {}
    for group in apart:
        if group.members.bit_count() == 9 and group.members not in old:
            new.setdefault(group.members, group)
    return list(new.values())[: MOST_UNITS - len(known)]


def _bars(stated: list[Statements]) -> list[Bars]:
    """A digit is barred from its cell's peers. A rule of the whole grid, such as non-consecutive, bars digits too,
    since it is second nature to a player and deserves no step.
    """
    bars: list[Bars] = [{} for _ in range(81)]
    for own in stated:
        for cell, other in (pair for cells in own.different for pair in permutations(cells, 2)):
            if cell // 9 != other // 9 and cell % 9 != other % 9:  # or else their row or column does it
                _bar(bars[cell], other, SAME_DIGIT)
        for first, second, relation in () if own.rule.cells else own.primitives.pairs:
            _bar(bars[first], second, _barred(relation, is_reversed=False))
            _bar(bars[second], first, _barred(relation, is_reversed=True))
    return bars


@lru_cache(GEOMETRIES_KEPT)
def _barred(relation: tuple[int, ...], is_reversed: bool) -> tuple[int, ...]:
    if not is_reversed:
        return tuple(ALL_DIGITS & ~allowed for allowed in relation)
    return tuple(sum(1 << first for first in range(9) if not relation[first] & bit) for bit in SAME_DIGIT)


def _bar(bars: Bars, other: int, masks: tuple[int, ...]) -> None:
    known = bars.setdefault(other, masks)
    if known is not masks:
        bars[other] = tuple(old | new for old, new in zip(known, masks, strict=True))


def _clues(model: Model, stated: list[Statements], geometry: Geometry) -> list[Clue]:
    drawn = [clue for own in stated for clue in _drawn_clues(model, own)]
    return drawn + hidden_clues(geometry, model, drawn)


def _drawn_clues(model: Model, own: Statements) -> list[Clue]:
    """A rule of the whole grid gives a clue for each of its primitives. Any other gives one, unless it only bars."""
    rule, name, _, equations, primitives = own
    primitives = Primitives(*map(list.copy, primitives))  # type: ignore[arg-type]
    for equation in equations:
        model.add_equation(primitives, equation)
    if not rule.cells:
        return [Clue(OTHER_RULE, part.cells, part, rule, name) for part in primitives.each_alone()]
    if not any(primitives.narrowers):
        return []
    cells = tuple(dict.fromkeys([*rule.cells, *primitives.cells]))
    if rule.kind == "cage":
        return [Clue(CAGE, cells, primitives, rule, name, total=rule.numbers[0])]
    only = equations[0] if len(equations) == 1 else None
    total = only.total if only and only.weights == dict.fromkeys(cells, 1) else None
    return [Clue(OTHER_RULE, cells, primitives, rule, name, total=total, equation=only)]
