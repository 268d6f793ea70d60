"""Runs of singles and remembered words give what one step at a time gives."""

import json

import pytest

import sudoku
from sudoku.engine.effort import Budget
from sudoku.engine.reasoning.deduce import deductions_to_next_digit
from sudoku.engine.reasoning.path import Move
from sudoku.explaining.steps import step_of
from sudoku.grid import cells_from_string
from sudoku.puzzle import Puzzle
from sudoku.questions.explain import Extent, moves_from, start_of
from sudoku.questions.step_rows import JSON_KINDS, Telling, rows_of
from sudoku.report import Kind
from sudoku.techniques import Family
from tests.samples import samples

NESTED = [name for name, kind in JSON_KINDS.items() if kind is Kind.ENCODED]
PUZZLES = [puzzle for grade in sudoku.Grade for puzzle in samples(grade)[:4]]


def moves_of(text):
    return moves_from(start_of(Puzzle(cells_from_string(text))), sudoku.solve(text).solution_cells, Extent())


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_a_run_has_the_singles_and_positions_that_are_found_one_by_one(puzzle):
    moves = moves_of(puzzle)
    assert [move.before for move in moves[1:]] == [move.after for move in moves[:-1]]
    singles = [move for move in moves if move.deduction.technique.family is Family.SINGLE]
    assert len(singles) > 20
    for before, single in singles:
        (alone,) = deductions_to_next_digit(before, Budget())
        assert step_of(Move(before, alone)) == step_of(Move(before, single))
        assert (alone.roles, alone.digits) == (single.roles, single.digits)


def test_a_row_has_the_words_of_its_own_step_whatever_was_told_before():
    for puzzle in PUZZLES:
        moves = moves_of(puzzle)
        rows = rows_of(moves, Telling.JSON)
        for index, step in enumerate(map(step_of, moves)):
            row = {name: json.loads(own[index]) if name in NESTED else own[index] for name, own in rows.items()}
            assert row == {"step": index + 1, **step.to_dict()}
