"""The functions for many puzzles at once. With errors="coerce", a bad item is `malformed` and does not raise."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, TYPE_CHECKING, Any, overload

import numpy as np

from sudoku.api.arguments import RuleNames, batch_of_answers, batch_of_many, guess_limit, score_limit, threads, whole
from sudoku.api.arrays import ArrayResults, is_plain_array
from sudoku.api.choices import Errors, GradeName, InputFormatName, Symmetry
from sudoku.api.results import Checks, Puzzles, Ratings, Results
from sudoku.batch import Batch
from sudoku.engine.making.generate import PuzzleGenerator
from sudoku.engine.making.request import checked_request
from sudoku.grid import InputError, PuzzleError, cells_from_grid
from sudoku.questions import rate, scope, solve, validate
from sudoku.questions.generate import new_puzzles, pattern_in
from sudoku.reading import LINK, InputFormat, Options, Skipped, checked_pattern, read_folder, read_stream

if TYPE_CHECKING:
    from sudoku.grid import Grid, GridLike


def read(
    path: str | os.PathLike[str] | bytes | IO[Any],
    *,
    input_format: InputFormatName | None = None,
    puzzle_column: str | None = None,
    answer_column: str | None = None,
    answer_pattern: str | re.Pattern[str] | None = None,
    rules: RuleNames = None,
) -> Puzzles:
    """The records of a file of any kind that the commands read: its path, its bytes, or the open file.

    An open file is read from where it stands, and is left open.
    """
    if input_format not in (None, *InputFormat):
        raise PuzzleError(f"input_format must be one of {', '.join(InputFormat)}, not {input_format!r}")
    options = Options(InputFormat(input_format) if input_format else None, puzzle_column, answer_column)
    named = scope.READ.adding(rules).added_rules
    options = options._replace(rules=named, answer_pattern=checked_pattern(answer_pattern))
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    everything, skipped = Batch(name), Skipped()
    for batch in _batches_of_data(path, options, skipped) if name is None else _batches(name, options, skipped):
        everything.extend(batch)
    if not everything:
        raise InputError("no puzzle found" if name is None else f"{name}: no puzzle found")
    if named:
        everything = scope.admit(everything, scope.READ._replace(added_rules=named))
    return Puzzles(everything, skipped)


def _batches(path: str, options: Options, skipped: Skipped) -> Iterator[Batch]:
    if os.path.isdir(path):
        yield from read_folder(path, options, skipped)
    elif LINK.match(path) and not os.path.lexists(path):
        raise InputError(f"{path}: this is a link, and nothing is fetched; give read the file, or its bytes")
    else:
        with open(path, "rb") as file:
            yield from read_stream(file.read, options, skipped, seekable=file)


def _batches_of_data(source: Any, options: Options, skipped: Skipped) -> Iterator[Batch]:
    if isinstance(source, bytes | bytearray | memoryview):
        file = io.BytesIO(source)
        return read_stream(file.read, options, skipped, seekable=file)
    if not hasattr(source, "read"):
        raise PuzzleError(f"expected a path, bytes or an open file, found a {type(source).__name__}")
    if isinstance(source.read(0), str):
        return read_stream(lambda size: source.read(size).encode(errors="surrogateescape"), options, skipped)
    return read_stream(source.read, options, skipped)


def solve_many(
    puzzles: Iterable[GridLike],
    *,
    first: bool = False,
    jobs: int | None = None,
    errors: Errors = "raise",
    rules: RuleNames = None,
    max_guesses: int | None = None,
) -> Results:
    """Solve strings or grids, or an array of shape (n, 81) or (n, 9, 9), on `jobs` threads (default: all cores)."""
    if rules is None and max_guesses is None and errors in ("raise", "coerce") and is_plain_array(puzzles):
        return ArrayResults(puzzles, first, threads(jobs))
    batch = batch_of_many(puzzles, scope.SOLVE.adding(rules), errors)
    return Results(solve.solve(batch, threads(jobs), first=first, max_guesses=guess_limit(max_guesses)))


def validate_many(
    puzzles: Iterable[GridLike],
    answers: Iterable[Any] | None = None,
    *,
    answer_pattern: str | re.Pattern[str] | None = None,
    jobs: int | None = None,
    errors: Errors = "raise",
    rules: RuleNames = None,
    max_guesses: int | None = None,
) -> Checks:
    """Judge puzzles, and an answer for each: a grid, a reply or a chat. One with no whole grid is `wrong`."""
    pattern = checked_pattern(answer_pattern)
    if pattern and (answers is None or isinstance(answers, Puzzles)):
        raise PuzzleError("answer_pattern is for replies as text; for those in a file, give it to read")
    batch = batch_of_many(puzzles, scope.VALIDATE.adding(rules), errors)
    if answers is not None:
        given = batch_of_answers(answers, batch, pattern)
        batch = batch.pick(range(len(batch)))
        batch.drop_answers()
        batch.take_answers(0, given)
    return Checks(validate.validate(batch, threads(jobs), max_guesses=guess_limit(max_guesses), postpones=True))


def rate_many(
    puzzles: Iterable[GridLike],
    *,
    max_score: float | None = None,
    jobs: int | None = None,
    errors: Errors = "raise",
    rules: RuleNames = None,
    max_guesses: int | None = None,
) -> Ratings:
    """Rate each proper puzzle. Any other gets its status and no rating."""
    batch = batch_of_many(puzzles, scope.RATE.adding(rules), errors)
    reports = list(rate.rate(batch, threads(jobs), score_limit(max_score), guess_limit(max_guesses), diagnoses=False))
    ratings = [rating for report in reports for rating in report.ratings]
    return Ratings(ratings, [status for report in reports for status in report.statuses()])


@overload
def generate(
    n: int = ...,
    *,
    grade: GradeName | Sequence[GradeName] | None = ...,
    symmetry: Symmetry = ...,
    clues: Any = ...,
    score: Any = ...,
    technique: str | None = ...,
    pattern: GridLike | None = ...,
    minimal: bool = ...,
    rules: None = ...,
    seed: int | None = ...,
    jobs: int | None = ...,
) -> Grid: ...


@overload
def generate(
    n: int = ...,
    *,
    grade: GradeName | Sequence[GradeName] | None = ...,
    symmetry: Symmetry = ...,
    clues: Any = ...,
    rules: str | Iterable[str],
    seed: int | None = ...,
    jobs: int | None = ...,
) -> list[str]: ...


def generate(
    n: int = 1,
    *,
    grade: GradeName | Sequence[GradeName] | None = None,
    symmetry: Symmetry = "none",
    clues: Any = None,
    score: Any = None,
    technique: str | None = None,
    pattern: GridLike | None = None,
    minimal: bool = False,
    rules: RuleNames = None,
    seed: int | None = None,
    jobs: int | None = None,
) -> Grid | list[str]:
    """`n` proper puzzles of each grade, in an array of shape (n, 9, 9). `clues` and `score` may be pairs.

    An array cannot hold rules, so with `rules` the puzzles are a list of lines of text, which `solve` takes.
    """
    grades: list[Any] = list(grade) if isinstance(grade, list | tuple) else [grade]
    cells = None if pattern is None else _pattern_of(pattern)
    names = list(rules) if isinstance(rules, Iterator) else rules
    requests = [checked_request(one, symmetry, clues, score, technique, cells, names, bool(minimal)) for one in grades]
    generator = PuzzleGenerator(None if seed is None else whole("seed", seed, least=None), threads(jobs))
    if rules is not None:
        reports = new_puzzles(generator, requests, whole("n", n))
        return [str(line) for report in reports for line in report.puzzles()]
    return np.frombuffer(bytearray().join(generator.make(requests, whole("n", n))), np.uint8).reshape(-1, 9, 9)


def _pattern_of(pattern: GridLike) -> tuple[int, ...]:
    """From text, from booleans, or from a puzzle's grid."""
    if isinstance(pattern, str):
        return pattern_in(pattern)
    marks = np.array(pattern, dtype=object)
    is_boolean = all(isinstance(mark, bool | np.bool_) for mark in marks.flat)
    grid = cells_from_grid(marks.astype(np.uint8) if is_boolean else pattern)
    return tuple(cell for cell in range(81) if grid[cell])
