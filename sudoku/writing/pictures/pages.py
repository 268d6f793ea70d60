"""Shapes in a PDF: numbered pages with a heading, on a size of paper."""

import unicodedata
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

from reportlab.lib import pagesizes
from reportlab.lib.units import inch
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sudoku.grid import PuzzleError
from sudoku.writing.pictures.fonts import BOLD, PLAIN, font_file
from sudoku.writing.pictures.shapes import Disc, Figure, Label, Patch, Point, Polygon, Shape, Stroke, placed

# The letters that are used are embedded, so that they print the same everywhere.
FONTS = {name: TTFont(name, font_file(name)) for name in (PLAIN, BOLD)}
for _font in FONTS.values():
    registerFont(_font)

HEADING, FOOTING, GAP = 34, 16, 22  # points
LONGEST_TITLE = 100
TEXT_WRITERS = {"start": Canvas.drawString, "middle": Canvas.drawCentredString, "end": Canvas.drawRightString}


class PaperSize(NamedTuple):
    """In points."""

    width: float
    height: float
    margin: float = 42
    gutter: float = 0  # in a book, this much more margin at the spine


PAPER = {
    "a4": PaperSize(*pagesizes.A4),
    "letter": PaperSize(*pagesizes.LETTER),
    "legal": PaperSize(*pagesizes.LEGAL),
    "a5": PaperSize(*pagesizes.A5)._replace(margin=inch / 2, gutter=inch / 4),
    "6x9": PaperSize(6 * inch, 9 * inch, margin=inch / 2, gutter=inch / 4),
}


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def checked_text(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    for character in text:
        if not all(font.face.charToGlyph.get(ord(character)) for font in FONTS.values()):
            raise PuzzleError(f"the title has {character!r}, which the font cannot show")
    if len(text) > LONGEST_TITLE:
        raise PuzzleError(f"the title is longer than {LONGEST_TITLE} characters")
    return text


class Pages:
    def __init__(self, file: BinaryIO, title: str, paper: str) -> None:
        self.paper = PAPER[paper]
        self.text_width = self.paper.width - 2 * self.paper.margin - self.paper.gutter
        self.canvas = Canvas(file, (self.paper.width, self.paper.height), invariant=True, initialFontName=PLAIN)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.count = 0
        self.colour: str | None = None  # the one in use on this page

    def area_size(self, across: int, down: int) -> tuple[float, float]:
        """The width and height of each of so many equal parts of a page."""
        height = self.paper.height - 2 * self.paper.margin - HEADING - FOOTING
        return (self.text_width + GAP) / across - GAP, (height + GAP) / down - GAP

    def new_page(self, heading: str, across: int, down: int) -> list[Area]:
        """Start a page, and return its equal parts."""
        if self.count:
            self.canvas.showPage()
        self.count += 1
        self.colour = None
        # An odd page is a right-hand one, which has the spine at its left.
        left = self.paper.margin + (self.paper.gutter if self.count % 2 else 0)
        top = self.paper.margin + HEADING
        size = min(16, self.text_width / (stringWidth(heading, BOLD, 1) or 1))
        middle = left + self.text_width / 2
        self.draw([Label((middle, self.paper.margin + 12), heading, size, is_bold=True), self._number(left)])
        width, height = self.area_size(across, down)
        return [
            Area(left + column * (width + GAP), top + row * (height + GAP), width, height)
            for row in range(down)
            for column in range(across)
        ]

    def _number(self, left: float) -> Label:
        """In the middle of a loose sheet, and at the outer corner of a book's page."""
        text, baseline = f"Page {self.count}", self.paper.height - self.paper.margin
        if not self.paper.gutter:
            return Label((left + self.text_width / 2, baseline + 10), text, 9)
        if self.count % 2:
            return Label((left + self.text_width, baseline), text, 9, anchor="end")
        return Label((left, baseline), text, 9, anchor="start")

    def areas(self, heading: str, across: int, down: int) -> Iterator[Area]:
        """Equal parts of one new page after another."""
        while True:
            yield from self.new_page(heading, across, down)

    def fit(self, figure: Figure, area: Area) -> None:
        """Draw a figure in the middle of an area's width, shrunk if it is too high."""
        scale = min(1, (area.height + GAP) / figure.height)
        origin = area.left + (area.width - scale * figure.width) / 2, area.top - GAP / 2
        self.draw([placed(shape, origin, scale) for shape in figure.shapes])

    def draw(self, shapes: list[Shape]) -> None:
        for shape in shapes:
            self._draw(shape)

    def _draw(self, shape: Shape) -> None:
        """A PDF measures from the bottom of the page."""
        canvas, height = self.canvas, self.paper.height
        self._use(shape.pen.colour if isinstance(shape, Stroke) else shape.colour)
        match shape:
            case Patch((x, y), side, _):
                canvas.rect(x, height - y - side, side, side, stroke=0, fill=1)
            case Disc((x, y), radius, _):
                canvas.circle(x, height - y, radius, stroke=0, fill=1)
            case Polygon(points, _):
                canvas.drawPath(self._path(points), stroke=0, fill=1)
            case Stroke(points, pen):
                canvas.setLineWidth(pen.width)
                canvas.setDash(list(pen.dashes))
                canvas.setLineCap(int(pen.is_round))
                canvas.setLineJoin(int(pen.is_round))
                canvas.drawPath(self._path(points))
            case Label((x, y), text, size, is_bold, anchor, _):
                canvas.setFont(BOLD if is_bold else PLAIN, size)
                TEXT_WRITERS[anchor](canvas, x, height - y, text)

    def _use(self, colour: str) -> None:
        """Black and grey are set as such, so that a press prints them with black ink alone."""
        if colour == self.colour:
            return
        self.colour = colour
        red, green, blue = (part / 255 for part in bytes.fromhex(colour[1:]))
        if red == green == blue:
            self.canvas.setFillGray(red)
            self.canvas.setStrokeGray(red)
        else:
            self.canvas.setFillColorRGB(red, green, blue)
            self.canvas.setStrokeColorRGB(red, green, blue)

    def _path(self, points: tuple[Point, ...]) -> Any:
        path = self.canvas.beginPath()
        for number, (x, y) in enumerate(points):
            (path.lineTo if number else path.moveTo)(x, self.paper.height - y)
        return path

    def finish(self) -> int:
        """Write the file, and return its number of pages."""
        self.canvas.save()
        return self.count
