"""Checks of which digits a cell or a group of cells holds."""

from collections import Counter
from collections.abc import Collection

from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES
from sudoku.masks import Conflict
from sudoku.variants.checks import Findings, RuledGrid, breach, breach_at
from sudoku.variants.groupings import DIAGONAL_DOWN, DIAGONAL_UP, DISJOINT_GROUPS, WINDOWS, cut_into
from sudoku.variants.rule import Rule
from sudoku.words import listed


def nothing(rule: Rule, grid: RuledGrid) -> Findings:
    """For a rule that cannot be broken by itself."""
    yield from ()


def conflicts(group: CellList, name: str, grid: RuledGrid) -> Findings:
    for digit in repeated_digits(group, grid):
        yield Conflict(digit, name, tuple(CELL_NAMES[cell] for cell in group if grid.digits[cell] == digit))


def repeated_digits(group: CellList, grid: RuledGrid) -> list[int]:
    digits = grid.at(group)
    return [digit for digit in range(1, 10) if digits.count(digit) > 1]


def diagonal_up(rule: Rule, grid: RuledGrid) -> Findings:
    yield from conflicts(DIAGONAL_UP, "the rising diagonal", grid)


def diagonal_down(rule: Rule, grid: RuledGrid) -> Findings:
    yield from conflicts(DIAGONAL_DOWN, "the falling diagonal", grid)


def both_diagonals(rule: Rule, grid: RuledGrid) -> Findings:
    yield from diagonal_down(rule, grid)
    yield from diagonal_up(rule, grid)


def windoku(rule: Rule, grid: RuledGrid) -> Findings:
    for window in WINDOWS:
        yield from conflicts(window, f"the window at {CELL_NAMES[window[0]]}", grid)


def disjoint_groups(rule: Rule, grid: RuledGrid) -> Findings:
    for group in DISJOINT_GROUPS:
        yield from conflicts(group, f"the disjoint group of {CELL_NAMES[group[0]]}", grid)


def different(rule: Rule, grid: RuledGrid) -> Findings:
    yield from conflicts(rule.cells, f"the extra region of {CELL_NAMES[rule.cells[0]]}", grid)


def same_digits(rule: Rule, grid: RuledGrid) -> Findings:
    count = rule.numbers[0]
    size = len(rule.cells) // count
    needed: Counter[int] = Counter()  # what every group must hold, since some group does
    for group in cut_into(rule.cells, [size] * count):
        needed |= Counter(digit for digit in grid.at(group) if digit)
    if needed.total() > size:
        yield breach(rule, "same-digits rule", "has different digits in its groups")


def quadruple(rule: Rule, grid: RuledGrid) -> Findings:
    digits = grid.at(rule.cells)
    missing = Counter(rule.numbers) - Counter(digits)
    if missing.total() > digits.count(0):
        yield breach(rule, "quadruple", f"has no room for {listed(missing.elements())}")


def limited_to(allowed: Collection[int], wanted: str, rule: Rule, grid: RuledGrid) -> Findings:
    for cell in rule.cells:
        digit = grid.digits[cell]
        if digit and digit not in allowed:
            yield breach_at([cell], f"{CELL_NAMES[cell]} must be {wanted}, but holds {digit}")


def candidates(rule: Rule, grid: RuledGrid) -> Findings:
    yield from limited_to(rule.numbers, listed(rule.numbers, "or"), rule, grid)


def odd(rule: Rule, grid: RuledGrid) -> Findings:
    yield from limited_to((1, 3, 5, 7, 9), "odd", rule, grid)


def even(rule: Rule, grid: RuledGrid) -> Findings:
    yield from limited_to((2, 4, 6, 8), "even", rule, grid)
