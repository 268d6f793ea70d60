"""The user's own columns, the tabular formats, and scoring a file of answers."""

import csv
import io

import openpyxl
import pandas as pd
import pyarrow.parquet as pq
import pytest

from tests import reference
from tests.command import objects, sudoku
from tests.reading.helpers import lines
from tests.samples import MULTIPLE, OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed

ROWS = [
    {"id": "007", "status": "mine", "note": 'é, "so"\nand on', "puzzle": PUZZLE.replace(".", "0")},
    {"id": "-1.50", "status": "", "note": "=1+1", "puzzle": "broken"},
    *({"id": f"{n:05}", "status": "new", "note": " padded ", "puzzle": OTHER} for n in range(400)),
]
TEXT = pd.DataFrame(ROWS).to_csv(index=False)
READERS = {
    "csv": lambda path: pd.read_csv(path, dtype=str, keep_default_na=False).replace("'=1+1", "=1+1"),
    "xlsx": lambda path: pd.read_excel(path, dtype=str, keep_default_na=False),
    "parquet": pd.read_parquet,
}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


@pytest.mark.parametrize("suffix", READERS)
def test_keep_carries_every_column_unchanged_and_a_clash_loses_neither(suffix, tmp_path):
    path = tmp_path / f"out.{suffix}"
    assert sudoku("batch", "--keep", "-o", path, stdin=TEXT).returncode == 2
    table = READERS[suffix](path)
    assert table[list(ROWS[0])].fillna("").to_dict("records") == ROWS
    assert table["status_2"].tolist() == ["unique", "malformed", *["unique"] * 400]
    assert table["solution"][0] == SOLUTION
    assert sudoku("batch", path).stdout.split() == [SOLUTION, "malformed", *[OTHER_SOLUTION] * 400]


@pytest.mark.parametrize("name", ["batch", "validate", "count", "rate", "canonical"])
def test_keep_puts_the_input_into_json(name):
    assert [row["input"] for row in objects(name, "--keep", stdin=TEXT)] == ROWS


def test_kept_text_is_never_a_formula(tmp_path):
    assert rows_of(sudoku("batch", "--keep", stdin=TEXT).stdout)[1]["note"] == "'=1+1"
    for formula in ("@SUM(A1)", "+A1", "-A1", " =A1"):
        assert rows_of(sudoku("batch", "--keep", stdin=f"n,puzzle\n{formula},{PUZZLE}").stdout)[0]["n"] == f"'{formula}"
    sudoku("batch", "--keep", "-o", tmp_path / "out.xlsx", stdin=TEXT)
    cell = openpyxl.load_workbook(tmp_path / "out.xlsx").active["C3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_parquet_keeps_its_types(tmp_path):
    table = pd.DataFrame({"n": pd.array([-1, None], "Int16"), "day": pd.to_datetime(["2020-01-02", None])})
    table.assign(puzzle=[PUZZLE, OTHER]).to_parquet(tmp_path / "in.parquet")
    sudoku("batch", "in.parquet", "--keep", "-o", "out.parquet", cwd=tmp_path)
    before, after = (pq.read_table(tmp_path / f"{name}.parquet").select(["n", "day"]) for name in ("in", "out"))
    assert after.equals(before)


def test_a_workbook_keeps_its_types(tmp_path):
    table = pd.DataFrame({"n": [-3, 1.5], "id": ["007", "8"], "day": pd.to_datetime(["2020-01-02", None])})
    table.assign(puzzle=[PUZZLE, OTHER]).to_excel(tmp_path / "in.xlsx", index=False)
    sudoku("batch", "in.xlsx", "--keep", "-o", "out.xlsx", cwd=tmp_path)
    before, after = (openpyxl.load_workbook(tmp_path / f"{name}.xlsx").active.values for name in ("in", "out"))
    assert [row[:4] for row in after] == list(before)


def test_a_suffix_that_would_mislead_is_refused(tmp_path):
    done = sudoku("batch", "-o", tmp_path / "out.csv.gz", stdin=PUZZLE)
    assert (done.returncode, ".parquet" in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_batch_piped_to_rate_gives_one_table():
    rows = rows_of(sudoku("rate", "--keep", stdin=sudoku("batch", "--keep", stdin=TEXT).stdout).stdout)
    assert [row["id"] for row in rows] == [row["id"] for row in ROWS]
    assert (rows[0]["note"], rows[0]["solution"], rows[0]["grade"]) == (ROWS[0]["note"], SOLUTION, "easy")
    assert rows[1]["note"] == "'=1+1"


@pytest.mark.parametrize(
    ("name", "start"), [("a.csv", "line,"), ("a.JSON", "{"), ("a.jsonl", "{"), ("a.txt", SOLUTION)]
)
def test_the_suffix_picks_the_format_unless_one_is_asked_for(name, start, tmp_path):
    sudoku("batch", "-o", tmp_path / name, stdin=PUZZLE)
    assert (tmp_path / name).read_text().startswith(start)
    sudoku("batch", "-o", tmp_path / name, "-f", "line", stdin=PUZZLE)
    assert (tmp_path / name).read_text() == SOLUTION + "\n"


def test_a_file_of_predictions_is_scored(tmp_path):
    last = reference.solutions(MULTIPLE, 15)[-1]
    cases = [(PUZZLE, SOLUTION), (PUZZLE, changed(SOLUTION, r1c2=3, r1c4=0)), (MULTIPLE, last), (OTHER, "NA")]
    cases *= 5000
    (tmp_path / "answers.txt").write_text(lines(answer for _, answer in cases))
    done = sudoku("validate", "--answer", tmp_path / "answers.txt", stdin=lines(puzzle for puzzle, _ in cases))
    assert [line.split()[0] for line in done.stdout.splitlines()] == ["unique", "wrong", "multiple", "wrong"] * 5000
    blanks = sum(puzzle.count(".") for puzzle, _ in cases)
    right = blanks - 5000 * (2 + OTHER.count("."))
    assert f"20,000 answers checked: 10,000 right (50.00%); {right:,} of {blanks:,} blank cells right" in done.stderr


def test_each_row_is_scored_exactly():
    answers = [SOLUTION, changed(SOLUTION, r1c1=0), changed(SOLUTION, r1c2=3, r1c4=0), OTHER_SOLUTION, ""]
    rows = objects("validate", stdin=lines("puzzle,prediction", [f"{PUZZLE},{answer}" for answer in answers]))
    blanks = PUZZLE.count(".")
    agreeing = sum(p == "." and a == b for p, a, b in zip(PUZZLE, SOLUTION, OTHER_SOLUTION, strict=True))
    assert [row["status"] for row in rows] == ["unique", *["wrong"] * 4]
    assert [row["cells_right"] for row in rows] == [1, 1, (blanks - 2) / blanks, agreeing / blanks, 0]
    assert rows[1]["message"] == "the given 1 in r1c1 was left out"
    assert rows[3]["message"].endswith("givens, so it may belong to another puzzle")
    assert len(rows[3]["message"]) < 80


@pytest.mark.parametrize(("answers", "cause"), [(1, "more puzzles"), (2, "more puzzles"), (4, "more answers")])
def test_unequal_counts_of_puzzles_and_answers_are_an_error(answers, cause, tmp_path):
    (tmp_path / "answers.txt").write_text(lines([SOLUTION] * answers))
    done = sudoku("validate", "--answer", "answers.txt", "-o", "out.txt", stdin=lines([PUZZLE] * 3), cwd=tmp_path)
    assert (done.returncode, cause in done.stderr, (tmp_path / "out.txt").exists()) == (2, True, False)


def test_a_column_that_got_an_apostrophe_is_named_once():
    table = f"puzzle,note,id\n{PUZZLE},@name,-5\n{PUZZLE},=1+1,-6\n"
    done = sudoku("batch", "--keep", "-q", stdin=table)
    assert [line.split(",")[1:3] for line in done.stdout.splitlines()[1:]] == [["'@name", "-5"], ["'=1+1", "-6"]]
    assert [line.partition(",")[0] for line in done.stderr.splitlines()] == ["in the column 'note'"]
    assert sudoku("batch", "--keep", "-q", "-f", "json", stdin=table).stderr == ""
