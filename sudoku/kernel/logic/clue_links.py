"""The weak links that clues make, for the chains and for common rivals. They come from each clue's own logic."""

from sudoku.kernel.logic.board import OPTIONS_OF, SIZE_OF, add_cell, draft, drop, has_cell, involve, involve_all, note
from sudoku.kernel.logic.layout import HALF, Board, Candidates, Clues, Engine, Web
from sudoku.kernel.logic.narrowing import mark_reach, narrow, open_cells, reach_for, suppose
from sudoku.kernel.logic.reach import candidate_of, cases_of
from sudoku.kernel.logic.rivals import cite_link, find_plain_rivals
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.techniques import Option
from sudoku.terms import DRAWN, FIRST_UNIT_CHOICE, HELD, PLACE

INDIRECT = int(Option.INDIRECT)
MOST_OPEN_FOR_LINKS, MOST_OPEN_IN_A_SUM = 14, 3  # in a clue that gives weak links: one that is drawn, and any other


@routine
def _add_link(web: Web, candidate: int, rival: int, number: int) -> None:
    if not has_cell(web.rivals[candidate][rival % 9], rival // 9):
        add_cell(web.rivals[candidate][rival % 9], rival // 9)
        web.linking_clues[candidate][rival] = number


@routine
def _link_candidate(web: Web, clues: Clues, now: Candidates, number: int, candidate: int) -> None:
    """Its rivals are whatever the clue removes if it is true. It is their rival too."""
    clue, sheet = clues.all[number], clues.primitives.now.masks
    suppose(clues, now, clue, candidate)
    if not narrow(clues, number, reach_for(now, clue)):
        return
    for place in range(clue.size):
        cell = clue.cells[place]
        for digit in bits(now.masks[cell] & ~sheet[cell]):
            _add_link(web, candidate, 9 * cell + digit, number)
            _add_link(web, 9 * cell + digit, candidate, number)


@routine
def _link_clues(engine: Engine, from_outside: bool) -> None:
    now, clues, web = engine.searches[0].board.now, engine.clues, engine.web
    members, in_sight = clues.members[0], clues.in_sight[0]
    for number in range(clues.count):
        clue = clues.all[number]
        if not 1 < open_cells(now, clue) <= (MOST_OPEN_FOR_LINKS if clue.sort & DRAWN else MOST_OPEN_IN_A_SUM):
            continue
        for digit in range(9):
            mark_reach(now, clue, 1 << digit, members, in_sight)
            for half in range(2):
                outside = in_sight[half] & web.holders[digit][half] & ~members[half]
                for i in bits(outside if from_outside else members[half]):
                    _link_candidate(web, clues, now, number, 9 * (HALF * half + i) + digit)


@routine
def add_clue_links(engine: Engine, technique: int) -> None:
    """Add to each candidate's plain rivals those that one clue makes.

    An *indirect* link starts outside the clue, at a candidate that takes its digit from some of the clue's cells.
    """
    engine.web.has_clue_links = True
    _link_clues(engine, False)
    if OPTIONS_OF[technique] & INDIRECT:
        _link_clues(engine, True)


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
    """One of a cell's candidates is true, as is one of a digit's places in a unit. What each rules out is false."""
    board = engine.searches[0].board
    find_plain_rivals(engine.web, board.now)
    add_clue_links(engine, technique)
    for choice in range(FIRST_UNIT_CHOICE + 9 * board.now.geometry.unit_count):
        is_short = 1 < SIZE[cases_of(board.now, choice)] <= SIZE_OF[technique]
        if is_short and _note_common_rivals(board, engine.web, technique, choice):
            return
