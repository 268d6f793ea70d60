"""How hard a proper puzzle is: its grade, and for a classic its scores on Sudoku Explainer's scale."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter

from sudoku.engine.effort import Budget, Undecided, techniques_stopped
from sudoku.geometry import Geometry
from sudoku.grid import Cells
from sudoku.kernel.logic.layout import CUT_SHORT, STUCK, Engine
from sudoku.kernel.logic.run import Ladders, borrowed_engine, climb
from sudoku.puzzle import Puzzle
from sudoku.result import Grade, Rating
from sudoku.techniques import GRADING, REVEAL, SCORING, TECHNIQUES, Shape, Technique, is_slow
from sudoku.threads import interruptibly

GRADE_LADDERS = {grade: Ladders([t for t in GRADING if t.grade.rank <= grade.rank]) for grade in Grade}
QUICK_LADDER, FULL_LADDER = Ladders([t for t in SCORING if not is_slow(t)]), Ladders(SCORING)
TOP_SCORE = 250  # tenths

_slow: list[Engine] = []  # the engines that are now working on nested chains


def _climb(name: str, engine: Engine, puzzle: Puzzle, ladders: Ladders, more: int = 0) -> int:
    masks = puzzle.candidates if puzzle.rules else puzzle.masks if puzzle.has_marks else None
    return climb(name, engine, puzzle.givens, masks, ladders.of(puzzle.geometry), more)


def _grade(engine: Engine, puzzle: Puzzle, ceiling: Grade) -> tuple[Grade, str | None]:
    ladder = GRADE_LADDERS[ceiling].of(puzzle.geometry)
    rung = _climb("grade", engine, puzzle, GRADE_LADDERS[ceiling])
    if rung > ladder.size:
        return Grade.EXPERT, None
    if rung == 0:  # the grid is full
        return Grade.EASY, None
    hardest = TECHNIQUES[ladder.techniques[rung - 1]]
    return hardest.grade, hardest.name


def grade_of(puzzle: Puzzle, ceiling: Grade = Grade.EXPERT) -> Grade:
    """A puzzle that needs more than `ceiling` allows is graded expert."""
    with borrowed_engine(puzzle.geometry) as engine:
        return _grade(engine, puzzle, ceiling)[0]


@contextmanager
def judge_of(geometry: Geometry, ceiling: Grade) -> Iterator[Callable[[Cells, Sequence[int] | None], bool]]:
    """Lend a function that says whether the techniques up to `ceiling` solve some givens in this geometry.

    The givens must have a solution. If a rule bars digits outside the units, pass the function masks from which those
    digits are already removed.
    """
    ladder = GRADE_LADDERS[ceiling].of(geometry)
    with borrowed_engine(geometry) as engine:
        yield lambda givens, masks: climb("grade", engine, givens, masks, ladder) <= ladder.size


def rate_puzzle(puzzle: Puzzle, max_score: float | None = None, max_guesses: int | None = None) -> Rating:
    """Rate a proper puzzle. For a variant or a puzzle with pencil marks, raise Undecided if the work runs out."""
    if puzzle.rules:
        return _rate_variant(puzzle, max_guesses)
    if 0 not in puzzle.givens:
        return Rating(Grade.EASY, None, 0.0, 0.0, 0.0)
    most = TOP_SCORE if max_score is None else math.floor(min(TOP_SCORE, 10 * max_score) + 1e-6)
    with borrowed_engine(puzzle.geometry) as engine:
        grade, technique = _grade(engine, puzzle, Grade.EXPERT)
        ending = _climb("score", engine, puzzle, QUICK_LADDER, most)
        if ending == STUCK:
            if puzzle.has_marks:
                engine.most_work = Budget(max_guesses).work_for_techniques
            _slow.append(engine)
            try:
                ending = interruptibly(lambda: _climb("score", engine, puzzle, FULL_LADDER, most))
            finally:
                _slow.remove(engine)
        if engine.work > engine.most_work:
            raise Undecided(techniques_stopped("the rating"))
        scores = engine.scores
        pearl, diamond = scores.pearl / 10 or None, scores.diamond / 10 or None
        if ending:
            return Rating(grade, technique, None, pearl, diamond, None, max_score if ending == CUT_SHORT else None)
        return Rating(grade, technique, scores.score / 10, pearl, diamond, TECHNIQUES[scores.technique].name)


def _rate_variant(puzzle: Puzzle, max_guesses: int | None) -> Rating:
    from sudoku.variants.judge import rules_applied  # here, so that a classic puzzle loads none of it

    with borrowed_engine(puzzle.geometry) as engine:
        rating = Rating(*_grade(engine, puzzle, Grade.EXPERT), rules_applied=tuple(rules_applied(puzzle.rules)))
    if rating.grade is not Grade.EXPERT:
        return rating
    budget = Budget(max_guesses)
    used, cells_left = techniques_on_path(puzzle, budget)
    if cells_left and budget.has_cut_techniques_short:
        raise Undecided(techniques_stopped("the rating"))
    name = max(used, key=attrgetter("teaching")).name if used else None
    rating = rating._replace(forcing_steps=sum(technique.shape is Shape.NET_WITH_CLUES for technique in used))
    if cells_left:
        return rating._replace(technique=REVEAL.name, hardest_step=name, cells_left=cells_left)
    return rating._replace(technique=name)


def techniques_on_path(puzzle: Puzzle, budget: Budget | None = None) -> tuple[list[Technique], int]:
    """The technique of each step of an explanation before any reveal, and how many cells are then left."""
    # These are imported here, since rating a classic does not need them.
    from sudoku.engine.reasoning.path import moves_through
    from sudoku.engine.reasoning.position import Position

    used, cells_left = [], 0
    no_solution = bytes(81)  # only a reveal looks at it
    for move in moves_through(Position.at(puzzle, givens_decide=True), no_solution, budget):
        if move.deduction.technique is REVEAL:
            cells_left = move.before.cells.count(0)
            break
        used.append(move.deduction.technique)
    return used, cells_left


def slow_work() -> str:
    """How far the long ratings have come."""
    states = []
    for engine in _slow[:]:
        left = sum(map(bool, engine.searches[0].board.now.masks))
        states.append(f"{left} cells left at {engine.scores.score / 10:.1f}")
    return ", ".join(states[:2])
