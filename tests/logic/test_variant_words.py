"""A variant's step gives a reason for every removal, takes no detour, and names each rule so that it can be found."""

import re
from array import array

import pytest

import sudoku
from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.explaining.variants.clues import what_is_left
from sudoku.explaining.variants.rivals import common_rival
from sudoku.explaining.variants.working import Working
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.techniques import technique_named
from sudoku.terms import HELD
from sudoku.variants.as_geometry import geometry_of
from sudoku.variants.formats.text import read_rules
from sudoku.variants.kinds import KINDS, make_rule
from sudoku.variants.naming import meaning_of, name_of_unit, names_of_rules
from tests.logic.prover.steps import prove_steps
from tests.logic.random_variants import random_puzzle
from tests.samples import PUZZLE, cell_index

JIGSAW = (
    "6.82.......4......5......9.3.....7.6.2...75......5....4.....6..2.6...15.....2...9 "
    "@regions aaabbbcccaadbbeeccaddbbfeccaadfbfeccgadfbfeeeggdffffhegddiiihheggdiihhhhgggiiiihh"
)


def masks(**digits):
    return {cell_index(name): sum(BIT[int(digit)] for digit in str(own)) for name, own in digits.items()}


def position(rules, **candidates):
    """An empty grid, whose other cells have every candidate."""
    own = masks(**candidates)
    every = array("H", [own.get(cell, ALL_DIGITS) for cell in range(81)])
    return Position(bytes(81), bytes(81), every, True, geometry_of(read_rules(rules)))


def why(at, **removed):
    """By the position's first rule."""
    technique, clues = technique_named("rule combinations"), (at.geometry.clues[0],)
    return what_is_left(Deduction(technique, (), (), None, masks(**removed), clues=clues), at)


def test_a_sandwich_names_the_digit_that_is_left_with_no_place():
    inner = {f"r{row}c1": 2345678 for row in range(3, 8)}
    at = position("@sandwich 29 r1c1-r9c1", r1c1=146, r2c1=123589, r8c1=2489, r9c1=1249, **inner)
    text = why(at, r1c1=1)
    assert "r9c1 could not take the 6 left over" in text
    assert "cannot be made" not in text


def test_the_combinations_of_a_group_are_shown():
    at = position("@cage 8 r1c1 r1c2 r1c3", r1c1=123, r1c2=23, r1c3=345)
    working = Working(at.geometry.clues[:1], at)
    assert working.why_removed(masks(r1c1=23)) == [
        "r1c1, r1c2 and r1c3 can only take 1+2+5 or 1+3+4",
        "one cell must be 1, and only r1c1 can",
    ]
    assert working.refuted(masks(r1c2=2, r1c3=4)) == "r1c1, r1c2 and r1c3 can no longer take 1+2+5 or 1+3+4"


def test_each_of_many_removals_has_its_reason():
    at = position("@whisper r7c4 r8c5 r9c4 r8c3", r7c4=124789, r8c5=1349, r9c4=4789, r8c3=1239)
    lines = why(at, r7c4=124, r8c3=9, r8c5=49, r9c4=4).split("\n")[1:]
    claims = ["If r7c4 is 1, 2 or 4,", "r8c5 is not 9.", "4 in r9c4 would", "r8c3 is not 9.", "If r8c5 is 4,"]
    assert len(lines) == len(claims)
    assert all(claim in line for claim, line in zip(claims, lines, strict=True))


def test_digits_that_fail_alike_are_supposed_together():
    at = position("@whisper r1c1 r1c2 r1c3", r1c1=19, r1c2=1678, r1c3=19)
    assert "If r1c2 is 6, 7 or 8, then r1c1 is 1, and r1c3 is 1," in why(at, r1c2=678)


def test_the_fact_that_settles_a_cell_comes_first():
    at = position("@whisper r9c8 r9c9 r8c9", r9c8=245679, r9c9=245679, r8c9=8)
    text = why(at, r9c8=2456, r9c9=45679)
    assert text.endswith("5 or more. r8c9 is 8, so r9c9 is 2. r9c9 is 2, so r9c8 is 7 or 9")


def test_a_clone_names_only_the_pair_that_it_needs():
    text = why(position("@clone r1c1 r1c2 r5c5 r5c6", r5c6=3), r1c2=12456789)
    assert text.endswith("r1c2 must match r5c6, which is 3")
    assert "r5c5" not in text


def rival_text(at, **removed):
    """Of the two candidates of r1c1, with the position's first rule."""
    technique, clues = technique_named("indirect rival"), (at.geometry.clues[0],)
    return common_rival(
        Deduction(technique, (0,), (HELD,), None, masks(**removed), digits=at.masks[0], clues=clues), at
    )


def test_a_clue_is_said_to_have_a_digit_only_where_it_still_can():
    at = position("@thermo r1c1 r1c2 r1c3", r1c1=57, r1c2=67, r1c3=47)
    assert "If r1c1 is 5, then r1c9 is not 7 (the thermometer from r1c1 to r1c3, which then has 7 in r1c3)" in (
        rival_text(at, r1c9=7)
    )


def test_each_case_tells_of_every_removal():
    text = rival_text(position("@thermo r1c1 r1c2 r1c3", r1c1=56), r1c2=1234, r1c3=1234)
    assert text.count("r1c2 and r1c3 are not 1, 2, 3 or 4 (the thermometer") == 2


def test_a_chain_names_the_rules_of_all_its_removals():
    text = random_puzzle("mixture", 3)
    prove_steps(text, sudoku.explain(text, moves=135))


def test_a_digit_claimed_by_leftovers_is_matched_without_cases():
    claimed = [step.message for step in sudoku.explain(JIGSAW) if step.technique == "claimed digit"]
    assert any(text.endswith("So the other side has 7 too, and only r7c2 can take it.") for text in claimed)


def test_rules_with_one_name_are_called_by_all_their_cells():
    rules = read_rules("@thermo r1c1 r1c2 r2c2 @thermo r1c1 r2c1 r2c2 @thermo r5c1 r5c2 @thermo r5c1 r5c2")
    assert sorted(names_of_rules(rules).values()) == [
        "the thermometer from r5c1 to r5c2",
        "the thermometer on r1c1-r1c2-r2c2",
        "the thermometer on r1c1-r2c1-r2c2",
    ]


def test_steps_that_call_rules_by_all_their_cells_are_proved():
    solution = sudoku.solve(PUZZLE).solution_cells
    blanks = sorted((cell for cell in range(9) if PUZZLE[cell] in ".0"), key=solution.__getitem__)
    first, one, other, last = (f"r1c{cell + 1}" for cell in blanks[:4])
    text = f"{PUZZLE.replace('0', '.')} @thermo {first} {one} {last} @thermo {first} {other} {last}"
    steps = sudoku.explain(text, technique="single rule")
    assert len(steps) == 2
    for step in steps:
        assert f"the thermometer on {first}-" in step.message
        prove_steps(text, [step])


def test_a_rule_of_the_whole_grid_has_a_name_that_reads_well():
    rules = [make_rule(name) for name, kind in KINDS.items() if kind.cells == range(1) and name != "regions"]
    assert [name for name in names_of_rules(rules).values() if re.match("the (the|both) ", name)] == []
    assert name_of_unit(make_rule("anti-king"), tuple(range(9))) == "the group of r1c1"
    assert name_of_unit(make_rule("windoku"), tuple(range(10, 19))) == "the window of r2c2"


def test_a_hidden_clue_has_no_meaning_of_its_own():
    hidden = next(clue for clue in position("@cage 28 r1c1-r1c7").geometry.clues if not clue.rule)
    with pytest.raises(AssertionError):
        meaning_of(hidden)
