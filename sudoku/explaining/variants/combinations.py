"""A cage, or any other clue whose open cells all differ and make one of some combinations."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sudoku.engine.reasoning.position import Position
from sudoku.explaining.names import cells, digits
from sudoku.explaining.variants.arithmetic import fitting, union
from sudoku.geometry import Clue, cell_set
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT
from sudoku.variants.lowering.tables import DIGITS_OF, combinations, have_total
from sudoku.words import listed

MOST_LISTED = 12  # combinations. No total has more.


@cache
def _spelled(combination: int, joint: str) -> str:
    return joint.join(map(str, DIGITS_OF[combination]))


def either(masks: Sequence[int], joint: str = "+") -> str:
    return listed(sorted([_spelled(mask, joint) for mask in masks]), "or")


class Fits(NamedTuple):
    """The combinations that fit a clue's open cells."""

    cells: list[int]
    combinations: list[int]
    joint: str  # between the digits of one: a plus, if they are added

    @property
    def are_few(self) -> bool:
        return len(self.combinations) <= MOST_LISTED

    def __str__(self) -> str:
        fit = "fits" if len(self.combinations) == 1 else "can fit"
        return f"only {either(self.combinations, self.joint)} {fit}{'' if self.joint else f' {cells(self.cells)}'}"


def fits_of(clue: Clue, at: Position) -> Fits | None:
    left, own = [cell for cell in clue.cells if not at.cells[cell]], clue.primitives
    filled = [at.cells[cell] for cell in clue.cells if at.cells[cell]]
    members, peers = cell_set(left), at.geometry.peers
    if any(members & ~peers[cell] != 1 << cell for cell in left):
        return None
    allowed: Sequence[int]
    if clue.total is not None:
        allowed, joint = combinations(len(left), have_total, clue.total - sum(filled)), "+"
    elif clue.is_one_total and own.groups and set(own.groups[0].cells) == set(clue.cells):
        used = union(BIT[digit] for digit in filled)
        allowed, joint = [mask ^ used for mask in own.groups[0].combinations if mask & used == used], ""
    else:
        return None
    return Fits(left, fitting([at.masks[cell] for cell in left], allowed), joint)


def why_misplaced(fits: Fits, removed: dict[int, int], masks: Sequence[int] | dict[int, int]) -> Iterator[str]:
    """Why digits that are in some combination cannot stand in some cells."""
    used = union(fits.combinations)
    for cell, lost in removed.items():
        if not (mask := lost & used):
            continue
        name, others = CELL_NAMES[cell], [other for other in fits.cells if other != cell]
        rests = {own ^ BIT[digit] for digit in DIGITS_OF[mask] for own in fits.combinations if own & BIT[digit]}
        only_here = used & masks[cell] & ~mask & ~union(masks[other] for other in others)
        if len(others) == 1:
            yield f"{cells(others)} cannot be {digits(union(rests), 'or')}, so {name} is not {digits(mask, 'or')}"
        elif all(own & only_here for own in fits.combinations):
            yield f"one cell must be {digits(only_here, 'or')}, and only {name} can"
        else:
            rest = either(list(rests), fits.joint) if len(rests) <= MOST_LISTED else "the rest of any combination"
            yield f"if {name} were {digits(mask, 'or')}, then {cells(others)} could not take {rest}"
