"""The groups and pairs of cells that the variants' rules speak of."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import TypeAlias

from sudoku.geometry import CellList
from sudoku.grid import BOXES, COLUMNS, ROWS
from sudoku.variants.rule import Rule

Pair: TypeAlias = tuple[int, int]


def ray(row: int, column: int, down: int, right: int) -> CellList:
    """The cells from a row and column, counted from 0, to the edge of the grid."""
    cells = []
    while 0 <= row < 9 and 0 <= column < 9:
        cells.append(9 * row + column)
        row, column = row + down, column + right
    return tuple(cells)


def straight_line(first: int, last: int) -> CellList | None:
    """The cells from one to another, if the two share a row, a column or a diagonal."""
    down, right = last // 9 - first // 9, last % 9 - first % 9
    if down and right and abs(down) != abs(right):
        return None
    steps = max(abs(down), abs(right))
    if steps == 0:
        return (first,)
    return ray(first // 9, first % 9, down // steps, right // steps)[: steps + 1]


def diagonal_step(cells: CellList) -> tuple[int, int] | None:
    """The step, down and right, by which the cells cross the grid from edge to edge, if they are such a diagonal."""
    row, column = divmod(cells[0], 9)
    for down, right in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        starts_at_the_edge = not ray(row - down, column - right, down, right)
        if starts_at_the_edge and cells == ray(row, column, down, right):
            return down, right
    return None


def pairs_apart(*moves: tuple[int, int]) -> tuple[Pair, ...]:
    """Every two cells that are one of these moves (down, right) apart, the earlier cell first."""
    return tuple(
        (cell, cell + 9 * down + right)
        for cell in range(81)
        for down, right in moves
        if cell // 9 + down < 9 and 0 <= cell % 9 + right < 9
    )


def square(corner: int, size: int) -> CellList:
    """The square of cells that has this top-left corner."""
    return tuple(corner + 9 * down + right for down in range(size) for right in range(size))


DIAGONAL_UP = ray(8, 0, -1, 1)
DIAGONAL_DOWN = ray(0, 0, 1, 1)
WINDOWS = [square(corner, 3) for corner in (10, 14, 46, 50)]
DISJOINT_GROUPS: list[CellList] = list(zip(*BOXES, strict=True))
# Each row and column, as seen from either end.
SIGHT_LINES = frozenset(ROWS + COLUMNS + [line[::-1] for line in ROWS + COLUMNS])

SIDE_PAIRS = pairs_apart((0, 1), (1, 0))
KING_PAIRS = pairs_apart((1, -1), (1, 1))  # the king's other moves stay in a row or a column
KNIGHT_PAIRS = pairs_apart((1, -2), (1, 2), (2, -1), (2, 1))

DOTS = ("difference", "ratio")
XV_MARKS = ("x", "v")


def side_by_side(first: int, second: int) -> bool:
    return abs(first // 9 - second // 9) + abs(first % 9 - second % 9) == 1


def unmarked_pairs(rules: Iterable[Rule], marks: tuple[str, ...]) -> list[Pair]:
    """The side neighbours that have no rule of these kinds, DOTS or XV_MARKS, between them."""
    marked = {(min(rule.cells), max(rule.cells)) for rule in rules if rule.kind in marks}
    return [pair for pair in SIDE_PAIRS if pair not in marked]


def plain_neighbours(rule: Rule, rules: Iterable[Rule]) -> list[Pair]:
    """Each cell of a maximum or a minimum, paired with each side neighbour that lacks the same mark."""
    marked = {cell for other in rules if other.kind == rule.kind for cell in other.cells}
    return [
        (cell, neighbour)
        for cell in rule.cells
        for neighbour in (cell - 9, cell - 1, cell + 1, cell + 9)
        if 0 <= neighbour < 81 and side_by_side(cell, neighbour) and neighbour not in marked
    ]


def regions_of(rules: Iterable[Rule]) -> list[CellList]:
    """The nine regions of a jigsaw, or else the nine boxes, or none at all for a boxless puzzle."""
    regions = BOXES
    for rule in rules:
        if rule.kind == "regions":
            return [tuple(cell for cell in range(81) if rule.numbers[cell] == region) for region in range(9)]
        if rule.kind == "no-boxes":
            regions = []
    return list(regions)


def cut_at_borders(line: CellList, regions: list[CellList]) -> list[CellList]:
    """The pieces of a line, cut wherever it passes from one region to another."""
    region_of = {cell: number for number, region in enumerate(regions) for cell in region}
    return [tuple(piece) for _, piece in groupby(line, region_of.get)]


def cut_into(cells: CellList, sizes: Iterable[int]) -> list[CellList]:
    """Successive groups of these sizes."""
    ends = [0]
    for size in sizes:
        ends.append(ends[-1] + size)
    return [cells[start:end] for start, end in pairwise(ends)]
