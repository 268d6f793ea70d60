"""Pasted text, in which lines, rows and lists may be mixed."""

import re
from itertools import takewhile

from sudoku.batch import Fault, Record
from sudoku.grid import InputError
from sudoku.reading.collector import Collector
from sudoku.reading.grids.blocks import MOST_ROWS, TOO_MANY_ROWS, Block, Row
from sudoku.reading.grids.cells import CELL, as_typed, cell_of, is_full, read_cells, read_values
from sudoku.reading.grids.line import Line, LineKind, classify
from sudoku.reading.grids.row import PLAIN_ROW
from sudoku.reading.scanning import templates
from sudoku.reading.scanning.scanner import Scanner
from sudoku.reading.scanning.templates import TEXT_HEADER
from sudoku.reading.source import Lines
from sudoku.reading.text.lists import OPENS_LIST, read_list
from sudoku.reading.text.pairs import Pairs, pair_up

OUR_VERDICTS = ("conflict", "unsolvable", "malformed")  # what `batch` writes in place of a solution
LONE_CELL = re.compile(rf"\s*(?:{CELL}|\?|-1),?\s*| +")
FEWEST_LONE_CELLS = 17  # in a run of lines; fewer may be titles
PLAIN_ROWS = re.compile(rf"(?:{PLAIN_ROW.pattern}\r?\n)+", re.MULTILINE)
LABEL_END = re.compile(rf"(?<!{CELL}){CELL}{{9}}|[\[({{]")  # where the grid starts on a line


def _as_column(text: str) -> dict[str, list[object]]:
    return {"text": [*text.replace("\r", "").split("\n")[:-1]]}


class TextParser:
    def __init__(self, lines: Lines, collector: Collector) -> None:
        self.lines, self.collector = lines, collector
        self.block, self.pairs = Block(), Pairs(collector)
        self.scanner = Scanner(lines, collector, _as_column)
        self.holds_last = collector.options.answers  # since its solution may follow
        self.mark = lines.text, lines.position  # where the text of the last record ended

    def step(self) -> None:
        seen, raw = self.pairs.seen, self.lines.take()
        text = as_typed(raw)
        if not self._read_lone_cells(text) and not self._read_list(text):
            self._read_line(classify(text), text, raw)
        if self.pairs.seen > seen:
            self._scan_on()

    def finish(self) -> None:
        self.pairs.extend(self.block.end())
        self.pairs.finish()

    def _read_line(self, line: Line, text: str, raw: str) -> None:
        lines, number = self.lines, self.lines.number
        if self.collector.options.of_answers and text.strip() in OUR_VERDICTS:
            line = Line(LineKind.GRIDS, [Fault(f"{text.strip()!r} stands in place of a grid")])
        self.pairs.extend(self.block.add(number, line))
        if line.kind is LineKind.GRIDS:
            self._note_own_label(text)
            records = pair_up(number, line.grids)
            if self.collector.options.keep:
                records = [record._replace(fields={"text": raw}, header=TEXT_HEADER) for record in records]
            self.pairs.extend(records)
        elif line.kind is LineKind.ROW and (run := PLAIN_ROWS.match(lines.text, lines.position)):
            rows = run[0].replace(" ", "").replace("|", "").split()
            self.block.rows += map(Row, range(number + 1, number + 1 + len(rows)), rows)
            lines.position, lines.number = run.end(), number + len(rows)
        elif line.kind in (LineKind.PROSE, LineKind.COMMENT):
            if not self.pairs.note_label(text) and text.strip().lower() != "[puzzle]":
                self.collector.skipped.add([number])
        elif line.kind is LineKind.RULE and len(text.strip()) == 81:  # it could have been an empty grid
            self.collector.skipped.add([number])

    def _note_own_label(self, text: str) -> None:
        if (
            text[:3].strip(".0123456789")
            and (grid := LABEL_END.search(text))
            and (label := text[: grid.start()].strip())
        ):
            self.pairs.note_label(label)

    def _read_lone_cells(self, text: str) -> bool:
        """Take a run of lines with one cell each."""
        if len(text) > 8 or not LONE_CELL.fullmatch(text) or (self.block.rows and not text.strip()):
            return False
        run, first = [text], self.lines.number
        for line in takewhile(LONE_CELL.fullmatch, map(as_typed, self.lines.ahead())):
            run.append(line)
            if len(run) > MOST_ROWS:
                raise InputError(TOO_MANY_ROWS)
        if len(run) < FEWEST_LONE_CELLS or not "".join(run).strip():
            return False
        cells = [cell_of(line.strip(" \t,")) for line in run]
        records = [Record(first + i, read_values(cells[i : i + 81])) for i in range(0, len(cells), 81)]
        if len(cells) % 81:
            records = [Record(first, Fault(f"expected 81 cells, one a line, found {len(cells)}"))]
        self.pairs.extend(self.block.end() + records)
        self.lines.drop(len(run) - 1)
        return True

    def _read_list(self, text: str) -> bool:
        if not OPENS_LIST.match(text) or not (records := read_list(text, self.lines, self.collector)):
            return False
        self.pairs.extend(self.block.end())
        self._note_own_label(text)
        self.pairs.extend(records)
        return True

    def _scan_on(self) -> None:
        """After a record, let the scanner take those that are laid out like it."""
        lines, batch, (piece, start) = self.lines, self.collector.batch, self.mark
        if batch and len(batch) - 1 not in batch.faults and self.pairs.is_idle and not self.block.rows:
            passage = piece[start : lines.position] if piece is lines.text and lines.position - start < 4096 else ""
            if self.scanner.follow(lambda: templates.of_passage(passage, batch.puzzle(len(batch) - 1), self.collector)):
                cells = batch.puzzle(len(batch) - 1)
                self.pairs.last = None if is_full(cells) or batch.answer(len(batch) - 1) else cells
                self.pairs.last_number = None
        self.mark = lines.text, lines.position


class LinesParser:
    """`--input-format lines`: each line that is not empty or a comment is one record."""

    holds_last = False

    def __init__(self, lines: Lines, collector: Collector) -> None:
        self.lines, self.collector = lines, collector
        self.scanner = Scanner(lines, collector, _as_column)

    def step(self) -> None:
        raw, number = self.lines.take(), self.lines.number
        text = as_typed(raw)
        line = classify(text)
        if line.kind is LineKind.COMMENT:
            self.collector.skipped.add([number])
        elif text.strip():
            records = read_list(text, Lines(iter(())), self.collector) if OPENS_LIST.match(text) else []
            records = records or pair_up(number, line.grids or [read_cells(text.strip())])
            if len(records) > 1:
                records = [Record(number, Fault(f"expected one puzzle, found {len(records)}"))]
            self.collector.add(records[0]._replace(line=number, fields={"text": raw}, header=TEXT_HEADER))
            self.scanner.follow(lambda: templates.WORDS)

    def finish(self) -> None:
        pass
