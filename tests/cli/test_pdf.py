"""Booklets and pictures of steps, read back from the PDF."""

import pytest
from pypdf import PdfReader

from tests import reference
from tests.command import objects, sudoku
from tests.reading.helpers import lines
from tests.samples import MULTIPLE, PUZZLE, samples


def grids_on(page):
    """Each grid as (all its digits, its bold ones), told by where they stand between the lines drawn."""
    frames, digits, state = [], [], {}
    fonts = page["/Resources"]["/Font"]
    starts = []
    for operands, operator in page.get_contents().operations:
        if operator in (b"m", b"Tm", b"Tf"):
            state[operator] = operands
        elif operator == b"l":
            starts.append((*map(float, state[b"m"]), *map(float, operands)))
        elif operator == b"Tj" and len(text := operands[0].original_bytes.decode()) == 1:
            digits.append((*map(float, state[b"Tm"][4:]), text, "Bold" in fonts[state[b"Tf"][0]]["/BaseFont"]))
    for left, top, _, bottom in starts[::20]:  # a grid is twenty lines, of which the first is its left side
        size, shown, bold = (top - bottom) / 9, ["."] * 81, ["."] * 81
        for x, y, digit, is_bold in digits:
            if left < x < left + 9 * size and bottom < y < top:
                cell = 9 * int((top - y) / size) + int((x - left) / size)
                shown[cell], bold[cell] = digit, digit if is_bold else "."
        frames.append(("".join(shown), "".join(bold)))
    return frames


@pytest.mark.parametrize(
    ("per_page", "paper", "width"), [(1, "a4", 595), (2, "letter", 612), (4, "A4", 595), (6, "letter", 612)]
)
def test_a_booklet_holds_the_puzzles_and_then_their_solutions(per_page, paper, width, tmp_path):
    puzzles, path = samples("easy")[:12] + samples("hard")[:1], tmp_path / "book.pdf"
    assert sudoku("print", "-o", path, "--per-page", per_page, "--paper", paper, stdin=lines(puzzles)).returncode == 0
    pages = PdfReader(path).pages
    answers = [(reference.solutions(puzzle, 1)[0], puzzle) for puzzle in puzzles]
    assert [grid for page in pages for grid in grids_on(page)] == [(puzzle, puzzle) for puzzle in puzzles] + answers
    assert (len(grids_on(pages[0])), round(pages[0].mediabox.width)) == (per_page, width)
    last = pages[12 // per_page].extract_text()
    assert all(words in last for words in ("Puzzle 13", "hard", f"Page {12 // per_page + 1}"))


def test_a_title_prints_as_typed_and_answers_can_be_left_out(tmp_path):
    sudoku("print", PUZZLE, "-o", tmp_path / "a.pdf", "--title", "Été für Noe\u0308l", "--no-answers")
    (page,) = PdfReader(tmp_path / "a.pdf").pages
    assert "Été für Noël" in page.extract_text()


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["print", PUZZLE, "--title", "数独"], 2, "the font cannot show"),
        (["print", PUZZLE, MULTIPLE], 3, "only proper puzzles"),
        (["print", PUZZLE, PUZZLE[1:]], 2, "found 80"),
        (["explain", MULTIPLE], 3, ""),
        (["generate"], 2, "use `sudoku print`"),
        (["batch", "puzzles/easy.txt"], 2, "use `sudoku print`"),
    ],
)
def test_nothing_is_written_on_a_fault(arguments, code, cause, tmp_path):
    done = sudoku(*arguments, "-o", tmp_path / "a.pdf")
    assert (done.returncode, cause in done.stderr, list(tmp_path.iterdir())) == (code, True, [])


def test_each_step_has_its_sentence_and_a_run_of_singles_shares_a_picture(tmp_path):
    puzzle = samples("expert")[0]
    assert sudoku("explain", puzzle, "-o", tmp_path / "steps.pdf").returncode == 0
    pages, steps = PdfReader(tmp_path / "steps.pdf").pages, objects("explain", puzzle)
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    patterns = [step for step in steps if "single" not in step["technique"]]
    assert patterns
    assert all(f"Step {step['step']}. {step['message']}" in text for step in patterns)
    assert all(f"{step['placed']['cell']} is {step['placed']['digit']}" in text for step in steps if step["placed"])
    assert 2 * len(pages) <= 2 * len(patterns) + 2
