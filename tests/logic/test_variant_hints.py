"""What a picture or a terminal shows beside the words of a variant's step."""

from pypdf import PdfReader

import sudoku
from sudoku.grid import BOXES
from sudoku.writing.hints import draw_hint
from sudoku.writing.pictures import figures
from sudoku.writing.pictures.shapes import Patch, Stroke
from tests import command
from tests.logic.test_variant_words import JIGSAW
from tests.samples import PUZZLE, cell_index

INNIE = (
    "...76...9...2.4..8...9.1..........566.23..4.78..6.......98.672..67......3..5.7... "
    "@cage 15 r1c2 r1c3 r2c2 r2c3 @cage 22 r1c1 r2c1 r3c1 r3c2"
)


def first_move(text, technique):
    return sudoku.explain(text, technique=technique)[0]._move


def shades(figure):
    """The colour that each shaded cell ends with."""
    size = figures.SIDE / 9
    patches = [shape for shape in figure.shapes if isinstance(shape, Patch) and abs(shape[1] - size) < 0.01]
    places = [[round((length - figures.MARGIN) / size) for length in patch[0]] for patch in patches]
    return {9 * row + column: patch[2] for (column, row), patch in zip(places, patches, strict=True)}


def test_a_picture_of_an_innie_shows_the_area_and_the_cages():
    figure = figures.step_figure(first_move(INNIE, "innie"))
    assert shades(figure) == dict.fromkeys(BOXES[0], figures.PALE_BLUE) | {cell_index("r3c3"): figures.YELLOW}
    blue = [shape for shape in figure.shapes if isinstance(shape, Stroke) and figures.COLOURS[0] in shape.pen]
    assert len(blue) >= 3  # two cages, and the ring around the digit


def test_the_two_sides_of_leftovers_have_two_colours():
    move = first_move(JIGSAW, "law of leftovers")
    colours = shades(figures.step_figure(move))
    sides = [sorted(cell for cell in colours if colours[cell] == own) for own in (figures.YELLOW, figures.ORANGE)]
    assert len(sides[0]) == len(sides[1]) > 0
    assert sorted(sides[0] + sides[1]) == sorted(move.deduction.clues[0].cells)
    grid = draw_hint(move, False, 200).partition("@")[0]
    assert grid.count("*") == grid.count("~") == len(sides[0])


def test_a_hint_lists_the_cages_that_are_added_up():
    hint = draw_hint(first_move(INNIE, "innie"), False, 79)
    assert hint.endswith("\nAdded up: the cage of 15 at r1c2, the cage of 22 at r1c1.")


def test_a_narrow_hint_lists_a_variants_candidates_and_not_a_classics():
    step = sudoku.explain(INNIE, technique="cage combinations")[0]
    hint = draw_hint(step._move, False, 50)
    assert all(f"{name} ({''.join(map(str, own))})" in hint for name, own in step.candidates.items() if own)
    assert "candidates" not in draw_hint(first_move(PUZZLE, "pointing"), False, 30)


def test_listed_instances_are_not_numbered_as_steps(tmp_path):
    command.sudoku("explain", JIGSAW, "--technique", "law of leftovers", "-o", tmp_path / "list.pdf")
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "list.pdf").pages)
    assert "Law of leftovers" in text
    assert "Step 1" not in text
