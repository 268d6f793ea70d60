"""Variants as people share them. They are other people's, so these tests run only where SUDOKU_CORPORA names a copy."""

import json
import os
from pathlib import Path

import pytest

from sudoku.grid import PuzzleError, cells_from_string
from sudoku.variants.formats import read_variant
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
            link = sudokupad_link(variant.givens, variant.rules)
        except PuzzleError as error:
            assert any(f"cannot hold @{rule.kind}" in str(error) for rule in variant.rules)
            continue
        linked += 1
        read_back = read_variant(link)
        assert (read_back.givens, meaning(read_back.rules)) == (variant.givens, meaning(variant.rules)), puzzle["name"]
        if puzzle["solution"]:
            assert broken_rules(cells_from_string(puzzle["solution"]), read_back.rules) == [], puzzle["name"]
    assert linked == 268
