"""A rule, and a puzzle that has rules. `kinds.py` says what each kind of rule means."""

from typing import NamedTuple

from sudoku.grid import Cells


class Rule(NamedTuple):
    """One rule beyond the classic ones. `kinds.make_rule` builds one and checks its arguments."""

    kind: str  # a key of `kinds.KINDS`
    numbers: tuple[int, ...] = ()
    cells: tuple[int, ...] = ()  # 0 to 80, row by row


class Variant(NamedTuple):
    """What a link or a game ID holds. With no rules, it is a classic puzzle."""

    givens: Cells
    rules: tuple[Rule, ...]  # given pencil marks are rules too
    entries: Cells = bytes(81)  # a player's digits, with 0 at every given
    has_prose: bool = False  # it also states its rules in words, which were not read


# Stands among the rules of a puzzle whose drawings or colours may hold a rule that could not be read.
DRAWINGS = Rule("drawings")
