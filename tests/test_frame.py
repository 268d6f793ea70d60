"""The frame of a terminal's grid."""

import pytest

from sudoku.variants.rule import Rule
from sudoku.writing.boxed import framed
from sudoku.writing.frame import Frame

TEXTS = [f"{cell:^3}" for cell in range(81)]
CAGES = (Rule("cage", (12,), (0, 1)), Rule("cage", (7,), (2, 3, 11)))
REGIONS = Rule(
    "regions", tuple(map(int, "000111222000111222003114222033144555333444555336447555366477888666777888666777888"))
)


@pytest.mark.parametrize("with_labels", [False, True])
def test_plain_boxes_look_as_in_every_other_grid(with_labels):
    assert Frame(with_labels=with_labels).draw(TEXTS) == framed(TEXTS, [3] * 9, with_labels)


def test_a_killer_shows_its_totals_its_cages_and_its_boxes():
    lines = Frame.of_rules(CAGES).draw([" . "] * 81).splitlines()
    assert [line[:17] for line in lines[:5]] == [
        "┏12━━━━━┯7━━━━━━┯",
        "┃ .   . │ . ┊ . │",
        "┠───────┤   ┎───┘",
        "┃ .   . │ . ┃ .  ",
        "┃       └───┚    ",
    ]


def test_a_jigsaw_has_walls_around_its_regions_and_no_boxes():
    lines = Frame.of_rules([REGIONS]).draw([" . "] * 81).splitlines()
    assert [line[:17] for line in lines[4:6]] == ["│       ┌───┤    ", "│ .   . │ . │ .  "]


@pytest.mark.parametrize("rules", [(), CAGES, (REGIONS,)], ids=["boxes", "cages", "regions"])
def test_each_text_stands_at_its_place_and_wide_cells_fit_eighty_columns(rules):
    widths = [7] * 8 + [5]
    frame = Frame.of_rules(rules, widths, height=2, with_labels=True)
    texts = ["\n".join(f"{line}{cell}".ljust(widths[cell % 9]) for line in "ab") for cell in range(81)]
    lines = frame.draw(texts).splitlines()
    assert max(map(len, lines)) <= 80
    for cell in range(81):
        line, column = frame.place(cell)
        assert [lines[line + down][column:].split()[0] for down in (0, 1)] == [f"a{cell}", f"b{cell}"]
