"""The fast path: compiled code takes the runs of lines that need no thought, and stops at any other.

What it accepts is a subset of what the parsers accept, with the same result,
so a line that it leaves costs no other line its speed or its meaning.
"""

from collections.abc import Callable
from ctypes import c_int64
from typing import TypeAlias

from sudoku.grid import LINE
from sudoku.kernel.load import address, kernel
from sudoku.kernel.search.job import ANSWER
from sudoku.reading.cells import ANY_TO_VALUES
from sudoku.reading.cursor import Lines
from sudoku.reading.intake import Intake

# The translate table of `from_string` with every blank added, for bytes.
BYTE_TO_VALUE = bytes(ANY_TO_VALUES.get(code, 127) for code in range(256))
WARM_UP = 16  # sound records read one by one before the kernel is worth loading
FREE_TEXT = b""  # the pattern for lines with no columns

# The input's own columns, from the lines of a run.
Splitter: TypeAlias = Callable[[list[str]], dict[str, list[object]]]


class Scanner:
    def __init__(self, lines: Lines, intake: Intake, pattern: bytes, split: Splitter) -> None:
        self.lines, self.intake, self.pattern, self.split = lines, intake, pattern, split
        self.warm_up = WARM_UP
        self.text, self.data = "", b""
        self.puzzles, self.answers = bytearray(), bytearray()
        self.span = (c_int64 * 2)()

    def run(self) -> bool:
        """Take as many lines as fit from the current piece. Return whether there were any."""
        lines = self.lines
        self.warm_up -= 1
        if self.warm_up >= 0 or not self.intake.options.compiled:
            return False
        if lines.text is not self.text:
            self._encode(lines.text)
        self.span[:] = [lines.position, len(self.data)]
        buffers = address(self.puzzles), address(self.answers)
        count = kernel("search").function("scan", 6)(self.data, self.span, self.pattern, BYTE_TO_VALUE, *buffers)
        if not count:
            return False
        batch, options = self.intake.batch, self.intake.options
        if options.keep:
            batch.add_columns(self.split(lines.text[lines.position : self.span[0] - 1].split("\n")))
        has_answers = options.answers and (self.pattern == FREE_TEXT or ANSWER in self.pattern)
        answers = memoryview(self.answers)[: LINE * count if has_answers else 0]
        batch.add_run(lines.number + 1, memoryview(self.puzzles)[: 81 * count], answers)
        lines.position = self.span[0]
        lines.number += count
        return True

    def _encode(self, text: str) -> None:
        """One byte for each character, so that positions agree."""
        self.text = text
        self.data = text.replace("·", ".").encode("ascii", "replace")
        if len(self.puzzles) < len(text) + LINE:
            self.puzzles, self.answers = bytearray(len(text) + LINE), bytearray(len(text) + LINE)
