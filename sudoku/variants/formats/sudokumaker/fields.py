"""The fields of Sudoku Maker's objects, and the numbers by which it names cells, edges, corners and outer cells."""

from sudoku.geometry import CellList
from sudoku.grid import PuzzleError
from sudoku.variants.formats.pieces import quoted
from sudoku.variants.formats.values import Item, items_of, list_of
from sudoku.variants.groupings import Pair, ray


def expect_keys(item: Item, *known: str) -> None:
    """Even an option that is false or 0 may change a rule."""
    for key in item:
        if key not in known:
            raise PuzzleError(f"the option {quoted(key)} is not supported, and may change the rules")


def is_on(item: Item, key: str) -> bool:
    value = item.get(key)
    if not isinstance(value, bool | None):
        raise PuzzleError(f"the option {quoted(key)} is true or false, not {quoted(value)}")
    return bool(value)


def clues_in(constraint: Item, key: str, *known: str) -> list[Item]:
    """The objects in one of a constraint's lists, each of which may have only the known keys."""
    clues = items_of(constraint.get(key, []))
    for clue in clues:
        expect_keys(clue, *known)
    return clues


def number_under(limit: int, value: object, what: str) -> int:
    if type(value) is not int or not 0 <= value < limit:
        raise PuzzleError(f"{quoted(value)} is not {what}")
    return value


def cells_of(numbers: object) -> CellList:
    return tuple(number_under(81, number, "a cell of the grid") for number in list_of(numbers))


def edge_cells(edge: object) -> Pair:
    """Each row has 18 numbers: nine for the left sides of its cells, and then nine for their lower sides."""
    row, place = divmod(number_under(162, edge, "an edge of the grid"), 18)
    if place == 0 or (row == 8 and place >= 9):
        raise PuzzleError(f"the edge {edge} is not between two cells")
    cell = 9 * row + place % 9
    return (cell - 1, cell) if place < 9 else (cell, cell + 9)


def corner_cells(corner: object) -> CellList:
    row, column = divmod(number_under(100, corner, "a corner of the grid"), 10)
    return tuple(9 * r + c for r in (row - 1, row) for c in (column - 1, column) if 0 <= r < 9 and 0 <= c < 9)


def cells_seen(outer_cell: object, steps: list[tuple[int, int]]) -> CellList:
    """The cells that a clue beside the grid looks along, by whichever of the steps (down, right) leads into it."""
    row, column = (place - 1 for place in divmod(number_under(121, outer_cell, "a place beside the grid"), 11))
    if {row, column} & {-1, 9}:
        for down, right in steps:
            if cells := ray(row + down, column + right, down, right):
                return cells
    raise PuzzleError(f"the clue at the place {outer_cell} does not look into the grid from outside")
