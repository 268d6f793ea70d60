"""True candidates in a terminal: the forums' grid where that fits, and else a keypad in each cell."""

from collections.abc import Callable, Sequence

from sudoku import keypads
from sudoku.geometry import CellList
from sudoku.grid import BOXES
from sudoku.masks import BIT, digits_of
from sudoku.pencilled import Pencilled
from sudoku.puzzle import from_masks
from sudoku.report import Drawing
from sudoku.writing.boxed import BOLD, CYAN, DIM, coloured, draw_marks
from sudoku.writing.frame import Frame

PROPER, UNDECIDED = "1;4;32", "7;33"  # underlined green, and reversed yellow


def draw_pencilled(drawing: Drawing, pencilled: Pencilled, colour: bool, width: int) -> str:
    """A width of 0 has no limit. Whatever goes under the grid is a rule or a comment, so that it all reads back."""

    def digit_text(cell: int, digit: int) -> str:
        styles = (
            (drawing.givens[cell], BOLD),
            (pencilled.undecided[cell] & BIT[digit], UNDECIDED),
            (pencilled.proper[cell] & BIT[digit], PROPER),
            (drawing.shown[cell], CYAN),
        )
        style = next((style for applies, style in styles if applies), None)
        return coloured(str(digit), style, colour) if style else str(digit)

    marks, regions = from_masks(pencilled.masks), _regions_of(drawing)
    grid = draw_marks(marks, digit_text) if regions == BOXES else _with_walls(marks.masks, regions, digit_text)
    if 0 < width < grid.index("\n"):
        texts = [{digit: digit_text(cell, digit) for digit in digits_of(mask)} for cell, mask in enumerate(marks.masks)]
        lines = keypads.drawn(texts, lambda strokes: coloured(strokes, DIM, colour), regions)
    else:
        lines = [grid]
    if drawing.rules:
        from sudoku.writing.regions import lines_of_rules  # here, so that a classic puzzle loads none of it

        lines += [coloured(line, DIM, colour) for line in lines_of_rules(drawing.rules)]
    if not colour:
        return "\n".join(lines + pencilled.comments())
    key = [(pencilled.proper, PROPER, "makes it proper"), (pencilled.undecided, UNDECIDED, "undecided")]
    if meanings := [coloured(meaning, style, colour) for masks, style, meaning in key if any(masks)]:
        lines.append(f"# key: {', '.join(meanings)}")
    return "\n".join(lines + pencilled.count_comments())


def _regions_of(drawing: Drawing) -> list[CellList]:
    """A jigsaw's regions, or else the boxes, which guide the eye even where they are no rule."""
    if not any(rule.kind == "regions" for rule in drawing.rules):
        return BOXES
    from sudoku.variants.groupings import regions_of  # here, so that a classic puzzle loads none of it

    return list(regions_of(drawing.rules))


def _with_walls(masks: Sequence[int], regions: Sequence[CellList], text_of: Callable[[int, int], str]) -> str:
    """A jigsaw's grid of candidates. A digit's text may have a colour."""
    widths = [max(mask.bit_count() for mask in masks[column::9]) for column in range(9)]
    texts = []
    for cell, mask in enumerate(masks):
        digits = "".join(text_of(cell, digit) for digit in digits_of(mask))
        texts.append(f" {digits}{' ' * (widths[cell % 9] - mask.bit_count())} ")
    return Frame(regions, widths=[width + 2 for width in widths]).draw(texts)
