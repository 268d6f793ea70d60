"""The fast path: lines shaped like one just read are matched by compiled code, a block at a time.

Two lines have one shape when they differ only in their grids, their short
words (ids, ratings), their padding and a closing comment. Those are the things
that the ordinary reader ignores, so both paths give the same records. A line
that does not fit goes to the ordinary reader, and costs no other line its speed.
"""

import re
from ctypes import c_int64

from sudoku.grid import TO_VALUES
from sudoku.kernel.job import ANSWER, LONGEST_WORD, PUZZLE, REST, SPACES, WORD
from sudoku.kernel.run import address, kernel
from sudoku.reading.lines import BLANKS, COMMENT
from sudoku.reading.records import Block, Record

# The translate table of `from_string` with every blank added, for bytes.
BLOCK_TO_VALUES = bytes(0 if chr(code) in BLANKS else TO_VALUES.get(code, code) & 127 for code in range(256))
PIECE = re.compile(r"""(["'][\w ]+["']\s*:)|([A-Za-z0-9._*-]+)|( +)|.""")


def translate(text: str) -> bytes:
    """Cells to their values, one byte for each character."""
    return text.replace("·", ".").encode("ascii", "replace").translate(BLOCK_TO_VALUES)


def shape_of(text: str, record: Record, comments: bool) -> bytes | None:
    """The pattern of a line that gave this record, if each of its grids is one plain word."""
    if len(text) > 1000 or not text.replace("·", ".").isascii() or text.lstrip().startswith("#"):
        return None
    rest = b""
    if comments and (comment := COMMENT.search(text)):
        text, rest = text[: comment.end()], bytes([REST])
    wanted = {record.answer: ANSWER, record.puzzle: PUZZLE} if record.answer else {record.puzzle: PUZZLE}
    if record.answer == record.puzzle or "\\" in text:
        return None
    pattern = bytearray()
    for piece in PIECE.finditer(text.replace("·", ".")):
        values = translate(piece[0])
        if piece[2] and values in wanted:
            pattern.append(wanted.pop(values))
        elif piece[2] and len(values) > LONGEST_WORD:
            return None
        elif piece[2] or piece[3]:
            pattern.append(WORD if piece[2] else SPACES)
        else:
            pattern += values
    return None if wanted else bytes(pattern) + rest + b"\n"


class Scanner:
    """Matches runs of lines in one piece of text after another."""

    def __init__(self) -> None:
        self.text, self.values = "", b""
        self.puzzles, self.answers = bytearray(), bytearray()
        self.span = (c_int64 * 2)()

    def take(self, text: str, start: int, shape: bytes, line: int, block: Block) -> tuple[int, int]:
        """Add the lines of this shape from `start` on to `block`. Return their end and their number."""
        if text is not self.text:
            self.text, self.values = text, translate(text)
            if len(self.puzzles) < len(text):
                self.puzzles, self.answers = bytearray(len(text)), bytearray(len(text))
        self.span[:] = [start, len(text)]
        count = kernel().scan(self.values, self.span, shape, address(self.puzzles), address(self.answers))
        if count:
            size = 81 * count
            block.add_run(line, memoryview(self.puzzles)[:size], memoryview(self.answers)[: size * (ANSWER in shape)])
        return self.span[0], count
