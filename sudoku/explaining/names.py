"""Cells, digits and units in words."""

from collections.abc import Iterable, Sequence
from functools import cache

from sudoku.engine.reasoning.position import Position
from sudoku.grid import CELL_NAMES
from sudoku.masks import digits_of
from sudoku.words import listed

PLURALS = {"row": "rows", "column": "columns", "box": "boxes"}


def cells(numbers: Iterable[int], last: str = "and") -> str:
    return listed((CELL_NAMES[cell] for cell in numbers), last)


@cache
def digits(mask: int, last: str = "and") -> str:
    return listed(digits_of(mask), last)


def unit(at: Position, number: int) -> str:
    return at.geometry.unit_names[number]


def units(at: Position, numbers: Sequence[int], last: str = "and") -> str:
    """Such as `row 1 and box 4`, or `rows 1 and 5`."""
    if len(numbers) == 1:
        return unit(at, numbers[0])
    names = [unit(at, number) for number in numbers]
    kind = names[0].split()[0]
    if kind in PLURALS and all(name.startswith(kind) for name in names):
        return f"{PLURALS[kind]} {listed((name.split()[1] for name in names), last)}"
    return listed(names, last)


def capitalised(text: str) -> str:
    starts_with_a_cell = text[1].isdigit()
    return text if starts_with_a_cell else text[0].upper() + text[1:]


def held_by(members: Sequence[int], masks: Sequence[int]) -> int:
    """The mask of the digits that any of these cells has as a candidate."""
    held = 0
    for cell in members:
        held |= masks[cell]
    return held
