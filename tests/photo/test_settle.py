"""What the rules may settle, from likelihoods that are made up here."""

import numpy as np

from sudoku.photo.settle import settle
from sudoku.photo.sight import Sight
from tests.samples import MULTIPLE, PUZZLE, SOLUTION, cell_index, changed, packed


def settled(grid, hands=(), **doubts):
    """Each doubt is a dict from digits to their likelihoods."""
    digits, hand = np.eye(10)[list(packed([grid]))], np.isin(range(81), [cell_index(name) for name in hands]) * 1.0
    for name, chances in doubts.items():
        digits[cell_index(name)] = [chances.get(digit, 0) for digit in range(10)]
    printed = np.flatnonzero((digits.argmax(1) > 0) & (hand == 0)).tolist()
    return settle(Sight(digits, hand, [printed], None, 0, 1))


def test_a_doubtful_cell_is_settled_and_named():
    grid = settled(PUZZLE, r1c1={4: 0.8, 1: 0.2})
    assert (grid.givens, grid.unsure, grid.is_safe) == (packed([PUZZLE]), [0], True)


def test_a_sure_cell_is_never_changed():
    grid = settled(PUZZLE, r1c1={4: 0.99, 1: 0.01})
    assert (grid.givens, grid.unsure) == (packed([changed(PUZZLE, r1c1=4)]), [])


def test_two_likely_readings_with_different_solutions_are_not_safe():
    two = "2..5...3.1...93.8...5.......4.21...6...6.5...6...78.5.......41..5.43...8.1...7..2"
    assert not settled(two, r3c1={8: 0.7, 3: 0.3}).is_safe
    assert not settled(MULTIPLE, r1c1={6: 0.9, 8: 0.1}).is_safe


def test_faint_writing_alone_is_print_that_shows_through():
    assert settled(PUZZLE, ["r1c2"], r1c2={7: 0.6, 0: 0.4})[1:3] == (bytes(81), [])


def test_an_entry_is_wrong_only_if_it_was_read_surely():
    def entry(chances):
        return settled(changed(PUZZLE, r1c4=2), ["r1c2", "r1c4"], r1c2=chances).entries[1]

    assert SOLUTION[1] == "7"
    assert [entry({1: 1.0}), entry({1: 0.99, 7: 0.01}), entry({1: 0.9, 4: 0.1})] == [1, 7, 0]
