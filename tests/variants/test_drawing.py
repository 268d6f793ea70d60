"""Every rule reaches the picture, as a mark or in words."""

import io
import re
from random import Random

import pytest
from PIL import Image

import sudoku
from sudoku.grid import CELL_NAMES
from sudoku.variants.formats.text import read_rules
from sudoku.variants.kinds import KINDS, combined
from sudoku.variants.looks import Mark
from sudoku.writing.pictures.figures import MARGIN, SIDE, grid_figure
from sudoku.writing.pictures.marks import PAINTERS, overlay_of
from sudoku.writing.pictures.outlines import outline
from sudoku.writing.pictures.pages import checked_text
from sudoku.writing.pictures.png import PIXELS_PER_POINT, write_png
from sudoku.writing.pictures.shapes import BLACK, Disc, Label, Patch, Stroke
from sudoku.writing.pictures.svg import as_svg
from tests import command
from tests.variants.examples import example_of
from tests.variants.making import BOX_MAP, random_rule

EMPTY = bytes(81)


def overlay(text):
    return overlay_of(read_rules(text), EMPTY)


def shapes(text, kind):
    drawn = overlay(text)
    return [shape for shape in (*drawn.ground, *drawn.under, *drawn.over) if isinstance(shape, kind)]


def labels(text):
    """Each label, by the row and column that it stands in. Those outside the grid are 0 and 10."""
    return {(int(label.at[1] + 1), int(label.at[0] + 1), label.text) for label in shapes(text, Label)}


def cells_stated(drawn):
    return set(re.findall(r"r\dc\d", " ".join(drawn.sentences)))


def test_each_mark_has_one_painter():
    assert sorted(mark.name for _, marks in PAINTERS for mark in marks) == sorted(mark.name for mark in Mark)


@pytest.mark.parametrize("name", KINDS)
def test_every_kind_is_drawn_or_stated_with_its_cells(name):
    rule, look = example_of(name), KINDS[name].look
    drawn = overlay_of([rule], EMPTY)
    (sentence,) = drawn.sentences
    assert re.fullmatch(r"[A-Z][^{}]*: [^{}]{10,}\.", sentence)
    assert all(checked_text(word) for word in sentence.split())  # the font has its signs
    if look.mark:
        assert drawn.ground or drawn.under or drawn.over or drawn.regions != overlay("").regions
        assert not cells_stated(drawn)
    else:
        assert cells_stated(drawn) == {CELL_NAMES[cell] for cell in rule.cells}
        assert drawn.names_cells == bool(rule.cells)


@pytest.mark.parametrize("name", KINDS)
def test_rules_that_differ_never_look_alike(name):
    """They may only where the order of their cells or numbers is all that differs."""
    chance, seen = Random(name), {}
    for _ in range(25):
        rule = random_rule(KINDS[name], chance)
        content = set(rule.numbers), set(rule.cells)
        assert seen.setdefault(repr(overlay_of([rule], EMPTY)), content) == content


def test_no_rule_is_lost_in_a_crowd():
    chance = Random(1)
    kinds = [name for name in KINDS if name not in ("regions", "no-boxes", "diagonal")]
    for _ in range(10):
        rules = combined(example_of(name) for name in chance.sample(kinds, 20))
        whole = overlay_of(rules, EMPTY)
        for rule in rules:
            assert overlay_of([other for other in rules if other != rule], EMPTY) != whole


def test_an_outline_turns_at_outer_and_inner_corners():
    corners = [(0.25, 0.25), (1.75, 0.25), (1.75, 0.75), (0.75, 0.75), (0.75, 1.75), (0.25, 1.75)]
    assert set(outline([0, 1, 9], inset=0.25)) == set(zip(corners, corners[1:] + corners[:1], strict=True))
    assert len(outline([8, 9])) == 8  # the end of a row does not touch the start of the next


def test_a_cage_is_dashed_and_has_its_total_in_its_first_cell():
    assert labels("@cage 15 r2c1 r2c2 r1c2 @cage r5c5 r5c6") == {(1, 2, "15")}
    assert [bool(side.pen.dashes) for side in shapes("@cage 15 r2c1 r2c2 r1c2", Stroke)] == [True] * 6


def test_cages_that_overlap_differ_without_colour_and_keep_their_totals_apart():
    text = "@cage 10 r1c1 r1c2 @cage 20 r1c1 r1c2 r1c3"
    assert labels(text) == {(1, 1, "10"), (1, 2, "20")}
    assert len({round(side.pen.dashes[0] / side.pen.dashes[1], 2) for side in shapes(text, Stroke)}) == 2
    assert "r1c1 + r1c2 + r1c3 = 20" in overlay(text).sentences[-1]


def test_a_cage_or_a_region_in_pieces_is_tied_together_by_a_letter():
    assert labels("@cage 7 r1c1 r5c5") == {(1, 1, "7"), (1, 1, "A"), (5, 5, "A")}
    swapped = "i" + BOX_MAP[1:80] + "a"
    assert {(1, 1, "A"), (8, 8, "A"), (9, 9, "B"), (2, 2, "B")} < labels(f"@regions {swapped}")


def test_outside_clues_stand_at_their_own_ends():
    text = "@sandwich 0 r3 @x-sum 12 r3c9-r3c1 @skyscraper 4 r9c2-r1c2 @little-killer 20 r1c3-r3c1"
    assert labels(text) == {(3, 0, "0"), (3, 10, "12"), (10, 2, "4"), (0, 4, "20")}
    assert labels("@sandwich 5 c4 @little-killer 20 r1c3-r3c1") == {(0, 4, "5"), (4, 0, "20")}


def test_dots_signs_and_bulbs_stand_where_they_bind():
    (dot,) = shapes("@black-dot r2c2 r2c3", Disc)
    assert (dot.centre, dot.colour) == ((2, 1.5), BLACK)
    assert {disc.centre for disc in shapes("@thermo r3c3 r2c2 r1c1", Disc)} == {(2.5, 2.5)}
    (sign,) = shapes("@greater r1c2 r1c1", Stroke)
    assert sign.points[1][0] < 1 < sign.points[0][0]  # it points at r1c1
    (sign,) = shapes("@maximum r1c1 r2c1 r3c1 r4c1 r5c1 r6c1 r7c1 r8c1 r9c1", Stroke)[:1]
    assert sign.points[1][0] > sign.points[0][0]  # it points out of the first column


def test_windows_are_shaded():
    inside = (1, 2, 3, 5, 6, 7)
    assert {patch.corner for patch in shapes("@windoku", Patch)} == {(x, y) for x in inside for y in inside}


def test_lines_that_mean_different_things_are_told_apart_in_grey():
    text = "@renban r1c1 r1c2 @whisper r2c1 r2c2 @whisper 4 r3c1 r3c2"
    assert labels(text) == {(1, 1, "a"), (2, 1, "b"), (3, 1, "c")}
    assert re.search(r"marked c\).* by 4 or more", overlay(text).sentences[2])
    assert not labels("@renban r1c1 r1c2 @renban r2c1 r2c2")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("@white-dot r1c1 r5c5", "White dot at r1c1, r5c5: the two digits differ by 1."),
        ("@thermo r1c1 r1c3", "Thermometer: r1c1 < r1c3."),
        ("@x r1c9 r2c1", "X mark at r1c9, r2c1: the two digits total 10."),
        ("@quadruple 1 2 r1c1 r9c9", "Quadruple at r1c1, r9c9: the cells include 1, 2."),
        ("@clone r1c1 r1c2 r5c6 r5c5", "Clone: r1c1 = r5c6, r1c2 = r5c5."),
        ("@arrow 2 r1c2 r1c1 r2c1 r3c1", "Arrow: r2c1 + r3c1 = the number whose digits are r1c2, r1c1."),
        ("@weighted-sum 0 2 -1 r1c1 r1c2", "Weighted sum: 2 \N{MULTIPLICATION SIGN} r1c1 - r1c2 = 0."),
        ("@equal-sums 1 2 r1c1 r5c5 r5c6", "Equal sum: r1c1 = r5c5 + r5c6."),
    ],
)
def test_a_rule_whose_mark_would_mislead_is_stated_instead(text, words):
    drawn = overlay(text)
    assert (drawn.sentences, [*drawn.ground, *drawn.under, *drawn.over], drawn.names_cells) == ([words], [], True)


@pytest.mark.parametrize(
    ("text", "is_stated"),
    [
        ("@renban r1c1-r1c3 @renban r1c3-r1c5", True),
        ("@renban r1c1-r1c3 @whisper r1c1-r1c3", True),
        ("@palindrome r1c1 r1c2 r2c2 r1c1", True),
        ("@arrow r1c1-r1c4 @arrow r1c3-r3c3", True),
        ("@thermo r1c1-r1c3 @arrow r1c1-r3c1", True),
        ("@thermo r1c1 r1c2 r1c3 @thermo r1c1 r1c2 r2c3", False),
        ("@arrow r1c1-r1c3 @arrow r1c1-r3c1", False),
        ("@between r1c1-r1c3 @between r1c3-r3c3", False),
    ],
)
def test_lines_that_could_be_misread_are_also_stated(text, is_stated):
    assert bool(cells_stated(overlay(text))) == is_stated


def test_a_png_shows_the_marks():
    file = io.BytesIO()
    write_png(file, grid_figure(EMPTY, EMPTY, rules=read_rules("@thermo r1c1 r1c2 @lockout r3c1-r3c3 @even r5c5")))
    picture = Image.open(file).convert("L")
    middles = [(PIXELS_PER_POINT * (MARGIN + SIDE / 9 * (place + 0.5))) for place in range(9)]
    inked = {CELL_NAMES[cell] for cell in range(81) if picture.getpixel((middles[cell % 9], middles[cell // 9])) < 230}
    assert inked == {"r1c1", "r1c2", "r3c2", "r5c5"}


@pytest.mark.parametrize("name", ["solve", "print"])
def test_commands_draw_a_variant(name, tmp_path):
    assert command.sudoku(name, "puzzles/killer.txt", "-o", tmp_path / "a.svg").returncode == 0
    svg = (tmp_path / "a.svg").read_text()
    assert ("stroke-dasharray" in svg, "Cages: no digit repeats" in svg) == (True, True)


def test_a_notebook_draws_a_variant():
    svg = sudoku.solve("@anti-knight @cage 15 r1c1 r1c2")._repr_svg_()
    assert all(part in svg for part in ("stroke-dasharray", ">15<", "Anti-knight: cells"))


def test_a_clue_outside_the_grid_is_inside_the_picture():
    figure = grid_figure(EMPTY, EMPTY, rules=read_rules("@sandwich 5 r1 @x-sum 9 r1 @x-sum 9 r1c9-r1c1 @sum 3 r1c1"))
    assert all(0 < shape.at[0] < figure.width for shape in figure.shapes if isinstance(shape, Label))
    assert ">r9<" in as_svg(figure)


@pytest.mark.parametrize(
    "text", ["@whisper r1c1 r1c2 @arrow 2 r1c1 r1c2 r2c2 r3c2", "@cage 4 r2c2 @quadruple 4 r1c1 r1c2 r2c1 r2c2"]
)
def test_a_mark_that_another_covers_is_also_stated_with_its_cells(text):
    assert overlay(text).names_cells


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("@v r8c3 r9c3 @greater r5c9 r6c9", "r5c9"),
        ("@odd r1c9 @thermo r1c9 r1c8 r1c7", "r1c9"),
        ("@arrow 2 r1c1 r1c2 r2c2 r3c2", "digits are r1c1"),
    ],
)
def test_a_mark_that_could_pass_for_another_is_also_stated(text, cells):
    assert cells in " ".join(overlay(text).sentences)
