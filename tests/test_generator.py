import numpy as np
import pytest

import sudoku
from sudoku.kernel import load
from tests import reference
from tests.samples import ROOT, listed

TURNS = {
    "none": lambda grid: grid,
    "rotate180": lambda grid: np.rot90(grid, 2),
    "rotate90": np.rot90,
    "mirror": np.fliplr,
    "flip": np.flipud,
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
    monkeypatch.setitem(load._kernels, ("search", 0), load.kernel("search", lanes))
    made = sudoku.generate(lanes, grade="medium", symmetry="rotate180", seed=1, jobs=lanes // 8)
    assert [sudoku.to_string(grid) for grid in made] == listed(ROOT / "puzzles" / "medium.txt")[:lanes]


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
