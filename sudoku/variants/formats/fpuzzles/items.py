"""The rules in one item of an f-puzzles key, such as one thermometer or one cage."""

import re

from sudoku.geometry import CellList
from sudoku.grid import PuzzleError
from sudoku.variants.formats.fpuzzles.drawings import METADATA
from sudoku.variants.formats.pieces import quoted
from sudoku.variants.formats.values import Item, digit_of, group_of, list_of, numbers_of, only_keys, text_of
from sudoku.variants.groupings import ray
from sudoku.variants.kinds import KINDS, NINE_CELLS, SINGLE_CELL_KINDS, make_rule
from sudoku.variants.rule import Rule

APPEARANCE = ("outlineC", "fontC", "baseC", "width", "height", "size", "angle")
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
OUTSIDE_CELL = re.compile(r"R([0-9]|10)C([0-9]|10)", re.IGNORECASE)


def expect_keys(item: Item, *keys: str) -> None:
    only_keys(item, keys + APPEARANCE, "an entry")


def usual(name: str, item: Item) -> list[Rule]:
    """An item with `lines`, `cells` or a `cell`, and perhaps a `value`."""
    numbers = numbers_of(item.get("value"))
    if KINDS[name].cells == NINE_CELLS:
        expect_keys(item, "cell", "value")
        return [make_rule(name, numbers, line_of_sight(item))] if numbers else []
    if "lines" in item:
        expect_keys(item, "lines", "value")
        # A path of one cell is a stray click in the editor.
        return [line(name, numbers, path) for path in paths_of(item) if len(path) > 1]
    if name in SINGLE_CELL_KINDS and "cell" in item:
        expect_keys(item, "cell")
        return [make_rule(name, (), group_of([item["cell"]]))]
    expect_keys(item, "cells", "value")
    cells = group_of(item.get("cells"))
    return [make_rule(name, numbers, cells)] if cells else []


def paths_of(item: Item) -> list[CellList]:
    return [group_of(path) for path in list_of(item.get("lines") or [])]


def line(name: str, numbers: tuple[int, ...], path: CellList) -> Rule:
    if KINDS[name].cells_differ:  # the line may close or cross itself, and its order does not matter
        path = tuple(dict.fromkeys(path))
    return make_rule(name, numbers, path)


def outside_place(item: Item) -> tuple[int, int]:
    """The row and column of a clue beside the grid, counted from 0, so that one of them is -1 or 9."""
    found = OUTSIDE_CELL.fullmatch(text_of(item.get("cell")))
    if not found or not {"0", "10"} & set(found.groups()):
        raise PuzzleError(f"{quoted(item['cell'])} is not beside the grid")
    return int(found[1]) - 1, int(found[2]) - 1


def line_of_sight(item: Item) -> CellList:
    row, column = outside_place(item)
    inwards = {-1: 1, 9: -1}
    down, right = inwards.get(row, 0), inwards.get(column, 0)
    return ray(row + down, column + right, down, right)


def little_killer(item: Item) -> list[Rule]:
    expect_keys(item, "cell", "cells", "direction", "value")
    total = numbers_of(item.get("value"))
    if not total:
        return []
    row, column = outside_place(item)
    direction = text_of(item.get("direction"))
    if direction not in DIRECTIONS:
        raise PuzzleError(f"{quoted(direction)} is not UL, UR, DL or DR")
    down, right = DIRECTIONS[direction]
    cells = ray(row + down, column + right, down, right)
    if item.get("cells") and set(group_of(item["cells"])) != set(cells):
        raise PuzzleError(f"the cells of the clue at {quoted(item['cell'])} are not those that it points along")
    return [make_rule("little-killer", total, cells)]


def killer_cage(item: Item) -> list[Rule]:
    expect_keys(item, "cells", "value")
    if not item.get("cells") and METADATA.match(str(item.get("value"))):
        return []
    total, cells = numbers_of(item.get("value")), group_of(item.get("cells"))
    return [make_rule("cage", () if total == (0,) else total, cells)] if cells else []


def arrow(item: Item) -> list[Rule]:
    """A rule for each path. A path starts in the bulb, and that first cell is no part of its total."""
    expect_keys(item, "cells", "lines")
    bulb = group_of(item.get("cells"))
    paths = [path for path in paths_of(item) if len(path) > 1]
    if any(path[0] not in bulb for path in paths):
        raise PuzzleError("an arrow does not start in its bulb")
    # A player cannot see the order in which the bulb was drawn, and reads it rightwards or downwards.
    in_order = tuple(sorted(bulb))
    is_straight = len({cell // 9 for cell in bulb}) == 1 or len({cell % 9 for cell in bulb}) == 1
    if paths and bulb != in_order and not is_straight:
        raise PuzzleError("a bulb is in no one row or column, so the order of its digits is unclear")
    return [make_rule("arrow", (len(bulb),), in_order + path[1:]) for path in paths]


def x_or_v(item: Item) -> list[Rule]:
    expect_keys(item, "cells", "value")
    if not item.get("value"):
        return []
    letter = text_of(item["value"]).lower()
    if letter not in ("x", "v"):
        raise PuzzleError(f"{quoted(item['value'])} is not X or V")
    return [make_rule(letter, (), group_of(item.get("cells")))]


def quadruple(item: Item) -> list[Rule]:
    expect_keys(item, "cells", "values")
    digits = tuple(map(digit_of, list_of(item.get("values") or [])))
    return [make_rule("quadruple", digits, group_of(item.get("cells")))] if digits else []


def clone(item: Item) -> list[Rule]:
    expect_keys(item, "cells", "cloneCells")
    cells, copies = group_of(item.get("cells")), group_of(item.get("cloneCells"))
    if len(cells) != len(copies):
        raise PuzzleError(f"a clone has {len(cells)} cells, and its copy has {len(copies)}")
    return [make_rule("clone", (), cells + copies)] if cells else []
