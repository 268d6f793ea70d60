"""Whether a proper puzzle is as hard as `generate` was asked, and if not, how near it comes."""

from typing import NamedTuple

from sudoku.engine.making.request import Request
from sudoku.engine.reasoning.path import moves_through
from sudoku.engine.reasoning.position import Position
from sudoku.engine.reasoning.rate import grade_of, rate_puzzle
from sudoku.grid import Cells
from sudoku.puzzle import Puzzle
from sudoku.techniques import Technique

GRADE_STEP = 10  # each grade by which a puzzle misses counts as this many tenths of a score
OVER_THE_SCORE = 10  # the distance for any score that is too high, since such a score is not worked out


class Miss(NamedTuple):
    distance: int  # roughly in tenths of a score, and 0 for a puzzle that will do
    score: float = 0  # the puzzle's score, capped at the highest that was asked for
    was_explained: bool = False  # whether its whole path was followed, which takes longer


def is_as_hard(request: Request, givens: Cells, solution: Cells) -> bool:
    puzzle = Puzzle(givens)
    if request.grade and grade_of(puzzle, request.grade) is not request.grade:
        return False
    if request.technique and grade_of(puzzle).rank < request.technique.grade.rank:
        return False
    if request.score:
        score = rate_puzzle(puzzle, request.score[1]).score
        if score is None or score < request.score[0]:
            return False
    return not request.technique or _uses(request.technique, puzzle, solution)


def _uses(technique: Technique, puzzle: Puzzle, solution: Cells) -> bool:
    moves = moves_through(Position.at(puzzle, givens_decide=True), solution)
    return any(move.deduction.technique is technique for move in moves)


def miss(request: Request, givens: Cells, solution: Cells) -> Miss:
    """How far a puzzle is from the request, for a search to steer by."""
    puzzle, distance, score = Puzzle(givens), 0, 0.0
    if request.grade:
        distance += GRADE_STEP * abs(grade_of(puzzle).rank - request.grade.rank)
    elif request.technique:
        distance += GRADE_STEP * max(0, request.technique.grade.rank - grade_of(puzzle).rank)
    if request.score:
        lowest, highest = request.score
        found = rate_puzzle(puzzle, highest).score
        score = highest if found is None else found
        distance += OVER_THE_SCORE if found is None else max(0, round(10 * (lowest - found)))
        if found is not None and found < lowest:
            distance = max(distance, 1)  # even by less than a tenth
    if distance == 0 and request.technique:
        return Miss(0 if _uses(request.technique, puzzle, solution) else 1, score, was_explained=True)
    return Miss(distance, score)
