"""What `generate` can be asked for, and which requests no puzzle can meet."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from sudoku.grid import COLUMNS, ROWS, SYMMETRIES, UNIT_NAMES, UNITS, PuzzleError
from sudoku.masks import FEWEST_GIVENS
from sudoku.result import Grade
from sudoku.techniques import Technique, technique_named
from sudoku.words import listed

# Every score that a step can have, and the range of scores that each grade can have, all in tenths.
SCORES = [10, 12, 15, 17, 19, 20, 23, 25, 26, *range(28, 44, 2), *range(44, 55), *range(56, 63), *range(65, 120)]
SCORES_OF = {Grade.EASY: (10, 23), Grade.MEDIUM: (17, 34), Grade.HARD: (25, 54), Grade.EXPERT: (45, 119)}
MOST_BEYOND_SINGLES = 77  # the most givens of a puzzle that needs more than the last cell of a unit
VARIANTS = ("diagonal", "windoku", "anti-knight", "jigsaw", "killer")  # the variants that can be made
MOST_RULES = 2  # not counting killer; with more, hardly any grid fits them all
FEWEST_VARIANT_GIVENS = 8  # with fewer, two digits are missing, and could change places


class Request(NamedTuple):
    grade: Grade | None = None
    symmetry: str = "none"
    clues: tuple[int, ...] | None = None  # the numbers of clues that are acceptable
    score: tuple[float, float] | None = None
    technique: Technique | None = None
    pattern: tuple[int, ...] | None = None  # the cells of the clues
    rules: tuple[str, ...] = ()  # some of VARIANTS, in that order
    minimal: bool = False  # whether the pattern's puzzle must have no clue to spare


def span(name: str, value: object) -> tuple[float, float]:
    """The low and high ends of a number, a pair, a range, or text such as `24-30`."""
    if isinstance(value, range) and len(value) > 1 and abs(value.step) > 1:
        raise PuzzleError(f"a range of {name} must have a step of 1")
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


def checked_request(
    grade: str | None,
    symmetry: str,
    clues: object,
    score: object,
    technique: str | None,
    pattern: tuple[int, ...] | None = None,
    rules: str | Iterable[str] | None = None,
    minimal: bool = False,
) -> Request:
    for name, value, choices in (("grade", grade or "easy", list(Grade)), ("symmetry", symmetry, list(SYMMETRIES))):
        if value not in choices:
            raise PuzzleError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    variants = _variants_named(rules or ())
    fewest_givens = FEWEST_VARIANT_GIVENS if variants else FEWEST_GIVENS
    request = Request(
        Grade(grade) if grade else None,
        str(symmetry),
        None if clues is None else _counts(*span("clues", clues), symmetry, fewest_givens),
        None if score is None else span("score", score),
        None if technique is None else technique_named(technique),
        pattern,
        variants,
        minimal,
    )
    if minimal:
        _check_minimal(pattern)
    if variants:
        _check_variant(request)
    elif pattern is not None:
        _check_pattern(request, pattern)
    _check_difficulty(request)
    return request


def _variants_named(names: str | Iterable[str]) -> tuple[str, ...]:
    """The variants in a text or list of names, such as `killer,Anti Knight`, in the order of VARIANTS."""
    if not isinstance(names, Iterable):
        raise PuzzleError(f"rules must be names, such as 'killer,diagonal', not {names!r}")
    text = names if isinstance(names, str) else ",".join(map(str, names))
    by_letters = {name.replace("-", ""): name for name in VARIANTS}
    chosen = set()
    for typed in filter(None, map(str.strip, text.split(","))):
        letters = re.sub(r"[-_ @]", "", typed.lower())
        if letters not in by_letters:
            raise PuzzleError(f"the rules that can be generated are {listed(VARIANTS)}, and not {typed!r}")
        chosen.add(by_letters[letters])
    return tuple(name for name in VARIANTS if name in chosen)


def _check_variant(request: Request) -> None:
    if request.score or request.technique:
        raise PuzzleError("a variant is made to a grade, and not to a score or a technique")
    if request.pattern is not None:
        raise PuzzleError("a pattern is for classic puzzles, so it cannot go with rules")
    if "killer" in request.rules and (request.clues or request.symmetry != "none"):
        raise PuzzleError("a killer has no givens, so it takes neither a number of clues nor a symmetry")
    on_the_grid = [name for name in request.rules if name != "killer"]
    if len(on_the_grid) > MOST_RULES:
        raise PuzzleError(f"hardly a grid is {listed(on_the_grid)} at once; choose two of them at most")


def _check_pattern(request: Request, pattern: tuple[int, ...]) -> None:
    if request.clues or request.symmetry != "none":
        raise PuzzleError("a pattern settles the number of clues and their symmetry, so it takes neither")
    if len(pattern) < FEWEST_GIVENS:
        raise PuzzleError(f"a proper puzzle has at least {FEWEST_GIVENS} clues, and this pattern has {len(pattern)}")
    for kind, lines in (("rows", ROWS), ("columns", COLUMNS)):
        for first in (0, 3, 6):
            empty = [str(line + 1) for line in range(first, first + 3) if set(lines[line]).isdisjoint(pattern)]
            if len(empty) > 1:
                problem = f"{kind} {listed(empty)} have no clue and cross the same boxes"
                raise PuzzleError(f"no proper puzzle has this pattern: {problem}, so they could change places")


def _check_minimal(pattern: tuple[int, ...] | None) -> None:
    if pattern is None:
        raise PuzzleError("minimal goes with a pattern; without one, `sudoku minimize` removes any spare clues")
    for unit, name in zip(UNITS, UNIT_NAMES, strict=True):
        if set(unit).issubset(pattern):
            raise PuzzleError(f"no minimal puzzle has this pattern: it fills {name}, so any one clue there is spare")


def _counts(low: float, high: float, symmetry: str, fewest: int) -> tuple[int, ...]:
    counts = [count for count in range(fewest, 82) if low <= count <= high]
    if not counts:
        raise PuzzleError(f"a proper puzzle has from {fewest} to 81 clues")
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
    fewest_clues = request.clues[0] if request.clues else len(request.pattern or ())
    if fewest_clues > MOST_BEYOND_SINGLES and lowest > SCORES[0]:
        raise PuzzleError(f"with over {MOST_BEYOND_SINGLES} clues a puzzle is easy, and scores 1.0")
