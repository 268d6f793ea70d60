"""What a setter types or pipes: a given added above the rules, and our own grids with their captions."""

import json
import random

import pytest

import sudoku
from sudoku.pencilled import Pencilled
from sudoku.puzzle import from_masks
from sudoku.report import Drawing
from sudoku.variants.formats.text import read_rules
from sudoku.writing.pencilled import draw_pencilled
from tests import command
from tests.samples import PUZZLE, ROOT
from tests.variants.test_clashes import KILLER, MAP
from tests.variants.test_publishing import document

MANY_KINDS = (
    "@whisper r2c2 r1c3 @thermo r5c5-r7c5 @thermo r6c1-r4c1 @arrow r3c1 r4c2 r5c3 @renban r7c1 r8c1 "
    "@cage 7 r7c3 r8c3 @black-dot r2c3 r3c3 @v r2c7 r3c7 @x r6c8 r6c9"
)
JIGSAW = sudoku.read(ROOT / "puzzles" / "jigsaw.txt")[0]


def puzzles_in(text):
    return [record["puzzle"] for record in command.objects("count", "--limit", 1, stdin=text)]


@pytest.mark.parametrize(
    ("arguments", "text"),
    [
        (["solve", "--candidates"], MANY_KINDS),
        (["validate"], f"{MANY_KINDS} @cage 17 r2c8 r2c9 @cage 16 r2c5 r2c6"),
        (["rate"], f"{KILLER} @odd r1c1"),
        (["validate"], json.dumps(document("5" + "." * 80, ruleset=f"Ask @ann. {PUZZLE} 1 2 3 4 5 6 7 8 9"))),
    ],
    ids=["many kinds", "clash", "grade", "rules in words"],
)
def test_no_caption_is_taken_for_a_grid(arguments, text):
    drawn = command.sudoku(*arguments, "-f", "grid", stdin=text).stdout
    (puzzle,) = puzzles_in(drawn)
    assert puzzle.count("@") == (0 if text.startswith("{") else text.count("@"))
    assert puzzles_in(f"{drawn}\n{drawn}{PUZZLE}\n") == [puzzle, puzzle, PUZZLE]


def test_a_status_as_a_title_hides_no_grid():
    drawn = command.sudoku("validate", PUZZLE, "-f", "grid").stdout.partition("unique")[0]
    assert puzzles_in(f"{drawn}unique: {PUZZLE}\nunique: mine\n  {PUZZLE}\n") == [PUZZLE] * 3


@pytest.mark.parametrize("width", [0, 60])
def test_a_jigsaw_s_candidates_are_drawn_in_its_regions_and_read_back(width):
    rng, rules = random.Random(1), read_rules(JIGSAW[82:])
    for most in [*range(2, 10)] * 4:
        masks = [sum(1 << bit for bit in rng.sample(range(9), rng.randint(1, most))) for _ in range(81)]
        pencilled = Pencilled(masks, [0] * 81, [0] * 81, [])
        drawn = draw_pencilled(Drawing(bytes(81), bytes(81), rules=rules), pencilled, False, width)
        first_row = drawn.splitlines()[1]
        if drawn.startswith("╔"):
            assert first_row[::6] == "║│││║│║││║"
        else:
            assert [len(part.split()) for part in first_row.split("│")[1:-1]] == [4, 2, 3]
        assert list(sudoku.read(drawn.encode())) == [from_masks(masks)._replace(rules=rules).as_text()]


def test_rules_right_under_the_only_grid_are_its_own():
    assert puzzles_in(f"{PUZZLE}\n@odd r1c1\n# a remark\n@even r2c2\n") == [f"{PUZZLE} @odd r1c1 @even r2c2"]


@pytest.mark.parametrize(
    ("text", "puzzles"),
    [
        (f"{PUZZLE}\n@odd r1c1\n{PUZZLE}\n", [PUZZLE, None, PUZZLE]),
        (f"{PUZZLE}\n{PUZZLE}\n@odd r1c1\n", [PUZZLE, PUZZLE, None]),
        (f"{PUZZLE}\n\n@odd r1c1\n", [PUZZLE, None]),
        (f"{PUZZLE}\n{MAP}", [PUZZLE, KILLER]),
    ],
    ids=["a grid follows", "a grid came before", "a gap", "a whole killer"],
)
def test_rules_that_may_be_another_puzzle_s_are_not_joined(text, puzzles):
    assert puzzles_in(text) == puzzles


def test_a_lone_verdict_is_shown_once_on_a_terminal(tmp_path):
    (path := tmp_path / "killer.txt").write_text(MAP.replace("a=14", "a=15"))
    assert command.on_terminal("validate", path, "-f", "line").count("malformed") == 1
    assert command.on_terminal("validate", path, path, "-f", "line").count("killer.txt:") == 2
