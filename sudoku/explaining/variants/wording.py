"""As `sentences.WORDING`, for the shapes that only a variant has, and for any step that rests on a clue."""

from collections.abc import Callable

from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.explaining.variants.clues import blocked_combination, required_digit, two_clues, unit_needs, what_is_left
from sudoku.explaining.variants.forcing import net_with_clues
from sudoku.explaining.variants.rivals import common_rival, rule_chain
from sudoku.techniques import Shape

VARIANT_WORDING: dict[Shape, Callable[[Deduction, Position], str]] = {
    Shape.WHAT_IS_LEFT: what_is_left,
    Shape.REQUIRED_DIGIT: required_digit,
    Shape.CLAIMED_DIGIT: unit_needs,
    Shape.BLOCKED_DIGIT: unit_needs,
    Shape.BLOCKED_COMBINATION: blocked_combination,
    Shape.TWO_CLUES: two_clues,
    Shape.COMMON_RIVAL: common_rival,
    Shape.CHAIN: rule_chain,
    Shape.NET_WITH_CLUES: net_with_clues,
}
