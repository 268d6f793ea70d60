"""Data sets that come as columns, some rows at a time: NumPy's arrays and Parquet."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, TypeAlias

import numpy as np

from sudoku.batch import Batch, InputError
from sudoku.grid import LINE, PuzzleError, cells_from_grid
from sudoku.reading.cells import ANY_TO_VALUES
from sudoku.reading.columns import SAMPLE_ROWS, Fields, Roles, choose_roles
from sudoku.reading.intake import Intake

Frame: TypeAlias = dict[str, Any]  # for each name a list or an array, all of one length

ROWS_AT_ONCE = 8192
FEWEST_AT_ONCE = 64  # below which a frame with an odd row is read row by row


def read_frames(frames: Iterable[Frame], intake: Intake) -> Iterator[Batch]:
    frames = iter(frames)
    first = next(frames, None)
    if not first:
        return
    roles = choose_roles(list(first), _rows(first, 0, SAMPLE_ROWS), intake)
    if roles is None:
        raise InputError("no column holds puzzles; name one with --puzzle-column")
    line = 1
    for frame in chain([first], frames):
        _add(frame, line, roles, intake)
        line += len(intake.batch)
        if intake.batch:
            yield intake.take()


def _values(column: Any) -> list[object]:
    return column if isinstance(column, list) else column.tolist()


def _rows(frame: Frame, start: int, stop: int) -> list[Fields]:
    columns = [_values(column[start:stop]) for column in frame.values()]
    return [dict(zip(frame, values, strict=True)) for values in zip(*columns, strict=True)]


def _add(frame: Frame, line: int, roles: Roles, intake: Intake) -> None:
    """Whole columns where every grid is plain, and otherwise each half in turn."""
    size, batch = len(next(iter(frame.values()))), intake.batch
    puzzles = _cells(frame, roles.puzzle, roles)
    answers = _cells(frame, roles.answer, roles) if roles.answer is not None else b""
    if puzzles is not None and answers is not None and not _needs_a_look(frame, roles):
        if intake.options.keep:
            batch.add_columns({name: _values(column) for name, column in frame.items()})
        lines = np.full((len(answers) // 81, LINE), ord("\n"), np.uint8)
        lines[:, :81] = np.frombuffer(answers, np.uint8).reshape(-1, 81)
        batch.add_run(line, puzzles, lines.tobytes())
    elif size > FEWEST_AT_ONCE:
        for start, stop in ((0, size // 2), (size // 2, size)):
            _add({name: column[start:stop] for name, column in frame.items()}, line + start, roles, intake)
    else:
        for number, row in enumerate(_rows(frame, 0, size), line):
            batch.add(roles.record(number, row, intake.options.keep))


def _needs_a_look(frame: Frame, roles: Roles) -> bool:
    """Whether another column may hold marks, or answers that would go unchecked."""
    names = [name for name in frame if name == "marks" or (roles.is_watchful and name != roles.puzzle)]
    return any(
        isinstance(value, str | list) and len(value) in (9, 81, 729) for name in names for value in _values(frame[name])
    )


def _cells(frame: Frame, name: str, roles: Roles) -> bytes | None:
    column = frame.get(name)
    if isinstance(column, list) and set(map(type, column)) == {str} and set(map(len, column)) == {81}:
        cells = "".join(column).translate(ANY_TO_VALUES).encode(errors="replace")
        return cells if np.frombuffer(cells, np.uint8).max() <= 9 else None
    try:
        if name in roles.cell_columns:
            column = np.array([frame[cell] for cell in roles.cell_columns[name]]).T
        return cells_from_grid(column, many=True) if isinstance(column, np.ndarray) else None
    except PuzzleError:
        return None
