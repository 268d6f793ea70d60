"""Other people's variants through the real command, where SUDOKU_CORPORA names a copy of them."""

import json
import os
from pathlib import Path

import pytest

import sudoku
from tests import command

FOLDER = Path(os.environ.get("SUDOKU_CORPORA", ""))
pytestmark = pytest.mark.skipif("SUDOKU_CORPORA" not in os.environ, reason="SUDOKU_CORPORA is not set")


def cases(name):
    return [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]


@pytest.mark.parametrize("layout", ["table", "text"])
def test_every_variant_gets_its_count_and_solution(layout):
    known = cases("variants.jsonl")
    if layout == "table":
        rows = command.objects("count", FOLDER / "variants.jsonl")
    else:
        rows = command.objects("count", stdin="\n\n".join(case["input"] for case in known))
    assert [row["count"] for row in rows] == [case["count"] for case in known]
    assert all(row["solution"] == case["solution"] for row, case in zip(rows, known, strict=True) if case["count"] == 1)


def test_what_must_be_refused_is():
    for case in cases("variants-refused.jsonl"):
        with pytest.raises(sudoku.PuzzleError):
            sudoku.solve(case["input"])
        done = command.sudoku("solve", case["input"])
        assert (done.returncode, done.stdout.strip(), "No such file" in done.stderr) == (2, "malformed", False)
