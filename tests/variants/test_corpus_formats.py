"""Variants as people share them. They are other people's, so these tests run only where SUDOKU_CORPORA names a copy."""

import json
import os
from pathlib import Path

import pytest

from sudoku.grid import PuzzleError, cells_from_string
from sudoku.variants.formats import read_variant
from sudoku.variants.formats.text import read_rules, rules_as_text
from sudoku.variants.judge import broken_rules
from sudoku.variants.rule import DRAWINGS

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
