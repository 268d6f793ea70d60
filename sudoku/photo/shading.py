"""The diagonals and the windows of a variant, which are drawn as lines or as a tint."""

from typing import NamedTuple

import numpy as np

from sudoku.geometry import CellList
from sudoku.photo.borders import BORDER_CELLS
from sudoku.photo.cells import DETAIL
from sudoku.photo.outlines import Array
from sudoku.photo.strokes import SAMPLE
from sudoku.variants.groupings import DIAGONAL_DOWN, DIAGONAL_UP, WINDOWS
from sudoku.variants.rule import Rule

DOWN, UP, BOTH, WINDOKU = Rule("diagonal down"), Rule("diagonal up"), Rule("diagonal"), Rule("windoku")
DIAGONALS = {DOWN: DIAGONAL_DOWN, UP: DIAGONAL_UP}
WINDOW_CELLS = sum(WINDOWS, ())
# Pixels along each end of a square's diagonal, clear of both the grid's lines and a digit, and across it.
ENDS = np.array([np.arange(10, 18), np.arange(DETAIL - 18, DETAIL - 10)])
CORNERS = np.array([np.arange(3, 7), np.arange(DETAIL - 7, DETAIL - 3)])
ASIDE = np.arange(-8, 9)  # the outermost are beside the line
FAINTEST_LINE = 10  # in levels of red, green or blue
FAINTEST_TINT = 2  # in the steps of `strokes.EVEN`
PLAIN_BORDERS = 0.65  # the least share of the other borders with no change. Tinted givens leave fewer.
MOST_OF_A_LINE, MOSTLY = 0.75, 0.85  # of its ends, and of the borders around a tint. Digits and highlights hide some.
OTHER_INK = 0.3  # of a line's contrast. A pixel whose colour is so far from every shade of the line's is a digit's.
INKED = 0.2  # of a line's contrast, from which a pixel is part of it


class Line(NamedTuple):
    change: Array  # its full colour, less that of the background
    middles: Array  # of shape (9, 2): how far aside it runs at each end of each square
    width: float  # in pixels of a row
    grounds: Array  # the background of each square


def shown_rules(squares: Array, tints: Array) -> tuple[Rule, ...]:
    is_x_tinted = _is_tinted(tints, DIAGONAL_DOWN + DIAGONAL_UP)
    diagonals = [rule for rule, cells in DIAGONALS.items() if _line_on(squares, rule) or _is_tinted(tints, cells)]
    rules = [BOTH] if is_x_tinted or len(diagonals) == 2 else diagonals
    return (*rules, WINDOKU) if _is_tinted(tints, WINDOW_CELLS) else tuple(rules)


def _is_tinted(tints: Array, cells: CellList) -> bool:
    """Whether the background changes in one and the same way wherever one steps into these cells."""
    is_inside = np.isin(BORDER_CELLS, cells)
    inwards = is_inside[:, 1] * 1 - is_inside[:, 0]
    steps = ((tints[BORDER_CELLS[:, 1]] - tints[BORDER_CELLS[:, 0]]) * inwards[:, None])[inwards != 0]
    usual = np.median(steps, 0)
    size = np.linalg.norm(usual)
    elsewhere = np.linalg.norm(tints[BORDER_CELLS[:, 1]] - tints[BORDER_CELLS[:, 0]], axis=1)[inwards == 0]
    stands_out = size > max(FAINTEST_TINT, 2 * np.quantile(elsewhere, PLAIN_BORDERS))
    return bool(stands_out and (steps @ usual > size**2 / 3).mean() > MOSTLY)


def _falling(squares: Array, diagonal: Rule) -> Array:
    """A view of the grid in which this diagonal falls from the top left."""
    return squares if diagonal == DOWN else squares[:, ::-1, :, ::-1]


def _line_on(squares: Array, diagonal: Rule) -> Line | None:
    """None unless a thin line of one colour runs into both corners of the diagonal's squares."""
    on_it = _falling(squares, diagonal)[range(9), range(9)]
    ys, xs = ENDS[..., None] + (ASIDE + 1) // 2, ENDS[..., None] - ASIDE // 2
    grounds = np.median(on_it[:, SAMPLE, SAMPLE], (1, 2))
    changes = (on_it[:, ys, xs].mean(2) - grounds[:, None, None]).reshape(18, len(ASIDE), 3)
    usual = np.median(changes[range(18), np.linalg.norm(changes, axis=2).argmax(1)], 0)
    if np.abs(usual).max() < FAINTEST_LINE:
        return None
    in_corners = (on_it[:, CORNERS, CORNERS].mean(2) - grounds[:, None]) @ usual / (usual @ usual)
    if np.quantile(in_corners, 0.75) < INKED:  # pencil marks do not reach so far
        return None
    inks = changes @ usual / (usual @ usual)
    is_line = inks.max(1) - np.maximum(inks[:, [0, -1]].max(1), 0) > 1 / 3
    if is_line.mean() < MOST_OF_A_LINE:
        return None
    middles = ASIDE[inks.argmax(1)]
    middles = np.where(is_line, middles, np.median(middles)).reshape(9, 2)
    fullest = np.quantile(((on_it[:, ys, xs] - grounds[:, None, None, None]) @ usual).max(3), 0.75) / (usual @ usual)
    return Line(usual * fullest, middles, float(np.median((inks > INKED).sum(1))), grounds)


def without_diagonals(squares: Array) -> Array:
    clean = squares.copy()
    for diagonal in DIAGONALS:
        if line := _line_on(squares, diagonal):
            for index in range(9):
                _paint_over(_falling(clean, diagonal)[index, index], line, index)
    return clean


def _paint_over(square: Array, line: Line, index: int) -> None:
    """What shows through the line stays, and so does a stroke that goes on at both sides of it."""
    ys, xs = np.indices((DETAIL, DETAIL))
    first, last = line.middles[index]
    middle = first + (last - first) * ((ys + xs) / 2 - ENDS[0].mean()) / (ENDS[1].mean() - ENDS[0].mean())
    aside, reach = ys - xs - middle, line.width / 2 + 1
    ys, xs = np.nonzero(np.abs(aside) < reach)
    changes = square - line.grounds[index]
    inks = np.linalg.norm(changes, axis=2)
    shades = np.clip(changes[ys, xs] @ line.change / (line.change @ line.change), 0, 1)[:, None] * line.change
    is_other_ink = np.linalg.norm(changes[ys, xs] - shades, axis=1) > OTHER_INK * np.linalg.norm(line.change)
    kept = np.where(is_other_ink, inks[ys, xs], 0)
    colours = np.where(kept[:, None] > 0, changes[ys, xs], 0)
    for down, right in ((1, 0), (0, -1), (0.5, -0.5)):  # the ways across the line
        steps = np.array([[reach + 0.5], [-reach - 0.5]]) - aside[ys, xs]
        places = tuple(
            np.clip(own + way * steps, 0, DETAIL - 1).round().astype(int) for own, way in ((ys, down), (xs, right))
        )
        fainter = inks[places].argmin(0), np.arange(len(ys))
        is_inkier = inks[places][fainter] > kept
        kept[is_inkier], colours[is_inkier] = inks[places][fainter][is_inkier], changes[places][fainter][is_inkier]
    square[ys, xs] = colours + line.grounds[index]
