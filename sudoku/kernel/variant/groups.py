"""Narrow a group: cells whose digits differ, and together are one of some combinations.

Each vector lane supposes one combination, and plays out the singles that follow
among the group's cells. A cell keeps the digits that it has in any lane that survives.
"""

from sudoku.kernel.lanes import where
from sudoku.kernel.memory import routine
from sudoku.kernel.variant.layout import Group, Search
from sudoku.kernel.variant.units import require
from sudoku.kernel.variant.vectors import load, store, union
from sudoku.rules import ALL_DIGITS


@routine
def narrow_group(search: Search, group: Group) -> bool:
    masks, trials, found, size = search.masks, search.trials, search.found, group.size
    fixed = 0
    for i in range(size):
        found[i] = 0
        mask = masks[group.cells[i]]
        fixed |= 0 if mask & mask - 1 else mask
    optional = 0
    for block in range(group.blocks):
        combinations = load(group.combinations[block])
        once = twice = placed = dead = combinations & 0
        for i in range(size):
            trial = combinations & masks[group.cells[i]]
            single = trial & (trial & trial - 1 == 0)
            dead |= (trial == 0) | placed & single
            placed |= single
            twice |= once & trial
            once |= trial
            store(trials[i], trial)
        dead |= once ^ combinations
        for _ in range(search.knob[0]):
            hidden, taken = once & ~twice, placed
            once = twice = placed = combinations & 0
            for i in range(size):
                trial = load(trials[i])
                trial = where(trial & trial - 1 == 0, trial, trial & ~taken)
                own = trial & hidden
                trial = where(own == 0, trial, own)
                single = trial & (trial & trial - 1 == 0)
                dead |= (trial == 0) | placed & single | own & own - 1
                placed |= single
                twice |= once & trial
                once |= trial
                store(trials[i], trial)
            dead |= once ^ combinations
        alive = dead == 0
        optional |= union(~combinations & alive)
        for i in range(size):
            found[i] |= union(load(trials[i]) & alive)
    if not found[0]:
        return False
    for i in range(size):
        masks[group.cells[i]] = found[i]
    needed = ALL_DIGITS & ~optional & ~fixed
    if needed:
        require(search, group.cells, size, needed)
    return True
