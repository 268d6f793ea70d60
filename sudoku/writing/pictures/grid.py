"""A grid as shapes. Nothing depends on colour alone: weight, shade and the style of a line tell its parts apart."""

from collections.abc import Iterable, Sequence
from math import atan2, cos, hypot, pi, sin
from typing import NamedTuple

from sudoku.grid import BOXES, Cells
from sudoku.masks import digits_of
from sudoku.writing.pictures.outlines import outline
from sudoku.writing.pictures.shapes import Patch, Pen, Point, Shape, Stroke, centred, placed

GREY, RED = "#d9d9d9", "#c00000"
THIN_LINE = 0.4  # points
JIGSAW_WEIGHT = 1.25  # over that of a box's lines, since a crooked wall is harder to follow
COORDINATES = 14  # points that they take, above and to the left


class Keypad(NamedTuple):
    """Where a cell's candidates stand, in cells."""

    across: float = 0.3  # from one to the next
    down: float = 0.3
    drop: float = 0  # of the middle one, below the cell's centre
    size: float = 0.26
    order_at: Point = (-0.33, -0.36)  # a small number, from the cell's centre


CLOSE_KEYPAD = Keypad(0.23, 0.235, 0, 0.23)  # clear of the dots, letters and circles on a cell's walls
CAGED_KEYPAD = Keypad(0.26, 0.22, 0.065, 0.22, (0.29, 0.31))  # within a cage's outline, and below its total


class GridPicture:
    def __init__(self, left: float, top: float, side: float) -> None:
        self.left, self.top, self.size = left, top, side / 9
        self.shapes: list[Shape] = []
        self.keypad = Keypad()

    def centre(self, cell: int) -> Point:
        return self.left + (cell % 9 + 0.5) * self.size, self.top + (cell // 9 + 0.5) * self.size

    def spot(self, cell: int, digit: int) -> Point:
        """Where a candidate stands: as on a telephone's keys."""
        (x, y), keypad = self.centre(cell), self.keypad
        row, column = divmod(digit - 1, 3)
        return x + (column - 1) * keypad.across * self.size, y + ((row - 1) * keypad.down + keypad.drop) * self.size

    def shade(self, cells: Iterable[int], colour: str = GREY) -> None:
        half = self.size / 2
        self.shapes += [Patch((x - half, y - half), self.size, colour) for x, y in map(self.centre, cells)]

    def frame(self, cells: Iterable[int]) -> None:
        pen = Pen(0.05, RED, is_round=True)
        self.add(Stroke(side, pen) for cell in cells for side in outline([cell], inset=0.04))

    def add(self, shapes: Iterable[Shape]) -> None:
        """Shapes that are measured in cells, from the grid's top left corner."""
        self.shapes += [placed(shape, (self.left, self.top), self.size) for shape in shapes]

    def lines(self, regions: Sequence[Sequence[int]] = BOXES) -> None:
        """Thick around the grid and each of its regions, of which there may be none."""
        side, thick = 9 * self.size, Pen(max(1.3, 0.07 * self.size))
        has_boxes = regions == BOXES
        thick_lines = (0, 3, 6, 9) if has_boxes else (0, 9)
        for i in range(10):
            pen = thick if i in thick_lines else Pen(THIN_LINE)
            x, y = self.left + i * self.size, self.top + i * self.size
            self.shapes.append(Stroke(((x, self.top), (x, self.top + side)), pen))
            self.shapes.append(Stroke(((self.left - pen.width / 2, y), (self.left + side + pen.width / 2, y)), pen))
        if not has_boxes:
            pen = Pen(JIGSAW_WEIGHT * thick.width / self.size, is_round=True)
            self.add(Stroke(wall, pen) for region in regions for wall in outline(region))

    def coordinates(self, beyond: float = 0) -> None:
        """They stand beyond this many cells' width of clues."""
        top, left = self.top - beyond * self.size, self.left - beyond * self.size
        for i in range(9):
            self._text((self.centre(i)[0], top - 7), f"c{i + 1}", 6.5)
            self._text((left - 8, self.centre(9 * i)[1]), f"r{i + 1}", 6.5)

    def digits(self, givens: Cells, shown: Cells) -> None:
        """Givens are bold."""
        for cell, digit in enumerate(shown):
            if digit:
                self._text(self.centre(cell), str(digit), 0.6 * self.size, bool(givens[cell]))

    def candidates(self, masks: Sequence[int]) -> None:
        for cell, mask in enumerate(masks):
            for digit in digits_of(mask):
                self._text(self.spot(cell, digit), str(digit), self.keypad.size * self.size)

    def order(self, cell: int, number: int) -> None:
        """A small number in a cell's corner."""
        (x, y), (right, down) = self.centre(cell), self.keypad.order_at
        self._text((x + right * self.size, y + down * self.size), str(number), 0.19 * self.size)

    @property
    def _mark_size(self) -> float:
        """A cell's size, less as much as its candidates are closer than usual."""
        return self.size * (self.keypad.down / Keypad().down)

    def strike(self, cell: int, digit: int) -> None:
        (x, y), reach = self.spot(cell, digit), 0.14 * self._mark_size
        self.shapes.append(Stroke(((x - reach, y + reach), (x + reach, y - reach)), Pen(0.035 * self.size, RED)))

    def ring(self, cell: int, digit: int, colour: str) -> None:
        self._polygon(self.spot(cell, digit), 0.155 * self._mark_size, 24, Pen(0.022 * self.size, colour))

    def square(self, cell: int, digit: int, colour: str) -> None:
        self._polygon(self.spot(cell, digit), 0.23 * self._mark_size, 4, Pen(0.04 * self.size, colour))

    def arrow(self, start: Point, end: Point, colour: str, dashes: tuple[float, ...]) -> None:
        """A slight curve, so that arrows along one line do not hide each other or the digits between."""
        length, angle = hypot(end[0] - start[0], end[1] - start[1]), atan2(end[1] - start[1], end[0] - start[0])
        is_short = length < 0.7 * self.size
        bend, arm = (1.1, 0.22 * self.size) if is_short else (min(0.5, 0.7 * self.size / length + 0.06), length / 3)
        out, back, pen = angle + bend, angle - bend + pi, Pen(0.022 * self.size, colour)
        start, end = _towards(start, out, 0.16 * self.size), _towards(end, back, 0.16 * self.size)
        handles = start, _towards(start, out, arm), _towards(end, back, arm), end
        self.shapes.append(Stroke(tuple(_on_curve(handles, i / 16) for i in range(17)), pen._replace(dashes=dashes)))
        barbs = [_towards(end, back + side, 0.14 * self.size) for side in (-0.45, 0.45)]
        self.shapes.append(Stroke((barbs[0], end, barbs[1]), pen))

    def _polygon(self, centre: Point, radius: float, sides: int, pen: Pen) -> None:
        corners = (_towards(centre, (2 * i + 1) * pi / sides, radius) for i in range(sides + 2))
        self.shapes.append(Stroke(tuple(corners), pen))

    def _text(self, centre: Point, text: str, size: float, is_bold: bool = False) -> None:
        self.shapes.append(centred(centre, text, size, is_bold))


def _towards(point: Point, angle: float, distance: float) -> Point:
    return point[0] + distance * cos(angle), point[1] + distance * sin(angle)


def _on_curve(handles: Sequence[Point], share: float) -> Point:
    """A point of the cubic Bezier curve with these four handles."""
    weights = (1 - share) ** 3, 3 * share * (1 - share) ** 2, 3 * share**2 * (1 - share), share**3
    x, y = (sum(weight * handle[axis] for weight, handle in zip(weights, handles, strict=True)) for axis in (0, 1))
    return x, y
