"""The rules in a constraint whose clues are cells, cages, lines, or numbers beside the grid."""

from itertools import permutations

from sudoku.geometry import CellList
from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.formats.pieces import quoted
from sudoku.variants.formats.sudokumaker.fields import cells_of, cells_seen, clues_in, corner_cells, is_on, number_under
from sudoku.variants.formats.values import Item, digit_of, list_of, numbers_of
from sudoku.variants.kinds import make_rule
from sudoku.variants.rule import Rule

STRAIGHT_STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]
DIAGONAL_STEPS = {1: [(-1, 1), (1, -1)], -1: [(1, 1), (-1, -1)]}  # rising and falling
THIRDS = [(1, 2, 3), (4, 5, 6), (7, 8, 9)]


def unsettled(what: str) -> PuzzleError:
    return PuzzleError(f"{what} is not supported, since its meaning is not settled")


def whole_grid(name: str, _constraint: Item) -> list[Rule]:
    return [make_rule(name)]


def marked_cells(name: str, constraint: Item) -> list[Rule]:
    cells = tuple(sorted(set(cells_of(constraint.get("cells", [])))))
    return [make_rule(name, (), cells)] if cells else []


def cages(constraint: Item) -> list[Rule]:
    rules = []
    for cage in clues_in(constraint, "cages", "cells", "value"):
        total, cells = numbers_of(cage.get("value")), cells_of(cage.get("cells"))
        if cells:
            rules.append(make_rule("cage", () if total == (0,) else total, cells))
    return rules


def clones(constraint: Item) -> list[Rule]:
    """All the cells of a group are equal."""
    groups = map(cells_of, list_of(constraint.get("groups", [])))
    return [make_rule("clone", (), (group[0], copy)) for group in groups for copy in group[1:]]


def quadruples(constraint: Item) -> list[Rule]:
    rules = []
    for clue in clues_in(constraint, "clues", "corner", "digits"):
        if digits := tuple(map(digit_of, list_of(clue.get("digits", [])))):
            rules.append(make_rule("quadruple", digits, corner_cells(clue.get("corner"))))
    return rules


def outside_clues(name: str, constraint: Item) -> list[Rule]:
    rules = []
    for clue in clues_in(constraint, "clues", "outerCell", "value"):
        if numbers := numbers_of(clue.get("value")):
            rules.append(make_rule(name, numbers, cells_seen(clue.get("outerCell"), STRAIGHT_STEPS)))
    return rules


def little_killers(constraint: Item) -> list[Rule]:
    rules = []
    for clue in clues_in(constraint, "clues", "outerCell", "value", "diagonal"):
        if total := numbers_of(clue.get("value")):
            slope = clue.get("diagonal")
            if type(slope) is not int or slope not in DIAGONAL_STEPS:
                raise PuzzleError(f"the option 'diagonal' is 1 or -1, not {quoted(slope)}")
            rules.append(make_rule("little-killer", total, cells_seen(clue.get("outerCell"), DIAGONAL_STEPS[slope])))
    return rules


def paths_in(item: Item, key: str, *, may_close: bool = False) -> list[CellList]:
    """A closed loop is taken only where the rule is about neighbours on the line, so that its ends cannot matter."""
    paths = [path for path in map(cells_of, list_of(item.get(key, []))) if len(path) > 1]
    for path in paths:
        if path[0] == path[-1] and not may_close:
            raise unsettled(f"the closed loop from {CELL_NAMES[path[0]]}")
    return paths


def lines(name: str, constraint: Item) -> list[Rule]:
    return [make_rule(name, (), path) for path in paths_in(constraint, "lines")]


def thermometers(constraint: Item) -> list[Rule]:
    name = "slow-thermo" if is_on(constraint, "slow") else "thermo"
    return [make_rule(name, (), path) for path in paths_in(constraint, "thermometers")]


def whispers(constraint: Item) -> list[Rule]:
    least = numbers_of(constraint.get("minDifference"))
    return [make_rule("whisper", least, path) for path in paths_in(constraint, "lines", may_close=True)]


def region_sums(constraint: Item) -> list[Rule]:
    rules = lines("region-sum", constraint)
    if rules and is_on(constraint, "singleRegionTotals"):
        raise unsettled("the option 'singleRegionTotals'")
    return rules


def arrows(constraint: Item) -> list[Rule]:
    """An arrow starts in its bulb, and that first cell is no part of its total."""
    rules = []
    for clue in clues_in(constraint, "bulbsWithArrows", "bulbCells", "arrows"):
        bulb = cells_of(clue.get("bulbCells"))
        for path in paths_in(clue, "arrows"):
            if path[0] not in bulb:
                raise PuzzleError("an arrow does not start in its bulb")
            if list(bulb) != sorted(bulb):
                raise unsettled(f"the bulb at {CELL_NAMES[bulb[0]]}, whose cells are out of reading order,")
            rules.append(make_rule("arrow", (len(bulb),), bulb + path[1:]))
    return rules


def entropy_lines(constraint: Item) -> list[Rule]:
    """With n groups of digits, any n successive cells hold one digit of each."""
    masks = [number_under(1024, mask, "a set of digits") for mask in list_of(constraint.get("groups"))]
    groups = sorted(tuple(digit for digit in range(1, 10) if mask >> digit & 1) for mask in masks)
    size = len(groups)
    paths = paths_in(constraint, "lines", may_close=size == 2)
    if not paths:
        return []
    if size < 2 or not all(groups) or sorted(digit for group in groups for digit in group) != list(range(1, 10)):
        raise unsettled("the option 'groups', unless it has each digit in just one of several groups,")
    if groups == THIRDS:
        return [make_rule("entropic", (), path) for path in paths]
    if groups == [tuple(range(first, 10, size)) for first in range(1, size + 1)]:
        return [make_rule("modular", (size,), path) for path in paths]
    pairs = tuple(sorted(10 * a + b for one, other in permutations(groups, 2) for a in one for b in other))
    if size == 2:
        return [make_rule("pairs", pairs, path) for path in paths]
    windows = [path[start : start + size] for path in paths for start in range(max(1, len(path) - size + 1))]
    return [make_rule("all-pairs", pairs, window) for window in windows]
