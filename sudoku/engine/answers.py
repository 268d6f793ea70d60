"""Checking an attempt or a stored solution against its puzzle, without giving digits away."""

from itertools import compress
from operator import and_

from sudoku.batch import MISSING, Fault, Reading
from sudoku.engine.solve import solve_one
from sudoku.grid import CELL_NAMES, Cells
from sudoku.marks import Marks, Position, candidates_of, cells_of
from sudoku.result import Result, Status
from sudoku.rules import ALL_DIGITS, BIT, find_conflicts
from sudoku.words import counted

COMPLETE = "the answer is complete and right"


def check_answer(verdict: Result, answer: Reading, *, must_be_complete: bool) -> tuple[Result, int]:
    """Judge `answer`, given the verdict on a puzzle that has a solution, and count the blanks that it misses.

    An attempt may leave out the givens.
    """
    puzzle = verdict.position
    assert puzzle is not None
    cells = cells_of(puzzle)
    if isinstance(answer, Fault):
        note = "the answer is missing" if answer == MISSING else f"the answer is not a grid: {answer}"
        return Result(Status.WRONG, (note,), puzzle, wrong_cells=()), cells.count(0)
    entries = cells_of(answer)
    if verdict.status is Status.UNIQUE and verdict.solution_cells:
        misfits = _differences(answer, verdict.solution_cells)
    else:
        misfits = _misfits(puzzle, answer)
    notes, wrong = _describe(misfits, cells, entries)
    left = bytes(map(max, cells, entries)).count(0) if 0 in entries else 0
    if left and must_be_complete:
        unfinished = f"the answer is unfinished, with {counted(left, 'cell')} left"
        notes.append("the answer is a copy of the puzzle" if entries == cells else unfinished)
    if notes:
        names = tuple([CELL_NAMES[cell] for cell in misfits])
        return Result(Status.WRONG, tuple(notes), puzzle, wrong_cells=names, marked=names), wrong + left
    progress = f"the answer is right so far, with {counted(left, 'cell')} left" if left else COMPLETE
    context = verdict.notes if verdict.status is Status.MULTIPLE else ()
    return Result(verdict.status, (progress, *context), puzzle, wrong_cells=()), left


def _describe(misfits: list[int], givens: Cells, entries: Cells) -> tuple[list[str], int]:
    """What is amiss in these cells, and how many of them are blanks with a wrong entry."""
    wrong, rubbed_out, notes = [], [], []
    for cell in misfits:
        if not entries[cell]:
            rubbed_out.append(CELL_NAMES[cell])
        elif givens[cell]:
            notes.append(f"the given {givens[cell]} in {CELL_NAMES[cell]} was changed to {entries[cell]}")
        else:
            wrong.append(CELL_NAMES[cell])
    if wrong:
        notes.insert(0, f"the answer does not fit in {', '.join(wrong)}")
    if rubbed_out:
        notes.append(f"the right digit is missing from the pencil marks in {', '.join(rubbed_out)}")
    return notes, len(wrong)


def position_after(puzzle: Position, attempt: Position) -> Marks:
    """The puzzle with an attempt's entries made and its eliminations too."""
    cells = bytes(given or entry for given, entry in zip(cells_of(puzzle), cells_of(attempt), strict=True))
    return Marks(cells, tuple(map(and_, candidates_of(puzzle), _allowed(attempt))))


def _allowed(answer: Position) -> list[int]:
    if isinstance(answer, Marks):
        return [BIT[entry] or mask for entry, mask in zip(answer.cells, answer.masks, strict=True)]
    return [BIT[entry] or ALL_DIGITS for entry in answer]


def _differences(answer: Position, solution: Cells) -> list[int]:
    if isinstance(answer, bytes) and 0 not in answer:
        return list(compress(range(81), (int.from_bytes(answer) ^ int.from_bytes(solution)).to_bytes(81)))
    return [cell for cell, mask in enumerate(_allowed(answer)) if not mask & BIT[solution[cell]]]


def _misfits(puzzle: Position, answer: Position) -> list[int]:
    """Cells to take out of an answer so that the rest fit some solution; none of them could be put back."""
    cells, allowed, kept = cells_of(puzzle), _allowed(answer), candidates_of(puzzle)
    if _is_solvable(cells, list(map(and_, kept, allowed))):
        return []
    # Those that clash most are tried last, so that they take the blame.
    clashes = [name for conflict in find_conflicts(position_after(puzzle, answer).cells) for name in conflict.cells]
    narrowed = [cell for cell in range(81) if kept[cell] & ~allowed[cell]]
    misfits = []
    for cell in sorted(narrowed, key=lambda cell: clashes.count(CELL_NAMES[cell])):
        before = kept[cell]
        kept[cell] &= allowed[cell]
        if not _is_solvable(cells, kept):
            kept[cell] = before
            misfits.append(cell)
    return sorted(misfits)


def _is_solvable(cells: Cells, masks: list[int]) -> bool:
    return all(masks) and solve_one(Marks(cells, tuple(masks)), first=True).status is Status.SOLVED
