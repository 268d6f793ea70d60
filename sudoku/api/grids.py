"""The functions from grids to grids. Each takes one grid or many, and gives an array of the same shape.

With errors="coerce", a bad item leaves a hole in that array and does not raise.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from sudoku.api.arguments import RuleNames, batch_of_many, guess_limit, plain_cells, threads, whole
from sudoku.api.choices import By, Errors
from sudoku.api.results import Puzzles
from sudoku.batch import NO_GRID, Batch
from sudoku.engine.effort import Undecided
from sudoku.engine.equivalence import NEW, Shuffler, shuffled
from sudoku.engine.solving.solve import Verdicts
from sudoku.grid import PuzzleError
from sudoku.questions import equivalents, scope
from sudoku.questions.minimize import Minimal
from sudoku.questions.scope import Scope
from sudoku.report import dot_notation
from sudoku.result import Status

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.grid import Grid

ONE_GRID = ((9, 9), (81,))  # its shapes


def canonical(puzzles: Any, *, jobs: int | None = None, errors: Errors = "raise") -> Grid:
    """The least string that rearranging and relabelling can make of each: equal exactly for equivalent grids."""
    batch, shape = _checked_batch(puzzles, scope.CANONICAL, errors)
    return _array(equivalents.canonical(batch, threads(jobs)).grids, shape)


def shuffle(puzzles: Any, seed: int | None = None, *, errors: Errors = "raise") -> Grid:
    """A random equivalent of each. With one seed, the nth grid of any array is moved in the same way."""
    checked_seed = None if seed is None else whole("seed", seed, least=None)
    if errors == "raise" and (cells := plain_cells(puzzles)):
        return _array(shuffled(cells, checked_seed), getattr(puzzles, "shape", (9, 9)))
    batch, shape = _checked_batch(puzzles, scope.SHUFFLE, errors)
    return _array(b"".join(report.grids for report in equivalents.shuffle(batch, Shuffler(checked_seed))), shape)


def minimize(
    puzzles: Any,
    seed: int | None = None,
    *,
    rules: RuleNames = None,
    max_guesses: int | None = None,
    jobs: int | None = None,
    errors: Errors = "raise",
) -> Any:
    """Each proper puzzle without its spare givens and clues. With a seed, they are tried in a random order.

    An array cannot hold rules. So one variant gives a line of text, and many puzzles with a variant among them
    give a list of lines, with None for an item that was coerced.
    """
    batch, shape = _checked_batch(puzzles, scope.MINIMIZE.adding(rules), errors)
    checked_seed = None if seed is None else whole("seed", seed, least=None)
    report = Minimal(batch, threads(jobs), checked_seed, guess_limit(max_guesses))
    improper = [index for index in range(len(batch)) if index not in report.grids]
    if improper and errors == "raise":
        result = report.result(improper[0])
        if result.status is Status.UNDECIDED:
            raise Undecided(f"puzzle {improper[0]}: {result.message}")
        raise PuzzleError(f"puzzle {improper[0]}: not a proper puzzle ({result.status}): {result.message}")
    if batch.variants or batch.has_added_rules:
        return report.puzzles()[0] if shape in ONE_GRID else report.puzzles()
    return _array(b"".join(report.grids.get(index, NO_GRID) for index in range(len(batch))), shape)


def dedupe(
    puzzles: Any, against: Any = None, *, by: By = "puzzle", jobs: int | None = None, errors: Errors = "raise"
) -> NDArray[np.bool_]:
    """Which to keep: the first of each set of equivalent grids, unless it has a twin in `against`. No bad item is.

    With by="solution" their solutions are compared, and a grid that is not a proper puzzle is a bad item.
    """
    if by not in list(equivalents.Compared):
        raise PuzzleError(f"by must be 'puzzle' or 'solution', not {by!r}")
    deduplicator = equivalents.Deduplicator(equivalents.Compared(by))
    if against is not None:
        others, _ = _checked_batch(against, scope.DEDUPE, errors)
        _improper(deduplicator.compare_against(others, threads(jobs)), errors, "against: puzzle")
    batch, _ = _checked_batch(puzzles, scope.DEDUPE, errors)
    twins, verdicts = deduplicator.first_twins(batch, threads(jobs))
    keeps: NDArray[np.bool_] = np.array(twins, np.int64) == NEW
    keeps[[*batch.faults, *_improper(verdicts, errors, "puzzle")]] = False
    return keeps


def _improper(verdicts: Verdicts, errors: str, what: str) -> list[int]:
    improper = equivalents.improper_in(verdicts)
    if improper and errors == "raise":
        status = verdicts.status(improper[0])
        raise PuzzleError(f"{what} {improper[0]}: not a proper puzzle ({status}), so it has no one solution to compare")
    return improper


def to_strings(grids: Any) -> list[str | None]:
    """`to_string` for an array of grids, with None for a hole."""
    batch, _ = _batch_and_shape(grids, Scope("to_strings"), "raise")
    return [None if index in batch.faults else text for index, text in enumerate(dot_notation(batch.puzzles))]


def _checked_batch(puzzles: Any, function: Scope, errors: str) -> tuple[Batch, tuple[int, ...]]:
    batch, shape = _batch_and_shape(puzzles, function, errors)
    if batch.faults and errors == "raise":
        first = min(batch.faults)
        raise PuzzleError(f"puzzle {first}: {batch.faults[first]}")
    return batch, shape


def _batch_and_shape(puzzles: Any, function: Scope, errors: str) -> tuple[Batch, tuple[int, ...]]:
    if not isinstance(puzzles, str | Puzzles) and not hasattr(puzzles, "shape") and hasattr(puzzles, "__iter__"):
        puzzles = list(puzzles)
    shape = _shape(puzzles)
    if isinstance(puzzles, str) or shape in ONE_GRID:
        batch, shape = batch_of_many([puzzles], function, errors), shape or (9, 9)
    else:
        batch = batch_of_many(puzzles, function, errors)
        shape = (len(batch), 81) if shape[1:] == (81,) else (len(batch), 9, 9)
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
