"""A rule of each kind, in the shape that a setter would give it, and a way to compare rules."""

from sudoku.variants.formats.pieces import regions_unless_boxes
from sudoku.variants.formats.text import read_rules
from sudoku.variants.groupings import WINDOWS
from sudoku.variants.kinds import KINDS, NO_CELLS, SINGLE_CELL_KINDS
from sudoku.variants.rule import Rule
from tests.variants.making import JIGSAW

A_BENT_LINE = "r2c2 r2c3 r3c4 r4c4"
ARGUMENTS = {
    "regions": JIGSAW,
    "cage": "15 r1c1 r1c2 r2c1",
    "extra-region": "r1c1 r1c2 r2c1",
    "sum": "15 r1c1 r5c5",
    "weighted-sum": "3 2 -1 r1c1 r5c5",
    "equal-sums": "1 2 r1c1 r5c5 r5c6",
    "clone": "r1c1 r1c2 r5c5 r5c6",
    "quadruple": "1 2 2 r3c3 r3c4 r4c3 r4c4",
    "candidates": "1 3 7 r1c1 r5c5",
    "little-killer": "12 r1c3-r3c1",
    "sandwich": "0 r3",
    "x-sum": "12 r3c9-r3c1",
    "skyscraper": "3 c2",
    "pairs": "12 21 r1c1 r1c2",
    "all-pairs": "12 21 r1c1 r1c2",
}


def example_of(name):
    cells = KINDS[name].cells
    usual = "" if cells == NO_CELLS else "r2c2 r2c3" if cells == range(2, 3) else A_BENT_LINE
    (rule,) = read_rules(f"@{name} {ARGUMENTS.get(name, usual)}")
    return rule


def meaning(rules):
    """The rules, in a form that is the same for all the ways in which a link may give them back."""
    kinds, found = {rule.kind for rule in rules}, set()
    for rule in rules:
        if rule.kind == "windoku":
            found.update(Rule("extra-region", (), window) for window in WINDOWS)
        elif rule.kind == "strict-kropki":
            found.update(meaning([Rule("strict-white-dots"), *(other for other in rules if other != rule)]))
            found.add(Rule("strict-black-dots"))
        elif rule.kind == "strict-white-dots" and not kinds & {"difference", "ratio"}:
            found.add(Rule("non-consecutive"))
        elif rule.kind == "extra-region" and len(rule.cells) < 9:
            found.add(rule._replace(kind="cage"))
        elif rule.kind == "regions":
            found.update(regions_unless_boxes(rule.numbers))
        elif rule.kind in SINGLE_CELL_KINDS:
            found.update(Rule(rule.kind, tuple(sorted(set(rule.numbers))), (cell,)) for cell in rule.cells)
        else:
            found.add(rule)
    return found
