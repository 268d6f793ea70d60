"""Rows into grids.

Rows are held until it is clear where their grid ends. They are then cut at the
widest gaps (empty lines, then rules), so a grid that lacks a row is reported
and never takes one from the next. Where a sheet's empty rows or columns leave
more than one place for a grid, it is reported and not guessed.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from sudoku.batch import Fault, InputError, Reading, Record
from sudoku.reading.cells import other_size, read_cells, read_groups
from sudoku.reading.packed import TRIPLES

MOST_ROWS = 900_000  # held with no title or gap that ends a grid
TOO_MANY_ROWS = f"more than {MOST_ROWS:,} rows in a run; put an empty line between grids"
# The gap before a row grows with each rule and each empty line, up to three of each.
RULE_GAP, EMPTY_GAP, WIDEST = 1, 4, 3
INDEXES = ("123456789", "012345678", "ABCDEFGHI", "ABCDEFGHJ")
DROP_DIGITS = str.maketrans("", "", "123456789 ")
BETWEEN_BANDS = (3, 7)  # of eleven rows or columns


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    gap: int
    doubtful: bool = False  # such as `---------`: a row of blanks, or a rule
    spaced: bool = False

    @property
    def is_empty(self) -> bool:
        return self.doubtful or not "".join(self.cells).strip()

    @property
    def is_index(self) -> bool:
        return "".join(self.cells).strip().upper() in INDEXES


class Rows:
    """Gathers rows, and makes records of them once their grids have ended."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.rules = self.empty_lines = 0

    @property
    def gap(self) -> int:
        return RULE_GAP * min(self.rules, WIDEST) + EMPTY_GAP * min(self.empty_lines, WIDEST)

    @property
    def is_between_grids(self) -> bool:
        return bool(self.rules or self.empty_lines) or len(self.rows) % 9 == 0

    def add(self, line: int, cells: Sequence[str], doubtful: bool = False, spaced: bool = False) -> None:
        if len(self.rows) >= MOST_ROWS:
            raise InputError(TOO_MANY_ROWS)
        self.rows.append(Row(line, cells, self.gap if self.rules or self.empty_lines else 0, doubtful, spaced))
        self.rules = self.empty_lines = 0

    def extend(self, line: int, rows: list[str]) -> None:
        """Add rows that stand right under the last."""
        self.rows += [Row(number, cells, 0) for number, cells in enumerate(rows, line)]

    def add_empty_line(self) -> list[Record]:
        """It ends a grid if it is wider than every gap inside the last nine rows."""
        self.empty_lines += 1
        last = self.rows[-9:]
        if len(last) == 9 and max([row.gap for row in last[1:]]) < self.gap - self.gap % EMPTY_GAP:
            return self.end()
        return []

    def end(self) -> list[Record]:
        rows, self.rows = self.rows, []
        self.rules = self.empty_lines = 0
        if True in [row.doubtful for row in rows]:
            rows = _settle_doubts(rows)
        return list(_cut(rows)) if rows else []


def _settle_doubts(rows: list[Row]) -> list[Row]:
    """Strokes are a row if the other rows use that blank, or if they are spaced like cells and a row is wanted."""
    certain = [row for row in rows if not row.doubtful]
    blanks = {cell for row in certain for cell in row.cells}
    spaced = sum(row.spaced for row in rows)
    are_wanted = len(certain) % 9 != 0 and (len(certain) + spaced) % 9 == 0
    settled, gap = [], 0
    for row in rows:
        is_row = row.cells[0] in blanks or (row.spaced and are_wanted) or (not certain and len(rows) == 9)
        if is_row or not row.doubtful:
            settled.append(row._replace(gap=max(gap, row.gap)))
            gap = 0
        else:
            gap = max(gap, row.gap, RULE_GAP)
    return settled


def _cut(rows: list[Row]) -> Iterator[Record]:
    """Cut a run of rows into grids. Each level of the recursion uses up one of the few widths of gap."""
    if len(rows) == 9 and not _has_header(rows):
        yield Record(rows[0].line, _read_grid(rows))
        return
    rows = _without_headers(rows)
    widest = max((row.gap for row in rows[1:]), default=0)
    if len(rows) == 9 or not widest:
        yield from _in_nines(rows)
        return
    edges = [0, *(i for i in range(1, len(rows)) if rows[i].gap == widest), len(rows)]
    parts = [rows[start:end] for start, end in pairwise(edges)]
    for are_small, group in groupby(parts, lambda part: len(part) <= 4):
        if are_small:
            yield from _join_bands(list(group))
        else:
            for part in group:
                yield from _cut(part)


def _join_bands(parts: list[list[Row]]) -> Iterator[Record]:
    """Three bands make a grid, and so do nine rows with a gap after each."""
    each = 9 if all(len(part) == 1 for part in parts) else 3
    step = len(parts) if len(parts) % each else each
    for start in range(0, len(parts), step):
        yield from _in_nines([row for part in parts[start : start + step] for row in part])


def _has_header(rows: list[Row]) -> bool:
    """Whether the first row can only be the numbers of the columns, or Markdown's empty header."""
    top = rows[0]
    is_set_apart = len(rows) > 2 and rows[1].gap > rows[2].gap
    if is_set_apart and (top.is_index or top.is_empty):
        return True
    return top.cells[-1] == "8" and "".join(top.cells) == INDEXES[1] and not any("0" in row.cells for row in rows[1:])


def _without_headers(rows: list[Row]) -> list[Row]:
    if len(rows) % 10 == 0 and all(row.is_index for row in rows[::10]):
        return [row for i, row in enumerate(rows) if i % 10]
    top = next((i for i, row in enumerate(rows) if not row.is_empty), 0)
    if len(rows) > 9 and (len(rows) - top) % 9 and rows[top].is_index:
        has_footer = len(rows) - top == 11 and rows[-1].is_index
        return rows[top + 1 : -1] if has_footer else rows[top + 1 :]
    return rows[1:] if _has_header(rows) else rows


def _places(filled: list[bool]) -> list[Sequence[int]] | None:
    """Which rows (or columns) make up each grid, when the empty ones may be padding. None if that is unclear."""
    size = len(filled)
    used = [i for i in range(size) if filled[i]]
    if used and used[-1] - used[0] == 10 and not any(filled[used[0] + i] for i in BETWEEN_BANDS):
        return [[used[0] + i for i in range(11) if i not in BETWEEN_BANDS]]
    latest = _cover(filled)
    earliest = [size - 9 - start for start in reversed(_cover(filled[::-1]))]
    starts: Sequence[int] = latest
    if latest != earliest or any(b - a < 9 for a, b in pairwise(latest)):
        # The grids could slide, so only a regular spacing can place them.
        is_spaced = size == 10 * len(latest) - 1 and not any(filled[9::10])
        if not is_spaced and size != 9 * len(latest):
            return None
        starts = range(0, size, 10 if is_spaced else 9)
    return [range(start, start + 9) for start in starts] if size >= 9 else None


def _cover(filled: list[bool]) -> list[int]:
    """The starts of the fewest runs of nine that cover all that is filled, each as late as it can be."""
    starts, end = [], 0
    for i, is_filled in enumerate(filled):
        if is_filled and i >= end:
            starts.append(min(i, len(filled) - 9))
            end = i + 9
    return starts


def _in_nines(rows: list[Row]) -> Iterator[Record]:
    filled = [not row.is_empty for row in rows]
    if len(rows) != 9 and not any(filled):
        return
    places: list[Sequence[int]] | None = [range(9)] if len(rows) == 9 else _places(filled)
    if places is None:
        yield from _unplaced(rows, filled)
    for place in places or ():
        yield Record(rows[place[0]].line, _read_grid([rows[i] for i in place]))


def _unplaced(rows: list[Row], filled: list[bool]) -> Iterator[Record]:
    """A malformed record for each grid that these rows seem to stand for."""
    widths = {len(row.cells) for row in rows}
    grids = max(1, round(len(rows) / 9)) if all(filled) else len(_cover(filled))
    if widths == {3} and len(rows) > 9:
        grids, fault = 1, TRIPLES
    elif widths == {len(rows)} and len(rows) > 3:
        grids, fault = 1, other_size(len(rows))
    elif len(rows) == 1 and widths != {9}:
        fault = Fault(read_cells("".join(rows[0].cells)))
    elif not all(filled) and len(rows) > 9:
        fault = Fault("with these empty rows, it is unclear where the grid starts")
    else:
        unclear = ", with no gap to show where each grid ends" if grids > 1 else ""
        fault = Fault(f"expected {9 * grids} rows, found {len(rows)}{unclear}")
    for start in range(0, 9 * grids, 9):
        yield Record(rows[min(start, len(rows) - 1)].line, fault)


def _read_grid(rows: list[Row]) -> Reading:
    table = [row.cells for row in rows]
    if {*map(type, table), *map(len, table)} == {str, 9} and " " not in (text := "".join(map(str, table))):
        return read_cells(text)
    if min(map(len, table)) > 9:
        trimmed = _nine_columns(table)
        if trimmed is None:
            return Fault("there are more than nine columns, and it is unclear which of them are the grid")
        table = trimmed
    for number, (row, cells) in enumerate(zip(rows, table, strict=True), 1):
        if len(cells) == 3:
            return TRIPLES
        if len(cells) < 9 or "".join(cells[9:]).strip():
            return Fault(f"row {number} (line {row.line}) has {len(cells)} cells, expected 9")
    text = "".join(["".join(cells[:9]) for cells in table])
    spaced = [number for number, cells in enumerate(table, 1) if isinstance(cells, str) and " " in cells]
    if spaced and text.translate(DROP_DIGITS):
        return Fault(f"row {spaced[0]} (line {rows[spaced[0] - 1].line}) has too few cells")  # its spaces are no blanks
    if len(text) == 81:
        return read_cells(text.replace(" ", "."))
    return read_groups([cell for cells in table for cell in cells[:9]])


def _nine_columns(table: list[Sequence[str]]) -> list[Sequence[str]] | None:
    """Drop the columns that number the rows, and a sheet's margins."""
    width = max(map(len, table))
    columns = [[cells[i] if i < len(cells) else " " for cells in table] for i in range(width)]
    texts = ["".join(column).upper() for column in columns]
    first = next((i for i, text in enumerate(texts) if text.strip()), 0)
    if texts[first] in INDEXES and width - first > 9:
        chosen: Sequence[int] = range(first + 1, first + 10)
        if any(text.strip() and text != texts[first] for text in texts[first + 10 :]):
            return None
    elif width == 10 and texts[9] in INDEXES:
        chosen = range(9)
    else:
        places = _places([bool(text.strip()) for text in texts])
        if not places or len(places) > 1:
            return None
        chosen = places[0]
    return [[columns[i][row] for i in chosen] for row in range(9)]
