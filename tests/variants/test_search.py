"""The search, held to the plain checks and the reference solver, with which it shares nothing."""

import multiprocessing
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations, count, islice
from random import Random

import pytest

from sudoku.engine.effort import Budget
from sudoku.engine.solving import variant
from sudoku.engine.solving.variant import all_solutions, count_solutions, find_solutions, lower
from sudoku.grid import BOXES, UNITS_OF, PuzzleError, cells_from_string, cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.variants.checks import RuledGrid
from sudoku.variants.formats.text import read_rules
from sudoku.variants.groupings import SIDE_PAIRS, SIGHT_LINES, ray
from sudoku.variants.judge import broken_rules
from sudoku.variants.kinds import KINDS, NO_CELLS, TABLE, make_rule
from sudoku.variants.lowering.joined import add_joined_sums
from sudoku.variants.lowering.primitives import MOST_RULES
from sudoku.variants.rule import Rule
from tests import reference
from tests.samples import ROOT, SOLUTION, shuffled

EMPTY = Puzzle(bytes(81)).starting_masks
WITH_CELLS = [kind.name for kind in TABLE if kind.cells != NO_CELLS]
SIGHTS = sorted(SIGHT_LINES)
DIAGONALS = [
    ray(edge, column, down, right) for edge, down in ((0, 1), (8, -1)) for column in range(9) for right in (1, -1)
]
ENDLESS = 10**9  # solutions


def keeps(grid, rules):
    """Whether a grid that keeps the classic rules also keeps these."""
    board = RuledGrid(grid, tuple(rules))
    return not any(next(KINDS[rule.kind].check(rule, board), None) for rule in rules)


def random_grid(random):
    return cells_from_string(shuffled(SOLUTION, random))


def random_cells(kind, size, random):
    """Often close together, so that many are peers, and now and then with one listed twice."""
    if kind.name == "little-killer":
        return random.choice(DIAGONALS)
    if len(kind.cells) == 1 and size == 9:
        return random.choice(SIGHTS)
    among = random.choice([range(81), random.choice(SIGHTS), random.choice(BOXES) + random.choice(SIGHTS)])
    if size > len(among) or random.random() < 0.15:
        return tuple(random.choices(among, k=size))
    return tuple(random.sample(among, size))


def random_numbers(kind, cells, grid, random):
    if kind.name == "weighted-sum":
        weights = random.choices(random.choice([(1, -1), (2, 2, -2), (-9999, -10, -1, 0, 1, 3)]), k=len(cells))
        return (sum(weight * grid[cell] for weight, cell in zip(weights, cells, strict=True)), *weights)
    if kind.name == "equal-sums":
        return tuple(random.choices((1, 2, 3), k=random.choice((2, 3))))
    if kind.name in ("pairs", "all-pairs"):
        return tuple(random.sample([10 * a + b for a in range(1, 10) for b in range(1, 10)], 55))
    values = kind.numbers.values[:60]
    return tuple(random.choice(values) for _ in range(random.choice(kind.numbers.how_many[:4])))


def random_rule(name, grid, random, kept=True):
    """A rule that the grid keeps, or any rule at all."""
    kind = KINDS[name]
    while True:
        size = random.choice(kind.cells[:8])
        for _ in range(50):
            cells = random_cells(kind, size, random)
            try:
                rule = make_rule(name, random_numbers(kind, cells, grid, random), cells)
            except PuzzleError:
                continue
            if not kept or keeps(grid, [rule]):
                return rule


def classic_puzzle(grid, random, fewest):
    """Some of a grid's digits, and all their classic solutions, of which there are at least so many."""
    givens, solutions = bytearray(grid), []
    for blanks, cell in enumerate(random.sample(range(81), 81)):
        givens[cell] = 0
        if blanks > 40 and count_solutions(Puzzle(givens).starting_masks, (), fewest).found == fewest:
            solutions = reference.solutions(cells_to_string(givens), ENDLESS)
            break
    assert len(solutions) >= fewest
    return Puzzle(givens).starting_masks, [cells_from_string(solution) for solution in solutions]


@cache
def known_puzzle(seed, fewest):
    random = Random(seed)
    grid = random_grid(random)
    return grid, *classic_puzzle(grid, random, fewest)


def assert_solutions(masks, rules, expected):
    outcome = find_solutions(masks, rules, limit=0)
    assert sorted(outcome.solutions) == sorted(expected), rules
    assert (outcome.found, outcome.undecided) == (len(expected), False)
    return outcome


def random_killer(grid, random, largest):
    """Cages that cover the grid."""
    cages = {cell: (cell,) for cell in range(81)}
    for one, other in random.sample(SIDE_PAIRS, len(SIDE_PAIRS)):
        joined = cages[one] + cages[other]
        if len({grid[cell] for cell in joined}) == len(joined) <= largest:
            cages |= dict.fromkeys(joined, joined)
    return [make_rule("cage", (sum(grid[cell] for cell in cage),), cage) for cage in dict.fromkeys(cages.values())]


@pytest.mark.parametrize("name", WITH_CELLS)
def test_a_kind_leaves_exactly_the_solutions_that_keep_it(name):
    random = Random(name)
    for trial in range(12):
        grid, masks, classic = known_puzzle(trial % 3, 60)
        rules = [random_rule(name, grid, random, kept=trial < 9) for _ in range(1 + trial % 2)]
        assert_solutions(masks, rules, [solution for solution in classic if keeps(solution, rules)])


@pytest.mark.parametrize("name", WITH_CELLS)
def test_a_kind_never_rules_out_a_grid_that_keeps_it(name):
    """The rules' own cells start with nearly every digit, which is when bounds and combinations do their work."""
    random = Random(name)
    for _ in range(4):
        grid = random_grid(random)
        rules = [random_rule(name, grid, random) for _ in range(12)]
        givens, order = bytearray(81), random.sample(range(81), 81)
        while (
            outcome := find_solutions(Puzzle(givens).starting_masks, rules, 5, budget=Budget(600))
        ).undecided or outcome.found == 5:
            for cell in (order.pop(), order.pop(), order.pop()):
                givens[cell] = grid[cell]
        assert grid in outcome.solutions, rules
        assert all(broken_rules(solution, rules) == [] for solution in outcome.solutions), rules


@pytest.mark.parametrize(
    "name", [kind.name for kind in TABLE if kind.cells == NO_CELLS and kind.name not in ("regions", "no-boxes")]
)
def test_a_rule_of_the_whole_grid_leaves_exactly_the_solutions_that_keep_it(name):
    random = Random(name)
    rules = [make_rule(name)]
    if name.startswith("strict"):
        grid = random_grid(random)
        marks = [make_rule(mark, (), pair) for mark in ("difference", "ratio", "x", "v") for pair in SIDE_PAIRS]
        wanted = ("x", "v") if name == "strict-xv" else ("difference", "ratio")
        rules += [mark for mark in marks if mark.kind in wanted and keeps(grid, [mark])]
    else:
        (grid,) = find_solutions(EMPTY, rules, limit=1).solutions
    assert broken_rules(grid, rules) == []
    for _ in range(3):
        masks, classic = classic_puzzle(grid, random, 30)
        assert_solutions(masks, rules, [solution for solution in classic if keeps(solution, rules)])


def brute_force(givens, rules):
    """Fill the blanks in order, with no more cleverness than the plain checks."""
    if broken_rules(givens, rules):
        return []
    if 0 not in givens:
        return [givens]
    cell = givens.index(0)
    digits = set(range(1, 10)).difference(givens[cell % 9 :: 9], givens[cell - cell % 9 :][:9])
    return [found for digit in digits for found in brute_force(givens.replace(b"\0", bytes([digit]), 1), rules)]


@pytest.mark.parametrize("layout", ["regions", "no-boxes"])
def test_other_regions_replace_the_boxes(layout):
    random = Random(layout)
    for _ in range(3):
        grid, regions = random_grid(random), [0] * 81
        for digit in range(1, 10):
            for region, cell in enumerate(random.sample([cell for cell in range(81) if grid[cell] == digit], 9)):
                regions[cell] = region
        rules = [make_rule(layout, tuple(regions) if layout == "regions" else ())]
        rules += [random_rule(name, grid, random) for name in ("box-index", "sum")]
        givens = bytes(digit if digit > 3 else 0 for digit in grid)
        assert_solutions(Puzzle(givens).starting_masks, rules, brute_force(givens, rules))


def random_jigsaw(grid, random, swaps):
    """Regions that suit the grid: the boxes, after cells with one digit have changed places."""
    regions = [units[2] - 18 for units in UNITS_OF]
    for _ in range(swaps):
        digit = random.randrange(1, 10)
        one, other = random.sample([cell for cell in range(81) if grid[cell] == digit], 2)
        regions[one], regions[other] = regions[other], regions[one]
    return make_rule("regions", tuple(regions))


@pytest.mark.parametrize("is_listed", [lambda a, b: abs(a - b) > 1, lambda a, b: a < b, lambda a, b: (a - b) % 4 > 1])
def test_all_pairs_with_no_repeats_leave_exactly_the_solutions_that_keep_them(is_listed):
    """Such a rule is searched as a group too."""
    random, kept = Random(3), 0
    _, masks, classic = known_puzzle(7, 2500)
    numbers = tuple(10 * a + b for a in range(1, 10) for b in range(1, 10) if is_listed(a, b))
    open_cells = [cell for cell in range(81) if masks[cell] == 511]
    for size in (3, 3, 3, 3, 3, 3, 4, 4, 5, 10):
        rules = [make_rule("all-pairs", numbers, tuple(random.sample(open_cells, size)))]
        kept += assert_solutions(masks, rules, [solution for solution in classic if keeps(solution, rules)]).found
    assert kept > 0


def test_mixed_rules_are_counted_exactly_through_a_long_search():
    """Long enough to derive sums and to probe."""
    random = Random(1)
    grid, masks, classic = known_puzzle(7, 2500)
    guesses = []
    for _ in range(12):
        rules = [random_rule(name, grid, random) for name in ["cage", *random.sample(WITH_CELLS, 2)]]
        expected = [solution for solution in classic if keeps(solution, rules)]
        guesses.append(assert_solutions(masks, rules, expected).guesses)
        assert count_solutions(masks, rules) == (len(expected), [], guesses[-1], False)
    assert max(guesses) > 1000


@pytest.mark.parametrize("swaps", [0, 4])
def test_derived_statements_change_no_solution(swaps, monkeypatch):
    random, saved = Random(2), 0
    for _ in range(10):
        grid = random_grid(random)
        rules = [*random_killer(grid, random, 4)[random.choice((0, 1)) :], random_rule("sum", grid, random)]
        rules.append(random_jigsaw(grid, random, swaps))
        with monkeypatch.context() as patch:
            patch.setattr(variant, "QUICK_GUESSES", variant.ENDLESS)
            plain = find_solutions(EMPTY, rules, limit=0)
            patch.setattr(variant, "QUICK_GUESSES", 0)
            saved += plain.guesses - assert_solutions(EMPTY, rules, plain.solutions).guesses
        assert grid in plain.solutions
        assert all(broken_rules(solution, rules) == [] for solution in plain.solutions[:20])
    assert saved > 0


def diagonals_over(grid):
    return [make_rule("little-killer", (sum(grid[cell] for cell in cells),), cells) for cells in DIAGONALS[:18]]


def test_joined_sums_hold_in_the_grid_that_they_came_from():
    random, joined = Random(6), 0
    for _ in range(30):
        grid = random_grid(random)
        model = lower(EMPTY, diagonals_over(grid))
        stated = len(model.equations)
        add_joined_sums(model)
        for weights, total in model.equations[stated:]:
            assert sum(weight * grid[cell] for cell, weight in weights.items()) == total
            joined += 1
    assert joined > 5


def test_sums_that_cannot_be_met_together_are_seen_through_at_once():
    """Either could have the top row's high digits, but the row cannot supply both."""
    rules = read_rules("@sum 41 r1c1 r1c2 r1c4 r1c7 r5c3 r8c5 @sum 41 r1c3 r1c5 r1c6 r1c8 r4c7 r9c1")
    outcome = find_solutions(EMPTY, rules, budget=Budget(variant.QUICK_GUESSES + 1))
    assert (outcome.found, outcome.undecided) == (0, False)


def test_a_jigsaw_that_no_digits_fit_is_seen_through_at_once():
    """Without the law of leftovers, 50,000 guesses do not settle it."""
    layout = "aaabbbccc aadbbbccc aadbbbccf dadeeefcf dadeeefff dddeeefff ghhgihiii gggghhiii ggghhhhii"
    outcome = find_solutions(EMPTY, read_rules(f"@regions {layout}"), budget=Budget(200))
    assert (outcome.found, outcome.undecided) == (0, False)


@pytest.mark.parametrize(
    "text",
    [
        "@cage 18 r1c1 r1c2",
        "@cage 10 r1c1",
        "@sum 0 r1c1 r5c5",
        "@sum 999 r1c1 r5c5 r9c9",
        "@sum 7 r1c1 r1c1",
        "@sum 44 r1",
        "@weighted-sum 1 1 -1 r1c1 r1c1",
        "@weighted-sum 7 2 4 6 r1c1 r4c4 r7c7",
        "@thermo r1c1 r2c2 r1c1",
        "@thermo r1 r2c9",
        "@renban r1 r2c9",
        "@nabner r1c1-r1c6",
        "@whisper 9 r1c1 r5c5",
        "@palindrome r1c1 r1c2",
        "@sandwich 1 r1",
        "@sandwich 36 r1",
        "@x-sum 2 r1",
        "@skyscraper 1 r1c1-r1c9 @skyscraper 1 r1c9-r1c1",
        "@quadruple 1 2 3 r1c1 r1c2",
        "@between r1c1 r2c2 r1c1",
        "@lockout 9 r1c1 r5c5",
        "@odd r1c1 @even r1c1",
        "@greater r1c1 r5c5 @greater r5c5 r9c9 @greater r9c9 r1c1",
    ],
)
def test_rules_that_no_grid_keeps(text):
    outcome = find_solutions(EMPTY, read_rules(text), budget=Budget(10_000))
    assert (outcome.found, outcome.undecided) == (0, False)


def test_masks_that_no_grid_fits():
    rules = read_rules("@diagonal")
    assert find_solutions([0, *EMPTY[1:]], rules) == (0, [], 0, False)
    assert find_solutions([1, *EMPTY[1:80], 1], rules) == (0, [], 0, False)
    for masks in (EMPTY[1:], [512, *EMPTY[1:]], [-1, *EMPTY[1:]]):
        with pytest.raises(ValueError, match="81 masks"):
            find_solutions(masks, rules)


def test_the_longest_rules_fit():
    grid, masks, classic = known_puzzle(0, 60)
    everywhere = tuple(range(81))
    rules = [
        make_rule("same-digits", (2,), everywhere + everywhere[::-1]),
        make_rule("palindrome", (), everywhere + everywhere[::-1]),
        make_rule("weighted-sum", (sum((cell - 40) * grid[cell] for cell in everywhere), *range(-40, 41)), everywhere),
        make_rule("quadruple", tuple(range(1, 10)) * 9, everywhere),
    ]
    assert_solutions(masks, rules, [solution for solution in classic if keeps(solution, rules)])


@pytest.mark.parametrize("name", ["cage", "double-arrow", "same-digits", "quadruple"])
def test_very_many_rules_all_apply(name):
    """The kernel has fewer bits than rules of one primitive, so they share. Only the last rule says anything."""
    random = Random(name)
    grid, masks, classic = known_puzzle(0, 60)
    rules = (random_rule(name, grid, random) for _ in count())
    rule = next(rule for rule in rules if len(rule.cells) > 3 and not all(keeps(other, [rule]) for other in classic))
    solved = [cell for cell in range(81) if masks[cell].bit_count() == 1]
    idle = (make_rule(name, rule.numbers, tuple(random.sample(solved, len(rule.cells)))) for _ in count())
    rules = [next(other for other in idle if keeps(grid, [other]))] * 200 + [rule]
    assert_solutions(masks, rules, [solution for solution in classic if keeps(solution, [rule])])


def test_more_units_than_the_kernel_lists_all_apply():
    random = Random(4)
    grid, masks, classic = known_puzzle(0, 60)
    places = [[cell for cell in range(81) if grid[cell] == digit] for digit in range(1, 10)]
    rules = [make_rule("extra-region", (), tuple(random.sample(BOXES[0], 9))) for _ in range(80)]
    rules.append(make_rule("extra-region", (), tuple(map(random.choice, places))))
    expected = [solution for solution in classic if keeps(solution, rules[-1:])]
    assert len(expected) < len(classic)
    assert_solutions(masks, rules, expected)


@pytest.mark.parametrize("name", ["renban", "double-arrow", "same-digits", "between"])
def test_more_rules_than_fit_are_refused(name):
    rules = [make_rule(name, (), cells) for cells in islice(combinations(range(81), 4), MOST_RULES + 1)]
    with pytest.raises(PuzzleError, match="too many rules"):
        find_solutions(EMPTY, rules)


@pytest.mark.parametrize(("name", "numbers"), [("all-pairs", (12,)), ("between", ())])
def test_more_long_rules_than_fit_are_refused(name, numbers):
    with pytest.raises(PuzzleError, match="too many rules"):
        find_solutions(EMPTY, [make_rule(name, numbers, tuple(range(81)) * 2)] * 1000)


@pytest.mark.parametrize("cell", [-1, 81])
def test_a_cell_outside_the_grid_never_reaches_the_kernel(cell):
    with pytest.raises(PuzzleError, match="outside the grid"):
        find_solutions(EMPTY, [Rule("greater", (), (0, cell))])


def test_derived_sums_never_make_too_many_rules():
    random = Random(5)
    grid = random_grid(random)
    rules = random_killer(grid, random, 5)
    rules += rules[:1] * (MOST_RULES - len(rules))
    assert find_solutions(EMPTY, rules, budget=Budget(100)).guesses > variant.QUICK_GUESSES


@pytest.mark.parametrize("text", ["@diagonal", "@cage 10 r1c1 r1c2 r1c3"])
def test_limits_and_budgets_are_kept(text):
    rules = read_rules(text)
    for limit in (1, 2, 256, 257, 1000):
        outcome = find_solutions(EMPTY, rules, limit)
        assert (outcome.found, len(set(outcome.solutions)), outcome.undecided) == (limit, limit, False)
        assert find_solutions(EMPTY, rules, limit, budget=Budget(outcome.guesses)) == outcome
    for budget in (1, variant.QUICK_GUESSES, variant.QUICK_GUESSES + 1, 2000):
        outcome = count_solutions(EMPTY, rules, limit=10**30, budget=Budget(budget))
        assert (outcome.guesses, outcome.undecided) == (budget, True)


def test_a_long_search_reports_progress_and_can_be_stopped():
    reports = []

    def stop_at_the_third(guesses, found):
        reports.append((guesses, found))
        if len(reports) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        count_solutions(EMPTY, read_rules("@diagonal"), budget=Budget(0), progress=stop_at_the_third)
    assert (0, 0) < reports[0] < reports[1] < reports[2]


def first_solutions(text):
    found = (solution for outcome in all_solutions(EMPTY, read_rules(text)) for solution in outcome.solutions)
    return list(islice(found, 1500))


def test_solutions_come_lazily_and_in_one_order_on_every_machine():
    solutions = first_solutions("@anti-king @cage 10 r1c1 r1c2 r1c3 @arrow r5c5 r6c6 r7c7 r8c8")
    assert len(set(solutions)) == len(solutions)
    assert zlib.crc32(b"".join(solutions)) == 539889527  # changes whenever the search is tuned


def test_threads_do_not_disturb_each_other():
    texts = ["@diagonal", "@windoku", "@anti-knight", "@cage 10 r1c1 r1c2 r1c3"] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(first_solutions, texts)) == list(map(first_solutions, texts))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_has_searches_of_its_own():
    rules = read_rules("@diagonal")
    expected = find_solutions(EMPTY, rules, 3000)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        waiting = pool.starmap_async(find_solutions, [(EMPTY, rules, 3000)] * 4)
        assert [find_solutions(EMPTY, rules, 3000), *waiting.get(60)] == [expected] * 5


def test_a_search_imports_neither_numpy_nor_numba():
    find_solutions(EMPTY, ())  # compiles the kernel, if need be
    script = "import sys; from sudoku.engine.solving.variant import *; print(find_solutions([511] * 81, ()).found, "
    script += "'numpy' in sys.modules, 'numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "2 False False\n"
