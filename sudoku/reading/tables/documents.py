"""The records in nested lists and objects, from JSON or from a program's source.

A list of rows, or an object of columns, is a table. An object with one puzzle is
a table of one row. Anything else is a collection, whose parts are read in turn.
"""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from sudoku.batch import Fault, Record
from sudoku.cargo import distinct
from sudoku.reading.collector import Collector
from sudoku.reading.grids.brackets import Items, Word
from sudoku.reading.grids.declared import variant_of_object
from sudoku.reading.grids.values import fills_in, grid_of, grids_inside, is_missing, puzzles_among, required_grid
from sudoku.reading.tables import names
from sudoku.reading.tables.columns import Fields, paths_of, value_at
from sudoku.reading.tables.table import SAMPLE_ROWS, Table

IDENTIFIER = re.compile(r"[A-Za-z_][\w.<>]*|[-+*/<>&]+")
ROWS_OR_COLUMNS = Fault('with numbered keys, rows cannot be told from columns; in pandas, use orient="values"')
UNCLOSED = Fault("its bracket is never closed; is the text cut short?")


def records_in(value: object, line: int, collector: Collector) -> list[Record]:
    if grid := grid_of(value):
        return [Record(line, grid)]
    if _is_keyed_grid(value):
        return [Record(line, ROWS_OR_COLUMNS)]
    if isinstance(value, dict):
        return _read_object(value, line, collector)
    return _read_list(value, _lines_of(value, line), collector) if isinstance(value, list) else []


def is_row(members: Fields, collector: Collector) -> bool:
    """Whether an object is one record: an option or a name points to its puzzle, or it holds only one."""
    values = {".".join(path): value_at(members, path) for path in paths_of(members)}
    if (collector.options.puzzle_column or "").lower() in map(str.lower, values):
        return True
    plain = [name for name in values if names.surely_names_puzzle(name) and names.puzzle_rank(name)[1] == 1]
    if len(plain) == 1 and (grid_of(values[plain[0]]) or not any(grids_inside(values[plain[0]]))):
        return any(grids_inside(members)) or is_missing(values[plain[0]])
    own = [grid for grid in map(grid_of, values.values()) if grid]
    return bool(own) and len(puzzles_among([*own, *islice(grids_inside(members), SAMPLE_ROWS)])) <= 1


def _read_object(members: dict[str, Any], line: int, collector: Collector) -> list[Record]:
    lines = _lines_of(members, line)
    if fault := variant_of_object(members):
        return [Record(line, fault)]
    header, data = members.get("columns"), members.get("data")
    if isinstance(header, list) and isinstance(data, list) and not grid_of(data):  # pandas' `split`
        return _read_table(list(map(str, header)), data, _lines_of(data, line), collector)
    if rows := _rows_of_columns(members, collector):
        starts = next((own for column in members.values() if len(own := getattr(column, "lines", ())) == len(rows)), ())
        return _read_table([], rows, starts or [line] * len(rows), collector)
    keys = {tuple(value) if isinstance(value, dict) else None for value in members.values()}
    if _is_numbered(members) or (len(members) > 1 and len(keys) == 1 and None not in keys):  # pandas' `index`
        return _read_list(list(members.values()), lines, collector)
    if is_row(members, collector):
        return _read_table([], [members], [line], collector)
    return _read_each(list(members.values()), lines, collector)


def _read_list(items: list[Any], lines: Sequence[int], collector: Collector) -> list[Record]:
    first = items[:SAMPLE_ROWS]
    if _is_code(items):
        return _read_each(items, lines, collector)
    if any(isinstance(item, dict) and is_row(item, collector) for item in first):
        return _read_table([], items, lines, collector)
    if width := _width_of_rows(first):
        return _read_table([str(number) for number in range(1, width + 1)], items, lines, collector)
    found = [records_in(item, line, collector) for item, line in zip(items, lines, strict=True)]
    if [*map(len, found)] == [1, 1] and fills_in(found[1][0].puzzle, found[0][0].puzzle):
        return [found[0][0]._replace(answer=found[1][0].puzzle)]
    return [  # in a list of puzzles, every item gets a record
        record
        for item, line, some in (zip(items, lines, found, strict=True) if any(found) else ())
        for record in some or [Record(line, required_grid(item, "the puzzle"))]
    ]


def _read_each(values: list[Any], lines: Sequence[int], collector: Collector) -> list[Record]:
    return [record for value, line in zip(values, lines, strict=True) for record in records_in(value, line, collector)]


def _read_table(header: list[str], rows: Sequence[Any], lines: Sequence[int], collector: Collector) -> list[Record]:
    """Each row is an object, or a list in the order of the header."""
    keys = distinct(header)
    fields = [dict(zip(keys, row, strict=False)) if isinstance(row, list) else row for row in rows]
    fields = [row if isinstance(row, dict) else {} for row in fields]
    table = Table(header or list({key: None for row in fields for key in row}), fields, collector)
    return [
        table.record(line, row) if getattr(whole, "is_closed", True) else table.broken(line, UNCLOSED)
        for line, row, whole in zip(lines, fields, rows, strict=True)
    ]


def _rows_of_columns(members: Fields, collector: Collector) -> list[Fields]:
    """The rows of an object whose members are columns, if just one of those holds puzzles and no grid is left out."""
    columns = {key: dict(enumerate(value)) if isinstance(value, list) else value for key, value in members.items()}
    columns = {key: column for key, column in columns.items() if isinstance(column, dict)}
    leading = _columns_of_puzzles(columns, collector.options.puzzle_column)
    if len(leading) != 1 or any(map(grid_of, members.values()) if len(columns) < 81 else ()):
        return []
    labels = columns[leading[0]].keys()
    fitting = {key: column for key, column in columns.items() if column.keys() <= labels}
    left_out = [members[key] for key in members.keys() - fitting.keys()]
    if any(grids_inside(dict(enumerate(left_out)))) or any(names.names_puzzle(str(label)) for label in labels):
        return []
    return [{key: column[label] for key, column in fitting.items() if label in column} for label in labels]


def _columns_of_puzzles(columns: dict[str, dict[Any, Any]], asked: str | None) -> list[str]:
    if cell_sets := names.cell_columns(list(columns)):
        return next(iter(cell_sets.values()))[:1]
    if asked in columns:
        return [asked]
    grids = {key: [grid_of(value) for value in islice(column.values(), 20)] for key, column in columns.items()}
    holders = [key for key in columns if any(grids[key])]
    answers = {key for key in holders for other in holders[:8] if any(map(fills_in, grids[key], grids[other]))}
    return [key for key in holders if key not in answers and not names.hints_at_answer(key)]


def _width_of_rows(items: list[Any]) -> int:
    """The length of the items if they are rows: equal lists with at most one puzzle each, among other values."""
    rows = [item for item in items if isinstance(item, list) and not grid_of(item)]
    if not rows or len({len(row) for row in rows}) > 1 or len(rows[0]) < 2 or any(map(_is_code, rows[:1])):
        return 0
    grids = [[grid for grid in map(grid_of, row) if grid] for row in rows]
    return len(rows[0]) if any(grids) and all(len(puzzles_among(some)) <= 1 for some in grids) else 0


def _lines_of(values: Any, line: int) -> Sequence[int]:
    """Where each item or member starts, if the parser has noted that."""
    return getattr(values, "lines", None) or [line] * len(values)


def _is_numbered(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(key.isdigit() for key in value)


def _is_keyed_grid(value: object) -> bool:
    """Whether it is nine times nine cells, with numbered keys in place of a list at one level or both."""
    parts = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(parts, list) or len(parts) != 9 or not (_is_numbered(value) or all(map(_is_numbered, parts))):
        return False
    return grid_of([list(part.values()) if isinstance(part, dict) else part for part in parts]) is not None


def _is_code(items: list[object]) -> bool:
    """Whether these are the words or the arguments of a program, of which only the grids are records."""
    if not isinstance(items, Items):
        return False
    words = (item for item in items if isinstance(item, Word) and len(item) < 40)
    is_call = not items.opening or (len(items.opening) > 1 and items.opening.endswith("("))
    return is_call or any(IDENTIFIER.fullmatch(word) and not is_missing(word) for word in words)
