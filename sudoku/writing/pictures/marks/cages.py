"""Killer cages: a dashed outline, with the total in a corner."""

from math import dist

from sudoku.variants.layout import is_connected
from sudoku.variants.rule import Rule
from sudoku.writing.pictures.marks.sheet import Sheet, rectangle
from sudoku.writing.pictures.outlines import outline
from sudoku.writing.pictures.shapes import BLACK, DIGIT_HEIGHT, DIGIT_WIDTH, Pen, Point, Stroke, centred

# A cage that overlaps others takes the first of these insets and pens that none of them has.
DEPTHS = (
    (0.1, Pen(0.024, BLACK, (0.09, 0.06))),
    (0.17, Pen(0.03, "#0033a6", (0.03, 0.04))),
    (0.24, Pen(0.024, "#b34700", (0.2, 0.05))),
)
TOTAL_SIZE, PADDING, OVERHANG = 0.26, 0.03, 0.015  # the last is how far a total stands out of its outline
# Around candidates, the outlines lie nearer to the walls and the totals are smaller.
INSET_AROUND_CANDIDATES, TOTAL_SIZE_AROUND_CANDIDATES = 0.7, 0.19


def _depth(sheet: Sheet, depth: int) -> tuple[float, Pen]:
    inset, pen = DEPTHS[depth]
    return (inset * INSET_AROUND_CANDIDATES if sheet.under_candidates else inset), pen


def draw_cages(sheet: Sheet, cages: list[Rule]) -> None:
    depths: dict[Rule, int] = {}
    for cage in cages:
        taken = {depth for other, depth in depths.items() if set(other.cells) & set(cage.cells)}
        free = [depth for depth in range(len(DEPTHS)) if depth not in taken]
        is_in_pieces = not is_connected(cage.cells)
        if not free or (is_in_pieces and not sheet.letter(cage, cage.cells)):
            sheet.left_out.add(cage)
            continue
        if taken or is_in_pieces:
            sheet.unclear.add(cage)
        depths[cage] = free[0]
        sheet.caged.update(cage.cells)
        inset, pen = _depth(sheet, free[0])
        sheet.under += [_dashed(start, end, pen) for start, end in outline(cage.cells, inset)]
    _draw_totals(sheet, depths)


def _dashed(start: Point, end: Point, pen: Pen) -> Stroke:
    """The dashes are stretched so that one lies at each end, which makes the corners sharp."""
    dash, gap = pen.dashes
    gaps = round((dist(start, end) - dash) / (dash + gap))
    stretch = dist(start, end) / (dash + gaps * (dash + gap))
    return Stroke((start, end), pen._replace(dashes=(stretch * dash, stretch * gap)))


def _draw_totals(sheet: Sheet, depths: dict[Rule, int]) -> None:
    """A total breaks its own outline, at the top left of its first cell that has no other total or circle."""
    taken: set[int] = set()
    size = TOTAL_SIZE_AROUND_CANDIDATES if sheet.under_candidates else TOTAL_SIZE
    for cage in sorted(depths, key=depths.__getitem__):
        if not cage.numbers:
            continue
        top_cells = [cell for cell in sorted(cage.cells) if cell - 9 not in cage.cells]
        cell = min(top_cells, key=lambda cell: (cell in taken, (cell % 9, cell // 9) in sheet.circled_corners))
        inset, pen = _depth(sheet, depths[cage])
        text = str(cage.numbers[0])
        width, height = DIGIT_WIDTH * size * len(text), DIGIT_HEIGHT * size
        x, y = cell % 9 + inset - OVERHANG + width / 2, cell // 9 + inset - OVERHANG + height / 2
        corner = (cell % 9, cell // 9)
        if cell in taken:  # the other corner is free
            x, corner = cell % 9 + 1 - inset + OVERHANG - width / 2, (cell % 9 + 1, cell // 9)
        if corner in sheet.circled_corners:
            sheet.unclear.update((cage, sheet.circled_corners[corner]))
        taken.add(cell)
        sheet.under.append(rectangle((x, y), width + 2 * PADDING, height + 2 * PADDING, sheet.backgrounds[cell]))
        sheet.over.append(centred((x, y), text, size, sheet.under_candidates, colour=pen.colour))
