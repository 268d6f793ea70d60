"""Variants through the commands and the library."""

import inspect
import os
import pickle
import signal
import threading

import pytest
from pypdf import PdfReader

import sudoku
from sudoku.cli.app import COMMANDS
from sudoku.kernel.search import run
from sudoku.threads import share
from tests import command
from tests.reading.helpers import lines, puzzles
from tests.samples import CONFLICT, EMPTY, MULTIPLE, PUZZLE, ROOT, SOLUTION, changed

FILES = {name: ROOT / "puzzles" / f"{name}.txt" for name in ("killer", "jigsaw", "diagonal")}
TEXTS = {name: puzzles(path.read_text())[0] for name, path in FILES.items()}
DIAGONAL = TEXTS["diagonal"]
GIVENS = DIAGONAL[:81]
TAKE_VARIANTS = {"solve", "batch", "validate", "count", "minimize", "solutions", "solve_many", "validate_many"}
REASON_ABOUT_VARIANTS = {"explain", "rate", "rate_many", "nudge", "candidates", "true_candidates"}  # tested apart
ENDLESS = "@anti-knight"  # it has far too many solutions to count


def solution_of(text):
    return sudoku.to_string(sudoku.solve(text).solution)


@pytest.mark.parametrize(
    "name", [name for name in COMMANDS if name not in ("generate", "play", *REASON_ABOUT_VARIANTS)]
)
def test_every_command_honours_a_variant_or_refuses_it_by_name(name, tmp_path):
    output = ["-o", tmp_path / "x.pdf"] if name == "print" else ["-f", "json"]
    done = command.sudoku(name, FILES["diagonal"], *output)
    if name == "print":
        assert "Both diagonals" in PdfReader(tmp_path / "x.pdf").pages[0].extract_text()
    elif name in TAKE_VARIANTS:
        assert (done.returncode, "rules applied: both diagonals" in done.stdout) == (0, True)
    else:
        assert (done.returncode, f"variant (both diagonals), and {name} takes" in done.stderr) == (2, True)


FUNCTIONS = sorted(
    {name for name in sudoku.__all__ if inspect.isfunction(getattr(sudoku, name))} - REASON_ABOUT_VARIANTS
)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if name not in ("generate", "read", "to_svg")])
def test_every_function_honours_a_variant_or_refuses_it(name):
    function, argument = getattr(sudoku, name), [DIAGONAL] if name.endswith("_many") else DIAGONAL
    if name not in TAKE_VARIANTS:
        with pytest.raises(sudoku.PuzzleError, match=r"variant|81 cells"):
            function(argument)
        return
    bare = [GIVENS] if name.endswith("_many") else GIVENS
    for answer in (function(argument), function(bare, rules="diagonal")):
        if name == "count":
            assert answer == 1 < sudoku.count(GIVENS, 2)
        elif name == "minimize":
            assert solution_of(answer) == solution_of(DIAGONAL)
        elif name == "solutions":
            assert list(map(sudoku.to_string, answer)) == [solution_of(DIAGONAL)]
        else:
            result = answer[0] if name.endswith("_many") else answer
            assert pickle.loads(pickle.dumps(result)).to_dict()["puzzle"] == DIAGONAL
            assert result.message == "exactly one solution; rules applied: both diagonals"


def test_to_svg_states_the_rules_of_a_variant():
    assert "diagonal" in sudoku.to_svg(DIAGONAL)
    assert "diagonal" not in sudoku.to_svg(GIVENS)


def test_read_gives_a_variant_as_text_and_never_as_a_bare_grid():
    found = sudoku.read(FILES["jigsaw"])
    assert (list(found), set(found.grids.flat)) == ([TEXTS["jigsaw"]], {255})
    assert sudoku.solve_many(found).statuses.tolist() == ["unique"]


@pytest.mark.parametrize("format", ["line", "grid", "csv", "json", "xlsx", "parquet"])
def test_every_format_carries_the_rules(format, tmp_path):
    command.sudoku("batch", *FILES.values(), "puzzles/boxed.txt", "-f", format, "-o", tmp_path / "out")
    *found, classic = sudoku.read(tmp_path / "out")
    is_solved = format in ("line", "grid")
    assert found == [solution_of(text) + text[81:] if is_solved else text for text in TEXTS.values()]
    assert classic.shape == (9, 9)


def test_added_rules_reach_the_next_command_through_kept_columns():
    kept = command.sudoku("batch", "--keep", "--rules", "diagonal", stdin=lines("id,puzzle", f"1,{GIVENS}")).stdout
    assert [row["puzzle"] for row in command.objects("validate", stdin=kept)] == [DIAGONAL]


def test_a_column_may_name_the_rules_that_the_option_applies():
    text = lines("puzzle,variant", f"{GIVENS},diagonal", f"{GIVENS},windoku")
    assert [row["status"] for row in command.objects("batch", "--rules", "diagonal", stdin=text)] == [
        "unique",
        "malformed",
    ]


def test_a_terminal_grid_shows_the_regions_of_a_jigsaw():
    top, first_row = command.sudoku("validate", FILES["jigsaw"], "-f", "grid").stdout.splitlines()[:2]
    assert (top, first_row) == ("┌───────────────┬───────┬───────────┐", "│ 1   7   .   6 │ 4   . │ .   .   3 │")


def test_a_broken_rule_is_named_with_its_cells_and_no_classic_advice():
    (row,) = command.objects("validate", changed(EMPTY, r1c1=9, r1c2=4) + " @cage 15 r1c1 r1c2")
    sentence = "the cage of 15 in r1c1 and r1c2 totals 13"
    assert (row["status"], row["message"]) == ("conflict", f"{sentence}; rules applied: 1 cage")
    assert row["broken_rules"] == [{"message": sentence, "cells": ["r1c1", "r1c2"]}]
    assert "17" not in sudoku.validate("@diagonal").message


def test_classic_verdicts_that_a_variant_would_explain_mention_the_option():
    assert all("--rules" in sudoku.validate(grid).message for grid in (MULTIPLE, CONFLICT))


@pytest.mark.parametrize("text", [TEXTS["killer"], TEXTS["jigsaw"], "@diagonal @cage 5 r1c1 r1c2"])
def test_an_attempt_is_checked_by_the_rules(text):
    solution = solution_of(text)
    assert "right so far" in sudoku.validate(text, solution[:40] + "." * 41).message
    result = sudoku.validate(text, changed(solution, r9c5=int(solution[76]) % 9 + 1))
    assert (result.status, result.wrong_cells, bool(result.broken_rules)) == ("wrong", ("r9c5",), True)


def test_answers_to_variants_are_scored_among_classic_ones():
    checks = sudoku.validate_many([PUZZLE, DIAGONAL, DIAGONAL], [SOLUTION, solution_of(DIAGONAL), SOLUTION])
    assert (checks.statuses.tolist(), checks.puzzles_right) == (["unique", "unique", "wrong"], 2 / 3)


def test_past_the_limit_of_guesses_a_record_is_undecided_and_the_run_goes_on():
    done = command.sudoku("batch", "--max-guesses", 1, stdin=lines(f"{EMPTY} {ENDLESS}", PUZZLE))
    assert (done.returncode, done.stdout.split(), "--max-guesses" in done.stderr) == (2, ["undecided", SOLUTION], True)
    done = command.sudoku("count", ENDLESS, "--max-guesses", 500)
    assert (done.returncode, done.stdout) == (2, "undecided\n")
    with pytest.raises(sudoku.PuzzleError, match="stopped after"):
        sudoku.count(ENDLESS, max_guesses=500)


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_an_endless_search_obeys_ctrl_c():
    with command.started("count", DIAGONAL, ENDLESS, "--limit", 0, "--max-guesses", 0) as process:
        assert process.stdout.readline() == "1\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(command.PATIENCE) == 130


def test_a_puzzle_of_pencil_marks_alone_leaves_the_main_thread_free_for_ctrl_c(monkeypatch):
    threads = []
    monkeypatch.setattr(
        run, "share", lambda work, jobs: threads.append(threading.current_thread()) or share(work, jobs)
    )
    assert sudoku.solve("123456789" * 80 + "12.......").status == "multiple"
    assert threads and threading.main_thread() not in threads


def test_added_rules_that_cannot_go_with_a_record_spoil_only_that_one():
    results = sudoku.validate_many([f"{PUZZLE} @region-sum r1c1-r1c6", GIVENS], rules="no-boxes", errors="coerce")
    assert [result.status for result in results] == ["malformed", "multiple"]


def test_drawings_allow_only_a_unique_solution():
    assert "drawings and colours were not used" in sudoku.solve(f"{DIAGONAL} @drawings").message
    for name, options in (("solve", ["--first"]), ("solve", ["--all"]), ("count", []), ("validate", [])):
        done = command.sudoku(name, f"{GIVENS} @drawings", *options)
        assert (done.returncode, "could not be read as rules" in done.stderr) == (2, True)
    for function in (sudoku.solve, sudoku.count, sudoku.solutions, sudoku.validate):
        with pytest.raises(sudoku.PuzzleError, match="could not be read as rules"):
            function(f"{GIVENS} @drawings")


def test_every_solution_is_listed_with_its_rules():
    loose = changed(DIAGONAL, r2c1=".", r2c2=".", r2c3=".")
    listed = command.sudoku("solve", loose, "--all").stdout.splitlines()
    assert len(set(listed)) == sudoku.count(loose) > 1
    assert set(sudoku.validate_many(listed).statuses) == {"unique"}
    assert all(line.endswith(" @diagonal") for line in listed)


def test_a_classic_puzzle_loads_none_of_the_variants():
    script = f"import sys, sudoku; sudoku.solve({PUZZLE!r}); print([name for name in sys.modules if 'variant' in name])"
    loaded = command.on_terminal("-c", script, program=command.COMMAND[:1])
    assert ("kinds" in loaded, "engine.variant" in loaded, "variants.rule" in loaded) == (False, False, True)


def test_the_intended_solution_shows_which_clue_leaves_a_variant_unsolvable():
    result = sudoku.validate(f"{PUZZLE} @cage 5 r1c2 r1c4", SOLUTION)
    assert (result.status, "the cage of 5 in r1c2 and r1c4 totals" in result.message) == ("unsolvable", True)
