"""Facts: a rule as its plain check has it, a sum, and two groups that hold the same digits.

A plain check knows nothing of candidates, so it would need minutes to refute a long sum. The rules that are only sums
or matching groups are therefore restated as those, which `test_prover.py` holds to the plain checks.
"""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from sudoku.variants.checks import RuledGrid
from sudoku.variants.groupings import cut_at_borders, cut_into, plain_neighbours, regions_of
from sudoku.variants.kinds import KINDS
from tests import reference
from tests.logic.prover.bits import digits_in, in_cell, places

INDEXED_UNITS = {"column-index": slice(0, 9), "row-index": slice(9, 18), "box-index": slice(18, 27)}


class Sum(NamedTuple):
    terms: frozenset  # of (cell, weight)
    total: int
    first_choices = ()

    @staticmethod
    def of(added, taken=(), total=0):
        weights = Counter(added)
        weights.subtract(taken)
        return Sum(frozenset(weights.items()), total)

    @property
    def cells(self):
        return {cell for cell, _ in self.terms}

    def negated(self):
        return Sum(frozenset((cell, -weight) for cell, weight in self.terms), -self.total)

    def allows(self, grid, alive):
        reached, least = 1, 0  # a bit for each total that the terms so far can have, counted from `least`
        for cell, weight in self.terms:
            offset, before, reached = min(0, 9 * weight), reached, 0
            for digit in digits_in(alive, cell):
                reached |= before << weight * digit - offset
            least += offset
        return self.total >= least and reached >> self.total - least & 1

    def state(self, grid):
        """All that matters about the digits so far."""
        return sum(weight * grid[cell] for cell, weight in self.terms)


class Match(NamedTuple):
    """Two groups of one size that hold the same digits."""

    sides: frozenset
    first_choices = ()

    @property
    def cells(self):
        return set().union(*self.sides)

    def allows(self, grid, alive):
        one, other = self.sides
        for side, opposite in ((one, other), (other, one)):
            for digit, count in Counter(grid[cell] for cell in side if grid[cell]).items():
                if (alive & places(opposite, digit)).bit_count() < count:
                    return False
        return True

    def state(self, grid):
        return tuple(tuple(sorted(grid[cell] for cell in side)) for side in self.sides)


class Checked:
    """A rule that its plain check judges."""

    def __init__(self, rule, rules):
        self.rule, self.rules, self.cells, self.first_choices = rule, rules, set(rule.cells), ()
        if rule.kind in ("maximum", "minimum"):
            self.cells.update(neighbour for _, neighbour in plain_neighbours(rule, rules))
        elif rule.kind in INDEXED_UNITS:
            self.cells.update(*(unit for unit in reference.UNITS[INDEXED_UNITS[rule.kind]] if rule.cells[0] in unit))
        elif rule.kind == "sandwich":
            self.first_choices = places(rule.cells, 1), places(rule.cells, 9)
        elif rule.kind == "x-sum":
            self.first_choices = (in_cell(rule.cells[0]),)
        elif rule.kind == "skyscraper":
            self.first_choices = tuple(map(in_cell, rule.cells))

    def _counted(self, grid):
        """The cells whose total a clue outside the grid gives, once that is known."""
        digits = [grid[cell] for cell in self.rule.cells]
        if self.rule.kind == "x-sum" and digits[0]:
            return self.rule.cells[: digits[0]]
        if self.rule.kind == "sandwich" and 1 in digits and 9 in digits:
            start, end = sorted((digits.index(1), digits.index(9)))
            return self.rule.cells[start + 1 : end]
        return None

    def allows(self, grid, alive):
        counted = self._counted(grid)
        if counted is not None and not Sum.of(counted, total=self.rule.numbers[0]).allows(grid, alive):
            return False
        return not any(KINDS[self.rule.kind].check(self.rule, RuledGrid(grid, self.rules)))

    def state(self, grid):
        return bytes([grid[cell] for cell in self.cells])


def _equal(parts):
    return [Sum.of(one, other) for index, one in enumerate(parts) for other in parts[:index]]


def _weighted(cells, weights, total):
    merged = Counter()
    for cell, weight in zip(cells, weights, strict=True):
        merged[cell] += weight
    return Sum(frozenset(merged.items()), total)


def facts_of(rule, rules):
    """All that a rule with cells says, but that a cage's cells see each other."""
    numbers, cells = rule.numbers, rule.cells
    match rule.kind:
        case "cage" | "sum" | "little-killer" if numbers:
            return [Sum.of(cells, total=numbers[0])]
        case "x" | "v":
            return [Sum.of(cells, total=10 if rule.kind == "x" else 5)]
        case "weighted-sum":
            return [_weighted(cells, numbers[1:], numbers[0])]
        case "arrow":
            bulb = [100, 10, 1][-numbers[0] :]
            return [_weighted(cells, bulb + [-1] * (len(cells) - len(bulb)), 0)]
        case "double-arrow":
            return _equal([(cells[0], cells[-1]), cells[1:-1]])
        case "equal-sums":
            return _equal(cut_into(cells, numbers))
        case "region-sum":
            return _equal(cut_at_borders(cells, regions_of(rules)))
        case "same-digits" if len(set(cells)) == len(cells):
            groups = map(frozenset, cut_into(cells, [len(cells) // numbers[0]] * numbers[0]))
            return [Match(frozenset(sides)) for sides in combinations(groups, 2)]
        case "zipper":
            half = len(cells) // 2
            middle = [cells[half : half + 1]] if len(cells) % 2 else []
            return _equal([(cells[step], cells[-1 - step]) for step in range(half)] + middle)
    return [Checked(rule, rules)]
