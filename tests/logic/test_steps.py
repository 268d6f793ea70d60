import re

import pytest

import sudoku
from sudoku.techniques import TEACHING
from tests import reference
from tests.logic.checks import check_step, check_steps, starting_candidates
from tests.logic.test_techniques import when_stuck
from tests.samples import CASES, SOLUTION, listed, samples, table

ORDER = [technique.name for technique in TEACHING]


def explained(puzzle):
    steps = sudoku.explain(puzzle)
    check_steps(puzzle, reference.solutions(puzzle, 1)[0], steps)
    return steps


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert"])
def test_steps_are_sound_and_agree_with_the_rating(grade):
    for puzzle in samples(grade):
        hardest = max((step.technique for step in explained(puzzle)), key=ORDER.index)
        rating = sudoku.rate(puzzle)
        assert rating.grade == grade
        if grade == "expert":
            assert ORDER.index(hardest) > ORDER.index("XYZ-wing")
        else:
            assert hardest == rating.technique
        assert (rating.technique == "hidden single") == (rating.score <= 1.5)
        assert (rating.hardest_step or rating.technique) in rating.reason


def test_the_hardest_puzzles_need_no_reveal_and_every_link_holds():
    puzzles = [case["puzzle"] for case in table("rated.tsv") if float(case["er"]) > 8.4][:25]
    used = {step.technique for puzzle in puzzles + listed(CASES / "nested.txt") for step in explained(puzzle)}
    assert "reveal" not in used
    assert {"multiple forcing chain", "dynamic forcing chain", "dynamic forcing chain (+ forcing chains)"} <= used


@pytest.mark.parametrize("case", [c for c in table("sukaku.tsv") if c["status"] == "unique"][::3], ids=lambda _: "")
def test_steps_within_sparse_marks_are_sound(case, monkeypatch):
    monkeypatch.setattr("sudoku.engine.reasoning.deduce.EFFORT", 0)  # the deeper nets take seconds here
    check_steps(case["marks"], case["solution"], sudoku.explain(case["marks"]))


def test_only_sparse_marks_can_run_out_of_effort_and_the_revealed_cell_is_labelled(monkeypatch):
    monkeypatch.setattr("sudoku.engine.reasoning.deduce.EFFORT", -1)
    assert "reveal" not in {step.technique for step in explained(listed(CASES / "nested.txt")[0])}
    steps = sudoku.explain(table("sukaku.tsv")[1]["marks"])
    assert "no technique applies" in next(step.message for step in steps if step.technique == "reveal")


def test_a_hidden_single_in_a_box_comes_first():
    for puzzle in samples("easy"):
        in_boxes = [step for step in sudoku.explain(puzzle, technique="hidden single") if "in box" in step.message]
        assert sudoku.explain(puzzle, 1)[0] in in_boxes or not in_boxes


def test_a_named_pattern_comes_before_a_chain():
    puzzle = "89..41.765..689.4116472..8928941673541.9..6283.62.81947418629536.8.974129..1.4867"
    (step,) = sudoku.explain(puzzle, technique="skyscraper")
    assert step.removed in [chain.removed for chain in sudoku.explain(puzzle, technique="X-chain")]
    assert sudoku.explain(puzzle, 1)[0] == step


def test_a_limit_counts_placed_digits():
    puzzle = samples("hard")[0]
    whole = sudoku.explain(puzzle)
    for digits in (1, 30, 45):
        steps = sudoku.explain(puzzle, digits)
        assert steps == whole[: len(steps)]
        assert steps[-1].placed
        assert sum(bool(step.placed) for step in steps) == digits


def test_a_hint_leaves_out_what_does_not_lead_to_its_digit(monkeypatch):
    puzzle = ".497.5.2.531982467.72.4.95.214698735785231694963457182.97.2.54..5..7.21..2.5...7."
    hint = sudoku.explain(puzzle, 1)
    assert [step.technique for step in hint] == ["pointing", "pointing", "XY-wing", "hidden single"]
    assert hint[2].candidates["r7c1"] == [1, 3]
    monkeypatch.setattr(
        "sudoku.engine.reasoning.deduce.without_detours", lambda found, _: [own.deduction for own in found]
    )
    assert len(sudoku.explain(puzzle, 1)) > len(hint)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Columns 5 and 7", "Rows 5 and 7"),
        ("rows 3 and 7", "rows 3 and 8"),
        ("have 7", "have 4"),
        ("remove 7", "remove 4"),
        ("r7c6 and r7c9", "r7c6"),
    ],
)
def test_the_checks_notice_a_false_sentence(true, false):
    puzzle = "2.819543.9.5.63182.318.2.958.93512..357624819.12.8.5.31935...2.526.1.3..784236951"
    (step,), solution = sudoku.explain(puzzle, technique="X-wing"), reference.solutions(puzzle)[0]
    check_step(step, solution, starting_candidates(puzzle))
    with pytest.raises(AssertionError):
        check_step(step._replace(message=step.message.replace(true, false)), solution, starting_candidates(puzzle))


def last_digit_changed(text, after):
    at = re.compile(r"\d").search(text, text.index(after) + len(after)).start()
    return text[:at] + str(int(text[at]) % 9 + 1) + text[at + 1 :]


@pytest.mark.parametrize(
    ("field", "after"),
    [("message", "then "), ("message", ", so "), ("message", "("), ("notation", "-("), ("notation", "=")],
)
@pytest.mark.parametrize("name", ["XY-chain", "grouped chain", "ALS chain"])
def test_the_checks_notice_a_false_link(name, field, after):
    position, solution = when_stuck(samples("expert")[1])
    step = sudoku.explain(position, technique=name)[0]
    check_step(step, solution, starting_candidates(position))
    forged = step._replace(**{field: last_digit_changed(getattr(step, field), after)})
    with pytest.raises((AssertionError, KeyError)):
        check_step(forged, solution, starting_candidates(position))


NISHIO = "3.61..49...2....31.....3.566........72.8..51......96.3567..194..3....1.5218495367"
FORCING = "3721.48.6..9.8..344853...12......1..7.4..13.8.2......9..6.4....24...9....578....."


@pytest.mark.parametrize(
    ("puzzle", "name", "true", "false"),
    [
        (NISHIO, "Nishio", "r1c6 is not 2 by (1) and ", ""),
        (NISHIO, "Nishio", "r4c6 is not 2 by (2)", "r4c6 is not 2 by (1)"),
        (NISHIO, "Nishio", "place in column 6", "place in box 8"),
        (NISHIO, "Nishio", "is not 2 by (4)", "is not 2 by (2)"),
        (FORCING, "multiple forcing chain", "r8c3 is 3, so it is not 8, so r7c1", "r8c3 is 3, so r7c1"),
    ],
)
def test_the_checks_notice_a_link_of_a_net_that_is_skipped_or_wrongly_cited(puzzle, name, true, false):
    step = next(step for step in sudoku.explain(puzzle, technique=name) if true in step.message)
    solution, candidates = reference.solutions(puzzle)[0], starting_candidates(puzzle)
    check_step(step, solution, candidates)
    with pytest.raises(AssertionError):
        check_step(step._replace(message=step.message.replace(true, false)), solution, candidates)


def test_a_full_grid_needs_nothing():
    assert (sudoku.explain(SOLUTION), sudoku.rate(SOLUTION)[:3]) == ([], ("easy", None, 0))
