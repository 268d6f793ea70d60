"""The shapes that a table can have as nested lists and objects."""

from itertools import islice
from typing import Any, TypeAlias

from sudoku.reading.grids.values import fills_in, grid_of, grids_inside, is_missing, puzzles_among
from sudoku.reading.tables import names
from sudoku.reading.tables.samples import Fields, paths_of, value_at
from sudoku.reading.tables.table import SAMPLE_ROWS

VALUES_LOOKED_AT = 20  # how many values of a column are read to tell whether it holds puzzles
MOST_COMPARED = 8  # how many columns of grids a column is compared with, to tell whether it holds their answers

Column: TypeAlias = dict[Any, Any]  # from each row's label or number to its value


def is_row(members: Fields, puzzle_column: str | None) -> bool:
    """Whether an object is one record: an option or a name points to its puzzle, or it holds only one."""
    if grid_of(members):
        return False  # it is a puzzle itself, as f-puzzles or Sudoku Maker writes one
    values = {".".join(path): value_at(members, path) for path in paths_of(members)}
    if (puzzle_column or "").lower() in map(str.lower, values) or _has_key_for_each_cell(values):
        return True
    named = [value for name, value in values.items() if names.is_just_puzzle_name(name)]
    if len(named) == 1 and not _is_collection_of_grids(named[0]):
        return any(grids_inside(members)) or is_missing(named[0])
    own_grids = [grid for grid in map(grid_of, values.values()) if grid]
    all_grids = [*own_grids, *islice(grids_inside(members), SAMPLE_ROWS)] if own_grids else []
    return bool(own_grids) and len(puzzles_among(all_grids)) <= 1


def _has_key_for_each_cell(values: Fields) -> bool:
    cell_sets = names.cell_columns(list(values))
    return any(not any(grid_of(values[name]) for name in cells) for cells in cell_sets.values())


def _is_collection_of_grids(value: object) -> bool:
    return not grid_of(value) and any(grids_inside(value))


def is_table_by_index(members: Fields) -> bool:
    """Whether the members are rows, as in pandas' `index`: they are numbered, or are objects with the same keys."""
    if _is_numbered(members):
        return True
    if len(members) < 2 or not all(isinstance(row, dict) for row in members.values()):
        return False
    return len({tuple(row) for row in members.values()}) == 1


def rows_of_columns(members: Fields, puzzle_column: str | None) -> list[Fields]:
    """The rows of an object whose members are columns, if just one of those holds puzzles and no grid is left out."""
    columns = {key: _as_column(value) for key, value in members.items() if isinstance(value, list | dict)}
    leading = _columns_of_puzzles(columns, puzzle_column)
    if len(leading) != 1:
        return []
    is_column_for_each_cell = len(columns) >= 81  # a column of single cells may well look like a grid
    if not is_column_for_each_cell and any(map(grid_of, members.values())):
        return []
    labels = columns[leading[0]].keys()
    fitting = {key: column for key, column in columns.items() if column.keys() <= labels}
    left_out = {key: value for key, value in members.items() if key not in fitting}
    has_names_for_labels = _is_numbered(members) and not any(str(label).isdigit() for label in labels)
    is_really_a_row = has_names_for_labels or any(names.names_puzzle(str(label)) for label in labels)
    if any(grids_inside(left_out)) or is_really_a_row:
        return []
    return [{key: column[label] for key, column in fitting.items() if label in column} for label in labels]


def _as_column(values: list[Any] | Column) -> Column:
    return dict(enumerate(values)) if isinstance(values, list) else values


def _columns_of_puzzles(columns: dict[str, Column], asked: str | None) -> list[str]:
    """The keys of the columns that hold puzzles. For 81 columns that hold a cell each, only the first is given."""
    if cell_sets := names.cell_columns(list(columns)):
        return next(iter(cell_sets.values()))[:1]
    if asked in columns:
        return [asked]
    grids = {key: list(map(grid_of, islice(column.values(), VALUES_LOOKED_AT))) for key, column in columns.items()}
    with_grids = [key for key in columns if any(grids[key])]

    def holds_answers(key: str) -> bool:
        others = with_grids[:MOST_COMPARED]
        return names.hints_at_answer(key) or any(any(map(fills_in, grids[key], grids[other])) for other in others)

    return [key for key in with_grids if not holds_answers(key)]


def width_of_rows(items: list[Any]) -> int:
    """The length of the items if they are rows, or else 0.

    Rows are lists of one length, with at most one puzzle each.
    """
    rows = [item for item in items if isinstance(item, list) and not grid_of(item)]
    widths = {len(row) for row in rows}
    if len(widths) != 1 or min(widths) < 2:
        return 0
    grids = [[grid for grid in map(grid_of, row) if grid] for row in rows]
    has_one_puzzle_each = all(len(puzzles_among(some)) <= 1 for some in grids)
    return min(widths) if any(grids) and has_one_puzzle_each else 0


def is_keyed_grid(value: object) -> bool:
    """Whether it is nine times nine cells, with numbered keys in place of a list at one level or both."""
    parts = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(parts, list) or len(parts) != 9:
        return False
    if not _is_numbered(value) and not all(map(_is_numbered, parts)):
        return False
    return grid_of([list(part.values()) if isinstance(part, dict) else part for part in parts]) is not None


def _is_numbered(value: object) -> bool:
    return isinstance(value, dict) and bool(value) and all(key.isdigit() for key in value)
