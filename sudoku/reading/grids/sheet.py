"""Placing grids among cells that have coordinates, where a blank may be an empty cell like the margins around it.

A grid's place comes from its labels, or else from its formatted cells, or else
from its digits and the sheet's edge. Where more than one place fits, it is refused.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import TypeAlias

from sudoku.batch import Fault, Reading
from sudoku.reading.grids.cells import mask_of, read_groups

Spot: TypeAlias = tuple[int, int]  # a row and a column, from 0
# What `cell_of` makes of each cell that exists. One that is formatted but empty is a space.
Sheet: TypeAlias = dict[Spot, str]

LABELS = ("123456789", "012345678", "ABCDEFGHI", "ABCDEFGHJ")
LABEL_PREFIX = re.compile(r"^\D+(?=\d$)")  # as in `V1` or `row 1`
UNPLACED = Fault("the grid's place is unclear, as more than one place fits; give it borders, or 0 for a blank")
NARROWEST_PUZZLE = 7  # rows or columns, from the first with a given to the last; each edge may have one that is empty
SQUARE = list(product(range(9), repeat=2))
RIM = [(row, column) for row, column in SQUARE if {row, column} & {0, 8}]


def are_labels(cells: Sequence[str]) -> bool:
    """Whether nine cells count up, as the labels of rows or columns do."""
    return len(cells) == 9 and "".join(LABEL_PREFIX.sub("", cell) for cell in cells).upper() in LABELS


def is_grid_cell(cell: str) -> bool:
    """Whether a cell holds digits or a written blank, and not words or nothing."""
    return cell != " " and (cell.isdigit() or mask_of(cell) is not None) and not LABEL_PREFIX.match(cell)


def place_grids(sheet: Sheet, rows: range) -> list[tuple[int, Reading]]:
    """Each grid within these rows, with its first row, in reading order."""
    written = {spot for spot, cell in sheet.items() if is_grid_cell(cell)}
    if not written:
        return []
    labelled, labels = _by_labels(sheet)
    written -= labels
    corners = labelled or _by_formatting(sheet, written) or _corners(written, rows.start)
    covered = {(top + row, left + column) for top, left in corners for row, column in SQUARE}
    if not corners or not written <= covered or corners[-1][0] + 9 > rows.stop:
        used = sorted({row for row, _ in written or labels})
        return [(row, UNPLACED) for row in used[:: 10 if labelled else 9]]
    grids = [(top, [sheet.get((top + row, left + column), " ") for row, column in SQUARE]) for top, left in corners]
    return [(top, _read(cells)) for top, cells in grids if len(grids) == 1 or any(map(is_grid_cell, cells))]


def _read(cells: list[str]) -> Reading:
    if fault := next((cell for cell in cells if isinstance(cell, Fault)), None):
        return fault
    if " " in cells and (are_labels(cells[:9]) or are_labels(cells[::9])):
        return UNPLACED  # these may be the labels of a grid whose last row or column is empty
    return read_groups(cells)


def _by_labels(sheet: Sheet) -> tuple[list[Spot], set[Spot]]:
    """The top left corners that row labels or column labels point to, and the cells of those labels."""
    down = _label_runs(sheet)
    across = [(row, column) for column, row in _label_runs({(j, i): cell for (i, j), cell in sheet.items()})]
    labels = {(row + i, column) for row, column in down for i in range(9)}
    labels |= {(row, column + i) for row, column in across for i in range(9)}
    corners = {(row, column + 1) for row, column in down} | {(row + 1, column) for row, column in across}
    return sorted(corners), labels


def _label_runs(sheet: Sheet) -> list[Spot]:
    """Where nine labels run down. The digits 1 to 9 could be a column of the grid, so they need more evidence."""
    runs = []
    for (row, column), first in sheet.items():
        if first[-1:] not in "01Aa" or ((row, column - 1) in sheet and is_grid_cell(sheet[row, column - 1])):
            continue
        if are_labels([sheet.get((row + i, column), " ") for i in range(9)]):
            has_header = are_labels([sheet.get((row - 1, column + i), " ") for i in range(1, 10)])
            tenth = [sheet.get((row + i, column + 9)) for i in range(9)]
            has_blanks = any(sheet.get((row + i, column + j), " ") == " " for i, j in SQUARE)
            has_tenth = any(cell and is_grid_cell(cell) for cell in tenth) or (None not in tenth and has_blanks)
            if first != "1" or has_header or has_tenth:
                runs.append((row, column))
    return runs


def _by_formatting(sheet: Sheet, written: set[Spot]) -> list[Spot]:
    """The corners, if the cells that exist make up whole squares of nine."""
    existing = written | {spot for spot, cell in sheet.items() if cell == " "}
    corners = _corners(existing, None)
    for top, left in corners:
        inside = [(row, column) for row, column in SQUARE if (top + row, left + column) in written]
        # A formatted area of several squares may just be large, with a grid anywhere in it.
        spans = [max(axis) - min(axis) + 1 for axis in zip(*inside, strict=True)]
        is_centred = len(corners) == 1 or all(span >= NARROWEST_PUZZLE for span in spans)
        if not is_centred or any((top + row, left + column) not in sheet for row, column in RIM):
            return []
    return corners


def _corners(spots: set[Spot], edge: int | None) -> list[Spot]:
    """The one way to cover some cells with squares of nine, or nothing. None of them may cross the row `edge`."""
    corners = []
    for top in _starts({row for row, _ in spots}, edge):
        lefts = _starts({column for row, column in spots if top <= row < top + 9}, None if edge is None else 0)
        if not lefts:
            return []
        corners += [(top, left) for left in lefts]
    return corners


def _starts(used: Iterable[int], edge: int | None) -> list[int]:
    """Where each run of nine starts that covers these numbers, or nothing if one of the runs could slide."""
    numbers = sorted(used)
    latest = _cover(numbers)
    earliest = [-last - 8 for last in reversed(_cover([-number for number in reversed(numbers)]))]
    # A proper puzzle can have one empty row at its end, but not two, since they could be swapped.
    if earliest and edge is not None and earliest[0] == edge - 1:
        earliest[0] = edge
    return latest if latest == earliest else []


def _cover(numbers: list[int]) -> list[int]:
    starts: list[int] = []
    for number in numbers:
        if not starts or number >= starts[-1] + 9:
            starts.append(number)
    return starts
