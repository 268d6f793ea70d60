"""Trying techniques in order: for the next step, for a grade, and for a score."""

from numba import int64

from sudoku.kernel.logic import layout as known
from sudoku.kernel.logic.basics import (
    fish,
    hidden_singles,
    hidden_subsets,
    locked_candidates,
    naked_singles,
    naked_subsets,
)
from sudoku.kernel.logic.board import POSITIONS, UNITS_OF, apply
from sudoku.kernel.logic.chains import alternating_chains, forcing_chains
from sudoku.kernel.logic.exclusion import aligned_exclusion
from sudoku.kernel.logic.forcing import base_score, branching_chains
from sudoku.kernel.logic.layout import CUT_SHORT, NONE, STUCK, UNRANKED, Board, Candidates, Cells, Engine, Ladder, Masks
from sudoku.kernel.logic.patterns import empty_rectangles, two_links, w_wings, wings
from sudoku.kernel.logic.uniqueness import LONGEST_LOOP, bivalue_graves, unique_loops
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import scratch


@routine
def load(now: Candidates, cells: Cells, marks: Masks) -> None:
    taken = scratch(int64, 27)
    for unit in range(27):
        now.open[unit] = taken[unit] = 0
        for digit in range(9):
            now.places[unit][digit] = 0
    for cell in range(81):
        for kind in range(3):
            taken[UNITS_OF[cell][kind]] |= 1 << cells[cell] >> 1
    for cell in range(81):
        box, row, column = UNITS_OF[cell][0], UNITS_OF[cell][1], UNITS_OF[cell][2]
        now.masks[cell] = 0 if cells[cell] else marks[cell] & ~(taken[box] | taken[row] | taken[column])
        for kind in range(0 if cells[cell] else 3):
            unit, position = UNITS_OF[cell][kind], 1 << POSITIONS[cell][kind]
            now.open[unit] |= position
            for digit in bits(now.masks[cell]):
                now.places[unit][digit] |= position


@routine
def _find_pattern(board: Board, technique: int) -> None:
    if technique <= known.HIDDEN_SINGLE:
        hidden_singles(board, technique == known.LAST_CELL)
    elif technique == known.NAKED_SINGLE:
        naked_singles(board)
    elif technique <= known.CLAIMING:
        locked_candidates(board, technique == known.POINTING, False)
    elif technique <= known.NAKED_QUAD:
        naked_subsets(board, 2 + technique - known.NAKED_PAIR)
    elif technique <= known.HIDDEN_QUAD:
        hidden_subsets(board, 2 + technique - known.HIDDEN_PAIR, False)
    elif technique <= known.FINNED_JELLYFISH:
        fish(board, 2 + (technique - known.X_WING) % 3, technique >= known.FINNED_X_WING)
    elif technique <= known.DIRECT_CLAIMING:
        locked_candidates(board, technique == known.DIRECT_POINTING, True)
    elif technique <= known.DIRECT_HIDDEN_TRIPLE:
        hidden_subsets(board, 2 + technique - known.DIRECT_HIDDEN_PAIR, True)
    elif technique <= known.XYZ_WING:
        wings(board, 2 + technique - known.XY_WING)
    elif technique == known.W_WING:
        w_wings(board)
    elif technique <= known.TURBOT_FISH:
        two_links(board, technique)
    elif technique == known.EMPTY_RECTANGLE:
        empty_rectangles(board)
    else:
        aligned_exclusion(board, 2 + technique - known.ALIGNED_PAIR)


@routine
def find(engine: Engine, technique: int, wants_all: bool) -> int:
    """Log what a technique finds, and return the index of the best, or NONE. Some log more than was asked for."""
    search = engine.searches[0]
    board = search.board
    is_loop = technique in (known.UNIQUE_RECTANGLE, known.UNIQUE_LOOP)
    board.found, board.wants_all = 0, wants_all or is_loop or technique >= known.X_CHAIN
    search.written, search.best, search.keeps_all = 0, UNRANKED, wants_all
    if is_loop:
        unique_loops(board, LONGEST_LOOP if technique == known.UNIQUE_LOOP else 4, engine.pattern)
    elif technique == known.BUG:
        bivalue_graves(board, engine.pattern)
    elif technique < known.X_CHAIN:
        _find_pattern(board, technique)
    elif technique <= known.ALTERNATING_CHAIN:
        alternating_chains(search, technique)
    elif technique <= known.FORCING_CHAIN:
        forcing_chains(search, False, engine.explaining != 0)
    else:
        branching_chains(engine, 0, technique, False)
    best = 0
    for i in range(board.found):
        best = i if board.log[i].rank < board.log[best].rank else best
    return best if board.found else NONE


@routine
def _is_full(now: Candidates) -> bool:
    left = 0
    for row in range(9):
        left |= now.open[row]
    return left == 0


@routine
def grade(engine: Engine, ladder: Ladder) -> int:
    """The highest rung needed, from 1, or one more than the ladder has if it is not enough."""
    board, highest, rung = engine.searches[0].board, 0, 1
    board.is_scoring, engine.explaining = True, False
    while rung <= ladder[0] and not _is_full(board.now):
        if find(engine, ladder[rung], True) == NONE:
            rung += 1
            continue
        # The order of these deductions changes nothing, so all are applied at once.
        for i in range(board.found):
            apply(board.now, board.log[i])
        highest, rung = max(highest, rung), 1
    return max(highest, rung) if rung > ladder[0] else highest


@routine
def score(engine: Engine, ladder: Ladder, most: int) -> None:
    """Take the first technique's best step, again and again, raising `engine.scores`."""
    board, scores, rung = engine.searches[0].board, engine.scores, 1
    board.is_scoring, board.givens_decide, engine.explaining = True, False, False
    while not _is_full(board.now):
        if rung > ladder[0] or (ladder[rung] >= known.NISHIO and base_score(ladder[rung]) > most):
            scores.ending = STUCK if rung > ladder[0] else CUT_SHORT
            return
        best = find(engine, ladder[rung], False)
        if best == NONE:
            rung += 1
            continue
        step, rung = board.log[best], 1
        if step.score > scores.score:
            scores.score, scores.technique, scores.variant = step.score, step.technique, step.variant
        scores.diamond = scores.diamond or step.score
        if not scores.pearl and step.placed != NONE:
            scores.pearl = scores.score
        if step.score > most:
            scores.ending = CUT_SHORT
            return
        apply(board.now, step)
