"""Pasted text: each line is a grid, a row, a rule, the start of a list, or prose."""

import re
from collections.abc import Sequence
from itertools import takewhile

from sudoku.batch import Fault, InputError, Reading, Record
from sudoku.reading.brackets import Items, depth_change, parse
from sudoku.reading.cells import CELL, as_typed, cell_of, is_nothing, read_cells, read_values
from sudoku.reading.columns import pair_up
from sudoku.reading.cursor import Lines
from sudoku.reading.grids import MOST_ROWS, TOO_MANY_ROWS, Rows
from sudoku.reading.intake import Intake
from sudoku.reading.line import ONE_WORD, grids_in, is_full, is_sound
from sudoku.reading.lists import records_in
from sudoku.reading.pairs import Pairs
from sudoku.reading.rows import PLAIN_ROWS, is_rule, marks_row, plain_row, read_row, strokes_of
from sudoku.reading.scanner import FREE_TEXT, Scanner
from sudoku.reading.source import LONGEST_DOCUMENT

LONGEST_LINE = 1 << 20  # characters, outside a list
TOO_LONG = Fault(f"the line is longer than the limit of {LONGEST_LINE >> 20} MiB")
COMMENT = re.compile(r"\s(?:#|//)")
# Not an id such as `#12`, nor a spreadsheet's `#N/A` or `#DIV/0!`.
COMMENT_LINE = re.compile(r"\s*(?:#(?!\d\w{0,11}[\s:.),;]\s*\S|N/A|[A-Z/0]{3,5}[!?])|//)")
SPREADSHEET_ERROR = re.compile(r"\s*#[A-Z/0]{3,5}[!?]\s*")
OUR_VERDICTS = ("conflict", "unsolvable", "malformed")  # what `batch` writes in place of a solution
LONE_CELL = re.compile(rf"\s*(?:{CELL}|\?|-1),?\s*| +")
NUMBER = re.compile(r"[#(\[]?(?![0-4]{4})(?:[1-9]\d{0,5}\.?|\d\d?\.\d\d?|\d+/\d+)[):\]]?|(?:19|20)\d\d")
# A bracket that opens on a value or ends the line, with no grid before it.
OPENS_LIST = re.compile(
    rf"""(?:(?!{CELL}{{41}}).){{0,200}}?[\[{{(](?!"{{3}}|'{{3}})[\s|]*(?:$|[\[{{("'\d#/.-]|null|None|nan|nil|_|\w+[:(])"""
)
CUT_SHORT = re.compile(r"\.\.|\d{9}|\d[eE]\+")  # what a short line needs to be part of a grid
BRACKET = re.compile(r"[\[{(]")
OPENING = re.compile(r"""[\[{]+\s*["'\d]""")
BY_COLUMN = re.compile(r"(?s)matrix\s*\((?!.*byrow\s*=\s*T).*\bc\(|(?<![.\w])reshape\s*\(")


class TextParser:
    def __init__(self, lines: Lines, intake: Intake) -> None:
        self.lines, self.intake = lines, intake
        self.rows, self.pairs = Rows(), Pairs(intake)
        self.scanner = Scanner(lines, intake, FREE_TEXT, lambda run: {"text": list(run)})
        self.is_regular = False  # whether the last line was one sound record, so that the next may well be
        self.holds_last = intake.options.answers  # since its solution may follow

    def step(self) -> None:
        if self.is_regular and self.pairs.is_idle and self.scanner.run() and self.lines.is_drained:
            return
        self.is_regular = False
        raw = self.lines.take()
        text = as_typed(raw)
        if row := plain_row(text):
            self._add_plain_rows(row)
        elif not text:
            self.pairs.extend(self.rows.add_empty_line())
        elif ONE_WORD.fullmatch(text) and not is_rule(text) and (grids := grids_in(text)):
            self._add_line(grids, raw)
        elif text[0] in "+├┌└" and is_rule(text):
            self._add_rule(text)
        elif not (self._read_lone_cells(text) or self._read_aside(text) or self._read_list(text)):
            self._read_content(text, raw)

    def _add_plain_rows(self, first: str) -> None:
        """Take this row and the like ones after it that have arrived."""
        lines = self.lines
        self.rows.add(lines.number, first)
        if run := PLAIN_ROWS.match(lines.text, lines.position):
            rows = run[0].replace(" ", "").replace("|", "").split()
            self.rows.extend(lines.number + 1, rows)
            lines.position, lines.number = run.end(), lines.number + len(rows)

    def finish(self) -> None:
        self.end_rows()
        self.pairs.finish()

    def end_rows(self) -> None:
        if self.rows.rows:
            self.pairs.extend(self.rows.end())

    def _add_line(self, grids: list[Reading], raw: str) -> None:
        self.end_rows()
        records = pair_up(self.lines.number, grids)
        if self.intake.options.keep:
            records = [record._replace(fields={"text": raw}) for record in records]
        self.pairs.extend(records)
        self.is_regular = len(records) == 1 and isinstance(records[0].puzzle, bytes)

    def _read_aside(self, text: str) -> bool:
        """Take a line that is empty, a comment, or a word in place of a puzzle."""
        word = text.strip()
        if not word and (text.count("\t") >= 8 or len(text) == 9):
            return False  # a row of blanks
        if not word or (COMMENT_LINE.match(text) and not marks_row(text)):
            self.pairs.extend(self.rows.add_empty_line())
            if word:
                self.intake.skipped.add(self.lines.number)
            return True
        is_missing = is_nothing(word) and (word.strip("\"',[]{}") or word in ('""', "''", "[]", "{}"))
        if is_missing or SPREADSHEET_ERROR.fullmatch(word) or (self.intake.options.of_answers and word in OUR_VERDICTS):
            self._add_line([Fault(f"{word!r} stands in place of a grid")], text)
            return True
        return False

    def _read_lone_cells(self, text: str) -> bool:
        """Take a run of lines with one cell each, if it is too long to be titles."""
        if len(text) > 8 or not LONE_CELL.fullmatch(text) or (self.rows.rows and not text.strip()):
            return False
        run = [text]
        for line in takewhile(LONE_CELL.fullmatch, map(as_typed, self.lines.ahead())):
            run.append(line)
            if len(run) > MOST_ROWS:
                raise InputError(TOO_MANY_ROWS)
        if len(run) < 17 or not "".join(run).strip():
            return False
        self.end_rows()
        cells, first = [cell_of(line.strip(" \t,")) for line in run], self.lines.number
        if len(cells) % 81:
            self.pairs.extend([Record(first, Fault(f"expected 81 cells, one a line, found {len(cells)}"))])
        else:
            self.pairs.extend([Record(first + i, read_values(cells[i : i + 81])) for i in range(0, len(cells), 81)])
        self.lines.drop(len(run) - 1)
        return True

    def _read_list(self, text: str) -> bool:
        """Take a list or object that holds puzzles, to the line where its brackets close."""
        if not (BRACKET.search(text) and OPENS_LIST.match(text)) or (
            len(text) < 2000 and "[" in text and _is_marks(text)
        ):
            return False
        first = self.lines.number
        document, count, depth = self._gather(text)
        if (count == 0 and len(text) < 41) or (depth > 0 and not re.search(r"[\[{]|\(\(", text)):
            return False  # a row, or a title with a stray bracket
        values = parse(document, first)
        records = records_in(values, first, self.intake)
        if not records:
            return False
        if BY_COLUMN.search(document[:2000]) and not _is_nested(values):
            fault = Fault("this fills a matrix column by column, so it may be transposed; in R, add byrow=TRUE")
            records = [record._replace(puzzle=fault) for record in records]
        if depth > 0 and is_sound(records[-1].puzzle):
            fault = Fault(f"a bracket from line {first} is never closed; is the text cut short?")
            records.append(Record(first + count, fault))
        self.end_rows()
        self.pairs.extend(records)
        self.lines.drop(count)
        return True

    def _gather(self, text: str) -> tuple[str, int, int]:
        """The text up to where its brackets close, the further lines in it, and the brackets left open."""
        # Where each line is a list, the next starts as this one did, even if this one is cut short.
        opening = OPENING.match(text)
        parts, size, depth, last = [text], len(text), depth_change(text), text.rstrip()[-1]
        for line in self.lines.ahead() if depth > 0 else ():
            starts_anew = opening and (again := OPENING.match(line)) and len(again[0]) == len(opening[0])
            if starts_anew or not (line[:1] in " \t[]{}()\"',#/|" or last in ",;:|[{(" or _is_cells_line(line)):
                break
            parts.append(line := as_typed(line))
            size += len(line) + 1
            if size > LONGEST_DOCUMENT:
                limit = f"the limit of {LONGEST_DOCUMENT >> 20} MiB"
                raise InputError(f"the list on line {self.lines.number} is longer than {limit}; use JSON Lines or CSV")
            last = line.rstrip()[-1:] or last
            if not line.strip(" ,0123456789") or (depth := depth + depth_change(line)) > 0:
                continue
            break
        return "\n".join(parts), len(parts) - 1, depth

    def _read_content(self, text: str, raw: str) -> None:
        number = self.lines.number
        if len(text) > LONGEST_LINE:
            self._add_line([TOO_LONG], raw)
        elif len(text) > 17 and (groups := marks_row(text)):
            self.rows.add(number, groups)
        elif not text.strip() and len(text) == 9:
            self.rows.add(number, text, doubtful="\t" not in text)
        elif is_rule(head := COMMENT.split(text, 1)[0]):
            self._add_rule(head)
        else:
            self._read_cells(head, text, raw)

    def _read_cells(self, head: str, text: str, raw: str) -> None:
        """Take whole grids, or else a row, or else what is left of a grid. `head` is `text` without its comment."""
        number = self.lines.number
        grids = grids_in(head) if len(head) > 20 else None
        row = None if grids and any(map(is_sound, grids)) else read_row(head)
        if isinstance(row, str) and len(row) > 12:
            self._add_line(grids or [read_cells(row)], raw)
        elif row and not self._is_title(head, row):
            self.rows.add(number, row)
        elif grids := grids or (grids_in(text) if len(text) > 15 or CUT_SHORT.search(text) else []):
            self._add_line(_with_missing_puzzle(head, grids), raw)
        else:
            self.end_rows()
            if not self.pairs.note_title(text):
                self.intake.skipped.add(number)

    def _add_rule(self, text: str) -> None:
        if strokes := strokes_of(text):
            self.rows.add(self.lines.number, strokes, doubtful=True, spaced=text.count(" ") >= 8)
        else:
            self.rows.rules += 1
            if len(text.strip()) == 81:  # it could have been an empty grid
                self.intake.skipped.add(self.lines.number)

    def _is_title(self, text: str, row: Sequence[str]) -> bool:
        """Whether a line of cells is a bare number where a title would stand."""
        is_number = len(row) < 9 and (len(text.strip()) < 4 or NUMBER.fullmatch(text.strip()) is not None)
        return is_number and self.rows.is_between_grids


def _is_marks(text: str) -> bool:
    return re.fullmatch(r"[\d.\[\] ]+", text) is not None and re.search(r"\[[1-9]{2,9}\]", text) is not None


def _is_cells_line(line: str) -> bool:
    return len(line) < 60 and read_row(line) is not None


def _is_nested(values: Items) -> bool:
    return any(isinstance(item, Items) and (len(item) == 9 or _is_nested(item)) for item in values)


def _with_missing_puzzle(text: str, grids: list[Reading]) -> list[Reading]:
    """A solution that follows an empty field has lost its puzzle, and is not taken for one."""
    before = re.match(r"([^,;\t]{0,9})[,;\t]\W?\d{81}", text)
    if len(grids) == 1 and is_full(grids[0]) and before and is_nothing(before[1]) and not text.startswith("\t"):
        return [Fault("the puzzle is missing"), *grids]
    return grids


class LinesParser:
    """`--input-format lines`: each line that is not empty or a comment is one record."""

    holds_last = False

    def __init__(self, lines: Lines, intake: Intake) -> None:
        self.lines, self.intake = lines, intake
        self.scanner = Scanner(lines, intake, FREE_TEXT, lambda run: {"text": list(run)})

    def step(self) -> None:
        if self.scanner.run() and self.lines.is_drained:
            return
        raw = self.lines.take()
        text = as_typed(raw)
        if COMMENT_LINE.match(text):
            self.intake.skipped.add(self.lines.number)
        elif text.strip():
            record = self._read(self.lines.number, text)
            self.intake.batch.add(record._replace(fields={"text": raw}) if self.intake.options.keep else record)

    def finish(self) -> None:
        pass

    def _read(self, line: int, text: str) -> Record:
        if len(text) > LONGEST_LINE:
            return Record(line, TOO_LONG)
        head = COMMENT.split(text, 1)[0]
        is_list = OPENS_LIST.match(head) and not _is_marks(head)
        records = records_in(parse(head, line), line, self.intake) if is_list else []
        records = records or pair_up(line, _with_missing_puzzle(head, grids_in(head) or grids_in(text)))
        if len(records) > 1:
            return Record(line, Fault(f"expected one puzzle, found {len(records)}"))
        return records[0] if records else Record(line, read_cells(head.strip()))
