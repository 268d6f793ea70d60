"""A picture or a PDF as records: one for each grid that `sudoku.photo` finds in it."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from sudoku.batch import Batch, Fault, Record, Transcript
from sudoku.grid import CELL_NAMES, InputError, cells_to_string
from sudoku.masks import find_conflicts
from sudoku.reading.collector import Collector, Options, Viewer
from sudoku.reading.source import CHUNK, Read
from sudoku.words import listed

if TYPE_CHECKING:
    from sudoku.photo.sight import Sight

LARGEST_FILE = 256 << 20
MOST_CONFLICTS = 5  # among the givens of something that is a Sudoku at all. One misprint makes three at most.
SMALL_PRINT = 0.1  # of a picture, under which a finished grid is taken for the solution to some other puzzle
SMALL_BESIDE = 0.5  # of the largest grid's area, under which another may be a solution that is too small to read well
NEARLY_FULL = 54  # digits
NO_GRID = "no classic 9x9 Sudoku was found in the picture; it must show the whole grid, with at least 17 digits"
JIGSAW = Fault("the grid's regions are not the nine boxes, so it is a jigsaw Sudoku, which is not read from a picture")


class Found(NamedTuple):
    number: int  # among the file's grids, in reading order
    sight: Sight
    transcript: Transcript


def read_pictures(head: bytes, read: Read, collector: Collector) -> Iterator[Batch]:
    """A record's line is its number among the grids."""
    _check_extra()
    options = collector.options
    grids = list(islice(_grids(_whole(head, read), options), options.pick))
    if not grids:
        raise InputError(NO_GRID)
    if options.pick:
        of_interest = grids[options.pick - 1 :]
    else:
        of_interest = _puzzles_among(grids)
        if options.wants_one:
            _refuse_small_solutions(grids, of_interest)
            grids = of_interest or grids
        of_interest = of_interest or grids
    numbers_of_interest = {grid.number for grid in of_interest}
    for grid in grids:
        if grid.sight.is_jigsaw:
            collector.add(Record(grid.number, JIGSAW))
            continue
        title, transcript = f"grid {grid.number} " if len(grids) > 1 else "", grid.transcript
        if grid.number in numbers_of_interest:
            transcript = _checked(grid, title, collector, is_alone=len(of_interest) == 1)
        collector.add(_record(grid.number, transcript))
    yield from collector.take()


def _check_extra() -> None:
    try:
        import_module("cv2")
        import_module("pypdfium2")
    except ModuleNotFoundError:
        raise InputError("to read a picture or a PDF, run `pip install opencv-python-headless pypdfium2`") from None


def _whole(head: bytes, read: Read) -> bytes:
    data = bytearray(head)
    while chunk := read(CHUNK):
        data += chunk
        if len(data) > LARGEST_FILE:
            raise InputError(f"a picture or a PDF may take {LARGEST_FILE >> 20} MiB at most")
    return bytes(data)


def _grids(data: bytes, options: Options) -> Iterator[Found]:
    from sudoku.photo.pages import images_in
    from sudoku.photo.settle import settle, settle_variant
    from sudoku.photo.sight import grids_in

    number = 0
    for image in images_in(data, options.viewer.turn_page) if options.viewer else images_in(data):
        for sight in grids_in(image):
            transcript = settle_variant(sight) if options.rules else settle(sight)
            if sight.is_jigsaw or len(find_conflicts(transcript.puzzle.givens)) <= MOST_CONFLICTS:
                number += 1
                yield Found(number, sight, transcript)


def _puzzles_among(grids: list[Found]) -> list[Found]:
    """The grids that are neither jigsaws nor printed solutions."""
    largest = max(grid.sight.share for grid in grids)
    return [grid for grid in grids if not grid.sight.is_jigsaw and not _is_solution(grid, largest)]


def _is_solution(grid: Found, largest_share: float) -> bool:
    digits = 81 - grid.transcript.puzzle.cells.count(0)
    is_full_of_print = digits == 81 and not grid.sight.has_handwriting
    is_small = grid.sight.share < SMALL_BESIDE * largest_share
    return is_full_of_print or (is_small and (digits > NEARLY_FULL or bool(grid.transcript.unread_givens)))


def _refuse_small_solutions(grids: list[Found], puzzles: list[Found]) -> None:
    if not puzzles and all(grid.sight.share < SMALL_PRINT and not grid.sight.is_jigsaw for grid in grids):
        raise InputError("only a small, finished grid was found, which may be the solution to another puzzle")


def _checked(grid: Found, title: str, collector: Collector, is_alone: bool) -> Transcript:
    """Put a grid's doubts to the person who is watching. Failing that, tell how it was read."""
    viewer, transcript = collector.options.viewer, grid.transcript
    if viewer and (answered := _asked(viewer, title, grid)):
        return answered
    if is_alone and viewer:
        viewer.show(title, transcript)
    elif (is_alone or transcript.unsure) and not transcript.unread_givens:
        collector.skipped.remark(title + _as_read(transcript))
    return transcript


def _asked(viewer: Viewer, title: str, grid: Found) -> Transcript | None:
    """None if nothing was asked and answered. The givens come first, since they decide which entries are in doubt."""
    from sudoku.photo.settle import with_entries_told, with_givens_told

    transcript = grid.transcript
    if transcript.unread_givens:
        givens = viewer.ask_for_givens(title, transcript)
        if givens is None:
            return None
        transcript = with_givens_told(grid.sight, transcript, givens)
    if transcript.unread_entries and (entries := viewer.ask_for_entries(title, transcript)):
        transcript = with_entries_told(transcript, entries)
    return None if transcript is grid.transcript else transcript


def _named(cells: tuple[int, ...]) -> str:
    return listed([CELL_NAMES[cell] for cell in cells])


def _as_read(transcript: Transcript) -> str:
    text = f"read as {cells_to_string(transcript.puzzle.givens)}"
    if transcript.puzzle.is_game:
        text += f", with the entries {cells_to_string(transcript.puzzle.entries)}"
    if transcript.unsure:
        text += f"; unsure of {_named(transcript.unsure)}"
    return text


def _record(number: int, transcript: Transcript) -> Record:
    if not transcript.unread_givens:
        return Record(number, transcript.puzzle, transcript=transcript)
    reading = cells_to_string(transcript.puzzle.givens)
    advice = f"check {_named(transcript.unread_givens)} in this reading, and give it as text: {reading}"
    return Record(number, Fault(f"the grid cannot be read safely; {advice}"), transcript=transcript)
