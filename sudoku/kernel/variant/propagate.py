"""Narrow the masks until no rule can narrow them further.

A rule only clears bits in the masks. Comparing those with an earlier copy shows
which cells have changed, and so which rules have to be looked at again.
"""

from sudoku.kernel.memory import assign, bits, routine
from sudoku.kernel.native import lowest
from sudoku.kernel.variant.automata import narrow_automaton
from sudoku.kernel.variant.groups import narrow_group
from sudoku.kernel.variant.layout import WATCHER_BITS, Search, Snapshot
from sudoku.kernel.variant.sums import narrow_sum
from sudoku.kernel.variant.twins import narrow_twin
from sudoku.kernel.variant.units import narrow_unit
from sudoku.kernel.variant.vectors import anywhere, cells_where, load, sizes, store

ROUND_WORK, GROUP_WORK = 20, 8  # see `Search.work`


@routine
def restore(search: Search, snapshot: Snapshot) -> None:
    """Go back to a position in which nothing was left to propagate."""
    assign(search.now, snapshot)
    assign(search.before_guess, snapshot.masks)
    assign(search.spread, snapshot.masks)
    assign(search.checked, snapshot.masks)


@routine
def _spread(search: Search) -> bool:
    """Drop whatever all the digits left in a cell would rule out. For a solved cell, that is its digit in its peers."""
    masks = load(search.now.masks)
    while not anywhere(masks == 0):
        news = (masks != load(search.spread)) & (sizes(masks) <= load(search.most_digits_to_spread))
        store(search.spread, masks)
        if not anywhere(news):
            store(search.now.masks, masks)
            return True
        for cell in cells_where(news):
            digits = search.spread[cell]
            possible = load(search.allowed[cell][lowest(digits)])
            for digit in bits(digits & digits - 1):
                possible |= load(search.allowed[cell][digit])
                search.work += 1
            masks &= possible
    return False


@routine
def _narrow_units(search: Search, units: int) -> bool:
    for unit in bits(units):
        search.work += 1
        if not narrow_unit(search, unit):
            return False
    return True


@routine
def _narrow_groups(search: Search, groups: int) -> bool:
    for first in bits(groups):
        for index in range(first, search.group_count, WATCHER_BITS):
            search.work += GROUP_WORK
            if not narrow_group(search, search.groups[index]):
                return False
    return True


@routine
def _narrow_sums(search: Search, sums: int) -> bool:
    for first in bits(sums):
        for index in range(first, search.sum_count, WATCHER_BITS):
            search.work += search.sums[index].size
            if not narrow_sum(search, search.sums[index]):
                return False
    return True


@routine
def _narrow_twins(search: Search, twins: int) -> bool:
    for first in bits(twins):
        for index in range(first, search.twins_count, WATCHER_BITS):
            left, right = search.twins[index][0], search.twins[index][1]
            search.work += 2 * left.size
            if not (narrow_twin(search, left, right) and narrow_twin(search, right, left)):
                return False
    return True


@routine
def _narrow_automata(search: Search, automata: int) -> bool:
    for first in bits(automata):
        for index in range(first, search.automaton_count, WATCHER_BITS):
            search.work += (search.automata[index].stop - search.automata[index].start) // 4 + 1
            if not narrow_automaton(search, search.automata[index]):
                return False
    return True


@routine
def propagate(search: Search) -> bool:
    """Return whether the masks may still hold a solution. The rules that say most for their cost go first."""
    units = groups = sums = twins = automata = 0
    alive = True
    while alive and _spread(search):
        search.work += ROUND_WORK
        for cell in cells_where(load(search.now.masks) != load(search.checked)):
            watchers = search.watchers[cell]
            units |= watchers.units
            groups |= watchers.groups
            sums |= watchers.sums
            twins |= watchers.twins
            automata |= watchers.automata
        assign(search.checked, search.now.masks)

        if groups | sums:
            alive = _narrow_groups(search, groups) and _narrow_sums(search, sums)
            groups = sums = 0
        elif units:
            alive = _narrow_units(search, units)
            units = 0
        elif twins:
            alive = _narrow_twins(search, twins)
            twins = 0
        elif automata:
            alive = _narrow_automata(search, automata & -automata)  # one at a time, as they cost the most
            automata &= automata - 1
        else:
            return True
    return False
