"""How hard a proper puzzle is: its grade, and its scores on Sudoku Explainer's scale."""

import math
from typing import Any

from sudoku.kernel.logic.layout import CUT_SHORT, NESTED_CHAINS, STUCK, X_CHAIN, Engine, Scores
from sudoku.kernel.logic.run import borrowed_engine, call, interruptibly, ladder_of
from sudoku.marks import Marks, Position, cells_of
from sudoku.result import Grade, Rating
from sudoku.techniques import GRADING, NAMES, SCORING

RUNGS = list(GRADING)
GRADE_LADDERS = {grade: ladder_of([t for t in RUNGS if GRADING[t].rank <= grade.rank]) for grade in Grade}
QUICK_LADDER, FULL_LADDER = ladder_of(SCORING[: SCORING.index(NESTED_CHAINS)]), ladder_of(SCORING)
NO_LIMIT = 250  # tenths

_slow: list[Engine] = []  # those at work on nested chains


def _call(name: str, engine: Engine, position: Position, ladder: Any, *more: int) -> int:
    return call(
        name, engine, cells_of(position), position.masks if isinstance(position, Marks) else None, ladder, *more
    )


def _grade(engine: Engine, position: Position, ceiling: Grade) -> tuple[Grade, str | None]:
    ladder = GRADE_LADDERS[ceiling]
    rung = _call("grade", engine, position, ladder)
    if rung > ladder[0]:
        return Grade.EXPERT, None
    return (GRADING[RUNGS[rung - 1]], NAMES[RUNGS[rung - 1]]) if rung else (Grade.EASY, None)


def grade_of(position: Position, ceiling: Grade = Grade.EXPERT) -> Grade:
    """A puzzle that needs more than `ceiling` allows is graded expert."""
    with borrowed_engine() as engine:
        return _grade(engine, position, ceiling)[0]


def needs_more_than(position: Position, techniques: list[int]) -> bool:
    """Whether the patterns among these techniques leave the puzzle unsolved."""
    ladder = ladder_of([technique for technique in techniques if technique < X_CHAIN])
    with borrowed_engine() as engine:
        return bool(_call("grade", engine, position, ladder) > ladder[0])


def rate_position(position: Position, max_score: float | None = None) -> Rating:
    most = NO_LIMIT if max_score is None else math.floor(min(NO_LIMIT, 10 * max_score) + 1e-6)
    with borrowed_engine() as engine:
        grade, technique = _grade(engine, position, Grade.EXPERT)
        scores = engine.scores
        engine.scores = Scores()
        _call("score", engine, position, QUICK_LADDER, most)
        if scores.ending == STUCK:
            engine.scores = Scores()
            _slow.append(engine)
            try:
                interruptibly(lambda: _call("score", engine, position, FULL_LADDER, most))
            finally:
                _slow.remove(engine)
        is_full = 0 not in cells_of(position)
        pearl, diamond = (tenths / 10 if tenths or is_full else None for tenths in (scores.pearl, scores.diamond))
        if scores.ending:
            return Rating(
                grade, technique, None, pearl, diamond, None, max_score if scores.ending == CUT_SHORT else None
            )
        return Rating(grade, technique, scores.score / 10, pearl, diamond, NAMES.get(scores.technique))


def slow_work() -> str:
    """How far the long ratings have come."""
    states = []
    for engine in _slow[:]:
        left = sum(map(bool, engine.searches[0].board.now.masks))
        states.append(f"{left} cells left at {engine.scores.score / 10:.1f}")
    return ", ".join(states[:2])
