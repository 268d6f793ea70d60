"""The fast path: compiled code takes the records that are laid out like one that the parser has read.

It hands back the first record that differs from its template in any other way
than the template allows, so a record that it leaves costs no other its speed or its meaning.
"""

from array import array
from collections.abc import Callable, Sequence
from ctypes import c_int64
from itertools import accumulate, pairwise, product

from sudoku.cargo import JsonLines
from sudoku.grid import LINE
from sudoku.kernel.load import address, kernel
from sudoku.reading.collector import Collector
from sudoku.reading.grids.cells import ANY_TO_VALUES
from sudoku.reading.scanning.templates import VARYING, Template
from sudoku.reading.source import Lines

# The translate table of `from_string` with every blank added, for bytes.
BYTE_TO_VALUE = bytes(ANY_TO_VALUES.get(code, 127) for code in range(256))
WARM_UP = 16  # records that the parser reads before the kernel is worth loading


class Scanner:
    def __init__(
        self, lines: Lines, collector: Collector, cargo_of: Callable[[str], dict[str, list[object]] | JsonLines]
    ) -> None:
        self.lines, self.collector, self.cargo_of = lines, collector, cargo_of
        self.template: Template | None = None
        self.parsed, self.learn_at = 0, WARM_UP
        self.text, self.data = "", b""
        self.run = slice(0)  # the part of the text that the last scan took
        self.puzzles, self.answers = bytearray(), bytearray()
        self.starts = array("q")  # of the records in the text

    def follow(self, learn: Callable[[], Template | None]) -> bool:
        """Take the records after the one just parsed, if they fit. `learn` makes a template of that one."""
        self.parsed += 1
        if self.parsed >= self.learn_at and self.collector.options.compiled:
            # The layout may change, so it is learnt again, but ever more rarely.
            self.template, self.learn_at = learn() or self.template, self.parsed + 1 + self.parsed // 4
        return self.template is not None and self._scan(self.template)

    def last_titles(self, count: int) -> list[list[str]]:
        """Among the lines of the last `count` records taken, the titles above each grid, and then those after all."""
        titles: list[list[str]] = [[] for _ in range(count + 1)]
        template = self.template
        if template and template.titles:
            size = count * template.lines
            texts = self.text[self.run].rsplit("\n", size + 1)[-size - 1 : -1]
            for index, place in product(range(count), template.titles):
                next_grid = index if place < template.start else index + 1
                titles[next_grid].append(texts[index * template.lines + place])
        return titles

    def _scan(self, template: Template) -> bool:
        lines, options = self.lines, self.collector.options
        if lines.text is not self.text:
            self._encode(lines.text)
        span = (c_int64 * 2)(lines.position, len(self.data))
        buffers = address(self.puzzles), address(self.answers), address(self.starts)
        count = kernel("search.scan").function("scan", 7)(self.data, span, template.pattern, BYTE_TO_VALUE, *buffers)
        if not count:
            return False
        is_carried = self.collector.carries(template.header)
        self.collector.use_header(template.header if is_carried else None)
        if is_carried:
            self.collector.batch.cargo.add(
                len(self.collector.batch), self.cargo_of(lines.text[lines.position : span[0]])
            )
        numbers = self._first_lines(template, count, span[0])
        answers = memoryview(self.answers)[: LINE * count if options.answers and template.has_answer else 0]
        self.collector.batch.add_run_at(numbers[:-1], memoryview(self.puzzles)[: 81 * count], answers)
        first, end = lines.number + 1, numbers[-1] - template.start
        for title in template.titles:
            self.collector.skipped.add(range(first + title, end, template.lines))
        self.run = slice(lines.position, span[0])
        lines.position, lines.number = span[0], end - 1
        return True

    def _first_lines(self, template: Template, count: int, end: int) -> Sequence[int]:
        """The line on which each grid that was taken starts, and that on which one more would."""
        first = self.lines.number + 1 + template.start
        if template.lines != VARYING:
            return range(first, first + (count + 1) * template.lines, template.lines)
        sizes = [self.data.count(b"\n", start, stop) for start, stop in pairwise([*self.starts[:count], end])]
        return list(accumulate(sizes, initial=first))

    def _encode(self, text: str) -> None:
        """One byte for each character, so that positions agree. The one blank that is not ASCII becomes another."""
        self.text = text
        self.data = text.replace("·", "_").encode("ascii", "replace")
        if len(self.puzzles) < len(text) + LINE:
            self.puzzles, self.answers = bytearray(len(text) + LINE), bytearray(len(text) + LINE)
            self.starts = array("q", bytes(8 * (len(text) // 81 + 1)))
