"""The same puzzle in disguise: canonical, dedupe, shuffle and minimize."""

import csv
import random
from collections import Counter

import numpy as np
import pytest

import sudoku
from tests import command, reference
from tests.reading.helpers import lines
from tests.samples import (
    CONFLICT,
    EMPTY,
    MULTIPLE,
    OTHER,
    PUZZLE,
    SOLUTION,
    changed,
    random_grid,
    samples,
    shuffled,
    table,
)


def forms(grids):
    return sudoku.to_strings(sudoku.canonical(grids))


def test_the_form_is_the_least_equivalent_string():
    cases, rng = table("canonical.tsv"), random.Random(1)
    expected = [case["canonical"] for case in cases]
    assert command.sudoku("canonical", stdin=lines(case["grid"] for case in cases)).stdout.split() == expected
    for _ in range(20):
        assert forms([shuffled(case["grid"], rng) for case in cases]) == expected


@pytest.mark.parametrize(
    "form",
    [
        "123456789456789132879231564235174698617893245984562371398625417561947823742318956",
        "123456789456789123789123456231564897564897231897231564312645978645978312978312645",
        "123456789234567891345678912456789123567891234678912345789123456891234567912345678",  # its boxes have repeats
    ],
)
def test_the_form_of_a_full_grid(form):
    rng = random.Random(3)
    assert set(forms([shuffled(form, rng) for _ in range(50)])) == {form}


def test_any_grid_has_one_form_that_none_of_its_disguises_is_under():
    rng, solved = random.Random(2), sudoku.to_strings(sudoku.solve_many(samples("hard")).solutions)
    for grid in [EMPTY, CONFLICT, "1" * 81, "123456789" * 9, *solved, *(random_grid(rng) for _ in range(100))]:
        disguises = [shuffled(grid, rng) for _ in range(10)]
        (form,) = set(forms([grid, *disguises]))
        assert form <= min(disguises)
        assert sorted(Counter(form.replace(".", "")).values()) == sorted(Counter(grid.replace(".", "")).values())


@pytest.mark.parametrize("function", [sudoku.canonical, sudoku.shuffle, sudoku.minimize])
@pytest.mark.parametrize("shape", [(9, 9), (81,), (1, 81), (9, 81), (9, 9, 9), (0, 9, 9)])
def test_the_shape_that_goes_in_comes_out(function, shape):
    grids = np.resize(sudoku.from_string(PUZZLE), shape)
    assert function(grids).shape == shape
    assert function(PUZZLE).shape == (9, 9)


def test_dedupe_keeps_the_first_of_each_in_order_over_many_blocks():
    rng, puzzles = random.Random(3), sudoku.to_strings(sudoku.generate(3000, seed=3))
    picks = [rng.randrange(3000) for _ in range(20_000)]
    grids = [shuffled(puzzles[pick], rng) for pick in picks]
    firsts = {pick: index for index, pick in reversed(list(enumerate(picks)))}
    done = command.sudoku("dedupe", stdin=lines(grids))
    assert done.stdout.split() == [grids[index] for index in sorted(firsts.values())]
    assert f"{len(firsts):,} kept, {20_000 - len(firsts):,} duplicates" in done.stderr
    twins = [row["duplicate_of"] for row in command.objects("dedupe", "--all", stdin=lines(grids))]
    assert twins == [None if firsts[p] == i else {"file": None, "line": firsts[p] + 1} for i, p in enumerate(picks)]


def test_dedupe_counts_the_rows_that_it_could_not_compare():
    table = lines("puzzle", PUZZLE, PUZZLE, [f"{PUZZLE} @diagonal"] * 12)
    done = command.sudoku("dedupe", "-f", "csv", stdin=table)
    assert len(done.stdout.splitlines()) == 1 + 1 + 12
    assert "1 kept, 1 duplicate, 12 malformed and not compared" in done.stderr
    assert "only the first 10 are named here\n" in done.stderr
    assert "named here; --format csv has all" in command.sudoku("dedupe", stdin=table).stderr


def test_dedupe_against_another_file_reports_the_leakage(tmp_path):
    rng = random.Random(4)
    (tmp_path / "train.txt").write_text(lines(MULTIPLE, PUZZLE))
    test = lines(OTHER, shuffled(PUZZLE, rng), PUZZLE[:70], shuffled(OTHER, rng), changed(PUZZLE, r1c2=7))
    done = command.sudoku("dedupe", "--against", "train.txt", "--all", "-f", "csv", stdin=test, cwd=tmp_path)
    assert [row["duplicate_of"] for row in csv.DictReader(done.stdout.splitlines())] == [
        "",
        "train.txt:2",
        "",
        "<stdin>:1",
        "",
    ]
    assert (done.returncode, "1 of 4 (25.00%) have a twin in train.txt" in done.stderr) == (2, True)
    assert (
        command.sudoku("dedupe", "--against", "train.txt", "-o", "train.txt", stdin=test, cwd=tmp_path).returncode == 2
    )
    assert (tmp_path / "train.txt").read_text() == lines(MULTIPLE, PUZZLE)


def test_shuffle_moves_each_answer_with_its_puzzle_and_repeats_under_a_seed():
    text = lines("puzzle,solution", f"{PUZZLE},{SOLUTION}")
    one, again, other = (
        command.sudoku("shuffle", "--copies", 30, "--seed", seed, stdin=text).stdout for seed in (1, 1, 2)
    )
    pairs = [line.split(",") for line in one.split()]
    assert one == again != other
    assert len({puzzle for puzzle, _ in pairs}) == 30
    assert set(forms([puzzle for puzzle, _ in pairs])) == set(forms([PUZZLE]))
    assert all(reference.is_solution(*pair) for pair in pairs)
    assert sudoku.to_strings(sudoku.shuffle([SOLUTION] * 30, seed=1)) == [answer for _, answer in pairs]


def test_shuffle_draws_uniformly():
    """Two givens in a row can go to 81 cells, with 12 places for the second and 72 pairs of digits."""
    size = 81 * 6 * 100
    grids = sudoku.shuffle([changed(EMPTY, r1c1=1, r1c4=2)] * size, seed=5).reshape(-1, 81)
    cells = np.nonzero(grids)[1].reshape(-1, 2)
    for outcomes, kinds in ((cells, 81 * 6), (np.take_along_axis(grids, cells, 1), 72)):
        counts = np.unique(outcomes, axis=0, return_counts=True)[1]
        chi_squared = ((counts - size / kinds) ** 2 / (size / kinds)).sum()
        assert len(counts) == kinds
        assert chi_squared < kinds + 5 * (2 * kinds) ** 0.5


def test_minimize_leaves_no_given_to_spare_and_says_how_many_went():
    grids = [*samples("easy")[:3], SOLUTION]
    *rows, improper = command.objects("minimize", stdin=lines(grids, MULTIPLE))
    assert (improper["status"], improper["minimal"]) == ("multiple", None)
    assert [row["minimal"] for row in rows] == sudoku.to_strings(sudoku.minimize(grids))
    for grid, row in zip(grids, rows, strict=True):
        minimal = row["minimal"]
        assert reference.solutions(minimal) == reference.solutions(grid)
        assert all(kept in (".", given) for kept, given in zip(minimal, grid, strict=True))
        assert row["spare"] == minimal.count(".") - grid.count(".")
        thinner = [minimal[:cell] + "." + minimal[cell + 1 :] for cell in range(81) if minimal[cell] != "."]
        assert set(map(reference.status, thinner)) == {"multiple"}
    with pytest.raises(sudoku.PuzzleError, match="puzzle 1: not a proper puzzle"):
        sudoku.minimize([PUZZLE, MULTIPLE])


def test_by_solution_finds_a_puzzle_with_a_clue_added(tmp_path):
    rng, train = random.Random(6), samples("hard")[:20]
    solutions = [reference.solutions(puzzle)[0] for puzzle in train]
    fuller = [
        puzzle.replace(".", solution[puzzle.index(".")], 1) for puzzle, solution in zip(train, solutions, strict=True)
    ]
    test = [*(shuffled(puzzle, rng) for puzzle in fuller), OTHER]
    (tmp_path / "train.txt").write_text(lines(train))
    by_puzzle, by_solution = (
        command.sudoku("dedupe", "--against", "train.txt", *more, stdin=lines(test), cwd=tmp_path)
        for more in ([], ["--by", "solution"])
    )
    assert "0 of 21 (0.00%) have a twin in train.txt\ncompared the puzzles" in by_puzzle.stderr
    assert "20 of 21 (95.24%) have a twin in train.txt\ncompared the solutions" in by_solution.stderr
    assert (by_solution.stdout.split(), by_solution.returncode) == ([OTHER], 0)
    assert sudoku.dedupe(test, train, by="solution").tolist() == [False] * 20 + [True]


def test_by_solution_says_which_grids_have_no_one_solution_to_compare():
    grids = [PUZZLE, SOLUTION, MULTIPLE, shuffled(MULTIPLE, random.Random(7))]
    done = command.sudoku("dedupe", "--by", "solution", stdin=lines(grids))
    assert (done.stdout.split(), done.returncode) == ([PUZZLE, MULTIPLE], 3)
    assert "the givens of 2 grids with no solution or several" in done.stderr
    assert sudoku.dedupe(grids, by="solution", errors="coerce").tolist() == [True, False, False, False]
    with pytest.raises(sudoku.PuzzleError, match="puzzle 2: not a proper puzzle"):
        sudoku.dedupe(grids, by="solution")
    with pytest.raises(sudoku.PuzzleError, match="by must be"):
        sudoku.dedupe(grids, by="answer")


def test_by_solution_agrees_with_the_canonical_forms_of_the_solutions():
    rng = random.Random(8)
    regular = "".join(str((3 * row + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9))
    alike = reference.solutions(MULTIPLE, 15)  # which differ in a few cells
    solutions = [regular, *alike, *sudoku.to_strings(sudoku.solve_many(samples("hard")).solutions)]
    grids = [shuffled(rng.choice(solutions), rng) for _ in range(300)] + [regular, shuffled(regular, rng)]
    known = forms(grids)
    assert sudoku.dedupe(grids, by="solution").tolist() == [known.index(form) == i for i, form in enumerate(known)]


def test_a_seed_gives_the_same_shuffles_however_many_blocks_and_jobs_there_are(tmp_path):
    size = 40_000  # several blocks
    (tmp_path / "in.txt").write_text(f"{SOLUTION}\n" * size)
    expected = sudoku.to_strings(sudoku.shuffle([SOLUTION] * 2 * size, seed=3))
    for jobs in (1, 3):
        done = command.sudoku("shuffle", tmp_path / "in.txt", "--copies", 2, "--seed", 3, "--jobs", jobs)
        assert done.stdout.split() == expected
