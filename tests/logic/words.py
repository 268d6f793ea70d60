"""Reads a step's sentence as a player would, and checks each claim in it against the candidates."""

import re

from tests.logic.candidates import UNITS as CELLS_OF
from tests.logic.candidates import common_rivals
from tests.samples import cell_index

LISTED = r"(?:{0})(?:(?:, | and | or )(?:{0}))*".format
CELLS, DIGITS = LISTED(r"r\dc\d"), LISTED(r"\d")
UNITS = LISTED(rf"(?:rows|columns|boxes) {DIGITS}|(?:row|column|box) \d")


def cells(text):
    return {cell_index(name) for name in re.findall(r"r\dc\d", text)}


def digits(text):
    return {int(digit) for digit in re.findall(r"\d", text)}


def each_unit(text):
    groups = re.findall(rf"(row|column|box)(?:e?s)? ({DIGITS})", text)
    return [f"{kind} {number}" for kind, numbers in groups for number in digits(numbers)]


def covered(text):
    """The cells of some units, or the cells that are named."""
    return cells(text).union(*(CELLS_OF[unit] for unit in each_unit(text)))


class Claims:
    """Each method is a claim, and its docstring is the wording."""

    def __init__(self, step, candidates):
        self.step, self.candidates = step, candidates

    def held(self, where):
        return {digit for cell, digit in self.candidates if cell in cells(where)}

    def places(self, which, where):
        return {cell for cell, digit in self.candidates if digit in digits(which) and cell in covered(where)}

    def last_candidate(self, digit, cell):
        "(DIGITS) is the only candidate left in (CELLS)"
        return self.held(cell) == digits(digit)

    def last_place(self, digit, unit):
        r"(DIGITS) has only one place in (UNITS)\."
        return self.places(digit, unit) == cells(self.step.placed.cell)

    def confined(self, units, which, where):
        r"(UNITS) can have (DIGITS) only in (CELLS|UNITS)(?! \(|(?:, | and | or )?(?:\d|r\d|column|row))"
        places = self.places(which, units)
        return places and places <= covered(where)

    def fish(self, units, which, where, body, fins):
        r"(UNITS) can have (DIGITS) only in (UNITS) \((CELLS)\)(?: or in the fin \((CELLS)\))?"
        places = self.places(which, units)
        return (places & covered(where), places - covered(where)) == (cells(body), cells(fins or ""))

    def two_places_each(self, units, which, one, other):
        r"(UNITS) each have two places for (\d). Thus \d is either in each of (CELLS) or in each of (CELLS)"
        pairs = [self.places(which, unit) for unit in each_unit(units)]
        return all(len(pair) == 2 and pair & cells(one) and pair & cells(other) for pair in pairs)

    def within(self, where, unit):
        "(CELLS)(?:, within| share) (UNITS)"
        return cells(where) <= covered(unit)

    def hold_only(self, where, which):
        r"(CELLS)(?: share (?:UNITS) and|, where (?:UNITS) crosses box \d,)? holds? only (DIGITS)"
        return self.held(where) == digits(which)

    def wing_case(self, hinge, digit, pincer, other, unit):
        r"(r\dc\d) holds only [^.]*\. If it is (\d), then (r\dc\d) is (\d) \((UNITS)\)"
        return self.held(pincer) == digits(digit + other) and cells(hinge + pincer) <= covered(unit)

    def rectangle(self, where, pair, extras, exits):
        r"if (CELLS) ended up with only (DIGITS), the two could be swapped. Thus (DIGITS) must go in (CELLS)"
        others = {(cell, digit) for cell, digit in self.candidates if cell in cells(where)}
        others = {(cell, digit) for cell, digit in others if digit not in digits(pair)}
        return ({cell for cell, _ in others}, {digit for _, digit in others}) == (cells(exits), digits(extras))

    def seen_by_all(self, digit, where):
        r"Thus (\d) is in (CELLS), and in no cell that sees"
        ruled_out = common_rivals({(cell, int(digit)) for cell in cells(where)})
        return {(cell_index(cell), digit) for cell, digit in self.step.removed} <= ruled_out

    def placed(self, cell, digit):
        r"^[^:]*: (r\dc\d) is (\d)(?:\.|, because)"
        return self.step.placed == (cell, int(digit))

    def removed(self, text):
        r"^[^:]*: remove (.*?)\."
        parts = re.findall(f"({DIGITS}) from ({CELLS})", text)
        told = {(cell, digit) for which, where in parts for cell in cells(where) for digit in digits(which)}
        return told == {(cell_index(cell), digit) for cell, digit in self.step.removed}


WORDINGS = {
    claim: re.compile(claim.__doc__.replace("CELLS", CELLS).replace("DIGITS", DIGITS).replace("UNITS", UNITS))
    for claim in vars(Claims).values()
    if callable(claim) and claim.__doc__
}


# The techniques with no chain whose reasons are in none of those wordings.
UNREAD = {"reveal", "BUG", "avoidable rectangle", "aligned pair exclusion", "aligned triplet exclusion"}


def either_holds(message, solution):
    """Whether each "5 is in r1c1 or r2c2" that a sentence concludes is true of the solution."""
    found = re.findall(rf"Thus ({DIGITS}) (?:is|must go) in ({CELLS})", message)
    return all(any(int(solution[cell]) in digits(which) for cell in cells(where)) for which, where in found)


def check_words(step, solution, candidates):
    claims = Claims(step, candidates)
    text = re.sub(r"(?<=\. )(?:Row|Column|Box|If(?= [^.]* ended up))", lambda word: word[0].lower(), step.message)
    made = [(claim, found) for claim, wording in WORDINGS.items() for found in wording.finditer(text)]
    assert step.message.lower().startswith(step.technique.lower())
    assert {Claims.placed, Claims.removed} & {claim for claim, _ in made}, step.message
    assert step.chain or len(made) > 1 or step.technique in UNREAD, step.message
    for claim, found in made:
        assert claim(claims, *found.groups()), found[0]
    assert either_holds(step.message, solution), step.message
    assert not re.search(r"(?:row|column|box) \d, \d(?! (?:is|must))", text), "numbers run together"
