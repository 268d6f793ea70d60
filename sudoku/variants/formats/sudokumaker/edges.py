"""Dots, X and V, and their negative constraints, which bar some values on the edges that have no clue."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, product
from typing import NamedTuple

from sudoku.geometry import CellList
from sudoku.grid import COLUMNS, ROWS, PuzzleError
from sudoku.variants.formats.sudokumaker.clues import unsettled
from sudoku.variants.formats.sudokumaker.fields import clues_in, edge_cells, number_under
from sudoku.variants.formats.values import Item, list_of, numbers_of
from sudoku.variants.groupings import DOTS
from sudoku.variants.kinds import make_rule
from sudoku.variants.rule import Rule

DIGIT_PAIRS = list(product(range(1, 10), repeat=2))
LETTERS: dict[tuple[int, ...], str] = {(10,): "x", (5,): "v"}
TOTALS = {letter: total for total, letter in LETTERS.items()}


class Relation(NamedTuple):
    """What the clues of one type say of two digits."""

    holds: Callable[[int, int, int], bool]  # for a clue's value, the lower digit and the higher
    usual_values: set[int]
    strict_rule: str  # that bars the usual values


RELATIONS = {
    "difference": Relation(lambda value, low, high: high - low == value, {1}, "strict-white-dots"),
    "ratio": Relation(lambda value, low, high: high == value * low, {2}, "strict-black-dots"),
    "sum": Relation(lambda value, low, high: low + high == value, {5, 10}, "strict-xv"),
}
# The option of a dot that may lift the other colour's negative constraint from its edge.
OVERRIDES = {"difference": "overrideNegativeRatios", "ratio": "overrideNegativeDifferences"}


def edge_clues(name: str, constraint: Item) -> list[Rule]:
    rules = []
    for clue in clues_in(constraint, "clues", "edge", "value"):
        value, cells = numbers_of(clue.get("value")), edge_cells(clue.get("edge"))
        is_letter = name == "sum" and value in LETTERS
        rules.append(make_rule(LETTERS[value], (), cells) if is_letter else make_rule(name, value, cells))
    return rules


def negative_rules(name: str, constraint: Item, rules: list[Rule]) -> list[Rule]:
    """`rules` are the clues of the whole puzzle."""
    values = {number_under(1000, value, "a value to bar") for value in list_of(constraint.get("negative", []))}
    barred = pairs_with(name, values)
    if not barred:
        return []
    marked = {rule.cells for rule in edge_clues(name, constraint)}
    for rule in rules:
        if rule.cells not in marked:
            check_clue_is_not_barred(rule, name, barred)
    if values == RELATIONS[name].usual_values:
        return [make_rule(RELATIONS[name].strict_rule)]
    allowed = tuple(10 * first + second for first, second in DIGIT_PAIRS if (first, second) not in barred)
    return [make_rule("pairs", allowed, run) for run in unmarked_runs(marked)]


def pairs_with(name: str, values: set[int]) -> set[tuple[int, int]]:
    holds = RELATIONS[name].holds
    return {(a, b) for a, b in DIGIT_PAIRS if any(holds(value, min(a, b), max(a, b)) for value in values)}


def check_clue_is_not_barred(rule: Rule, name: str, barred: set[tuple[int, int]]) -> None:
    """Whether another constraint's clue counts as a mark matters only if that clue allows a pair that is barred."""
    kind, values = ("sum", TOTALS[rule.kind]) if rule.kind in TOTALS else (rule.kind, rule.numbers)
    is_alike = kind == name or (kind in DOTS and name in DOTS)
    if not is_alike or not pairs_with(kind, set(values)) & barred:
        return
    if kind == name:
        raise unsettled("the option 'negative' beside a second constraint of the same type")
    raise PuzzleError(
        f"the option {OVERRIDES[kind]!r} decides what holds across a dot of the other colour, and its meaning is not "
        f"settled: turn the negative constraint off, and add --rules {RELATIONS[name].strict_rule}"
    )


def unmarked_runs(marked: set[CellList]) -> Iterator[CellList]:
    """The stretches of the rows and columns that cross no marked edge."""
    for line in ROWS + COLUMNS:
        for is_marked, run in groupby(pairwise(line), marked.__contains__):
            if not is_marked:
                yield tuple(dict.fromkeys(cell for edge in run for cell in edge))
