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
    """Its claims are true and false by turns, so none is left for the reader to supply."""
    claims = []
    for part in re.split(", (?:then|so) ", text):
        claims.append(read_claim(part, claims[-1][0] if claims else None))
    for (before, was_true, _), (own, is_true, why) in pairwise(claims):
        assert is_true != was_true, text
        if why in sets:
            assert own in sets[why].values()
            assert any(other <= before for other in sets[why].values() if other != own), text
        elif is_true:
            assert group_of(why, *min(own)) & candidates - before == own, text
        else:
            assert own <= common_rivals(before) & group_of(why, *min(own)), text


def check_citations(text, shown):
    """Each "X by (3)" is that line's own claim, or a rival that it rules out. Returns those said to be false."""
    false = set()
    for told, source in re.findall(r"(r\dc\d is (?:not )?\d) by (\(\d+\)|case \d+)", text):
        own, is_true, _ = read_claim(told)
        fact, holds = shown[source]
        assert (own, is_true) == (fact, holds) or (holds and not is_true and own <= common_rivals(fact)), text
        if not is_true:
            false |= own
    return false


def check_numbered(lines, candidates):
    """A line may cite only the earlier lines of its own case, and must name every candidate that it needs gone."""
    shown = {}
    for line in lines:
        if heading := re.fullmatch(r"Case (\d+): suppose that (.*)", line):
            shown = {f"case {heading[1]}": read_claim(heading[2])[:2]}
            continue
        false = check_citations(line, shown)
        if numbered := re.fullmatch(r"(\(\d+\)) (?:Suppose that |.*, so )?(.*)", line):
            own, is_true, _ = read_claim(numbered[2])
            if last := re.search(r"its last (?:candidate|place in (\w+ \d))", line):
                assert group_of(last[1] or "cell", *min(own)) & candidates - false == own, line
            else:
                assert "Suppose" in line or not is_true, line
            shown[numbered[1]] = own, is_true
        elif line.startswith("Now "):
            one, other = map(read_claim, line.removeprefix("Now ").split(", but "))
            assert (one[0], one[1]) == (other[0], not other[1]), line


def check_told(message, candidates):
    introduced = re.findall(rf"Set (\w): ({CELLS})", message)
    sets = {f"set {name}": almost_locked(cells(where), candidates) for name, where in introduced}
    # A cycle's second "If" is no chain, and nor is a summary or a heading.
    chains = re.findall(r"(?:\. If|\n  If|Case \d+:) (?!suppose|.*a net of|[^.]*runs backwards)([^.]*)\.", message)
    is_numbered = "\n  (1) " in message
    assert chains or is_numbered or "a net of" in message
    for text in chains:
        check_line(text, sets, candidates)
    if is_numbered:
        check_numbered(message.split("\n  ")[1:], candidates)
