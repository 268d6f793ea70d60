"""Where a rule's mark lies on the grid, and whether the rule has the shape that its mark needs."""

from itertools import combinations, pairwise

from sudoku.geometry import CellList
from sudoku.variants.groupings import Pair, diagonal_step, regions_of, side_by_side, square
from sudoku.variants.kinds import KINDS
from sudoku.variants.looks import EDGE_MARKS, LINE_MARKS, Mark
from sudoku.variants.rule import Rule

MOST_CORNER_DIGITS = 4


def mark_of(rule: Rule) -> Mark | None:
    return KINDS[rule.kind].look.mark


def can_be_marked(rule: Rule) -> bool:
    """False if it has no mark, or if its mark would mislead, as a dot between cells that are far apart would."""
    mark, cells = mark_of(rule), rule.cells
    if mark in EDGE_MARKS:
        return side_by_side(*cells)
    if mark is Mark.CORNER_CIRCLE:
        corner = min(cells)
        is_square = corner % 9 < 8 and tuple(sorted(cells)) == square(corner, 2)
        return is_square and len(rule.numbers) <= MOST_CORNER_DIGITS
    if mark is Mark.SHADED_COPIES:
        return _is_a_plain_copy(cells)
    if mark is Mark.ARROW and not _reads_in_order(bulb_of(rule)):
        return False
    if mark in LINE_MARKS:
        return bool(paths_of(rule))
    return mark is not None


def touch(first: int, second: int) -> bool:
    """Whether two cells meet at a side or a corner."""
    return max(abs(first // 9 - second // 9), abs(first % 9 - second % 9)) == 1


def is_connected(cells: CellList) -> bool:
    """Whether the cells are all joined by their sides."""
    joins = [pair for pair in combinations(cells, 2) if side_by_side(*pair)]
    return len(_without_circles(joins)) == len(cells) - 1


def scattered_regions(jigsaw: Rule) -> list[CellList]:
    """Those that are in more than one piece."""
    return [region for region in regions_of([jigsaw]) if not is_connected(region)]


def bulb_of(line: Rule) -> CellList:
    """Of an arrow or a thermometer."""
    length = line.numbers[0] if mark_of(line) is Mark.ARROW else 1
    return line.cells[:length]


def paths_of(line: Rule) -> list[CellList]:
    """The strokes that draw a line, each from cell to touching cell. There are none if it would have to jump."""
    path = line.cells
    if mark_of(line) is Mark.ARROW:
        bulb = bulb_of(line)
        shaft = line.cells[len(bulb) :]
        nearest = max(bulb, key=lambda cell: (side_by_side(cell, shaft[0]), touch(cell, shaft[0])))
        path = (nearest, *shaft)
    if all(touch(*step) for step in pairwise(path)):
        return [path]
    if not KINDS[line.kind].cells_differ:
        return []
    # The order of such a line's cells does not matter, so it may branch.
    sides = [pair for pair in combinations(path, 2) if side_by_side(*pair)]
    corners = [pair for pair in combinations(path, 2) if touch(*pair)]
    branches = _without_circles(sides + corners)
    return [*branches] if len(branches) == len(path) - 1 else []


def inward_step(clue: Rule) -> tuple[int, int]:
    """The step, down and right, by which a clue outside the grid looks along its cells."""
    if step := diagonal_step(clue.cells):
        return step
    first, second = clue.cells[:2]
    return second // 9 - first // 9, second % 9 - first % 9


def place_outside(clue: Rule, distance: int = 1) -> tuple[int, int]:
    """The row and column of a clue outside the grid, in which the grid's own are 0 to 8."""
    row, column = divmod(clue.cells[0], 9)
    down, right = inward_step(clue)
    return row - distance * down, column - distance * right


def _reads_in_order(bulb: CellList) -> bool:
    """Whether its cells follow each other rightwards or downwards, as a player reads a number."""
    steps = {second - first for first, second in pairwise(bulb)}
    return steps in (set(), {1}, {9}) and is_connected(bulb)


def _is_a_plain_copy(cells: CellList) -> bool:
    """Whether a clone is one shape that is moved, without turning, to a place where it does not touch itself."""
    original, copy = cells[: len(cells) // 2], cells[len(cells) // 2 :]
    moves = {(new // 9 - old // 9, new % 9 - old % 9) for old, new in zip(original, copy, strict=True)}
    is_apart = not any(old == new or side_by_side(old, new) for old in original for new in copy)
    return len(moves) == 1 and is_apart and is_connected(original)


def _without_circles(joins: list[Pair]) -> list[Pair]:
    """The joins, but for each whose cells the earlier ones already connect."""
    group_of = {cell: {cell} for pair in joins for cell in pair}
    kept = []
    for first, second in joins:
        if second not in group_of[first]:
            kept.append((first, second))
            group = group_of[first] | group_of[second]
            group_of.update(dict.fromkeys(group, group))
    return kept
