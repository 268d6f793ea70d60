"""The short cut to a solved grid's canonical form, against trying everything."""

from itertools import permutations, product

import numpy as np

import sudoku
from sudoku.kernel.canonical.layout import SECOND_ROWS
from sudoku.kernel.canonical.solved import LEAST_SECOND_ROWS
from tests.samples import samples

THREES = list(permutations(range(3)))
ORDERS = np.array(
    [
        [3 * stack + column for stack, columns in zip(stacks, within, strict=True) for column in columns]
        for stacks, *within in product(THREES, repeat=4)
    ]
)


def test_the_least_second_rows_are_all_there_are():
    least, seen = [], set()
    for row in permutations(range(9)):  # in rising order, under a first row of 0 to 8
        if row not in seen and all(digit // 3 != place // 3 for place, digit in enumerate(row)):
            least.append("".join(str(digit + 1) for digit in row))
            seen.update(map(tuple, np.take_along_axis(ORDERS.argsort(), np.array(row)[ORDERS], 1).tolist()))
    assert [f"{row:x}" for row in LEAST_SECOND_ROWS.data] == least
    assert len(least) == SECOND_ROWS


def least_by_trying_everything(grid):
    """With any row on top, in any order of the columns, the other rows and bands are simply sorted."""
    forms = []
    for turned, top in product((grid, grid.T), range(9)):
        moved = turned[:, ORDERS].transpose(1, 0, 2)
        names = moved[:, top].argsort() + 1
        rows = np.take_along_axis(names, moved.reshape(-1, 81).astype(int) - 1, 1).reshape(-1, 3, 3, 9)
        bands = np.sort(rows @ 10 ** np.arange(8, -1, -1))
        forms.append(min(map(sorted, bands.tolist())))
    return "".join(str(row) for band in min(forms) for row in band)


def test_the_form_of_a_solved_grid_is_the_least_of_all():
    grids = sudoku.solve_many(samples("hard")[:20]).solutions
    assert sudoku.to_strings(sudoku.canonical(grids)) == list(map(least_by_trying_everything, grids))
