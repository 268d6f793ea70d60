"""Compressed input, as the bytes inside it. A damaged one is an error, and never just a shorter input."""

import io
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from sudoku.grid import InputError
from sudoku.reading.source import CHUNK, Read


class Rejoined(io.RawIOBase):
    """A stream whose first bytes have been read already."""

    def __init__(self, head: bytes, read: Read) -> None:
        self.head, self.read_more = head, read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data, self.head = self.head[: len(buffer)] or self.read_more(len(buffer)), self.head[len(buffer) :]
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def damage_named(kind: str) -> Iterator[None]:
    """Each library has errors of its own for a damaged file, and few of them are documented."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        if isinstance(error, NotImplementedError) or re.search("is encrypted|not built", cause):
            raise InputError(f"this {kind} uses a feature that cannot be read here ({cause})") from None
        raise InputError(f"this {kind} is damaged or cut short ({cause})") from None


def checked(read: Read, kind: str) -> Read:
    def read_checked(size: int) -> bytes:
        with damage_named(kind):
            return read(size)

    return read_checked


def gunzipped(stream: IO[bytes]) -> Read:
    import gzip

    return checked(gzip.GzipFile(fileobj=stream).read, "gzip file")


class Streams:
    """Streams of bzip2 or xz, one after another. Their own `open` takes a damaged later one for the file's end."""

    def __init__(self, stream: IO[bytes], start: Any) -> None:
        self.stream, self.start, self.decompressor = stream, start, start()

    def read(self, size: int) -> bytes:
        while True:
            data = b""
            if self.decompressor.eof:
                data = self.decompressor.unused_data.lstrip(b"\0")
                while not data and (more := self.stream.read(CHUNK)):
                    data = more.lstrip(b"\0")  # padding
                if not data:
                    return b""
                self.decompressor = self.start()
            elif self.decompressor.needs_input and not (data := self.stream.read(CHUNK)):
                raise EOFError("it ends early")
            if text := self.decompressor.decompress(data, size):
                return bytes(text)


def bunzipped(stream: IO[bytes]) -> Read:
    import bz2

    return checked(Streams(stream, bz2.BZ2Decompressor).read, "bzip2 file")


def unxzed(stream: IO[bytes]) -> Read:
    import lzma

    return checked(Streams(stream, lzma.LZMADecompressor).read, "xz file")


@contextmanager
def seekable(stream: IO[bytes], file: IO[bytes] | None) -> Iterator[IO[bytes]]:
    """The file behind a stream, or else a copy on disk: ZIP and Parquet are read from the end."""
    if file is not None and file.seekable():
        file.seek(0)
        yield file
    else:
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy, CHUNK)
            copy.seek(0)
            yield copy
