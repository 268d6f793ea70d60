"""What each command can honour of a puzzle, and the one place where the rest is refused.

The commands and the library pass every record through `admit` before any question is asked of it.
"""

from collections.abc import Callable
from typing import NamedTuple

from sudoku.batch import Batch, Fault, Reading
from sudoku.engine.solve import solve_one
from sudoku.grid import CELL_NAMES, cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.result import Status
from sudoku.rules import FEWEST_GIVENS
from sudoku.words import listed

GIVENS_ALONE = "only the givens were used, and not the player's entries; `validate` checks those"


class Scope(NamedTuple):
    command: str
    marks: bool = False  # whether it takes a puzzle that was set with pencil marks
    rules: bool = False  # whether it takes a variant
    entries: bool = False  # whether it checks a player's work. If not, it takes a game's givens and says so.
    edits: bool = False  # whether it lets the player go on with a game, so that entries must never become givens


SOLVE = Scope("solve", marks=True)
COUNT = Scope("count", marks=True)
VALIDATE = Scope("validate", marks=True, entries=True)
EXPLAIN = Scope("explain", marks=True, entries=True)
PLAY = Scope("play", marks=True, entries=True, edits=True)
RATE = Scope("rate", marks=True)
CANONICAL = Scope("canonical")
DEDUPE = Scope("dedupe")
SHUFFLE = Scope("shuffle")
MINIMIZE = Scope("minimize")
PRINT = Scope("print")


def admit(batch: Batch, scope: Scope, remark: Callable[[str], None] = lambda text: None) -> Batch:
    """The batch with only what the command can honour. A record that it cannot take at all is malformed."""
    if scope.entries and not scope.edits:
        batch = without_unread_entries(batch)
    changes = {}
    for index, puzzle in batch.extended.items():
        reading = admitted(puzzle, scope, remark)
        if reading is not puzzle:
            changes[index] = reading
    return batch.replacing(changes) if changes else batch


def without_unread_entries(batch: Batch) -> Batch:
    """The batch with each picture as malformed whose entries were too hard to read to be judged."""
    faults = {}
    for index, transcript in batch.transcripts.items():
        if transcript.unread_entries and index not in batch.faults:
            cells = listed([CELL_NAMES[cell] for cell in transcript.unread_entries])
            text = f"{cells_to_string(transcript.puzzle.givens)} --answer {cells_to_string(transcript.puzzle.cells)}"
            advice = f"check {cells} in this reading, and give it as text: {text}"
            faults[index] = Fault(f"the player's digits cannot all be read safely; {advice}")
    return batch.replacing(faults) if faults else batch


def admitted(puzzle: Puzzle, scope: Scope, remark: Callable[[str], None] = lambda text: None) -> Reading:
    if puzzle.rules and not scope.rules:
        return Fault(f"{scope.command} cannot use the rules of a variant")
    if puzzle.is_game and not scope.edits and _givens_are_no_puzzle(puzzle):
        puzzle = Puzzle(puzzle.cells, marks=puzzle.marks)
    if puzzle.is_game and not scope.entries:
        remark(GIVENS_ALONE)
        return puzzle.posed
    if puzzle.has_marks and not scope.marks:
        return Fault(f"{scope.command} cannot use pencil marks; give the digits alone")
    return puzzle


def _givens_are_no_puzzle(game: Puzzle) -> bool:
    """Whether the position itself is the puzzle: it was set in pencil marks, or was typed in as entries."""
    if game.rules:
        return False
    has_too_few = 81 - game.givens.count(0) < FEWEST_GIVENS
    return (has_too_few or game.has_marks) and solve_one(game.posed).status is Status.MULTIPLE
