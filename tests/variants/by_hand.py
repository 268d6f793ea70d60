"""A solver of the variants that `generate` makes, with the easier techniques alone, and no guess.

It lacks the law of leftovers, which a jigsaw with givens may need.
It works on sets, reads the puzzle's text itself, and shares no code with the package.
"""

import re
from itertools import combinations, product

DIGITS = frozenset(range(1, 10))
CELLS = list(product(range(9), repeat=2))
ROWS = [frozenset((row, column) for column in range(9)) for row in range(9)]
COLUMNS = [frozenset((row, column) for row in range(9)) for column in range(9)]
DIAGONALS = [frozenset((i, i) for i in range(9)), frozenset((i, 8 - i) for i in range(9))]
TECHNIQUES = ("singles", "cage combinations", "innies and outies", "locked candidates", "subsets")


def squares(corners):
    return [frozenset(product(range(top, top + 3), range(left, left + 3))) for top, left in product(corners, repeat=2)]


def is_connected(cells):
    reached, rest = [min(cells)], set(cells) - {min(cells)}
    for row, column in reached:
        beside = rest & {(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)}
        reached += beside
        rest -= beside
    return not rest


class Sheet:
    """A puzzle, and the candidates that are left."""

    def __init__(self, line):
        grid, *rules = line.split(" @")
        self.marks = {cell: set(DIGITS) if mark == "." else {int(mark)} for cell, mark in zip(CELLS, grid, strict=True)}
        self.regions, extra_houses, self.cages, has_knights = squares((0, 3, 6)), [], {}, False
        for name, *words in map(str.split, rules):
            if name == "diagonal":
                extra_houses += DIAGONALS
            elif name == "windoku":
                extra_houses += squares((1, 5))
            elif name == "anti-knight":
                has_knights = True
            elif name == "regions":
                labels = dict(zip(CELLS, words[0], strict=True))
                self.regions = [frozenset(c for c in CELLS if labels[c] == label) for label in sorted(set(words[0]))]
            else:
                assert name == "cage"
                cells = frozenset((int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d)c(\d)", " ".join(words)))
                self.cages[cells] = int(words[0])
        self.houses = ROWS + COLUMNS + self.regions + extra_houses
        self.peers = {cell: set() for cell in CELLS}
        for group in (*self.houses, *self.cages):
            for cell in group:
                self.peers[cell] |= group - {cell}
        if has_knights:
            for one, other in product(CELLS, repeat=2):
                if abs((one[0] - other[0]) * (one[1] - other[1])) == 2:
                    self.peers[one].add(other)
        self.implied_cages = dict(self.borders()) if self.cages else {}

    def borders(self):
        """The innies and the outies of each region and run of lines, with their totals, if few and in one house."""
        runs = [lines[first:stop] for lines in (ROWS, COLUMNS) for first, stop in combinations(range(10), 2)]
        for area in self.regions + [frozenset().union(*run) for run in runs]:
            within = [cage for cage in self.cages if cage <= area]
            touching = [cage for cage in self.cages if cage & area]
            innies = area.difference(*within), 5 * len(area) - sum(map(self.cages.get, within))
            outies = frozenset().union(*touching) - area, sum(map(self.cages.get, touching)) - 5 * len(area)
            for cells, total in (innies, outies):
                if 1 <= len(cells) <= 4 and any(cells <= house for house in self.houses):
                    yield cells, total

    def strike(self, cells, digits):
        for cell in cells:
            self.marks[cell] -= digits

    def places(self, group, digit):
        return {cell for cell in group if digit in self.marks[cell]}

    def singles(self):
        for cell in CELLS:
            if len(self.marks[cell]) == 1:
                self.strike(self.peers[cell], self.marks[cell])
        for house, digit in product(self.houses, DIGITS):
            if len(places := self.places(house, digit)) == 1:
                self.strike(places, DIGITS - {digit})

    def lock(self, group, digits):
        for digit in digits:
            places = self.places(group, digit)
            for house in self.houses:
                if places <= house:
                    self.strike(house - group, {digit})

    def locked_candidates(self):
        for house, digit in product(self.houses, DIGITS):
            self.strike(set.intersection(*map(self.peers.get, self.places(house, digit))), {digit})

    def subsets(self):
        for house, size in product(self.houses, (2, 3)):
            open_cells = [cell for cell in house if len(self.marks[cell]) > 1]
            for cells in combinations(open_cells, size):
                if len(digits := set().union(*map(self.marks.get, cells))) == size:
                    self.strike(house - set(cells), digits)
            for digits in combinations(set().union(*map(self.marks.get, open_cells)), size):
                if len(cells := set().union(*(self.places(house, digit) for digit in digits))) == size:
                    self.strike(cells, DIGITS - set(digits))

    def combine(self, cages):
        for cage, total in cages.items():
            cells = list(cage)
            ways = [way for way in product(*map(self.marks.get, cells)) if sum(way) == total]
            ways = [way for way in ways if len(set(way)) == len(cells)]
            for index, cell in enumerate(cells):
                self.marks[cell] = {way[index] for way in ways}
            self.lock(cage, DIGITS.intersection(*ways))

    def cage_combinations(self):
        self.combine(self.cages)

    def innies_and_outies(self):
        self.combine(self.implied_cages)

    def size(self):
        return sum(map(len, self.marks.values()))


def solve(line, techniques=TECHNIQUES):
    """The solution as 81 digits, or None if these techniques do not reach it."""
    sheet = Sheet(line)
    has_advanced = True
    while has_advanced:
        has_advanced, before = False, sheet.size()
        for name in techniques:
            getattr(sheet, name.replace(" ", "_"))()
            if sheet.size() < before:
                has_advanced = True
                break
    if any(len(marks) != 1 for marks in sheet.marks.values()):
        return None
    return "".join(str(min(sheet.marks[cell])) for cell in CELLS)
