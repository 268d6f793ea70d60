"""All of the board that no move changes: the frame, the names of the rows and columns, and the signs on the walls."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.text import Text

from sudoku.play import looks
from sudoku.play.layout import Layout
from sudoku.play.signs import signs_of
from sudoku.variants.rule import Rule
from sudoku.writing.frame import Frame, Ruling

LIGHT_WALLS = "│─┼┌┐└┘├┤┬┴╴╶╵╷"


class Canvas:
    def __init__(self, columns: int, lines: int) -> None:
        self._lines = [[(" ", "")] * columns for _ in range(lines)]

    def write(self, x: int, y: int, text: str, style: str = "") -> None:
        self._lines[y][x : x + len(text)] = [(character, style) for character in text]

    def piece(self, y: int, start: int, end: int | None) -> Text:
        runs = groupby(self._lines[y][start:end], itemgetter(1))
        return Text.assemble(*(("".join(map(itemgetter(0), run)), style) for style, run in runs))


@lru_cache(4)
def backdrop(rules: tuple[Rule, ...], layout: Layout) -> list[list[Text]]:
    """For each line, its ten pieces around the cells, or else one piece if it runs through no cell."""
    canvas = _painted(rules, layout)
    through_cells = {layout.top_of(row) + y for row in range(9) for y in range(layout.height)}
    starts = [0, *(layout.left_of(column) + layout.width for column in range(9))]
    gaps = list(zip(starts, [*map(layout.left_of, range(9)), None], strict=True))
    return [
        [canvas.piece(y, start, end) for start, end in (gaps if y in through_cells else [(0, None)])]
        for y in range(layout.size[1])
    ]


def _style_of(character: str, is_killer: bool) -> str:
    """Light lines are a killer's cages, which must stand out, and otherwise they only part the cells."""
    if character.isdigit():
        return looks.TOTAL
    if character in LIGHT_WALLS:
        return "" if is_killer else looks.FAINT
    return looks.BOXES_OF_KILLER if is_killer and character != " " else ""


def _painted(rules: tuple[Rule, ...], layout: Layout) -> Canvas:
    canvas, signs = Canvas(*layout.size), signs_of(rules)
    ruling = Ruling.CELLS if layout.has_line_over_each_row else Ruling.COLUMNS
    frame = Frame.of_rules(rules, [layout.width] * 9, layout.height, ruling=ruling)
    blank = "\n".join([" " * layout.width] * layout.height)
    for y, line in enumerate(frame.draw([blank] * 81).split("\n"), layout.margins.top):
        for x, character in enumerate(line, layout.left_of(0) - 1):
            canvas.write(x, y, character, _style_of(character, is_killer=bool(signs.caged)))
    for index in range(9):
        canvas.write(0, layout.middle_of(index), f"r{index + 1}")
        # The names are set into the top of the frame, unless totals stand there.
        x, y = layout.left_of(index) + (layout.width - 1) // 2, 0 if signs.caged else layout.margins.top
        canvas.write(x, y, f"c{index + 1}")
    for spot, sign in (signs.on_walls | signs.outside).items():
        if start := layout.start_of(spot, len(sign.text)):
            canvas.write(*start, *sign)
    return canvas
