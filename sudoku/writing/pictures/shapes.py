"""What a picture is made of. Lengths are in points, from the top left corner."""

from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
BLACK, WHITE = "#000000", "#ffffff"
DIGIT_HEIGHT, DIGIT_WIDTH = 0.73, 0.64  # over the font's size


class Pen(NamedTuple):
    width: float
    colour: str = BLACK
    dashes: tuple[float, ...] = ()  # the lengths that are drawn and left out, in turn
    is_round: bool = False  # at its ends and bends


class Patch(NamedTuple):
    """A filled square."""

    corner: Point
    side: float
    colour: str


class Disc(NamedTuple):
    centre: Point
    radius: float
    colour: str


class Polygon(NamedTuple):
    """It is filled, and has no outline."""

    points: tuple[Point, ...]
    colour: str


class Stroke(NamedTuple):
    """Straight lines through some points. A curve is many short ones."""

    points: tuple[Point, ...]
    pen: Pen


class Label(NamedTuple):
    at: Point  # on the baseline
    text: str
    size: float
    is_bold: bool = False
    anchor: str = "middle"  # or start or end
    colour: str = BLACK


Shape: TypeAlias = Patch | Disc | Polygon | Stroke | Label


class Figure(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]


def centred(centre: Point, text: str, size: float, is_bold: bool = False, colour: str = BLACK) -> Label:
    """A label whose digits or capitals have their middle at this point."""
    return Label((centre[0], centre[1] + DIGIT_HEIGHT * size / 2), text, size, is_bold, colour=colour)


def placed(shape: Shape, origin: Point, scale: float = 1) -> Shape:
    """The shape, enlarged by a scale and then moved so that its (0, 0) is at the origin."""

    def moved(point: Point) -> Point:
        return origin[0] + scale * point[0], origin[1] + scale * point[1]

    match shape:
        case Patch(corner, side, colour):
            return Patch(moved(corner), scale * side, colour)
        case Disc(centre, radius, colour):
            return Disc(moved(centre), scale * radius, colour)
        case Polygon(points, colour):
            return Polygon(tuple(map(moved, points)), colour)
        case Stroke(points, pen):
            pen = pen._replace(width=scale * pen.width, dashes=tuple(scale * length for length in pen.dashes))
            return Stroke(tuple(map(moved, points)), pen)
        case Label():
            return shape._replace(at=moved(shape.at), size=scale * shape.size)
