"""Narrow the grid by twins: two lists of cells that hold each digit equally often."""

from sudoku.kernel.memory import routine
from sudoku.kernel.variant.digits import DIGIT_LANES, SOLVED
from sudoku.kernel.variant.layout import Search, Twin
from sudoku.kernel.variant.vectors import anywhere, load, union


@routine
def narrow_twin(search: Search, one: Twin, other: Twin) -> bool:
    """One side cannot have a digit more often than the other has room for it. Each lane counts a digit."""
    masks, digits = search.now.masks, load(DIGIT_LANES[0])
    placed = room = digits & 0
    for place in range(one.size):
        placed += (digits & SOLVED[masks[one.cells[place]]] != 0) & 1
        room += (digits & masks[other.cells[place]] != 0) & 1
    if anywhere(placed > room):
        return False

    # Where the counts are equal, this side has no more of the digit, and the other needs it wherever it can go.
    full = union(digits & (placed == room))
    if full:
        for place in range(one.size):
            masks[one.cells[place]] &= ~full | SOLVED[masks[one.cells[place]]]
        for place in range(one.size):
            masks[other.cells[place]] = masks[other.cells[place]] & full or masks[other.cells[place]]
    return True
