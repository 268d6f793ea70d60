"""What several formats have in common: cells' names, numbers, maps of regions and paths."""

from collections.abc import Hashable, Sequence

from sudoku.grid import BOXES, CELL_NAMES, PuzzleError
from sudoku.variants.geometry import Group, regions_of
from sudoku.variants.kinds import KINDS, make_rule
from sudoku.variants.rule import Rule
from sudoku.words import printable

LONGEST_QUOTE = 40  # characters of the input, in a message
LONGEST_NUMBER = 9  # digits

CELL_NUMBERS = {
    row + name[1] + column + name[3]: cell for cell, name in enumerate(CELL_NAMES) for row in "rR" for column in "cC"
}


def quoted(value: object) -> str:
    """A piece of the input, fit for a message."""
    text = str(value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "..."
    return f"'{printable(text)}'"


def cells_named(names: Sequence[str]) -> Group:
    try:
        return tuple([CELL_NUMBERS[name] for name in names])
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


def groups_by_label(labels: Sequence[Hashable]) -> dict[Hashable, Group]:
    """The cells that bear each label of a map, in reading order."""
    groups: dict[Hashable, Group] = {}
    for cell, label in enumerate(labels):
        groups[label] = (*groups.get(label, ()), cell)
    return groups


def regions_rule(labels: Sequence[Hashable]) -> Rule:
    """The rule for a map of 81 labels. The regions are numbered in reading order, so equal maps give equal rules."""
    numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
    if len(numbers) != 9:
        raise PuzzleError(f"a map of regions needs 9 of them, and this one has {len(numbers)}")
    return make_rule("regions", tuple([numbers[label] for label in labels]))


def regions_unless_boxes(labels: Sequence[Hashable]) -> list[Rule]:
    rule = regions_rule(labels)
    return [] if regions_of([rule]) == BOXES else [rule]


def line_rules(name: str, numbers: tuple[int, ...], path: Group) -> list[Rule]:
    """The rule for a path that was drawn in an editor, where it may be a mere dot or cross itself."""
    if len(path) == 1 and name not in ("zipper", "double-arrow", "arrow", "lockout"):
        return []
    if KINDS[name].cells_differ:
        path = tuple(dict.fromkeys(path))
    return [make_rule(name, numbers, path)]
