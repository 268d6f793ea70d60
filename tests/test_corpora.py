"""Public puzzle sets. They are other people's data, so these tests run only where SUDOKU_CORPORA names a copy."""

import os
import re
from pathlib import Path

import pytest

import sudoku
from tests import command, reference
from tests.logic.checks import check_steps
from tests.samples import table

FOLDER = Path(os.environ.get("SUDOKU_CORPORA", ""))
pytestmark = pytest.mark.skipif("SUDOKU_CORPORA" not in os.environ, reason="SUDOKU_CORPORA is not set")

SIZES = {
    "kaggle-20k.csv": 20_000,
    "17-clue.txt": 49_158,
    "top1465.txt": 1465,
    "hardest-11plus.txt": 48_766,
    "hardest-1106.txt": 375,
    "multi-solution.txt": 10_000,
    "exchange-diabolical.txt": 2000,
}


def puzzles(name):
    found = re.findall(r"^(?:\w{12} )?([0-9.]{81})", (FOLDER / name).read_text(), re.MULTILINE)
    return [puzzle.replace("0", ".") for puzzle in found]


@pytest.mark.parametrize("name", SIZES)
def test_every_puzzle_gets_its_status_and_a_true_solution(name):
    lines = command.sudoku("batch", FOLDER / name).stdout.splitlines()
    assert len(lines) == SIZES[name]
    assert {line[81:] for line in lines} == {" multiple" if "multi" in name else ""}
    assert all(reference.is_solution(puzzle, line[:81]) for puzzle, line in zip(puzzles(name), lines, strict=True))


def test_exact_counts():
    expected = [line.split(":")[1] for line in (FOLDER / "tdoku-tests.txt").read_text().split()]
    assert len(expected) == 43
    assert command.sudoku("count", FOLDER / "tdoku-tests.txt").stdout.split() == expected


def test_titled_grids():
    assert [len(line) for line in command.sudoku("batch", FOLDER / "euler96.txt").stdout.splitlines()] == [81] * 50


def test_no_diabolical_puzzle_is_easy_or_medium():
    grades = [row["grade"] for row in command.objects("rate", FOLDER / "exchange-diabolical.txt")]
    assert grades.count("hard") + grades.count("expert") == 2000


@pytest.mark.parametrize(("name", "step"), [("rated-top1465.tsv", 1), ("rated-hardest.tsv", 10)])
def test_scores_are_sudoku_explainers(name, step):
    cases = table(FOLDER / name)[::step]
    scores = sudoku.rate_many([case["puzzle"] for case in cases]).scores
    errors = abs(scores - [float(case["er"]) for case in cases])
    assert (errors < 0.05).mean() >= (0.92 if step == 1 else 0.5)
    assert (errors < 0.25).mean() >= (0.99 if step == 1 else 0.85)


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("17-clue.txt", 8),
        ("top1465.txt", 1),
        ("exchange-diabolical.txt", 1),
        ("hardest-1106.txt", 15),
        ("kaggle-20k.csv", 40),
    ],
)
def test_no_step_is_unsound_and_none_is_revealed(name, step):
    for puzzle in puzzles(name)[::step]:
        solution, steps = sudoku.to_string(sudoku.solve(puzzle).solution), sudoku.explain(puzzle)
        assert reference.is_solution(puzzle, solution)
        check_steps(puzzle, solution, steps)
        assert "reveal" not in {step.technique for step in steps}


# The codes of HoDoKu's tests, for the techniques that have a name here.
HODOKU = {
    "hidden single": "0000 0002",
    "naked single": "0003",
    "pointing": "0100",
    "box/line reduction": "0101",
    "naked pair": "0110 0200",
    "naked triple": "0111 0201",
    "naked quad": "0202",
    "hidden pair": "0210",
    "hidden triple": "0211",
    "hidden quad": "0212",
    "X-wing": "0300",
    "swordfish": "0301",
    "jellyfish": "0302",
    "finned X-wing": "0310 0320",
    "finned swordfish": "0311 0321",
    "finned jellyfish": "0312 0322",
    "skyscraper": "0400",
    "two-string kite": "0401 0404",
    "empty rectangle": "0402 0405",
    "turbot fish": "0403",
    "unique rectangle": "0600 0601 0602 0603 0604 0605",
    "hidden rectangle": "0606",
    "avoidable rectangle": "0607 0608",
    "simple colouring": "0500 0501",
    "remote pair": "0703",
    "Sue de Coq": "1101",
    "ALS-XZ": "0901",
    "ALS-XY-wing": "0902",
    "ALS chain": "0903",
    "death blossom": "0904",
    "continuous loop": "0706 0709",
    "grouped chain": "0710 0711",
    "BUG": "0610",
    "X-chain": "0701",
    "XY-chain": "0702 0703",
    "alternating inference chain": "0707 0708",
    "XY-wing": "0800",
    "XYZ-wing": "0801",
    "W-wing": "0803",
}
# By what they remove: one grouped loop, of which ALS chains give two removals.
KNOWN_MISSES = {"continuous loop": ["291 314 649"]}


def hodoku_lines():
    return [line for line in (FOLDER / "hodoku-library.txt").read_text().splitlines() if line.startswith(":")]


def test_every_hodoku_line_reads():
    statuses = [row["status"] for row in command.objects("batch", FOLDER / "hodoku-library.txt")]
    assert statuses == ["unique"] * len(hodoku_lines())


@pytest.mark.parametrize("technique", HODOKU)
def test_hodokus_own_examples_are_found(technique):
    """HoDoKu joins dual and siamese patterns into one step, so several of ours may make up one of its own."""
    lines = [line for line in hodoku_lines() if line[1:5] in HODOKU[technique].split()]
    missed = []
    assert lines
    for line in lines:
        _, code, _, _, _, removed, placed, *_ = line.split(":")
        has_sets = technique == "grouped chain" and code[4:] in ("-3", "-4")
        steps = sudoku.explain(line, technique="ALS chain" if has_sets else technique)
        found = {change for step in steps for change in (*step.removed, step.placed) if change}
        # To place a digit is to remove the cell's other candidates.
        found |= {(s.placed.cell, d) for s in steps if s.placed for d in s.candidates[s.placed.cell]}
        expected = {(f"r{row}c{column}", int(digit)) for digit, row, column in f"{removed} {placed}".split()}
        if steps if code.endswith("-x") else not expected <= found:
            missed.append(line)
    assert [line.split(":")[5] for line in missed] == KNOWN_MISSES.get(technique, [])
