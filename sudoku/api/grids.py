"""The functions from grids to grids. Each takes one grid or many, and gives an array of the same shape."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from sudoku.api.arguments import batch_of_many, record_of, threads, whole
from sudoku.api.results import Puzzles
from sudoku.batch import Batch, batch_of
from sudoku.engine.equivalence import Shuffler
from sudoku.grid import PuzzleError
from sudoku.questions import equivalents
from sudoku.questions.minimize import Minimal
from sudoku.report import dot_notation

if TYPE_CHECKING:
    from sudoku.grid import Grid


def canonical(puzzles: Any, *, jobs: int | None = None) -> Grid:
    """The least string that rearranging and relabelling can make of each: equal exactly for equivalent grids."""
    batch, shape = _sound_batch(puzzles, "canonical")
    return _array(equivalents.canonical(batch, threads(jobs)).grids, shape)


def shuffle(puzzles: Any, seed: int | None = None) -> Grid:
    """A random equivalent of each. With one seed, the nth grid of any array is moved in the same way."""
    batch, shape = _sound_batch(puzzles, "shuffle")
    shuffler = Shuffler(None if seed is None else whole("seed", seed, least=None))
    return _array(b"".join(report.grids for report in equivalents.shuffle(batch, shuffler)), shape)


def minimize(puzzles: Any, *, jobs: int | None = None) -> Grid:
    """Each proper puzzle without its spare givens."""
    batch, shape = _sound_batch(puzzles, "minimize")
    report = Minimal(batch, threads(jobs))
    for index in (index for index in range(len(batch)) if index not in report.grids):
        result = report.result(index)
        raise PuzzleError(f"puzzle {index}: not a proper puzzle ({result.status}): {result.message}")
    return _array(b"".join(report.grids.values()), shape)


def to_strings(grids: Any) -> list[str]:
    """`to_string` for an array of grids."""
    return dot_notation(_sound_batch(grids, "to_strings")[0].puzzles)


def _sound_batch(puzzles: Any, function: str) -> tuple[Batch, tuple[int, ...]]:
    if not isinstance(puzzles, str | Puzzles) and not hasattr(puzzles, "shape") and hasattr(puzzles, "__iter__"):
        puzzles = list(puzzles)
    shape = _shape(puzzles)
    if isinstance(puzzles, str) or shape in ((9, 9), (81,)):
        batch, shape = batch_of(record_of(puzzles)), shape or (9, 9)
    else:
        batch = batch_of_many(puzzles)
        shape = (len(batch), 81) if shape[1:] == (81,) else (len(batch), 9, 9)
    batch.refuse_marks(function)
    for index, fault in batch.faults.items():
        raise PuzzleError(f"puzzle {index}: {fault}")
    return batch, shape


def _shape(puzzles: Any) -> tuple[int, ...]:
    """The shape of an array or of nested lists of cells, or () for anything else."""
    if isinstance(puzzles, str | Puzzles):
        return ()
    try:
        array = np.asarray(puzzles)
    except ValueError:
        return ()
    holds_grids = any(len(str(item)) > 4 or np.ndim(item) for item in array.flat[:81])
    return () if holds_grids else array.shape


def _array(cells: bytes | bytearray, shape: tuple[int, ...]) -> Grid:
    return np.frombuffer(bytearray(cells), np.uint8).reshape(shape)
