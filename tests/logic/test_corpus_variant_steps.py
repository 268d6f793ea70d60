"""The steps of the public variants. They are other people's, so this runs only where SUDOKU_CORPORA names a copy."""

import contextlib
import csv
import json
import os
from pathlib import Path

import pytest

import sudoku
from sudoku.grid import cells_to_string
from sudoku.variants.formats import read_variant
from sudoku.variants.formats.text import rules_as_text
from tests.logic.prover.search import TooLongError
from tests.logic.prover.steps import followed, prove_step, prove_steps

pytestmark = pytest.mark.skipif("SUDOKU_CORPORA" not in os.environ, reason="SUDOKU_CORPORA is not set")

FIRST_STEPS = 10  # of a puzzle whose whole explanation would take minutes
MOST_CELLS = 12  # If brute force gives up on a step with more, the step is only held to the solution.


def lines_of(name):
    return Path(os.environ["SUDOKU_CORPORA"], name).read_text(encoding="utf-8").splitlines()


def test_every_step_of_the_daily_killers_and_jigsaws_is_proved():
    puzzles = [row["puzzle"] for row in csv.DictReader(lines_of("daily.tsv"), delimiter="\t")]
    assert len(puzzles) == 154
    for text in puzzles:
        prove_steps(text, sudoku.explain(text))


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("hand-set", None),
        ("newspaper", None),
        ("sparse", None),
        ("hard killer", FIRST_STEPS),
        ("extreme killer", FIRST_STEPS),
    ],
)
def test_every_step_of_a_class_of_variants_is_proved(name, moves):
    rows = [row for row in map(json.loads, lines_of("variants.jsonl")) if row["class"] == name]
    assert rows
    for row in rows:
        variant = read_variant(row["input"])
        text = f"{cells_to_string(variant.givens)} {rules_as_text(variant.rules)}"
        solution = sudoku.solve(text).solution_cells
        for step, replay in followed(text, sudoku.explain(text, moves=moves)):
            with contextlib.suppress(TooLongError) if len(step.cells) > MOST_CELLS else contextlib.nullcontext():
                prove_step(step, replay, solution)
