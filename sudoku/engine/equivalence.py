"""The same puzzle in disguise: bands, rows, stacks, columns and digits permuted, and perhaps transposed."""

from __future__ import annotations

import hashlib
import secrets
from typing import TYPE_CHECKING

from sudoku.kernel.canonical.layout import NEW
from sudoku.kernel.canonical.run import Seen, canonical_forms

if TYPE_CHECKING:
    from sudoku.grid import Grid

__all__ = ["NEW", "Seen", "Shuffler", "canonical_forms"]


class Shuffler:
    """Draws symmetries uniformly. The nth depends on the seed alone, however many are drawn at a time."""

    def __init__(self, seed: int | None) -> None:
        import numpy as np

        text = f"{secrets.randbits(64) if seed is None else seed}".encode()
        self.bits = np.random.PCG64(int.from_bytes(hashlib.sha256(text).digest()))

    def shuffled(self, *columns: Grid) -> list[Grid]:
        """Arrays of shape (n, 81), with the nth grid of each moved alike. Bytes over 9 keep their value."""
        import numpy as np

        size = len(columns[0])
        keys = self.bits.random_raw(34 * size).reshape(size, 34)
        orders = keys[:, :24].reshape(size, 2, 4, 3).argsort(axis=3, kind="stable").astype(np.uint8)
        lines = (3 * orders[:, :, 3, :, None] + orders[:, :, :3]).reshape(size, 2, 9)
        down = np.where(keys[:, 33] & np.uint64(1), 1, 9).astype(np.uint8)[:, None, None]
        cells = (down * lines[:, 0, :, None] + (10 - down) * lines[:, 1, None, :]).reshape(size, 81)
        labels = np.zeros((size, 11), np.uint8)
        labels[:, 1:10], labels[:, 10] = keys[:, 24:33].argsort(axis=1, kind="stable") + 1, 255
        moved = (np.minimum(np.take_along_axis(grids, cells, axis=1), 10) for grids in columns)
        return [np.take_along_axis(labels, grids, axis=1) for grids in moved]
