"""Weak links: for each candidate, its *rivals*, which cannot be true if it is."""

from sudoku.kernel.logic.board import add_cell, cite, list_holders, sees
from sudoku.kernel.logic.layout import Candidates, Deduction, Geometry, Web
from sudoku.kernel.memory import bits, routine


@routine
def find_plain_rivals(web: Web, now: Candidates) -> None:
    """List each candidate's rivals in its cell and its peers. `add_clue_links` adds the rivals that clues make."""
    web.has_clue_links = False
    list_holders(now, web.holders)
    for cell in range(81):
        for digit in bits(now.masks[cell]):
            rivals, peers = web.rivals[9 * cell + digit], now.geometry.peer_sets[cell]
            for other in range(9):
                rivals[other][0] = rivals[other][1] = 0
            for other in bits(now.masks[cell]):
                add_cell(rivals[other], cell)
            for half in range(2):
                rivals[digit][half] = peers[half] & web.holders[digit][half]


@routine
def cite_link(web: Web, geometry: Geometry, deduction: Deduction, candidate: int, rival: int) -> bool:
    """Cite the clue by which a candidate rules out a rival, if it needs one. Return False if there is no room."""
    cell, other = candidate // 9, rival // 9
    if cell == other or (candidate % 9 == rival % 9 and sees(geometry, cell, other)):
        return True
    return cite(deduction, web.linking_clues[candidate][rival])
