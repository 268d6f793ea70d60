"""Replies and kept columns in made-up words, which no pattern could know. Each run gives the truth or a refusal."""

import json
import random
import shlex
import string

import pandas as pd
import pytest

import sudoku
from sudoku.cli.app import run
from tests import reference
from tests.reading.helpers import nested, rows
from tests.reading.test_properties import solved_pair
from tests.reading.test_truth import SPELLINGS

REPLY_NAMES = ["prediction", "pred", "generations", "completion", "resp", "model_output"]
THINKING = ["<think>{}</think>", "<reasoning>\n{}\n</reasoning>", "[THINK]{}[/THINK]"]
MARKS = ["<answer>{}</answer>", "<solution>\n{}\n</solution>", "\\boxed{{{}}}"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def word(rng):
    return "q" + "".join(rng.sample(string.ascii_lowercase.replace("x", ""), rng.randint(3, 7)))


def words(rng):
    return " ".join(word(rng) for _ in range(rng.randint(1, 6))) + rng.choice([".", ":", "", "!"])


def a_reply(rng, puzzle, solution):
    """A reply, and whether it is right. What does not count in it is the opposite of what does."""
    wrong = solution.translate(str.maketrans("12", "21"))
    is_right = rng.random() < 0.5

    def spelled(grid):
        return rng.choice(SPELLINGS)(grid)

    decoy = spelled(wrong if is_right else solution)
    final = (
        spelled(solution) if is_right else rng.choice([spelled(wrong), solution[:60], "\n".join(rows(solution)[:8])])
    )
    before = rng.choice([[], [decoy], [spelled(puzzle)], [rng.choice(THINKING).format(decoy)]])
    ending = rng.choice(
        [
            [final],
            [final, words(rng), spelled(puzzle)],
            [final, rng.choice(THINKING).format(decoy)],
            [rng.choice(MARKS).format(final), words(rng), decoy],
            ["Final answer", final],
        ]
    )
    if not is_right and rng.random() < 0.3:
        before, ending = [rng.choice(THINKING).format(decoy)], []
    text = "\n".join([words(rng), *before, words(rng), *ending, words(rng)])
    chat = [{"role": "user", "content": decoy}, {"role": "assistant", "content": text}]
    return rng.choice([text, text, chat, json.dumps({"answer": text, word(rng): decoy})]), is_right


def test_a_reply_is_scored_by_what_counts_in_it():
    rng = random.Random(1)
    pairs = [solved_pair(rng) for _ in range(600)]
    replies, truth = zip(*(a_reply(rng, *pair) for pair in pairs), strict=True)
    table = pd.DataFrame({"puzzle": [puzzle for puzzle, _ in pairs], "reply": replies})
    saved = table.to_json(orient="records", lines=True).encode()
    for checks in (sudoku.validate_many(table.puzzle, replies), sudoku.validate_many(sudoku.read(saved))):
        assert [reply for reply, found, true in zip(replies, checks.right, truth, strict=True) if found != true] == []


def test_replies_with_no_grid_never_score_whatever_stands_beside_them():
    rng, outcomes = random.Random(2), set()
    for _ in range(60):
        pairs = [solved_pair(rng) for _ in range(3)]
        columns = [("puzzle", [puzzle for puzzle, _ in pairs]), (rng.choice(REPLY_NAMES), [words(rng) for _ in pairs])]
        columns += [(rng.choice(["answer", "label", word(rng)]), [solution for _, solution in pairs])] * rng.randint(
            0, 1
        )
        pd.DataFrame(dict(rng.sample(columns, len(columns)))).to_csv(source := "in.csv", index=False)
        if rng.random() < 0.5:
            target = f"solved.{rng.choice(['csv', 'json'])}"
            assert run(["batch", source, "-q", "-o", target, *rng.choice([[], ["--keep"]])]) == 0
            source = target
        outcomes.add(run(["validate", source, "-q", "-o", "out.txt"]))
    assert outcomes == {1, 2}


def kinds_of_column(rng):
    """Each makes a value from a puzzle and its solution. The first ones must be moved without any option."""
    before, after, spell = words(rng), words(rng), rng.choice(SPELLINGS)
    safe = [
        lambda p, s: f"{before}\n{spell(p)}\n{after}",
        lambda p, s: [{"role": "user", "content": f"{before} {p}"}, {"role": "assistant", "content": spell(s)}],
        lambda p, s: spell(s),
        lambda p, s: nested(s),
        lambda p, s: [int(cell == ".") for cell in p],
        lambda p, s: before,
    ]
    telling = [
        lambda p, s: f"{before} {p.index('.')} {after} {s[p.index('.')]}",
        lambda p, s: f"{spell(p)}\n{before} {s[:4]}",
        lambda p, s: int(s[:3]),
        lambda p, s: "".join(chr(96 + int(digit)) for digit in s),
        lambda p, s: [int(digit) - 1 for digit in s],
        lambda p, s: {before: [cell for cell in range(81) if p[cell] == "."]},
        lambda p, s: "".join(s[column::9] for column in range(9)),
    ]
    return safe, telling


def test_a_kept_column_is_true_of_its_new_puzzle_or_stops_the_run(capsys):
    rng = random.Random(3)
    for seed in range(120):
        safe, telling = kinds_of_column(rng)
        doubtful = {word(rng): make for make in rng.sample(telling, rng.choice([0, 0, 1, 2]))}
        columns = {word(rng): make for make in rng.sample(safe, 2)} | doubtful
        pairs = [solved_pair(rng) for _ in range(4)]
        table = [{"puzzle": p} | {name: make(p, s) for name, make in columns.items()} for p, s in pairs]
        pd.DataFrame(table).to_json("in.jsonl", orient="records", lines=True)
        shuffle = shlex.split(f"shuffle in.jsonl --keep --puzzle-column puzzle --seed {seed} -q -o out.json")
        assert run(shuffle) == (2 if doubtful else 0), capsys.readouterr().err
        if doubtful:
            told = capsys.readouterr().err
            assert all(name in told for name in doubtful) or "add 1" in told
            assert run([*shuffle, "--leave", ",".join(doubtful)]) == 0
        for old, row in zip(table, pd.read_json("out.json", lines=True).input, strict=True):
            (solution,) = reference.solutions(row["puzzle"])
            for name, make in columns.items():
                assert row[name] == (old[name] if name in doubtful else make(row["puzzle"], solution))
