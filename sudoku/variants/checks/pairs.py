"""Checks of rules that bind two cells at a time."""

from collections.abc import Iterable

from sudoku.geometry import CellList
from sudoku.grid import BOXES, CELL_NAMES, COLUMNS, ROWS
from sudoku.variants.checks import Findings, RuledGrid, breach, breach_at
from sudoku.variants.groupings import (
    DOTS,
    KING_PAIRS,
    KNIGHT_PAIRS,
    SIDE_PAIRS,
    XV_MARKS,
    Pair,
    plain_neighbours,
    unmarked_pairs,
)
from sudoku.variants.rule import Rule


def moves_apart(pairs: Iterable[Pair], piece: str, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(pairs):
        if first == second:
            yield breach_at(pair, f"{grid.spell(pair)} are a {piece}'s move apart")


def anti_knight(rule: Rule, grid: RuledGrid) -> Findings:
    yield from moves_apart(KNIGHT_PAIRS, "knight", grid)


def anti_king(rule: Rule, grid: RuledGrid) -> Findings:
    yield from moves_apart(KING_PAIRS, "king", grid)


def non_consecutive(rule: Rule, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(SIDE_PAIRS):
        if abs(first - second) == 1:
            yield breach_at(pair, f"{grid.spell(pair)} are consecutive neighbours")


def strict_white_dots(rule: Rule, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(unmarked_pairs(grid.rules, DOTS)):
        if abs(first - second) == 1:
            yield breach_at(pair, f"{grid.spell(pair)} are consecutive, with no dot between them")


def strict_black_dots(rule: Rule, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(unmarked_pairs(grid.rules, DOTS)):
        if max(first, second) == 2 * min(first, second):
            yield breach_at(pair, f"{grid.spell(pair)} are in the ratio 1:2, with no dot between them")


def strict_kropki(rule: Rule, grid: RuledGrid) -> Findings:
    yield from strict_white_dots(rule, grid)
    yield from strict_black_dots(rule, grid)


def strict_xv(rule: Rule, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(unmarked_pairs(grid.rules, XV_MARKS)):
        if first + second in (5, 10):
            yield breach_at(pair, f"{grid.spell(pair)} total {first + second}, with no X or V between them")


def difference(rule: Rule, grid: RuledGrid) -> Findings:
    first, second = grid.at(rule.cells)
    if first and second and abs(first - second) != rule.numbers[0]:
        yield breach(rule, "white dot", f"joins {first} and {second}, which do not differ by {rule.numbers[0]}")


def ratio(rule: Rule, grid: RuledGrid) -> Findings:
    first, second = grid.at(rule.cells)
    times = rule.numbers[0]
    if first and second and max(first, second) != times * min(first, second):
        yield breach(rule, "black dot", f"joins {first} and {second}, which are not in the ratio 1:{times}")


def greater(rule: Rule, grid: RuledGrid) -> Findings:
    first, second = grid.at(rule.cells)
    if first and second and first <= second:
        yield breach(rule, "greater-than sign", f"says that {first} is greater than {second}")


def maximum(rule: Rule, grid: RuledGrid) -> Findings:
    for pair, digit, neighbour in grid.filled(plain_neighbours(rule, grid.rules)):
        if digit <= neighbour:
            yield breach_at(pair, f"the maximum {grid.spell(pair[:1])} is not greater than {grid.spell(pair[1:])}")


def minimum(rule: Rule, grid: RuledGrid) -> Findings:
    for pair, digit, neighbour in grid.filled(plain_neighbours(rule, grid.rules)):
        if digit >= neighbour:
            yield breach_at(pair, f"the minimum {grid.spell(pair[:1])} is not less than {grid.spell(pair[1:])}")


def copies(pairs: Iterable[Pair], title: str, rule: Rule, grid: RuledGrid) -> Findings:
    for pair, first, second in grid.filled(pairs):
        if first != second:
            yield breach(rule, title, f"has {grid.spell(pair)}, which should match")


def clone(rule: Rule, grid: RuledGrid) -> Findings:
    half = len(rule.cells) // 2
    yield from copies(zip(rule.cells[:half], rule.cells[half:], strict=True), "clone", rule, grid)


def palindrome(rule: Rule, grid: RuledGrid) -> Findings:
    half = len(rule.cells) // 2
    yield from copies(zip(rule.cells[:half], reversed(rule.cells), strict=False), "palindrome", rule, grid)


def indexers(units: list[CellList], title: str, rule: Rule, grid: RuledGrid) -> Findings:
    """A digit v at place p of its unit puts p at place v."""
    for unit in units:
        for place, cell in enumerate(unit, 1):
            if cell not in rule.cells or not grid.digits[cell]:
                continue
            target = unit[grid.digits[cell] - 1]
            if grid.digits[target] not in (0, place):
                claim = f"the {title} {grid.spell([cell])} puts {place} in {CELL_NAMES[target]}"
                yield breach_at([cell, target], f"{claim}, which holds {grid.digits[target]}")


def row_index(rule: Rule, grid: RuledGrid) -> Findings:
    yield from indexers(COLUMNS, "row indexer", rule, grid)


def column_index(rule: Rule, grid: RuledGrid) -> Findings:
    yield from indexers(ROWS, "column indexer", rule, grid)


def box_index(rule: Rule, grid: RuledGrid) -> Findings:
    yield from indexers(BOXES, "box indexer", rule, grid)
