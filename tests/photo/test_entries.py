"""A player's digits in drawn boards: told from the givens and from pencil marks, and judged as they are written."""

import cv2
import numpy as np
import pytest

import sudoku
from sudoku.grid import CELL_NAMES
from sudoku.photo.sizes import judged_by_size
from sudoku.photo.strokes import Strokes
from sudoku.photo.styles import without_odd_type
from tests.photo.drawing import (
    ALL_ENTRIES,
    BLACK,
    BLUE,
    BOLD_FONT,
    ENTRIES,
    FONT,
    RED,
    board,
    ruled_board,
    saved,
    snapshot,
    typed,
    validated,
)
from tests.samples import EMPTY, PUZZLE, SOLUTION, changed
from tests.training import boards
from tests.training.glyphs import typeset

BLANKS = [cell for cell in range(81) if PUZZLE[cell] == "."]
CLASHING = changed(ENTRIES, r1c2=1)  # beside the given 1 in r1c1


@pytest.mark.parametrize("seed", range(8))
def test_swapped_entries_never_pass_and_nothing_else_is_blamed(seed, tmp_path):
    rng = np.random.default_rng(seed)
    one = rng.choice(BLANKS)
    other = rng.choice([cell for cell in BLANKS if SOLUTION[cell] != SOLUTION[one]])
    swapped = {CELL_NAMES[one]: SOLUTION[other], CELL_NAMES[other]: SOLUTION[one]}
    image = board(PUZZLE, changed(ALL_ENTRIES, **swapped), by_hand=True, seed=seed)
    (row,) = validated(saved(snapshot(image, seed), tmp_path / "a.jpg"))
    if row["status"] == "malformed":
        assert "cannot all be read safely" in row["message"]
    else:
        assert (row["status"], set(row["wrong_cells"])) == ("wrong", set(swapped))


def in_two_weights():
    return typed(typed(ruled_board(), PUZZLE, font=BOLD_FONT), CLASHING)


def with_bold_entries():
    return typed(typed(ruled_board(), PUZZLE), CLASHING, BLUE, BOLD_FONT)


def with_tinted_givens():
    image = ruled_board()
    for cell in set(range(81)) - set(BLANKS):
        boards.fill(image, cell, (222, 222, 222), inset=2)
    return typed(typed(image, PUZZLE), CLASHING)


def with_a_red_clash():
    image = board(changed(PUZZLE, r1c1="."), changed(CLASHING, r1c2="."))
    return typed(image, changed(EMPTY, r1c1=1, r1c2=1), RED)


def with_grey_entries():
    return typed(typed(ruled_board(), PUZZLE), CLASHING, (120, 120, 120))


def photographed_in_two_weights():
    return snapshot(in_two_weights(), 2)


@pytest.mark.parametrize(
    "draw",
    [
        in_two_weights,
        with_bold_entries,
        with_tinted_givens,
        with_a_red_clash,
        with_grey_entries,
        photographed_in_two_weights,
    ],
)
def test_in_each_theme_the_entry_is_blamed_and_not_the_given(draw, tmp_path):
    (row,) = validated(saved(draw(), tmp_path / "a.png"))
    assert (row["puzzle"], row["status"], row["wrong_cells"]) == (PUZZLE, "wrong", ["r1c2"])


@pytest.mark.parametrize("is_circled", [False, True])
@pytest.mark.parametrize("name", ["a.png", "small.jpg"])
def test_a_lone_mark_in_the_middle_is_no_entry(is_circled, name, tmp_path):
    image = board(PUZZLE)
    for cell in BLANKS[::3]:
        if is_circled:
            cv2.circle(image, np.add(boards.corner_of(cell), boards.CELL // 2).tolist(), 10, (150, 200, 250), -1)
        boards.stamp(image, typeset(FONT, str(cell % 9 + 1)), cell, 0.25, BLACK)
    if name == "small.jpg":
        image = cv2.resize(image, (330, 330), interpolation=cv2.INTER_AREA)
    path = saved(image, tmp_path / name)
    (row,) = validated(path)
    assert (row["puzzle"], row["status"], sudoku.read(path).answers) == (PUZZLE, "unique", None)


def test_a_blank_with_a_digits_worth_of_ink_is_in_doubt():
    digits = np.eye(10)[[3] * 20 + [0] * 61]
    heights = np.array([0.5] * 21 + [0.2] * 60)
    strokes = Strokes(
        None, None, np.full(81, 80), heights, 0.7 * heights, np.zeros((81, 2)), heights, np.ones(81), np.zeros(81)
    )
    judged = judged_by_size(digits, np.zeros(81), strokes, is_enlarged=False)
    assert np.flatnonzero(judged.max(1) < 0.95).tolist() == [20]


@pytest.mark.parametrize("height", [0.29, 0.31, 0.33])
def test_many_small_entries_are_read_or_asked_about_and_never_dropped(height, tmp_path):
    image = typed(typed(ruled_board(), PUZZLE), CLASHING, BLUE, height=height)
    (row,) = validated(saved(image, tmp_path / "a.png"))
    assert row["status"] in ("wrong", "malformed")
    assert "r1c2" in row["message"]


@pytest.mark.parametrize("entries", [ENTRIES, ALL_ENTRIES])
def test_the_givens_may_be_the_coloured_digits(entries, tmp_path):
    (row,) = validated(saved(typed(typed(ruled_board(), PUZZLE, BLUE), entries), tmp_path / "a.png"))
    assert (row["status"], row["puzzle"], row["entries"]) == ("unique", PUZZLE, entries)


def test_entries_in_lit_rows_and_columns_stay_entries(tmp_path):
    image = ruled_board()
    for cell in (cell for cell in range(81) if cell // 9 in (0, 7) or cell % 9 == 3 or 33 <= cell <= 35):
        boards.fill(image, cell, (215, 222, 245), inset=2)
    entries = changed(ALL_ENTRIES, r1c2=1)
    (row,) = validated(saved(typed(typed(image, PUZZLE, font=BOLD_FONT), entries), tmp_path / "a.png"))
    assert (row["puzzle"], row["status"], row["wrong_cells"]) == (PUZZLE, "wrong", ["r1c2"])


def test_givens_that_turn_white_in_the_cursors_light_stay_givens(tmp_path):
    image, lit = ruled_board(), [cell // 9 in (3, 4) or cell % 9 == 1 for cell in range(81)]
    for cell in np.flatnonzero(lit):
        boards.fill(image, cell, (120, 120, 120), inset=2)
    for colour, is_lit in ((BLACK, False), ((255, 255, 255), True)):
        typed(image, "".join(digit if lit[cell] == is_lit else "." for cell, digit in enumerate(PUZZLE)), colour)
    (row,) = validated(saved(image, tmp_path / "a.png"))
    assert (row["puzzle"], row["status"], sudoku.read(tmp_path / "a.png").answers) == (PUZZLE, "unique", None)


def measured(heights, tallest, others=0):
    ink, widths = np.zeros((81, 3)), np.full(81, 0.3)
    return Strokes(ink + 100, ink, np.full(81, 80), heights, widths, np.zeros((81, 2)), tallest, np.ones(81), others)


def test_pencil_marks_above_each_other_are_no_digit():
    digits, heights = np.eye(10)[[3] * 20 + [5] + [0] * 60], np.array([0.41] * 20 + [0.53] + [0] * 60)
    strokes = measured(heights, np.where(heights > 0.5, 0.23, heights))
    assert judged_by_size(digits, np.zeros(81), strokes, is_enlarged=False)[20, 0] == 1


@pytest.mark.parametrize(("sevens", "is_written"), [([0.5, 0.5, 0.51], False), ([0.5, 0.62, 0.41], True)])
def test_a_fonts_odd_seven_is_print_and_a_players_seven_is_not(sevens, is_written):
    read, heights = np.array([7] * 3 + [3] * 20 + [0] * 58), np.array(sevens + [0.5] * 20 + [0] * 58)
    hand = without_odd_type(read, (read == 7) * 0.99, measured(heights, heights))
    assert (hand[:3] > 0.5).tolist() == [is_written] * 3
