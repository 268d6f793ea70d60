"""Other programs' formats for a variant."""

import json
import re
import subprocess
import sys
from urllib.parse import quote

import pytest

from sudoku.grid import PuzzleError, cells_to_string
from sudoku.variants.formats import read_variant
from sudoku.variants.formats.fpuzzles import is_fpuzzles, read_fpuzzles
from sudoku.variants.formats.lzstring import decompress
from sudoku.variants.formats.text import read_rules, rules_as_text
from sudoku.variants.rule import DRAWINGS
from tests.samples import EMPTY, PUZZLE, ROOT
from tests.variants.making import BOX_MAP, JIGSAW, compress, fpuzzles, payload_of, solo_walls

PAIR = ["R1C1", "R1C2"]
PATH = ["R1C1", "R1C2", "R1C3"]
LINES = [{"lines": [PATH]}]
KNIGHTS = fpuzzles({0: {"value": 5, "given": True}}, antiknight=True, title="Sudoku?" * 9)
PAYLOAD = payload_of(KNIGHTS)
FORUM_CELLS = "3841:3841:2:3:" + "0:" * 77
ROW_MAP = "".join(letter * 9 for letter in "abcdefghi")
ROW_CAGES = " ".join(f"@cage 45 r{row}" for row in range(1, 10))

ISS_CASES = [
    (".Cage~15~R1C1~r1c2.Cage~0~R2C1~R2C2", "@cage 15 r1c1 r1c2 @cage r2c1 r2c2"),
    (".Cage~9~R1C1~R1C2~R1C1", "@sum 9 r1c1 r1c2 r1c1 @cage r1c1 r1c2"),
    ("# a remark\n .AntiKnight\n# another. one\n .AntiKing..Shape~9x9.", "@anti-knight @anti-king"),
    (".AntiConsecutive.StrictKropki.StrictXV", "@non-consecutive @strict-kropki @strict-xv"),
    (".Diagonal~1", "@diagonal up"),
    (".Diagonal~-1.Diagonal~1", "@diagonal"),
    (".~R1C1_1_3~R1C2_2_4_6_8~R1C3_3_1", "@candidates 1 3 r1c1 r1c3 @even r1c2"),
    (f".NoBoxes.Jigsaw~9x9~{JIGSAW}", "@regions " + JIGSAW),
    (".Jigsaw~" + "1" * 9 + "0" * 72, "@extra-region r1"),
    (".NoBoxes.Jigsaw~" + "1" * 9 + "0" * 72, "@no-boxes @extra-region r1"),
    (".Sum~-2_=_1_-3~R1C1~R1C2", "@weighted-sum -2 1 -3 r1c1 r1c2"),
    (".EqualSum~R1C1~-~R2C1~R2C2", "@equal-sums 1 2 r1c1 r2c1 r2c2"),
    (".Whisper~R1C1~R1C2.Whisper~4~R2C1~R2C2", "@whisper 5 r1c1 r1c2 @whisper 4 r2c1 r2c2"),
    (".GreaterThan~R1C2~R2C2~R1C1", "@greater r1c2 r2c2 @greater r1c2 r1c1"),
    (".PillArrow~2~R1C2~R1C1~R2C1~R3C1", "@arrow 2 r1c1 r1c2 r2c1 r3c1"),
    (".Quad~R8C8~1~2", "@quadruple 1 2 r8c8 r8c9 r9c8 r9c9"),
    (".Sandwich~0~C3.XSum~R2~~9", "@sandwich 0 c3 @x-sum 9 r2c9-r2c1"),
    (".Skyscraper~C1~2~3", "@skyscraper 2 c1 @skyscraper 3 r9c1-r1c1"),
    (".LittleKiller~9~R8C1.LittleKiller~9~R1C2", "@little-killer 9 r8c1 r9c2 @little-killer 9 r1c2 r2c1"),
    (".LittleKiller~9~R2C9.LittleKiller~9~R9C1", "@little-killer 9 r2c9 r1c8 @little-killer 9 r9c1-r1c9"),
    (".Indexing~R~R1C1.Indexing~C~R1C2", "@row-index r1c1 @column-index r1c2"),
    (".Pair~CI~_name~R1C1~R1C2~~R2C1~R2C2", "@pairs 12 21 r1c1 r1c2 @pairs 12 21 r2c1 r2c2"),
    (".PairX~-~R1C1~R1C2.Binary~_~R1C1~R1C2", "@all-pairs 12 13 14 15 16 r1c1 r1c2 @pairs 12 13 14 15 16 r1c1 r1c2"),
]
OTHER_CASES = [
    ("3x3::k:" + FORUM_CELLS, "@cage 15 r1c1 r1c2"),
    ("3x3:d:k:\n" + FORUM_CELLS[:-1], "@cage 15 r1c1 r1c2 @diagonal"),
    ("3x3:zzzc", ""),
    ("3x3xr2db:zzzc", "@diagonal"),
    (f"9jx:zzzc,{solo_walls(JIGSAW)}", f"@regions {JIGSAW} @diagonal"),
    (f"3x3k:zzzc,{solo_walls(ROW_MAP)},{'45h' * 9}", ROW_CAGES),
    (f"9jkdi:zzzc,{solo_walls(JIGSAW)},{solo_walls(ROW_MAP)},{'h45' * 9}", f"@regions {JIGSAW} {ROW_CAGES}"),
    ("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html#3x3x%3Azzzc", "@diagonal"),
    ("https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Windoku.Diagonal%7E1&x=1", "@windoku @diagonal up"),
    (".Windoku. @anti-king # a remark", "@windoku @anti-king"),
    ("3x3x:zzzc @anti-king", "@diagonal @anti-king"),
]
FPUZZLES_CASES = [
    ({"diagonal+": True, "diagonal-": False, "antiking": True, "unknown": []}, "@diagonal up @anti-king"),
    (
        {"killercage": [{"cells": PAIR, "value": "15"}, {"cells": PATH, "value": "0"}]},
        "@cage 15 r1c1 r1c2 @cage r1c1-r1c3",
    ),
    ({"thermometer": [{"lines": [PATH, ["R1C1", "R2C1"], ["R5C5"]]}]}, "@thermo r1c1-r1c3 @thermo r1c1 r2c1"),
    ({"arrow": [{"cells": ["R1C1"], "lines": [PATH]}, {"cells": ["R5C5"], "lines": []}]}, "@arrow r1c1-r1c3"),
    ({"arrow": [{"cells": PAIR[::-1], "lines": [["R1C1", "R2C1", "R3C1"]]}]}, "@arrow 2 r1c1 r1c2 r2c1 r3c1"),
    ({"whispers": [{"lines": [PAIR], "value": "4"}, *LINES]}, "@whisper 4 r1c1 r1c2 @whisper 5 r1c1-r1c3"),
    ({"renban": [{"lines": [[*PAIR, "R2C1", "R1C1"]]}]}, "@renban r1c1 r1c2 r2c1"),
    ({"regionsumline": [{"lines": [["R1C3", "R1C4", "R2C3", "R1C3"]]}]}, "@region-sum r1c4 r2c3 r1c3"),
    ({"nonconsecutive": True}, "@non-consecutive"),
    ({"nonconsecutive": True, "ratio": [{"cells": PAIR}]}, "@ratio 2 r1c1 r1c2 @strict-white-dots"),
    ({"nonconsecutive": True, "negative": ["ratio", "foglight"]}, "@strict-kropki"),
    (
        {"negative": ["ratio", "xv"], "xv": [{"cells": PAIR, "value": "x"}]},
        "@x r1c1 r1c2 @strict-black-dots @strict-xv",
    ),
    ({"difference": [{"cells": PAIR, "value": 3}]}, "@difference 3 r1c1 r1c2"),
    ({"maximum": [{"cell": "R1C2"}, {"cell": "R1C1"}]}, "@maximum r1c1 r1c2"),
    ({"rowindexer": [{"cells": PAIR}]}, "@row-index r1c1 r1c2"),
    ({"quadruple": [{"cells": PATH, "values": [1, "1"]}, {"cells": PATH}]}, "@quadruple 1 1 r1c1-r1c3"),
    ({"clone": [{"cells": PAIR, "cloneCells": ["R5C5", "R5C6"]}]}, "@clone r1c1 r1c2 r5c5 r5c6"),
    ({"sandwichsum": [{"cell": "R0C3", "value": 0}, {"cell": "R1C0", "value": ""}]}, "@sandwich 0 c3"),
    ({"xsum": [{"cell": "R2C10", "value": "9"}]}, "@x-sum 9 r2c9-r2c1"),
    ({"littlekillersum": [{"cell": "R10C7", "direction": "UR", "value": "9"}]}, "@little-killer 9 r9c8 r8c9"),
    ({"cells": {0: {"givenPencilMarks": [3, 1], "centerPencilMarks": [2]}}}, "@candidates 1 3 r1c1"),
    ({"cells": {0: {"parity": "Odd"}}}, "@odd r1c1"),
    ({"cells": {3: {"region": 0}, 20: {"region": 1}}}, "@regions " + JIGSAW),
    ({"cells": {0: {"region": 0}}}, ""),
    ({"cells": {cell: {"region": None} for cell in range(81)}}, "@no-boxes"),
    ({"renban": LINES, "line": [{"lines": [PATH], "fromConstraint": "Renban"}]}, "@renban r1c1-r1c3"),
    ({"renban": LINES, "line": [{"lines": [PATH], "isNewConstraint": True}]}, "@renban r1c1-r1c3"),
    ({"cage": [{"cells": PAIR, "value": "msgcorrect: well done"}, {"cells": PAIR, "value": "FOW"}]}, ""),
    ({"cells": {0: {"highlight": "#FFA0A0"}, 1: {"c": "#FFFFFF"}}}, ""),
    ({"line": [{"lines": [PATH], "isNewConstraint": True}]}, "@drawings"),
    ({"cage": [{"cells": PAIR, "value": "15"}]}, "@drawings"),
    ({"cells": {0: {"c": "#FFA0A0"}}}, "@drawings"),
]


@pytest.mark.parametrize(("text", "rules"), ISS_CASES + OTHER_CASES)
def test_a_string_gives_its_rules(text, rules):
    assert read_variant(text).rules == read_rules(rules)


@pytest.mark.parametrize(("keys", "rules"), FPUZZLES_CASES)
def test_an_fpuzzles_key_gives_its_rules(keys, rules):
    assert read_fpuzzles(fpuzzles(**keys)).rules == read_rules(rules)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(KNIGHTS, indent=2, sort_keys=True),
        f"https://www.f-puzzles.com/?load={PAYLOAD}",
        f"  f-puzzles.com/?load={quote(PAYLOAD, safe='')}&x=1  # a remark\n",
        f"https://f-puzzles.com/?load={PAYLOAD.rstrip('=').replace('+', ' ')}",
        f"https://f-puzzles.com/?load={PAYLOAD[:50]}\n{PAYLOAD[50:]}",
        f"https://sudokupad.app/fpuzzles{PAYLOAD}?setting-nogrid=1",
        f"https://beta.sudokupad.app/fpuz{PAYLOAD}",
        f"https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{PAYLOAD}",
        f"https://app.crackingthecryptic.com/sudoku/fpuzzles{PAYLOAD}",
        f"fpuzzles{PAYLOAD}",
        PAYLOAD,
        ".AntiKnight.~R1C1_5",
        "3x3:5zzzb @anti-knight",
    ],
    ids=lambda text: text[:45],
)
def test_one_puzzle_in_every_wrapping(text):
    variant = read_variant(text)
    assert (cells_to_string(variant.givens), rules_as_text(variant.rules)) == ("5" + EMPTY[1:], "@anti-knight")


def test_a_slash_that_a_server_dropped_is_restored():
    payloads = (payload_of(KNIGHTS | {"title": "x" * length + "\uffff"}) for length in range(50))
    payload = next(payload for payload in payloads if payload.count("//") == 1 and "///" not in payload)
    assert read_variant("https://sudokupad.app/fpuzzles" + payload.replace("//", "/")) == read_fpuzzles(KNIGHTS)


def test_a_players_digits_are_not_givens_and_prose_is_noticed():
    variant = read_fpuzzles(fpuzzles({0: {"value": 5, "given": True}, 1: {"value": "6"}}, ruleset="No fives."))
    assert (variant.givens[:2], variant.entries[:2]) == (b"\5\0", b"\0\6")


def test_two_givens_in_one_cell_are_both_kept():
    variant = read_variant(".~R1C1_5.~R1C1_6")
    assert (variant.givens[0], variant.rules) == (5, read_rules("@candidates 6 r1c1"))


def test_the_mark_of_drawings_survives_our_text_form():
    assert DRAWINGS in read_rules(rules_as_text(read_fpuzzles(fpuzzles(circle=[{"cells": PAIR}])).rules))


@pytest.mark.parametrize(
    "text",
    [
        PUZZLE,
        EMPTY,
        "",
        ".X..5XX.." * 9,
        ".Net puzzles",
        "# a comment",
        "9x9: " + PUZZLE,
        "https://sudokuexchange.com/play/?s=" + PUZZLE,
        "https://www.sudokuwiki.org/sudoku.htm?bd=" + PUZZLE,
        "https://tinyurl.com/abc " + PUZZLE,
        json.dumps({"size": 9, "grid": [[0] * 9] * 9}),
        json.dumps({"id": 1, "puzzle": KNIGHTS}),
    ],
)
def test_other_text_is_left_to_the_other_readers(text):
    assert read_variant(text) is None


def test_parsed_json_is_known_by_its_size_and_its_cells():
    assert is_fpuzzles(KNIGHTS)
    assert not any(map(is_fpuzzles, [None, [], {"size": 9, "grid": [[0]]}, {"grid": KNIGHTS["grid"]}]))


def test_asking_about_a_classic_line_imports_no_format():
    script = f"import sys, sudoku.variants.formats as formats; formats.read_variant({PUZZLE!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT).stdout.split()
    assert "sudoku.variants.formats.openings" in modules
    assert "sudoku.variants.kinds" not in modules


def document(**keys):
    return json.dumps(fpuzzles(**keys))


REFUSALS = [
    (".Cage~3~R1C1~R1C2.Regex~abc~R1C1", "the ISS rule 'Regex' is not supported"),
    (".Or.~R1C1_1.~R1C1_2.End", "the ISS rule 'Or'"),
    (".Cage~3~R1Ca.Shape~16x16", "size is '16x16'"),
    (".Shape~9x9~0-8", "size is '9x9~0-8'"),
    (".Cage~3~R1C1~R0C2", "'R0C2' is not a cell"),
    (".~R1C1_0", "the ISS given 'R1C1_0'"),
    (".WhiteDot~R1C1~R2C2", "no two of its cells are side by side"),
    (".Jigsaw~b" + JIGSAW[1:], "nine cells in each region"),
    ("3x3db#123456789012345", "a random seed"),
    ("2x3:a1b2c3d4e5f6", "size is '2x3'"),
    ("3x3q:zzzc", "'3x3q' is not the start"),
    ("3x3:zzzb", "80 cells"),
    ("3x3k:zzzc", "1 parts between commas, not 3"),
    (f"9j:zzzc,{solo_walls(BOX_MAP)[:-1]}", "its walls do not fit"),
    (f"3x3k:zzzc,{solo_walls(ROW_MAP)},i{'45h' * 8}", "the cage of r1c1 has 0 totals"),
    ("3x3::k:" + FORUM_CELLS[:-2], "this one has 80"),
    ("3x3::k:3585:" + FORUM_CELLS[5:], "r1c1 and r1c2 are in the same cage"),
    ("3x3:w:k:" + FORUM_CELLS, "not '3x3:w:k:'"),
    ("SumoCueV1=15J0+0J0", "SumoCue"),
    ("https://www.sudokuwiki.org/killersudoku.aspx?bd=" + "1" * 81, "SudokuWiki"),
    ("https://sudokupad.app/abc123", "on a server"),
    ("https://sudokupad.app/sclabc", "on a server"),
    ("https://f-puzzles.com/?id=abc123", "on a server"),
    ("https://tinyurl.com/abc123", "on a server"),
    ("https://sudokupad.app/scl" + PAYLOAD, "scl links hold drawings"),
    ("https://sudokupad.app/scf" + PAYLOAD, "this scf link has"),
    ("https://sigh.github.io/Interactive-Sudoku-Solver/", "holds no puzzle"),
    ("https://f-puzzles.com/?load=" + PAYLOAD[:-20], "damaged or cut short"),
    (f"https://f-puzzles.com/?load={PAYLOAD.rstrip('=')} diagonal", "other text follows"),
    (f"https://f-puzzles.com/?load={PAYLOAD.rstrip('=')} {'1' * 81}", "other text follows"),
    ("https://f-puzzles.com/?load=" + compress("[1]"), "not an f-puzzles puzzle"),
    (document()[:-1], "JSON is damaged"),
    (document(odd=[{"cell": "R1C1"}])[:-1] + ', "odd": []}', "the key 'odd' twice"),
    (document(size=6), "size is '6x6'"),
    (document(fortress=[{"cell": "R1C1"}]), "key 'fortress' is not supported"),
    (document(antiknight="false"), "is true or false"),
    (document(cells={0: {"doubler": True}}), "r1c1 has the key 'doubler'"),
    (document(cells={0: {"value": 10}}), "a digit from 1 to 9"),
    (document(cells={0: {"region": 1}}), "the region of r1c1 has 10"),
    (document(cells={0: {"region": None}}), "the region of r1c2 needs nine cells"),
    (document(killercage=[{"cells": PAIR, "value": "<10"}]), "found '<10'"),
    (document(killercage=[{"cells": PAIR, "repeats": True}]), "the key 'repeats'"),
    (document(thermometer=[{"lines": [PAIR], "value": "2"}]), "takes no number"),
    (document(arrow=[{"cells": ["R5C5"], "lines": [PATH]}]), "does not start in its bulb"),
    (document(negative=["quadruple"]), "negative constraint 'quadruple'"),
    (document(negative=["ratio"], ratio=[{"cells": PAIR, "value": "3"}]), "no agreed meaning"),
    (document(negative=["xv"], xv=[{"cells": PAIR}]), "has no letter"),
    (document(line=[{"lines": [PATH], "fromConstraint": "Renban"}]), "'Renban' is only drawn"),
    (document(littlekillersum=[{"cell": "R0C3", "direction": "DL", "value": 9, "cells": PAIR}]), "points along"),
]


@pytest.mark.parametrize(("text", "reason"), REFUSALS, ids=[reason for _, reason in REFUSALS])
def test_what_cannot_be_read_whole_is_refused_with_its_reason(text, reason):
    with pytest.raises(PuzzleError, match=re.escape(reason)):
        read_variant(text)


def test_a_payload_from_another_implementation_of_lz_string():
    assert decompress("IY3A0AEgOpoN06cARkpQ") == "aaaaaaa, 数独 ababab"


def test_a_character_of_two_utf16_units_is_unpacked_whole():
    assert decompress(compress("a🙂b")) == "a🙂b"


def test_a_payload_cannot_unpack_without_bound(monkeypatch):
    monkeypatch.setattr("sudoku.variants.formats.lzstring.MOST_CHARACTERS", 5000)
    assert decompress(compress("a" * 5000)) == "a" * 5000
    with pytest.raises(PuzzleError, match="unpacks to more than 5,000"):
        decompress(compress("a" * 5001))
