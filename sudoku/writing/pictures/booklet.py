"""Numbered puzzles, with an answer key at the back."""

from collections import deque
from itertools import groupby, islice
from typing import BinaryIO, NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth

from sudoku.grid import Cells
from sudoku.variants.rule import NO_BLURB, Blurb, Rule
from sudoku.writing.pictures.blurbs import credit, fitted_lines, in_font, paragraphs
from sudoku.writing.pictures.figures import overlay_for
from sudoku.writing.pictures.fonts import BOLD, PLAIN
from sudoku.writing.pictures.grid import COORDINATES, GridPicture
from sudoku.writing.pictures.overlay import Overlay
from sudoku.writing.pictures.pages import Area, Pages
from sudoku.writing.pictures.shapes import Label
from sudoku.writing.pictures.text import HANGING, LEADING, height_of, paragraph, wrapped

LAYOUTS = {6: (2, 3), 4: (2, 2), 2: (1, 2), 1: (1, 1)}  # across and down, the most crowded first
ANSWER_LAYOUT = 3, 4
# In points.
LABEL, LABEL_SIZE = 16, 10  # above a grid
LONGEST_LABEL = 48  # characters; a longer title and author stand under the grid
RULES_GAP = 4  # under it
SMALL_RULES, LARGE_RULES, WIDE_AREA = 7, 8, 400  # the sizes of the rules' text, and the width that gets the larger
SMALLEST_CELL = 16  # in which a variant's marks can be read
SMALLEST_CAGED_CELL = 20  # in which a cage's total is over 5 points high


class Printed(NamedTuple):
    puzzle: Cells
    solution: Cells
    grade: str  # empty for a variant with too many rules to grade
    rules: tuple[Rule, ...] = ()
    blurb: Blurb = NO_BLURB


class Numbered(NamedTuple):
    number: int
    printed: Printed
    overlay: Overlay
    label: str
    words: list[str]  # the setter's paragraphs, which come before the overlay's sentences

    def lines(self, width: float, size: float) -> list[str]:
        """The text under the grid."""
        return fitted_lines(self.words, width, size, HANGING) + wrapped(self.overlay.sentences, width, size, HANGING)


def write_booklet(
    file: BinaryIO, contents: list[Printed], title: str, per_page: int, paper: str, with_answers: bool
) -> int:
    """Return the number of pages."""
    pages = Pages(file, title, paper)
    puzzles = [_numbered(number, printed) for number, printed in enumerate(contents, 1)]
    for section in _sections(puzzles):
        waiting = deque(section)
        while waiting:
            layout = _layout_for(waiting, per_page, pages)
            areas = pages.new_page(title, *layout)[: len(waiting)]
            _draw_page(pages, [waiting.popleft() for _ in areas], areas, title)
    if with_answers:
        answer_areas = pages.areas(f"{title}: answers" if title else "Answers", *ANSWER_LAYOUT)
        for puzzle in puzzles:
            _draw_answer(pages, puzzle, next(answer_areas))
    return pages.finish()


def _numbered(number: int, printed: Printed) -> Numbered:
    label, words = f"Puzzle {number}", []
    if printed.blurb.has_text:
        credited, words = in_font(credit(printed.blurb)), list(map(in_font, paragraphs(printed.blurb)))
        if len(f"{label}: {credited}") > LONGEST_LABEL:
            words.insert(0, credited)
        elif credited:
            label += f": {credited}" if printed.blurb.title else f", {credited}"
    return Numbered(number, printed, overlay_for(printed.rules, printed.puzzle), label, words)


def _sections(puzzles: list[Numbered]) -> list[list[Numbered]]:
    """The runs of one grade, each of which starts a page. Puzzles whose grades are mixed are a single section."""
    runs = [list(run) for _, run in groupby(puzzles, lambda puzzle: puzzle.printed.grade)]
    no_grade_returns = len(runs) == len({puzzle.printed.grade for puzzle in puzzles})
    is_long = [len(run) > 1 for run in runs]
    return runs if all(is_long) or (no_grade_returns and any(is_long)) else [puzzles]


def _layout_for(waiting: deque[Numbered], per_page: int, pages: Pages) -> tuple[int, int]:
    """The next page has fewer puzzles than were asked for if a variant would be too small to read."""
    for count, layout in LAYOUTS.items():
        puzzles = islice(waiting, count)
        all_fit = all(_largest_side(one, *pages.area_size(*layout)) >= _smallest_side(one) for one in puzzles)
        if count <= per_page and all_fit:
            return layout
    return LAYOUTS[1]


def _largest_side(puzzle: Numbered, width: float, height: float) -> float:
    """Of the square that holds a grid with its clues and coordinates, if its label and rules are to fit too."""
    return min(width, height - LABEL - _rules_height(puzzle, width))


def _smallest_side(puzzle: Numbered) -> float:
    """Of the same square, if a variant's marks are to be read."""
    overlay = puzzle.overlay
    if not (overlay.sentences or puzzle.words):
        return 0
    cell = SMALLEST_CAGED_CELL if overlay.has_cages else SMALLEST_CELL
    return _coordinates(overlay) + cell * (9 + 2 * overlay.reach)


def _coordinates(overlay: Overlay) -> float:
    return COORDINATES if overlay.names_cells else 0


def _rules_size(width: float) -> float:
    return LARGE_RULES if width >= WIDE_AREA else SMALL_RULES


def _rules_height(puzzle: Numbered, width: float) -> float:
    lines = puzzle.lines(width, _rules_size(width))
    return RULES_GAP + height_of(lines, _rules_size(width)) if lines else 0


def _draw_page(pages: Pages, puzzles: list[Numbered], areas: list[Area], title: str) -> None:
    """The grids of a page are of one size, and level with each other."""
    width, height = areas[0].width, areas[0].height
    common_side = min(_largest_side(puzzle, width, height) for puzzle in puzzles)
    sides = [max(common_side, _smallest_side(puzzle)) for puzzle in puzzles]
    tallest = LABEL + max(sides) + max(_rules_height(puzzle, width) for puzzle in puzzles)
    for puzzle, area, side in zip(puzzles, areas, sides, strict=True):
        top = area.top + LABEL + max(0, height - tallest) / 3
        _draw_puzzle(pages, puzzle, area.left + (width - side) / 2, top, side)
        if puzzle.overlay.sentences or puzzle.words:
            below = top + side + RULES_GAP
            _draw_rules(pages, puzzle, Area(area.left, below, width, area.top + height - below), side, title)


def _draw_puzzle(pages: Pages, puzzle: Numbered, left: float, top: float, side: float) -> None:
    printed, overlay = puzzle.printed, puzzle.overlay
    cell = (side - _coordinates(overlay)) / (9 + 2 * overlay.reach)
    border = _coordinates(overlay) + cell * overlay.reach
    picture = GridPicture(left + border, top + border, 9 * cell)
    picture.shapes += _labels(left, top, side, puzzle.label, printed.grade)
    overlay.draw(picture, printed.puzzle, printed.puzzle)
    if overlay.names_cells:
        picture.coordinates(beyond=overlay.reach)
    pages.draw(picture.shapes)


def _draw_rules(pages: Pages, puzzle: Numbered, area: Area, grid_width: float, title: str) -> None:
    """Flush with the grid if there is room. Rules that are too long for a whole page run on to the next."""
    size = _rules_size(area.width)

    def room_in(area: Area) -> int:
        return int((area.height + 0.5) / (LEADING * size))  # lines, with half a point for rounding

    lines = puzzle.lines(grid_width, size)
    if len(lines) <= room_in(area):
        pages.draw([*paragraph(lines, (area.left + (area.width - grid_width) / 2, area.top), size)])
        return
    lines = puzzle.lines(area.width, size)
    while True:
        pages.draw([*paragraph(lines[: room_in(area)], (area.left, area.top), size)])
        lines = lines[room_in(area) :]
        if not lines:
            return
        (area,) = pages.new_page(title, *LAYOUTS[1])
        lines.insert(0, f"The rules of puzzle {puzzle.number}, continued:")


def _draw_answer(pages: Pages, puzzle: Numbered, area: Area) -> None:
    """At this size, a variant's marks would only hide the digits. Its regions are kept."""
    number, printed, overlay, *_ = puzzle
    side = min(area.width, area.height - LABEL)
    left, top = area.left + (area.width - side) / 2, area.top + LABEL + (area.height - LABEL - side) / 3
    picture = GridPicture(left, top, side)
    picture.shapes += _labels(left, top, side, f"Answer {number}", "")
    picture.shade(cell for cell in range(81) if printed.puzzle[cell])
    picture.lines(overlay.regions)
    picture.digits(printed.puzzle, printed.solution)
    pages.draw(picture.shapes)


def _labels(left: float, top: float, side: float, name: str, grade: str) -> list[Label]:
    """A long name is made smaller, so that it stays clear of the grade."""
    room = side - stringWidth(f"  {grade}", PLAIN, LABEL_SIZE)
    return [
        Label((left, top - 6), name, min(LABEL_SIZE, room / stringWidth(name, BOLD, 1)), is_bold=True, anchor="start"),
        Label((left + side, top - 6), grade, LABEL_SIZE, anchor="end"),
    ]
