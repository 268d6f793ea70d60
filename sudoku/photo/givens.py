"""The puzzle in a sight. Here the rules of Sudoku may settle a doubtful given, and never any other cell.

`chances`, throughout, has ten likelihoods for each cell: that it has no given, and that its given is each digit.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from sudoku.engine.effort import Budget
from sudoku.engine.solving.solve import judge
from sudoku.grid import Cells
from sudoku.photo.network import SURE
from sudoku.photo.outlines import Array
from sudoku.puzzle import Puzzle
from sudoku.result import Status
from sudoku.variants.rule import Rule

Rules: TypeAlias = tuple[Rule, ...]  # beyond the classic ones

LEAST_WORTH_TRYING = 1e-4  # the least likelihood of a digit that is tried in a doubtful cell
FAR_FETCHED = 1e-3  # the least likelihood of a corrected reading, against that of the plain one
RIVAL = 0.01  # a reading is not safe if those with other solutions are together this likely, against it
MOST_READINGS = 500  # that are solved
MOST_DOUBTS = 8  # with more doubtful digits than these, so many readings cannot cover them
MOST_VARIANT_READINGS, MOST_VARIANT_DOUBTS = 24, 3  # the same for a variant, which takes longer to solve
MOST_GUESSES = 20_000  # for one reading of a variant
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


@lru_cache(maxsize=256)
def _verdict(givens: Cells, rules: Rules) -> tuple[Status, Cells | None]:
    if not rules:
        verdicts = judge(givens)
        return verdicts.status(0), verdicts.solution(0)
    from sudoku.engine.solving.variant_verdicts import judge_variant  # here, so that classic puzzles load none of it

    result = judge_variant(Puzzle(givens, rules=rules), False, Budget(MOST_GUESSES), jobs=1)
    return result.status, result.solution_cells


def status_of(givens: Cells, rules: Rules) -> Status:
    return _verdict(givens, rules)[0]


def solution_of(givens: Cells, rules: Rules) -> Cells | None:
    """None unless there is exactly one."""
    status, solution = _verdict(givens, rules)
    return solution if status is Status.UNIQUE else None


def _solutions_of(readings: list[Cells], rules: Rules) -> list[Cells | None]:
    if rules:
        return [solution_of(givens, rules) for givens in readings]
    verdicts = judge(b"".join(readings))
    return [verdicts.solution(i) if verdicts.status(i) is Status.UNIQUE else None for i in range(len(readings))]


def without(cells: Cells, left_out: list[int]) -> Cells:
    return bytes(0 if cell in left_out else digit for cell, digit in enumerate(cells))


def proper_reading(digits: Array, split: Array, rules: Rules) -> Proper | None:
    """The likeliest reading that is a proper puzzle, unless it is far-fetched or another solution rivals its own."""
    chances = weighted(digits, split)
    plain = likeliest(chances)
    doubts = doubtful(chances)
    are_doubts_needless = status_of(without(plain, doubts), rules) is Status.UNIQUE
    hard_to_read = [cell for cell in doubtful(digits) if cell in doubts and split[cell] > EVENS]
    if len(hard_to_read) > (MOST_VARIANT_DOUBTS if rules else MOST_DOUBTS) and not are_doubts_needless:
        return None
    most = MOST_VARIANT_READINGS if rules else MOST_READINGS
    readings = _readings(_without_rivals_of_sure_digits(chances, digits))[:most]
    solutions = _solutions_of([givens for _, givens in readings], rules)
    proper = [
        (likelihood, Proper(givens, solution))
        for (likelihood, givens), solution in zip(readings, solutions, strict=True)
        if solution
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
