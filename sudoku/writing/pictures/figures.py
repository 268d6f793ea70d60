"""Whole pictures of one grid or one step, each above its caption."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from sudoku.grid import CELL_NAMES, Cells
from sudoku.masks import digits_of
from sudoku.writing.pictures.grid import GREY, GridPicture
from sudoku.writing.pictures.outlines import outline
from sudoku.writing.pictures.overlay import Overlay
from sudoku.writing.pictures.shapes import Figure, Patch, Pen, Stroke
from sudoku.writing.pictures.text import HANGING, height_of, paragraph, wrapped

if TYPE_CHECKING:
    from sudoku.engine.reasoning.path import Move
    from sudoku.engine.reasoning.position import Position
    from sudoku.explaining.highlights import Source
    from sudoku.pencilled import Pencilled
    from sudoku.variants.rule import Rule

SIDE, MARGIN, TEXT_SIZE = 282, 18, 8.5  # points
WIDTH = SIDE + 2 * MARGIN
MOST_ARROWS = 40  # more would hide the grid
PINK = "#f6c6c6"
YELLOW = "#ffeda0"  # for the cells of a variant's step, since its rules may use grey
PALE_BLUE, ORANGE = "#e2eefb", "#ffc996"  # for the area of a hidden clue, and for its cells on the other side
# A colour and a style of line for each case of a net. With one case, a weak link is dashed.
COLOURS = ("#0033a6", "#d55e00", "#007a3d", "#a0269b", "#00838f", "#7a5c00", "#555555", "#e0006c", "#5a3fd0")
DASHES = ((), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (8, 3), (2, 3), (4, 1, 1, 1, 1, 1), (1, 3), (10, 2, 2, 2))
WEAK = (2.5, 1.8)


def _captioned(
    picture: GridPicture, caption: str, width: float, border: float = 0, rules: Sequence[str] = ()
) -> Figure:
    """The text may be wider than the grid, which stays in the middle of it. The border is room for outside clues."""
    lines = wrapped(caption.split("\n"), width - 2 * MARGIN, TEXT_SIZE)
    lines += wrapped(rules, width - 2 * MARGIN, TEXT_SIZE, HANGING)
    whole_width = WIDTH + 2 * border
    left, top = MARGIN + (whole_width - width) / 2, MARGIN + SIDE + 2 * border + 4
    height = top + height_of(lines, TEXT_SIZE) + MARGIN - 4
    return Figure(whole_width, height, [*picture.shapes, *paragraph(lines, (left, top), TEXT_SIZE)])


def grid_figure(
    givens: Cells,
    shown: Cells,
    marked: Sequence[str] = (),
    caption: str = "",
    rules: Sequence[Rule] = (),
    pencilled: Pencilled | None = None,
) -> Figure:
    """A variant's rules are stated under the caption."""
    overlay = overlay_for(rules, shown, under_candidates=pencilled is not None)
    border = overlay.reach * SIDE / 9
    picture = GridPicture(MARGIN + border, MARGIN + border, SIDE)
    if marked or overlay.names_cells:
        picture.coordinates(beyond=overlay.reach)
    marked_cells = [CELL_NAMES.index(name) for name in marked]
    picture.shade(marked_cells, PINK)
    overlay.draw(picture, givens, shown)
    if rules:  # their marks may cover the shading
        picture.frame(marked_cells)
    if pencilled:
        caption += _draw_pencilled(picture, pencilled)
    return _captioned(picture, caption, WIDTH + 2 * border, border, overlay.sentences)


def _draw_pencilled(picture: GridPicture, pencilled: Pencilled) -> str:
    """Draw the candidates of the cells that have a choice. Return the lines that the caption needs for them."""
    choices = [mask if mask.bit_count() > 1 else 0 for mask in pencilled.masks]
    picture.candidates(choices)
    for cell, choice in enumerate(choices):
        for digit in digits_of(choice & pencilled.proper[cell]):
            picture.ring(cell, digit, COLOURS[2])
        for digit in digits_of(choice & pencilled.undecided[cell]):
            picture.square(cell, digit, COLOURS[1])
    key = {"A ringed digit makes it proper.": pencilled.proper, "A boxed digit is undecided.": pencilled.undecided}
    return "".join(f"\n{line}" for line in [*(line for line, masks in key.items() if any(masks)), *pencilled.counts])


def overlay_for(rules: Sequence[Rule], shown: Cells, under_candidates: bool = False) -> Overlay:
    if not rules:
        return Overlay()
    from sudoku.writing.pictures.marks import overlay_of  # here, so that a classic puzzle loads none of it

    return overlay_of(rules, shown, under_candidates)


def _with_source(overlay: Overlay, source: Source) -> Overlay:
    """The area lies under the rules' own shading, and each cage that is added up gets a solid outline."""
    area, other_side = (
        [Patch((cell % 9, cell // 9), 1, colour) for cell in cells]
        for cells, colour in ((source.area, PALE_BLUE), (source.other_side, ORANGE))
    )
    pen = Pen(0.045, COLOURS[0], is_round=True)
    outlines = [Stroke(side, pen) for cells in source.added for side in outline(cells, inset=0.045)]
    return overlay._replace(ground=[*area, *overlay.ground, *other_side], under=[*overlay.under, *outlines])


class PositionPicture(GridPicture):
    """A position with its candidates, among the marks of its rules. Some of its cells are shaded."""

    def __init__(self, position: Position, shaded: Sequence[int] = (), source: Source | None = None) -> None:
        rules = position.geometry.rules
        self.overlay = overlay = overlay_for(rules, position.cells, under_candidates=True)
        self.border = overlay.reach * SIDE / 9
        super().__init__(MARGIN + self.border, MARGIN + self.border, SIDE)
        self.coordinates(beyond=overlay.reach)
        if source:
            overlay = _with_source(overlay, source)
            shaded = [cell for cell in shaded if cell not in source.other_side]
        overlay.draw(self, position.givens, position.cells, shaded, YELLOW if rules else GREY)
        self.candidates(position.masks)

    def figure(self, caption: str, width: float, with_rules: bool) -> Figure:
        rules = self.overlay.sentences if with_rules else ()
        return _captioned(self, caption, max(width, WIDTH + 2 * self.border), self.border, rules)


def position_figure(position: Position, width: float = WIDTH, with_rules: bool = True) -> Figure:
    return PositionPicture(position).figure("The position, with its candidates.", width, with_rules)


def singles_figure(moves: Sequence[Move], first: int, width: float) -> Figure:
    placed = [move.deduction.placed for move in moves if move.deduction.placed]
    picture = PositionPicture(moves[-1].after, [cell for cell, _ in placed])
    for number, (cell, _) in enumerate(placed, first):
        picture.order(cell, number)
    told = ", ".join(f"{CELL_NAMES[cell]} is {digit}" for cell, digit in placed)
    caption = f"Steps {first} to {first + len(moves) - 1}. Singles, in the order of the small numbers: {told}."
    return picture.figure(caption, width, with_rules=False)


def step_figure(move: Move, prefix: str = "", width: float = WIDTH, with_rules: bool = True) -> Figure:
    from sudoku.explaining.highlights import highlights
    from sudoku.explaining.sentences import sentence
    from sudoku.techniques import Shape

    marked = highlights(move)
    picture = PositionPicture(move.before, sorted(marked.cells), marked.source)
    for candidate in sorted(marked.removed):
        picture.strike(*candidate)
    # Where a step keeps whatever fits its clues, a ring on each of those candidates would only hide the rest.
    keeps_what_fits = move.deduction.technique.shape in (Shape.WHAT_IS_LEFT, Shape.TWO_CLUES)
    pattern = ({marked.placed: 0} if marked.placed else {}) if keeps_what_fits else marked.pattern
    for candidate, case in pattern.items():
        if candidate not in marked.starts and (candidate in marked.true or not marked.arrows):
            picture.ring(*candidate, COLOURS[case])
    for candidate in sorted(marked.starts):
        picture.square(*candidate, COLOURS[marked.pattern.get(candidate, 0)])
    has_cases = any(arrow.case for arrow in marked.arrows)
    for start, end, case, is_strong in marked.arrows if len(marked.arrows) <= MOST_ARROWS else ():
        dashes = DASHES[case] if has_cases or is_strong else WEAK
        picture.arrow(picture.spot(*start), picture.spot(*end), COLOURS[case], dashes)
    return picture.figure(prefix + sentence(move), width, with_rules)
