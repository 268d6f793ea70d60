"""Pasted text, in which lines, rows and lists may be mixed."""

import re
from itertools import islice, takewhile

from sudoku import keypads
from sudoku.batch import Fault, Record
from sudoku.grid import InputError
from sudoku.reading.collector import Collector, Held
from sudoku.reading.grids.blocks import MOST_ROWS, TOO_MANY_ROWS, Block, Row
from sudoku.reading.grids.brackets import STRING
from sudoku.reading.grids.cells import (
    BLANKS,
    CELL,
    as_typed,
    cell_of,
    has_only_global_rules,
    is_plain,
    is_readable,
    read_cells,
    read_values,
)
from sudoku.reading.grids.line import Line, LineKind, classify, grid_before_rules, variant_on_line
from sudoku.reading.grids.row import PLAIN_ROW
from sudoku.reading.grids.variants import is_iss
from sudoku.reading.leftovers import UNREAD, SkippedLines, could_hold_grid
from sudoku.reading.scanning import templates
from sudoku.reading.scanning.scanner import Scanner
from sudoku.reading.scanning.templates import TEXT_HEADER
from sudoku.reading.source import Lines
from sudoku.reading.text.captions import Captions
from sudoku.reading.text.lists import OPENS_LIST, read_list
from sudoku.reading.text.pairs import Pairs, pair_up
from sudoku.reading.text.paragraphs import (
    RULES_FIRST,
    UNTIED,
    is_whole_killer,
    read_iss_string,
    read_paragraph,
    read_rules_under_only_grid,
)

OUR_VERDICTS = ("conflict", "unsolvable", "undecided", "malformed")  # what `batch` writes in place of a solution
DAMAGED_KEYPADS = Fault("a line or a cell is missing from this grid of candidates")
LONE_CELL = re.compile(rf"\s*(?:{CELL}|\?|-1),?\s*| +")
LONGEST_LONE_CELL = 8  # characters, with the spaces around it
LONGEST_PASSAGE = 4096  # characters, of a record that the scanner is to learn
FEWEST_LONE_CELLS = 17  # in a run of lines; fewer may be titles
PLAIN_ROWS = re.compile(rf"(?:{PLAIN_ROW.pattern}\r?\n)+", re.MULTILINE)
LABEL_END = re.compile(rf"(?<!{CELL}){CELL}{{9}}|[\[({{]")  # where the grid starts on a line


def _as_column(text: str) -> dict[str, list[object]]:
    return {"text": [*text.replace("\r", "").split("\n")[:-1]]}


def _holds_cells(text: str) -> bool:
    line = classify(as_typed(text))
    return line.kind is LineKind.ROW or any(map(is_plain, line.grids))


def _has_rules_outside_quotes(text: str) -> bool:
    return "@" in text and classify(re.sub(STRING, "", text, flags=re.VERBOSE)).kind is LineKind.RULES


class TextParser:
    def __init__(self, lines: Lines, collector: Collector) -> None:
        self.lines, self.collector = lines, collector
        self.block, self.pairs = Block(), Pairs(collector)
        self.scanner = Scanner(lines, collector, _as_column)
        self.skipped_lines, self.captions = SkippedLines(), Captions()
        self.follows_grid = False  # whether only empty lines have come since a grid, which could have more rules
        self.mark = lines.text, lines.position  # where the text of the last record ended

    @property
    def held(self) -> Held:
        return self.pairs.held

    def step(self) -> None:
        seen, raw = self.pairs.seen, self.lines.take()
        text, number = as_typed(raw), self.lines.number
        if is_iss(text):
            self._read_line(Line(LineKind.GRIDS, [read_iss_string(text, self.lines)]), "", raw, number)
        elif not (self._read_keypads(raw, number) or self._read_lone_cells(text) or self._read_list(text)):
            self._read_line(classify(text), text, raw, number)
        if self.pairs.seen > seen:
            self.skipped_lines.interrupt()
            self._scan_on()

    def finish(self) -> None:
        self.pairs.extend(self.block.end())
        self.pairs.finish()

    def _read_line(self, line: Line, text: str, raw: str, number: int) -> None:
        if self.collector.options.of_answers and text.strip() in OUR_VERDICTS:
            line = Line(LineKind.GRIDS, [Fault(f"{text.strip()!r} stands in place of a grid")])
        if self.captions.includes(raw, line):
            self._read_other(Line(LineKind.PROSE), "", raw, number)
        elif line.grids:
            self._read_grids(line, text, raw, number)
        elif line.kind is LineKind.RULES:
            self._read_rules(line, raw, number)
        else:
            self._read_other(line, text, raw, number)

    def _read_grids(self, line: Line, text: str, raw: str, number: int) -> None:
        if self.block.rows:
            self.pairs.extend(self.block.end())
        self.follows_grid = self.follows_grid or not text.startswith("```")
        self._note_own_label(text)
        is_first_grid = not self.pairs.seen and len(line.grids) == 1
        # A command that answers each record at once does not keep a pipe waiting to see whether rules will come.
        may_look_ahead = is_first_grid and (self.collector.options.wants_one or not self.lines.is_drained)
        if may_look_ahead and (variant := read_rules_under_only_grid(line.grids[0], self.lines)):
            self._add_from_line([Record(number, variant)], None)
            self.follows_grid = False
        else:
            self._add_from_line(pair_up(number, line.grids), raw)
        if line.unread and could_hold_grid(line.unread):
            self._add_from_line([Record(number, UNREAD)], raw)

    def _read_other(self, line: Line, text: str, raw: str, number: int) -> None:
        self.pairs.extend(self.block.add(number, line))
        if line.kind not in (LineKind.EMPTY, LineKind.DIVIDER) and not text.startswith("```"):
            self.follows_grid = line.kind is LineKind.ROW
        if line.kind is LineKind.ROW:
            self._take_plain_rows()
        elif line.kind is LineKind.PROSE and self._could_be_grid(line.unread):
            self._add_from_line([Record(number, UNREAD)], raw)
        elif line.first_row or line.last_row:
            self.pairs.note_title(text.rstrip(f"123456789{BLANKS} ,|[]") if line.first_row else "")
        elif line.kind in (LineKind.PROSE, LineKind.COMMENT):
            if not self.pairs.note_title(text) and text.strip().lower() != "[puzzle]":
                self.collector.skipped.add([number])
        elif line.kind is LineKind.DIVIDER and len(text.strip()) == 81:  # it could have been an empty grid
            self.collector.skipped.add([number])

    def _read_rules(self, line: Line, raw: str, number: int) -> None:
        """Rules belong to the grid on their line, or to the nine rows right above them, or else stand alone."""
        before = classify(line.unread)
        is_last_row = before.kind is LineKind.ROW and bool(self.block.rows)
        if is_last_row:
            self.block.add(number, before)
        grid = None if is_last_row else grid_before_rules(line)
        is_under_rows = grid is None and not self.block.empty_lines and (is_last_row or not line.unread.strip())
        above = self.block.end()
        if is_under_rows and above:
            puzzle = read_paragraph(above[-1].puzzle, line.rules, self.lines, is_on_grids_line=False)
            self.pairs.extend([*above[:-1], above[-1]._replace(puzzle=puzzle)])
            self.follows_grid = False
            return
        self.pairs.extend(above)
        self._note_own_label(line.unread)
        puzzle = read_paragraph(grid, line.rules, self.lines, is_on_grids_line=grid is not None)
        if grid is None and is_readable(puzzle) and not is_whole_killer(puzzle):
            # A title lets rules stand alone, but hardly such rules as `Rules: @diagonal`, which set no puzzle.
            is_titled_puzzle = line.unread.strip() and not has_only_global_rules(puzzle)
            if self.follows_grid and not is_titled_puzzle:
                puzzle = UNTIED
            elif _holds_cells(next(self.lines.ahead(), "")):
                puzzle = RULES_FIRST
        self._add_from_line([Record(number, puzzle)], raw if self.lines.number == number else None)
        self.follows_grid = grid is not None

    def _add_from_line(self, records: list[Record], raw: str | None) -> None:
        """Under `--keep`, the text of a record that takes one line is its cargo."""
        if self.collector.options.keep and raw is not None:
            records = [record._replace(fields={"text": raw}, header=TEXT_HEADER) for record in records]
        self.pairs.extend(records)

    def _could_be_grid(self, prose: str) -> bool:
        """By itself, or with the prose just before it."""
        return could_hold_grid(prose) or self.skipped_lines.complete_a_grid(prose)

    def _take_plain_rows(self) -> None:
        """After one row, any that follow in the commonest form are taken at once."""
        lines = self.lines
        if run := PLAIN_ROWS.match(lines.text, lines.position):
            rows = run[0].replace(" ", "").replace("|", "").split()
            self.block.rows += map(Row, range(lines.number + 1, lines.number + 1 + len(rows)), rows)
            lines.position, lines.number = run.end(), lines.number + len(rows)

    def _note_own_label(self, text: str) -> None:
        """What stands before a grid on its line is a title too."""
        grid = LABEL_END.search(text)
        if grid and (label := text[: grid.start()].strip()):
            self.pairs.note_title(label)

    def _read_lone_cells(self, text: str) -> bool:
        """Take a run of lines with one cell each."""
        if len(text) > LONGEST_LONE_CELL or not LONE_CELL.fullmatch(text) or (self.block.rows and not text.strip()):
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

    def _read_keypads(self, raw: str, number: int) -> bool:
        """They are read as the rows of a grid of candidates, so that rules may follow."""
        if not keypads.is_top(raw):
            return False
        framed = list(islice(takewhile(keypads.is_in_frame, self.lines.ahead()), keypads.LINES_BELOW_TOP))
        if not keypads.are_keypads(framed):
            return False
        self.lines.drop(len(framed))
        if groups := keypads.groups_in(framed):
            for start in range(0, 81, 9):
                row = " ".join(groups[start : start + 9])
                self._read_line(classify(row), row, row, number)
        else:
            self.pairs.extend([*self.block.end(), Record(number, DAMAGED_KEYPADS)])
        self.captions.note_frame()
        return True

    def _read_list(self, text: str) -> bool:
        if not OPENS_LIST.match(text) or _has_rules_outside_quotes(text):
            return False
        titles: list[str] = []
        records = read_list(text, self.lines, self.collector, titles.append)
        if not records:
            return False
        self.pairs.extend(self.block.end())
        self.follows_grid = True
        self._note_own_label(text)
        for title in titles:
            self.pairs.note_title(title)
        self.pairs.extend(records)
        return True

    def _scan_on(self) -> None:
        """After a record, let the scanner take those that are laid out like it."""
        lines, batch, size = self.lines, self.collector.batch, len(self.collector.batch)
        was_read = size > 0 and size - 1 not in batch.faults
        if was_read and self.pairs.is_idle and not self.block.rows and self.scanner.follow(self._template):
            self.pairs.note_run(size, self.scanner.last_titles)
        self.mark = lines.text, lines.position

    def _template(self) -> templates.Template | None:
        """Of the text since the record before the last, if all of that is at hand."""
        lines, batch, (piece, start) = self.lines, self.collector.batch, self.mark
        if piece is not lines.text or lines.position - start >= LONGEST_PASSAGE:
            return None
        return templates.of_passage(piece[start : lines.position], batch.puzzle(len(batch) - 1), self.collector)


class LinesParser:
    """`--input-format lines`: each line that is not empty or a comment is one record."""

    held = Held.NONE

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
            records = [Record(number, variant_on_line(line))] if line.kind is LineKind.RULES else []
            if not records and OPENS_LIST.match(text):
                records = read_list(text, Lines(iter(())), self.collector)
            records = records or pair_up(number, line.grids or [read_cells(text.strip())])
            if could_hold_grid(line.unread) and line.grids:
                records = [Record(number, UNREAD)]
            if len(records) > 1:
                records = [Record(number, Fault(f"expected one puzzle, found {len(records)}"))]
            self.collector.add(records[0]._replace(line=number, fields={"text": raw}, header=TEXT_HEADER))
            self.scanner.follow(lambda: templates.WORDS)

    def finish(self) -> None:
        pass
