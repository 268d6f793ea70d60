"""The one idea of a puzzle: its givens, a player's entries, pencil marks, and any rules beyond the classic ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from sudoku.geometry import CLASSIC, Geometry
from sudoku.grid import Cells, cells_to_string
from sudoku.masks import ALL_DIGITS, BIT, candidate_masks
from sudoku.variants.rule import NO_BLURB, Blurb, Rule

# For each cell, a mask of the digits that are marked in it, or None if it is not marked. 0 leaves it no digit.
Marks: TypeAlias = tuple[int | None, ...]

MOST_OF_ONE_DIGIT = 9
NO_DIGITS: Cells = bytes(81)
NO_MARKS: Marks = (None,) * 81
NO_NOTES = (0,) * 81
# A cell in a 729-character line: nine characters, each its digit or a dot.
SPELLED = ["".join(str(digit) if mask & BIT[digit] else "." for digit in range(1, 10)) for mask in range(512)]
DIGIT_OF = {bit: digit for digit, bit in enumerate(BIT)}


class Puzzle(NamedTuple):
    """A puzzle that has entries, or that the board saved, is a *game*.

    A game's marks are the player's, and any others are part of the puzzle.
    """

    givens: Cells
    entries: Cells = NO_DIGITS
    marks: Marks = NO_MARKS
    rules: tuple[Rule, ...] = ()
    notes: tuple[int, ...] = NO_NOTES  # a mask of what a player jotted in each cell. Notes rule nothing out.
    blurb: Blurb = NO_BLURB
    is_begun: bool = False  # whether it is a game although it has no entry yet

    @property
    def is_game(self) -> bool:
        return self.entries != NO_DIGITS or self.is_begun

    @property
    def has_marks(self) -> bool:
        return self.marks is not NO_MARKS and self.marks != NO_MARKS

    @property
    def is_plain(self) -> bool:
        """Whether its givens are all that there is to solve. It may have a blurb."""
        return self.entries == NO_DIGITS and not self.rules and (self.marks is NO_MARKS or self.marks == NO_MARKS)

    @property
    def cells(self) -> Cells:
        """The givens and the entries together."""
        if not self.is_game:
            return self.givens
        return bytes(given or entry for given, entry in zip(self.givens, self.entries, strict=True))

    @property
    def posed(self) -> Puzzle:
        """The puzzle as it was set, without a player's work."""
        return Puzzle(self.givens, rules=self.rules, blurb=self.blurb) if self.is_game else self

    @property
    def masks(self) -> list[int]:
        """The digits that the marks allow in each cell."""
        return [ALL_DIGITS if mask is None else mask for mask in self.marks]

    @property
    def starting_masks(self) -> list[int]:
        """What each cell's own digit or marks allow, whatever the rules are."""
        if not self.has_marks:
            return [BIT[digit] or ALL_DIGITS for digit in self.cells]
        return [(BIT[digit] or ALL_DIGITS) & mask for digit, mask in zip(self.cells, self.masks, strict=True)]

    @property
    def geometry(self) -> Geometry:
        if not self.rules:
            return CLASSIC
        from sudoku.variants.as_geometry import geometry_of  # here, so that a classic puzzle loads none of it

        return geometry_of(self.rules)

    @property
    def candidates(self) -> list[int]:
        """What the filled cells and the marks together leave for each cell, before any clue is worked through."""
        candidates = self.geometry.candidates(self.cells) if self.rules else candidate_masks(self.cells)
        if not self.has_marks:
            return candidates
        return [mask & allowed for mask, allowed in zip(candidates, self.masks, strict=True)]

    def with_entries(self, position: Cells) -> Puzzle:
        """The game in which these are the player's digits. They may repeat the givens or leave them out."""
        entries = bytes(0 if digit == given else digit for given, digit in zip(self.givens, position, strict=True))
        return self._replace(entries=entries)

    def with_attempt(self, attempt: Puzzle) -> Puzzle:
        """The position after a right attempt: its digits are entered, and what it rules out is gone from the marks."""
        position = bytes(own or theirs for own, theirs in zip(self.cells, attempt.cells, strict=True))
        marks = tuple(own & theirs for own, theirs in zip(self.masks, attempt.masks, strict=True))
        return self.with_entries(position)._replace(marks=marks)

    def spelled_marks(self) -> str:
        """729 characters, nine a cell."""
        unmarked = [BIT[digit] or ALL_DIGITS for digit in self.cells]
        return "".join(
            [SPELLED[every if own is None else own] for own, every in zip(self.marks, unmarked, strict=True)]
        )

    def as_text(self) -> str:
        """The puzzle as it was set, on one line that the reader takes back."""
        posed = self.posed
        return self.followed_by_rules(posed.spelled_marks() if posed.has_marks else cells_to_string(posed.givens))

    def followed_by_rules(self, text: str) -> str:
        if not self.rules:
            return text
        from sudoku.variants.formats.text import rules_as_text  # here, so that a classic puzzle loads none of it

        return f"{text} {rules_as_text(self.rules)}"


def is_mask(cells: Cells) -> bool:
    """Whether these are ones and zeros that pick out cells, such as the givens. No grid has the digit 1 ten times."""
    return cells.count(1) > MOST_OF_ONE_DIGIT and max(cells) == 1


def from_masks(masks: Sequence[int]) -> Puzzle:
    """A grid of candidates, in which a cell with one digit counts as a given."""
    return Puzzle(bytes([DIGIT_OF.get(mask, 0) for mask in masks]), marks=tuple(masks))
