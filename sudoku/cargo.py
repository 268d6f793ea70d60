"""The input's own columns, which `--keep` carries to the output unchanged."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sudoku.grid import InputError, PuzzleError

ABSENT = ...  # stands in a column where a row lacks that key, which differs from having null there


class Header(NamedTuple):
    """What is known of a table's columns from its first rows."""

    names: dict[str, str]  # from each column's key, which is unique, to its name as it was written
    with_grids: tuple[tuple[str, ...], ...] = ()  # the columns that hold grids: one each, or 81 for a cell each
    has_puzzle: bool = False  # whether one of them is the puzzle and nothing else
    schema: Any = None  # Parquet's own description of them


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
        return ArrowColumn(self.name, self.array.take(list(indexes))) if indexes else self[:0]

    def with_values(self, values: list[Any]) -> "ArrowColumn":
        import pyarrow

        return ArrowColumn(self.name, pyarrow.array(values, self.array.type))

    def tolist(self) -> list[Any]:
        has_nanoseconds = getattr(self.array.type, "unit", "") == "ns"
        try:
            return list((self.array.cast("string") if has_nanoseconds else self.array).to_pylist())
        except (ValueError, OverflowError, KeyError, NotImplementedError):
            raise PuzzleError(f"--keep: only Parquet can hold the column {self.name!r} ({self.array.type})") from None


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


class Cargo:
    """A column for each key, up to its last value."""

    def __init__(self, header: Header | None = None) -> None:
        self.header = header
        self.columns: dict[str, list[object] | ArrowColumn] = {}

    def add(self, index: int, columns: Mapping[str, list[object]]) -> None:
        """Add values for the records from `index` on."""
        for key, values in columns.items():
            column = self.columns.setdefault(key, [])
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
        for key, values in self.columns.items():
            if isinstance(indexes, range):
                picked.columns[key] = values[indexes.start : indexes.stop]
            elif isinstance(values, ArrowColumn):
                picked.columns[key] = values.take(indexes)
            else:
                picked.columns[key] = [values[index] if index < len(values) else ABSENT for index in indexes]
        return picked
