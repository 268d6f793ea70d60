"""The steps that rest on one clue or two, in words: first what the clue says, and then what follows from it."""

from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.explaining.names import cells, digits, units
from sudoku.explaining.origins import origin
from sudoku.explaining.variants.arithmetic import union
from sudoku.explaining.variants.combinations import Fits, either, fits_of, why_misplaced
from sudoku.explaining.variants.demands import AMatch, APlace
from sudoku.explaining.variants.paragraphs import as_sentences, in_lines
from sudoku.explaining.variants.working import Working
from sudoku.geometry import Clue
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT, digits_of
from sudoku.terms import PARTNER
from sudoku.variants.kinds import KINDS
from sudoku.variants.looks import Reason
from sudoku.words import listed


def _stated(clue: Clue, at: Position) -> str:
    """What the clue says, and what its filled cells have. If it has a total, also what they leave of that."""
    filled = [f"{at.cells[cell]} in {CELL_NAMES[cell]}" for cell in clue.cells if at.cells[cell]]
    if not filled:
        return origin(clue, at)
    if clue.total is None:
        return as_sentences(origin(clue, at), f"it has {listed(filled)}")
    total = clue.total - sum([at.cells[cell] for cell in clue.cells])
    left = [cell for cell in clue.cells if not at.cells[cell]]
    return as_sentences(origin(clue, at), f"with {listed(filled)}, that leaves {total} for {cells(left)}")


def _removed(found: Deduction, at: Position) -> dict[int, int]:
    """To place a digit is to remove its cell's other candidates."""
    if not found.placed:
        return found.removed
    cell, digit = found.placed
    return {cell: at.masks[cell] & ~BIT[digit]}


def what_is_left(found: Deduction, at: Position) -> str:
    (clue,), removed = found.clues, _removed(found, at)
    if clue.total is not None and found.placed:
        return _stated(clue, at)
    if not (fits := fits_of(clue, at)):
        return as_sentences(origin(clue, at), *Working([clue], at).why_removed(removed))
    fit = str(fits) if fits.are_few else ""
    if not fit and (unused := union(removed.values()) & ~union(fits.combinations)):
        fit = f"no combination that fits has {digits(unused, 'or')}"
    return as_sentences(_stated(clue, at), fit, *in_lines(why_misplaced(fits, removed, at.masks)))


def _why_needed(clue: Clue, needed: int, at: Position) -> list[str]:
    if fits := fits_of(clue, at):
        return [
            _stated(clue, at),
            str(fits) if fits.are_few else f"every combination that fits has {digits(needed)}",
        ]
    rule = clue.rule
    if rule and KINDS[rule.kind].reason is Reason.ROOM_FOR_DIGITS and set(digits_of(needed)) <= set(rule.numbers):
        return [origin(clue, at)]
    return [origin(clue, at), *Working([clue], at).why_needed(needed)]


def required_digit(found: Deduction, at: Position) -> str:
    (clue,) = found.clues
    alike: dict[tuple[int, ...], int] = {}  # the digits that have the same places
    for digit in digits_of(found.digits):
        places = tuple([cell for cell in clue.cells if at.masks[cell] & BIT[digit]])
        alike[places] = alike.get(places, 0) | BIT[digit]
    claims = [
        f"{digits(mask)} {'is' if mask.bit_count() == 1 else 'are each'} in {cells(places, 'or')}, "
        f"and in no cell that sees {({1: 'it', 2: 'both'}).get(len(places), 'them all')}"
        for places, mask in alike.items()
    ]
    return as_sentences(*_why_needed(clue, found.digits, at), f"thus {'; '.join(claims)}")


def _struck(clue: Clue, fits: Fits, why: str, left: list[int], found: Deduction, at: Position) -> str:
    """The step in terms of whole combinations, if those that are left have none of the digits that are removed."""
    if not fits.are_few or not left or union(found.removed.values()) & union(left):
        return ""
    return as_sentences(_stated(clue, at), str(fits), why, f"that leaves {either(left, fits.joint)}")


def unit_needs(found: Deduction, at: Position) -> str:
    (clue,), (unit,), (digit,) = found.clues, found.units, digits_of(found.digits)
    places, name = [cell for cell in at.geometry.units[unit] if at.masks[cell] & found.digits], units(at, found.units)
    need = f"{name} can have {digit} only in {cells(places, 'or')}"
    if set(places) <= set(clue.cells) and (fits := fits_of(clue, at)):
        left = [own for own in fits.combinations if own & found.digits]
        if text := _struck(clue, fits, f"{need}, so the combination has {digit}", left, found, at):
            return text
    sides = [pair for twins in clue.primitives.twins for pair in ((twins.left, twins.right), (twins.right, twins.left))]
    matches = [AMatch(other, digit, name) for own, other in sides if set(places) <= set(own)]
    working = Working([clue], at, places, [APlace(places, digit, name), *matches])
    return as_sentences(origin(clue, at), need, *working.why_removed(found.removed))


def blocked_combination(found: Deduction, at: Position) -> str:
    (clue,), (partner,) = found.clues, found.having(PARTNER)
    held = at.masks[partner]
    holders = [cell for cell in clue.cells if at.masks[cell] & held]
    seen = [cell for cell in holders if at.geometry.sees(cell, partner)]
    block = (
        f"{CELL_NAMES[partner]} holds only {digits(held)}, and sees {cells(seen)}, "
        f"so those cannot have {'both' if held.bit_count() == 2 else f'all {held.bit_count()} of them'}"
    )
    if seen == holders and (fits := fits_of(clue, at)):
        left = [own for own in fits.combinations if held & ~own]
        if text := _struck(clue, fits, block, left, found, at):
            return text
    return as_sentences(origin(clue, at), block, *Working([clue], at, [partner]).why_removed(found.removed))


def two_clues(found: Deduction, at: Position) -> str:
    stated = [origin(clue, at) for clue in found.clues]
    return as_sentences(*stated, *Working(found.clues, at).why_removed(found.removed))
