"""A game's moves, for undo and redo. Each is kept as what it changed, so that a long game takes little room."""

import json
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeAlias

from sudoku.masks import ALL_DIGITS
from sudoku.play.colours import NO_COLOURS, Colours
from sudoku.puzzle import Puzzle

# The parts of a game that a move can change, each with the values that it can hold.
PARTS: dict[str, Sequence[int | None]] = {
    "givens": range(10),
    "entries": range(10),
    "marks": (None, *range(ALL_DIGITS + 1)),
    "notes": range(ALL_DIGITS + 1),
    "colours": range(10),
    "doubts": range(2),
}

# For each cell, 1 if it was hard to read in a picture and the player has yet to confirm it, and otherwise 0.
Doubts: TypeAlias = tuple[int, ...]
NO_DOUBTS: Doubts = (0,) * 81


class Snapshot(NamedTuple):
    """All that undo brings back."""

    state: Puzzle
    colours: Colours = NO_COLOURS
    doubts: Doubts = NO_DOUBTS

    def part(self, name: str) -> Any:
        return getattr(self if name in self._fields else self.state, name)

    def with_part(self, name: str, values: Any) -> "Snapshot":
        if name in self._fields:
            return self._replace(**{name: values})
        return self._replace(state=self.state._replace(**{name: values}))


class Change(NamedTuple):
    part: str  # one of PARTS
    place: int
    value: int | None


Changes: TypeAlias = list[Change]


def _changes(before: Snapshot, after: Snapshot) -> Changes:
    return [
        Change(name, place, new)
        for name in PARTS
        for place, (old, new) in enumerate(zip(before.part(name), after.part(name), strict=True))
        if old != new
    ]


def _changed(snapshot: Snapshot, changes: Changes) -> Snapshot:
    for name in {change.part for change in changes}:
        old = snapshot.part(name)
        new = {place: value for part, place, value in changes if part == name}
        snapshot = snapshot.with_part(name, type(old)(new.get(place, value) for place, value in enumerate(old)))
    return snapshot


class History:
    """The game as it is now, and the changes that lead from there to each earlier and later one, the nearest last."""

    def __init__(self, now: Snapshot, past: Iterable[Changes] = (), future: Iterable[Changes] = ()) -> None:
        self.now, self.past, self.future = now, list(past), list(future)

    def move_to(self, later: Snapshot) -> None:
        if later != self.now:
            self.past.append(_changes(later, self.now))
            self.now, self.future = later, []

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, ahead: list[Changes], behind: list[Changes]) -> None:
        if ahead:
            reached = _changed(self.now, ahead.pop())
            behind.append(_changes(reached, self.now))
            self.now = reached

    def as_text(self) -> str:
        return json.dumps({"now": _spelled(self.now), "past": self.past, "future": self.future}, separators=(",", ":"))

    @classmethod
    def from_text(cls, text: str, now: Snapshot) -> "History":
        """It has no moves if the text is damaged, or was written when the game stood elsewhere."""
        try:
            kept = json.loads(text)
            if kept["now"] == _spelled(now):
                return cls(now, *([_checked(move, now) for move in kept[side]] for side in ("past", "future")))
        except (ValueError, LookupError, TypeError, RecursionError):
            pass
        return cls(now)


def _spelled(snapshot: Snapshot) -> list[list[int | None]]:
    return [list(snapshot.part(name)) for name in PARTS]


def _checked(move: Any, now: Snapshot) -> Changes:
    changes = [Change(*change) for change in move]
    for name, place, value in changes:
        if value not in PARTS[name] or isinstance(value, float) or place not in range(len(now.part(name))):
            raise ValueError("no move makes this change")
    return changes
