"""Solving the public variants. They are other people's, so this runs only where SUDOKU_CORPORA names a copy."""

import json
import os
from pathlib import Path

import pytest

from sudoku.engine.solving.variant import find_solutions
from sudoku.grid import cells_to_string
from sudoku.puzzle import Puzzle
from sudoku.variants.formats import read_variant
from sudoku.variants.judge import broken_rules

pytestmark = pytest.mark.skipif("SUDOKU_CORPORA" not in os.environ, reason="SUDOKU_CORPORA is not set")


def test_every_variant_has_its_count_and_its_solution_within_the_default_budget():
    lines = Path(os.environ["SUDOKU_CORPORA"], "variants.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 293
    for puzzle in map(json.loads, lines):
        variant = read_variant(puzzle["input"])
        outcome = find_solutions(Puzzle(variant.givens).starting_masks, variant.rules, limit=0)
        assert (outcome.found, outcome.undecided) == (puzzle["count"], False), puzzle["name"]
        assert all(broken_rules(solution, variant.rules) == [] for solution in outcome.solutions), puzzle["name"]
        if puzzle["solution"]:
            assert puzzle["solution"] in map(cells_to_string, outcome.solutions), puzzle["name"]
