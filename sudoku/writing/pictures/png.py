"""Shapes as PNG, drawn by Pillow in the font that comes with ReportLab."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import cycle, pairwise
from math import dist
from typing import BinaryIO

from PIL import Image, ImageDraw, ImageFont

from sudoku.writing.pictures.shapes import BLACK, WHITE, Figure, Patch, Point, Stroke

PIXELS_PER_POINT, SMOOTHING = 3, 3  # Pillow's lines are jagged, so they are drawn larger and shrunk
SCALE = PIXELS_PER_POINT * SMOOTHING
ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


@cache
def _font(size: float, is_bold: bool) -> ImageFont.FreeTypeFont:
    with (files("reportlab") / "fonts" / ("VeraBd.ttf" if is_bold else "Vera.ttf")).open("rb") as file:
        return ImageFont.truetype(file, round(size * SCALE))  # type: ignore[arg-type]


def _dashes(stroke: Stroke) -> Iterator[list[Point]]:
    """The parts of a stroke that are drawn."""
    lengths, is_drawn, part = cycle(stroke.pen.dashes or (float("inf"),)), True, [stroke.points[0]]
    left = next(lengths)
    for start, end in pairwise(stroke.points):
        while (length := dist(start, end)) > left:
            start = start[0] + (end[0] - start[0]) * left / length, start[1] + (end[1] - start[1]) * left / length
            if is_drawn:
                yield [*part, start]
            left, is_drawn, part = next(lengths), not is_drawn, [start]
        left -= length
        part.append(end)
    if is_drawn:
        yield part


def write_png(file: BinaryIO, figure: Figure) -> None:
    image = Image.new("RGB", (round(figure.width * SCALE), round(figure.height * SCALE)), WHITE)
    canvas = ImageDraw.Draw(image)
    for shape in figure.shapes:
        if isinstance(shape, Patch):
            (x, y), side, colour = shape
            canvas.rectangle([SCALE * length for length in (x, y, x + side, y + side)], colour)
        elif isinstance(shape, Stroke):
            for part in _dashes(shape):
                points = [(SCALE * x, SCALE * y) for x, y in part]
                canvas.line(points, shape.pen.colour, round(SCALE * shape.pen.width), joint="curve")
        else:
            (x, y), text, size, is_bold, anchor = shape
            canvas.text((SCALE * x, SCALE * y), text, BLACK, _font(size, is_bold), ANCHORS[anchor])
    image.reduce(SMOOTHING).save(file, "PNG")
