"""The prover of steps can fail: it refuses those that were tampered with, and it agrees with the plain checks."""

from itertools import combinations
from random import Random

import pytest

import sudoku
from sudoku.result import Change
from sudoku.variants.formats.text import read_rules
from sudoku.variants.kinds import make_rule
from tests.logic.prover.bits import candidate, cell_of, digit_of, each, in_cell, name_of
from tests.logic.prover.facts import Match, Sum, facts_of
from tests.logic.prover.reading import Reading
from tests.logic.prover.ruled import EXTRA_UNITS, MOVES, WITH_NO_REPEAT, Ruled, breaks
from tests.logic.prover.steps import followed
from tests.logic.test_variant_steps import explained
from tests.samples import cell_index
from tests.variants.examples import example_of
from tests.variants.making import JIGSAW
from tests.variants.test_search import random_grid, random_rule

RECIPES = ["killer", "jigsaw killer", "thermo", "whisper", "mixture", "jigsaw with extra units"]
SUMS = ["cage", "sum", "little-killer", "x", "v", "weighted-sum", "arrow", "double-arrow", "equal-sums", "region-sum"]
SUMS += ["zipper"]


def is_refused(step, replay):
    try:
        replay.prove(step)
    except AssertionError:
        return True
    return False


def each_step(recipes=RECIPES):
    for recipe in recipes:
        yield from ((step, replay) for step, replay in followed(*explained(recipe)) if step.technique != "reveal")


@pytest.mark.parametrize("recipe", RECIPES)
def test_no_step_can_be_made_to_remove_a_true_digit_or_to_place_a_false_one(recipe):
    solution = sudoku.solve(explained(recipe)[0]).solution_cells
    for step, replay in each_step([recipe]):
        for name, _ in step.removed[:1]:
            assert is_refused(step._replace(removed=(Change(name, solution[cell_index(name)]),)), replay), step.message
        for digit in step.candidates[step.placed.cell] if step.placed else ():
            forged = step._replace(placed=Change(step.placed.cell, digit))
            assert is_refused(forged, replay) == (digit != step.placed.digit), step.message


@pytest.mark.parametrize(
    "technique", ["pointing", "cage combinations", "single rule", "innies", "law of leftovers", "rule chain"]
)
def test_a_sound_step_is_refused_if_it_names_nothing(technique):
    """Now and then its cells alone prove it, as a naked pair would."""
    refusals = [
        is_refused(step._replace(message="It is so."), replay)
        for step, replay in each_step()
        if step.technique == technique
    ]
    assert sum(refusals) > len(refusals) / 2


def test_a_false_candidate_is_not_removed_by_a_step_that_has_nothing_to_do_with_it():
    text, steps = explained("killer")
    solution = sudoku.solve(text).solution_cells
    step, replay = next(own for own in followed(text, steps) if own[0].technique == "cage combinations")
    seen = 0
    for name in step.cells:
        seen |= replay.at_once[candidate(cell_index(name), 1)]
    far = next(cell for cell in range(81) if not seen & in_cell(cell) and replay.grid[cell] == ".")
    false = next(each(replay.alive & in_cell(far) & ~candidate(far, solution[far])))
    assert is_refused(step._replace(removed=(Change(name_of(cell_of(false)), digit_of(false)),)), replay)


def test_a_chain_is_refused_with_any_link_cut_from_what_it_follows_from_or_with_no_reason():
    tried = 0
    for step, replay in each_step():
        if step.technique not in ("rule chain", "grouped chain", "alternating inference chain"):
            continue
        for index, link in enumerate(step.chain[1:], 1):
            forgeries = [link | {"from": []}]
            if link["true"] and link["reason"] not in ("cell", "set"):
                forgeries.append(link | {"reason": "luck"})
            for forged in forgeries:
                chain = (*step.chain[:index], forged, *step.chain[index + 1 :])
                assert is_refused(step._replace(chain=chain), replay), (step.message, forged)
                tried += 1
    assert tried > 20


def test_a_forcing_chain_is_refused_without_its_last_branch():
    """Now and then what is removed clashes with that branch's start at once."""
    forged = [
        is_refused(step._replace(chain=tuple(link for link in step.chain if link["branch"] < last)), replay)
        for step, replay in each_step(["non-consecutive", "little-killer", "weighted-sum"])
        if step.technique == "short forcing chain" and (last := step.chain[-1]["branch"])
    ]
    assert sum(forged) > len(forged) / 2


CAGES = "@cage 12 r1c1 r1c2 r1c3 @cage 9 r1c4 r1c5 r1c6 @cage 20 r1c7 r1c8 r2c8 @cage 16 r1c9 r2c9 r3c9"
DIFFERENCE = "Row 1 totals 45, and the cages mostly inside it 12 + 9 + 20 = 41, so r1c9 = r2c8 + 4."
OUTIES = "Row 1 totals 45, and the cages covering it 12 + 9 + 20 + 16 = 57, so r2c8 + r2c9 + r3c9 = 12."
LEFTOVERS = "Columns 1 to 3 hold the same digits as the regions of r1c1, r4c1 and r7c1. So r3c3 is the same as r1c4."
SPLIT = (
    "Row 1 totals 45, and the cages inside it 12 + 9 + 7 = 28, so r1c8 + r1c9 = 17. "
    "Take that from the cage of 20 at r1c8, and r2c9 is 3."
)
SPLIT_CAGES = "@cage 12 r1c1 r1c2 r1c3 @cage 9 r1c4 r1c5 r1c6 @cage 7 r1c7 @cage 20 r1c8 r1c9 r2c9"
RULES_OF = {DIFFERENCE: CAGES, OUTIES: CAGES, LEFTOVERS: f"@regions {JIGSAW}", SPLIT: SPLIT_CAGES}


def implied_by(message, rules):
    return Reading(message, Ruled(read_rules(rules))).implied


def test_a_true_sum_or_law_of_leftovers_becomes_a_fact():
    assert implied_by(DIFFERENCE, CAGES) == [Sum.of([8], [16], 4)]
    assert implied_by(OUTIES, CAGES) == [Sum.of([16, 17, 26], total=12)]
    assert implied_by(SPLIT, SPLIT_CAGES) == [Sum.of([7, 8], total=17), Sum.of([17], total=3)]
    assert implied_by(LEFTOVERS, RULES_OF[LEFTOVERS]) == [Match(frozenset(map(frozenset, ([20], [3]))))]


@pytest.mark.parametrize(
    ("message", "true", "false"),
    [
        (DIFFERENCE, "Row 1", "Row 2"),
        (DIFFERENCE, "totals 45", "totals 46"),
        (DIFFERENCE, "12 + 9", "11 + 10"),
        (DIFFERENCE, "= 41", "= 40"),
        (DIFFERENCE, "+ 4.", "+ 5."),
        (DIFFERENCE, "r1c9 = r2c8", "r2c8 = r1c9"),
        (DIFFERENCE, "r2c8", "r2c7"),
        (OUTIES, " + r3c9", ""),
        (OUTIES, "Row 1 totals 45", "Row 1 and box 1 total 90"),
        (SPLIT, "is 3", "is 2"),
        (LEFTOVERS, "1 to 3", "1 and 2"),
        (LEFTOVERS, "r4c1", "r4c4"),
        (LEFTOVERS, "r3c3", "r3c2"),
    ],
    ids=lambda text: text[:12],
)
def test_a_false_sum_or_law_of_leftovers_is_refused(message, true, false):
    with pytest.raises(AssertionError):
        implied_by(message.replace(true, false), RULES_OF[message])


@pytest.mark.parametrize("name", ["sandwich", "x-sum", "same-digits", *SUMS])
def test_a_rule_that_is_restated_agrees_with_its_plain_check(name):
    random, verdicts = Random(name), set()
    for _ in range(20):
        grids = [random_grid(random) for _ in range(5)]
        rule = random_rule(name, grids[0], random)
        if name == "cage":
            rule = rule._replace(numbers=(sum(grids[0][cell] for cell in rule.cells),))
        for grid in grids:
            digits = [grid[cell] for cell in rule.cells]
            if name == "cage" and len(set(digits)) < len(digits):  # that is left to its cells' seeing each other
                continue
            alive = sum(candidate(cell, digit) for cell, digit in enumerate(grid))
            is_kept = all(fact.allows(grid, alive) for fact in facts_of(rule, (rule,)))
            assert is_kept != breaks(rule, (rule,), rule.cells, digits), (rule, digits)
            verdicts.add(is_kept)
    assert verdicts == {True, False}


@pytest.mark.parametrize("name", [*EXTRA_UNITS, *MOVES, *sorted(WITH_NO_REPEAT)])
def test_cells_see_each_other_only_if_a_plain_check_keeps_them_apart(name):
    rule = example_of(name)
    rivals = Ruled((rule, make_rule("no-boxes"))).rivals()
    pairs = [(a, b) for a, b in combinations(range(81), 2) if rivals[candidate(a, 5)] & candidate(b, 5)]
    by_the_rule = [(a, b) for a, b in pairs if a // 9 != b // 9 and a % 9 != b % 9]
    assert by_the_rule
    assert all(breaks(rule, (rule,), pair, (5, 5)) for pair in by_the_rule)
