"""From likelihoods to a puzzle and its entries. The rules may settle a cell that is in doubt, and never any other."""

from typing import NamedTuple

import numpy as np

from sudoku.batch import Record, batch_of
from sudoku.engine.solve import solve_batch, solve_one
from sudoku.grid import Cells
from sudoku.photo.outlines import Array
from sudoku.photo.sight import SURE, Sight
from sudoku.puzzle import Puzzle
from sudoku.result import Status
from sudoku.rules import FEWEST_GIVENS

SURELY_WRONG = 0.9995  # the likelihood from which an entry is taken as read, although the solution has another digit
THINKABLE = 1e-4  # the least likelihood of a digit that is tried in a doubtful cell
FAR_FETCHED = 1e-3  # the least likelihood of a corrected reading, against that of the plain one
MOST_READINGS, MOST_DOUBTS, MOST_CORRECTIONS = 300, 8, 3
HIGHLIGHT = 0.7  # how likely a digit is to be a given, where an app has lit up all of its kind


class Settled(NamedTuple):
    givens: Cells
    entries: Cells
    unsure: list[int]
    is_safe: bool  # if not, this is only the likeliest reading
    has_handwriting: bool

    @property
    def cells(self) -> Cells:
        return bytes(map(max, self.givens, self.entries))

    def corrected(self, digits: list[int]) -> "Settled":
        """With what a person says is printed in each unsure cell."""
        givens, entries = bytearray(self.givens), bytearray(self.entries)
        for cell, digit in zip(self.unsure, digits, strict=True):
            givens[cell], entries[cell] = digit, 0
        return self._replace(givens=bytes(givens), entries=bytes(entries), is_safe=True)


def settle(sight: Sight) -> Settled:
    if not sight.written.any():
        # Where nobody has surely written, what looks a little like handwriting is print that shows through the page.
        faint = np.where(sight.digits[:, 1:].max(1) < SURE, sight.hand, 0)
        sight = sight._replace(digits=_weighted(sight.digits, 1 - faint), hand=sight.hand - faint)
    chances = _chances_of_givens(sight)
    plain, proper = _likeliest(chances), _proper_reading(chances)
    unsure = set(np.flatnonzero(sight.digits.max(1) < SURE).tolist())
    givens, solution = proper or (plain, bytes(81))
    entries = bytes(0 if givens[cell] else _entry(sight.digits[cell], solution[cell]) for cell in range(81))
    read = _likeliest(sight.digits)
    unsure |= {cell for cell in range(81) if read[cell] != (givens[cell] or entries[cell])}
    doubts = np.flatnonzero(chances.max(1) < SURE).tolist()
    is_misprint = len(doubts) <= MOST_CORRECTIONS and _sure_status(chances) in (Status.CONFLICT, Status.UNSOLVABLE)
    is_safe = bool(proper) or not doubts or is_misprint
    return Settled(givens, entries, sorted(unsure) if is_safe else doubts, is_safe, bool(sight.written.any()))


def _likeliest(chances: Array) -> Cells:
    return bytes(chances.argmax(1).tolist())


def _weighted(digits: Array, weights: Array) -> Array:
    """What a weight takes from a cell's digits goes to its blank."""
    kept = digits[:, 1:] * weights[:, None]
    return np.column_stack([1 - kept.sum(1), kept])


def _chances_of_givens(sight: Sight) -> Array:
    """The first ink's digits are givens. While those leave several solutions, each other ink that fits joins them."""
    if sum(map(len, sight.inks)) < FEWEST_GIVENS:
        return sight.digits  # the puzzle itself was written by hand

    def chances(weights: Array) -> Array:
        return _weighted(sight.digits, weights * (1 - sight.hand))

    read, weights = _likeliest(sight.digits), np.ones(81)
    for ink in sight.inks[1:]:
        is_highlight = len(ink) == read.count(read[ink[0]]) > 1 and len({read[cell] for cell in ink}) == 1
        weights[ink] = HIGHLIGHT * is_highlight
    for ink in sight.inks[1:]:
        if solve_one(Puzzle(_likeliest(chances(weights)))).status is not Status.MULTIPLE:
            break
        joined = np.where(np.isin(range(81), ink), 1, weights)
        if _sure_status(chances(joined)) in (Status.UNIQUE, Status.MULTIPLE):
            weights = joined
    return chances(weights)


def _sure_status(chances: Array) -> Status:
    return solve_one(Puzzle(_likeliest(chances * (chances >= SURE)))).status


def _readings(chances: Array) -> list[tuple[float, Cells]]:
    """The likeliest ways to read the doubtful cells, each with its likelihood against that of the first."""
    readings = [(1.0, _likeliest(chances))]
    for cell in np.flatnonzero(chances.max(1) < SURE):
        options = [(digit, own / chances[cell].max()) for digit, own in enumerate(chances[cell]) if own > THINKABLE]
        readings = [
            (weight * own, cells[:cell] + bytes([digit]) + cells[cell + 1 :])
            for weight, cells in readings
            for digit, own in options
        ]
        readings = sorted(readings, reverse=True)[:MOST_READINGS]
    return readings


def _proper_reading(chances: Array) -> tuple[Cells, Cells] | None:
    """The likeliest reading that is a proper puzzle, and its solution, unless another solution is nearly as likely."""
    readings = _readings(chances)
    verdicts = solve_batch(batch_of(*(Record(1, Puzzle(cells)) for _, cells in readings)))
    proper = [
        (weight, cells, verdicts.solution(index) or b"")
        for index, (weight, cells) in enumerate(readings)
        if verdicts.status(index) is Status.UNIQUE
    ]
    if not proper:
        return None
    weight, cells, solution = proper[0]
    is_rivalled = sum(own for own, _, other in proper if other != solution) > weight * (1 - SURE) / 2
    corrections = sum(one != other for one, other in zip(cells, readings[0][1], strict=True))
    is_modest = weight > FAR_FETCHED and corrections <= MOST_CORRECTIONS
    is_searched = (chances.max(1) < SURE).sum() <= MOST_DOUBTS or _sure_status(chances) is Status.UNIQUE
    return (cells, solution) if is_modest and is_searched and not is_rivalled else None


def _entry(chances: Array, true: int) -> int:
    """A wrong entry stands only if it was read surely. Otherwise it is taken for the right digit, or left out."""
    digit = int(chances.argmax())
    if not digit or not true or digit == true or chances[digit] > SURELY_WRONG:
        return digit
    return true if chances[true] > max(THINKABLE, chances[0] / 10) else 0
