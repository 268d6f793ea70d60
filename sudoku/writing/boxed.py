"""A grid drawn in a box."""

from collections.abc import Collection

from sudoku.grid import CELL_NAMES, ROWS, Cells, cells_to_string
from sudoku.marks import Marks
from sudoku.rules import digits_of

BOLD, CYAN, RED, DIM = "1", "36", "1;31", "2"


def _rule(left: str, middle: str, right: str) -> str:
    return left + middle.join(["─" * 9] * 3) + right


def draw(givens: Cells, shown: Cells, marked: Collection[str], colour: bool) -> str:
    """Draw `shown`, with marked cells as `(4)`. Givens are bold, or without colour `[5]` among filled cells."""
    bracket_givens = shown != givens and not colour

    def cell_text(cell: int, character: str) -> str:
        if CELL_NAMES[cell] in marked:
            text, style = f"({character})", RED
        elif givens[cell]:
            text, style = f"[{character}]" if bracket_givens else f" {character} ", BOLD
        else:
            text, style = f" {character} ", CYAN if shown[cell] else DIM
        return f"\x1b[{style}m{text}\x1b[0m" if colour else text

    texts = [cell_text(cell, character) for cell, character in enumerate(cells_to_string(shown))]
    lines = [_rule("┌", "┬", "┐")]
    for number, row in enumerate(ROWS, 1):
        lines.append("│" + "│".join("".join(texts[start : start + 3]) for start in row[::3]) + "│")
        if number % 3 == 0:
            lines.append(_rule("├", "┼", "┤") if number < 9 else _rule("└", "┴", "┘"))
    return "\n".join(lines)


def draw_marks(marks: Marks) -> str:
    """The grid of candidates that HoDoKu and the forums use."""
    groups = ["".join(map(str, digits_of(mask))) for mask in marks.masks]
    widths = [max(len(group) for group in groups[column::9]) for column in range(9)]
    strokes = ["-" * (sum(widths[start : start + 3]) + 6) for start in (0, 3, 6)]
    lines = [f".{'.'.join(strokes)}."]
    for number, row in enumerate(ROWS, 1):
        texts = [groups[cell].ljust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append("| " + " | ".join("  ".join(texts[start : start + 3]) for start in (0, 3, 6)) + " |")
        if number in (3, 6):
            lines.append(f":{'+'.join(strokes)}:")
    return "\n".join([*lines, "'" + "'".join(strokes) + "'"])
