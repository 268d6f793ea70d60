"""A puzzle part of the way through, and a deduction that leads on from there."""

from __future__ import annotations

from array import array
from typing import NamedTuple

from sudoku.geometry import CLASSIC, Clue, Geometry
from sudoku.grid import Cells
from sudoku.masks import BIT
from sudoku.puzzle import Puzzle
from sudoku.techniques import Family, Technique
from sudoku.terms import CLOSED, HIDDEN_TYPE_3


class Link(NamedTuple):
    """A step in a chain: a digit found to be in one of some cells, or in none of them."""

    branch: int
    cells: tuple[int, ...]
    digit: int
    is_true: bool
    reason: int  # a unit, IN_CELL, IN_SET, ASSUMED, BY_RULE, BY_TECHNIQUE, BY_PLACES or BY_CLUE
    parents: tuple[int, ...]  # indexes of earlier links
    members: tuple[int, ...] = ()  # the cells of the almost locked set that makes it true, if any
    technique: Technique | None = None  # the nested technique that makes it false, if any
    nested: tuple[Link, ...] = ()  # that technique's links, if it is a chain
    by: str = ""  # the name of its unit, or of the rule that bars it outright
    clues: tuple[Clue, ...] = ()  # the clues that make it false
    unit: int | None = None  # for BY_PLACES, the unit whose remaining `places` for the digit all see its cell
    places: tuple[int, ...] = ()


class Deduction(NamedTuple):
    """The fields are those of `layout.Deduction`, with digits from 1 and sets of units as tuples."""

    technique: Technique
    cells: tuple[int, ...]
    roles: tuple[int, ...]
    placed: tuple[int, int] | None  # a cell and a digit
    removed: dict[int, int]  # a mask for each cell
    subtype: int = 0
    digits: int = 0
    extras: int = 0
    subset: int = 0
    units: tuple[int, ...] = ()
    cover: tuple[int, ...] = ()
    single_unit: int = 0
    choice: int = 0
    links: tuple[Link, ...] = ()
    clues: tuple[Clue, ...] = ()  # every clue that it rests on, including the clues of its links

    @property
    def type(self) -> int | None:
        """The type number by which players know a uniqueness pattern, or None if the deduction has no type."""
        if self.technique.family is not Family.UNIQUENESS or not self.subtype:
            return None
        return 3 if self.subtype == HIDDEN_TYPE_3 else self.subtype

    @property
    def is_closed_chain(self) -> bool:
        return self.technique.family is Family.CHAIN and self.subtype == CLOSED

    def having(self, *roles: int) -> list[int]:
        """The cells with any of these roles."""
        return [cell for cell, role in zip(self.cells, self.roles, strict=True) if role in roles]


class Position(NamedTuple):
    """A puzzle part of the way through, in the form that the compiled techniques take."""

    givens: Cells
    cells: Cells
    masks: array[int]  # 16 bits each, and 0 for a filled cell. A later position has a copy.
    givens_decide: bool  # whether the givens alone make the solution unique, with no help from pencil marks
    geometry: Geometry = CLASSIC

    @staticmethod
    def at(puzzle: Puzzle, givens_decide: bool) -> Position:
        cells = puzzle.cells
        masks = [0 if digit else mask for digit, mask in zip(cells, puzzle.candidates, strict=True)]
        return Position(puzzle.givens, cells, array("H", masks), givens_decide, puzzle.geometry)

    def as_puzzle(self) -> Puzzle:
        """This position as a Puzzle, with every candidate as a pencil mark."""
        marks = tuple(BIT[digit] or mask for digit, mask in zip(self.cells, self.masks, strict=True))
        return Puzzle(self.givens, marks=marks, rules=self.geometry.rules).with_entries(self.cells)

    def after(self, deduction: Deduction) -> Position:
        cells, masks = self.cells, self.masks[:]
        for cell, mask in deduction.removed.items():
            masks[cell] &= ~mask
        if deduction.placed:
            cell, digit = deduction.placed
            cells, masks[cell] = cells[:cell] + bytes([digit]) + cells[cell + 1 :], 0
            self.geometry.enter(masks, cell, digit)
        return Position(self.givens, cells, masks, self.givens_decide, self.geometry)
