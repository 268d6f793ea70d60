"""The library: checks its arguments, and gives grids as NumPy arrays."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, overload

import numpy as np

from sudoku.counting import all_solutions, count_solutions
from sudoku.generator import generate_cells
from sudoku.grid import (
    SYMMETRIES,
    TO_VALUES,
    Cells,
    PuzzleError,
    cells_from_grid,
    cells_to_grid,
    from_string,
    to_string,
)
from sudoku.judge import solve_record, validate_block
from sudoku.kernel.job import LINE
from sudoku.kernel.run import usable_cores
from sudoku.logic import Step, explain_cells, rate_cells
from sudoku.reading import Block, Fault, Record, records_of, text_blocks
from sudoku.result import Grade, Rating, Result, Status
from sudoku.solver import Solved

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from sudoku.grid import Grid, GridLike

__all__ = [
    "Grade",
    "PuzzleError",
    "Rating",
    "Result",
    "Results",
    "Status",
    "Step",
    "count",
    "explain",
    "from_string",
    "generate",
    "rate",
    "solutions",
    "solve",
    "solve_many",
    "to_string",
    "validate",
]


def solve(puzzle: GridLike, *, first: bool = False) -> Result:
    """Solve one puzzle, or say what is wrong with it. With `first`, do not check uniqueness."""
    return solve_record(Record(1, _cells(puzzle)), first)


def validate(puzzle: GridLike, answer: GridLike | None = None) -> Result:
    """Judge a grid, and an attempt at it if given. The result holds no solution."""
    block = Block()
    block.add(Record(1, _cells(puzzle), None if answer is None else _cells(answer)))
    return next(validate_block(block))


def solve_many(puzzles: Iterable[GridLike], *, first: bool = False, jobs: int | None = None) -> Results:
    """Solve strings or grids, or an array of shape (n, 81) or (n, 9, 9), on `jobs` threads (default: all cores)."""
    return Results(Solved(_many_cells(puzzles), first=first, jobs=_jobs(jobs)))


def count(puzzle: GridLike, limit: int | None = 1_000_000, *, jobs: int | None = None) -> int:
    """The number of solutions, or `limit` if there are that many or more. 0 or None is no limit."""
    return next(count_solutions(_cells(puzzle), _whole("limit", limit or 0) or None, _jobs(jobs)))


def solutions(puzzle: GridLike) -> Iterator[Grid]:
    """Every solution, each once, found as they are asked for."""
    return map(cells_to_grid, all_solutions(_cells(puzzle)))


def explain(puzzle: GridLike, steps: int | None = None) -> list[Step]:
    """The steps a person would take through a proper puzzle, up to `steps` placed digits."""
    return list(explain_cells(*_proper(puzzle), None if steps is None else _whole("steps", steps)))


def rate(puzzle: GridLike) -> Rating:
    """The grade of a proper puzzle and the hardest technique that it needs."""
    return rate_cells(_proper(puzzle)[0])


def generate(
    n: int = 1, *, grade: str | None = None, symmetry: str = "none", seed: int | None = None, jobs: int | None = None
) -> Grid:
    """`n` proper puzzles with no given to spare, in an array of shape (n, 9, 9)."""
    for name, value, choices in (("grade", grade or "easy", list(Grade)), ("symmetry", symmetry, list(SYMMETRIES))):
        if value not in choices:
            raise PuzzleError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    seed = None if seed is None else _whole("seed", seed, least=None)
    puzzles = generate_cells(_whole("n", n), Grade(grade) if grade else None, symmetry, seed, _jobs(jobs))
    return np.frombuffer(bytearray().join(puzzles), np.uint8).reshape(-1, 9, 9)


class Results(Sequence[Result]):
    """A result for each puzzle, made when asked for; `statuses` and `solutions` give them all as arrays."""

    def __init__(self, solved: Solved) -> None:
        self._solved = solved

    def __len__(self) -> int:
        return len(self._solved)

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> list[Result]: ...
    def __getitem__(self, index: int | slice) -> Result | list[Result]:
        chosen = range(len(self))[index]
        return list(map(self._solved.result, chosen)) if isinstance(chosen, range) else self._solved.result(chosen)

    def __repr__(self) -> str:
        return f"<Results: {', '.join(f'{n} {status}' for status, n in (+self._solved.tally()).items()) or 'none'}>"

    @cached_property
    def statuses(self) -> NDArray[np.str_]:
        names = np.array([self._solved.statuses.get(code, "") for code in range(256)], str)
        return names[np.frombuffer(self._solved.codes, np.uint8)]

    @cached_property
    def solutions(self) -> Grid:
        """Shape (n, 9, 9), all zero where a puzzle has no solution."""
        return np.frombuffer(self._solved.lines, np.uint8).reshape(-1, LINE)[:, :81].copy().reshape(-1, 9, 9)


def _cells(puzzle: GridLike) -> Cells:
    if not isinstance(puzzle, str):
        return cells_from_grid(puzzle)
    record, *more = islice(records_of(text_blocks(puzzle, otherwise="")), 2)
    if isinstance(record.puzzle, Fault):
        raise PuzzleError(str(record.puzzle))
    if more:
        raise PuzzleError("the text holds more than one puzzle")
    return record.puzzle


def _many_cells(puzzles: Iterable[GridLike]) -> Cells:
    if hasattr(puzzles, "__array__"):
        puzzles = np.asarray(puzzles)
        if puzzles.ndim != 1 or (puzzles.size and puzzles.dtype.kind not in "OUT"):
            return cells_from_grid(puzzles, many=True)
    if isinstance(puzzles, str | bytes) or not isinstance(puzzles, Iterable):
        raise PuzzleError(f"expected several puzzles, found a {type(puzzles).__name__}; for one, use solve")
    items = list(puzzles)
    if all(isinstance(item, str) and len(item) == 81 for item in items):
        values = "".join(items).translate(TO_VALUES).encode(errors="replace")  # type: ignore[arg-type]
        if np.frombuffer(values, np.uint8).max(initial=0) <= 9:
            return values
    cells = bytearray()
    for index, item in enumerate(items):
        try:
            cells += _cells(item)
        except PuzzleError as error:
            raise PuzzleError(f"puzzle {index}: {error}") from None
    return bytes(cells)


def _proper(puzzle: GridLike) -> tuple[Cells, Cells]:
    cells = _cells(puzzle)
    result = solve_record(Record(1, cells), keep=1)
    if result.status is not Status.UNIQUE or not result.solution_cells:
        raise PuzzleError(f"not a proper puzzle ({result.status}): {result.message}")
    return cells, result.solution_cells


def _whole(name: str, value: int, least: int | None = 0) -> int:
    if not hasattr(value, "__index__") or (least is not None and value < least):
        raise PuzzleError(f"{name} must be a whole number{'' if least is None else f' from {least} up'}, not {value!r}")
    return operator.index(value)


def _jobs(jobs: int | None) -> int:
    return usable_cores() if jobs is None else _whole("jobs", jobs, least=1)
