"""The rules that a setter adds one by one, and those that are left when one is taken away.

A *local rule* is a rule that has cells, such as a cage or a dot. The manual calls it a clue. Where one rule lists many
cells and holds for each alone, as `@odd` does, each cell has a local rule. A jigsaw's regions are not local rules.
"""

from collections.abc import Iterable

from sudoku.variants.groupings import DOTS, XV_MARKS
from sudoku.variants.kinds import SINGLE_CELL_KINDS
from sudoku.variants.rule import Rule

# The negative constraints, and the kinds of mark that lift each from two neighbours.
LIFTED_BY = {"strict-white-dots": DOTS, "strict-black-dots": DOTS, "strict-kropki": DOTS, "strict-xv": XV_MARKS}
EXTREMES = ("maximum", "minimum")


def local_rules_of(rules: Iterable[Rule]) -> list[Rule]:
    """Each local rule once, as a rule of its own, in the order in which they were written."""
    found = []
    for rule in rules:
        if rule.kind in SINGLE_CELL_KINDS:
            found += [rule._replace(cells=(cell,)) for cell in rule.cells]
        elif rule.cells:
            found.append(rule)
    return list(dict.fromkeys(found))


def without_local_rule(rules: Iterable[Rule], local: Rule) -> tuple[Rule, ...]:
    left = []
    for rule in rules:
        if rule.kind in SINGLE_CELL_KINDS and (rule.kind, rule.numbers) == (local.kind, local.numbers):
            if cells := tuple(cell for cell in rule.cells if cell not in local.cells):
                left.append(rule._replace(cells=cells))
        elif rule != local:
            left.append(rule)
    return tuple(dict.fromkeys(left))


def absence_has_meaning(local: Rule, rules: Iterable[Rule]) -> bool:
    """Whether taking the local rule away may state something new.

    Under strict dots, the lack of a dot is a statement. A cell that is no longer a maximum must be less than one
    beside it.
    """
    return local.kind in EXTREMES or any(local.kind in LIFTED_BY.get(rule.kind, ()) for rule in rules)
