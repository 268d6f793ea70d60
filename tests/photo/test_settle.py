"""What the rules may settle, and what they may not, from likelihoods that are made up here."""

import numpy as np
import pytest

from sudoku.photo.settle import by_eye, settle, with_entries_told, with_givens_told
from sudoku.photo.sight import Sight
from sudoku.puzzle import Puzzle
from tests.samples import MULTIPLE, PUZZLE, SOLUTION, cell_index, changed, packed

TWO_WAYS = "2..5...3.1...93.8...5.......4.21...6...6.5...6...78.5.......41..5.43...8.1...7..2"  # r3c1 is a 3 or an 8


def seen(grid, hands=(), **doubts):
    """`hands` are the handwritten cells. Each doubt is a dict from digits to their likelihoods."""
    digits, hand = np.eye(10)[list(packed([grid]))], np.isin(range(81), [cell_index(name) for name in hands]) * 1.0
    for name, chances in doubts.items():
        digits[cell_index(name)] = [chances.get(digit, 0) for digit in range(10)]
    return Sight(digits, hand, [1 - hand])


def test_a_doubtful_given_is_settled_and_named():
    assert settle(seen(PUZZLE, r1c1={4: 0.8, 1: 0.2})) == (Puzzle(packed([PUZZLE])), (0,), (), ())


def test_a_sure_given_is_never_changed():
    assert settle(seen(PUZZLE, r1c1={4: 0.99, 1: 0.01})) == (Puzzle(packed([changed(PUZZLE, r1c1=4)])), (), (), ())


def test_two_likely_readings_with_different_solutions_are_not_safe():
    assert settle(seen(TWO_WAYS, r3c1={8: 0.7, 3: 0.3})).unread_givens == (cell_index("r3c1"),)
    assert settle(seen(MULTIPLE, r1c1={6: 0.9, 8: 0.1})).unread_givens == (0,)


def test_faint_writing_alone_is_left_out_but_not_passed_over():
    transcript = settle(seen(PUZZLE, ["r1c2"], r1c2={3: 0.6, 0: 0.4}))
    assert (transcript.puzzle, transcript.unread_entries) == (Puzzle(packed([PUZZLE])), (1,))


@pytest.mark.parametrize(
    ("chances", "entry", "is_unread"),
    [
        ({7: 1.0}, 7, False),
        ({7: 0.6, 1: 0.4}, 7, False),
        ({1: 1.0}, 1, False),
        ({1: 0.99, 7: 0.01}, 1, True),
        ({1: 0.51, 7: 0.49}, 1, True),
        ({1: 0.9, 4: 0.1}, 1, True),
        ({0: 0.7, 7: 0.3}, 0, True),
    ],
    ids=str,
)
def test_an_entry_is_the_likeliest_digit_whatever_the_solution_has(chances, entry, is_unread):
    assert SOLUTION[1] == "7"
    transcript = settle(seen(changed(PUZZLE, r1c4=2), ["r1c2", "r1c4"], r1c2=chances))
    assert (transcript.puzzle.entries[1], 1 in transcript.unread_entries) == (entry, is_unread)
    assert transcript.unread_givens == ()


def test_a_grid_that_is_all_one_hand_is_not_put_right():
    sight = seen(SOLUTION, r1c1={7: 0.8, 1: 0.2}, r1c2={1: 0.8, 7: 0.2})._replace(hand=np.ones(81))
    transcript = settle(sight)
    assert (transcript.puzzle.cells[:2], transcript.unread_entries) == (b"\7\1", (0, 1))


def test_a_split_that_makes_a_puzzle_is_taken_before_the_puzzle_is_blamed():
    sight = seen(changed(PUZZLE, r1c2=1))
    transcript = settle(sight._replace(splits=[np.ones(81), np.arange(81) != 1]))
    assert (transcript.puzzle.givens, transcript.unread_entries) == (packed([PUZZLE]), (1,))


def test_the_entries_in_doubt_follow_from_the_givens_that_a_person_gives():
    sight = seen(changed(TWO_WAYS, r1c2=9), ["r1c2"], r3c1={8: 0.7, 3: 0.3}, r1c3={0: 0.6, 4: 0.4})
    transcript = with_givens_told(sight, settle(sight), {cell_index("r3c1"): 3, 2: 0})
    assert (transcript.puzzle.givens, transcript.unread_givens) == (packed([changed(TWO_WAYS, r3c1=3)]), ())
    assert transcript.unread_entries == (2,)
    answered = with_entries_told(transcript, {2: 4})
    assert (answered.puzzle.entries[:3], answered.unread_entries) == (b"\0\x09\4", ())


def test_beside_handwriting_a_broken_puzzle_is_checked_and_not_blamed():
    transcript = settle(seen(changed(PUZZLE, r1c2=1, r1c4=2), ["r1c4"]))
    assert 1 in transcript.unread_givens


def test_nothing_is_settled_where_the_rules_are_not_all_known():
    transcript = by_eye(seen(PUZZLE, r1c1={4: 0.8, 1: 0.2}), ())
    assert (transcript.puzzle.givens[0], transcript.unread_givens) == (4, (0,))


def test_entries_do_not_make_a_puzzle_proper_without_a_question():
    entries = [cell for cell in range(81) if PUZZLE[cell] != "."][:6]
    looks = np.where(np.isin(range(81), entries), 0.3, 1)
    transcript = settle(seen(PUZZLE)._replace(splits=[looks]))
    assert set() < set(transcript.unread_givens) <= set(entries)


def test_doubt_about_a_split_does_not_open_a_sure_digit_to_others():
    sight = seen(changed(TWO_WAYS, r3c1=3), r3c1={1: 0.99, 3: 0.01})
    sight.splits[0][cell_index("r3c1")] = 0.7
    assert settle(sight).puzzle.givens[cell_index("r3c1")] != 3


@pytest.mark.parametrize("chances", [{3: 1.0}, {0: 0.6, 3: 0.4}])
def test_handwriting_that_would_make_a_puzzle_proper_is_asked_about(chances):
    sight = seen(changed(TWO_WAYS, r9c9=2), ["r9c9"], r3c1=chances)
    sight.hand[cell_index("r3c1")], sight.splits[0][[cell_index("r3c1"), 80]] = 0.9, (0.1, 1)
    assert cell_index("r3c1") in settle(sight).unread_givens


def test_a_digit_that_looks_lit_up_is_asked_about_if_another_would_make_a_puzzle_too():
    sight = seen(changed(TWO_WAYS, r3c1=8))
    sight.splits[0][cell_index("r3c1")] = 0.3
    assert settle(sight).unread_givens == (cell_index("r3c1"),)
