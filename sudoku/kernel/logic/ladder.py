"""Trying techniques in order: for the next step, for a run of singles, for a grade, and for a score."""

from numba import int64

from sudoku.kernel.logic.board import SCORE_OF, apply
from sudoku.kernel.logic.layout import (
    CUT_SHORT,
    NONE,
    STUCK,
    UNLOADED,
    UNRANKED,
    Board,
    Candidates,
    Cells,
    Engine,
    Ladder,
    Masks,
    Search,
)
from sudoku.kernel.memory import Constants, assign, bits, call_finder, routine
from sudoku.kernel.native import scratch
from sudoku.techniques import TECHNIQUES, Family
from sudoku.terms import MOST_UNITS

TEACHING_ORDER = Constants([technique.teaching for technique in TECHNIQUES])
IS_SINGLE = Constants([technique.family is Family.SINGLE for technique in TECHNIQUES])
IS_NET = Constants([technique.family is Family.NET for technique in TECHNIQUES])


@routine
def load(now: Candidates, cells: Cells, marks: Masks) -> None:
    """Set up a position. A variant's marks must already lack what the filled cells rule out outside their units."""
    geometry = now.geometry
    taken = scratch(int64, MOST_UNITS)
    assign(now.filled, cells)
    for unit in range(geometry.unit_count):
        now.open[unit] = taken[unit] = 0
        for digit in range(9):
            now.places[unit][digit] = 0
        for position in range(9):
            taken[unit] |= 1 << cells[geometry.units[unit][position]] >> 1
    for cell in range(81):
        now.masks[cell] = 0 if cells[cell] else marks[cell]
        if cells[cell]:
            continue
        for unit in bits(geometry.unit_sets[cell]):
            now.masks[cell] &= ~taken[unit]
        for nth in range(geometry.unit_counts[cell]):
            unit, position = geometry.units_of[cell][nth], 1 << geometry.positions[cell][nth]
            now.open[unit] |= position
            for digit in bits(now.masks[cell]):
                now.places[unit][digit] |= position


@routine
def _clear_log(search: Search) -> None:
    search.board.found, search.board.best, search.written = 0, UNRANKED, 0


@routine
def _try_rung(engine: Engine, ladder: Ladder, rung: int, wants_all: bool) -> bool:
    """Add what a technique finds to the log. Return False if its finder has yet to be loaded."""
    engine.searches[0].board.wants_all, engine.unloaded = wants_all, ladder.techniques[rung]
    if ladder.finders[rung]:
        call_finder(ladder.finders[rung], engine, ladder.techniques[rung])
    return ladder.finders[rung] != 0


@routine
def _best(board: Board) -> int:
    best = 0
    for i in range(board.found):
        if board.log[i].rank < board.log[best].rank:
            best = i
    return best if board.found else NONE


@routine
def _is_full(now: Candidates) -> bool:
    left = 0
    for row in range(9):
        left |= now.open[row]
    return left == 0


@routine
def _best_step(engine: Engine, ladder: Ladder, lists_all: bool) -> int:
    """Log the deductions of the first place on the ladder that has any. Return the index of the best, or NONE."""
    search = engine.searches[0]
    board = search.board
    _clear_log(search)
    board.is_scoring, board.weighs, search.keeps_all, engine.explaining = False, True, lists_all, True
    for rung in range(ladder.size):
        technique = ladder.techniques[rung]
        if board.found and TEACHING_ORDER[technique] != TEACHING_ORDER[ladder.techniques[rung - 1]]:
            break
        if not _try_rung(engine, ladder, rung, lists_all or not IS_SINGLE[technique]):
            return UNLOADED
    return _best(board)


@routine
def list_deductions(engine: Engine, cells: Cells, marks: Masks, ladder: Ladder, _unused: int) -> int:
    load(engine.searches[0].board.now, cells, marks)
    return _best_step(engine, ladder, True)


@routine
def follow_trail(engine: Engine, _cells: Cells, _marks: Masks, ladder: Ladder, _unused: int) -> int:
    """Add the best step to the trail, again and again. Return the last one's index in the log, or NONE if stuck.

    The trail stops at a step that places a digit or has links. Only the next call applies that step, since Python reads
    its links from the board and the log as they stand.
    """
    board = engine.searches[0].board
    while True:
        if engine.trail_size:
            apply(board.now, engine.trail[engine.trail_size - 1])  # applying a step twice does no harm
        best = _best_step(engine, ladder, False)
        if best < 0:
            return best
        step = engine.trail[engine.trail_size]
        engine.trail_size += 1
        assign(step, board.log[best])
        if step.placed != NONE or step.proof != NONE or step.chain != NONE:
            return best


@routine
def start_trail(engine: Engine, cells: Cells, marks: Masks, _ladder: Ladder, _unused: int) -> int:
    load(engine.searches[0].board.now, cells, marks)
    engine.trail_size = 0
    return 0


@routine
def _start_unranked(engine: Engine, cells: Cells, marks: Masks) -> None:
    """Load a position for work that takes the first deduction found, and not the one of most use to a player."""
    board = engine.searches[0].board
    load(board.now, cells, marks)
    board.is_scoring = True
    board.weighs = board.givens_decide = engine.explaining = engine.searches[0].keeps_all = False


@routine
def take_singles(engine: Engine, cells: Cells, marks: Masks, ladder: Ladder, _unused: int) -> int:
    """Apply the first single on a ladder of singles, until there is none. Return how many are in `engine.singles`."""
    board, singles, count, rung = engine.searches[0].board, engine.singles, 0, 0
    _start_unranked(engine, cells, marks)  # scoring and explaining find the same singles, and need no proofs for them
    assign(singles.cells[0], cells)
    while rung < ladder.size:
        _clear_log(engine.searches[0])
        if not _try_rung(engine, ladder, rung, False):
            return UNLOADED
        if not board.found:
            rung += 1
            continue
        single, found = board.log[0], singles.found[count]
        found.technique, found.units = single.technique, single.units
        found.placed, found.role = single.placed, single.roles[0]
        assign(singles.masks[count], board.now.masks)
        assign(singles.cells[count + 1], singles.cells[count])
        singles.cells[count + 1][single.placed // 9] = single.placed % 9 + 1
        apply(board.now, single)
        count, rung = count + 1, 0
    return count


@routine
def grade(engine: Engine, cells: Cells, marks: Masks, ladder: Ladder, _unused: int) -> int:
    """Return the highest rung that the puzzle needs, counted from 1, or `ladder.size + 1` if no rung is enough."""
    board, highest, rung = engine.searches[0].board, 0, 0
    _start_unranked(engine, cells, marks)
    while not _is_full(board.now):
        if rung == ladder.size:
            return rung + 1
        _clear_log(engine.searches[0])
        if not _try_rung(engine, ladder, rung, True):
            return UNLOADED
        # The order of these deductions changes nothing, so all are applied at once.
        for i in range(board.found):
            apply(board.now, board.log[i])
        highest, rung = (max(highest, rung + 1), 0) if board.found else (highest, rung + 1)
    return highest


@routine
def score(engine: Engine, cells: Cells, marks: Masks, ladder: Ladder, most: int) -> int:
    """Solve by the best step of the first technique that applies, and keep the scores in `engine.scores`.

    Return 0 if the grid was filled, and otherwise STUCK, CUT_SHORT or UNLOADED.
    """
    board, scores, rung = engine.searches[0].board, engine.scores, 0
    _start_unranked(engine, cells, marks)
    scores.score = scores.pearl = scores.diamond = 0
    while not _is_full(board.now):
        if rung == ladder.size:
            return STUCK
        if IS_NET[ladder.techniques[rung]] and SCORE_OF[ladder.techniques[rung]] > most:
            return CUT_SHORT
        _clear_log(engine.searches[0])
        if not _try_rung(engine, ladder, rung, False):
            return UNLOADED
        if not board.found:
            rung += 1
            continue
        step, rung = board.log[_best(board)], 0
        if step.score > scores.score:
            scores.score, scores.technique = step.score, step.technique
        scores.diamond = scores.diamond or step.score
        if not scores.pearl and step.placed != NONE:
            scores.pearl = scores.score
        if step.score > most:
            return CUT_SHORT
        apply(board.now, step)
    return 0
