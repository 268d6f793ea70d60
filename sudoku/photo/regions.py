"""Whether a grid is divided into other regions than the nine boxes, as a jigsaw Sudoku is."""

import cv2
import numpy as np

from sudoku.photo.cells import DETAIL, LUMA, SHADOW_FLOOR
from sudoku.photo.outlines import Array

REACH = DETAIL // 6  # pixels on each side of a border in which its line may lie
CLEAR_OF_CORNERS = slice(DETAIL // 4, -(DETAIL // 4))
BORDER_SHARES = np.linspace(0.5, 0.72, 17)  # of the 144 borders between cells, so many lie inside regions
FEWEST_ODD_REGIONS = 4  # of nine cells each. A photo may hide the borders of the other five.


def is_jigsaw(squares: Array, tints: Array) -> bool:
    """The regions may be drawn with heavy lines, or with a tint for each."""
    brightness = squares @ LUMA
    by_lines = _line_weights(brightness), _line_weights(brightness.transpose(1, 0, 3, 2)).T
    colours = tints.reshape(9, 9, 3)
    by_tints = np.linalg.norm(np.diff(colours, axis=1), axis=2), np.linalg.norm(np.diff(colours, axis=0), axis=2)
    return _has_odd_regions(*by_lines) or _has_odd_regions(*by_tints)


def _line_weights(brightness: Array) -> Array:
    """Of shape (9, 8): how much ink runs between each cell and the one to its right."""
    profiles = np.median(brightness[:, :, CLEAR_OF_CORNERS][:, :, ::4], 2)
    left, right = profiles[:, :-1, -REACH:], profiles[:, 1:, :REACH]
    across = np.concatenate([left, right], 2)
    # Whatever lies between the backgrounds on either side is only the step from one to the other.
    darker = np.minimum(left[..., :1], right[..., -1:])
    lighter = np.maximum(left[..., :1], right[..., -1:])
    ink = np.abs(across - across.clip(darker, lighter)).sum(2)
    return ink / (lighter[..., 0] + SHADOW_FLOOR)


def _has_odd_regions(to_the_right: Array, below: Array) -> bool:
    """Whether the strongest borders, however many are taken, enclose regions of nine cells that are no rectangles."""
    strengths = np.concatenate([to_the_right.ravel(), below.ravel()])
    for limit in np.unique(np.quantile(strengths, BORDER_SHARES)):
        # A map with a pixel for each cell, and one between cells that is set where they are of one region.
        joined = np.zeros((17, 17), np.uint8)
        joined[::2, ::2], joined[::2, 1::2], joined[1::2, ::2] = 1, to_the_right <= limit, below <= limit
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(joined, connectivity=4)
        sizes = np.bincount(labels[::2, ::2].ravel())
        spans = (boxes[:, cv2.CC_STAT_WIDTH] + 1) * (boxes[:, cv2.CC_STAT_HEIGHT] + 1) // 4
        if ((sizes == 9) & (spans > 9)).sum() >= FEWEST_ODD_REGIONS:
            return True
    return False
