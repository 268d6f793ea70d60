"""Follows a chain's sentence link by link: each claim must follow from what it points to, and from nothing else."""

import re
from itertools import pairwise

from tests.logic.candidates import almost_locked, common_rivals, group_of
from tests.logic.words import CELLS, cells

CLAIM = re.compile(
    rf"(?:(?P<cell>r\dc\d|it) is (?P<no>not )?(?P<digit>\d)"
    rf"|(?P<group_digit>\d) is (?P<none>not )?in (?P<cells>{CELLS}))"
    r"(?: \((?P<why>[a-z]+ \w)\))?"
)


def read_claim(text, last=None):
    """Its candidates, whether one of them is true, and its reason. "It" is the cell of the claim before."""
    found = CLAIM.match(text)
    where = {cell for cell, _ in last} if found["cell"] == "it" else cells(found["cell"] or found["cells"])
    some = frozenset((cell, int(found["digit"] or found["group_digit"])) for cell in where)
    return some, not (found["no"] or found["none"]), found["why"] or "cell"


def check_line(text, sets, candidates):
    claims = []
    for part in re.split(", (?:then|so) ", text):
        claims.append(read_claim(part, claims[-1][0] if claims else None))
    for (before, was_true, _), (own, is_true, why) in pairwise(claims):
        false = common_rivals(before) if was_true else before
        if why in sets:
            assert own in sets[why].values()
            assert any(other <= false for other in sets[why].values() if other != own), text
        elif is_true:
            assert group_of(why, *min(own)) & candidates - false == own, text
        else:
            assert own <= false & group_of(why, *min(own)), text


def check_numbered(lines, candidates):
    false = {}
    for number, text in lines:
        own, is_true, _ = read_claim(text.removeprefix("Suppose that "))
        cited = set().union(*(false[earlier] for earlier in re.findall(r"\((\d+)\)", text)))
        if last := re.search(r"its last (?:candidate|place in (\w+ \d))", text):
            assert group_of(last[1] or "cell", *min(own)) & candidates - cited <= own, text
        false[number] = common_rivals(own) if is_true else own


def check_told(message, candidates):
    introduced = re.findall(rf"Set (\w): ({CELLS})", message)
    sets = {f"set {name}": almost_locked(cells(where), candidates) for name, where in introduced}
    lines = re.findall(r"(?:: if|\n  If|Case \d+:) ((?!.*a net of)[^.]*)\.", message)
    numbered = re.findall(r"\n  \((\d+)\) (.*)", message)
    assert lines or numbered or "a net of" in message
    for text in lines:
        check_line(text, sets, candidates)
    check_numbered(numbered, candidates)
