"""Each game is a text file of its own, which every command reads. A comment has the pencil marks as they were made."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from sudoku.drafts import replacing
from sudoku.folders import games_folder
from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.play.game import as_line, is_solved
from sudoku.puzzle import Puzzle
from sudoku.reading import ONE_PUZZLE, Skipped, only_record, read_text
from sudoku.rules import BIT, digits_of

MARKS = "# Pencil marks:"


def new_path() -> Path:
    return games_folder() / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}.txt"


def save(state: Puzzle, path: Path) -> None:
    """The file is replaced whole, so the program may be ended at any moment."""
    marked = {cell: mask for cell, mask in enumerate(state.marks) if mask and not state.givens[cell]}
    marks = [f"{CELL_NAMES[cell]}={''.join(map(str, digits_of(mask)))}" for cell, mask in marked.items()]
    comment = f"{MARKS} {' '.join(marks)}\n" if marks else ""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path, is_ours=True) as file:
        file.write(f"{as_line(state)}\n{comment}".encode("ascii"))


def load(path: Path) -> Puzzle | None:
    with suppress(OSError, PuzzleError, ValueError):
        line, _, comment = path.read_text("ascii").partition(MARKS)
        batch = only_record(read_text(line, ONE_PUZZLE, Skipped()), "")
        marks = dict(re.findall(r"(r\dc\d)=([1-9]+)", comment))
        masks = tuple(sum({BIT[int(digit)] for digit in marks.get(name, "")}) or None for name in CELL_NAMES)
        return None if batch.faults else batch.puzzle(0)._replace(marks=masks)
    return None


def unfinished() -> Iterator[tuple[Puzzle, Path]]:
    """The one that was played last comes first."""
    for path in sorted(games_folder().glob("*.txt"), key=os.path.getmtime, reverse=True):
        if (state := load(path)) and any(state.givens) and not is_solved(state):
            yield state, path


def resumed(state: Puzzle) -> tuple[Puzzle, Path]:
    """A saved game, if this is where it stands or where it began. Otherwise it is a new one, and replaces no other."""
    for saved, path in unfinished():
        if as_line(state) in (as_line(saved), as_line(Puzzle(saved.givens))):
            return saved if saved.has_marks else saved._replace(marks=state.marks), path
    return state, new_path()
