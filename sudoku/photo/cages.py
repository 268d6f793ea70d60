"""A killer's cages as the eye sees them: how likely each border is to be a wall, and each corner to hold each total."""

from typing import NamedTuple

import numpy as np

from sudoku.photo.borders import BORDER_CELLS, groups_between, line_weights, tint_steps
from sudoku.photo.cells import DETAIL, turned
from sudoku.photo.network import BORDERS, SURE, TOTALS, run
from sudoku.photo.outlines import Array
from sudoku.photo.patches import borders_of, corners_of
from sudoku.photo.strokes import tints_of

ALL_CELLS, ALL_BORDERS = np.arange(81), np.arange(len(BORDER_CELLS))
SAMPLED_CELLS = ALL_CELLS[:45:2]  # in which a killer is tried each way up
PLAINLY_UPRIGHT = 5  # totals among those
SAMPLED_BORDERS = ALL_BORDERS[2::7]  # which get a glance in every grid
FEWEST_SAMPLED_WALLS = 2
FEWEST_CAGES, FEWEST_PLAIN_CAGES = 3, 15  # that have one total each, with outlines and without
MANY_WALLS, PLENTY_OF_TOTALS = 50, 12  # so many make a killer, even if they do not fit together
TINT_STEPS = 1.5, 3, 6, 12  # at which one cage's tint may end and another's begin
LINE_SHARES = np.linspace(0.25, 0.5, 11)  # of the borders, so many may lie inside cages that have heavy lines
EVENS, LIKELY = 0.5, 0.9
OUTLINE_REACH = DETAIL // 6  # pixels from a square's sides
TOTAL_HEIGHT, TOTAL_WIDTH = DETAIL * 3 // 8, DETAIL * 7 // 16


class Cages(NamedTuple):
    walls: Array  # for each of BORDER_CELLS, how likely its cells are to be in different cages
    totals: Array  # of shape (81, 46): how likely each cell is to have no total, and each of 1 to 45
    is_outlined: Array  # for each cell, whether it may be in a cage. Some killers leave cells out.
    has_marks: bool = False  # whether anything else seems to lie on a border

    @property
    def sure_total_count(self) -> int:
        return int((self.totals[:, 1:] >= SURE).sum())

    @property
    def doubt_count(self) -> int:
        """Only grave doubts count, since arithmetic settles the others."""
        return int((self.totals.max(1) < LIKELY).sum() + (np.abs(self.walls - EVENS) < LIKELY - EVENS).sum())


def cages_in(squares: Array) -> tuple[Cages, int] | None:
    """The cages of the upright grid, and the quarter turns that make it so. None unless it is a killer."""
    quarters = _turns_needed(squares)
    if quarters is None:
        return None
    squares = turned(squares, quarters)
    totals, _ = run(TOTALS, corners_of(squares, ALL_CELLS))
    if (totals[:, 1:] > LIKELY).sum() < FEWEST_CAGES:
        return None
    has_total = totals[:, 0] < EVENS
    sides, marks = run(BORDERS, borders_of(squares, ALL_BORDERS))
    outlined = Cages(1 - sides[:, 0], totals, _outlined_cells(sides), bool(marks.max() > LIKELY))
    fit = _fit(outlined.walls > EVENS, has_total)
    if fit < FEWEST_PLAIN_CAGES:
        plain = max(_plain_walls(squares), key=lambda is_wall: _fit(is_wall, has_total))
        if _fit(plain, has_total) >= FEWEST_PLAIN_CAGES:
            return outlined._replace(walls=plain * 1.0, is_outlined=np.ones(81, bool)), quarters
    is_illegible_killer = (outlined.walls > SURE).sum() >= MANY_WALLS and has_total.sum() >= PLENTY_OF_TOTALS
    return (outlined, quarters) if fit >= FEWEST_CAGES or is_illegible_killer else None


class Glance(NamedTuple):
    may_have_cages: bool
    may_have_marks: bool


def glance_at(squares: Array) -> Glance:
    """This is all that a classic grid costs: a look at some borders, and at the grid's corners for a total."""
    sides, marks = run(BORDERS, borders_of(squares, SAMPLED_BORDERS))
    has_walls = (sides[:, 0] < 1 - LIKELY).sum() >= FEWEST_SAMPLED_WALLS
    return Glance(bool(has_walls) or _has_total_in_a_corner(squares), bool(marks.max() > LIKELY))


def _has_total_in_a_corner(squares: Array) -> bool:
    in_a_row = np.stack([turned(squares, quarters)[0, 0] for quarters in range(4)])[None]
    corners = corners_of(in_a_row, ALL_CELLS[:4])
    return bool(run(TOTALS, corners)[0][:, 0].min() < 1 - LIKELY)


def _turns_needed(squares: Array) -> int | None:
    """The quarter turns after which some cells show the most totals. None if they never surely show one."""
    counts = []
    for quarters in range(4):
        totals, _ = run(TOTALS, corners_of(turned(squares, quarters), SAMPLED_CELLS))
        counts.append((totals[:, 1:] > LIKELY).sum())
        if counts[-1] >= PLAINLY_UPRIGHT:
            break
    return int(np.argmax(counts)) if any(counts) else None


def _outlined_cells(sides: Array) -> Array:
    """The cells of each group that has an outline of its own along most of its walls."""
    is_wall, has_line = sides[:, 0] < EVENS, sides[:, 1:3] + sides[:, 3:]
    lines = np.bincount(BORDER_CELLS[is_wall].ravel(), has_line[is_wall].ravel() - EVENS, minlength=81)
    is_outlined = np.zeros(81, bool)
    for cells in map(list, groups_between(is_wall)):
        is_outlined[cells] = lines[cells].sum() > 0
    return is_outlined


def _plain_walls(squares: Array) -> list[Array]:
    """The ways in which cages with no outlines may be told apart: by their tints, or by heavy lines."""
    steps, weights = tint_steps(tints_of(squares)), line_weights(squares)
    return [steps > step for step in TINT_STEPS] + [weights > limit for limit in np.quantile(weights, LINE_SHARES)]


def _fit(is_wall: Array, has_total: Array) -> int:
    """How many of these walls' groups have one total, less half the number of those that have none or several."""
    counts = [has_total[list(cells)].sum() if len(cells) <= 9 else 0 for cells in groups_between(is_wall)]
    return counts.count(1) - (len(counts) - counts.count(1)) // 2


def without_cages(squares: Array, cages: Cages) -> Array:
    """The squares with the outlines and the totals painted over, so that the digits alone can be measured."""
    clean, near, far = squares.reshape(81, DETAIL, DETAIL, 3).copy(), OUTLINE_REACH, DETAIL - OUTLINE_REACH
    is_rim = np.pad(np.zeros((far - near,) * 2, bool), near, constant_values=True)
    for square, has_total in zip(clean, cages.totals[:, 0] < EVENS, strict=True):
        ground = np.median(square[near:far:4, near:far:4], (0, 1))
        square[is_rim] = ground
        if has_total:
            square[:TOTAL_HEIGHT, :TOTAL_WIDTH] = ground
    return clean.reshape(squares.shape)
