"""Pencil marks: in, out, and as one's own attempt."""

import random

import numpy as np
import pytest

import sudoku
from sudoku.explaining.definitions import DEFINITIONS
from tests import command, reference
from tests.logic.checks import check_steps, starting_candidates
from tests.reading.helpers import lines, puzzles
from tests.samples import BOXED, CASES, PUZZLE, SOLUTION, cell_index, changed, samples, shuffled, table

LAYOUTS = {
    "sukaku": lambda groups: "".join(d if d in group else "." for group in groups for d in "123456789"),
    "one line": " ".join,
    "bracketed": lambda groups: "".join(group if len(group) == 1 else f"[{group}]" for group in groups),
    "nine rows": lambda groups: lines("  ".join(groups[start : start + 9]) for start in range(0, 81, 9)),
    "array": lambda groups: np.array([[d in group for d in "123456789"] for group in groups]).reshape(9, 9, 9),
}
as_line = LAYOUTS["sukaku"]


def random_groups(rng):
    """Marks around a solution, from tight to loose, now and then with a true candidate rubbed out."""
    solution, share = shuffled(SOLUTION, rng), rng.choice([0.2, 0.35, 0.45])
    groups = ["".join(d for d in "123456789" if d == digit or rng.random() < share) for digit in solution]
    if rng.random() < 0.4:
        cell = max(range(81), key=lambda cell: len(groups[cell]))
        groups[cell] = groups[cell].replace(solution[cell], "")
    return groups


def test_verdicts_within_random_marks_are_the_references():
    rng, cases = random.Random(1), []
    for groups in (random_groups(rng) for _ in range(80)):
        if not reference.has_conflict([group if len(group) == 1 else "." for group in groups]):
            cases.append((groups, reference.solutions_within(groups, 30)))
    assert {min(len(solutions), 2) for _, solutions in cases} == {0, 1, 2}
    together = sudoku.solve_many([item for groups, _ in cases for item in (as_line(groups), PUZZLE)])
    assert set(sudoku.to_strings(together.solutions[1::2])) == {SOLUTION}
    for (groups, solutions), batched in zip(cases, together[::2], strict=True):
        marks = rng.choice(list(LAYOUTS.values()))(groups)
        status = ("unsolvable", "unique", "multiple")[min(len(solutions), 2)]
        assert sudoku.solve(marks).status == sudoku.validate(marks).status == batched.status == status
        assert sudoku.count(marks, 30) == len(solutions)
        if len(solutions) < 30:
            assert sorted(map(sudoku.to_string, sudoku.solutions(marks))) == sorted(solutions)


@pytest.mark.parametrize("case", table("marks.tsv"), ids=lambda case: case["file"])
def test_each_sample_file(case):
    (row,) = command.objects("batch", CASES / "marks" / case["file"])
    assert (row["status"], row["solution"] or "-", len(row["marks"])) == (case["status"], case["solution"], 729)


def test_sparse_sukaku():
    cases = table("sukaku.tsv")
    rows = command.objects("batch", stdin=lines(case["marks"] for case in cases))
    assert [(row["marks"], row["status"]) for row in rows] == [(case["marks"], case["status"]) for case in cases]
    assert all(
        row["solution"] == case["solution"] for row, case in zip(rows, cases, strict=True) if row["status"] == "unique"
    )


@pytest.mark.parametrize("name", ["solve", "validate", "count", "rate"])
@pytest.mark.parametrize("format", ["csv", "json"])
def test_marks_survive_a_table(name, format):
    marks = puzzles((CASES / "marks" / "forum-grid.txt").read_text())
    assert puzzles(command.sudoku(name, marks[0], "-f", format).stdout) == marks


@pytest.mark.parametrize("name", ["canonical", "dedupe", "shuffle", "minimize", "print"])
def test_a_command_that_cannot_honour_marks_says_so(name, tmp_path):
    done = command.sudoku(name, "puzzles/marks.txt", *["-o", tmp_path / "x.pdf"] * (name == "print"))
    assert (done.returncode, f"{name} cannot use pencil marks" in done.stderr) == (2, True)


def marks_after(puzzle, digits):
    return "\n".join(command.sudoku("explain", puzzle, "--steps", digits, "--marks").stdout.splitlines()[-13:])


def test_the_starting_candidates_read_back():
    (marks,) = puzzles(marks_after(BOXED, 0))
    assert {(cell, digit) for cell, digit in starting_candidates(BOXED) if marks[9 * cell + digit - 1] == "."} == set()
    assert 729 - marks.count(".") == len(starting_candidates(BOXED)) + 81 - BOXED.count(".")


def test_an_explanation_goes_on_from_ones_own_marks_and_repeats_nothing():
    puzzle = samples("expert")[0]
    whole = sudoku.explain(puzzle)
    first = next(index for index, step in enumerate(whole) if step.removed)
    stop = next(index for index, step in enumerate(whole) if step.placed and index > first) + 1
    attempt = marks_after(puzzle, sum(bool(step.placed) for step in whole[:stop]))
    rest = sudoku.explain(puzzle, answer=attempt)
    done = {change for step in whole[:stop] for change in (*step.removed, step.placed) if change}
    assert not done & {change for step in rest for change in (*step.removed, step.placed)}
    assert "right so far" in sudoku.validate(puzzle, attempt).message


def test_an_explanation_goes_on_from_ones_own_entries():
    attempt = SOLUTION[:30] + PUZZLE[30:]
    check_steps(attempt, SOLUTION, sudoku.explain(PUZZLE, answer=SOLUTION[:30] + "." * 51))


def test_a_mistake_is_named_by_its_cell_alone():
    groups = [digit.replace(".", "123456789") for digit in PUZZLE]
    groups[cell_index("r1c2")] = "39"
    for attempt, message in [
        (changed(PUZZLE, r1c2=3), "the answer does not fit in r1c2"),
        (as_line(groups), "the right digit is missing from the pencil marks in r1c2"),
    ]:
        for name in ("explain", "validate"):
            done = command.sudoku(name, PUZZLE, "--answer", attempt)
            assert (done.returncode, done.stdout) == (1, f"wrong - {message}\n")
        with pytest.raises(sudoku.PuzzleError, match=message):
            sudoku.explain(PUZZLE, answer=attempt)


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (BOXED, "hidden single, in box 4"),
        ("puzzles/marks.txt", "X-wing, in columns 2 and 6"),
        (
            "5.2.81..61.89...2.7.432.81.31724..589451.8.3228653.1.467.8..241821...56.45.612.8.",
            "X-chain, starting from r5c5",
        ),
    ],
)
def test_a_nudge_names_a_technique_and_a_place_but_no_digit(puzzle, words):
    advice, _, definition = command.sudoku("explain", puzzle, "--nudge").stdout.partition(". ")
    assert advice == f"Try this technique: {words}"
    assert definition == DEFINITIONS[words.partition(",")[0]] + "\n"
    assert set(command.objects("explain", puzzle, "--nudge")[0]) == {"technique", "where", "message"}
