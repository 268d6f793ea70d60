"""Two clues taken together, as one."""

from sudoku.kernel.logic.board import SIZE_OF, has_two, note
from sudoku.kernel.logic.clue_steps import draft_on, drop_all_but, is_for, removes_any
from sudoku.kernel.logic.layout import Candidates, Clues, Engine, Surroundings
from sudoku.kernel.logic.narrowing import EVERY_FILLING, find_surroundings, lay_out, narrow, open_cells
from sudoku.kernel.memory import assign, routine
from sudoku.masks import ALL_DIGITS
from sudoku.terms import DRAWN


@routine
def _join(clues: Clues, now: Candidates, first: int, second: int) -> int:
    """Join two clues into a temporary one, stored after the puzzle's clues. Return how many open cells it has."""
    joint, one, other = clues.all[clues.count], clues.all[first], clues.all[second]
    joint.first_part, joint.second_part, joint.origin_cost = first, second, one.origin_cost + other.origin_cost
    joint.is_one_total, joint.size = False, one.size
    assign(joint.cells, one.cells)
    for place in range(other.size):
        is_new = True
        for earlier in range(one.size):
            is_new &= one.cells[earlier] != other.cells[place]
        joint.cells[joint.size] = other.cells[place]
        joint.size += is_new
    return open_cells(now, joint)


@routine
def _has_two_in_sight_of(one: Surroundings, other: Surroundings) -> bool:
    return has_two(one.members[0] & other.in_sight[0], one.members[1] & other.in_sight[1])


@routine
def _bear_on_each_other(clues: Clues, first: int, second: int) -> bool:
    """Whether two clues are worth joining.

    They are if they share an open cell and at least one of them is drawn. They also are if both are drawn and each has
    two open cells that see the other clue.
    """
    one, other = clues.surroundings_of[first], clues.surroundings_of[second]
    if one.members[0] & other.members[0] | one.members[1] & other.members[1]:
        return (clues.all[first].sort | clues.all[second].sort) & DRAWN != 0
    are_drawn = clues.all[first].sort & DRAWN != 0 and clues.all[second].sort & DRAWN != 0
    return are_drawn and _has_two_in_sight_of(one, other) and _has_two_in_sight_of(other, one)


@routine
def two_clues(engine: Engine, technique: int) -> None:
    """The cells of two clues keep only the candidates that are in some way of filling both."""
    board, clues, sheet = engine.searches[0].board, engine.clues, engine.clues.primitives.now.masks
    joint = clues.all[clues.count]
    for second in range(clues.count):
        is_small = is_for(technique, board.now, clues.all[second])
        find_surroundings(board.now, clues.all[second], ALL_DIGITS * is_small, clues.surroundings_of[second])
        for first in range(second if is_small else 0):
            if not _bear_on_each_other(clues, first, second):
                continue
            if _join(clues, board.now, first, second) > SIZE_OF[technique]:
                continue
            lay_out(clues, board.now, joint)
            if narrow(clues, clues.count, EVERY_FILLING) and removes_any(board.now, joint, sheet):
                draft_on(board, technique, clues, clues.count)
                drop_all_but(board, joint, sheet)
                if note(board):
                    return
