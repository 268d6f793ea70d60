"""Parquet: one file, or a folder of parts."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from urllib.parse import unquote

from sudoku.cargo import ArrowColumn, distinct, import_pyarrow
from sudoku.grid import InputError
from sudoku.reading.files.archives import damage_named
from sudoku.reading.files.frames import ROWS_AT_ONCE, Frame

SUFFIXES = (".parquet", ".parq", ".pq")


def parquet_frames(file: IO[bytes], kind: str = "Parquet file") -> Iterator[Frame]:
    parquet = import_pyarrow().parquet
    with damage_named(kind):
        table = parquet.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False, page_checksum_verification=True)
        keys = distinct(table.schema_arrow.names)
        for rows in table.iter_batches(ROWS_AT_ONCE, use_threads=False):
            rows.validate(full=True)
            columns = {key: ArrowColumn(key, array) for key, array in zip(keys, rows.columns, strict=True)}
            yield Frame(columns, rows.num_rows, table.schema_arrow)


def parts_in(folder: str) -> list[Path]:
    """In the order of their numbers, and without the hidden and unfinished ones that Spark and others leave."""
    found = (path.relative_to(folder) for path in Path(folder).rglob("*") if path.suffix in SUFFIXES and path.is_file())
    parts = [part for part in found if not any(name.startswith((".", "_")) for name in part.parts)]
    return sorted(parts, key=lambda part: re.sub(r"\d+", lambda number: number[0].zfill(20), str(part)))


def folder_frames(folder: str) -> Iterator[Frame]:
    """A subfolder with a name like `split=test` adds that column to the parts in it."""
    if not (parts := parts_in(folder)):
        raise InputError("this is a folder with no Parquet parts; name the files in it")
    keys = None
    for part in parts:
        with Path(folder, part).open("rb") as file:
            for frame in parquet_frames(file, f"folder's part {str(part)!r}"):
                for key, _, value in (name.partition("=") for name in part.parent.parts if "=" in name):
                    frame.columns.setdefault(key, [unquote(value)] * frame.size)
                if frame.columns.keys() != (keys := keys or frame.columns.keys()):
                    raise InputError(f"the part {str(part)!r} has other columns than the parts before it")
                yield frame
