"""Numbered puzzles, with an answer key at the back."""

from typing import BinaryIO, NamedTuple

from sudoku.grid import Cells
from sudoku.writing.pictures.grid import GridPicture
from sudoku.writing.pictures.pages import Area, Pages
from sudoku.writing.pictures.shapes import Label

LAYOUTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # across and down
ANSWER_LAYOUT = 3, 4
LABEL = 16  # points above a grid


class Printed(NamedTuple):
    puzzle: Cells
    solution: Cells
    grade: str


def write_booklet(
    file: BinaryIO, entries: list[Printed], title: str, per_page: int, paper: str, with_answers: bool
) -> int:
    """Return the number of pages."""
    pages = Pages(file, title, paper)
    for (number, entry), area in zip(enumerate(entries, 1), pages.areas(title, *LAYOUTS[per_page]), strict=False):
        picture = _labelled(area, f"Puzzle {number}", entry.grade)
        picture.lines()
        picture.digits(entry.puzzle, entry.puzzle)
        pages.draw(picture.shapes)
    areas = pages.areas(f"{title}: answers" if title else "Answers", *ANSWER_LAYOUT)
    for (number, entry), area in zip(enumerate(entries if with_answers else [], 1), areas, strict=False):
        picture = _labelled(area, f"Answer {number}", "")
        picture.shade(cell for cell in range(81) if entry.puzzle[cell])
        picture.lines()
        picture.digits(entry.puzzle, entry.solution)
        pages.draw(picture.shapes)
    return pages.finish()


def _labelled(area: Area, name: str, grade: str) -> GridPicture:
    side = min(area.width, area.height - LABEL)
    left, top = area.left + (area.width - side) / 2, area.top + LABEL + (area.height - LABEL - side) / 3
    picture = GridPicture(left, top, side)
    picture.shapes += [
        Label((left, top - 6), name, 10, True, "start"),
        Label((left + side, top - 6), grade, 10, False, "end"),
    ]
    return picture
