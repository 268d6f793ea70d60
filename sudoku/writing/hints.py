"""A step on a labelled grid, for a terminal. Signs tell its parts apart, as on the forums, and colour adds to them."""

from sudoku.engine.deduce import Progress
from sudoku.explaining.highlights import Highlights
from sudoku.grid import CELL_NAMES
from sudoku.rules import digits_of
from sudoku.writing.boxed import BOLD, CYAN, DIM, GREEN, RED, coloured, draw, framed

FRAME_WIDTH = 19  # characters for the labels, the lines and the spaces between cells
KEY = "* marks the pattern, and - the candidates to remove."


def draw_hint(progress: Progress, marked: Highlights, colour: bool, width: int) -> str:
    """A single needs only the digits. Any other step is shown on the candidates, if they fit the width."""
    pieces = [_cell(progress, marked, cell) for cell in range(81)]
    sizes = [sum(len(text) for text, _ in cell) for cell in pieces]
    widths = [max(2, *sizes[column::9]) for column in range(9)]
    if (marked.placed and not marked.arrows) or sum(widths) + FRAME_WIDTH > width:
        targets = {cell for cell, _ in marked.removed} | ({marked.placed[0]} if marked.placed else set())
        return draw(progress.givens, progress.cells, [CELL_NAMES[cell] for cell in targets], colour, with_labels=True)
    texts = [
        " " + "".join(coloured(text, style, colour) for text, style in cell) + " " * (widths[i % 9] - sizes[i])
        for i, cell in enumerate(pieces)
    ]
    texts = [f"{text} " if i % 3 == 2 else text for i, text in enumerate(texts)]
    return framed(texts, [size + 1 + (i % 3 == 2) for i, size in enumerate(widths)], with_labels=True) + "\n" + KEY


def _cell(progress: Progress, marked: Highlights, cell: int) -> list[tuple[str, str]]:
    """Pieces of text, each with its style."""
    pieces = [("*", GREEN)] if cell in marked.cells else []
    if digit := progress.cells[cell]:
        return [*pieces, (str(digit), BOLD)]
    digits = digits_of(progress.masks[cell])
    for digit in digits:
        if (cell, digit) not in marked.removed:
            is_false = marked.arrows and (cell, digit) not in marked.true
            pieces.append((str(digit), DIM if (cell, digit) not in marked.pattern else CYAN if is_false else GREEN))
    gone = "".join(str(digit) for digit in digits if (cell, digit) in marked.removed)
    return [*pieces, (f"-{gone}", RED)] if gone else pieces
