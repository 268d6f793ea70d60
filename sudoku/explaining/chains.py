"""Chains in words: link by link where a player could follow them, and otherwise summed up."""

from itertools import groupby

from sudoku.engine.deduce import Deduction, Link
from sudoku.grid import CELL_NAMES, UNIT_NAMES
from sudoku.kernel.logic import layout as t

MOST_LINKS_TOLD = 36  # of chains that run in a line
MOST_PLACEMENTS_TOLD = 8  # of a net


def claim(link: Link) -> str:
    return f"{CELL_NAMES[link.cell]} is {'' if link.is_true else 'not '}{link.digit}"


def _told(branch: list[Link]) -> str:
    """Such as `if r1c2 is not 4, r1c7 is 4, so r5c7 is not 4`."""
    first, *rest = map(claim, branch)
    return f"if {first}, {', so '.join(rest)}"


def _placements(branch: list[Link]) -> list[Link]:
    """A net's true candidates and its end. What they rule out on the way is plain to see."""
    return [branch[0], *(link for link in branch[1:-1] if link.is_true), *branch[1:][-1:]]


def _cases(d: Deduction) -> str:
    if d.variant == t.DOUBLE:
        return f"whether or not {claim(d.links[0])}"
    if d.variant == t.BY_CELL:
        return f"whichever digit {CELL_NAMES[d.extra]} is"
    return f"wherever {d.extra % 9 + 1} goes in {UNIT_NAMES[d.extra // 9 - 9]}"


def chain_reason(d: Deduction) -> str:
    branches = [list(links) for _, links in groupby(d.links, lambda link: link.branch)]
    first, last = d.links[0], d.links[-1]
    if d.technique <= t.ALTERNATING_CHAIN and not d.placed:
        return f"{_told(branches[0])}; thus {claim(first._replace(is_true=True))} or {claim(last)}"
    if t.X_CYCLE <= d.technique <= t.MIXED_CYCLE:
        return f"{_told(branches[0])}; and this loop holds backwards if {claim(first._replace(is_true=False))}"
    if d.technique <= t.FORCING_CHAIN:
        return f"{_told(branches[0])}, which contradicts the start"

    runs_in_line = all(len(link.parents) < 2 and link.reason < t.BY_TECHNIQUE for link in d.links)
    is_told = runs_in_line and len(d.links) <= MOST_LINKS_TOLD
    if not is_told and all(link.reason < t.BY_TECHNIQUE for link in d.links):
        branches = [_placements(branch) for branch in branches]
        is_told = sum(map(len, branches)) <= MOST_PLACEMENTS_TOLD + 2 * len(branches)
    if d.variant == t.CONTRADICTION:
        clash = f"{CELL_NAMES[last.cell]} would both be and not be {last.digit}"
        if is_told:
            return f"{'; and '.join(_told(branch) for branch in branches if len(branch) > 1)}; thus {clash}"
        return f"if {claim(first)}, then by {_size(d)} {clash}"
    if is_told:
        return f"{'; '.join(_told(branch) for branch in branches if len(branch) > 1)}; thus {_cases(d)}, {claim(last)}"
    return f"{_cases(d)}, {_size(d)} shows that {claim(last)}"


def _size(d: Deduction) -> str:
    nested = len({link.nested for link in d.links if link.nested})
    inside = f", with {nested} {'chain' if nested == 1 else 'chains'} inside it," if nested else ""
    return f"a net of {len(d.links)} links{inside}"
