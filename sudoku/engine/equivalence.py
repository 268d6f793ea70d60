"""The same puzzle in disguise: bands, rows, stacks, columns and digits permuted, and perhaps transposed."""

from __future__ import annotations

import copy
import hashlib
import secrets
import struct
from collections.abc import Sequence
from itertools import permutations
from typing import TYPE_CHECKING

from sudoku.kernel.canonical.layout import NEW, SYMMETRY_BYTES
from sudoku.kernel.canonical.run import Seen, canonical_forms

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from sudoku.grid import Cells, Grid

__all__ = ["NEW", "Seen", "Shuffler", "Symmetries", "canonical_forms", "forms_and_symmetries", "shuffled"]

# The random numbers of one symmetry. Those for the bands, stacks, rows and columns, and those for the digits, are
# sorted to give their orders. The last says whether to transpose.
LINE_KEYS, DIGIT_KEYS, TRANSPOSING_KEY = slice(0, 24), slice(24, 33), 33
KEYS_PER_SYMMETRY = TRANSPOSING_KEY + 1
KEYS = struct.Struct(f"{KEYS_PER_SYMMETRY}Q")
ROW_OF_CELL = bytes(cell // 9 for cell in range(81))
# The order of three keys, by whether the second is under the first, the third under the first, and under the second.
ORDERS = {(b < a, c < a, c < b): tuple(map((a, b, c).index, range(3))) for a, b, c in permutations(range(3))}
LINES = {(band, order): bytes(3 * band + line for line in order) for band in range(3) for order in ORDERS.values()}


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
    for (ones, twos, fours), order in ORDERS.items():
        orders[ones + 2 * twos + 4 * fours] = order
    return orders.take(outcomes, axis=0)


def _random_bits(seed: int) -> np.random.PCG64:
    import numpy as np

    # NumPy would cut a long int into these words, lowest first, but more slowly.
    words = hashlib.sha256(str(seed).encode()).digest()[::-1]
    size = (len(words.rstrip(b"\0")) + 3) // 4
    return np.random.PCG64(np.frombuffer(words, "<u4", size))


def shuffled(cells: Cells, seed: int | None) -> Cells:
    """What a Shuffler's first symmetry makes of one grid. For so little work, NumPy's arrays would be far slower."""
    keys: Sequence[int]
    if seed is None:
        keys = KEYS.unpack(secrets.token_bytes(KEYS.size))
    else:
        keys = _random_bits(seed).random_raw(KEYS_PER_SYMMETRY).tolist()
    rows, columns = _order_of_lines(keys[:12]), _order_of_lines(keys[12:24])
    down = 1 if keys[TRANSPOSING_KEY] & 1 else 9
    # As long ints with a byte for each cell, all 81 are worked out at once.
    sources = down * int.from_bytes(ROW_OF_CELL.translate(rows.ljust(256))) + (10 - down) * int.from_bytes(columns * 9)
    labels = bytes(sorted(range(1, 10), key=keys[DIGIT_KEYS.start - 1 :].__getitem__))
    return sources.to_bytes(81).translate(cells.translate((b"\0" + labels).ljust(256)).ljust(256))


def _order_of_lines(keys: Sequence[int]) -> bytes:
    """From three keys for the lines of each band, and then three for the bands."""
    top, middle, bottom, bands = [ORDERS[b < a, c < a, c < b] for a, b, c in (keys[:3], keys[3:6], keys[6:9], keys[9:])]
    return LINES[bands[0], top] + LINES[bands[1], middle] + LINES[bands[2], bottom]


class Shuffler:
    """Draws symmetries uniformly. The nth depends on the seed alone, however many are drawn at a time."""

    def __init__(self, seed: int | None) -> None:
        self.bits = _random_bits(secrets.randbits(64) if seed is None else seed)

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
