"""Our own text form for rules."""

import random
import re

import pytest

from sudoku.grid import PuzzleError
from sudoku.variants.formats.text import read_rules, rules_as_text, rules_named
from sudoku.variants.kinds import KINDS, TABLE, combined
from sudoku.variants.rule import Rule
from tests.samples import ROOT
from tests.variants.making import BOX_MAP, JIGSAW, canonical, random_rule

BLANKS = "." * 72
TWO_CAGES = "@cage 15 r1c1 r1c2 @cage 7 r1c3 r1c4"
JIGSAW_ROWS = re.findall(".{9}", JIGSAW)


def test_a_rule_is_its_kind_numbers_and_cells():
    assert read_rules("@cage 15 r1c2 r2c1 @whisper r1c1 r9c9") == (
        Rule("cage", (15,), (1, 9)),
        Rule("whisper", (5,), (0, 80)),
    )


@pytest.mark.parametrize("kind", TABLE, ids=lambda kind: kind.name)
def test_what_is_written_reads_back(kind):
    chance = random.Random(kind.name)
    for _ in range(10):
        rules = combined([random_rule(kind, chance), random_rule(KINDS["cage"], chance)])
        text = rules_as_text(rules)
        assert read_rules(text) == rules
        assert "\n" not in text


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("@Anti_Knight, @ANTIKING; @non consecutive", "@anti-knight @anti-king @non-consecutive"),
        ("@diagonal UP", "@diagonal up"),
        ("@diagonal-down @diagonal up @diagonal", "@diagonal"),
        ("@cage: 15 R1C1,R1C2  # a remark @x\n@killer cage 7\n r1c3, r1c4", TWO_CAGES),
        ("@thermometer r1c1-r1c3-r2c4", "@thermo r1c1 r1c2 r1c3 r2c4"),
        ("@sandwich 0 c3 @x sum 9 r2c9-r2c1", "@sandwich 0 r1c3-r9c3 @x-sum 9 r2c9-r2c1"),
        ("@quad 112 r1c3 r1c4 r2c3 r2c4", "@quadruple 1 1 2 r1c3 r1c4 r2c3 r2c4"),
        ("@whisper 5 r1c1 r1c2 @white-dot r1c1 r2c1", "@whisper r1c1 r1c2 @difference r1c1 r2c1"),
        ("@jigsaw\n" + "\r\n".join(JIGSAW_ROWS).upper(), "@regions " + JIGSAW),
        ("@regions " + "/".join(JIGSAW_ROWS).replace("a", "A", 1), "@regions " + JIGSAW),
        ("@regions " + " ".join(str(ord(letter)) for letter in JIGSAW), "@regions " + JIGSAW),
        (f"@cages aabb.....{BLANKS} a=15 b=7", TWO_CAGES),
        (f"@cages AAB B.. ... {BLANKS}\nb = 7,a: 15", TWO_CAGES),
        (f"@cages aaAA.....{BLANKS} A=7 a=15", TWO_CAGES),
        ("@cages\n+---+\n|aab|b..|...|\n" + "|...|...|...|\n" * 8 + "a=15; b=7", TWO_CAGES),
        ("@cages 1 1 10 10 " + ". " * 77 + "1=15 10=7", TWO_CAGES),
        (f"@cages aabbaa...{BLANKS} a=15 b=7 a=?", TWO_CAGES + " @cage r1c5 r1c6"),
    ],
)
def test_rules_as_people_type_them(typed, written):
    assert canonical(typed) == written


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("diagonal", "a rule starts with @"),
        ("@thermos r1c1 r1c2", "'@thermos' is not a rule: did you mean @thermo?"),
        ("@someone", "put # before it"),
        ("@\x1b[2J", r"'@\x1b[2J' is not a rule"),
        ("@diagonal sideways", "has 'sideways', which is not a number or a cell"),
        ("@diagonal 3", "takes no number, but has 1 number"),
        ("@windoku r1c1", "takes no cells"),
        ("@cage 15", "takes at least 1 cell"),
        ("@cage 15 r1c1 r1c10", "'r1c10'"),
        ("@cage 15 r1c1 r1c1", "lists r1c1 twice"),
        ("@cage r1c1 r1c2 15", "has 15 after its cells"),
        ("@cage 45 r1 r2c1", "at most 9 cells"),
        ("@sum r1c1", "takes a total, but has 0 numbers"),
        ("@arrow 4 r1", "4 is not between 1 and 3"),
        ("@arrow 2 r1c1 r1c2", "no cells after its bulb"),
        ("@thermo r1c1-r2c3", "share no row, column or diagonal"),
        ("@sandwich 5 r1c1-r9c9", "a whole row or column"),
        ("@little-killer 5 r2c2-r9c9", "from edge to edge"),
        ("@clone r1c1 r1c2 r1c3", "as many copies"),
        ("@weighted-sum 5 1 r1c1 r1c2", "1 weight after its total, for 2 cells"),
        ("@pairs 20 r1c1 r1c2", "20 is not one"),
        ("@no-boxes @region-sum r1c1 r1c2", "needs boxes or nine regions"),
        (f"@regions {JIGSAW} @regions {BOX_MAP}", "two different maps"),
        ("@regions " + JIGSAW[1:], "has 80 cells, not 81"),
        ("@regions b" + JIGSAW[1:], "the region of r1c1 has 10"),
        ("@regions " + "\n".join(JIGSAW_ROWS).replace("ggg", "gg", 1), "row 7 of the map of @regions has 8 cells"),
        (f"@cages aabb.....{BLANKS}", "needs its totals"),
        (f"@cages aabb.....{BLANKS} a=15", "no total for 'b', at r1c3"),
        (f"@cages aA.......{BLANKS} a=5", "no total for 'A', at r1c2"),
        (f"@cages aa.......{BLANKS} a=15 c=3", "a total for 'c', which is not in its map"),
        (f"@cages aa..aa...{BLANKS} a=15", "1 total for 'a', which marks 2 cages, at r1c1 and r1c5"),
        (f"@cages aa.......{BLANKS} a=15 a=14", "2 totals for 'a', which marks 1 cage"),
        (f"@cages aa.......{BLANKS} a=18", "its total is from 3 to 17, not 18"),
        (f"@cages aabb.....{BLANKS} a=15 b7", "'b7', which is not a total"),
        (f"@cages aabb.....{BLANKS} a=15 b=l", "'b=l', which is not a total"),
        (f"@cages {'a' * 10}{BLANKS[1:]} a=45", "has 10 cells, and a cage has at most 9"),
    ],
)
def test_a_mistake_is_named(typed, reason):
    with pytest.raises(PuzzleError, match=re.escape(reason)):
        read_rules(typed)


def test_the_totals_of_a_whole_killer_must_be_the_grids():
    dominoes = "aabbccdde" + "ffgghhiie"
    rest = "".join(letter * 9 for letter in "jklmnop")
    totals = " ".join([f"{letter}=10" for letter in "abcdefghi"] + [f"{letter}=45" for letter in "jklmnop"])
    assert len(read_rules(f"@cages {dominoes}{rest} {totals}")) == 16
    with pytest.raises(PuzzleError, match="add up to 406, but a grid's digits to 405"):
        read_rules(f"@cages {dominoes}{rest} {totals.replace('a=10', 'a=11')}")


def test_rules_that_take_no_cells_can_be_named():
    assert rules_named("diagonal, Anti-Knight") == (Rule("diagonal"), Rule("anti-knight"))
    assert rules_named(["diagonal-up", "@windoku"]) == (Rule("diagonal up"), Rule("windoku"))
    assert rules_named("") == ()
    with pytest.raises(PuzzleError, match="'killer' needs cells"):
        rules_named("diagonal,killer")
    with pytest.raises(PuzzleError, match=r"'knight' is not a rule; .* anti-knight"):
        rules_named("knight")


def test_the_manual_has_every_kind_and_its_examples_can_be_read():
    page = (ROOT / "docs" / "variants.md").read_text()
    assert [kind.name for kind in TABLE if not re.search(f"`@{kind.name}[ `]", page)] == []
    examples = re.findall(r"```text\n[^@`]*(@.*?)```", page, re.DOTALL)
    assert examples
    assert all(map(read_rules, examples))
