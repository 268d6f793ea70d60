"""What the commands do about a picture's doubtful cells, on a terminal and off it, and how one grid is picked."""

import json
import re

import pytest

import sudoku as library
from sudoku.grid import CELL_NAMES
from tests.command import objects, on_terminal, sudoku
from tests.photo.drawing import BLUE, ENTRIES, FONT, blur, board, on_page, saved
from tests.reading.helpers import lines
from tests.samples import OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed
from tests.training import boards
from tests.training.glyphs import typeset


@pytest.fixture
def smudged(tmp_path):
    """Every third given is blurred past reading."""
    image = board(PUZZLE)
    for cell in [cell for cell in range(81) if PUZZLE[cell] != "."][::3]:
        blur(image, cell, 6)
    return saved(image, tmp_path / "a.png")


@pytest.fixture
def overwritten(tmp_path):
    """In r1c2, where a 7 belongs, a 3 and a 4 stand on top of each other."""
    image = board(PUZZLE, changed(ENTRIES, r1c2=3))
    boards.stamp(image, typeset(FONT, "4"), 1, 0.55, BLUE)
    return saved(image, tmp_path / "a.png")


def last_object(shown):
    return json.loads(shown.splitlines()[-1])


def test_unread_givens_are_malformed_or_are_asked_about(smudged):
    done = sudoku("solve", smudged, "--format", "json")
    row = json.loads(done.stdout)
    assert (done.returncode, row["status"], row["solution"]) == (2, "malformed", None)
    answers = [PUZZLE[CELL_NAMES.index(name)] + "\n" for name in re.findall(r"r\dc\d", row["message"])]
    assert last_object(on_terminal("solve", smudged, "--format", "json", typed=answers))["solution"] == SOLUTION


def test_an_unread_entry_holds_up_only_what_uses_entries(overwritten):
    for arguments in (
        ["validate", overwritten],
        ["explain", overwritten],
        ["validate", PUZZLE, "--answer", overwritten],
    ):
        done = sudoku(*arguments)
        assert (done.returncode, "check r1c2 in this reading" in done.stdout + done.stderr) == (2, True)
    assert sudoku("solve", overwritten).stdout == SOLUTION + "\n"
    assert "r1c2 [" not in on_terminal("solve", overwritten, typed=["7\n"])
    assert (library.read(overwritten).answers == 255).all()


@pytest.mark.parametrize(
    ("typed", "status"), [(["77\n", "7\n"], "unique"), (["4\n"], "wrong"), (["\x04"], "malformed")], ids=str
)
def test_a_terminal_asks_about_an_unread_entry(overwritten, typed, status):
    shown = on_terminal("validate", overwritten, "--format", "json", typed=typed)
    (row,) = [json.loads(line) for line in shown.splitlines() if line.startswith("{")]
    assert row["status"] == status


def test_a_terminal_shows_the_reading_as_a_grid(overwritten):
    shown = on_terminal("solve", overwritten, "--format", "line", env={"NO_COLOR": "1"})
    first_row = next(line for line in shown.splitlines() if line.startswith("r1 "))
    assert (first_row[:8], first_row[9:23], PUZZLE in shown) == ("r1 │[1](", ")[4]│ . [5] 3 ", False)


def test_a_pdf_of_several_pages_shows_progress(tmp_path):
    sudoku("print", PUZZLE, "-o", tmp_path / "a.pdf")
    assert "reading page 2 of 2" in on_terminal("solve", tmp_path / "a.pdf")
    assert "reading page" not in on_terminal("batch", tmp_path / "a.pdf", "-q")


def test_pick_takes_one_grid_of_a_picture_or_one_record_of_a_file(tmp_path):
    picture = saved(on_page((board(OTHER), 50, 900, 600), (board(PUZZLE), 50, 100, 700)), tmp_path / "a.png")
    (text := tmp_path / "a.txt").write_text(lines([PUZZLE, OTHER]))
    for path in (picture, text):
        assert "--pick N" in sudoku("solve", path).stderr
        done = sudoku("solve", path, "--pick", 2)
        assert (done.stdout, PUZZLE in done.stderr) == (OTHER_SOLUTION + "\n", False)
    assert objects("explain", text, "--pick", 2, "--moves", 1)[0]["grid"] == OTHER
    done = sudoku("solve", text, "--pick", 3)
    assert (done.returncode, "holds 2 puzzles" in done.stderr) == (2, True)


def test_a_file_in_place_of_the_command_suggests_solve():
    done = sudoku("puzzles/boxed.txt")
    assert (done.returncode, "`sudoku solve puzzles/boxed.txt`" in done.stderr) == (2, True)
