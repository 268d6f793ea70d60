"""Telling equivalent solutions quickly.

The canonical form of a full grid takes hundreds of times as long as a puzzle's, since all its rows tie for first. So a
solution is known by a puzzle that is cut from it. The cells are chosen by a score that no symmetry changes, so that
equivalent solutions give equivalent puzzles. The puzzle is checked to have one solution, so that no others do.
"""

from __future__ import annotations

import hashlib
from typing import TYPE_CHECKING

import numpy as np

from sudoku.engine.solve import judge
from sudoku.result import CODES, Status

if TYPE_CHECKING:
    from sudoku.grid import Grid

# For each cell, the two others that share its row and its box; and its column and its box.
ROW_MATES = np.array([[cell - cell % 3 + (cell + step) % 3 for step in (1, 2)] for cell in range(81)])
COLUMN_MATES = np.array([[cell - cell % 27 + (cell + step) % 27 for step in (9, 18)] for cell in range(81)])
# An arbitrary byte for each two counts from 0 to 9. Any table gives the same twins.
NOISE = np.frombuffer(hashlib.shake_128(b"sudoku").digest(100), np.uint8).reshape(10, 10)
HIGHEST_SCORES = (140, 170, 200, 230)  # of the cells that are kept, tried in turn until the puzzle is proper
GRIDS_AT_ONCE = 1024


def key_puzzles(solutions: Grid, jobs: int) -> Grid:
    """A proper puzzle for each solution, in the shape (n, 81). A very regular solution may be its own."""
    keys = solutions.copy()
    for start in range(0, len(keys), GRIDS_AT_ONCE):
        _cut_puzzles(keys[start : start + GRIDS_AT_ONCE], jobs)
    return keys


def _cut_puzzles(grids: Grid, jobs: int) -> None:
    scores, waiting = _scores(grids), np.arange(len(grids))
    for highest in HIGHEST_SCORES:
        puzzles = np.where(scores[waiting] <= highest, grids[waiting], np.uint8(0))
        is_proper = np.frombuffer(judge(puzzles.tobytes(), keep=0, jobs=jobs).codes, np.uint8) == CODES[Status.UNIQUE]
        grids[waiting[is_proper]] = puzzles[is_proper]
        waiting = waiting[~is_proper]
        if not len(waiting):
            return


def _scores(grids: Grid) -> Grid:
    """A byte for each cell, from how often its digit meets each of its mates' digits in a box's rows and columns."""
    digits = grids.astype(np.intp) - 1
    own = 81 * np.arange(len(grids))[:, None, None] + 9 * digits[:, :, None]
    row_pairs, column_pairs = own + digits[:, ROW_MATES], own + digits[:, COLUMN_MATES]  # numbered across the grids
    in_rows, in_columns = (np.bincount(pairs.ravel(), minlength=digits.size) for pairs in (row_pairs, column_pairs))
    # Transposing swaps the two terms, and so leaves their sum alone.
    noise = NOISE[in_rows, in_columns][row_pairs] + NOISE[in_columns, in_rows][column_pairs]
    scores: Grid = noise[:, :, 0] + noise[:, :, 1]
    return scores
