"""Tables that come as columns, some rows at a time: NumPy's arrays and Parquet."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from sudoku.batch import Batch
from sudoku.cargo import ArrowColumn, listed_values
from sudoku.grid import LINE, PuzzleError, cells_from_grid
from sudoku.reading.collector import Collector
from sudoku.reading.grids.cells import ANY_TO_VALUES
from sudoku.reading.tables.samples import Field, Fields
from sudoku.reading.tables.table import SAMPLE_ROWS, Table

ROWS_AT_ONCE = 8192
FEWEST_AT_ONCE = 64  # below which a frame with an odd row is read row by row


class Frame(NamedTuple):
    columns: dict[str, Any]  # each a list, a NumPy array or an ArrowColumn
    size: int
    schema: Any = None

    def part(self, start: int, stop: int) -> "Frame":
        return Frame({key: column[start:stop] for key, column in self.columns.items()}, min(stop, self.size) - start)

    def values(self, key: str) -> list[Any]:
        try:
            return listed_values(self.columns[key])
        except PuzzleError:  # Python has no such type, so it is no grid either
            return [None] * self.size

    def rows(self) -> list[Fields]:
        return [dict(zip(self.columns, row, strict=True)) for row in zip(*map(self.values, self.columns), strict=True)]


def read_frames(frames: Iterable[Frame], collector: Collector) -> Iterator[Batch]:
    frames, line = iter(frames), 1
    if not (first := next(frames, None)):
        return
    if first.schema is None and len(first.columns) == 1:  # a lone array of grids has no columns of the user's
        collector.options = collector.options._replace(keeps_tables=False)
    table = Table(list(first.columns), first.part(0, SAMPLE_ROWS).rows(), collector, first.schema)
    is_carried = collector.carries(table.header)
    if is_carried:
        collector.use_header(table.header)
    for frame in chain([first], frames):
        _add(frame, line, table, collector.batch)
        if is_carried:
            for key in table.header.answers or frame.columns:
                column = frame.columns[key]
                collector.batch.cargo.columns[key] = column if isinstance(column, ArrowColumn) else frame.values(key)
        line += frame.size
        yield from collector.take()


def _add(frame: Frame, line: int, table: Table, batch: Batch) -> None:
    """Whole columns where every grid is plain, and otherwise each half in turn."""
    puzzles = _cells(frame, table.puzzle)
    answers = _cells(frame, table.answer) if table.answer else b""
    if puzzles is not None and answers is not None and not _needs_a_look(frame, table):
        lines = np.full((len(answers) // 81, LINE), ord("\n"), np.uint8)
        lines[:, :81] = np.frombuffer(answers, np.uint8).reshape(-1, 81)
        batch.add_run(line, puzzles, lines.tobytes())
    elif frame.size > FEWEST_AT_ONCE:
        for start, stop in ((0, frame.size // 2), (frame.size // 2, frame.size)):
            _add(frame.part(start, stop), line + start, table, batch)
    else:
        for number, row in enumerate(frame.rows(), line):
            batch.add(table.record(number, row)._replace(fields=None))


def _needs_a_look(frame: Frame, table: Table) -> bool:
    """Whether another column may hold marks or an answer, or declare a variant, or the answers are cut by a pattern."""
    if table.answer_pattern:
        return True
    watched = [key for key in frame.columns if table.may_affect_record(key)]
    if any(any(frame.values(key)) for key in watched):
        return True
    for key in {path[0] for path in table.declarations.harmless}:
        different = {str(value): value for value in frame.values(key)}
        if any(table.declarations.fault_of({key: value}) for value in different.values()):
            return True
    return False


def _cells(frame: Frame, field: Field) -> bytes | None:
    columns = [_at(frame, path) for path in field.paths]
    column = columns[0]
    if isinstance(column, list) and set(map(type, column)) == {str} and set(map(len, column)) == {81}:
        cells = "".join(column).translate(ANY_TO_VALUES).encode(errors="replace")
        return cells if np.frombuffer(cells, np.uint8).max() <= 9 else None
    if not all(isinstance(column, np.ndarray) and column.dtype.kind in "iuf" for column in columns):
        return None
    try:
        return cells_from_grid(np.stack(columns, axis=1) if len(columns) > 1 else column, many=True)
    except PuzzleError:
        return None


def _at(frame: Frame, path: tuple[str, ...]) -> Any:
    """A column as a list or an array. Equal lists of numbers become one array, with no Python object for a cell."""
    column = frame.columns[path[0]]
    if not isinstance(column, ArrowColumn):
        return column
    array, shape = column.array, [frame.size]
    for key in path[1:]:
        array = array.flatten()[array.type.get_field_index(key)]
    inner = array = getattr(array, "storage", array)  # a tensor is stored as a flat list
    while hasattr(inner, "value_lengths") and not inner.null_count:
        if len(lengths := inner.value_lengths().unique().to_pylist()) != 1:
            return None
        inner, shape = inner.flatten(), [*shape, lengths[0]]
    if str(inner.type).startswith(("int", "uint", "float", "double")) and not inner.null_count:
        return inner.to_numpy().reshape(shape)
    return array.to_pylist() if "string" in str(array.type) else None
