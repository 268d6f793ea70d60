import pytest
from sudoku.logic.techniques import TECHNIQUES

import sudoku
from tests import reference
from tests.samples import ROOT, SOLUTION, cell_index, changed, listed

ORDER = [technique.name for technique in TECHNIQUES] + ["reveal"]


def check_steps(puzzle, solution, steps):
    """No step places a false digit or removes a true one, and together they fill the grid."""
    for step in steps:
        assert bool(step.placed) != bool(step.removed)
        assert all(solution[cell_index(cell)] != str(digit) for cell, digit in step.removed)
    placed = [step.placed for step in steps if step.placed]
    assert len(placed) == puzzle.count(".")
    assert changed(puzzle, **dict(placed)) == solution


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert"])
def test_steps_are_sound_and_agree_with_the_rating(grade):
    for puzzle in listed(ROOT / "puzzles" / f"{grade}.txt"):
        steps, rating = sudoku.explain(puzzle), sudoku.rate(puzzle)
        check_steps(puzzle, reference.solutions(puzzle, 1)[0], steps)
        assert rating.grade == grade
        assert max((step.technique for step in steps), key=ORDER.index) == (rating.technique or "reveal")


def test_a_limit_counts_placed_digits():
    puzzle = listed(ROOT / "puzzles" / "hard.txt")[0]
    whole = sudoku.explain(puzzle)
    for digits in (1, 30, 45):
        steps = sudoku.explain(puzzle, digits)
        assert steps == whole[: len(steps)]
        assert steps[-1].placed
        assert sum(bool(step.placed) for step in steps) == digits


def test_a_hint_leaves_out_what_does_not_lead_to_its_digit(monkeypatch):
    puzzle = ".497.5.2.531982467.72.4.95.214698735785231694963457182.97.2.54..5..7.21..2.5...7."
    hint = sudoku.explain(puzzle, 1)
    assert [step.technique for step in hint] == ["pointing", "pointing", "XY-wing", "hidden single"]
    assert hint[2].candidates["r7c1"] == [1, 3]
    monkeypatch.setattr("sudoku.logic.steps._without_detours", lambda board, moves: moves)
    assert len(sudoku.explain(puzzle, 1)) > len(hint)


def test_a_revealed_cell_is_labelled():
    steps = sudoku.explain(listed(ROOT / "puzzles" / "expert.txt")[0])
    assert "no technique applies" in next(step.message for step in steps if step.technique == "reveal")


def test_a_full_grid_needs_nothing():
    assert (sudoku.explain(SOLUTION), sudoku.rate(SOLUTION)) == ([], ("easy", None))
