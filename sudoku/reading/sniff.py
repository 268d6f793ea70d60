"""The one look at an input's first lines that decides which parser reads it."""

import re
from collections.abc import Iterator
from itertools import islice, tee
from typing import Protocol, TypeAlias

from sudoku.batch import InputError
from sudoku.reading.brackets import depth_change
from sudoku.reading.cells import as_typed, cell_of, is_nothing
from sudoku.reading.columns import SAMPLE_ROWS, pair_up
from sudoku.reading.cursor import Lines
from sudoku.reading.intake import InputFormat, Intake
from sudoku.reading.jsonlines import JsonLinesParser
from sudoku.reading.line import grids_in
from sudoku.reading.names import cell_columns, hints_at_answer, names_puzzle
from sudoku.reading.rows import is_rule, read_row
from sudoku.reading.table import Layout, TableParser, split_line, split_row
from sudoku.reading.text import COMMENT_LINE, LONGEST_LINE, OPENS_LIST, LinesParser, TextParser
from sudoku.reading.values import grid_of

DELIMITERS = "\t,;|"
OPENS_OBJECT = re.compile(r"""\s*\{\s*["'}]""")
COLUMN_NAME = re.compile(r'"?[a-z_]+"?')

# The number of lines above a table, and its layout.
Header: TypeAlias = tuple[int, Layout]


class Parser(Protocol):
    holds_last: bool  # whether the last record may still change

    def step(self) -> None:
        """Read at least one line, adding any records to the intake."""

    def finish(self) -> None: ...


def choose_parser(lines: Lines, intake: Intake) -> Parser:
    options = intake.options
    if options.format is InputFormat.LINES:
        return LinesParser(lines, intake)
    if options.format in (None, InputFormat.JSON) and _is_json_lines(lines, options.format is not None):
        return JsonLinesParser(lines, intake)
    names_column = options.puzzle_column is not None or options.answer_column is not None
    if options.format in (None, InputFormat.TABLE):
        asked = [name.lower() for name in (options.puzzle_column, options.answer_column) if name]
        if found := _find_table(lines, asked, options.format is not None):
            titles, layout = found
            for _ in range(titles):
                if lines.take().strip(" ,;\t"):
                    intake.skipped.add(lines.number)
            lines.drop(int(layout.has_header))
            return TableParser(lines, intake, layout)
    first = next((line for line in lines.ahead() if line.strip()), "")
    if (names_column or options.format is InputFormat.JSON) and not first.lstrip().startswith(("[", "{")):
        raise InputError(
            "this is not JSON"
            if options.format is InputFormat.JSON
            else "this is not a table, so it has no column of that name"
        )
    return TextParser(lines, intake)


def _is_json_lines(lines: Lines, is_json: bool) -> bool:
    """Whether the first line is an object, whole or followed by the start of another."""
    content = (line for line in lines.ahead() if line.strip() and not COMMENT_LINE.match(line))
    for line in islice(content, SAMPLE_ROWS):
        if OPENS_OBJECT.match(line):
            if depth_change(line) <= 0:
                return True
            return not line.rstrip().endswith(("[", ":", "{", "},")) and next(content, "").startswith("{")
        if line.strip() not in ("null", "[]", '""'):
            return False
    return is_json


def _find_table(lines: Lines, asked: list[str], is_table: bool) -> Header | None:
    """The number of title lines, and the layout of the table under them.

    The first line with a grid in a field of its own shows the delimiter. The
    header is then looked for among the lines above.
    """
    above: list[str] = []
    for text in islice(lines.ahead(), SAMPLE_ROWS):
        if len(text) > LONGEST_LINE:
            break
        if text.strip() and not (COMMENT_LINE.match(text) and not _named_header(above, asked)):
            following = islice(lines.ahead(), len(above) + 1, None)
            if layout := _cell_header(text):
                return len(above), layout
            if row := _first_row(text, following, _named_header(above, asked)):
                return _with_header(above, *row, asked)
            if _is_pasted(text, _named_header(above, asked)):
                break
        above.append(text)
    else:
        found = _named_header(above, asked)
        if found and _is_followed_by_row(above, found):
            return found  # every row is broken
    if found := _one_column(above, asked):
        return found
    if is_table:
        start = next((i for i, text in enumerate(lines.ahead()) if text.strip()), 0)
        text = next(islice(lines.ahead(), start, None), "")
        delimiter = max(DELIMITERS, key=text.count)
        names = split_line(text, delimiter)
        if any(map(grid_of, names)):
            return start, Layout(delimiter, _numbered(len(names)), False)
        return start, Layout(delimiter, names, True)
    return None


def _is_followed_by_row(above: list[str], header: Header) -> bool:
    index, (delimiter, names, _) = header
    fields = split_line(above[index + 1], delimiter) if index + 1 < len(above) else []
    return len(fields) == len(names) and all(name.strip().count(" ") < 2 for name in names)


def _numbered(width: int) -> list[str]:
    return [str(number) for number in range(1, width + 1)]


def _is_name(field: str, asked: list[str]) -> bool:
    return field.strip().count(" ") < 3 and (
        names_puzzle(field) or hints_at_answer(field) or field.strip().lower() in asked
    )


def _named_header(above: list[str], asked: list[str]) -> Header | None:
    """The last of these lines that names a column of puzzles or answers, among others."""
    for index in reversed(range(len(above))):
        text = above[index]
        delimiter = max(DELIMITERS, key=text.count)
        if delimiter not in text and all(map(str.isidentifier, text.split())):
            delimiter = " "
        names = split_line(text.strip(" "), delimiter)
        named = sum(_is_name(name, asked) for name in names)
        is_title = len(names) > 2 and sum(bool(name.strip()) for name in names) == 1 and delimiter != "|"
        if len(names) > 1 and named >= (2 if delimiter == " " else 1) and not is_title and not text.startswith("# "):
            return index, Layout(delimiter, names, True)
    return None


def _cell_header(text: str) -> Layout | None:
    delimiter = max(DELIMITERS, key=text.count)
    if text.count(delimiter) < 80:
        return None
    names = split_line(text, delimiter)
    return Layout(delimiter, names, True) if cell_columns(names) else None


def _first_row(text: str, ahead: Iterator[str], header: Header | None) -> tuple[str, list[str]] | None:
    """The delimiter and fields of a line that has a grid in one of several fields."""
    delimiters = [header[1].delimiter] if header else []
    if not text.lstrip().startswith((":", "[", "{", "(")) and (text.startswith('"') or depth_change(text) <= 0):
        delimiters += sorted(DELIMITERS, key=text.count, reverse=True)
    for delimiter in delimiters:
        ahead, following = tee(ahead)
        fields, _ = split_row(text, following, delimiter) if delimiter in text else ([], 0)
        if len(fields) > 1 and any(
            len(field) > 40 and (header or _is_alone(field)) and grid_of(field) for field in fields
        ):
            return delimiter, fields
    return None


def _is_alone(field: str) -> bool:
    """Whether a field is a grid with no other words, so that the delimiter is not just punctuation."""
    return not re.search(r"[a-wyzA-WYZ]{2}|[#=]", field.replace("null", "").replace("None", ""))


def _is_pasted(text: str, header: Header | None) -> bool:
    """Whether a line that is not a table's row holds cells all the same."""
    text = as_typed(text)
    if header and len(fields := split_line(text, header[1].delimiter)) == len(header[1].names):
        return len(fields) >= 9 and all(len(cell_of(field)) == 1 for field in fields)
    if is_rule(text) or (re.fullmatch(r"[\w.-]*[,;\t]+[\w/#]*", text) and len(text) < 16 and text.count(",") < 8):
        return False
    row = read_row(text)
    return (
        bool(grids_in(text))
        or (row is not None and len(row) > 3 and any(map(str.strip, row)))
        or bool(OPENS_LIST.match(text))
    )


def _with_header(above: list[str], delimiter: str, fields: list[str], asked: list[str]) -> Header | None:
    header = _named_header(above, asked)
    if header and header[1].delimiter == delimiter:
        index, layout = header
        if len(layout.names) == len(fields) - 1 and fields[-1].strip() and not grid_of(fields[0]):
            return index, layout._replace(names=["", *layout.names])  # R leaves the row names unnamed
        return header
    # The table starts with the first of the lines just above that have as many fields.
    start = len(above)
    while start and (is_rule(above[start - 1]) or len(split_line(above[start - 1], delimiter)) == len(fields)):
        start -= 1
    for index in range(start, len(above)):
        names = split_line(above[index], delimiter)
        if _names_grids(names, fields) and not is_rule(above[index]):
            return index, Layout(delimiter, names, True)
    grids = [grid for field in fields if len(field) > 40 and (grid := grid_of(field))]
    if len(set(grids)) > 1 and len(pair_up(0, grids)) > 1:
        return None  # several puzzles on a line of text
    return start, Layout(delimiter, _numbered(len(fields)), False)


def _names_grids(names: list[str], fields: list[str]) -> bool:
    """Whether a line has no grid of its own, and a word above one of a row's grids."""
    over_grids = [name for name, field in zip(names, fields, strict=False) if grid_of(field)]
    return not all(map(is_nothing, over_grids)) and not any(map(grid_of, names))


def _one_column(above: list[str], asked: list[str]) -> Header | None:
    """A lone name in lower case, as a program writes it, heads a table; one like `Puzzles` is a title."""
    name = as_typed(above[0]).strip() if above else ""
    if (COLUMN_NAME.fullmatch(name) and _is_name(name, [])) or (name and name.strip('"').lower() in asked):
        return 0, Layout("\t", [name.strip('"')], True)
    return None
