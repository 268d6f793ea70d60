"""Seeded variants with one solution. Each recipe gives a full grid and rules that it keeps."""

from functools import partial
from itertools import combinations
from random import Random

import sudoku
from sudoku.grid import BOXES, COLUMNS, ROWS, cells_to_string
from sudoku.variants.checks import RuledGrid
from sudoku.variants.formats.text import rules_as_text
from sudoku.variants.groupings import SIDE_PAIRS
from sudoku.variants.judge import broken_rules
from sudoku.variants.kinds import KINDS, combined, make_rule
from tests.variants.test_search import WITH_CELLS, random_grid, random_rule


def grid_with(rules, random):
    """It starts from a few digits of one row, which the rules may not allow."""
    while True:
        start = "".join(random.sample("123456789", 3)).ljust(81, ".")
        if grid := sudoku.solve(f"{start} {rules_as_text(rules)}").solution_cells:
            return grid


def cages(grid, random, largest=5, share=1.0):
    """Connected cages that do not overlap, which cover about this share of the grid. Few have only one cell."""
    cage_of = {cell: (cell,) for cell in range(81)}
    for one, other in random.sample(SIDE_PAIRS, len(SIDE_PAIRS)):
        joined = tuple(sorted(cage_of[one] + cage_of[other]))
        is_wanted = min(len(cage_of[one]), len(cage_of[other])) == 1 or random.random() < largest / 40
        if is_wanted and len({grid[cell] for cell in joined}) == len(joined) <= largest:
            cage_of.update(dict.fromkeys(joined, joined))
    kept = [cage for cage in dict.fromkeys(cage_of.values()) if random.random() < share]
    return [make_rule("cage", (sum(grid[cell] for cell in cage),), cage) for cage in kept]


def jigsaw(grid, random):
    """The boxes, after some pairs of near cells with one digit have changed regions."""
    labels = [next(number for number, box in enumerate(BOXES) if cell in box) for cell in range(81)]
    near = [(a, b) for a, b in combinations(range(81), 2) if abs(a // 9 - b // 9) + abs(a % 9 - b % 9) < 5]
    for one, other in random.sample([(a, b) for a, b in near if grid[a] == grid[b]], 9):
        labels[one], labels[other] = labels[other], labels[one]
    order = list(dict.fromkeys(labels))
    return make_rule("regions", tuple(map(order.index, labels)))


def extra_regions(grid, random, count):
    holders = [[cell for cell in range(81) if grid[cell] == digit] for digit in range(1, 10)]
    return [make_rule("extra-region", (), tuple(sorted(map(random.choice, holders)))) for _ in range(count)]


def some_of(names, grid, random, count):
    return [random_rule(random.choice(names), grid, random) for _ in range(count)]


def of_one_kind(name, random):
    grid = random_grid(random)
    return grid, some_of([name], grid, random, 8)


def of_whole_grid(names, random):
    rules = list(map(make_rule, names))
    return grid_with(rules, random), rules


def with_every_mark(name, marks, random):
    grid = random_grid(random)
    every = [make_rule(mark, (), pair) for mark in marks for pair in SIDE_PAIRS]
    return grid, [make_rule(name), *(rule for rule in every if not broken_rules(grid, [rule]))]


def killer(random, largest=5):
    grid = random_grid(random)
    return grid, cages(grid, random, largest)


def overlapping_cages(random):
    grid = random_grid(random)
    return grid, [*cages(grid, random, 6, 0.7), *cages(grid, random, 6, 0.4), *some_of(["sum", "x"], grid, random, 3)]


def killer_without_boxes(random):
    grid, rules = killer(random, 4)
    return grid, [make_rule("no-boxes"), *rules]


def plain_jigsaw(random):
    grid = random_grid(random)
    return grid, [jigsaw(grid, random)]


def jigsaw_killer(random):
    grid, rules = plain_jigsaw(random)
    return grid, [*rules, *cages(grid, random, 5, 0.85)]


def jigsaw_with_extra_units(random):
    grid, rules = of_whole_grid(["diagonal", "windoku"], random)
    return grid, [jigsaw(grid, random), *rules, *extra_regions(grid, random, 2)]


def sixty_units(random):
    grid, rules = of_whole_grid(["disjoint-groups"], random)
    return grid, [*rules, *extra_regions(grid, random, 24), *cages(grid, random, 4, 0.2)]


def closed_lines(random):
    """Lines that end where they start, or that pass through a cell twice."""
    grid, rules = random_grid(random), []
    for name in ("whisper", "slow-thermo", "entropic", "modular", "between", "zipper", "region-sum", "double-arrow"):
        for _ in range(200):
            cells = random.sample(random.choice(BOXES) + random.choice(ROWS + COLUMNS), random.randint(3, 4))
            rule = make_rule(name, (), (*cells, random.choice(cells[:2])))
            if not any(KINDS[name].check(rule, RuledGrid(grid, ()))):
                rules.append(rule)
                break
    return grid, rules


def mixture(random):
    grid, rules = of_whole_grid(random.sample(["anti-king", "anti-knight", "diagonal up"], 1), random)
    return grid, [*rules, *some_of(WITH_CELLS, grid, random, 10), *cages(grid, random, 5, 0.3)]


OF_WHOLE_GRID = ["diagonal", "diagonal up", "diagonal down", "windoku", "disjoint-groups", "anti-knight", "anti-king"]
OF_WHOLE_GRID += ["non-consecutive", "no-boxes"]
MARKS = {
    "strict-white-dots": ["difference"],
    "strict-black-dots": ["ratio"],
    "strict-kropki": ["difference", "ratio"],
    "strict-xv": ["x", "v"],
}
RECIPES = {
    **{name: partial(of_one_kind, name) for name in WITH_CELLS},
    **{name: partial(of_whole_grid, [name]) for name in OF_WHOLE_GRID},
    **{name: partial(with_every_mark, name, marks) for name, marks in MARKS.items()},
    "drawings": killer,
    "regions": plain_jigsaw,
    "killer": killer,
    "killer with long cages": partial(killer, largest=8),
    "overlapping cages": overlapping_cages,
    "killer without boxes": killer_without_boxes,
    "jigsaw killer": jigsaw_killer,
    "jigsaw with extra units": jigsaw_with_extra_units,
    "sixty units": sixty_units,
    "closed lines": closed_lines,
    "mixture": mixture,
    "pencil marks": mixture,
}


def _spelled(marks):
    return "".join(str(digit) if digit in own else "." for own in marks for digit in range(1, 10))


def random_puzzle(recipe, seed):
    """In our text form. Digits are given, or pencil marks taken away, until no other solution is left."""
    random = Random(f"{recipe} {seed}")
    grid, rules = RECIPES[recipe](random)
    assert not broken_rules(grid, rules)
    after, givens, marks = rules_as_text(combined(rules)), bytearray(81), [set(range(1, 10)) for _ in range(81)]
    for cell in random.sample(range(81), 0 if "killer" in recipe else 4):
        givens[cell], marks[cell] = grid[cell], {grid[cell]}
    while True:
        text = f"{_spelled(marks) if recipe == 'pencil marks' else cells_to_string(givens)} {after}"
        result = sudoku.solve(text)
        if result.status == "unique":
            return f"{text} @drawings" if recipe == "drawings" else text
        other = result.other_cells if result.solution_cells == grid else result.solution_cells
        cell = random.choice([cell for cell in range(81) if other[cell] != grid[cell]])
        givens[cell] = grid[cell]
        marks[cell] -= {other[cell], *random.sample(range(1, 10), 4)} - {grid[cell]}
