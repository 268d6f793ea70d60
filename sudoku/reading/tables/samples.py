"""The fields of a table, and what its first rows hold in each."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from sudoku.batch import Fault, Reading
from sudoku.codings import numbers_in
from sudoku.puzzle import Puzzle, is_mask
from sudoku.reading.grids.cells import is_full, is_readable
from sudoku.reading.grids.chats import role_of
from sudoku.reading.grids.values import SeveralGrids, fills_in, grid_of, grids_inside, is_missing, is_mostly
from sudoku.reading.tables import names
from sudoku.words import listed, shortened

Fields: TypeAlias = Mapping[str, Any]  # a row
Path: TypeAlias = tuple[str, ...]  # a column's key, and then those of any objects inside it

DEEPEST_PATH = 8
LONGEST_ID = 19  # the digits of a 64-bit ID, which could otherwise be mistaken for a damaged grid
VALUES_LOOKED_INTO = 5
LONG_TEXT = 2000  # characters, in which it takes over a millisecond to look for grids
MOST_NAMED = 12  # columns, in a message


def paths_of(row: Fields, outer: Path = ()) -> Iterator[Path]:
    for key, value in row.items():
        if isinstance(value, dict) and value and len(outer) < DEEPEST_PATH and not (grid_of(value) or role_of(value)):
            yield from paths_of(value, (*outer, key))
        else:
            yield (*outer, key)


def value_at(row: Any, path: Path) -> object:
    for key in path:
        row = row.get(key) if isinstance(row, dict) else None
    return row


class Field(NamedTuple):
    """Where a grid stands in each row: at one path, or at 81 that hold a cell each."""

    name: str
    paths: tuple[Path, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        """The table's own columns that it lies in."""
        return tuple(dict.fromkeys(path[0] for path in self.paths))

    def value(self, row: Fields) -> object:
        if len(self.paths) == 1:
            return value_at(row, self.paths[0])
        cells = [value_at(row, path) for path in self.paths]
        return None if all(map(is_missing, cells)) else cells


class Sample:
    """What the first rows hold in one field."""

    def __init__(self, field: Field, rows: list[Fields], answer_column: str | None = None) -> None:
        self.field, self.name = field, field.name
        self.values = values = [field.value(row) for row in rows]
        is_known_by_name = (
            self.name == answer_column or names.names_answer(self.name) or names.is_never_answer(self.name)
        )
        # The name settles whether such a column holds answers, so a few of its long texts are sample enough.
        passed_over = _long_texts(values)[VALUES_LOOKED_INTO:] if is_known_by_name else []
        self.grids = [None if row in passed_over else grid_of(value) for row, value in enumerate(values)]
        self.present = [value for value in values if not is_missing(value)]
        self.has_full = any(map(is_full, self.grids))
        self.has_open = any(is_readable(grid) and not is_full(grid) and not is_mask(grid.givens) for grid in self.grids)
        texts = [str(value) for value, grid in zip(values, self.grids, strict=True) if _is_damaged(grid)]
        were_grids = [text for text in texts if len(text) > LONGEST_ID or "E+" in text.upper()]
        self.is_damaged = 2 * len(were_grids) > len(self.present) - len(passed_over)

    @property
    def is_aside(self) -> bool:
        """Whether the column's name rules it out as answers.

        A name such as `answer_time` does not, if it has full grids.
        """
        return names.is_never_answer(self.name) or (names.is_aside(self.name) and not self.has_full)

    @cached_property
    def numbers(self) -> list[list[float]]:
        """The numbers in each of the first few values."""
        return list(map(numbers_in, self.present[:VALUES_LOOKED_INTO]))

    @cached_property
    def inner_grids(self) -> list[Reading]:
        """The grids inside lists, such as the steps of a solution or the messages of a chat."""
        nested = (
            value for value in self.present[:VALUES_LOOKED_INTO] if isinstance(value, list) and not grid_of(value)
        )
        return [grid for value in nested for grid in grids_inside(value) if is_readable(grid)]

    def says_more_than(self, other: "Sample") -> bool:
        """Whether this column has the other's givens, and in some rows adds a player's entries or further rules."""
        pairs = zip(self.grids, other.grids, strict=True)
        compared = [(mine, theirs) for mine, theirs in pairs if is_readable(mine) and is_readable(theirs)]
        has_same_givens = is_mostly([mine.givens == theirs.givens for mine, theirs in compared])
        return has_same_givens and any(_adds_to(mine, theirs) for mine, theirs in compared)

    def is_work_on(self, other: "Sample") -> bool:
        pairs = zip(self.grids, other.grids, strict=True)
        differing = [
            (mine, theirs) for mine, theirs in pairs if mine != theirs and is_readable(mine) and is_readable(theirs)
        ]
        return 2 * sum(fills_in(*pair) for pair in differing) >= len(differing) > 0


def _long_texts(values: list[object]) -> list[int]:
    return [row for row, value in enumerate(values) if isinstance(value, str) and len(value) > LONG_TEXT]


def _adds_to(grid: Puzzle, other: Puzzle) -> bool:
    if grid.givens != other.givens or other.is_game or other.has_marks:
        return False
    return set(grid.rules) > set(other.rules) or (grid.is_game and set(grid.rules) == set(other.rules))


def _is_damaged(grid: Reading | None) -> bool:
    return isinstance(grid, Fault) and not isinstance(grid, SeveralGrids)


def samples_of(keys: Iterable[str], rows: list[Fields], answer_column: str | None = None) -> list[Sample]:
    """A sample of each field. A set of 81 columns that hold a cell each counts as one field."""
    paths = {".".join(path): path for row in (dict.fromkeys(keys), *rows) for path in paths_of(row)}
    cell_sets = names.cell_columns(list(paths))
    taken = {name for cells in cell_sets.values() for name in cells}
    fields = [Field(name, (path,)) for name, path in paths.items() if name not in taken]
    fields += [Field(name, tuple(paths[cell] for cell in cells)) for name, cells in cell_sets.items()]
    return [Sample(field, rows, answer_column) for field in fields]


def names_of(samples: list[Sample], last: str = "and") -> str:
    quoted = [repr(shortened(sample.name.strip())) for sample in samples[:MOST_NAMED]]
    if len(samples) > MOST_NAMED:
        quoted.append(f"{len(samples) - MOST_NAMED} more")
    return listed(quoted, last) if quoted else "none"
