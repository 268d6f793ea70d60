"""Why each deduction holds, in words. `WORDING` has a function for each shape, which gives the reason for its outcome.

Each takes the deduction and the candidates before it. No digit is put right after a unit's number, since the two
would run together.
"""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from sudoku import terms
from sudoku.engine.reasoning.deduce import Deduction, shared_unit
from sudoku.engine.reasoning.path import Move
from sudoku.explaining.chains import blossom, chain, cycle, forcing_chain, held_by, in_one_of
from sudoku.explaining.names import cells, digits, units
from sudoku.explaining.nets import net
from sudoku.grid import CELL_NAMES, UNIT_NAMES, UNITS, UNITS_OF
from sudoku.techniques import REVEAL, Family, Option, Shape

Masks: TypeAlias = Sequence[int]


def _joint(*linked: int) -> str:
    return f"({UNIT_NAMES[shared_unit(*linked)]})"


def reveal(_found: Deduction, _masks: Masks) -> str:
    return "no technique applies and this cell is revealed from the solution"


def naked_single(found: Deduction, _masks: Masks) -> str:
    return f"{digits(found.digits)} is the only candidate left in {cells(found.cells)}"


def hidden_single(found: Deduction, _masks: Masks) -> str:
    return f"{digits(found.digits)} has only one place in {units(found.units)}"


def locked(found: Deduction, _masks: Masks) -> str:
    places = cells(found.cells, "or")
    return f"{units(found.units)} can have {digits(found.digits)} only in {places}, within {units(found.cover)}"


def direct_locked(found: Deduction, masks: Masks) -> str:
    return f"{locked(found, masks)}, which leaves it one place in {UNIT_NAMES[found.single_unit]}"


def naked_subset(found: Deduction, _masks: Masks) -> str:
    return f"{cells(found.cells)} share {units(found.cover)} and hold only {digits(found.digits)} between them"


def hidden_subset(found: Deduction, _masks: Masks) -> str:
    return f"{units(found.units)} can have {digits(found.digits)} only in {cells(found.cells)}"


def direct_hidden(found: Deduction, masks: Masks) -> str:
    return f"{hidden_subset(found, masks)}, which leaves one place there for {found.placed and found.placed[1]}"


def fish(found: Deduction, _masks: Masks) -> str:
    places = cells(found.having(terms.PLACE))
    return f"{units(found.units)} can have {digits(found.digits)} only in {units(found.cover)} ({places})"


def finned_fish(found: Deduction, masks: Masks) -> str:
    _, _, box = UNITS_OF[min(found.removed)]
    fin = cells(found.having(terms.FIN))
    return (
        f"{fish(found, masks)} or in the fin ({fin}). If the fin has it, the rest of {UNIT_NAMES[box]} does not, "
        f"and otherwise the rest of {units(found.cover)} does not"
    )


def wing(found: Deduction, masks: Masks) -> str:
    (hinge,), pincers, z = found.having(terms.HINGE), found.having(terms.HELD), digits(found.digits)
    cases = [
        f"it is {digits(masks[cell] & found.extras)}, then {CELL_NAMES[cell]} is {z} {_joint(hinge, cell)}"
        for cell in pincers
    ]
    holders = [hinge, *pincers] if masks[hinge] & found.digits else pincers
    return (
        f"{CELL_NAMES[hinge]} holds only {digits(masks[hinge])}. If {cases[0]}, and if {cases[1]}. "
        f"{in_one_of(z, holders)}"
    )


def w_wing(found: Deduction, _masks: Masks) -> str:
    ends, places, x, y = found.having(terms.HELD), found.having(terms.PLACE), digits(found.digits), digits(found.extras)
    cases = [
        f"{CELL_NAMES[place]} is {x}, then {CELL_NAMES[end]} is {y} {_joint(place, end)}"
        for place, end in zip(places, ends, strict=True)
    ]
    return (
        f"{cells(ends)} hold only {digits(found.digits | found.extras)}, and {units(found.units)} can have {x} only in "
        f"{cells(places, 'or')}. If {cases[0]}, and if {cases[1]}. {in_one_of(y, ends)}"
    )


def two_links(found: Deduction, _masks: Masks) -> str:
    far, near, digit = found.having(terms.FAR_END), found.having(terms.NEAR_END), digits(found.digits)
    links = [
        f"{UNIT_NAMES[unit]} can have {digit} only in {cells(ends, 'or')}"
        for unit, *ends in zip(found.units, far, near, strict=True)
    ]
    return (
        f"{links[0]}, and {links[1]}. {cells(near)} share {units(found.cover)}, and cannot both be {digit}. "
        f"{in_one_of(digit, far)}"
    )


def empty_rectangle(found: Deduction, _masks: Masks) -> str:
    (line, box), (near, far), digit = found.units, found.having(terms.NEAR_END, terms.FAR_END), digits(found.digits)
    arm, other_arm = sorted(found.cover, key=lambda unit: near not in UNITS[unit])
    return (
        f"{UNIT_NAMES[box]} can have {digit} only in {units(found.cover, 'or')}, "
        f"and {UNIT_NAMES[line]} can have {digit} only in {cells((near, far), 'or')}. "
        f"If {CELL_NAMES[near]} is {digit}, the box cannot have it in "
        f"{UNIT_NAMES[arm]}. Thus either {CELL_NAMES[far]} is {digit} or the box has it in {UNIT_NAMES[other_arm]}"
    )


def remote_pair(found: Deduction, _masks: Masks) -> str:
    return (
        f"{cells(found.cells)} hold only {digits(found.digits)}, and each sees one before it. "
        f"Thus {cells(found.having(terms.HELD))} take one of those digits, "
        f"and {cells(found.having(terms.OTHER_HELD))} the opposite"
    )


def colouring(found: Deduction, _masks: Masks) -> str:
    digit, colours = digits(found.digits), (found.having(terms.FIRST_COLOUR), found.having(terms.SECOND_COLOUR))
    text = (
        f"{units(found.units)} each have two places for {digit}. "
        f"Thus {digit} is either in each of {cells(colours[0])} or in each of {cells(colours[1])}"
    )
    if found.subtype != terms.WRAP:
        return text
    false = sorted(found.removed)
    one, other = next((a, b) for a in false for b in false if a < b and {*UNITS_OF[a]} & {*UNITS_OF[b]})
    return f"{text}. But {cells((one, other))} share {UNIT_NAMES[shared_unit(one, other)]}, and cannot both be {digit}"


def _partners(members: list[int], held: int, unit: int) -> str:
    verb = "holds" if len(members) == 1 else "hold"
    return f"{cells(members)} {verb} only {digits(held)} ({UNIT_NAMES[unit]})"


def sue_de_coq(found: Deduction, masks: Masks) -> str:
    crossing, (line, box) = found.having(terms.HELD), found.cover
    in_line, in_box = found.having(terms.PARTNER), found.having(terms.BOX_PARTNER)
    line_digits, box_digits = held_by(in_line, masks), held_by(in_box, masks)
    parts = _partners(in_line, line_digits, line), _partners(in_box, box_digits, box)
    twice = line_digits & box_digits
    return (
        f"{cells(crossing)}, where {UNIT_NAMES[line]} crosses {UNIT_NAMES[box]}, hold only {digits(found.digits)}. "
        f"Beside them {parts[0]}, and {parts[1]}. No digit {f'but {digits(twice)} ' if twice else ''}can be used twice "
        f"among these {len(found.cells)} cells, and it takes all of the digits to fill them"
    )


def _way_out(found: Deduction) -> str:
    """What a pattern that must not be completed forces, by its type."""
    exits, partners = found.having(terms.EXIT), found.having(terms.PARTNER)
    text = f"Thus {digits(found.extras, 'or')} must go in {cells(exits, 'or')}"
    if found.subtype == 3:
        return f"{text}. Together with {cells(partners)}, that uses up {digits(found.subset)} in {units(found.cover)}"
    if found.subtype == terms.HIDDEN_TYPE_3:
        return (
            f"{text}. But {units(found.units)} can have {digits(found.subset)} only in {cells(exits + partners)}, "
            f"and with one of the first two taken it needs all the rest for them"
        )
    if found.subtype == 4:
        return f"{text}. But {units(found.units)} can have {digits(found.subset)} only in {cells(exits, 'or')}"
    if found.subtype == 6:
        return (
            f"{text}. But {units(found.units)} can have {digits(found.subset)} only in the rectangle, "
            f"where it would have to fill both of those cells or neither"
        )
    return text


def _swapped(found: Deduction) -> str:
    loop = sorted(found.having(terms.HELD, terms.HINGE, terms.EXIT))
    pair = found.digits | found.extras if found.having(terms.HINGE) else found.digits
    return f"if {cells(loop)} ended up with only {digits(pair)}, the two could be swapped"


def unique_loop(found: Deduction, _masks: Masks) -> str:
    return f"{_swapped(found)}. {_way_out(found)}"


def hidden_rectangle(found: Deduction, _masks: Masks) -> str:
    corner, opposite, x, y = (
        cells(found.having(terms.HINGE)),
        cells(found.having(terms.EXIT)),
        digits(found.digits),
        digits(found.extras),
    )
    return (
        f"{_swapped(found)}. {corner} holds only {digits(found.digits | found.extras)}, "
        f"and {units(found.units)} can have {x} only in "
        f"{cells(sorted(found.having(terms.HELD, terms.EXIT)), 'or')}. If {opposite} were {y}, then "
        f"{cells(found.having(terms.HELD))} would be {x} and {corner} would be {y}"
    )


def avoidable_rectangle(found: Deduction, _masks: Masks) -> str:
    text = f"{cells(found.having(terms.HELD))} are entries and not givens, and {_swapped(found)}"
    return f"{text}. {_way_out(found)}" if found.subtype == 2 else text


def grave(found: Deduction, _masks: Masks) -> str:
    exits = found.having(terms.EXIT)
    way_out = _way_out(found._replace(subtype=0) if found.subtype == 4 else found)
    if found.subtype == 4:
        way_out += (
            f". But {UNIT_NAMES[shared_unit(*exits)]} can have {digits(found.subset)} only in {cells(exits, 'or')}"
        )
    return (
        f"but for {digits(found.extras, 'or')} in {cells(exits)}, every open cell has two candidates "
        f"and every digit two places in a unit, which allows two solutions or none. {way_out}"
    )


def exclusion(found: Deduction, _masks: Masks) -> str:
    return (
        f"{cells(found.having(terms.HELD))} cannot take digits that clash, or that leave nothing for "
        f"{cells(found.having(terms.PARTNER), 'or')}. Some of their candidates are in no other combination"
    )


WORDING: dict[Shape, Callable[[Deduction, Masks], str]] = {
    Shape.HIDDEN_SINGLE: hidden_single,
    Shape.NAKED_SINGLE: naked_single,
    Shape.LOCKED_CANDIDATES: locked,
    Shape.NAKED_SUBSET: naked_subset,
    Shape.HIDDEN_SUBSET: hidden_subset,
    Shape.FISH: fish,
    Shape.WING: wing,
    Shape.REMOTE_PAIR: remote_pair,
    Shape.TWO_LINKS: two_links,
    Shape.EMPTY_RECTANGLE: empty_rectangle,
    Shape.UNIQUE_LOOP: unique_loop,
    Shape.W_WING: w_wing,
    Shape.GRAVE: grave,
    Shape.HIDDEN_RECTANGLE: hidden_rectangle,
    Shape.AVOIDABLE_RECTANGLE: avoidable_rectangle,
    Shape.FINNED_FISH: finned_fish,
    Shape.COLOURING: colouring,
    Shape.CHAIN: chain,
    Shape.SUE_DE_COQ: sue_de_coq,
    Shape.BLOSSOM: blossom,
    Shape.EXCLUSION: exclusion,
    Shape.NET: net,
    Shape.DIRECT_LOCKED_CANDIDATES: direct_locked,
    Shape.DIRECT_HIDDEN_SUBSET: direct_hidden,
    Shape.CYCLE: cycle,
    Shape.FORCING_CHAIN: forcing_chain,
    Shape.REVEAL: reveal,
}


def title(found: Deduction) -> str:
    """The technique's name, with its type."""
    name = found.technique.name[0].upper() + found.technique.name[1:]
    if found.type:
        return f"{name} (type {found.type})"
    if found.is_closed_chain and not found.technique.options & Option.MUST_CLOSE:
        return f"{name} (loop)"
    if found.technique.shape is Shape.FINNED_FISH and found.subtype == terms.SASHIMI:
        return f"{name} (sashimi)"
    return name


def _outcome(found: Deduction) -> str:
    if found.placed:
        return f"{CELL_NAMES[found.placed[0]]} is {found.placed[1]}"
    alike: dict[int, list[int]] = {}
    for cell, mask in found.removed.items():
        alike.setdefault(mask, []).append(cell)
    return "remove " + "; ".join(f"{digits(mask)} from {cells(group)}" for mask, group in alike.items())


def conclusion(found: Deduction) -> str:
    return f"{title(found)}: {_outcome(found)}"


def _capitalised(text: str) -> str:
    starts_with_a_cell = text[1].isdigit()
    return text if starts_with_a_cell else text[0].upper() + text[1:]


def sentence(move: Move) -> str:
    """A step in words, with its conclusion first. Cases and numbered links have indented lines of their own."""
    found = move.deduction
    reason = WORDING[found.technique.shape](found, move.before.masks).replace("\n", "\n  ")
    if found.technique.family is Family.SINGLE or found.technique is REVEAL:
        return f"{conclusion(found)}, because {reason}."
    text = f"{conclusion(found)}. {_capitalised(reason)}."
    if found.technique.family is Family.UNIQUENESS:
        return f"{text} This relies on the puzzle having only one solution."
    return text


def where_to_look(found: Deduction) -> str:
    """A place that gives no digit away."""
    if found.links:
        return f"starting from {CELL_NAMES[found.links[0].cells[0]]}"
    if found.technique is REVEAL or (found.technique.family is Family.SINGLE and not found.units):
        return f"in {UNIT_NAMES[found.cells[0] // 9]}"
    lies_in_units = bool(found.units or found.cover) and not found.having(terms.FIRST_COLOUR)
    if found.technique.family is Family.UNIQUENESS or not lies_in_units:
        return f"around {CELL_NAMES[found.cells[0]]}"
    return f"in {units(found.units or found.cover)}"
