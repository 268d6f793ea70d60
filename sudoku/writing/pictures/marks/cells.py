"""The marks that fill cells: shaded groups, indexers, odd and even cells, maximums and minimums, and small digits."""

from itertools import product

from sudoku.geometry import CellList
from sudoku.variants.groupings import WINDOWS, plain_neighbours, side_by_side
from sudoku.variants.layout import is_connected, mark_of, scattered_regions
from sudoku.variants.looks import Mark
from sudoku.variants.rule import Rule
from sudoku.writing.pictures.marks.sheet import FINE_PEN, Sheet, arrowhead, centre, colour_of, mixed, rectangle, towards
from sudoku.writing.pictures.shapes import DIGIT_WIDTH, WHITE, Disc, centred

SHADE, PARITY_GREY = "#dedede", "#c2c2c2"
PARITY_WIDTH, INNER_PARITY_WIDTH, RIM = 0.68, 0.46, 0.035
NOTE_SIZE, SMALL_DIGIT_SIZE, TEXT_ROOM = 0.22, 0.28, 0.8
SMALL_NOTE_SIZE = 0.13  # below a cell's candidates
MOST_DIGITS_IN_A_ROW = 4


def draw_scattered_regions(sheet: Sheet, rules: list[Rule]) -> None:
    """Walls do not show which pieces make one region, so each region that is in pieces gets a letter."""
    for rule in rules:
        for region in scattered_regions(rule):
            sheet.letter(rule, region)


def draw_shading(sheet: Sheet, rules: list[Rule]) -> None:
    """Windows, extra regions and clones. A group gets a letter if shading alone does not show which cells it has."""
    for rule in rules:
        if _needs_a_letter(rule, rules) and not sheet.letter(rule, rule.cells):
            sheet.left_out.add(rule)
            continue
        for cell in _shaded_cells(rule):
            sheet.shade(cell, SHADE)


def _shaded_cells(rule: Rule) -> CellList:
    if mark_of(rule) is Mark.WINDOWS:
        return tuple(cell for window in WINDOWS for cell in window)
    return rule.cells


def _needs_a_letter(rule: Rule, rules: list[Rule]) -> bool:
    others = [other for other in rules if other != rule]
    if mark_of(rule) is Mark.WINDOWS:
        return False
    if mark_of(rule) is Mark.SHADED_COPIES:
        return bool(others)
    their_cells = [cell for other in others for cell in _shaded_cells(other)]
    meets_another = any(own == theirs or side_by_side(own, theirs) for own, theirs in product(rule.cells, their_cells))
    return meets_another or not is_connected(rule.cells)


def draw_indexers(sheet: Sheet, rules: list[Rule]) -> None:
    for rule in rules:
        sheet.tags[rule] = tag = rule.kind[:3]  # row, col or box
        for cell in set(rule.cells):
            if sheet.backgrounds[cell] != SHADE:
                sheet.shade(cell, mixed(colour_of(rule), WHITE, 0.6))
            sheet.note(cell, tag)


def draw_extremes(sheet: Sheet, rules: list[Rule]) -> None:
    """On each side where a maximum or a minimum binds, a small sign points at the smaller digit."""
    for rule in rules:
        for cell in rule.cells:
            if sheet.backgrounds[cell] == WHITE:
                sheet.shade(cell, mixed(SHADE, WHITE, 0.45))
        for cell, neighbour in plain_neighbours(rule, rules):
            inner, outer = (towards(centre(cell), centre(neighbour), distance) for distance in (0.35, 0.44))
            tip, tail = (outer, inner) if mark_of(rule) is Mark.POINTING_OUT else (inner, outer)
            sheet.over.append(arrowhead(tip, tail, 0.15, FINE_PEN, spread=0.95))


def draw_parities(sheet: Sheet, rules: list[Rule]) -> None:
    """Each lies under the lines, or else inside the bulb that would hide it. So too, circles come after squares."""
    for rule in sorted(rules, key=lambda rule: mark_of(rule) is Mark.CIRCLE):
        for cell in rule.cells:
            layer, size = (sheet.under, INNER_PARITY_WIDTH) if cell in sheet.covered else (sheet.ground, PARITY_WIDTH)
            for width, colour in ((size + 2 * RIM, WHITE), (size, PARITY_GREY)):
                if mark_of(rule) is Mark.CIRCLE:
                    layer.append(Disc(centre(cell), width / 2, colour))
                else:
                    layer.append(rectangle(centre(cell), width, width, colour))


def draw_small_digits(sheet: Sheet, rules: list[Rule]) -> None:
    """They stand in the middle of a cell, or at its foot if a digit fills it. Among candidates they need words."""
    taken: set[int] = set()
    for rule in rules:
        if sheet.under_candidates or taken.intersection(rule.cells):
            sheet.left_out.add(rule)
            continue
        taken.update(rule.cells)
        text = "".join(map(str, sorted(set(rule.numbers))))
        for cell in set(rule.cells):
            if sheet.shown[cell]:
                sheet.note(cell, text)
            elif len(text) <= MOST_DIGITS_IN_A_ROW:
                sheet.over.append(centred(centre(cell), text, SMALL_DIGIT_SIZE))
            else:
                (x, y), half = centre(cell), (len(text) + 1) // 2
                for row, down in ((text[:half], -0.14), (text[half:], 0.14)):
                    sheet.over.append(centred((x, y + down), row, _size_that_fits(row, SMALL_DIGIT_SIZE)))


def draw_notes(sheet: Sheet) -> None:
    largest, down = (SMALL_NOTE_SIZE, 0.43) if sheet.under_candidates else (NOTE_SIZE, 0.34)
    for cell, notes in sheet.footnotes.items():
        (x, y), text = centre(cell), " ".join(notes)
        size = _size_that_fits(text, largest)
        width = DIGIT_WIDTH * size * len(text)
        right, middle = x + TEXT_ROOM / 2 + 0.02, y + down
        if cell in sheet.caged:  # the note breaks the cage's outline, as a total does
            sheet.under.append(rectangle((right - width / 2, middle), width + 2 * RIM, size, sheet.backgrounds[cell]))
        sheet.over.append(centred((right, middle), text, size)._replace(anchor="end"))


def _size_that_fits(text: str, largest: float) -> float:
    return min(largest, TEXT_ROOM / (DIGIT_WIDTH * len(text)))
