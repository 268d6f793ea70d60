"""Nets in words: a line for each case, or numbered lines where a link needs several others, or else a summary."""

from collections.abc import Sequence
from itertools import accumulate

from sudoku.engine.deduce import Deduction, Link
from sudoku.explaining.chains import branches, case_lines, claim
from sudoku.grid import CELL_NAMES, UNIT_NAMES
from sudoku.terms import ASSUMED, BY_CELL, CONTRADICTION, DOUBLE, IN_CELL, unit_and_digit
from sudoku.words import counted, listed

MOST_LINES = 16  # numbered ones. A longer net is only summed up.
MOST_LINKS_IN_LINE = 60  # of all its cases, in a net that is told with a line for each case


def runs_in_line(links: Sequence[Link]) -> bool:
    """Whether each link follows from the one before it, and from nothing else."""
    return all(
        link.reason == ASSUMED or (link.parents == (index - 1,) and not link.technique)
        for index, link in enumerate(links)
    )


class NumberedLines:
    """A line for each link, but for those that only rule out a rival: to cite such a link is to cite its parent."""

    def __init__(self, links: Sequence[Link]) -> None:
        self.lines: list[str] = []
        self.numbers: list[int] = []  # for each link, the line that stands for it
        told: dict[object, int] = {}
        case = None
        for link in links:
            fact = link.cells, link.digit, link.is_true
            if link.reason == ASSUMED:
                case = fact  # not the branch, so that the two sides of a clash share their lines
            if not link.is_true and link.reason != ASSUMED and not link.technique:
                told[case, fact] = self.numbers[link.parents[0]]
            elif (case, fact) not in told:
                told[case, fact] = len(self.lines) + 1
                self.lines.append(f"({len(self.lines) + 1}) {self._line(link)}.")
            self.numbers.append(told[case, fact])

    def _line(self, link: Link) -> str:
        if link.reason == ASSUMED:
            return f"Suppose that {claim(link)}"
        after = f" after {self.cited(link.parents)}" if link.parents else ""
        if link.technique:
            return f"{claim(link)}, by {'a nested chain' if link.nested else link.technique.name}{after}"
        why = "its last candidate" if link.reason == IN_CELL else f"its last place in {UNIT_NAMES[link.reason]}"
        return f"{claim(link)}, {why}{after}"

    def cited(self, indexes: Sequence[int]) -> str:
        return listed(f"({number})" for number in sorted({self.numbers[index] for index in indexes}))


def _cases(found: Deduction) -> str:
    if found.variant == DOUBLE:
        return f"either {claim(found.links[0])} or it is not"
    if found.variant == BY_CELL:
        return f"{CELL_NAMES[found.group]} must be one of its candidates"
    unit, digit = unit_and_digit(found.group)
    return f"{UNIT_NAMES[unit]} must have {digit} somewhere"


def _size(found: Deduction) -> str:
    nested = len({link.nested for link in found.links if link.nested})
    return f"a net of {len(found.links)} links" + (f", with {counted(nested, 'chain')} inside it," if nested else "")


def _contradiction(found: Deduction, numbered: NumberedLines, tips: list[int]) -> str:
    start, last = found.links[0], found.links[-1]
    if len(numbered.lines) > MOST_LINES:
        clash = f"{CELL_NAMES[last.cells[0]]} would both be and not be {last.digit}"
        return f"if {claim(start)}, {_size(found)} shows that {clash}"
    where = f" ({UNIT_NAMES[last.reason]})" if last.reason < len(UNIT_NAMES) else ""
    ending = f"Lines {numbered.cited(tips)} cannot both hold{where}"
    return "\n".join(["an assumption leads to a contradiction.", *numbered.lines, ending])


def net(found: Deduction, _masks: Sequence[int]) -> str:
    links, cases, numbered = found.links, branches(found.links), NumberedLines(found.links)
    tips = [end - 1 for end in accumulate(map(len, cases))]  # the index of each branch's last link
    if found.variant == CONTRADICTION:
        return _contradiction(found, numbered, tips)
    if runs_in_line(links) and len(links) <= MOST_LINKS_IN_LINE:
        return "\n".join([f"{_cases(found)}.", *case_lines(cases), f"In every case {claim(links[-1])}"])
    if len(numbered.lines) > MOST_LINES:
        return f"{_cases(found)}, and {_size(found)} shows that in every case {claim(links[-1])}"
    return "\n".join(
        [f"{_cases(found)}.", *numbered.lines, f"By {numbered.cited(tips)}, in every case {claim(links[-1])}"]
    )
