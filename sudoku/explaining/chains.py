"""Chains that run in a line, in words. Each "so" follows from the claim before it, by the unit or set in brackets."""

from collections.abc import Sequence
from itertools import groupby
from string import ascii_uppercase

from sudoku.engine.deduce import PEERS, Deduction, Link, shared_unit
from sudoku.explaining.names import cells, digits
from sudoku.grid import CELL_NAMES, UNIT_NAMES
from sudoku.rules import BIT, digits_of
from sudoku.terms import CLOSED, IN_CELL

SetNames = dict[tuple[int, ...], str]


def claim(link: Link) -> str:
    if len(link.cells) == 1:
        return f"{CELL_NAMES[link.cells[0]]} is {'' if link.is_true else 'not '}{link.digit}"
    return f"{link.digit} is {'' if link.is_true else 'not '}in {cells(link.cells, 'or')}"


def consequences(links: Sequence[Link], sets: SetNames | None = None) -> list[str]:
    """The claims after the first. That a cell which holds one digit does not hold another goes without saying."""
    texts = []
    for link in links[1:]:
        if link.reason != IN_CELL:
            where = sets[link.members] if sets and link.members else UNIT_NAMES[link.reason]
            texts.append(f"{claim(link)} ({where})")
        elif link.is_true:
            texts.append(f"it is {link.digit}")
    return texts


def branches(links: Sequence[Link]) -> list[list[Link]]:
    return [list(branch) for _, branch in groupby(links, lambda link: link.branch)]


def case_lines(cases: list[list[Link]], sets: SetNames | None = None) -> list[str]:
    lines = []
    for number, case in enumerate(cases, 1):
        claims = [claim(case[0]), *consequences(case, sets)]
        lines.append(f"Case {number}: {', so '.join(claims)}.")
    return lines


def _told(links: Sequence[Link], sets: SetNames | None = None) -> str:
    return f"if {claim(links[0])}, then {', so '.join(consequences(links, sets))}"


def _either(one: Link, other: Link) -> str:
    if one.digit == other.digit:
        return f"{one.digit} is in {cells(dict.fromkeys(one.cells + other.cells), 'or')}"
    if one.cells == other.cells and len(one.cells) == 1:
        return f"{cells(one.cells)} is {one.digit} or {other.digit}"
    return f"either {claim(one._replace(is_true=True))} or {claim(other._replace(is_true=True))}"


def held_by(members: Sequence[int], masks: Sequence[int]) -> int:
    """The mask of the digits that any of these cells has as a candidate."""
    held = 0
    for cell in members:
        held |= masks[cell]
    return held


def _rules_out(link: Link, cell: int, digit: int) -> bool:
    if digit != link.digit:
        return link.cells == (cell,)
    return cell not in link.cells and all(cell in PEERS[own] for own in link.cells)


def _loop_facts(found: Deduction, masks: Sequence[int], sets: SetNames) -> list[str]:
    """What a loop shows, as far as it removes anything."""
    removed = [(cell, digit) for cell, mask in found.removed.items() for digit in digits_of(mask)]
    facts = []
    for before, true, rival in zip(found.links[::2], found.links[1::2], found.links[2::2], strict=False):
        if any(_rules_out(true, *gone) and _rules_out(rival, *gone) for gone in removed):
            facts.append(_either(true, rival))
        for digit in digits_of(held_by(true.members, masks) & ~BIT[before.digit] & ~BIT[true.digit]):
            locked = true._replace(cells=tuple(cell for cell in true.members if masks[cell] & BIT[digit]), digit=digit)
            if any(gone[1] == digit and _rules_out(locked, *gone) for gone in removed):
                facts.append(f"{claim(locked)} ({sets[true.members]} lacks {before.digit} or {true.digit})")
    return facts


def _sets(found: Deduction, masks: Sequence[int]) -> tuple[SetNames, list[str]]:
    """A name for each almost locked set, and the lines that introduce them."""
    groups = dict.fromkeys(link.members for link in found.links if link.members)
    sets = {members: f"set {ascii_uppercase[number % 26]}" for number, members in enumerate(groups)}
    lines = [
        f"{name.title()}: {cells(members)} share {UNIT_NAMES[shared_unit(*members)]} "
        f"and hold only {digits(held_by(members, masks))}."
        for members, name in sets.items()
    ]
    return sets, ["a set with one more digit than cells can lack only one of them.", *lines]


def blossom(found: Deduction, masks: Sequence[int]) -> str:
    sets, lines = _sets(found, masks)
    if not sets:
        lines = [f"{CELL_NAMES[found.group]} must be one of its candidates."]
    cases = branches(found.links)
    lines += case_lines(cases, sets)
    places = cells(dict.fromkeys(cell for case in cases for cell in case[-1].cells), "or")
    ending = f"Those are all the candidates of {CELL_NAMES[found.group]}. Thus {found.links[-1].digit} is in {places}"
    return "\n".join([*lines, ending])


def chain(found: Deduction, masks: Sequence[int]) -> str:
    sets, lines = _sets(found, masks)
    text = _told(found.links, sets)
    if sets:
        text = "\n".join([*lines, "I" + text[1:]])
    if found.variant == CLOSED:
        facts = "; ".join(_loop_facts(found, masks, sets))
        return f"{text}. That closes a loop, which holds wherever it is cut. Thus {facts}"
    if found.placed:
        return f"{text}. That contradicts the start"
    return f"{text}. Thus {_either(found.links[0], found.links[-1])}"


def cycle(found: Deduction, _masks: Sequence[int]) -> str:
    start, last = found.links[0], found.links[-1]
    otherwise = f"{claim(start._replace(is_true=False))}, then {claim(last._replace(is_true=True))}"
    return f"{_told(found.links)}. If {otherwise}, and the loop runs backwards"


def forcing_chain(found: Deduction, _masks: Sequence[int]) -> str:
    return f"{_told(found.links)}. That contradicts the start"
