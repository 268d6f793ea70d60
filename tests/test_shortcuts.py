"""Each quick way through a job gives just what the long way does."""

import copy
import io
import json
import pickle
import random

import numpy as np
import pytest

import sudoku
from sudoku.engine.making import minimize
from sudoku.puzzle import Puzzle
from sudoku.questions.solve import solve
from sudoku.questions.validate import validate
from sudoku.reading.tables import endings, replies
from sudoku.writing import Format, Style, writer_for
from tests.reading.helpers import banded, batches, rows
from tests.samples import CONFLICT, PUZZLE, SOLUTION, UNSOLVABLE


@pytest.fixture(scope="module")
def puzzles():
    return sudoku.generate(70, seed=2)


@pytest.fixture(scope="module")
def solutions(puzzles):
    return sudoku.solve_many(puzzles).solutions


@pytest.mark.parametrize("symmetry", ["none", "rotate180", "rotate90"])
def test_a_lone_puzzle_is_the_first_of_a_large_run(symmetry):
    for seed in range(3):
        many = sudoku.generate(minimize.FEWEST_TOGETHER, seed=seed, symmetry=symmetry)
        for number in (1, 5):
            assert (sudoku.generate(number, seed=seed, symmetry=symmetry) == many[:number]).all()


@pytest.mark.parametrize("seed", [None, 4])
def test_a_puzzle_is_minimized_alike_alone_and_among_many(puzzles, solutions, seed):
    grids = np.concatenate([solutions[:40], np.where(np.eye(9), solutions, puzzles)[:40]])
    assert len(grids) >= minimize.FEWEST_TOGETHER
    assert (np.array([sudoku.minimize(grid, seed) for grid in grids]) == sudoku.minimize(grids, seed)).all()


def test_one_grid_is_shuffled_as_the_first_of_many(puzzles):
    for seed, grid in enumerate(puzzles, -5):
        first = sudoku.shuffle(np.array([grid, grid]), seed)[0]
        assert (sudoku.shuffle(grid, seed) == first).all()
        assert (sudoku.shuffle(sudoku.to_string(grid), seed) == first).all()
        assert (sudoku.shuffle(grid.ravel(), seed) == first.ravel()).all()


def test_shuffles_with_no_seed_are_different_and_equivalent(puzzles):
    grids = np.array([sudoku.shuffle(puzzles[0]) for _ in range(20)])
    assert len(set(sudoku.to_strings(grids))) == 20
    assert (sudoku.canonical(grids) == sudoku.canonical(puzzles[0])).all()


@pytest.mark.parametrize("has_answers", [True, False])
def test_a_postponed_diagnosis_is_the_same(puzzles, solutions, has_answers):
    grids, answers = puzzles[:12].reshape(-1, 81).copy(), solutions[:12].reshape(-1, 81).copy()
    grids[range(9), grids[:9].astype(bool).argmax(axis=1)] = 0  # so these have several solutions
    answers[0] = answers[1]
    answers[2, grids[2].argmin()] = 0
    answers[3, grids[3].argmin()] = answers[3, grids[3].argmin()] % 9 + 1
    grids[4, :2] = 1
    checks = sudoku.validate_many(grids, answers if has_answers else None)
    assert checks.right.tolist() == [has_answers and index not in (0, 2, 3, 4) for index in range(12)]
    at_once = validate(checks._report.batch)
    assert checks._report.postponed
    assert checks.statuses.tolist() == at_once.statuses()
    assert checks._report.figures == at_once.figures
    assert list(pickle.loads(pickle.dumps(checks))) == [at_once.result(index) for index in range(12)]
    assert checks.to_dict() == type(checks)(at_once).to_dict()


def test_a_puzzle_with_no_solution_is_diagnosed_later_and_its_answer_is_not_scored():
    texts = [PUZZLE, UNSOLVABLE, CONFLICT, f"{PUZZLE} @cage 7 r1c3 r1c4", PUZZLE]
    checks = sudoku.validate_many(texts, [SOLUTION] * 4 + [PUZZLE])
    assert checks._report.postponed == {1, 2, 3}
    assert (checks.right.tolist(), checks.puzzles_right, checks.cells_right) == ([True] + [False] * 4, 0.5, 0.5)
    assert checks.to_dict() == type(checks)(validate(checks._report.batch)).to_dict()


def test_a_variant_s_diagnosis_is_postponed_but_a_game_s_entries_are_judged_at_once():
    wrong_game = f":0000:x:{PUZZLE[0]}+9{PUZZLE[2:]}:::"
    texts = [f"{PUZZLE} @cage 7 r1c3 r1c4", f"{PUZZLE} @diagonal", f"{PUZZLE} @odd r1c1", "@diagonal", wrong_game]
    checks = sudoku.validate_many(texts)
    assert checks._report.postponed == {0, 1, 2, 3}
    at_once = validate(checks._report.batch)
    assert checks.statuses.tolist() == at_once.statuses() == ["unsolvable", "conflict", "unique", "multiple", "wrong"]
    assert checks.to_dict() == type(checks)(at_once).to_dict()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda results: pickle.loads(pickle.dumps(results))])
@pytest.mark.parametrize("form", [np.array, list])
def test_a_copy_of_results_keeps_edits_to_their_arrays(puzzles, solutions, form, duplicate):
    results = sudoku.solve_many(form(puzzles))
    assert (duplicate(results).solutions == solutions).all()
    results.solutions[0], results.statuses[0] = 0, "wrong"
    twin = duplicate(results)
    assert not twin.solutions[0].any()
    assert (twin.solutions[1:] == solutions[1:]).all()
    assert twin.statuses[:2].tolist() == ["wrong", "unique"]
    assert not np.shares_memory(twin.solutions, results.solutions)


OTHER_LINES = [
    *(
        "",
        "```",
        "Here is the grid:",
        "I hope that helps.",
        "None",
        "Row o o o o o o o o o",
        "Final answer",
        "[[",
        "]]",
    ),
    *("Then cell (1, 2) is 3, and so the rest of that row is settled too.", "1 2 3 4 5 6 7 8 9", "---------"),
]


def some_layout(grid, chance):
    text = sudoku.to_string(grid)
    boxed = [" | ".join([row[:5], row[6:11], row[12:]]) for row in rows(text, " ")]
    layouts = [rows(text, gap) for gap in ("", " ", ",", ", ")] + [banded(boxed, "------+-------+------")]
    return "\n".join(chance.choice(layouts)[chance.random() < 0.1 :])


def test_a_reply_gives_the_same_grid_as_when_all_of_it_is_read(puzzles, solutions, monkeypatch):
    chance, texts = random.Random(1), []
    for number in range(300):
        grids = [puzzles[0], solutions[0], solutions[1]]
        parts = chance.choices(OTHER_LINES, k=chance.choice([0, 1, 2, 120] if number < 100 else [0, 1, 2]))
        for _ in range(chance.choice([1, 1, 2])):
            parts.insert(max(0, len(parts) - chance.randrange(3)), some_layout(chance.choice(grids), chance))
        texts.append("\n".join(parts))

    def final_grids():
        return [replies.final_grid(replies.grids_of_reply(text), Puzzle(puzzles[0].tobytes())) for text in texts]

    assert sum(endings.plain_grid(text) is not None for text in texts) > 20
    assert sum(any(endings.endings_of(text)) for text in texts) > 10
    quick = final_grids()
    monkeypatch.setattr(replies, "plain_grid", lambda text: None)
    monkeypatch.setattr(replies, "endings_of", lambda text: [])
    assert quick == final_grids()


def kept_as_json(text, compiled):
    out = io.BytesIO()
    writer = writer_for(Format.JSON, out, Style())
    for batch in batches(text, keep=True, passes_on=True, compiled=compiled):
        writer.write(solve(batch, 1))
    return out.getvalue().decode()


@pytest.mark.parametrize(
    "odd", ["7", "1.5", "1.50", "1e3", "-0", '"é"', '"\\u0041"', '"}{"', "[1,2]", "null", '"\x7f"']
)
def test_kept_json_is_the_same_with_the_scanner_and_without(puzzles, odd):
    notes = [odd if number == 50 else f'"n{number}"' for number in range(len(puzzles))]
    text = "".join(f'{{"quiz": "{p}", "note": {n}}}\n' for p, n in zip(sudoku.to_strings(puzzles), notes, strict=True))
    once = kept_as_json(text, compiled=True)
    assert once == kept_as_json(text, compiled=False)
    assert json.loads(once.splitlines()[50])["input"]["note"] == json.loads(odd)
    assert kept_as_json(once, compiled=True) == kept_as_json(once, compiled=False)


def test_kept_json_whose_puzzle_was_edited_keeps_both_puzzles(puzzles):
    texts = sudoku.to_strings(puzzles)
    written = list(map(json.loads, kept_as_json("quiz,id\n" + "".join(f"{p},1\n" for p in texts), True).splitlines()))
    written[50]["puzzle"] = texts[0]
    text = "".join(json.dumps(one) + "\n" for one in written)
    again = [[json.loads(line) for line in kept_as_json(text, compiled).splitlines()] for compiled in (True, False)]
    assert again[0] == again[1]
    assert (again[0][50]["input"]["quiz"], again[0][50]["input"]["puzzle"]) == (texts[50], texts[0])
