"""An explanation as pictures, each above its sentence."""

from collections.abc import Iterator
from typing import BinaryIO

from reportlab.lib.utils import simpleSplit

from sudoku.engine.deduce import Deduction
from sudoku.explaining.sentences import is_single, sentence
from sudoku.explaining.steps import Move
from sudoku.grid import CELL_NAMES
from sudoku.questions.explain import Explanation
from sudoku.rules import digits_of
from sudoku.writing.pdf.grid import GridPicture
from sudoku.writing.pdf.pages import PLAIN, Area, Pages

SIDE, TEXT_SIZE, LEADING = 282, 8.5, 1.3  # points, and a line's height over its size
MOST_ARROWS = 40  # more would hide the grid
HEADING = "Sudoku, step by step"


def write_pictures(
    file: BinaryIO, explanation: Explanation, paper: str, *, with_marks: bool, joins_singles: bool
) -> None:
    pages = Pages(file, HEADING, paper)
    areas, number = pages.areas(HEADING, 1, 2), 1
    for moves in _runs(explanation.moves, joins_singles):
        picture, area = _picture(pages, areas)
        if len(moves) > 1:
            text = _draw_singles(picture, explanation.givens, moves, number)
        else:
            _draw_move(picture, explanation.givens, moves[0])
            text = f"Step {number}. {sentence(moves[0].deduction)}"
        _caption(pages, area, text)
        number += len(moves)
    if with_marks or not explanation.moves:
        picture, area = _picture(pages, areas)
        picture.lines()
        picture.digits(explanation.givens, bytes(explanation.board.cells))
        picture.candidates(explanation.board.masks)
        _caption(pages, area, "The position, with its candidates.")
    pages.finish()


def _runs(moves: list[Move], joins_singles: bool) -> list[list[Move]]:
    runs: list[list[Move]] = []
    for move in moves:
        if joins_singles and runs and is_single(move.deduction) and is_single(runs[-1][-1].deduction):
            runs[-1].append(move)
        else:
            runs.append([move])
    return runs


def _picture(pages: Pages, areas: Iterator[Area]) -> tuple[GridPicture, Area]:
    """A grid at the top of the next area, and the room that is left under it."""
    area, used = next(areas), SIDE + 18
    picture = GridPicture(pages.canvas, area.left + (area.width - SIDE) / 2, area.top - 10, SIDE)
    picture.coordinates()
    return picture, Area(area.left, area.top - used, area.width, area.height - used + 12)


def _draw_singles(picture: GridPicture, givens: bytes, moves: list[Move], first: int) -> str:
    placed = [move.deduction.placed for move in moves if move.deduction.placed]
    after = moves[-1].before.copy()
    after.apply(moves[-1].deduction)
    picture.shade(cell for cell, _ in placed)
    picture.lines()
    picture.digits(givens, bytes(after.cells))
    picture.candidates(after.masks)
    for number, (cell, _) in enumerate(placed, first):
        picture.order(cell, number)
    told = ", ".join(f"{CELL_NAMES[cell]} is {digit}" for cell, digit in placed)
    return f"Steps {first} to {first + len(moves) - 1}. Singles, in the order of the small numbers: {told}."


def _draw_move(picture: GridPicture, givens: bytes, move: Move) -> None:
    found = move.deduction
    picture.shade(move.cells)
    picture.lines()
    picture.digits(givens, bytes(move.before.cells))
    picture.candidates(move.before.masks)
    for cell, mask in found.removed.items():
        for digit in digits_of(mask):
            picture.strike(cell, digit)
    for cell, digit in _ringed(found, move.before.masks):
        picture.ring(cell, digit)
    arrows = {(found.links[parent][1:3], link[1:3], link.is_true) for link in found.links for parent in link.parents}
    for start, end, is_strong in sorted(arrows) if len(arrows) <= MOST_ARROWS else ():
        picture.arrow(picture.spot(*start), picture.spot(*end), is_dashed=not is_strong)


def _ringed(found: Deduction, masks: list[int]) -> set[tuple[int, int]]:
    """The digit placed, the candidates that a chain makes true, or those that a pattern is made of."""
    if found.placed and not found.links:
        return {found.placed}
    pattern = {
        (cell, digit)
        for cell in found.cells
        for digit in digits_of(masks[cell] & found.digits & ~found.removed.get(cell, 0))
    }
    return pattern | {(link.cell, link.digit) for link in found.links if link.is_true}


def _caption(pages: Pages, area: Area, text: str) -> None:
    size = TEXT_SIZE
    while len(lines := simpleSplit(text, PLAIN, size, area.width)) * LEADING * size > area.height:
        size *= 0.95
    pages.canvas.setFont(PLAIN, size)
    for number, line in enumerate(lines):
        pages.canvas.drawCentredString(area.left + area.width / 2, area.top - size - number * LEADING * size, line)
