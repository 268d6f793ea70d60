"""The records in nested lists and objects, from JSON or from a program's source.

A list of rows, or an object of columns, is a table. An object with one puzzle is
a table of one row. Anything else is a collection, whose parts are read in turn.
"""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from sudoku.batch import Fault, Record
from sudoku.cargo import distinct
from sudoku.kernel.search.job import LONGEST_WORD
from sudoku.reading.collector import Collector
from sudoku.reading.grids.brackets import Items, Word
from sudoku.reading.grids.cells import is_readable
from sudoku.reading.grids.declared import unread_rules_fault
from sudoku.reading.grids.values import fills_in, grid_of, grids_inside, is_missing, required_grid
from sudoku.reading.leftovers import UNREAD, could_hold_grid
from sudoku.reading.tables import names
from sudoku.reading.tables.samples import Fields
from sudoku.reading.tables.shapes import is_keyed_grid, is_row, is_table_by_index, rows_of_columns, width_of_rows
from sudoku.reading.tables.table import SAMPLE_ROWS, Table

IDENTIFIER = re.compile(r"[A-Za-z_][\w.<>]*|[-+*/<>&]+")
ROWS_OR_COLUMNS = Fault('with numbered keys, rows cannot be told from columns; in pandas, use orient="values"')
UNCLOSED = Fault("its bracket is never closed; is the text cut short?")


def records_in(value: object, line: int, collector: Collector) -> list[Record]:
    if grid := grid_of(value):
        return [Record(line, grid)]
    if is_keyed_grid(value):
        return [Record(line, ROWS_OR_COLUMNS)]
    if isinstance(value, dict):
        return _read_object(value, line, collector)
    if isinstance(value, list):
        return read_items(value, _lines_of(value, line), collector)
    return [Record(line, UNREAD)] if isinstance(value, str) and could_hold_grid(value) else []


def read_items(items: list[Any], lines: Sequence[int], collector: Collector) -> list[Record]:
    """The records of a list that is not itself a grid. `lines` has the line on which each item starts."""
    first = items[:SAMPLE_ROWS]
    if _is_code(items):
        return [record for some in _records_of_each(items, lines, collector) for record in some]
    if any(isinstance(item, dict) and is_row(item, collector.options.puzzle_column) for item in first):
        return _read_table([], items, lines, collector)
    first_row = next((item for item in first if isinstance(item, list)), [])
    if not _is_code(first_row) and (width := width_of_rows(first)):
        return _read_table([str(number) for number in range(1, width + 1)], items, lines, collector)
    return _read_list_of_puzzles(items, lines, collector)


def _read_list_of_puzzles(items: list[Any], lines: Sequence[int], collector: Collector) -> list[Record]:
    """If any item holds a grid, every item gets a record. A list of just a puzzle and its answer is one record."""
    found = _records_of_each(items, lines, collector)
    if not any(found):
        return []
    if [len(some) for some in found] == [1, 1]:
        (first,), (second,) = found
        if first.answer is None and second.answer is None and fills_in(second.puzzle, first.puzzle):
            return [first._replace(answer=second.puzzle)]
    records = []
    for item, line, some in zip(items, lines, found, strict=True):
        records += some or [Record(line, required_grid(item, "the puzzle"))]
    return records


def _read_object(members: dict[str, Any], line: int, collector: Collector) -> list[Record]:
    lines, puzzle_column = _lines_of(members, line), collector.options.puzzle_column
    header, data = members.get("columns"), members.get("data")
    is_split = isinstance(header, list) and isinstance(data, list) and not grid_of(data)  # as pandas calls it
    rows = [] if is_split else rows_of_columns(members, puzzle_column)
    fault = _fault_of_whole(members, {key for row in rows for key in row}, collector)
    if fault and is_row(members, puzzle_column):  # the row's own puzzle may have the rules that the row declares
        return _read_table([], [members], [line], collector)
    if fault:
        return [Record(line, fault)]
    if is_split:
        return _read_table(list(map(str, members["columns"])), members["data"], _lines_of(data, line), collector)
    if rows:
        return _read_table([], rows, _lines_of_rows(members, len(rows), line), collector)
    if is_table_by_index(members):
        return read_items(list(members.values()), lines, collector)
    if is_row(members, puzzle_column):
        return _read_table([], [members], [line], collector)
    return _read_collection(members, lines, collector)


def _fault_of_whole(members: Fields, columns: set[str], collector: Collector) -> Fault | None:
    """The fault of an object that declares, for all its puzzles, rules that would not be applied.

    What a column or a single record declares concerns only its own puzzles, and is checked there.
    """
    for key, value in members.items():
        fault = None if key in columns else unread_rules_fault(key, value, (), collector.options.rules)
        if fault and not any(map(is_readable, grids_inside(value))):
            return fault
    return None


def _read_collection(members: Fields, lines: Sequence[int], collector: Collector) -> list[Record]:
    """Read each member in turn. Grids under a name for answers become faults, as their puzzles are not known."""
    records = []
    for key, some in zip(members, _records_of_each(list(members.values()), lines, collector), strict=True):
        if names.names_answer(key) and not collector.options.of_answers:
            fault = Fault(f"{key!r} holds answers, but it is unclear to which puzzles; write an object for each pair")
            some = [record if record.header or record.answer else record._replace(puzzle=fault) for record in some]
        records += some
    return records


def _records_of_each(values: list[Any], lines: Sequence[int], collector: Collector) -> list[list[Record]]:
    return [records_in(value, line, collector) for value, line in zip(values, lines, strict=True)]


def _read_table(header: list[str], rows: Sequence[Any], lines: Sequence[int], collector: Collector) -> list[Record]:
    """Each row is an object, or a list in the order of the header."""
    keys = distinct(header)
    fields = [_fields_of(row, keys) for row in rows]
    every_key = list({key: None for row in fields for key in row})
    table = Table(header or every_key, fields, collector)
    records = []
    for line, row, own in zip(lines, rows, fields, strict=True):
        has_surplus_grid = isinstance(row, list) and header and any(islice(grids_inside(row[len(keys) :]), 1))
        if not getattr(row, "is_closed", True):
            records.append(table.broken(line, UNCLOSED))
        elif has_surplus_grid:
            records.append(table.broken(line, Fault(f"expected {len(keys)} columns, found {len(row)}"), own))
        else:
            records.append(table.record(line, own))
    return records


def _fields_of(row: object, keys: list[str]) -> Fields:
    if isinstance(row, list):
        return dict(zip(keys, row, strict=False))
    return row if isinstance(row, dict) else {}


def _lines_of(values: Any, line: int) -> Sequence[int]:
    """Where each item or member starts, if the parser has noted that."""
    return getattr(values, "lines", None) or [line] * len(values)


def _lines_of_rows(columns: Fields, size: int, line: int) -> Sequence[int]:
    """The rows of an object of columns start where the values of its first whole column do."""
    noted = (getattr(column, "lines", ()) for column in columns.values())
    return next((lines for lines in noted if len(lines) == size), [line] * size)


def _is_code(items: list[object]) -> bool:
    """Whether these are the words or the arguments of a program, of which only the grids are records."""
    if not isinstance(items, Items):
        return False
    is_whole_passage = not items.opening
    is_call = len(items.opening) > 1 and items.opening.endswith("(")
    words = (item for item in items if isinstance(item, Word) and len(item) < LONGEST_WORD)
    return is_whole_passage or is_call or any(IDENTIFIER.fullmatch(word) and not is_missing(word) for word in words)
