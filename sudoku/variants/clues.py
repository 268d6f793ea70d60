"""A variant as the clues that a setter adds one by one, and the rules that are left when some are taken away.

A *clue* is a rule that has cells, such as a cage or a dot. Where one rule lists many cells and holds for each alone, as
`@odd` does, each cell is a clue. Rules of the whole grid and a jigsaw's regions are not clues.
"""

from collections.abc import Iterable

from sudoku.grid import CELL_NAMES
from sudoku.variants.groupings import DOTS, XV_MARKS
from sudoku.variants.kinds import KINDS, SINGLE_CELL_KINDS
from sudoku.variants.rule import Rule

# The negative constraints, and the kinds of mark that lift each from two neighbours.
LIFTED_BY = {"strict-white-dots": DOTS, "strict-black-dots": DOTS, "strict-kropki": DOTS, "strict-xv": XV_MARKS}
EXTREMES = ("maximum", "minimum")
NAMED_WITH_TOTAL = ("cage", "sum", "little-killer", "sandwich", "x-sum", "skyscraper")
NAMED_WITH_BOTH_CELLS = (*DOTS, *XV_MARKS, "greater")  # since one cell often has several
NAMED_WITH_DIRECTION = ("little-killer", "sandwich", "x-sum", "skyscraper")  # a corner has one each way


def clues_of(rules: Iterable[Rule]) -> list[Rule]:
    """Each clue once, as a rule of its own, in the order in which they were written."""
    clues = []
    for rule in rules:
        if rule.kind in SINGLE_CELL_KINDS:
            clues += [rule._replace(cells=(cell,)) for cell in rule.cells]
        elif rule.cells:
            clues.append(rule)
    return list(dict.fromkeys(clues))


def without_clue(rules: Iterable[Rule], clue: Rule) -> tuple[Rule, ...]:
    left = []
    for rule in rules:
        if rule.kind in SINGLE_CELL_KINDS and (rule.kind, rule.numbers) == (clue.kind, clue.numbers):
            if cells := tuple(cell for cell in rule.cells if cell not in clue.cells):
                left.append(rule._replace(cells=cells))
        elif rule != clue:
            left.append(rule)
    return tuple(dict.fromkeys(left))


def absence_has_meaning(clue: Rule, rules: Iterable[Rule]) -> bool:
    """Whether taking the clue away may state something new.

    Under strict dots, the lack of a dot is a statement. A cell that is no longer a maximum must be less than one
    beside it.
    """
    return clue.kind in EXTREMES or any(clue.kind in LIFTED_BY.get(rule.kind, ()) for rule in rules)


def name_of(clue: Rule) -> str:
    """Such as "the cage of 15 at r1c2"."""
    noun, first, last = KINDS[clue.kind].noun, CELL_NAMES[clue.cells[0]], CELL_NAMES[clue.cells[-1]]
    if clue.kind in NAMED_WITH_BOTH_CELLS:
        return f"the {noun} at {first}-{last}"
    total = f" of {clue.numbers[0]}" if clue.kind in NAMED_WITH_TOTAL and clue.numbers else ""
    end = f"-{last}" if clue.kind in NAMED_WITH_DIRECTION and last != first else ""
    return f"the {noun}{total} at {first}{end}"
