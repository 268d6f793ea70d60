"""A function for each kind of rule, which states one such rule to a model."""

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations as subsets
from itertools import pairwise

from sudoku.geometry import CellList
from sudoku.grid import BOXES, COLUMNS, ROWS, UNITS_OF
from sudoku.masks import BIT
from sudoku.variants import groupings
from sudoku.variants.lowering import paths
from sudoku.variants.lowering.model import Model
from sudoku.variants.lowering.tables import DIGITS, combinations, mask_where, relation
from sudoku.variants.rule import Rule

Lowering = Callable[[Model, Rule], None]
FEW_DIGITS = 5  # of a quadruple, up to which one automaton looks for them all
FEW_GROUPS = 6  # with equal totals, up to which every two of them get an equation


# ---- Tests of two digits, and of a combination


def _differ_by(a: int, b: int, difference: int) -> bool:
    return abs(a - b) == difference


def _differ_by_at_least(a: int, b: int, difference: int) -> bool:
    return abs(a - b) >= difference


def _rise_by_at_least(a: int, b: int, rise: int) -> bool:
    return b - a >= rise


def _in_ratio(a: int, b: int, ratio: int) -> bool:
    return a == ratio * b or b == ratio * a


def _not_consecutive(a: int, b: int) -> bool:
    return abs(a - b) != 1


def _not_double(a: int, b: int) -> bool:
    return not _in_ratio(a, b, 2)


def _neither_x_nor_v(a: int, b: int) -> bool:
    return a + b not in (5, 10)


def _in_different_thirds(a: int, b: int) -> bool:
    return (a - 1) // 3 != (b - 1) // 3


def _leave_different_remainders(a: int, b: int, modulus: int) -> bool:
    return a % modulus != b % modulus


def _listed(a: int, b: int, *listed: int) -> bool:
    return 10 * a + b in listed


def _one_brings_other(a: int, b: int, one: int, other: int) -> bool:
    return a != one or b == other


def _both_or_neither(a: int, b: int, one: int, other: int) -> bool:
    return (a == one) == (b == other)


def _leave_no_gap(digits: list[int]) -> bool:
    return digits[-1] - digits[0] == len(digits) - 1


def _none_consecutive(digits: list[int]) -> bool:
    return all(b - a > 1 for a, b in pairwise(digits))


def _every_two_listed(digits: list[int], *listed: int) -> bool:
    return all(_listed(a, b, *listed) or _listed(b, a, *listed) for a, b in subsets(digits, 2))


def _between(low: int, high: int) -> int:
    return mask_where(lambda digit: low < digit < high)


def _outside(low: int, high: int, least_difference: int) -> int:
    return mask_where(lambda digit: high - low >= least_difference and not low <= digit <= high)


# ---- Rules of the whole grid


def nothing(_model: Model, _rule: Rule) -> None:
    """For the kinds that state nothing, or that a model has read before it starts."""


def all_differ(groups: Sequence[CellList]) -> Lowering:
    def lower(model: Model, _rule: Rule) -> None:
        for group in groups:
            model.differ(group)

    return lower


def non_consecutive(model: Model, _rule: Rule) -> None:
    model.relate(groupings.SIDE_PAIRS, relation(_not_consecutive))


def strict_white_dots(model: Model, _rule: Rule) -> None:
    model.relate(groupings.unmarked_pairs(model.rules, groupings.DOTS), relation(_not_consecutive))


def strict_black_dots(model: Model, _rule: Rule) -> None:
    model.relate(groupings.unmarked_pairs(model.rules, groupings.DOTS), relation(_not_double))


def strict_kropki(model: Model, rule: Rule) -> None:
    strict_white_dots(model, rule)
    strict_black_dots(model, rule)


def strict_xv(model: Model, _rule: Rule) -> None:
    model.relate(groupings.unmarked_pairs(model.rules, groupings.XV_MARKS), relation(_neither_x_nor_v))


# ---- Groups of cells


def cage(model: Model, rule: Rule) -> None:
    if rule.numbers:
        model.cage(rule.cells, rule.numbers[0])
    else:
        model.differ(rule.cells)


def plain_sum(model: Model, rule: Rule) -> None:
    model.balance(rule.cells, (), rule.numbers[0])


def weighted_sum(model: Model, rule: Rule) -> None:
    model.weigh(rule.cells, rule.numbers[1:], rule.numbers[0])


def _equal_totals(model: Model, groups: Sequence[CellList]) -> None:
    smallest, *others = sorted(groups, key=len)
    for group in others:
        model.balance(group, smallest)
    if len(groups) <= FEW_GROUPS and len(smallest) > 1:
        for one, other in subsets(others, 2):
            model.balance(one, other)


def equal_sums(model: Model, rule: Rule) -> None:
    _equal_totals(model, groupings.cut_into(rule.cells, rule.numbers))


def same_digits(model: Model, rule: Rule) -> None:
    size = len(rule.cells) // rule.numbers[0]
    for one, other in pairwise(groupings.cut_into(rule.cells, [size] * rule.numbers[0])):
        model.match(one, other)


def clone(model: Model, rule: Rule) -> None:
    half = len(rule.cells) // 2
    model.relate(zip(rule.cells[:half], rule.cells[half:], strict=True), relation(operator.eq))


def quadruple(model: Model, rule: Rule) -> None:
    if len(rule.numbers) <= FEW_DIGITS:
        model.spell(rule.cells, paths.including(len(rule.cells), tuple(sorted(rule.numbers))))
    elif len(rule.numbers) > len(rule.cells):
        model.rule_out_everything()
    else:
        for digit in sorted(set(rule.numbers)):
            model.spell(rule.cells, paths.including(len(rule.cells), (digit,) * rule.numbers.count(digit)))


# ---- Single cells


def candidates(model: Model, rule: Rule) -> None:
    model.restrict(rule.cells, sum(BIT[digit] for digit in set(rule.numbers)))


def odd(model: Model, rule: Rule) -> None:
    model.restrict(rule.cells, 0b101_010_101)


def even(model: Model, rule: Rule) -> None:
    model.restrict(rule.cells, 0b010_101_010)


def maximum(model: Model, rule: Rule) -> None:
    model.relate(groupings.plain_neighbours(rule, model.rules), relation(operator.gt))


def minimum(model: Model, rule: Rule) -> None:
    model.relate(groupings.plain_neighbours(rule, model.rules), relation(operator.lt))


def _index(model: Model, cell: int, group: CellList) -> None:
    """Digit v at place p of the group puts p at place v. If no digit repeats in the group, the converse holds too."""
    test = _both_or_neither if group in model.units else _one_brings_other
    for digit, target in enumerate(group, 1):
        model.relate([(cell, target)], relation(test, digit, group.index(cell) + 1))


def row_index(model: Model, rule: Rule) -> None:
    for cell in rule.cells:
        _index(model, cell, COLUMNS[cell % 9])


def column_index(model: Model, rule: Rule) -> None:
    for cell in rule.cells:
        _index(model, cell, ROWS[cell // 9])


def box_index(model: Model, rule: Rule) -> None:
    for cell in rule.cells:
        _index(model, cell, BOXES[UNITS_OF[cell][2] - 18])


# ---- Pairs and lines


def successive(test: Callable[..., bool]) -> Lowering:
    """Each digit and the next pass a test, which also takes the rule's numbers."""

    def lower(model: Model, rule: Rule) -> None:
        model.relate(pairwise(rule.cells), relation(test, *rule.numbers))

    return lower


def with_total(total: int) -> Lowering:
    return lambda model, rule: model.balance(rule.cells, (), total)


def _within_steps(cells: CellList, steps: int) -> Iterable[tuple[int, int]]:
    return [(cell, later) for index, cell in enumerate(cells, 1) for later in cells[index : index + steps]]


def thermo(model: Model, rule: Rule) -> None:
    model.differ(rule.cells)
    for steps in DIGITS:
        model.relate(zip(rule.cells, rule.cells[steps:], strict=False), relation(_rise_by_at_least, steps))


def arrow(model: Model, rule: Rule) -> None:
    bulb = rule.numbers[0]
    weights = [-(10**power) for power in reversed(range(bulb))] + [1] * (len(rule.cells) - bulb)
    model.weigh(rule.cells, weights, 0)


def double_arrow(model: Model, rule: Rule) -> None:
    model.balance(rule.cells[1:-1], (rule.cells[0], rule.cells[-1]))


def _mirrored_pairs(cells: CellList) -> list[tuple[int, int]]:
    return [(cells[index], cells[-1 - index]) for index in range(len(cells) // 2)]


def palindrome(model: Model, rule: Rule) -> None:
    model.relate(_mirrored_pairs(rule.cells), relation(operator.eq))


def zipper(model: Model, rule: Rule) -> None:
    groups: list[CellList] = [*_mirrored_pairs(rule.cells)]
    if len(rule.cells) % 2:
        groups.append((rule.cells[len(rule.cells) // 2],))
    _equal_totals(model, groups)


def renban(model: Model, rule: Rule) -> None:
    model.one_of(rule.cells, combinations(len(rule.cells), _leave_no_gap))


def nabner(model: Model, rule: Rule) -> None:
    model.one_of(rule.cells, combinations(len(rule.cells), _none_consecutive))


def region_sum(model: Model, rule: Rule) -> None:
    _equal_totals(model, groupings.cut_at_borders(rule.cells, model.regions))


def _ends_first(cells: CellList) -> CellList:
    return (cells[0], cells[-1], *cells[1:-1])


def between(model: Model, rule: Rule) -> None:
    model.spell(_ends_first(rule.cells), paths.ends_then_inner(len(rule.cells), _between))


def lockout(model: Model, rule: Rule) -> None:
    model.relate([(rule.cells[0], rule.cells[-1])], relation(_differ_by_at_least, *rule.numbers))
    model.spell(_ends_first(rule.cells), paths.ends_then_inner(len(rule.cells), _outside, *rule.numbers))


def entropic(model: Model, rule: Rule) -> None:
    model.relate(_within_steps(rule.cells, 2), relation(_in_different_thirds))


def modular(model: Model, rule: Rule) -> None:
    modulus = rule.numbers[0]
    model.relate(_within_steps(rule.cells, modulus - 1), relation(_leave_different_remainders, modulus))


def all_pairs(model: Model, rule: Rule) -> None:
    model.relate(subsets(rule.cells, 2), relation(_listed, *rule.numbers))
    # If no digit may repeat, the cells are a group too, and that shows which digits they cannot do without.
    if len(rule.cells) > 2 and not any(_listed(digit, digit, *rule.numbers) for digit in DIGITS):
        model.one_of(rule.cells, combinations(len(rule.cells), _every_two_listed, *rule.numbers))


# ---- Clues outside the grid


def sandwich(model: Model, rule: Rule) -> None:
    model.spell(rule.cells, paths.sandwich(*rule.numbers))


def x_sum(model: Model, rule: Rule) -> None:
    model.spell(rule.cells, paths.x_sum(*rule.numbers))


def skyscraper(model: Model, rule: Rule) -> None:
    model.spell(rule.cells, paths.skyscraper(*rule.numbers))


# ---- The kinds that differ only in their cells, or in their test of two digits

diagonal = all_differ([groupings.DIAGONAL_UP, groupings.DIAGONAL_DOWN])
diagonal_up = all_differ([groupings.DIAGONAL_UP])
diagonal_down = all_differ([groupings.DIAGONAL_DOWN])
windoku = all_differ(groupings.WINDOWS)
disjoint_groups = all_differ(groupings.DISJOINT_GROUPS)
anti_knight = all_differ(groupings.KNIGHT_PAIRS)
anti_king = all_differ(groupings.KING_PAIRS)
difference = successive(_differ_by)
ratio = successive(_in_ratio)
x_mark = with_total(10)
v_mark = with_total(5)
greater = successive(operator.gt)
slow_thermo = successive(operator.le)
whisper = successive(_differ_by_at_least)
pairs = successive(_listed)
