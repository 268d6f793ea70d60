"""The input's own columns, which `--keep` carries to the output unchanged."""

import json
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from sudoku.grid import InputError, PuzzleError

ABSENT = ...  # stands in a column where a row lacks that key, which differs from having null there

# What the commands add to a table from its `status` to its `message`.
ADDED_NAMES = {"status", "solution", "wrong_cells", "cells_right", "count", "limit_reached", "minimal", "spare"}
ADDED_NAMES |= {"grade", "technique", "score", "pearl", "diamond", "canonical", "duplicate_of", "answer", "message"}
# The columns that one command added to a table: from our name for each to its key there, such as `solution_2`.
Added: TypeAlias = dict[str, str]


class Header(NamedTuple):
    """What is known of a table's columns from its first rows."""

    names: dict[str, str]  # from each column's key, which is unique, to its name as it was written
    with_grids: tuple[tuple[str, ...], ...] = ()  # the columns that hold grids: one each, or 81 for a cell each
    has_puzzle: bool = False  # whether one of them is the puzzle and nothing else
    schema: Any = None  # Parquet's own description of them
    added: tuple[Added, ...] = ()  # the columns that earlier commands added, in the order of those commands
    is_carried: bool = False  # whether the columns go with their records even without `--keep`
    answers: tuple[str, ...] = ()  # if they go only because several could be the answers, the keys of those
    puzzle_name: str = "text"  # of what holds the puzzle: a column, a member such as `game.board`, or `c0..c80`


def import_pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise InputError("Parquet needs pyarrow; install it with: pip install pyarrow") from None
    return pyarrow


class ArrowColumn:
    """A column from Parquet. It stays in Arrow's form, since Python's types would lose some of what it holds."""

    def __init__(self, name: str, array: Any) -> None:
        self.name, self.array = name, array

    def __len__(self) -> int:
        return len(self.array)

    def __getitem__(self, rows: slice) -> "ArrowColumn":
        return ArrowColumn(self.name, self.array[rows])

    def take(self, indexes: Sequence[int]) -> "ArrowColumn":
        import pyarrow

        if not indexes:
            return self[:0]
        try:
            return ArrowColumn(self.name, self.array.take(list(indexes)))
        except NotImplementedError:  # Arrow can only slice some types, such as `string_view`
            return ArrowColumn(self.name, pyarrow.concat_arrays([self.array.slice(index, 1) for index in indexes]))

    def first_present(self, count: int) -> "ArrowColumn":
        """So many of the values that are not null."""
        if not self.array.null_count:
            return self[:count]
        present = (row for row, is_valid in enumerate(self.array.is_valid().to_pylist()) if is_valid)
        return self.take(list(islice(present, count)))

    def with_values(self, values: list[Any]) -> "ArrowColumn":
        """A column of the same type."""
        import pyarrow

        kind = self.array.type
        if isinstance(kind, pyarrow.BaseExtensionType):  # such as a tensor, which is stored as a flat list
            return ArrowColumn(self.name, kind.wrap_array(pyarrow.array(values, kind.storage_type)))
        if pyarrow.types.is_dictionary(kind):  # its indexes may be too small for the new values
            return ArrowColumn(self.name, pyarrow.array(values, kind.value_type).dictionary_encode())
        return ArrowColumn(self.name, pyarrow.array(values, kind))

    def tolist(self) -> list[Any]:
        has_nanoseconds = getattr(self.array.type, "unit", "") == "ns"
        try:
            return list((self.array.cast("string") if has_nanoseconds else self.array).to_pylist())
        except (ValueError, OverflowError, KeyError, NotImplementedError):
            raise PuzzleError(f"only Parquet can hold the column {self.name!r} ({self.array.type})") from None


def listed_values(column: Any) -> list[Any]:
    """The values of a list, a NumPy array or an ArrowColumn."""
    return column if isinstance(column, list) else list(column.tolist())


def distinct(names: list[str], taken: list[str] | None = None) -> list[str]:
    """The names, with `_2`, `_3` and so on after any that is already in use."""
    used, result = set(taken or ()), []
    repeats: dict[str, int] = {}
    for name in names:
        free = name
        while free in used:
            repeats[name] = repeats.get(name, 1) + 1
            free = f"{name}_{repeats[name]}"
        used.add(free)
        result.append(free)
    return result


class JsonLines(str):
    """Rows as they were read: an object on each line, all with the same keys in the same order."""

    def first(self) -> dict[str, Any]:
        return dict(json.loads(self[: self.index("\n")]))

    def objects(self) -> list[dict[str, Any]]:
        return list(json.loads("[" + self[:-1].replace("\n", ",") + "]"))

    def columns(self) -> dict[str, list[object]]:
        rows = self.objects()
        return {key: [row[key] for row in rows] for key in rows[0]}


class Cargo:
    """A column for each key, up to its last value."""

    def __init__(self, header: Header | None = None) -> None:
        self.header = header
        self._columns: dict[str, list[object] | ArrowColumn] = {}
        self._unparsed: tuple[int, JsonLines] | None = None  # the last rows, and the index of the first of them
        self.answer_names: tuple[str, ...] = ()  # of the output's columns that pass the input's answers on

    @property
    def columns(self) -> dict[str, list[object] | ArrowColumn]:
        if self._unparsed:
            (index, lines), self._unparsed = self._unparsed, None
            self.add(index, lines.columns())
        return self._columns

    def split_at_unparsed(self) -> tuple["Cargo", int, JsonLines] | None:
        """The rows that are in columns, their number, and the others, which JSON output may be able to copy."""
        if not self._unparsed:
            return None
        parsed = Cargo(self.header)
        parsed._columns = self._columns
        return parsed, *self._unparsed

    @property
    def has_rows(self) -> bool:
        """Whether these columns are all to be written."""
        return self.header is not None and not self.header.answers

    def rival_answers(self) -> dict[str, str]:
        """Where several columns could be the answers: from the name under which each is passed on, to its key."""
        keys = self.header.answers if self.header else ()
        return {key if key.startswith("answer") else f"answer_{key}": key for key in keys}

    def replace(self, key: str, values: list[object]) -> None:
        column = self.columns[key]
        self.columns[key] = column.with_values(values) if isinstance(column, ArrowColumn) else values

    def add(self, index: int, columns: Mapping[str, list[object]] | JsonLines) -> None:
        """Add values for the records from `index` on. Lines of JSON are parsed only if their columns are asked for."""
        mine = self.columns
        if isinstance(columns, JsonLines):
            self._unparsed = index, columns
            return
        for key, values in columns.items():
            column = mine.setdefault(key, [])
            assert isinstance(column, list)
            column += [ABSENT] * (index - len(column))
            column += values

    def column(self, key: str, size: int) -> list[object] | ArrowColumn:
        values = self.columns.get(key, [])
        return values + [ABSENT] * (size - len(values)) if isinstance(values, list) else values

    def row(self, index: int) -> dict[str, object]:
        found = {key: listed_values(column[index : index + 1]) for key, column in self.columns.items()}
        return {key: values[0] for key, values in found.items() if values and values[0] is not ABSENT}

    def pick(self, indexes: Sequence[int]) -> "Cargo":
        picked = Cargo(self.header)
        picked.answer_names = self.answer_names
        for key, values in self.columns.items():
            if isinstance(indexes, range):
                picked.columns[key] = values[indexes.start : indexes.stop]
            elif isinstance(values, ArrowColumn):
                picked.columns[key] = values.take(indexes)
            else:
                picked.columns[key] = [values[index] if index < len(values) else ABSENT for index in indexes]
        return picked
