"""A game as one line of text: HoDoKu's form, which every command reads, and then a comment for the board.

    :0000:x:1+74...:213 513:: # Game grade=hard seconds=754 hints=2 candidates r1c3=48 notes r2c1=69 r2c2=6

The comment tells the other commands that this is a game, even if it has no entry yet.

A variant's rules stand before the comment. The comment has the grade, the seconds played, the hints used, what the
puzzle's link said of it, the pencil marks as they were made, the colours, and the cells of a picture that are still in
doubt. Among the colours, `r1c3=2` is a cell's, and `8r1c3=2` a candidate's. HoDoKu takes nothing but a single line with
six or seven colons and few commas, so the comment has none of either.
"""

import re
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple
from urllib.parse import quote, unquote

from sudoku.engine.solving.solve import solve_one
from sudoku.grid import CELL_NAMES, PuzzleError
from sudoku.masks import BIT, digits_of
from sudoku.play.allowed import bare
from sudoku.play.colours import NO_COLOURS, Colours
from sudoku.play.history import NO_DOUBTS, Doubts
from sudoku.play.line import as_line
from sudoku.puzzle import NO_MARKS, NO_NOTES, Puzzle
from sudoku.reading import ONE_PUZZLE, Skipped, only_record, read_text
from sudoku.result import Grade, Status
from sudoku.variants.rule import NO_BLURB, Blurb

CELL_MARKS = r"(?:\s+r[1-9]c[1-9]=[1-9]+)*"
BLURB_FIELDS = ("title", "author", "words")
COLOURED = [f"{digit or ''}{name}" for name in CELL_NAMES for digit in range(10)]  # in the order of `Colours`
OPENING = " # Game"
COMMENT = re.compile(
    rf"(?:\s+grade=(?P<grade>{'|'.join(Grade)}))?"
    r"(?:\s+seconds=(?P<seconds>[0-9]{1,9}))?(?:\s+hints=(?P<hints>[0-9]{1,9}))?"
    r"(?:\s+title=(?P<title>\S+))?(?:\s+author=(?P<author>\S+))?(?:\s+words=(?P<words>\S+))?"
    rf"(?:\s+candidates(?P<candidates>{CELL_MARKS}))?(?:\s+notes(?P<notes>{CELL_MARKS}))?"
    r"(?:\s+colours(?P<colours>(?:\s+[1-9]?r[1-9]c[1-9]=[1-9])*))?"
    r"(?:\s+doubts(?P<doubts>(?:\s+r[1-9]c[1-9])+))?\s*"
)
FIELD = re.compile(r"\b(?:grade|seconds|hints|\d?r\dc\d)=")  # which tells a damaged comment from a remark, `# Game 5`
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
    colours: Colours = NO_COLOURS
    doubts: Doubts = NO_DOUBTS
    has_unsorted_notes: bool = False  # whether its notes are marks of version 0.3, which may have been candidates


def as_printed(state: Puzzle) -> str:
    """The line for a player to keep. It has a whole comment only if there are notes, which HoDoKu's form lacks."""
    return known_as_game(as_line(state), state) if state.notes == NO_NOTES else as_text(Saved(state))


def known_as_game(line: str, state: Puzzle) -> str:
    """Where no entry shows that the deleted candidates are a player's, the comment's first word does."""
    return line + OPENING if line.startswith(":") and not state.is_game else line


def as_text(saved: Saved) -> str:
    words = [as_line(saved.state) + OPENING]
    for name, value in (("grade", saved.grade), ("seconds", saved.seconds), ("hints", saved.hints)):
        if value:
            words.append(f"{name}={value}")
    for name in BLURB_FIELDS:
        if text := getattr(saved.state.blurb, name):
            words.append(f"{name}={quote(text, safe='', errors='replace')}")
    for name, masks in (("candidates", saved.state.marks), ("notes", saved.state.notes)):
        if any(masks):
            words += [name, *_spelled(masks)]
    if any(saved.colours):
        words += [
            "colours",
            *(f"{name}={colour}" for name, colour in zip(COLOURED, saved.colours, strict=True) if colour),
        ]
    if any(saved.doubts):
        words += ["doubts", *compress(CELL_NAMES, saved.doubts)]
    return " ".join(words)


def _spelled(masks: Sequence[int | None]) -> list[str]:
    return [f"{CELL_NAMES[cell]}={''.join(map(str, digits_of(mask)))}" for cell, mask in enumerate(masks) if mask]


def _masks_in(text: str | None) -> tuple[int, ...]:
    digits = dict(re.findall(r"(r\dc\d)=([1-9]+)", text or ""))
    return tuple(sum({BIT[int(digit)] for digit in digits.get(name, "")}) for name in CELL_NAMES)


def _colours_in(text: str | None) -> Colours:
    colours = dict(word.split("=") for word in (text or "").split())
    return tuple(int(colours.get(name, 0)) for name in COLOURED) if colours else NO_COLOURS


def _blurb_in(fields: re.Match[str], state: Puzzle) -> Blurb:
    title, author, words = (unquote(fields[name] or "") for name in BLURB_FIELDS)
    return Blurb(title, author, words, state.givens, state.rules) if title or author or words else NO_BLURB


def _as_candidates(masks: Sequence[int]) -> tuple[int | None, ...]:
    return tuple(mask or None for mask in masks)


def from_text(text: str) -> Saved:
    """The game in any text that the reader takes. Raises PuzzleError if there is not exactly one."""
    line, _, comment = text.rpartition(OPENING)
    if line and (fields := COMMENT.fullmatch(comment)):
        marks, notes = _as_candidates(_masks_in(fields["candidates"])), _masks_in(fields["notes"])
        grade = Grade(fields["grade"]) if fields["grade"] else None
        state = _read(line)._replace(notes=notes)
        state = state._replace(marks=marks) if comment.strip() else state
        seconds, hints = int(fields["seconds"] or 0), int(fields["hints"] or 0)
        state = state._replace(blurb=_blurb_in(fields, state))
        doubts = tuple(int(name in (fields["doubts"] or "")) for name in CELL_NAMES)
        return Saved(state, grade, seconds, hints, _colours_in(fields["colours"]), doubts)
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
    return batch.puzzle(0)._replace(is_begun=False)  # on the board, any marks are the player's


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
    verdict = solve_one(bare(state))
    if verdict.status is not Status.UNIQUE or not verdict.solution_cells:
        return False
    return any(mask and not mask & BIT[digit] for mask, digit in zip(masks, verdict.solution_cells, strict=True))
