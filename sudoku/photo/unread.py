"""Whether a grid has marks that are not read: lines, dots and signs, shaded cells, or clues around it."""

import numpy as np

from sudoku.grid import BOXES
from sudoku.photo.borders import hue_steps, line_weights, walls_around
from sudoku.photo.cages import ALL_BORDERS, ALL_CELLS, LIKELY
from sudoku.photo.cells import DETAIL, SIZE, features_of, squares_of, turned
from sudoku.photo.mesh import Pyramid
from sudoku.photo.network import BORDERS, TOTALS, classify, run
from sudoku.photo.outlines import Array
from sudoku.photo.patches import borders_of, corners_of
from sudoku.photo.regions import BOX_WALLS
from sudoku.photo.shading import without_diagonals
from sudoku.photo.sight import Sight
from sudoku.photo.strokes import RIM, Strokes, strokes_of
from sudoku.photo.styles import NEAR_TINT, colour_groups, is_around_one_cell, is_screen
from sudoku.variants.groupings import WINDOWS

FEWEST_MARKS, FEWEST_OUTLINES = 4, 6  # borders
FEWEST_MARKS_ON_A_VARIANT = 2  # as a short thermometer has. On a classic, so few are more likely strokes of a pen.
FEWEST_ODD_WALLS = 12  # inside the boxes
HEAVY, OTHER_HUE = 2, 6  # times the usual line's weight, and steps of `strokes.EVEN`
FEWEST_SHADED_BLANKS = 3
FEWEST_CLUES = 2  # above or below the grid, and as many beside it
CLUE_HEIGHTS, WIDEST_CLUE, OFF_CENTRE = (0.2, 0.7), 0.72, 0.07  # in cells
ALIKE = 0.16  # the share by which one clue's height may differ from another's
FAINTEST_INK, CLUE_CONTRAST = 6, 15  # in the steps of `strokes.EVEN`
TOP, BOTTOM, LEFT, RIGHT = slice(9), slice(72, 81), slice(0, 81, 9), slice(8, 81, 9)
FEWEST_LABELS = 5  # that count 1, 2, 3 along a side, which then has the names of the rows or columns
# Shading that is only there to help the eye: every other box, or every other cell.
BOX_PARITY = np.array([next(number for number, box in enumerate(BOXES) if cell in box) % 2 for cell in range(81)])
CELL_PARITY = np.arange(81) % 2
MOST_OF_A_PATTERN = 20  # cells


def has_unread_marks(image: Array, sight: Sight) -> bool:
    pyramid = Pyramid(image)
    points = np.ascontiguousarray(np.rot90(sight.mesh.points, sight.quarters))
    squares = turned(squares_of(pyramid, sight.mesh.points), sight.quarters)
    sides, marks = run(BORDERS, borders_of(without_diagonals(squares), ALL_BORDERS))
    if _are_enough(marks, sight) or (not sight.cages and _has_outlines(squares, sides)):
        return True
    if not sight.is_variant:
        strokes = strokes_of(squares)
        if _has_shaded_cells(strokes) if is_screen(strokes) else _has_odd_walls(squares, strokes):
            return True
    return _has_clues_around(pyramid, points)


def has_plain_marks(image: Array, sight: Sight) -> bool:
    """A quicker look, for a grid that may be proper as it is: only for lines, dots and signs between its cells."""
    if not (sight.may_have_marks or sight.regions or sight.shown):
        return False
    squares = turned(squares_of(Pyramid(image), sight.mesh.points), sight.quarters)
    _, marks = run(BORDERS, borders_of(without_diagonals(squares), ALL_BORDERS))
    return _are_enough(marks, sight)


def _are_enough(marks: Array, sight: Sight) -> bool:
    return bool((marks > LIKELY).sum() >= (FEWEST_MARKS_ON_A_VARIANT if sight.is_variant else FEWEST_MARKS))


def _has_outlines(squares: Array, sides: Array) -> bool:
    """Of the windows, or of cages with totals. Without either, they are the rims of an app's tiles."""
    is_wall = sides[:, 0] < 1 - LIKELY
    if is_wall.sum() < FEWEST_OUTLINES:
        return False
    totals, _ = run(TOTALS, corners_of(squares, ALL_CELLS))
    return bool((totals[:, 1:] > LIKELY).any() or (is_wall == walls_around(WINDOWS)).mean() > LIKELY)


def _has_odd_walls(squares: Array, strokes: Strokes) -> bool:
    """Whether heavy lines or changes of colour run through the boxes. They may be a jigsaw's, in a poor photo."""
    weights = line_weights(squares)
    is_wall = weights > max(HEAVY * np.median(weights), np.median(weights[BOX_WALLS]))
    is_wall |= hue_steps(strokes.tint) > OTHER_HUE
    has_boxes = (weights[BOX_WALLS] > np.median(weights[~BOX_WALLS])).mean() > LIKELY
    return bool((is_wall & ~BOX_WALLS).sum() >= FEWEST_ODD_WALLS and not has_boxes)


def _has_shaded_cells(strokes: Strokes) -> bool:
    """Whether blank cells have a tint that is neither the cursor's light nor a plain pattern."""
    is_blank = strokes.contrast < FAINTEST_INK  # a smudge darkens its cell too
    _, *tints = sorted(
        colour_groups(strokes.tint, np.ones(81, bool), NEAR_TINT), key=lambda tint: -tint[is_blank].sum()
    )
    return any(
        (tint & is_blank).sum() >= FEWEST_SHADED_BLANKS
        and not is_around_one_cell(tint & is_blank)
        and not _is_pattern(tint)
        for tint in tints
    )


def _is_pattern(tint: Array) -> bool:
    return tint.sum() >= MOST_OF_A_PATTERN and any(np.ptp(parity[tint]) == 0 for parity in (BOX_PARITY, CELL_PARITY))


def _has_clues_around(pyramid: Pyramid, points: Array) -> bool:
    """The mesh is moved out by one cell on each side in turn, so that its outer squares lie beside the grid."""
    wider = np.pad(points, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")

    beside = [
        _clue_heights(pyramid, wider[1:-1, left : left + 10], cells, 1) for left, cells in ((0, LEFT), (2, RIGHT))
    ]
    level = [_clue_heights(pyramid, wider[top : top + 10, 1:-1], cells, 0) for top, cells in ((0, TOP), (2, BOTTOM))]
    are_alike = np.isclose(np.concatenate(beside)[:, None], np.concatenate(level), rtol=ALIKE)
    return bool(min(are_alike.any(0).sum(), are_alike.any(1).sum()) >= FEWEST_CLUES)


def _clue_heights(pyramid: Pyramid, points: Array, side: slice, axis: int) -> Array:
    """Of the ink in these squares that stands in line with a column or a row, as a clue would."""
    squares = squares_of(pyramid, np.ascontiguousarray(points))
    read = classify(features_of(squares).reshape(81, SIZE, SIZE, 2)[side]).digits.argmax(1)
    are_labels = (read == np.arange(1, 10)).sum() >= FEWEST_LABELS
    strokes = strokes_of(squares)
    is_in_line = np.abs(strokes.middle[:, axis] + RIM / DETAIL - 0.5) < OFF_CENTRE
    has_size = (CLUE_HEIGHTS[0] < strokes.height) & (strokes.height < CLUE_HEIGHTS[1]) & (strokes.width < WIDEST_CLUE)
    is_clue = is_in_line & has_size & (strokes.contrast > CLUE_CONTRAST) & ~are_labels
    return strokes.height[side][is_clue[side]]
