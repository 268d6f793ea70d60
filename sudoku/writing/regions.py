"""A variant in a terminal: its grid, with a wall around each region, and under that its rules."""

from sudoku.grid import BOXES
from sudoku.report import Drawing
from sudoku.variants.formats.text import rule_as_text
from sudoku.variants.groupings import regions_of
from sudoku.variants.rule import Rule
from sudoku.writing.boxed import DIM, cell_texts, coloured, framed

RULES_WIDTH = 79  # characters on a line of rules, unless one rule is longer
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8
JUNCTIONS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"  # by the sum of the directions in which walls leave it


def draw_variant(drawing: Drawing, colour: bool) -> str:
    texts = cell_texts(drawing.givens, drawing.shown, drawing.marked, colour)
    regions = regions_of(drawing.rules)
    if regions == BOXES:
        grid = framed(texts, [3] * 9, with_labels=False)
    else:
        region_of = {divmod(cell, 9): number for number, region in enumerate(regions or [range(81)]) for cell in region}
        grid = _walled(texts, region_of)
    return "\n".join([grid, *(coloured(line, DIM, colour) for line in lines_of_rules(drawing.rules))])


def _walled(texts: list[str], region_of: dict[tuple[int, int], int]) -> str:
    def has_wall_left(row: int, column: int) -> bool:
        return region_of.get((row, column)) != region_of.get((row, column - 1))

    def has_wall_above(row: int, column: int) -> bool:
        return region_of.get((row, column)) != region_of.get((row - 1, column))

    def corner(row: int, column: int) -> str:
        """At the top left of a cell."""
        walls = {
            UP: has_wall_left(row - 1, column),
            DOWN: has_wall_left(row, column),
            LEFT: has_wall_above(row, column - 1),
            RIGHT: has_wall_above(row, column),
        }
        return JUNCTIONS[sum(direction for direction, has_wall in walls.items() if has_wall)]

    lines = []
    for row in range(10):
        above = [corner(row, column) + ("───" if has_wall_above(row, column) else "   ") for column in range(9)]
        if "─" in "".join(above):  # a line with no stroke would be read back as a row of blanks
            lines.append("".join(above) + corner(row, 9))
        if row < 9:
            cells = [("│" if has_wall_left(row, column) else " ") + texts[9 * row + column] for column in range(9)]
            lines.append("".join(cells) + "│")
    return "\n".join(lines)


def lines_of_rules(rules: tuple[Rule, ...]) -> list[str]:
    lines: list[str] = []
    for text in map(rule_as_text, rules):
        if lines and len(lines[-1]) + 1 + len(text) <= RULES_WIDTH:
            lines[-1] += f" {text}"
        else:
            lines.append(text)
    return lines
