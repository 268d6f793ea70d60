"""What the engine has to say about a game. These calls can take seconds, so the screen makes them on another thread."""

from typing import NamedTuple

from sudoku.batch import Record, batch_of
from sudoku.engine.path import Move
from sudoku.engine.solve import solve_one
from sudoku.explaining.steps import nudge_of
from sudoku.grid import CELL_NAMES
from sudoku.play.game import State
from sudoku.questions.explain import Explanation, Extent
from sudoku.result import Status


class Advice(NamedTuple):
    text: str
    is_proper: bool = True  # whether the puzzle itself is
    faults: frozenset[int] = frozenset()  # cells
    move: Move | None = None


def _explanation(state: State) -> Explanation:
    """Where the givens alone leave several solutions, the pencil marks are part of the puzzle."""
    if any(state.shown_marks) and solve_one(state.givens).status is Status.MULTIPLE:
        return Explanation(batch_of(Record(1, state.position)))
    # A wrong entry hides right marks, and to name those would give their digit away.
    entries = Explanation(batch_of(Record(1, state.givens, state.cells)))
    return Explanation(batch_of(Record(1, state.givens, state.position))) if entries.is_possible else entries


def _verdict(explanation: Explanation) -> Advice:
    result = explanation.verdict.result(0)
    faults = frozenset(map(CELL_NAMES.index, result.marked))
    if result.status in (Status.UNIQUE, Status.WRONG):
        text = result.message.replace("the answer does not fit", "there is a mistake").replace(
            "the answer", "your grid"
        )
        return Advice(text[0].upper() + text[1:] + ".", faults=faults)
    notes = [note for note in result.notes if "answer" not in note]
    return Advice(f"The givens are not a proper puzzle: {'; '.join(notes)}.", False, faults)


def check(state: State) -> Advice:
    return _verdict(_explanation(state))


def hint(state: State) -> Advice:
    """The next step with its nudge, unless there is a mistake to mend first."""
    explanation = _explanation(state)
    if explanation.is_possible:
        explanation.work_out(Extent(moves=1))
    if not explanation.moves:
        return _verdict(explanation)
    return Advice(nudge_of(explanation.moves[0])["message"], move=explanation.moves[0])
