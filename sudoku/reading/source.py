"""Bytes to numbered lines. How the bytes arrived cannot be seen in those."""

import codecs
import io
import json
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import TypeAlias

from sudoku.grid import InputError

# Returns up to so many bytes as soon as there are any, and none at the end.
Read: TypeAlias = Callable[[int], bytes]

CHUNK = 1 << 20
HEAD = 8  # bytes that tell a file's kind
PDF_HEAD = 1024  # bytes within which a PDF's first line may start
LONGEST_DOCUMENT = 32 << 20  # characters in a line, or in a JSON or Python list, which is read whole

LONGEST_OPENING = 4096  # characters of the first line that are looked at for signs of a binary file
MOST_STRAY_NULS = 3  # in those; so few spoil only their line
LINE_END = re.compile("[\r\n]")
LONE_RETURN = re.compile("\r(?!\n)")
CONTAINER = re.compile(rb"\x1f\x8b|BZh[1-9](?:1AY&|\x17rE8)|\xfd7zXZ|PK\x03\x04|PK\x05\x06|\x93NUMPY|PAR1[\x00-\x1f]")
PICTURE = re.compile(
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF...\0|BM....\0\0|\0\0\0.ftyp|(?:\xef\xbb\xbf)?\s*%PDF-"
)
NOT_TEXT: dict[tuple[bytes, ...], str] = {
    (b"\xd0\xcf\x11\xe0",): "an old or encrypted Office workbook; save it as .xlsx with no password, or as CSV",
    (b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"): "an archive other than gzip, bzip2, xz or ZIP; unpack it",
    (b"\x80\2", b"\x80\3", b"\x80\4", b"\x80\5"): "a pickle, which is unsafe to load; save it as CSV or Parquet",
    (b"ARROW1", b"PARE\x15", b"\x89HDF", b"SQLite f"): "a kind of table that is not read; save it as CSV or Parquet",
}


def read_head(read: Read) -> bytes:
    """Enough bytes to tell the input's kind, however they arrive. A short line of text is enough."""
    head = b""
    while len(head) < HEAD and b"\n" not in head[3:] and (more := read(HEAD - len(head))):
        head += more
    while len(head) < PDF_HEAD and _may_lead_to_pdf(head) and (more := read(1)):
        head += more
    return head


def _may_lead_to_pdf(head: bytes) -> bool:
    """Some web servers send blank lines before a PDF, and its readers allow them."""
    return b"%PDF".startswith(head.removeprefix(codecs.BOM_UTF8).lstrip())


def decode(head: bytes, read: Read) -> Iterator[str]:
    """Yield the text as soon as its lines are whole, each ending in `\\n`, `\\r\\n` or `\\r`."""
    for marks, kind in NOT_TEXT.items():
        if head.startswith(marks):
            raise InputError(f"this is {kind}")
    encoding = json.detect_encoding(head)
    # Bytes that are not UTF-8 are escaped and not replaced, so that `--keep` can write them out again.
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=False)
    unfinished = io.StringIO()
    chunk, opening = head, ""
    while True:
        text = decoder.decode(chunk, final=not chunk)
        if not LINE_END.search(opening) and len(opening) < LONGEST_OPENING:
            opening += text[: LONGEST_OPENING - len(opening)]
            if LINE_END.split(opening)[0].count("\0") > MOST_STRAY_NULS:
                raise InputError("this is a binary file, not text")
        end = max(text.rfind("\n"), text.rfind("\r")) + 1
        first_end = LINE_END.search(text, 0, end)
        if unfinished.tell() + (first_end.start() if first_end else len(text)) > LONGEST_DOCUMENT:
            raise InputError(f"a line is longer than the limit of {LONGEST_DOCUMENT >> 20} MiB")
        if end:
            yield unfinished.getvalue() + text[:end]
            unfinished = io.StringIO()
        unfinished.write(text[end:])
        if not chunk:
            break
        chunk = read(CHUNK)
    if unfinished.tell():
        yield unfinished.getvalue() + "\n"


def with_line_feeds(text: str) -> str:
    """A text of the same length, with a line feed for each lone carriage return."""
    if "\r" not in text:
        return text
    if "\n" not in text:
        return text.replace("\r", "\n")
    return LONE_RETURN.sub("\n", text) if text.count("\r") > text.count("\r\n") else text


class Lines:
    """The lines of some pieces of text, with a way to look ahead.

    In `text` every line ends in a line feed. A quoted field of a table needs its own line ends, which `raw` has.
    """

    def __init__(self, pieces: Iterator[str]) -> None:
        self.text, self.position = "", 0  # the current piece, and where its next line starts
        self.raw = ""  # the same piece as it was written
        self.number = 0  # of the last line taken
        self._pieces = pieces
        self._waiting: deque[tuple[str, str]] = deque()  # the text and the raw form of each
        self._error: InputError | None = None

    @property
    def is_drained(self) -> bool:
        """Whether the current piece is used up, so that the next line may have to be waited for."""
        return self.position == len(self.text)

    def has_more(self) -> bool:
        """Wait for another line. An error in reading is raised only here, after all the lines before it."""
        if self.position < len(self.text):
            return True
        if self._waiting or self._load():
            (self.text, self.raw), self.position = self._waiting.popleft(), 0
            return True
        if self._error:
            raise self._error
        return False

    def take(self) -> str:
        if self.position == len(self.text):
            self.has_more()
        start, end = self.position, self.text.index("\n", self.position)
        self.position = end + 1
        self.number += 1
        return self.text[start:end].removesuffix("\r")

    def take_piece(self) -> str:
        """The rest of the current piece, whose lines are not counted."""
        start, self.position = self.position, len(self.text)
        return self.text[start:]

    def drop(self, count: int) -> None:
        for _ in range(count):
            self.take()

    def ahead(self, with_ends: bool = False) -> Iterator[str]:
        """The lines to come, without taking them. Their ends, if asked for, are as they were written."""
        text, raw, start, piece = self.text, self.raw, self.position, 0
        while True:
            while start < len(text):
                end = text.index("\n", start)
                yield raw[start : end + 1] if with_ends else text[start:end].removesuffix("\r")
                start = end + 1
            if piece == len(self._waiting) and not self._load():
                return
            (text, raw), start, piece = self._waiting[piece], 0, piece + 1

    def _load(self) -> bool:
        try:
            raw = next(self._pieces)
            self._waiting.append((with_line_feeds(raw), raw))
            return True
        except InputError as error:
            self._error = error
        except StopIteration:
            pass
        return False
