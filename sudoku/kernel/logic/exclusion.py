"""Aligned exclusion: some cells cannot take digits that would leave a common peer, a *witness*, with no candidate."""

from numba import int64

from sudoku.kernel.logic.board import SIZE_OF, draft, drop, has_two, involve, note, sees
from sudoku.kernel.logic.layout import HALF, NONE, Board, CellSets, Engine
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import scratch
from sudoku.kernel.tables import SIZE
from sudoku.terms import HELD, PARTNER


@routine
def _note_exclusion(engine: Engine, technique: int, a: int, b: int, c: int, low: int, high: int) -> bool:
    """Keep only the candidates of a, b and c (if any) that are in some combination which the witnesses allow."""
    geometry = engine.searches[0].board.now.geometry
    board, witnesses, count = engine.searches[0].board, scratch(int64, 81), 0
    masks = board.now.masks
    # A witness can be left with no candidate only if a, b and c have all of its candidates between them.
    useful = engine.cells_within[masks[a] | masks[b] | (0 if c == NONE else masks[c])]
    low, high = low & useful[0], high & useful[1]
    if not low | high:
        return False
    for half in range(2):
        for i in bits(high if half else low):
            witnesses[count] = HALF * half + i
            count += 1
    first = second = third = 0
    thirds = 512 if c == NONE else masks[c]  # a tenth digit stands in for a missing cell
    for x in bits(masks[a]):
        for y in bits(masks[b] & ~(sees(geometry, a, b) << x)):
            allowed = thirds if c == NONE else thirds & ~(sees(geometry, a, c) << x | sees(geometry, b, c) << y)
            for i in range(count):
                left = masks[witnesses[i]] & ~(1 << x | 1 << y)
                allowed &= 0 if not left else ~left if SIZE[left] == 1 else -1
            if allowed:
                first, second, third = first | 1 << x, second | 1 << y, third | allowed
            if first == masks[a] and second == masks[b] and third == thirds:
                return False
    found = draft(board, technique, 0, 0)
    for cell, kept in ((a, first), (b, second), (c, third)):
        if cell != NONE:
            involve(found, cell, HELD)
            drop(board, cell, 511 & ~kept)
    for i in range(count):
        involve(found, witnesses[i], PARTNER)
    return note(board)


@routine
def _list_small_cells(board: Board, size: int, within: CellSets) -> None:
    """For each mask, the set of cells that have at most `size` candidates, all in that mask."""
    for mask in range(512):
        within[mask][0] = within[mask][1] = 0
    for cell in range(81):
        mask = board.now.masks[cell]
        if 1 < SIZE[mask] <= size:
            wider = mask
            while wider < 512:
                within[wider][cell // HALF] |= 1 << cell % HALF
                wider = wider + 1 | mask


@routine
def aligned_exclusion(engine: Engine, technique: int) -> None:
    """Find aligned pairs or triplets.

    A witness has at most `size` candidates. So does the third cell of a triplet, which must see one of the other two.
    """
    board, within = engine.searches[0].board, engine.cells_within
    masks, size = board.now.masks, SIZE_OF[technique]
    _list_small_cells(board, size, within)
    small, peer_sets = within[511], board.now.geometry.peer_sets
    for b in range(81):
        if SIZE[masks[b]] < 2:
            continue
        for a in range(b):
            low, high = peer_sets[a][0] & peer_sets[b][0] & small[0], peer_sets[a][1] & peer_sets[b][1] & small[1]
            if SIZE[masks[a]] < 2 or not has_two(low, high):
                continue
            if size == 2 and _note_exclusion(engine, technique, a, b, NONE, low, high):
                return
            for half in range(2 if size == 3 else 0):
                for i in bits((peer_sets[a][half] | peer_sets[b][half]) & small[half]):
                    c = HALF * half + i
                    low_left, high_left = low & peer_sets[c][0], high & peer_sets[c][1]
                    is_new = c != a and c != b and has_two(low_left, high_left)
                    if is_new and _note_exclusion(engine, technique, a, b, c, low_left, high_left):
                        return
