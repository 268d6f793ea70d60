"""Why each deduction holds, in words. `WORDING` has a function for each shape, which gives the reason for its outcome.

Each function takes the deduction and the position before it. No digit is put right after a unit's number, since the two
would run together.
"""

from collections.abc import Callable, Sequence

from sudoku import terms
from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.explaining.chains import blossom, chain, cycle, forcing_chain, in_one_of
from sudoku.explaining.names import capitalised, cells, digits, held_by, unit, units
from sudoku.explaining.nets import net
from sudoku.grid import CELL_NAMES, UNITS_OF
from sudoku.techniques import REVEAL, Family, Option, Shape
from sudoku.words import listed


def _joint(at: Position, *linked: int) -> str:
    return f"({at.geometry.why_apart(*linked)})"


def _share(at: Position, pair: Sequence[int]) -> str:
    """Why two cells differ, in words that follow their names, such as "share row 1"."""
    if at.geometry.shared_unit(*pair) is None:
        return f"see each other {_joint(at, *pair)}"
    return f"share {at.geometry.why_apart(*pair)}"


def reveal(_found: Deduction, at: Position) -> str:
    return "no technique applies and this cell is revealed from the solution"


def naked_single(found: Deduction, at: Position) -> str:
    return f"{digits(found.digits)} is the only candidate left in {cells(found.cells)}"


def hidden_single(found: Deduction, at: Position) -> str:
    return f"{digits(found.digits)} has only one place in {units(at, found.units)}"


def locked(found: Deduction, at: Position) -> str:
    places = cells(found.cells, "or")
    return f"{units(at, found.units)} can have {digits(found.digits)} only in {places}, within {units(at, found.cover)}"


def direct_locked(found: Deduction, at: Position) -> str:
    return f"{locked(found, at)}, which leaves it one place in {unit(at, found.single_unit)}"


def common_peer(found: Deduction, at: Position) -> str:
    joints = (at.geometry.why_apart(place, cell) for cell in found.removed for place in found.cells)
    sees = "that cell sees" if len(found.removed) == 1 else "those cells see"
    return (
        f"{units(at, found.units)} can have {digits(found.digits)} only in {cells(found.cells, 'or')}, "
        f"and {sees} {'both' if len(found.cells) == 2 else 'them all'} ({listed(dict.fromkeys(joints))})"
    )


def naked_subset(found: Deduction, at: Position) -> str:
    return f"{cells(found.cells)} share {units(at, found.cover)} and hold only {digits(found.digits)} between them"


def hidden_subset(found: Deduction, at: Position) -> str:
    return f"{units(at, found.units)} can have {digits(found.digits)} only in {cells(found.cells)}"


def direct_hidden(found: Deduction, at: Position) -> str:
    return f"{hidden_subset(found, at)}, which leaves one place there for {found.placed and found.placed[1]}"


def fish(found: Deduction, at: Position) -> str:
    places = cells(found.having(terms.PLACE))
    return f"{units(at, found.units)} can have {digits(found.digits)} only in {units(at, found.cover)} ({places})"


def finned_fish(found: Deduction, at: Position) -> str:
    _, _, box = UNITS_OF[min(found.removed)]
    fin = cells(found.having(terms.FIN))
    return (
        f"{fish(found, at)} or in the fin ({fin}). If the fin has it, the rest of {unit(at, box)} does not, "
        f"and otherwise the rest of {units(at, found.cover)} does not"
    )


def wing(found: Deduction, at: Position) -> str:
    (hinge,), pincers, z = found.having(terms.HINGE), found.having(terms.HELD), digits(found.digits)
    cases = [
        f"it is {digits(at.masks[cell] & found.extras)}, then {CELL_NAMES[cell]} is {z} {_joint(at, hinge, cell)}"
        for cell in pincers
    ]
    holders = [hinge, *pincers] if at.masks[hinge] & found.digits else pincers
    return (
        f"{CELL_NAMES[hinge]} holds only {digits(at.masks[hinge])}. If {cases[0]}, and if {cases[1]}. "
        f"{in_one_of(z, holders)}"
    )


def w_wing(found: Deduction, at: Position) -> str:
    ends, places, x, y = found.having(terms.HELD), found.having(terms.PLACE), digits(found.digits), digits(found.extras)
    cases = [
        f"{CELL_NAMES[place]} is {x}, then {CELL_NAMES[end]} is {y} {_joint(at, place, end)}"
        for place, end in zip(places, ends, strict=True)
    ]
    return (
        f"{cells(ends)} hold only {digits(found.digits | found.extras)}, and {units(at, found.units)} "
        f"can have {x} only in {cells(places, 'or')}. If {cases[0]}, and if {cases[1]}. {in_one_of(y, ends)}"
    )


def two_links(found: Deduction, at: Position) -> str:
    far, near, digit = found.having(terms.FAR_END), found.having(terms.NEAR_END), digits(found.digits)
    links = [
        f"{unit(at, own)} can have {digit} only in {cells(ends, 'or')}"
        for own, *ends in zip(found.units, far, near, strict=True)
    ]
    return (
        f"{links[0]}, and {links[1]}. {cells(near)} {_share(at, near)}, and cannot both be {digit}. "
        f"{in_one_of(digit, far)}"
    )


def empty_rectangle(found: Deduction, at: Position) -> str:
    (line, box), (near, far), digit = found.units, found.having(terms.NEAR_END, terms.FAR_END), digits(found.digits)
    arm, other_arm = sorted(found.cover, key=lambda own: near not in at.geometry.units[own])
    return (
        f"{unit(at, box)} can have {digit} only in {units(at, found.cover, 'or')}, "
        f"and {unit(at, line)} can have {digit} only in {cells((near, far), 'or')}. "
        f"If {CELL_NAMES[near]} is {digit}, the box cannot have it in "
        f"{unit(at, arm)}. Thus either {CELL_NAMES[far]} is {digit} or the box has it in {unit(at, other_arm)}"
    )


def remote_pair(found: Deduction, at: Position) -> str:
    return (
        f"{cells(found.cells)} hold only {digits(found.digits)}, and each sees one before it. "
        f"Thus {cells(found.having(terms.HELD))} take one of those digits, "
        f"and {cells(found.having(terms.OTHER_HELD))} the opposite"
    )


def colouring(found: Deduction, at: Position) -> str:
    digit, colours = digits(found.digits), (found.having(terms.FIRST_COLOUR), found.having(terms.SECOND_COLOUR))
    text = (
        f"{units(at, found.units)} each have two places for {digit}. "
        f"Thus {digit} is either in each of {cells(colours[0])} or in each of {cells(colours[1])}"
    )
    if found.subtype != terms.WRAP:
        return text
    false = sorted(found.removed)
    one, other = next((a, b) for a in false for b in false if a < b and at.geometry.sees(a, b))
    return f"{text}. But {cells((one, other))} {_share(at, (one, other))}, and cannot both be {digit}"


def _partners(at: Position, members: list[int], held: int, within: int) -> str:
    verb = "holds" if len(members) == 1 else "hold"
    return f"{cells(members)} {verb} only {digits(held)} ({unit(at, within)})"


def sue_de_coq(found: Deduction, at: Position) -> str:
    crossing, (line, box) = found.having(terms.HELD), found.cover
    in_line, in_box = found.having(terms.PARTNER), found.having(terms.BOX_PARTNER)
    line_digits, box_digits = held_by(in_line, at.masks), held_by(in_box, at.masks)
    parts = _partners(at, in_line, line_digits, line), _partners(at, in_box, box_digits, box)
    twice = line_digits & box_digits
    return (
        f"{cells(crossing)}, where {unit(at, line)} crosses {unit(at, box)}, hold only {digits(found.digits)}. "
        f"Beside them {parts[0]}, and {parts[1]}. No digit {f'but {digits(twice)} ' if twice else ''}can be used twice "
        f"among these {len(found.cells)} cells, and it takes all of the digits to fill them"
    )


def _way_out(at: Position, found: Deduction) -> str:
    """What must be true for a uniqueness pattern not to be completed, in the words for its type."""
    exits, partners = found.having(terms.EXIT), found.having(terms.PARTNER)
    text = f"Thus {digits(found.extras, 'or')} must go in {cells(exits, 'or')}"
    if found.subtype == 3:
        return (
            f"{text}. Together with {cells(partners)}, that uses up {digits(found.subset)} in {units(at, found.cover)}"
        )
    if found.subtype == terms.HIDDEN_TYPE_3:
        return (
            f"{text}. But {units(at, found.units)} can have {digits(found.subset)} only in {cells(exits + partners)}, "
            f"and with one of the first two taken it needs all the rest for them"
        )
    if found.subtype == 4:
        return f"{text}. But {units(at, found.units)} can have {digits(found.subset)} only in {cells(exits, 'or')}"
    if found.subtype == 6:
        return (
            f"{text}. But {units(at, found.units)} can have {digits(found.subset)} only in the rectangle, "
            f"where it would have to fill both of those cells or neither"
        )
    return text


def _swapped(found: Deduction) -> str:
    loop = sorted(found.having(terms.HELD, terms.HINGE, terms.EXIT))
    pair = found.digits | found.extras if found.having(terms.HINGE) else found.digits
    return f"if {cells(loop)} ended up with only {digits(pair)}, the two could be swapped"


def unique_loop(found: Deduction, at: Position) -> str:
    return f"{_swapped(found)}. {_way_out(at, found)}"


def hidden_rectangle(found: Deduction, at: Position) -> str:
    corner, opposite, x, y = (
        cells(found.having(terms.HINGE)),
        cells(found.having(terms.EXIT)),
        digits(found.digits),
        digits(found.extras),
    )
    return (
        f"{_swapped(found)}. {corner} holds only {digits(found.digits | found.extras)}, "
        f"and {units(at, found.units)} can have {x} only in "
        f"{cells(sorted(found.having(terms.HELD, terms.EXIT)), 'or')}. If {opposite} were {y}, then "
        f"{cells(found.having(terms.HELD))} would be {x} and {corner} would be {y}"
    )


def avoidable_rectangle(found: Deduction, at: Position) -> str:
    text = f"{cells(found.having(terms.HELD))} are entries and not givens, and {_swapped(found)}"
    return f"{text}. {_way_out(at, found)}" if found.subtype == 2 else text


def grave(found: Deduction, at: Position) -> str:
    exits = found.having(terms.EXIT)
    way_out = _way_out(at, found._replace(subtype=0) if found.subtype == 4 else found)
    if found.subtype == 4:
        way_out += f". But {at.geometry.why_apart(*exits)} can have {digits(found.subset)} only in {cells(exits, 'or')}"
    return (
        f"but for {digits(found.extras, 'or')} in {cells(exits)}, every open cell has two candidates "
        f"and every digit two places in a unit, which allows two solutions or none. {way_out}"
    )


def exclusion(found: Deduction, at: Position) -> str:
    return (
        f"{cells(found.having(terms.HELD))} cannot take digits that clash, or that leave nothing for "
        f"{cells(found.having(terms.PARTNER), 'or')}. Some of their candidates are in no other combination"
    )


WORDING: dict[Shape, Callable[[Deduction, Position], str]] = {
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
    Shape.COMMON_PEER: common_peer,
    Shape.REVEAL: reveal,
}


def title(found: Deduction) -> str:
    """The technique's name, with its type."""
    name = found.technique.name[0].upper() + found.technique.name[1:]
    if found.technique.name == "single rule":
        from sudoku.variants.naming import noun_of  # here, as a classic needs none of it

        return f"{name} ({noun_of(found.clues[0])})"
    if found.type:
        return f"{name} (type {found.type})"
    if found.is_closed_chain and not found.technique.options & Option.MUST_CLOSE:
        return f"{name} (loop)"
    if found.technique.shape is Shape.FINNED_FISH and found.subtype == terms.SASHIMI:
        return f"{name} (sashimi)"
    return name


def _removal(lost: int, held: int) -> str:
    kept = held & ~lost
    return f"all but {digits(kept)}" if 0 < kept.bit_count() < lost.bit_count() - 1 else digits(lost)


def _outcome(found: Deduction, at: Position) -> str:
    """What the step places or removes. If a clue removes most of a cell's candidates, the ones that stay are named."""
    if found.placed:
        return f"{CELL_NAMES[found.placed[0]]} is {found.placed[1]}"
    alike: dict[str, list[int]] = {}
    names_kept = found.clues and found.technique.shape is not Shape.REQUIRED_DIGIT
    for cell, mask in found.removed.items():
        alike.setdefault(_removal(mask, at.masks[cell]) if names_kept else digits(mask), []).append(cell)
    return "remove " + "; ".join(f"{lost} from {cells(group)}" for lost, group in alike.items())


def conclusion(move: Move) -> str:
    return f"{title(move.deduction)}: {_outcome(move.deduction, move.before)}"


def _wording(found: Deduction) -> Callable[[Deduction, Position], str]:
    if not found.clues and found.technique.shape in WORDING:
        return WORDING[found.technique.shape]
    from sudoku.explaining.variants.wording import VARIANT_WORDING  # here, as a classic needs none of it

    return VARIANT_WORDING[found.technique.shape]


def sentence(move: Move) -> str:
    """A step in words, with its conclusion first. Cases and numbered links have indented lines of their own."""
    found = move.deduction
    reason = _wording(found)(found, move.before).replace("\n", "\n  ")
    if found.technique.family is Family.SINGLE or found.technique is REVEAL:
        return f"{conclusion(move)}, because {reason}."
    text = f"{conclusion(move)}. {capitalised(reason)}."
    if found.technique.family is Family.UNIQUENESS:
        return f"{text} This relies on the puzzle having only one solution."
    return text


def where_to_look(found: Deduction, at: Position) -> str:
    """Where a player should look for the step, in words that give no digit away."""
    if found.technique.family is Family.CLUE and found.technique.shape is not Shape.COMMON_RIVAL:
        from sudoku.explaining.origins import place_of  # here, as a classic needs none of it

        return " and ".join(dict.fromkeys(place_of(clue, at) for clue in found.clues))
    if found.links:
        return f"starting from {CELL_NAMES[found.links[0].cells[0]]}"
    if found.technique is REVEAL or (found.technique.family is Family.SINGLE and not found.units):
        return f"in {unit(at, found.cells[0] // 9)}"
    lies_in_units = bool(found.units or found.cover) and not found.having(terms.FIRST_COLOUR)
    if found.technique.family is Family.UNIQUENESS or not lies_in_units:
        return f"around {CELL_NAMES[found.cells[0]]}"
    return f"in {units(at, found.units or found.cover)}"
