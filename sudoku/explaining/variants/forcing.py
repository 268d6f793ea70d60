"""A variant's forcing chains in words: a numbered line for each placed digit, and for each less obvious removal.

A candidate that one placed digit rules out has no line. It is told where it is needed, as "r1c2 is not 8 by (3)".
"""

from collections.abc import Iterable, Sequence

from sudoku.engine.reasoning.position import Deduction, Link, Position
from sudoku.explaining.chains import claim, reason_of
from sudoku.explaining.names import capitalised, cells, digits, unit
from sudoku.explaining.nets import spans, why_it_holds
from sudoku.explaining.origins import origin_lines, with_origins
from sudoku.explaining.variants.demands import outcome
from sudoku.explaining.variants.rivals import not_in
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT
from sudoku.terms import ASSUMED, BY_CELL, BY_CLUE, BY_RULE, BY_UNIT, CONTRADICTION, IN_CELL, unit_and_digit
from sudoku.words import listed

Fact = tuple[tuple[int, ...], int, bool]


def _fact(link: Link) -> Fact:
    return link.cells, link.digit, link.is_true


def _masks(links: Iterable[Link]) -> dict[int, int]:
    masks: dict[int, int] = {}
    for link in links:
        masks[link.cells[0]] = masks.get(link.cells[0], 0) | BIT[link.digit]
    return masks


def _by_places(ruled_out: Sequence[Link], at: Position) -> str:
    """How the last places of a digit in a unit rule it out of some cells."""
    link, losers = ruled_out[0], [own.cells[0] for own in ruled_out]
    joints: dict[str, None] = {}
    for cell in losers:
        is_in_one_unit = at.geometry.shared_unit(cell, *link.places) is not None
        groups = [link.places] if is_in_one_unit else [(place,) for place in link.places]
        joints |= dict.fromkeys(at.geometry.why_apart(cell, *places) for places in groups)
    sees = f"{'sees' if len(losers) == 1 else 'see'} {'both' if len(link.places) == 2 else 'them all'}"
    return (
        f"{link.by} has {link.digit} in {cells(link.places, 'or')}. {cells(losers)} {sees} ({listed(joints)}), "
        f"and {'is' if len(losers) == 1 else 'are'} not {link.digit}"
    )


class Lines:
    """The numbered lines of one case, or of a contradiction. `tell` adds only the lines that some facts need."""

    def __init__(self, links: Sequence[Link], span: range, at: Position, first_number: int = 1) -> None:
        self.links, self.at, self.first_number = links, at, first_number
        self.by_fact = {_fact(links[index]): links[index] for index in span}
        self.lines: list[str] = []
        self.sources: dict[Fact, str] = {}  # for each fact, the line that shows it, such as "(3)"

    def parents(self, link: Link) -> list[Link]:
        return [self.links[parent] for parent in link.parents]

    def leading_to(self, ends: Iterable[Link]) -> list[Link]:
        """These links and all that they rest on, in order."""
        needed, waiting = set[Fact](), list(ends)
        while waiting:
            if _fact(link := waiting.pop()) not in needed:
                needed.add(_fact(link))
                waiting += self.parents(link)
        return [link for fact, link in self.by_fact.items() if fact in needed]

    def tell(self, ends: Iterable[Link]) -> None:
        needed = self.leading_to(ends)
        for link in needed:
            if _fact(link) in self.sources:
                continue
            if link.reason == ASSUMED:
                self._add(f"suppose that {claim(link)}", [link])
            elif link.is_true:
                self._add(self._digit(link), [link])
            elif self.is_plain_rival(link):
                source = self.sources[_fact(self.parents(link)[0])]
                is_by_rule = link.reason in (BY_RULE, BY_CLUE)
                self.sources[_fact(link)] = f"{source} and {reason_of(link)}" if is_by_rule else source
            else:
                alike = [own for own in needed if self._use(own) == self._use(link)]
                self._add(self._ruled_out(alike), alike)

    def is_plain_rival(self, link: Link) -> bool:
        """Whether the link is a candidate that one placed digit rules out."""
        return not link.is_true and not link.places and [parent.is_true for parent in self.parents(link)] == [True]

    def _use(self, link: Link) -> object:
        return link.reason, link.unit, [*map(id, link.clues)], [*map(_fact, self.parents(link))]

    def _add(self, text: str, shown: Iterable[Link]) -> None:
        number = f"({self.first_number + len(self.lines)})"
        self.lines.append(f"{number} {capitalised(text)}.")
        self.sources |= dict.fromkeys(map(_fact, shown), number)

    def _false(self, links: Sequence[Link]) -> str:
        masks = _masks(links)
        if len(masks) > 1 or len(links) < 3:
            return not_in(masks)
        return outcome({cell: self.at.masks[cell] for cell in masks}, masks)

    def cited(self, links: Iterable[Link]) -> str:
        """Some facts, each with the line that shows it."""
        by_source: dict[tuple[str, bool], list[Link]] = {}
        for link in {_fact(link): link for link in links}.values():
            by_source.setdefault((self.sources[_fact(link)], link.is_true), []).append(link)
        facts = [link for own in by_source.values() for link in own]
        if len(by_source) > 1 and len({link.cells for link in facts}) == 1 and not any(own.is_true for own in facts):
            lacks = [
                f"not {listed(sorted(link.digit for link in own), 'or')} by {by}" for (by, _), own in by_source.items()
            ]
            return f"{cells(facts[0].cells)} is {', '.join(lacks[:-1])}, and {lacks[-1]}"
        claims = [f"{claim(own[0]) if true else self._false(own)} by {by}" for (by, true), own in by_source.items()]
        return ", and ".join(claims) if len(claims) < 3 else f"{'; '.join(claims[:-1])}; and {claims[-1]}"

    def _digit(self, link: Link) -> str:
        parents = self.parents(link)
        sources = {self.sources[_fact(parent)] for parent in parents}
        if link.reason == IN_CELL and len(sources) == 1 and parents[0].reason == BY_CLUE:
            return f"by {sources.pop()}, {claim(link)}"
        return f"{self.cited(parents)}, so {claim(link)}, {why_it_holds(link)}"

    def _ruled_out(self, alike: list[Link]) -> str:
        link = alike[0]
        follows = _by_places(alike, self.at) if link.places else f"by {reason_of(link)}, {self._false(alike)}"
        return f"{self.cited(self.parents(link))}, so {follows}"


def _contradiction(found: Deduction, at: Position) -> list[str]:
    """The lines of a contradiction, of which the last says what has gone wrong.

    The net's two branches end at the same candidate, which is true in one and false in the other.
    """
    lines = Lines(found.links, range(len(found.links)), at)
    false, true = sorted((found.links[span[-1]] for span in spans(found.links)), key=lambda link: link.is_true)
    rests_on_true = any(_fact(link) == _fact(true) for link in lines.leading_to([false]))
    if false.reason == BY_CLUE:
        facts = [*lines.parents(false), true]
        wrong = f"which breaks {reason_of(false)}"
    elif true.reason != ASSUMED and not rests_on_true:
        facts = [*lines.parents(true), false]
        is_cell = true.reason == IN_CELL
        wrong = (
            f"so {cells(true.cells)} has no candidate left"
            if is_cell
            else f"so {true.by} has no place for {true.digit}"
        )
    elif false.places:
        facts, wrong = [true, false], "which cannot both hold"
    else:
        facts = [true, *lines.parents(false)]
        wrong = "but a cell has only one digit" if false.reason == IN_CELL else f"but they see each other ({false.by})"
    lines.tell(facts)
    return [*lines.lines, f"Now {lines.cited(facts)}, {wrong}"]


def lines_of_each_case(found: Deduction, at: Position) -> list[list[str]]:
    cases: list[list[str]] = []
    for number, span in enumerate(spans(found.links), 1):
        case, last = Lines(found.links, span, at, 1 + sum(len(lines) - 1 for lines in cases)), found.links[span[-1]]
        case.tell([last])
        if case.is_plain_rival(last):
            follows = f"it is not {last.digit}" if last.reason == IN_CELL else f"{claim(last)} ({reason_of(last)})"
            case.lines[-1] += f" So {follows}."
        cases.append([f"Case {number}:", *case.lines])
    return cases


def case_alone(found: Deduction, at: Position, number: int) -> list[str]:
    """The lines of one case, counted from 1, then the step's ending and the origins of the sums that the case uses."""
    clues = {id(clue): clue for link in found.links if link.branch == number - 1 for clue in link.clues}
    ending = f"In every case {claim(found.links[-1])}."
    return [*lines_of_each_case(found, at)[number - 1], ending, *origin_lines(clues.values(), at)]


def the_cases(found: Deduction, at: Position) -> str:
    if found.subtype == BY_CELL:
        return f"{CELL_NAMES[found.choice]} holds only {digits(at.masks[found.choice])}"
    if found.subtype != BY_UNIT:
        return f"either {claim(found.links[0])} or it is not"
    number, digit = unit_and_digit(found.choice)
    places = [cell for cell in at.geometry.units[number] if at.masks[cell] & BIT[digit]]
    return f"{unit(at, number)} can have {digit} only in {cells(places, 'or')}"


def net_with_clues(found: Deduction, at: Position) -> str:
    if found.subtype == CONTRADICTION:
        lines = ["the opposite leads to a contradiction.", *_contradiction(found, at)]
    else:
        cases = [line for case in lines_of_each_case(found, at) for line in case]
        lines = [f"{the_cases(found, at)}.", *cases, f"In every case {claim(found.links[-1])}"]
    return with_origins("\n".join(lines), found, at)
