"""A variant's rules as marks on its grid and as words under it. Each row of `variants/kinds.py` names its mark.

Nothing depends on colour alone: marks that would look alike in grey get a letter, and a rule whose mark is hard to
make out among the others is also stated with its cells.
"""

from collections.abc import Callable, Sequence

from sudoku.grid import Cells
from sudoku.variants.groupings import regions_of
from sudoku.variants.layout import can_be_marked, mark_of
from sudoku.variants.legend import legend
from sudoku.variants.looks import Mark
from sudoku.variants.rule import Rule
from sudoku.variants.tangles import could_pass_for_another
from sudoku.writing.pictures.marks import borders, cages, cells, lines, outside
from sudoku.writing.pictures.marks.sheet import Sheet, mixed
from sudoku.writing.pictures.overlay import Overlay
from sudoku.writing.pictures.shapes import WHITE, Patch, Shape, Stroke

PALING = 0.3  # the share of white in the marks that candidates stand on

# Each function draws all the rules that have one of its marks, so that it can keep them out of each other's way.
# They run in this order, and within a layer a later one draws over an earlier one.
PAINTERS: list[tuple[Callable[[Sheet, list[Rule]], None], set[Mark]]] = [
    (cells.draw_scattered_regions, {Mark.WALLS}),
    (cells.draw_shading, {Mark.WINDOWS, Mark.SHADED_GROUP, Mark.SHADED_COPIES}),
    (cells.draw_indexers, {Mark.INDEXER}),
    (cells.draw_extremes, {Mark.POINTING_OUT, Mark.POINTING_IN}),
    (lines.draw_diagonals, {Mark.DIAGONAL}),
    (lines.draw_lines, {Mark.LINE, Mark.THERMOMETER, Mark.ARROW, Mark.CIRCLED_ENDS, Mark.DIAMOND_ENDS}),
    (cells.draw_parities, {Mark.CIRCLE, Mark.SQUARE}),
    (cells.draw_small_digits, {Mark.SMALL_DIGITS}),
    (borders.draw_corner_circles, {Mark.CORNER_CIRCLE}),
    (cages.draw_cages, {Mark.CAGE}),
    (borders.draw_edge_marks, {Mark.WHITE_DOT, Mark.BLACK_DOT, Mark.LETTER, Mark.INEQUALITY}),
    (outside.draw_clues, {Mark.DIAGONAL_CLUE, Mark.PLAIN_CLUE, Mark.CIRCLED_CLUE, Mark.BOXED_CLUE}),
]


def overlay_of(rules: Sequence[Rule], shown: Cells, under_candidates: bool = False) -> Overlay:
    """For a grid that shows these digits, and perhaps candidates in its other cells."""
    sheet = Sheet(shown, under_candidates)
    sheet.left_out.update(rule for rule in rules if not can_be_marked(rule))
    for paint, marks in PAINTERS:
        paint(sheet, [rule for rule in rules if mark_of(rule) in marks and rule not in sheet.left_out])
    cells.draw_notes(sheet)
    marked = [rule for rule in rules if rule not in sheet.left_out]
    sheet.unclear.update(rule for rule in marked if could_pass_for_another(rule, marked))
    stated = [rule for rule in rules if rule in sheet.left_out or rule in sheet.unclear]
    under = [shape for shape in sheet.ground if not isinstance(shape, Patch)] + sheet.under
    return Overlay(
        regions=regions_of(rules),
        ground=[shape for shape in sheet.ground if isinstance(shape, Patch)],
        under=list(map(_paler, under)) if under_candidates else under,
        over=sheet.over,
        reach=sheet.reach,
        sentences=legend(marked, stated, sheet.tags),
        names_cells=any(rule.cells for rule in stated),
        has_cages=bool(sheet.caged),
    )


def _paler(shape: Shape) -> Shape:
    if isinstance(shape, Stroke):
        return shape._replace(pen=shape.pen._replace(colour=mixed(shape.pen.colour, WHITE, PALING)))
    return shape._replace(colour=mixed(shape.colour, WHITE, PALING))
