"""The one look at a text's first lines that decides which parser reads it.

A valid table is a table: where `csv` splits the first rows to one width and a column holds grids, nothing in a header
or a field makes it pasted text. No more lines are looked at than it takes to tell, so that a pipe is answered promptly.
"""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple, Protocol

from sudoku.kernel.search.job import LONGEST_WORD
from sudoku.reading.collector import Collector, Held, InputFormat
from sudoku.reading.grids.brackets import depth_change
from sudoku.reading.grids.cells import as_typed, cell_of, is_readable
from sudoku.reading.grids.line import (
    COMMENT_LINE,
    LONGEST_LINE,
    LONGEST_STAND_IN,
    LineKind,
    classify,
    grid_before_rules,
)
from sudoku.reading.grids.values import grid_of, puzzles_among
from sudoku.reading.grids.variants import foreign_puzzle, names_a_rule, opens_variant
from sudoku.reading.source import Lines
from sudoku.reading.tables.header import find_header, is_column_name
from sudoku.reading.tables.names import cell_columns
from sudoku.reading.tables.table import SAMPLE_ROWS
from sudoku.reading.text.delimited import DelimitedParser, Layout, Row, rows_ahead, split_row
from sudoku.reading.text.jsontext import json_parser, opens_json
from sudoku.reading.text.lists import OPENS_LIST
from sudoku.reading.text.pasted import LinesParser, TextParser
from sudoku.reading.text.reply import ReplyParser, has_words, opens_chat

DELIMITERS = "\t,;|"
BRACKETS = ("[", "{", "(")
WORDS = re.compile(r"[a-wyzA-WYZ]{2}|[#=]")  # two letters that are not blanks, a comment or an assignment
LONE_NAME = re.compile(r'"?[a-z_]+"?')  # as a program writes a column's name; `Puzzles` is a title
ROWS_TO_CONFIRM = 5  # of one width, for a table whose grids stand among words and under no name that is known


class Parser(Protocol):
    @property
    def held(self) -> Held: ...

    def step(self) -> None:
        """Read at least one line, adding any records to the collector."""

    def finish(self) -> None: ...


class FirstRow(NamedTuple):
    """The first row of a table that holds a grid."""

    delimiter: str
    row: Row


def choose_parser(lines: Lines, collector: Collector) -> Parser:
    format = collector.options.format
    if format is InputFormat.LINES:
        return LinesParser(lines, collector)
    if format is InputFormat.TEXT:
        return TextParser(lines, collector)
    options = collector.options
    is_reply = options.is_reply and not options.columns_asked
    if is_reply and opens_chat(lines):
        return ReplyParser(lines, collector)
    if format is InputFormat.JSON or (format is None and opens_json(lines)):
        return json_parser(lines, collector)
    layout = _find_table(lines, options.columns_asked)
    is_named_table = layout and any(map(is_column_name, layout.names))  # any other may be prose with commas
    if is_reply and not is_named_table and (options.answer_pattern or has_words(lines)):
        return ReplyParser(lines, collector)
    if layout or format is InputFormat.TABLE:
        return DelimitedParser(lines, collector, layout or _table_from_first_line(lines))
    return TextParser(lines, collector)


def _find_table(lines: Lines, asked: list[str]) -> Layout | None:
    """A table's first grid stands in a field, and comes before any line of pasted cells."""
    named: Layout | None = None  # the last line so far that could be a header by its names
    for start, text in enumerate(islice(lines.ahead(), SAMPLE_ROWS)):
        if len(text) > LONGEST_LINE:
            break
        if not text.strip() or (COMMENT_LINE.match(text) and not named):
            continue
        if not named and (_is_foreign_puzzle(text) or _is_titled_foreign_puzzle(text)):
            return None  # its commas are its own
        if layout := _header_of_cells(text, start):
            return layout
        if first := _first_row_from(lines, start, text, named):
            return _layout_above(lines, first, asked)
        if _holds_pasted_cells(text, named):
            is_one_column = named is not None and len(named.names) == 1 and not classify(as_typed(text)).cells
            return named if is_one_column else None
        named = _named_header(text, start, asked) or named
    return named if named and _has_rows_of_its_width(lines, named) else None


def _is_foreign_puzzle(text: str) -> bool:
    return opens_variant(text) and is_readable(foreign_puzzle(text))


def _is_titled_foreign_puzzle(text: str) -> bool:
    title, _, rest = text.strip().rpartition(" ")
    return not any(delimiter in title for delimiter in DELIMITERS) and _is_foreign_puzzle(rest)


def _header_of_cells(text: str, start: int) -> Layout | None:
    """A line that names a column for each of the 81 cells."""
    delimiter = _likeliest_delimiter(text)
    names = split_row(text, delimiter)[0] if text.count(delimiter) >= 80 else []
    return Layout(delimiter, names, start) if cell_columns(names) else None


def _first_row_from(lines: Lines, start: int, text: str, named: Layout | None) -> FirstRow | None:
    """The first row with a grid, if this line is that or starts rows of one width that lead to it.

    Where several delimiters would do, the best leaves a grid alone in its field, and then makes the most columns.
    """
    has_open_quote = text.count('"') % 2 == 1
    delimiters = [delimiter for delimiter in DELIMITERS if delimiter in text or has_open_quote] or [","]
    if named and named.delimiter in text:
        delimiters = [named.delimiter]
    found = []
    for delimiter in delimiters:
        rows = rows_ahead(lines, delimiter, start)
        opening = next(rows)
        row = opening if _is_first_row(opening, named) else _first_row_under(opening, rows)
        if row:
            found.append(FirstRow(delimiter, row))
    return max(found, key=lambda first: (_has_bare_grid(first.row.fields), len(first.row.fields)), default=None)


def _is_first_row(row: Row, named: Layout | None) -> bool:
    """With no header, a field must be a grid and nothing else, or the delimiter could be mere punctuation."""
    text = row.text.lstrip()
    is_quoted_over_lines = row.lines > 1 and not text.startswith('"""')
    if is_quoted_over_lines and _has_grid(row.fields):
        return True
    if named and len(named.names) == 1:
        return len(row.fields) == 1 and text.startswith('"') and grid_of(row.fields[0]) is not None
    if len(row.fields) == 1:
        return False
    if named:
        return _has_grid(row.fields)
    is_in_a_list = text.startswith(BRACKETS) or (depth_change(text) > 0 and '"' not in text)
    is_hodoku_line = text.startswith(":")  # its own last part may have commas
    return not is_in_a_list and _has_bare_grid(row.fields[1:] if is_hodoku_line else row.fields)


def _first_row_under(header: Row, rows: Iterator[Row]) -> Row | None:
    """The first row with a grid, if every row down to it is as wide as this one."""
    width = len(header.fields)
    if width == 1 or _is_whole_record(header.text):
        return None
    for row in islice(rows, SAMPLE_ROWS):
        if not row.text.strip() and row.start == header.start + header.lines:
            continue  # an empty line may set the header apart
        if len(row.fields) != width or all(one.text.lstrip().startswith(BRACKETS) for one in (header, row)):
            return None
        if _has_bare_grid(row.fields):
            return row
        if _has_grid(row.fields):
            following = islice((more for more in rows if more.text.strip()), ROWS_TO_CONFIRM)
            return row if all(len(more.fields) == width for more in following) else None
    return None


def _is_whole_record(text: str) -> bool:
    """Whether a line holds a grid by itself. The names in a header can only pass for a damaged one."""
    line = classify(as_typed(text.rstrip("\r\n")))
    if line.kind is LineKind.RULES:
        return names_a_rule(line.rules)
    grids = line.grids
    return any(map(is_readable, grids)) or (bool(grids) and not WORDS.search(text))


def _has_grid(fields: list[str]) -> bool:
    return any(len(field) > LONGEST_WORD and grid_of(field) for field in fields)


def _has_bare_grid(fields: list[str]) -> bool:
    bare = [field for field in fields if not WORDS.search(field.replace("null", "").replace("None", ""))]
    return _has_grid(bare) or any(len(field) > LONGEST_WORD and _is_foreign_puzzle(field) for field in fields)


def _holds_pasted_cells(text: str, named: Layout | None) -> bool:
    """Whether a line that is no part of a valid table holds cells all the same."""
    delimiter = named.delimiter if named and named.delimiter in text else _likeliest_delimiter(text)
    fields = split_row(text, delimiter)[0]
    if named and 1 < len(fields) == len(named.names):
        return len(fields) >= 9 and all(len(cell_of(field)) == 1 for field in fields)
    line = classify(as_typed(text))
    if line.kind is LineKind.ROW:
        is_few_fields = 1 < len(fields) < 9  # such as `1,2`, in a row of a table that has lost its grid
        return len(line.cells) > 3 and any(map(str.strip, line.cells)) and not is_few_fields
    if line.kind is LineKind.RULES:
        return names_a_rule(line.rules) or grid_before_rules(line) is not None
    if line.kind is LineKind.GRIDS and len(text) > LONGEST_STAND_IN:
        return True
    return depth_change(text) > 0 and OPENS_LIST.match(text) is not None


def _named_header(text: str, start: int, asked: list[str]) -> Layout | None:
    """A line that names a column of grids among other columns, or alone at the very top."""
    delimiter = _likeliest_delimiter(text)
    names, _ = split_row(text.strip(" "), delimiter)
    if text.startswith("# ") or not any(is_column_name(name, asked) for name in names):
        return None
    if len(names) == 1:
        is_header = start == 0 and (LONE_NAME.fullmatch(as_typed(text)) is not None or names[0].lower() in asked)
    else:
        is_padded_title = delimiter != "|" and sum(bool(name.strip()) for name in names) == 1
        is_header = not is_padded_title
    return Layout(delimiter, names, start) if is_header else None


def _has_rows_of_its_width(lines: Lines, header: Layout) -> bool:
    """Whether a header with no grid under it is a table's all the same, in which every row is broken."""
    first = next(rows_ahead(lines, header.delimiter, header.titles + 1), None)
    return first is not None and len(first.fields) == len(header.names)


def _layout_above(lines: Lines, first: FirstRow, asked: list[str]) -> Layout | None:
    """The table that has this first row with a grid: under a header, if one of the rows above is that."""
    delimiter, fields = first.delimiter, first.row.fields
    above = list(takewhile(lambda row: row.start < first.row.start, rows_ahead(lines, delimiter)))
    candidates = [[] if row.text.startswith("# ") else row.fields for row in above]
    index = find_header(candidates, fields, asked)
    if index is not None:
        names = candidates[index]
        has_one_more = len(fields) == len(names) + 1 and fields[-1].strip()
        is_split_in_rules = has_one_more and "@" in fields[-2] and grid_of(fields[-2])
        has_row_names = has_one_more and not is_split_in_rules and not grid_of(fields[0])  # as R writes them
        return Layout(delimiter, ["", *names] if has_row_names else names, above[index].start)
    is_line_of_puzzles = len(puzzles_among([grid for grid in map(grid_of, fields) if grid])) > 1
    if is_line_of_puzzles and not asked and first.row.lines == 1:
        return None
    start = first.row.start
    while above and len(candidates.pop()) == len(fields):
        start = above.pop().start  # a row whose grid is missing
    return _unnamed(delimiter, fields, start)


def _table_from_first_line(lines: Lines) -> Layout:
    """For `--input-format table`, where no table was found."""
    start, text = next(((start, text) for start, text in enumerate(lines.ahead()) if text.strip()), (0, ""))
    delimiter = _likeliest_delimiter(text)
    fields, _ = split_row(text, delimiter)
    return _unnamed(delimiter, fields, start) if any(map(grid_of, fields)) else Layout(delimiter, fields, start)


def _unnamed(delimiter: str, fields: list[str], start: int) -> Layout:
    return Layout(delimiter, [str(number) for number in range(1, len(fields) + 1)], start, has_header=False)


def _likeliest_delimiter(text: str) -> str:
    return max(DELIMITERS, key=text.count)
