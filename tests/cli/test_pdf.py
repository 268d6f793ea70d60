"""Booklets and pictures of steps, read back from the PDF."""

import re
from itertools import combinations

import pytest
from pypdf import PdfReader

from sudoku.grid import CELL_NAMES
from tests import reference
from tests.command import objects, sudoku
from tests.reading.helpers import lines
from tests.samples import MULTIPLE, PUZZLE, SOLUTION, samples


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


def printed(tmp_path, *arguments, puzzles=()):
    done = sudoku("print", "-o", tmp_path / "book.pdf", *arguments, stdin=lines(puzzles))
    assert done.returncode == 0, done.stderr
    return PdfReader(tmp_path / "book.pdf").pages


def numbers_on(page):
    return [int(number) for number in re.findall(r"Puzzle (\d+)", page.extract_text())]


def margins_of(page):
    """Left and right, as far as the grids' lines show."""
    places = [float(operands[0]) for operands, operator in page.get_contents().operations if operator in (b"m", b"l")]
    return min(places), float(page.mediabox.width) - max(places)


@pytest.mark.parametrize(
    ("paper", "size", "inner", "outer"),
    [("a5", (420, 595), 54, 36), ("6x9", (432, 648), 54, 36), ("legal", (612, 1008), 42, 42)],
)
def test_a_book_has_its_wider_margin_at_the_spine(paper, size, inner, outer, tmp_path):
    pages = printed(tmp_path, "--paper", paper, "--per-page", 1, "--no-answers", puzzles=samples("easy")[:3])
    assert (round(pages[0].mediabox.width), round(pages[0].mediabox.height)) == size
    expected = [(inner, outer), (outer, inner), (inner, outer)]
    assert [margins_of(page) for page in pages] == [pytest.approx(pair, abs=2.5) for pair in expected]
    assert all(f"Page {number}" in page.extract_text() for number, page in enumerate(pages, 1))


@pytest.mark.parametrize(
    ("grades", "numbers"),
    [
        ("eeeeehh", [[1, 2, 3, 4], [5], [6, 7]]),
        ("eehhee", [[1, 2], [3, 4], [5, 6]]),
        ("eehehh", [[1, 2, 3, 4], [5, 6]]),
        ("eh", [[1, 2]]),
    ],
)
def test_each_run_of_a_grade_starts_a_page_unless_the_grades_are_mixed(grades, numbers, tmp_path):
    puzzles = [samples("easy" if grade == "e" else "hard")[place] for place, grade in enumerate(grades)]
    assert [numbers_on(page) for page in printed(tmp_path, "--no-answers", puzzles=puzzles)] == numbers


def test_a_title_may_have_any_latin_letter_in_fonts_that_are_embedded(tmp_path):
    title = "Łódź, Tiếng Việt, Țară și İnegöl, Ærø, Győr, Ɗanƙo"
    for page in printed(tmp_path, PUZZLE, "--title", title):
        assert title in page.extract_text()
        assert all(
            "/FontFile2" in font.get_object()["/FontDescriptor"] for font in page["/Resources"]["/Font"].values()
        )


def test_rules_are_added_stated_and_kept_in_the_answer(tmp_path):
    (variant,) = objects("solve", "puzzles/diagonal.txt")
    givens = variant["puzzle"][:81]
    assert sudoku("print", givens, "-o", tmp_path / "book.pdf").returncode == 3
    puzzle, answer = printed(tmp_path, givens, "--rules", "diagonal")
    assert "Both diagonals: no digit repeats" in puzzle.extract_text()
    assert grids_on(answer) == [(variant["solution"], givens)]


def test_a_variant_gets_the_room_that_its_marks_and_words_need(tmp_path):
    killers = ["puzzles/killer.txt"] * 6
    pages = printed(tmp_path, *killers, "--paper", "a5", "--per-page", 6, "--no-answers")
    assert [numbers_on(page) for page in pages] == [[1, 2], [3, 4], [5, 6]]
    pairs = list(combinations(range(25), 2))
    sums = [f"{CELL_NAMES[a]} + {CELL_NAMES[b]} = {int(SOLUTION[a]) + int(SOLUTION[b])}" for a, b in pairs]
    rules = [f"@sum {int(SOLUTION[a]) + int(SOLUTION[b])} {CELL_NAMES[a]} {CELL_NAMES[b]}" for a, b in pairs]
    pages = printed(tmp_path, " ".join([PUZZLE, *rules]), "--paper", "a5", "--no-answers")
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert len(pages) > 1
    assert re.sub(r"Sudoku Page \d The rules of puzzle 1, continued: ", "", text).endswith("; ".join(sums) + ".")
