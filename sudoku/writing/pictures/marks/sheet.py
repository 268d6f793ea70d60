"""The sheet on which the marks of one puzzle are gathered. Lengths are in cells, from the grid's top left corner."""

from math import atan2, cos, sin

from sudoku.grid import Cells
from sudoku.variants.kinds import KINDS
from sudoku.variants.looks import COLOURS
from sudoku.variants.rule import Rule
from sudoku.writing.pictures.shapes import BLACK, WHITE, Disc, Patch, Pen, Point, Polygon, Shape, Stroke

FINE_PEN = Pen(0.025, is_round=True)
GROUP_LETTERS = "ABCDEFGHJKLMNPQRSTUWYZ"  # none that could be taken for a digit, or for the X or V between two cells


class Sheet:
    def __init__(self, shown: Cells, under_candidates: bool) -> None:
        self.shown, self.under_candidates = shown, under_candidates
        # Three layers, from the bottom. The grid's own lines come between `under` and `over`.
        self.ground: list[Shape] = []
        self.under: list[Shape] = []
        self.over: list[Shape] = []
        self.covered: set[int] = set()  # cells whose ground is hidden by a bulb or the like
        self.caged: set[int] = set()
        self.circled_corners: dict[Point, Rule] = {}
        self.letters = iter(GROUP_LETTERS)  # those that no group has yet
        self.reach = 0.0  # of the clues outside the grid
        self.backgrounds = [WHITE] * 81
        self.footnotes: dict[int, list[str]] = {}  # small text at the foot of a cell
        self.tags: dict[Rule, str] = {}  # what is written on a mark to tell it from others
        self.left_out: set[Rule] = set()  # not drawn, and so stated with its cells
        self.unclear: set[Rule] = set()  # drawn, and stated too

    def shade(self, cell: int, colour: str) -> None:
        self.backgrounds[cell] = colour
        self.ground.append(Patch((cell % 9, cell // 9), 1, colour))

    def letter(self, rule: Rule, group: tuple[int, ...]) -> bool:
        """Write a new letter in each cell of a rule's group. False if the letters have run out."""
        letter = next(self.letters, None)
        if letter is None:
            return False
        self.tags[rule] = letter
        for cell in group:
            self.note(cell, letter)
        return True

    def note(self, cell: int, text: str) -> None:
        self.footnotes.setdefault(cell, []).append(text)


def colour_of(rule: Rule) -> str:
    return COLOURS[KINDS[rule.kind].look.colour or "grey"]


def mixed(colour: str, other: str, share: float) -> str:
    """The colour, with this share of the other."""
    parts = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(own + share * (theirs - own)) for own, theirs in parts).hex()


def centre(*cells: int) -> Point:
    """Of one cell, or midway between several."""
    return sum(cell % 9 for cell in cells) / len(cells) + 0.5, sum(cell // 9 for cell in cells) / len(cells) + 0.5


def towards(start: Point, target: Point, distance: float, turn: float = 0) -> Point:
    """The point at a distance from the start, in the direction of the target or turned from it by some radians."""
    angle = atan2(target[1] - start[1], target[0] - start[0]) + turn
    return start[0] + distance * cos(angle), start[1] + distance * sin(angle)


def arrowhead(tip: Point, tail: Point, length: float, pen: Pen, spread: float = 0.6) -> Stroke:
    return Stroke((towards(tip, tail, length, -spread), tip, towards(tip, tail, length, spread)), pen)


def ring(middle: Point, radius: float, width: float = FINE_PEN.width, colour: str = BLACK) -> list[Shape]:
    """A white circle with an outline."""
    return [Disc(middle, radius, colour), Disc(middle, radius - width, WHITE)]


def rectangle(middle: Point, width: float, height: float, colour: str) -> Polygon:
    left, top = middle[0] - width / 2, middle[1] - height / 2
    return Polygon(((left, top), (left + width, top), (left + width, top + height), (left, top + height)), colour)
