"""A link holds exactly its puzzle's rules, or is refused with the name of the rule that it cannot hold."""

import json
from random import Random
from urllib.parse import unquote

import pytest

from sudoku.grid import BOXES, PuzzleError, cells_from_string
from sudoku.variants.formats import lzstring, read_variant
from sudoku.variants.formats.sudokupad import sudokupad_link
from sudoku.variants.formats.text import read_rules
from sudoku.variants.kinds import KINDS
from tests import command
from tests.samples import PUZZLE
from tests.variants import making
from tests.variants.examples import example_of, meaning

GIVENS = cells_from_string(PUZZLE)
ADDRESS = "https://sudokupad.app/fpuzzles"
NO_KEY = {"drawings", "sum", "weighted-sum", "equal-sums", "same-digits", "greater", "pairs", "all-pairs"}
# The keys that SudokuPad draws by itself.
DRAWN_KEYS = {"killercage", "extraregion", "clone", "quadruple", "odd", "even", "maximum", "minimum", "difference"}
DRAWN_KEYS |= {"ratio", "xv", "littlekillersum", "sandwichsum", "thermometer", "arrow", "palindrome", "betweenline"}


def document(rules):
    return json.loads(lzstring.decompress(unquote(sudokupad_link(GIVENS, rules).removeprefix(ADDRESS))))


def assert_read_back(rules):
    variant = read_variant(sudokupad_link(GIVENS, rules))
    assert (variant.givens, meaning(variant.rules)) == (GIVENS, meaning(rules))


@pytest.mark.parametrize("text", ["a", "aaaaaaaaaa", "abababababa", '{"size":9}' * 40, "Łódź 数独 \N{GRINNING FACE}"])
def test_text_is_packed_as_lz_string_packs_it(text):
    assert lzstring.compress(text) == making.compress(text)
    assert lzstring.decompress(lzstring.compress(text)) == text


@pytest.mark.parametrize("name", sorted(KINDS.keys() - NO_KEY))
def test_each_kind_is_read_back_and_is_shown_to_the_player(name):
    rule = example_of(name)
    assert_read_back([rule])
    written = document([rule])
    assert KINDS["cage" if name == "extra-region" else name].noun.lower() in written["ruleset"].lower()
    if rule.cells and name != "candidates":
        assert written.keys() & (DRAWN_KEYS | {"line", "circle", "rectangle", "cage"})


@pytest.mark.parametrize("name", sorted(NO_KEY))
def test_a_kind_with_no_key_is_refused_by_name(name):
    with pytest.raises(PuzzleError, match=f"cannot hold @{name}"):
        sudokupad_link(GIVENS, [example_of(name)])


@pytest.mark.parametrize("name", KINDS)
def test_an_odd_rule_is_read_back_or_refused(name):
    chance = Random(name)
    for _ in range(6):
        rule = making.random_rule(KINDS[name], chance)
        try:
            sudokupad_link(GIVENS, [rule])
        except PuzzleError as error:
            assert f"@{name}" in str(error)
        else:
            assert_read_back([rule])


@pytest.mark.parametrize(
    "text",
    [
        "@strict-white-dots @black-dot r1c1 r1c2",
        "@strict-white-dots @strict-black-dots @white-dot 3 r1c1 r1c2 @strict-xv @x r2c1 r2c2",
        "@whisper 4 r1c1-r1c3 @ratio 3 r5c5 r5c6 @difference 0 r1c3 r1c4",
        "@arrow 2 r1c1 r1c2 r2c3 r3c3 @arrow 2 r1c1 r1c2 r2c1",
        "@renban r1c1 r1c3 r1c2 r2c2 @cage r5c5 r7c7 @little-killer 5 r9c9",
        "@no-boxes @extra-region r1c1 r2c2",
    ],
)
def test_rules_that_share_keys_are_read_back(text):
    assert_read_back(read_rules(text))


@pytest.mark.parametrize(
    "text",
    [
        "@non-consecutive @black-dot r1c1 r1c2",
        "@strict-black-dots @ratio 3 r1c1 r1c2",
        f"@box-index r1c1 @regions {making.JIGSAW}",
        "@lockout 3 r1c1-r1c3",
        "@modular 4 r1c1-r1c5",
        "@region-sum r1c3 r1c4 r2c4 r1c3",
        "@arrow 2 r1c2 r1c1 r2c1",
        "@thermo r1c1 r1c3",
        "@x r1c1 r1c3",
        "@candidates 1 2 r1c1 @candidates 3 r1c1",
    ],
)
def test_a_rule_that_the_link_would_change_is_refused(text):
    with pytest.raises(PuzzleError, match=f"cannot hold {text.split()[0]}"):
        sudokupad_link(GIVENS, read_rules(text))


def test_candidates_are_where_sudokupad_shows_them_and_in_its_words():
    written = document(read_rules("@candidates 1 3 7 r1c2"))
    assert (written["grid"][0][1]["centerPencilMarks"], "r1c2" in written["ruleset"]) == ([1, 3, 7], True)


def test_a_short_extra_region_gets_no_total():
    written = document(read_rules("@extra-region r1c2 r2c2"))
    assert (written["killercage"], "extraregion" in written) == ([{"cells": ["R1C2", "R2C2"]}], False)


def groups_of(rules):
    return {frozenset(rule.cells) for rule in rules if rule.kind == "extra-region"}


def test_disjoint_groups_in_a_jigsaw_keep_their_meaning_both_ways():
    jigsaw = read_rules(f"@regions {making.JIGSAW}")
    ours = document((*jigsaw, *read_rules("@disjoint-groups")))
    by_box = {frozenset(box[place] for box in BOXES) for place in range(9)}
    assert ("disjointgroups" in ours, groups_of(read_variant(json.dumps(ours)).rules)) == (False, by_box)

    theirs = document(jigsaw) | {"disjointgroups": True}
    regions = [[cell for cell in range(81) if making.JIGSAW[cell] == label] for label in set(making.JIGSAW)]
    by_region = {frozenset(region[place] for region in regions) for place in range(9)}
    assert groups_of(read_variant(json.dumps(theirs)).rules) == by_region != by_box

    theirs["ruleset"] += "\nDisjoint groups: cells at the same place in their 3x3 boxes differ."  # as 0.4.0 wrote
    assert [rule.kind for rule in read_variant(json.dumps(theirs)).rules] == ["regions", "disjoint-groups"]


@pytest.mark.parametrize(
    ("text", "title"), [("@arrow r1c1-r1c3", "Double Arrow"), ("@thermo r1c1-r1c3", "Slow Thermometer")]
)
def test_a_drawn_rule_is_not_taken_for_one_with_a_like_name(text, title):
    drawn = {"line": [{"lines": [["R5C1", "R5C2", "R5C3"]], "fromConstraint": title}]}
    with pytest.raises(PuzzleError, match="is only drawn"):
        read_variant(json.dumps(document(read_rules(text)) | drawn))


def test_of_two_clues_at_one_place_iss_keeps_the_last():
    text = ".Shape~9x9~9.Quad~R1C1~1~2.Sandwich~5~R3.XSum~R1~8~9.Quad~R1C1~3.Sandwich~7~R3.XSum~R1~10~"
    expected = "@x-sum 9 r1c9-r1c1 @quadruple 3 r1c1 r1c2 r2c1 r2c2 @sandwich 7 r3 @x-sum 10 r1"
    assert read_variant(text).rules == read_rules(expected)


def test_the_words_tell_what_the_picture_cannot():
    words = document(read_rules("@whisper r1c1 r1c2 @whisper 4 r3c1 r3c2 @cage 7 r5c5 r7c7"))["ruleset"]
    assert "at r3c1, r3c2: each digit differs from the next by 4" in words
    assert "r5c5 + r7c7 = 7" in words


def test_the_command_links_each_puzzle_to_its_own_player():
    files = ["puzzles/killer.txt", "puzzles/boxed.txt", "puzzles/jigsaw.txt", "puzzles/diagonal.txt"]
    links = command.sudoku("validate", *files, "--format", "link").stdout
    assert [link.startswith(ADDRESS) for link in links.splitlines()] == [True, False, True, True]
    read_back, original = command.objects("validate", stdin=links), command.objects("validate", *files)
    assert [row["puzzle"] for row in read_back] == [row["puzzle"] for row in original]


def test_the_command_writes_no_link_that_lacks_a_rule():
    done = command.sudoku("solve", f"{PUZZLE} @greater r1c1 r1c2", "--format", "link")
    assert (done.returncode, done.stdout, "cannot hold @greater r1c1 r1c2" in done.stderr) == (2, "", True)
