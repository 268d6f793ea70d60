"""What variants draw over a board, in a style that is picked at random: a killer's cages, lines, dots and signs."""

from typing import NamedTuple

import cv2
import numpy as np

from sudoku.writing.pictures.outlines import outline
from tests.training.boards import BORDER, CELL, SIDE, corner_of, stamp, tint
from tests.training.glyphs import typeset

FINE = 3  # lines are drawn so many times as large and then shrunk, so that they need not lie on whole pixels
THINNEST_FONT = 0.33  # the share of its rectangle that an 8 covers
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]


class CageStyle(NamedTuple):
    """Lengths are in cells."""

    inset: float = 0.09  # of the outline. With 0 it lies on the grid's own lines.
    width: float = 0.02  # of the outline. With 0 there is none.
    dash: float = 0.08
    gap: float = 0.06
    rounding: float = 0  # of the outline's corners
    height: float = 0.19  # of a total
    stretch: float = 1
    at: tuple = (0.08, 0.08)  # the top left of a total
    breaks_outline: bool = True
    line_colour: tuple = (20, 20, 20)
    total_colour: tuple = (20, 20, 20)


def some_cages(rng):
    """Lists of cells that cover the grid."""
    free, cages, usual = set(range(81)), [], rng.uniform(1, 3.5)
    for first in rng.permutation(81).tolist():
        if first not in free:
            continue
        cage = [first]
        free.remove(first)
        for _ in range(min(8, rng.poisson(usual) + 1)):
            near = [c for c in sorted(free) for own in cage if abs(c // 9 - own // 9) + abs(c % 9 - own % 9) == 1]
            if near:
                cage.append(near[rng.integers(len(near))])
                free.remove(cage[-1])
        cages.append(sorted(cage))
    return cages


def some_ink(rng, image, palest):
    """A colour that shows on this board: black or white, or at times a hue, and faded by up to so much."""
    ground = image[BORDER:-BORDER:9, BORDER:-BORDER:9].mean((0, 1))
    is_light = ground.mean() > 120
    if rng.random() < 0.75:
        ink = np.full(3, 10.0 if is_light else 245.0)
    else:
        ink = tint(rng, (0.3, 0.8), (0.5, 1)) if is_light else tint(rng, (0.8, 1), (0.2, 0.7))
    return ink + (ground - ink) * palest * rng.random() ** 2


def font_for_totals(rng, fonts):
    """A thin font cannot be read at that size."""
    while typeset(font := rng.choice(fonts), "8").mean() < THINNEST_FONT:
        pass
    return font


def some_cage_style(rng, image):
    inset, height = rng.uniform(0.04, 0.15), rng.uniform(0.13, 0.26)
    if rng.random() < 0.7:  # the total stands on the corner of the outline, and otherwise inside it
        at, breaks_outline = (inset + rng.uniform(-0.06, 0.03) + rng.normal(0, 0.012, 2)).clip(0.02), True
    else:
        at, breaks_outline = np.minimum(inset, 0.11) + rng.uniform(0.02, 0.08, 2), False
        height = min(height, 0.2)
    dash, line_colour = 0.02 + 0.2 * rng.random() ** 2, some_ink(rng, image, 0.65)
    return CageStyle(
        inset=inset if rng.random() < 0.96 else 0,
        width=0.011 + 0.035 * rng.random() ** 2,
        dash=dash,
        gap=np.clip(dash * rng.uniform(0.4, 1.4), 0.025, 0.12) if rng.random() < 0.85 else 0,
        rounding=rng.uniform(0.03, 0.12) if rng.random() < 0.2 else 0,
        height=height,
        stretch=rng.uniform(0.75, 1.12),
        at=tuple(at),
        breaks_outline=breaks_outline and rng.random() < 0.93,
        line_colour=tuple(line_colour),
        total_colour=tuple(some_ink(rng, image, 0.45)),
    )


def _canvas():
    return np.zeros((FINE * SIDE, FINE * SIDE), np.uint8)


def _fine(points):
    """From cells to the pixels of a canvas."""
    return np.round(FINE * (BORDER + CELL * np.asarray(points))).astype(np.int32)


def _pen(width):
    return max(1, round(width * CELL * FINE))


def _paint(image, canvas, colour):
    """Returns how much of each pixel was covered."""
    cover = cv2.resize(canvas, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    inked = cover > 0
    image[inked] += cover[inked][:, None] * (np.float32(colour) - image[inked])
    return cover


def _dashes(start, end, dash, gap, phase=0.0):
    """The two ends of each dash of a line."""
    start, end = np.array(start), np.array(end)
    length = np.linalg.norm(end - start)
    if not gap:
        return np.array([[start, end]])
    starts = np.arange(-phase * dash, length, dash + gap)
    shares = np.stack([starts, starts + dash], 1).clip(0, length) / length
    return start + shares[..., None] * (end - start)


def _draw_outline(rng, canvas, cage, style):
    sides, pen = [np.array(side, float) for side in outline(cage, style.inset)], _pen(style.width)
    loose_ends = {}
    for start, end in sides:
        cut = style.rounding * np.sign(end - start)
        for corner, loose_end in ((start, start + cut), (end, end - cut)):
            loose_ends.setdefault(tuple(corner.round(3)), []).append(loose_end)
        for one, other in _fine(_dashes(start + cut, end - cut, style.dash, style.gap, rng.random())):
            across = (start == end) * pen
            first, last = np.minimum(one, other) - across // 2, np.maximum(one, other) + across - across // 2
            canvas[first[1] : last[1], first[0] : last[0]] = 255
    if style.rounding:
        cv2.polylines(canvas, [_fine(ends) for ends in loose_ends.values()], False, 255, pen)


def draw_cages(rng, image, cages, totals, font, style):
    """`totals` maps a cell to the number in its corner."""
    canvas, glyphs = _canvas(), {cell: typeset(font, str(total)) for cell, total in totals.items()}
    for cage in cages if style.width else ():
        _draw_outline(rng, canvas, cage, style)
    margin = rng.uniform(0.01, 0.05)
    sizes = {
        cell: np.array([min(0.44, style.height * style.stretch * glyph.shape[1] / glyph.shape[0]), style.height])
        for cell, glyph in glyphs.items()
    }
    for cell, size in sizes.items() if style.breaks_outline else ():
        corner = np.array([cell % 9, cell // 9])
        (left, top), (right, bottom) = _fine(corner + 0.01), _fine(corner + style.at + size + margin)
        canvas[top:bottom, left:right] = 0
    _paint(image, canvas, style.line_colour)
    for cell, (width, height) in sizes.items():
        stretch = width / height * glyphs[cell].shape[0] / glyphs[cell].shape[1]
        middle = np.add(style.at, (width / 2, height / 2))
        stamp(image, glyphs[cell], cell, height, style.total_colour, middle, stretch)
    return image


def tint_groups(rng, image, groups):
    """Each group of cells gets one of a few pale colours."""
    colours = [tint(rng, (0.8, 1), (0.05, 0.45)) / 255 for _ in range(5)]
    for group in groups:
        colour = colours[rng.integers(5)]
        for left, top in map(corner_of, group):
            image[top : top + CELL, left : left + CELL] *= colour
    return image


def draw_walls(image, groups, width, colour):
    """A heavy line around each group of cells, as in a jigsaw."""
    canvas = _canvas()
    cv2.polylines(canvas, [_fine(side) for group in groups for side in outline(group)], False, 255, _pen(width))
    _paint(image, canvas, colour)
    return image


def _under_the_ink(image, canvas, colour):
    """Paint so that the digits and the grid's lines stay on top."""
    before, is_light = image.copy(), image.mean() > 120
    cover = _paint(image, canvas, colour)
    (np.minimum if is_light else np.maximum)(image, before, out=image)
    return cover


def draw_diagonals(image, width, colour, dash=0.1, gap=0.0):
    """Returns how much of each pixel they cover."""
    canvas = _canvas()
    for start, end in (((0, 0), (9, 9)), ((0, 9), (9, 0))):
        cv2.polylines(canvas, list(_fine(_dashes(start, end, dash, gap))), False, 255, _pen(width))
    return _under_the_ink(image, canvas, colour)


def draw_paths(rng, image, width, colour):
    """Lines from cell to cell, some with a bulb, as of thermometers, arrows and whispers. Returns their cover."""
    canvas, has_bulbs = _canvas(), rng.random() < 0.5
    for _ in range(rng.integers(4, 12)):
        points = [rng.integers(9, size=2)]
        for _ in range(rng.integers(2, 7)):
            points.append((points[-1] + STEPS[rng.integers(rng.choice([4, 8]))]).clip(0, 8))
        points = _fine(np.array(points) + 0.5)
        cv2.polylines(canvas, [points], False, 255, _pen(width))
        if has_bulbs:
            cv2.circle(canvas, points[0].tolist(), _pen(0.38), 255 * (width > 0.12), -1)
            cv2.circle(canvas, points[0].tolist(), _pen(0.38), 255, _pen(min(width, 0.05)))
    return _under_the_ink(image, canvas, colour)


def draw_signs(rng, image, font):
    """Dots, letters and chevrons between cells, or circles on their corners. Returns their cover."""
    ground, ink = np.median(image[::9, ::9], (0, 1)), some_ink(rng, image, 0.3)
    kind, radius = rng.choice(["dot", "dot", "letter", "chevron", "corner"]), rng.uniform(0.08, 0.16)
    discs, canvas, letters = _canvas(), _canvas(), []
    for cell in rng.choice(72, 30, replace=False):
        at = (1, 1) if kind == "corner" else [(1, 0.5), (0.5, 1)][rng.integers(2)]
        if cell % 9 == 8:
            continue
        middle = np.add((cell % 9, cell // 9), at)
        size = _pen(radius * (1.8 if kind == "corner" else 1))
        if kind == "chevron":
            arms = radius * rng.choice([-1, 1]) * np.array([[-0.6, -1], [0.6, 0], [-0.6, 1]])
            cv2.polylines(canvas, [_fine(middle + arms[:, :: 1 if at[0] == 1 else -1])], False, 255, _pen(0.03))
            continue
        cv2.circle(discs, _fine(middle).tolist(), size, 255, -1)
        if kind == "letter":
            letters.append((cell, at))
        else:
            is_solid = kind == "dot" and rng.random() < 0.5
            cv2.circle(canvas, _fine(middle).tolist(), size, 255, -1 if is_solid else _pen(0.022))
    cover = np.maximum(_paint(image, discs, ground), _paint(image, canvas, ink))
    for cell, at in letters:
        stamp(image, typeset(font, rng.choice(["X", "V"])), cell, 2 * radius, ink, at)
    return cover


def draw_marks(rng, image, font):
    """One kind of mark other than cages. Returns its cover."""
    kind, ground = rng.random(), np.median(image[::9, ::9], (0, 1))
    if kind < 0.35:
        gap = rng.choice([0, 0, 0.08])
        return draw_diagonals(image, rng.uniform(0.015, 0.06), some_ink(rng, image, 0.7), gap=gap)
    if kind < 0.7:
        width = rng.uniform(0.03, 0.09) if rng.random() < 0.4 else rng.uniform(0.12, 0.33)
        colour = ground + (some_ink(rng, image, 0) - ground) * rng.uniform(0.18, 0.7 if width < 0.1 else 0.4)
        return draw_paths(rng, image, width, colour)
    return draw_signs(rng, image, font)
