"""Probing: before any guess, try each candidate in turn, and remember what follows from it.

All that follows is written into `allowed`, in both directions, so later guesses get it in one step.
"""

from sudoku.kernel.memory import assign, bits, routine
from sudoku.kernel.variant.choose import breadth_left
from sudoku.kernel.variant.layout import Search
from sudoku.kernel.variant.propagate import propagate, restore
from sudoku.kernel.variant.vectors import cells_where, load, store


@routine
def remember(search: Search, cell: int, digit: int) -> None:
    """All that the masks have lost since `before_guess` follows from this candidate."""
    masks, allowed = search.now.masks, search.allowed[cell][digit]
    for other in cells_where(load(search.before_guess) & load(allowed) != load(masks)):
        for lost in bits(search.before_guess[other] & allowed[other] & ~masks[other]):
            search.allowed[other][lost][cell] &= ~(1 << digit)
    store(allowed, load(allowed) & load(masks))


@routine
def probe_next_cell(search: Search) -> None:
    """Try the digits of a cell that is still to be probed, and drop those that meet a dead end."""
    search.unprobed -= 1
    cell, root, possible = search.unprobed, search.stack[0].before, 0
    assign(root, search.now)
    restore(search, root)
    for digit in bits(root.masks[cell]):
        search.now.masks[cell] = 1 << digit
        if propagate(search):
            possible |= 1 << digit
            search.breadth[cell][digit] = breadth_left(search)
            remember(search, cell, digit)
        restore(search, root)
    search.now.masks[cell] = possible
    # Two digits may now have consequences in common.
    search.most_digits_to_spread[cell] = max(search.most_digits_to_spread[cell], 2)
