"""Taking spare givens out of proper puzzles.

Among many puzzles, every lane of the search has one. A lone puzzle fills the lanes by trying several turns at once.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from itertools import accumulate
from operator import and_
from typing import TYPE_CHECKING

import numpy as np

from sudoku.kernel.search.run import few_at_once, search

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.grid import Cells, Grid

FEWEST_TOGETHER = 64  # with fewer puzzles, it is quicker to take each alone
# How many turns a lone puzzle tries at once. Most of the first ones succeed, and most of the later ones fail.
FIRST_RUN, LATER_RUN, SIFTED = 40, 6, 12
# A lone puzzle is one long int with a byte for each cell. AND with one of these empties that cell.
WITHOUT_CELL = np.array([int.from_bytes(b"\xff" * cell + b"\0" + b"\xff" * (80 - cell)) for cell in range(81)], object)


def without_spare(puzzles: Grid, jobs: int, turns: NDArray[np.intp] | None = None) -> Grid:
    """Empty each turn's cells if the solution stays unique. By default the turns are the cells, in reading order.

    `puzzles` has shape (n, 81) and `turns` (turns, n, cells). One pass is enough: a
    given that was needed is still needed with fewer around it.
    """
    puzzles = puzzles.copy()
    if turns is None:
        turns = np.broadcast_to(np.arange(81)[:, None, None], (81, len(puzzles), 1))
    if len(puzzles) < FEWEST_TOGETHER:
        for index, masks in enumerate(np.bitwise_and.reduce(WITHOUT_CELL[turns], axis=2).T.tolist()):
            puzzles[index] = np.frombuffer(_alone_without_spare(puzzles[index].tobytes(), masks), np.uint8)
        return puzzles
    for cells in turns:
        rows = np.flatnonzero(np.take_along_axis(puzzles, cells[:, :1], axis=1))
        trials = puzzles[rows]
        np.put_along_axis(trials, cells[rows], 0, axis=1)
        unique = np.asarray(search(trials.tobytes(), limit=2, jobs=jobs).counts) == 1
        puzzles[rows[unique]] = trials[unique]
    return puzzles


def _alone_without_spare(givens: Cells, masks: list[int]) -> Cells:
    """The same result for one puzzle, whose turns are masks that empty their cells."""
    puzzle, searcher = int.from_bytes(givens), few_at_once.take()

    def counts_of(trials: list[int]) -> Sequence[int]:
        return searcher.counts(b"".join([trial.to_bytes(81) for trial in trials]))

    turns, run = [mask for mask in masks if puzzle & mask != puzzle], FIRST_RUN
    while turns:
        # Each trial takes one turn more than the one before, so those that are proper all come first.
        trials = list(accumulate(turns[:run], and_, initial=puzzle))
        taken = counts_of(trials[1:]).count(1)
        puzzle = trials[taken]
        # A turn that fails now would fail later too, so the next few are tried singly, and such ones are dropped.
        ahead = turns[taken : taken + SIFTED]
        counts = counts_of([puzzle & turn for turn in ahead])
        turns[: taken + SIFTED] = [turn for turn, count in zip(ahead, counts, strict=True) if count == 1]
        run = LATER_RUN
    few_at_once.give_back(searcher)
    return puzzle.to_bytes(81)


def random_turns(puzzles: Grid, seed: int) -> NDArray[np.intp]:
    """Turns that take each puzzle's cells in a random order, which depends only on that puzzle and the seed."""
    salt = f"{seed}:".encode()
    noise = b"".join([hashlib.shake_128(salt + puzzle.tobytes()).digest(4 * 81) for puzzle in puzzles])
    return np.frombuffer(noise, "<u4").reshape(-1, 81).argsort(axis=1, kind="stable").T[:, :, None]
