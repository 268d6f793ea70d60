"""The basic techniques in plain Python, as an oracle for the compiled ones."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

from sudoku.grid import CELL_NAMES, UNIT_NAMES, UNITS, UNITS_OF
from sudoku.masks import ALL_DIGITS
from sudoku.result import Grade
from tests.logic.oracle_board import BITS, PEERS, Board, Deduction

Deductions = Iterator[Deduction]
ROW_UNITS, COLUMN_UNITS, BOX_UNITS = range(9), range(9, 18), range(18, 27)
# Sets of two or three positions in a unit that lie in one third of it, and in one column of a box.
IN_A_THIRD = {mask << shift for mask in (0b011, 0b101, 0b110, 0b111) for shift in (0, 3, 6)}
IN_A_COLUMN = {mask << shift for mask in (0o011, 0o101, 0o110, 0o111) for shift in (0, 1, 2)}


def listed(items: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, items)
    return f"{', '.join(others)} {last} {final}" if others else final


def names(cells: Iterable[int], last: str = "and") -> str:
    return listed((CELL_NAMES[cell] for cell in cells), last)


def numbers(mask: int, last: str = "and") -> str:
    return listed((i + 1 for i in BITS[mask]), last)


def naked_singles(board: Board) -> Deductions:
    """A cell with one candidate must hold it."""
    for cell, mask in enumerate(board.masks):
        if mask and not mask & mask - 1:
            digit = mask.bit_length()
            yield Deduction(f"{digit} is the only candidate left in {CELL_NAMES[cell]}", (cell,), digit)


def hidden_singles(board: Board) -> Deductions:
    """A unit needs every digit, so one with a single place there goes in it."""
    masks = board.masks
    for unit in (*BOX_UNITS, *ROW_UNITS, *COLUMN_UNITS):
        once = twice = 0
        for cell in UNITS[unit]:
            twice |= once & masks[cell]
            once |= masks[cell]
        if alone := once & ~twice:
            for cell in UNITS[unit]:
                if digit := (masks[cell] & alone).bit_length():
                    yield Deduction(f"{digit} has only one place in {UNIT_NAMES[unit]}", (cell,), digit)


def locked_candidates(board: Board, units: range) -> Deductions:
    """A digit that one unit must put where it crosses another cannot be elsewhere in that other."""
    places = board.places
    for unit in units:
        # Which of a cell's row, column and box crosses this unit, and the positions that lie within one.
        for kind, confined in ((0, IN_A_THIRD), (1, IN_A_COLUMN)) if unit in BOX_UNITS else ((2, IN_A_THIRD),):
            for digit, positions in enumerate(places[unit]):
                if positions not in confined:
                    continue
                other = UNITS_OF[UNITS[unit][BITS[positions][0]]][kind]
                if places[other][digit].bit_count() > positions.bit_count():
                    cells = tuple(UNITS[unit][i] for i in BITS[positions])
                    reason = f"in {UNIT_NAMES[unit]}, {digit + 1} can only go in {names(cells, 'or')}"
                    removals = board.removable(set(UNITS[other]) - set(cells), 1 << digit)
                    yield Deduction(f"{reason}, within {UNIT_NAMES[other]}", cells, removals=removals)


def closed_sets(masks: list[int], size: int) -> Iterator[tuple[int, int]]:
    """Each `size` masks with only `size` bits between them, some of which another mask has too.

    Each mask needs a bit of its own, so they use those bits up and no other
    mask can have one. Yields the set of their indexes and their union.
    """
    small = [i for i, mask in enumerate(masks) if 1 < mask.bit_count() <= size]
    for chosen in combinations(small, size):
        union = 0
        for i in chosen:
            union |= masks[i]
        if union.bit_count() == size and sum(bool(mask & union) for mask in masks) > size:
            yield sum(1 << i for i in chosen), union


def naked_subsets(board: Board, size: int) -> Deductions:
    """n cells of a unit with only n candidates between them use those digits up."""
    for unit, name in zip(UNITS, UNIT_NAMES, strict=True):
        for positions, digits in closed_sets([board.masks[cell] for cell in unit], size):
            cells = tuple(unit[i] for i in BITS[positions])
            reason = f"in {name}, {names(cells)} hold only {numbers(digits)} between them"
            yield Deduction(reason, cells, removals=board.removable(set(unit) - set(cells), digits))


def hidden_subsets(board: Board, size: int) -> Deductions:
    """n digits with only n places in a unit between them fill those cells."""
    for unit, name, places in zip(UNITS, UNIT_NAMES, board.places, strict=True):
        for digits, positions in closed_sets(places, size):
            cells = [unit[i] for i in BITS[positions]]
            reason = f"in {name}, {numbers(digits)} can only go in {names(cells)}"
            yield Deduction(reason, tuple(cells), removals=board.removable(cells, ALL_DIGITS & ~digits))


def fish(board: Board, size: int) -> Deductions:
    """n rows that can put a digit in only n columns use those columns up, and the other way round."""
    places = board.places
    for lines, across, units in (("rows", "columns", ROW_UNITS), ("columns", "rows", COLUMN_UNITS)):
        for digit in range(9):
            for base, cover in closed_sets([places[unit][digit] for unit in units], size):
                crossed = [(line, UNITS[units[line]][i]) for line in range(9) for i in BITS[cover]]
                cells = tuple(cell for line, cell in crossed if base >> line & 1 and board.masks[cell] >> digit & 1)
                others = [cell for line, cell in crossed if not base >> line & 1]
                reason = f"in {lines} {numbers(base)}, {digit + 1} can only go in {across} {numbers(cover)}"
                yield Deduction(f"{reason} ({names(cells)})", cells, removals=board.removable(others, 1 << digit))


def wings(board: Board, pivot_size: int) -> Deductions:
    """A pivot xy (or xyz) that sees cells xz and yz forces z into one of them (or itself).

    So no cell that sees every one of those can be z.
    """
    masks = board.masks[:]
    pairs = {cell for cell, mask in enumerate(masks) if mask.bit_count() == 2}
    for pivot, own in enumerate(masks):
        if own.bit_count() != pivot_size:
            continue
        pincers = [cell for cell in sorted(pairs & PEERS[pivot]) if (masks[cell] | own).bit_count() == 3]
        for one, other in combinations(pincers, 2):
            z = masks[one] & masks[other]
            if z.bit_count() != 1 or own | z != masks[one] | masks[other] or (pivot_size == 2 and own & z):
                continue
            holders = (one, other) if pivot_size == 2 else (pivot, one, other)
            if removals := board.removable(frozenset.intersection(*(PEERS[cell] for cell in holders)), z):
                reason = f"whether {CELL_NAMES[pivot]} is {numbers(own, 'or')}, {names(holders, 'or')} is {numbers(z)}"
                yield Deduction(reason, (pivot, one, other), removals=removals)


class Technique(NamedTuple):
    name: str
    grade: Grade
    find: Callable[[Board], Deductions]


# Simplest first. A puzzle that needs more than these is `expert`.
TECHNIQUES = [
    Technique("hidden single", Grade.EASY, hidden_singles),
    Technique("naked single", Grade.EASY, naked_singles),
    Technique("pointing", Grade.MEDIUM, partial(locked_candidates, units=BOX_UNITS)),
    Technique("box/line reduction", Grade.MEDIUM, partial(locked_candidates, units=range(18))),
    Technique("naked pair", Grade.MEDIUM, partial(naked_subsets, size=2)),
    Technique("hidden pair", Grade.MEDIUM, partial(hidden_subsets, size=2)),
    Technique("naked triple", Grade.HARD, partial(naked_subsets, size=3)),
    Technique("hidden triple", Grade.HARD, partial(hidden_subsets, size=3)),
    Technique("naked quad", Grade.HARD, partial(naked_subsets, size=4)),
    Technique("hidden quad", Grade.HARD, partial(hidden_subsets, size=4)),
    Technique("X-wing", Grade.HARD, partial(fish, size=2)),
    Technique("swordfish", Grade.HARD, partial(fish, size=3)),
    Technique("jellyfish", Grade.HARD, partial(fish, size=4)),
    Technique("XY-wing", Grade.HARD, partial(wings, pivot_size=2)),
    Technique("XYZ-wing", Grade.HARD, partial(wings, pivot_size=3)),
]
