"""Proves a chain: first each link from the links and the rule that it cites, and then what the links add up to."""

from itertools import product
from typing import NamedTuple

from tests.logic.prover.bits import cell_of, digit_of, each, in_cell, places, spelled
from tests.logic.prover.search import Search
from tests.samples import cell_index


class Claim(NamedTuple):
    """That one of some candidates is true, or that none is."""

    some: int
    is_true: bool

    @staticmethod
    def of(link):
        return Claim(places(map(cell_index, link["cells"]), link["digit"]), link["true"])

    def negated(self):
        return Claim(self.some, not self.is_true)

    def cases(self, alive):
        return [Claim(one, True) for one in each(self.some & alive)] if self.is_true else [self]


def _clash(claims, alive, rivals, choices=(), facts=()):
    """Whether the claims cannot all hold."""
    for claim in claims:
        if not claim.is_true:
            alive &= ~claim.some
    return Search(rivals, [*(claim.some for claim in claims if claim.is_true), *choices], facts).refutes(alive)


def _set_of(link):
    return [in_cell(cell_index(name)) for name in link.get("set", ())]


def _prove_link(index, chain, reading, alive, cells):
    link = chain[index]
    if link["reason"] == "assumed":
        return
    assert all(at < index and chain[at]["branch"] == link["branch"] for at in link["from"]), f"link {index} is astray"
    claims = [Claim.of(link).negated(), *(Claim.of(chain[at]) for at in link["from"])]
    named = reading.cited_by(link["reason"])
    choices = _set_of(link) + [places(unit, link["digit"]) for unit in named.units]
    choices += [in_cell(cell_of(one)) for claim in claims for one in each(claim.some)]
    rivals = reading.ruled.rivals(named.bars)
    # A rule about all side neighbours has no cells of its own, so it may go through any one of the step's.
    ways = [choices, *([*choices, in_cell(cell)] for cell in cells if named.bars)]
    for case in product(*(claim.cases(alive) for claim in claims)):
        assert any(_clash(case, alive, rivals, way, named.facts) for way in ways), f"link {index} is unproved: {link}"


def _is_a_loop(chain):
    is_in_line = all(link["from"] == [index] for index, link in enumerate(chain[1:]))
    return is_in_line and len(chain) > 1 and Claim.of(chain[0]) == Claim.of(chain[-1])


def _cases(chain):
    """For each assumption, the last claim of each branch that starts from it."""
    cases = {}
    for branch in {link["branch"] for link in chain}:
        links = [link for link in chain if link["branch"] == branch]
        starts = [link for link in links if link["reason"] == "assumed"]
        assert len(starts) == 1, f"branch {branch} has {len(starts)} assumptions"
        cases.setdefault(Claim.of(starts[0]), []).append(Claim.of(links[-1]))
    return cases


class Ending:
    """What a chain's proved links rule out. Two candidates may clash by any one rule that the step names."""

    def __init__(self, chain, reading, alive, cells):
        named = reading.everything()
        self.chain, self.alive, self.units, self.rules = chain, alive, named.units, reading.rules()
        self.rivals, self.go_betweens = reading.ruled.rivals(named.bars), cells if named.bars else ()

    def _are_rivals(self, one, other):
        if self.rivals[one] & other:
            return True
        claims = [Claim(one, True), Claim(other, True)]
        ways = [([in_cell(cell)], ()) for cell in self.go_betweens] + [((), facts) for facts in self.rules if facts]
        return any(_clash(claims, self.alive, self.rivals, *way) for way in ways)

    def _rules_out(self, claim, one):
        if claim.is_true:
            return all(self._are_rivals(one, other) for other in each(claim.some & self.alive))
        return bool(claim.some & one)

    def is_false_by_loop(self, one):
        """Either every link holds as it is told, or the opposite of every link does."""
        told, sets = list(map(Claim.of, self.chain)), [cell for link in self.chain for cell in _set_of(link)]
        return all(
            any(self._rules_out(claim, one) for claim in claims)
            or _clash([Claim(one, True), *claims], self.alive, self.rivals, sets)
            for claims in (told, [claim.negated() for claim in told])
        )

    def is_false_by_cases(self, one):
        """If it were true, some assumptions would be wrong, which it or a cell or a named unit does not allow."""
        wrong = [
            start.negated()
            for start, ends in _cases(self.chain).items()
            if any(self._rules_out(end, one) or end.negated() in (start, *ends) for end in ends)
        ]
        if any(self._rules_out(claim, one) for claim in wrong):
            return True
        first = next(each(Claim.of(self.chain[0]).some))
        choices = [in_cell(cell_of(first)), *(places(unit, digit_of(first)) for unit in self.units)]
        return any(_clash([Claim(one, True), *wrong], self.alive, self.rivals, [choice]) for choice in choices)


def prove_chain(chain, reading, alive, cells, false):
    for index in range(len(chain)):
        _prove_link(index, chain, reading, alive, cells)
    ending = Ending(chain, reading, alive, cells)
    is_false = ending.is_false_by_loop if _is_a_loop(chain) else ending.is_false_by_cases
    for one in each(false):
        assert is_false(one), f"the chain does not rule out {spelled(one)}"
