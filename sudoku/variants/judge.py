"""What can be said of a puzzle's rules without a search: which of them a grid breaks, and what they are."""

from collections import Counter
from collections.abc import Sequence

from sudoku.grid import BOXES, UNIT_NAMES, UNITS, Cells
from sudoku.masks import Conflict
from sudoku.variants.checks import Breach, RuledGrid
from sudoku.variants.checks.groups import conflicts
from sudoku.variants.groupings import regions_of
from sudoku.variants.kinds import KINDS, SINGLE_CELL_KINDS
from sudoku.variants.naming import name_of_region
from sudoku.variants.rule import DRAWINGS, Rule
from sudoku.words import counted, listed


def broken_rules(cells: Cells, rules: Sequence[Rule]) -> list[Breach | Conflict]:
    """Each rule that the filled digits surely break, the classic ones first. On a full grid, this is exact."""
    grid = RuledGrid(cells, tuple(rules))
    units = list(zip(UNITS, UNIT_NAMES, strict=True))
    regions = regions_of(rules)
    if regions != BOXES:
        units[-len(BOXES) :] = [(region, name_of_region(region)) for region in regions]
    found = [conflict for unit, name in units for conflict in conflicts(unit, name, grid)]
    for rule in rules:
        found += KINDS[rule.kind].check(rule, grid)
    return list(dict.fromkeys(found))


def rules_applied(rules: Sequence[Rule]) -> list[str]:
    """The notes with which a variant's verdict ends."""
    notes = [f"rules applied: {summary(rules)}"]
    return [*notes, "its drawings and colours were not used"] if DRAWINGS in rules else notes


def summary(rules: Sequence[Rule]) -> str:
    """The rules that are applied, such as "27 cages and both diagonals". Drawings are not among them."""
    counts: Counter[str] = Counter()
    whole_grid = []
    for rule in rules:
        noun = KINDS[rule.kind].noun
        if rule.kind in SINGLE_CELL_KINDS:
            counts[noun] += len(rule.cells)
        elif rule.cells:
            counts[noun] += 1
        elif rule != DRAWINGS:
            whole_grid.append(noun)
    phrases = [counted(count, noun) for noun, count in counts.items()] + whole_grid
    return listed(phrases) if phrases else "the classic rules"
