"""The ink in the middle of each square, as a ruler and a colour chart would measure it. No network is involved."""

from typing import NamedTuple

import cv2
import numpy as np

from sudoku.photo.cells import DETAIL
from sudoku.photo.outlines import Array
from sudoku.rules import FEWEST_GIVENS

RIM = DETAIL // 9  # pixels on each side of a square that are left out, since the grid's lines run there
HEART = slice(DETAIL // 5, -(DETAIL // 5))  # of the rest. Every digit has ink here, and a frame has none.
CORE = 12  # of a digit's pixels, so many of those least like the background have the ink's own colour
EVEN = np.array([0.4, 0.8, 0.8], np.float32)  # makes equal steps of brightness and of hue look about as large
GREY = np.array([0, 128, 128], np.float32)  # what YCrCb has in place of zero for a colour with no hue
LEAST_CONTRAST = 2  # in those steps, under which a square holds nothing
LARGE_PRINT = 0.72  # of a square's height


class Strokes(NamedTuple):
    """Each field has a value for each of the 81 squares. A colour is its brightness and two measures of its hue."""

    tint: Array  # the colour of the background
    ink: Array  # the colour of the strokes
    contrast: Array  # between those two colours
    height: Array  # of all the strokes together, as a share of the square's
    width: Array  # likewise
    middle: Array  # of the rectangle around them, as x and y in the same measure
    tallest: Array  # the height of the tallest connected piece
    weight: Array  # the width of a stroke, in pixels


def strokes_of(squares: Array) -> Strokes:
    strip = cv2.cvtColor(np.ascontiguousarray(squares).reshape(-1, DETAIL, 3), cv2.COLOR_RGB2YCrCb)
    colours = (strip.reshape(81, DETAIL, DETAIL, 3) - GREY) * EVEN
    insides = colours[:, RIM:-RIM, RIM:-RIM]
    strokes = _all_measured(insides, np.median(insides[:, ::2, ::2], (1, 2)))
    is_large_print = (strokes.height > LARGE_PRINT).sum() >= FEWEST_GIVENS
    if not is_large_print:
        return strokes
    # A digit may then cover most of its square, and the background is what lies beside it.
    beside = colours[:, RIM:-RIM:2][:, :, [*range(RIM - 3, RIM + 2), *range(-RIM - 2, -RIM + 3)]]
    return _all_measured(insides, np.median(beside, (1, 2)))


def _all_measured(squares: Array, tints: Array) -> Strokes:
    measures = [_measured(square, tint) for square, tint in zip(squares, tints, strict=True)]
    return Strokes(*(np.array(values) for values in zip(*measures, strict=True)))


def _measured(square: Array, tint: Array) -> Strokes:
    distances = np.linalg.norm(square - tint, axis=2)
    in_heart = distances[HEART, HEART].ravel()
    order = in_heart.argsort()
    ink = square[HEART, HEART].reshape(-1, 3)[order[-CORE:]].mean(0)
    contrast = in_heart[order[-CORE:]].mean()
    if contrast < LEAST_CONTRAST:
        return Strokes(tint, ink, contrast, height=0, width=0, middle=np.zeros(2), tallest=0, weight=0)
    cover = np.minimum(distances / contrast, 1)
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((cover > 0.5).astype(np.uint8))
    pieces = np.setdiff1d(labels[HEART, HEART], [0])
    starts, sizes = boxes[pieces, :2] / DETAIL, boxes[pieces, 2:4] / DETAIL
    start, end = starts.min(0), (starts + sizes).max(0)
    width, height = end - start
    weight = _stroke_width(cover, np.isin(labels, pieces))
    return Strokes(tint, ink, contrast, height, width, (start + end) / 2, sizes[:, 1].max(), weight)


def _stroke_width(cover: Array, is_stroke: Array) -> float:
    """A long stroke's area is its width times half the length of its edges."""
    is_near = cv2.dilate(is_stroke.astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
    edges = np.hypot(*np.gradient(cover))[is_near].sum()
    return float(2 * cover[is_near].sum() / max(edges, 1))
