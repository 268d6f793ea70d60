"""Reading text as the commands do, and writing grids in parts."""

import io

from sudoku.batch import Fault
from sudoku.reading import Options, Skipped, read_stream


def batches(data, chunk=1 << 20, skipped=None, **options):
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return read_stream(lambda size: stream.read(min(size, chunk)), Options(**options), skipped or Skipped())


def records(data, chunk=1 << 20, **options):
    return [record for batch in batches(data, chunk, **options) for record in batch]


def shown(grid):
    if isinstance(grid, Fault):
        return "malformed"
    return grid and grid.as_text()


def puzzles(data, **options):
    return [shown(record.puzzle) for record in records(data, **options)]


def pairs(data, **options):
    return [(shown(record.puzzle), shown(record.answer)) for record in records(data, **options)]


def rows(grid, between="", blank="."):
    return [between.join(blank if c == "." else c for c in grid[i : i + 9]) for i in range(0, 81, 9)]


def lines(*groups):
    return "\n".join(line for group in groups for line in ([group] if isinstance(group, str) else group)) + "\n"


def banded(grid_rows, between):
    return [*grid_rows[:3], between, *grid_rows[3:6], between, *grid_rows[6:]]


def triads(row, between):
    return between.join([row[:3], row[3:6], row[6:]])


def nested(grid, blank=0):
    return [[blank if c == "." else int(c) for c in row] for row in rows(grid)]
