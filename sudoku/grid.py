"""The grid: its geometry, and the translate tables between text and integers.

A *cell* is numbered 0 to 80, row by row. A *unit* is a row, column or box. A
cell's *peers* share a unit with it. A *given* is a digit that came with the
puzzle. `Cells` is the form that the package works in: 81 bytes, 0 for a blank.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

    Grid: TypeAlias = NDArray[np.uint8]
    GridLike: TypeAlias = str | ArrayLike

Cells: TypeAlias = bytes
LINE = 82  # bytes that a grid takes among many: its cells and a newline

ROWS = [tuple(range(9 * row, 9 * row + 9)) for row in range(9)]
COLUMNS = [tuple(range(column, 81, 9)) for column in range(9)]
BOXES = [tuple(box // 3 * 27 + box % 3 * 3 + i // 3 * 9 + i % 3 for i in range(9)) for box in range(9)]
UNITS = ROWS + COLUMNS + BOXES
UNIT_NAMES = [f"{kind} {number}" for kind in ("row", "column", "box") for number in range(1, 10)]
# The row, column and box of each cell, as indexes into UNITS.
UNITS_OF = [(cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in range(81)]
CELL_NAMES = [f"r{cell // 9 + 1}c{cell % 9 + 1}" for cell in range(81)]
# Where each symmetry takes a cell.
SYMMETRIES: dict[str, Callable[[int], int]] = {
    "none": lambda cell: cell,
    "rotate180": lambda cell: 80 - cell,
    "rotate90": lambda cell: cell % 9 * 9 + 8 - cell // 9,
    "mirror": lambda cell: cell // 9 * 9 + 8 - cell % 9,  # left to right
    "flip": lambda cell: (8 - cell // 9) * 9 + cell % 9,  # top to bottom
    "diagonal": lambda cell: cell % 9 * 9 + cell // 9,  # rows for columns
}


@cache
def orbits(symmetry: str) -> tuple[tuple[int, ...], ...]:
    """The groups of cells that are given or blank together, in order."""
    groups = set()
    for cell in range(81):
        orbit = {cell}
        for _ in range(3):
            orbit |= set(map(SYMMETRIES[symmetry], orbit))
        groups.add(tuple(sorted(orbit)))
    return tuple(sorted(groups))


VALUES = bytes(range(10))  # that a cell can have
NOT_A_CELL = 127
# The characters whose codes are 0 to 9 would pass for values if they were left alone.
TO_VALUES = str.maketrans(
    {chr(code): NOT_A_CELL for code in range(10)} | {str(digit): digit for digit in range(10)} | {".": 0}
)
TO_DOTS = str.maketrans("".join(map(chr, range(10))), ".123456789")
# The same two, for bytes.
BLOCK_TO_VALUES = bytes(TO_VALUES.get(code, code) for code in range(256))
BLOCK_TO_DOTS = bytes(TO_DOTS.get(code, code) for code in range(256))


class PuzzleError(ValueError):
    """Input that is not a Sudoku grid, or not one that the function can use."""


class InputError(PuzzleError):
    """A whole input that cannot be read, or that is past a limit."""


def from_string(text: str) -> Grid:
    """Turn dot notation (`.` or `0` for a blank) into a 9x9 integer grid with 0 for a blank."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected a string, found {type(text).__name__}")
    return cells_to_grid(cells_from_string(text if len(text) == 81 else text.strip()))


def to_string(grid: GridLike) -> str:
    """Turn a grid back into dot notation: the reverse of `from_string`."""
    return cells_to_string(cells_from_grid(from_string(grid) if isinstance(grid, str) else grid))


def cells_from_string(text: str) -> Cells:
    values = text.translate(TO_VALUES)
    if len(values) != 81 or max(values) > "\x09":
        raise PuzzleError(why_not_cells(text))
    return values.encode()


def why_not_cells(text: str) -> str:
    if len(text) != 81:
        return f"expected 81 cells, found {len(text)}"
    cell = 81 - len(text.lstrip(".0123456789"))
    return f"{text[cell]!r} at {CELL_NAMES[cell]} is not a digit or a blank"


def cells_to_string(cells: Cells) -> str:
    return cells.decode().translate(TO_DOTS)


def cells_from_grid(grid: ArrayLike, *, many: bool = False) -> Cells:
    """Check and flatten an array or nested lists: one grid, or `many` along the first axis."""
    import numpy as np  # here, so that the command line starts without it

    try:
        array = np.asarray(grid.filled(0) if hasattr(grid, "filled") else grid)
    except (ValueError, TypeError):
        raise PuzzleError("expected 9 rows of 9 cells, found rows of unequal length") from None
    if not many and array.shape in ((1, 81), (1, 9, 9)):  # one of many, as from `generate()`
        array = array[0]
    if array.shape[many:] not in ((81,), (9, 9)):
        wanted = "(n, 81) or (n, 9, 9)" if many else "(9, 9) or (81,)"
        are_several = not many and array.shape[1:] in ((81,), (9, 9)) and array.shape != (9, 9, 9)
        advice = "; take one of these grids, or use a function for many" if are_several else ""
        raise PuzzleError(f"expected shape {wanted}, found {array.shape}{advice}")
    # What is checked is a private copy, whatever other threads do to the caller's array.
    if array.dtype == np.uint8:
        cells = array.tobytes()
        values = np.frombuffer(cells, np.uint8)
        if values.max(initial=0) <= 9:
            return cells
    elif array.dtype.kind in "OU":
        names: dict[object, int] = {None: 0, "": 0, ".": 0}
        names |= {form(digit): digit for digit in range(10) for form in (int, str)}
        hashable = (type(None), str, int, np.integer)
        values = np.array([names.get(item, -1) if isinstance(item, hashable) else -1 for item in array.flat])
    elif array.dtype.kind in "iuf":
        values = array.flatten()
    else:
        raise PuzzleError(f"expected whole numbers, found {array.dtype}")
    if values.dtype.kind in "iu" and values.view(values.dtype.str.replace("i", "u")).max(initial=0) <= 9:
        return values.astype(np.uint8).tobytes()
    good = (values >= 0) & (values <= 9)
    if values.dtype.kind == "f":
        good &= values == values.round()
    if not good.all():
        index, cell = divmod(bad := int(good.argmin()), 81)
        where = f"puzzle {index}: " if many else ""
        raise PuzzleError(f"{where}{array.item(bad)!r} at {CELL_NAMES[cell]} is not a digit or a blank")
    return values.astype(np.uint8, copy=False).tobytes()


def cells_to_grid(cells: Cells) -> Grid:
    import numpy as np

    return np.frombuffer(bytearray(cells), np.uint8).reshape(9, 9)
