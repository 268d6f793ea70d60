"""A bracketed list in pasted text, from its first line to where its brackets close."""

import re
from collections.abc import Callable

from sudoku.batch import Fault, Record
from sudoku.grid import InputError
from sudoku.reading.collector import Collector
from sudoku.reading.grids.brackets import NOT_BRACKETS, depth_change, parse
from sudoku.reading.grids.cells import CELL, as_typed, is_readable
from sudoku.reading.grids.notations import is_bracketed
from sudoku.reading.grids.row import row_cells
from sudoku.reading.grids.values import grids_inside
from sudoku.reading.grids.variants import RULE_START
from sudoku.reading.source import LONGEST_DOCUMENT, Lines
from sudoku.reading.tables.columns import AnswersAlone
from sudoku.reading.tables.documents import records_in
from sudoku.reading.text.jsontext import load

# A bracket that opens on a value or ends the line, with no grid before it.
OPENS_LIST = re.compile(
    rf"""(?=[^\[{{(]*+.)(?:(?!{CELL}{{41}}).){{0,200}}?[\[{{(](?!"{{3}}|'{{3}})
        [\s|]*(?:$|[\[{{("'\d\#/.-]|null|None|nan|nil|_|\w+[:(])""",
    re.VERBOSE,
)
OPENING = re.compile(r"""[\[{]+\s*["'\d]""")
OBJECT_AFTER_TITLE = re.compile(r"[\w .:=]{0,40}(?=\{)")
NOTHING_MORE = re.compile(r"[\s;]*(?:#.*)?")
BY_COLUMN = re.compile(r"(?s)matrix\s*\((?!.*byrow\s*=\s*T).*\bc\(|(?<![.\w])reshape\s*\(\s*\[\s*\d")
STARTS_WITHIN_LIST, ENDS_WITHIN_LIST = " \t[]{}()\"',#/|", ",;:|[{("  # how a list's line starts, or the one before ends
SHORTEST_LIST, LONGEST_BARE_ROW, LONGEST_OPENING = 41, 60, 2000  # characters
RULES_IN_LIST = Fault("rules cannot be tied to a list of several lines; give the grid as one line, or as nine rows")
TRANSPOSED = Fault("this fills a matrix column by column, so it may be transposed; in R, add byrow=TRUE")


def read_list(
    text: str, lines: Lines, collector: Collector, note_title: Callable[[str], object] | None = None
) -> list[Record]:
    """The records of the list that opens in `text`, the line just taken. If it holds any, its other lines are taken.

    An object with an answer and no puzzle, as in a model's reply, is a grid whose title is given to `note_title`.
    """
    if len(text) < LONGEST_OPENING and is_bracketed(text):
        return []
    first = lines.number
    passage, more, depth = _gather(text, lines)
    is_one_row = not more and len(text) < SHORTEST_LIST
    is_title_with_stray_bracket = depth > 0 and not re.search(r"[\[{]|\(\(", text)
    if is_one_row or is_title_with_stray_bracket:
        return []
    value = _value_of(passage, first)
    try:
        records = records_in(value, first, collector)
    except AnswersAlone:
        if note_title is None or collector.options.columns_asked:
            raise
        note_title("Answer")
        records = [Record(first, grid) for grid in grids_inside(value)]
    if "@" in passage and RULE_START.search(NOT_BRACKETS.sub("", passage)):
        records = [record._replace(puzzle=RULES_IN_LIST) for record in records]
    if BY_COLUMN.search(passage[:LONGEST_OPENING]):
        records = [record._replace(puzzle=TRANSPOSED) for record in records]
    if depth > 0 and records and is_readable(records[-1].puzzle):
        fault = Fault(f"a bracket from line {first} is never closed; is the text cut short?")
        records.append(Record(first + more, fault))
    lines.drop(more if records else 0)
    return records


def _value_of(passage: str, line: int) -> object:
    """JSON is parsed by `json`. The lists of other languages come out of `parse` as the same kinds of value."""
    text = passage.strip()
    after_title = OBJECT_AFTER_TITLE.match(text)
    try:
        value, end = load(text, after_title.end() if after_title else 0, line)
    except ValueError:
        return parse(passage, line)
    return value if NOTHING_MORE.fullmatch(text, end) else parse(passage, line)


def _gather(text: str, lines: Lines) -> tuple[str, int, int]:
    """The text up to where its brackets close, the further lines in it, and the brackets left open."""
    # Where each line is a list, the next starts as this one did, even if this one is cut short.
    opening = OPENING.match(text)
    parts, size, depth, last = [text], len(text), depth_change(text), text.rstrip()[-1]
    if depth <= 0:
        return text, 0, depth
    for line in lines.ahead():
        starts_anew = opening and (again := OPENING.match(line)) and len(again[0]) == len(opening[0])
        is_within = line[:1] in STARTS_WITHIN_LIST or last in ENDS_WITHIN_LIST
        if starts_anew or not (is_within or (len(line) < LONGEST_BARE_ROW and row_cells(line))):
            break
        parts.append(line := as_typed(line))
        if (size := size + len(line) + 1) > LONGEST_DOCUMENT:
            limit = f"the limit of {LONGEST_DOCUMENT >> 20} MiB"
            raise InputError(f"the list on line {lines.number} is longer than {limit}; use JSON Lines or CSV")
        last = line.rstrip()[-1:] or last
        if line.strip(" ,0123456789") and (depth := depth + depth_change(line)) <= 0:
            break
    return "\n".join(parts), len(parts) - 1, depth
