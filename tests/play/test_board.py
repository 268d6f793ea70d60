"""The drawn board, read back cell by cell."""

import random
import re

import pytest
from rich.console import Console
from rich.text import Text

from sudoku.masks import digits_of
from sudoku.play import looks
from sudoku.play.board import View, draw_board
from sudoku.play.cells import PencilMark, draw_marks
from sudoku.play.game import Game, shown_candidates, shown_notes
from sudoku.play.layout import LAYOUTS, Layout, layout_for
from tests.play.player import START


def drawn(state, layout, lit_digit=0, faults=()):
    """For each cell, its characters with their styles."""
    view = View(state, shown_candidates(state), shown_notes(state), (), lit_digit, faults)
    lines, console = draw_board(view, layout, has_colour=True).split(), Console()
    assert (len(lines), {len(line) for line in lines}) == (layout.top_of(9), {layout.left_of(9)})
    return [
        [
            (line.plain[x], line.get_style_at_offset(console, x))
            for line in lines[layout.top_of(cell // 9) :][: layout.height]
            for x in range(layout.left_of(cell % 9), layout.left_of(cell % 9) + layout.width)
        ]
        for cell in range(81)
    ]


def digits_meant(text):
    written = [int(character) for character in text if character.isdigit()]
    if looks.RUN in text:
        return list(range(written[0], written[1] + 1))
    return [digit for digit in range(1, 10) if digit not in written] if looks.ALL_BUT in text else written


@pytest.fixture
def state():
    game = Game(START)
    game.fill_candidates()
    return game.state


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_no_candidate_is_hidden_in_silence_and_each_has_a_fixed_place_where_that_fits(state, layout):
    places = set()
    for mask, cell in zip(shown_candidates(state), drawn(state, layout), strict=True):
        text = "".join(character for character, _ in cell)
        if mask and looks.MORE not in text:
            assert digits_meant(text) == digits_of(mask)
            places |= {(digit, text.find(str(digit))) for digit in digits_of(mask)}
        assert layout.height == 1 or looks.MORE not in text
    assert layout.height == 1 or len(places) == 9


@pytest.mark.parametrize("layout", LAYOUTS, ids=str)
def test_a_crowded_cell_in_a_step_shows_every_mark_or_says_that_it_does_not(layout):
    for count in range(1, 10):
        marks = [PencilMark(digit, ["", "+", "~", "-"][digit % 4], "") for digit in range(1, count + 1)]
        lines = draw_marks(marks, Text("^A"), layout)
        text = "".join(line.plain for line in lines)
        assert {len(line) for line in lines} == {layout.width}
        assert {"^", "A"} <= set(text) or (layout.height == 2 and count > 6)
        assert sum(map(str.isdigit, text)) == count or looks.MORE in text or text == "-37^A"


def test_one_line_shows_all_that_a_step_removes_if_that_fits():
    marks = [PencilMark(digit, "-" if digit in (1, 7, 8, 9) else "*", "") for digit in range(1, 10)]
    assert draw_marks(marks, Text(), Layout(5, 1, True))[0].plain == "-1789"


@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout.height > 1], ids=str)
def test_no_sign_moves_a_candidate_or_stands_before_the_wrong_one(layout):
    def spelled(marks):
        return "|".join(line.plain for line in draw_marks(marks, Text(), layout))

    rng = random.Random(1)
    for mask in range(1, 512):
        marks = [PencilMark(digit, rng.choice(["", "", "+", "-"]), "") for digit in digits_of(mask)]
        text, unsigned = spelled(marks), spelled([mark._replace(sign="") for mark in marks])
        assert re.sub(r"\D", " ", text) == re.sub(r"\D", " ", unsigned)
        assert set(re.findall(r"[-+]\d", text)) <= {f"{mark.sign}{mark.digit}" for mark in marks}
        assert ("-" in text) == any(mark.sign == "-" for mark in marks)


def test_one_line_of_five_tells_any_candidates_in_full():
    for mask in range(1, 512):
        (line,) = draw_marks([PencilMark(digit, "", "") for digit in digits_of(mask)], Text(), Layout(5, 1, True))
        assert digits_meant(line.plain) == digits_of(mask)


def test_the_usual_windows_give_candidates_fixed_places():
    assert [layout_for(*size).height for size in [(80, 24), (80, 23), (80, 22), (98, 32)]] == [2, 2, 1, 3]


@pytest.mark.parametrize("layout", LAYOUTS[:4], ids=str)
def test_a_lit_digit_is_lit_everywhere_and_a_flagged_mark_is_not_dim(state, layout):
    cells = drawn(state, layout, lit_digit=4, faults={1})
    digits = [(character, style) for cell in cells for character, style in cell if character.isdigit()]
    assert all((character == "4") == bool(style.bgcolor) for character, style in digits)
    flagged = [style for character, style in cells[1] if character in "123456789!"]
    assert len(flagged) > 2
    assert all(style.color.name == "red" and not style.dim for style in flagged)
