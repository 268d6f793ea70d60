"""Archives, arrays, workbooks and Parquet."""

import bz2
import gzip
import io
import lzma
import random
import sys
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pandas as pd
import pytest
import xlsxwriter

import sudoku
from sudoku.grid import InputError
from sudoku.reading.source import LONGEST_DOCUMENT
from tests import command
from tests.reading.helpers import lines, nested, pairs, puzzles, records
from tests.reading.layouts import sheet, written
from tests.reading.test_properties import solved_pair
from tests.samples import OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION

RNG = random.Random(1)
PAIRS = [tuple(solved_pair(RNG)) for _ in range(300)]
TABLE = pd.DataFrame(PAIRS, columns=["puzzle", "solution"])
TEXT = TABLE.to_csv(index=False).encode()
X, Y = (np.array([sudoku.from_string(grid) for grid in TABLE[name]]) for name in TABLE)


def zipped(**members):
    def write(file):
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in members.items():
                archive.writestr(name, data)

    return written(write)


def npy(array, **options):
    return written(lambda file: np.save(file, array, **options))


def workbook(*sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return written(book.save)


PACKERS = {"gzip": gzip.compress, "bzip2": bz2.compress, "xz": lzma.compress, "zip": lambda data: zipped(a=data)}
FILES = {name: pack(TEXT) for name, pack in PACKERS.items()} | {
    "zip from macOS": zipped(**{"set/": b"", "set/a.csv": TEXT, "__MACOSX/set/._a.csv": b"\0"}),
    "npy of pairs": npy(np.stack([X, Y], axis=1)),
    "npy of strings": npy(np.array(PAIRS, ">U81")),
    "npy of records": npy(np.array(PAIRS, [("puzzle", "S81"), ("solution", "S81")])),
    "npy in gzip": gzip.compress(npy(np.stack([X, Y], axis=1))),
    "npz": written(lambda file: np.savez(file, y=Y, x=X.reshape(-1, 81).astype(">i8"), id=np.arange(300))),
    "npz compressed": written(lambda file: np.savez_compressed(file, np.asfortranarray(X, float), Y)),
    "xlsx": written(TABLE.to_excel),
    "parquet of strings": written(lambda file: TABLE.to_parquet(file, row_group_size=70)),
    "parquet of lists": written(pd.DataFrame({"a": list(X.reshape(-1, 81)), "b": Y.tolist()}).to_parquet),
    "parquet of cells": written(
        pd.DataFrame(
            np.hstack([X, Y]).reshape(-1, 162), columns=[f"{n}{i}" for n in "ps" for i in range(81)]
        ).to_parquet
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_container_gives_its_records_from_a_file_or_a_pipe(name, tmp_path):
    assert pairs(FILES[name]) == pairs(FILES[name], chunk=5) == PAIRS
    (tmp_path / "data").write_bytes(FILES[name])
    found = sudoku.read(tmp_path / "data")
    assert (found.grids == X).all()
    assert (found.answers == Y).all()


@pytest.mark.parametrize("name", FILES)
def test_a_cut_or_damaged_file_never_gives_fewer_records_in_silence(name):
    data, rng = FILES[name], random.Random(name)
    for end in [len(data) - 1, len(data) // 2, *(rng.randrange(12, len(data)) for _ in range(10))]:
        with pytest.raises(InputError):
            records(data[:end])
    for at in (rng.randrange(12, len(data)) for _ in range(15)):
        with suppress(InputError):
            assert len(records(data[:at] + bytes([data[at] ^ 255]) + data[at + 1 :])) == len(PAIRS)


@pytest.mark.parametrize("name", ["gzip", "bzip2", "xz"])
def test_joined_streams_are_all_read_and_a_damaged_later_one_is_an_error(name):
    first, second = (PACKERS[name](lines(grid).encode()) for grid in (PUZZLE, OTHER))
    assert puzzles(first + second) == [PUZZLE, OTHER]
    with pytest.raises(InputError, match="damaged"):
        records(first + b"?" + second[1:])


def test_the_command_leaves_its_output_alone_when_an_archive_is_cut_short(tmp_path):
    (tmp_path / "in.gz").write_bytes(FILES["gzip"][:-9])
    done = command.sudoku("batch", "in.gz", "-o", "out.txt", cwd=tmp_path)
    assert (done.returncode, "in.gz: this gzip file is damaged or cut short" in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["in.gz"]


@pytest.mark.parametrize("name", PACKERS)
def test_an_endless_line_in_an_archive_meets_the_limit(name):
    with pytest.raises(InputError, match="a line is longer than the limit"):
        records(PACKERS[name](b"1" * (LONGEST_DOCUMENT + 1)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (npy(np.array([PUZZLE], object), allow_pickle=True), "unsafe to load"),
        (written(TABLE.to_pickle), "a pickle"),
        (npy(np.eye(10)[X]), r"found \(300, 9, 9, 10\)"),
        (npy(X) + npy(Y), "more after the array's end"),
        (written(lambda file: np.savez(file, a=X, b=X[:5])), "differ in their number of rows"),
        (zipped(a=TEXT, b=TEXT), "holds 2 files"),
        (gzip.compress(gzip.compress(gzip.compress(FILES["gzip"]))), "archives within archives"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unsafe_or_ambiguous_is_refused(data, cause):
    with pytest.raises(InputError, match=cause):
        records(data)


def test_a_bad_row_costs_only_itself():
    grids = X.astype(int)
    grids[100, 0, 0] = 10
    expected = [*TABLE.puzzle[:100], "malformed", *TABLE.puzzle[101:]]
    assert puzzles(npy(grids)) == expected
    for bad in (None, PUZZLE[:80]):
        table = TABLE.assign(puzzle=TABLE.puzzle.mask(TABLE.index == 100, bad))
        assert puzzles(written(table.to_parquet)) == puzzles(written(table.to_excel)) == expected


def test_one_grid_and_marks_as_arrays():
    assert puzzles(npy(X[0])) == puzzles(npy(X[0].ravel())) == [TABLE.puzzle[0]]
    assert puzzles(npy(X[:, None])) == puzzles(npy(X[..., None])) == list(TABLE.puzzle)
    assert puzzles(npy(np.ones((2, 9, 9, 9), bool))) == ["123456789" * 81] * 2


def test_a_workbook_may_hold_grids_of_cells_on_several_sheets():
    assert puzzles(workbook(nested(PUZZLE, None), [["Notes"]], [["Mine"], *nested(OTHER, None)])) == [PUZZLE, OTHER]


def test_a_grid_that_a_workbook_holds_as_a_number_is_reported():
    rows = [["puzzle", "solution"], [float(PUZZLE.replace(".", "0")), SOLUTION], [OTHER, OTHER_SOLUTION]]
    first, second = records(workbook(rows))
    assert ("spreadsheet" in first.puzzle, second.line) == (True, 3)


def test_a_far_formatted_cell_costs_nothing():
    book = openpyxl.load_workbook(io.BytesIO(sheet(nested(PUZZLE, 0))))
    book.active["XFD1048576"].style = "Good"
    assert puzzles(written(book.save)) == [PUZZLE]


def test_a_formula_with_no_result_is_not_a_blank():
    grid = nested(PUZZLE, None)
    grid[0][0] = "=2-1"
    (record,) = records(sheet(grid))
    assert "the formula =2-1 was never computed" in record.puzzle


def test_a_sheet_may_hold_titled_grids_side_by_side_and_their_answers():
    beside = [[*one, None, *other] for one, other in zip(nested(PUZZLE, None), nested(OTHER, 0), strict=True)]
    assert puzzles(sheet([["Two"], *beside], 2, 1)) == [PUZZLE, OTHER]
    assert pairs(sheet([["Puzzle"], *nested(PUZZLE, None), [], ["Solution"], *nested(SOLUTION)])) == [
        (PUZZLE, SOLUTION)
    ]


def test_a_sheet_may_have_a_column_for_each_cell():
    assert pairs(written(pd.DataFrame(X[:3].reshape(-1, 81)).to_excel)) == [(puzzle, None) for puzzle, _ in PAIRS[:3]]
    assert puzzles(sheet(X[:3].reshape(-1, 81).tolist())) == list(TABLE.puzzle[:3])


def test_a_message_names_its_sheet(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook([["puzzle"], [PUZZLE]], [["puzzle"], [PUZZLE[:70]]]))
    assert "a.xlsx[Sheet1]:2: malformed" in command.sudoku("batch", "a.xlsx", cwd=tmp_path).stderr
    with pytest.raises(InputError, match="sheet 'Sheet': --puzzle-column: there is no column 'x'"):
        records((tmp_path / "a.xlsx").read_bytes(), puzzle_column="x")


def test_a_folder_of_parts_is_one_table(tmp_path):
    for number in range(12):
        TABLE[25 * number : 25 * number + 25].to_parquet(tmp_path / f"part.{number}.parquet")
    (tmp_path / "_SUCCESS").touch()
    assert (sudoku.read(tmp_path).grids == X).all()
    assert command.sudoku("batch", tmp_path).stdout.split() == list(TABLE.solution)
    TABLE[["puzzle"]].to_parquet(tmp_path / "part.12.parquet")
    with pytest.raises(InputError, match="other columns"):
        sudoku.read(tmp_path)


def test_a_subfolder_s_name_is_a_column(tmp_path):
    TABLE[:2].assign(split=["a", "b c"]).to_parquet(tmp_path / "set", partition_cols=["split"])
    assert [row["input"]["split"] for row in command.objects("batch", tmp_path / "set", "--keep")] == ["a", "b c"]


def test_a_sound_file_with_a_feature_that_is_lacking_is_not_called_damaged():
    data = bytearray(FILES["zip"])
    data[data.rindex(b"PK\1\2") + 10] = 9  # Deflate64
    with pytest.raises(InputError, match="a feature that cannot be read"):
        records(bytes(data))


def test_without_pyarrow_the_message_gives_the_install_line(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(InputError, match="pip install pyarrow"):
        records(FILES["parquet of strings"])


def by_xlsxwriter(rows, result=0):
    """It cannot compute a formula, and stores 0 for one unless it is given the result."""

    def write(file):
        with xlsxwriter.Workbook(file) as book:
            page = book.add_worksheet()
            for row, values in enumerate(rows):
                for column, value in enumerate(values):
                    is_formula = str(value).startswith("=")
                    page.write(row, column, value, *([None, result] if is_formula else []))

    return written(write)


@pytest.mark.parametrize("make", [by_xlsxwriter, workbook])
def test_a_formula_that_was_never_computed_is_named_wherever_it_stands(make):
    grid, names = nested(PUZZLE), [f"c{i}" for i in range(81)]
    grid[0][0] = "=2-1"
    cells = [cell for row in grid for cell in row]
    assert "=2-1 was never computed" in records(make(grid))[0].puzzle
    assert "=2-1 was never computed" in records(make([names, cells]))[0].puzzle
    assert "=A2 was never computed" in records(make([["puzzle"], [PUZZLE], ["=A2"]]))[1].puzzle
    assert "=C2 was never computed" in records(make([["puzzle", "solution"], [PUZZLE, "=C2"]]))[0].answer
    for only_formulas in ([["puzzle"], ["=B2"], ["=B3"]], [["=B2"] * 9] * 9):
        with pytest.raises(InputError, match="=B2 was never computed"):
            records(make(only_formulas))


def test_a_formula_s_stored_result_is_read_even_if_it_is_0():
    grid = nested(PUZZLE)
    grid[0][0] = "=2-1"
    assert puzzles(by_xlsxwriter(grid, result=1)) == [PUZZLE]
    grid[0][:2] = 1, "=1-1"
    with zipfile.ZipFile(io.BytesIO(by_xlsxwriter(grid))) as archive:  # as a spreadsheet saves it, with no such flag
        members = {name: archive.read(name).replace(b' fullCalcOnLoad="1"', b"") for name in archive.namelist()}
    assert puzzles(zipped(**members)) == [PUZZLE]


@pytest.mark.parametrize("name", FILES)
def test_the_library_reads_bytes_and_open_files(name):
    file = io.BytesIO(b"skip" + FILES[name])
    file.seek(4)
    for source in (FILES[name], file):
        assert (sudoku.read(source).answers == Y).all()
    assert not file.closed
