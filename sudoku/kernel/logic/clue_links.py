"""The weak links that clues make, for the chains and for common rivals. They come from each clue's own logic."""

from sudoku.kernel.logic.board import OPTIONS_OF, add_cell, has_cell
from sudoku.kernel.logic.layout import HALF, Candidates, Clues, Engine, Web
from sudoku.kernel.logic.narrowing import depth_for, find_surroundings, narrow, open_cells, suppose
from sudoku.kernel.memory import bits, routine
from sudoku.techniques import Option
from sudoku.terms import DRAWN

INDIRECT = int(Option.INDIRECT)
MOST_OPEN_FOR_LINKS = 14  # cells of a drawn clue, beyond which it gives no weak links
MOST_OPEN_FOR_HIDDEN_LINKS = 3  # the same for a hidden clue


@routine
def _add_link(web: Web, candidate: int, rival: int, number: int) -> None:
    if not has_cell(web.rivals[candidate][rival % 9], rival // 9):
        add_cell(web.rivals[candidate][rival % 9], rival // 9)
        web.linking_clues[candidate][rival] = number


@routine
def _link_candidate(web: Web, clues: Clues, now: Candidates, number: int, candidate: int) -> None:
    """Link a candidate, in both directions, with each candidate that the clue removes if the first is true."""
    clue, sheet = clues.all[number], clues.primitives.now.masks
    suppose(clues, now, clue, candidate)
    if not narrow(clues, number, depth_for(now, clue)):
        return
    for place in range(clue.size):
        cell = clue.cells[place]
        for digit in bits(now.masks[cell] & ~sheet[cell]):
            _add_link(web, candidate, 9 * cell + digit, number)
            _add_link(web, 9 * cell + digit, candidate, number)


@routine
def _link_clues(engine: Engine, from_outside: bool) -> None:
    now, clues, web = engine.searches[0].board.now, engine.clues, engine.web
    members, in_sight = clues.surroundings.members, clues.surroundings.in_sight
    for number in range(clues.count):
        clue = clues.all[number]
        if not 1 < open_cells(now, clue) <= (MOST_OPEN_FOR_LINKS if clue.sort & DRAWN else MOST_OPEN_FOR_HIDDEN_LINKS):
            continue
        for digit in range(9):
            find_surroundings(now, clue, 1 << digit, clues.surroundings)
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
