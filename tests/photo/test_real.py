"""Real pictures. They are other people's, so this runs only where SUDOKU_CORPORA and SUDOKU_PICTURES name copies.

With `-s` it prints the figures of docs/performance.md.
"""

import os
from collections import Counter
from pathlib import Path

import pytest

import sudoku
from tests.command import objects
from tests.samples import table

pytestmark = pytest.mark.skipif(
    not {"SUDOKU_CORPORA", "SUDOKU_PICTURES"} <= set(os.environ), reason="SUDOKU_CORPORA or SUDOKU_PICTURES is not set"
)
# The shares under which a change has made reading worse.
LEAST = {"photo": {"exact": 0.97, "no doubt": 0.8}, "screen": {"exact": 0.88}, "hand": {"solved": 0.97, "exact": 0.9}}


def outcome(case):
    """The label has every full-size digit, printed or not. A right solution fits nearly all, as players err."""
    rows = objects("solve", Path(os.environ["SUDOKU_PICTURES"], case["repository"], case["path"]))
    if not rows or not rows[0]["puzzle"]:
        return {"found": bool(rows)}
    (row,) = rows
    digits = "".join(map(max, row["puzzle"], row["entries"] or row["puzzle"]))
    labelled = sudoku.solve(
        "".join(label if given != "." else "." for label, given in zip(case["grid"], row["puzzle"], strict=False))
        if case["grid"] != "-"
        else digits
    )
    is_unique = row["status"] == "unique"
    is_right = is_unique and labelled.status == "unique" and sudoku.to_string(labelled.solution) == row["solution"]
    exact = digits == case["grid"]
    return {
        "found": True,
        "exact": exact,
        "no doubt": not row["unsure"],
        "solved": is_right,
        "wrong": is_unique and not is_right,
    }


@pytest.mark.parametrize("kind", [*LEAST, "none"])
def test_the_report_rows(kind):
    cases = table(Path(os.environ["SUDOKU_CORPORA"], "pictures.tsv"))
    cases = [case for case in cases if (case["use"], case["kind"]) == ("report", kind)]
    totals = Counter(name for case in cases for name, holds in outcome(case).items() if holds)
    print(f"\n{kind}, of {len(cases)}: {dict(totals)}")
    assert totals["found" if kind == "none" else "wrong"] == 0
    assert all(totals[name] >= share * len(cases) for name, share in LEAST.get(kind, {}).items())
