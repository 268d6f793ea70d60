"""Rows of pasted text into grids.

Rows are held until it is clear where their grid ends. They are then cut at the
widest gaps (empty lines, then dividers), so a grid that lacks a row is reported
and never takes one from the next.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from sudoku.batch import Fault, Reading, Record
from sudoku.grid import InputError
from sudoku.reading.grids.cells import BLANKS, OTHER_SIZES, other_size, read_cells, read_groups
from sudoku.reading.grids.line import Line, LineKind
from sudoku.reading.grids.notations import TRIPLES
from sudoku.reading.grids.sheet import are_labels, place_grids

MOST_ROWS = 900_000  # held with no title or gap that ends a grid
TOO_MANY_ROWS = f"more than {MOST_ROWS:,} rows in a run; put an empty line between grids"
# The gap before a row grows with each divider and each empty line, up to three of each.
DIVIDER_GAP, EMPTY_GAP, MOST_COUNTED = 1, 4, 3
MOST_ROWS_IN_BAND = 4  # three, and one too many, which is then reported
DROP_DIGITS = str.maketrans("", "", "123456789 ")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    gap: int = 0
    is_doubtful: bool = False  # such as `---------`: a row of blanks, or a divider

    @property
    def is_empty(self) -> bool:
        return not "".join(self.cells).strip()


class Block:
    """Gathers rows, and makes records of them once their grids have ended."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.dividers = self.empty_lines = 0
        self.opening = Row(0, "")  # the cells that the last line of prose ended with

    def add(self, number: int, line: Line) -> list[Record]:
        """Take any line, and return the records of the grids that it ends."""
        if line.cells:
            if len(self.rows) >= MOST_ROWS:
                raise InputError(TOO_MANY_ROWS)
            gap = DIVIDER_GAP * min(self.dividers, MOST_COUNTED) + EMPTY_GAP * min(self.empty_lines, MOST_COUNTED)
            self.rows.append(Row(number, line.cells, gap, line.kind is LineKind.DIVIDER))
            self.dividers = self.empty_lines = 0
        elif line.kind is LineKind.DIVIDER:
            self.dividers += 1
        elif line.kind in (LineKind.EMPTY, LineKind.COMMENT):
            # Empty lines end a grid once they are wider than every gap inside the last nine rows.
            self.empty_lines += 1
            inside = [row.gap for row in self.rows[-8:]]
            if len(self.rows) >= 9 and max(inside) < EMPTY_GAP * min(self.empty_lines, MOST_COUNTED):
                return self.end()
        else:
            records = self.end(Row(number, line.last_row)) if self.rows else []
            self.opening = Row(number, line.first_row)
            return records
        return []

    def end(self, closing: Row | None = None) -> list[Record]:
        rows, self.rows = self.rows, []
        self.dividers = self.empty_lines = 0
        if any(row.is_doubtful for row in rows):
            rows = _settle_doubts(rows)
        if len(rows) % 9:
            rows = _completed(rows, self.opening, closing)
        return list(_cut(rows)) if rows else []


def _completed(rows: list[Row], opening: Row, closing: Row | None) -> list[Row]:
    """With the rows that stand beside words right above and below, if those are just what the others lack."""
    blanks = {cell for row in rows for cell in row.cells}.difference("123456789")

    def is_like_the_others(row: Row) -> bool:
        own_blanks = set(row.cells).difference("123456789")
        return bool(row.cells) and own_blanks <= blanks and bool(own_blanks) == bool(blanks)

    above = [opening] if opening.line == rows[0].line - 1 and is_like_the_others(opening) else []
    below = [closing] if closing and closing.line == rows[-1].line + 1 and is_like_the_others(closing) else []
    return [*above, *rows, *below] if (len(above) + len(rows) + len(below)) % 9 == 0 else rows


def _settle_doubts(rows: list[Row]) -> list[Row]:
    """Strokes are a row if the other rows use that blank, or have no blank and are too few. Else they are a divider."""
    sure = [row for row in rows if not row.is_doubtful]
    characters = {cell for row in sure for cell in row.cells}
    completes_full_rows = characters <= set("123456789") and len(sure) % 9 != 0 and len(rows) % 9 == 0
    settled, gap = [], 0
    for row in rows:
        if (
            not row.is_doubtful
            or row.cells[0] in characters
            or (sure and completes_full_rows and row.cells[0] in BLANKS + " ")
        ):
            settled.append(row._replace(gap=max(gap, row.gap)))
            gap = 0
        else:
            gap = max(gap, row.gap, DIVIDER_GAP)
    return settled


def _cut(rows: list[Row]) -> Iterator[Record]:
    """Cut a run of rows into grids. Each level of the recursion uses up one of the few widths of gap."""
    rows = _without_headers(rows)
    widest = max((row.gap for row in rows[1:]), default=0)
    if len(rows) == 9 or not widest:
        yield from _in_nines(rows)
        return
    edges = [0, *(i for i in range(1, len(rows)) if rows[i].gap == widest), len(rows)]
    parts = [rows[start:end] for start, end in pairwise(edges)]
    for are_bands, group in groupby(parts, lambda part: len(part) <= MOST_ROWS_IN_BAND):
        if are_bands:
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


def _without_headers(rows: list[Row]) -> list[Row]:
    """Drop the rows that label the columns: each tenth, or a first that stands apart, as in Markdown."""
    top = "".join(rows[0].cells).strip()
    if len(rows) % 10 == 0 and all(are_labels([cell for cell in row.cells if cell != " "]) for row in rows[::10]):
        return [row for i, row in enumerate(rows) if i % 10]
    stands_apart = len(rows) > 2 and rows[1].gap > rows[2].gap and (not top or are_labels(top))
    counts_from_zero = top == "012345678" and not any("0" in row.cells for row in rows[1:9])
    return rows[1:] if (stands_apart or counts_from_zero) and len(rows) > 1 else rows


def _in_nines(rows: list[Row]) -> Iterator[Record]:
    if len(rows) % 10 == 9 and all(row.is_empty for row in rows[9::10]):
        rows = [row for i, row in enumerate(rows) if i % 10 != 9]  # an empty row stands between grids
    widths = {len(row.cells) for row in rows}
    has_margins = min(widths) > 9 or (len(rows) != 9 and any(row.is_empty for row in rows))
    if widths == {3} and len(rows) >= 9:
        yield Record(rows[0].line, TRIPLES)
    elif widths == {len(rows)} and len(rows) in OTHER_SIZES.values():
        yield Record(rows[0].line, other_size(len(rows)))
    elif has_margins:
        cells = {(i, j): cell for i, row in enumerate(rows) for j, cell in enumerate(row.cells)}
        yield from (Record(rows[i].line, grid) for i, grid in place_grids(cells, range(len(rows))))
    elif len(rows) % 9 == 0:
        yield from (Record(rows[start].line, _read_grid(rows[start : start + 9])) for start in range(0, len(rows), 9))
    else:
        yield from _miscounted(rows)


def _miscounted(rows: list[Row]) -> Iterator[Record]:
    """A malformed record for each grid that these rows seem to stand for."""
    grids = max(1, round(len(rows) / 9))
    unclear = ", with no gap to show where each grid ends" if grids > 1 else ""
    fault = Fault(f"expected {9 * grids} rows, found {len(rows)}{unclear}")
    if len(rows) == 1 and len(rows[0].cells) != 9:
        fault = Fault(read_cells("".join(rows[0].cells)))
    return (Record(rows[min(start, len(rows) - 1)].line, fault) for start in range(0, 9 * grids, 9))


def _read_grid(rows: list[Row]) -> Reading:
    for number, row in enumerate(rows, 1):
        if len(row.cells) < 9 or (len(row.cells) > 9 and "".join(row.cells[9:]).strip()):
            return Fault(f"row {number} (line {row.line}) has {len(row.cells)} cells, expected 9")
    text = "".join(["".join(row.cells[:9]) for row in rows])
    if " " in text and text.translate(DROP_DIGITS):
        for number, row in enumerate(rows, 1):
            # This grid marks its blanks with another sign, so a space in a row is a missing cell.
            if isinstance(row.cells, str) and " " in row.cells:
                return Fault(f"row {number} (line {row.line}) has too few cells")
    if len(text) == 81:
        return read_cells(text.replace(" ", "."))
    return read_groups([cell for row in rows for cell in row.cells[:9]])
