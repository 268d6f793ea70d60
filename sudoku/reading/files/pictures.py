"""A picture or a PDF as records: one for each grid that `sudoku.photo` finds in it."""

from __future__ import annotations

from collections.abc import Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

from sudoku.batch import Batch, Fault, Record, Sighting
from sudoku.grid import CELL_NAMES, InputError, cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.reading.collector import Collector
from sudoku.reading.source import CHUNK, Read
from sudoku.rules import find_conflicts
from sudoku.words import listed

if TYPE_CHECKING:
    from sudoku.photo.settle import Settled

LARGEST_FILE = 256 << 20
MOST_CONFLICTS = 5  # one misprint makes three at most
SMALL_PRINT = 0.1  # of a picture, under which a finished grid is taken for the solution to some other puzzle
NO_GRID = "no classic 9x9 Sudoku was found in the picture; it must show the whole grid, with at least 17 digits"


def read_pictures(head: bytes, read: Read, collector: Collector) -> Iterator[Batch]:
    """A record's line is its number among the grids."""
    if not (find_spec("cv2") and find_spec("pypdfium2")):
        raise InputError("to read a picture or a PDF, run `pip install opencv-python-headless pypdfium2`")
    grids = list(enumerate(_grids(_whole(head, read)), 1))
    if not grids:
        raise InputError(NO_GRID)
    if collector.options.wants_one:
        largest = max(share for _, (_, share) in grids)
        puzzles = [
            (number, (grid, share)) for number, (grid, share) in grids if not _is_solution(grid, share / largest)
        ]
        if not puzzles and largest < SMALL_PRINT:
            raise InputError("only a small, finished grid was found, which may be the solution to another puzzle")
        grids = puzzles or grids
    for number, (grid, _) in grids:
        if not grid.is_safe and collector.options.ask and len(grids) == 1:
            grid = grid.corrected(collector.options.ask(grid.givens, [CELL_NAMES[cell] for cell in grid.unsure]))
        if grid.is_safe and (len(grids) == 1 or grid.unsure):
            collector.skipped.remark(f"grid {number} " * (len(grids) > 1) + _as_read(grid))
        collector.add(_record(number, grid))
    yield from collector.take()


def _whole(head: bytes, read: Read) -> bytes:
    data = bytearray(head)
    while chunk := read(CHUNK):
        data += chunk
        if len(data) > LARGEST_FILE:
            raise InputError(f"a picture or a PDF may take {LARGEST_FILE >> 20} MiB at most")
    return bytes(data)


def _grids(data: bytes) -> Iterator[tuple[Settled, float]]:
    """Each with the share of its page that it covers."""
    from sudoku.photo.pages import images_in
    from sudoku.photo.settle import settle
    from sudoku.photo.sight import grids_in

    for image in images_in(data):
        for sight in grids_in(image):
            grid = settle(sight)
            if len(find_conflicts(grid.givens)) <= MOST_CONFLICTS:
                yield grid, sight.share


def _is_solution(grid: Settled, size: float) -> bool:
    """Whether it is full of print. If it is small beside the largest grid, it may be too small to read well."""
    filled = 81 - grid.cells.count(0)
    return (filled == 81 and not grid.has_handwriting) or (size < 0.5 and (filled > 54 or not grid.is_safe))


def _as_read(grid: Settled) -> str:
    text = f"read as {cells_to_string(grid.givens)}"
    text += f", with the entries {cells_to_string(grid.entries)}" * any(grid.entries)
    return text + (f"; unsure of {listed([CELL_NAMES[cell] for cell in grid.unsure])}" if grid.unsure else "")


def _record(number: int, grid: Settled) -> Record:
    puzzle = Puzzle(grid.givens, grid.entries)
    sighting = Sighting(puzzle, tuple(CELL_NAMES[cell] for cell in grid.unsure))
    if not grid.is_safe:
        advice = f"check {listed(sighting.unsure)} in this reading, and give it as text: {cells_to_string(grid.givens)}"
        return Record(number, Fault(f"the grid cannot be read safely; {advice}"), sighting=sighting)
    return Record(number, puzzle, sighting=sighting)
