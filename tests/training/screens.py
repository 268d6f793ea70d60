"""Whole boards, drawn as an app would, in a theme that is picked at random."""

from typing import NamedTuple

import cv2
import numpy as np

from tests.training.boards import (
    CELL,
    ODD_BOXES,
    SIDE,
    corner_of,
    fill,
    rule,
    some_digits,
    stamp,
    texture,
    tint,
    type_size,
)
from tests.training.glyphs import typeset

CORNERS = [(0.18, 0.2), (0.82, 0.2), (0.18, 0.8), (0.82, 0.8), (0.5, 0.2), (0.5, 0.8)]


class Theme(NamedTuple):
    ground: np.ndarray
    ink: np.ndarray  # of the givens
    accent: np.ndarray  # of the entries


def some_theme(rng):
    is_dark = rng.random() < 0.4

    def shade(value, saturation):
        return tint(rng, (1.05 - value[1], 1.05 - value[0]) if is_dark else value, saturation)

    def strong_colour():
        return tint(rng, (0.75, 1), (0.3, 0.7)) if is_dark else tint(rng, (0.45, 0.9), (0.6, 1))

    ground = shade((0.78, 1), (0, 0.4)) if rng.random() < 0.6 else np.full(3, 0.0 if is_dark else 255.0)
    ink = shade((0.05, 0.4), (0, 0.3)) if rng.random() < 0.85 else strong_colour()
    accent = strong_colour() if rng.random() < 0.8 else ground + (ink - ground) * rng.uniform(0.45, 0.7)
    return Theme(ground, ink, accent)


def on_screen(rng, sources, givens, entries, is_small=False):
    """Entries are in another colour, and at times in another font."""
    theme, chosen = some_theme(rng), rng.integers(81)
    image = _empty_board(rng, theme, givens, chosen)
    digits, inks = np.maximum(givens, entries), np.where(np.array(givens)[:, None], theme.ink, theme.accent)
    if rng.random() < 0.15:
        pale = theme.ground + (theme.ink - theme.ground) * rng.uniform(0.08, 0.25)
        _highlight(rng, image, np.flatnonzero(givens), inks.copy(), theme.ground, pale)
    elif rng.random() < 0.12:
        strong = theme.ground + (theme.ink - theme.ground) * rng.uniform(0.3, 1)
        _highlight(rng, image, np.flatnonzero(givens), inks, theme.ground, strong)
    _highlight(rng, image, {chosen, *np.flatnonzero(digits == rng.integers(1, 10))}, inks, theme.ground, theme.accent)
    if rng.random() < 0.08:  # the cursor's row and column, with the digits on them in the background's colour
        for cell in (cell for cell in range(81) if cell // 9 == chosen // 9 or cell % 9 == chosen % 9):
            fill(image, cell, (theme.ground + theme.ink) / 2, 1)
            inks[cell] = theme.ground
    if rng.random() < 0.3:
        _show_clashes(rng, image, rng.choice(np.flatnonzero(digits), 5), inks)
    height, stretch = (rng.uniform(0.21, 0.4), 1) if is_small else type_size(rng)
    at = rng.normal(0.5, (0.015, 0.035 if height < 0.74 else 0.015))
    font = rng.choice(sources.fonts)
    entry_font = font if rng.random() < 0.6 else rng.choice(sources.fonts)
    shadow = rng.uniform(0.02, 0.05) if rng.random() < 0.08 else 0
    for cell in np.flatnonzero(digits):
        glyph = typeset(font if givens[cell] else entry_font, str(digits[cell]))
        if shadow:
            stamp(image, glyph, cell, height, (60, 60, 60), at + shadow, stretch, opacity=0.4)
        stamp(image, glyph, cell, height, inks[cell], at, stretch)
    mark_height = min(0.18 if is_small else 0.28, height * rng.uniform(0.3, 0.66))
    _pencil_marks(rng, image, np.flatnonzero(digits == 0), theme, font, mark_height)
    if rng.random() < 0.04:  # a dot stands for a blank
        for cell in np.flatnonzero(digits == 0):
            stamp(image, typeset(font, "."), cell, 0.08, theme.ink, (0.5, rng.uniform(0.5, 0.7)))
    return image


def _empty_board(rng, theme, givens, chosen):
    ground, ink, _ = theme
    image = np.full((SIDE, SIDE, 3), ground, np.float32)
    lit = [cell // 9 == chosen // 9 or cell % 9 == chosen % 9 for cell in range(81)]
    for cells in (givens, ODD_BOXES, lit, rng.random(81) < 0.1):
        if rng.random() < 0.35:
            colour = ground + (tint(rng, (0.4, 1), (0, 1)) - ground) * rng.uniform(0.1, 0.55)
            for cell in np.flatnonzero(cells):
                fill(image, cell, colour)
    if rng.random() < 0.18:
        image += texture(rng, rng.uniform(5, 28))
    line = ground + (ink - ground) * rng.uniform(0.08, 1) if rng.random() < 0.8 else tint(rng, (0.1, 1), (0, 0.6))
    gap = rng.choice([0, 1, 1, 1, 2, 2, 3, 5, 7])
    rule(image, gap, gap + rng.integers(0, 5), line, line if rng.random() < 0.5 else ink, rng.random() < 0.85)
    return image.clip(0, 255)


def _highlight(rng, image, cells, inks, ground, accent):
    """A disc, a ring, a tile or a frame. On a solid one, the digit takes the background's colour."""
    style = rng.choice(["disc", "tile", "ring", "frame", "none"], p=[0.2, 0.25, 0.12, 0.13, 0.3])
    radius, colour, is_solid = int(CELL * rng.uniform(0.38, 0.5)), accent.tolist(), rng.random() < 0.5
    wash = colour if is_solid else (ground + (tint(rng, (0.5, 1), (0.3, 1)) - ground) * rng.uniform(0.25, 0.6)).tolist()
    for cell in cells:
        left, top = corner_of(cell)
        middle = left + CELL // 2, top + CELL // 2
        if style == "disc":
            cv2.circle(image, middle, radius, wash, -1)
        elif style == "tile":
            fill(image, cell, wash, CELL // 2 - radius)
        elif style == "ring":
            cv2.circle(image, middle, radius, colour, 2)
        elif style == "frame":
            cv2.rectangle(image, np.subtract(middle, radius).tolist(), np.add(middle, radius).tolist(), colour, 3)
        if style in ("disc", "tile") and is_solid:
            inks[cell] = ground


def _show_clashes(rng, image, cells, inks):
    """In red ink, on a red tile, or with a red dot in a corner."""
    style = rng.choice(["ink", "tile", "dot"], p=[0.4, 0.45, 0.15])
    red = np.array([rng.uniform(140, 255), *np.full(2, rng.uniform(10, 110))])
    for cell in cells:
        if style == "ink":
            inks[cell] = red
        elif style == "tile":
            fill(image, cell, red, 1)
        else:
            cv2.circle(image, np.add(corner_of(cell), CELL - 11).tolist(), 6, red.tolist(), -1)


def _pencil_marks(rng, image, blanks, theme, font, height):
    """Each in its own ninth of the cell, or in a row across its middle, or in its corners. Some digits are circled."""
    share, spread = rng.choice([0, 0.25, 0.9]), rng.uniform(0.24, 0.33)
    layout = rng.choice(["ninths", "middle", "corners", "both"], p=[0.5, 0.25, 0.1, 0.15])
    ink = rng.choice([theme.ink, theme.accent, (theme.ink + theme.ground) / 2])
    circled = some_digits(rng, 5) if rng.random() < 0.45 else ()
    disc = rng.choice([theme.accent, (theme.accent + theme.ground) / 2, (theme.ink + theme.ground) / 2])
    radius, thickness = round(CELL * min(0.2, height * rng.uniform(0.7, 1))), rng.choice([-1, -1, -1, 1])
    circled_ink = theme.ground if thickness < 0 and rng.random() < 0.6 else ink
    for cell in blanks[rng.random(len(blanks)) < share]:
        own_layout = rng.choice(["middle", "corners"]) if layout == "both" else layout
        marks = some_digits(rng, rng.choice([2, 4, 9 if own_layout == "ninths" else 5]))
        for number, mark in enumerate(marks):
            if own_layout == "ninths":
                place = 0.5 + spread * ((mark - 1) % 3 - 1), 0.5 + spread * ((mark - 1) // 3 - 1)
            elif own_layout == "middle":
                place = 0.5 + (number - (len(marks) - 1) / 2) * min(0.78 * height, 0.9 / len(marks)), 0.5
            else:
                place = CORNERS[number]
            if mark in circled:
                middle = np.add(corner_of(cell), np.multiply(place, CELL)).round().astype(int).tolist()
                cv2.circle(image, middle, radius, disc.tolist(), int(thickness))
            stamp(image, typeset(font, str(mark)), cell, height, circled_ink if mark in circled else ink, place)
