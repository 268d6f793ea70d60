"""Taking spare givens out of proper puzzles. Many are done at once, to keep every lane of the search busy."""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING

import numpy as np

from sudoku.kernel.search.run import search

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.grid import Grid


def without_spare(puzzles: Grid, jobs: int, turns: NDArray[np.intp] | None = None) -> Grid:
    """Empty each turn's cells if the solution stays unique. By default the turns are the cells, in reading order.

    `puzzles` has shape (n, 81) and `turns` (turns, n, cells). One pass is enough: a
    given that was needed is still needed with fewer around it.
    """
    puzzles = puzzles.copy()
    if turns is None:
        turns = np.broadcast_to(np.arange(81)[:, None, None], (81, len(puzzles), 1))
    for cells in turns:
        rows = np.flatnonzero(np.take_along_axis(puzzles, cells[:, :1], axis=1))
        trials = puzzles[rows]
        np.put_along_axis(trials, cells[rows], 0, axis=1)
        unique = np.asarray(search(trials.tobytes(), limit=2, jobs=jobs).counts) == 1
        puzzles[rows[unique]] = trials[unique]
    return puzzles


def random_turns(puzzles: Grid, seed: int) -> NDArray[np.intp]:
    """Turns that take each puzzle's cells in a random order, which depends only on that puzzle and the seed."""
    salt = f"{seed}:".encode()
    noise = b"".join([hashlib.shake_128(salt + puzzle.tobytes()).digest(4 * 81) for puzzle in puzzles])
    return np.frombuffer(noise, "<u4").reshape(-1, 81).argsort(axis=1, kind="stable").T[:, :, None]
