"""A game's position and rules as one line, which every command reads."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_letters

from sudoku.grid import PuzzleError, cells_to_string
from sudoku.masks import digits_of
from sudoku.play.allowed import possible
from sudoku.play.game import held_candidates
from sudoku.puzzle import Puzzle
from sudoku.variants.rule import Rule


def as_line(state: Puzzle) -> str:
    """HoDoKu's form, in which `+` marks an entry, and the candidates that are ruled out follow the cells.

    Until there is an entry, what `a` deleted is left out, so that a puzzle that is only filled in keeps its own text.
    """
    unpruned = Puzzle(state.cells, rules=state.rules).candidates if state.is_game else possible(state)
    return state.followed_by_rules(_position(state, unpruned))


def as_short_line(state: Puzzle) -> str:
    """The same, but short enough for a terminal: cages are a map, and what `a` deleted is left out."""
    cages = [rule for rule in state.rules if rule.kind == "cage"]
    position = _position(state, possible(state))
    if cage_map := _as_map(cages):
        others = tuple(rule for rule in state.rules if rule not in cages)
        return f"{state._replace(rules=others).followed_by_rules(position)} @cages {cage_map}"
    return state.followed_by_rules(position)


def _as_map(cages: list[Rule]) -> str:
    """Nothing, unless the map reads back as just these cages."""
    from sudoku.variants.formats.maps import NO_CAGE, NO_TOTAL, read_cages  # here, as a classic needs none of it

    lettered = list(zip(ascii_letters, cages, strict=False))
    labels = {cell: letter for letter, cage in lettered for cell in cage.cells}
    totals = [f"{letter}={cage.numbers[0] if cage.numbers else NO_TOTAL}" for letter, cage in lettered]
    text = " ".join(["".join(labels.get(cell, NO_CAGE) for cell in range(81)), *totals])
    with suppress(PuzzleError):
        return text if set(read_cages(text)) == set(cages) else ""
    return ""


def _position(state: Puzzle, unpruned: Sequence[int]) -> str:
    pairs = zip(state.entries, cells_to_string(state.givens), strict=True)
    cells = "".join(f"+{entry}" if entry else given for entry, given in pairs)
    deleted = []
    for cell, candidates in enumerate(held_candidates(state)):
        if candidates:
            deleted += [f"{digit}{cell // 9 + 1}{cell % 9 + 1}" for digit in digits_of(unpruned[cell] & ~candidates)]
    return f":0000:x:{cells}:{' '.join(deleted)}::" if deleted or state.is_game else cells
