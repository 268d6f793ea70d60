"""Backtracking: guess a digit, propagate, and at a dead end take the last guess back and rule its digit out."""

from ctypes import c_int64

from sudoku.kernel.memory import Constants, routine
from sudoku.kernel.native import lowest
from sudoku.kernel.variant.digits import SIZE
from sudoku.kernel.variant.layout import FINISHED, KEPT_SOLUTIONS, OUT_OF_GUESSES, PAUSED, WORK_PER_CALL, Search
from sudoku.kernel.variant.propagate import propagate
from sudoku.kernel.variant.vectors import load, store

SHARE = Constants([0, 0] + [2520 // size for size in range(2, 10)], c_int64)


@routine
def _choose_cell(search: Search) -> int:
    """The open cell with the most blame for each of its digits, or -1 if all are solved."""
    best = 0
    for cell in range(81):
        best = max(best, (search.blame[cell] + 1) * SHARE[SIZE[search.masks[cell]]] << 7 | cell)
    return best & 127 if best >> 7 else -1


@routine
def _choose_place(search: Search, least: int) -> int:
    best = 0
    for index in range(search.unit_count):
        cells = search.units[index]
        once = twice = thrice = 0
        for i in range(9):
            mask = search.masks[cells[i]]
            thrice |= twice & mask
            twice |= once & mask
            once |= mask
        twos = twice & ~thrice
        if twos:
            for i in range(9):
                both = search.masks[cells[i]] & twos
                if both and search.blame[cells[i]] >= least:
                    least = search.blame[cells[i]]
                    best = (both & -both) << 7 | cells[i]
    return best


@routine
def _blame(search: Search) -> None:
    search.blame[search.last_cell] += search.knob[3]
    index, kind = search.culprit >> 2, search.culprit & 3
    if search.culprit < 0:
        for cell in range(81):
            if search.spread[cell] == 0:
                search.blame[cell] += search.knob[4]
    elif kind == 0:
        for i in range(9):
            search.blame[search.units[index][i]] += search.knob[4] // 9
    elif kind == 1:
        for i in range(search.groups[index].size):
            search.blame[search.groups[index].cells[i]] += search.knob[4] // search.groups[index].size
    elif kind == 2:
        for i in range(search.sums[index].size):
            search.blame[search.sums[index].cells[i]] += search.knob[4] // search.sums[index].size
    search.dead_ends += 1
    if search.dead_ends & search.knob[5] - 1 == 0:
        for cell in range(81):
            search.blame[cell] >>= 1


@routine
def advance(search: Search, limit: int, max_guesses: int, keep: int) -> int:
    """Search on until there is something to tell Python. Solutions are counted up to `limit`, and kept if asked."""
    masks = search.masks
    search.work = search.kept = 0
    while search.work < WORK_PER_CALL and search.kept < KEPT_SOLUTIONS:
        if search.at_dead_end:
            if search.depth == 0:
                return FINISHED
            search.depth -= 1
            guess = search.stack[search.depth]
            store(masks, load(guess.before))
            store(search.spread, load(guess.before))
            store(search.checked, load(guess.before))
            masks[guess.cell] &= ~guess.bit
            search.last_cell = guess.cell
            search.at_dead_end = False

        search.work += 10
        if not propagate(search):
            _blame(search)
            search.at_dead_end = True
            continue

        cell = _choose_cell(search)
        if cell < 0:
            if keep:
                for cell in range(81):
                    search.solutions[search.kept][cell] = lowest(masks[cell]) + 1
                search.kept += 1
            search.count += 1
            if search.count == limit:
                return FINISHED
            search.at_dead_end = True
        elif search.guesses == max_guesses:
            return OUT_OF_GUESSES
        else:
            guess = search.stack[search.depth]
            store(guess.before, load(masks))
            bit = masks[cell] & -masks[cell]
            if search.knob[6] and SIZE[masks[cell]] > 2:
                other = _choose_place(
                    search, (search.blame[cell] + 1) * SHARE[SIZE[masks[cell]]] * 8 // search.knob[6] // 1260
                )
                if other:
                    cell, bit = other & 127, other >> 7
            guess.cell, guess.bit = cell, bit
            search.last_cell = cell
            masks[cell] = guess.bit
            search.depth += 1
            search.guesses += 1
    return PAUSED
