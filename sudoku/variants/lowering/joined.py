"""Sums that are tighter together than apart, such as two little killers that run side by side.

Each may be able to reach a high total alone, but where they share a box they cannot both have
its 9. A sum's *slack* is how far its total is from the most, or the least, that its cells can have.
"""

from functools import cache
from itertools import combinations
from typing import NamedTuple

from sudoku.geometry import cells_in
from sudoku.variants.lowering.model import Model, cell_set

FEWEST_CELLS, MOST_SUMS = 4, 16  # shorter sums seldom meet, and the work grows with the square of their number
LEAST_SAVING = 3  # of slack, for two sums to be joined
MOST_SLACK = 20  # with more, a joined sum would hardly ever rule a digit out


class Total(NamedTuple):
    members: int
    total: int

    def joined(self, other: "Total") -> "Total":
        return Total(self.members | other.members, self.total + other.total)

    def is_high(self) -> bool:
        return self.total >= 5 * self.members.bit_count()


def _join_greedily(model: Model, sums: list[Total]) -> None:
    """Of sums that are all high or all low, join the two that gain the most, for as long as any gain."""

    @cache
    def slack(one: Total) -> int:
        sizes = [len(cells) for cells in model.sets_of_peers(one.members)]
        if one.is_high():
            return sum(sum(range(10 - size, 10)) for size in sizes) - one.total
        return one.total - sum(sum(range(1, 1 + size)) for size in sizes)

    def is_worth_joining(one: Total, other: Total) -> bool:
        return not one.members & other.members and slack(one) + slack(other) - slack(one.joined(other)) >= LEAST_SAVING

    def gain(pair: tuple[Total, Total]) -> int:
        return max(map(slack, pair)) - slack(Total.joined(*pair))

    while pairs := [pair for pair in combinations(sums, 2) if is_worth_joining(*pair)]:
        best = max(pairs, key=gain)
        both = Total.joined(*best)
        sums = [one for one in sums if one not in best] + [both]
        if slack(both) <= MOST_SLACK:
            model.balance(cells_in(both.members), (), both.total)


def add_joined_sums(model: Model) -> None:
    sums = [Total(cell_set(cells), total) for cells, total in model.plain_sums() if len(cells) >= FEWEST_CELLS]
    _join_greedily(model, [one for one in sums if one.is_high()][:MOST_SUMS])
    _join_greedily(model, [one for one in sums if not one.is_high()][:MOST_SUMS])
