"""Where a game comes from, other than the command line's reader. These calls can take seconds the first time."""

from collections.abc import Sequence

from sudoku.batch import Fault
from sudoku.grid import PuzzleError
from sudoku.play.saved import Saved, from_text
from sudoku.puzzle import Puzzle
from sudoku.questions.scope import PLAY, Scope, admitted
from sudoku.result import Grade
from sudoku.threads import usable_cores


def new_puzzle(grade: Grade | None, seed: int | None = None, rules: Sequence[str] = ()) -> Puzzle:
    """The one that `generate` gives with the same options."""
    from sudoku.engine.making.generate import PuzzleGenerator
    from sudoku.engine.making.request import checked_request

    request = checked_request(grade, "none", None, None, None, rules=rules)
    generator = PuzzleGenerator(seed, usable_cores())
    if request.rules:
        return next(made.puzzle for some in generator.make_variants([request], 1) for made in some)
    return Puzzle(b"".join(generator.make([request], 1)))


def game_in(text: str, scope: Scope = PLAY) -> Saved:
    """A puzzle or a saved game. Raises PuzzleError with the reason if the board cannot play it."""
    saved = from_text(text)
    state = admitted(saved.state, scope)
    if isinstance(state, Fault):
        raise PuzzleError(state)
    return saved._replace(state=state)
