"""Nets in words: a line for each case, or numbered lines where a link needs several others, or else a summary."""

from collections.abc import Sequence
from itertools import groupby

from sudoku.engine.deduce import Deduction, Link
from sudoku.explaining.chains import claim, consequences
from sudoku.grid import CELL_NAMES, UNIT_NAMES
from sudoku.kernel.logic.layout import ASSUMED, BY_CELL, CONTRADICTION, DOUBLE, IN_CELL
from sudoku.words import counted, listed

MOST_LINES, MOST_LINKS_IN_LINE = 16, 60


def runs_in_line(links: Sequence[Link]) -> bool:
    """Whether each link follows from the one before it, and from nothing else."""
    return all(
        link.reason == ASSUMED or (link.parents == (index - 1,) and not link.technique)
        for index, link in enumerate(links)
    )


def branches(links: Sequence[Link]) -> list[list[Link]]:
    return [list(branch) for _, branch in groupby(links, lambda link: link.branch)]


class NumberedLines:
    """A line for each link, but for those that only rule out a rival: to cite such a link is to cite its parent."""

    def __init__(self, links: Sequence[Link]) -> None:
        self.lines: list[str] = []
        self.numbers: list[int] = []  # for each link, the line that stands for it
        told: dict[object, int] = {}
        case = None
        for link in links:
            case = link[1:4] if link.reason == ASSUMED else case  # the two sides of a clash share their lines
            if not link.is_true and link.reason != ASSUMED and not link.technique:
                told[case, link[1:4]] = self.numbers[link.parents[0]]
            elif (case, link[1:4]) not in told:
                told[case, link[1:4]] = len(self.lines) + 1
                self.lines.append(f"({len(self.lines) + 1}) {self._line(link)}.")
            self.numbers.append(told[case, link[1:4]])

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


def _cases(d: Deduction) -> str:
    if d.variant == DOUBLE:
        return f"either {claim(d.links[0])} or it is not"
    if d.variant == BY_CELL:
        return f"{CELL_NAMES[d.group]} must be one of its candidates"
    return f"{UNIT_NAMES[d.group // 9 - 9]} must have {d.group % 9 + 1} somewhere"


def _size(d: Deduction) -> str:
    nested = len({link.nested for link in d.links if link.nested})
    return f"a net of {len(d.links)} links" + (f", with {counted(nested, 'chain')} inside it," if nested else "")


def _contradiction(d: Deduction, numbered: NumberedLines, tips: list[int]) -> str:
    start, last = d.links[0], d.links[-1]
    if len(numbered.lines) > MOST_LINES:
        clash = f"{CELL_NAMES[last.cells[0]]} would both be and not be {last.digit}"
        return f"if {claim(start)}, {_size(d)} shows that {clash}"
    where = f" ({UNIT_NAMES[last.reason]})" if last.reason < len(UNIT_NAMES) else ""
    ending = f"Lines {numbered.cited(tips)} cannot both hold{where}"
    return "\n".join(["an assumption leads to a contradiction.", *numbered.lines, ending])


def net(d: Deduction, _masks: Sequence[int]) -> str:
    links, cases, numbered = d.links, branches(d.links), NumberedLines(d.links)
    tips = [
        index for index, link in enumerate(links) if index + 1 == len(links) or links[index + 1].branch != link.branch
    ]
    if d.variant == CONTRADICTION:
        return _contradiction(d, numbered, tips)
    if runs_in_line(links) and len(links) <= MOST_LINKS_IN_LINE:
        lines = [f"Case {n}: {', so '.join([claim(case[0]), *consequences(case)])}." for n, case in enumerate(cases, 1)]
        return "\n".join([f"{_cases(d)}.", *lines, f"In every case {claim(links[-1])}"])
    if len(numbered.lines) > MOST_LINES:
        return f"{_cases(d)}, and {_size(d)} shows that in every case {claim(links[-1])}"
    return "\n".join([f"{_cases(d)}.", *numbered.lines, f"By {numbered.cited(tips)}, in every case {claim(links[-1])}"])
