"""The functions for many puzzles at once."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, overload

import numpy as np

from sudoku.api.arguments import batch_of_many, threads, whole
from sudoku.engine.generate import generate_cells
from sudoku.grid import LINE, SYMMETRIES, PuzzleError
from sudoku.questions.solve import solve
from sudoku.report import Report
from sudoku.result import STATUSES, Grade, Result

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.grid import Grid, GridLike


class Results(Sequence[Result]):
    """A result for each puzzle, made when asked for; `statuses` and `solutions` give them all as arrays."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def __len__(self) -> int:
        return len(self._report)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        chosen = range(len(self))[index]
        return list(map(self._report.result, chosen)) if isinstance(chosen, range) else self._report.result(chosen)

    def __repr__(self) -> str:
        return f"<Results: {', '.join(f'{n} {status}' for status, n in self._report.tally().items()) or 'none'}>"

    @cached_property
    def statuses(self) -> NDArray[np.str_]:
        return np.array(STATUSES, str)[np.frombuffer(self._report.codes, np.uint8)]

    @cached_property
    def solutions(self) -> Grid:
        """Shape (n, 9, 9), all zero where a puzzle has no solution."""
        lines = np.frombuffer(self._report.verdicts.lines, np.uint8)
        return lines.reshape(-1, LINE)[:, :81].copy().reshape(-1, 9, 9)


def solve_many(
    puzzles: Iterable[GridLike], *, first: bool = False, jobs: int | None = None, errors: str = "raise"
) -> Results:
    """Solve strings or grids, or an array of shape (n, 81) or (n, 9, 9), on `jobs` threads (default: all cores)."""
    return Results(solve(batch_of_many(puzzles, errors), threads(jobs), first=first))


def generate(
    n: int = 1, *, grade: str | None = None, symmetry: str = "none", seed: int | None = None, jobs: int | None = None
) -> Grid:
    """`n` proper puzzles with no given to spare, in an array of shape (n, 9, 9)."""
    for name, value, choices in (("grade", grade or "easy", list(Grade)), ("symmetry", symmetry, list(SYMMETRIES))):
        if value not in choices:
            raise PuzzleError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    seed = None if seed is None else whole("seed", seed, least=None)
    puzzles = generate_cells(whole("n", n), Grade(grade) if grade else None, symmetry, seed, threads(jobs))
    return np.frombuffer(bytearray().join(puzzles), np.uint8).reshape(-1, 9, 9)
