"""Narrow the masks until no rule can narrow them further.

A rule only clears bits in `search.masks`. Comparing those with an earlier copy
shows which cells have changed, and so which rules have to be looked at again.
"""

from sudoku.kernel.memory import bits, routine
from sudoku.kernel.variant.automata import narrow_automaton
from sudoku.kernel.variant.groups import narrow_group
from sudoku.kernel.variant.layout import Search
from sudoku.kernel.variant.sums import narrow_sum
from sudoku.kernel.variant.units import narrow_unit
from sudoku.kernel.variant.vectors import anywhere, cells_where, load, sizes, store


@routine
def _spread(search: Search) -> bool:
    """Drop whatever all the digits left in a cell would rule out. For a solved cell, that is its digit in its peers."""
    masks = load(search.masks)
    while True:
        news = (masks != load(search.spread)) & (sizes(masks) <= load(search.widest))
        store(search.spread, masks)
        if not anywhere(news):
            return True
        for cell in cells_where(news):
            possible = masks & 0
            for digit in bits(search.spread[cell]):
                possible |= load(search.allowed[cell][digit])
            masks &= possible
        if anywhere(masks == 0):
            return False
        store(search.masks, masks)


@routine
def propagate(search: Search) -> bool:
    """Return whether the masks may still hold a solution."""
    units = groups = sums = automata = 0
    while _spread(search):
        for cell in cells_where(load(search.masks) != load(search.checked)):
            watchers = search.watchers[cell]
            units |= watchers.units
            groups |= watchers.groups
            sums |= watchers.sums
            automata |= watchers.automata
        store(search.checked, load(search.masks))

        if groups and search.knob[2] == 1:
            for first in bits(groups):
                for index in range(first, search.group_count, 64):
                    search.work += 4
                    if not narrow_group(search, search.groups[index]):
                        search.culprit = index * 4 + 1
                        return False
            groups = 0
        elif units:
            for first in bits(units):
                for index in range(first, search.unit_count, 64):
                    search.work += 1
                    if not narrow_unit(search, search.units[index]):
                        search.culprit = index * 4
                        return False
            units = 0
        elif groups:
            for first in bits(groups):
                for index in range(first, search.group_count, 64):
                    search.work += 4
                    if not narrow_group(search, search.groups[index]):
                        search.culprit = index * 4 + 1
                        return False
            groups = 0
        elif sums:
            for first in bits(sums):
                for index in range(first, search.sum_count, 64):
                    search.work += 4
                    if not narrow_sum(search, search.sums[index]):
                        search.culprit = index * 4 + 2
                        return False
            sums = 0
        elif automata:
            for first in bits(automata):
                for index in range(first, search.automaton_count, 64):
                    search.work += 40
                    if not narrow_automaton(search, search.automata[index]):
                        search.culprit = index * 4 + 3
                        return False
            automata = 0
        else:
            return True
    search.culprit = -1
    return False
