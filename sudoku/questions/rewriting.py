"""Putting new grids into the user's own columns, each spelled as the grid that it replaces.

Every column is looked at. One that tells of the old puzzle, and cannot be changed, stops the run by name.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

from sudoku.batch import Batch
from sudoku.cargo import ArrowColumn, listed_values
from sudoku.grid import CELL_NAMES, InputError, PuzzleError
from sudoku.questions.changes import CannotChange, Change, Move, Thinning
from sudoku.questions.respelling import respelled
from sudoku.questions.signs import CELL_NAME, SIZES_BY_CELL
from sudoku.reading.snippets import added_columns, cell_columns, grid_of, is_missing, plain_grid_of

# Our own columns that tell of the givens. A symmetry leaves them true, and taking givens away does not.
OF_THE_GIVENS = {"canonical", "grade", "technique", "score", "pearl", "diamond", "duplicate_of"}
CELL_TYPES = (int, float, str, type(None))
LONGEST_CANDIDATE_LIST = 9  # characters, if it has every candidate
ROWS_TRIED = 20  # of a batch, in an Arrow column of lists that is not known to hold grids


def rewrite_cargo(batch: Batch, changes: Sequence[Change | None], done: Collection[str] = ()) -> None:
    """Apply each record's change to its row, but for the columns that are `done`. A row with no change stays."""
    cargo, header = batch.cargo, batch.cargo.header
    if header is None:
        return
    # A full grid that is thinned stays the solution, wherever else it stands.
    beside_puzzle = [None if isinstance(change, Thinning) and all(change.old) else change for change in changes]
    cell_sets = [keys for keys in header.with_grids if len(keys) > 1 and cargo.columns.keys() >= set(keys)]
    for keys in cell_sets:
        columns = [listed_values(cargo.column(key, len(batch))) for key in keys]
        own_changes = changes if keys[0] in header.puzzle else beside_puzzle
        rows = _changed_values(batch, keys[0], list(map(list, zip(*columns, strict=True))), own_changes, _cells_changed)
        for key, cells in zip(keys, zip(*rows, strict=True), strict=False):
            cargo.replace(key, list(cells))
    ours = {key: name for added in header.added for name, key in added.items()}
    done = {*done, *(key for keys in cell_sets for key in keys)}
    for key in header.answers or cargo.columns:
        if key not in cargo.columns or key in done:
            continue
        holds_grids = (key,) in header.with_grids
        rewrite = OUR_REWRITES.get(ours.get(key, ""), _grids_changed if holds_grids else _any_grids_changed)
        values = _values_worth_a_look(cargo.column(key, len(batch)), holds_grids or ours.get(key) in OF_THE_GIVENS)
        changed = _changed_values(batch, key, values, changes if key in header.puzzle else beside_puzzle, rewrite)
        if changed != values:
            cargo.replace(key, changed)


def _values_worth_a_look(column: list[object] | ArrowColumn, holds_grids: bool) -> list[Any]:
    """A column as Python's values, or none if it holds no cells: one of embeddings would take long to list."""
    if isinstance(column, list):
        return column
    try:
        if holds_grids or "string" in str(column.array.type):
            return column.tolist()
        tried = column.first_present(ROWS_TRIED).tolist()
        return column.tolist() if any(map(_could_hold_cells, tried)) else []
    except PuzzleError:  # Python has no such type, so it is no grid either
        return []


def _could_hold_cells(value: object) -> bool:
    if isinstance(value, dict):
        return len(value) >= 81 or any(map(_could_hold_cells, value.values()))
    return isinstance(value, list) and (_is_by_cell(value) or any(map(_could_hold_cells, value)))


def _changed_values(
    batch: Batch, key: str, values: list[Any], changes: Sequence[Change | None], rewrite: Callable[[Any, Change], Any]
) -> list[Any]:
    changed = []
    for value, change in zip(values, changes, strict=False):
        try:
            changed.append(value if change is None else rewrite(value, change))
        except CannotChange as cause:
            if batch.cargo.has_rows:
                way_out = "name it with --leave" if isinstance(change, Move) else "leave out --keep"
                raise InputError(
                    f"the column {key!r} cannot be changed with its puzzle on line {batch.lines[len(changed)]}, "
                    f"since {cause}; mend or remove the column, or {way_out}"
                ) from None
            changed.append([None] * len(value) if rewrite is _cells_changed else None)  # an answer that is no grid
    return changed


def _grids_changed(value: Any, change: Change, holds_grids: bool = True) -> Any:
    if isinstance(value, str):
        return respelled(value, change, holds_grids=holds_grids)
    if isinstance(value, bytes) and holds_grids and value.isascii():
        return respelled(value.decode(), change, holds_grids=True).encode()
    if isinstance(value, list):
        return _list_changed(value, change, holds_grids)
    if isinstance(value, tuple):  # a key and its value, from one of Arrow's maps
        return tuple(_grids_changed(item, change, holds_grids) for item in value)
    if isinstance(value, dict):
        return _object_changed(value, change, holds_grids)
    if isinstance(change, Move) and isinstance(value, int | float) and holds_grids and grid_of(value):
        raise CannotChange("it holds a grid as a number")
    return value


def _any_grids_changed(value: Any, change: Change) -> Any:
    return _grids_changed(value, change, holds_grids=False)


def _object_changed(members: dict[str, Any], change: Change, holds_grids: bool) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    for keys in cell_columns(list(members)).values():
        changed |= dict(zip(keys, _cells_changed([members[key] for key in keys], change), strict=True))
    if "status" in members:  # an earlier command's record, which JSON keeps under `input`
        for added in added_columns({key: [] if is_missing(value) else [value] for key, value in members.items()}):
            ours = [(name, key) for name, key in added.items() if name in OUR_REWRITES]
            changed |= {key: OUR_REWRITES[name](members[key], change) for name, key in ours}
    others = {key: value for key, value in members.items() if key not in changed}
    if isinstance(change, Move) and _are_names_of_cells(others):
        raise CannotChange("it names cells")
    return members | changed | {key: _grids_changed(value, change, holds_grids) for key, value in others.items()}


def _are_names_of_cells(keys: Collection[str]) -> bool:
    """Such as `r1c2`, or `row` beside `col`."""
    has_coordinates = "row" in keys and ("col" in keys or "column" in keys)
    return has_coordinates or any(re.fullmatch(CELL_NAME, key) for key in keys)


def _list_changed(items: list[Any], change: Change, holds_grids: bool) -> list[Any]:
    """A list is an embedding, a grid of 81 cells or of nine rows, other facts about cells, or a list of anything."""
    leaves = _leaves(items)
    kinds = set(map(type, leaves))
    has_long_text = str in kinds and any(
        isinstance(leaf, str) and len(leaf) > LONGEST_CANDIDATE_LIST for leaf in leaves
    )
    are_cells = all(issubclass(kind, CELL_TYPES) for kind in kinds) and not has_long_text
    if are_cells and len(leaves) not in SIZES_BY_CELL and _has_decimals(leaves):
        return items  # such as an embedding
    if len(leaves) == 81 and len(items) in (1, 9, 81) and are_cells:
        return _refilled(items, iter(_cells_changed(leaves, change)))
    if len(leaves) == 9 and kinds == {str} and plain_grid_of(leaves):
        rows = respelled("\n".join(leaves), change, holds_grids=True).split("\n")
        if len(rows) == 9:
            return _refilled(items, iter(rows))
    is_binary = are_cells and set(leaves) <= {0, 1}  # the planes of one-hot data would pass for grids
    are_grids = not is_binary and all(isinstance(item, list) and plain_grid_of(item) for item in items)
    if not are_grids:
        _refuse_if_about_cells(items, change, are_cells)
    return [_grids_changed(item, change, holds_grids) for item in items]


def _refuse_if_about_cells(items: list[Any], change: Change, are_cells: bool) -> None:
    if (grid := plain_grid_of(items)) and change.grid(grid) != grid:
        raise CannotChange("its cells are not plain digits")
    if isinstance(change, Move) and are_cells and _is_by_cell(items):
        raise CannotChange("it holds pencil marks, moves or other numbers that are not a grid")


def _is_by_cell(items: list[Any]) -> bool:
    """Whether a list could say something of each cell. One of decimals, such as an embedding, must also fit in size."""
    leaves = _leaves(items)
    if len(leaves) in SIZES_BY_CELL and all(isinstance(leaf, int | float | None) for leaf in leaves):
        return True
    has_words = any(isinstance(leaf, str) and leaf.isalpha() for leaf in leaves)
    return not has_words and not _has_decimals(leaves) and grid_of(items) is not None


def _has_decimals(leaves: list[Any]) -> bool:
    return any(isinstance(leaf, float) and leaf % 1 > 0 for leaf in leaves)


def _cells_changed(cells: list[Any], change: Change) -> list[Any]:
    """81 values, each a cell. They keep their type, and their way of writing a blank."""
    kinds = set(map(type, cells))
    old = bytes(cells) if kinds == {bool} else plain_grid_of(cells)
    if old is None:
        if isinstance(change, Move) and not all(map(is_missing, cells)):
            raise CannotChange("it holds 81 values that are not a grid")
        return cells
    if kinds == {bool} and isinstance(change, Move):
        return change.rearranged(cells)
    new = change.grid(old)
    kind = type(next((cell for cell, digit in zip(cells, old, strict=True) if digit), cells[0]))
    blank = cells[old.index(0)] if 0 in old else kind(0)
    return cells if new == old else [kind(digit) if digit else blank for digit in new]


def _leaves(items: list[Any]) -> list[Any]:
    leaves = []
    for item in items:
        if isinstance(item, list):
            leaves += _leaves(item)
        else:
            leaves.append(item)
    return leaves


def _refilled(items: list[Any], leaves: Iterator[Any]) -> list[Any]:
    return [_refilled(item, leaves) if isinstance(item, list) else next(leaves) for item in items]


def _cells_renamed(names: Any, change: Change) -> Any:
    """The `wrong_cells` of an earlier `validate`: a list, or names with spaces between."""
    if not isinstance(change, Move) or not isinstance(names, str | list):
        return names
    old = re.findall(CELL_NAME, str(names).lower())
    new = sorted(CELL_NAMES[change.place_of(CELL_NAMES.index(name))] for name in old)
    return new if isinstance(names, list) else " ".join(new)


def _message_if_still_true(message: Any, change: Change) -> Any:
    tells_of_places = isinstance(message, str) and re.search(rf"{CELL_NAME}|(?:row|column|box) \d", message)
    return "" if tells_of_places and isinstance(change, Move) else message


def _if_same_givens(value: Any, change: Change) -> Any:
    return None if isinstance(change, Thinning) and change.new != change.old else value


OUR_REWRITES = {"wrong_cells": _cells_renamed, "message": _message_if_still_true}
OUR_REWRITES |= dict.fromkeys(OF_THE_GIVENS, _if_same_givens)
