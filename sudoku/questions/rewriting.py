"""Putting new grids into the user's own columns, each spelled as the grid that it replaces."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from sudoku.batch import Batch
from sudoku.cargo import ArrowColumn, listed_values
from sudoku.grid import Cells, cells_to_string
from sudoku.reading.snippets import BLANKS, CELL, plain_grid_of

WHOLE_GRID = re.compile(rf"(?<![\w.]){CELL}{{81}}(?!\w)")
ONE_CELL = re.compile(r"[\d.]")
Change = Callable[[Cells], Cells]


def rewrite_cargo(batch: Batch, change: Callable[[int, Cells], Cells]) -> None:
    """Replace every grid in each record's cargo by `change(index, grid)`. A canonical form holds for both."""
    cargo = batch.cargo
    if cargo.header is None:
        return
    for keys in cargo.header.with_grids:
        if keys == ("canonical",):
            continue
        columns = [cargo.column(key, len(batch)) for key in keys]
        rows = enumerate(map(list, zip(*map(listed_values, columns), strict=True)))
        changed = [_rewritten(row, partial(change, index)) for index, row in rows]
        for key, column, values in zip(keys, columns, map(list, zip(*changed, strict=True)), strict=False):
            cargo.columns[key] = column.with_values(values) if isinstance(column, ArrowColumn) else values


def _rewritten(value: Any, change: Change) -> Any:
    if isinstance(value, str) and WHOLE_GRID.search(value):
        return WHOLE_GRID.sub(lambda found: _respelled(found[0], change), value)
    if isinstance(value, bytes) and len(value) == 81 and plain_grid_of(value):
        return _respelled(value.decode(), change).encode()
    if grid := plain_grid_of(value):
        return _in_same_shape(value, grid, change(grid))
    if isinstance(value, list):
        return [_rewritten(item, change) for item in value]
    return {key: _rewritten(item, change) for key, item in value.items()} if isinstance(value, dict) else value


def _respelled(word: str, change: Change) -> str:
    blank, grid = next((character for character in word if character in BLANKS), "."), plain_grid_of(word)
    return cells_to_string(change(grid)).replace(".", blank) if grid else word


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def _in_same_shape(value: Any, old: Cells, new: Cells) -> Any:
    """Rows in a text, or nested lists, keep their shape and their blank. Any other spelling becomes dot notation."""
    leaves = list(_leaves(value))
    cells = leaves if len(leaves) == 81 else ONE_CELL.findall("".join(map(str, leaves)))
    if len(cells) != 81:
        return cells_to_string(new)
    kind = type(next((cell for cell, digit in zip(cells, old, strict=True) if digit), cells[0]))
    blank = cells[old.index(0)] if 0 in old else kind(0)
    fresh = (kind(digit) if digit else blank for digit in new)

    def refilled(part: Any) -> Any:
        if isinstance(part, list):
            return list(map(refilled, part))
        return next(fresh) if cells is leaves else ONE_CELL.sub(lambda _: next(fresh), str(part))

    return refilled(value)
