"""The clues that stand outside the grid."""

from sudoku.variants.layout import inward_step, mark_of, place_outside
from sudoku.variants.looks import Mark
from sudoku.variants.rule import Rule
from sudoku.writing.pictures.marks.sheet import FINE_PEN, Sheet, arrowhead, rectangle, ring
from sudoku.writing.pictures.shapes import BLACK, Point, Shape, Stroke, centred

CLUE_SIZE, FRAMED_SIZE, CIRCLE, BOX = 0.44, 0.38, 0.72, 0.62
DISTANCES = (1, 2)  # from the grid, in cells


def draw_clues(sheet: Sheet, clues: list[Rule]) -> None:
    """Rows' and columns' clues are placed first, since a diagonal's can also stand at its other end."""
    taken: set[tuple[int, int]] = set()
    for clue in sorted(clues, key=lambda clue: mark_of(clue) is Mark.DIAGONAL_CLUE):
        free = [choice for choice in _choices(clue) if place_outside(*choice) not in taken]
        if not free:
            sheet.left_out.add(clue)
            continue
        turned, distance = free[0]
        row, column = place_outside(turned, distance)
        taken.add((row, column))
        sheet.reach = max(sheet.reach, distance - 0.1)
        sheet.over += _clue(turned, (column + 0.5, row + 0.5))


def _choices(clue: Rule) -> list[tuple[Rule, int]]:
    """The ends and distances at which it may stand, the best first."""
    if mark_of(clue) is Mark.DIAGONAL_CLUE:
        return [(clue, 1), (clue._replace(cells=clue.cells[::-1]), 1)]
    return [(clue, distance) for distance in DISTANCES]


def _clue(clue: Rule, spot: Point) -> list[Shape]:
    mark, number = mark_of(clue), str(clue.numbers[0])
    if mark is Mark.PLAIN_CLUE:
        return [centred(spot, number, CLUE_SIZE)]
    if mark is Mark.CIRCLED_CLUE:
        return [*ring(spot, CIRCLE / 2), centred(spot, number, FRAMED_SIZE)]
    if mark is Mark.BOXED_CLUE:
        corners = rectangle(spot, BOX, BOX, BLACK).points
        return [Stroke((*corners, corners[0]), FINE_PEN), centred(spot, number, FRAMED_SIZE)]
    down, right = inward_step(clue)
    middle, tail, tip = ((spot[0] + share * right, spot[1] + share * down) for share in (-0.04, 0.2, 0.43))
    return [centred(middle, number, FRAMED_SIZE), Stroke((tail, tip), FINE_PEN), arrowhead(tip, tail, 0.14, FINE_PEN)]
