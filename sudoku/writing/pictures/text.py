"""Sentences as lines of labels."""

import textwrap
from collections.abc import Iterable, Sequence

from sudoku.writing.pictures.shapes import Label, Point

LETTER_WIDTH, LEADING = 0.54, 1.3  # a letter's average width and a line's height, over the font's size
HANGING = "\N{NO-BREAK SPACE}" * 2  # an indent that SVG keeps


def wrapped(sentences: Iterable[str], width: float, size: float, indent: str = "") -> list[str]:
    """Each sentence starts a line, and its further lines start with the indent."""
    wrapper = textwrap.TextWrapper(int(width / LETTER_WIDTH / size), subsequent_indent=indent, break_on_hyphens=False)
    return [line for sentence in sentences for line in wrapper.wrap(sentence.strip())]


def height_of(lines: Sequence[str], size: float) -> float:
    return len(lines) * LEADING * size


def paragraph(lines: Sequence[str], corner: Point, size: float) -> list[Label]:
    left, top = corner
    return [
        Label((left, top + number * LEADING * size), line, size, anchor="start") for number, line in enumerate(lines, 1)
    ]
