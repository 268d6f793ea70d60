import os
import signal
import sys
from io import FileIO
from typing import TYPE_CHECKING, Annotated

import typer

from sudoku import engine
from sudoku.batch import Fault, Record
from sudoku.cli.console import STDERR, STDIN, STDOUT, Failure, prepare, say
from sudoku.cli.inputs import Input
from sudoku.cli.options import Pick, Seed
from sudoku.cli.output import open_output
from sudoku.cli.terminal import ending_signals
from sudoku.engine import Work
from sudoku.grid import PuzzleError
from sudoku.puzzle import NO_DIGITS, Puzzle
from sudoku.questions.scope import PLAY, Scope
from sudoku.reading import ONE_PUZZLE
from sudoku.result import Grade

if TYPE_CHECKING:
    from sudoku.play.screen import Play
    from sudoku.play.sitting import Sitting

SOURCE_HELP = "A puzzle's text, a file or a picture. Default: the last unfinished game, or an empty grid."
GRADE_HELP = "Start a new puzzle of this grade."
RULES_HELP = "Start a new killer, jigsaw, diagonal, windoku or anti-knight. With INPUT, add rules such as diagonal."


class _Remembering(Input):
    """An input that keeps its first bytes, since a pipe cannot be read twice."""

    def __init__(self, source: str | None, scope: Scope) -> None:
        super().__init__(source, scope)
        self.start = b""

    def _read(self, file: FileIO, size: int) -> bytes:
        from sudoku.play.saves import LARGEST_SAVE

        chunk = super()._read(file, size)
        self.start = (self.start + chunk)[:LARGEST_SAVE]
        return chunk


def command(
    source: Annotated[str | None, typer.Argument(metavar="INPUT", help=SOURCE_HELP, show_default=False)] = None,
    grade: Annotated[Grade | None, typer.Option(case_sensitive=False, help=GRADE_HELP)] = None,
    seed: Seed = None,
    pick: Pick = None,
    rules: Annotated[list[str] | None, typer.Option(metavar="NAMES", help=RULES_HELP)] = None,
) -> int:
    """Play on a full-screen board, with hints.

    \b
    Examples:
      sudoku play puzzles/boxed.txt
      sudoku play --grade hard
      sudoku play --rules killer --grade medium

    Press ? there for the keys. Every move is saved, and a puzzle can be pasted.
    """
    has_input = source is not None or not os.isatty(STDIN)
    variants = [name for name in ",".join(rules or ()).split(",") if name.strip().lower() not in ("", "classic")]
    is_new = grade is not None or seed is not None or bool(variants and not has_input)
    if source is not None and is_new:
        raise Failure("--grade and --seed start a new puzzle, so they do not go with INPUT")
    if pick is not None and (is_new or not has_input):
        raise Failure("--pick chooses among the puzzles of an INPUT, so it needs one")
    drawn_on = STDOUT if sys.platform == "win32" else STDERR  # Textual's choice
    if not os.isatty(drawn_on) or os.environ.get("TERM") == "dumb":
        raise Failure("play needs a terminal; elsewhere, `sudoku explain` gives the same hints")
    board = _new_game(grade, seed, variants) if is_new else _board_for(source, pick, PLAY.adding(rules))
    _take_keyboard()
    _run(board)
    _take_leave(board.sitting)
    return board.return_code or 0


def _take_leave(sitting: "Sitting") -> None:
    """The position goes to standard output. A terminal gets it in short, since the rest is saved."""
    from sudoku.play.game import is_solved
    from sudoku.play.line import as_short_line, has_long_rules
    from sudoku.play.saved import as_printed, as_text, known_as_game
    from sudoku.play.saves import is_blank

    state = sitting.game.state
    if is_blank(state):
        return
    if sitting.trouble:
        line = as_text(sitting.as_saved())
    elif os.isatty(STDOUT):
        is_whole = not has_long_rules(state)
        say("The position, for any sudoku command:" if is_whole else "The digits alone; the saved game has the rules:")
        line = known_as_game(as_short_line(state), state)
    else:
        line = as_printed(state)
    with open_output() as out:
        out.write(line + "\n")
    if sitting.trouble:
        say(f"sudoku: the game could not be saved in {sitting.file.path}")
        return
    say(f"The game is saved in {sitting.file.path}")
    if not is_solved(state):
        say("To go on with it, run `sudoku play`.")


def _new_game(grade: Grade | None, seed: int | None, variants: list[str]) -> "Play":
    from sudoku.play import opening, saves
    from sudoku.play.screen import Play

    if variants:
        prepare(Work.MAKING_VARIANTS, Work.VARIANTS, Work.TECHNIQUES, Work.CLUES)
    else:
        prepare(Work.SOLVING, Work.FILLING, Work.CANONICAL_FORMS, Work.TECHNIQUES)
    return Play(*saves.resumed(opening.new_puzzle(grade, seed, variants)))


def _board_for(source: str | None, pick: int | None, scope: Scope) -> "Play":
    from sudoku.play import opening, saved, saves
    from sudoku.play.screen import Play

    if source is None and os.isatty(STDIN):
        state, path = next(saves.unfinished(), (Puzzle(NO_DIGITS), saves.new_path()))
        return Play(state, path, is_editing=state == Puzzle(NO_DIGITS))
    origin = _Remembering(source, scope)
    record = _read(origin, pick)
    # The reader passes over comments, and a saved game has its notes in one.
    text = origin.argument if origin.is_text else origin.start.decode("utf-8-sig", "replace")
    if saved.has_comment(text) and not record.transcript and pick is None:
        try:
            game = opening.game_in(text, scope)
        except saved.DamagedSave as error:
            raise Failure(f"{'the game' if origin.is_text else origin.name}: {error}") from None
        except PuzzleError:
            pass  # the words are part of something else, such as a table, which the reader has taken
        else:
            board = Play(*saves.adopted(game))
            board.sitting.tell_of(game)
            return board
    doubts = (*record.transcript.unread_givens, *record.transcript.unread_entries) if record.transcript else ()
    puzzle = record.transcript.puzzle if record.transcript else record.puzzle
    assert isinstance(puzzle, Puzzle)
    return Play(*saves.resumed(puzzle), doubts, is_editing=isinstance(record.puzzle, Fault) or saves.is_blank(puzzle))


async def _refuse_suspension(_pilot: object) -> None:
    """Textual takes any SIGCONT for the end of a suspension, and then saves the board's settings as the shell's."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        signal.signal(signal.SIGCONT, signal.SIG_DFL)


def _run(board: "Play") -> None:
    import asyncio

    async def until_it_ends() -> None:
        loop = asyncio.get_running_loop()

        def end(number: int, _frame: object) -> None:
            """End the board as q does, so that the terminal is left as it was found. The loop may be asleep."""
            if os.isatty(STDIN):
                loop.call_soon_threadsafe(board.exit)
            else:  # the terminal has gone, so the signal takes its usual course
                signal.signal(number, handlers[signal.Signals(number)])
                signal.raise_signal(number)

        handlers = {number: signal.signal(number, end) for number in ending_signals()}
        await board.run_async(auto_pilot=_refuse_suspension)
        for number, handler in handlers.items():
            signal.signal(number, handler)

    engine.prepare(before_compiling=lambda: None)  # the notice would be written over the board, which has its own
    asyncio.run(until_it_ends())


def _read(origin: Input, pick: int | None) -> Record:
    batch = origin.only_record("choose one with --pick N", ONE_PUZZLE._replace(pick=pick))
    if batch.faults and (not batch.transcripts or batch.transcripts[0].puzzle.rules):
        raise Failure(f"{origin.place(batch)}{batch.faults[0]}")
    if batch.transcripts:
        origin.tell_skipped(quiet=True)
    return batch.record(0)


def _take_keyboard() -> None:
    """Standard input may have brought the puzzle."""
    if not os.isatty(STDIN):
        try:
            os.dup2(os.open("CONIN$" if sys.platform == "win32" else os.ttyname(STDERR), os.O_RDWR), STDIN)
        except OSError:
            raise Failure("play needs a terminal's keyboard; give the puzzle as an argument") from None
