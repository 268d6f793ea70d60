"""The user's answers reach the end of a chain of commands, and the chain leaves one verdict in each row."""

import json
import random
import tempfile

import numpy as np
import pandas as pd
import pytest

import sudoku
from sudoku.cli.app import run
from tests import command, reference
from tests.reading.helpers import lines, rows
from tests.samples import (
    BOXED,
    CONFLICT,
    EMPTY,
    MULTIPLE,
    OTHER,
    OTHER_SOLUTION,
    PUZZLE,
    SOLUTION,
    changed,
    random_grid,
)

WRONG = changed(OTHER_SOLUTION, r1c1=7, r1c2=4)
PAIRS = [(PUZZLE, SOLUTION), (OTHER, WRONG), (BOXED, "")]
STATUSES = ["unique", "wrong", "wrong"]
COMMANDS = ["batch", "rate", "count", "validate", "canonical", "minimize", "shuffle", "dedupe"]
TABLES = ["csv", "tsv", "json", "xlsx", "parquet"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    pd.DataFrame(PAIRS, columns=["puzzle", "solution"], index=["01", "02", "03"]).to_csv("in.csv", index_label="id")


def chain(source, *steps):
    """Run steps such as `rate --keep json`, each on the file of the one before. Return the last file."""
    for number, step in enumerate(steps):
        *words, suffix = step.split()
        assert run([*words, source, "-q", "-o", f"{number}.{suffix}"]) in (0, 1, 3), step
        source = f"{number}.{suffix}"
    return source


def statuses(path, **options):
    return sudoku.validate_many(sudoku.read(path, **options)).statuses.tolist()


def table(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("keep", ["", "--keep"])
def test_the_user_s_answers_are_the_ones_checked_after_any_command_and_format(name, keep):
    for suffix in TABLES:
        assert statuses(chain("in.csv", f"{name} {keep} {suffix}")) == STATUSES, suffix


def test_and_after_any_chain():
    rng = random.Random(1)
    for _ in range(40):
        steps = [f"{rng.choice(COMMANDS)} {rng.choice(['', '--keep'])} {rng.choice(TABLES)}" for _ in range(4)]
        assert statuses(chain("in.csv", *steps)) == STATUSES, steps


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize("keep", ["", "--keep"])
def test_answers_in_pasted_text_are_passed_on_too(name, keep, tmp_path):
    for text in (
        lines(f"{PUZZLE},{SOLUTION}", f"{OTHER},{WRONG}"),
        lines(f"{PUZZLE} {SOLUTION} # a", f"{OTHER} {WRONG}"),
        lines(PUZZLE, SOLUTION, OTHER, WRONG),
        lines("Puzzle 1", rows(PUZZLE), "Puzzle 2", rows(OTHER), "Solution 2", rows(WRONG), "Solution 1", SOLUTION),
    ):
        (tmp_path / "in.txt").write_text(text)
        assert statuses(chain("in.txt", f"{name} {keep} json")) == STATUSES[:2]


@pytest.mark.parametrize("name", COMMANDS)
def test_puzzles_with_no_answers_get_no_column_for_them(name, tmp_path):
    (tmp_path / "in.txt").write_text(lines(PUZZLE, OTHER))
    path = chain("in.txt", f"{name} csv")
    assert ("answer" in table(path), statuses(path)) == (False, ["unique", "unique"])


def test_batch_keeps_its_own_solution_and_the_order_of_its_columns():
    written = table(chain("in.csv", "batch csv"))
    assert list(written) == ["line", "puzzle", "status", "solution", "message", "file", "answer"]
    assert (written.solution[1], written.answer[1]) == (OTHER_SOLUTION, WRONG)
    assert command.objects("solve", f"{OTHER},{WRONG}")[0]["answer"] == WRONG


def test_a_column_of_answers_that_are_all_missing_is_not_replaced_by_our_solutions():
    table("in.csv").assign(solution="").to_csv("in.csv", index=False)
    assert statuses(chain("in.csv", "batch --keep csv")) == statuses(chain("in.csv", "batch csv")) == ["wrong"] * 3


@pytest.mark.parametrize("name", ["batch", "rate", "canonical", "minimize"])
@pytest.mark.parametrize("suffix", ["csv", "json", "parquet"])
def test_of_two_columns_of_answers_both_go_on_and_neither_is_guessed(name, suffix):
    many = pd.concat([table("in.csv").assign(prediction=[SOLUTION[:70], OTHER_SOLUTION, "no idea"])] * 8)
    many.to_parquet("in.parquet") if suffix == "parquet" else many.to_csv(f"in.{suffix}", index=False)
    path = chain(f"in.{suffix}", f"{name} {suffix}", "count csv")
    assert statuses(path, answer_column="answer_solution") == STATUSES * 8
    assert statuses(path, answer_column="answer_prediction") == ["wrong", "unique", "wrong"] * 8
    with pytest.raises(sudoku.PuzzleError, match="choose with --answer-column"):
        sudoku.read(path)


def test_canonical_moves_any_grid_and_its_answer_alike():
    """With the puzzle as its own answer, the answer must come out as the form."""
    rng = random.Random(2)
    grids = [changed(EMPTY, r5c5=3), CONFLICT, "12" * 40 + "3", *(random_grid(rng) for _ in range(300))]
    pd.DataFrame({"puzzle": grids, "answer": grids}).to_csv("in.csv", index=False)
    written = table(chain("in.csv", "canonical csv"))
    assert list(written.answer) == list(written.puzzle) == sudoku.to_strings(sudoku.canonical(grids))
    sparse = changed(EMPTY, r1c1=1, r2c2=2)  # the digits that it lacks need names too
    pd.DataFrame({"puzzle": [sparse], "answer": [SOLUTION]}).to_csv("in.csv", index=False)
    written = table(chain("in.csv", "canonical csv"))
    assert reference.is_solution(written.puzzle[0], written.answer[0])


def test_answers_that_a_table_has_no_column_for_are_not_lost_in_silence(tmp_path, capsys):
    (tmp_path / "plain.txt").write_text(PUZZLE)
    assert run(["batch", "plain.txt", "in.csv", "-q", "-o", "out.csv"]) == 0
    assert "in.csv: its answers were left out" in capsys.readouterr().err
    assert run(["batch", "plain.txt", "in.csv", "-q", "-o", "out.json"]) == 0
    assert [json.loads(line).get("answer") for line in (tmp_path / "out.json").open()][:3] == [None, SOLUTION, WRONG]


@pytest.mark.parametrize("line", [PUZZLE, json.dumps({"puzzle": PUZZLE, "answer": SOLUTION})])
def test_a_program_still_gets_each_result_before_it_sends_the_next_puzzle(line):
    with command.started("batch", "-", "-f", "json") as process:
        for _ in range(3):
            print(line, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["solution"] == SOLUTION


def test_answers_on_lines_of_their_own_come_through_a_pipe():
    found = command.objects("count", stdin=lines(PUZZLE, SOLUTION, OTHER, WRONG))
    assert [row["answer"] for row in found] == [SOLUTION, WRONG]
    assert command.objects("count", stdin=lines(rows(PUZZLE), "Solution", rows(SOLUTION)))[0]["answer"] == SOLUTION


def test_an_answer_that_arrives_after_its_puzzle_was_written_is_not_lost_in_silence():
    with command.started("batch", "-", "-f", "json") as process:
        print(PUZZLE, file=process.stdin, flush=True)
        process.stdout.readline()
        rest, messages = process.communicate(lines(f"Solution: {SOLUTION}", OTHER, f"Solution: {WRONG}"))
    assert (json.loads(rest)["answer"], "it arrived after its puzzle was written" in messages) == (WRONG, True)


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet"])
def test_dedupe_writes_the_user_s_rows(suffix):
    before = table("in.csv")
    pd.concat([before, before.assign(id="twin")]).to_csv("twice.csv", index=False)
    assert table(chain("twice.csv", f"dedupe {suffix}", "dedupe csv")).equals(before)


def test_dedupe_of_a_lone_array_writes_its_grids_as_text():
    np.save("in.npy", [sudoku.from_string(PUZZLE)] * 2)
    assert list(table(chain("in.npy", "dedupe csv")).puzzle) == [PUZZLE]


@pytest.mark.parametrize("suffix", TABLES)
def test_a_chain_leaves_one_status_and_one_message(suffix):
    names = ["batch", "rate", "canonical", "count", "batch", "minimize", "rate"]
    written = table(chain("in.csv", *(f"{name} --keep {suffix}" for name in names), "validate --keep csv"))
    assert list(written)[:3] == ["id", "puzzle", "solution"]
    assert [name for name in written if name[-1].isdigit()] == ["solution_2"]
    assert list(written.status) == STATUSES


def test_our_solution_from_json_is_not_taken_for_the_user_s():
    assert statuses(chain("in.csv", "rate --keep json", "canonical --keep csv")) == STATUSES


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_a_wrong_answer_stays_wrong_until_it_is_checked_again(suffix):
    steps = [f"{name} --keep {suffix}" for name in ("validate", "canonical", "batch")]
    written = table(chain("in.csv", *steps, "rate --keep csv"))
    assert (list(written.status), written.message[2]) == (STATUSES, "the answer is missing")
    written.assign(solution=written.solution_2).to_csv("mended.csv", index=False)
    assert set(table(chain("mended.csv", "validate --keep csv")).status) == {"unique"}


def test_the_user_s_own_status_and_message_are_never_replaced():
    own = pd.DataFrame({"puzzle": [PUZZLE, MULTIPLE], "status": "solved", "score": "7", "message": "by hand"})
    own.to_csv("in.csv", index=False)
    written = table(chain("in.csv", "rate --keep csv", "count --keep csv", "rate --keep csv"))
    assert written[list(own)].equals(own)
    assert (list(written.status_2), "status_3" in written) == (["unique", "multiple"], False)
