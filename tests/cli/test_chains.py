"""The commands as one tool: what one writes, in any format, is what the next reads."""

import csv
import json
import tempfile

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sudoku
from sudoku.cli.app import run
from tests import command, reference
from tests.reading.helpers import lines, nested
from tests.samples import CASES, OTHER, OTHER_SOLUTION, PUZZLE, ROOT, SOLUTION, changed

FULLER = changed(PUZZLE, r1c2=7, r1c4=2)
PAIRS = [(FULLER, SOLUTION), (OTHER, OTHER_SOLUTION), (OTHER, OTHER_SOLUTION)]
MAKERS = {"canonical": [], "dedupe": [], "shuffle": ["--seed", "1"], "minimize": []}
READERS = {"batch": [], "validate": [], "count": [], "rate": [], **MAKERS}
TABLES = ["csv", "tsv", "json", "xlsx", "parquet"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "in.csv").write_text(lines("id,quiz,label", [f"{i},{p},{s}" for i, (p, s) in enumerate(PAIRS)]))


def made(name, source, format, *more):
    """Run a command in this process, since there are hundreds of pairs. Return the file that it wrote."""
    path = f"{name}-of-{source.replace('.', '-')}.{format}"
    assert (
        run([name, *([source] if source else []), "-q", "-f", format, "-o", path, *READERS.get(name, []), *more]) == 0
    )
    return path


def grids(path):
    return sudoku.to_strings(sudoku.read(path).grids)


def header(path):
    with open(path) as file:
        return next(csv.reader(file))


@pytest.mark.parametrize("first", [*READERS, "generate"])
def test_every_command_reads_the_same_product_from_every_format(first):
    start = ("", "--seed", "1", "-n", "2") if first == "generate" else ("in.csv",)
    formats = TABLES + ["line", "grid"] * (first in (*MAKERS, "generate"))
    paths = [made(first, start[0], format, *start[1:]) for format in formats]
    assert (grids(paths[0]) == [p for p, _ in PAIRS]) == (first not in (*MAKERS, "generate"))
    for second in READERS:
        results = [grids(made(second, path, "csv")) for path in paths]
        assert all(result == results[0] for result in results), second
    assert all(grids(path) == grids(paths[0]) for path in paths)


@pytest.mark.parametrize("first", READERS)
@pytest.mark.parametrize("format", TABLES)
def test_kept_labels_stay_right_and_nothing_is_repeated(first, format):
    path = made(first, "in.csv", format, "--keep")
    for second in READERS:
        result = made(second, path, "csv", "--keep")
        checks = sudoku.validate_many(sudoku.read(result))
        assert (checks.puzzles_right, set(checks.statuses)) == (1.0, {"unique"}), second
        assert header(result)[:3] == ["id", "quiz", "label"]
        assert not [name for name in header(result) if name.startswith(("puzzle", "line", "file"))]


@pytest.mark.parametrize("format", TABLES)
def test_the_user_s_answers_are_checked_and_not_the_solutions_that_batch_added(format, tmp_path):
    (tmp_path / "in.csv").write_text(lines("x,y", f"{PUZZLE},{OTHER_SOLUTION}"))
    assert run(["validate", made("batch", "in.csv", format, "--keep"), "-o", "out.txt"]) == 1


def test_dedupe_writes_what_it_keeps_unless_all_are_asked_for():
    test, train = (str(ROOT / "puzzles" / name) for name in ("test.csv", "train.csv"))
    assert [row["line"] for row in command.objects("dedupe", test, "--against", train)] == [2, 3, 4]
    twins = [row["duplicate_of"] for row in command.objects("dedupe", test, "--against", train, "--all")]
    assert twins == [None, None, None, {"file": train, "line": 4}]
    assert command.sudoku("dedupe", train, "--against", train, "--keep").stdout == "id,puzzle,solution\n"


@pytest.mark.parametrize("name", ["shuffle", "minimize"])
def test_a_new_puzzle_takes_the_place_and_the_spelling_of_the_old(name, tmp_path):
    zeros, more = FULLER.replace(".", "0"), ["--move", "prompt"] if name == "shuffle" else []
    row = {"puzzle": nested(FULLER, None), "prompt": f"Solve {zeros}!", "meta": {"solution": nested(SOLUTION)}}
    (tmp_path / "in.jsonl").write_text(json.dumps(row | {"rows": "\n".join(zeros[i : i + 9] for i in range(0, 81, 9))}))
    found = json.loads((tmp_path / made(name, "in.jsonl", "json", "--keep", *more)).read_text())
    puzzle, kept = found["puzzle"], found["input"]
    assert puzzle != FULLER
    assert (kept["puzzle"], kept["prompt"]) == (nested(puzzle, None), f"Solve {puzzle.replace('.', '0')}!")
    assert kept["rows"].split("\n")[8] == puzzle.replace(".", "0")[72:]
    assert kept["meta"]["solution"] == nested(reference.solutions(puzzle)[0])


def test_81_columns_are_shuffled_in_place_and_keep_their_type():
    table = pd.DataFrame(sudoku.from_string(PUZZLE).reshape(1, 81), columns=[f"c{i}" for i in range(81)])
    table.to_parquet("in.parquet")
    after = pd.read_parquet(made("shuffle", "in.parquet", "parquet", "--keep", "--copies", "2"))
    assert after.dtypes.equals(table.dtypes)
    assert (after.to_numpy() == sudoku.shuffle(table.to_numpy()[[0, 0]], seed=1)).all()


def test_every_parquet_type_is_carried_unchanged():
    source = CASES / "files" / "other-types.parquet"
    assert run(["batch", str(source), "--keep", "-q", "-o", "out.parquet"]) == 0
    before = pq.read_table(source)
    assert pq.read_table("out.parquet").select(before.column_names).equals(before)


def test_text_in_another_encoding_and_repeated_names_go_out_as_they_came(tmp_path):
    text = f'é,,é,puzzle\r\ncafé,"two\r\nlines",3,{PUZZLE}'.encode("cp1252")
    (tmp_path / "in.csv").write_bytes(text)
    head, row = text.split(b"\r\n", 1)
    written = (tmp_path / made("batch", "in.csv", "csv", "--keep")).read_bytes()
    assert written.startswith(head + b",status,solution,message\n" + row)


@pytest.mark.parametrize(
    ("value", "suffix", "what"),
    [
        (b"\x89PNG", "csv", "binary data"),
        ({"bytes": b"\xff"}, "json", "binary data"),
        (float("inf"), "json", "an infinity"),
        ("\uffff", "xlsx", "the character"),
    ],
)
def test_a_value_that_a_format_cannot_hold_is_refused_and_leaves_nothing_behind(value, suffix, what, tmp_path):
    pq.write_table(pa.table({"puzzle": [PUZZLE], "odd": [value]}), "in.parquet")
    before = set(tmp_path.iterdir())
    done = command.sudoku("batch", "in.parquet", "--keep", "-o", f"out.{suffix}", cwd=tmp_path, env={"TMPDIR": "."})
    assert (done.returncode, what in done.stderr, "the column 'odd'" in done.stderr) == (2, True, True)
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("suffix", ["json", "xlsx", "parquet"])
def test_text_that_is_not_utf8_is_refused_where_it_would_change(suffix, tmp_path, capsys):
    (tmp_path / "in.csv").write_bytes(f"note,puzzle\ncafé,{PUZZLE}".encode("cp1252"))
    assert run(["batch", "in.csv", "--keep", "-o", f"out.{suffix}"]) == 2
    assert "not UTF-8 in the column 'note'" in capsys.readouterr().err


def test_json_s_nesting_reaches_parquet_and_a_missing_key_stays_missing(tmp_path):
    rows = [{"puzzle": PUZZLE, "tags": [{"a": 1}]}, {"puzzle": OTHER}]
    (tmp_path / "in.jsonl").write_text(lines(map(json.dumps, rows)))
    assert pq.read_table(made("batch", "in.jsonl", "parquet", "--keep"))["tags"].to_pylist() == [[{"a": 1}], None]
    assert [row["input"] for row in command.objects("batch", tmp_path / "in.jsonl", "--keep")] == rows


@pytest.mark.parametrize(
    "arguments",
    [
        "print missing.txt -o x.jpg",
        "print missing.txt -o x.txt",
        "rate missing.txt -o x.svg",
        "generate -o x.html",
        "batch missing.txt -o x.xlsx -f csv",
        "solve missing.txt -o x.csv -f parquet",
        "dedupe missing.txt --against missing.txt -o x.gz",
    ],
)
def test_a_suffix_that_cannot_be_honoured_is_refused_before_any_work(arguments, tmp_path, capsys):
    assert run(arguments.split()) == 2
    assert "missing.txt" not in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["in.csv"]


def test_solve_writes_a_file_and_tsv_has_tabs():
    assert run(["solve", PUZZLE, "-o", "out.tsv"]) == 0
    assert pd.read_csv("out.tsv", sep="\t", dtype=str).solution[0] == SOLUTION


def test_each_grade_is_made_in_the_order_given():
    path = made("generate", "", "csv", "-n", "2", "--grade", "easy", "--grade", "hard", "--seed", "1")
    table = pd.read_csv(path)
    assert (list(table.grade), table.score.notna().all()) == (["easy", "easy", "hard", "hard"], True)
    assert list(table.puzzle[2:]) == sudoku.to_strings(sudoku.generate(2, grade="hard", seed=1))
    assert len(set(sudoku.to_strings(sudoku.generate(2, grade=["easy", "easy"], seed=1)))) == 4


@pytest.mark.parametrize(
    ("arguments", "advice"), [("hint", "explain --steps 1"), ("generate --clues 25 --clues 30", "given twice")]
)
def test_a_slip_on_the_command_line_gets_the_right_advice(arguments, advice, capsys):
    assert run(arguments.split()) == 2
    assert advice in capsys.readouterr().err
