"""Public puzzle sets. They are other people's data, so these tests run only where SUDOKU_CORPORA names a copy."""

import os
import re
from pathlib import Path

import pytest

import sudoku
from tests import command, reference
from tests.logic.test_steps import check_steps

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
    assert command.sudoku("count", FOLDER / "tdoku-tests.txt").stdout.split() == expected


def test_no_diabolical_puzzle_is_easy_or_medium():
    grades = [row["grade"] for row in command.objects("rate", FOLDER / "exchange-diabolical.txt")]
    assert grades.count("hard") + grades.count("expert") == 2000


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("17-clue.txt", 8),
        ("top1465.txt", 1),
        ("exchange-diabolical.txt", 1),
        ("hardest-1106.txt", 1),
        ("kaggle-20k.csv", 40),
    ],
)
def test_no_step_is_unsound(name, step):
    for puzzle in puzzles(name)[::step]:
        solution = sudoku.to_string(sudoku.solve(puzzle).solution)
        assert reference.is_solution(puzzle, solution)
        check_steps(puzzle, solution, sudoku.explain(puzzle))
