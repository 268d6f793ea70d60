"""Why a variant has no solution: its smallest clash, and a killer's copying slips."""

import random
from itertools import combinations

import pytest

import sudoku
from sudoku.engine.checking import cage_slips, clash
from sudoku.grid import CELL_NAMES
from sudoku.variants.formats.text import rules_as_text
from sudoku.variants.kinds import SINGLE_CELL_KINDS, TABLE
from tests import command
from tests.mistakes import are_same_killer, cell_moved, cell_uncaged, cells_swapped, total_mistyped, totals_swapped
from tests.samples import EMPTY, PUZZLE, ROOT
from tests.variants.making import random_rule

MAP = (ROOT / "puzzles" / "killer.txt").read_text()
KILLER = sudoku.read(MAP.encode())[0]
# A generated killer, with r3c7 in the wrong cage.
MOVED = """
@cage 10 r1c1 r1c2 @cage 19 r1c3 r1c4 r2c3 @cage 10 r1c5 r2c5 @cage 6 r1c6 r2c6 @cage 21 r1c7 r1c8 r2c8
@cage 8 r1c9 r2c9 @cage 11 r2c1 r2c2 @cage 20 r2c4 r3c4 r3c5 @cage 17 r2c7 r3c8 r4c8 @cage 3 r3c1 r4c1
@cage 19 r3c2 r3c3 r4c2 r4c3 @cage 9 r3c6 r4c6 @cage 9 r3c9 r4c9 @cage 5 r4c4 r5c4 @cage 10 r4c5 r5c5
@cage 10 r3c7 r4c7 r5c7 @cage 11 r5c1 r6c1 @cage 16 r5c2 r6c2 r7c2 @cage 20 r5c3 r6c3 r6c4 r6c5
@cage 23 r5c6 r6c6 r6c7 r7c6 @cage 10 r5c8 r5c9 r6c8 @cage 10 r6c9 r7c9 @cage 17 r7c1 r8c1 r9c1
@cage 13 r7c3 r7c4 r8c4 @cage 16 r7c5 r8c5 r8c6 @cage 25 r7c7 r7c8 r8c8 r8c9 @cage 19 r8c2 r8c3 r9c2
@cage 17 r8c7 r9c6 r9c7 @cage 12 r9c3 r9c4 r9c5 @cage 9 r9c8 r9c9
""".replace("\n", " ")


def clash_of(text):
    (found,) = [slip for slip in sudoku.solve(text).slips if slip.kind == "clash"]
    return found


def is_solvable(text):
    return sudoku.count(text, 1) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "@odd r9c9 @cage 4 r1c1 r1c2 @thermo r5c1-r5c3 @cage 6 r1c8 r1c9 @v r1c4 r1c5",
            "these two cannot both hold: the cage of 4 at r1c1 and the V mark between r1c4 and r1c5",
        ),
        ("@cage 30 r1c1 r1c2 @odd r5c5", "the cage of 30 at r1c1 cannot hold"),
        (
            f"{PUZZLE} @anti-knight",
            "these three cannot all hold with anti-knight: "
            "the given 4 in r1c3, the given 4 in r2c8 and the given 6 in r3c5",
        ),
        (
            "@strict-xv @x r1c1 r1c2 @cage 5 r5c5 r5c6",
            "these two cannot both hold: the cage of 5 at r5c5 and the lack of an X or V at r5c5-r5c6",
        ),
        (
            "@anti-king @maximum r1c1 r5c5 @candidates 1 2 r5c5 r9c9",
            "these two cannot both hold: the maximum cell at r5c5 and the marked cell at r5c5",
        ),
        (
            "@thermo r1c1-r1c3 @thermo r1c1-r9c1 @even r1c1",
            "these two cannot both hold: the thermometer from r1c1 to r9c1 and the even cell at r1c1",
        ),
        (
            "@anti-knight @diagonal @windoku",
            "even an empty grid has no solution with anti-knight, both diagonals and windoku",
        ),
    ],
)
def test_a_clash_names_its_clues_and_has_no_solution(text, message):
    found = clash_of(text)
    assert found.message == message
    assert not is_solvable(found.puzzle)


@pytest.mark.parametrize(
    "rules",
    [
        "@strict-white-dots @difference r1c1 r1c2 @cage 3 r1c1 r1c2",
        "@maximum r1c1 r1c2 @greater r1c2 r1c1",
    ],
)
def test_a_clue_is_never_blamed_for_what_leaving_out_another_would_say(rules):
    assert is_solvable(rules)
    found = clash_of(f"{rules} @cage 16 r9c1 r9c3 @cage 17 r9c5 r9c7")
    assert found.message == "these two cannot both hold: the cage of 16 at r9c1 and the cage of 17 at r9c5"


def test_pencil_marks_can_be_part_of_a_clash():
    marks = "12......." + "123456789" * 80
    found = clash_of(f"{marks} @cage 16 r1c1 r1c2 @odd r9c9")
    assert found.message == "these two cannot both hold: the pencil marks in r1c1 and the cage of 16 at r1c1"


def test_no_smaller_set_of_random_rules_clashes():
    rng, sizes = random.Random(1), []
    kinds = [kind for kind in TABLE if 0 not in kind.cells and kind.name not in SINGLE_CELL_KINDS]
    while len(sizes) < 8:
        rules = [rules_as_text([random_rule(rng.choice(kinds), rng)]) for _ in range(24)]
        rules = list(filter(is_solvable, rules))
        if not is_solvable(" ".join(rules)):
            found = clash_of(" ".join(rules))
            sizes.append(found.puzzle.count("@"))
            assert {f"@{rule}" for rule in found.puzzle.split(" @")[1:]} <= set(rules)
            assert not is_solvable(found.puzzle)
            if sizes[-1] <= 3:
                assert all(is_solvable(" ".join(fewer)) for fewer in combinations(rules, sizes[-1] - 1))
    assert 3 in sizes


def test_a_small_clash_far_apart_is_preferred_to_a_larger_one_in_a_row():
    in_a_row = "@odd r1c1-r1c6"
    found = clash_of(f"{in_a_row} @even r4c4 @clone r4c4 r6c9 @clone r6c9 r9c1 @odd r9c1")
    assert found.message.startswith("these four")


def test_with_too_little_work_no_long_list_is_passed_off_as_a_clash(monkeypatch):
    for name in ("WORK_TO_SHRINK", "WORK_TO_BETTER", "WORK_TO_CONFIRM"):
        monkeypatch.setattr(clash, name, 0)
    assert "no small set of clues that clash was found" in sudoku.solve(f"{KILLER} @even r1c1").message
    assert "perhaps not even fewer" in clash_of("@odd r1c1 r5c5 @even r1c1").message


@pytest.mark.parametrize(
    ("mistake", "kind"),
    [
        (total_mistyped, "mistyped total"),
        (totals_swapped, "swapped totals"),
        (cell_moved, "moved cell"),
        (cells_swapped, "swapped cells"),
        (cell_uncaged, "uncaged cell"),
    ],
)
def test_the_true_slip_in_a_killer_is_shown_and_every_repair_is_proper(mistake, kind):
    rng = random.Random(5)
    for killer in sudoku.generate(2, rules="killer", seed=4):
        result = sudoku.validate(mistake(killer, rng))
        *repairs, last = result.slips
        (true,) = [slip for slip in repairs if are_same_killer(slip.puzzle, killer)]
        assert (true.kind, last.kind) == (kind, "clash")
        assert f"suggestion: {true.message}" in result.message
        assert all(sudoku.count(slip.puzzle, 2) == 1 for slip in repairs)


def test_a_killer_s_given_may_be_mistyped_too():
    result = sudoku.solve("2" + KILLER[1:])
    assert (CELL_NAMES[0], 1) in result.repairs


def test_a_killer_with_several_solutions_is_mended_only_where_a_cage_is_in_pieces():
    rows = EMPTY + "".join(f" @cage 45 r{row}" for row in range(1, 10))
    assert (sudoku.solve(rows).status, sudoku.solve(rows).slips) == ("multiple", None)
    result = sudoku.solve(MOVED)
    assert result.status == "multiple"
    assert result.slips[0].message == "move r3c7 from the cage of 10 at r3c7 to the cage of 17 at r2c7"


@pytest.mark.parametrize(
    ("right", "typed", "advice"),
    [
        ("a=14", "a=15", "change the cage of 15 at r1c1 to 14"),
        ("a=14", "a=144", "change the cage of 144 at r1c1 to 14"),
        ("i=3 j=22", "i=22 j=3", "swap the totals of the cage of 22 at r2c6 and the cage of 3 at r2c8"),
        ("c c d d e", "c c d e d", "swap the cages of r1c8 and r1c9"),
        ("p t u q r", "p t q u r", "swap the cages of r5c7 and r5c8"),
        ("x x y z z t", "x x y z . t", "put r7c5 in the cage of 13 at r7c4"),
        ("x x y z z t", "x y y z z t", "move r7c2 from the cage of 18 at r7c2 to the cage of 16 at r7c1"),
    ],
)
def test_a_map_that_cannot_be_right_is_malformed_and_has_its_slip_named(right, typed, advice):
    text = MAP.replace(right, typed)
    with pytest.raises(sudoku.PuzzleError, match=advice):
        sudoku.solve(text)
    (record,) = command.objects("validate", stdin=text)
    assert (record["status"], record["suggestions"][0]["message"]) == ("malformed", advice)
    assert record["suggestions"][0]["puzzle"] == KILLER


@pytest.mark.parametrize(
    ("right", "typed", "fault", "kinds"),
    [
        ("z E E C C", "z E C E C", "stray or missing letter", {"swapped cells"}),
        ("A x y y z", ". x y y z", "r8c1 is in no cage", {"uncaged cell"}),
        ("x x y z z t", "x x y z . t", "r7c5 is in no cage", {"uncaged cell"}),
        ("a a a b c c d d e", "a a . b c c d d .", "r1c3 and r1c9 are in no cage", set()),
    ],
)
def test_no_repair_leaves_a_fault_that_was_seen(right, typed, fault, kinds):
    (record,) = command.objects("validate", stdin=MAP.replace(right, typed))
    assert fault in record["message"]
    assert {slip["kind"] for slip in record.get("suggestions", ())} - {"clash"} == kinds


def test_a_total_is_one_key_off_by_one_digit_or_one_swap():
    assert all(cage_slips._is_one_key_off(*pair) for pair in [(3, 7), (15, 14), (12, 21), (144, 14), (5, 15)])
    assert not any(cage_slips._is_one_key_off(*pair) for pair in [(12, 23), (19, 21), (9, 10), (114, 4)])


def test_rules_with_one_name_are_told_apart_by_their_cells():
    found = clash_of("@thermo r1c1 r1c2 r2c2 r1c3 @thermo r1c1 r2c2 r1c2 r1c3")
    assert "the thermometer from r1c1 to r1c3 (r1c1 r2c2 r1c2 r1c3)" in found.message


def test_the_repairs_of_a_map_obey_its_other_rules():
    text = MAP.replace("a=14", "a=15")
    assert "suggestion" in command.sudoku("solve", stdin=text).stderr
    assert "suggestion" not in command.sudoku("solve", "--rules", "diagonal", stdin=text).stderr
    assert "suggestion" not in command.sudoku("solve", stdin=f"{text}@diagonal\n").stderr


def test_batch_seeks_no_clash():
    text = "@cage 4 r1c1 r1c2 @v r1c4 r1c5 @cage 3 r1c8 r1c9"
    assert sudoku.solve_many([text])[0].slips is None
    assert "suggestions" not in command.objects("batch", stdin=text)[0]
    assert command.objects("solve", text)[0]["suggestions"][0]["kind"] == "clash"
