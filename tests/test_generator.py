import numpy as np
import pytest

import sudoku
from sudoku.cli.app import run
from sudoku.engine.making import generate
from sudoku.kernel import load
from sudoku.kernel.search.run import search
from tests import command, reference
from tests.samples import samples

TURNS = {
    "none": lambda grid: grid,
    "rotate180": lambda grid: np.rot90(grid, 2),
    "rotate90": np.rot90,
    "mirror": np.fliplr,
    "flip": np.flipud,
    "diagonal": np.transpose,
}


@pytest.mark.parametrize("symmetry", TURNS)
def test_puzzles_are_unique_minimal_and_symmetric(symmetry):
    turn = TURNS[symmetry]
    for grid in sudoku.generate(4, symmetry=symmetry, seed=7):
        assert reference.status(sudoku.to_string(grid)) == "unique"
        assert ((grid > 0) == turn(grid > 0)).all()
        for cell in np.flatnonzero(grid):
            group = np.arange(81).reshape(9, 9) == cell
            for _ in range(3):
                group = group | turn(group)
            assert reference.status(sudoku.to_string(np.where(group, 0, grid))) == "multiple"


@pytest.mark.parametrize("lanes", [8, 16, 32])
def test_a_seed_gives_the_same_puzzles_for_any_lanes_jobs_and_number(lanes, monkeypatch):
    monkeypatch.setitem(load._kernels, ("search.solve", 0), load.kernel("search.solve", lanes))
    made = sudoku.generate(lanes, grade="medium", symmetry="rotate180", seed=1, jobs=lanes // 8)
    assert [sudoku.to_string(grid) for grid in made] == samples("medium")[:lanes]


def test_a_seed_is_pinned_and_the_options_are_part_of_it():
    pinned = "96...738.2.........8...9.....67..138......29.8...5..67..9..6...72.8.1....3..7...."
    assert sudoku.to_strings(sudoku.generate(seed=1)) == [pinned]
    options = [{}, {"symmetry": "mirror"}, {"grade": "easy"}, {"clues": 30}]
    grids = sudoku.solve_many([sudoku.generate(seed=1, **option)[0] for option in options]).solutions
    assert len(set(sudoku.to_strings(grids))) == 4


def test_a_seed_does_not_depend_on_which_solutions_the_kernel_finds_first(monkeypatch):
    """Searching each grid back to front makes other guesses, and reaches the same verdicts."""
    expected = sudoku.generate(5, seed=4)

    def backwards(grids, **options):
        found = search(grids[::-1], **options)
        return found._replace(counts=found.counts[::-1])

    monkeypatch.setattr("sudoku.engine.making.minimize.search", backwards)
    assert (sudoku.generate(5, seed=4) == expected).all()


@pytest.mark.parametrize(
    "order",
    [
        {"clues": 23},
        {"clues": (48, 50), "grade": "medium"},
        {"clues": 81},
        {"clues": (28, 30), "symmetry": "rotate90"},
        {"score": (7, 8)},
        {"technique": "x-WING", "symmetry": "diagonal"},
        {"technique": "skyscraper", "clues": 32, "score": (6, 7), "grade": "expert", "symmetry": "rotate180"},
    ],
    ids=str,
)
def test_puzzles_are_as_ordered(order):
    made = sudoku.generate(4, seed=3, jobs=1, **order)
    assert (sudoku.generate(4, seed=3, jobs=3, **order) == made).all()
    for grid in made:
        rating, clues, score = sudoku.rate(grid), order.get("clues", (17, 81)), order.get("score", (0, 12))
        assert reference.status(sudoku.to_string(grid)) == "unique"
        assert np.min(clues) <= np.count_nonzero(grid) <= np.max(clues)
        assert score[0] <= rating.score <= score[1]
        assert rating.grade == order.get("grade", rating.grade)
        assert ((grid > 0) == TURNS[order.get("symmetry", "none")](grid > 0)).all()
        if "technique" in order:
            assert order["technique"].lower() in [step.technique.lower() for step in sudoku.explain(grid)]


def test_no_two_puzzles_of_a_run_are_equivalent(monkeypatch):
    tries = generate._tries

    def each_twice(seed, serials, *more):
        found = tries(seed, serials, *more)[::2]
        return [twin for one in found for twin in (one, one._replace(puzzle=one.puzzle[::-1]))]

    monkeypatch.setattr(generate, "_tries", each_twice)
    assert len(set(sudoku.to_strings(sudoku.canonical(sudoku.generate(20, seed=1))))) == 20


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ({"clues": 16}, "from 17 to 81"),
        ({"clues": (30, 25)}, "lower number first"),
        ({"clues": "many"}, "must be a number"),
        ({"clues": 26, "symmetry": "rotate90"}, "come in fours"),
        ({"clues": 80, "grade": "hard"}, "over 77 clues"),
        ({"score": (12, 13)}, "the scale runs from"),
        ({"score": (6, 7), "grade": "easy"}, "is easy scores from 1.0 to 2.3"),
        ({"technique": "X-wing", "grade": "medium"}, "at least hard"),
        ({"technique": "guessing"}, "'guessing' is not a technique"),
    ],
)
def test_an_impossible_order_is_refused_with_its_reason(order, reason):
    with pytest.raises(sudoku.PuzzleError, match=reason):
        sudoku.generate(**order)


def test_a_rare_order_gives_up_having_written_what_it_found(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(generate, "MOST_TRIES", 60)
    arguments = ["generate", "-n", "500", "--clues", "22", "--seed", "1", "-o", str(tmp_path / "rare.txt")]
    assert run(arguments) == 2
    written = (tmp_path / "rare.txt").read_text().split()
    assert {puzzle.count(".") for puzzle in written} == {59}
    assert f"found {len(written)} of 500, and gave up after 60 tries" in capfd.readouterr().err


def test_the_command_makes_what_the_library_does():
    done = command.sudoku("generate", "-n", 3, "--clues", "30-32", "--score", "2-3", "--seed", 1)
    assert done.stdout.split() == sudoku.to_strings(sudoku.generate(3, clues=(30, 32), score=(2, 3), seed=1))


def test_without_a_seed_puzzles_differ():
    assert (sudoku.generate() != sudoku.generate()).any()


def test_full_grids_are_varied():
    grids = sudoku.solve_many(sudoku.generate(450, seed=2)).solutions
    for digit in range(1, 10):
        times = (grids == digit).sum(axis=0)  # 50 are expected in each cell
        assert 20 < times.min() <= times.max() < 85
    # Shuffling one pattern would keep the number of distinct triads in its bands and stacks.
    kinds = {len({frozenset(t) for g in (grid, grid.T) for t in g.reshape(27, 3).tolist()}) for grid in grids}
    assert len(kinds) > 8
