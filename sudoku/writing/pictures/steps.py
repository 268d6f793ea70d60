"""An explanation as pictures, each above its sentence."""

from typing import BinaryIO

from sudoku.engine.reasoning.path import Move
from sudoku.grid import PuzzleError
from sudoku.questions.explain import Explanation
from sudoku.techniques import Family
from sudoku.variants.rule import Blurb
from sudoku.writing.pictures import figures, write_figure
from sudoku.writing.pictures.blurbs import credit, in_font
from sudoku.writing.pictures.pages import Pages

HEADING = "Sudoku, step by step"
WIDEST_TEXT = 540  # points, with a figure's margins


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
    areas, number = pages.areas(heading, 1, 2), 1
    width = min(WIDEST_TEXT, pages.text_width + 2 * figures.MARGIN)
    for run in _runs(moves, joins_singles):
        if len(run) > 1:
            pages.fit(figures.singles_figure(run, number, width), next(areas))
        else:
            pages.fit(figures.step_figure(run[0], f"Step {number}. ", width), next(areas))
        number += len(run)
    if shows_position:
        pages.fit(figures.position_figure(explanation.end, width), next(areas))
    pages.finish()


def _runs(moves: list[Move], joins_singles: bool) -> list[list[Move]]:
    runs: list[list[Move]] = []
    for move in moves:
        if joins_singles and runs and all(m.deduction.technique.family is Family.SINGLE for m in (move, runs[-1][-1])):
            runs[-1].append(move)
        else:
            runs.append([move])
    return runs
