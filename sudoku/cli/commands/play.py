import os
import signal
import sys
from typing import Annotated

import typer

from sudoku.batch import Fault, Record
from sudoku.cli.console import STDERR, STDIN, Failure, prepare, say
from sudoku.cli.inputs import Input
from sudoku.cli.options import Pick, Seed
from sudoku.cli.output import open_output
from sudoku.engine import Work, usable_cores
from sudoku.puzzle import NO_DIGITS, Puzzle
from sudoku.questions.scope import PLAY
from sudoku.reading import ONE_PUZZLE
from sudoku.result import Grade

SOURCE_HELP = "A puzzle's text, a file or a picture. Default: the last unfinished game, or an empty grid."
GRADE_HELP = "Start a new puzzle of this grade."


def command(
    source: Annotated[str | None, typer.Argument(metavar="INPUT", help=SOURCE_HELP, show_default=False)] = None,
    grade: Annotated[Grade | None, typer.Option(case_sensitive=False, help=GRADE_HELP)] = None,
    seed: Seed = None,
    pick: Pick = None,
) -> int:
    """Play on a full-screen board, with hints.

    \b
    Examples:
      sudoku play puzzles/boxed.txt
      sudoku play --grade hard

    Press ? there for the keys. Every move is saved.
    """
    is_new = grade is not None or seed is not None
    if source is not None and is_new:
        raise Failure("--grade and --seed start a new puzzle, so they do not go with INPUT")
    if pick is not None and source is None and (is_new or os.isatty(STDIN)):
        raise Failure("--pick chooses among the puzzles of an INPUT, so it needs one")
    if not os.isatty(STDERR) or os.environ.get("TERM") == "dumb":
        raise Failure("play needs a terminal; elsewhere, `sudoku explain` gives the same hints")
    from sudoku.play import saves
    from sudoku.play.game import as_line
    from sudoku.play.screen import Play

    if source is None and not is_new and os.isatty(STDIN):
        state, path = next(saves.unfinished(), (Puzzle(NO_DIGITS), saves.new_path()))
        board = Play(state, path, is_editing=not any(state.givens))
    else:
        record = _new_puzzle(grade, seed) if is_new else _read(source, pick)
        doubts = record.transcript.unsure if record.transcript else ()
        puzzle = record.transcript.puzzle if record.transcript else record.puzzle
        assert isinstance(puzzle, Puzzle)
        board = Play(*saves.resumed(puzzle), doubts, is_editing=isinstance(record.puzzle, Fault))
    _take_keyboard()
    for number in (signal.SIGINT, signal.SIGTERM):  # so that the terminal is left as it was found
        signal.signal(number, lambda *_: board.exit())
    board.run()
    if any(board.game.state.givens):
        with open_output() as out:
            out.write(as_line(board.game.state) + "\n")
    if board.trouble:
        say(f"sudoku: the game could not be saved in {board.path}")
    return board.return_code or 0


def _new_puzzle(grade: Grade | None, seed: int | None) -> Record:
    """The one that `generate` gives with the same options."""
    from sudoku.engine.generate import PuzzleGenerator
    from sudoku.engine.request import checked_request

    prepare(Work.SOLVING, Work.FILLING, Work.CANONICAL_FORMS, Work.TECHNIQUES)
    request = checked_request(grade, "none", None, None, None)
    return Record(1, Puzzle(b"".join(PuzzleGenerator(seed, usable_cores()).make([request], 1))))


def _read(source: str | None, pick: int | None) -> Record:
    origin = Input(source, PLAY)
    batch = origin.only_record("choose one with --pick N", ONE_PUZZLE._replace(pick=pick))
    if batch.faults and not batch.transcripts:
        raise Failure(f"{origin.place(batch)}{batch.faults[0]}")
    return batch.record(0)


def _take_keyboard() -> None:
    """Standard input may have brought the puzzle."""
    if not os.isatty(STDIN):
        try:
            os.dup2(os.open("CONIN$" if sys.platform == "win32" else os.ttyname(STDERR), os.O_RDWR), STDIN)
        except OSError:
            raise Failure("play needs a terminal's keyboard; give the puzzle as an argument") from None
