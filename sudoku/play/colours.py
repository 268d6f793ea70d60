"""The colours that a player puts on cells and candidates. They are numbered 1 to 9, and 0 is none."""

from collections.abc import Iterable
from typing import TypeAlias

# Ten for each cell: its own, and then one for each digit there.
Colours: TypeAlias = tuple[int, ...]

NO_COLOURS: Colours = (0,) * 810
WHOLE_CELL = 0  # in place of a digit


def colour_of(colours: Colours, cell: int, digit: int = WHOLE_CELL) -> int:
    return colours[10 * cell + digit]


def coloured(colours: Colours, targets: Iterable[tuple[int, int]], colour: int) -> Colours:
    """Each target is a cell and a digit."""
    places = {10 * cell + digit for cell, digit in targets}
    return tuple(colour if place in places else old for place, old in enumerate(colours))
