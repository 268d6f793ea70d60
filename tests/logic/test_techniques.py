"""Each technique alone: on a board that holds its pattern and nothing else, and on real positions."""

import ast
import re
from array import array
from functools import cache
from itertools import takewhile

import pytest

import sudoku
from sudoku.engine.reasoning.deduce import all_deductions
from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Position
from sudoku.explaining.definitions import DEFINITIONS
from sudoku.explaining.sentences import WORDING
from sudoku.explaining.steps import step_of
from sudoku.explaining.variants.wording import VARIANT_WORDING
from sudoku.geometry import CLASSIC
from sudoku.grid import CELL_NAMES
from sudoku.techniques import REVEAL, TEACHING, TECHNIQUES, Family, Shape, holds_in, technique_named
from tests import reference
from tests.logic import oracle
from tests.logic.checks import check_step, starting_candidates
from tests.samples import ROOT, changed, packed, samples

BUG = "295.1.6..478563291316249875527936418.84..29...39..47.2.524913..96132.5...436.5129"
LOOP = "4..9..87.98.....5.7...8.9..248795...137268495569..17286518.92.7892...6.1374126589"


def cells(rows, columns):
    return [f"r{row}c{column}" for row in rows for column in columns]


def lacking(digits, names):
    return dict.fromkeys(names, "".join(d for d in "123456789" if d not in digits))


def losing(digits, names):
    return {(name, int(digit)) for name in names for digit in digits}


# The cells with fewer than nine candidates, and the digit placed or the candidates removed.
CASES = {
    "naked single": ({"r5c5": "7"}, ("r5c5", 7)),
    "hidden single": (lacking("3", cells("2", "12346789")), ("r2c5", 3)),
    "pointing": (lacking("4", cells("23", "123")), losing("4", cells("1", "456789"))),
    "box/line reduction": (lacking("4", cells("456789", "1")), losing("4", cells("123", "23"))),
    "naked pair": ({"r1c1": "12", "r1c5": "12"}, losing("12", cells("1", "2346789"))),
    "hidden pair": (lacking("12", cells("1", "2346789")), losing("3456789", cells("1", "15"))),
    "naked triple": ({"r1c1": "12", "r4c1": "23", "r7c1": "13"}, losing("123", cells("235689", "1"))),
    "hidden triple": (lacking("123", cells("235689", "1")), losing("456789", cells("147", "1"))),
    "naked quad": (
        {"r1c1": "12", "r1c2": "23", "r2c1": "34", "r3c3": "14"},
        losing("1234", ["r1c3", "r2c2", "r2c3", "r3c1", "r3c2"]),
    ),
    "hidden quad": (lacking("1234", cells("9", "24689")), losing("56789", cells("9", "1357"))),
    "X-wing": (lacking("5", cells("15", "1345689")), losing("5", cells("2346789", "27"))),
    "swordfish": (lacking("5", cells("235689", "147") + cells("1", "1")), losing("5", cells("147", "235689"))),
    "jellyfish": (lacking("5", cells("1357", "13579")), losing("5", cells("24689", "2468"))),
    "XY-wing": ({"r1c1": "12", "r1c5": "13", "r5c1": "23"}, losing("3", ["r5c5"])),
    "XYZ-wing": ({"r1c1": "123", "r1c5": "13", "r2c2": "23"}, losing("3", ["r1c2", "r1c3"])),
}


def found_on(marks, name):
    masks = [sum(1 << int(digit) - 1 for digit in marks.get(cell, "123456789")) for cell in CELL_NAMES]
    board = Position(bytes(81), bytes(81), array("H", masks), True)
    return [step_of(Move(board, deduction)) for deduction in all_deductions(board, technique_named(name))]


@pytest.mark.parametrize("name", CASES)
def test_a_technique_finds_its_pattern_and_nothing_without_it(name):
    marks, expected = CASES[name]
    assert found_on({}, name) == []
    (step,) = found_on(marks, name)
    assert (step.placed or set(step.removed)) == expected


@cache
def when_stuck(puzzle):
    """The puzzle as it stands when singles run out, and its solution."""
    singles = takewhile(lambda step: step.placed, sudoku.explain(puzzle))
    return changed(puzzle, **dict(step.placed for step in singles)), reference.solutions(puzzle, 1)[0]


@pytest.mark.parametrize("technique", oracle.TECHNIQUES[2:], ids=lambda technique: technique.name)
def test_a_basic_technique_removes_what_the_oracle_does(technique):
    total = 0
    for position, _ in map(when_stuck, samples("hard") + samples("medium")):
        found = technique.find(oracle.Board(packed([position])))
        masks = [removal for deduction in found for removal in deduction.removals]
        expected = {
            (CELL_NAMES[cell], digit) for cell, mask in masks for digit in range(1, 10) if mask >> digit - 1 & 1
        }
        steps = sudoku.explain(position, technique=technique.name)
        assert {change for step in steps for change in step.removed} == expected
        total += len(expected)
    assert total


OF_CLASSICS = [technique for technique in TECHNIQUES if holds_in(technique, CLASSIC)]
LISTED = [t.name for t in OF_CLASSICS if "+ " not in t.name and t.family is not Family.SINGLE and "avoid" not in t.name]


@pytest.mark.parametrize("name", LISTED)
def test_every_listed_instance_holds(name):
    is_dear = "forcing chain" in name or "triplet" in name
    total = 0
    for position, solution in map(when_stuck, [*samples("expert")[: 4 if is_dear else 50], BUG, LOOP]):
        candidates = starting_candidates(position)
        for step in sudoku.explain(position, technique=name)[:10]:
            check_step(step, solution, candidates)
            assert step.technique == name
            total += 1
    assert total


def test_an_avoidable_rectangle_is_among_entries_and_never_among_givens():
    cells = "+1.+8.+4..+292+9.+815.+7+3...62+9.+188...6.+3+9.6.9.8.7+4..."
    cells += "2+9.4+8+6.+98+1..+62+5+44..+2+51+9+875+2+74+9+813+6"
    puzzle, attempt, marked = re.sub(r"\+\d", ".", cells), cells.replace("+", ""), f":0000:x:{cells}:::"
    (step,) = sudoku.explain(puzzle, answer=attempt, technique="avoidable rectangle")
    assert step.removed == (("r5c9", 5),)
    assert sudoku.explain(marked, technique="avoidable rectangle") == [step]
    assert sudoku.explain(attempt, technique="avoidable rectangle") == []


def public_functions(folder, *parameter_lists):
    """The names of those in a folder's source that have one of these lists of parameters, read without compiling."""
    return {
        node.name
        for path in (ROOT / "sudoku" / folder).glob("*.py")
        for node in ast.parse(path.read_text()).body
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
        if [argument.arg.lstrip("_") for argument in node.args.args] in parameter_lists
    }


def test_every_row_has_its_finder_and_its_words_and_none_of_those_lacks_a_row():
    finders = public_functions("kernel/logic", ["engine", "technique"], ["board", "technique"])
    assert finders - {"add_clue_links"} == {technique.finder.partition(".")[2] for technique in TECHNIQUES}
    assert {technique.shape for technique in [*TECHNIQUES, REVEAL]} == set(Shape) == {*WORDING, *VARIANT_WORDING}
    others = {
        "what_the_cases_are",
        "the_cases",
        "ending_of_rule_chain",
        "links_in_full",
        "lines_of_each_case",
        "where_to_look",
    }
    for folder, wording in (("explaining", WORDING), ("explaining/variants", VARIANT_WORDING)):
        assert public_functions(folder, ["found", "at"]) - others == {words.__name__ for words in wording.values()}


def test_each_technique_that_a_nudge_can_name_has_a_definition_with_no_numeral():
    assert set(DEFINITIONS) == {technique.name for technique in TEACHING}
    assert all(re.fullmatch(r"[A-Z][^.\d]+\.(?: [A-Z][^.\d]+\.)?", definition) for definition in DEFINITIONS.values())


def test_a_technique_is_named_in_any_case_and_an_unknown_one_gets_the_list():
    assert technique_named("xy wing") == technique_named("XY-WING") == technique_named("Y-wing")
    assert [technique_named(technique.name) for technique in TECHNIQUES] == TECHNIQUES
    with pytest.raises(sudoku.PuzzleError, match="the names are: hidden single, naked single"):
        technique_named("luck")
