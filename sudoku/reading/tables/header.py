"""Which of the rows above a table's first grid is its header."""

from collections.abc import Sequence

from sudoku.reading.grids.values import grid_of, is_missing
from sudoku.reading.tables import names


def is_column_name(field: object, asked: Sequence[str] = ()) -> bool:
    name = field.strip() if isinstance(field, str) else ""
    is_known = names.names_puzzle(name) or names.hints_at_answer(name) or name.lower() in asked
    return is_known and name.count(" ") < 3


def find_header(above: Sequence[Sequence[object]], first: Sequence[object], asked: Sequence[str]) -> int | None:
    """Which of the rows above the first with a grid is the header, if any is.

    It is the last that names a column of grids among other names, or else the first with a word above each grid.
    """
    fewest_names = min(2, _count_filled(first))
    for index, row in reversed(list(enumerate(above))):
        if _count_filled(row) >= fewest_names and any(is_column_name(name, asked) for name in row):
            return index
    places = [place for place, field in enumerate(first) if grid_of(field)]
    for index, row in enumerate(above):
        if len(row) != len(first) or any(map(grid_of, row)):
            continue
        is_padded_title = len(first) > 2 and _count_filled(row) == 1
        if not is_padded_title and not any(is_missing(row[place]) for place in places):
            return index
    return None


def _count_filled(row: Sequence[object]) -> int:
    return sum(not is_missing(field) for field in row)
