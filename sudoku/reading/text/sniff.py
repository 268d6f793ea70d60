"""The one look at a text's first lines that decides which parser reads it."""

import re
from itertools import islice
from typing import Protocol

from sudoku.grid import InputError
from sudoku.reading.collector import Collector, InputFormat
from sudoku.reading.grids.brackets import depth_change
from sudoku.reading.grids.cells import as_typed, cell_of
from sudoku.reading.grids.line import COMMENT_LINE, LONGEST_LINE, LineKind, classify
from sudoku.reading.grids.values import grid_of, puzzles_among
from sudoku.reading.source import Lines
from sudoku.reading.tables.names import cell_columns
from sudoku.reading.tables.table import SAMPLE_ROWS, find_header, is_column_name
from sudoku.reading.text.delimited import DelimitedParser, Layout, split_row
from sudoku.reading.text.jsontext import json_parser, opens_json
from sudoku.reading.text.lists import OPENS_LIST
from sudoku.reading.text.pasted import LinesParser, TextParser

DELIMITERS = "\t,;|"
WORDS = re.compile(r"[a-wyzA-WYZ]{2}|[#=]")
LONE_NAME = re.compile(r'"?[a-z_]+"?')  # as a program writes one; `Puzzles` is a title


class Parser(Protocol):
    holds_last: bool  # whether the last record may still change

    def step(self) -> None:
        """Read at least one line, adding any records to the collector."""

    def finish(self) -> None: ...


def choose_parser(lines: Lines, collector: Collector) -> Parser:
    options, asked = collector.options, collector.options.columns_asked
    if options.format is InputFormat.LINES:
        return LinesParser(lines, collector)
    if options.format is InputFormat.JSON or (options.format is None and opens_json(lines)):
        return json_parser(lines, collector)
    if options.format is not InputFormat.TEXT and (layout := _find_table(lines, asked)):
        return DelimitedParser(lines, collector, layout)
    titles, first = next(((number, text) for number, text in enumerate(lines.ahead()) if text.strip()), (0, ""))
    if options.format is InputFormat.TABLE:
        delimiter = _likeliest_delimiter(first)
        fields, _ = split_row(first, delimiter)
        layout = _unnamed(delimiter, fields, titles) if any(map(grid_of, fields)) else Layout(delimiter, fields, titles)
        return DelimitedParser(lines, collector, layout)
    if asked and not OPENS_LIST.match(first):
        raise InputError("this is not a table, so it has no column of that name")
    return TextParser(lines, collector)


def _likeliest_delimiter(text: str) -> str:
    return max(DELIMITERS, key=text.count)


def _unnamed(delimiter: str, fields: list[str], titles: int) -> Layout:
    return Layout(delimiter, [str(number) for number in range(1, len(fields) + 1)], titles, has_header=False)


def _find_table(lines: Lines, asked: list[str]) -> Layout | None:
    """A table starts with a row that has a grid in a field of its own, before any line of pasted cells."""
    above: list[str] = []
    named = None  # the last line so far that could be a header by its names
    for text in islice(lines.ahead(), SAMPLE_ROWS):
        if len(text) > LONGEST_LINE:
            break
        if text.strip() and (named or not COMMENT_LINE.match(text)):
            delimiter = named.delimiter if named and named.delimiter in text else _likeliest_delimiter(text)
            fields, _ = split_row(text + "\n", delimiter, islice(lines.ahead(with_ends=True), len(above) + 1, None))
            if len(fields) >= 81 and cell_columns(fields):
                return Layout(delimiter, fields, len(above))
            if _is_first_row(text, fields, named):
                return _with_header(above, delimiter, fields, asked)
            if _is_pasted(text, fields, named):
                return named if named and len(named.names) == 1 and not classify(as_typed(text)).cells else None
            named = _named_header(text, len(above), asked) or named
        above.append(text)
    if named and len(above) > named.titles + 1:  # every row is broken, if the next line is as wide as the header
        return named if len(split_row(above[named.titles + 1], named.delimiter)[0]) == len(named.names) else None
    return None


def _named_header(text: str, titles: int, asked: list[str]) -> Layout | None:
    """A line that names a column of grids among other columns, or alone at the very top."""
    delimiter = _likeliest_delimiter(text)
    names, _ = split_row(text.strip(" "), delimiter)
    if text.startswith("# ") or not any(is_column_name(name, asked) for name in names):
        return None
    if len(names) == 1:
        is_header = not titles and (LONE_NAME.fullmatch(as_typed(text)) or names[0].lower() in asked)
    else:  # a title that a sheet has padded with delimiters is none
        is_header = delimiter == "|" or sum(bool(name.strip()) for name in names) > 1
    return Layout(delimiter, names, titles) if is_header else None


def _is_first_row(text: str, fields: list[str], named: Layout | None) -> bool:
    """With no header, a field must be a grid and nothing else, or the delimiter could be mere punctuation."""
    if named and len(named.names) == 1:
        return len(fields) == 1 and text.startswith('"') and grid_of(fields[0]) is not None
    if not named and (text.lstrip().startswith((":", "[", "{", "(")) or (depth_change(text) > 0 and '"' not in text)):
        return False
    plain = (field for field in fields if named or not WORDS.search(field.replace("null", "").replace("None", "")))
    return len(fields) > 1 and any(len(field) > 40 and grid_of(field) for field in plain)


def _is_pasted(text: str, fields: list[str], named: Layout | None) -> bool:
    """Whether a line that is not a table's first row holds cells all the same."""
    if named and 1 < len(fields) == len(named.names):
        return len(fields) >= 9 and all(len(cell_of(field)) == 1 for field in fields)
    line = classify(as_typed(text))
    if line.kind is LineKind.ROW:
        return len(line.cells) > 3 and any(map(str.strip, line.cells)) and not 1 < len(fields) < 9
    return (line.kind is LineKind.GRIDS and len(text) > 15) or OPENS_LIST.match(text) is not None


def _with_header(above: list[str], delimiter: str, fields: list[str], asked: list[str]) -> Layout | None:
    rows = [[] if text.startswith("# ") else split_row(text, delimiter)[0] for text in above]
    index = find_header(rows, fields, asked)
    if index is not None:
        is_unnamed = len(rows[index]) == len(fields) - 1 and fields[-1].strip() and not grid_of(fields[0])
        return Layout(delimiter, [""] * bool(is_unnamed) + rows[index], index)  # R gives its row names no name
    if len(puzzles_among([grid for grid in map(grid_of, fields) if grid])) > 1 and not asked:
        return None  # several puzzles on a line of text
    titles = len(above)
    while titles and len(rows[titles - 1]) == len(fields):
        titles -= 1  # a row whose grid is missing
    return _unnamed(delimiter, fields, titles)
