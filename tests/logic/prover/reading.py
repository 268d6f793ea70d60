"""Finds the names in a step's words, and checks each sum and each law of leftovers that it states by counting cells."""

import re
from typing import NamedTuple

from tests.logic.prover.bits import cells_named
from tests.logic.prover.facts import Match, Sum
from tests.logic.words import CELLS, DIGITS, LISTED

CELL = r"r\dc\d"
ADDED = rf"{CELL}(?: \+ {CELL})*"
EQUATION = re.compile(rf"({ADDED}) (?:=|is) (?:({ADDED})(?: \+ (\d+))?|(\d+))")
PLACE = rf"at {CELL}|from {CELL} to {CELL}|between {CELL} and {CELL}|on (?:row|column) \d|on {CELL}(?:-{CELL})*"
RULE = rf"the (?:(?!the )[a-z-]+ ){{1,3}}?(?:of \d+ )?(?:{PLACE})"
UNITS = (
    rf"(?:rows|columns) \d to \d|(?:rows|columns|boxes) {DIGITS}|(?:row|column|box) \d|the regions of {CELLS}"
    rf"|the (?:region|window|disjoint group) of {CELL}|the (?:rising|falling) diagonal"
)
NAME = re.compile(f"{RULE}|{UNITS}")
RULE_OF_45 = re.compile(rf"^({LISTED(NAME.pattern)}) totals? (\d+)(.*)")
LAW_OF_LEFTOVERS = re.compile(rf"({UNITS}) holds? the same digits as (the regions? of {CELLS})\. ([^.]*)")


class Named(NamedTuple):
    units: list  # the cells of each
    facts: list
    bars: list  # the names of rules about all side neighbours


def _one_by_one(name):
    """A name such as `rows 1 to 3` stands for several."""
    if run := re.fullmatch(r"(row|column)s (\d) to (\d)", name):
        return [f"{run[1]} {number}" for number in range(int(run[2]), int(run[3]) + 1)]
    if several := re.match(r"(row|column|box)e?s ", name):
        return [f"{several[1]} {number}" for number in re.findall(r"\d", name)]
    if name.startswith("the regions of"):
        return [f"the region of {cell}" for cell in re.findall(CELL, name)]
    return [name]


def names_in(text):
    return list(dict.fromkeys(name for found in NAME.findall(text) for name in _one_by_one(found)))


def _as_sum(equation):
    left, right, more, total = equation.groups("")
    return Sum.of(cells_named(left), cells_named(right), int(more or total or 0))


def _area(text, ruled):
    """The cells of some units that do not overlap."""
    names = names_in(text)
    assert all(ruled.units.get(name) for name in names), f"the puzzle has no such unit: {text}"
    area = set().union(*(ruled.units[name][0] for name in names))
    assert len(area) == 9 * len(names), f"the units overlap: {text}"
    return area


def _can_tile(cells, totals, pieces):
    """Whether some of the pieces, one with each of these totals, have just these cells, and each of them once."""
    if not cells or not totals:
        return not cells and not totals
    fitting = [piece for piece in pieces if piece.total == totals[0] and piece.cells <= cells]
    return any(_can_tile(cells - piece.cells, totals[1:], pieces) for piece in fitting)


def _is_a_total(fact):
    return isinstance(fact, Sum) and all(weight == 1 for _, weight in fact.terms)


def _by_rule_of_45(sentence, equation, ruled):
    """The area, less its innies and with its outies, must be just the cells of the pieces whose totals are added."""
    where, area_total, rest = sentence.groups()
    area, told, working = _area(where, ruled), _as_sum(equation), rest[: equation.start()]
    assert int(area_total) == 5 * len(area), f"the area has another total: {sentence[0]}"
    numbers = [int(number) for number in re.findall(r"\b\d+\b", NAME.sub("", working))]
    totals = numbers[:-1] or numbers
    assert sum(totals) == numbers[-1], f"the totals are wrongly added: {sentence[0]}"
    innies, outies = told.cells & area, told.cells - area
    named = [fact for name in names_in(working) for fact in ruled.facts.get(name, ()) if _is_a_total(fact)]
    assert _can_tile(area - innies | outies, totals, named or ruled.cages), f"other cells are left: {sentence[0]}"
    proved = Sum.of(innies, outies, int(area_total) - sum(totals))
    assert told in (proved, proved.negated()), f"the sum does not follow: {sentence[0]}"
    return told


def _rest_of_cage(sentence, part, ruled):
    """The sum that is left if a sentence takes a known part from a cage that it names, or else nothing."""
    cages = [fact for name in names_in(sentence) for fact in ruled.facts.get(name, ()) if fact in ruled.cages]
    for told in map(_as_sum, EQUATION.finditer(sentence)):
        if split := [cage for cage in cages if part.cells < cage.cells and told.cells == cage.cells - part.cells]:
            rests = [Sum.of(told.cells, total=cage.total - part.total) for cage in split]
            assert told in rests, f"the rest of the cage has another total: {sentence}"
            return [told]
    return []


def _sums(text, ruled):
    sums, latest = [], None
    for sentence in re.split(r"\.\s+", text):
        if latest and _is_a_total(latest):
            sums += _rest_of_cage(sentence, latest, ruled)
        stated = RULE_OF_45.search(sentence)
        equation = stated and EQUATION.search(stated[3])
        if latest := equation and _by_rule_of_45(stated, equation, ruled):
            sums.append(latest)
    return sums


def _as_match(cells):
    half = len(cells) // 2
    return Match(frozenset((frozenset(cells[:half]), frozenset(cells[half:]))))


def _matches(text, ruled):
    for lines, regions, conclusion in LAW_OF_LEFTOVERS.findall(text):
        one, other, told = _area(lines, ruled), _area(regions, ruled), _as_match(cells_named(conclusion))
        assert len(one) == len(other), f"{lines} and {regions} differ in size"
        assert told.sides == {frozenset(one - other), frozenset(other - one)}, f"other cells are left: {conclusion}"
        yield told


class Reading:
    """Of one step's message."""

    def __init__(self, message, ruled):
        self.text, self.ruled = message.lower(), ruled
        self.names = names_in(self.text)
        self.implied = [*_sums(self.text, ruled), *_matches(self.text, ruled)]

    def _named(self, names, text, implied):
        units = [unit for name in names for unit in self.ruled.units.get(name, ())]
        facts = [fact for name in names for fact in self.ruled.facts.get(name, ())]
        bars = [name for name in self.ruled.bars if name in text and name in self.text]
        return Named(units, list(dict.fromkeys(facts + implied)), bars)

    def everything(self):
        return self._named(self.names, self.text, self.implied)

    def rules(self):
        """The facts of each rule, and each implied fact alone."""
        return [self.ruled.facts.get(name, ()) for name in self.names] + [[fact] for fact in self.implied]

    def cited_by(self, reason):
        """What a link's reason names, as far as the message names it too."""
        text = reason.lower()
        cited = list(map(_as_sum, EQUATION.finditer(text)))
        cited += [_as_match(cells_named(own)) for own in re.findall(f"the match of {CELLS} with {CELLS}", text)]
        names = [name for name in names_in(text) if name in self.names]
        return self._named(names, text, [fact for fact in cited if fact in self.implied])
