"""Shapes in a PDF: numbered pages with a heading, and the font that they are set in."""

import unicodedata
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from reportlab.lib import pagesizes
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sudoku.grid import PuzzleError
from sudoku.writing.pictures.shapes import BLACK, Figure, Patch, Shape, Stroke

# Bitstream Vera comes with ReportLab, and is embedded so that it prints the same everywhere.
PLAIN, BOLD = "Vera", "VeraBd"
FONTS = {name: TTFont(name, f"{name}.ttf") for name in (PLAIN, BOLD)}
for _font in FONTS.values():
    registerFont(_font)

PAPER = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
MARGIN, HEADING, FOOTING, GAP = 42, 34, 16, 22  # points
LONGEST_TITLE = 100


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def checked_text(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    for character in text:
        if not FONTS[BOLD].face.charToGlyph.get(ord(character)):
            raise PuzzleError(f"the title has {character!r}, which the font cannot show")
    if len(text) > LONGEST_TITLE:
        raise PuzzleError(f"the title is longer than {LONGEST_TITLE} characters")
    return text


class Pages:
    def __init__(self, file: BinaryIO, title: str, paper: str) -> None:
        self.width, self.height = PAPER[paper]
        self.canvas = Canvas(file, PAPER[paper], invariant=True, initialFontName=PLAIN)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.count = 0

    def areas(self, heading: str, across: int, down: int) -> Iterator[Area]:
        """Equal parts of one new page after another."""
        width = (self.width - 2 * MARGIN + GAP) / across
        height = (self.height - 2 * MARGIN - HEADING - FOOTING + GAP) / down
        while True:
            self._start_page(heading)
            for part in range(across * down):
                left, top = MARGIN + part % across * width, MARGIN + HEADING + part // across * height
                yield Area(left, top, width - GAP, height - GAP)

    def fit(self, figure: Figure, area: Area) -> None:
        """Draw a figure in the middle of an area's width, shrunk if it is too high."""
        scale = min(1, (area.height + GAP) / figure.height)
        self.canvas.saveState()
        self.canvas.translate(area.left + (area.width - scale * figure.width) / 2, self.height - area.top + GAP / 2)
        self.canvas.scale(scale, scale)
        self.canvas.translate(0, -self.height)
        self.draw(figure.shapes)
        self.canvas.restoreState()

    def draw(self, shapes: list[Shape]) -> None:
        """A PDF measures from the bottom of the page."""
        canvas = self.canvas
        writers = {"start": canvas.drawString, "middle": canvas.drawCentredString, "end": canvas.drawRightString}
        for shape in shapes:
            if isinstance(shape, Patch):
                (x, y), side, colour = shape
                canvas.setFillColor(colour)
                canvas.rect(x, self.height - y - side, side, side, stroke=0, fill=1)
                canvas.setFillColor(BLACK)
            elif isinstance(shape, Stroke):
                path = canvas.beginPath()
                for number, (x, y) in enumerate(shape.points):
                    (path.lineTo if number else path.moveTo)(x, self.height - y)
                canvas.setStrokeColor(shape.pen.colour)
                canvas.setLineWidth(shape.pen.width)
                canvas.setDash(list(shape.pen.dashes))
                canvas.drawPath(path)
            else:
                canvas.setFont(BOLD if shape.is_bold else PLAIN, shape.size)
                writers[shape.anchor](shape.at[0], self.height - shape.at[1], shape.text)

    def _start_page(self, heading: str) -> None:
        if self.count:
            self.canvas.showPage()
        self.count += 1
        self.canvas.setFont(BOLD, min(16, (self.width - 2 * MARGIN) / (stringWidth(heading, BOLD, 1) or 1)))
        self.canvas.drawCentredString(self.width / 2, self.height - MARGIN - 12, heading)
        self.canvas.setFont(PLAIN, 9)
        self.canvas.drawCentredString(self.width / 2, MARGIN - 10, f"Page {self.count}")

    def finish(self) -> int:
        """Write the file, and return its number of pages."""
        self.canvas.save()
        return self.count
