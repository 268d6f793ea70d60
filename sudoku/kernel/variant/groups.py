"""Narrow the grid by a group: cells whose digits differ, and together are one of some combinations.

Each vector lane supposes one combination, and plays out the singles that follow
among the group's cells. A cell keeps the digits that it has in any lane that survives.
A combination must also hold the digits that a row, column or region can put nowhere but in the group.
"""

from sudoku.kernel.lanes import where
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.variant.digits import SOLVED
from sudoku.kernel.variant.layout import MOST_OTHERS, Block, Group, Search
from sudoku.kernel.variant.vectors import load, store, union
from sudoku.masks import ALL_DIGITS


@routine
def _claim_digits(search: Search, group: Group) -> int:
    """Return the digits that some unit has nowhere but in the group. Those leave the group's cells beyond that unit."""
    masks, claimed = search.now.masks, 0
    for index in range(group.crossing_count):
        crossing, elsewhere = group.crossings[index], 0
        for other in range(MOST_OTHERS):
            elsewhere |= masks[crossing.others[other]]
        claimed |= ALL_DIGITS & ~elsewhere
        for place in bits(crossing.beyond):
            masks[group.cells[place]] &= elsewhere
    return claimed


@routine
def _try_combinations(search: Search, group: Group, block: Block, claimed: int) -> int:
    """Add each cell's possible digits to `scratch`. Return the digits that some possible combination lacks."""
    trials, combinations = search.trials, load(block)
    nothing = combinations & 0

    # A comparison gives all ones in each lane where it holds, so `x & (test)` keeps x there and clears it elsewhere.
    once = twice = naked = nothing
    for place in range(group.size):
        trial = combinations & search.now.masks[group.cells[place]]
        is_solved = (trial & (trial - 1)) == 0
        naked |= trial & is_solved
        twice |= once & trial
        once |= trial
        store(trials[place], trial)
    hidden = once & ~twice

    covered = placed = dead = nothing
    for place in range(group.size):
        trial = load(trials[place])
        # A cell that is the only place for a digit takes it. Any other unsolved cell loses the digits of solved ones.
        own, is_solved = trial & hidden, (trial & (trial - 1)) == 0
        trial = where(own == 0, trial & (~naked | is_solved), own)
        beyond_one = trial & (trial - 1)
        single = trial & (beyond_one == 0)
        # A lane dies if the cell has no digit, repeats one, or is the only place for two.
        dead |= (trial == 0) | (placed & single) | (own & beyond_one)
        placed |= single
        covered |= trial
        store(trials[place], trial)
    alive = (dead == 0) & (covered == combinations) & ((combinations & claimed) == claimed)

    for place in range(group.size):
        search.scratch[place] |= union(load(trials[place]) & alive)
    return union(~combinations & alive)


@routine
def narrow_group(search: Search, group: Group) -> bool:
    masks, cells, possible = search.now.masks, group.cells, search.scratch
    for place in range(group.size):
        possible[place] = 0
    optional, claimed = 0, _claim_digits(search, group)
    for block in range(group.blocks):
        optional |= _try_combinations(search, group, group.combinations[block], claimed)
    if not possible[0]:
        return False

    for place in range(group.size):
        masks[cells[place]] = possible[place]
        optional |= SOLVED[possible[place]]
    if optional & ALL_DIGITS != ALL_DIGITS:
        # A digit that the group cannot do without leaves every cell that sees all of its places.
        spared = load(masks) & optional
        for place in range(group.size):
            spared |= load(search.may_share[cells[place]]) & possible[place]
        store(masks, load(masks) & spared)
    return True
