"""Rectangles that span two boxes. Such a rectangle cannot end up with just two digits unless a corner is a given."""

from sudoku.grid import UNITS_OF
from sudoku.kernel.logic.board import draft, drop, drop_seeing, involve, note
from sudoku.kernel.logic.layout import Board
from sudoku.kernel.memory import Constants, bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.terms import EXIT, FIRST_COLUMN, HELD, HINGE

# Each rectangle from each of its corners: that corner, the one in its row, the one in its column, and the opposite one.
_CORNERS = [
    (corner, corner - corner % 9 + opposite % 9, opposite - opposite % 9 + corner % 9, opposite)
    for corner in range(81)
    for opposite in range(81)
    if corner // 9 != opposite // 9 and corner % 9 != opposite % 9
]
_RECTANGLES = [cells for cells in _CORNERS if len({UNITS_OF[cell][2] for cell in cells}) == 2]
RECTANGLES, COUNT = Constants(_RECTANGLES), len(_RECTANGLES)


@routine
def hidden_rectangles(board: Board, technique: int) -> None:
    """One corner holds only x and y, and the opposite corner's row and column have x only in the rectangle.

    If that opposite corner were y, the two beside it would be x, and the first would be y.
    """
    now = board.now
    for i in range(COUNT):
        corner, beside, below, opposite = RECTANGLES[i][0], RECTANGLES[i][1], RECTANGLES[i][2], RECTANGLES[i][3]
        pair, row, column = now.masks[corner], opposite // 9, FIRST_COLUMN + opposite % 9
        is_whole = now.masks[beside] & now.masks[below] & now.masks[opposite] & pair == pair
        if SIZE[pair] != 2 or not now.masks[beside] or not now.masks[below] or not (is_whole or board.givens_decide):
            continue
        for x in bits(pair):
            in_row, in_column = 1 << corner % 9 | 1 << opposite % 9, 1 << corner // 9 | 1 << row
            if now.places[row][x] == in_row and now.places[column][x] == in_column:
                found = draft(board, technique, 1 << x, 1 << row | 1 << column)
                found.extras = pair & ~(1 << x)
                involve(found, corner, HINGE)
                involve(found, beside, HELD)
                involve(found, below, HELD)
                involve(found, opposite, EXIT)
                drop(board, opposite, found.extras)
                if note(board):
                    return


@routine
def avoidable_rectangles(board: Board, technique: int) -> None:
    """A player's entries are not givens, so a rectangle of entries must not end up with just two digits either."""
    masks, entries = board.now.masks, board.entries
    if not board.givens_decide:
        return
    for i in range(COUNT):
        corner, opposite = RECTANGLES[i][0], RECTANGLES[i][3]
        for side in range(1, 3):
            neighbour, across = RECTANGLES[i][side], RECTANGLES[i][3 - side]
            if not entries[corner] or not entries[neighbour]:
                continue
            x, y = 1 << entries[corner] - 1, 1 << entries[neighbour] - 1
            found = draft(board, technique, x | y, 0)
            involve(found, corner, HELD)
            involve(found, neighbour, HELD)
            found.extras = masks[opposite] & ~x
            if entries[across] == entries[neighbour] and side == 1:
                found.subtype = 1  # three corners are entered, so the fourth is not x
                involve(found, across, HELD)
                involve(found, opposite, EXIT)
                drop(board, opposite, x)
            elif SIZE[found.extras] == 1 and masks[opposite] & x and masks[across] == found.extras | y:
                found.subtype = 2  # two corners are entered, so one of the other two holds the extra digit
                involve(found, across, EXIT)
                involve(found, opposite, EXIT)
                drop_seeing(board, EXIT, found.extras)
            if note(board):
                return
