"""A grid on a page. Nothing depends on colour: weight, shade and strokes tell its parts apart."""

from collections.abc import Iterable
from math import atan2, cos, hypot, sin

from reportlab.pdfgen.canvas import Canvas

from sudoku.grid import Cells
from sudoku.rules import digits_of
from sudoku.writing.pdf.pages import BOLD, PLAIN

Point = tuple[float, float]
BLACK, RED, BLUE = (0, 0, 0), (0.75, 0, 0), (0, 0.2, 0.65)
DIGIT_HEIGHT = 0.73  # of the font's size


class GridPicture:
    def __init__(self, canvas: Canvas, left: float, top: float, side: float) -> None:
        self.canvas, self.left, self.top, self.size = canvas, left, top, side / 9

    def centre(self, cell: int) -> Point:
        return self.left + (cell % 9 + 0.5) * self.size, self.top - (cell // 9 + 0.5) * self.size

    def spot(self, cell: int, digit: int) -> Point:
        """Where a candidate stands: as on a telephone's keys."""
        (x, y), step = self.centre(cell), 0.3 * self.size
        return x + ((digit - 1) % 3 - 1) * step, y - ((digit - 1) // 3 - 1) * step

    def shade(self, cells: Iterable[int], grey: float = 0.85) -> None:
        self.canvas.setFillGray(grey)
        for x, y in map(self.centre, cells):
            self.canvas.rect(x - self.size / 2, y - self.size / 2, self.size, self.size, stroke=0, fill=1)
        self.canvas.setFillGray(0)

    def lines(self) -> None:
        side = 9 * self.size
        self.canvas.setLineCap(2)
        for i in range(10):
            self.canvas.setLineWidth(0.4 if i % 3 else max(1.3, 0.07 * self.size))
            self.canvas.line(self.left + i * self.size, self.top, self.left + i * self.size, self.top - side)
            self.canvas.line(self.left, self.top - i * self.size, self.left + side, self.top - i * self.size)
        self.canvas.setLineCap(0)

    def coordinates(self) -> None:
        for i in range(9):
            (x, _), (_, y) = self.centre(i), self.centre(9 * i)
            self._text((x, self.top + 7), f"c{i + 1}", PLAIN, 6.5)
            self._text((self.left - 8, y), f"r{i + 1}", PLAIN, 6.5)

    def digits(self, givens: Cells, shown: Cells) -> None:
        """Givens are bold."""
        for cell, digit in enumerate(shown):
            if digit:
                self._text(self.centre(cell), str(digit), BOLD if givens[cell] else PLAIN, 0.6 * self.size)

    def candidates(self, masks: list[int]) -> None:
        for cell, mask in enumerate(masks):
            for digit in digits_of(mask):
                self._text(self.spot(cell, digit), str(digit), PLAIN, 0.26 * self.size)

    def order(self, cell: int, number: int) -> None:
        """A small number in a cell's corner."""
        x, y = self.centre(cell)
        self._text((x - 0.33 * self.size, y + 0.36 * self.size), str(number), PLAIN, 0.19 * self.size)

    def strike(self, cell: int, digit: int) -> None:
        (x, y), reach = self.spot(cell, digit), 0.14 * self.size
        self._pen(RED, 0.035 * self.size)
        self.canvas.line(x - reach, y - reach, x + reach, y + reach)
        self._pen(BLACK, 1)

    def ring(self, cell: int, digit: int) -> None:
        self._pen(BLUE, 0.022 * self.size)
        self.canvas.circle(*self.spot(cell, digit), 0.155 * self.size)
        self._pen(BLACK, 1)

    def arrow(self, start: Point, end: Point, is_dashed: bool) -> None:
        """A slight curve, so that arrows along one line do not hide each other or the digits between."""
        (x0, y0), (x1, y1) = start, end
        length, angle = hypot(x1 - x0, y1 - y0), atan2(y1 - y0, x1 - x0)
        is_short = length < 0.7 * self.size
        bend, arm = (1.1, 0.22 * self.size) if is_short else (min(0.5, 0.7 * self.size / length + 0.06), length / 3)
        out, back, gap, head = angle + bend, angle - bend, 0.16 * self.size, 0.14 * self.size
        x0, y0, x1, y1 = x0 + gap * cos(out), y0 + gap * sin(out), x1 - gap * cos(back), y1 - gap * sin(back)
        self._pen(BLUE, 0.022 * self.size)
        self.canvas.setDash([2.5, 1.8] if is_dashed else [])
        self.canvas.bezier(
            x0, y0, x0 + arm * cos(out), y0 + arm * sin(out), x1 - arm * cos(back), y1 - arm * sin(back), x1, y1
        )
        self.canvas.setDash([])
        for side in (-0.45, 0.45):
            self.canvas.line(x1, y1, x1 - head * cos(back + side), y1 - head * sin(back + side))
        self._pen(BLACK, 1)

    def _pen(self, colour: tuple[float, float, float], width: float) -> None:
        self.canvas.setStrokeColorRGB(*colour)
        self.canvas.setLineWidth(width)

    def _text(self, centre: Point, text: str, font: str, size: float) -> None:
        self.canvas.setFont(font, size)
        self.canvas.drawCentredString(centre[0], centre[1] - DIGIT_HEIGHT * size / 2, text)
