"""Whole boards, drawn as a newspaper would, in a style that is picked at random. `screens` draws an app's."""

import colorsys
from typing import NamedTuple

import cv2
import numpy as np

from tests.training.glyphs import distorted, from_mnist, penned, typeset

CELL, BORDER = 56, 28
SIDE = 9 * CELL + 2 * BORDER
LINES = BORDER + CELL * np.arange(10)
CROSSINGS = np.stack(np.meshgrid(LINES, LINES), -1).astype(np.float32)
ODD_BOXES = [(cell // 27 + cell % 9 // 3) % 2 for cell in range(81)]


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
        self.slant, self.height, self.pen = rng.normal(0.08, 0.13), rng.uniform(0.44, 0.82), int(rng.integers(4, 15))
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
            np.clip(self.height * rng.normal(1, 0.1), 0.4, 0.96),
            np.clip(rng.normal(0.5, 0.06, 2), 0.35, 0.65),
        )
        stamp(image, self.glyph(digit), cell, height, self.colour, at, opacity=rng.uniform(0.75, 1))

    def ring(self, image, cell, at, radius):
        middle = np.add(corner_of(cell), np.multiply(at, CELL)).astype(int).tolist()
        axes = (CELL * radius * self.rng.uniform(0.85, 1.05, 2)).astype(int).tolist()
        cv2.ellipse(image, middle, axes, self.rng.uniform(0, 360), 0, self.rng.uniform(310, 360), self.colour, 1)

    def mark(self, image, cell, most=4):
        rng = self.rng
        digits, height = some_digits(rng, most), rng.uniform(0.16, 0.33)
        y, x = rng.choice([0.2, 0.2, 0.25, 0.8, 0.5 if len(digits) > 1 and most > 2 else 0.2]), rng.uniform(0.15, 0.3)
        if len(digits) > 1 and most > 2 and rng.random() < 0.3:  # several together may be written large
            height, y = rng.uniform(0.3, 0.44), rng.uniform(0.25, 0.5)
        if len(digits) == 1 and most > 2 and rng.random() < 0.2:  # a small one alone, in the middle
            (x, y), height = rng.normal(0.5, 0.06, 2), rng.uniform(0.16, 0.26)
        elif len(digits) == 1:
            x = rng.choice([x, 1 - x])
        for number, digit in enumerate(digits):
            at = min(0.88, x + number * min(height * 0.75, 0.66 / max(1, len(digits) - 1))), y + rng.normal(0, 0.02)
            stamp(image, self.glyph(digit), cell, height, self.colour, at)
            if height < 0.27 and rng.random() < 0.06:
                self.ring(image, cell, at, 0.7 * height)


def texture(rng, strength):
    """Clouds, grain or streaks to add to a board, as of marble, wood or a wallpaper. `strength` is in grey levels."""
    total = np.zeros((SIDE, SIDE, 3), np.float32)
    streak = rng.choice([1, 1, 6])
    for size in (5, 14, 40, 110):
        noise = rng.standard_normal((max(2, size // streak), size, 3), np.float32)
        noise = 0.8 * noise[..., :1] + 0.3 * noise
        total += rng.uniform(0.1, 0.7) * cv2.resize(noise, (SIDE, SIDE))
    return strength * total


def type_size(rng):
    """The height of printed digits, in cells, and how much they are widened. Large print nearly fills its cells."""
    height = rng.uniform(0.74, 0.9) if rng.random() < 0.13 else rng.uniform(0.34, 0.74)
    stretch = rng.uniform(0.65, 1.5) if rng.random() < 0.2 else rng.uniform(0.88, 1.12)
    return height, stretch


def _show_through(rng, image, font, ink):
    """Text from the other side of the page, or the puzzle on the next page or, in reverse, on the back."""
    if rng.random() < 0.4:
        opacity = rng.uniform(0.03, 0.14)
        for cell in rng.choice(81, 40):
            text = typeset(font, rng.choice(list("aegRS2358")))[:, ::-1]
            stamp(image, text.copy(), cell, rng.uniform(0.2, 0.7), ink, rng.uniform(0.2, 0.8, 2), opacity=opacity)
    if rng.random() < 0.3:
        facing, size, at = rng.choice([1, -1]), rng.uniform(0.4, 0.7), rng.normal(0.5, 0.07, 2).clip(0.35, 0.65)
        opacity = rng.uniform(0.02, 0.07 if facing == 1 else 0.17)
        for cell in rng.choice(81, 30, replace=False):
            digit = typeset(font, str(rng.integers(1, 10)))[:, ::facing].copy()
            stamp(image, digit, cell, size, ink, at, opacity=opacity)


def on_paper(rng, sources, givens, entries):
    """Both grids are 81 digits, with 0 for a blank. Entries are handwritten."""
    paper = tint(rng, (0.8, 1), (0, 0.25))
    ink = tint(rng, (0, 0.25), (0, 0.5)) if rng.random() < 0.85 else tint(rng, (0.3, 0.8), (0.6, 1))
    image, font, writer = np.full((SIDE, SIDE, 3), paper, np.float32), rng.choice(sources.fonts), Writer(rng, sources)
    shaded = [np.zeros(81), np.zeros(81), np.zeros(81), ODD_BOXES, givens, rng.random(81) < 0.15][rng.integers(6)]
    shade = paper * tint(rng, (0.65, 0.95), (0, 0.35)) / 255
    for cell in np.flatnonzero(shaded):
        fill(image, cell, shade)
    if rng.random() < 0.15:
        image += texture(rng, rng.uniform(3, 12))
    _show_through(rng, image, font, ink)
    unruled, thick = image.copy(), rng.integers(2, 7)
    rule(image, rng.integers(1, 3), thick, ink + (paper - ink) * rng.uniform(0, 0.5), ink)
    if rng.random() < 0.08:  # the thin lines are dotted
        gaps = np.add(*np.indices((SIDE, SIDE))) // rng.integers(2, 6) % 2 == 0
        image[gaps] = unruled[gaps]
        rule(image, 0, thick, ink, ink)
    height, stretch = type_size(rng)
    at = rng.normal(0.5, 0.035 if height < 0.74 else 0.015, 2)
    marked, ringed = rng.choice([0, 0, 0.2, 0.6]), rng.choice([0, 0, 0, 0, 0.08])
    for cell, (given, entry) in enumerate(zip(givens, entries, strict=True)):
        if given:
            stamp(image, typeset(font, str(given)), cell, height, ink, at, stretch)
        elif entry:
            writer.write(image, cell, entry)
        if not given and rng.random() < marked * (0.25 if entry else 1):
            writer.mark(image, cell, 2 if entry else 4)
        if rng.random() < ringed:
            writer.ring(image, cell, (0.5, 0.5), rng.uniform(0.4, 0.48))
    return image


def clutter(rng, sources):
    """A board that is no Sudoku: letters, long numbers and blocks, as in a crossword, a calendar or a table."""
    image, font = np.full((SIDE, SIDE, 3), 240, np.float32), rng.choice(sources.fonts)
    rule(image, 1, rng.integers(1, 5), 60, 30)
    is_numbers = rng.random() < 0.4
    for cell in range(81):
        text = str(rng.integers(10, 100)) if is_numbers else rng.choice(list("ACDEFHKLMNPRTUVWXYaehkmnrw"))
        stamp(image, typeset(font, text), cell, rng.uniform(0.42, 0.6), (20, 20, 20))
    return image if rng.random() < 0.7 else 255 - image


def _shaken(rng, image):
    """Smeared along a line, as by a hand that moves."""
    kernel, reach = np.zeros((11, 11), np.float32), rng.uniform(-4, 4, 2)
    cv2.line(kernel, np.int32(5.5 - reach).tolist(), np.int32(5.5 + reach).tolist(), 1)
    return cv2.filter2D(image, -1, kernel / kernel.sum())


def _jagged(rng, image):
    """Tilted with no smoothing and then straightened, so that thin lines break into steps and dashes."""
    edge = len(image) // 6
    padded = cv2.copyMakeBorder(image, edge, edge, edge, edge, cv2.BORDER_REPLICATE)
    size = padded.shape[:2]
    tilt = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), rng.uniform(-20, 20), rng.uniform(0.75, 1))
    tilted = cv2.warpAffine(padded, tilt, size, flags=cv2.INTER_NEAREST)
    return cv2.warpAffine(tilted, tilt, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)[edge:-edge, edge:-edge]


def _moire(rng, side):
    """The ripples of a screen in a photo, as a factor for each pixel."""
    ys, xs = np.indices((side, side), np.float32)
    across, down = rng.uniform(-0.9, 0.9, 2).tolist()
    return 1 + float(rng.uniform(0.02, 0.1)) * np.sin(across * xs + down * ys + xs * ys / 4000)


def photographed(rng, image, is_paper=True, has_small_print=False):
    """Shrunk, blurred, shadowed, grainy and compressed, at the same size as before. Small print stays legible."""
    image, side = np.float32(image), len(image)
    if is_paper:
        light = cv2.resize(rng.uniform(0.55, 1.05, (3, 3)).astype(np.float32), (side, side))
        if rng.random() < 0.3:
            shadow = cv2.resize(
                rng.normal(0, 1, (3, 3)).astype(np.float32), (side, side), interpolation=cv2.INTER_CUBIC
            )
            light *= 1 - rng.uniform(0.2, 0.55) * np.clip(shadow * rng.uniform(3, 40), 0, 1)
        image = (image * rng.uniform(0.6, 1) + rng.uniform(0, 50)) * light[..., None]
        across, down = rng.uniform(0.2, 1.4, 2) ** 2 + 0.2
        way = rng.random()
        if has_small_print:
            across, down = across / 2, down / 2
        elif way < 0.1:
            image, across, down = _shaken(rng, image), 0.6, 0.6
        elif way < 0.17:  # out of focus
            across = down = rng.uniform(2, 3)
        image = cv2.GaussianBlur(image, (0, 0), across, sigmaY=down)
    small = int(side * min(1, rng.uniform(0.55 if has_small_print else 0.3, 1.3)))
    image = cv2.resize(image, (small, small), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.15:
        image = _jagged(rng, image)
    if is_paper and rng.random() < 0.05:
        image *= _moire(rng, small)[..., None]
    if rng.random() < 0.12:  # sharpened, as phones and scanners do
        image += rng.uniform(0.5, 2) * (image - cv2.GaussianBlur(image, (0, 0), 1.5))
    if is_paper:
        image += rng.standard_normal((small, small, 1), np.float32) * rng.uniform(0, 6)
    image = np.clip(image, 0, 255).astype(np.uint8)
    if is_paper or rng.random() < 0.4:
        image = cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(25, 95))])[1], 1)
    return cv2.resize(image, (side, side))
