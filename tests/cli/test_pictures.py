"""SVG and PNG pictures, links, and what a notebook shows."""

import xml.etree.ElementTree as ET

import pytest
from PIL import Image
from pypdf import PdfReader

import sudoku as library
from tests.command import objects, sudoku
from tests.samples import PUZZLE, SOLUTION, cell_index

LEFT, CELL = 18, 282 / 9  # points
X_WING = "2.819543.9.5.63182.318.2.958.93512..357624819.12.8.5.31935...2.526.1.3..784236951"


def cell_at(x, y):
    return 9 * int((y - LEFT) // CELL) + int((x - LEFT) // CELL)


def digits_in(svg):
    cells = ["."] * 81
    for text in ET.fromstring(svg).iterfind("{*}text"):
        if float(text.get("font-size")) > CELL / 2:
            cells[cell_at(float(text.get("x")), float(text.get("y")))] = text.text
    return "".join(cells)


@pytest.mark.parametrize(("command", "grid"), [("solve", SOLUTION), ("print", PUZZLE)])
def test_one_grid_is_drawn(command, grid, tmp_path):
    assert [sudoku(command, PUZZLE, "-o", tmp_path / name).returncode for name in ("a.svg", "a.png")] == [0, 0]
    assert digits_in((tmp_path / "a.svg").read_text()) == grid
    picture = Image.open(tmp_path / "a.png").convert("L")
    middles = [(3 * (LEFT + CELL * (cell % 9 + 0.5)), 3 * (LEFT + CELL * (cell // 9 + 0.5))) for cell in range(81)]
    inked = [picture.crop((x - 25, y - 25, x + 25, y + 25)).getextrema()[0] < 100 for x, y in middles]
    assert inked == [digit != "." for digit in grid]


def test_a_new_puzzle_is_drawn(tmp_path):
    sudoku("generate", "--seed", 1, "-o", tmp_path / "a.svg")
    assert digits_in((tmp_path / "a.svg").read_text()) == sudoku("generate", "--seed", 1).stdout.strip()


@pytest.mark.parametrize("arguments", [["generate", "-n", 2], ["print", PUZZLE, PUZZLE], ["explain", PUZZLE]])
def test_more_than_one_picture_is_pointed_to_pdf(arguments, tmp_path):
    done = sudoku(*arguments, "-o", tmp_path / "a.png")
    assert (done.returncode, "pdf" in done.stderr.lower(), list(tmp_path.iterdir())) == (2, True, [])


def test_a_notebook_shows_results_and_steps():
    assert digits_in(library.solve(PUZZLE)._repr_svg_()) == SOLUTION
    assert digits_in(library.validate(PUZZLE)._repr_svg_()) == PUZZLE
    assert digits_in(library.explain(X_WING, technique="X-wing")[0]._repr_svg_()) == X_WING


def test_a_pdf_strikes_exactly_the_candidates_that_go(tmp_path):
    sudoku("explain", X_WING, "--technique", "X-wing", "-o", tmp_path / "a.pdf")
    strokes, is_red = [], False
    for operands, operator in PdfReader(tmp_path / "a.pdf").pages[0].get_contents().operations:
        if operator == b"RG":
            is_red = operands[0] > 0.7 > 0.1 > operands[1]
        elif operator == b"m":
            start = complex(*map(float, operands))
        elif operator == b"l":
            strokes.append((start, complex(*map(float, operands)), is_red))
    top_left, bottom_left, _ = strokes[0]
    third = (top_left - bottom_left).imag / 27
    spots = [((start + end) / 2 - top_left).conjugate() / third for start, end, is_red in strokes if is_red]
    thirds = [(int(spot.imag), int(spot.real)) for spot in spots]
    struck = {(9 * (y // 3) + x // 3, 3 * (y % 3) + x % 3 + 1) for y, x in thirds}
    assert struck == {(cell_index("r7c6"), 7), (cell_index("r7c9"), 7)}


def test_each_case_of_a_net_has_its_own_colour_and_line():
    puzzle = "3721.48.6..9.8..344853...12......1..7.4..13.8.2......9..6.4....24...9....578....."
    step = next(
        step for step in library.explain(puzzle, technique="multiple forcing chain") if "Case 3" in step.message
    )
    curves = [
        line for line in ET.fromstring(step._repr_svg_()).iterfind("{*}polyline") if line.get("points").count(",") == 17
    ]
    pens = {(curve.get("stroke"), curve.get("stroke-dasharray")) for curve in curves}
    assert len(pens) == len({colour for colour, _ in pens}) == len({dashes for _, dashes in pens}) > 1


def test_a_link_is_read_back():
    link = sudoku("generate", "--seed", 1, "--format", "link").stdout.strip()
    puzzle = sudoku("generate", "--seed", 1).stdout.strip()
    assert link == "https://sudokuexchange.com/play/?s=" + puzzle.replace(".", "0")
    assert objects("validate", link)[0]["puzzle"] == puzzle
    assert sudoku("validate", "puzzles/marks.txt", "--format", "link").returncode == 2
