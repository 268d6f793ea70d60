"""Common rivals: candidates that every case of a choice rules out by one weak link, where some link is a clue's."""

from sudoku.kernel.logic.board import SIZE_OF, draft, drop, involve, involve_all, note
from sudoku.kernel.logic.choices import candidate_of, cases_of
from sudoku.kernel.logic.clue_links import add_clue_links
from sudoku.kernel.logic.layout import HALF, Board, Engine, Web
from sudoku.kernel.logic.rivals import cite_link, find_plain_rivals
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.terms import FIRST_UNIT_CHOICE, HELD, PLACE


@routine
def _note_common_rivals(board: Board, web: Web, technique: int, choice: int) -> bool:
    geometry, cases, has_room = board.now.geometry, cases_of(board.now, choice), True
    if choice < FIRST_UNIT_CHOICE:
        found = draft(board, technique, cases, 0)
        involve(found, choice, HELD)
    else:
        unit, digit = divmod(choice - FIRST_UNIT_CHOICE, 9)
        found = draft(board, technique, 1 << digit, 1 << unit)
        involve_all(geometry, found, unit, cases, PLACE)
    for other in range(9):
        for half in range(2):
            common = -1
            for case in bits(cases):
                common &= web.rivals[candidate_of(geometry, choice, case)][other][half]
            for bit in bits(common):
                drop(board, HALF * half + bit, 1 << other)
                for case in bits(cases):
                    rival = 9 * (HALF * half + bit) + other
                    has_room &= cite_link(web, geometry, found, candidate_of(geometry, choice, case), rival)
    found.complexity = SIZE[cases] + found.cited
    return has_room and found.cited > 0 and note(board)


@routine
def common_rivals(engine: Engine, technique: int) -> None:
    """One case of a choice must be true, so a candidate that every case rules out is false."""
    board = engine.searches[0].board
    find_plain_rivals(engine.web, board.now)
    add_clue_links(engine, technique)
    for choice in range(FIRST_UNIT_CHOICE + 9 * board.now.geometry.unit_count):
        is_short = 1 < SIZE[cases_of(board.now, choice)] <= SIZE_OF[technique]
        if is_short and _note_common_rivals(board, engine.web, technique, choice):
            return
