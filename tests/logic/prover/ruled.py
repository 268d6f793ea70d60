"""What a player knows from a puzzle's rules alone: its units and rules by name, and which cells see each other."""

from collections import defaultdict
from functools import cache
from itertools import combinations, product

from sudoku.variants.checks import RuledGrid
from sudoku.variants.kinds import KINDS, SINGLE_CELL_KINDS
from tests import reference
from tests.logic.prover.bits import candidate, in_cell, name_of, places
from tests.logic.prover.facts import facts_of

ROWS, COLUMNS, BOXES = ([frozenset(unit) for unit in reference.UNITS[start : start + 9]] for start in (0, 9, 18))
LINES = {f"row {n}": row for n, row in enumerate(ROWS, 1)} | {f"column {n}": own for n, own in enumerate(COLUMNS, 1)}
RISING, FALLING = {"the rising diagonal": range(8, 73, 8)}, {"the falling diagonal": range(0, 81, 10)}
EXTRA_UNITS = {
    "diagonal": RISING | FALLING,
    "diagonal up": RISING,
    "diagonal down": FALLING,
    "windoku": {f"the window of {name_of(at)}": [at + cell for cell in BOXES[0]] for at in (10, 14, 46, 50)},
    "disjoint-groups": {f"the disjoint group of {name_of(at)}": [at + min(box) for box in BOXES] for at in BOXES[0]},
}
MOVES = {"anti-knight": (1, 2), "anti-king": (1, 1)}
WITH_NO_REPEAT = {"cage", "extra-region", "renban", "nabner", "thermo"}
OF_ONE_DIGIT = {"candidates", "odd", "even"}
OF_NEIGHBOURS = {"non-consecutive", "strict-white-dots", "strict-black-dots", "strict-kropki", "strict-xv"}


def has_no_repeat(rule):
    """Whether its cells see each other. Those of an all-pairs group of three or more do, unless it lists a double."""
    if rule.kind == "all-pairs":
        return len(rule.cells) > 2 and all(pair % 11 for pair in rule.numbers)
    return rule.kind in WITH_NO_REPEAT


@cache
def pairs_apart(move):
    pairs = combinations(range(81), 2)
    return [(a, b) for a, b in pairs if tuple(sorted((abs(a // 9 - b // 9), abs(a % 9 - b % 9)))) == move]


def breaks(rule, rules, cells, digits):
    grid = bytearray(81)
    for cell, digit in zip(cells, digits, strict=True):
        grid[cell] = digit
    return any(KINDS[rule.kind].check(rule, RuledGrid(grid, rules)))


@cache
def _barred_digits(rule):
    return [digits for digits in product(range(1, 10), repeat=2) if breaks(rule, (rule,), (0, 1), digits)]


def _bars(rule, rules):
    """For each candidate, what a rule about all side neighbours rules out if it is true."""
    bars, barred = defaultdict(int), _barred_digits(rule)
    for one, other in pairs_apart((0, 1)):
        if breaks(rule, rules, (one, other), barred[0]):
            for own, theirs in barred:
                bars[candidate(one, own)] |= candidate(other, theirs)
                bars[candidate(other, theirs)] |= candidate(one, own)
    return bars


def _never(rules):
    """The candidates that a rule about one cell's digit rules out from the start."""
    never = 0
    for rule in rules:
        for cell, digit in product(rule.cells if rule.kind in OF_ONE_DIGIT else (), range(1, 10)):
            if breaks(rule, rules, [cell], [digit]):
                never |= candidate(cell, digit)
    return never


def _regions(rules):
    maps = [rule.numbers for rule in rules if rule.kind == "regions"]
    if not maps and any(rule.kind == "no-boxes" for rule in rules):
        return {}
    regions = [frozenset(c for c in range(81) if maps[0][c] == label) for label in range(9)] if maps else BOXES
    boxes = {f"box {number}": box for number, box in enumerate(BOXES, 1)} if set(regions) == set(BOXES) else {}
    return boxes | {f"the region of {name_of(min(region))}": region for region in regions}


def _names(rule):
    """Each way to point at a rule with cells."""
    noun, first, last = KINDS[rule.kind].noun.lower(), name_of(rule.cells[0]), name_of(rule.cells[-1])
    nouns = [noun, f"{noun} of {rule.numbers[0]}"] if rule.numbers else [noun]
    if rule.kind == "cage":
        nouns = nouns[-1:]
    wheres = [f"at {name_of(min(rule.cells))}", f"from {first} to {last}", f"between {first} and {last}"]
    wheres += [f"on {name}" for name, line in LINES.items() if line == set(rule.cells)]
    wheres.append(f"on {'-'.join(map(name_of, rule.cells))}")
    return [f"the {own} {where}" for own in nouns for where in wheres]


class Ruled:
    """All names are in lower case. Two rules may have one name, and then it stands for both."""

    def __init__(self, rules):
        self.units = defaultdict(list, {name: [cells] for name, cells in (LINES | _regions(rules)).items()})
        self.facts, self.bars = defaultdict(list), {}
        self.cages = [facts_of(rule, rules)[0] for rule in rules if rule.kind == "cage" and rule.numbers]
        apart = [cells for (cells,) in self.units.values()]
        for rule in rules:
            for name, cells in EXTRA_UNITS.get(rule.kind, {}).items():
                self.units[name] = [frozenset(cells)]
                apart.append(cells)
            if rule.kind in MOVES:
                apart += pairs_apart(MOVES[rule.kind])
            elif has_no_repeat(rule):
                apart.append(rule.cells)
            elif rule.kind in OF_NEIGHBOURS:
                self.bars[f"the {KINDS[rule.kind].noun.lower()} rule"] = _bars(rule, rules)
            if rule.kind in SINGLE_CELL_KINDS:
                for cell in rule.cells:
                    self._add(rule._replace(cells=(cell,)), rules)
            elif rule.cells:
                self._add(rule, rules)
        self.never = _never(rules)
        self._rivals = {(): self._plain_rivals(apart)}

    def _add(self, rule, rules):
        facts = facts_of(rule, rules)
        for name in _names(rule):
            self.facts[name] += facts
            if has_no_repeat(rule) and len(set(rule.cells)) == 9:
                self.units[name].append(frozenset(rule.cells))

    @staticmethod
    def _plain_rivals(apart):
        ones = [0] * 81  # for each cell, the digit 1 in it and in its peers
        for group in apart:
            together = places(group, 1)
            for cell in group:
                ones[cell] |= together
        return {
            candidate(cell, digit): (in_cell(cell) | ones[cell] << digit - 1) ^ candidate(cell, digit)
            for cell in range(81)
            for digit in range(1, 10)
        }

    def rivals(self, bars=()):
        """What each candidate rules out: in its cell, in its peers, and by the rules of neighbours with these names."""
        bars = tuple(bars)
        if bars not in self._rivals:
            self._rivals[bars] = {one: own | self.bars[bars[-1]][one] for one, own in self.rivals(bars[:-1]).items()}
        return self._rivals[bars]
