"""Lines through cells: thermometers, arrows, coloured lines and the long diagonals."""

from collections import Counter
from math import pi
from string import ascii_lowercase
from typing import NamedTuple

from sudoku.variants.groupings import side_by_side
from sudoku.variants.layout import bulb_of, mark_of, paths_of
from sudoku.variants.looks import THIN_MARKS, Mark
from sudoku.variants.rule import Rule
from sudoku.variants.tangles import covered_cells, is_hard_to_follow, steps_of
from sudoku.writing.pictures.marks.sheet import Sheet, arrowhead, centre, colour_of, mixed, ring, towards
from sudoku.writing.pictures.shapes import BLACK, WHITE, Disc, Pen, Point, Polygon, Shape, Stroke, centred

RISING, FALLING = ((0, 9), (9, 0)), ((0, 0), (9, 9))
DIAGONALS = {"diagonal": (RISING, FALLING), "diagonal up": (RISING,), "diagonal down": (FALLING,)}
DIAGONAL_PEN = Pen(0.04, "#4aa8d8")

WIDE, NARROW, THIN, RIM = 0.26, 0.15, 0.06, 0.035
BULB_RADIUS, RING_RADIUS, DIAMOND_RADIUS = 0.37, 0.39, 0.45
LANES = (0, 0.2, -0.2)  # how far aside a line may be moved, where several run between the same two cells
BRANCHING_MARKS = (Mark.THERMOMETER, Mark.ARROW)


class Line(NamedTuple):
    """One line, or all the branches that start from one bulb."""

    rules: list[Rule]
    steps: set[frozenset[int]]  # from cell to cell

    @property
    def is_thin(self) -> bool:
        return mark_of(self.rules[0]) in THIN_MARKS

    @property
    def style(self) -> tuple[str, tuple[int, ...]]:
        return self.rules[0].kind, self.rules[0].numbers


def draw_diagonals(sheet: Sheet, rules: list[Rule]) -> None:
    sheet.under += [Stroke(ends, DIAGONAL_PEN) for rule in rules for ends in DIAGONALS[rule.kind]]


def draw_lines(sheet: Sheet, rules: list[Rule]) -> None:
    """Each line has a white rim, so that where two cross or meet, one is seen to pass over the other."""
    drawn = [(placed.line, placed.shift) for placed in _placed(sheet, _lines(rules))]
    uses = Counter(step for line, _ in drawn if not line.is_thin for step in line.steps)
    for line, shift in drawn:
        if line.is_thin:
            width, colour = THIN, mixed(colour_of(line.rules[0]), BLACK, 0.3)
        else:
            is_crowded = any(uses[step] > 1 for step in line.steps)
            width, colour = NARROW if is_crowded else WIDE, colour_of(line.rules[0])
            for rule in line.rules:
                sheet.under += _body(rule, shift, Pen(width + 2 * RIM, WHITE, is_round=True))
        for rule in line.rules:
            sheet.under += _body(rule, shift, Pen(width, colour, is_round=True))
    for line, _ in drawn:
        sheet.under += _ends(line.rules[0])
        sheet.covered |= covered_cells(line.rules[0])
    _draw_tags(sheet, drawn)
    sheet.unclear.update(rule for rule in rules if is_hard_to_follow(rule, rules))


def _lines(rules: list[Rule]) -> list[Line]:
    """In the order of drawing: thermometers, then the other wide lines, then the thin ones."""
    lines: dict[object, Line] = {}
    for rule in sorted(rules, key=lambda rule: (mark_of(rule) in THIN_MARKS, mark_of(rule) is not Mark.THERMOMETER)):
        root = (rule.kind, bulb_of(rule)) if mark_of(rule) in BRANCHING_MARKS else rule
        line = lines.setdefault(root, Line([], set()))
        line.rules.append(rule)
        line.steps.update(steps_of(rule))
    return list(lines.values())


class Placed(NamedTuple):
    line: Line
    lane: float
    shift: Point


def _placed(sheet: Sheet, lines: list[Line]) -> list[Placed]:
    """Each line takes the first lane in which it hides no earlier one. A thin line does not hide a wide one."""
    placed: list[Placed] = []
    for line in lines:
        rivals = [other for other in placed if other.line.steps & line.steps and other.line.is_thin == line.is_thin]
        free = [lane for lane in LANES if all(lane != rival.lane for rival in rivals)]
        if not free:
            sheet.left_out.update(line.rules)
        elif rivals:
            sheet.unclear.update(line.rules, *(rival.line.rules for rival in rivals))
            shared_step = min(line.steps & rivals[0].line.steps, key=sorted)
            placed.append(Placed(line, free[0], _aside(shared_step, free[0])))
        else:
            placed.append(Placed(line, free[0], (0, 0)))
    return placed


def _aside(step: frozenset[int], distance: float) -> Point:
    """A shift at right angles to a step."""
    (start_x, start_y), (end_x, end_y) = map(centre, sorted(step))
    return towards((0, 0), (end_x - start_x, end_y - start_y), distance, turn=pi / 2)


def _shifted(cell: int, shift: Point) -> Point:
    x, y = centre(cell)
    return x + shift[0], y + shift[1]


def _body(rule: Rule, shift: Point, pen: Pen) -> list[Shape]:
    paths = [tuple(_shifted(cell, shift) for cell in path) for path in paths_of(rule)]
    shapes: list[Shape] = [Stroke(path, pen) for path in paths]
    if mark_of(rule) is Mark.THERMOMETER:
        shapes.append(Disc(centre(rule.cells[0]), BULB_RADIUS + max(0, pen.width - WIDE) / 2, pen.colour))
    if mark_of(rule) is Mark.ARROW:
        *shaft, last = paths[0]
        tip = towards(last, shaft[-1], 0.08)  # short of the middle, so that two tips in one cell stay apart
        shapes = [Stroke((*shaft, tip), pen), arrowhead(tip, shaft[-1], 0.28, pen)]
    return shapes


def _ends(rule: Rule) -> list[Shape]:
    """The white bulbs, circles and diamonds. They cover the ends of the lines that run into them."""
    mark, colour = mark_of(rule), mixed(colour_of(rule), BLACK, 0.3)
    first, last = centre(rule.cells[0]), centre(rule.cells[-1])
    if mark is Mark.ARROW and len(bulb_of(rule)) == 1:
        return ring(first, RING_RADIUS, THIN, colour)
    if mark is Mark.ARROW:
        middles = tuple(map(centre, bulb_of(rule)))
        outer, inner = 2 * RING_RADIUS, 2 * (RING_RADIUS - THIN)
        return [Stroke(middles, Pen(outer, colour, is_round=True)), Stroke(middles, Pen(inner, WHITE, is_round=True))]
    if mark is Mark.CIRCLED_ENDS:
        return ring(first, RING_RADIUS, THIN, colour) + ring(last, RING_RADIUS, THIN, colour)
    if mark is Mark.DIAMOND_ENDS:
        layers = ((DIAMOND_RADIUS, colour), (DIAMOND_RADIUS - 1.3 * THIN, WHITE))
        return [_diamond(end, radius, fill) for end in (first, last) for radius, fill in layers]
    return []


def _diamond(middle: Point, radius: float, colour: str) -> Polygon:
    x, y = middle
    return Polygon(((x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y)), colour)


def _draw_tags(sheet: Sheet, drawn: list[tuple[Line, Point]]) -> None:
    """Where lines of one shape mean different things, each bears the letter by which the words name it."""
    marks = {line.style: mark_of(line.rules[0]) for line, _ in drawn}
    styles_with = Counter(marks.values())
    alike = [style for style, mark in marks.items() if styles_with[mark] > 1 and mark is not Mark.ARROW]
    letters = dict(zip(alike, ascii_lowercase, strict=False))
    uses = Counter(step for line, _ in drawn for step in line.steps)
    for line, shift in drawn:
        if line.style in letters:
            sheet.tags.update(dict.fromkeys(line.rules, letters[line.style]))
            sheet.over.append(centred(_tag_spot(sheet, line, shift, uses), letters[line.style], 0.24, is_bold=True))
        elif line.style in alike:
            sheet.unclear.update(line.rules)


def _tag_spot(sheet: Sheet, line: Line, shift: Point, uses: Counter[frozenset[int]]) -> Point:
    """Just short of a grid line. It is best on a level or upright step that the line has to itself, and off a bulb."""
    step = min(steps_of(line.rules[0]), key=lambda step: (uses[step], not side_by_side(*step)))
    start, end = sorted(step, key=lambda cell: (cell in sheet.covered, cell))
    return towards(_shifted(start, shift), _shifted(end, shift), 0.35 if side_by_side(*step) else 0.48)
