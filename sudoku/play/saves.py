"""The folder of saved games. Each game is a text file of its own, which no other game or board overwrites."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sudoku.drafts import replacing
from sudoku.folders import games_folder
from sudoku.grid import PuzzleError
from sudoku.play.game import is_solved
from sudoku.play.saved import Saved, as_line, as_text, from_text
from sudoku.puzzle import NO_MARKS, NO_NOTES, Puzzle

LARGEST_SAVE = 1 << 14  # bytes. A game with every mark there can be takes under half of this.


def new_path() -> Path:
    return games_folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.txt"


def save(saved: Saved, path: Path) -> None:
    """The file is replaced whole, so the program may be ended at any moment."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, is_ours=True) as file:
        file.write(f"{as_text(saved)}\n".encode("ascii"))


def text_of(path: Path) -> str:
    """Nothing, unless it is a small file of text that can be read."""
    with suppress(OSError, ValueError):
        if path.is_file() and path.stat().st_size <= LARGEST_SAVE:
            return path.read_text("utf-8-sig")
    return ""


def load(path: Path) -> Saved | None:
    """None if it holds no game that the board can play."""
    with suppress(PuzzleError):
        saved = from_text(text_of(path))
        if not saved.state.rules:
            return saved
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


def _is_blank(state: Puzzle) -> bool:
    return not any(state.cells) and not state.has_marks


def unfinished() -> Iterator[tuple[Puzzle, Path]]:
    for path in all_paths():
        saved = load(path)
        if saved and not _is_blank(saved.state) and not is_solved(saved.state):
            yield saved.state, path


def _lines_of(state: Puzzle) -> list[str]:
    """Where a game stands, where it began, and what version 0.3 printed for it, which took notes for candidates."""
    lines = [as_line(state), as_line(Puzzle(state.givens))]
    if any(state.notes) and not state.has_marks:
        lines.append(as_line(state._replace(marks=state.notes)))
    return lines


def _is_same_game(opened: Puzzle, saved: Puzzle) -> bool:
    """Whether the saved game holds all the work of the one that is being opened."""
    brings_no_other_notes = opened.notes in (NO_NOTES, saved.notes)
    return brings_no_other_notes and as_line(opened) in _lines_of(saved)


def resumed(state: Puzzle) -> tuple[Puzzle, Path]:
    """A saved game, if this is where it stands or where it began. Otherwise it is a new one, and replaces no other."""
    for saved, path in unfinished():
        if _is_same_game(state, saved):
            # Candidates with none ruled out leave no trace in a line. The saved game takes them if it has none.
            rules_out_nothing = as_line(state) == as_line(state._replace(marks=NO_MARKS))
            return (saved._replace(marks=state.marks) if rules_out_nothing and not saved.has_marks else saved), path
    return state, new_path()


def adopted(saved: Saved) -> tuple[Puzzle, Path]:
    """As `resumed`, for a saved game from anywhere. One that is not in the folder brings its time and hints along."""
    for path in all_paths():
        if (own := load(path)) and own.state == saved.state:
            return own.state, path
    state, path = resumed(saved.state)
    with suppress(OSError):  # the board tries again, and says what is wrong
        if not path.exists():
            save(saved, path)
    return state, path


class SaveFile:
    """Where one board keeps its game. If another board has moved in that file, this one goes on in a new file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.found = load(path)  # what was there at the start
        self._last_seen = self.found.state if self.found else None

    def keep(self, saved: Saved) -> None:
        """Raises OSError if it cannot."""
        if _is_blank(saved.state) and self._last_seen is None:
            return
        if self._was_changed_by_another():
            if saved.state == self._last_seen:
                return  # this board has made no move since, so it has nothing to lose
            self.path = new_path()
        save(saved, self.path)
        self._last_seen = saved.state

    def _was_changed_by_another(self) -> bool:
        on_disk = load(self.path)
        if on_disk is None:
            return self.path.exists()
        return on_disk.state != self._last_seen
