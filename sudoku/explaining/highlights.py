"""What a picture of a step points at. Paper, the terminal and the board all draw from this."""

from typing import NamedTuple, TypeAlias

from sudoku.engine.path import HELD_ROLES, Move
from sudoku.kernel.logic import layout
from sudoku.rules import digits_of
from sudoku.techniques import Family

Candidate: TypeAlias = tuple[int, int]  # a cell and a digit


class Arrow(NamedTuple):
    start: Candidate
    end: Candidate
    case: int
    is_strong: bool  # whether it makes its end true


class Highlights(NamedTuple):
    cells: frozenset[int]  # that the step rests on
    pattern: dict[Candidate, int]  # the candidates that it is made of, each with its case or colour, from 0
    true: frozenset[Candidate]  # those that a chain makes true
    starts: frozenset[Candidate]
    arrows: tuple[Arrow, ...]
    removed: frozenset[Candidate]
    placed: Candidate | None


def highlights(move: Move) -> Highlights:
    d, masks = move.deduction, move.before.masks
    removed = frozenset((cell, digit) for cell, mask in d.removed.items() for digit in digits_of(mask))
    pattern = {
        (cell, digit): int(role in (layout.SECOND_COLOUR, layout.OTHER_HELD, layout.FIN))
        for cell, role in zip(d.cells, d.roles, strict=True)
        for digit in digits_of(masks[cell] if role in HELD_ROLES else masks[cell] & d.digits)
    }
    has_cases = d.technique.family is Family.NET and d.variant != layout.CONTRADICTION
    arrows = []
    for link in d.links:
        case = link.branch * has_cases
        for cell in link.cells:
            pattern.setdefault((cell, link.digit), case)
        parents = (d.links[parent] for parent in link.parents)
        arrows += [Arrow((p.cells[-1], p.digit), (link.cells[0], link.digit), case, link.is_true) for p in parents]
    return Highlights(
        frozenset(move.cells),
        {candidate: case for candidate, case in pattern.items() if candidate not in removed},
        frozenset((cell, link.digit) for link in d.links if link.is_true for cell in link.cells),
        frozenset((cell, link.digit) for link in d.links if link.reason == layout.ASSUMED for cell in link.cells),
        tuple(dict.fromkeys(arrows)),
        removed,
        d.placed,
    )
