"""Labelled corners and borders, for the networks that read a killer. They all come from synthetic boards."""

import cv2
import numpy as np

from sudoku.photo.borders import BORDER_CELLS
from sudoku.photo.cells import squares_of
from sudoku.photo.mesh import Pyramid, mesh_in
from sudoku.photo.patches import borders_of, corners_of
from tests.training import boards, screens, variants
from tests.training.glyphs import typeset
from tests.training.samples import UNKNOWN, as_bytes, sources

KEPT_BORDERS, KEPT_EMPTY_CORNERS = 0.45, 0.35  # the shares of them that are taught
TOTAL_SHARES = np.array([0.7] * 2 + [1.5] * 23 + [1] * 20)  # of 1 to 45


def _plain_board(rng, givens):
    """Black or grey on white, as most sites and papers have it."""
    image, font = np.full((boards.SIDE, boards.SIDE, 3), rng.uniform(235, 255), np.float32), rng.choice(sources().fonts)
    dark, (height, stretch) = rng.uniform(0, 90), boards.type_size(rng)
    boards.rule(image, rng.choice([1, 1, 1, 2]), rng.integers(2, 6), rng.uniform(dark, 230), dark)
    for cell in np.flatnonzero(givens):
        boards.stamp(image, typeset(font, str(givens[cell])), cell, height, [dark] * 3, stretch=stretch)
    return image


def _clear_corner(image, cell):
    """Neither an app nor a player puts pencil marks on top of a total."""
    left, top = boards.corner_of(cell)
    inside = image[top + 3 : top + boards.CELL - 3, left + 3 : left + boards.CELL - 3]
    inside[: boards.CELL // 3, : boards.CELL // 2] = np.median(inside[::4, ::4], (0, 1))


def _board(rng, is_paper, is_plain):
    digits, share = rng.integers(1, 10, 81), rng.random(81)
    givens = digits * (share < rng.choice([0.03, 0.1, 0.35]))
    givens[rng.choice(81, 3)] = 5
    if is_plain:
        return _plain_board(rng, givens)
    entries = (digits * (givens == 0)) * (share > rng.choice([1, 1, 0.9, 0.6]))
    return (boards.on_paper if is_paper else screens.on_screen)(rng, sources(), givens, entries)


def _caged(rng, image, font, has_clear_corners):
    """Draw a killer. Returns each cell's total, and the number of the outline that it is in, or 0."""
    cages, style, way = variants.some_cages(rng), variants.some_cage_style(rng, image), rng.random()
    if way < 0.1:  # cages cover only some of the grid
        cages = [cage for cage in cages if rng.random() < 0.6]
    elif way < 0.25:
        variants.tint_groups(rng, image, cages)
        style = style._replace(width=style.width * (way < 0.18))
    elif way < 0.3:
        variants.draw_walls(image, cages, rng.uniform(0.04, 0.09), style.line_colour)
        style = style._replace(width=0, at=tuple(np.maximum(style.at, 0.07)))
    # There are more totals than cages, since a board takes long to draw.
    numbered = {cage[0] for cage in cages} | set(np.flatnonzero(rng.random(81) < 0.4).tolist())
    totals, outlines = np.zeros(81, int), np.zeros(81, int)
    totals[sorted(numbered)] = rng.choice(45, len(numbered), p=TOTAL_SHARES / TOTAL_SHARES.sum()) + 1
    for cell in sorted(numbered) if has_clear_corners else ():
        _clear_corner(image, cell)
    variants.draw_cages(rng, image, cages, {cell: totals[cell] for cell in sorted(numbered)}, font, style)
    for number, cage in enumerate(cages if style.width else (), 1):
        outlines[cage] = number
    return totals, outlines


def _marked_borders(cover):
    """For each border, whether a mark lies on it. One that lies only on its ends may or may not count."""
    labels = []
    for first, second in BORDER_CELLS:
        left, top = boards.corner_of(second)
        strip = (cover if second - first == 1 else cover.T)[:, (left if second - first == 1 else top) - 1 :][:, :3]
        along = strip[(top if second - first == 1 else left) :][: boards.CELL].max(1) > 0.3
        labels.append(1 if along[6:-6].any() else UNKNOWN if along.any() else 0)
    return np.array(labels)


def _crossings(rng, image):
    """Where the reader's mesh might lie. Cages can draw it a little off the grid's lines."""
    points = boards.CROSSINGS
    if rng.random() < 0.5:
        corners = points[[0, 0, 9, 9], [0, 9, 9, 0]] + rng.normal(0, 2, (4, 2))
        mesh = mesh_in(Pyramid(image), np.float32(corners))
        if mesh and np.abs(mesh.points - points).max() < 0.2 * boards.CELL:
            return mesh.points
    shift = rng.normal(0, 0.02, 2) + rng.normal(0, rng.uniform(0.003, 0.025), points.shape)
    return np.float32(points + boards.CELL * shift)


def synthetic(seed):
    """The corners of one board with their labels, and its borders with theirs."""
    rng = np.random.default_rng(seed)
    is_paper, is_plain, is_killer = rng.random(3) < (0.3, 0.4, 0.82)
    image, font = _board(rng, is_paper, is_plain), variants.font_for_totals(rng, sources().fonts)
    marks = np.zeros(len(BORDER_CELLS), int)
    if rng.random() < (0.06 if is_killer else 0.6):
        marks = _marked_borders(variants.draw_marks(rng, image, font))
    totals, outlines = _caged(rng, image, font, not is_plain) if is_killer else np.zeros((2, 81), int)
    if is_paper or rng.random() < 0.6:
        image = boards.photographed(rng, image, is_paper and rng.random() < 0.8, has_small_print=is_killer)
    image = np.uint8(image.clip(0, 255))
    points, scale = _crossings(rng, image), rng.choice([1, 1, rng.uniform(0.8, 2)])
    squares = squares_of(Pyramid(cv2.resize(image, None, fx=scale, fy=scale)), np.float32(points * scale))

    cells = np.flatnonzero((totals > 0) | (rng.random(81) < KEPT_EMPTY_CORNERS))
    borders = np.flatnonzero((marks == 1) | (rng.random(len(marks)) < KEPT_BORDERS))
    first, second = outlines[BORDER_CELLS].T
    sides = np.where(first == second, 0, (first > 0) + 2 * (second > 0))
    return (
        (as_bytes(corners_of(squares, cells)), np.int8(totals[cells, None])),
        (as_bytes(borders_of(squares, borders)), np.int8(np.stack([sides, marks], 1)[borders])),
    )
