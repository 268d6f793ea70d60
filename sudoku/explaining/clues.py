"""The steps that rest on one clue, in words: first what the clue says, and then what follows from it."""

from collections.abc import Sequence
from functools import cache

from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.explaining.arithmetic import are_all_peers, fitting, totals
from sudoku.explaining.names import capitalised, cells, digits, held_by, units
from sudoku.explaining.origins import added, name_of, origin, with_origins
from sudoku.geometry import Clue, cells_in
from sudoku.grid import CELL_NAMES
from sudoku.masks import ALL_DIGITS, BIT, digits_of
from sudoku.terms import LEFTOVERS, PARTNER
from sudoku.words import listed

MOST_REASONS = 4  # that a step gives one by one


def _open(clue: Clue, at: Position) -> list[int]:
    return [cell for cell in clue.cells if not at.cells[cell]]


def _total_left(clue: Clue, at: Position) -> int:
    return (clue.total or 0) - sum([at.cells[cell] for cell in clue.cells])


def _sentences(*parts: str) -> str:
    return ". ".join([capitalised(part) for part in parts if part])


def _stated(clue: Clue, at: Position) -> str:
    """What the clue says, and if it has a total, what its filled cells leave of that."""
    filled, left = [cell for cell in clue.cells if at.cells[cell]], _open(clue, at)
    if clue.total is None or not filled:
        return origin(clue, at)
    so_far = listed([f"{at.cells[cell]} in {CELL_NAMES[cell]}" for cell in filled])
    return _sentences(origin(clue, at), f"with {so_far}, that leaves {_total_left(clue, at)} for {cells(left)}")


@cache
def _spelled(combination: int) -> str:
    return "+".join(map(str, digits_of(combination)))


def _either(combinations: Sequence[int]) -> str:
    return listed(sorted(map(_spelled, combinations)), "or")


def _combinations(clue: Clue, at: Position) -> list[int] | None:
    """Those that fit its open cells, if it has a total and those all see each other."""
    left = _open(clue, at)
    if clue.total is None or not are_all_peers(left, at):
        return None
    from sudoku.variants.lowering.tables import combinations, have_total  # here, as a classic needs none of it

    return fitting([at.masks[cell] for cell in left], combinations(len(left), have_total, _total_left(clue, at)))


def _misplaced(found: Deduction, at: Position, combinations: list[int]) -> str:
    """Why a digit that is in a combination cannot stand in some cell."""
    left, reasons = _open(found.clues[0], at), []
    for cell, mask in found.removed.items():
        others = [other for other in left if other != cell]
        for digit in digits_of(mask):
            if rests := [own ^ BIT[digit] for own in combinations if own & BIT[digit]]:
                reasons.append(f"{digit} in {CELL_NAMES[cell]} would need {_either(rests)} in {cells(others)}")
    if not reasons:
        return ""
    if len(reasons) > MOST_REASONS:
        return f"for example, {reasons[0]}, which the candidates do not allow"
    return f"{'; '.join(reasons)}. The candidates do not allow that"


def _as_range(numbers: Sequence[int]) -> str:
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{numbers[0]} to {numbers[-1]}"
    return listed(numbers, "or")


def _sides(clue: Clue) -> tuple[list[int], list[int], int] | None:
    """The cells that are added, those that are taken away, and the result, if the clue is just such a sum."""
    if not clue.equation or not set(clue.equation.weights.values()) <= {1, -1}:
        return None
    weights, total = clue.equation
    return [cell for cell in weights if weights[cell] > 0], [cell for cell in weights if weights[cell] < 0], total


def _needs_of_others(found: Deduction, at: Position, plus: list[int], minus: list[int], result: int) -> str:
    """For each cell that loses digits, the totals that the other cells of the sum can have."""
    reasons = []
    for cell, mask in found.removed.items():
        own, opposite = (plus, minus) if cell in plus else (minus, plus)
        beside = [other for other in own if other != cell]
        ranges = [
            f"{added(side)} {'is' if len(possible) == 1 else 'can be'} {_as_range(possible)}"
            for side in (beside, opposite)
            if side and (possible := totals(side, at))
        ]
        wanted = result if cell in plus else -result
        reachable = {wanted + one - other for one in totals(opposite, at) for other in totals(beside, at)}
        if reachable.isdisjoint(digits_of(mask)):
            reasons.append(f"{listed(ranges)}, so {CELL_NAMES[cell]} is not {digits(mask, 'or')}")
        else:
            reasons.append(
                f"with {digits(mask, 'or')} in {CELL_NAMES[cell]}, the others could not make up the sum "
                "without a repeat in cells that see each other"
            )
    if len(reasons) > MOST_REASONS:
        return _sentences(*reasons[: MOST_REASONS - 1], "the other cells lose their digits in the same way")
    return _sentences(*reasons)


def _unmatched(found: Deduction, at: Position, innies: int, outies: int) -> str:
    """Of leftovers."""
    reasons = []
    for side in map(cells_in, (innies, outies)):
        known = sorted(
            at.cells[cell] or digits_of(at.masks[cell])[0] for cell in side if at.masks[cell].bit_count() < 2
        )
        held = held_by(side, at.masks) | held_by(side, [BIT[digit] for digit in at.cells])
        facts = [f"can have only {digits(held, 'or' if len(side) == 1 else 'and')}"]
        if known and len(side) > 1:
            facts = [f"have {listed(known)}"] if len(known) == len(side) else [f"include {listed(known)}", *facts]
        if held != ALL_DIGITS or known:
            reasons.append(f"{cells(side)} {', and '.join(facts)}")
    return "; ".join(reasons)


def what_is_left(found: Deduction, at: Position) -> str:
    (clue,) = found.clues
    if clue.total is not None and found.placed:
        return _stated(clue, at)
    if clue.sort == LEFTOVERS and clue.leftovers:
        return _sentences(origin(clue, at), _unmatched(found, at, clue.leftovers.innies, clue.leftovers.outies))
    if combinations := _combinations(clue, at):
        fit = f"only {_either(combinations)} {'fits' if len(combinations) == 1 else 'can fit'}"
        return _sentences(_stated(clue, at), fit, _misplaced(found, at, combinations))
    if found.placed:
        cell, digit = found.placed
        found = found._replace(removed={cell: at.masks[cell] & ~BIT[digit]})
    if sides := _sides(clue):
        return _sentences(origin(clue, at), _needs_of_others(found, at, *sides))
    from sudoku.variants.naming import reason_for  # here, as a classic needs none of it

    return _sentences(origin(clue, at), reason_for(clue, at.cells, at.masks, found.removed, at.geometry))


def required_digit(found: Deduction, at: Position) -> str:
    (clue,) = found.clues
    alike: dict[str, int] = {}  # the digits that have the same places
    for digit in digits_of(found.digits):
        own = cells([cell for cell in clue.cells if at.masks[cell] & BIT[digit]], "or")
        alike[own] = alike.get(own, 0) | BIT[digit]
    places = [f"{digits(mask)} {'is' if mask.bit_count() == 1 else 'are each'} in {own}" for own, mask in alike.items()]
    if combinations := _combinations(clue, at):
        need = f"only {_either(combinations)} {'fits' if len(combinations) == 1 else 'can fit'}"
    else:
        need = f"every way to fill these cells uses {digits(found.digits)}"
    return _sentences(
        _stated(clue, at), need, f"thus {'; '.join(places)}", "a digit leaves every cell that sees all its places"
    )


def claimed_digit(found: Deduction, at: Position) -> str:
    (clue,), (unit,) = found.clues, found.units
    places = [cell for cell in at.geometry.units[unit] if at.masks[cell] & found.digits]
    claim = f"{units(at, found.units)} can have {digits(found.digits)} only in {cells(places, 'or')}"
    outcome = "what is removed is in no way of filling the cells that has it there"
    if combinations := _combinations(clue, at):
        claim += f", which leaves {_either([own for own in combinations if own & found.digits])}"
    return _sentences(_stated(clue, at), claim, outcome)


def blocked_combination(found: Deduction, at: Position) -> str:
    (clue,), (partner,) = found.clues, found.having(PARTNER)
    held = at.masks[partner]
    seen = [cell for cell in clue.cells if at.masks[cell] & held and at.geometry.sees(cell, partner)]
    block = (
        f"{CELL_NAMES[partner]} holds only {digits(held)}, and sees {cells(seen)}, "
        f"so those cannot have {'both' if held.bit_count() == 2 else 'all three'}"
    )
    return _sentences(_stated(clue, at), block, "what is removed is in no other way of filling the cells")


def blocked_digit(found: Deduction, at: Position) -> str:
    (clue,), (unit,) = found.clues, found.units
    places = [cell for cell in at.geometry.units[unit] if at.masks[cell] & found.digits]
    need = f"{units(at, found.units)} can have {digits(found.digits)} only in {cells(places, 'or')}"
    return _sentences(_stated(clue, at), need, "any way to fill the cells with a removed digit would leave it no place")


def two_clues(found: Deduction, at: Position) -> str:
    stated = [_stated(clue, at) for clue in found.clues]
    return _sentences(
        *stated, "what is removed is in no way of filling both, with no repeat in cells that see each other"
    )


def common_rival(found: Deduction, at: Position) -> str:
    if found.units:
        choice = f"{units(at, found.units)} can have {digits(found.digits)} only in {cells(found.cells, 'or')}"
    else:
        choice = f"{cells(found.cells)} holds only {digits(found.digits)}"
    rules = listed(dict.fromkeys(map(name_of, found.clues)))
    return with_origins(f"{choice}. Each of those rules out what is removed, directly or by {rules}", found, at)
