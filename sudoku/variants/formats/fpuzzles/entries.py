"""The rules in one entry of an f-puzzles key, such as one thermometer or one cage."""

import re

from sudoku.grid import PuzzleError
from sudoku.variants.formats.fpuzzles.values import Entry, digit_of, group_of, list_of, numbers_of, only_keys, text_of
from sudoku.variants.formats.pieces import quoted
from sudoku.variants.geometry import Group, ray
from sudoku.variants.kinds import KINDS, NINE_CELLS, SINGLE_CELL_KINDS, make_rule
from sudoku.variants.rule import Rule

APPEARANCE = ("outlineC", "fontC", "baseC", "width", "height", "size", "angle")
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
OUTSIDE_CELL = re.compile(r"R([0-9]|10)C([0-9]|10)", re.IGNORECASE)


def expect_keys(entry: Entry, *keys: str) -> None:
    only_keys(entry, keys + APPEARANCE, "an entry")


def usual(name: str, entry: Entry) -> list[Rule]:
    """An entry with `lines`, `cells` or a `cell`, and perhaps a `value`."""
    numbers = numbers_of(entry.get("value"))
    if KINDS[name].cells == NINE_CELLS:
        expect_keys(entry, "cell", "value")
        return [make_rule(name, numbers, line_of_sight(entry))] if numbers else []
    if "lines" in entry:
        expect_keys(entry, "lines", "value")
        # A path of one cell is a stray click in the editor.
        return [line(name, numbers, path) for path in paths_of(entry) if len(path) > 1]
    if name in SINGLE_CELL_KINDS and "cell" in entry:
        expect_keys(entry, "cell")
        return [make_rule(name, (), group_of([entry["cell"]]))]
    expect_keys(entry, "cells", "value")
    cells = group_of(entry.get("cells"))
    return [make_rule(name, numbers, cells)] if cells else []


def paths_of(entry: Entry) -> list[Group]:
    return [group_of(path) for path in list_of(entry.get("lines") or [])]


def line(name: str, numbers: tuple[int, ...], path: Group) -> Rule:
    if KINDS[name].cells_differ:  # the line may close or cross itself, and its order does not matter
        path = tuple(dict.fromkeys(path))
    return make_rule(name, numbers, path)


def outside_place(entry: Entry) -> tuple[int, int]:
    """The row and column of a clue beside the grid, counted from 0, so that one of them is -1 or 9."""
    found = OUTSIDE_CELL.fullmatch(text_of(entry.get("cell")))
    if not found or not {"0", "10"} & set(found.groups()):
        raise PuzzleError(f"{quoted(entry['cell'])} is not beside the grid")
    return int(found[1]) - 1, int(found[2]) - 1


def line_of_sight(entry: Entry) -> Group:
    row, column = outside_place(entry)
    inwards = {-1: 1, 9: -1}
    down, right = inwards.get(row, 0), inwards.get(column, 0)
    return ray(row + down, column + right, down, right)


def little_killer(entry: Entry) -> list[Rule]:
    expect_keys(entry, "cell", "cells", "direction", "value")
    total = numbers_of(entry.get("value"))
    if not total:
        return []
    row, column = outside_place(entry)
    direction = text_of(entry.get("direction"))
    if direction not in DIRECTIONS:
        raise PuzzleError(f"{quoted(direction)} is not UL, UR, DL or DR")
    down, right = DIRECTIONS[direction]
    cells = ray(row + down, column + right, down, right)
    if entry.get("cells") and set(group_of(entry["cells"])) != set(cells):
        raise PuzzleError(f"the cells of the clue at {quoted(entry['cell'])} are not those that it points along")
    return [make_rule("little-killer", total, cells)]


def killer_cage(entry: Entry) -> list[Rule]:
    expect_keys(entry, "cells", "value")
    total, cells = numbers_of(entry.get("value")), group_of(entry.get("cells"))
    return [make_rule("cage", () if total == (0,) else total, cells)] if cells else []


def arrow(entry: Entry) -> list[Rule]:
    """A rule for each path. A path starts in the bulb, and that first cell is no part of its total."""
    expect_keys(entry, "cells", "lines")
    bulb = group_of(entry.get("cells"))
    paths = [path for path in paths_of(entry) if len(path) > 1]
    if any(path[0] not in bulb for path in paths):
        raise PuzzleError("an arrow does not start in its bulb")
    # A player cannot see the order in which the bulb was drawn, and reads it rightwards or downwards.
    in_order = tuple(sorted(bulb))
    is_straight = len({cell // 9 for cell in bulb}) == 1 or len({cell % 9 for cell in bulb}) == 1
    if paths and bulb != in_order and not is_straight:
        raise PuzzleError("a bulb is in no one row or column, so the order of its digits is unclear")
    return [make_rule("arrow", (len(bulb),), in_order + path[1:]) for path in paths]


def x_or_v(entry: Entry) -> list[Rule]:
    expect_keys(entry, "cells", "value")
    if not entry.get("value"):
        return []
    letter = text_of(entry["value"]).lower()
    if letter not in ("x", "v"):
        raise PuzzleError(f"{quoted(entry['value'])} is not X or V")
    return [make_rule(letter, (), group_of(entry.get("cells")))]


def quadruple(entry: Entry) -> list[Rule]:
    expect_keys(entry, "cells", "values")
    digits = tuple(map(digit_of, list_of(entry.get("values") or [])))
    return [make_rule("quadruple", digits, group_of(entry.get("cells")))] if digits else []


def clone(entry: Entry) -> list[Rule]:
    expect_keys(entry, "cells", "cloneCells")
    cells, copies = group_of(entry.get("cells")), group_of(entry.get("cloneCells"))
    if len(cells) != len(copies):
        raise PuzzleError(f"a clone has {len(cells)} cells, and its copy has {len(copies)}")
    return [make_rule("clone", (), cells + copies)] if cells else []
