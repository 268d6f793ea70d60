"""The same puzzle in disguise: bands, rows, stacks, columns and digits permuted, and perhaps transposed."""

from __future__ import annotations

import copy
import hashlib
import secrets
from itertools import permutations
from typing import TYPE_CHECKING

from sudoku.kernel.canonical.layout import NEW, SYMMETRY_BYTES
from sudoku.kernel.canonical.run import Seen, canonical_forms

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from sudoku.grid import Grid

__all__ = ["NEW", "Seen", "Shuffler", "Symmetries", "canonical_forms", "forms_and_symmetries"]

# The random numbers of one symmetry. Those for the bands, stacks, rows and columns, and those for the digits, are
# sorted to give their orders. The last says whether to transpose.
LINE_KEYS, DIGIT_KEYS, TRANSPOSING_KEY = slice(0, 24), slice(24, 33), 33
KEYS_PER_SYMMETRY = TRANSPOSING_KEY + 1


class Symmetries:
    """For each grid, the cell that each of its cells is taken from, and what each digit becomes."""

    def __init__(self, cells: Grid, labels: Grid) -> None:
        import numpy as np

        self.cells, self.labels = cells, labels
        # Indexes into the flattened arrays are faster than `take_along_axis`, and serve every column of grids.
        rows = np.arange(len(cells))[:, None]
        self._sources, self._first_labels = rows * 81 + cells, rows * labels.shape[1]

    def move_all(self, grids: Grid) -> Grid:
        """An array of shape (n, 81). Bytes over 9, which stand for no grid, become 255."""
        import numpy as np

        digits = np.minimum(grids.take(self._sources), 10)
        moved: Grid = self.labels.take(self._first_labels + digits)
        return moved


def forms_and_symmetries(grids: bytes | bytearray, jobs: int) -> tuple[bytearray, Symmetries]:
    """The canonical forms, and a symmetry that takes each grid to its form."""
    import numpy as np

    written = bytearray(SYMMETRY_BYTES * (len(grids) // 81))
    forms = canonical_forms(grids, jobs, written)
    rows = np.frombuffer(written, np.uint8).reshape(-1, SYMMETRY_BYTES)
    return forms, Symmetries(rows[:, :81], np.pad(rows[:, 81:], ((0, 0), (0, 1)), constant_values=255))


def _orders_of_three(keys: NDArray[np.uint64]) -> Grid:
    """A stable `argsort` of the last axis, which for so short an axis is many times quicker as three comparisons."""
    import numpy as np

    first, second, third = keys[..., 0], keys[..., 1], keys[..., 2]
    outcomes = (
        (second < first).view(np.uint8) + 2 * (third < first).view(np.uint8) + 4 * (third < second).view(np.uint8)
    )
    orders = np.zeros((8, 3), np.uint8)
    for ranks in permutations(range(3)):
        orders[(ranks[1] < ranks[0]) + 2 * (ranks[2] < ranks[0]) + 4 * (ranks[2] < ranks[1])] = np.argsort(ranks)
    return orders.take(outcomes, axis=0)


class Shuffler:
    """Draws symmetries uniformly. The nth depends on the seed alone, however many are drawn at a time."""

    def __init__(self, seed: int | None) -> None:
        import numpy as np

        text = f"{secrets.randbits(64) if seed is None else seed}".encode()
        self.bits = np.random.PCG64(int.from_bytes(hashlib.sha256(text).digest()))

    def take(self, size: int) -> Shuffler:
        """One that draws the next so many symmetries, which this one then passes over."""
        taken = copy.deepcopy(self)
        self.bits.advance(KEYS_PER_SYMMETRY * size)
        return taken

    def draw(self, size: int) -> Symmetries:
        import numpy as np

        keys = self.bits.random_raw(KEYS_PER_SYMMETRY * size).reshape(size, KEYS_PER_SYMMETRY)
        orders = _orders_of_three(keys[:, LINE_KEYS].reshape(size, 2, 4, 3))
        lines = (3 * orders[:, :, 3, :, None] + orders[:, :, :3]).reshape(size, 2, 9)
        down = np.where(keys[:, TRANSPOSING_KEY] & np.uint64(1), 1, 9).astype(np.uint8)[:, None, None]
        cells = (down * lines[:, 0, :, None] + (10 - down) * lines[:, 1, None, :]).reshape(size, 81)
        labels = np.zeros((size, 11), np.uint8)
        labels[:, 1:10], labels[:, 10] = keys[:, DIGIT_KEYS].argsort(axis=1, kind="stable") + 1, 255
        return Symmetries(cells.astype(np.uint8), labels)
