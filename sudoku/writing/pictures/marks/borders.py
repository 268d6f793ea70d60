"""The marks that stand on the grid's lines: dots, letters and signs between two cells, and circles between four."""

from math import pi

from sudoku.variants.layout import mark_of
from sudoku.variants.legend import dot_number
from sudoku.variants.looks import Mark
from sudoku.variants.rule import Rule
from sudoku.writing.pictures.marks.sheet import Sheet, arrowhead, centre, rectangle, ring, towards
from sudoku.writing.pictures.shapes import BLACK, WHITE, Disc, Pen, Point, Shape, centred

MOST_ON_AN_EDGE, SPACING = 3, 0.31
DOT_RADIUS, NUMBERED_DOT_RADIUS, CORNER_RADIUS = 0.12, 0.15, 0.28


def draw_edge_marks(sheet: Sheet, rules: list[Rule]) -> None:
    """Several marks between the same two cells stand in a row along their edge."""
    edges: dict[frozenset[int], list[Rule]] = {}
    for rule in rules:
        edges.setdefault(frozenset(rule.cells), []).append(rule)
    for cells, sharing in edges.items():
        drawn = sharing[:MOST_ON_AN_EDGE]
        sheet.left_out.update(sharing[MOST_ON_AN_EDGE:])
        for place, rule in enumerate(drawn):
            from_middle = SPACING * (place - (len(drawn) - 1) / 2)
            sheet.over += _edge_mark(rule, towards(centre(*cells), centre(min(cells)), from_middle, turn=pi / 2))


def _edge_mark(rule: Rule, spot: Point) -> list[Shape]:
    mark = mark_of(rule)
    if mark is Mark.LETTER:
        return [rectangle(spot, 0.28, 0.32, WHITE), centred(spot, rule.kind.upper(), 0.32, is_bold=True)]
    if mark is Mark.INEQUALITY:
        (from_x, from_y), (to_x, to_y) = map(centre, rule.cells)
        tip = spot[0] + 0.08 * (to_x - from_x), spot[1] + 0.08 * (to_y - from_y)
        return [Disc(spot, 0.16, WHITE), arrowhead(tip, spot, 0.21, Pen(0.045, is_round=True))]
    number = dot_number(rule)
    radius = NUMBERED_DOT_RADIUS if number else DOT_RADIUS
    shapes: list[Shape] = ring(spot, radius) if mark is Mark.WHITE_DOT else [Disc(spot, radius, BLACK)]
    if number:
        shapes.append(centred(spot, number, 0.22, True, BLACK if mark is Mark.WHITE_DOT else WHITE))
    return shapes


def draw_corner_circles(sheet: Sheet, rules: list[Rule]) -> None:
    for rule in rules:
        x, y = corner = centre(*rule.cells)
        if corner in sheet.circled_corners:
            sheet.left_out.add(rule)
            continue
        sheet.circled_corners[corner] = rule
        sheet.over += ring(corner, CORNER_RADIUS)
        digits = "".join(map(str, sorted(rule.numbers)))
        if len(digits) <= 2:
            sheet.over.append(centred(corner, digits, 0.27))
        else:
            sheet.over += [centred((x, y - 0.1), digits[:2], 0.22), centred((x, y + 0.1), digits[2:], 0.22)]
