"""What a picture of a step points at. Paper, the terminal and the board all draw from this."""

from typing import NamedTuple, TypeAlias

from sudoku import terms
from sudoku.engine.path import Move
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
    found, masks = move.deduction, move.before.masks
    removed = frozenset((cell, digit) for cell, mask in found.removed.items() for digit in digits_of(mask))
    pattern = {
        (cell, digit): int(role in (terms.SECOND_COLOUR, terms.OTHER_HELD, terms.FIN))
        for cell, role in zip(found.cells, found.roles, strict=True)
        for digit in digits_of(masks[cell] if role in terms.HELD_ROLES else masks[cell] & found.digits)
    }
    has_cases = found.technique.family is Family.NET and found.variant != terms.CONTRADICTION
    arrows = []
    for link in found.links:
        case = link.branch if has_cases else 0
        for cell in link.cells:
            pattern.setdefault((cell, link.digit), case)
        for index in link.parents:
            parent = found.links[index]
            arrows.append(Arrow((parent.cells[-1], parent.digit), (link.cells[0], link.digit), case, link.is_true))
    return Highlights(
        frozenset(move.cells),
        {candidate: case for candidate, case in pattern.items() if candidate not in removed},
        frozenset((cell, link.digit) for link in found.links if link.is_true for cell in link.cells),
        frozenset((cell, link.digit) for link in found.links if link.reason == terms.ASSUMED for cell in link.cells),
        tuple(dict.fromkeys(arrows)),
        removed,
        found.placed,
    )
