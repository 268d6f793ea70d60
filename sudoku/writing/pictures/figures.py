"""Whole pictures of one grid or one step, each above its caption."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

from sudoku.grid import CELL_NAMES, Cells
from sudoku.writing.pictures.grid import GridPicture
from sudoku.writing.pictures.shapes import Figure, Label

if TYPE_CHECKING:
    from sudoku.engine.deduce import Progress
    from sudoku.engine.path import Move

SIDE, MARGIN, TEXT_SIZE, LEADING = 282, 18, 8.5, 1.3  # points, and a line's height over its size
WIDTH = SIDE + 2 * MARGIN
LETTER_WIDTH = 0.54  # on average, over the font's size
MOST_ARROWS = 40  # more would hide the grid
PINK = "#f6c6c6"
# A colour and a style of line for each case of a net. With one case, a weak link is dashed.
COLOURS = ("#0033a6", "#d55e00", "#007a3d", "#a0269b", "#00838f", "#7a5c00", "#555555", "#e0006c", "#5a3fd0")
DASHES = ((), (4, 2), (1, 1.5), (6, 1.5, 1, 1.5), (8, 3), (2, 3), (4, 1, 1, 1, 1, 1), (1, 3), (10, 2, 2, 2))
WEAK = (2.5, 1.8)


def _picture(has_coordinates: bool = True) -> GridPicture:
    picture = GridPicture(MARGIN, MARGIN, SIDE)
    if has_coordinates:
        picture.coordinates()
    return picture


def _captioned(picture: GridPicture, caption: str, width: float) -> Figure:
    """The text may be wider than the grid, which stays in the middle of it."""
    letters = int((width - 2 * MARGIN) / LETTER_WIDTH / TEXT_SIZE)
    lines = [
        part for line in caption.split("\n") for part in textwrap.wrap(line.strip(), letters, break_on_hyphens=False)
    ]
    left, top = MARGIN + (WIDTH - width) / 2, MARGIN + SIDE + 4
    labels = [
        Label((left, top + n * LEADING * TEXT_SIZE), line, TEXT_SIZE, anchor="start") for n, line in enumerate(lines, 1)
    ]
    return Figure(WIDTH, top + len(lines) * LEADING * TEXT_SIZE + MARGIN - 4, [*picture.shapes, *labels])


def grid_figure(givens: Cells, shown: Cells, marked: Sequence[str] = (), caption: str = "") -> Figure:
    picture = _picture(has_coordinates=bool(marked))
    picture.shade(map(CELL_NAMES.index, marked), PINK)
    picture.lines()
    picture.digits(givens, shown)
    return _captioned(picture, caption, WIDTH)


def _draw_position(picture: GridPicture, progress: Progress) -> None:
    picture.lines()
    picture.digits(progress.givens, progress.cells)
    picture.candidates(progress.masks)


def position_figure(progress: Progress, width: float = WIDTH) -> Figure:
    _draw_position(picture := _picture(), progress)
    return _captioned(picture, "The position, with its candidates.", width)


def singles_figure(moves: Sequence[Move], first: int, width: float) -> Figure:
    picture, placed = _picture(), [move.deduction.placed for move in moves if move.deduction.placed]
    picture.shade(cell for cell, _ in placed)
    _draw_position(picture, moves[-1].after)
    for number, (cell, _) in enumerate(placed, first):
        picture.order(cell, number)
    told = ", ".join(f"{CELL_NAMES[cell]} is {digit}" for cell, digit in placed)
    caption = f"Steps {first} to {first + len(moves) - 1}. Singles, in the order of the small numbers: {told}."
    return _captioned(picture, caption, width)


def step_figure(move: Move, prefix: str = "", width: float = WIDTH) -> Figure:
    from sudoku.explaining.highlights import highlights
    from sudoku.explaining.sentences import sentence

    picture, marked = _picture(), highlights(move)
    picture.shade(sorted(marked.cells))
    _draw_position(picture, move.before)
    for candidate in sorted(marked.removed):
        picture.strike(*candidate)
    for candidate, case in marked.pattern.items():
        if candidate not in marked.starts and (candidate in marked.true or not marked.arrows):
            picture.ring(*candidate, COLOURS[case])
    for candidate in sorted(marked.starts):
        picture.square(*candidate, COLOURS[marked.pattern.get(candidate, 0)])
    has_cases = any(arrow.case for arrow in marked.arrows)
    for start, end, case, is_strong in marked.arrows if len(marked.arrows) <= MOST_ARROWS else ():
        dashes = DASHES[case] if has_cases or is_strong else WEAK
        picture.arrow(picture.spot(*start), picture.spot(*end), COLOURS[case], dashes)
    return _captioned(picture, prefix + sentence(move), width)
