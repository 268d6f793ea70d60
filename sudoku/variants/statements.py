"""Single rules in words, for the kinds whose cells do not all play the same part."""

from collections.abc import Iterable

from sudoku.grid import CELL_NAMES
from sudoku.variants.groupings import cut_into, regions_of
from sudoku.variants.rule import Rule


def named(cells: Iterable[int], between: str = ", ") -> str:
    return between.join(CELL_NAMES[cell] for cell in cells)


def regions(rule: Rule) -> str:
    return "; ".join(named(region) for region in regions_of([rule]))


def cage(rule: Rule) -> str:
    if not rule.numbers:
        return f"{named(rule.cells)} all differ"
    return f"{named(rule.cells, ' + ')} = {rule.numbers[0]}, with no repeat"


def total(rule: Rule) -> str:
    return f"{named(rule.cells, ' + ')} = {rule.numbers[0]}"


def weighted_sum(rule: Rule) -> str:
    wanted, *weights = rule.numbers
    terms = []
    for weight, cell in zip(weights, rule.cells, strict=True):
        sign = "-" if weight < 0 else "+"
        factor = "" if abs(weight) == 1 else f"{abs(weight)} \N{MULTIPLICATION SIGN} "
        terms.append(f"{sign} {factor}{CELL_NAMES[cell]}")
    return f"{' '.join(terms).removeprefix('+ ')} = {wanted}"


def equal_sums(rule: Rule) -> str:
    return " = ".join(named(group, " + ") for group in cut_into(rule.cells, rule.numbers))


def same_digits(rule: Rule) -> str:
    count = rule.numbers[0]
    groups = cut_into(rule.cells, [len(rule.cells) // count] * count)
    return " and ".join(f"({named(group)})" for group in groups) + " hold the same digits, in any order"


def clone(rule: Rule) -> str:
    half = len(rule.cells) // 2
    return ", ".join(named(pair, " = ") for pair in zip(rule.cells[:half], rule.cells[half:], strict=True))


def greater(rule: Rule) -> str:
    return named(rule.cells, " > ")


def rising(rule: Rule) -> str:
    return named(rule.cells, " < ")


def never_falling(rule: Rule) -> str:
    return named(rule.cells, " \N{LESS-THAN OR EQUAL TO} ")


def arrow(rule: Rule) -> str:
    bulb, shaft = rule.cells[: rule.numbers[0]], rule.cells[rule.numbers[0] :]
    if len(bulb) == 1:
        return f"{named(shaft, ' + ')} = {named(bulb)}"
    return f"{named(shaft, ' + ')} = the number whose digits are {named(bulb)}"
