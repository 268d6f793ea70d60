"""A step on a labelled grid, for a terminal. Signs tell its parts apart, as on the forums, and colour adds to them."""

from collections.abc import Sequence
from textwrap import wrap

from sudoku.engine.reasoning.path import Move
from sudoku.engine.reasoning.position import Position
from sudoku.explaining.highlights import Candidate, Highlights, cases_of, has_cases, highlights
from sudoku.grid import CELL_NAMES
from sudoku.masks import digits_of
from sudoku.report import Drawing
from sudoku.terms import DRAWN
from sudoku.writing.boxed import BOLD, CYAN, DIM, GREEN, RED, coloured, draw, draw_marks
from sudoku.writing.frame import LABEL_WIDTH, Frame

KEY = "* marks the pattern, and - the candidates to remove."
NO_BREAK = "\N{NO-BREAK SPACE}"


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
    """A single needs only the digits. Any other step is shown on the candidates, if they fit the width.

    If they do not, a variant's step has those of its own cells listed under the digits.
    """
    position, marked = move.before, highlights(move)
    styles = _styles(move, marked)
    pieces = [_cell(position, marked, styles, cell) for cell in range(81)]
    sizes = [sum(len(text) for text, _ in cell) for cell in pieces]
    # A space stands before each cell, and one more before a wall.
    walls = Frame.of_rules(position.geometry.rules).uprights
    widths = [1 + max(2, *sizes[column::9]) + (column + 1 in walls) for column in range(9)]
    is_single, added = marked.placed and not marked.arrows, _added_up(position, marked, width)
    if is_single or LABEL_WIDTH + len(walls) + sum(widths) > width:
        targets = {marked.placed[0]} if marked.placed else {cell for cell, _ in marked.removed}
        grid = draw_digits(position, colour, [CELL_NAMES[cell] for cell in targets])
        listing = _listing(position, marked, width) if position.geometry.rules and not is_single else []
        return "\n".join([grid, *added, *listing])
    texts = []
    for cell in range(81):
        padding = " " * (widths[cell % 9] - 1 - sizes[cell])
        texts.append(" " + "".join(coloured(text, style, colour) for text, style in pieces[cell]) + padding)
    grid = Frame.of_rules(position.geometry.rules, widths, with_labels=True).draw(texts)
    return "\n".join([_with_rules(grid, position, colour), *added, *_key(move, marked, colour)])


def _wrapped(heading: str, items: Sequence[str], width: int) -> list[str]:
    """No item is split between two lines."""
    whole = ", ".join(item.replace(" ", NO_BREAK) for item in items)
    lines = wrap(f"{heading}: {whole}.", width, subsequent_indent="  ", break_on_hyphens=False)
    return [line.replace(NO_BREAK, " ") for line in lines] if items else []


def _listing(position: Position, marked: Highlights, width: int) -> list[str]:
    shown = sorted(cell for cell in marked.cells | {cell for cell, _ in marked.removed} if not position.cells[cell])
    items = [f"{CELL_NAMES[cell]} ({''.join(map(str, digits_of(position.masks[cell])))})" for cell in shown]
    return _wrapped("The candidates that it uses", items, width)


def _added_up(position: Position, marked: Highlights, width: int) -> list[str]:
    """The cages that the rule of 45 sets against an area, since a grid in a terminal has no totals."""
    if not marked.source.added:
        return []
    names = {
        tuple(sorted(clue.cells)): clue.name for clue in position.geometry.clues if clue.sort & DRAWN and clue.total
    }
    return _wrapped("Added up", [names[cells] for cells in marked.source.added], width)


def _with_rules(grid: str, position: Position, colour: bool) -> str:
    if not position.geometry.rules:
        return grid
    from sudoku.writing.regions import with_rules  # here, so that a classic puzzle loads none of it

    return with_rules(grid, position.geometry.rules, colour)


def _styles(move: Move, marked: Highlights) -> dict[Candidate, str]:
    """A chain's candidates are coloured as true or false. Cases contradict one another, so only the first one is."""
    cases = cases_of(move.deduction)
    if not cases:
        return {(cell, digit): CYAN if cell in marked.source.other_side else GREEN for cell, digit in marked.pattern}
    return {(cell, link.digit): GREEN if link.is_true else CYAN for link in cases[0] for cell in link.cells}


def _key(move: Move, marked: Highlights, colour: bool) -> list[str]:
    lines = [KEY]
    if marked.sets:
        lines.append("^ marks where a chain starts, and a letter the cells of that set.")
    elif marked.starts:
        lines.append("^ marks where a chain starts.")
    if marked.source.other_side:
        lines.append("~ marks the cells outside the area, which are set against those inside.")
    if colour and has_cases(move.deduction):
        lines.append("The colours are those of the first case.")
    return lines


def _sign(marked: Highlights, cell: int) -> str:
    start = "^" if any(own == cell for own, _ in marked.starts) else ""
    signs = start + marked.sets.get(cell, "")
    return signs or ("~" if cell in marked.source.other_side else "*")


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
