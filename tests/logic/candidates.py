"""Candidates as sets of (cell, digit), and the rules that link them. Nothing here is shared with the engine."""

from functools import cache

from tests import reference
from tests.mistakes import PEERS

UNIT_NAMES = [f"{kind} {n}" for kind in ("row", "column", "box") for n in range(1, 10)]
UNITS = dict(zip(UNIT_NAMES, reference.UNITS, strict=True))


def starting_candidates(text):
    """The open candidates of 81 cells or of 729 marks."""
    if len(text) == 81:
        text = "".join("123456789" if c == "." else c.ljust(9, ".") for c in text)
    groups = [text[start : start + 9].replace(".", "") for start in range(0, 729, 9)]
    return {
        (cell, int(digit))
        for cell, group in enumerate(groups)
        for digit in group
        if len(group) > 1 and all(groups[peer] != digit for peer in PEERS[cell])
    }


def group_of(reason, cell, digit):
    """The candidates of which exactly one is true: those of a "cell", or a digit's places in the unit named."""
    return {(cell, d) for d in range(1, 10)} if reason == "cell" else {(other, digit) for other in UNITS[reason]}


def groups_around(candidate, candidates):
    reasons = ["cell", *(name for name, unit in UNITS.items() if candidate[0] in unit)]
    return [group_of(reason, *candidate) & candidates for reason in reasons]


@cache
def rivals(cell, digit):
    return frozenset({(cell, d) for d in range(1, 10) if d != digit} | {(peer, digit) for peer in PEERS[cell]})


def common_rivals(some):
    """What is false if any one of these candidates is true."""
    return frozenset.intersection(*(rivals(*candidate) for candidate in some))


def almost_locked(cells, candidates):
    """For cells of one unit that hold one more digit than their number, the candidates of each digit."""
    held = {(cell, digit) for cell, digit in candidates if cell in cells}
    places = {digit: frozenset(c for c in held if c[1] == digit) for _, digit in held}
    assert any(set(cells) <= set(unit) for unit in UNITS.values())
    assert len(places) == len(cells) + 1 == len({cell for cell, _ in held}) + 1
    return places


def false_by_loop(strong_links):
    """Each strong link is its two ends, and its set's other digits. In a loop, all first ends hold or all second."""
    firsts, seconds, others = zip(*strong_links, strict=True)
    by_first, by_second = (set().union(*map(common_rivals, ends)) for ends in (firsts, seconds))
    return (by_first & by_second).union(*(common_rivals(locked) for digits in others for locked in digits))
