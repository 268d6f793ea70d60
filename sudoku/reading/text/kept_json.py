"""Reading again what `--keep` wrote as JSON. Its `input` then stands beside what was added, as in a table."""

from typing import Any

from sudoku.cargo import ABSENT, distinct
from sudoku.reading.grids.values import grid_of, grids_inside

OUR_KEYS = {"line", "puzzle", "status", "message", "input"}
# Where a record stood, and the details that its message gives in words.
NOT_IN_TABLES = {"line", "file", "other_solution", "conflicts", "broken_rules", "repairs", "suggestions"}


def was_kept(written: dict[str, Any]) -> bool:
    return written.keys() >= OUR_KEYS and isinstance(written["input"], dict)


def added_keys(written: dict[str, Any]) -> dict[str, str]:
    """From each key outside `input` that goes into the table, to its key there."""
    kept = written["input"]
    left_out = {*NOT_IN_TABLES, "input", *(["puzzle"] if _repeats_puzzle(written["puzzle"], kept) else [])}
    added = [key for key in written if key not in left_out]
    if "solution" in added:  # a table has it before the message
        added.remove("solution")
        added.insert(added.index("message"), "solution")
    return dict(zip(added, distinct(added, list(kept)), strict=True))


def as_row(written: dict[str, Any]) -> dict[str, Any]:
    return {**written["input"], **{key: written[outer] for outer, key in added_keys(written).items()}}


def as_columns(written: list[dict[str, Any]]) -> dict[str, list[object]]:
    """The same for objects that all have the same keys, and a plain puzzle in the same member of `input`."""
    first, kept = written[0], [one["input"] for one in written]
    columns = {key: [row[key] for row in kept] for key in kept[0]}
    added, puzzles = added_keys(first), [one["puzzle"] for one in written]
    if "text" in columns or ("puzzle" not in added and any(_are_same(puzzles, texts) for texts in columns.values())):
        return columns | {key: [one[outer] for one in written] for outer, key in added.items()}
    rows = list(map(as_row, written))  # only some of them may repeat their puzzles
    return {key: [row.get(key, ABSENT) for row in rows] for key in {key: None for row in rows for key in row}}


def _are_same(puzzles: list[Any], texts: list[Any]) -> bool:
    """Whether two columns have the same grids, as 81 characters with dots or zeros."""
    if set(map(type, puzzles + texts)) != {str} or set(map(len, puzzles + texts)) != {81}:
        return False
    cells = "".join(puzzles)
    return not cells.encode("ascii", "replace").translate(None, b".123456789") and cells == "".join(texts).replace(
        "0", "."
    )


def _repeats_puzzle(puzzle: object, kept: dict[str, Any]) -> bool:
    grid = grid_of(puzzle)
    return "text" not in kept and grid is not None and grid in grids_inside(kept)
