"""From a sight to a puzzle with its rules. Of all that the drawings may mean, that is taken which has one solution."""

from typing import NamedTuple

from sudoku.batch import Transcript
from sudoku.grid import PuzzleError
from sudoku.photo.division import Division
from sudoku.photo.givens import MOST_DOUBTS, RIVAL, Rules, likeliest, status_of
from sudoku.photo.outlines import Array
from sudoku.photo.settle import by_eye, settle
from sudoku.photo.sight import Sight
from sudoku.photo.totals import as_seen, divisions_of
from sudoku.photo.unread import has_plain_marks, has_unread_marks
from sudoku.puzzle import NO_DIGITS
from sudoku.result import Status
from sudoku.variants.kinds import combined

MOST_DIVISIONS = 6  # that are solved
NO_SOLUTION = {Status.MULTIPLE: "it has several solutions", Status.UNDECIDED: "it is too hard to check"}


class Grid(NamedTuple):
    """What was made of one grid."""

    sight: Sight
    transcript: Transcript  # its puzzle has every rule but those of a division that is amiss
    division: Division | None = None  # a killer's cages, or else a jigsaw's regions
    amiss: str = ""  # why the division cannot be right, so that a person must check it
    has_unread_marks: bool = False
    lacks_rules: bool = False  # whether it is no proper puzzle, and those marks may be why


def grid_of(image: Array, sight: Sight, named: Rules | None) -> Grid:
    """`named` are the rules that the user has named. They say what any marks other than cages and regions mean."""
    grid = _best(sight, named or ())
    if named is not None:
        return grid
    if sight.shown and (not _is_proper(grid) or _is_corrected(grid)):
        shown = _best(sight, sight.shown)
        if _is_proper(shown) or shown.amiss or shown.transcript.unread_givens:
            return _with_marks(image, shown)
        if not _is_proper(grid):
            puzzle = shown.transcript.puzzle
            fits_shown_rules = status_of(puzzle.givens, puzzle.rules) is Status.MULTIPLE
            return (shown if fits_shown_rules else grid)._replace(has_unread_marks=True, lacks_rules=True)
    grid = _with_marks(image, grid)
    return grid._replace(has_unread_marks=True) if sight.shown else grid


def _with_marks(image: Array, grid: Grid) -> Grid:
    if _may_be_proper(grid):
        return grid._replace(has_unread_marks=has_plain_marks(image, grid.sight))
    has_marks = has_unread_marks(image, grid.sight)
    return grid._replace(has_unread_marks=has_marks, lacks_rules=has_marks)


def with_division_told(grid: Grid, division: Division) -> Grid:
    """The grid once a person has corrected its cages or regions."""
    own = () if grid.amiss or not grid.division else grid.division.rules()
    told = _with(grid.sight, division, tuple(rule for rule in grid.transcript.puzzle.rules if rule not in own))
    lacks_rules = grid.has_unread_marks and not _may_be_proper(told)
    return told._replace(has_unread_marks=grid.has_unread_marks, lacks_rules=lacks_rules)


def _best(sight: Sight, further: Rules) -> Grid:
    if not sight.cages:
        return _with(sight, sight.regions, further) if sight.regions else Grid(sight, settle(sight, further))
    if sight.regions and not sight.regions.doubts:
        further = (*sight.regions.rules(), *further)
    candidates = divisions_of(sight.cages)
    found: list[tuple[float, Grid]] = []
    for likelihood, division in candidates[:MOST_DIVISIONS]:
        if found and likelihood < RIVAL * found[0][0]:
            break
        if not (grid := _with(sight, division, further)).amiss:
            found.append((likelihood, grid))
    if len(found) == 1:
        return found[0][1]
    seen = as_seen(sight.cages)
    amiss = "it can be read in several ways" if found else _with(sight, seen, further).amiss
    return _unsettled(sight, seen, further, amiss or "too much of it was hard to read")


def _with(sight: Sight, division: Division, further: Rules) -> Grid:
    """A killer must have one solution. So must a jigsaw, unless all of its walls were clear."""
    try:
        rules = combined((*division.rules(), *further))
    except PuzzleError as error:
        return _unsettled(sight, division, further, str(error))
    transcript = settle(_with_usable_splits(sight, rules), rules)
    status = status_of(transcript.puzzle.givens, rules)
    # With doubtful givens, the most that can be asked of the division is that it has a solution.
    is_possible = bool(transcript.unread_givens) and status_of(NO_DIGITS, rules) is not Status.UNSOLVABLE
    is_clear = not division.doubts and (status is Status.UNDECIDED or not division.is_of_cages)
    if status is Status.UNIQUE or is_clear or (is_possible and not division.doubts):
        return Grid(sight, transcript._replace(unsure=tuple(sorted({*transcript.unsure, *division.doubts}))), division)
    return _unsettled(sight, division, further, NO_SOLUTION.get(status, "it has no solution"))


def _with_usable_splits(sight: Sight, rules: Rules) -> Sight:
    """A killer's coloured digits are all a player's only if the cages can do without them."""
    if len(sight.splits) > 1 and not sight.splits[0].any() and status_of(NO_DIGITS, rules) is Status.MULTIPLE:
        return sight._replace(splits=sight.splits[1:])
    return sight


def _unsettled(sight: Sight, division: Division, further: Rules, amiss: str) -> Grid:
    return Grid(sight, by_eye(sight, further), division, amiss)


def _is_proper(grid: Grid) -> bool:
    puzzle = grid.transcript.puzzle
    is_read = not grid.amiss and not grid.transcript.unread_givens
    return is_read and status_of(puzzle.givens, puzzle.rules) in (Status.UNIQUE, Status.UNDECIDED)


def _may_be_proper(grid: Grid) -> bool:
    """Whether it is, or whether a person's word on its doubts may make it so."""
    puzzle = grid.transcript.puzzle
    if grid.amiss:
        return grid.amiss != NO_SOLUTION[Status.MULTIPLE]
    if grid.transcript.unread_givens:
        status = status_of(puzzle.cells, puzzle.rules)
        are_few = len(grid.transcript.unread_givens) <= MOST_DOUBTS
        return status is Status.UNIQUE or (are_few and status is not Status.MULTIPLE)
    return _is_proper(grid)


def _is_corrected(grid: Grid) -> bool:
    """Whether the rules changed a given. They should not have, if they are not all of the puzzle's rules."""
    pairs = zip(grid.transcript.puzzle.givens, likeliest(grid.sight.digits), strict=True)
    return any(given not in (0, read) for given, read in pairs)
