"""Putting new grids into one of the user's own values, each spelled as the grid that it replaces."""

from collections.abc import Iterator
from typing import Any

from sudoku.questions.changes import Reach, Rewritten, Symmetry
from sudoku.questions.kept import is_absent
from sudoku.questions.respelling import respelled
from sudoku.reading.snippets import cell_columns, plain_grid_of

LONGEST_CELL = 5  # characters, as in `False`
IGNORED_LABEL = -100  # what PyTorch's labels have in the cells that training skips


def rewritten(value: Any, reach: Reach) -> Rewritten:
    if is_absent(value):
        return Rewritten(value)
    if isinstance(value, str):
        return respelled(value, reach)
    if isinstance(value, bytes) and value.isascii():
        text = respelled(value.decode(), reach)
        return text._replace(value=text.value.encode())
    if isinstance(value, dict):
        return _object_rewritten(value, reach)
    if isinstance(value, list):
        return _grid_rewritten(value, reach) or _items_rewritten(value, reach)
    if isinstance(value, tuple):  # a key and its value, from one of Arrow's maps
        pair = _items_rewritten(list(value), reach)
        return pair._replace(value=tuple(pair.value))
    return Rewritten(value, value)


def _items_rewritten(items: list[Any], reach: Reach) -> Rewritten:
    parts = [rewritten(item, reach) for item in items]
    remainders, grids = [part.remainder for part in parts], [grid for part in parts for grid in part.grids]
    is_nothing = grids and remainders.count(None) == len(remainders)
    return Rewritten([part.value for part in parts], None if is_nothing else remainders, grids)


def _object_rewritten(members: dict[str, Any], reach: Reach) -> Rewritten:
    """Rewrite the members of an object. A set of 81 keys that hold a cell each is rewritten as one grid."""
    cell_sets = list(cell_columns(list(members)).values())
    others = [key for key in members if not any(key in keys for keys in cell_sets)]
    cells = [[members[key] for key in keys] for keys in cell_sets]
    whole = _items_rewritten([*cells, *(members[key] for key in others)], reach)
    changed = members | dict(zip(others, whole.value[len(cells) :], strict=True))
    for keys, values in zip(cell_sets, whole.value, strict=False):
        changed |= dict(zip(keys, values, strict=True))
    return Rewritten(changed, (others, whole.remainder) if others else whole.remainder, whole.grids)


def _grid_rewritten(items: list[Any], reach: Reach) -> Rewritten | None:
    """Rewrite a list that is one grid, of 81 cells or of nine texts. Return None for any other list."""
    leaves = leaves_of(items)
    if len(leaves) == 9 and set(map(type, leaves)) == {str} and plain_grid_of(leaves):
        text = respelled("\n".join(leaves), reach)
        rows = text.value.split("\n")
        return text._replace(value=_refilled(items, iter(rows))) if len(rows) == 9 else None
    is_in_shape = len(leaves) == 81 and len(items) in (1, 9, 81)
    if not is_in_shape or any(isinstance(leaf, dict) or len(str(leaf)) > LONGEST_CELL for leaf in leaves):
        return None
    are_booleans = set(map(type, leaves)) == {bool}
    old = bytes(leaves) if are_booleans else plain_grid_of(_with_zeros_for_ignored(leaves))
    if old is None or not reach.takes(old):
        return Rewritten(items, leaves)
    if are_booleans and isinstance(reach.change, Symmetry):
        return Rewritten(_refilled(items, iter(reach.change.rearranged(leaves))), None, [old])
    new = reach.change.grid(old)
    # The cells keep their type, and their way of writing a blank.
    kind = type(next((cell for cell, digit in zip(leaves, old, strict=True) if digit), leaves[0]))
    blank = leaves[old.index(0)] if 0 in old else kind(0)
    cells = (kind(digit) if digit else blank for digit in new)
    return Rewritten(items if new == old else _refilled(items, cells), None, [old])


def _with_zeros_for_ignored(cells: list[Any]) -> list[Any]:
    return cells if 0 in cells else [0 if cell == IGNORED_LABEL else cell for cell in cells]


def leaves_of(items: list[Any]) -> list[Any]:
    leaves = []
    for item in items:
        if isinstance(item, list):
            leaves += leaves_of(item)
        else:
            leaves.append(item)
    return leaves


def _refilled(items: list[Any], leaves: Iterator[Any]) -> list[Any]:
    return [_refilled(item, leaves) if isinstance(item, list) else next(leaves) for item in items]
