"""Signs and styles. They use the terminal's own colours, and the signs say the same without them.

No colour is ever dimmed, and none is blue or plain yellow, since those vanish on a dark or a light background.
"""

from typing import NamedTuple


class StepSign(NamedTuple):
    """How a candidate is drawn for its part in a step."""

    sign: str
    style: str


PATTERN = StepSign("*", "bold green")
OTHER_SIDE = StepSign("~", "bold magenta")  # a fin, or the second colour of a colouring
TRUE = StepSign("+", "bold green")
FALSE = StepSign("~", "bold magenta")
REMOVED = StepSign("-", "bold red reverse")
PLACED = StepSign("=", "bold green reverse")

GIVEN, ENTRY, FAULT, FAINT = "bold", "cyan", "bold red", "dim"
CANDIDATE, NOTE = "dim", "bold"
LIT = "not bold not dim black on bright_yellow"
LIT_WITHOUT_COLOUR = "bold not dim reverse"
BADGE, SET_LETTER = "bold", "bold cyan reverse"

# A badge is a sign for a whole cell.
FAULT_BADGE, DOUBT_BADGE, START_BADGE = "!", "?", "^"
EMPTY_PLACE = "·"
MORE = "…"  # ends a cell that has more marks than room
RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"  # for notes
