"""Checks of rules about totals. With blanks, a total is known only to lie in a span."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sudoku.geometry import CellList
from sudoku.variants.checks import Findings, RuledGrid, breach
from sudoku.variants.checks.groups import repeated_digits
from sudoku.variants.groupings import cut_at_borders, cut_into, regions_of
from sudoku.variants.rule import Rule
from sudoku.words import listed


class Span(NamedTuple):
    """The least and the most that some cells can total."""

    least: int
    most: int

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least} to {self.most}"


def span_of(cells: CellList, grid: RuledGrid, weights: Sequence[int] | None = None) -> Span:
    least = most = 0
    for digit, weight in zip(grid.at(cells), weights or [1] * len(cells), strict=True):
        extremes = (weight * (digit or 1), weight * (digit or 9))
        least += min(extremes)
        most += max(extremes)
    return Span(least, most)


def can_agree(spans: Sequence[Span]) -> bool:
    return max(span.least for span in spans) <= min(span.most for span in spans)


def misses(span: Span, target: int, title: str, rule: Rule) -> Findings:
    if span.least <= target <= span.most:
        return
    if span.least == span.most:
        yield breach(rule, title, f"totals {span.least}")
    elif target < span.least:
        yield breach(rule, title, f"totals at least {span.least}")
    else:
        yield breach(rule, title, f"totals at most {span.most}")


def cage(rule: Rule, grid: RuledGrid) -> Findings:
    title = f"cage of {rule.numbers[0]}" if rule.numbers else "cage"
    if repeated := repeated_digits(rule.cells, grid):
        yield breach(rule, title, f"repeats {listed(repeated)}")
    elif rule.numbers:
        digits = grid.at(rule.cells)
        blanks = digits.count(0)
        unused = [digit for digit in range(1, 10) if digit not in digits]
        span = Span(sum(digits) + sum(unused[:blanks]), sum(digits) + sum(unused[::-1][:blanks]))
        yield from misses(span, rule.numbers[0], title, rule)


def total(rule: Rule, grid: RuledGrid) -> Findings:
    target = rule.numbers[0]
    yield from misses(span_of(rule.cells, grid), target, f"{rule.kind.replace('-', ' ')} of {target}", rule)


def weighted(rule: Rule, grid: RuledGrid) -> Findings:
    target, *weights = rule.numbers
    yield from misses(span_of(rule.cells, grid, weights), target, f"weighted sum of {target}", rule)


def x_mark(rule: Rule, grid: RuledGrid) -> Findings:
    yield from misses(span_of(rule.cells, grid), 10, "X", rule)


def v_mark(rule: Rule, grid: RuledGrid) -> Findings:
    yield from misses(span_of(rule.cells, grid), 5, "V", rule)


def sandwich(rule: Rule, grid: RuledGrid) -> Findings:
    digits = grid.at(rule.cells)
    if 1 in digits and 9 in digits:
        start, end = sorted((digits.index(1), digits.index(9)))
        filling = span_of(rule.cells[start + 1 : end], grid)
        yield from misses(filling, rule.numbers[0], f"sandwich sum of {rule.numbers[0]}", rule)


def x_sum(rule: Rule, grid: RuledGrid) -> Findings:
    if length := grid.digits[rule.cells[0]]:
        yield from misses(span_of(rule.cells[:length], grid), rule.numbers[0], f"X-sum of {rule.numbers[0]}", rule)


def arrow(rule: Rule, grid: RuledGrid) -> Findings:
    length = rule.numbers[0]
    bulb = span_of(rule.cells[:length], grid, (100, 10, 1)[-length:])
    shaft = span_of(rule.cells[length:], grid)
    if not can_agree([bulb, shaft]):
        yield breach(rule, "arrow", f"totals {shaft}, but its bulb is {bulb}")


def double_arrow(rule: Rule, grid: RuledGrid) -> Findings:
    ends = span_of((rule.cells[0], rule.cells[-1]), grid)
    inside = span_of(rule.cells[1:-1], grid)
    if not can_agree([ends, inside]):
        yield breach(rule, "double arrow", f"totals {inside}, but its ends total {ends}")


def unequal(parts: Iterable[CellList], title: str, rule: Rule, grid: RuledGrid) -> Findings:
    spans = [span_of(part, grid) for part in parts]
    if not can_agree(spans):
        yield breach(rule, title, f"has unequal totals: {listed(spans)}")


def equal(rule: Rule, grid: RuledGrid) -> Findings:
    yield from unequal(cut_into(rule.cells, rule.numbers), "equal sum", rule, grid)


def region_sum(rule: Rule, grid: RuledGrid) -> Findings:
    yield from unequal(cut_at_borders(rule.cells, regions_of(grid.rules)), "region sum line", rule, grid)


def zipper(rule: Rule, grid: RuledGrid) -> Findings:
    half = len(rule.cells) // 2
    parts: list[CellList] = [(rule.cells[step], rule.cells[-1 - step]) for step in range(half)]
    if len(rule.cells) % 2:
        parts.append((rule.cells[half],))
    yield from unequal(parts, "zipper line", rule, grid)
