"""Reads a step's sentence as a player would, and checks each claim in it against the candidates."""

import re

from tests import reference
from tests.samples import cell_index

KINDS = {"row": 0, "column": 9, "box": 18}
LISTED = r"(?:{0})(?:(?:, | and | or )(?:{0}))*".format
CELLS, DIGITS = LISTED(r"r\dc\d"), LISTED(r"\d")
UNITS = LISTED(rf"(?:rows|columns|boxes) {DIGITS}|(?:row|column|box) \d")


def cells(text):
    return {cell_index(name) for name in re.findall(r"r\dc\d", text)}


def digits(text):
    return {int(digit) for digit in re.findall(r"\d", text)}


def covered(text):
    """The cells of some units, or the cells that are named."""
    groups = re.findall(rf"(row|column|box)(?:e?s)? ({DIGITS})", text)
    units = [reference.UNITS[KINDS[kind] + number - 1] for kind, numbers in groups for number in digits(numbers)]
    return cells(text).union(*units)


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
        "(DIGITS) has only one place in (UNITS), so"
        return self.places(digit, unit) == cells(self.step.placed.cell)

    def confined(self, units, which, where):
        "in (UNITS), (DIGITS) can only go in (CELLS|UNITS)(?!.{0,200}the fin)"
        places = self.places(which, units)
        return places and places <= covered(where)

    def fish(self, units, which, body):
        r"in (UNITS), (DIGITS) can only go in (?:UNITS) \((CELLS)\), so"
        return self.places(which, units) == cells(body)

    def confined_but_for_fins(self, units, which, where, body, fins):
        r"in (UNITS), (DIGITS) can only go in (UNITS) \((CELLS)\), unless it is in the fin, (CELLS)"
        places = self.places(which, units)
        return (places & covered(where), places - covered(where)) == (cells(body), cells(fins))

    def also_confined(self, which, unit, where):
        r"(\d) can only go in (?:CELLS|UNITS), and in (UNITS) only in (CELLS)"
        return self.places(which, unit) == cells(where)

    def within(self, where, unit):
        "(CELLS)(?:, within| share) (UNITS)"
        return cells(where) <= covered(unit)

    def in_one_unit(self, unit, where):
        "in (UNITS), (CELLS) hold"
        return cells(where) <= covered(unit)

    def hold_only(self, where, which):
        "(CELLS) hold only (DIGITS)"
        return self.held(where) == digits(which)

    def pivot(self, cell, which):
        r"whether (r\dc\d) is (DIGITS),"
        return self.held(cell) == digits(which)

    def rectangle(self, where, pair, exits, extras):
        "if (CELLS) held only (DIGITS), the two could be swapped; thus (CELLS) is (DIGITS)"
        others = {(cell, digit) for cell, digit in self.candidates if cell in cells(where)}
        others = {(cell, digit) for cell, digit in others if digit not in digits(pair)}
        return ({cell for cell, _ in others}, {digit for _, digit in others}) == (cells(exits), digits(extras))

    def placed(self, cell, digit):
        r", so (r\dc\d) is (\d)\."
        return self.step.placed == (cell, int(digit))

    def removed(self, text):
        r", so remove (.*?)\."
        parts = re.findall(f"({DIGITS}) from ({CELLS})", text)
        told = {(cell, digit) for which, where in parts for cell in cells(where) for digit in digits(which)}
        return told == {(cell_index(cell), digit) for cell, digit in self.step.removed}


WORDINGS = {
    claim: re.compile(claim.__doc__.replace("CELLS", CELLS).replace("DIGITS", DIGITS).replace("UNITS", UNITS))
    for claim in vars(Claims).values()
    if callable(claim) and claim.__doc__
}


def either_holds(message, solution):
    """Whether each "r1c1 or r2c2 is 5" that a sentence concludes is true of the solution."""
    found = re.findall(rf"(?:thus|whether r\dc\d is {DIGITS},) ({CELLS}) is ({DIGITS})(?=, so|;)", message)
    return all(any(int(solution[cell]) in digits(which) for cell in cells(where)) for where, which in found)


def check_words(step, solution, candidates):
    claims = Claims(step, candidates)
    made = [(claim, found) for claim, wording in WORDINGS.items() for found in wording.finditer(step.message)]
    assert step.message.lower().startswith(step.technique.lower())
    assert {Claims.placed, Claims.removed} & {claim for claim, _ in made}, step.message
    for claim, found in made:
        assert claim(claims, *found.groups()), found[0]
    assert either_holds(step.message, solution), step.message
