"""A game as one line of text: HoDoKu's form, which every command reads, and then a comment that only the board reads.

    :0000:x:1+74...:213 513:: # Game grade=hard seconds=754 hints=2 candidates r1c3=48 notes r2c1=69 r2c2=6

The comment has the grade, the seconds played, the hints used, and the pencil marks as they were made. HoDoKu takes
nothing but a single line with six or seven colons and few commas, so the comment has none of either.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sudoku.engine.solving.solve import solve_one
from sudoku.grid import CELL_NAMES, PuzzleError, cells_to_string
from sudoku.masks import BIT, candidate_masks, digits_of
from sudoku.play.game import held_candidates
from sudoku.puzzle import NO_MARKS, NO_NOTES, Puzzle
from sudoku.reading import ONE_PUZZLE, Skipped, only_record, read_text
from sudoku.result import Grade, Status

CELL_MARKS = r"(?:\s+r[1-9]c[1-9]=[1-9]+)*"
OPENING = " # Game"
COMMENT = re.compile(
    rf"(?:\s+grade=(?P<grade>{'|'.join(Grade)}))?"
    r"(?:\s+seconds=(?P<seconds>[0-9]{1,9}))?(?:\s+hints=(?P<hints>[0-9]{1,9}))?"
    rf"(?:\s+candidates(?P<candidates>{CELL_MARKS}))?(?:\s+notes(?P<notes>{CELL_MARKS}))?\s*"
)
FIELD = re.compile(r"\b(?:grade|seconds|hints|r\dc\d)=")  # which tells a damaged comment from a remark like `# Game 5`
# Version 0.3 wrote this on a second line, with marks of both kinds after it.
UNSORTED_MARKS = "# Pencil marks:"
MOSTLY = 0.75  # the share of the open cells that must have such marks, for them to pass for candidates


class DamagedSave(PuzzleError):
    """Opening it without its comment would lose the pencil marks."""


class Saved(NamedTuple):
    state: Puzzle
    grade: Grade | None = None
    seconds: int = 0
    hints: int = 0
    has_unsorted_notes: bool = False  # whether its notes are marks of version 0.3, which may have been candidates


def as_line(state: Puzzle) -> str:
    """HoDoKu's form, in which `+` marks an entry, and the candidates that are ruled out follow the cells."""
    pairs = zip(state.entries, cells_to_string(state.givens), strict=True)
    cells = "".join(f"+{entry}" if entry else given for entry, given in pairs)
    possible, deleted = candidate_masks(state.cells), []
    for cell, candidates in enumerate(held_candidates(state)):
        if candidates:
            deleted += [f"{digit}{cell // 9 + 1}{cell % 9 + 1}" for digit in digits_of(possible[cell] & ~candidates)]
    return f":0000:x:{cells}:{' '.join(deleted)}::" if deleted or state.is_game else cells


def as_printed(state: Puzzle) -> str:
    """The line for a player to keep. It needs the comment only if there are notes, which HoDoKu's form cannot hold."""
    return as_line(state) if state.notes == NO_NOTES else as_text(Saved(state))


def as_text(saved: Saved) -> str:
    words = [as_line(saved.state) + OPENING]
    for name, value in (("grade", saved.grade), ("seconds", saved.seconds), ("hints", saved.hints)):
        if value:
            words.append(f"{name}={value}")
    for name, masks in (("candidates", saved.state.marks), ("notes", saved.state.notes)):
        if any(masks):
            words += [name, *_spelled(masks)]
    return " ".join(words)


def _spelled(masks: Sequence[int | None]) -> list[str]:
    return [f"{CELL_NAMES[cell]}={''.join(map(str, digits_of(mask)))}" for cell, mask in enumerate(masks) if mask]


def _masks_in(text: str | None) -> tuple[int, ...]:
    digits = dict(re.findall(r"(r\dc\d)=([1-9]+)", text or ""))
    return tuple(sum({BIT[int(digit)] for digit in digits.get(name, "")}) for name in CELL_NAMES)


def _as_candidates(masks: Sequence[int]) -> tuple[int | None, ...]:
    return tuple(mask or None for mask in masks)


def from_text(text: str) -> Saved:
    """The game in any text that the reader takes. Raises PuzzleError if there is not exactly one."""
    line, _, comment = text.rpartition(OPENING)
    if line and (fields := COMMENT.fullmatch(comment)):
        marks, notes = _as_candidates(_masks_in(fields["candidates"])), _masks_in(fields["notes"])
        grade = Grade(fields["grade"]) if fields["grade"] else None
        state = _read(line)._replace(marks=marks, notes=notes)
        return Saved(state, grade, int(fields["seconds"] or 0), int(fields["hints"] or 0))
    if line and FIELD.search(comment):
        raise DamagedSave("its `# Game` comment cannot be read, and may hold pencil marks; mend it or take it off")
    line, _, comment = text.partition(UNSORTED_MARKS)
    if any(masks := _masks_in(comment)):
        return _with_unsorted_marks(_read(line)._replace(marks=NO_MARKS), masks)
    return Saved(_read(text))


def has_comment(text: str) -> bool:
    """Whether `from_text` may find more in it than the reader would."""
    return OPENING in text or UNSORTED_MARKS in text


def _read(text: str) -> Puzzle:
    batch = only_record(read_text(text, ONE_PUZZLE, Skipped()), "play takes one")
    if batch.faults:
        raise PuzzleError(batch.faults[0])
    return batch.puzzle(0)


def _with_unsorted_marks(state: Puzzle, masks: tuple[int, ...]) -> Saved:
    """They are notes, which is always safe, unless they were filled in all over the board and can do no harm.

    The choice is made for the whole board. To make it for each cell would tell which ones lack their right digit.
    """
    open_cells = [cell for cell in range(81) if not state.cells[cell]]
    marked = [cell for cell in open_cells if masks[cell]]
    if len(marked) >= MOSTLY * len(open_cells) and not _any_lacks_its_digit(state, masks):
        return Saved(state._replace(marks=_as_candidates(masks)))
    return Saved(state._replace(notes=masks), has_unsorted_notes=True)


def _any_lacks_its_digit(state: Puzzle, masks: tuple[int, ...]) -> bool:
    """Where the givens alone have no single solution, the marks may be part of the puzzle, and are kept as such."""
    verdict = solve_one(Puzzle(state.givens))
    if verdict.status is not Status.UNIQUE or not verdict.solution_cells:
        return False
    return any(mask and not mask & BIT[digit] for mask, digit in zip(masks, verdict.solution_cells, strict=True))
