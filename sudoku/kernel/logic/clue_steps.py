"""What the finders that look at clues have in common: which clues a technique takes, and drafting a step on one."""

from sudoku.kernel.logic.board import SIZE_OF, cite, draft, drop, involve
from sudoku.kernel.logic.layout import NONE, Board, Candidates, Clue, Clues, Deduction, Sheet
from sudoku.kernel.logic.narrowing import open_cells
from sudoku.kernel.memory import Constants, routine
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import TECHNIQUES
from sudoku.terms import HELD

SORTS_OF = Constants([technique.sorts for technique in TECHNIQUES])


@routine
def is_for(technique: int, now: Candidates, clue: Clue) -> bool:
    return clue.sort & SORTS_OF[technique] != 0 and 0 < open_cells(now, clue) <= SIZE_OF[technique]


@routine
def draft_on(board: Board, technique: int, clues: Clues, number: int) -> Deduction:
    clue, found = clues.all[number], draft(board, technique, 0, 0)
    cite(found, clue.first_part)
    if clue.second_part != NONE:
        cite(found, clue.second_part)
    for place in range(clue.size):
        involve(found, clue.cells[place], HELD)
    found.complexity = clue.size + clue.origin_cost
    return found


@routine
def drop_all_but(board: Board, clue: Clue, kept: Sheet) -> None:
    """Have the draft remove every candidate of the clue's cells that is not in `kept`."""
    for place in range(clue.size):
        drop(board, clue.cells[place], ALL_DIGITS & ~kept[clue.cells[place]])


@routine
def removes_any(now: Candidates, clue: Clue, kept: Sheet) -> bool:
    removed = 0
    for place in range(clue.size):
        removed |= now.masks[clue.cells[place]] & ~kept[clue.cells[place]]
    return removed != 0
