"""What Parquet holds comes through whole: every type, pandas' ids, and the columns in a folder's names."""

import datetime
import decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import sudoku
from sudoku.cli.app import run
from tests.samples import OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION

GRIDS, ANSWERS = [PUZZLE, PUZZLE, OTHER], [SOLUTION, SOLUTION, OTHER_SOLUTION]
CELLS = np.array([sudoku.from_string(grid) for grid in GRIDS])
WORDS, BYTES, NUMBERS, LISTS = ["a", None, "é" * 20], [b"\xff", None, b"\0"], [1, None, 3], [[1], None, [2, None]]
DECIMALS = [decimal.Decimal("1.50"), None, decimal.Decimal("-2.25")]
NUMBER_TYPES = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float", "double", "date32"]
NUMBER_TYPES += ["time32[ms]", "time64[us]", "time64[ns]", "timestamp[ms]", "timestamp[ns]", "duration[ns]"]
# Each command that picks or repeats rows, with the rows that it writes.
ROWS_WRITTEN = {
    "batch --keep": [0, 1, 2],
    "validate --keep": [0, 1, 2],
    "rate --keep": [0, 1, 2],
    "count --keep": [0, 1, 2],
    "canonical --keep": [0, 1, 2],
    "minimize --keep": [0, 1, 2],
    "dedupe": [0, 2],
    "dedupe --all": [0, 1, 2],
    "shuffle --keep --copies 2": [0, 0, 1, 1, 2, 2],
    "explain --keep --moves 2": [0, 0, 1, 1, 2, 2],
}


def columns_of_every_type():
    columns = [pa.array(NUMBERS, kind) for kind in NUMBER_TYPES]
    columns += [pa.array(WORDS, kind) for kind in ("string", "large_string")]
    columns += [pa.array(BYTES, kind) for kind in (pa.binary(), pa.large_binary(), pa.binary(1))]
    columns += [pa.array(DECIMALS, kind(5, 2)) for kind in (pa.decimal128, pa.decimal256)]
    columns += [pa.array(LISTS, kind(pa.int8())) for kind in (pa.list_, pa.large_list)]
    columns += [
        pa.nulls(3),
        pa.array([True, None, False]),
        pa.array(np.arange(3, dtype=np.float16)),
        pa.array(NUMBERS, pa.timestamp("us", "Asia/Tokyo")),
        pa.array(WORDS).dictionary_encode(),
        pa.array([[1, 2], [3, 4], [5, 6]], pa.list_(pa.int8(), 2)),
        pa.array([{"a": "x", "b": [1]}, None, {"a": None, "b": []}]),
        pa.array([[("k", 1)], None, []], pa.map_(pa.string(), pa.int8())),
        pa.FixedShapeTensorArray.from_numpy_ndarray(np.arange(12.0).reshape(3, 2, 2)),
    ]
    if int(pa.__version__.split(".")[0]) >= 23:  # older ones cannot put all of these into Parquet
        columns += [
            pa.array(WORDS, pa.string_view()),
            pa.array(BYTES, pa.binary_view()),
            pa.array([[word] for word in WORDS], pa.list_(pa.string_view())),
            pa.array([{"a": word} for word in WORDS], pa.struct({"a": pa.string_view()})),
            pa.array(LISTS, pa.list_view(pa.int8())),
            pa.array(DECIMALS, pa.decimal32(5, 2)),
            pa.array([bytes(16), None, b"\xff" * 16], pa.uuid()),
            pa.array(['{"a": 1}', None, "[]"], pa.json_(pa.string_view())),
        ]
    return columns


def columns_of_grids():
    flat = CELLS.reshape(-1, 81).tolist()
    columns = [
        pa.array(GRIDS, pa.large_string()),
        pa.array(GRIDS, pa.binary(81)),
        pa.array(GRIDS).dictionary_encode(),
        pa.array(flat, pa.list_(pa.uint8(), 81)),
        pa.array(CELLS.tolist(), pa.large_list(pa.list_(pa.int16()))),
        pa.array([{"cells": grid} for grid in GRIDS]),
        pa.FixedShapeTensorArray.from_numpy_ndarray(CELLS),
        pa.FixedShapeTensorArray.from_numpy_ndarray(CELLS.astype(np.float32)),
    ]
    return [*columns, pa.array(GRIDS, pa.string_view())] if int(pa.__version__.split(".")[0]) >= 23 else columns


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(arguments, source="in.parquet", output="out.parquet"):
    assert run([*arguments.split(), source, "-q", "-o", output]) == 0
    return output


@pytest.mark.parametrize("arguments", ROWS_WRITTEN)
def test_every_type_comes_through_every_command(arguments):
    columns = {f"{column.type}": column for column in columns_of_every_type()}
    pq.write_table(pa.table({"puzzle": GRIDS, **columns}), "in.parquet")
    left = [word for name in columns for word in ("--leave", name) if arguments.startswith("shuffle")]
    assert run([*arguments.split(), *left, "in.parquet", "-q", "-o", "out.parquet"]) == 0
    before, after = pq.read_table("in.parquet"), pq.read_table("out.parquet")
    for name in columns:
        expected = pa.concat_tables([before.slice(row, 1) for row in ROWS_WRITTEN[arguments]])[name]
        assert after[name].type == expected.type, name
        assert after[name].equals(expected) or after[name].to_pylist() == expected.to_pylist(), name


def test_every_type_comes_through_in_many_parts():
    columns = {f"{column.type}": pa.concat_arrays([column] * 400) for column in columns_of_every_type()}
    pq.write_table(pa.table({"puzzle": GRIDS * 400, **columns}), "in.parquet", write_batch_size=1200)
    before, after = pq.read_table("in.parquet"), pq.read_table(written("minimize --keep"))
    for name in columns:
        assert after[name].equals(before[name]) or after[name].to_pylist() == before[name].to_pylist(), name


@pytest.mark.parametrize("column", columns_of_every_type(), ids=lambda column: str(column.type)[:30])
def test_a_format_of_text_takes_each_type_or_names_its_column(column, capsys):
    pq.write_table(pa.table({"puzzle": GRIDS, "other": column}), "in.parquet")
    has_no_text = "binary" in str(column.type)
    for output in ("out.csv", "out.json"):
        code = run(["shuffle", "in.parquet", "--keep", "--leave", "other", "--copies", "2", "-q", "-o", output])
        assert (code, "the column 'other'" in capsys.readouterr().err) == ((2, True) if has_no_text else (0, False))


@pytest.mark.parametrize("column", columns_of_grids(), ids=lambda column: str(column.type)[:50])
def test_puzzles_of_any_type_keep_it_and_their_answers(column):
    pq.write_table(pa.table({"puzzle": column, "solution": ANSWERS}), "in.parquet")
    for arguments, rows in ROWS_WRITTEN.items():
        if not arguments.startswith("explain"):
            checks = sudoku.validate_many(sudoku.read(written(arguments)))
            assert (len(checks), checks.puzzles_right) == (len(rows), 1), arguments
            assert pq.read_schema("out.parquet").types[0] == pq.read_schema("in.parquet").types[0]


def test_a_tensor_that_is_stored_transposed_is_read_upright():
    stored = np.ascontiguousarray(CELLS.transpose(0, 2, 1)).reshape(-1, 81)
    kind = pa.fixed_shape_tensor(pa.uint8(), [9, 9], permutation=[1, 0])
    column = kind.wrap_array(pa.array(stored.tolist(), kind.storage_type))
    pq.write_table(pa.table({"puzzle": column}), "in.parquet")
    assert sudoku.to_strings(sudoku.read("in.parquet").grids) == GRIDS


def test_ids_that_pandas_stored_as_a_range_are_kept():
    pd.DataFrame({"puzzle": GRIDS}, index=pd.RangeIndex(100, 130, 10, name="id")).to_parquet("in.parquet")
    assert pq.read_schema("in.parquet").names == ["puzzle"]
    assert list(pd.read_csv(written("batch --keep", output="out.csv")).id) == [100, 110, 120]
    ids = pd.read_parquet(written("dedupe")).index
    assert (ids.name, list(ids)) == ("id", [100, 120])


def test_row_numbers_with_no_name_are_no_column():
    pd.DataFrame({"puzzle": GRIDS}).to_parquet("in.parquet")
    assert pq.read_schema(written("dedupe")).names == ["puzzle"]


PARTITIONS = {
    "fold": [1, 2, None],
    "code": ["007", "8", "9"],
    "name": ["a/b", None, "c d"],
    "is_hard": [True, False, True],
    "weight": [0.5, 2.0, None],
    "day": [datetime.date(2020, 1, day) for day in (1, 2, 3)],
}


def test_partitions_keep_their_types_and_nulls():
    table = pa.table({"puzzle": GRIDS, **PARTITIONS})
    pq.write_to_dataset(table, "set", partition_cols=list(PARTITIONS))
    after = pq.read_table(written("batch --keep", "set")).select(table.column_names)
    assert repr(after.to_pylist()) == repr(table.to_pylist())


def test_partitions_have_the_types_that_pandas_noted():
    table = pd.DataFrame({"puzzle": GRIDS, "code": ["1", "2", "3"], "fold": pd.array([1, None, 3], "Int16")})
    table.to_parquet("set", partition_cols=["code", "fold"])
    assert pd.read_parquet(written("batch --keep", "set"))[list(table)].equals(table)


def test_a_column_that_is_all_null_in_the_first_part_takes_its_type_from_a_later_one(tmp_path):
    (tmp_path / "set").mkdir()
    for number, note in enumerate([None, 5]):
        pq.write_table(pa.table({"puzzle": [PUZZLE], "note": [note]}), f"set/{number}.parquet")
    assert pq.read_table(written("batch --keep", "set"))["note"].to_pylist() == [None, 5]
