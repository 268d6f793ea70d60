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
from sudoku.writing.pictures.shapes import Figure, Label, placed

HEADING = "Sudoku, step by step"
WIDEST_TEXT = 540  # points, with a figure's margins
SMALLEST_SCALE = 0.8  # to which a long caption may shrink a figure
LOW_FIGURE = 400  # points: a grid and a few lines, which share even a small page


def write_pictures(
    file: BinaryIO,
    suffix: str,
    explanation: Explanation,
    paper: str,
    blurb: Blurb,
    *,
    with_marks: bool,
    is_listing: bool,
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
    _lay_out(pages, heading, _figures(explanation, width, shows_position, is_listing))
    pages.finish()


def _figures(explanation: Explanation, width: float, shows_position: bool, is_listing: bool) -> Iterator[Figure]:
    """A variant's rules are stated once, under its starting position. Listed instances are no steps of a sequence."""
    if explanation.start.geometry.rules and explanation.moves:
        yield figures.position_figure(explanation.start, width)
    number = 1
    for run in _runs(explanation.moves, joins_singles=not is_listing):
        if len(run) > 1:
            yield figures.singles_figure(run, number, width)
        else:
            yield figures.step_figure(run[0], "" if is_listing else f"Step {number}. ", width, with_rules=False)
        number += len(run)
    if shows_position:
        yield figures.position_figure(explanation.end, width, with_rules=not explanation.moves)


def _lay_out(pages: Pages, heading: str, drawn: Iterator[Figure]) -> None:
    """Two to a page. One that would have to shrink too much for that, as for a long chain, has pages to itself."""
    half, whole = ((pages.area_size(1, down)[1] + GAP) / SMALLEST_SCALE for down in (2, 1))
    free: list[Area] = []
    for figure in drawn:
        if figure.height > max(half, LOW_FIGURE):
            for part in _parts(figure, whole):
                pages.fit(part, *pages.new_page(heading, 1, 1))
            free = []
        else:
            free = free or pages.new_page(heading, 1, 2)
            pages.fit(figure, free.pop(0))


def _parts(figure: Figure, height: float) -> Iterator[Figure]:
    """The figure, cut between the lines of its caption into parts that are no higher than this."""
    shift = height - 2 * figures.MARGIN
    while figure.height > height:
        below = [shape for shape in figure.shapes if isinstance(shape, Label) and shape.at[1] > height - figures.MARGIN]
        if not below:
            break
        yield Figure(figure.width, height, figure.shapes[: -len(below)])
        figure = Figure(figure.width, figure.height - shift, [placed(line, (0, -shift)) for line in below])
    yield figure


def _runs(moves: list[Move], joins_singles: bool) -> list[list[Move]]:
    runs: list[list[Move]] = []
    for move in moves:
        if joins_singles and runs and all(m.deduction.technique.family is Family.SINGLE for m in (move, runs[-1][-1])):
            runs[-1].append(move)
        else:
            runs.append([move])
    return runs
