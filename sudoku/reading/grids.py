"""Grids of nine rows, bare or boxed, and the sheets that hold them.

Rows are held until it is clear where their grid ends. They are then cut at the
widest gaps (empty lines, then rules), so a grid that lacks a row is reported
and never takes one from the next.
"""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from sudoku.reading.lines import DROP_CELLS, FLOAT, PENCIL_MARKS, other_size, read_cells, split_fields, words_of
from sudoku.reading.records import Fault, InputError, Reading, Record

MOST_ROWS = 900_000  # held with no title or gap that ends a grid
RULE_GAP, EMPTY_GAP = 1, 10  # how much a rule and an empty line widen the gap before a row

BARS = str.maketrans(dict.fromkeys("│┃║┆┊╎", "|"))
RULE = re.compile(r"[-=_*+|!:.',~\s\u2500-\u257f]*")
STROKE = re.compile(r"[-=_*~─━═]")
ROW_LABEL = re.compile(r"^\s*(?:r(?:ow)? ?(\d)|(\d)\.(?=\s))", re.IGNORECASE)
# Lines of digits and blanks that are not rows: a date and time, or a number between two rules.
NUMERIC_TITLE = re.compile(r"\W*(?:\d{4}[-/.]\d\d[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})(?:[ T][\d:.]+)?\W*")
RULED_TITLE = re.compile(r"([-_*])\1+ \d+ \1+")
NUMBER = re.compile(r"[#(\[]?(?![0-4]{4})(?:[1-9]\d{0,5}\.?|\d\d?\.\d\d?|\d+/\d+)[):\]]?|(?:19|20)\d\d")
INDEXES = ("123456789", "012345678", "ABCDEFGHI", "ABCDEFGHJ")


class Row(NamedTuple):
    line: int
    cells: str  # a space for an empty field; a Fault where the row cannot be read as cells
    gap: int


def read_row(text: str) -> str | None:
    """The cells of a line that looks like a row of a grid, of whatever width."""
    text = ROW_LABEL.sub(r"\1\2", FLOAT.sub(r"\1", text)).translate(BARS)
    if isinstance(cells := split_fields(text, 9), Fault):
        return cells
    parts = text.strip().removeprefix("|").removesuffix("|").split("|")
    if cells is None and [len(part) for part in parts] == [7, 7, 7] and not any(p[::2].strip() for p in parts):
        cells = "".join(part[1::2] for part in parts)  # boxed, with spaces for blanks
    if cells is None:
        words = words_of(text)
        cells = "".join(words)
        if len(words) == 9 < len(cells) and all(re.fullmatch(r"[.0]|1?2?3?4?5?6?7?8?9?", word) for word in words):
            return PENCIL_MARKS
        if len(words) in (12, 16, 25) and all(re.fullmatch(r"[12]\d|.", word) for word in words):
            return other_size(len(words)) if cells.strip("ABCDEFGHIJKLMNOP") else None
    if len(cells) != 9 and (NUMERIC_TITLE.fullmatch(text) or RULED_TITLE.fullmatch(text.strip())):
        return None
    strays = set((cells[1:] if len(cells) == 10 else cells).translate(DROP_CELLS)) - {" "}
    if strays:
        return cells if len(strays) == 1 and 7 <= len(cells) <= 11 and any(map(str.isdigit, cells)) else None
    return cells or None


class Rows:
    """Gathers rows, and makes records of them once their grids have ended."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.gap = 0
        # Lines such as `---------`: rows if the rows beside them use that blank, or else rules.
        self.doubtful: list[Row] = []

    def add_empty_line(self) -> Iterator[Record]:
        self.gap += EMPTY_GAP
        last = self.rows[-9:]
        if len(last) == 9 and not self.doubtful and all(row.gap < self.gap for row in last[1:]):
            yield from self.end()

    def add_rule(self, line: int, text: str) -> bool:
        """Take the line if it is drawn with strokes and holds no digit."""
        if not (RULE.fullmatch(text) and STROKE.search(text)):
            return False
        cells = "".join(words_of(text))
        could_be_blanks = len(set(cells)) == 1 and "+" not in text
        if could_be_blanks and len(cells) == 81:
            return False  # the empty grid
        if could_be_blanks and len(cells) == 9:
            self._hold(self.doubtful, line, cells)
        else:
            self.gap += RULE_GAP
        return True

    def add_row(self, line: int, text: str, cells: str) -> bool:
        """Take the row, unless it is a bare number that stands where a title would."""
        is_number = len(cells) < 4 or (len(cells) < 9 and NUMBER.fullmatch(text.strip()))
        if is_number and (self.gap or len(self.rows) % 9 == 0):
            return False
        self._settle_doubts(cells)
        self._hold(self.rows, line, cells)
        return True

    def end(self) -> Iterator[Record]:
        self._settle_doubts("" if self.rows or len(self.doubtful) % 9 else "-_*")
        rows, self.rows, self.gap = self.rows, [], 0
        return _cut(rows)

    def _hold(self, rows: list[Row], line: int, cells: str) -> None:
        if len(rows) >= MOST_ROWS:
            raise InputError(f"more than {MOST_ROWS:,} rows in a run; put an empty line between grids")
        rows.append(Row(line, cells, self.gap))
        self.gap = 0

    def _settle_doubts(self, following: str) -> None:
        if not self.doubtful:
            return
        nearby = following + "".join(row.cells for row in self.rows[-3:])
        gap = 0
        for row in self.doubtful:
            if row.cells[0] in nearby:
                self.rows.append(row._replace(gap=gap + row.gap))
                gap = 0
            else:
                gap += row.gap + RULE_GAP
        self.gap += gap
        self.doubtful = []


def _cut(rows: list[Row]) -> Iterator[Record]:
    """Cut a run of rows into grids."""
    top = next((i for i, row in enumerate(rows) if row.cells.strip()), 0)
    if len(rows) > 9 and (len(rows) - top) % 9 and rows[top].cells.strip().upper() in INDEXES:
        rows = rows[top + 1 :]  # the columns' numbers
    if len(rows) % 9:
        rows = _without_spacers(rows)
    widest = max((row.gap for row in rows[1:]), default=0)
    if len(rows) == 9 or not widest:
        yield from _in_nines(rows)
        return
    edges = [0, *(i for i in range(1, len(rows)) if rows[i].gap == widest), len(rows)]
    parts = [rows[start:end] for start, end in pairwise(edges)]
    for small, group in groupby(parts, lambda part: len(part) <= 4):
        if not small:
            for part in group:
                yield from _cut(part)
            continue
        # Bands, or rows with a gap after each: so many of them make a grid.
        pieces = list(group)
        each = 9 if all(len(piece) == 1 for piece in pieces) else 3
        step = len(pieces) if len(pieces) % each else each
        for start in range(0, len(pieces), step):
            yield from _in_nines([row for piece in pieces[start : start + step] for row in piece])


def _without_spacers(rows: list[Row]) -> list[Row]:
    """Drop a sheet's empty rows where they can only be padding around or between grids."""
    if not any(row.cells.strip() for row in rows[9::10]) and len(rows) % 10 in (0, 9) and len(rows) > 10:
        return [row for i, row in enumerate(rows) if i % 10 != 9]
    filled = [row for row in rows if row.cells.strip()]
    if len(filled) % 9 == 0:
        return filled
    return rows


def _first_fault(rows: list[Row]) -> Fault | None:
    return next((row.cells for row in rows if isinstance(row.cells, Fault)), None)


def _in_nines(rows: list[Row]) -> Iterator[Record]:
    if len(rows) % 9 == 0:
        for start in range(0, len(rows), 9):
            yield Record(rows[start].line, _read_grid(rows[start : start + 9]))
        return
    width = len(rows[0].cells)
    fault = _first_fault(rows)
    if not fault and width == len(rows) != 9 and all(len(row.cells) == width for row in rows):
        fault = other_size(width)
    if not fault and len(rows) == 1 and width != 9:
        fault = Fault(f"expected 81 cells, found {width}")
    grids = 1 if fault else max(1, round(len(rows) / 9))
    unclear = ", with no gap to show where each grid ends" if grids > 1 else ""
    for start in range(0, 9 * grids, 9):
        yield Record(rows[start].line, fault or Fault(f"expected {9 * grids} rows, found {len(rows)}{unclear}"))


def _read_grid(rows: list[Row]) -> Reading:
    if fault := _first_fault(rows):
        return fault
    texts = [row.cells for row in rows]
    while min(map(len, texts)) > 9:
        # Drop an index column, or the empty columns to the left of a grid in a sheet.
        first = "".join(text[0] for text in texts).upper()
        if first not in INDEXES and first.strip():
            break
        if not first.strip() and not any(text[9:].strip() for text in texts):
            return Fault("there are empty columns on both sides, so it is unclear where the grid starts")
        texts = [text[1:] for text in texts]
    texts = [text[:9] + text[9:].rstrip() for text in texts]
    for number, (row, text) in enumerate(zip(rows, texts, strict=True), 1):
        if len(text) != 9:
            return Fault(f"row {number} (line {row.line}) has {len(text)} cells, expected 9")
    return read_cells("".join(texts).replace(" ", "."))
