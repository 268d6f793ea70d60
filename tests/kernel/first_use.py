"""A script that uses one of the smallest compiled objects, for tests of how code comes to be compiled."""

from tests import reference

FILL_A_GRID = (
    "from sudoku.grid import cells_to_string; from sudoku.kernel.search.run import fill_grids; "
    "print(cells_to_string(bytes(fill_grids(bytes(2 * 81)))))"
)


def is_full_grid(text):
    return reference.is_solution("." * 81, text)
