"""The folder of saved games. Each game is a text file of its own, which no other game or board overwrites.

Its moves, for undo, are in a second file beside it. Without that the game still opens whole.
"""

import os
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from sudoku.drafts import replacing
from sudoku.folders import games_folder
from sudoku.grid import PuzzleError
from sudoku.play.allowed import bare
from sudoku.play.colours import NO_COLOURS
from sudoku.play.game import is_solved
from sudoku.play.history import History, Snapshot
from sudoku.play.line import as_line, as_short_line, has_long_rules
from sudoku.play.saved import Saved, as_text, from_text
from sudoku.puzzle import NO_MARKS, NO_NOTES, Puzzle

LARGEST_SAVE = 1 << 21  # bytes, which is more than the reader takes on one line
LARGEST_HISTORY = 1 << 26
HISTORY_SUFFIX = ".undo"


def new_path() -> Path:
    return games_folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.txt"


def save(saved: Saved, path: Path) -> None:
    _write(as_text(saved), path)


def _write(line: str, path: Path) -> None:
    """The file is replaced whole, so the program may be ended at any moment."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, is_ours=True) as file:
        file.write(f"{line}\n".encode("ascii"))


def text_of(path: Path, largest: int = LARGEST_SAVE) -> str:
    """Nothing, unless it is a small file of text that can be read."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= largest:
            return path.read_text("utf-8-sig")
    return ""


def load(path: Path) -> Saved | None:
    """None if it holds no game that the board can play."""
    with suppress(PuzzleError):
        return from_text(text_of(path))
    return None


def last_played(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def all_paths() -> list[Path]:
    """The one that was played last comes first."""
    try:
        return sorted(games_folder().glob("*.txt"), key=last_played, reverse=True)
    except OSError:
        return []


def is_blank(state: Puzzle) -> bool:
    """Whether it has nothing that is worth keeping: no digit, no mark and no clue."""
    return not any(state.cells) and not state.has_marks and not any(rule.numbers or rule.cells for rule in state.rules)


def unfinished() -> Iterator[tuple[Puzzle, Path]]:
    for path in all_paths():
        saved = load(path)
        if saved and not is_blank(saved.state) and not is_solved(saved.state):
            yield saved.state, path


def _lines_of(state: Puzzle) -> list[str]:
    """Where a game stands, where it began, and what version 0.3 printed for it, which took notes for candidates."""
    lines = [as_line(state), as_line(bare(state))]
    if any(state.notes) and not state.has_marks:
        lines.append(as_line(state._replace(marks=state.notes)))
    return lines


def _is_same_game(opened: Puzzle, saved: Puzzle) -> bool:
    """Whether the saved game holds all the work of the one that is being opened."""
    brings_no_other_notes = opened.notes in (NO_NOTES, saved.notes)
    is_same_puzzle = opened.givens == saved.givens and set(opened.rules) == set(saved.rules)
    if not (is_same_puzzle and brings_no_other_notes):
        return False
    opened = opened._replace(rules=saved.rules)
    is_its_short_line = not has_long_rules(saved) and as_short_line(opened) == as_short_line(saved)
    return is_its_short_line or as_line(opened) in _lines_of(saved)


def resumed(state: Puzzle) -> tuple[Puzzle, Path]:
    """A saved game, if this is where it stands or where it began. Otherwise it is a new one, and replaces no other."""
    state = state._replace(is_begun=False)
    for saved, path in unfinished():
        if _is_same_game(state, saved):
            # Candidates with none ruled out leave no trace in a line. The saved game takes them if it has none.
            rules_out_nothing = as_line(state) == as_line(state._replace(marks=NO_MARKS))
            return (saved._replace(marks=state.marks) if rules_out_nothing and not saved.has_marks else saved), path
    return state, new_path()


def adopted(saved: Saved) -> tuple[Puzzle, Path]:
    """As `resumed`, for a saved game from anywhere. One that is not in the folder brings its time and hints along."""
    for path in all_paths():
        if (own := load(path)) and own.state == saved.state and saved.colours in (NO_COLOURS, own.colours):
            return own.state, path
    state, path = (saved.state, new_path()) if any(saved.colours) else resumed(saved.state)
    with suppress(OSError):  # the board tries again, and says what is wrong
        if not path.exists():
            save(saved, path)
    return state, path


def _snapshot(saved: Saved) -> Snapshot:
    return Snapshot(saved.state, saved.colours, saved.doubts)


class SaveFile:
    """Where one board keeps its game. If another board has moved in that file, this one goes on in a new file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.found = load(path)  # what was there at the start
        self._last_seen = _snapshot(self.found) if self.found else None

    def history_from(self, state: Puzzle, doubts: Collection[int] = ()) -> History:
        """That of the game in the file, which goes on from this state. The doubts are for a game that is new."""
        if self._last_seen is None:
            return History(Snapshot(state, doubts=tuple(int(cell in doubts) for cell in range(81))))
        text = text_of(self.path.with_suffix(HISTORY_SUFFIX), LARGEST_HISTORY)
        history = History.from_text(text, self._last_seen)
        history.move_to(self._last_seen._replace(state=state))
        return history

    def keep(self, saved: Saved, history: History | None = None) -> None:
        """Raises OSError if it cannot."""
        if is_blank(saved.state) and self._last_seen is None:
            return
        has_moved = _snapshot(saved) != self._last_seen
        if self._was_changed_by_another():
            if not has_moved:
                return  # this board has nothing to lose
            self.path = new_path()
        save(saved, self.path)
        self._last_seen = _snapshot(saved)
        if history and has_moved and (history.past or history.future):
            _write(history.as_text(), self.path.with_suffix(HISTORY_SUFFIX))

    def _was_changed_by_another(self) -> bool:
        on_disk = load(self.path)
        if on_disk is None:
            return self.path.exists()
        return _snapshot(on_disk) != self._last_seen
