import csv
import re

import pytest

from sudoku import __version__
from sudoku.cli.tally import MESSAGES_PER_STATUS
from tests import reference
from tests.command import objects, on_terminal, sudoku
from tests.samples import CONFLICT, EMPTY, MULTIPLE, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, UNSOLVABLE, changed, table

BAD = PUZZLE[:80]
MIXED = [PUZZLE, BAD, MULTIPLE, CONFLICT, UNSOLVABLE, OTHER]
STATUSES = ["unique", "malformed", "multiple", "conflict", "unsolvable", "unique"]
CODES = {"unique": 0, "multiple": 3, "conflict": 1, "unsolvable": 1, "malformed": 2}


@pytest.mark.parametrize(("puzzle", "status"), list(zip(MIXED, STATUSES, strict=True))[:5])
def test_each_status_has_its_line_and_exit_code(puzzle, status):
    solved, judged = sudoku("solve", puzzle), sudoku("validate", puzzle)
    assert solved.returncode == judged.returncode == CODES[status]
    assert re.fullmatch({"unique": SOLUTION, "multiple": r"\d{81} multiple"}.get(status, status) + "\n", solved.stdout)
    assert solved.stderr.startswith(status) == (status != "unique")
    assert judged.stdout.split()[0] == status
    assert not re.search(r"\d{9}", judged.stdout + judged.stderr)


def test_a_second_solution_is_given_as_proof():
    done = sudoku("solve", MULTIPLE)
    both = set(re.findall(r"\d{81}", done.stdout + done.stderr))
    assert [reference.is_solution(MULTIPLE, grid) for grid in both] == [True, True]
    assert {value for row in objects("solve", MULTIPLE) for value in (row["solution"], row["other_solution"])} == both


def test_first_is_solved_not_unique():
    assert objects("solve", "--first", MULTIPLE)[0]["status"] == "solved"
    assert objects("batch", "--first", stdin=MULTIPLE)[0]["status"] == "solved"


@pytest.mark.parametrize(
    "puzzle", [OTHER.replace(".", "-"), "/".join(re.findall(".{9}", OTHER)), f"https://example.org/?p={OTHER}"]
)
def test_an_argument_may_look_like_an_option_or_a_path(puzzle):
    assert sudoku("solve", puzzle, "-f", "line").stdout == OTHER_SOLUTION + "\n"


def test_a_letter_in_a_puzzle_is_not_a_file_suffix():
    assert "'a' at r9c9" in sudoku("solve", changed(EMPTY, r9c9="a")).stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "--frist", PUZZLE], "--frist"),
        (["solve", "-x"], "No such option"),
        (["solve", "puzzles/easy.txt"], "sudoku batch"),
        (["solve", "--limit", 2, PUZZLE], "--all"),
        (["solve", "hello"], "found 5"),
        (["batch", PUZZLE], "sudoku solve"),
        (["batch", "--jobs", 0], "--jobs"),
        (["count", "--limit", -1], "--limit"),
        (["validate", PUZZLE, "--answer", BAD], "--answer: expected 81 cells"),
        (["generate", "--grade", "evil"], "--grade"),
    ],
)
def test_usage_errors(arguments, cause):
    done = sudoku(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_version_and_completion():
    assert sudoku("--version").stdout == f"sudoku {__version__}\n"
    words = {"_SUDOKU_COMPLETE": "complete_bash", "COMP_WORDS": "sudoku va", "COMP_CWORD": "1"}
    assert sudoku(env=words).stdout.split() == ["validate"]


def test_json_keys():
    assert objects("solve", stdin="# mine\n" + PUZZLE.replace(".", "0")) == [
        {"line": 2, "puzzle": PUZZLE, "status": "unique", "solution": SOLUTION, "message": "exactly one solution"}
    ]
    good, bad, _, conflict, *_ = objects("validate", stdin="\n".join(MIXED))
    assert "solution" not in good
    assert (bad["puzzle"], bad["message"]) == (None, "expected 81 cells, found 80")
    assert conflict["conflicts"] == [{"digit": 4, "unit": "row 4", "cells": ["r4c1", "r4c9"]}]


def test_every_true_repair_is_in_the_json():
    cases = table("typos.tsv")
    for case, row in zip(cases, objects("validate", stdin="\n".join(c["typed"] for c in cases)), strict=True):
        assert {"cell": case["cell"], "digit": int(case["right digit"])} in row["repairs"]


def test_batch_goes_on_past_bad_lines_and_says_where_they_are(tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(MIXED))
    done = sudoku("batch", tmp_path / "in.txt")
    assert [line.split()[-1] for line in done.stdout.splitlines()] == [SOLUTION, *STATUSES[1:5], OTHER_SOLUTION]
    *messages, summary = done.stderr.replace(f"{tmp_path}/", "").splitlines()
    assert messages[:2] == [
        "in.txt:2: malformed: expected 81 cells, found 80",
        "in.txt:4: conflict: 4 repeats in row 4 (r4c1, r4c9)",
    ]
    assert re.fullmatch(r"6 puzzles: 2 unique, 1 multiple, 1 conflict, 1 unsolvable, 1 malformed in .*/s\)", summary)


@pytest.mark.parametrize(("lines", "code"), [(MIXED, 2), (MIXED[2:], 1), ([PUZZLE, MULTIPLE], 3), ([PUZZLE], 0)])
def test_batch_exits_with_the_worst_code(lines, code):
    assert sudoku("batch", stdin="\n".join(lines)).returncode == code


def test_messages_are_capped():
    done = sudoku("batch", stdin=f"{BAD}\n" * 500 + PUZZLE)
    assert done.stdout == "malformed\n" * 500 + SOLUTION + "\n"
    assert len(done.stderr.splitlines()) == MESSAGES_PER_STATUS + 2


@pytest.mark.parametrize("format", ["line", "csv", "json"])
def test_order_and_lines_hold_over_many_blocks_and_jobs(format, tmp_path):
    (tmp_path / "in.txt").write_text("\n".join(([PUZZLE, OTHER] * 50 + MIXED) * 400))
    one, many = (sudoku("batch", tmp_path / "in.txt", "-j", jobs, "-f", format).stdout for jobs in (1, 3))
    assert one == many
    assert re.findall(f"{SOLUTION}|{OTHER_SOLUTION}", one) == [SOLUTION, OTHER_SOLUTION] * 51 * 400
    if format == "csv":
        rows = list(csv.DictReader(one.splitlines()))
        assert [int(row["line"]) for row in rows] == list(range(1, 106 * 400 + 1))
        assert [row["status"] for row in rows[-6:]] == STATUSES


@pytest.mark.parametrize("format", ["csv", "json"])
def test_batch_and_solve_write_the_same_row(format):
    assert sudoku("batch", "-f", format, stdin=PUZZLE).stdout == sudoku("solve", "-f", format, stdin=PUZZLE).stdout


def test_batch_reads_several_files():
    rows = objects("batch", "puzzles/boxed.txt", "-", "puzzles/mistakes.txt", stdin=PUZZLE)
    assert [(row.get("file"), row["line"]) for row in rows[:3]] == [
        ("puzzles/boxed.txt", 1),
        (None, 1),
        ("puzzles/mistakes.txt", 2),
    ]


def test_validate_checks_the_solutions_of_a_data_set():
    rows = [(PUZZLE, SOLUTION)] * 200 + [
        (PUZZLE, changed(SOLUTION, r1c2=1)),
        (PUZZLE, OTHER_SOLUTION),
        (PUZZLE, SOLUTION[1:]),
        (PUZZLE, ""),
    ]
    text = "puzzle,solution\n" + "\n".join(map(",".join, rows))
    results = objects("validate", stdin=text)
    assert [row["status"] for row in results] == ["unique"] * 200 + ["wrong"] * 4
    assert results[200]["wrong_cells"] == ["r1c2"]
    assert "204 answers checked: 200 right (98.04%)" in sudoku("validate", stdin=text).stderr
    assert (sudoku("validate", stdin=text).returncode, sudoku("batch", stdin=text).returncode) == (1, 0)


def test_validate_checks_an_attempt():
    right, wrong = (sudoku("validate", PUZZLE, "--answer", changed(PUZZLE, r1c2=digit)) for digit in (7, 3))
    assert (right.returncode, wrong.returncode) == (0, 1)
    assert "cells left" in right.stdout
    assert wrong.stdout == "wrong - the answer does not fit in r1c2\n"


def test_count():
    cases = table("verdicts.tsv")
    done = sudoku("count", "--limit", 14292, stdin="\n".join(case["puzzle"] for case in cases))
    assert (done.returncode, done.stdout.split()) == (0, [case["count"] or "14292+" for case in cases])
    assert sudoku("count", EMPTY).stdout == "1000000+\n"
    assert objects("count", MULTIPLE, "--limit", 0)[0]["count"] == 15
    assert sudoku("count", BAD).returncode == 2


@pytest.mark.parametrize(("limit", "cut"), [(4, True), (15, False), (0, False), (10**30, False)])
def test_all_solutions(limit, cut):
    done = sudoku("solve", "--all", "--limit", limit, MULTIPLE)
    listed = done.stdout.splitlines()
    assert len(listed) == len(set(listed)) == min(limit or 15, 15)
    assert set(listed) <= set(reference.solutions(MULTIPLE, 99))
    assert (done.returncode, "limit" in done.stderr) == (3, cut)


def test_explain():
    steps = objects("explain", PUZZLE)
    assert changed(PUZZLE, **{s["placed"]["cell"]: s["placed"]["digit"] for s in steps if s["placed"]}) == SOLUTION
    assert sudoku("explain", PUZZLE, "--steps", 1).stdout == steps[0]["message"] + "\n"
    assert len(list(csv.DictReader(sudoku("explain", PUZZLE, "-f", "csv").stdout.splitlines()))) == len(steps)
    done = sudoku("explain", MULTIPLE)
    assert (done.returncode, done.stdout.split()[0]) == (3, "multiple")


def test_rate():
    assert {line.split()[0] for line in sudoku("rate", "puzzles/hard.txt").stdout.splitlines()} == {"hard"}
    done = sudoku("rate", "puzzles/mistakes.txt")
    assert (done.returncode, [line.split()[0] for line in done.stdout.splitlines()]) == (
        1,
        ["conflict", "unsolvable", "multiple"],
    )


def test_generate():
    made = objects("generate", "-n", 20, "--grade", "medium", "--seed", 3)
    assert sudoku("generate", "-n", 20, "--grade", "medium", "--seed", 3).stdout.split() == [r["puzzle"] for r in made]
    assert [(row["line"], row["grade"]) for row in made] == [(line, "medium") for line in range(1, 21)]
    assert all(reference.is_solution(row["puzzle"], row["solution"]) for row in made)


def test_a_terminal_gets_a_boxed_grid_with_givens_set_apart():
    assert "│\x1b[1m 1 \x1b[0m\x1b[36m 7 " in on_terminal("solve", PUZZLE)
    plain = on_terminal("solve", PUZZLE, env={"NO_COLOR": "1"})
    assert "│[1] 7 [4]│" in plain
    assert "\x1b" not in plain


def test_a_terminal_gets_faults_and_hints_marked():
    assert on_terminal("validate", CONFLICT).count("(4)") == 2
    hint = on_terminal(
        "explain", "--moves", 1, ".497.5.2.531982467.72.4.95.214698735785231694963457182.97.2.54..5..7.21..2.5...7."
    )
    plain = re.sub(r"\x1b\[[\d;]*m", "", hint)
    assert re.match(r" +c1 +c2 .* c9\n.*\nr1 │ \*68 +4 +9 ", plain)
    assert "* marks the pattern" in plain
    assert len(plain.splitlines()) < 24
    assert max(map(len, plain.splitlines())) < 80


def test_a_terminal_gets_lines_for_many_puzzles():
    assert on_terminal("validate", "puzzles/easy.txt").count("unique - ") == 50


def test_the_summary_names_the_text_that_was_skipped():
    text = f"Monday\n{PUZZLE}\n\n# hard\n{OTHER}\n"
    assert "<stdin>: 2 lines of text skipped (lines 1, 4)" in sudoku("batch", stdin=text).stderr
    assert "1 line of text skipped (line 1)" in sudoku("validate", stdin=f"Monday\n{PUZZLE}").stderr
    assert sudoku("batch", "-q", stdin=text).stderr == ""


@pytest.mark.parametrize("command", ["batch", "validate", "count", "rate"])
def test_commands_that_read_many_share_their_options(command, tmp_path):
    (tmp_path / "-1.csv").write_text(f"a,b\n{PUZZLE},{OTHER}\n")
    refused = sudoku(command, "-1.csv", cwd=tmp_path)
    assert (refused.returncode, "--puzzle-column" in refused.stderr) == (2, True)
    done = sudoku(command, "-1.csv", "-1.csv", "--puzzle-column", "b", "-q", "-o", "-1.json", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "-1.json").read_text().count(f'"puzzle": "{OTHER}"') == 2
    assert len(objects(command, "--input-format", "lines", stdin=f"Title\n{PUZZLE}")) == 2
