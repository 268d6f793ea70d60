"""Where a game comes from, other than the command line's reader. These calls can take seconds the first time."""

from sudoku.batch import Fault
from sudoku.grid import PuzzleError
from sudoku.play.saved import Saved, from_text
from sudoku.puzzle import Puzzle
from sudoku.questions.scope import PLAY, admitted
from sudoku.result import Grade
from sudoku.threads import usable_cores


def new_puzzle(grade: Grade | None, seed: int | None = None) -> Puzzle:
    """The one that `generate` gives with the same options."""
    from sudoku.engine.making.generate import PuzzleGenerator
    from sudoku.engine.making.request import checked_request

    request = checked_request(grade, "none", None, None, None)
    return Puzzle(b"".join(PuzzleGenerator(seed, usable_cores()).make([request], 1)))


def game_in(text: str) -> Saved:
    """A puzzle or a saved game. Raises PuzzleError with the reason if the board cannot play it."""
    saved = from_text(text)
    refusal = admitted(saved.state, PLAY)
    if isinstance(refusal, Fault):
        raise PuzzleError(refusal)
    return saved
