"""ipuz, in which a cell may be an object such as `{"given": 5, "style": {"color": "FF0000"}}`."""

from typing import Any

from sudoku.batch import Fault
from sudoku.reading.grids.declared import refusal

DIGIT_KEYS = {"given", "guess", "value", "cell"}  # in the puzzle, the saved game, the solution, and other kinds of ipuz
OTHER_KEYS = {"style", "hints"}
# What a style draws in or beside a cell. In a Sudoku, such a sign stands for a further rule.
SIGNS = ("lessthan", "greaterthan", "equal", "shapebg", "barred", "dotted", "mark", "label")


def has_cell_objects(rows: list[Any]) -> bool:
    """Whether these are rows in which some cells are objects, and all of those are ipuz's."""
    if len(rows) < 4 or not all(isinstance(row, list) for row in rows):
        return False
    objects = [cell for row in rows for cell in row if isinstance(cell, dict)]
    return bool(objects) and all(map(_is_cell_object, objects))


def _is_cell_object(cell: dict[str, Any]) -> bool:
    """Another program's `{"value": 5, "given": false}` is not one, and its digit is no given."""
    digits = [cell[key] for key in cell.keys() & DIGIT_KEYS]
    is_one_digit = len(digits) <= 1 and not any(isinstance(digit, bool | list | dict) for digit in digits)
    return is_one_digit and cell.keys() <= DIGIT_KEYS | OTHER_KEYS


def without_cell_objects(rows: list[list[Any]]) -> list[list[object]] | Fault:
    """The rows with a digit, a blank or a list of candidates for each object."""
    styles = [cell.get("style") for row in rows for cell in row if isinstance(cell, dict)]
    for sign in SIGNS:
        if any(isinstance(style, dict) and style.get(sign) for style in styles):
            return refusal(f"a cell's style has {sign!r}")
    return [[_content(cell) if isinstance(cell, dict) else cell for cell in row] for row in rows]


def _content(cell: dict[str, Any]) -> object:
    digit = next((cell[key] for key in cell.keys() & DIGIT_KEYS), None)
    return digit or cell.get("hints") or 0
