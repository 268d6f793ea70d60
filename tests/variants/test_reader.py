"""Variants wherever a puzzle may stand: on a line, in a paragraph, in a table and in JSON."""

import json
import re

import pytest

from sudoku.reading import InputFormat
from sudoku.variants.formats.sudokupad.__init__ import sudokupad_link
from sudoku.variants.formats.text import rules_named
from sudoku.variants.kinds import TABLE
from tests.reading.helpers import banded, batches, lines, nested, pairs, puzzles, records, rows
from tests.reading.layouts import boxed, delimited, sheet, tatham
from tests.samples import EMPTY, OTHER, PUZZLE, ROOT, SOLUTION

A, B, BAD = PUZZLE, OTHER, "malformed"
X = f"{A} @diagonal"
CAGE = "@cage 15 r1c2 r1c4"
KILLER_TEXT = (ROOT / "puzzles" / "killer.txt").read_text()
(KILLER,) = puzzles(KILLER_TEXT)
MAP = "".join(rows("".join(str(row + 1) * 9 for row in range(9))))
JIGSAW = f"{A} @regions " + "".join(letter * 9 for letter in "abcdefghi")
ISS = "." + "".join(f"~R{i // 9 + 1}C{i % 9 + 1}_{digit}" for i, digit in enumerate(A) if digit != ".")
FPUZZLES = {
    "size": 9,
    "grid": [[{"value": digit, "given": True} if digit else {} for digit in row] for row in nested(A)],
    "diagonal+": True,
    "diagonal-": True,
}
FORMS = {
    "ours": X,
    "ISS": f"{ISS}.Diagonal~1.Diagonal~-1",
    "Solo": tatham(A).replace("3x3", "3x3x"),
    "f-puzzles": json.dumps(FPUZZLES),
}
PLACES = {
    "lines": lambda text: lines(B, text, text, B),
    "after a scanned run": lambda text: lines([B] * 40, text, text, B),
    "csv": lambda text: delimited(
        [("id", "puzzle", "type"), (1, B, "classic"), *[(2, text, "diagonal")] * 2, (3, B, "")]
    ),
    "csv with no header": lambda text: delimited([(1, B), (2, text), (2, text), (3, B)]),
    "one column": lambda text: delimited([["puzzle"], [B], [text], [text], [B]]),
    "json lines": lambda text: lines(json.dumps({"input": one}) for one in (B, text, text, B)),
    "json list": lambda text: json.dumps([B, text, text, B]),
    "workbook": lambda text: sheet([["puzzle"], [B], [text], [text], [B]]),
}


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_read_in_each_place(form, place):
    assert puzzles(PLACES[place](FORMS[form]))[-4:] == [B, X, X, B]


@pytest.mark.parametrize("form", FORMS)
def test_a_form_may_open_the_input_or_follow_an_id(form):
    assert puzzles(lines(FORMS[form], B)) == puzzles(lines(FORMS[form], B), format=InputFormat.LINES) == [X, B]
    assert puzzles(lines(f"12. {FORMS[form]}  # Monday")) == [X]


TEXTS = {
    "under nine rows": (lines(rows(A), "@diagonal", CAGE, "", B), [f"{X} {CAGE}", B]),
    "under a frame": (boxed(A, ".") + lines("@diagonal", "Next", rows(B)), [X, B]),
    "on the last row": (lines(rows(A)[:8], f"{rows(A)[8]} @diagonal"), [X]),
    "cells on the next line": (lines(rows(A), "@cage 15 r1c2", "r1c4"), [f"{A} {CAGE}"]),
    "a map under its grid": (lines(rows(A), "@regions", banded(rows(MAP, " "), ""), "", rows(B)), [JIGSAW, B]),
    "a map on the next line": (lines(f"{A} @regions", MAP, B), [JIGSAW, B]),
    "a killer after a title": (lines(B, "", "Monday") + KILLER_TEXT + lines("", B), [B, KILLER, B]),
    "totals after a gap": (KILLER_TEXT.replace("\na=", "\n\na="), [KILLER]),
    "a killer with one more rule": (lines(KILLER[82:], "@diagonal"), [f"{KILLER} @diagonal"]),
    "a killer on each line": (lines(B, KILLER[82:], KILLER[82:], B), [B, KILLER, KILLER, B]),
    "alone": ("@diagonal", [f"{EMPTY} @diagonal"]),
    "in quotes": (f'"{X}"', [X]),
    "after a list": (f"{nested(A)} @diagonal", [X]),
    "a field of several lines": (delimited([["id", "puzzle"], [1, lines(rows(A), "@diagonal")]]), [X]),
    "an object in a row": (lines(json.dumps({"id": n, "data": FPUZZLES}) for n in (1, 2)), [X, X]),
    "objects in a list": (json.dumps([FPUZZLES, FPUZZLES], indent=1), [X, X]),
    "ISS, an item to a line": (lines("# Monday", ISS, ".Diagonal~1", ".Diagonal~-1", "", B), [X, B]),
    "ISS, indented": (lines(f"{ISS}.Diagonal~1", "  .Diagonal~-1", B), [X, B]),
    "ISS that ends in a map": (
        lines([B] * 40, f".~R1C1_1.NoBoxes.Jigsaw~{MAP}"),
        [B] * 40 + [f"1{EMPTY[1:]}{JIGSAW[81:]}"],
    ),
    "Solo with a rating": (f"{tatham(A)} 2.5", [A]),
    # No rule is dropped.
    "between two lines": (lines(A, "@diagonal", A), [A, BAD, A]),
    "after a gap": (lines(rows(A), "", "@diagonal"), [A, BAD]),
    "before its grid": (lines("@diagonal", rows(A)), [BAD, A]),
    "after a list of several lines": (lines("[", [f"{row}," for row in nested(A)], "] @diagonal"), [BAD, BAD]),
    "an unknown name": (lines(f"{A} @diagnol", B, "by @someone"), [BAD, B, BAD]),
    "a bad line among good ones": (lines(f"{A} @cages aab", X), [BAD, X]),
    "a short link": (lines("https://sudokupad.app/abc123", A), [BAD, A]),
    # These are no rules.
    "in a comment": (lines(f"{A} # @diagonal", "# @windoku"), [A]),
    "inside a word": (lines("From me@example.org", A), [A]),
    "in another column": (lines("puzzle,by", f"{A},@someone", f"{B},thanks to @someone for all of these"), [A, B]),
    "in a column with no name": (lines(f"{A},@someone"), [A]),
    "in another key": (json.dumps({"by": "@someone", "puzzles": [A, B]}), [A, B]),
    "a link to the source": (lines("From https://tinyurl.com/abc", A), [A]),
}


@pytest.mark.parametrize("chunk", [1 << 20, 9])
@pytest.mark.parametrize(("text", "expected"), TEXTS.values(), ids=TEXTS)
def test_rules_go_with_their_grid_or_are_malformed(text, expected, chunk):
    assert puzzles(text, chunk=chunk) == expected


def test_a_variant_takes_its_answer():
    assert (
        pairs(lines(X, "Solution:", SOLUTION)) == pairs(lines("puzzle,solution", f"{X},{SOLUTION}")) == [(X, SOLUTION)]
    )


def test_a_variant_has_no_grid_for_code_that_forgets_its_rules():
    (batch,) = batches(X)
    assert (bytes(batch.puzzles), records(X)[0].puzzle.givens.count(0)) == (b"\xff" * 81, A.count("."))


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    ("puzzle", "members", "added", "is_read"),
    [
        (X, {"variant": "diagonal"}, "", True),
        (X, {"variant": "X"}, "", True),
        (X, {"variant": "one of my own"}, "", False),
        (X, {"rules": "Both diagonals, and more."}, "", False),
        (X, {"rules": "Both diagonals, and more."}, "classic", True),
        (X, {"variant": "killer"}, "", False),
        (f"{A} {CAGE}", {"variant": "killer"}, "", True),
        (X, {"rules": "@diagonal"}, "", True),
        (X, {"rules": CAGE}, "", False),
        (A, {"rules": "@no-boxes"}, "", False),
        (A, {"rules": "ask @someone"}, "", False),
        (A, {"variant": "diagonal"}, "diagonal", True),
        (A, {"diagonal": True}, "diagonal", True),
        (A, {"windoku": True}, "diagonal", False),
        (A, {"cages": [[0, 1]]}, "diagonal", True),
        (A, {"variant": "one of my own"}, "diagonal", True),
    ],
)
def test_what_a_row_declares_must_be_among_its_rules(puzzle, members, added, is_read, indent):
    text = json.dumps({"puzzle": puzzle, **members}, indent=indent)
    assert puzzles(text, rules=rules_named(added) if added else None) == [puzzle if is_read else BAD]


@pytest.mark.parametrize("kind", TABLE, ids=lambda kind: kind.name)
def test_a_column_of_rules_is_never_dropped(kind):
    table = delimited([("puzzle", "rules"), *[(A, "")] * 30, (A, f"@{kind.name} r1c1 r1c2")])
    assert puzzles(table) == [A] * 30 + [BAD]


KILLER_MAP = KILLER_TEXT[KILLER_TEXT.index("@cages") :]
FIRST_TOTAL = re.search(r"(?m)^\w+=", KILLER_MAP)[0]
AS_PEOPLE_TYPE = {
    "in brackets": (f"{A} (@diagonal)", [X]),
    "a remark in brackets": (f"{A} (@someone)", [A]),
    "under a title of their own": (lines(A, "Rules: @diagonal"), [A, BAD]),
    "a sign forgotten": (lines(CAGE, "cage 3 r2c1 r2c2"), [BAD]),
    "two maps with no gap": (KILLER_MAP * 2, [KILLER] * 2),
    "a map headed killer": (KILLER_MAP.replace("@cages", "@killer"), [KILLER]),
    "totals with a heading": (KILLER_MAP.replace(FIRST_TOTAL, f"Totals: {FIRST_TOTAL}", 1), [KILLER]),
    "totals with a comment": (KILLER_MAP.replace(FIRST_TOTAL, f"// totals\n{FIRST_TOTAL}", 1), [KILLER]),
    "a corner typed twice": (f"{A} @thermo r1c1-r1c2 r1c2-r2c2", [f"{A} @thermo r1c1 r1c2 r2c2"]),
    "commas in the last column": (lines("id,puzzle", f"1,{A} @cage 15 r1c2,r1c4"), [f"{A} {CAGE}"]),
    "more rules in a later column": (
        delimited([("puzzle", "puzzle_2"), (X, f"{X} {CAGE}")]),
        [f"{A} {CAGE} @diagonal"],
    ),
    "fewer rules in another column": (delimited([("plain", "puzzle", "like"), (A, X, B)]), [X]),
    "a column of regions": (delimited([("puzzle", "regions"), (A, MAP)]), [BAD]),
}


@pytest.mark.parametrize(("text", "expected"), AS_PEOPLE_TYPE.values(), ids=AS_PEOPLE_TYPE)
def test_no_rule_is_lost_however_it_is_typed(text, expected):
    assert [sorted(one.split(" @")) for one in puzzles(text)] == [sorted(one.split(" @")) for one in expected]


@pytest.mark.parametrize("title", ["1.", "Monday"])
def test_a_title_does_not_make_a_table_of_a_game_id(title):
    game_id = "9j:6_5_7b1a4_3c2a5g4c1c5_8c4i5c2_6c9c1g3a9c2_1a9b6_7_5,"
    game_id += "baaca_da_cab_b____ab_ab_a_bb_bfcaacbab_b_d_abaadc_aa___cbcd_"
    assert puzzles(lines([f"{title} {game_id}"] * 2)) == puzzles(game_id) * 2 != [BAD] * 2


def test_words_may_follow_a_link():
    link = sudokupad_link(records(X)[0].puzzle.givens, rules_named("diagonal"))
    assert puzzles(f"Monday: {link} by a setter") == [X]


def test_rules_in_a_column_of_their_own_are_not_left_out():
    assert "its '2' is ' @diagonal'" in records(f"{A}, @diagonal")[0].puzzle
