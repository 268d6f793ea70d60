"""A rule, and a puzzle as another program gives it. `kinds.py` says what each kind of rule means."""

from typing import NamedTuple

from sudoku.grid import Cells


class Rule(NamedTuple):
    """One rule beyond the classic ones. `kinds.make_rule` builds one and checks its arguments."""

    kind: str  # a key of `kinds.KINDS`
    numbers: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()  # 0 to 80, row by row


class ForeignPuzzle(NamedTuple):
    """What another program's link or game ID holds. The reader makes a `Puzzle` of it, which is a layer above this."""

    givens: Cells
    rules: tuple[Rule, ...]  # given pencil marks are rules too
    entries: Cells = bytes(81)  # a player's digits, with 0 at every given


# Stands among the rules of a puzzle whose drawings or colours may hold a rule that could not be read.
DRAWINGS = Rule("drawings")
