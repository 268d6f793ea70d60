"""Meshes with smooth lines. A killer's outlines, or a screen's tints, may draw a mesh this way and that."""

import cv2
import numpy as np

from sudoku.photo.mesh import MARGIN, PITCH, SIDE, Mesh, Pyramid, crossings_in
from sudoku.photo.outlines import Array

PLACES = (
    np.stack(np.meshgrid(range(10), range(10)), -1).reshape(100, 2).astype(np.float32)
)  # of the crossings, in cells
# The powers of x and y in the curve that a page may have, beyond its perspective.
POWERS = np.array(
    [(across, down) for across in range(5) for down in range(5) if across + down <= 4 and min(across, down) < 2]
)
FLAT = 0.035  # cells. A grid that bends by less than this on average is taken to be flat.
ON_LINE, ASTRAY = 0.06, 0.25  # cells by which a crossing may miss its place on a flat grid
FOLLOWINGS = 2
STEP = 8  # pixels of the flattened copy between the points at which the curve is worked out


def smoothed(pyramid: Pyramid, mesh: Mesh) -> Mesh:
    """On a page that curls, the lines are followed again in a copy that the curve has straightened."""
    points = mesh.points.reshape(100, 2)
    for _ in range(FOLLOWINGS):
        if _bend(points) < FLAT:
            break
        points = _followed(pyramid, points)
    return mesh._replace(points=_on_page(points, PLACES).reshape(10, 10, 2))


def straightened(mesh: Mesh) -> Mesh | None:
    """None unless most of the crossings lie on one flat grid, and some are far from it."""
    points = mesh.points.reshape(100, 2)
    matrix, _ = cv2.findHomography(PLACES, points, cv2.LMEDS)
    if matrix is None:
        return None
    flat = cv2.perspectiveTransform(PLACES[None], matrix)[0]
    misses = np.linalg.norm(flat - points, axis=1) / mesh.pitch
    is_astray = np.median(misses) < ON_LINE and misses.max() > ASTRAY
    return mesh._replace(points=flat.reshape(10, 10, 2)) if is_astray else None


def _terms(places: Array) -> Array:
    return np.prod((places[:, None] / 4.5 - 1) ** POWERS, 2)


def _fitted(points: Array) -> tuple[Array, Array]:
    """The perspective that leads from cells to these crossings, and the weights of the curve before it."""
    matrix, _ = cv2.findHomography(PLACES, points)
    strays = cv2.perspectiveTransform(points[None], np.linalg.inv(matrix))[0] - PLACES
    return matrix, np.linalg.lstsq(_terms(PLACES), strays, rcond=None)[0]


def _bend(points: Array) -> float:
    return float(np.linalg.norm(_terms(PLACES) @ _fitted(points)[1], axis=1).mean())


def _on_page(points: Array, places: Array) -> Array:
    """Where these places lie in the image, on the smooth page that fits the crossings best."""
    matrix, curve = _fitted(points)
    bent = places + _terms(places) @ curve if _bend(points) >= FLAT else places
    return cv2.perspectiveTransform(bent[None], matrix)[0].astype(np.float32)


def _followed(pyramid: Pyramid, points: Array) -> Array:
    steps = (np.arange(SIDE // STEP) * STEP + (STEP - 1) / 2 - MARGIN) / PITCH
    coarse = _on_page(points, np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)).reshape(len(steps), -1, 2)
    image, shrink = pyramid.for_part(points[[0, 9, 99, 90]], 9 * PITCH)
    places = cv2.resize(coarse / shrink, (SIDE, SIDE))
    flat = cv2.remap(image, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    found = crossings_in(cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY).astype(np.float32))
    return _on_page(points, (found[0].reshape(100, 2) - MARGIN) / PITCH) if found else points
