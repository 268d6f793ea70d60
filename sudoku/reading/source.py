"""Bytes to text, in pieces that end at a line's end."""

import codecs
import io
import json
import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from sudoku.batch import InputError

# Returns up to so many bytes as soon as there are any, and none at the end.
Read: TypeAlias = Callable[[int], bytes]

CHUNK = 1 << 20
HEAD = 8  # bytes that tell a file's kind
LONGEST_DOCUMENT = 32 << 20  # characters in a line, or in a JSON or Python list, which is read whole

CONTAINER = re.compile(rb"\x1f\x8b|BZh[1-9](?:1AY&|\x17rE8)|\xfd7zXZ|PK\x03\x04|PK\x05\x06|\x93NUMPY|PAR1[\x00-\x1f]")
NOT_TEXT: dict[tuple[bytes, ...], str] = {
    (b"\xd0\xcf\x11\xe0",): "an old Office workbook or document; save it as .xlsx, CSV or text",
    (b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"): "an archive other than gzip, bzip2, xz or ZIP; unpack it",
    (
        b"\x80\x02",
        b"\x80\x03",
        b"\x80\x04",
        b"\x80\x05",
    ): "a pickle, which is unsafe to load; save it as CSV or Parquet",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF"): "a picture or a PDF; type its grid as text",
}


def read_head(read: Read) -> bytes:
    """Enough bytes to tell the input's kind, however they arrive. A short line of text is enough."""
    head = b""
    while len(head) < HEAD and b"\n" not in head[3:] and (more := read(HEAD - len(head))):
        head += more
    return head


def decode(head: bytes, read: Read) -> Iterator[str]:
    """Yield the text as soon as its lines are whole, each ending in `\\n`."""
    for marks, kind in NOT_TEXT.items():
        if head.startswith(marks):
            raise InputError(f"this is {kind}")
    codec = codecs.getincrementaldecoder(json.detect_encoding(head))
    decoder = io.IncrementalNewlineDecoder(codec("replace"), translate=True)
    unfinished = io.StringIO()
    chunk, opening = head, ""
    while True:
        text = decoder.decode(chunk, final=not chunk)
        if "\n" not in opening and len(opening) < 4096:
            opening += text[: 4096 - len(opening)]
            if opening.partition("\n")[0].count("\0") > 3:  # a stray NUL spoils only its line
                raise InputError("this is a binary file, not text")
        end = text.rfind("\n") + 1
        if unfinished.tell() + (text.find("\n") if end else len(text)) > LONGEST_DOCUMENT:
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
