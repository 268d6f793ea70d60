"""A grid's 81 squares, straightened, and in the form that the network takes."""

import cv2
import numpy as np

from sudoku.photo.mesh import Pyramid
from sudoku.photo.outlines import Array

SIZE = 32  # pixels on a side, for the network
DETAIL = 2 * SIZE  # and for telling colours, which thin strokes lose when they are shrunk
CROPS = 10, 17  # of those pixels on each side, to enlarge a square
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
INNER = slice(SIZE // 6, -(SIZE // 6))  # clear of the lines
BACKGROUND = slice(3, -3, 2)  # a sample of a square that is mostly background, even under large, bold type
SHADOW_FLOOR = 60  # added to a background's brightness before ink is measured against it, so that black divides safely
STROKE_PIXELS, INKED_SQUARES = 12, 12  # a grid's ink is the contrast that so many pixels reach in so many squares
FAINTEST_INK, FAINTEST_SPARSE_INK = 0.04, 0.15  # the contrast of an empty grid is not raised beyond this
NUDGES = (5, 1.06), (-5, 0.95)  # degrees and scale


def squares_of(pyramid: Pyramid, points: Array) -> Array:
    """RGB, of shape (9, 9, DETAIL, DETAIL, 3), between the crossings of a mesh."""
    image, shrink = pyramid.for_part(points[[0, 0, 9, 9], [0, 9, 9, 0]], 9 * DETAIL * 2 // 3)
    half = DETAIL // 2
    places = cv2.resize(points / shrink, (10 * DETAIL, 10 * DETAIL))[half:-half, half:-half]
    flat = cv2.remap(image, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return flat.reshape(9, DETAIL, 9, DETAIL, 3).swapaxes(1, 2)


def enlarged(squares: Array, crop: int = CROPS[0]) -> Array:
    """The middle of each square, for a board whose digits are as small as another's pencil marks."""
    middles = squares[:, :, crop:-crop, crop:-crop].reshape(-1, DETAIL - 2 * crop, 3)
    return cv2.resize(middles, (DETAIL, 81 * DETAIL)).reshape(squares.shape)


def turned(squares: Array, quarters: int) -> Array:
    """The whole grid, anticlockwise."""
    return np.rot90(np.rot90(squares, quarters, (0, 1)), quarters, (2, 3))


def features_of(squares: Array, is_sparse: bool = False) -> Array:
    """Of shape (9, 9, SIZE, SIZE, 2): how much darker than its square each pixel is, and how unlike it in colour.

    Contrast is scaled over the whole grid. Scaled in each square, print that shows through paper would become digits.
    """
    strip = cv2.resize(squares.reshape(-1, DETAIL, 3), (SIZE, 81 * SIZE), interpolation=cv2.INTER_AREA)
    small = strip.reshape(81, SIZE, SIZE, 3).astype(np.float32)
    ground = np.median(small[:, BACKGROUND, BACKGROUND].reshape(81, 1, 1, -1, 3), 3)
    change = ground - small
    darker, unlike = change @ LUMA, np.sqrt(np.einsum("...c,...c", change, change) / 3)
    if np.sum(darker[:, INNER, INNER] ** 3) < 0:  # light ink on a dark screen
        darker, ground = -darker, 255 - ground
    both = np.stack([darker, unlike], -1) / (ground @ LUMA + SHADOW_FLOOR)[..., None]  # shadow dims ink and paper alike
    strongest = np.sort(both[:, INNER, INNER, 1].reshape(81, -1), 1)[:, -STROKE_PIXELS]
    ink = max(np.sort(strongest)[-INKED_SQUARES], FAINTEST_INK)
    if is_sparse:  # a variant may have only a few digits, or none
        ink = max(ink, strongest.max() / 2, FAINTEST_SPARSE_INK)
    return (np.arcsinh(3 * both / ink) / 2).astype(np.float32).reshape(9, 9, SIZE, SIZE, 2)


def nudged(features: Array) -> list[Array]:
    """Other views of a list of squares' features, each a little turned and scaled."""
    views = []
    for degrees, scale in NUDGES:
        matrix = cv2.getRotationMatrix2D((SIZE / 2, SIZE / 2), degrees, scale)
        moved = [cv2.warpAffine(square, matrix, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE) for square in features]
        views.append(np.stack(moved))
    return views
