import random

import pytest

import sudoku
from sudoku.engine.checking import misfits
from tests import reference
from tests.mistakes import left_out, misguessed, mistyped
from tests.samples import BOXED, EMPTY, MULTIPLE, PUZZLE, SOLUTION, UNSOLVABLE, cell_index, changed, samples, table

NAMES = [f"r{row}c{column}" for row in range(1, 10) for column in range(1, 10)]


@pytest.mark.parametrize("case", table("typos.tsv"), ids=lambda case: case["cell"])
def test_the_repairs_are_exactly_the_digit_changes_that_make_a_proper_puzzle(case):
    typed, result = case["typed"], sudoku.validate(case["typed"])
    changes = [(name, digit) for name in NAMES if typed[cell_index(name)] != "." for digit in range(1, 10)]
    proper = {(name, digit) for name, digit in changes if reference.status(changed(typed, **{name: digit})) == "unique"}
    assert set(result.repairs) == proper
    assert (case["cell"], int(case["right digit"])) in proper
    assert all(reference.status(changed(typed, **dict(slip.changes))) == "unique" for slip in result.slips)


@pytest.mark.parametrize(
    ("slip", "kind", "words"),
    [
        ({"r1c3": 0, "r1c2": 4}, "moved", "move the 4 in r1c2 to r1c3"),
        ({"r1c9": 0, "r2c1": 8}, "moved", "move the 8 in r2c1 to r1c9"),
        ({"r4c1": 4, "r4c2": 5}, "swapped", "swap the 4 in r4c1 with the 5 in r4c2"),
        ({"r1c2": 8}, "extra", "remove the 8 in r1c2"),
    ],
)
def test_other_copying_slips_are_undone(slip, kind, words):
    typed = changed(PUZZLE, **slip)
    undone = {changed(typed, **dict(found.changes)): found for found in sudoku.validate(typed).slips}
    assert (undone[PUZZLE].kind, undone[PUZZLE].message) == (kind, words)


def test_a_slip_that_restores_symmetry_is_likeliest():
    result = sudoku.solve(changed(BOXED, r1c2=2))
    assert len(result.slips) > 1
    assert result.slips[0].message == "remove the 2 in r1c2"
    assert result.solution is None
    assert "suggestion: remove" in result.message


def test_a_suggestion_says_what_it_assumes():
    assert sudoku.validate(changed(BOXED, r1c8=2)).notes[1:] == (
        "suggestion: change the 2 in r1c8 to 3, if this is the printed puzzle miscopied",
        "to check your own entries, use --answer",
        "a variant needs its rules (see --rules)",
    )


def blames(result, cells):
    return any(cell_index(change.cell) in cells for change in result.slips[0].changes)


def test_a_typo_stays_found_and_a_wrong_guess_is_sent_to_answer():
    rng, puzzles = random.Random(1), samples("hard")
    typos = [(sudoku.validate(grid), cells) for grid, cells in (mistyped(puzzle, rng) for puzzle in puzzles)]
    typos = [(result, cells) for result, cells in typos if result.status in ("conflict", "unsolvable")]
    assert all(cells <= {cell_index(slip.changes[0].cell) for slip in result.slips} for result, cells in typos)
    assert sum(blames(result, cells) for result, cells in typos) > 0.75 * len(typos) > 25
    guesses = [(sudoku.validate(grid), cells) for grid, cells in (misguessed(puzzle, rng) for puzzle in puzzles)]
    assert all("--answer" in result.message for result, _ in guesses)
    assert sum(not blames(result, cells) for result, cells in guesses if result.slips) <= 2


def test_among_spare_givens_a_typo_is_mended_before_it_is_removed():
    puzzle = SOLUTION[:9] + PUZZLE[9:]
    assert sudoku.validate(changed(puzzle, r1c2=2)).slips[0].message == "change the 2 in r1c2 to 7"


def test_a_missing_given_is_named_where_the_pattern_shows_it():
    message = sudoku.validate(changed(BOXED, r3c2=0)).message
    assert "most likely in r3c2, which would make the pattern symmetric" in message
    assert "most likely" not in sudoku.validate(MULTIPLE).message


def test_direct_reasons():
    assert "r1c1 has no candidate" in sudoku.validate(UNSOLVABLE).message
    homeless = sudoku.validate(changed(EMPTY, r2c4=1, r3c7=1, r4c1=1, r7c2=1, r1c3=2))
    assert "1 has no place in box 1" in homeless.message
    assert "r1c1" in homeless.marked


def test_several_solutions_are_marked_where_they_differ():
    result = sudoku.solve(MULTIPLE)
    differing = (result.solution != result.other_solution).ravel().nonzero()[0].tolist()
    assert [cell_index(name) for name in result.marked] == differing != []
    assert "left out" in result.message
    assert "left out" in sudoku.validate(MULTIPLE).message


def test_a_right_attempt_is_told_how_much_is_left():
    result = sudoku.validate(PUZZLE, changed(PUZZLE, r1c2=7))
    assert (result.status, result.wrong_cells) == ("unique", ())
    assert f"{PUZZLE.count('.') - 1} cells left" in result.message
    assert "complete" in sudoku.validate(PUZZLE, SOLUTION).message
    assert f"{PUZZLE.count('.')} cells left" in sudoku.validate(PUZZLE, EMPTY).message


def test_a_wrong_attempt_names_cells_but_not_their_digits():
    result = sudoku.validate(PUZZLE, changed(PUZZLE, r1c1=9, r1c2=3, r1c4=2))
    assert (result.status, result.wrong_cells, result.solution) == ("wrong", ("r1c1", "r1c2"), None)
    assert result.message == "the answer does not fit in r1c2; the given 1 in r1c1 was changed to 9"


def test_any_valid_completion_is_right_and_a_slip_in_one_is_found():
    for solution in reference.solutions(MULTIPLE, 15):
        assert sudoku.validate(MULTIPLE, solution).wrong_cells == ()
        assert sudoku.validate(MULTIPLE, solution[:40] + MULTIPLE[40:]).wrong_cells == ()
        assert sudoku.validate(MULTIPLE, changed(solution, r1c2=int(solution[1]) % 9 + 1)).wrong_cells == ("r1c2",)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("most_compared", [1, misfits.MOST_COMPARED])
def test_without_its_wrong_cells_an_answer_fits_and_with_any_of_them_it_does_not(seed, most_compared, monkeypatch):
    monkeypatch.setattr(misfits, "MOST_COMPARED", most_compared)
    rng = random.Random(seed)
    answer = [rng.choice("123456789") if given == "." else given for given in MULTIPLE]
    wrong = [cell_index(name) for name in sudoku.validate(MULTIPLE, "".join(answer)).wrong_cells]

    def without(cells):
        return "".join("." if cell in cells else digit for cell, digit in enumerate(answer))

    assert wrong
    assert reference.solutions(without(wrong), 1)
    assert not any(reference.solutions(without(set(wrong) - {cell}), 1) for cell in wrong)


@pytest.mark.parametrize("seed", range(10))
def test_an_answer_is_compared_with_the_nearest_solution(seed):
    rng, solutions = random.Random(seed), reference.solutions(MULTIPLE, 1000)
    assert 2 < len(solutions) < 1000
    answer = "".join(rng.choice("123456789.") if rng.random() < 0.4 else digit for digit in rng.choice(solutions))
    fewest = min(sum(mine not in (".", theirs) for mine, theirs in zip(answer, one, strict=True)) for one in solutions)
    assert len(sudoku.validate(MULTIPLE, answer).wrong_cells) == fewest


@pytest.mark.parametrize("most_compared", [1, misfits.MOST_COMPARED])
def test_a_wrong_digit_that_clashes_little_does_not_shut_out_right_ones(most_compared, monkeypatch):
    monkeypatch.setattr(misfits, "MOST_COMPARED", most_compared)
    puzzle = ".......9.3...59...8.......5.1....54.2...64..1.6...........12..9..1.4.63...8..6..."
    answer = "176428993314659184849173265913787546285964371467531928238712859391845632528796497"
    assert len(sudoku.validate(puzzle, answer).wrong_cells) == 10


def test_an_answer_of_nines_to_the_empty_grid_has_nine_cells_right():
    assert len(sudoku.validate(EMPTY, "9" * 81).wrong_cells) == 81 - 9


@pytest.mark.parametrize("symmetry", ["none", "rotate180"])
def test_a_typo_that_leaves_several_solutions_is_told_from_a_missing_given(symmetry):
    rng, puzzles = random.Random(1), list(map(sudoku.to_string, sudoku.generate(150, symmetry=symmetry, seed=1)))
    typos = [(grid, sudoku.validate(grid), cells) for grid, cells in (mistyped(puzzle, rng) for puzzle in puzzles)]
    advised = [(grid, result, cells) for grid, result, cells in typos if result.status == "multiple" and result.slips]
    assert len(advised) > 8
    for grid, result, cells in advised:
        assert cells <= {cell_index(repair.cell) for repair in result.repairs}
        assert f"suggestion: {result.slips[0].message}" in result.message
        assert reference.status(changed(grid, **dict(result.slips[0].changes))) == "unique"
    assert sum(bool(sudoku.validate(left_out(puzzle, rng)[0]).slips) for puzzle in puzzles) <= 2
