"""True candidates in a terminal: the forums' grid where that fits, and else a keypad in each cell."""

from sudoku import keypads
from sudoku.masks import BIT, digits_of
from sudoku.pencilled import Pencilled
from sudoku.puzzle import from_masks
from sudoku.report import Drawing
from sudoku.writing.boxed import BOLD, CYAN, DIM, coloured, draw_marks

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

    marks = from_masks(pencilled.masks)
    if 0 < width < draw_marks(marks).index("\n"):
        texts = [{digit: digit_text(cell, digit) for digit in digits_of(mask)} for cell, mask in enumerate(marks.masks)]
        lines = keypads.drawn(texts, lambda strokes: coloured(strokes, DIM, colour))
    else:
        lines = [draw_marks(marks, digit_text)]
    if drawing.rules:
        from sudoku.writing.regions import lines_of_rules  # here, so that a classic puzzle loads none of it

        lines += [coloured(line, DIM, colour) for line in lines_of_rules(drawing.rules)]
    if not colour:
        return "\n".join(lines + pencilled.comments())
    key = [(pencilled.proper, PROPER, "makes it proper"), (pencilled.undecided, UNDECIDED, "undecided")]
    if meanings := [coloured(meaning, style, colour) for masks, style, meaning in key if any(masks)]:
        lines.append(f"# key: {', '.join(meanings)}")
    return "\n".join(lines + pencilled.count_comments())
