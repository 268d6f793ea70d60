"""The plain checks, which give `validate` its words and the search its oracle."""

import pickle
import random

import pytest

from sudoku.grid import BOXES, CELL_NAMES, cells_from_string
from sudoku.variants.formats.text import read_rules
from sudoku.variants.groupings import regions_of
from sudoku.variants.judge import broken_rules, summary
from sudoku.variants.kinds import TABLE
from tests.samples import OTHER_SOLUTION, SOLUTION
from tests.variants.making import JIGSAW, random_rule

THREE = "r1c1 r2c4 r3c7"  # no two share a unit, so they may hold any digits
FIVE = THREE + " r4c2 r5c5"

# The rules; digits that keep them; digits that break them; and how the sentence then ends.
# Bare digits go in the first rule's cells, in order.
CASES = [
    ("@diagonal", "r1c1=5 r9c9=4", "r1c1=5 r9c9=5", "5 repeats in the falling diagonal (r1c1, r9c9)"),
    ("@diagonal", "r9c1=5 r1c8=5", "r9c1=5 r1c9=5", "5 repeats in the rising diagonal (r9c1, r1c9)"),
    ("@diagonal up", "r1c1=5 r9c9=5", "r9c1=5 r1c9=5", "rising diagonal (r9c1, r1c9)"),
    ("@diagonal down", "r9c1=5 r1c9=5", "r1c1=5 r9c9=5", "falling diagonal (r1c1, r9c9)"),
    ("@windoku", "r6c6=5 r9c9=5", "r6c6=5 r8c8=5", "5 repeats in the window at r6c6 (r6c6, r8c8)"),
    ("@disjoint-groups", "r1c2=5 r4c4=5", "r1c2=5 r4c5=5", "the disjoint group of r1c2 (r1c2, r4c5)"),
    ("@anti-knight", "r1c9=5 r3c1=5", "r1c3=5 r2c5=5", "5 in r1c3 and 5 in r2c5 are a knight's move apart"),
    ("@anti-king", "r3c9=5 r5c1=5", "r3c4=5 r4c3=5", "are a king's move apart"),
    ("@non-consecutive @white r1c1 r1c2", "r1c9=4 r2c1=5", "r1c1=4 r1c2=5", "are consecutive neighbours"),
    ("@strict-white-dots @black r1c2 r1c1", "r1c1=1 r1c2=2", "r1c1=1 r2c1=2", "consecutive, with no dot between them"),
    ("@strict-black-dots @white r1c1 r1c2", "r1c1=1 r1c2=2", "r1c1=6 r2c1=3", "1:2, with no dot between them"),
    ("@strict-kropki", "r1c1=1 r1c2=3", "r1c1=8 r2c1=4", "1:2, with no dot between them"),
    ("@strict-kropki", "r1c1=1 r1c2=3", "r1c1=8 r2c1=7", "consecutive, with no dot between them"),
    ("@strict-xv @v r1c1 r1c2", "r1c1=1 r1c2=4", "r1c1=1 r2c1=9", "total 10, with no X or V between them"),
    ("@regions " + JIGSAW, "r1c1=5 r3c3=5", "r2c1=5 r1c4=5", "5 repeats in the region of r1c1 (r1c4, r2c1)"),
    ("@no-boxes", "r1c1=5 r2c2=5", "r1c1=5 r1c2=5", "5 repeats in row 1 (r1c1, r1c2)"),
    ("@drawings", "r1c1=5", "r1c1=5 r2c2=5", "5 repeats in box 1 (r1c1, r2c2)"),
    ("@cage 15 r1c1 r1c2", "78", "67", "the cage of 15 in r1c1 and r1c2 totals 13"),
    ("@cage 15 r1c1 r1c2", "6.", "5.", "totals at most 14"),
    ("@cage 7 " + THREE, "4..", "5..", "totals at least 8"),
    ("@cage " + THREE, "123", "121", "the cage in r1c1, r2c4 and r3c7 repeats 1"),
    ("@extra-region " + THREE, "123", "121", "1 repeats in the extra region of r1c1 (r1c1, r3c7)"),
    ("@sum 9 r1c1 r2c4 r1c1", "r1c1=3 r2c4=3", "r1c1=3 r2c4=6", "totals 12"),
    ("@weighted-sum -1 2 -1 0 " + THREE, "379", "369", "totals 0"),
    ("@equal-sums 1 2 " + THREE, "743", "744", "has unequal totals: 7 and 8"),
    ("@same-digits r1c1 r2c4 r3c7 r4c2", "1221", "1122", "has different digits in its groups"),
    ("@clone r1c1 r2c4 r3c7 r4c2", "1212", "1213", "has 2 in r2c4 and 3 in r4c2, which should match"),
    ("@quadruple 1 1 " + THREE, "1.2", "132", "has no room for 1"),
    ("@candidates 1 3 r1c1", "3", "2", "r1c1 must be 1 or 3, but holds 2"),
    ("@odd " + THREE, "199", "194", "r3c7 must be odd, but holds 4"),
    ("@even " + THREE, "288", "287", "r3c7 must be even, but holds 7"),
    ("@maximum r1c1 @maximum r1c2", "r1c1=4 r1c2=5", "r1c1=4 r2c1=5", "4 in r1c1 is not greater than 5 in r2c1"),
    ("@minimum r2c1", "r2c1=4 r1c9=3", "r2c1=4 r2c2=3", "the minimum 4 in r2c1 is not less than 3 in r2c2"),
    ("@row-index r2c4", "r2c4=7 r7c4=2", "r2c4=7 r7c4=4", "puts 2 in r7c4, which holds 4"),
    ("@column-index r2c4", "r2c4=7 r2c7=4", "r2c4=7 r2c7=2", "puts 4 in r2c7, which holds 2"),
    ("@box-index r2c4", "r2c4=7 r3c4=4", "r2c4=7 r3c4=2", "puts 4 in r3c4, which holds 2"),
    ("@difference 3 r1c1 r1c2", "52", "54", "joins 5 and 4, which do not differ by 3"),
    ("@ratio r1c1 r1c2", "63", "62", "are not in the ratio 1:2"),
    ("@x r1c1 r1c2", "64", "32", "totals 5"),
    ("@v r1c1 r1c2", "32", "64", "totals 10"),
    ("@greater r1c2 r1c1", "64", "46", "says that 4 is greater than 6"),
    ("@little-killer 8 r1c4-r4c1", "2312", "2313", "the little killer of 8 in r1c4, r2c3, r3c2 and r4c1 totals 9"),
    ("@sandwich 0 r1", "234915678", "239415678", "the sandwich sum of 0 from r1c1 to r1c9 totals 4"),
    ("@x-sum 10 r9c1-r1c1", "325146789", "324156789", "totals 9"),
    ("@skyscraper 3 c1", "215493678", "214593678", "sees 4 digits"),
    ("@skyscraper 3 c1", "7........", "8........", "sees at most 2 digits"),
    ("@thermo " + THREE, "128", "122", "does not rise from 2 in r2c4 to 2 in r3c7"),
    ("@thermo " + THREE, "3.5", "4.5", "has no room to rise from 4 in r1c1 to 5 in r3c7"),
    ("@thermo " + THREE, "7..", "8..", "has no room for 8 in r1c1"),
    ("@slow-thermo " + THREE, "122", "3.2", "falls from 3 in r1c1 to 2 in r3c7"),
    ("@arrow " + THREE, "844", "845", "totals 9, but its bulb is 8"),
    ("@arrow 2 " + FIVE, "12345", "21345", "totals 12, but its bulb is 21"),
    ("@double-arrow " + THREE, "253", "263", "totals 6, but its ends total 5"),
    ("@palindrome " + FIVE, "12921", "1291.", "has 2 in r2c4 and 1 in r4c2, which should match"),
    ("@renban " + THREE, "534", "532", "is too short to run from 2 to 5"),
    ("@renban " + THREE, "5.3", "533", "repeats 3"),
    ("@nabner " + THREE, "153", "152", "has 1 in r1c1 and 2 in r3c7, which differ by less than 2"),
    ("@whisper " + THREE, "161", "162", "which differ by less than 5"),
    ("@region-sum r1c3 r1c4 r2c4 r2c3 r2c2", "71652", "71653", "has unequal totals: 7, 7 and 8"),
    ("@region-sum r1c3 r1c4 r1c5 @regions " + JIGSAW, "123", "312", "has unequal totals: 4 and 2"),
    ("@between " + THREE, "753", "773", "has 7 in r2c4, which is not between 3 and 7"),
    ("@lockout " + THREE, "783", "773", "has 7 in r2c4, which is not outside 3 to 7"),
    ("@lockout " + THREE, "723", "724", "ends in 4 and 7, which differ by less than 4"),
    ("@entropic " + FIVE, "34716", "34.4.", "which are both middle digits"),
    ("@modular " + FIVE, "12345", "124..", "has 1 in r1c1 and 4 in r3c7, which are equal modulo 3"),
    ("@zipper " + FIVE, "12756", "12856", "has unequal totals: 7, 7 and 8"),
    ("@pairs 12 23 " + THREE, "123", "121", "does not allow 2 in r2c4 and 1 in r3c7"),
    ("@all-pairs 12 23 14 24 " + THREE, "124", "123", "does not allow 1 in r1c1 and 3 in r3c7"),
]


def sentences(text, digits):
    rules = read_rules(text)
    cells = bytearray(81)
    if "=" in digits:
        for entry in digits.split():
            cells[CELL_NAMES.index(entry[:4])] = int(entry[5])
    else:
        for cell, digit in zip(rules[0].cells, digits.replace(".", "0"), strict=True):
            cells[cell] = int(digit)
    return [str(breach) for breach in broken_rules(bytes(cells), rules)]


@pytest.mark.parametrize(("text", "keeps", "breaks", "ending"), CASES, ids=[case[0][:20] for case in CASES])
def test_a_rule_is_kept_and_broken(text, keeps, breaks, ending):
    assert sentences(text, keeps) == []
    (sentence,) = sentences(text, breaks)
    assert sentence.endswith(ending)


def test_every_kind_has_a_case():
    assert {read_rules(case[0])[0].kind for case in CASES} == {kind.name for kind in TABLE}


@pytest.mark.parametrize("kind", [kind for kind in TABLE if kind.cells[0]], ids=lambda kind: kind.name)
def test_blanks_never_break_a_rule_that_the_full_grid_keeps(kind):
    chance = random.Random(kind.name)
    kept = 0
    while kept < 8:
        solution = cells_from_string(chance.choice([SOLUTION, OTHER_SOLUTION]))
        rules = [random_rule(kind, chance)]
        if broken_rules(solution, rules):
            continue
        kept += 1
        for share in (0, 0.3, 0.6, 0.9):
            partial = bytes(digit if chance.random() < share else 0 for digit in solution)
            assert broken_rules(partial, rules) == []


def test_a_breach_names_its_cells_and_an_impossible_total_needs_no_digits():
    (breach,) = broken_rules(bytes(81), read_rules("@cage 18 r1c1 r1c2"))
    assert breach.cells == ("r1c1", "r1c2")
    assert str(breach) == "the cage of 18 in r1c1 and r1c2 totals at most 17"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("@diagonal @cage 3 r1c1 r1c2 @cage r2c1 r2c2", "2 cages and both diagonals"),
        ("@odd r1c1 r1c2 @thermo r1c1 r1c2 @anti-king @drawings", "2 odd cells, 1 thermometer and anti-king"),
        ("@drawings", "the classic rules"),
    ],
)
def test_the_summary_names_what_is_applied(text, words):
    assert summary(read_rules(text)) == words


def test_regions_replace_the_boxes():
    assert regions_of([]) == BOXES
    assert regions_of(read_rules("@no-boxes")) == []
    assert regions_of(read_rules(f"@regions {JIGSAW} @no-boxes"))[0] == (0, 1, 2, 3, 9, 10, 11, 18, 19)


def test_rules_can_be_keys_and_cross_to_another_process():
    rules = read_rules("@cage 3 r1c1 r1c2 @diagonal")
    assert {rules: "found"}[pickle.loads(pickle.dumps(rules))] == "found"
