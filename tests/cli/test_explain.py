"""The options of `explain`, and its rows for many puzzles."""

import sudoku as library
from tests.command import objects, sudoku
from tests.samples import SOLUTION, samples


def test_many_puzzles_get_a_row_for_each_step_whatever_the_jobs():
    puzzles = samples("hard") + samples("expert")[:20]
    rows = objects("explain", "-j", 2, stdin="\n".join([*puzzles, SOLUTION[:80] + "1"]))
    expected = [(line, puzzle, step) for line, puzzle in enumerate(puzzles, 1) for step in library.explain(puzzle)]
    assert rows[-1]["status"] == "conflict"
    for row, (line, puzzle, step) in zip(rows[:-1], expected, strict=True):
        assert row == row | {"line": line, "puzzle": puzzle} | step.to_dict()


def test_moves_counts_every_step_and_eureka_is_a_line_for_each():
    steps = objects("explain", "puzzles/marks.txt", "--moves", 2)
    assert [step["technique"] for step in steps] == ["X-wing", "hidden pair"]
    lines = sudoku("explain", "puzzles/marks.txt", "--moves", 2, "--notation", "eureka").stdout.splitlines()
    assert lines == [step["notation"] for step in steps]
    assert lines[0] == r"X-wing: (2)c26\r19 => r1c5<>2"
