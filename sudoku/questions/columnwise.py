"""The columns that `shuffle` can settle all at once, which in most tables is every one. `rewriting` takes the rest."""

from collections.abc import Collection
from typing import Any

import numpy as np

from sudoku.batch import Batch
from sudoku.engine.equivalence import Symmetries
from sudoku.grid import BLOCK_TO_DOTS, BLOCK_TO_VALUES
from sudoku.questions.signs import ANY_CELL

SHORTEST_ROW = 17  # characters, of nine cells with spaces between. No shorter text can tell of cells but by name.


def move_plain_columns(batch: Batch, symmetries: Symmetries, left: Collection[str]) -> set[str]:
    """Move the columns of bare grids that are not `left`. Return their keys, and those that surely hold no cells."""
    cargo, header, done = batch.cargo, batch.cargo.header, set()
    if header is None or batch.faults or header.added:
        return set()
    of_grids = {key for keys in header.with_grids for key in keys}
    for key in header.answers or cargo.columns:
        values = cargo.column(key, len(batch))
        if key in left or not isinstance(values, list):
            continue
        if (key,) in header.with_grids and (moved := _moved_grids(values, symmetries)):
            cargo.replace(key, moved)
            done.add(key)
        elif key not in of_grids and _holds_no_cells(values):
            done.add(key)
    return done


def _moved_grids(values: list[Any], symmetries: Symmetries) -> list[object] | None:
    """None unless each value is 81 cells, all with one sign for a blank, and with more than ones and zeros."""
    if set(map(type, values)) != {str} or set(map(len, values)) != {81}:
        return None
    text = "".join(values)
    if not text.isascii() or ("." in text and "0" in text):
        return None
    grids = np.frombuffer(text.encode().translate(BLOCK_TO_VALUES), np.uint8).reshape(-1, 81)
    highest = grids.max(axis=1)
    could_pick_out_cells = highest.min() <= 1  # ones and zeros, such as those that mark the givens, keep their values
    if highest.max() > 9 or could_pick_out_cells:
        return None
    moved = symmetries.move_all(grids).tobytes().translate(BLOCK_TO_DOTS).decode()
    if "0" in text:
        moved = moved.replace(".", "0")
    return [moved[start : start + 81] for start in range(0, len(moved), 81)]


def _holds_no_cells(values: list[Any]) -> bool:
    kinds = set(map(type, values))
    if not kinds <= {str, int, float, bool, type(None)}:
        return False
    texts = values if kinds == {str} else [value for value in values if isinstance(value, str)]
    return max(map(len, texts), default=0) < SHORTEST_ROW and not ANY_CELL.search(" ".join(texts))
