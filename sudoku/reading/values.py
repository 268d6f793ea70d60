"""One value as a grid: a table's field, or a string or list from JSON."""

import re
from itertools import pairwise
from typing import Any

from sudoku.batch import Fault, Reading
from sudoku.marks import from_masks
from sudoku.reading.brackets import Items, parse
from sudoku.reading.cells import as_typed, cell_of, is_nothing, mask_of, other_size, read_cells, read_values
from sudoku.reading.grids import Rows
from sudoku.reading.line import ONE_WORD, grids_in, is_sound
from sudoku.reading.packed import TRIPLES
from sudoku.reading.rows import is_rule, marks_row, plain_row, read_row

SHORTEST_GRID = 5  # characters, of what is left of one
LONGEST_GRID = 1 << 17
OPENS_LIST = re.compile(r"\s*[\w.]*[\[{(]\s*[\[{(\"'\d.Nn-]")


def grid_of(value: object) -> Reading | None:
    """The grid that a value holds or was meant to hold, or None if it is something else."""
    if isinstance(value, list):
        return _grid_of_list(value)
    if isinstance(value, int | float) and abs(value) > 1e40:
        return _grid_of_text(str(value).upper())
    if isinstance(value, str) and SHORTEST_GRID <= len(value) <= LONGEST_GRID:
        if len(value) == 81 and is_sound(cells := read_cells(value)):
            return cells
        return grids[0] if ONE_WORD.fullmatch(value) and (grids := grids_in(value)) else _grid_of_text(as_typed(value))
    return None


def required_grid(value: object, what: str) -> Reading:
    """The grid of a value that should be one."""
    if grid := grid_of(value):
        return grid
    if is_missing(value):
        return Fault(f"{what} is missing")
    if isinstance(value, list | dict):
        return Fault(f"{what} is not a grid")
    fault = read_cells(str(value).strip())
    return fault if isinstance(fault, Fault) else Fault(f"{what} is not a grid")


def is_missing(value: object) -> bool:
    if isinstance(value, str):
        return len(value) < 16 and is_nothing(value)
    return value is None or value != value or value in ([], {})  # NaN is unequal to itself


def _grid_of_text(text: str) -> Reading | None:
    if OPENS_LIST.match(text) and (grid := _grid_in_brackets(text)):
        return grid
    grids = _grids_in_lines(text) if "\n" in text.strip() else grids_in(text)
    if len(grids) > 1:
        return Fault(f"expected one grid, found {len(grids)}")
    return grids[0] if grids else None


def _grid_in_brackets(text: str) -> Reading | None:
    values = parse(text)
    while len(values) == 1 and isinstance(values[0], Items):
        values = values[0]
    return _grid_of_list(values) or (grid_of(values[0]) if values and isinstance(values[0], list) else None)


def _grids_in_lines(text: str) -> list[Reading]:
    grids: list[Reading] = []
    rows = Rows()
    for line in text.splitlines():
        if row := plain_row(line) or marks_row(line):
            rows.add(0, row)
        elif found := grids_in(line):
            grids += found
        elif not is_rule(line) and (cells := read_row(line)) and len(cells) > 3:
            rows.add(0, cells)
    return grids + [record.puzzle for record in rows.end()]


def _cell(value: object) -> str:
    return cell_of(value if isinstance(value, str) else str(value))


def _grid_of_list(items: list[object]) -> Reading | None:
    if len(items) < 3:
        return None
    if plain := _plain_grid(items):
        return plain
    inner = sum(isinstance(item, list | dict) for item in items)
    if 2 * inner > len(items) and not _holds_candidates(items):
        return _grid_of_rows([item if isinstance(item, list) else [] for item in items])
    if len(items) > 16:
        return _flat_grid(items)
    rows = [read_row(item) if isinstance(item, str) and 3 < len(item) < 41 else None for item in items]
    if 2 * sum(row is not None and len(row) > 3 for row in rows) > len(rows) > 3:
        return _grid_of_rows([list(row or ()) for row in rows])
    return None


def _plain_grid(items: list[Any]) -> Reading | None:
    """Nine lists of nine digits, or one of 81, which need no more thought."""
    if len(items) == 9 and all(isinstance(row, list) and len(row) == 9 for row in items):
        items = [item for row in items for item in row]
    elif len(items) != 81 or (isinstance(items, Items) and items.breaks):
        return None
    text = "".join(map(str, items)) if set(map(type, items)) <= {str, int} and "" not in items else ""
    return read_cells(text) if len(text) == 81 and text.isdigit() else None


def _holds_candidates(items: list[object]) -> bool:
    """Whether these are 81 cells, some as lists of candidates."""
    return len(items) == 81 and all(not isinstance(item, list) or _candidates(item) for item in items)


def _candidates(value: object) -> int | None:
    if not isinstance(value, list):
        return mask_of(cell) if len(cell := _cell(value)) == 1 else None
    digits = "".join(map(_cell, value[:10]))
    return mask_of(digits) if len(digits) == len(value) and digits.isdigit() and "0" not in digits else None


def _flat_grid(items: list[object]) -> Reading | None:
    if 2 * sum(_is_small(item) for item in items[:729]) <= min(len(items), 729):
        return None
    if len(items) != 81:
        return Fault(read_cells("." * len(items))) if len(items) != 729 else Fault("expected 81 cells, found 729")
    edges = sorted({0, 81, *items.breaks}) if isinstance(items, Items) else []
    if len(edges) == 10 and len({end - start for start, end in pairwise(edges[:-1])}) > 1:
        return _grid_of_rows([items[start:end] for start, end in pairwise(edges)])  # to name the uneven row
    return _read_items(items)


def _is_small(item: object) -> bool:
    if isinstance(item, list):
        return len(item) <= 9 and not any(isinstance(inner, list) for inner in item)
    return not isinstance(item, dict) and len(_cell(item)) <= 4


def _grid_of_rows(rows: list[list[object]]) -> Reading | None:
    if not all(len(row) < 41 and all(map(_is_small, row[:2])) for row in rows[:30]):
        return None
    widths = [len(row) for row in rows]
    if set(widths) == {3} and len(rows) > 9:
        return TRIPLES
    if sum(width > 3 for width in widths) < 3 or _are_grids(rows):
        return None
    if len(rows) != 9:
        return other_size(len(rows)) if set(widths) == {len(rows)} else Fault(f"expected 9 rows, found {len(rows)}")
    for number, width in enumerate(widths, 1):
        if width != 9:
            return Fault(f"row {number} has {width} cells, expected 9")
    return _read_items([item for row in rows for item in row])


def _are_grids(rows: list[list[object]]) -> bool:
    """Whether what look like rows of candidates are whole grids, or rows of a table with a grid in each."""
    for row in rows[:9]:
        if len(row) > 3 and all(isinstance(item, list) and len(item) == len(row[0]) > 3 for item in row):  # type: ignore[arg-type]
            return True
        if any(isinstance(item, str) and len(item) > 40 for item in row):
            return True
    return False


def _read_items(items: list[object]) -> Reading:
    if not any(isinstance(item, list) for item in items):
        return read_values([_cell(item) for item in items])
    masks = [_candidates(item) for item in items]
    if None in masks:
        return Fault("a cell is not a digit, a blank or a list of candidates")
    return from_masks([mask or 0 for mask in masks])
