"""Text that `--keep` must carry exactly: line ends inside quotes, and what looks like a workbook's escapes."""

import csv
import io
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

import sudoku as library
from sudoku.reading.text import delimited
from tests.command import objects, sudoku
from tests.reading.helpers import batches, nested, pairs, puzzles, records, rows
from tests.samples import PUZZLE, SOLUTION

NOTES = ["a\rb", "a\r\nb", "a\nb", "\r", "a\r\r\nb\n\r", 'say "so"\r', "plain"]
NAMES = ["img_x0041_1", "_x000D_", "_x005F_", "_x005F_x0041_", "x005F_", "_x0041_x0042_", " _x000a_ ", "_x0041\r"]


def as_csv(table, delimiter=",", ending="\n"):
    quoted = [['"' + field.replace('"', '""') + '"' for field in row] for row in table]
    return "".join(delimiter.join(row) + ending for row in quoted)


def with_notes(notes):
    return [["puzzle", "note"], *([PUZZLE, note] for note in notes)]


def kept(data, chunk=1 << 20):
    return [note for batch in batches(data, chunk, keep=True) for note in batch.cargo.column("note", len(batch))]


def notes_in(path):
    with path.open(newline="") as file:
        return [row["note"] for row in csv.DictReader(file)]


@pytest.mark.parametrize("chunk", [1, 100, 1 << 20])
@pytest.mark.parametrize("delimiter", [",", "\t", ", "])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_quoted_line_ends_are_kept_by_the_parser_and_the_scanner(ending, delimiter, chunk):
    notes = NOTES * 10
    assert kept(as_csv(with_notes(notes), delimiter, ending), chunk) == notes


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_the_ends_of_rows_are_no_part_of_their_fields(ending):
    text = ending.join(["puzzle,note", *[f"{PUZZLE},a"] * 50, ""])
    assert kept(text) == ["a"] * 50
    assert [record.line for record in records(text)] == list(range(2, 52))


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_grid_in_a_field_may_have_any_line_ends(ending):
    row = [ending.join(rows(PUZZLE)), ending.join(["Here it is:", *rows(SOLUTION, " "), "Done."])]
    assert pairs(as_csv([["puzzle", "answer"], *[row] * 40], ending=ending)) == [(PUZZLE, SOLUTION)] * 40


def test_a_field_means_the_same_with_carriage_returns_for_line_ends():
    puzzle = ["[  # the puzzle", *(f"{row}," for row in nested(PUZZLE)), "]"]
    reply = ["Column 1: 1 2 3 4 5 6 7 8 9", "So I think:", *rows(SOLUTION, " "), "Done."]
    table = [["puzzle", "answer"], ["\r".join(puzzle), "\r".join(reply)]]
    assert pairs(as_csv(table, ending="\r")) == [(PUZZLE, SOLUTION)]


def test_a_quoted_field_may_have_very_many_lines():
    notes = ["short", 'a "b"\n' * 90_000, "short"]
    assert kept(as_csv(with_notes(notes))) == notes


def test_lines_that_each_leave_a_quote_open_are_not_all_searched_from_each():
    following = iter(['x","y\n'] * 10_000)
    assert delimited.split_row('x","y\n', ",", following)[1] == 0
    assert len(list(following)) == 10_000 - delimited.MOST_FIELDS_OVER_LINES


def by_openpyxl(path, table):
    """It escapes nothing."""
    book = openpyxl.Workbook()
    for row in table:
        book.active.append(row)
    book.save(path)


def by_xlsxwriter(path, table, **options):
    """It escapes as Excel does."""
    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(table):
            sheet.write_row(number, 0, row)


@pytest.mark.parametrize(
    ("write", "notes"),
    [
        (by_openpyxl, ["img_x0041_1", "x005F_"]),
        (by_xlsxwriter, [*NAMES[:3], "x005F_", *NOTES[:3]]),
        (lambda *given: by_xlsxwriter(*given, constant_memory=True), [*NAMES[:3], *NOTES[:3]]),
    ],
    ids=["unescaped", "shared strings", "inline strings"],
)
def test_a_workbook_s_text_is_read_as_typed(write, notes, tmp_path):
    write(tmp_path / "in.xlsx", with_notes(notes))
    assert kept((tmp_path / "in.xlsx").read_bytes()) == notes


def test_text_survives_from_csv_through_two_workbooks_to_csv(tmp_path):
    notes = [*NAMES, *NOTES, "\r" * 30_000]
    (tmp_path / "a.csv").write_text(as_csv(with_notes(notes)), newline="")
    for source, target in [("a.csv", "b.xlsx"), ("b.xlsx", "c.xlsx"), ("c.xlsx", "d.csv")]:
        assert sudoku("batch", tmp_path / source, "--keep", "-o", tmp_path / target).returncode == 0
    assert notes_in(tmp_path / "d.csv") == notes
    without_returns = NAMES[:-1]  # openpyxl does not unescape those, whoever wrote them
    _, *cells = openpyxl.load_workbook(tmp_path / "c.xlsx").active["B"]
    assert [cell.value for cell in cells[: len(without_returns)]] == without_returns


def test_the_workbook_part_may_have_any_name(tmp_path):
    by_xlsxwriter(tmp_path / "in.xlsx", with_notes(["a"]))
    renamed = io.BytesIO()
    with zipfile.ZipFile(tmp_path / "in.xlsx") as source, zipfile.ZipFile(renamed, "w") as target:
        for name in source.namelist():
            target.writestr(name.replace("workbook", "book2"), source.read(name).replace(b"workbook.xml", b"book2.xml"))
    assert puzzles(renamed.getvalue()) == [PUZZLE]


def part_in(folder):
    folder.mkdir(parents=True)
    pq.write_table(pa.table({"puzzle": [PUZZLE]}), folder / "0.parquet")


def test_a_partition_s_name_is_decoded(tmp_path):
    part_in(tmp_path / "my%20set=a%20b")
    part_in(tmp_path / "my set=c")
    assert sorted(row["input"]["my set"] for row in objects("batch", tmp_path, "--keep")) == ["a b", "c"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links")
def test_a_partition_may_be_a_link_to_a_folder(tmp_path):
    part_in(tmp_path / "set" / "fold=1")
    part_in(tmp_path / "elsewhere")
    (tmp_path / "set" / "fold=2").symlink_to(tmp_path / "elsewhere")
    assert [row["input"]["fold"] for row in objects("batch", tmp_path / "set", "--keep")] == [1, 2]


def test_without_pyarrow_a_folder_is_still_called_a_folder(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(library.PuzzleError, match=r"this is a folder; name the files in it.*pip install pyarrow"):
        library.read(tmp_path)
