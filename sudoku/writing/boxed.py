"""A grid drawn in a box."""

from collections.abc import Callable, Collection
from functools import cache

from sudoku.grid import CELL_NAMES, ROWS, Cells, cells_to_string
from sudoku.masks import digits_of
from sudoku.puzzle import Puzzle
from sudoku.writing.frame import Frame

BOLD, CYAN, GREEN, RED, DIM = "1", "36", "1;32", "1;31", "2"
FRAME_AND_GAPS = 22  # characters, on a line of a grid of candidates


def coloured(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text


@cache
def _boxes(with_labels: bool) -> str:
    """The frame with a hole for each cell, so that it is worked out once for any number of grids."""
    return Frame(with_labels=with_labels).draw(["%s"] * 81)


def draw(givens: Cells, shown: Cells, marked: Collection[str], colour: bool, with_labels: bool = False) -> str:
    return _boxes(with_labels) % tuple(cell_texts(givens, shown, marked, colour))


def cell_texts(givens: Cells, shown: Cells, marked: Collection[str], colour: bool) -> list[str]:
    """Three characters a cell, marked ones as `(4)`. Givens are bold, or without colour `[5]` among filled cells."""
    bracket_givens = shown != givens and not colour

    def cell_text(cell: int, character: str) -> str:
        if CELL_NAMES[cell] in marked:
            return coloured(f"({character})", RED, colour)
        if givens[cell]:
            return coloured(f"[{character}]" if bracket_givens else f" {character} ", BOLD, colour)
        return coloured(f" {character} ", CYAN if shown[cell] else DIM, colour)

    return [cell_text(cell, text) for cell, text in enumerate(cells_to_string(shown))]


def draw_marks(puzzle: Puzzle, text_of: Callable[[int, int], str] = lambda cell, digit: str(digit)) -> str:
    """The grid of candidates that HoDoKu and the forums use. A digit's text may have a colour."""
    groups = ["".join(text_of(cell, digit) for digit in digits_of(mask)) for cell, mask in enumerate(puzzle.masks)]
    sizes = [mask.bit_count() for mask in puzzle.masks]
    widths = [max(sizes[column::9]) for column in range(9)]
    if sum(widths) + FRAME_AND_GAPS == 81:  # its top line, of dots and strokes, would read back as an empty grid
        widths[-1] += 1
    strokes = ["-" * (sum(widths[start : start + 3]) + 6) for start in (0, 3, 6)]
    lines = [f".{'.'.join(strokes)}."]
    for number, row in enumerate(ROWS, 1):
        texts = [groups[cell] + " " * (width - sizes[cell]) for cell, width in zip(row, widths, strict=True)]
        lines.append("| " + " | ".join("  ".join(texts[start : start + 3]) for start in (0, 3, 6)) + " |")
        if number in (3, 6):
            lines.append(f":{'+'.join(strokes)}:")
    return "\n".join([*lines, "'" + "'".join(strokes) + "'"])
