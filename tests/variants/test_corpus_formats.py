"""Variants as people share them. They are other people's, so these tests run only where SUDOKU_CORPORA names a copy."""

import json
import os
import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

import pytest

from sudoku.grid import PuzzleError, cells_from_string
from sudoku.variants.formats import lzstring, read_variant
from sudoku.variants.formats.sudokupad import sudokupad_link
from sudoku.variants.formats.text import read_rules, rules_as_text
from sudoku.variants.judge import broken_rules
from sudoku.variants.rule import DRAWINGS
from tests.variants.examples import meaning

FOLDER = Path(os.environ.get("SUDOKU_CORPORA", ""))
pytestmark = pytest.mark.skipif("SUDOKU_CORPORA" not in os.environ, reason="SUDOKU_CORPORA is not set")


def puzzles(name):
    return [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]


@pytest.mark.parametrize("column", ["input", "iss"])
def test_every_variant_is_read_and_its_solution_keeps_its_rules(column):
    corpus = puzzles("variants.jsonl")
    assert len(corpus) == 293
    for puzzle in corpus:
        variant = read_variant(puzzle[column])
        assert read_rules(rules_as_text(variant.rules)) == variant.rules, puzzle["name"]
        if puzzle["solution"]:
            solution = cells_from_string(puzzle["solution"])
            assert broken_rules(solution, variant.rules) == [], puzzle["name"]
            assert all(given in (0, digit) for given, digit in zip(variant.givens, solution, strict=True))


def test_what_must_be_refused_is_refused_or_has_drawings():
    refused = drawn = 0
    for puzzle in puzzles("variants-refused.jsonl"):
        try:
            variant = read_variant(puzzle["input"])
        except PuzzleError:
            refused += 1
        else:
            assert DRAWINGS in variant.rules, puzzle["name"]
            drawn += 1
    assert (refused, drawn) == (15, 5)


def test_every_link_that_is_written_is_the_same_puzzle():
    linked = 0
    for puzzle in puzzles("variants.jsonl"):
        variant = read_variant(puzzle["input"])
        try:
            link = sudokupad_link(variant.givens, variant.rules, variant.blurb)
        except PuzzleError as error:
            assert any(f"cannot hold @{rule.kind}" in str(error) for rule in variant.rules)
            continue
        linked += 1
        read_back = read_variant(link)
        assert (read_back.givens, meaning(read_back.rules)) == (variant.givens, meaning(variant.rules)), puzzle["name"]
        assert [text.strip() for text in read_back.blurb[:3]] == [text.strip() for text in variant.blurb[:3]]
        if puzzle["solution"]:
            assert broken_rules(cells_from_string(puzzle["solution"]), read_back.rules) == [], puzzle["name"]
    assert linked == 268


def sudokumaker_samples():
    """Each link, its JSON, and the digits that it stores."""
    for sample in puzzles("sudokumaker.jsonl"):
        document = json.loads(lzstring.decompress(unquote(sample["link"].partition("=")[2]).replace("-", "/")))
        yield sample, document, bytes(cell.get("value", 0) for cell in document["puzzle"]["cells"])


def test_every_sudokumaker_link_keeps_its_stored_solution_or_is_refused_by_name():
    outcomes = Counter()
    for sample, _, solution in sudokumaker_samples():
        try:
            variant = read_variant(sample["link"])
        except PuzzleError as error:
            outcomes[re.search("size|JavaScript|global entropy|overrideNegative", str(error))[0]] += 1
            continue
        outcomes["checked" if sample["stores_solution"] else "read"] += 1
        if sample["stores_solution"]:
            assert (0 in solution, broken_rules(solution, variant.rules)) == (False, []), sample["path"]
            assert all(given in (0, digit) for given, digit in zip(variant.givens, solution, strict=True))
    assert outcomes == {
        "checked": 74,
        "read": 2,
        "size": 42,
        "JavaScript": 60,
        "global entropy": 7,
        "overrideNegative": 1,
    }


def test_the_other_constraints_of_a_refused_sudokumaker_link_keep_its_solution_too():
    checked = 0
    for sample, document, solution in sudokumaker_samples():
        for constraint in document["puzzle"]["constraints"]:
            is_loop = constraint["type"] == 406 and any(line[0] == line[-1] for line in constraint["lines"])
            constraint["disabled"] = constraint.get("disabled") or constraint["type"] in (16, 504, 1000) or is_loop
            if constraint["type"] in (200, 201):
                constraint["negative"] = []
        if sample["stores_solution"] and "type" not in document["puzzle"]:
            assert broken_rules(solution, read_variant(json.dumps(document)).rules) == [], sample["path"]
            checked += 1
    assert checked == 137
