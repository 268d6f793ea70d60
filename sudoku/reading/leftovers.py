"""Whether text that a parser has no use for could hold a grid.

This shares no code with the parsers, and knows no layout. It goes by what every layout has: many digits, in a long
stretch with no word in it. Such text is reported as malformed, and is never just skipped.
"""

import re

from sudoku.batch import Fault
from sudoku.kernel.search.job import SHORTEST_LEFTOVER
from sudoku.masks import FEWEST_GIVENS

UNREAD = Fault("this could hold a grid, but not in a layout that can be read; if it is a comment, start it with #")

# Two different letters in a row. One letter, however often it is repeated, may be a blank.
WORD = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]+")
# A parser puts this where it has read something. It is a WORD, so the digits on its two sides are not joined.
BREAK = " read "
MOST_DIGITS_IN_ROW = 10  # nine cells, and the row's own number


def could_hold_grid(text: str) -> bool:
    if len(text) < SHORTEST_LEFTOVER:
        return False
    return any(
        len(stretch) >= SHORTEST_LEFTOVER and _digits_in(stretch) >= FEWEST_GIVENS for stretch in WORD.split(text)
    )


class SkippedLines:
    """Watches consecutive skipped lines, of which nine could be the rows of a grid."""

    def __init__(self) -> None:
        self.rows = self.digits = 0

    def interrupt(self) -> None:
        self.rows = self.digits = 0

    def complete_a_grid(self, text: str) -> bool:
        """Take the next line, and say whether it is the ninth of such rows."""
        stretch = max(WORD.split(text), key=len)
        digits = _digits_in(stretch)
        if len(stretch.replace(" ", "")) < 9 or digits > MOST_DIGITS_IN_ROW:
            self.interrupt()
            return False
        self.rows, self.digits = self.rows + 1, self.digits + digits
        is_complete = self.rows >= 9 and self.digits >= FEWEST_GIVENS
        if is_complete:
            self.interrupt()
        return is_complete


def _digits_in(text: str) -> int:
    return sum(map(str.isdigit, text)) - text.count("0")
