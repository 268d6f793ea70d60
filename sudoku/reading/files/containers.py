"""Inputs that are not text, told by their first bytes. This module loads only when there is one."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from typing import IO

from sudoku.batch import Batch
from sudoku.grid import InputError
from sudoku.reading.collector import Collector
from sudoku.reading.files import archives
from sudoku.reading.files.archives import Rejoined, checked, damage_named, seekable
from sudoku.reading.source import Read

NO_FILE = re.compile(r"/$|\.DS_Store$|^__MACOSX/")  # a folder, or what macOS adds
CONTENT_TYPES = "[Content_Types].xml"  # where an Office document lists its parts
WORKBOOK_TYPE = re.compile(rb"(?:spreadsheetml|ms-excel)\.[\w.]{1,40}\.main\+xml")
STREAMS = {b"\x1f\x8b": archives.gunzipped, b"BZh": archives.bunzipped, b"\xfd7zXZ": archives.unxzed}


def read_container(
    head: bytes,
    read: Read,
    file: IO[bytes] | None,
    collector: Collector,
    read_inside: Callable[[Read], Iterator[Batch]],
) -> Iterator[Batch]:
    stream = io.BufferedReader(Rejoined(head, read))
    for mark, unpacked in STREAMS.items():
        if head.startswith(mark):
            yield from read_inside(unpacked(stream))
            return
    if head.startswith(b"\x93NUMPY"):
        yield from _read_arrays({"array": stream}, collector)
        return
    with seekable(stream, file) as whole:
        if head.startswith(b"PAR1"):
            from sudoku.reading.files.frames import read_frames
            from sudoku.reading.files.parquet import parquet_frames

            yield from read_frames(parquet_frames(whole), collector)
        else:
            yield from _read_zip(whole, collector, read_inside)


def _read_arrays(streams: dict[str, IO[bytes]], collector: Collector) -> Iterator[Batch]:
    from sudoku.reading.files.arrays import array_frames
    from sudoku.reading.files.frames import read_frames

    options = collector.options
    asked = options.puzzle_column, options.answer_column
    if asked[0] in streams and not options.keeps_rows and (asked[1] in streams or not options.answers):
        streams = {name: stream for name, stream in streams.items() if name in asked}
    leading = asked[0] if options.passes_on and not options.keeps_rows else None
    return read_frames(array_frames(streams, collector.skipped.remarks, leading), collector)


def _read_zip(file: IO[bytes], collector: Collector, read_inside: Callable[[Read], Iterator[Batch]]) -> Iterator[Batch]:
    with damage_named("ZIP archive"):
        archive = zipfile.ZipFile(file)
        names = [name for name in archive.namelist() if not NO_FILE.search(name)]
        are_arrays = all(name.endswith(".npy") for name in names)
        members = {name: archive.open(name) for name in names if are_arrays or len(names) == 1}
        is_workbook = CONTENT_TYPES in names and WORKBOOK_TYPE.search(archive.read(CONTENT_TYPES))
    if is_workbook:
        from sudoku.reading.files.workbook import read_workbook

        yield from read_workbook(file, collector)
    elif names and are_arrays:
        yield from _read_arrays({name.removesuffix(".npy"): member for name, member in members.items()}, collector)
    elif len(names) == 1:
        yield from read_inside(checked(members[names[0]].read, "ZIP archive"))
    else:
        raise InputError(
            f"this ZIP archive holds {len(names)} files, and not one; unpack it, or save it as .xlsx or CSV"
        )
