"""Narrow the grid by a group: cells whose digits differ, and together are one of some combinations.

Each vector lane supposes one combination, and plays out the singles that follow
among the group's cells. A cell keeps the digits that it has in any lane that survives.
"""

from sudoku.kernel.lanes import where
from sudoku.kernel.memory import routine
from sudoku.kernel.variant.digits import SOLVED
from sudoku.kernel.variant.layout import Block, Group, Search
from sudoku.kernel.variant.vectors import load, store, union
from sudoku.rules import ALL_DIGITS


@routine
def _try_combinations(search: Search, group: Group, block: Block) -> int:
    """Add each cell's possible digits to `scratch`. Return the digits that some possible combination lacks."""
    trials, combinations = search.trials, load(block)
    nothing = combinations & 0

    once = twice = naked = nothing
    for place in range(group.size):
        trial = combinations & search.now.masks[group.cells[place]]
        naked |= trial & (trial & trial - 1 == 0)
        twice |= once & trial
        once |= trial
        store(trials[place], trial)
    hidden = once & ~twice

    covered = placed = dead = nothing
    for place in range(group.size):
        trial = load(trials[place])
        own = trial & hidden
        trial = where(own == 0, trial & (~naked | (trial & trial - 1 == 0)), own)
        others = trial & trial - 1
        single = trial & (others == 0)
        dead |= (trial == 0) | placed & single | own & others
        placed |= single
        covered |= trial
        store(trials[place], trial)
    alive = dead | covered ^ combinations == 0

    for place in range(group.size):
        search.scratch[place] |= union(load(trials[place]) & alive)
    return union(~combinations & alive)


@routine
def narrow_group(search: Search, group: Group) -> bool:
    masks, cells, possible = search.now.masks, group.cells, search.scratch
    for place in range(group.size):
        possible[place] = 0
    optional = 0
    for block in range(group.blocks):
        optional |= _try_combinations(search, group, group.combinations[block])
    if not possible[0]:
        return False

    for place in range(group.size):
        masks[cells[place]] = possible[place]
        optional |= SOLVED[possible[place]]
    if optional & ALL_DIGITS != ALL_DIGITS:
        # A digit that the group cannot do without leaves every cell that sees all of its places.
        spared = load(masks) & optional
        for place in range(group.size):
            spared |= load(search.strangers[cells[place]]) & possible[place]
        store(masks, load(masks) & spared)
    return True
