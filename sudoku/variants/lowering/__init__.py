"""From rules to the few primitives that the search knows.

`by_kind` has a function for each kind of rule, which states the rule to a `Model`.
`derived` adds statements that follow from the others, which shorten a long search.
"""

from collections.abc import Sequence

from sudoku.grid import PuzzleError
from sudoku.variants.lowering.by_kind import LOWERINGS
from sudoku.variants.lowering.model import Model
from sudoku.variants.rule import Rule

ALL_CELLS = frozenset(range(81))


def lower(masks: Sequence[int], rules: Sequence[Rule]) -> Model:
    """The model of a puzzle whose rules have come from `make_rule`."""
    model = Model(masks, rules)
    for rule in rules:
        if not ALL_CELLS.issuperset(rule.cells):
            raise PuzzleError(f"@{rule.kind} has a cell outside the grid")
        LOWERINGS[rule.kind](model, rule)
    return model
