"""Parquet: one file, or a folder of parts."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from sudoku.cargo import ArrowColumn, distinct, import_pyarrow
from sudoku.grid import InputError
from sudoku.reading.files.archives import damage_named
from sudoku.reading.files.frames import ROWS_AT_ONCE, Frame
from sudoku.reading.files.partitions import partition_columns

SUFFIXES = (".parquet", ".parq", ".pq")
SPARE_INDEX_NAME = "__index_level_0__"  # what pandas calls an index whose own name is a column's too


def parquet_frames(file: IO[bytes], kind: str = "Parquet file") -> Iterator[Frame]:
    pyarrow = import_pyarrow()
    with damage_named(kind):
        table = pyarrow.parquet.ParquetFile(
            file, buffer_size=1 << 20, pre_buffer=False, page_checksum_verification=True
        )
        schema, ids = _with_index_as_column(table.schema_arrow, table.metadata.num_rows)
        keys, start = distinct(schema.names), 0
        for rows in table.iter_batches(ROWS_AT_ONCE, use_threads=False):
            rows.validate(full=True)
            arrays = [_in_reading_order(array) for array in rows.columns]
            if ids is not None:
                arrays.insert(0, pyarrow.array(ids[start : start + rows.num_rows], pyarrow.int64()))
            columns = {key: ArrowColumn(key, array) for key, array in zip(keys, arrays, strict=True)}
            yield Frame(columns, rows.num_rows, schema)
            start += rows.num_rows


def _with_index_as_column(schema: Any, rows: int) -> tuple[Any, range | None]:
    """pandas stores ids that count up evenly as a note in the schema, and not as a column.

    Return the schema with a first column for them, and those ids. An index with no name only numbers the rows.
    """
    pyarrow, notes = import_pyarrow(), schema.pandas_metadata or {}
    index = next(iter(notes.get("index_columns", ())), None)
    if not isinstance(index, dict) or index.get("name") is None:
        return schema, None
    ids = range(index["start"], index["stop"], index["step"])
    if len(ids) != rows:  # the note is about a larger table, and pandas ignores it too
        return schema, None
    name = SPARE_INDEX_NAME if str(index["name"]) in schema.names else str(index["name"])
    described = {"name": index["name"], "field_name": name, "pandas_type": "int64", "numpy_type": "int64"}
    notes |= {"index_columns": [name], "columns": [*notes["columns"], described | {"metadata": None}]}
    schema = schema.insert(0, pyarrow.field(name, pyarrow.int64()))
    return schema.with_metadata(schema.metadata | {b"pandas": json.dumps(notes)}), ids


def _in_reading_order(array: Any) -> Any:
    """A column of tensors may store each one transposed, and its grids would then be read so."""
    order = getattr(array.type, "permutation", None)
    if not order or order == sorted(order):
        return array
    stored = array.storage.flatten().to_numpy().reshape(len(array), *array.type.shape)
    return type(array).from_numpy_ndarray(stored.transpose(0, *(axis + 1 for axis in order)).copy(order="C"))


def parts_in(folder: str) -> list[Path]:
    """In the order of their numbers, and without the hidden and unfinished ones that Spark and others leave.

    This is the walk that `pyarrow.dataset` makes. That module is slow to import, because it imports pandas.
    """
    try:
        import_pyarrow()
    except InputError as error:
        raise InputError(f"this is a folder; name the files in it. If it holds parts of one table, {error}") from None
    from pyarrow import fs

    root = Path(folder).resolve()
    with damage_named("folder"):
        entries = fs.LocalFileSystem().get_file_info(fs.FileSelector(str(root), recursive=True))
        files = [Path(entry.path) for entry in entries if entry.is_file]
    found = (path.relative_to(root) for path in files if path.suffix in SUFFIXES)
    parts = [part for part in found if not any(name.startswith((".", "_")) for name in part.parts)]
    return sorted(parts, key=lambda part: re.sub(r"\d+", lambda number: number[0].zfill(20), str(part)))


def folder_frames(folder: str) -> Iterator[Frame]:
    """A subfolder with a name like `split=test` adds that column to the parts in it."""
    if not (parts := parts_in(folder)):
        raise InputError("this is a folder with no Parquet parts; name the files in it")
    pyarrow, keys = import_pyarrow(), None
    types, pandas_notes = _survey(folder, parts)
    with damage_named("folder of Parquet parts"):
        partitions = partition_columns(parts, pandas_notes)
    for number, part in enumerate(parts):
        with Path(folder, part).open("rb") as file:
            for frame in parquet_frames(file, f"folder's part {str(part)!r}"):
                for key, column in frame.columns.items():
                    if column.array.type == pyarrow.null() and key in types:
                        frame.columns[key] = ArrowColumn(key, pyarrow.nulls(frame.size, types[key]))
                for key, values in partitions.items():
                    frame.columns.setdefault(key, ArrowColumn(key, pyarrow.repeat(values[number], frame.size)))
                if frame.columns.keys() != (keys := keys or frame.columns.keys()):
                    raise InputError(f"the part {str(part)!r} has other columns than the parts before it")
                yield frame


def _survey(folder: str, parts: list[Path]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The type of each column, and what pandas noted of the table.

    A part in which a column is all null may give it no type, so later parts are looked at until each has one.
    """
    pyarrow = import_pyarrow()
    types: dict[str, Any] = {}
    for part in parts:
        with Path(folder, part).open("rb") as file, damage_named(f"folder's part {str(part)!r}"):
            schema = pyarrow.parquet.read_schema(file)
            pandas_notes = schema.pandas_metadata or {}
        types = {field.name: field.type for field in schema if field.type != pyarrow.null()} | types
        if types.keys() >= set(schema.names):
            break
    return types, pandas_notes
