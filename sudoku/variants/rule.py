"""A rule, and a puzzle as another program gives it. `kinds.py` says what each kind of rule means."""

from typing import NamedTuple

from sudoku.grid import Cells
from sudoku.words import printable, shortened

LONGEST_WORDS = 4000  # characters of the rules in words that are shown. A link keeps them all.
# This follows a setter's words, which may name the colours that the lines had before we drew them.
OUR_COLOURS = (
    "The lines and marks were redrawn. Go by the colours named with each kind of mark, not by any named above."
)


class Rule(NamedTuple):
    """One rule beyond the classic ones. `kinds.make_rule` builds one and checks its arguments."""

    kind: str  # a key of `kinds.KINDS`
    numbers: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()  # 0 to 80, row by row


class Blurb(NamedTuple):
    """What a link says about its puzzle. The texts are a stranger's, and may hold any character.

    Every blurb equals every other, so that a puzzle is the same puzzle whatever it is called.
    """

    title: str = ""
    author: str = ""
    words: str = ""  # its rules in words, which are never interpreted
    givens: Cells = b""  # these and the rules are the puzzle that the words were written for
    rules: tuple[Rule, ...] = ()
    had_legend: bool = False  # whether our own sentences stood beside the words, which may then not tell every rule
    had_fog: bool = False
    had_solution: bool = False  # whether one was stored with the puzzle

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blurb)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return 0

    @property
    def has_text(self) -> bool:
        return bool(self.title or self.author or self.words)

    @property
    def notes(self) -> tuple[str, ...]:
        """The words, for a verdict that they may explain."""
        words = printable(shortened(" ".join(self.words.split()), LONGEST_WORDS))
        return (f"its rules in words, which were not read: {words}",) if words else ()


NO_BLURB = Blurb()


class ForeignPuzzle(NamedTuple):
    """What another program's link or game ID holds. The reader makes a `Puzzle` of it, which is a layer above this."""

    givens: Cells
    rules: tuple[Rule, ...]  # given pencil marks are rules too
    entries: Cells = bytes(81)  # a player's digits, with 0 at every given
    blurb: Blurb = NO_BLURB


# Stands among the rules of a puzzle whose drawings or colours may hold a rule that could not be read.
DRAWINGS = Rule("drawings")
