"""What the engine has to say about a game. These calls can take seconds, so the screen makes them on another thread.

The engine is given the digits and the candidates, and never the notes.
"""

from functools import lru_cache
from typing import NamedTuple

from sudoku.engine.checking.answers import Wording, check_answer
from sudoku.engine.checking.diagnose import diagnose
from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.rate import grade_of
from sudoku.engine.solving.solve import solve_one
from sudoku.explaining.names import capitalised
from sudoku.explaining.steps import nudge_of
from sudoku.grid import CELL_NAMES
from sudoku.play.allowed import bare
from sudoku.play.game import held_candidates, shown_notes
from sudoku.puzzle import Puzzle
from sudoku.questions.explain import Extent, moves_from, start_of
from sudoku.result import Grade, Result, Status
from sudoku.words import printable

YOUR_GRID = Wording("your grid", "there is a mistake in")
PLAY_ON = "You can play on without hints, or press e to edit the givens."
BROKEN_CANDIDATES = (
    "This grid of candidates has no solution. Each cell with one candidate was taken as a given, so the mistake may "
    "be among those. To find it, give the printed puzzle to `sudoku validate`, with this grid as --answer."
)


class Advice(NamedTuple):
    text: str
    is_proper: bool = True  # whether the puzzle itself is
    faults: frozenset[int] = frozenset()  # cells
    move: Move | None = None
    can_help: bool = True  # false if the engine could reach no verdict on the puzzle


@lru_cache(4)
def _verdict(puzzle: Puzzle) -> Result:
    """A variant's search can be long, and every question about a game starts with the same one."""
    return solve_one(puzzle)


def check(state: Puzzle) -> Advice:
    advice = _advice(_judged(*_puzzle_and_work(state)), state)
    if advice.is_proper and advice.can_help and any(shown_notes(state)):
        return advice._replace(text=f"{advice.text} Notes are not checked.")
    return advice


def grade(state: Puzzle) -> Grade | None:
    """Of the givens. A puzzle that needs its candidates to be proper has none, since the player changes those."""
    givens = bare(state)
    return grade_of(givens) if _verdict(givens).status is Status.UNIQUE else None


def hint(state: Puzzle) -> Advice:
    """The next step with its nudge, unless there is a mistake to mend first."""
    puzzle, work = _puzzle_and_work(state)
    result = _judged(puzzle, work)
    if result.status is not Status.UNIQUE or all(state.cells):
        return _advice(result, state)
    solution = _verdict(puzzle).solution_cells or b""
    (move,) = moves_from(start_of(puzzle, work), solution, Extent(moves=1))
    return Advice(nudge_of(move)["message"], move=move)


def _puzzle_and_work(state: Puzzle) -> tuple[Puzzle, Puzzle | None]:
    """Where the givens alone leave several solutions, the whole position with its marks is the puzzle."""
    givens = bare(state)
    marks = tuple(mask or None for mask in held_candidates(state))
    position = Puzzle(state.cells, marks=marks, rules=state.rules)
    if position.has_marks and _verdict(givens).status is Status.MULTIPLE:
        return position, None
    return givens, position


def _judged(puzzle: Puzzle, work: Puzzle | None) -> Result:
    verdict = _verdict(puzzle)
    if work is None or verdict.status is not Status.UNIQUE:
        return diagnose(verdict, names_options=False)
    # A wrong entry hides right marks, and to name those would give their digit away.
    entries = check_answer(verdict, Puzzle(work.cells), must_be_complete=False, wording=YOUR_GRID)
    if entries.status is Status.WRONG:
        return entries
    return check_answer(verdict, work, must_be_complete=False, wording=YOUR_GRID)


def _is_grid_of_candidates(state: Puzzle) -> bool:
    """Whether it was opened from one, in which nothing tells a given from a cell that has one candidate left."""
    return any(given and marks for given, marks in zip(state.givens, state.marks, strict=True))


def _advice(result: Result, state: Puzzle) -> Advice:
    faults = frozenset(map(CELL_NAMES.index, result.marked))
    if result.status in (Status.UNIQUE, Status.WRONG):
        return Advice(f"{capitalised('; '.join(result.notes))}.", faults=faults)
    if result.status in (Status.UNDECIDED, Status.MALFORMED):
        return Advice(f"There can be no hints or checks: {printable(result.message)}.", can_help=False)
    if state.rules:
        return Advice(f"This is not a proper puzzle: {printable(result.message)}. {PLAY_ON}", False, faults)
    if result.status is not Status.MULTIPLE and _is_grid_of_candidates(state):
        return Advice(BROKEN_CANDIDATES, False, faults)
    return Advice(f"The givens are not a proper puzzle: {result.message}.", False, faults)
