"""An explanation as pictures, each above its sentence."""

from collections.abc import Iterator
from typing import BinaryIO

from sudoku.engine.reasoning.path import Move
from sudoku.grid import PuzzleError
from sudoku.questions.explain import Explanation
from sudoku.techniques import Family
from sudoku.variants.rule import Blurb
from sudoku.writing.pictures import figures, write_figure
from sudoku.writing.pictures.blurbs import credit, in_font
from sudoku.writing.pictures.pages import GAP, Area, Pages
from sudoku.writing.pictures.shapes import Figure

HEADING = "Sudoku, step by step"
WIDEST_TEXT = 540  # points, with a figure's margins
SMALLEST_SCALE = 0.8  # of a figure that shares its page


def write_pictures(
    file: BinaryIO,
    suffix: str,
    explanation: Explanation,
    paper: str,
    blurb: Blurb,
    *,
    with_marks: bool,
    joins_singles: bool,
) -> None:
    moves, shows_position = explanation.moves, with_marks or not explanation.moves
    if suffix != ".pdf":
        if len(moves) + shows_position > 1:
            raise PuzzleError(f"a {suffix} holds one picture, and this takes more; add --moves 1, or write a .pdf")
        write_figure(
            file, suffix, figures.step_figure(moves[0]) if moves else figures.position_figure(explanation.end), blurb
        )
        return
    heading = f"{in_font(credit(blurb))}: step by step" if credit(blurb) else HEADING
    pages = Pages(file, heading, paper)
    width = min(WIDEST_TEXT, pages.text_width + 2 * figures.MARGIN)
    _lay_out(pages, heading, _figures(explanation, width, shows_position, joins_singles))
    pages.finish()


def _figures(explanation: Explanation, width: float, shows_position: bool, joins_singles: bool) -> Iterator[Figure]:
    """A variant's rules are stated once, under its starting position."""
    if explanation.start.geometry.rules and explanation.moves:
        yield figures.position_figure(explanation.start, width)
    number = 1
    for run in _runs(explanation.moves, joins_singles):
        if len(run) > 1:
            yield figures.singles_figure(run, number, width)
        else:
            yield figures.step_figure(run[0], f"Step {number}. ", width, with_rules=False)
        number += len(run)
    if shows_position:
        yield figures.position_figure(explanation.end, width, with_rules=not explanation.moves)


def _lay_out(pages: Pages, heading: str, drawn: Iterator[Figure]) -> None:
    """Two to a page. One that would have to shrink too much for that, as for a long chain, has a page to itself."""
    _, half = pages.area_size(1, 2)
    free: list[Area] = []
    for figure in drawn:
        if figure.height * SMALLEST_SCALE > max(half + GAP, figures.WIDTH):
            free = pages.new_page(heading, 1, 1)
        elif not free:
            free = pages.new_page(heading, 1, 2)
        pages.fit(figure, free.pop(0))


def _runs(moves: list[Move], joins_singles: bool) -> list[list[Move]]:
    runs: list[list[Move]] = []
    for move in moves:
        if joins_singles and runs and all(m.deduction.technique.family is Family.SINGLE for m in (move, runs[-1][-1])):
            runs[-1].append(move)
        else:
            runs.append([move])
    return runs
