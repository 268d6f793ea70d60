"""Other programs' links, IDs and files."""

import json
import random
import re

import pytest

import sudoku
from tests import command
from tests.reading.helpers import lines, nested, pairs, puzzles, records
from tests.samples import OTHER, OTHER_SOLUTION, PUZZLE, SOLUTION, changed, shuffled

ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx"


def short_link(puzzle):
    groups = re.findall(r"\d0{0,5}", puzzle.replace(".", "0"))
    short = "".join(ALPHABET[10 * (len(group) - 1) + int(group[0])] for group in groups)
    return f"https://sudokuexchange.com/play/?s={short}"


def test_a_short_link_has_a_character_for_each_digit_and_the_blanks_after_it():
    link = "https://sudokuexchange.com/play/?s=1BLVfp" + "o" * 10
    assert puzzles(link) == ["11.1..1...1....1....." + "." * 60]


@pytest.mark.parametrize("form", ["{}", "{}&d=3", "Try [this]({}), it is hard.", "17,{}", '{{"url": "{}"}}', "See {}."])
def test_short_links_are_read_wherever_they_stand(form):
    rng = random.Random(1)
    grids = [shuffled(PUZZLE, rng) for _ in range(60)]
    assert puzzles(lines(form.format(short_link(grid)) for grid in grids)) == grids


def test_a_short_link_among_plain_lines_is_not_passed_over_for_its_solution():
    text = lines([f"{OTHER} {OTHER_SOLUTION} # a"] * 40, f"{short_link(PUZZLE)} {SOLUTION}")
    assert pairs(text)[-1] == (PUZZLE, SOLUTION)


@pytest.mark.parametrize("cut", [1, 10, 20])
def test_a_short_link_that_is_cut_short_is_malformed(cut):
    assert puzzles(lines(OTHER, short_link(PUZZLE)[:-cut])) == [OTHER, "malformed"]


def test_a_short_link_is_an_argument():
    assert command.sudoku("solve", short_link(PUZZLE).replace("?", "?d=1&")).stdout == SOLUTION + "\n"


@pytest.mark.parametrize("name", ["solve", "batch"])
@pytest.mark.parametrize("link", ["https://sudoku.example/easy/12", "www.sudoku.example"])
def test_a_link_with_no_puzzle_in_it_is_not_called_a_missing_file(name, link):
    done = command.sudoku(name, link)
    assert (done.returncode, "nothing is fetched" in done.stderr, "such file" in done.stderr) == (2, True, False)
    for function in (sudoku.solve, sudoku.read):
        with pytest.raises(sudoku.PuzzleError, match="nothing is fetched"):
            function(link)


@pytest.mark.parametrize("kind", ["3x3", "3x3db", "3x3r2du"])
def test_a_seed_of_solo_is_named_as_one(kind):
    (record,) = records(f"{kind}#123456789012345")
    assert ("a random seed" in record.puzzle, "variant" in record.puzzle) == (True, False)


def ipuz(**members):
    return json.dumps({"version": "http://ipuz.org/v2", "kind": ["http://ipuz.org/sudoku#1"], **members}, indent=1)


def test_an_ipuz_cell_may_be_an_object():
    some = nested(PUZZLE)
    some[0][:2] = {"given": 1, "style": {"color": "FF0000"}}, {"style": {"highlight": True}}
    every = [[{"given": str(cell)} for cell in row] for row in nested(PUZZLE)]
    solution = [[{"value": cell} for cell in row] for row in nested(changed(SOLUTION, r1c2=3))]
    assert pairs(ipuz(puzzle=some)) == [(PUZZLE, None)]
    assert pairs(ipuz(puzzle=every, solution=solution)) == [(PUZZLE, changed(SOLUTION, r1c2=3))]


@pytest.mark.parametrize("cell", [{"style": {"lessthan": "R"}}, {"value": 7, "given": False}])
def test_a_cell_that_says_more_than_its_digit_is_not_guessed_at(cell):
    grid = nested(PUZZLE)
    grid[0][1] = cell
    assert puzzles(ipuz(puzzle=grid)) == ["malformed"]
