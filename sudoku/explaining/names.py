"""Cells, digits and units in words."""

from collections.abc import Iterable

from sudoku.grid import CELL_NAMES, UNIT_NAMES
from sudoku.masks import digits_of
from sudoku.words import listed


def cells(numbers: Iterable[int], last: str = "and") -> str:
    return listed((CELL_NAMES[cell] for cell in numbers), last)


def digits(mask: int, last: str = "and") -> str:
    return listed(digits_of(mask), last)


def units(numbers: tuple[int, ...], last: str = "and") -> str:
    """Such as `row 1 and box 4`, or `rows 1 and 5`."""
    if len(numbers) > 1 and len({unit // 9 for unit in numbers}) == 1:
        return f"{('rows', 'columns', 'boxes')[numbers[0] // 9]} {listed((unit % 9 + 1 for unit in numbers), last)}"
    return listed((UNIT_NAMES[unit] for unit in numbers), last)
