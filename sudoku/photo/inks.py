"""Which printed digits share a colour. An app shows a player's entries in another one than its givens."""

import cv2
import numpy as np

from sudoku.photo.cells import DETAIL
from sudoku.photo.outlines import Array
from sudoku.rules import FEWEST_GIVENS

MIDDLE = slice(DETAIL // 5, -(DETAIL // 5))
CORE = 12  # of a digit's pixels, those least like the background, which have the ink's own colour
EVEN = 0.4, 0.8, 0.8  # makes equal steps of brightness and of hue look about as large
GAP = 13  # between two colours, in those steps
GRAIN = 0.25  # of a background, over which it is paper and not a screen


def inks_of(squares: Array, cells: list[int]) -> list[list[int]]:
    """These cells in groups, with the likeliest to be the givens first: many digits, in the plainest, strongest ink."""
    if not cells:
        return []
    rgb = np.ascontiguousarray(squares.reshape(81, DETAIL, DETAIL, 3)[cells][:, MIDDLE, MIDDLE])
    colours = (cv2.cvtColor(rgb.reshape(len(cells), -1, 3), cv2.COLOR_RGB2YCrCb) - np.array([0, 128, 128])) * EVEN
    grounds = np.median(colours, 1)
    distances = np.linalg.norm(colours - grounds[:, None], axis=2)
    inks = np.take_along_axis(colours, distances.argsort(1)[:, -CORE:, None], 1).mean(1)
    # On paper a darker digit is only a digit in shadow, and a lens tints the edges of every stroke.
    is_screen = np.median(np.percentile(distances, 30, axis=1)) < GRAIN
    weights = np.array([0.8, 1, 1] if is_screen else [0, 0.7, 0.7])
    groups = _joined(np.linalg.norm((inks[:, None] - inks) * weights, axis=2) < GAP)

    def rank(group: list[int]) -> tuple[bool, float]:
        ink = inks[group].mean(0)
        return len(group) < FEWEST_GIVENS, float(np.hypot(*ink[1:]) - abs(ink[0] - np.median(grounds[:, 0])))

    return [[cells[index] for index in group] for group in sorted(groups, key=rank)]


def _joined(is_near: Array) -> list[list[int]]:
    """The groups in which each member is near another."""
    for _ in range(len(is_near).bit_length()):
        is_near = is_near @ is_near
    return [np.flatnonzero(row).tolist() for row in np.unique(is_near, axis=0)]
