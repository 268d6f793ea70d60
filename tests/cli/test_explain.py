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


# Its best unique rectangle is of type 1, and two of type 4 follow.
RECTANGLES = "1..364...7691823453..957126....41..34...75.....72394.1..67..5...7.49.6..8..5.6.9."


def types_listed(*arguments, **options):
    return [step["message"].partition(":")[0][-7:-1] for step in objects("explain", *arguments, **options)]


def test_a_type_is_chosen_before_the_steps_are_cut_short():
    assert types_listed(RECTANGLES, "--technique", "unique rectangle") == ["type 1", "type 4", "type 4"]
    assert types_listed(RECTANGLES, "--technique", "Unique Rectangle (Type 4)") == ["type 4", "type 4"]
    assert types_listed(RECTANGLES, "--technique", "unique rectangle type 4", "--moves", 1) == ["type 4"]


def test_a_type_can_be_asked_of_many_puzzles():
    listed = types_listed("--technique", "unique rectangle type 4", "--moves", 1, stdin=f"{RECTANGLES}\n" * 2)
    assert listed == ["type 4", "type 4"]


def test_a_type_that_is_absent_or_meaningless_is_named():
    absent = sudoku("explain", RECTANGLES, "--technique", "unique rectangle type 6")
    assert (absent.returncode, absent.stdout) == (0, "")
    assert "no unique rectangle (type 6) that" in absent.stderr
    meaningless = sudoku("explain", RECTANGLES, "--technique", "X-wing type 2")
    assert meaningless.returncode == 2
    assert "'X-wing type 2' is not a technique" in meaningless.stderr
