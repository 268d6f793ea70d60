"""The records in nested lists and objects, from JSON or from a program's source."""

import re
from typing import Any

from sudoku.batch import Fault, Reading, Record
from sudoku.reading.brackets import Items, Members, Word
from sudoku.reading.columns import OWN_EXTRAS, SAMPLE_ROWS, Fields, Roles, choose_roles, fills_in, pair_up
from sudoku.reading.intake import Intake
from sudoku.reading.line import is_full, is_sound
from sudoku.reading.names import hints_at_answer
from sudoku.reading.values import grid_of, is_missing, required_grid

IDENTIFIER = re.compile(r"[A-Za-z_][\w.<>]*|[-+*/<>&]+")


def flattened(members: Fields, prefix: str = "") -> dict[str, object]:
    """An object as one row, with the members of inner objects under dotted names."""
    row: dict[str, object] = {}
    for key, value in members.items():
        if isinstance(value, dict) and value and len(prefix) < 200:
            row |= flattened(value, f"{prefix}{key}.")
        else:
            row[prefix + key] = value
    return row


def holds_several(members: Fields, intake: Intake) -> bool:
    """Whether an object is a document of puzzles, and not one row."""
    return is_collection(members) or (not intake.options.puzzle_column and _names_several(members))


def is_collection(value: object) -> bool:
    """Whether a member holds puzzles in a list or under numbers, so that its object is more than one row."""
    if isinstance(value, dict):
        return any(map(is_collection, value.values())) or (_is_numbered(value) and any(map(grid_of, value.values())))
    if not isinstance(value, list) or grid_of(value):
        return False
    return any(grid_of(item) or _holds_grid(item) for item in value)


def _holds_grid(value: object) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(grid_of(item) or _holds_grid(item) for item in inner)


def _is_numbered(members: Fields) -> bool:
    return bool(members) and all(key.isdigit() for key in members)


def records_in(value: object, line: int, intake: Intake) -> list[Record]:
    if grid := grid_of(value):
        return [Record(line, grid)]
    if isinstance(value, dict):
        return _records_of_object(value, line, intake)
    if isinstance(value, list):
        return _records_of_list(value, _lines_of(value, line), intake)
    return []


def _lines_of(values: Any, line: int) -> list[int]:
    """Where each item or member starts, if the tokenizer read them."""
    return values.lines if isinstance(values, Items | Members) else [line] * len(values)


def _records_of_list(items: list[object], lines: list[int], intake: Intake) -> list[Record]:
    """In a list of puzzles, each item gets one record. Code only passes on those that it holds."""
    if _is_table(items) and (table := _records_of_table(items, lines, intake)):
        return table
    found = [records_in(item, line, intake) for item, line in zip(items, lines, strict=True)]
    records = [record for some in found for record in some]
    if len(records) == 2 and all(len(some) < 2 for some in found) and fills_in(records[1].puzzle, records[0].puzzle):
        return [records[0]._replace(answer=records[1].puzzle)]
    if not records or _is_code(items) or (len(records) == 1 and _is_row(items)):
        return records
    records = []
    for item, line, some in zip(items, lines, found, strict=True):
        records += some or [Record(line, required_grid(item, "the puzzle"))]
    return records


def _is_table(items: list[object]) -> bool:
    """Whether the items are rows: objects, or short lists that have one puzzle among other values."""
    objects = [item for item in items if isinstance(item, dict)][:20]
    rows = [item for item in items[:SAMPLE_ROWS] if isinstance(item, list) and not grid_of(item)]
    if _is_code(items):
        return False
    if objects:
        return not any(map(is_collection, objects))
    if not rows or len({len(row) for row in rows}) > 1 or not 1 < len(rows[0]) <= 40:
        return False
    grids = [[grid for grid in map(grid_of, row) if grid] for row in rows]
    return any(grids) and all(len(set(some)) < 2 or len(pair_up(0, some)) == 1 for some in grids)


def _is_row(items: list[object]) -> bool:
    """Whether a list with one puzzle is a call's arguments, or that puzzle with its numbers."""
    is_call = isinstance(items, Items) and items.opening.endswith("(")
    return is_call or all(grid_of(item) or re.fullmatch(r"[\d.]{1,12}", str(item)) for item in items)


def _is_code(items: list[object]) -> bool:
    if isinstance(items, Items) and not items.opening:
        return True
    words = (item for item in items if isinstance(item, Word) and len(item) < 40)
    return any(IDENTIFIER.fullmatch(word) and not is_missing(word) for word in words)


def _fields_of(item: object) -> Fields:
    if isinstance(item, list) and not grid_of(item):
        return {str(number): value for number, value in enumerate(item, 1)}
    return flattened(item) if isinstance(item, dict) else {}


def _records_of_table(items: list[object], lines: list[int], intake: Intake) -> list[Record]:
    rows = [_fields_of(item) for item in items]
    roles = choose_roles([], rows, intake)
    if roles is None:
        return []
    records = []
    for item, row, line in zip(items, rows, lines, strict=True):
        if isinstance(item, Members | Items) and not item.is_closed:
            records.append(Record(line, Fault("its bracket is never closed; is the text cut short?")))
        else:
            records += records_of_row(item, row, line, roles, intake)
    return records


def records_of_row(item: object, row: Fields, line: int, roles: Roles, intake: Intake) -> list[Record]:
    """One record, from the puzzle's column if the row has it. A row that lacks it may keep a puzzle elsewhere."""
    if roles.puzzle not in row and not roles.cell_columns:
        own = records_in(item, line, intake)
        if not all(is_full(record.puzzle) or isinstance(record.puzzle, Fault) for record in own):
            return own
    return [roles.record(line, row, intake.options.keep)]


def _records_of_object(members: Fields, line: int, intake: Intake) -> list[Record]:
    lines = dict(zip(members, _lines_of(members, line), strict=True))
    if _is_numbered(members) and _holds_grid(members):
        return _records_of_list(list(members.values()), list(lines.values()), intake)
    if rows := _rows_of_columns(members):
        first = next(value for value in members.values() if is_collection(value))
        own = _lines_of(first, line)
        return _records_of_table(list(rows), own if len(own) == len(rows) else [line] * len(rows), intake)
    if not holds_several(members, intake):
        return _records_of_table([members], [line], intake)
    found_by_key = {key: records_in(value, lines[key], intake) for key, value in members.items()}
    return [record for key, found in found_by_key.items() if key not in OWN_EXTRAS for record in found]


def _rows_of_columns(members: Fields) -> list[dict[str, object]]:
    """The rows of an object whose members are columns, as pandas writes it, if one answers another."""
    columns = _columns_in(members)
    with_grids = [key for key in columns if is_collection(members[key]) and any(map(grid_of, columns[key]))]
    puzzles = [key for key in with_grids if not hints_at_answer(key) and not _are_answers(columns[key])]
    if len(puzzles) != 1:
        return []
    size = len(columns[puzzles[0]])
    wanted = {key: values for key, values in columns.items() if len(values) == size or key in with_grids}
    if any(len(values) > size for values in wanted.values()):
        return []
    return [{key: values[i] for key, values in wanted.items() if i < len(values)} for i in range(size)]


def _columns_in(members: Fields) -> dict[str, list[object]]:
    columns = {}
    for key, value in members.items():
        if isinstance(value, list):
            columns[key] = value
        elif isinstance(value, dict) and _is_numbered(value):
            columns[key] = list(value.values())
    return columns


def _are_answers(values: list[object]) -> bool:
    grids = [grid for grid in map(grid_of, values[:20]) if is_sound(grid)]
    return bool(grids) and 2 * sum(map(is_full, grids)) >= len(grids)


def _names_several(members: Fields) -> bool:
    """Whether an object's keys are the titles of several puzzles, and not the columns of one."""
    puzzles: dict[str, Reading] = {}
    for key, value in flattened(members).items():
        grid = grid_of(value)
        if grid and not is_full(grid) and not hints_at_answer(key) and key not in OWN_EXTRAS:
            puzzles[key] = grid
    if len(puzzles) == 2:
        first, second = puzzles.values()
        if fills_in(first, second) or fills_in(second, first) or first == second:
            return False
    return len(puzzles) > 1 and any(map(is_sound, puzzles.values()))
