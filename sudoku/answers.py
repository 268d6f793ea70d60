"""Checking an attempt or a stored solution against its puzzle, without giving digits away."""

from sudoku.grid import CELL_NAMES, Cells
from sudoku.result import Result, Status
from sudoku.rules import find_conflicts
from sudoku.solver import Solved


def check_answer(cells: Cells, answer: Cells, result: Result) -> Result:
    """Judge `answer`, given the verdict on a puzzle that has a solution. It may leave out the givens."""
    changed = [cell for cell in range(81) if cells[cell] and answer[cell] not in (0, cells[cell])]
    attempt = bytes(given or entry for given, entry in zip(cells, answer, strict=True))
    if result.status is Status.UNIQUE and result.solution_cells:
        wrong = [cell for cell in range(81) if attempt[cell] not in (0, result.solution_cells[cell])]
    else:
        wrong = _misfits(cells, attempt)

    if not changed and not wrong:
        left = attempt.count(0)
        progress = f"right so far, with {left} cell{'s' * (left > 1)} left" if left else "complete and right"
        context = result.notes if result.status is Status.MULTIPLE else ()
        return Result(result.status, (f"the answer is {progress}", *context), wrong_cells=())
    notes = [f"the answer does not fit in {', '.join(CELL_NAMES[cell] for cell in wrong)}"] if wrong else []
    notes += [f"the given {cells[cell]} in {CELL_NAMES[cell]} was changed to {answer[cell]}" for cell in changed]
    names = tuple(CELL_NAMES[cell] for cell in sorted(changed + wrong))
    return Result(Status.WRONG, tuple(notes), wrong_cells=names, marked=names)


def _is_solvable(cells: bytes | bytearray) -> bool:
    return Solved(cells, first=True, keep=0).status(0) is Status.SOLVED


def _misfits(cells: Cells, attempt: Cells) -> list[int]:
    """Entries to take out so that the rest fit some solution; none of them could be put back."""
    if _is_solvable(attempt):
        return []
    # Those that clash most are tried last, so that they take the blame.
    clashes = [name for conflict in find_conflicts(attempt) for name in conflict.cells]
    entries = [cell for cell in range(81) if attempt[cell] != cells[cell]]
    kept, misfits = bytearray(cells), []
    for cell in sorted(entries, key=lambda cell: clashes.count(CELL_NAMES[cell])):
        kept[cell] = attempt[cell]
        if not _is_solvable(kept):
            kept[cell] = 0
            misfits.append(cell)
    return sorted(misfits)
