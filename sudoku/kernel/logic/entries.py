"""The functions that Python calls."""

from typing import Any

from numba import types

from sudoku.kernel.logic import ladder
from sudoku.kernel.logic.forcing import prove_in_full
from sudoku.kernel.logic.layout import NONE, Cells, Engine, Ladder, Masks
from sudoku.kernel.memory import Memory

UNROLL_THRESHOLD = 60


def find(engine: Engine, cells: Cells, marks: Masks, rungs: Ladder, wants_all: int) -> int:
    """Log the deductions of the first technique that has any. Return the index of the best, or NONE."""
    ladder.load(engine.searches[0].board.now, cells, marks)
    for rung in range(1, rungs[0] + 1):
        best = ladder.find(engine, rungs[rung], wants_all != 0)
        if best != NONE:
            return best
    return NONE


def prove(engine: Engine, index: int) -> int:
    prove_in_full(engine, engine.searches[0].board.log[index])
    return 0


def grade(engine: Engine, cells: Cells, marks: Masks, rungs: Ladder) -> int:
    ladder.load(engine.searches[0].board.now, cells, marks)
    return ladder.grade(engine, rungs)


def score(engine: Engine, cells: Cells, marks: Masks, rungs: Ladder, most: int) -> int:
    ladder.load(engine.searches[0].board.now, cells, marks)
    ladder.score(engine, rungs, most)
    return 0


def signatures(_lanes: int) -> dict[Any, tuple[Any, ...]]:
    common = Memory(Engine), Memory(Cells), Memory(Masks), Memory(Ladder)
    number = types.int64
    return {find: (*common, number), prove: (Memory(Engine), number), grade: common, score: (*common, number)}
