"""JSON, JSON Lines, and lists as Python, NumPy and C-like languages write them.

One tokenizer serves them all and keeps line numbers, which `json` and `ast`
would not. Each list or object is reduced as it closes: to a row, or to the
records in it.
"""

import io
import json
import re
from contextlib import suppress

from sudoku.reading.grids import read_row
from sudoku.reading.lines import PENCIL_MARKS, grids_in, is_filled, other_size, pair_up, read_cells
from sudoku.reading.records import Fault, InputError, Reading, Record
from sudoku.reading.source import LONGEST_DOCUMENT
from sudoku.reading.tables import find_names, is_answer, puzzle_rank, read_values

DEEPEST = 64
LARGE = 1 << 16
LONGEST_LIST = 1000  # values kept of a list of plain values; one so long is no grid

STRING = r"""  "[^"\\\n]*+(?:\\.[^"\\\n]*+)*+"?  |  '[^'\\\n]*+(?:\\.[^'\\\n]*+)*+'?  """
COMMENT = r"(?:\#|//)[^\n]*+"
TOKEN = re.compile(rf"""{STRING} | {COMMENT} | [\[\]{{}}():\n] | [^\s\[\]{{}}():,;="']++""", re.VERBOSE)
CUT_SHORT = re.compile(r"(?=.*\.\.)[\d.]{5,15}")  # the start of a puzzle, among whole ones
QUOTED = re.compile(f"{STRING} | {COMMENT}", re.VERBOSE)
# Perhaps `name = np.array(`, then a bracket that opens on a value or ends the line.
START = re.compile(
    r"""(?:[^=\n]{0,80}=[\w\s.\[\]]{0,40}?\(?|\s*[\w.]{0,20}\(|\s*\w{1,20}:)?\s*(?:[\[{]|\((?=\s*[(\[]|$))"""
    r"""\s*(?:$|[\[{("'\d#]|null|None|nan|\w+:)"""
)


def _depth_change(text: str) -> int:
    bare = QUOTED.sub("", text)
    return sum(map(bare.count, "[{(")) - sum(map(bare.count, "]})"))


class Document:
    """The lines of one list or object, gathered until its brackets close."""

    def __init__(self, line: int, text: str) -> None:
        self.line, self.text, self.last, self.depth = line, io.StringIO(), "", 0
        # In JSON Lines each record starts as the first did, even after one that was cut short.
        opening = re.match(r"""[\[{]+(?=\s*["'\d])""", text)
        self.opening = re.compile(re.escape(opening[0]) + r"""\s*["'\d]""") if opening else None
        self.add(text)

    def add(self, text: str) -> None:
        self.text.write(text + "\n")
        self.last = text.rstrip()[-1:] or self.last
        self.depth += _depth_change(text)
        if self.text.tell() > LONGEST_DOCUMENT:
            raise InputError(
                f"the list on line {self.line} is longer than the limit of {LONGEST_DOCUMENT >> 20} MiB; "
                "use JSON Lines or CSV"
            )

    def takes_all(self, lines: str) -> bool:
        """Add many lines at once, if this is a large document that they leave open."""
        if self.text.tell() < LARGE or self.depth + _depth_change(lines) <= 0:
            return False
        self.add(lines[:-1])
        return True

    def continues_with(self, text: str) -> bool:
        if self.opening and self.opening.match(text):
            return False
        return not text or text[0] in " \t[]{}()\"',#/" or self.last in ",;:[{("

    def records(self) -> list[Record]:
        stack = [_Node("", self.line)]
        line = self.line
        for match in TOKEN.finditer(self.text.getvalue()):
            token = match[0]
            if token == "\n":
                line += 1
            elif token in "[{(":
                if len(stack) > DEEPEST:
                    raise InputError(f"the list on line {self.line} is nested deeper than the limit of {DEEPEST}")
                stack.append(_Node(token, line))
            elif token in "]})":
                if len(stack) > 1:
                    stack.pop().close_into(stack[-1])
            elif token == ":":
                stack[-1].name_next()
            elif not token.startswith(("#", "//")):
                stack[-1].add_value(line, _unquote(token))
        unclosed = stack[-1].line if len(stack) > 1 else 0
        while len(stack) > 1:
            stack.pop().close_into(stack[-1])
        records = [record for _, found in stack[0].found for record in found]
        if unclosed and all(isinstance(record.puzzle, bytes) for record in records):
            records.append(
                Record(line, Fault(f"a bracket from line {unclosed} is never closed; is the text cut short?"))
            )
        return sorted(records, key=lambda record: record.line)


def _unquote(token: str) -> str:
    if token[0] not in "\"'":
        return token
    if "\\" in token:
        with suppress(ValueError):
            return str(json.loads(token))
    return token[1:].removesuffix(token[0])


class _Node:
    """An open list or object."""

    def __init__(self, bracket: str, line: int) -> None:
        self.bracket, self.line = bracket, line
        self.key: str | None = None
        self.values: list[str] = []
        self.count = 0
        self.rows: list[list[str]] = []
        self.found: list[tuple[str, list[Record]]] = []  # records, by the key that they stand under
        self.plain: list[tuple[str, str]] = []  # other values of an object

    def name_next(self) -> None:
        if self.values and self.bracket == "{":
            self.key = self.values.pop()
            self.count -= 1

    def add_value(self, line: int, value: str) -> None:
        if 15 < len(value) < 4096 and (grids := grids_in(value)) and (len(value) > 40 or self.key is None):
            self.add_records(pair_up(line, grids))
        elif self.key is not None:
            if len(self.plain) < LONGEST_LIST:
                self.plain.append((self.key, value))
            self.key = None
        elif self.count < LONGEST_LIST:
            self.values.append(value)
            self.count += 1

    def add_records(self, records: list[Record]) -> None:
        if self.key is None and self.found and not self.found[-1][0]:
            self.found[-1][1].extend(records)
        elif records:
            self.found.append((self.key or "", records))
        self.key = None

    def close_into(self, parent: "_Node") -> None:
        if self.plain or any(key for key, _ in self.found):
            parent.add_records(self._object_records())
        elif self.found:
            records = self.found[0][1] + [Record(self.line, grid) for grid in self._grid()]
            records += [Record(self.line, read_cells(value)) for value in self.values if CUT_SHORT.fullmatch(value)]
            is_row = parent.bracket == "[" and parent.key is None  # of a table: [puzzle, solution]
            parent.add_records(_paired(records) if is_row else records)
        elif grid := self._grid():
            parent.add_records([Record(self.line, grid[0])])
        elif self.rows and parent.key is None:
            parent.add_row([PENCIL_MARKS] * (len(self.rows) + self.count))
        elif self.values and parent.key is None:
            parent.add_row(self.values)
        elif parent.key is not None:
            parent.add_value(self.line, "")

    def add_row(self, values: list[str]) -> None:
        if len(self.rows) < LONGEST_LIST:
            self.rows.append(values)

    def _grid(self) -> list[Reading]:
        """The grid that this list's rows or values make, if they look like one."""
        rows = self.rows
        if not rows and self.count > 16 and 2 * sum(len(value) <= 4 for value in self.values) > self.count:
            return [read_values(self.values) if self.count == 81 else read_cells("." * self.count)]
        if not rows and not self.found and 4 <= self.count <= 16 and all(len(value) > 3 for value in self.values):
            rows = [[cell.strip() for cell in read_row(value) or ""] for value in self.values]
        if sum(len(row) >= 4 for row in rows) < 3:
            return []
        if any(isinstance(value, Fault) for row in rows for value in row):
            return [PENCIL_MARKS]
        if len(rows) != 9:
            square = all(len(row) == len(rows) for row in rows)
            return [other_size(len(rows)) if square else Fault(f"expected 9 rows, found {len(rows)}")]
        for number, row in enumerate(rows, 1):
            if len(row) != 9:
                return [Fault(f"row {number} has {len(row)} cells, expected 9")]
        return [read_values([value for row in rows for value in row])]

    def _object_records(self) -> list[Record]:
        """A named puzzle wins, and takes the named answer along. Failing that, all but answers count."""
        keys = [key for key, _ in self.found]
        puzzle, answer = find_names(keys)
        others = [(key, found) for key, found in self.found if not is_answer(key)]
        if puzzle is not None:
            # Its likes count too (`easy_puzzle`, `hard_puzzle`), as does any collection of puzzles.
            rank = puzzle_rank(keys[puzzle])
            others = [(key, found) for key, found in others if puzzle_rank(key) == rank or len(found) > 1]
        puzzles = [record for _, found in others for record in found]
        if not puzzles:
            named, _ = find_names([key for key, _ in self.plain])
            if named is not None:
                key, value = self.plain[named]
                empty = value in ("", "null", "None")
                return [Record(self.line, Fault(f"{key[:40]!r} holds no grid") if empty else read_cells(value))]
            return [record for _, found in self.found for record in found]
        answers = self.found[answer][1] if answer is not None else []
        if len(answers) == len(puzzles):
            return [record._replace(answer=other.puzzle) for record, other in zip(puzzles, answers, strict=True)]
        return _paired(puzzles) if puzzle is None and len(keys) == 2 else puzzles


def _paired(records: list[Record]) -> list[Record]:
    """Two unnamed grids as one record, if one is filled and the other is not."""
    if len(records) == 2 and not any(record.answer or isinstance(record.puzzle, Fault) for record in records):
        one, other = sorted(records, key=lambda record: is_filled(record.puzzle))
        if is_filled(other.puzzle) and not is_filled(one.puzzle):
            return [one._replace(answer=other.puzzle)]
    return records
