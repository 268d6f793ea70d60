"""The corners of a grid's squares and the borders between them, in the form that the networks take."""

import cv2
import numpy as np

from sudoku.photo.borders import BORDER_CELLS
from sudoku.photo.cells import DETAIL, FAINTEST_INK, LUMA, SHADOW_FLOOR
from sudoku.photo.outlines import Array

OVERLAP = 4  # pixels by which a corner reaches into the squares above and to the left
CORNER_HEIGHT, CORNER_WIDTH = 32, 44
REACH = DETAIL // 4  # pixels on each side of a border
INK_QUANTILE = 0.97  # of all the patches' pixels. The grid's ink is the contrast that they reach.


def corners_of(squares: Array, cells: Array) -> Array:
    """The features of the top left of these cells, where a cage's total stands."""
    rows, columns = cells.max() // 9 + 1, (cells % 9).max() + 1
    flat = np.ascontiguousarray(squares[:rows, :columns].swapaxes(1, 2)).reshape(rows * DETAIL, columns * DETAIL, 3)
    flat = cv2.copyMakeBorder(flat, OVERLAP, 0, OVERLAP, 0, cv2.BORDER_REPLICATE)
    places = zip(DETAIL * (cells // 9), DETAIL * (cells % 9), strict=True)
    return _features(np.stack([flat[top : top + CORNER_HEIGHT, left : left + CORNER_WIDTH] for top, left in places]))


def borders_of(squares: Array, borders: Array) -> Array:
    """The features of these rows of BORDER_CELLS. Each border is set upright, and shrunk to half its length."""
    strips = []
    for first, second in BORDER_CELLS[borders].tolist():
        one, other = squares[divmod(first, 9)], squares[divmod(second, 9)]
        if second - first == 9:
            one, other = one.swapaxes(0, 1), other.swapaxes(0, 1)
        strips.append(np.hstack([one[:, -REACH:], other[:, :REACH]]))
    halved = cv2.resize(np.vstack(strips), None, fx=1, fy=0.5, interpolation=cv2.INTER_AREA)
    return _features(halved.reshape(len(strips), DETAIL // 2, 2 * REACH, 3))


def _features(patches: Array) -> Array:
    """How much darker than its patch each pixel is, and how unlike it in colour."""
    values = patches.astype(np.float32)
    ground = np.median(values[:, 1::3, 1::3].reshape(len(values), 1, 1, -1, 3), 3)
    change = ground - values
    darker, unlike = change @ LUMA, np.sqrt(np.einsum("...c,...c", change, change) / 3)
    if np.sum(darker[:, ::2, ::2] * np.abs(darker[:, ::2, ::2])) < 0:  # light ink on a dark screen
        darker, ground = -darker, 255 - ground
    both = np.stack([darker, unlike], -1) / (ground @ LUMA + SHADOW_FLOOR)[..., None]
    ink = max(float(np.quantile(both[:, ::3, :, 1], INK_QUANTILE)), FAINTEST_INK)
    return (np.arcsinh(4 * both / ink) / 2).astype(np.float32)
