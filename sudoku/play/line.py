"""A game's position and rules as one line, which every command reads."""

from collections.abc import Sequence

from sudoku.grid import cells_to_string
from sudoku.masks import digits_of
from sudoku.play.allowed import left_by_digits, possible
from sudoku.play.game import held_candidates
from sudoku.puzzle import NO_MARKS, Puzzle

LONGEST_RULES = 160  # characters, that are printed on a terminal


def as_line(state: Puzzle) -> str:
    """HoDoKu's form, in which `+` marks an entry, and the candidates that are ruled out follow the cells.

    Until there is an entry, what `a` deleted is left out, so that a puzzle that is only filled in keeps its own text.
    """
    unpruned = left_by_digits(state) if state.is_game else possible(state)
    return state.followed_by_rules(_position(state, unpruned))


def as_short_line(state: Puzzle) -> str:
    """The same for a terminal, without what `a` deleted. If the rules are long, it has only the digits."""
    if has_long_rules(state):
        return _position(state._replace(marks=NO_MARKS), ())
    return state.followed_by_rules(_position(state, possible(state)))


def has_long_rules(state: Puzzle) -> bool:
    return len(state.followed_by_rules("")) > LONGEST_RULES


def _position(state: Puzzle, unpruned: Sequence[int]) -> str:
    pairs = zip(state.entries, cells_to_string(state.givens), strict=True)
    cells = "".join(f"+{entry}" if entry else given for entry, given in pairs)
    deleted = []
    for cell, candidates in enumerate(held_candidates(state)):
        if candidates:
            deleted += [f"{digit}{cell // 9 + 1}{cell % 9 + 1}" for digit in digits_of(unpruned[cell] & ~candidates)]
    return f":0000:x:{cells}:{' '.join(deleted)}::" if deleted or state.is_game else cells
