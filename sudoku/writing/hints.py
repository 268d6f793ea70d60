"""A step on a labelled grid, for a terminal. Signs tell its parts apart, as on the forums, and colour adds to them."""

from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Position
from sudoku.explaining.highlights import Candidate, Highlights, cases_of, has_cases, highlights
from sudoku.grid import CELL_NAMES
from sudoku.masks import digits_of
from sudoku.writing.boxed import BOLD, CYAN, DIM, GREEN, RED, coloured, draw, framed

FRAME_WIDTH = 19  # characters for the labels, the lines and the spaces between cells
KEY = "* marks the pattern, and - the candidates to remove."


def draw_hint(move: Move, colour: bool, width: int) -> str:
    """A single needs only the digits. Any other step is shown on the candidates, if they fit the width."""
    position, marked = move.before, highlights(move)
    styles = _styles(move, marked)
    pieces = [_cell(position, marked, styles, cell) for cell in range(81)]
    sizes = [sum(len(text) for text, _ in cell) for cell in pieces]
    widths = [max(2, *sizes[column::9]) for column in range(9)]
    if (marked.placed and not marked.arrows) or sum(widths) + FRAME_WIDTH > width:
        targets = {marked.placed[0]} if marked.placed else {cell for cell, _ in marked.removed}
        return draw(position.givens, position.cells, [CELL_NAMES[cell] for cell in targets], colour, with_labels=True)
    # A space stands before each cell, and one more after the last cell of a box.
    full_widths = [size + 2 if column % 3 == 2 else size + 1 for column, size in enumerate(widths)]
    texts = []
    for cell in range(81):
        padding = " " * (full_widths[cell % 9] - 1 - sizes[cell])
        texts.append(" " + "".join(coloured(text, style, colour) for text, style in pieces[cell]) + padding)
    return "\n".join([framed(texts, full_widths, with_labels=True), *_key(move, marked, colour)])


def _styles(move: Move, marked: Highlights) -> dict[Candidate, str]:
    """A chain's candidates are coloured as true or false. Cases contradict one another, so only the first one is."""
    cases = cases_of(move.deduction)
    if not cases:
        return dict.fromkeys(marked.pattern, GREEN)
    return {(cell, link.digit): GREEN if link.is_true else CYAN for link in cases[0] for cell in link.cells}


def _key(move: Move, marked: Highlights, colour: bool) -> list[str]:
    lines = [KEY]
    if marked.sets:
        lines.append("^ marks where a chain starts, and a letter the cells of that set.")
    elif marked.starts:
        lines.append("^ marks where a chain starts.")
    if colour and has_cases(move.deduction):
        lines.append("The colours are those of the first case.")
    return lines


def _sign(marked: Highlights, cell: int) -> str:
    start = "^" if any(own == cell for own, _ in marked.starts) else ""
    signs = start + marked.sets.get(cell, "")
    return signs or "*"


def _cell(position: Position, marked: Highlights, styles: dict[Candidate, str], cell: int) -> list[tuple[str, str]]:
    """Pieces of text, each with its style."""
    pieces = [(_sign(marked, cell), GREEN)] if cell in marked.cells else []
    if digit := position.cells[cell]:
        return [*pieces, (str(digit), BOLD)]
    gone = ""
    for digit in digits_of(position.masks[cell]):
        if (cell, digit) in marked.removed:
            gone += str(digit)
        else:
            pieces.append((str(digit), styles.get((cell, digit), DIM)))
    return [*pieces, (f"-{gone}", RED)] if gone else pieces
