"""From rules to the few primitives that the search knows.

`by_kind` has a function for each kind of rule, which states the rule to a `Model`.
`derived` adds sums that follow from the others, which shorten a long search.
"""

from collections.abc import Sequence

from sudoku.variants.lowering.by_kind import LOWERINGS
from sudoku.variants.lowering.model import Model
from sudoku.variants.rule import Rule


def lower(masks: Sequence[int], rules: Sequence[Rule]) -> Model:
    """The model of a puzzle whose rules have come from `make_rule`."""
    model = Model(masks, rules)
    for rule in rules:
        LOWERINGS[rule.kind](model, rule)
    return model
