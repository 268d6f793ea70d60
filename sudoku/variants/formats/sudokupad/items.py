"""One rule as items of an f-puzzles key."""

from collections.abc import Iterable
from typing import TypeAlias

from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.variants.formats.fpuzzles.items import DIRECTIONS
from sudoku.variants.formats.text import rule_as_text
from sudoku.variants.groupings import WINDOWS
from sudoku.variants.kinds import KINDS, SINGLE_CELL_KINDS
from sudoku.variants.layout import bulb_of, can_be_marked, inward_step, mark_of, paths_of, place_outside
from sudoku.variants.looks import LINE_MARKS, OUTSIDE_MARKS, Mark
from sudoku.variants.rule import Rule

Item: TypeAlias = dict[str, object]
Keyed: TypeAlias = tuple[str, Item]

DIRECTION_NAMES = {step: name for name, step in DIRECTIONS.items()}
FIXED_NUMBERS = {"lockout", "modular"}  # f-puzzles has these only with their usual number


def refusal(rule: Rule, reason: str) -> PuzzleError:
    name = rule_as_text(rule) if len(rule.cells) + len(rule.numbers) <= 5 else f"@{rule.kind}"
    return PuzzleError(f"a link cannot hold {name}, since {reason}")


def names(cells: Iterable[int]) -> list[str]:
    return [CELL_NAMES[cell].upper() for cell in cells]


def outside_name(clue: Rule) -> str:
    row, column = place_outside(clue)
    return f"R{row + 1}C{column + 1}"


def items_of(rule: Rule) -> list[Keyed]:
    key = KINDS[rule.kind].fpuzzles
    keyed = [(key, item) for item in _usual(rule)] if key else _unusual(rule)
    # A clone is only shaded, whatever its shape, and the rules in words say which cells are equal.
    if not can_be_marked(rule) and rule.kind != "clone":
        raise refusal(rule, "SudokuPad would draw it as a different rule")
    return keyed


def _usual(rule: Rule) -> list[Item]:
    """For a kind whose row names its key."""
    has_usual_number = rule.numbers in ((), (KINDS[rule.kind].numbers.default,))
    if rule.kind in FIXED_NUMBERS and not has_usual_number:
        raise refusal(rule, f"f-puzzles has it only with the number {KINDS[rule.kind].numbers.default}")
    if rule.kind == "region-sum" and rule.cells[0] == rule.cells[-1]:
        raise refusal(rule, "f-puzzles takes a line that ends where it starts for a loop")
    value = {} if has_usual_number else {"value": str(rule.numbers[0])}
    if mark_of(rule) in OUTSIDE_MARKS:
        return [{"cell": outside_name(rule), **value}]
    if mark_of(rule) in LINE_MARKS:
        return [{"lines": [names(rule.cells)], **value}]
    if rule.kind in SINGLE_CELL_KINDS and mark_of(rule) is not Mark.INDEXER:
        return [{"cell": name} for name in names(rule.cells)]
    return [{"cells": names(rule.cells), **value}]


def _unusual(rule: Rule) -> list[Keyed]:
    cells = names(rule.cells)
    value = {"value": str(rule.numbers[0])} if rule.numbers else {}
    match rule.kind:
        case "windoku":
            return [("extraregion", {"cells": names(window)}) for window in WINDOWS]
        case "cage":
            return [("killercage", {"cells": cells, **value})]
        case "x" | "v":
            return [("xv", {"cells": cells, "value": rule.kind.upper()})]
        case "quadruple":
            return [("quadruple", {"cells": cells, "values": list(rule.numbers)})]
        case "clone":
            half = len(cells) // 2
            return [("clone", {"cells": cells[:half], "cloneCells": cells[half:]})]
        case "little-killer":
            direction = DIRECTION_NAMES[inward_step(rule)]
            return [("littlekillersum", {"cell": outside_name(rule), "cells": cells, "direction": direction, **value})]
        case "arrow":
            return [("arrow", {"lines": [names(path) for path in paths_of(rule)], "cells": names(bulb_of(rule))})]
        case "drawings":
            raise refusal(rule, "the puzzle's drawings were not read, and may hold a rule")
    raise refusal(rule, "f-puzzles has no key for it")
