"""The ten lines each way inside an outline. Each is followed on its own, since paper curls."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from sudoku.photo.outlines import Array, rectangle

PITCH, MARGIN = 32, 20  # pixels for a cell, and around the grid, in the flattened copy
SIDE = 9 * PITCH + 2 * MARGIN
EDGE_SLACK, WANDER = 13, 9  # how far the outer lines may be from the outline, and any line from its even place
BEND_COST, WANDER_COST = 0.012, 0.002  # for each squared pixel, against a clear line's 1 in each band
PANEL_SLACK = 48  # how far inside the outline of a panel its grid may begin
LINE_WEIGHTS = np.array([0.3, *[1] * 8, 0.3])  # the outer lines count for less, since a frame may be missing
NOISE_TIMES, LEAST_NOISE = 3, 6  # a line half shows at so many times a band's median slope, plus so much
LEAST_CLARITY = 0.12  # under which there are no lines to follow
FAINT = 0.35  # the clarity under which evenly spaced lines may be nearer the truth than those that were followed
CLEAR = 0.5  # the clarity from which a mesh is surely a grid's
LARGEST_PART = 7  # cells across, under which an outline within a clear mesh is only some of its boxes or cells
SAME_MESH = 0.2  # of a cell. Two meshes are one if no crossing of theirs is further apart.
SAME_GRID = 0.3  # of the smaller one's area. Two meshes that share more are over one grid.


class Mesh(NamedTuple):
    points: Array  # of shape (10, 10, 2): where the lines cross, as x and y in the image
    clarity: float  # how much more the lines show than the middles of the cells do, up to 1

    @property
    def outline(self) -> Array:
        return self.points[[0, 0, 9, 9], [0, 9, 9, 0]]

    @property
    def pitch(self) -> float:
        return float(np.sqrt(cv2.contourArea(self.outline)) / 9)


class Pyramid:
    """An image at halving sizes, so that a small copy of any part is quick and loses no thin line."""

    def __init__(self, image: Array) -> None:
        self.levels = [image]

    def for_part(self, corners: Array, side: int) -> tuple[Array, int]:
        """A level at which this part is between one and two times `side` across, and how much it is shrunk."""
        level = max(0, int(np.log2(np.sqrt(cv2.contourArea(corners)) / side)))
        while len(self.levels) <= level:
            self.levels.append(cv2.pyrDown(self.levels[-1]))
        return self.levels[level], 2**level


def _flattened(pyramid: Pyramid, corners: Array) -> tuple[Array, Array]:
    """An outline's part of the image as a grey square with a margin, and the matrix that leads back to the image."""
    image, shrink = pyramid.for_part(corners, 9 * PITCH)
    square = rectangle(MARGIN, MARGIN, 9 * PITCH, 9 * PITCH)
    to_level = cv2.getPerspectiveTransform(square, corners / shrink)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(image, to_level, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY).astype(np.float32), np.diag([shrink, shrink, 1]) @ to_level


def mesh_in(pyramid: Pyramid, corners: Array) -> Mesh | None:
    """None unless the outline is cut into nine each way."""
    grey, to_image = _flattened(pyramid, corners)
    found = crossings_in(grey)
    return Mesh(cv2.perspectiveTransform(found[0], to_image), found[1]) if found else None


def crossings_in(grey: Array) -> tuple[Array, float] | None:
    """Where the lines of a flattened copy cross, and their clarity."""
    xs, across = _upright_lines(grey)
    if across < LEAST_CLARITY:
        return None
    ys, down = _upright_lines(np.ascontiguousarray(grey.T))
    if down < LEAST_CLARITY:
        return None
    return np.stack([xs, ys.T], -1).astype(np.float32), (across + down) / 2


def _line_strength(grey: Array) -> Array:
    """For each of the nine bands and each x, how clearly an upright line or edge runs there, from 0 to 1."""
    slope = cv2.blur(cv2.Sobel(grey, cv2.CV_32F, 1, 0), (1, 5))
    unbroken = cv2.morphologyEx(cv2.blur(np.abs(slope), (3, 1)), cv2.MORPH_OPEN, np.ones((PITCH * 3 // 4, 1), np.uint8))
    bands = cv2.GaussianBlur(unbroken[MARGIN:-MARGIN].reshape(9, PITCH, SIDE).mean(1), (7, 1), 0)
    return bands / (bands + NOISE_TIMES * np.median(bands) + LEAST_NOISE)


@cache
def _combs() -> tuple[Array, Array]:
    """Each way to space ten lines evenly between ends near the outline, and its cost."""
    slack = np.arange(-EDGE_SLACK, EDGE_SLACK + 1)
    first, last = (ends.ravel() for ends in np.meshgrid(MARGIN + slack, SIDE - MARGIN + slack))
    strain = ((first - MARGIN) ** 2 + (last - SIDE + MARGIN) ** 2) * WANDER_COST / 4
    return np.linspace(first, last, 10, axis=1).round().astype(int), strain


def _upright_lines(grey: Array) -> tuple[Array, float]:
    """The x of each line at each of ten heights, and their clarity."""
    strength = _line_strength(grey)
    profile = cv2.dilate(strength, np.ones((1, 3), np.uint8)).mean(0)
    combs, strain = _combs()
    paths = _followed(strength, combs[(profile[combs].sum(1) - strain).argmax()])
    bands = np.arange(9)[:, None]
    on_lines = np.average(strength[bands, paths].mean(0), weights=LINE_WEIGHTS)
    spread = cv2.dilate(strength, np.ones((1, PITCH // 3), np.uint8))
    between = np.median(spread[bands, (paths[:, 1:] + paths[:, :-1]) // 2], 0)
    clarity = float(on_lines - (between.mean() + np.sort(between)[-2]) / 2)
    ends = 2 * paths[:1] - paths[1:2], 2 * paths[-1:] - paths[-2:-1]
    extended = np.vstack([ends[0], paths, ends[1]])
    return (extended[1:] + extended[:-1]) / 2, clarity


def _followed(strength: Array, even: Array) -> Array:
    """The x of each line in each band: the path near its even place that shows best and bends least."""
    offsets = np.arange(-WANDER, WANDER + 1)
    places = np.clip(even[:, None] + offsets, 0, SIDE - 1)
    gains, bends = strength[:, places] - WANDER_COST * offsets**2, BEND_COST * (offsets[:, None] - offsets) ** 2
    totals = [gains[0]]
    for gain in gains[1:]:
        totals.append(gain + (totals[-1][:, None, :] - bends).max(2))
    chosen = [totals[-1].argmax(1)]
    for total in totals[-2::-1]:
        chosen.append((total - bends[chosen[-1]]).argmax(1))
    return places[np.arange(10), np.array(chosen[::-1])]


def _even_mesh(corners: Array, clarity: float) -> Mesh:
    """For a board with hardly any lines to follow."""
    square = rectangle(0, 0, 9, 9)
    crossings = np.stack(np.meshgrid(range(10), range(10)), -1).astype(np.float32)
    return Mesh(cv2.perspectiveTransform(crossings, cv2.getPerspectiveTransform(square, corners)), clarity)


def meshes_in(pyramid: Pyramid, outlines: list[Array]) -> list[Mesh]:
    """The clearest first, and each once. The boxes and cells of a clear one are not looked into."""
    found: list[Mesh] = []
    for corners in outlines:
        middle, side = corners.mean(0).tolist(), np.sqrt(cv2.contourArea(corners))
        around = (mesh for mesh in found if mesh.clarity > CLEAR and side < LARGEST_PART * mesh.pitch)
        is_part = any(cv2.pointPolygonTest(mesh.outline, middle, False) > 0 for mesh in around)
        if not is_part and (mesh := mesh_in(pyramid, corners)):
            found.append(mesh)
            if mesh.clarity <= FAINT:
                found.append(_even_mesh(corners, mesh.clarity))
    return _distinct(sorted(found, key=lambda mesh: -mesh.clarity))


def guessed_meshes(pyramid: Pyramid, outlines: list[Array]) -> list[Mesh]:
    """Meshes that only their digits can confirm: a board may have no thin lines, or no outline of its own."""
    guesses = []
    for corners in outlines:
        inner = _grid_in_panel(pyramid, corners)
        guesses += [mesh_in(pyramid, inner) or _even_mesh(inner, 0), _even_mesh(corners, 0)]
        # A board on a screen stands square, even if a wallpaper has taken a corner from its outline.
        if squared := mesh_in(pyramid, rectangle(*cv2.boundingRect(corners))):
            guesses.append(squared)
    return _distinct(sorted(guesses, key=lambda mesh: -mesh.clarity))


def _grid_in_panel(pyramid: Pyramid, corners: Array) -> Array:
    """The corners of the part of an outline in which ten evenly spaced lines each way show best."""
    grey, to_image = _flattened(pyramid, corners)
    left, right = _ends_of_best_comb(grey)
    top, bottom = _ends_of_best_comb(np.ascontiguousarray(grey.T))
    return cv2.perspectiveTransform(rectangle(left, top, right - left, bottom - top)[None], to_image)[0]


def _ends_of_best_comb(grey: Array) -> tuple[int, int]:
    profile = _line_strength(grey).mean(0)
    insets = np.arange(-EDGE_SLACK, PANEL_SLACK + 1)
    first, last = (ends.ravel() for ends in np.meshgrid(MARGIN + insets, SIDE - MARGIN - insets))
    combs = np.linspace(first, last, 10, axis=1).round().astype(int)
    best = (profile[combs] @ LINE_WEIGHTS).argmax()
    return first[best], last[best]


def _distinct(meshes: list[Mesh]) -> list[Mesh]:
    distinct: list[Mesh] = []
    for mesh in meshes:
        if all(np.abs(mesh.points - other.points).max() > SAME_MESH * mesh.pitch for other in distinct):
            distinct.append(mesh)
    return distinct


def overlap(one: Mesh, other: Mesh) -> bool:
    shared, _ = cv2.intersectConvexConvex(one.outline, other.outline)
    return bool(shared > SAME_GRID * min(cv2.contourArea(one.outline), cv2.contourArea(other.outline)))
