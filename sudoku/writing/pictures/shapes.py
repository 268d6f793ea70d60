"""What a picture is made of. Lengths are in points, from the top left corner."""

from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
BLACK, WHITE = "#000000", "#ffffff"


class Pen(NamedTuple):
    width: float
    colour: str = BLACK
    dashes: tuple[float, ...] = ()  # the lengths that are drawn and left out, in turn


class Patch(NamedTuple):
    """A filled square."""

    corner: Point
    side: float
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


Shape: TypeAlias = Patch | Stroke | Label


class Figure(NamedTuple):
    width: float
    height: float
    shapes: list[Shape]
