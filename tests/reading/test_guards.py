"""A valid table is a table, nothing that could be a grid is passed over, and no question is weakened."""

import io
import json

import openpyxl
import pandas as pd
import pytest

from sudoku.grid import InputError
from sudoku.reading import InputFormat, Skipped
from sudoku.reading.leftovers import could_hold_grid
from sudoku.reading.text.waiting import MOST_HELD
from sudoku.variants.kinds import TABLE
from tests.reading.helpers import lines, nested, pairs, puzzles, records, rows
from tests.reading.layouts import delimited, sheet, written
from tests.samples import OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION

A, B, SA, SB = PUZZLE, OTHER, SOLUTION, OTHER_SOLUTION
BAD = "malformed"
UNREAD = B.replace(".", ":", 20).replace(".", "~")  # with two signs for a blank


@pytest.mark.parametrize(
    "text",
    [
        delimited([("Time\n(s)", "a", "b"), (1, A, SA)]),
        delimited([(*range(1, 10), "a", "b"), (*range(1, 10), A, SA)]),
        delimited([("[a]", "[b]"), (A, SA)]),
        delimited([("a", "b (c, d, e)"), (A, SA)], ";"),
        delimited([("a", "b"), (f"Solve {A}", f"It is {SA}")]),
        delimited([(lines(rows(A)), lines(rows(SA)))], "\t"),
        delimited([("puzzle", "solution", "note"), (A, SA, f"like\n{B},{SB},x")]),
    ],
)
def test_a_valid_table_is_a_table(text):
    assert pairs(text) == [(A, SA)]


@pytest.mark.parametrize(
    ("data", "format"),
    [
        (f"{A} {SA}", None),
        (f"{A},{SA}", InputFormat.LINES),
        (f"puzzle,prediction\n{A},{SA}", InputFormat.TEXT),
        (json.dumps([A, B]), None),
        (json.dumps({"easy": A, "hard": B}), None),
        (sheet(nested(A)), None),
    ],
    ids=lambda _: "",
)
def test_an_option_that_names_a_column_is_obeyed_or_is_an_error(data, format):
    with pytest.raises(InputError, match="column 'prediction'"):
        records(data, format=format, answer_column="prediction")


LEFTOVERS = {
    "other blanks": (lines(A, " ".join(B.replace(".", "o", 20))), [A, BAD]),
    "the end of a line": (lines(f"{A} {B.replace('.', ':')}"), [A, BAD]),
    "spaced cells after a grid": (lines([A] * 30, f"{A} {' '.join(B)}"), [A] * 31 + [BAD]),
    "after a game": (lines(f":0000:x:{A}::: {B.replace('.', 'o ')}"), [A, BAD]),
    "a comment that follows no grid": (lines(A, f"see also # {B}"), [A, BAD]),
    "rows in sentences": (lines(A, [f"Then comes {row}" for row in rows(B, " ", "o")]), [A, BAD]),
    "above a table": (lines(UNREAD, "id,puzzle", f"1,{A}"), [BAD, A]),
    "a surplus field": (lines("id,puzzle", f"1,{A}", f"2,{A},{B}"), [A, BAD]),
    "a surplus item": (json.dumps({"columns": ["puzzle"], "data": [[A], [A, B]]}), [A, BAD]),
    "a column with no name": (lines([f"{A},easy"] * 300, f"{A},{B}"), [A] * 300 + [BAD]),
    "a string in a collection": (json.dumps({"a": A, "b": B, "c": UNREAD}), [A, B, BAD]),
    "beside the grid of a field": (lines("id,puzzle", f"1,{A}", f"2,{A} {B.replace('.', ':')}"), [A, BAD]),
    "comments": (lines(f"# {B}", f"{A} # like {B}", f"// {B}"), [A]),
    "a named column": (lines("puzzle,note", f"{A},{B.replace('.', ':')}"), [A]),
}


@pytest.mark.parametrize("answers", [True, False])
@pytest.mark.parametrize(("text", "expected"), LEFTOVERS.values(), ids=LEFTOVERS)
def test_nothing_that_could_be_a_grid_is_passed_over(text, expected, answers):
    assert puzzles(text, answers=answers) == expected


def test_hashes_dates_and_rulers_could_not_be_grids():
    texts = ["9f86d081884c7d659a2feaa0c55ad015" * 3, "From 2026-01-02 03:04:05 to 2026-11-12 13:14:15, " * 2, "-" * 90]
    assert [could_hold_grid(text) for text in [*texts, A.replace(".", "~")]] == [False, False, False, True]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"id,solution\n1,{SA}", "no column holds the puzzles"),
        (json.dumps({"solution": SA}), "no column holds the puzzles"),
        (delimited([(*"abcdefghi", "y"), (*rows(A), SA)]), "could spell their puzzles"),
    ],
)
def test_answers_are_not_judged_as_puzzles(text, cause):
    with pytest.raises(InputError, match=cause):
        records(text)


@pytest.mark.parametrize("second", [[["id", "answer"], [1, SB]], nested(SB)], ids=["table", "cells"])
def test_answers_on_a_sheet_of_their_own_are_not_left_unchecked(second):
    book = openpyxl.load_workbook(io.BytesIO(sheet(nested(A))))
    answers = book.create_sheet("Solutions")
    for row in second:
        answers.append(row)
    with pytest.raises(InputError, match="the answers on the sheet 'Solutions'"):
        records(written(book.save))
    assert puzzles(written(book.save), answers=False)[0] == A


def test_answers_inside_a_list_that_are_not_checked_are_named():
    records(json.dumps({"puzzle": A, "tries": [{"answer": SB}]}), skipped=(skipped := Skipped()))
    assert "inside 'tries' were not checked" in skipped.remarks[0]


def test_full_grids_are_puzzles_where_nothing_else_could_be_or_an_option_says_so():
    assert puzzles(f"id,grid\n1,{SA}") == puzzles(f"id,solution\n1,{SA}", puzzle_column="solution") == [SA]
    assert puzzles(lines("Solutions", SA, SB)) == puzzles(lines("Solution", SA, "Solution", SB), of_answers=True)


ANSWERS = {
    "a key in any order": (lines(f"1. {A}", f"2. {B}", "Solutions", f"2. {SB}", f"1. {SA}"), [(A, SA), (B, SB)]),
    "a key after many": (
        lines([f"Puzzle {n}\n{A}" for n in range(1, 41)], "Solution 30", SA),
        [(A, SA if n == 30 else None) for n in range(1, 41)],
    ),
    "a key with no numbers": (lines(A, B, "Solutions", SA, SB), [(A, None), (B, None), (BAD, None), (BAD, None)]),
    "no such number": (lines("Puzzle 1", A, "Solution 2", SB), [(A, None), (BAD, None)]),
    "one number twice": (lines("Easy 1", A, "Hard 1", B, "Solution 1", SA), [(A, None), (B, None), (BAD, None)]),
    "a second answer": (lines(A, "Answer:", SA, "Its other answer:", SB), [(A, SA), (BAD, None)]),
    "before its puzzle": (lines("Solution:", SB, "Puzzle:", A), [(BAD, None), (A, None)]),
    "a label with no grid": (lines(A, "Solution:", "none was found", B), [(A, None), (B, None)]),
    "a verdict": (lines(B, B, A, "There is no solution", SB), [(B, None), (B, None), (A, None), (SB, None)]),
    "numbers with a letter or a point": (
        lines("Puzzle E1", A, "Puzzle 1.2", B, "Key", "1.2", SB, "E01", SA),
        [(A, SA), (B, SB)],
    ),
    "a key with a blank": (
        lines("1.", A, "2.", B, "Answers to all the puzzles in this book", "1.", "." + SA[1:], "2.", SA),
        [(A, "." + SA[1:]), (B, SA)],
    ),
    "each before its puzzle": (
        lines("solution:", SA, A, "solution:", SB, B),
        [(BAD, None), (A, None), (BAD, None), (B, None)],
    ),
    "a reply in JSON": (lines(A, "```json", json.dumps({"answer": SB}), "```", B), [(A, SB), (B, None)]),
    "a name in a program": (lines(f"puzzle = {nested(A)}", f"studentAnswer = {nested(SB)}"), [(A, SB)]),
    "a reply that repeats its puzzle": (delimited([("x", "y"), (A, f"{A}\ngives\n{SB}\nso\n{SB}")]), [(A, SB)]),
    "a header with a figure's word": (lines("puzzle,Answer second time", f"{A},{SB}"), [(A, SB)]),
    "a second table": (
        lines("|puzzle|answer|", "|---|---|", f"|{A}|{SA}|", "", "|n|reply|quiz|", "|---|---|---|", f"|1|{SA}|{B}|"),
        [(A, SA), (B, SA)],
    ),
    "a table under a heading": (
        lines("n,grid", f"1,{A}", "# Solutions", "n,grid", f"1,{SB}"),
        [(A, None), (BAD, None)],
    ),
    "in a collection": (json.dumps({"a": A, "b": B, "solution": SA}), [(A, None), (B, None), (BAD, None)]),
}


@pytest.mark.parametrize("chunk", [1 << 20, 50])
@pytest.mark.parametrize(("text", "expected"), ANSWERS.values(), ids=ANSWERS)
def test_an_answer_goes_to_its_own_puzzle_or_to_none(text, expected, chunk):
    assert pairs(text, chunk=chunk) == expected


@pytest.mark.parametrize("gap", [[], [""]])
def test_a_key_finds_puzzles_that_the_scanner_took(gap):
    many = [line for number in range(11, 111) for line in (f"Puzzle {number}", *rows(B if number == 70 else A), *gap)]
    found = pairs(lines(many, "Solutions", "70.", SB, "110.", SA))
    assert found == [(A, None)] * 59 + [(B, SB)] + [(A, None)] * 39 + [(A, SA)]


def test_a_key_past_the_limit_is_reported_but_an_answer_right_after_its_puzzle_is_not():
    many = [f"Puzzle {number}\n{A}" for number in range(5, 5 + MOST_HELD)]
    assert "a key is matched only within" in records(lines(many, "Solution 5", SA))[-1].puzzle
    assert set(pairs(lines(f"{text}\nSolution {n}\n{SA}" for n, text in enumerate(many, 5)))) == {(A, SA)}


@pytest.mark.parametrize(
    ("key", "value", "is_classic"),
    [
        ("variant", "Classic 9x9", True),
        ("variant", None, True),
        ("variant", "chaos construction", False),
        ("Variant ", "X", False),
        ("variant", {"name": "miracle"}, False),
        ("puzzle_type", "fortress", False),
        ("cages", {"a": [1, 2]}, False),
        ("type", "train", True),
        ("rules", "Normal rules apply. Digits along a thermometer rise.", False),
        ("rules", {"diagonal": False}, True),
        ("rules", "Normal sudoku rules apply.", True),
        ("rules", "", True),
        ("rules", "Not the usual rules", False),
        ("rules", "对角线", False),
        ("extra_rules", "Zorp the blick.", False),
        ("ruleset", ["standard", "fortress"], False),
        ("meta", {"rules": "Zorp the blick."}, False),
        ("meta", {"renban": [[0, 1]]}, False),
        ("meta", {"renban": [], "x": [1, 2], "stats": {"sum": 45}}, True),
        ("shapes", [{"kind": "Zipper Line"}], False),
        ("shapes", [[{"cells": [0, 1], "sum": 3}]], False),
        ("shapes", '[{"type": "arrow"}]', False),
        ("palindromes", [[0, 1]], False),
        ("steps", [{"type": "naked pair", "cells": ["r1c1"], "candidates": [1, 2]}], True),
        ("note", "@anti-knight", False),
        ("author", "@someone", True),
        ("metadata", '{"variant": "diagonal"}', False),
        ("history", [{"variant": "killer"}], False),
        ("category", "killer", False),
        ("category", "newspaper", True),
        ("tags", ["daily", "anti-knight"], False),
    ],
)
def test_a_variant_key_passes_only_if_it_is_known_to_be_classic(key, value, is_classic):
    text = json.dumps({"puzzle": A, key: value})
    assert puzzles(text) == [A if is_classic else BAD]
    assert puzzles(text, rules=()) == [A]


@pytest.mark.parametrize("kind", TABLE, ids=lambda kind: kind.name)
def test_an_object_that_names_any_kind_of_rule_is_not_passed_over(kind):
    for name in filter(None, (kind.name, kind.fpuzzles, kind.iss)):
        assert puzzles(json.dumps({"puzzle": A, "things": [{"type": name, "at": [0, 1]}]})) == [BAD]


def as_frame(table):
    return pd.DataFrame(table, dtype=object)


TABLE_WRITERS = {
    "csv": lambda table: as_frame(table).to_csv(),
    "json lines": lambda table: lines(map(json.dumps, table)),
    "parquet": lambda table: written(as_frame(table).to_parquet),
    "wrapped": lambda table: json.dumps({"puzzles": table}),
} | {
    orient: lambda table, orient=orient: as_frame(table).to_json(orient=orient)
    for orient in ("records", "columns", "index", "split", "table")
}


@pytest.mark.parametrize("write", TABLE_WRITERS.values(), ids=TABLE_WRITERS)
@pytest.mark.parametrize(
    ("key", "classic", "variant"),
    [("rules", "Classic", "Zorp"), ("cages", [], [[0, 1]]), ("things", [], [{"type": "thermo"}])],
    ids=lambda value: str(value)[:8],
)
def test_one_row_s_variant_is_found_and_costs_no_other_row_its_verdict(write, key, classic, variant):
    table = [{"puzzle": A, key: variant if number == 230 else classic} for number in range(250)]
    assert puzzles(write(table)) == [A] * 230 + [BAD] + [A] * 19


def test_the_scanner_does_not_take_a_middle_dot_for_a_point():
    text = lines(",".join(f"c{cell}" for cell in range(81)), [",".join(A).replace(".", "")] * 40)
    assert puzzles(text + ",".join(A).replace(".", "").replace("8", "8·0", 1))[-1] == BAD


def test_a_heading_is_counted_as_skipped():
    records(lines("Puzzle 1", A, "Solutions", "Solution 1", SA), skipped=(skipped := Skipped()))
    assert skipped.first == [1, 3]
