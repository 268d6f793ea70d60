"""Four-sided shapes that may be grids. Most are not, and `mesh` tells which."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import cv2
import numpy as np

Array: TypeAlias = Any  # OpenCV's and NumPy's types for an array do not agree

SEARCH_SIDE = 1400  # pixels on the longer side of the copy that is searched
SMALLEST_GRID = 100  # pixels on a side, in that copy
SHORTEST_SIDE = 0.9 * SMALLEST_GRID  # of a grid that is seen at an angle
SMALLEST_CELL = SMALLEST_GRID / 12  # inside its lines
MOST_ENLARGED = 2.0  # times, for a small picture
MOST_OBLONG, MOST_OBLONG_CELL = 2.2, 1.6  # the longest side against the shortest
CELL_FULLNESS = 0.75  # the least share of its enclosing rectangle that a cell fills
SAME_CORNER = 4  # pixels
MOST_OUTLINES = 400

# Lines on paper, sharp and blurred: the pixels to blur over, those to compare with, and how much darker a line is.
DARK_LINES = (3, 25, 6), (7, 41, 3)
TILE_STEPS = 5, 24  # grey levels at the edge of a faint tile, and of a plain one
HEAP_SPREAD = 1.5  # the cells of one heap are within this factor of one size
HEAP_SIZES = SMALLEST_GRID / 9 * HEAP_SPREAD ** np.arange(10)
FEWEST_IN_HEAP = 6
WIDEST_GAP = 0.2  # between neighbours in a heap, as a share of their side
BULGE = 0.04  # of its length, by which an outline may stray from four straight sides


def outlines(image: Array) -> list[Array]:
    """Each is four corners, clockwise from the top left. The largest come first."""
    scale = min(MOST_ENLARGED, SEARCH_SIDE / max(image.shape[:2]))
    grey = cv2.cvtColor(resized(image, scale), cv2.COLOR_RGB2GRAY)
    shapes = [corners for strokes in _stroke_masks(grey) for corners in _shapes(strokes)]
    found = _distinct(_squarish(np.array(shapes, np.float32).reshape(-1, 4, 2)))
    found += list(_squarish(rectangle(0, 0, grey.shape[1], grey.shape[0])[None]))  # it may be cropped to the grid
    found = sorted(found, key=cv2.contourArea, reverse=True)
    return [corners / scale for corners in found[:MOST_OUTLINES]]


def resized(image: Array, scale: float) -> Array:
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def _stroke_masks(grey: Array) -> Iterator[Array]:
    """Where lines may be: dark on paper, sharp or blurred; around a light board; at the edges of tiles."""
    for blur, window, depth in DARK_LINES:
        smooth = cv2.GaussianBlur(grey, (blur, blur), 0)
        yield cv2.adaptiveThreshold(smooth, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, window, depth)
    yield cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1]
    steps = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    for depth in TILE_STEPS:
        yield (steps > depth).astype(np.uint8)


def _shapes(strokes: Array) -> Iterator[Array]:
    """The outlines of joined strokes, and of heaps of cells, which ignore any other lines that touch a grid."""
    contours, _ = cv2.findContours(strokes, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    squares = []
    for contour in (contour for contour in contours if len(contour) >= 4):
        left, top, width, height = cv2.boundingRect(contour)
        if width < SMALLEST_CELL or height < SMALLEST_CELL:
            continue
        if min(width, height) >= SMALLEST_GRID:
            yield from _corners(contour)
            # A board with no frame is only a cross of lines.
            if cv2.contourArea(contour) < width * height / 2:
                yield rectangle(left, top, width, height)
        if _is_cell(contour):
            squares.append(contour)
    yield from _heaps(squares, strokes.shape)


def rectangle(left: int, top: int, width: int, height: int) -> Array:
    return np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32) + np.array([left, top], np.float32)


def _is_cell(contour: Array) -> bool:
    _, sides, _ = cv2.minAreaRect(contour)
    is_squarish = max(sides) < MOST_OBLONG_CELL * min(sides)
    return is_squarish and cv2.contourArea(contour) > CELL_FULLNESS * sides[0] * sides[1]


def _heaps(squares: list[Array], shape: tuple[int, int]) -> Iterator[Array]:
    """Cells or boxes of about one size, grown until neighbours join. This is done at half size, for speed."""
    sides = np.sqrt([cv2.contourArea(square) for square in squares])
    for side in HEAP_SIZES:
        is_alike = (side / HEAP_SPREAD < sides) & (sides < side * HEAP_SPREAD)
        alike = [squares[index] for index in np.flatnonzero(is_alike)]
        if len(alike) < FEWEST_IN_HEAP:
            continue
        mask, gap = np.zeros((shape[0] // 2, shape[1] // 2), np.uint8), int(side * WIDEST_GAP + 1) | 1
        for square in alike:
            cv2.fillPoly(mask, [square // 2], (1,))
        joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((gap, gap), np.uint8))
        for heap in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(2 * heap) > (FEWEST_IN_HEAP - 1) * side**2:
                yield from _corners(2 * heap)


def _corners(contour: Array) -> Iterator[Array]:
    """The four sides that enclose it most closely, and its four furthest points, which suit a bulging page."""
    hull = cv2.convexHull(contour).astype(np.float32)
    if len(hull) < 4:
        return
    enclosing = cv2.approxPolyN(hull, 4, ensure_convex=True)
    for points in (enclosing, cv2.approxPolyDP(hull, BULGE * cv2.arcLength(hull, True), True)):
        corners = points.reshape(-1, 2)
        if len(corners) == 4:
            offsets = corners - corners.mean(0)
            corners = corners[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]
            yield np.roll(corners, -corners.sum(1).argmin(), 0)


def _squarish(shapes: Array) -> Array:
    sides = np.linalg.norm(shapes - np.roll(shapes, 1, 1), axis=2)
    return shapes[(sides.min(1) >= SHORTEST_SIDE) & (sides.max(1) < MOST_OBLONG * sides.min(1))]


def _distinct(shapes: Array) -> list[Array]:
    is_kept = np.zeros(len(shapes), bool)
    for index, corners in enumerate(shapes):
        is_kept[index] = not (np.abs(shapes[is_kept] - corners).max((1, 2)) < SAME_CORNER).any()
    return list(shapes[is_kept])
