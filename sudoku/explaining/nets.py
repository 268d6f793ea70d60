"""Nets in words: a line for each case, or numbered lines where a link needs several others, or else a summary."""

from collections.abc import Sequence
from itertools import accumulate

from sudoku.engine.reasoning.position import Deduction, Link, Position
from sudoku.explaining.chains import branches, case_lines, claim
from sudoku.explaining.highlights import cases_of
from sudoku.explaining.names import unit
from sudoku.grid import CELL_NAMES
from sudoku.terms import ASSUMED, BY_CELL, CONTRADICTION, DOUBLE, IN_CELL, unit_and_digit
from sudoku.words import counted, listed

MOST_LINES = 16  # in a net that is told in numbered lines. A longer one is only summed up.
MOST_LINKS_IN_LINE = 60  # of all its cases, in a net that is told with a line for each case


def runs_in_line(links: Sequence[Link]) -> bool:
    """Whether each link follows from the one before it, and from nothing else."""
    return all(
        link.reason == ASSUMED or (link.parents == (index - 1,) and not link.technique)
        for index, link in enumerate(links)
    )


def _only_rules_out_a_rival(link: Link) -> bool:
    return not link.is_true and link.reason != ASSUMED and not link.technique


def _is_too_long(links: Sequence[Link], has_cases: bool) -> bool:
    facts = {
        (link.branch if has_cases else 0, link.cells, link.digit, link.is_true)
        for link in links
        if not _only_rules_out_a_rival(link)
    }
    return len(facts) > MOST_LINES


def why_it_holds(link: Link) -> str:
    """Why a link holds, in words. The link must be a single, or a removal by a nested technique."""
    if link.technique:
        return "by a nested chain" if link.nested else f"by {link.technique.name}"
    if link.reason == IN_CELL:
        return "its last candidate"
    return f"its last place in {link.by}"


class NumberedLines:
    """The lines of one case, or of both sides of a contradiction.

    A link that only rules out a rival has no line. It is told in each line that needs it, as "r1c2 is not 8 by (3)".
    """

    def __init__(self, links: Sequence[Link]) -> None:
        self.links = links
        self.lines: list[str] = []
        self._count = 0  # of the lines that have a number
        self._sources: dict[int, str] = {}  # for each link's index, the line that shows it, such as "(3)" or "case 1"
        self._told: dict[str, str] = {}  # the same, by the words of each claim that has a line in the present case

    def start_case(self, number: int, index: int) -> None:
        assumption = claim(self.links[index])
        self.lines.append(f"Case {number}: suppose that {assumption}.")
        self._told = {assumption: f"case {number}"}

    def add(self, index: int) -> None:
        link = self.links[index]
        if _only_rules_out_a_rival(link):
            self._sources[index] = self._sources[link.parents[0]]
            return
        fact = claim(link)
        if fact not in self._told:
            self._count += 1
            self._told[fact] = f"({self._count})"
            self.lines.append(f"({self._count}) {self._line(link)}.")
        self._sources[index] = self._told[fact]

    def cited(self, index: int) -> str:
        return f"{claim(self.links[index])} by {self._sources[index]}"

    def _line(self, link: Link) -> str:
        if link.reason == ASSUMED:
            return f"Suppose that {claim(link)}"
        conclusion = f"{claim(link)}, {why_it_holds(link)}"
        if not link.parents:
            return conclusion
        return f"{listed(map(self.cited, link.parents))}, so {conclusion}"


def what_the_cases_are(found: Deduction, at: Position) -> str:
    if found.subtype == DOUBLE:
        return f"either {claim(found.links[0])} or it is not"
    if found.subtype == BY_CELL:
        return f"{CELL_NAMES[found.choice]} must be one of its candidates"
    number, digit = unit_and_digit(found.choice)
    return f"{unit(at, number)} must have {digit} somewhere"


def _size(found: Deduction) -> str:
    size = f"a net of {sum(map(len, cases_of(found)))} links"  # as many as the board steps through
    if nested := len({link.nested for link in found.links if link.nested}):
        return f"{size}, with {counted(nested, 'chain')} inside it,"
    return size


def spans(links: Sequence[Link]) -> list[range]:
    """The indexes of each branch's links."""
    ends = list(accumulate(map(len, branches(links))))
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]


def _contradiction(found: Deduction) -> str:
    links = found.links
    if _is_too_long(links, has_cases=False):
        clash = f"{CELL_NAMES[links[-1].cells[0]]} would both be and not be {links[-1].digit}"
        return f"if {claim(links[0])}, {_size(found)} shows that {clash}"
    numbered = NumberedLines(links)
    for index in range(len(links)):
        numbered.add(index)
    sides = ", but ".join(numbered.cited(span[-1]) for span in spans(links))
    return "\n".join(["the opposite leads to a contradiction.", *numbered.lines, f"Now {sides}"])


def _numbered_cases(links: Sequence[Link]) -> list[list[str]]:
    numbered, cases = NumberedLines(links), []
    for number, span in enumerate(spans(links), 1):
        first_line = len(numbered.lines)
        assumption = next(index for index in span if links[index].reason == ASSUMED)
        numbered.start_case(number, assumption)
        for index in span:
            numbered.add(index)
        if _only_rules_out_a_rival(links[span[-1]]):
            numbered.lines.append(f"So {numbered.cited(span[-1])}.")
        cases.append(numbered.lines[first_line:])
    return cases


def lines_of_cases(links: Sequence[Link]) -> list[list[str]]:
    """The lines that explain each case, or an empty list for a net so large that it is only summed up."""
    if runs_in_line(links) and len(links) <= MOST_LINKS_IN_LINE:
        return [[line] for line in case_lines(branches(links))]
    return [] if _is_too_long(links, has_cases=True) else _numbered_cases(links)


def net(found: Deduction, at: Position) -> str:
    links = found.links
    if found.subtype == CONTRADICTION:
        return _contradiction(found)
    lines = [line for case in lines_of_cases(links) for line in case]
    if not lines:
        return f"{what_the_cases_are(found, at)}, and {_size(found)} shows that in every case {claim(links[-1])}"
    return "\n".join([f"{what_the_cases_are(found, at)}.", *lines, f"In every case {claim(links[-1])}"])
