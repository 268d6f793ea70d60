"""Signs and styles. They use the terminal's own colours, and the signs say the same without them.

No colour is ever dimmed, and none is the terminal's blue or plain yellow, since those vanish on a dark or a light
background. Where its own are too few, a fixed colour is either of middle brightness, or comes with its own ink.
"""

from typing import NamedTuple


class StepSign(NamedTuple):
    """How a candidate is drawn for its part in a step."""

    sign: str
    style: str


class Ground(NamedTuple):
    """What lies under a whole cell. Its filler takes the place of the blanks."""

    style: str = ""
    filler: str = " "
    entry: str = "cyan"  # the style of an entry on it
    candidate: str = "dim"


PATTERN = StepSign("*", "bold green")
OTHER_SIDE = StepSign("~", "italic magenta")  # a fin, or the second colour of a colouring
TRUE = StepSign("+", "bold green")
FALSE = StepSign("~", "italic magenta")
REMOVED = StepSign("-", "bold red reverse")
PLACED = StepSign("=", "bold green reverse")

GIVEN, FAULT, FAINT = "bold", "bold red", "dim"
NOTE = "bold"
LIT = "not bold not dim black on bright_yellow"
LIT_WITHOUT_COLOUR = "bold not dim reverse"
BADGE, SET_LETTER = "bold", "bold cyan reverse"

# The player's colours, from 1. Where a colour cannot be seen, its letter stands for it.
PAINTS = ["", *(f"not dim color(16) on color({number})" for number in (210, 120, 111, 213, 87, 215, 183, 143, 250))]
PAINT_LETTERS = " abcdefghi"
PAINT_WITHOUT_COLOUR = "bold not dim"

SHADED = Ground(filler="░", candidate="")  # a window, a diagonal or another region
PLAIN_GROUND, SELECTED = Ground(), Ground("reverse", entry="", candidate="")
PAINTED = [Ground(paint, entry="", candidate="") for paint in PAINTS]
# Each pair is without colour, and with it.
TIED = Ground(filler=":"), Ground("color(231) on color(60)", entry="color(123)", candidate="")  # to the cursor's cell
BRIGHT = Ground("bold", "▒", entry="", candidate=""), Ground("color(16) on color(229)", entry="", candidate="")

BOXES_OF_KILLER = "color(33)"
TOTAL, DIAGONAL, BETWEEN_CELLS, QUADRUPLE = "bold", "bold magenta", "bold", "bold reverse"
# For the colours that `variants/looks.py` gives to lines.
RULE_COLOURS = {
    None: "bold",
    "grey": "bold",
    "blue": "bold color(33)",
    "green": "bold color(34)",
    "pink": "bold color(205)",
    "purple": "bold color(135)",
    "peach": "bold color(173)",
    "teal": "bold color(37)",
    "yellow": "bold color(136)",
    "red": "bold color(167)",
}

# A badge is a sign for a whole cell.
FAULT_BADGE, DOUBT_BADGE, START_BADGE = "!", "?", "^"
EMPTY_PLACE = "·"
ALL_BUT = "≠"  # before the few digits that a crowded cell lacks
RUN = "\N{EN DASH}"  # between the first and the last of some successive marks
MORE = "…"  # ends a cell that has more marks than room
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"  # for notes
