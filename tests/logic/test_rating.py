import math

import pytest

import sudoku
from tests import command
from tests.logic import oracle
from tests.samples import CASES, MULTIPLE, listed, packed, table

RATED = table("rated.tsv")


def test_scores_are_sudoku_explainers():
    ratings = sudoku.rate_many([case["puzzle"] for case in RATED])
    expected = [(float(case["er"]), float(case["ep"]), float(case["ed"])) for case in RATED]
    assert list(zip(ratings.scores, ratings.pearls, ratings.diamonds, strict=True)) == expected


def oracle_rating(puzzle):
    board, hardest = oracle.Board(packed([puzzle])), 0
    while 0 in board.cells:
        found = ((rung, d) for rung, technique in enumerate(oracle.TECHNIQUES) for d in technique.find(board))
        rung, deduction = next(found, (None, None))
        if deduction is None:
            return "expert", None
        board.apply(deduction)
        hardest = max(hardest, rung)
    return oracle.TECHNIQUES[hardest].grade, oracle.TECHNIQUES[hardest].name


def test_a_grade_is_that_of_the_hardest_technique_needed():
    puzzles = [case["puzzle"] for case in RATED[::5]]
    expected = list(map(oracle_rating, puzzles))
    assert [rating[:2] for rating in sudoku.rate_many(puzzles)] == expected
    assert {grade for grade, _ in expected} == set(sudoku.Grade)


@pytest.mark.parametrize("limit", [1.5, 4.2, 7])
def test_a_limit_cuts_short_exactly_the_scores_over_it(limit):
    scores = sudoku.rate_many([case["puzzle"] for case in RATED[:200]], max_score=limit).scores
    expected = [float(case["er"]) if float(case["er"]) <= limit else None for case in RATED[:200]]
    assert [None if math.isnan(score) else score for score in scores] == expected


def test_nested_chains_score_from_nine_and_a_half():
    rating = sudoku.rate(listed(CASES / "nested.txt")[0])
    assert rating.diamond <= rating.pearl <= rating.score
    assert (rating.score > 9.5, "+ " in rating.hardest_step) == (True, True)


def test_the_command_gives_lines_and_json():
    case = next(case for case in RATED if case["er"] == "4.2")
    assert command.sudoku("rate", case["puzzle"]).stdout == "hard - 4.2, hardest technique: XY-wing\n"
    assert command.sudoku("rate", case["puzzle"], "--max-score", 3).stdout.startswith("hard - >3, ")
    proper, other = command.objects("rate", "-j", 2, stdin=f"{case['puzzle']}\n{MULTIPLE}")
    assert [proper[key] for key in ("score", "pearl", "diamond")] == [float(case[key]) for key in ("er", "ep", "ed")]
    assert (other["status"], other["grade"], other["score"]) == ("multiple", None, None)
