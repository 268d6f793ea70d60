"""The user's own columns, as `shuffle` and `minimize` go through them: value by value, and into any objects."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple, TypeAlias

from sudoku.batch import Batch
from sudoku.cargo import ABSENT, listed_values
from sudoku.engine.equivalence import canonical_forms
from sudoku.grid import Cells, InputError, PuzzleError
from sudoku.questions.changes import CannotChange
from sudoku.reading.snippets import added_columns, cell_columns, is_missing
from sudoku.report import dot_notation

# Takes a row's index, the name of a column or of a member such as `meta.id`, and its value. Gives the new value.
Rewrite: TypeAlias = Callable[[int, str, Any], Any]


class Column(NamedTuple):
    """One of the table's columns, or 81 that hold a cell each."""

    name: str
    keys: tuple[str, ...]

    def values(self, batch: Batch) -> list[Any]:
        columns = [listed_values(batch.cargo.column(key, len(batch))) for key in self.keys]
        return columns[0] if len(columns) == 1 else list(map(list, zip(*columns, strict=True)))

    def replace(self, batch: Batch, values: list[Any]) -> None:
        columns = [values] if len(self.keys) == 1 else map(list, zip(*values, strict=True))
        for key, column in zip(self.keys, columns, strict=True):
            batch.cargo.replace(key, column)


def columns_of(batch: Batch) -> list[Column]:
    header, keys = batch.cargo.header, batch.cargo.columns.keys()
    cell_sets = [cells for cells in (header.with_grids if header else ()) if len(cells) > 1 and keys >= set(cells)]
    columns = [Column(f"{cells[0].strip()}..{cells[-1].strip()}", cells) for cells in cell_sets]
    return columns + [Column(key.strip(), (key,)) for key in keys if not any(key in cells for cells in cell_sets)]


def rewrite_column(batch: Batch, column: Column, rewrite: Rewrite, way_out: str) -> None:
    """A row whose puzzle is malformed stays as it is."""
    old, new = column.values(batch), []
    for index, value in enumerate(old):
        try:
            new.append(value if index in batch.faults else _with_members(index, column.name, value, rewrite))
        except CannotChange as cause:
            raise InputError(
                f"the column {column.name!r} cannot be changed with its puzzle on line {batch.lines[index]}, "
                f"since {cause}; mend or remove the column, or {way_out}"
            ) from None
    if new != old:
        column.replace(batch, new)


def _with_members(index: int, name: str, value: Any, rewrite: Rewrite) -> Any:
    if not _has_members(value):
        return rewrite(index, name, value)
    return {key: _with_members(index, f"{name}.{key}", inner, rewrite) for key, inner in value.items()}


def _has_members(value: object) -> bool:
    return isinstance(value, dict) and not cell_columns(list(value))


def values_by_name(batches: Sequence[Batch], passed_over: Collection[str] = ()) -> dict[str, list[Any]]:
    """What each column, and each member of its objects, holds in the rows that have a puzzle."""
    rows: list[dict[str, Any]] = []
    for batch in batches:
        columns = {one.name: _listed(one, batch) for one in columns_of(batch) if one.name not in passed_over}
        for index in range(len(batch)):
            if index not in batch.faults:
                rows.append(dict(pair for name, values in columns.items() for pair in _members(name, values[index])))
    return {name: [row.get(name, ABSENT) for row in rows] for name in {name: None for row in rows for name in row}}


def _listed(column: Column, batch: Batch) -> list[Any]:
    try:
        return column.values(batch)
    except PuzzleError:  # Python has no such type, so each value stands as one that equals no other
        return [object() for _ in range(len(batch))]


def _members(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if _has_members(value):
        for key, inner in value.items():
            yield from _members(f"{name}.{key}", inner)
    else:
        yield name, value


def is_absent(value: object) -> bool:
    return value is ABSENT or is_missing(value)


def our_columns(values: dict[str, list[Any]], puzzles: list[Cells]) -> dict[str, str]:
    """From the name of each column that an earlier command added, to our own name for it."""
    present = {name: [one for one in some if not is_absent(one)] for name, some in values.items()}
    ours = {key: name for added in added_columns(present) for name, key in added.items()}
    if "canonical" in values:  # the command of that name adds no status, so its column is known by its forms
        forms = dot_notation(canonical_forms(b"".join(puzzles), jobs=1))
        ours |= {"canonical": "canonical"} if values["canonical"] == forms else {}
    return ours


def puzzles_of(batches: Sequence[Batch]) -> list[Cells]:
    return [batch.givens(index) for batch in batches for index in range(len(batch)) if index not in batch.faults]
