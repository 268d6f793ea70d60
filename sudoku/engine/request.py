"""What `generate` can be asked for, and which requests no puzzle can meet."""

import re
from typing import NamedTuple

from sudoku.grid import SYMMETRIES, PuzzleError
from sudoku.result import Grade
from sudoku.rules import FEWEST_GIVENS
from sudoku.techniques import Technique, technique_named

# Every score that a step can have, in tenths, and those within reach of each grade.
SCORES = [10, 12, 15, 17, 19, 20, 23, 25, 26, *range(28, 44, 2), *range(44, 55), *range(56, 63), *range(65, 120)]
SCORES_OF = {Grade.EASY: (10, 23), Grade.MEDIUM: (17, 34), Grade.HARD: (25, 54), Grade.EXPERT: (45, 119)}
MOST_BEYOND_SINGLES = 77  # givens: with under four blanks, one is the last of a unit


class Request(NamedTuple):
    grade: Grade | None = None
    symmetry: str = "none"
    clues: tuple[int, ...] | None = None  # the counts that will do
    score: tuple[float, float] | None = None
    technique: Technique | None = None


def span(name: str, value: object) -> tuple[float, float]:
    """From a number, a pair, a range, or text such as `24-30`."""
    if isinstance(value, range) and value:
        value = value[0], value[-1]
    text = "-".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
    number = r"\d{1,9}" if name == "clues" else r"\d{1,9}(?:\.\d*)?"
    if not (found := re.fullmatch(rf"\s*({number})\s*(?:[-\u2013]\s*({number}))?\s*", text)):
        raise PuzzleError(f"{name} must be a number or a range from one to another, not {value!r}")
    low, high = float(found[1]), float(found[2] or found[1])
    if low > high:
        raise PuzzleError(f"the range of {name} must give the lower number first, not {value!r}")
    return low, high


def checked_request(grade: str | None, symmetry: str, clues: object, score: object, technique: str | None) -> Request:
    for name, value, choices in (("grade", grade or "easy", list(Grade)), ("symmetry", symmetry, list(SYMMETRIES))):
        if value not in choices:
            raise PuzzleError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    request = Request(
        Grade(grade) if grade else None,
        str(symmetry),
        None if clues is None else _counts(*span("clues", clues), symmetry),
        None if score is None else span("score", score),
        None if technique is None else technique_named(technique),
    )
    _check_difficulty(request)
    return request


def _counts(low: float, high: float, symmetry: str) -> tuple[int, ...]:
    counts = [count for count in range(FEWEST_GIVENS, 82) if low <= count <= high]
    if not counts:
        raise PuzzleError(f"a proper puzzle has from {FEWEST_GIVENS} to 81 clues")
    if symmetry == "rotate90" and not (counts := [count for count in counts if count % 4 < 2]):
        raise PuzzleError("under rotate90 the clues come in fours, and perhaps the centre: 24, 25, 28, 29 and so on")
    return tuple(counts)


def _check_difficulty(request: Request) -> None:
    grades = [request.grade] if request.grade else list(Grade)
    if request.technique is not None:
        name, least = request.technique.name, request.technique.grade
        if not request.technique.teaching:
            raise PuzzleError(f"{name} is part of the score's scale, and no explanation uses it")
        if not (grades := [grade for grade in grades if grade.rank >= least.rank]):
            raise PuzzleError(f"a puzzle that needs {name} is at least {least}, so it cannot be {request.grade}")
    lowest, highest = SCORES_OF[grades[0]][0], SCORES_OF[grades[-1]][1]
    if request.score:
        low, high = request.score
        scores = [score for score in SCORES if low <= score / 10 <= high]
        if not scores:
            raise PuzzleError(f"no score lies from {low:g} to {high:g}; the scale runs from 1.0 to 11.9, with gaps")
        if scores[0] > highest or scores[-1] < lowest:
            kind = f"is {request.grade}" if request.grade else f"needs {request.technique and request.technique.name}"
            raise PuzzleError(f"a puzzle that {kind} scores from {lowest / 10} to {highest / 10}")
        lowest = max(lowest, scores[0])
    if request.clues and request.clues[0] > MOST_BEYOND_SINGLES and lowest > SCORES[0]:
        raise PuzzleError(f"with over {MOST_BEYOND_SINGLES} clues a puzzle is easy, and scores 1.0")
