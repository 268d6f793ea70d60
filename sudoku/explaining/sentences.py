"""Why each pattern holds, in words. Each function gives the part of a sentence before "so"."""

from collections.abc import Callable

from sudoku.engine.deduce import Deduction
from sudoku.explaining.chains import chain_reason
from sudoku.explaining.names import cells, digits, units
from sudoku.grid import CELL_NAMES, UNIT_NAMES, UNITS
from sudoku.kernel.logic import layout as t
from sudoku.techniques import NAMES
from sudoku.words import listed

REVEAL = -1  # in place of a technique
NEEDS_ONE_SOLUTION = (t.UNIQUE_RECTANGLE, t.UNIQUE_LOOP, t.BUG)


def _naked_single(d: Deduction) -> str:
    return f"{digits(d.digits)} is the only candidate left in {cells(d.cells)}"


def _hidden_single(d: Deduction) -> str:
    return f"{digits(d.digits)} has only one place in {units(d.units)}"


def _locked(d: Deduction) -> str:
    return f"in {units(d.units)}, {digits(d.digits)} can only go in {cells(d.cells, 'or')}, within {units(d.cover)}"


def _direct_locked(d: Deduction) -> str:
    own = tuple(unit for unit in d.units if unit != d.extra)
    return f"{_locked(d._replace(units=own))}, which leaves it one place in {UNIT_NAMES[d.extra]}"


def _naked_subset(d: Deduction) -> str:
    return f"in {units(d.cover)}, {cells(d.cells)} hold only {digits(d.digits)} between them"


def _hidden_subset(d: Deduction) -> str:
    return f"in {units(d.units)}, {digits(d.digits)} can only go in {cells(d.cells)}"


def _direct_hidden(d: Deduction) -> str:
    return f"{_hidden_subset(d)}, which leaves {d.placed and d.placed[1]} one place there"


def _fish(d: Deduction) -> str:
    return f"in {units(d.units)}, {digits(d.digits)} can only go in {units(d.cover)} ({cells(d.cells[: d.lead])})"


def _finned_fish(d: Deduction) -> str:
    fins = d.cells[d.lead :]
    return f"{_fish(d)}, unless it is in the fin, {cells(fins, 'or')}; what both cases rule out is false"


def _wing(d: Deduction) -> str:
    holders = d.cells[1:] if d.technique == t.XY_WING else d.cells
    return f"whether {CELL_NAMES[d.cells[0]]} is {digits(d.extra, 'or')}, {cells(holders, 'or')} is {digits(d.digits)}"


def _w_wing(d: Deduction) -> str:
    ends, link, digit = d.cells[:2], d.cells[2:], digits(d.digits)
    return (
        f"{cells(ends)} hold only {digits(d.digits | d.extra)}; in {units(d.units)}, {digit} can only go in "
        f"{cells(link, 'or')}, which see one each; thus {cells(ends, 'or')} is {digits(d.extra)}"
    )


def _two_links(d: Deduction) -> str:
    (one, other), (far, other_far, near, other_near), digit = d.units, d.cells, digits(d.digits)
    return (
        f"in {UNIT_NAMES[one]}, {digit} can only go in {cells((far, near), 'or')}, and in {UNIT_NAMES[other]} only in "
        f"{cells((other_near, other_far), 'or')}; {cells((near, other_near))} share {units(d.cover)}; "
        f"thus {cells((far, other_far), 'or')} is {digit}"
    )


def _empty_rectangle(d: Deduction) -> str:
    (line, box), (near, far), digit = d.units, d.cells[:2], digits(d.digits)
    other = next(unit for unit in d.cover if near not in UNITS[unit])
    return (
        f"in {UNIT_NAMES[box]}, {digit} can only go in {units(d.cover, 'or')}, and in {UNIT_NAMES[line]} only in "
        f"{cells((near, far), 'or')}; thus {CELL_NAMES[far]} is {digit}, or else the box has it in {UNIT_NAMES[other]}"
    )


def _way_out(d: Deduction, exits: tuple[int, ...], others: tuple[int, ...]) -> str:
    """What a pattern that must not be completed forces, by its type."""
    way_out = f"{cells(exits, 'or')} is {digits(d.extra, 'or')}"
    if d.variant == 3:
        return f"{way_out}; with {cells(others)}, that uses up {digits(d.subset)} in {units(d.cover)}"
    if d.variant == t.HIDDEN_TYPE_3:
        return f"{way_out}; in {units(d.units)}, {digits(d.subset)} must then fill {cells(others)} and the other one"
    if d.variant == 4:
        return f"{way_out}; in {units(d.units)}, {digits(d.subset)} can only go in {cells(exits, 'or')}"
    return way_out


def _others(d: Deduction) -> int:
    """How many cells of the subset follow the pattern's own."""
    return d.subset.bit_count() - 1 if d.variant in (3, t.HIDDEN_TYPE_3) else 0


def _unique_loop(d: Deduction) -> str:
    size = len(d.cells) - _others(d)
    loop, exits = sorted(d.cells[:size]), d.cells[d.lead : size]
    swapped = f"if {cells(loop)} held only {digits(d.digits)}, the two could be swapped"
    return f"{swapped}; thus {_way_out(d, exits, d.cells[size:])}"


def _bug(d: Deduction) -> str:
    size = len(d.cells) - _others(d)
    exits = d.cells[:size]
    if d.variant == 4:
        ending = f"the other is {digits(d.subset)}, which has no other place in their unit"
        way_out = f"{cells(exits, 'or')} is {digits(d.extra, 'or')}, and {ending}"
    else:
        way_out = _way_out(d, exits, d.cells[size:])
    return (
        f"but for {digits(d.extra, 'or')} in {cells(exits)}, every open cell has two candidates and every digit two "
        f"places in a unit, which allows two solutions or none; thus {way_out}"
    )


def _exclusion(d: Deduction) -> str:
    return (
        f"{cells(d.cells[: d.lead])} cannot take digits that clash, or that leave nothing for "
        f"{cells(d.cells[d.lead :], 'or')}, and some candidates are in no other combination"
    )


REASONS: dict[int, Callable[[Deduction], str]] = {
    REVEAL: lambda _: "no technique applies, and this cell is revealed from the solution",
    t.NAKED_SINGLE: _naked_single,
    t.HIDDEN_SINGLE: _hidden_single,
    **dict.fromkeys([t.POINTING, t.CLAIMING], _locked),
    **dict.fromkeys([t.DIRECT_POINTING, t.DIRECT_CLAIMING], _direct_locked),
    **dict.fromkeys([t.NAKED_PAIR, t.NAKED_TRIPLE, t.NAKED_QUAD], _naked_subset),
    **dict.fromkeys([t.HIDDEN_PAIR, t.HIDDEN_TRIPLE, t.HIDDEN_QUAD], _hidden_subset),
    **dict.fromkeys([t.DIRECT_HIDDEN_PAIR, t.DIRECT_HIDDEN_TRIPLE], _direct_hidden),
    **dict.fromkeys([t.X_WING, t.SWORDFISH, t.JELLYFISH], _fish),
    **dict.fromkeys([t.FINNED_X_WING, t.FINNED_SWORDFISH, t.FINNED_JELLYFISH], _finned_fish),
    **dict.fromkeys([t.XY_WING, t.XYZ_WING], _wing),
    t.W_WING: _w_wing,
    **dict.fromkeys([t.SKYSCRAPER, t.KITE, t.TURBOT_FISH], _two_links),
    t.EMPTY_RECTANGLE: _empty_rectangle,
    **dict.fromkeys([t.UNIQUE_RECTANGLE, t.UNIQUE_LOOP], _unique_loop),
    t.BUG: _bug,
    **dict.fromkeys([t.ALIGNED_PAIR, t.ALIGNED_TRIPLET], _exclusion),
}


def name_of(technique: int) -> str:
    return "reveal" if technique == REVEAL else NAMES[technique]


def is_single(d: Deduction) -> bool:
    return d.technique in (t.NAKED_SINGLE, t.HIDDEN_SINGLE)


def _outcome(d: Deduction) -> str:
    if d.placed:
        return f"{CELL_NAMES[d.placed[0]]} is {d.placed[1]}"
    alike: dict[int, list[int]] = {}
    for cell, mask in d.removed.items():
        alike.setdefault(mask, []).append(cell)
    return "remove " + listed((f"{digits(mask)} from {cells(group)}" for mask, group in alike.items()), "and also")


def sentence(d: Deduction) -> str:
    title = name_of(d.technique)
    if d.technique in NEEDS_ONE_SOLUTION:
        title += f" (type {3 if d.variant == t.HIDDEN_TYPE_3 else d.variant})"
    elif t.FINNED_X_WING <= d.technique <= t.FINNED_JELLYFISH and d.variant:
        title += " (sashimi)"
    reason = chain_reason(d) if d.links else REASONS[d.technique](d)
    caveat = " This relies on the puzzle having only one solution." if d.technique in NEEDS_ONE_SOLUTION else ""
    return f"{title[0].upper()}{title[1:]}: {reason}, so {_outcome(d)}.{caveat}"


def where_to_look(d: Deduction) -> str:
    """A place that gives no digit away."""
    if d.links:
        return f"starting from {CELL_NAMES[d.links[0].cell]}"
    if d.technique in (t.NAKED_SINGLE, REVEAL):
        return f"in {UNIT_NAMES[d.cells[0] // 9]}"
    if d.technique in NEEDS_ONE_SOLUTION or not (d.units or d.cover):
        return f"around {CELL_NAMES[d.cells[0]]}"
    return f"in {units(d.units or d.cover)}"
