"""Bytes to text, in pieces that end at a line's end."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator

from sudoku.reading.records import InputError

LONGEST_DOCUMENT = 32 << 20  # characters in a line, or in a JSON or Python list, which is read whole

NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a ZIP archive; save the sheet as CSV, or unpack it",
    b"\xd0\xcf\x11\xe0": "an Office workbook or document; save it as CSV or text",
    (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"7z\xbc\xaf", b"Rar!"): "a compressed archive; unpack it",
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"%PDF"): "a picture or a PDF; type its grid as text",
}


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """Yield the text of `chunks` as soon as its lines are whole, each ending in `\\n`."""
    decoder = None
    rest: list[str] = []
    held = 0
    for chunk in chunks:
        if first := decoder is None:
            codec = codecs.getincrementaldecoder(json.detect_encoding(chunk))
            decoder = io.IncrementalNewlineDecoder(codec("replace"), translate=True)
        assert decoder is not None
        text = decoder.decode(chunk)
        if first:
            _refuse_binary(chunk, text)
        end = text.rfind("\n") + 1
        if held + (text.find("\n") if end else len(text)) > LONGEST_DOCUMENT:
            raise InputError(f"a line is longer than the limit of {LONGEST_DOCUMENT >> 20} MiB")
        if end:
            lines, rest, held = "".join([*rest, text[:end]]), [], 0
            yield lines
        rest.append(text[end:])
        held += len(text) - end
    if decoder and (last := "".join(rest) + decoder.decode(b"", True)):
        yield last.removesuffix("\n") + "\n"


def _refuse_binary(start: bytes, text: str) -> None:
    for marks, kind in NOT_TEXT.items():
        if start.startswith(marks):  # type: ignore[arg-type]
            raise InputError(f"this is {kind}")
    # A stray NUL spoils only its line.
    if text.count("\0", 0, 4096) > 3:
        raise InputError("this is a binary file, not text")
