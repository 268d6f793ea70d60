"""Steps that end in a few cases, each of which rules out the same candidates: common rivals, and rule chains."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from sudoku.engine.reasoning.position import Deduction, Link, Position
from sudoku.explaining.chains import ABOUT_SETS, either_end, set_line, set_names, told
from sudoku.explaining.names import cells, digits, units
from sudoku.explaining.origins import name_of, with_origins
from sudoku.explaining.variants.paragraphs import as_sentences, in_lines
from sudoku.explaining.variants.working import Working
from sudoku.geometry import Clue
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT, digits_of
from sudoku.words import listed

Candidate = tuple[int, int]


def _cannot_have_both(clue: Clue, one: Candidate, other: Candidate, at: Position) -> bool:
    working = Working([clue], at, [one[0], other[0]])
    return working.follow(working.sheet | {cell: BIT[digit] for cell, digit in (one, other)}) is not None


def _seen_in(clue: Clue, candidate: Candidate, at: Position) -> list[int]:
    """The cells of a clue that would lose the digit of a candidate."""
    cell, digit = candidate
    return [own for own in clue.cells if at.masks[own] & BIT[digit] and at.geometry.sees(cell, own)]


def _places_left(clue: Clue, true: Candidate, rival: Candidate, at: Position) -> list[int]:
    """The cells of a clue that see a rival and can still have its digit, once one of the clue's candidates is true."""
    working, places = Working([clue], at), _seen_in(clue, rival, at)
    working.follow(sheet := working.sheet | {true[0]: BIT[true[1]]})
    return [cell for cell in places if sheet[cell] & BIT[rival[1]]] or places


def _may_link(clue: Clue, one: Candidate, other: Candidate, at: Position) -> bool:
    outside = [candidate for candidate in (one, other) if candidate[0] not in clue.cells]
    return not outside or (len(outside) == 1 and bool(_seen_in(clue, outside[0], at)))


def _by_clue(clue: Clue, true: Candidate, rival: Candidate, at: Position) -> str:
    """The clue's name, and how a candidate outside it bears on it."""
    name = name_of(clue)
    if true[0] in clue.cells and rival[0] in clue.cells:
        return name
    if clue.rule and not clue.rule.cells:
        name = f"{name} at {cells(clue.cells)}"
    if true[0] not in clue.cells:
        return f"{name}, with no {true[1]} left in {cells(_seen_in(clue, true, at), 'or')}"
    return f"{name}, which then has {rival[1]} in {cells(_places_left(clue, true, rival, at), 'or')}"


def _why_rivals(true: Candidate, rival: Candidate, clues: Sequence[Clue], at: Position) -> list[str]:
    """The unit or the clue by which one candidate rules out another. Inside a cell there is none."""
    pair = true[0], rival[0]
    if pair[0] == pair[1]:
        return []
    if true[1] == rival[1] and at.geometry.sees(*pair):
        return [at.geometry.why_apart(*pair)]
    linking = sorted(
        (own for own in clues if _may_link(own, true, rival, at)), key=lambda own: not {*pair} <= {*own.cells}
    )
    if len(linking) > 1:
        linking = [clue for clue in linking if _cannot_have_both(clue, true, rival, at)][:1] or linking
    return [_by_clue(clue, true, rival, at) for clue in linking]


def _joined(reasons: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(reasons))
    return "; ".join(distinct) if not distinct or any("," in reason for reason in distinct) else listed(distinct)


def links_in_full(found: Deduction, at: Position) -> list[Link]:
    """Those of a rule chain. Each that a clue makes has its whole reason in `by`."""
    links = list(found.links)
    for index, (true, link) in enumerate(pairwise(found.links), 1):
        if link.clues:
            pairs = [((own, true.digit), (rival, link.digit)) for own in true.cells for rival in link.cells]
            reasons = [reason for pair in pairs for reason in _why_rivals(*pair, link.clues, at)]
            links[index] = link._replace(by=_joined(reasons), clues=())
    return links


def not_in(masks: dict[int, int]) -> str:
    """That cells are not some digits, with the cells that lose the same ones together."""
    alike: dict[int, list[int]] = {}
    for cell, mask in masks.items():
        alike.setdefault(mask, []).append(cell)
    return listed(
        f"{cells(own)} {'is' if len(own) == 1 else 'are'} not {digits(mask, 'or')}" for mask, own in alike.items()
    )


def _reason(places: Sequence[int], digit: int, rival: Candidate, found: Deduction, at: Position) -> str:
    if (
        digit == rival[1]
        and rival[0] not in places
        and (unit := at.geometry.shared_unit(*places, rival[0])) is not None
    ):
        return at.geometry.unit_names[unit]
    return _joined(name for own in places for name in _why_rivals((own, digit), rival, found.clues, at))


def _cases(ends: Iterable[tuple[Sequence[int], int]], found: Deduction, at: Position) -> list[str]:
    """How each digit, in any of its places, rules out what is removed."""
    removed, cases = [(cell, digit) for cell, mask in found.removed.items() for digit in digits_of(mask)], []
    for places, digit in ends:
        by_reason: dict[str, dict[int, int]] = {}
        for cell, rival in removed:
            lost = by_reason.setdefault(_reason(places, digit, (cell, rival), found, at), {})
            lost[cell] = lost.get(cell, 0) | BIT[rival]
        claims = [f"{not_in(lost)} ({reason})" if reason else not_in(lost) for reason, lost in by_reason.items()]
        supposed = f"{CELL_NAMES[places[0]]} is {digit}" if len(places) == 1 else f"{digit} is in {cells(places, 'or')}"
        cases.append(f"if {supposed}, then {', and '.join(claims)}")
    return in_lines(cases)


def common_rival(found: Deduction, at: Position) -> str:
    if found.units:
        choice = f"{units(at, found.units)} can have {digits(found.digits)} only in {cells(found.cells, 'or')}"
    else:
        choice = f"{cells(found.cells)} holds only {digits(found.digits)}"
    ends = [([cell], digit) for cell in found.cells for digit in digits_of(found.digits)]
    return with_origins(as_sentences(choice, *_cases(ends, found, at)), found, at)


def ending_of_rule_chain(found: Deduction, at: Position) -> str:
    ends = dict.fromkeys((link.cells, link.digit) for link in (found.links[0], found.links[-1]))
    if found.placed:
        return "That contradicts the start"
    return as_sentences(f"thus {either_end(found.links[0], found.links[-1])}", *_cases(ends, found, at))


def rule_chain(found: Deduction, at: Position) -> str:
    sets = set_names(found)
    lines = [ABOUT_SETS, *(set_line(members, sets, at) for members in sets)] if sets else []
    lines += [f"{told(links_in_full(found, at), sets)}.", ending_of_rule_chain(found, at)]
    return with_origins("\n".join(lines), found, at)
