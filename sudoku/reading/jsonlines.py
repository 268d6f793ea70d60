"""JSON Lines: a table with an object on each line."""

import json
from collections.abc import Iterator
from itertools import islice

from sudoku.batch import Fault, Record
from sudoku.kernel.search.job import ANSWER, JSON_VALUE, PUZZLE, SHORT_VALUE, SPACES
from sudoku.reading.brackets import Members, parse
from sudoku.reading.cells import as_typed
from sudoku.reading.columns import SAMPLE_ROWS, Fields, choose_roles, pair_up
from sudoku.reading.cursor import Lines
from sudoku.reading.intake import Intake
from sudoku.reading.line import grids_in
from sudoku.reading.lists import flattened, holds_several, is_collection, records_in, records_of_row
from sudoku.reading.scanner import Scanner
from sudoku.reading.text import COMMENT_LINE

BROKEN = Fault("the line is not whole JSON; is it cut short?")


def parse_line(text: str) -> object:
    """The value on a line, as JSON or as Python prints it, or BROKEN."""
    try:
        return json.loads(text, parse_int=lambda digits: int(digits) if len(digits) < 40 else digits)
    except (ValueError, RecursionError):
        values = parse(as_typed(text))
    is_whole = len(values) == 1 and isinstance(values[0], Members) and values[0].is_closed
    return values[0] if is_whole else BROKEN


class JsonLinesParser:
    holds_last = False

    def __init__(self, lines: Lines, intake: Intake) -> None:
        self.lines, self.intake = lines, intake
        self.roles = choose_roles([], self._sample(), intake)
        self.scanner: Scanner | None = None
        self.is_regular = False

    def _sample(self) -> Iterator[Fields]:
        """The rows to come, unless a line is a whole document."""
        objects = (parse_line(text) for text in islice(self.lines.ahead(), SAMPLE_ROWS) if "{" in text[:80])
        for number, value in enumerate(objects):
            if isinstance(value, dict):
                is_titled = not number and holds_several(value, self.intake)
                if is_collection(value) or (
                    is_titled and sum("{" in text for text in islice(self.lines.ahead(), 20)) == 1
                ):
                    return
                yield flattened(value)

    def step(self) -> None:
        if self.is_regular and self.scanner and self.scanner.run() and self.lines.is_drained:
            return
        self.is_regular = False
        text = self.lines.take()
        if COMMENT_LINE.match(text):
            self.intake.skipped.add(self.lines.number)
        elif text.strip():
            for record in self._read(self.lines.number, text):
                self.intake.batch.add(record)

    def finish(self) -> None:
        pass

    def _read(self, line: int, text: str) -> list[Record]:
        value, roles = parse_line(text), self.roles
        if value is BROKEN:
            pasted = [] if text.lstrip().startswith(("{", "[")) else grids_in(as_typed(text))
            return pair_up(line, pasted or [BROKEN])
        if roles is None or not isinstance(value, dict) or is_collection(value):
            found = [record._replace(line=line) for record in records_in(value, line, self.intake)]
            return found or [Record(line, Fault("the puzzle is missing"))]
        records = records_of_row(value, flattened(value), line, roles, self.intake)
        self.is_regular = isinstance(records[0].puzzle, bytes)
        if self.is_regular and not self.scanner and (pattern := self._pattern(value)):
            self.scanner = Scanner(self.lines, self.intake, pattern, _columns)
        return records

    def _pattern(self, value: object) -> bytes | None:
        """Flat objects with these keys in this order."""
        roles = self.roles
        if not (roles and isinstance(value, dict) and roles.puzzle in value and roles.answer in (None, *value)):
            return None
        kinds = {roles.puzzle: PUZZLE, roles.answer: ANSWER}
        other = SHORT_VALUE if roles.is_watchful or "marks" in value else JSON_VALUE
        gap = bytes([SPACES])
        members = [gap + json.dumps(key).encode() + b":" + gap + bytes([kinds.get(key, other)]) for key in value]
        return b"{" + b",".join(members) + gap + b"}\n"


def _columns(run: list[str]) -> dict[str, list[object]]:
    rows = [row for row in map(parse_line, run) if isinstance(row, dict)]
    return {name: [row[name] for row in rows] for name in rows[0]}
