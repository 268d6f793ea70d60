"""A variant as separate *demands*: its givens, its pencil marks and its clues, each meaning the same without the rest.

A clash is sought by leaving demands out, and that must never demand more. But a maximum says less beside another, and
a dot lifts a negative constraint. So a maximum is stated as its inequalities, and each missing dot is a demand.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from sudoku.grid import CELL_NAMES
from sudoku.masks import ALL_DIGITS, BIT, digits_of
from sudoku.puzzle import Puzzle
from sudoku.variants.checks import RuledGrid
from sudoku.variants.clues import EXTREMES, LIFTED_BY, clues_of, name_of
from sudoku.variants.groupings import DOTS, XV_MARKS, plain_neighbours, unmarked_pairs
from sudoku.variants.kinds import KINDS
from sudoku.variants.rule import Rule

MARK_NAMES = {DOTS: "a dot", XV_MARKS: "an X or V"}


class Demand(NamedTuple):
    name: str
    cells: tuple[int, ...]
    rules: tuple[Rule, ...] = ()
    given: int = 0  # the digit in its one cell


def demands_of(puzzle: Puzzle) -> list[Demand]:
    clues = [_of_clue(clue, puzzle.rules) for clue in clues_of(puzzle.rules)]
    namesakes = Counter(clue.name for clue in clues)  # such as the branches of a thermometer
    clues = [_with_last_cell(clue) if namesakes[clue.name] > 1 else clue for clue in clues]
    return [*_of_cells(puzzle), *clues, *_of_missing_marks(puzzle.rules)]


def rules_beside_demands(puzzle: Puzzle) -> list[Rule]:
    """The rules of the whole grid, but for those that the demands state."""
    return [rule for rule in puzzle.rules if not rule.cells and rule.kind not in LIFTED_BY]


def puzzle_of(demands: Iterable[Demand], rules: Iterable[Rule]) -> Puzzle:
    givens, all_rules = bytearray(81), list(rules)
    for demand in demands:
        all_rules += demand.rules
        if demand.given:
            givens[demand.cells[0]] = demand.given
    return Puzzle(bytes(givens), rules=tuple(all_rules))


def _of_cells(puzzle: Puzzle) -> Iterator[Demand]:
    for cell, (digit, mask) in enumerate(zip(puzzle.givens, puzzle.masks, strict=True)):
        if digit:
            yield Demand(f"the given {digit} in {CELL_NAMES[cell]}", (cell,), given=digit)
        if mask != ALL_DIGITS and not mask & BIT[digit]:
            # `@candidates` takes at least one digit, so a cell that has none is stated as both odd and even.
            kinds = [("candidates", tuple(digits_of(mask)))] if mask else [("odd", ()), ("even", ())]
            rules = tuple(Rule(kind, numbers, (cell,)) for kind, numbers in kinds)
            yield Demand(f"the pencil marks in {CELL_NAMES[cell]}", (cell,), rules)


def _of_clue(clue: Rule, rules: tuple[Rule, ...]) -> Demand:
    if clue.kind not in EXTREMES:
        return Demand(name_of(clue), clue.cells, (clue,))
    pairs = [pair if clue.kind == "maximum" else pair[::-1] for pair in plain_neighbours(clue, rules)]
    return Demand(name_of(clue), clue.cells, tuple(Rule("greater", (), pair) for pair in pairs))


def _with_last_cell(clue: Demand) -> Demand:
    last = CELL_NAMES[clue.cells[-1]]
    return clue if clue.name.endswith(last) else clue._replace(name=f"{clue.name} that ends at {last}")


def _of_missing_marks(rules: tuple[Rule, ...]) -> Iterator[Demand]:
    for marks, mark_name in MARK_NAMES.items():
        if kinds := tuple(rule.kind for rule in rules if LIFTED_BY.get(rule.kind) == marks):
            for first, second in unmarked_pairs(rules, marks):
                name = f"the lack of {mark_name} at {CELL_NAMES[first]}-{CELL_NAMES[second]}"
                yield Demand(name, (first, second), (Rule("pairs", _pairs_allowed(kinds), (first, second)),))


@cache
def _pairs_allowed(kinds: tuple[str, ...]) -> tuple[int, ...]:
    """The digits that these negative constraints allow in two neighbours with no mark, as `@pairs` lists them."""
    allowed = []
    for first, second in product(range(1, 10), repeat=2):
        grid = RuledGrid(bytes([first, second]) + bytes(79), ())
        if not any(any(KINDS[kind].check(Rule(kind), grid)) for kind in kinds):
            allowed.append(10 * first + second)
    return tuple(allowed)
