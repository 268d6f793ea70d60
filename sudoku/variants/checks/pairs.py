"""Checks of rules that bind two cells at a time."""

from collections.abc import Iterable

from sudoku.grid import BOXES, CELL_NAMES, COLUMNS, ROWS
from sudoku.variants.checks import Board, Findings, breach, breach_at
from sudoku.variants.geometry import (
    DOTS,
    KING_PAIRS,
    KNIGHT_PAIRS,
    SIDE_PAIRS,
    XV_MARKS,
    Group,
    Pair,
    plain_neighbours,
    unmarked_pairs,
)
from sudoku.variants.rule import Rule


def moves_apart(pairs: Iterable[Pair], piece: str, board: Board) -> Findings:
    for pair, first, second in board.filled(pairs):
        if first == second:
            yield breach_at(pair, f"{board.spell(pair)} are a {piece}'s move apart")


def anti_knight(rule: Rule, board: Board) -> Findings:
    yield from moves_apart(KNIGHT_PAIRS, "knight", board)


def anti_king(rule: Rule, board: Board) -> Findings:
    yield from moves_apart(KING_PAIRS, "king", board)


def non_consecutive(rule: Rule, board: Board) -> Findings:
    for pair, first, second in board.filled(SIDE_PAIRS):
        if abs(first - second) == 1:
            yield breach_at(pair, f"{board.spell(pair)} are consecutive neighbours")


def strict_white_dots(rule: Rule, board: Board) -> Findings:
    for pair, first, second in board.filled(unmarked_pairs(board.rules, DOTS)):
        if abs(first - second) == 1:
            yield breach_at(pair, f"{board.spell(pair)} are consecutive, with no dot between them")


def strict_black_dots(rule: Rule, board: Board) -> Findings:
    for pair, first, second in board.filled(unmarked_pairs(board.rules, DOTS)):
        if max(first, second) == 2 * min(first, second):
            yield breach_at(pair, f"{board.spell(pair)} are in the ratio 1:2, with no dot between them")


def strict_kropki(rule: Rule, board: Board) -> Findings:
    yield from strict_white_dots(rule, board)
    yield from strict_black_dots(rule, board)


def strict_xv(rule: Rule, board: Board) -> Findings:
    for pair, first, second in board.filled(unmarked_pairs(board.rules, XV_MARKS)):
        if first + second in (5, 10):
            yield breach_at(pair, f"{board.spell(pair)} total {first + second}, with no X or V between them")


def difference(rule: Rule, board: Board) -> Findings:
    first, second = board.at(rule.cells)
    if first and second and abs(first - second) != rule.numbers[0]:
        yield breach(rule, "white dot", f"joins {first} and {second}, which do not differ by {rule.numbers[0]}")


def ratio(rule: Rule, board: Board) -> Findings:
    first, second = board.at(rule.cells)
    times = rule.numbers[0]
    if first and second and max(first, second) != times * min(first, second):
        yield breach(rule, "black dot", f"joins {first} and {second}, which are not in the ratio 1:{times}")


def greater(rule: Rule, board: Board) -> Findings:
    first, second = board.at(rule.cells)
    if first and second and first <= second:
        yield breach(rule, "greater-than sign", f"says that {first} is greater than {second}")


def maximum(rule: Rule, board: Board) -> Findings:
    for pair, digit, neighbour in board.filled(plain_neighbours(rule, board.rules)):
        if digit <= neighbour:
            yield breach_at(pair, f"the maximum {board.spell(pair[:1])} is not greater than {board.spell(pair[1:])}")


def minimum(rule: Rule, board: Board) -> Findings:
    for pair, digit, neighbour in board.filled(plain_neighbours(rule, board.rules)):
        if digit >= neighbour:
            yield breach_at(pair, f"the minimum {board.spell(pair[:1])} is not less than {board.spell(pair[1:])}")


def copies(pairs: Iterable[Pair], title: str, rule: Rule, board: Board) -> Findings:
    for pair, first, second in board.filled(pairs):
        if first != second:
            yield breach(rule, title, f"has {board.spell(pair)}, which should match")


def clone(rule: Rule, board: Board) -> Findings:
    half = len(rule.cells) // 2
    yield from copies(zip(rule.cells[:half], rule.cells[half:], strict=True), "clone", rule, board)


def palindrome(rule: Rule, board: Board) -> Findings:
    half = len(rule.cells) // 2
    yield from copies(zip(rule.cells[:half], reversed(rule.cells), strict=False), "palindrome", rule, board)


def indexers(units: list[Group], title: str, rule: Rule, board: Board) -> Findings:
    """A digit v at place p of its unit puts p at place v."""
    for unit in units:
        for place, cell in enumerate(unit, 1):
            if cell not in rule.cells or not board.digits[cell]:
                continue
            target = unit[board.digits[cell] - 1]
            if board.digits[target] not in (0, place):
                claim = f"the {title} {board.spell([cell])} puts {place} in {CELL_NAMES[target]}"
                yield breach_at([cell, target], f"{claim}, which holds {board.digits[target]}")


def row_index(rule: Rule, board: Board) -> Findings:
    yield from indexers(COLUMNS, "row indexer", rule, board)


def column_index(rule: Rule, board: Board) -> Findings:
    yield from indexers(ROWS, "column indexer", rule, board)


def box_index(rule: Rule, board: Board) -> Findings:
    yield from indexers(BOXES, "box indexer", rule, board)
