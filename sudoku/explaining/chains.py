"""Unbranched chains in words. Each "so" follows from the claim before it, by the unit or set in brackets."""

from collections.abc import Collection, Sequence
from itertools import groupby
from string import ascii_uppercase

from sudoku.engine.reasoning.position import Deduction, Link, Position
from sudoku.explaining.names import cells, digits, held_by
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT, digits_of
from sudoku.terms import CLOSED, IN_CELL
from sudoku.words import listed

SetNames = dict[tuple[int, ...], str]
ABOUT_SETS = "a set with one more digit than cells can lack only one of them."


def claim(link: Link) -> str:
    if len(link.cells) == 1:
        return f"{CELL_NAMES[link.cells[0]]} is {'' if link.is_true else 'not '}{link.digit}"
    return f"{link.digit} is {'' if link.is_true else 'not '}in {cells(link.cells, 'or')}"


def reason_of(link: Link) -> str:
    """The name of the unit or the rules by which a link holds."""
    if not link.clues:
        return link.by
    from sudoku.explaining.origins import name_of  # here, since a classic has no clues

    names = list(map(name_of, link.clues))
    return listed(dict.fromkeys([link.by, *names] if link.by else names))


def consequences(links: Sequence[Link], sets: SetNames | None = None) -> list[str]:
    """The claims after the first. A link inside a cell speaks of that cell as "it"."""
    texts = []
    for link in links[1:]:
        if link.reason != IN_CELL:
            where = sets[link.members] if sets and link.members else reason_of(link)
            texts.append(f"{claim(link)} ({where})")
        elif link.is_true:
            texts.append(f"it is {link.digit}")
        else:
            texts.append(f"it is not {link.digit}")
    return texts


def branches(links: Sequence[Link]) -> list[list[Link]]:
    return [list(branch) for _, branch in groupby(links, lambda link: link.branch)]


def case_lines(cases: list[list[Link]], sets: SetNames | None = None) -> list[str]:
    lines = []
    for number, case in enumerate(cases, 1):
        claims = [claim(case[0]), *consequences(case, sets)]
        lines.append(f"Case {number}: {', so '.join(claims)}.")
    return lines


def told(links: Sequence[Link], sets: SetNames | None = None) -> str:
    return f"If {claim(links[0])}, then {', so '.join(consequences(links, sets))}"


def in_one_of(digit: object, places: Collection[int]) -> str:
    """The end of most arguments: where a digit must be, and what that rules out."""
    seen = {1: "it", 2: "both"}.get(len(places), "them all")
    return f"Thus {digit} is in {cells(places, 'or')}, and in no cell that sees {seen}"


def either_end(one: Link, other: Link) -> str:
    if one.digit == other.digit:
        return f"{one.digit} is in {cells(dict.fromkeys(one.cells + other.cells), 'or')}"
    if one.cells == other.cells and len(one.cells) == 1:
        return f"{cells(one.cells)} is {one.digit} or {other.digit}"
    return f"either {claim(one._replace(is_true=True))} or {claim(other._replace(is_true=True))}"


def _rules_out(at: Position, link: Link, cell: int, digit: int) -> bool:
    if digit != link.digit:
        return link.cells == (cell,)
    return cell not in link.cells and all(at.geometry.sees(own, cell) for own in link.cells)


def _loop_facts(found: Deduction, at: Position, sets: SetNames) -> list[str]:
    """The facts that a loop proves, leaving out those that remove no candidate."""
    removed = [(cell, digit) for cell, mask in found.removed.items() for digit in digits_of(mask)]
    facts = []
    for before, true, rival in zip(found.links[::2], found.links[1::2], found.links[2::2], strict=False):
        if any(_rules_out(at, true, *gone) and _rules_out(at, rival, *gone) for gone in removed):
            facts.append(either_end(true, rival))
        for digit in digits_of(held_by(true.members, at.masks) & ~BIT[before.digit] & ~BIT[true.digit]):
            locked = true._replace(
                cells=tuple(cell for cell in true.members if at.masks[cell] & BIT[digit]), digit=digit
            )
            if any(gone[1] == digit and _rules_out(at, locked, *gone) for gone in removed):
                facts.append(f"{claim(locked)} ({sets[true.members]} lacks {before.digit} or {true.digit})")
    return facts


def set_letters(found: Deduction) -> dict[tuple[int, ...], str]:
    """A letter for the cells of each almost locked set."""
    groups = dict.fromkeys(link.members for link in found.links if link.members)
    return {members: ascii_uppercase[number % 26] for number, members in enumerate(groups)}


def set_names(found: Deduction) -> SetNames:
    return {members: f"set {letter}" for members, letter in set_letters(found).items()}


def set_line(members: tuple[int, ...], sets: SetNames, at: Position) -> str:
    return (
        f"{sets[members].title()}: {cells(members)} share {at.geometry.why_apart(*members)} "
        f"and hold only {digits(held_by(members, at.masks))}."
    )


def _introduced(sets: SetNames, at: Position) -> list[str]:
    return [ABOUT_SETS, *(set_line(members, sets, at) for members in sets)]


def ending_of_blossom(found: Deduction) -> str:
    places = dict.fromkeys(cell for case in branches(found.links) for cell in case[-1].cells)
    return f"Those are all the candidates of {CELL_NAMES[found.choice]}. {in_one_of(found.links[-1].digit, places)}"


def blossom(found: Deduction, at: Position) -> str:
    sets = set_names(found)
    opening = _introduced(sets, at) if sets else [f"{CELL_NAMES[found.choice]} must be one of its candidates."]
    return "\n".join([*opening, *case_lines(branches(found.links), sets), ending_of_blossom(found)])


def ending_of_chain(found: Deduction, at: Position, sets: SetNames) -> str:
    if found.subtype == CLOSED:
        facts = "; ".join(_loop_facts(found, at, sets))
        return f"That closes a loop, which holds wherever it is cut. Thus {facts}"
    if found.placed:
        return "That contradicts the start"
    first, last = found.links[0], found.links[-1]
    if first.digit == last.digit:
        return in_one_of(first.digit, dict.fromkeys(first.cells + last.cells))
    return f"Thus {either_end(first, last)}, and each of those rules out what is removed"


def chain(found: Deduction, at: Position) -> str:
    sets = set_names(found)
    text = f"{told(found.links, sets)}. {ending_of_chain(found, at, sets)}"
    return "\n".join([*_introduced(sets, at), text]) if sets else text


def cycle(found: Deduction, at: Position) -> str:
    start, last = found.links[0], found.links[-1]
    otherwise = f"{claim(start._replace(is_true=False))}, then {claim(last._replace(is_true=True))}"
    return f"{told(found.links)}. If {otherwise}, and the loop runs backwards"


def forcing_chain(found: Deduction, at: Position) -> str:
    return f"{told(found.links)}. That contradicts the start"
