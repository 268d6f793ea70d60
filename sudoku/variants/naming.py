"""What a step calls a variant's rules and units, so that a player can find each on the grid."""

from collections.abc import Iterable

from sudoku.geometry import CellList, Clue
from sudoku.grid import CELL_NAMES, UNIT_NAMES, UNITS
from sudoku.variants.groupings import DIAGONAL_DOWN, DIAGONAL_UP, SIGHT_LINES
from sudoku.variants.kinds import KINDS, TWO_CELLS
from sudoku.variants.looks import LINE_MARKS, OUTSIDE_MARKS, Mark
from sudoku.variants.rule import Rule
from sudoku.variants.statements import named
from sudoku.words import listed

DIAGONALS = {DIAGONAL_UP: "the rising diagonal", DIAGONAL_DOWN: "the falling diagonal"}


def name_of_region(cells: CellList) -> str:
    return f"the region of {CELL_NAMES[cells[0]]}"


def name_of_unit(rule: Rule, cells: CellList) -> str:
    """Of nine cells that a rule of the whole grid keeps different."""
    return DIAGONALS.get(cells) or f"the {KINDS[rule.kind].unit_noun} of {CELL_NAMES[cells[0]]}"


def names_of_rules(rules: Iterable[Rule]) -> dict[Rule, str]:
    """Rules that have one short name, but not the same cells, are each called by all of their cells."""
    short = {rule: name_of_rule(rule) for rule in rules}
    meanings: dict[str, set[CellList]] = {}
    for rule, name in short.items():
        meanings.setdefault(name, set()).add(rule.cells)
    return {
        rule: name if len(meanings[name]) == 1 else f"the {_noun_and_total(rule)} on {named(rule.cells, '-')}"
        for rule, name in short.items()
    }


def _noun_and_total(rule: Rule) -> str:
    kind = KINDS[rule.kind]
    has_total = rule.numbers and (kind.look.mark in (Mark.CAGE, *OUTSIDE_MARKS) or rule.kind == "sum")
    return f"{kind.noun} of {rule.numbers[0]}" if has_total else kind.noun


def name_of_rule(rule: Rule) -> str:
    """Such as "the cage of 15 at r1c2", "the arrow from r1c1 to r3c3", or "the anti-knight rule"."""
    kind = KINDS[rule.kind]
    if not rule.cells:
        return f"the {'diagonal' if kind.look.mark is Mark.DIAGONAL else kind.noun} rule"
    first, last, noun = CELL_NAMES[rule.cells[0]], CELL_NAMES[rule.cells[-1]], _noun_and_total(rule)
    if kind.cells == TWO_CELLS:
        return f"the {noun} between {first} and {last}"
    if kind.look.mark is Mark.PLAIN_CLUE and rule.cells in SIGHT_LINES:  # it reads the same from either end
        return f"the {noun} on {UNIT_NAMES[UNITS.index(tuple(sorted(rule.cells)))]}"
    if kind.look.mark in LINE_MARKS | OUTSIDE_MARKS and first != last:
        return f"the {noun} from {first} to {last}"
    return f"the {noun} at {CELL_NAMES[min(rule.cells)]}"


def _indexing(clue: Clue) -> str:
    """What one indexer says, with its own digit in place of a letter."""
    (cell, *_), pairs = clue.cells, clue.primitives.pairs
    place = [pair.second for pair in pairs].index(cell) + 1
    unit = UNIT_NAMES[UNITS.index(tuple(pair.second for pair in pairs))]
    return f"the digit there says which cell of {unit} has the {place}"


def _rule_of(clue: Clue) -> Rule:
    assert clue.rule, "only a clue that is drawn has a noun and a meaning"
    return clue.rule


def noun_of(clue: Clue) -> str:
    return KINDS[_rule_of(clue).kind].noun


def meaning_of(clue: Clue) -> str:
    """What a clue that is drawn says. A clone's pairs are left for the step to name, as it needs them."""
    rule = _rule_of(clue)
    look, members = KINDS[rule.kind].look, [CELL_NAMES[cell] for cell in clue.cells]
    if rule.kind == "cage":
        return f"{clue.name} has {listed(members)}" if len(members) > 1 else f"{clue.name} has just that cell"
    words = look.words.format(numbers=listed(rule.numbers) if rule.numbers else "")
    if look.statement and rule.kind != "clone":
        return f"by {clue.name}, {look.statement(rule)}"
    if look.mark is Mark.INDEXER:
        return f"by {clue.name}, {_indexing(clue)}"
    return f"by {clue.name}, {words}"
