"""Whole boards, drawn as a newspaper or an app would, in a style that is picked at random."""

import colorsys
from typing import NamedTuple

import cv2
import numpy as np

from tests.training.glyphs import distorted, from_mnist, penned, typeset

CELL, BORDER = 56, 28
SIDE = 9 * CELL + 2 * BORDER
LINES = BORDER + CELL * np.arange(10)
CROSSINGS = np.stack(np.meshgrid(LINES, LINES), -1).astype(np.float32)


class Sources(NamedTuple):
    fonts: list  # paths
    hand_fonts: list = ()
    mnist: dict | None = None  # for each digit, arrays of shape (28, 28)


def tint(rng, value, saturation):
    return np.array(colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))) * 255


def corner_of(cell):
    return BORDER + CELL * (cell % 9), BORDER + CELL * (cell // 9)


def stamp(image, mask, cell, height, colour, at=(0.5, 0.5), stretch=1.0, opacity=1.0):
    """Put a mask's middle at a point of a cell. Its height and the point are in cells."""
    rows = max(3, round(height * CELL))
    columns = int(np.clip(round(rows * stretch * mask.shape[1] / mask.shape[0]), 1, CELL))
    alpha = cv2.resize(mask, (columns, rows), interpolation=cv2.INTER_AREA)[..., None] * opacity
    left, top = np.add(corner_of(cell), np.multiply(at, CELL) - (columns / 2, rows / 2)).round().astype(int)
    part = image[top : top + rows, left : left + columns]
    part += alpha * (np.float32(colour) - part)


def fill(image, cell, colour, inset=0):
    left, top = corner_of(cell)
    image[top + inset : top + CELL - inset, left + inset : left + CELL - inset] = colour


def rule(image, thin, thick, thin_colour, thick_colour, has_frame=True):
    for numbers, width, colour in (((1, 2, 4, 5, 7, 8), thin, thin_colour), ((3, 6, 0, 9), thick, thick_colour)):
        for number in numbers if has_frame or len(numbers) > 4 else numbers[:2]:
            band = slice(LINES[number] - width // 2, LINES[number] - width // 2 + width)
            image[band, BORDER : SIDE - BORDER] = image[BORDER : SIDE - BORDER, band] = colour


def some_digits(rng, most):
    return np.sort(rng.choice(9, rng.integers(1, most + 1), replace=False)) + 1


class Writer:
    """One person's handwriting."""

    def __init__(self, rng, sources):
        self.rng, self.sources = rng, sources
        self.slant, self.height, self.pen = rng.normal(0.08, 0.13), rng.uniform(0.48, 0.78), int(rng.integers(5, 13))
        inks = [(30, 40, 150), (25, 25, 35), (90, 90, 95), (130, 130, 135), (170, 30, 40), (50, 80, 190), (20, 110, 60)]
        self.colour = inks[rng.choice(7, p=[0.25, 0.2, 0.2, 0.15, 0.05, 0.12, 0.03])]

    def glyph(self, digit):
        rng, way = self.rng, self.rng.random()
        if self.sources.mnist and way < 0.45:
            mask = from_mnist(rng, self.sources.mnist[digit][rng.integers(len(self.sources.mnist[digit]))])
        elif self.sources.hand_fonts and way < 0.55:
            mask = typeset(rng.choice(self.sources.hand_fonts), str(digit))
        else:
            mask = penned(rng, digit, self.pen)
        return distorted(rng, mask, self.slant)

    def write(self, image, cell, digit):
        rng = self.rng
        if rng.random() < 0.08:  # over something that was rubbed out
            stamp(
                image, self.glyph(rng.integers(1, 10)), cell, self.height, self.colour, opacity=rng.uniform(0.05, 0.2)
            )
        height, at = (
            np.clip(self.height * rng.normal(1, 0.1), 0.42, 0.92),
            np.clip(rng.normal(0.5, 0.06, 2), 0.35, 0.65),
        )
        stamp(image, self.glyph(digit), cell, height, self.colour, at, opacity=rng.uniform(0.75, 1))

    def mark(self, image, cell, most=4):
        rng = self.rng
        digits, height = some_digits(rng, most), rng.uniform(0.16, 0.33)
        y, x = rng.choice([0.2, 0.2, 0.25, 0.8, 0.5 if len(digits) > 1 and most > 2 else 0.2]), rng.uniform(0.15, 0.3)
        if len(digits) > 1 and most > 2 and rng.random() < 0.3:  # several together may be written large
            height, y = rng.uniform(0.3, 0.44), rng.uniform(0.25, 0.5)
        x = rng.choice([x, 1 - x]) if len(digits) == 1 else x
        for number, digit in enumerate(digits):
            at = min(0.88, x + number * min(height * 0.75, 0.66 / max(1, len(digits) - 1))), y + rng.normal(0, 0.02)
            stamp(image, self.glyph(digit), cell, height, self.colour, at)


def on_paper(rng, sources, givens, entries):
    """Both grids are 81 digits, with 0 for a blank. Entries are handwritten."""
    paper = tint(rng, (0.8, 1), (0, 0.25))
    ink = tint(rng, (0, 0.25), (0, 0.5)) if rng.random() < 0.85 else tint(rng, (0.3, 0.8), (0.6, 1))
    image, font, writer = np.full((SIDE, SIDE, 3), paper, np.float32), rng.choice(sources.fonts), Writer(rng, sources)
    boxes = [(cell // 27 + cell % 9 // 3) % 2 for cell in range(81)]
    shaded = [np.zeros(81), np.zeros(81), np.zeros(81), boxes, givens, rng.random(81) < 0.15][rng.integers(6)]
    shade = paper * tint(rng, (0.65, 0.95), (0, 0.35)) / 255
    for cell in np.flatnonzero(shaded):
        fill(image, cell, shade)
    if rng.random() < 0.4:  # the other side of the page shows through
        opacity = rng.uniform(0.03, 0.14)
        for cell in rng.choice(81, 40):
            text = typeset(font, rng.choice(list("aegRS2358")))[:, ::-1]
            stamp(image, text.copy(), cell, rng.uniform(0.2, 0.7), ink, rng.uniform(0.2, 0.8, 2), opacity=opacity)
    if rng.random() < 0.3:  # and so does the puzzle on the next page, or in reverse the one on the back
        facing, size, at = rng.choice([1, -1]), rng.uniform(0.4, 0.7), rng.normal(0.5, 0.07, 2).clip(0.35, 0.65)
        opacity = rng.uniform(0.02, 0.07 if facing == 1 else 0.17)
        for cell in rng.choice(81, 30, replace=False):
            digit = typeset(font, str(rng.integers(1, 10)))[:, ::facing].copy()
            stamp(image, digit, cell, size, ink, at, opacity=opacity)
    rule(image, rng.integers(1, 3), rng.integers(2, 7), ink + (paper - ink) * rng.uniform(0, 0.5), ink)
    height, stretch, at = rng.uniform(0.36, 0.76), rng.uniform(0.85, 1.15), rng.normal(0.5, 0.035, 2)
    marked = rng.choice([0, 0, 0.2, 0.6])
    for cell, (given, entry) in enumerate(zip(givens, entries, strict=True)):
        if given:
            stamp(image, typeset(font, str(given)), cell, height, ink, at, stretch)
        elif entry:
            writer.write(image, cell, entry)
        if not given and rng.random() < marked * (0.25 if entry else 1):
            writer.mark(image, cell, 2 if entry else 4)
    return image


def on_screen(rng, sources, givens, entries, is_small=False):
    """Entries are in another colour."""
    is_dark, font = rng.random() < 0.4, rng.choice(sources.fonts)

    def shade(value, saturation):
        return tint(rng, (1.05 - value[1], 1.05 - value[0]) if is_dark else value, saturation)

    ground, ink = (
        shade((0.85, 1), (0, 0.3)) if rng.random() < 0.6 else np.full(3, 255 * (not is_dark)),
        shade((0.05, 0.4), (0, 0.3)),
    )
    accent = tint(rng, (0.75, 1), (0.3, 0.7)) if is_dark else tint(rng, (0.45, 0.9), (0.6, 1))
    accent = accent if rng.random() < 0.85 else (ink + ground) / 2
    image, chosen = np.full((SIDE, SIDE, 3), ground, np.float32), rng.integers(81)
    digits, inks = np.maximum(givens, entries), np.where(np.array(givens)[:, None], ink, accent)
    lit = [cell // 9 == chosen // 9 or cell % 9 == chosen % 9 for cell in range(81)]
    for cells in (givens, [(cell // 27 + cell % 9 // 3) % 2 for cell in range(81)], lit, rng.random(81) < 0.1):
        colour = ground + (tint(rng, (0.4, 1), (0, 1)) - ground) * rng.uniform(0.1, 0.55)
        for cell in np.flatnonzero(cells) if rng.random() < 0.35 else ():
            fill(image, cell, colour)
    line = ground + (ink - ground) * rng.uniform(0.08, 1)
    line = line if rng.random() < 0.8 else tint(rng, (0.1, 1), (0, 0.6))
    gap = rng.choice([0, 1, 1, 1, 2, 2, 3, 5, 7])
    rule(image, gap, gap + rng.integers(0, 5), line, line if rng.random() < 0.5 else ink, rng.random() < 0.85)
    height, at = rng.uniform(0.21, 0.4) if is_small else rng.uniform(0.32, 0.74), rng.normal(0.5, (0.015, 0.035))
    if rng.random() < 0.15:
        _highlight(
            rng, image, np.flatnonzero(givens), inks.copy(), ground, ground + (ink - ground) * rng.uniform(0.08, 0.25)
        )
    _highlight(rng, image, {chosen, *np.flatnonzero(digits == rng.integers(1, 10))}, inks, ground, accent)
    marked, small = rng.choice([0, 0.2, 0.9]), min(0.18 if is_small else 0.26, height * rng.uniform(0.3, 0.62))
    spread, mark_ink, is_row = (
        rng.uniform(0.24, 0.33),
        rng.choice([ink, accent, (ink + ground) / 2]),
        rng.random() < 0.2,
    )
    for cell, digit in enumerate(digits):
        if digit:
            stamp(image, typeset(font, str(digit)), cell, height, inks[cell], at)
        elif rng.random() < marked and is_row:
            stamp(image, typeset(font, "".join(map(str, some_digits(rng, 5)))), cell, small, mark_ink)
        elif marked and rng.random() < marked:
            for mark in some_digits(rng, rng.choice([2, 4, 9])):
                place = 0.5 + spread * ((mark - 1) % 3 - 1), 0.5 + spread * ((mark - 1) // 3 - 1)
                stamp(image, typeset(font, str(mark)), cell, small, mark_ink, place)
    return image


def _highlight(rng, image, cells, inks, ground, accent):
    """A disc, a ring, a tile or a frame. On a solid one, the digit takes the background's colour."""
    style, radius, colour = rng.integers(7), int(CELL * rng.uniform(0.38, 0.5)), accent.tolist()
    is_solid = rng.random() < 0.5
    wash = colour if is_solid else (ground + (tint(rng, (0.5, 1), (0.3, 1)) - ground) * rng.uniform(0.25, 0.6)).tolist()
    for cell in cells:
        left, top = corner_of(cell)
        middle = left + CELL // 2, top + CELL // 2
        if style == 0:
            cv2.circle(image, middle, radius, wash, -1)
        elif style == 1:
            fill(image, cell, wash, CELL // 2 - radius)
        elif style == 2:
            cv2.circle(image, middle, radius, colour, 2)
        elif style == 3:
            cv2.rectangle(image, np.subtract(middle, radius).tolist(), np.add(middle, radius).tolist(), colour, 3)
        if style < 2 and is_solid:
            inks[cell] = ground


def clutter(rng, sources):
    """A board that is no Sudoku: letters, long numbers and blocks, as in a crossword, a calendar or a table."""
    image, font = np.full((SIDE, SIDE, 3), 240, np.float32), rng.choice(sources.fonts)
    rule(image, 1, rng.integers(1, 5), 60, 30)
    is_numbers = rng.random() < 0.4
    for cell in range(81):
        text = str(rng.integers(10, 100)) if is_numbers else rng.choice(list("ACDEFHKLMNPRTUVWXYaehkmnrw"))
        stamp(image, typeset(font, text), cell, rng.uniform(0.42, 0.6), (20, 20, 20))
    return image if rng.random() < 0.7 else 255 - image


def caged(rng, image, font):
    """A killer Sudoku: pairs and runs of cells get a dashed outline, and a sum in its corner."""
    ink = np.full(3, 20.0 if image.mean() > 110 else 235.0)
    ink, inset, dash = ink + (image.mean((0, 1)) - ink) * rng.uniform(0, 0.55), rng.integers(3, 7), rng.integers(2, 5)
    outline, cages = np.zeros((SIDE, SIDE), bool), np.arange(81)
    for cell in range(81):
        if joined := [other for other in (cell - 9, cell - 1 if cell % 9 else -1) if other >= 0 and rng.random() < 0.4]:
            cages[cell] = cages[joined[0]]
    for cage in set(cages):
        area = np.pad(np.kron((cages == cage).reshape(9, 9), np.ones((CELL, CELL))), BORDER).astype(np.uint8)
        inner = cv2.erode(area, np.ones((2 * inset + 1,) * 2, np.uint8))
        outline |= inner > cv2.erode(inner, np.ones((3, 3), np.uint8))
        at = rng.normal(0.23, 0.01), 0.2
        stamp(image, typeset(font, str(rng.integers(3, 30))), cage, rng.uniform(0.15, 0.2), ink, at)
    image[outline & (np.add(*np.indices(outline.shape)) // dash % 2 == 0)] = ink
    return image


def photographed(rng, image, is_paper=True):
    """Shrunk, blurred, shadowed, grainy and compressed, at the same size as before."""
    image, side = np.float32(image), len(image)
    if is_paper:
        light = cv2.resize(rng.uniform(0.55, 1.05, (3, 3)).astype(np.float32), (side, side))
        if rng.random() < 0.3:
            shadow = cv2.resize(
                rng.normal(0, 1, (3, 3)).astype(np.float32), (side, side), interpolation=cv2.INTER_CUBIC
            )
            light *= 1 - rng.uniform(0.2, 0.55) * np.clip(shadow * rng.uniform(3, 40), 0, 1)
        image = (image * rng.uniform(0.6, 1) + rng.uniform(0, 50)) * light[..., None]
        image = cv2.GaussianBlur(
            image, (0, 0), rng.uniform(0.2, 1.4) ** 2 + 0.2, sigmaY=rng.uniform(0.2, 1.4) ** 2 + 0.2
        )
    small = int(side * min(1, rng.uniform(0.33, 1.3)))
    image = cv2.resize(image, (small, small), interpolation=cv2.INTER_AREA)
    if is_paper:
        image += rng.standard_normal((small, small, 1), np.float32) * rng.uniform(0, 6)
    image = np.clip(image, 0, 255).astype(np.uint8)
    if is_paper or rng.random() < 0.4:
        image = cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95))])[1], 1)
    return cv2.resize(image, (side, side))
