"""What a picture of a step points at. Paper, the terminal and the board all draw from this."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from sudoku import terms
from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Deduction, Link
from sudoku.explaining.chains import branches, set_letters
from sudoku.geometry import CellList, cell_set, cells_in
from sudoku.masks import ALL_DIGITS, BIT, digits_of
from sudoku.techniques import Family, Shape

Candidate: TypeAlias = tuple[int, int]  # a cell and a digit


class Arrow(NamedTuple):
    start: Candidate
    end: Candidate
    case: int
    is_strong: bool  # whether it makes its end true


class Source(NamedTuple):
    """Where a step's hidden clue comes from, by the rule of 45 or the law of leftovers."""

    area: CellList = ()
    added: tuple[CellList, ...] = ()  # the cages, or other totals, that are set against the area
    other_side: CellList = ()  # the cells outside the area that match or balance some inside it


class Highlights(NamedTuple):
    cells: frozenset[int]  # that the step rests on
    pattern: dict[Candidate, int]  # the candidates that it is made of, each with its case or colour, from 0
    true: frozenset[Candidate]  # those that a chain makes true
    starts: frozenset[Candidate]
    arrows: tuple[Arrow, ...]
    removed: frozenset[Candidate]
    placed: Candidate | None
    sets: dict[int, str]  # for each cell of an almost locked set, the letters of the sets that it is in
    source: Source


def has_cases(found: Deduction) -> bool:
    """Whether its branches start from different assumptions, so that no two of them hold at once."""
    return found.technique.family is Family.NET and found.subtype != terms.CONTRADICTION


def cases_of(found: Deduction) -> list[list[Link]]:
    """The links that hold together. The two sides of a contradiction are one case, with what they share given once."""
    if has_cases(found):
        return branches(found.links)
    if found.technique.family is not Family.NET:
        return [list(found.links)] if found.links else []
    distinct: dict[object, Link] = {}
    for link in found.links:
        distinct.setdefault((link.cells, link.digit, link.is_true), link)
    return [list(distinct.values())]


def sets_by_cell(found: Deduction, links: Iterable[Link]) -> dict[int, str]:
    """For each cell of the almost locked sets that these of its links use, the letters of those that it is in."""
    used, letters = {link.members for link in links}, dict[int, str]()
    for members, letter in set_letters(found).items():
        if members in used:
            for cell in members:
                letters[cell] = letters.get(cell, "") + letter
    return letters


def _pattern_of_clues(found: Deduction, pattern: dict[Candidate, int]) -> dict[Candidate, int]:
    """Of a required digit, only its places. Whatever is set against the first clue has the second colour."""
    first = found.clues[0]
    if found.technique.shape is Shape.COMMON_RIVAL:
        return pattern
    own = cell_set(first.cells)
    if first.leftovers and first.total is None:
        own &= ~first.leftovers.outies
    shown = found.digits if found.technique.shape is Shape.REQUIRED_DIGIT else ALL_DIGITS
    return {(cell, digit): int(not own >> cell & 1) for cell, digit in pattern if shown & BIT[digit]}


def _source(move: Move) -> Source:
    """Only one is shown, since two areas would hide each other."""
    hidden = [(clue, clue.leftovers) for clue in move.deduction.clues if clue.leftovers]
    if len(hidden) != 1:
        return Source()
    ((clue, left),) = hidden
    return Source(
        tuple(cell for unit in left.units for cell in move.before.geometry.units[unit]),
        () if clue.sort == terms.LEFTOVERS else tuple(cells_in(piece.members) for piece in left.pieces),
        cells_in(left.outies) if clue.total is None else (),
    )


def highlights(move: Move) -> Highlights:
    found, masks = move.deduction, move.before.masks
    removed = frozenset((cell, digit) for cell, mask in found.removed.items() for digit in digits_of(mask))
    pattern = {
        (cell, digit): int(role in (terms.SECOND_COLOUR, terms.OTHER_HELD, terms.FIN))
        for cell, role in zip(found.cells, found.roles, strict=True)
        for digit in digits_of(masks[cell] if role in terms.HELD_ROLES else masks[cell] & found.digits)
    }
    if found.technique.family is Family.CLUE:
        pattern = _pattern_of_clues(found, pattern)
    arrows = []
    for link in found.links:
        case = link.branch if has_cases(found) else 0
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
        sets_by_cell(found, found.links),
        _source(move),
    )
