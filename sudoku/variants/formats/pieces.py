"""What several formats have in common: cells' names, numbers, maps and pencil marks."""

import reprlib
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from sudoku.geometry import CellList
from sudoku.grid import BOXES, CELL_NAMES, COLUMNS, ROWS, PuzzleError
from sudoku.variants.groupings import Pair, regions_of
from sudoku.variants.kinds import make_rule
from sudoku.variants.rule import Rule
from sudoku.words import printable

Label = TypeVar("Label", bound=Hashable)

TYPE_IT_IN = "type the grid and then its rules, such as @diagonal or @cage 15 r1c1 r1c2"
LONGEST_QUOTE = 40  # characters of the input, in a message
LONGEST_NUMBER = 9  # digits

CELL_NUMBERS = {
    row + name[1] + column + name[3]: cell for cell, name in enumerate(CELL_NAMES) for row in "rR" for column in "cC"
}
ROWS_AND_COLUMNS = {f"R{number}": row for number, row in enumerate(ROWS, 1)}
ROWS_AND_COLUMNS |= {f"C{number}": column for number, column in enumerate(COLUMNS, 1)}
BOX_NUMBERS = tuple(cell // 27 * 3 + cell % 9 // 3 for cell in range(81))
PARITIES = {(1, 3, 5, 7, 9): "odd", (2, 4, 6, 8): "even"}


def quoted(value: object) -> str:
    """A piece of the input, fit for a message."""
    text = value if isinstance(value, str) else reprlib.repr(value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "..."
    return f"'{printable(text)}'"


def cells_named(names: Sequence[str]) -> CellList:
    try:
        return tuple(map(CELL_NUMBERS.__getitem__, names))
    except KeyError as error:
        raise PuzzleError(f"{quoted(error.args[0])} is not a cell from r1c1 to r9c9") from None


def is_number(text: str) -> bool:
    digits = text.removeprefix("-")
    return digits.isascii() and digits.isdigit() and len(digits) <= LONGEST_NUMBER


def number_in(text: str) -> int:
    if not is_number(text):
        raise PuzzleError(f"expected a whole number, found {quoted(text)}")
    return int(text)


def wrong_size(size: object) -> PuzzleError:
    return PuzzleError(f"this puzzle's size is {quoted(size)}, and only 9x9 with the digits 1 to 9 is supported")


def groups_by_label(labels: Sequence[Label]) -> dict[Label, CellList]:
    """The cells that bear each label of a map, in reading order."""
    groups: dict[Label, list[int]] = {label: [] for label in labels}
    for cell, label in enumerate(labels):
        groups[label].append(cell)
    return {label: tuple(cells) for label, cells in groups.items()}


def regions_rule(labels: Sequence[Hashable]) -> Rule:
    """The rule for a map of 81 labels. The regions are numbered in reading order, so equal maps give equal rules."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    if len(numbers) != 9:
        raise PuzzleError(f"a map of regions needs 9 of them, and this one has {len(numbers)}")
    return make_rule("regions", tuple([numbers[label] for label in labels]))


def regions_unless_boxes(labels: Sequence[Hashable]) -> list[Rule]:
    rule = regions_rule(labels)
    return [] if rule.numbers == BOX_NUMBERS else [rule]


def in_regions(labels: Sequence[tuple[int, ...]]) -> list[Rule]:
    """The rules for a map in which a cell with an empty label is in no region."""
    if all(labels):
        return regions_unless_boxes(labels)
    regions = [region for label, region in groups_by_label(labels).items() if label]
    for region in regions:
        if len(region) != 9:
            raise PuzzleError(f"the region of {CELL_NAMES[region[0]]} needs nine cells, but has {len(region)}")
    return [make_rule("no-boxes"), *(make_rule("extra-region", (), region) for region in regions)]


def with_groups_by_region(rules: list[Rule]) -> list[Rule]:
    """In other programs a disjoint group is the nth cell of each region, and ours is the nth cell of each 3x3 box."""
    disjoint, regions = Rule("disjoint-groups"), regions_of(rules)
    if disjoint not in rules or set(regions) == set(BOXES):
        return rules
    if not regions:
        raise PuzzleError("disjoint groups have no agreed meaning in a grid that does not have nine regions")
    groups = [make_rule("extra-region", (), tuple(sorted(group))) for group in zip(*regions, strict=True)]
    return [same for rule in rules for same in (groups if rule == disjoint else [rule])]


def connected_groups(joins: Iterable[Pair]) -> list[CellList]:
    """The groups that the 81 cells fall into when these pairs are joined, in reading order."""
    group_of = [[cell] for cell in range(81)]
    for first, second in joins:
        kept, absorbed = group_of[first], group_of[second]
        if kept is not absorbed:
            kept += absorbed
            for cell in absorbed:
                group_of[cell] = kept
    return sorted({tuple(sorted(group)) for group in group_of})


def marks_rules(marks: Iterable[tuple[int, Iterable[int]]]) -> list[Rule]:
    """The rules that limit each of some cells to some digits: one rule for each set of digits."""
    cells_with: dict[tuple[int, ...], set[int]] = {}
    for cell, digits in marks:
        cells_with.setdefault(tuple(sorted(set(digits))), set()).add(cell)
    rules = []
    for allowed, cells in cells_with.items():
        if allowed in PARITIES:
            rules.append(make_rule(PARITIES[allowed], (), tuple(sorted(cells))))
        elif len(allowed) < 9:
            rules.append(make_rule("candidates", allowed, tuple(sorted(cells))))
    return rules
