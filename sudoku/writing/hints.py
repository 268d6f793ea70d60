"""A step on a labelled grid, for a terminal. Signs tell its parts apart, as on the forums, and colour adds to them."""

from collections.abc import Sequence

from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Position
from sudoku.explaining.highlights import Candidate, Highlights, cases_of, has_cases, highlights
from sudoku.grid import CELL_NAMES
from sudoku.masks import digits_of
from sudoku.report import Drawing
from sudoku.writing.boxed import BOLD, CYAN, DIM, GREEN, RED, coloured, draw, draw_marks
from sudoku.writing.frame import LABEL_WIDTH, Frame

KEY = "* marks the pattern, and - the candidates to remove."


def draw_digits(position: Position, colour: bool, marked: Sequence[str] = ()) -> str:
    givens, cells, rules = position.givens, position.cells, position.geometry.rules
    if not rules:
        return draw(givens, cells, marked, colour, with_labels=True)
    from sudoku.writing.regions import draw_variant  # here, so that a classic puzzle loads none of it

    return draw_variant(Drawing(givens, cells, marked, rules=rules), colour, with_labels=True)


def draw_candidates(position: Position) -> str:
    """As the forums write them."""
    return _with_rules(draw_marks(position.as_puzzle()), position, colour=False)


def draw_hint(move: Move, colour: bool, width: int) -> str:
    """A single needs only the digits. Any other step is shown on the candidates, if they fit the width."""
    position, marked = move.before, highlights(move)
    styles = _styles(move, marked)
    pieces = [_cell(position, marked, styles, cell) for cell in range(81)]
    sizes = [sum(len(text) for text, _ in cell) for cell in pieces]
    # A space stands before each cell, and one more before a wall.
    walls = Frame.of_rules(position.geometry.rules).uprights
    widths = [1 + max(2, *sizes[column::9]) + (column + 1 in walls) for column in range(9)]
    if (marked.placed and not marked.arrows) or LABEL_WIDTH + len(walls) + sum(widths) > width:
        targets = {marked.placed[0]} if marked.placed else {cell for cell, _ in marked.removed}
        return draw_digits(position, colour, [CELL_NAMES[cell] for cell in targets])
    texts = []
    for cell in range(81):
        padding = " " * (widths[cell % 9] - 1 - sizes[cell])
        texts.append(" " + "".join(coloured(text, style, colour) for text, style in pieces[cell]) + padding)
    grid = Frame.of_rules(position.geometry.rules, widths, with_labels=True).draw(texts)
    return "\n".join([_with_rules(grid, position, colour), *_key(move, marked, colour)])


def _with_rules(grid: str, position: Position, colour: bool) -> str:
    if not position.geometry.rules:
        return grid
    from sudoku.writing.regions import with_rules  # here, so that a classic puzzle loads none of it

    return with_rules(grid, position.geometry.rules, colour)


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
