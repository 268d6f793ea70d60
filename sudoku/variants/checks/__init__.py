"""The plain checks: for each kind of rule, a function that says how some digits break it.

A blank may hold any digit, so a check reports only what the filled digits surely break. On a full grid it is exact.
The checks give `validate` its words and the tests their oracle, so they share nothing with the search.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from sudoku.grid import CELL_NAMES, Cells
from sudoku.masks import Conflict
from sudoku.variants.groupings import Pair, straight_line
from sudoku.variants.rule import Rule
from sudoku.words import listed

MOST_CELLS_NAMED = 6  # in a sentence, before a straight line is named by its ends


class RuledGrid(NamedTuple):
    digits: Cells
    rules: tuple[Rule, ...]  # all of the puzzle's, since some rules depend on others

    def at(self, cells: Iterable[int]) -> list[int]:
        """The digits in these cells, with 0 for a blank."""
        return [self.digits[cell] for cell in cells]

    def filled(self, pairs: Iterable[Pair]) -> Iterator[tuple[Pair, int, int]]:
        """Each pair that has both its digits, and those digits."""
        for pair in pairs:
            first, second = self.at(pair)
            if first and second:
                yield pair, first, second

    def spell(self, cells: Iterable[int]) -> str:
        """Such as "5 in r1c1 and 3 in r1c2"."""
        return listed(f"{self.digits[cell]} in {CELL_NAMES[cell]}" for cell in cells)


class Breach(NamedTuple):
    """A broken rule. Like a `Conflict`, it has the names of its `cells`, and its string is a sentence."""

    sentence: str
    cells: tuple[str, ...]

    def __str__(self) -> str:
        return self.sentence


Findings: TypeAlias = Iterator[Breach | Conflict]
Check: TypeAlias = Callable[[Rule, RuledGrid], Findings]


def breach_at(cells: Iterable[int], sentence: str) -> Breach:
    return Breach(sentence, tuple(CELL_NAMES[cell] for cell in dict.fromkeys(cells)))


def breach(rule: Rule, title: str, problem: str) -> Breach:
    """A sentence such as "the (cage of 15) in r1c1 and r1c2 (totals 13)"."""
    names = [CELL_NAMES[cell] for cell in rule.cells]
    if len(names) > MOST_CELLS_NAMED and rule.cells == straight_line(rule.cells[0], rule.cells[-1]):
        place = f"from {names[0]} to {names[-1]}"
    else:
        place = f"in {listed(names)}"
    return breach_at(rule.cells, f"the {title} {place} {problem}")
