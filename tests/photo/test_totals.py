"""What a killer's arithmetic may settle, and what it may not, from likelihoods that are made up here."""

import numpy as np
import pytest

from sudoku.photo.borders import walls_around
from sudoku.photo.cages import Cages
from sudoku.photo.division import Division, Group
from sudoku.photo.sight import Sight
from sudoku.photo.variants import grid_of
from tests.photo.test_variants import CAGES, KILLER, TOTALS


def settled(walls=(), **doubts):
    """Each doubt is of a total in the first row, as a dict from totals to their likelihoods."""
    totals, is_wall = np.eye(46)[[TOTALS.get(cell, 0) for cell in range(81)]], walls_around(CAGES) * 1.0
    for name, chances in doubts.items():
        totals[int(name[1]) - 1] = [chances.get(total, 0) for total in range(46)]
    for border, likelihood in walls:
        is_wall[border] = likelihood
    sight = Sight(np.eye(10)[[0] * 81], np.zeros(81), [np.ones(81)], Cages(is_wall, totals, np.ones(81, bool)))
    return grid_of(None, sight, named=())


def test_a_doubtful_total_is_settled_and_named():
    grid = settled(c1={11: 0.9, 14: 0.1})
    assert (grid.amiss, grid.transcript.puzzle, grid.transcript.unsure) == ("", KILLER, (0,))


def test_a_sure_total_is_never_changed():
    grid = settled(c1={11: 0.99, 14: 0.01})
    assert ("add up to 402" in grid.amiss, grid.division.groups[0].total) == (True, 11)


def test_a_doubtful_wall_is_settled_and_a_sure_one_is_not():
    grid = settled([(2, 0.2)])  # between r1c3 and r1c4
    assert (grid.amiss, grid.transcript.puzzle, grid.transcript.unsure) == ("", KILLER, (0, 3))
    assert settled([(2, 0.01)]).amiss


def test_totals_that_add_up_must_also_have_a_solution():
    assert settled(c1={24: 1}, c5={9: 1}).amiss == "it has no solution"
    assert settled(c1={24: 0.6, 14: 0.4}, c5={9: 0.6, 19: 0.4}).transcript.puzzle == KILLER


@pytest.mark.parametrize("chances", [{0: 1}, {0: 0.9, 21: 0.1}, {11: 0.6, 17: 0.4}], ids=str)
def test_one_total_that_cannot_be_read_is_what_the_others_leave_of_405(chances):
    grid = settled(c1=chances)
    assert (grid.amiss, grid.transcript.puzzle, grid.transcript.unsure) == ("", KILLER, (0,))


def test_405_settles_no_total_if_two_are_missing_or_the_puzzle_is_then_broken():
    assert settled(c1={0: 1}, c5={0: 1}).amiss == "the cage at r1c1 has no total"
    assert settled(c1={0: 1}, c5={9: 1}).amiss == "the cage at r1c1 has no total"


@pytest.mark.parametrize(
    ("total", "is_alone", "may_keep"), [(14, True, True), (15, True, False), (15, False, True), (40, False, False)]
)
def test_a_total_that_cannot_be_right_is_not_offered(total, is_alone, may_keep):
    first, second, *rest = (Group(tuple(cells), TOTALS[cells[0]]) for cells in CAGES)
    first = first._replace(total=total, is_doubtful=True)
    assert Division((first, second._replace(is_doubtful=not is_alone), *rest)).may_keep_total(first) == may_keep
