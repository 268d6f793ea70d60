"""The ink in the middle of each square, as a ruler and a colour chart would measure it. No network is involved."""

from typing import NamedTuple

import cv2
import numpy as np

from sudoku.masks import FEWEST_GIVENS
from sudoku.photo.cells import DETAIL
from sudoku.photo.outlines import Array

RIM = DETAIL // 9  # pixels on each side of a square that are left out, since the grid's lines run there
HEART = slice(DETAIL // 5, -(DETAIL // 5))  # of the rest. Every digit has ink here, and a frame has none.
SAMPLE = slice(RIM + 3, -RIM, 7)
CORE = 12  # of a digit's pixels, so many of those least like the background have the ink's own colour
EVEN = np.array([0.4, 0.8, 0.8], np.float32)  # makes equal steps of brightness and of hue look about as large
GREY = np.array([0, 128, 128], np.float32)  # what YCrCb has in place of zero for a colour with no hue
LEAST_CONTRAST = 2  # in those steps, under which a square holds nothing
INKED = 0.5  # of a square's contrast, from which a pixel is part of a stroke
MARK_HEIGHTS = DETAIL // 10, DETAIL // 3
LARGE_PRINT = 0.72  # of a square's height
BESIDE = [*range(RIM - 3, RIM + 2), *range(-RIM - 2, -RIM + 3)]  # the columns that even large print leaves free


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
    others: Array  # how many pieces of a pencil mark's height lie around the strokes


def strokes_of(squares: Array) -> Strokes:
    insides = _colours(squares.reshape(81, DETAIL, DETAIL, 3)[:, RIM:-RIM, RIM:-RIM])
    strokes = _all_measured(insides, tints=np.median(insides[:, 1::4, 1::4], (1, 2)))
    is_large_print = (strokes.height > LARGE_PRINT).sum() >= FEWEST_GIVENS
    if not is_large_print:
        return strokes
    # A digit may then cover most of its square, and the background is what lies beside it.
    beside = _colours(squares.reshape(81, DETAIL, DETAIL, 3)[:, RIM:-RIM:4][:, :, BESIDE])
    return _all_measured(insides, tints=np.median(beside, (1, 2)))


def tints_of(squares: Array) -> Array:
    """The colour of each square's background, from a quick sample."""
    return np.median(_colours(squares[:, :, SAMPLE, SAMPLE]), (2, 3)).reshape(81, 3)


def _colours(rgb: Array) -> Array:
    strip = cv2.cvtColor(np.ascontiguousarray(rgb).reshape(81, -1, 3), cv2.COLOR_RGB2YCrCb)
    evened = cv2.transform(strip.astype(np.float32), np.column_stack([np.diag(EVEN), -EVEN * GREY]))
    return evened.reshape(rgb.shape)


def _all_measured(squares: Array, tints: Array) -> Strokes:
    measures = [_measured(square, tint) for square, tint in zip(squares, tints, strict=True)]
    return Strokes(*(np.array(values) for values in zip(*measures, strict=True)))


def _measured(square: Array, tint: Array) -> Strokes:
    changes = cv2.absdiff(square, np.array([*tint, 0], float))
    distances = cv2.sqrt(cv2.transform(changes * changes, np.ones((1, 3))))
    in_heart = distances[HEART, HEART].ravel()
    core = in_heart.argpartition(-CORE)[-CORE:]
    ink, contrast = square[HEART, HEART].reshape(-1, 3)[core].sum(0) / CORE, in_heart[core].sum() / CORE
    if contrast < LEAST_CONTRAST:
        return Strokes(tint, ink, contrast, height=0, width=0, middle=np.zeros(2), tallest=0, weight=0, others=0)
    cover = np.minimum(distances / contrast, 1)
    count, labels, boxes, _ = cv2.connectedComponentsWithStats((cover > INKED).astype(np.uint8))
    reaches_heart = np.bincount(labels[HEART, HEART].ravel(), minlength=count) > 0
    reaches_heart[0] = False  # that is the background
    strokes: Array = reaches_heart.astype(np.uint8).take(labels)
    left, top, width, height = (pixels / DETAIL for pixels in cv2.boundingRect(strokes))
    tallest = boxes[reaches_heart, cv2.CC_STAT_HEIGHT].max() / DETAIL
    middle = np.array([left + width / 2, top + height / 2])
    around = boxes[~reaches_heart, cv2.CC_STAT_HEIGHT].tolist()
    others = sum(MARK_HEIGHTS[0] <= pixels <= MARK_HEIGHTS[1] for pixels in around)
    return Strokes(tint, ink, contrast, height, width, middle, tallest, _stroke_width(cover, strokes), others)


def _stroke_width(cover: Array, strokes: Array) -> float:
    """A long stroke's area is its width times half the length of its edges."""
    near = cv2.dilate(strokes, np.ones((5, 5), np.uint8))
    across = cv2.Sobel(cover, cv2.CV_32F, 1, 0, ksize=1, scale=0.5)
    down = cv2.Sobel(cover, cv2.CV_32F, 0, 1, ksize=1, scale=0.5)
    edges = (cv2.magnitude(across, down) * near).sum()
    return float(2 * (cover * near).sum() / max(edges, 1))
