"""Checking an attempt or a stored solution against its puzzle, without giving digits away.

Each cell of an answer gets an *outcome*, one byte, and the verdict is put into words from those.
"""

from functools import cache
from itertools import compress
from typing import NamedTuple

from sudoku.batch import MISSING, Fault, Reading
from sudoku.engine.checking.misfits import allowed_by, misfits
from sudoku.engine.effort import Budget
from sudoku.engine.solving.solve import where
from sudoku.grid import CELL_NAMES, Cells
from sudoku.masks import BIT
from sudoku.puzzle import Puzzle
from sudoku.result import Result, Status
from sudoku.words import counted

COMPLETE = "the answer is complete and right"
# A blank may be filled wrongly, be left, or lack its digit among its marks. A given may be changed or left out.
RIGHT, WRONG, LEFT, RUBBED_OUT, CHANGED, ERASED = range(6)
MISSED_BLANKS = (WRONG, LEFT, RUBBED_OUT)
MOST_CHANGES_TOLD = 3


class Wording(NamedTuple):
    """How the messages speak of what was checked."""

    name: str
    misfit: str  # what stands before the cells that are wrong

    def misfits_in(self, names: str) -> str:
        """From the cells' names with a space between them."""
        return f"{self.misfit} {names.replace(' ', ', ')}"


ANSWER = Wording("the answer", "the answer does not fit in")
GAME = Wording("the game", "the entries do not fit in")  # for a record that has an answer too


def outcome_of(is_given: bool, is_empty: bool, fits: bool) -> int:
    if is_empty and is_given:
        return ERASED
    if is_empty:
        return LEFT if fits else RUBBED_OUT
    if fits:
        return RIGHT
    return CHANGED if is_given else WRONG


@cache
def only(*outcomes: int) -> bytes:
    """A translate table that makes these outcomes 1 and the others 0."""
    return bytes(code in outcomes for code in range(256))


ONLY_WRONG, ONLY_GIVENS, MISFITS = only(WRONG), only(CHANGED, ERASED), only(WRONG, RUBBED_OUT, CHANGED, ERASED)


def check_entries(verdict: Result, wording: Wording = ANSWER, budget: Budget | None = None) -> Result:
    """Judge a game's own entries and marks, given the verdict on its givens, which have a solution."""
    game = verdict.puzzle
    assert game is not None
    work = Puzzle(game.entries, marks=game.marks)
    return check_answer(verdict, work, must_be_complete=False, wording=wording, budget=budget)


def check_answer(
    verdict: Result,
    answer: Reading,
    *,
    must_be_complete: bool,
    wording: Wording = ANSWER,
    budget: Budget | None = None,
) -> Result:
    """Judge `answer`, given the verdict on a puzzle that has a solution. An attempt may leave out the givens."""
    puzzle = verdict.puzzle
    assert puzzle is not None
    if isinstance(answer, Fault):
        note = "the answer is missing" if answer == MISSING else f"the answer is not a grid: {answer}"
        return Result(Status.WRONG, (note,), puzzle, wrong_cells=(), cells_right=0.0)
    if verdict.status is Status.UNIQUE and verdict.solution_cells:
        fits = [bool(mask & BIT[digit]) for mask, digit in zip(allowed_by(answer), verdict.solution_cells, strict=True)]
    else:
        wrong = misfits(puzzle.posed, answer, budget or Budget())
        if isinstance(wrong, Result):
            return wrong._replace(puzzle=puzzle)
        fits = [cell not in wrong for cell in range(81)]
    answer_cells = answer.cells
    outcomes = bytes(map(outcome_of, map(bool, puzzle.givens), [not digit for digit in answer_cells], fits))
    if not must_be_complete:
        outcomes = outcomes.replace(bytes([ERASED]), bytes([RIGHT]))
    result = judge_outcomes(outcomes, puzzle, answer_cells, must_be_complete, wording)
    if result.status is Status.WRONG and puzzle.rules:
        return with_rules_broken_by(answer_cells, result)
    if result.status is Status.UNIQUE and verdict.status is Status.MULTIPLE:
        return result._replace(status=verdict.status, notes=result.notes + verdict.notes)
    return result


def with_rules_broken_by(answer_cells: Cells, result: Result) -> Result:
    from sudoku.engine.solving.variant_verdicts import (
        with_broken_rules,  # here, so that classic puzzles load none of it
    )

    assert result.puzzle is not None
    position = bytes(digit or given for given, digit in zip(result.puzzle.givens, answer_cells, strict=True))
    return with_broken_rules(result, position)


def judge_outcomes(
    outcomes: bytes, puzzle: Puzzle, answer_cells: Cells, must_be_complete: bool = True, wording: Wording = ANSWER
) -> Result:
    share = share_right(blanks_missed(outcomes), puzzle.givens.count(0))
    if notes := notes_on_mistakes(outcomes, puzzle.givens, answer_cells, must_be_complete, wording):
        names = tuple(compress(CELL_NAMES, outcomes.translate(MISFITS)))
        return Result(Status.WRONG, tuple(notes), puzzle, wrong_cells=names, marked=names, cells_right=share)
    left = outcomes.count(LEFT)
    progress = f"right so far, with {counted(left, 'cell')} left" if left else "complete and right"
    return Result(Status.UNIQUE, (f"{wording.name} is {progress}",), puzzle, wrong_cells=(), cells_right=share)


def blanks_missed(outcomes: bytes) -> int:
    return sum(map(outcomes.count, MISSED_BLANKS))


def share_right(missed: int, blanks: int) -> float:
    return (blanks - missed) / blanks if blanks else 1.0


def notes_on_mistakes(
    outcomes: bytes, givens: Cells, answer_cells: Cells, must_be_complete: bool = True, wording: Wording = ANSWER
) -> list[str]:
    notes = []
    if CHANGED in outcomes or ERASED in outcomes:
        if note := note_on_other_puzzle(outcomes.count(CHANGED), givens.count(0), wording):
            return [note]
        notes = _changes_to_givens(list(where(outcomes.translate(ONLY_GIVENS), 1)), givens, answer_cells)
    if WRONG in outcomes:
        notes.insert(0, wording.misfits_in(" ".join(compress(CELL_NAMES, outcomes.translate(ONLY_WRONG)))))
    if RUBBED_OUT in outcomes:
        names = ", ".join(name for name, outcome in zip(CELL_NAMES, outcomes, strict=True) if outcome == RUBBED_OUT)
        notes.append(f"the right digit is missing from the pencil marks in {names}")
    if must_be_complete and (LEFT in outcomes or RUBBED_OUT in outcomes):
        left = counted(outcomes.count(LEFT) + outcomes.count(RUBBED_OUT), "cell")
        state = "a copy of the puzzle" if answer_cells == givens else f"unfinished, with {left} left"
        notes.append(f"{wording.name} is {state}")
    return notes


@cache
def note_on_other_puzzle(changed: int, blanks: int, wording: Wording = ANSWER) -> str | None:
    """All that is said of an answer that changes most of the givens. None for any other."""
    if changed > MOST_CHANGES_TOLD and 2 * changed > 81 - blanks:
        return f"{wording.name} changes {changed} of the {81 - blanks} givens, so it may belong to another puzzle"
    return None


def _changes_to_givens(cells: list[int], givens: Cells, answer_cells: Cells) -> list[str]:
    if len(cells) > MOST_CHANGES_TOLD:
        return [f"the givens in {', '.join([CELL_NAMES[cell] for cell in cells])} were changed or left out"]
    return [
        f"the given {givens[cell]} in {CELL_NAMES[cell]} was "
        + (f"changed to {answer_cells[cell]}" if answer_cells[cell] else "left out")
        for cell in cells
    ]
