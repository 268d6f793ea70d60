"""A picture or a PDF as records: one for each grid that `sudoku.photo` finds in it."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from itertools import islice
from typing import TYPE_CHECKING

from sudoku.batch import Batch, Fault, Record, Transcript
from sudoku.grid import CELL_NAMES, Cells, InputError, cells_to_string
from sudoku.masks import find_conflicts
from sudoku.reading.collector import Collector, Options, Viewer
from sudoku.reading.source import CHUNK, Read
from sudoku.words import counted, listed

if TYPE_CHECKING:
    from sudoku.photo.givens import Rules
    from sudoku.photo.variants import Grid

LARGEST_FILE = 256 << 20
MOST_CONFLICTS = 5  # among the givens of something that is a Sudoku at all. One misprint makes three at most.
SMALL_PRINT = 0.1  # of a picture, under which a finished grid is taken for the solution to some other puzzle
SMALL_BESIDE = 0.5  # of the largest grid's area, under which another may be a solution that is too small to read well
NEARLY_FULL = 54  # digits
NO_GRID = (
    "no classic 9x9 Sudoku, killer or jigsaw was found in the picture; it must show the whole grid, with its clues"
)
UNREAD_MARKS = (
    "this may be a variant: the picture has marks that are not read, and without them it is no proper puzzle. "
    "Name its rules with --rules, give --rules classic if the marks add none, or write them after this reading: "
)
MARKS_LEFT_OUT = "has marks that were not read, which may be a variant's; if they add rules, name those with --rules"


def read_pictures(head: bytes, read: Read, collector: Collector) -> Iterator[Batch]:
    """A record's line is its number among the grids."""
    _check_extra()
    options = collector.options
    grids = dict(enumerate(islice(_grids(_whole(head, read), options), options.pick), 1))
    if not grids:
        raise InputError(NO_GRID)
    if options.pick:
        of_interest = [options.pick] if options.pick in grids else []
    else:
        largest = max(grid.sight.share for grid in grids.values())
        of_interest = [number for number, grid in grids.items() if not _is_solution(grid, largest)]
        if options.wants_one and not of_interest and largest < SMALL_PRINT:
            raise InputError("only a small, finished grid was found, which may be the solution to another puzzle")
        of_interest = of_interest or list(grids)
        if options.wants_one:
            grids = {number: grids[number] for number in of_interest}
    for number, grid in grids.items():
        if number in of_interest and not grid.lacks_rules:
            title = f"grid {number} " if len(grids) > 1 else ""
            grid = _checked(grid, title, collector, is_alone=len(of_interest) == 1)
            if grid.has_unread_marks and not grid.lacks_rules:
                collector.skipped.remark(f"{title or 'the grid '}{MARKS_LEFT_OUT}")
        collector.add(_record(number, grid))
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


def _grids(data: bytes, options: Options) -> Iterator[Grid]:
    from sudoku.photo.pages import images_in
    from sudoku.photo.sight import grids_in
    from sudoku.photo.variants import grid_of

    variants: dict[Cells, Rules] = {}  # by their givens
    for image in images_in(data, options.viewer.turn_page) if options.viewer else images_in(data):
        for sight in grids_in(image):
            grid = grid_of(image, sight, options.rules)
            puzzle = grid.transcript.puzzle
            if not puzzle.rules and 0 not in puzzle.cells and puzzle.givens in variants:
                # A booklet's answer shows the givens of its puzzle, but not its cages, diagonals or windows.
                grid = grid_of(image, sight, variants[puzzle.givens])
            elif puzzle.rules and not grid.amiss:
                variants[puzzle.givens] = puzzle.rules
            if grid.division or len(find_conflicts(grid.transcript.puzzle.givens)) <= MOST_CONFLICTS:
                yield grid


def _is_solution(grid: Grid, largest_share: float) -> bool:
    digits = 81 - grid.transcript.puzzle.cells.count(0)
    is_full_of_print = digits == 81 and not grid.sight.has_handwriting
    is_small = grid.sight.share < SMALL_BESIDE * largest_share
    return is_full_of_print or (is_small and (digits > NEARLY_FULL or bool(grid.transcript.unread_givens)))


def _checked(grid: Grid, title: str, collector: Collector, is_alone: bool) -> Grid:
    """Put a grid's doubts to the person who is watching. Failing that, tell how it was read."""
    viewer = collector.options.viewer
    if viewer and grid.amiss:
        grid = _with_division_asked(viewer, title, grid)
    if grid.amiss:
        return grid
    for settled in _settled_cages(grid):
        collector.skipped.remark(f"{title.rstrip()}: {settled}" if title else settled)
    transcript = grid.transcript
    if viewer and (answered := _asked(viewer, title, grid)):
        return grid._replace(transcript=answered)
    if is_alone and viewer:
        viewer.show(title, transcript)
    elif (is_alone or transcript.unsure) and not transcript.unread_givens:
        collector.skipped.remark(title + _as_read(transcript))
    return grid


def _settled_cages(grid: Grid) -> Iterator[str]:
    """What was taken for each cage that was doubtful."""
    from sudoku.photo.totals import has_sure_total

    if not (grid.division and grid.sight.cages):
        return
    totals = []
    for cage in grid.division.groups:
        name = f"the cage at {CELL_NAMES[cage.cells[0]]}"
        if cage.is_doubtful and has_sure_total(grid.sight.cages, cage):
            yield f"a wall of {name} was hard to read, and its cells were taken to be {_named(cage.cells)}"
        elif cage.is_doubtful:
            totals.append(f"{cage.total} for {name}")
    if totals:
        yield f"{counted(len(totals), 'total')} could not be read surely; the rules gave {listed(totals)}"


def _with_division_asked(viewer: Viewer, title: str, grid: Grid) -> Grid:
    """Ask until the cages or regions make a puzzle, or the person has nothing more to correct."""
    from sudoku.photo.variants import with_division_told

    while grid.amiss and grid.division and not grid.lacks_rules:
        told = viewer.ask_for_division(title, grid.transcript, grid.division, grid.amiss)
        if told is None or told == grid.division:
            break
        grid = with_division_told(grid, told)
    return grid


def _asked(viewer: Viewer, title: str, grid: Grid) -> Transcript | None:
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
    text = f"read as {transcript.puzzle.as_text()}"
    if transcript.puzzle.is_game:
        text += f", with the entries {cells_to_string(transcript.puzzle.entries)}"
    if transcript.unsure:
        text += f"; unsure of {_named(transcript.unsure)}"
    return text


def _record(number: int, grid: Grid) -> Record:
    """A variant that is not read safely has no transcript, so that nothing goes on from a part of its rules."""
    transcript, reading = grid.transcript, grid.transcript.puzzle.as_text()
    if grid.amiss and grid.division:
        reading += f" {grid.division.as_text()}"
    if grid.lacks_rules:
        return Record(number, Fault(UNREAD_MARKS + reading))
    if grid.amiss and grid.division:
        doubts = tuple(sorted({*grid.division.doubts, *transcript.unread_givens}))
        advice = f"check {_named(doubts) + ' in ' if doubts else ''}this reading, and give it as text"
        problem = f"the {grid.division.noun}s cannot be read safely ({grid.amiss})"
        return Record(number, Fault(f"{problem}; {advice}: {reading}"))
    if not transcript.unread_givens:
        return Record(number, transcript.puzzle, transcript=transcript)
    advice = f"check {_named(transcript.unread_givens)} in this reading, and give it as text: {reading}"
    fault = Fault(f"the grid cannot be read safely; {advice}")
    return Record(number, fault, transcript=None if transcript.puzzle.rules else transcript)
