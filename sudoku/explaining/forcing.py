"""A variant's forcing chains in words: a numbered line for each digit that is placed, and for each use of a clue.

A candidate that a placed digit rules out has no line. It is told where it is needed, as "r1c2 is not 8 by (3)".
"""

from collections.abc import Iterable, Sequence

from sudoku.engine.reasoning.position import Deduction, Link, Position
from sudoku.explaining.chains import claim, reason_of
from sudoku.explaining.names import capitalised, cells, digits
from sudoku.explaining.nets import spans, what_the_cases_are, why_it_holds
from sudoku.explaining.origins import with_origins
from sudoku.masks import BIT
from sudoku.terms import ASSUMED, BY_CLUE, BY_PLACES, BY_RULE, CONTRADICTION
from sudoku.words import listed


def _not_in(links: Iterable[Link]) -> str:
    """Some false links, cell by cell, with cells that lose the same digits together."""
    masks: dict[int, int] = {}
    for link in links:
        masks[link.cells[0]] = masks.get(link.cells[0], 0) | BIT[link.digit]
    alike: dict[int, list[int]] = {}
    for cell, mask in masks.items():
        alike.setdefault(mask, []).append(cell)
    return listed(
        f"{cells(own)} {'is' if len(own) == 1 else 'are'} not {digits(mask, 'or')}" for mask, own in alike.items()
    )


class Lines:
    """Those of one case, or of both sides of a contradiction."""

    def __init__(self, links: Sequence[Link], indexes: Iterable[int], first_number: int = 1) -> None:
        self.links, self.first_number = links, first_number
        self.lines: list[str] = []
        self._sources: dict[object, str] = {}  # for each fact, the line that shows it, such as "(3)"
        distinct = list({self._fact(links[index]): links[index] for index in indexes}.values())
        for link in distinct:
            if self._fact(link) in self._sources:
                continue
            if link.reason in (BY_CLUE, BY_PLACES):
                self._add_use_of_clue([own for own in distinct if self._use(own) == self._use(link)])
            elif link.is_true:
                self._add_digit(link)
            else:
                source = self._sources[self._fact(links[link.parents[0]])]
                self._sources[self._fact(link)] = f"{source} and {link.by}" if link.reason == BY_RULE else source

    @staticmethod
    def _fact(link: Link) -> object:
        return link.cells, link.digit, link.is_true

    def _use(self, link: Link) -> object:
        return (
            link.reason,
            link.unit,
            [*map(id, link.clues)],
            [self._fact(self.links[parent]) for parent in link.parents],
        )

    def _add(self, text: str, shown: Iterable[Link]) -> None:
        number = f"({self.first_number + len(self.lines)})"
        self.lines.append(f"{number} {capitalised(text)}.")
        self._sources |= dict.fromkeys(map(self._fact, shown), number)

    def cited(self, links: Iterable[Link]) -> str:
        """Some facts, each with the line that shows it."""
        by_source: dict[tuple[str, bool], list[Link]] = {}
        for link in links:
            by_source.setdefault((self._sources[self._fact(link)], link.is_true), []).append(link)
        return ", and ".join(
            f"{claim(own[0]) if is_true else _not_in(own)} by {source}" for (source, is_true), own in by_source.items()
        )

    def _premises(self, link: Link) -> str:
        return self.cited([self.links[parent] for parent in link.parents])

    def _add_digit(self, link: Link) -> None:
        if link.reason == ASSUMED:
            self._add(f"suppose that {claim(link)}", [link])
        else:
            self._add(f"{self._premises(link)}, so {claim(link)}, {why_it_holds(link)}", [link])

    def _add_use_of_clue(self, ruled_out: list[Link]) -> None:
        link = ruled_out[0]
        if link.places:
            why = f"{link.by} has {link.digit} in {cells(link.places, 'or')}, and"
        else:
            why = f"by {reason_of(link)},"
        self._add(f"{self._premises(link)}, so {why} {_not_in(ruled_out)}", ruled_out)


def lines_of_each_case(links: Sequence[Link]) -> list[list[str]]:
    cases: list[list[str]] = []
    for number, span in enumerate(spans(links), 1):
        case = Lines(links, span, 1 + sum(len(lines) - 1 for lines in cases))
        last = links[span[-1]]
        if not last.is_true and last.reason not in (BY_CLUE, BY_PLACES):
            case.lines[-1] += f" So {case.cited([last])}."
        cases.append([f"Case {number}:", *case.lines])
    return cases


def net_with_clues(found: Deduction, at: Position) -> str:
    links = found.links
    if found.subtype == CONTRADICTION:
        both = Lines(links, range(len(links)))
        sides = ", but ".join(both.cited([links[span[-1]]]) for span in spans(links))
        lines = ["the opposite leads to a contradiction.", *both.lines, f"Now {sides}"]
    else:
        cases = [line for case in lines_of_each_case(links) for line in case]
        lines = [f"{what_the_cases_are(found, at)}.", *cases, f"In every case {claim(links[-1])}"]
    return with_origins("\n".join(lines), found, at)
