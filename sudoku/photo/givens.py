"""The puzzle in a sight. Here the rules of Sudoku may settle a doubtful given, and never any other cell.

`chances`, throughout, has ten likelihoods for each cell: that it has no given, and that its given is each digit.
"""

from typing import NamedTuple

import numpy as np

from sudoku.engine.solving.solve import judge
from sudoku.grid import Cells
from sudoku.photo.network import SURE
from sudoku.photo.outlines import Array
from sudoku.result import Status

LEAST_WORTH_TRYING = 1e-4  # the least likelihood of a digit that is tried in a doubtful cell
FAR_FETCHED = 1e-3  # the least likelihood of a corrected reading, against that of the plain one
RIVAL = 0.01  # a reading is not safe if those with other solutions are together this likely, against it
MOST_READINGS = 500  # that are solved
MOST_DOUBTS = 8  # with more doubtful digits than these, so many readings cannot cover them
MOST_CORRECTIONS = 3
EVENS = 0.5  # in a split, the likelihood above which a digit is taken for a given


class Proper(NamedTuple):
    """A reading of the givens that has exactly one solution."""

    givens: Cells
    solution: Cells


def likeliest(chances: Array) -> Cells:
    return bytes(chances.argmax(1).tolist())


def doubtful(chances: Array) -> list[int]:
    return [cell for cell in range(81) if chances[cell].max() < SURE]


def weighted(digits: Array, weights: Array) -> Array:
    """Each cell's digits made less likely by its weight, and its blank more likely by as much."""
    kept = digits[:, 1:] * weights[:, None]
    return np.column_stack([1 - kept.sum(1), kept])


def status_of(givens: Cells) -> Status:
    return judge(givens).status(0)


def solution_of(givens: Cells) -> Cells | None:
    """None unless there is exactly one."""
    verdicts = judge(givens)
    return verdicts.solution(0) if verdicts.status(0) is Status.UNIQUE else None


def without(cells: Cells, left_out: list[int]) -> Cells:
    return bytes(0 if cell in left_out else digit for cell, digit in enumerate(cells))


def proper_reading(digits: Array, split: Array) -> Proper | None:
    """The likeliest reading that is a proper puzzle, unless it is far-fetched or another solution rivals its own."""
    chances = weighted(digits, split)
    plain = likeliest(chances)
    doubts = doubtful(chances)
    are_doubts_needless = status_of(without(plain, doubts)) is Status.UNIQUE
    hard_to_read = [cell for cell in doubtful(digits) if cell in doubts and split[cell] > EVENS]
    if len(hard_to_read) > MOST_DOUBTS and not are_doubts_needless:
        return None
    readings = _readings(_without_rivals_of_sure_digits(chances, digits))
    verdicts = judge(b"".join(givens for _, givens in readings))
    proper = [
        (likelihood, Proper(givens, solution))
        for index, (likelihood, givens) in enumerate(readings)
        if verdicts.status(index) is Status.UNIQUE and (solution := verdicts.solution(index))
    ]
    if not proper:
        return None
    likelihood, best = proper[0]
    rivalry = sum(own for own, other in proper if other.solution != best.solution) / likelihood
    corrections = sum(given not in (0, read) for given, read in zip(best.givens, likeliest(digits), strict=True))
    if likelihood < FAR_FETCHED or corrections > MOST_CORRECTIONS or rivalry > RIVAL:
        return None
    return best


def _without_rivals_of_sure_digits(chances: Array, digits: Array) -> Array:
    """A digit that was surely read may turn out to be no given, but never to be another digit."""
    is_sure = digits[:, 1:] >= SURE
    narrowed = chances.copy()
    narrowed[:, 1:][is_sure.any(1, keepdims=True) & ~is_sure] = 0
    return narrowed


def _readings(chances: Array) -> list[tuple[float, Cells]]:
    """The likeliest ways to read the doubtful cells, each with its likelihood against that of the first."""
    readings = [(1.0, likeliest(chances))]
    for cell in doubtful(chances):
        best = float(chances[cell].max())
        options = [
            (bytes([digit]), own / best) for digit, own in enumerate(chances[cell].tolist()) if own > LEAST_WORTH_TRYING
        ]
        readings = [
            (likelihood * own, givens[:cell] + digit + givens[cell + 1 :])
            for likelihood, givens in readings
            for digit, own in options
        ]
        readings = sorted(readings, reverse=True)[:MOST_READINGS]
    return readings
