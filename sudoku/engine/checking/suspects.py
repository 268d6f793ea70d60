"""A variant as separate *suspects*: its givens, pencil marks and local rules, each meaning the same without the rest.

A clash is sought by leaving suspects out, and that must never forbid more. But a maximum says less beside another, and
a dot lifts a negative constraint. So a maximum is stated as its inequalities, and each missing dot is a suspect.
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
from sudoku.variants.groupings import DOTS, XV_MARKS, plain_neighbours, unmarked_pairs
from sudoku.variants.kinds import KINDS
from sudoku.variants.local_rules import EXTREMES, LIFTED_BY, local_rules_of
from sudoku.variants.naming import name_of_rule
from sudoku.variants.rule import Rule

MARK_NAMES = {DOTS: "a dot", XV_MARKS: "an X or V"}


class Suspect(NamedTuple):
    name: str
    cells: tuple[int, ...]
    rules: tuple[Rule, ...] = ()
    given: int = 0  # the digit in its one cell


def suspects_of(puzzle: Puzzle) -> list[Suspect]:
    of_rules = [_of_local_rule(local, puzzle.rules) for local in local_rules_of(puzzle.rules)]
    namesakes = Counter(suspect.name for suspect in of_rules)  # such as two renbans with the same ends
    of_rules = [_with_cells(suspect) if namesakes[suspect.name] > 1 else suspect for suspect in of_rules]
    return [*_of_cells(puzzle), *of_rules, *_of_missing_marks(puzzle.rules)]


def rules_beside_suspects(puzzle: Puzzle) -> list[Rule]:
    """The rules of the whole grid, but for those that the suspects state."""
    return [rule for rule in puzzle.rules if not rule.cells and rule.kind not in LIFTED_BY]


def puzzle_of(suspects: Iterable[Suspect], rules: Iterable[Rule]) -> Puzzle:
    givens, all_rules = bytearray(81), list(rules)
    for suspect in suspects:
        all_rules += suspect.rules
        if suspect.given:
            givens[suspect.cells[0]] = suspect.given
    return Puzzle(bytes(givens), rules=tuple(all_rules))


def _of_cells(puzzle: Puzzle) -> Iterator[Suspect]:
    for cell, (digit, mask) in enumerate(zip(puzzle.givens, puzzle.masks, strict=True)):
        if digit:
            yield Suspect(f"the given {digit} in {CELL_NAMES[cell]}", (cell,), given=digit)
        if mask != ALL_DIGITS and not mask & BIT[digit]:
            # `@candidates` takes at least one digit, so a cell that has none is stated as both odd and even.
            kinds = [("candidates", tuple(digits_of(mask)))] if mask else [("odd", ()), ("even", ())]
            rules = tuple(Rule(kind, numbers, (cell,)) for kind, numbers in kinds)
            yield Suspect(f"the pencil marks in {CELL_NAMES[cell]}", (cell,), rules)


def _of_local_rule(local: Rule, rules: tuple[Rule, ...]) -> Suspect:
    if local.kind not in EXTREMES:
        return Suspect(name_of_rule(local), local.cells, (local,))
    pairs = [pair if local.kind == "maximum" else pair[::-1] for pair in plain_neighbours(local, rules)]
    return Suspect(name_of_rule(local), local.cells, tuple(Rule("greater", (), pair) for pair in pairs))


def _with_cells(suspect: Suspect) -> Suspect:
    return suspect._replace(name=f"{suspect.name} ({' '.join(CELL_NAMES[cell] for cell in suspect.cells)})")


def _of_missing_marks(rules: tuple[Rule, ...]) -> Iterator[Suspect]:
    for marks, mark_name in MARK_NAMES.items():
        if kinds := tuple(rule.kind for rule in rules if LIFTED_BY.get(rule.kind) == marks):
            for first, second in unmarked_pairs(rules, marks):
                name = f"the lack of {mark_name} at {CELL_NAMES[first]}-{CELL_NAMES[second]}"
                yield Suspect(name, (first, second), (Rule("pairs", _pairs_allowed(kinds), (first, second)),))


@cache
def _pairs_allowed(kinds: tuple[str, ...]) -> tuple[int, ...]:
    """The digits that these negative constraints allow in two neighbours with no mark, as `@pairs` lists them."""
    allowed = []
    for first, second in product(range(1, 10), repeat=2):
        grid = RuledGrid(bytes([first, second]) + bytes(79), ())
        if not any(any(KINDS[kind].check(Rule(kind), grid)) for kind in kinds):
            allowed.append(10 * first + second)
    return tuple(allowed)
