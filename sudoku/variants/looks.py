"""How a kind of rule is shown to a player: as plain data, which pictures and links both follow."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from sudoku.variants.rule import Rule


class Mark(Enum):
    """What is drawn for a rule. `writing/pictures/marks/` has a function for each."""

    WALLS = auto()  # the thick lines of the grid itself
    DIAGONAL = auto()
    WINDOWS = auto()
    CAGE = auto()
    SHADED_GROUP = auto()
    SHADED_COPIES = auto()
    INDEXER = auto()
    SMALL_DIGITS = auto()
    CIRCLE = auto()
    SQUARE = auto()
    POINTING_OUT = auto()
    POINTING_IN = auto()
    WHITE_DOT = auto()
    BLACK_DOT = auto()
    LETTER = auto()
    INEQUALITY = auto()
    CORNER_CIRCLE = auto()
    DIAGONAL_CLUE = auto()
    PLAIN_CLUE = auto()
    CIRCLED_CLUE = auto()
    BOXED_CLUE = auto()
    LINE = auto()
    THERMOMETER = auto()
    ARROW = auto()
    CIRCLED_ENDS = auto()
    DIAMOND_ENDS = auto()


class Reason(Enum):
    """How a step says why one rule removes a candidate. `explaining/variants/kind_demands.py` has the words."""

    PRIMITIVES = auto()  # a digit with no partner, the combinations that fit, or the least and most of a sum
    RISING = auto()
    NEVER_FALLING = auto()
    FIRST_IS_GREATER = auto()  # of each pair of cells
    FIRST_IS_LESS = auto()
    THIRDS = auto()
    REMAINDERS = auto()
    BETWEEN_THE_ENDS = auto()
    OUTSIDE_THE_ENDS = auto()
    CELL_POINTED_AT = auto()  # by an indexer
    ROOM_FOR_DIGITS = auto()
    PLACES_OF_CRUSTS = auto()  # a sandwich's 1 and 9
    LENGTH_OF_SUM = auto()
    DIGITS_SEEN = auto()


DOT_MARKS = {Mark.WHITE_DOT, Mark.BLACK_DOT}
EDGE_MARKS = {*DOT_MARKS, Mark.LETTER, Mark.INEQUALITY}
OUTSIDE_MARKS = {Mark.DIAGONAL_CLUE, Mark.PLAIN_CLUE, Mark.CIRCLED_CLUE, Mark.BOXED_CLUE}
THIN_MARKS = {Mark.ARROW, Mark.CIRCLED_ENDS, Mark.DIAMOND_ENDS}
LINE_MARKS = {Mark.LINE, Mark.THERMOMETER, *THIN_MARKS}

# Each is light enough for a digit to be read on it, in colour and in grey.
COLOURS = {
    "grey": "#cfcfcf",
    "blue": "#8fd3f4",
    "green": "#8fe08f",
    "pink": "#f5aef0",
    "purple": "#cdb1ec",
    "peach": "#ffccaa",
    "teal": "#7fd1c7",
    "yellow": "#e8d97a",
    "red": "#f4a0a0",
}


class Look(NamedTuple):
    """A rule is always put in words under the grid. If it has no mark, the words name its cells too."""

    words: str = ""  # they follow its name and a colon, and `{numbers}` stands for its numbers
    mark: Mark | None = None
    colour: str | None = None  # a key of COLOURS
    seen_as: str | None = None  # how a player can tell the mark, if its name and colour do not say
    statement: Callable[[Rule], str] | None = None  # one rule with its cells, where `words` would fall short
