"""A jigsaw's regions, which are drawn with heavy lines or with a tint for each."""

import cv2
import numpy as np

from sudoku.geometry import CellList
from sudoku.grid import BOXES
from sudoku.photo.borders import BORDER_CELLS, groups_between, hue_steps, line_weights, tint_steps, walls_around
from sudoku.photo.division import Division, Group
from sudoku.photo.outlines import Array

BORDER_SHARES = np.linspace(0.47, 0.74, 19)  # of the 144 borders between cells, so many lie inside regions
FEWEST_ODD_REGIONS = 4  # of nine cells each. A photo may hide the borders of the other five.
BOX_WALLS = walls_around(list(BOXES))


def regions_in(squares: Array, tints: Array) -> Division | None:
    """None unless the grid is a jigsaw."""
    by_lines = line_weights(squares)
    if by_lines[BOX_WALLS].min() > by_lines[~BOX_WALLS].max():
        return None
    tries = [
        (_regions_count(strengths > limit), strengths, limit)
        for strengths in (by_lines, tint_steps(tints), hue_steps(tints))
        for limit in np.unique(np.quantile(strengths, BORDER_SHARES))
    ]
    (whole, odd), strengths, limit = max(tries, key=lambda attempt: attempt[0])
    if not odd or (whole < 9 and odd < FEWEST_ODD_REGIONS):
        return None
    seen = groups_between(strengths > limit)
    groups = seen if whole == 9 else _grown_to_nine(strengths)
    return Division(tuple(Group(cells, None, cells not in seen or len(cells) != 9) for cells in groups), False)


def _regions_count(is_wall: Array) -> tuple[int, int]:
    """How many groups of nine cells these walls enclose, and how many of those are no rectangles."""
    # A map with a pixel for each cell, and one between cells that is set where they are of one group.
    joined = np.zeros((17, 17), np.uint8)
    joined[::2, ::2], joined[::2, 1::2], joined[1::2, ::2] = 1, ~is_wall[:72].reshape(9, 8), ~is_wall[72:].reshape(8, 9)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats(joined, connectivity=4)
    is_whole = np.bincount(labels[::2, ::2].ravel()) == 9
    spans = (boxes[:, cv2.CC_STAT_WIDTH] + 1) * (boxes[:, cv2.CC_STAT_HEIGHT] + 1) // 4
    return int(is_whole.sum()), int((is_whole & (spans > 9)).sum())


def _grown_to_nine(strengths: Array) -> list[CellList]:
    """Cells are joined across the faintest borders first, but never to more than nine."""
    numbers = np.arange(81)
    for first, second in BORDER_CELLS[strengths.argsort(kind="stable")]:
        together = (numbers == numbers[first]) | (numbers == numbers[second])
        if together.sum() <= 9:
            numbers[together] = numbers[first]
    return groups_between(numbers[BORDER_CELLS[:, 0]] != numbers[BORDER_CELLS[:, 1]])
