"""Why each deduction holds, in words. A technique's row names its function, which gives the text before "so".

Each takes the deduction and the candidates before it. No digit is put right after a unit's number, since the two
would run together.
"""

from collections.abc import Sequence
from typing import TypeAlias

from sudoku.engine.deduce import Deduction, shared_unit
from sudoku.engine.path import Move
from sudoku.explaining.chains import blossom, chain, cycle, forcing_chain
from sudoku.explaining.names import cells, digits, units
from sudoku.explaining.nets import net
from sudoku.grid import CELL_NAMES, UNIT_NAMES, UNITS, UNITS_OF
from sudoku.kernel.logic import layout as role
from sudoku.kernel.logic.layout import HIDDEN_TYPE_3
from sudoku.techniques import REVEAL, Family, Option

__all__ = ["blossom", "chain", "cycle", "forcing_chain", "net", "sentence", "title", "where_to_look"]

Masks: TypeAlias = Sequence[int]


def _joint(*linked: int) -> str:
    return f"({UNIT_NAMES[shared_unit(*linked)]})"


def reveal(_d: Deduction, _masks: Masks) -> str:
    return "no technique applies, and this cell is revealed from the solution"


def naked_single(d: Deduction, _masks: Masks) -> str:
    return f"{digits(d.digits)} is the only candidate left in {cells(d.cells)}"


def hidden_single(d: Deduction, _masks: Masks) -> str:
    return f"{digits(d.digits)} has only one place in {units(d.units)}"


def locked(d: Deduction, _masks: Masks) -> str:
    return f"{units(d.units)} can have {digits(d.digits)} only in {cells(d.cells, 'or')}, within {units(d.cover)}"


def direct_locked(d: Deduction, masks: Masks) -> str:
    return f"{locked(d, masks)}, which leaves it one place in {UNIT_NAMES[d.single_unit]}"


def naked_subset(d: Deduction, _masks: Masks) -> str:
    return f"{cells(d.cells)} share {units(d.cover)} and hold only {digits(d.digits)} between them"


def hidden_subset(d: Deduction, _masks: Masks) -> str:
    return f"{units(d.units)} can have {digits(d.digits)} only in {cells(d.cells)}"


def direct_hidden(d: Deduction, masks: Masks) -> str:
    return f"{hidden_subset(d, masks)}, which leaves one place there for {d.placed and d.placed[1]}"


def fish(d: Deduction, _masks: Masks) -> str:
    return f"{units(d.units)} can have {digits(d.digits)} only in {units(d.cover)} ({cells(d.having(role.PLACE))})"


def finned_fish(d: Deduction, masks: Masks) -> str:
    box = UNIT_NAMES[UNITS_OF[min(d.removed)][2]]
    return (
        f"{fish(d, masks)} or in the fin ({cells(d.having(role.FIN))}). If the fin has it, the rest of {box} does not, "
        f"and otherwise the rest of {units(d.cover)} does not"
    )


def wing(d: Deduction, masks: Masks) -> str:
    (hinge,), pincers, z = d.having(role.HINGE), d.having(role.HELD), digits(d.digits)
    cases = [
        f"it is {digits(masks[cell] & d.extras)}, then {CELL_NAMES[cell]} is {z} {_joint(hinge, cell)}"
        for cell in pincers
    ]
    holders = [hinge, *pincers] if masks[hinge] & d.digits else pincers
    return (
        f"{CELL_NAMES[hinge]} holds only {digits(masks[hinge])}. If {cases[0]}, and if {cases[1]}. "
        f"Thus {z} is in {cells(holders, 'or')}"
    )


def w_wing(d: Deduction, _masks: Masks) -> str:
    ends, places, x, y = d.having(role.HELD), d.having(role.PLACE), digits(d.digits), digits(d.extras)
    cases = [
        f"{CELL_NAMES[place]} is {x}, then {CELL_NAMES[end]} is {y} {_joint(place, end)}"
        for place, end in zip(places, ends, strict=True)
    ]
    return (
        f"{cells(ends)} hold only {digits(d.digits | d.extras)}, and {units(d.units)} can have {x} only in "
        f"{cells(places, 'or')}. If {cases[0]}, and if {cases[1]}. Thus {y} is in {cells(ends, 'or')}"
    )


def two_links(d: Deduction, _masks: Masks) -> str:
    far, near, digit = d.having(role.FAR_END), d.having(role.NEAR_END), digits(d.digits)
    links = [
        f"{UNIT_NAMES[unit]} can have {digit} only in {cells(ends, 'or')}"
        for unit, *ends in zip(d.units, far, near, strict=True)
    ]
    return (
        f"{links[0]}, and {links[1]}. {cells(near)} share {units(d.cover)}, and cannot both be {digit}. "
        f"Thus {digit} is in {cells(far, 'or')}"
    )


def empty_rectangle(d: Deduction, _masks: Masks) -> str:
    (line, box), (near, far), digit = d.units, d.having(role.NEAR_END, role.FAR_END), digits(d.digits)
    arm, other_arm = sorted(d.cover, key=lambda unit: near not in UNITS[unit])
    return (
        f"{UNIT_NAMES[box]} can have {digit} only in {units(d.cover, 'or')}, and {UNIT_NAMES[line]} can have {digit} "
        f"only in {cells((near, far), 'or')}. If {CELL_NAMES[near]} is {digit}, the box cannot have it in "
        f"{UNIT_NAMES[arm]}. Thus either {CELL_NAMES[far]} is {digit} or the box has it in {UNIT_NAMES[other_arm]}"
    )


def remote_pair(d: Deduction, _masks: Masks) -> str:
    return (
        f"{cells(d.cells)} hold only {digits(d.digits)}, and each sees one before it. "
        f"Thus {cells(d.having(role.HELD))} take one of those digits, "
        f"and {cells(d.having(role.OTHER_HELD))} the opposite"
    )


def colouring(d: Deduction, _masks: Masks) -> str:
    digit, colours = digits(d.digits), (d.having(role.FIRST_COLOUR), d.having(role.SECOND_COLOUR))
    text = (
        f"{units(d.units)} each have two places for {digit}. "
        f"Thus {digit} is either in each of {cells(colours[0])} or in each of {cells(colours[1])}"
    )
    if d.variant != role.WRAP:
        return text
    false = sorted(d.removed)
    one, other = next((a, b) for a in false for b in false if a < b and {*UNITS_OF[a]} & {*UNITS_OF[b]})
    return f"{text}. But {cells((one, other))} share {UNIT_NAMES[shared_unit(one, other)]}"


def sue_de_coq(d: Deduction, masks: Masks) -> str:
    crossing, (line, box), held = d.having(role.HELD), d.cover, {role.PARTNER: 0, role.BOX_PARTNER: 0}
    for kind in held:
        for cell in d.having(kind):
            held[kind] |= masks[cell]
    parts = [
        f"{cells(d.having(kind))} {'holds' if len(d.having(kind)) == 1 else 'hold'} "
        f"only {digits(mask)} ({UNIT_NAMES[unit]})"
        for (kind, mask), unit in zip(held.items(), d.cover, strict=True)
    ]
    twice = held[role.PARTNER] & held[role.BOX_PARTNER]
    return (
        f"{cells(crossing)}, where {UNIT_NAMES[line]} crosses {UNIT_NAMES[box]}, hold only {digits(d.digits)}. "
        f"Beside them {parts[0]}, and {parts[1]}. No digit {f'but {digits(twice)} ' if twice else ''}can be used twice "
        f"among these {len(d.cells)} cells, and it takes all of the digits to fill them"
    )


def _way_out(d: Deduction) -> str:
    """What a pattern that must not be completed forces, by its type."""
    exits, partners = d.having(role.EXIT), d.having(role.PARTNER)
    text = f"Thus {digits(d.extras, 'or')} must go in {cells(exits, 'or')}"
    if d.variant == 3:
        return f"{text}. Together with {cells(partners)}, that uses up {digits(d.subset)} in {units(d.cover)}"
    if d.variant == HIDDEN_TYPE_3:
        return (
            f"{text}. But {units(d.units)} can have {digits(d.subset)} only in {cells(exits + partners)}, "
            f"and with one of the first two taken it needs all the rest for them"
        )
    if d.variant == 4:
        return f"{text}. But {units(d.units)} can have {digits(d.subset)} only in {cells(exits, 'or')}"
    if d.variant == 6:
        return (
            f"{text}. But {units(d.units)} can have {digits(d.subset)} only in the rectangle, "
            f"where it would have to fill both of those cells or neither"
        )
    return text


def _swapped(d: Deduction) -> str:
    loop = sorted(d.having(role.HELD, role.HINGE, role.EXIT))
    pair = d.digits | d.extras if d.having(role.HINGE) else d.digits
    return f"if {cells(loop)} ended up with only {digits(pair)}, the two could be swapped"


def unique_loop(d: Deduction, _masks: Masks) -> str:
    return f"{_swapped(d)}. {_way_out(d)}"


def hidden_rectangle(d: Deduction, _masks: Masks) -> str:
    corner, opposite, x, y = cells(d.having(role.HINGE)), cells(d.having(role.EXIT)), digits(d.digits), digits(d.extras)
    return (
        f"{_swapped(d)}. {corner} holds only {digits(d.digits | d.extras)}, and {units(d.units)} can have {x} only in "
        f"{cells(sorted(d.having(role.HELD, role.EXIT)), 'or')}. If {opposite} were {y}, then "
        f"{cells(d.having(role.HELD))} would be {x} and {corner} would be {y}"
    )


def avoidable_rectangle(d: Deduction, _masks: Masks) -> str:
    text = f"{cells(d.having(role.HELD))} are entries and not givens, and {_swapped(d)}"
    return f"{text}. {_way_out(d)}" if d.variant == 2 else text


def grave(d: Deduction, _masks: Masks) -> str:
    exits = d.having(role.EXIT)
    way_out = _way_out(d._replace(variant=0) if d.variant == 4 else d)
    if d.variant == 4:
        way_out += f". But {UNIT_NAMES[shared_unit(*exits)]} can have {digits(d.subset)} only in {cells(exits, 'or')}"
    return (
        f"but for {digits(d.extras, 'or')} in {cells(exits)}, every open cell has two candidates and every digit two "
        f"places in a unit, which allows two solutions or none. {way_out}"
    )


def exclusion(d: Deduction, _masks: Masks) -> str:
    return (
        f"{cells(d.having(role.HELD))} cannot take digits that clash, or that leave nothing for "
        f"{cells(d.having(role.PARTNER), 'or')}. Some of their candidates are in no other combination"
    )


def title(d: Deduction) -> str:
    """The technique's name, with its type."""
    name = d.technique.name[0].upper() + d.technique.name[1:]
    if d.technique.family is Family.UNIQUENESS and d.variant:
        return f"{name} (type {3 if d.variant == HIDDEN_TYPE_3 else d.variant})"
    if d.technique.family is Family.CHAIN and d.variant and not d.technique.options & Option.MUST_CLOSE:
        return f"{name} (loop)"
    return f"{name} (sashimi)" if d.variant == role.SASHIMI and role.FIN in d.roles else name


def _outcome(d: Deduction) -> str:
    if d.placed:
        return f"{CELL_NAMES[d.placed[0]]} is {d.placed[1]}"
    alike: dict[int, list[int]] = {}
    for cell, mask in d.removed.items():
        alike.setdefault(mask, []).append(cell)
    return "remove " + "; ".join(f"{digits(mask)} from {cells(group)}" for mask, group in alike.items())


def sentence(move: Move) -> str:
    """A step in words. Cases and numbered links have lines of their own, which are indented."""
    d = move.deduction
    reason = globals()[d.technique.words](d, move.before.masks).replace("\n", "\n  ")
    caveat = " This relies on the puzzle having only one solution." if d.technique.family is Family.UNIQUENESS else ""
    return f"{title(d)}: {reason}, so {_outcome(d)}.{caveat}"


def where_to_look(d: Deduction) -> str:
    """A place that gives no digit away."""
    if d.links:
        return f"starting from {CELL_NAMES[d.links[0].cells[0]]}"
    if d.technique is REVEAL or (d.technique.family is Family.SINGLE and not d.units):
        return f"in {UNIT_NAMES[d.cells[0] // 9]}"
    if d.technique.family is Family.UNIQUENESS or d.having(role.FIRST_COLOUR) or not (d.units or d.cover):
        return f"around {CELL_NAMES[d.cells[0]]}"
    return f"in {units(d.units or d.cover)}"
