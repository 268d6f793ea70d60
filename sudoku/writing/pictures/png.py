"""Shapes as PNG, drawn by Pillow."""

from collections.abc import Iterator
from functools import cache
from itertools import cycle, pairwise
from math import dist
from typing import BinaryIO

from PIL import Image, ImageDraw, ImageFont

from sudoku.writing.pictures.fonts import BOLD, PLAIN, font_file
from sudoku.writing.pictures.shapes import WHITE, Disc, Figure, Label, Patch, Point, Polygon, Shape, Stroke, placed

PIXELS_PER_POINT, SMOOTHING = 3, 3  # Pillow's lines are jagged, so they are drawn larger and shrunk
SCALE = PIXELS_PER_POINT * SMOOTHING
ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}


@cache
def _font(size: float, is_bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(font_file(BOLD if is_bold else PLAIN), round(size))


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
        _draw(canvas, placed(shape, (0, 0), SCALE))
    image.reduce(SMOOTHING).save(file, "PNG")


def _draw(canvas: ImageDraw.ImageDraw, shape: Shape) -> None:
    """The shape is measured in pixels."""
    match shape:
        case Patch((x, y), side, colour):
            canvas.rectangle((x, y, x + side, y + side), colour)
        case Disc((x, y), radius, colour):
            canvas.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
        case Polygon(points, colour):
            canvas.polygon(points, colour)
        case Stroke(points, pen):
            for part in _dashes(shape):
                canvas.line(part, pen.colour, round(pen.width), joint="curve")
            if pen.is_round:
                for point in points:
                    _draw(canvas, Disc(point, (pen.width - 1) / 2, pen.colour))
        case Label(at, text, size, is_bold, anchor, colour):
            canvas.text(at, text, colour, _font(size, is_bold), ANCHORS[anchor])
