"""Build the tables that a search consults, from the primitives that Python has written."""

from sudoku.kernel.memory import assign, bits, routine
from sudoku.kernel.variant.choose import FULL_BREADTH
from sudoku.kernel.variant.layout import (
    MOST_CROSSINGS,
    MOST_OTHERS,
    SHEET_SIZE,
    WATCHER_BITS,
    Group,
    Pair,
    Pairs,
    Search,
    Unit,
)
from sudoku.kernel.variant.vectors import load, store
from sudoku.masks import ALL_DIGITS

UNSEEN = ALL_DIGITS + 1  # differs from every mask, so that every cell starts as changed
FIRST_BLAME = 1000  # of every cell, so that the first few dead ends do not decide everything
BLAME_PER_RULE = 96  # a cell starts with more for each rule that it is in, so the first guesses are made there


@routine
def _blame_for(size: int) -> int:
    """A group or sum of few cells says more about each."""
    return max(BLAME_PER_RULE * (10 - size) // 3, BLAME_PER_RULE)


@routine
def _start_cell(search: Search, cell: int) -> None:
    may_share = search.may_share[cell]
    store(may_share, load(may_share) & 0 | ALL_DIGITS)
    for byte in range(11):
        for bit in bits(search.peers[cell][byte]):
            may_share[8 * byte + bit] = 0
    for digit in range(9):
        store(search.allowed[cell][digit], load(may_share) | ALL_DIGITS ^ 1 << digit)
        search.allowed[cell][digit][cell] = 1 << digit
        search.breadth[cell][digit] = FULL_BREADTH
    search.spread[cell] = UNSEEN
    search.most_digits_to_spread[cell] = 1
    search.cell_blame[cell] = FIRST_BLAME


@routine
def _add_pair(search: Search, pair: Pair) -> None:
    for digit in range(9):
        search.allowed[pair.first][digit][pair.second] &= pair.relation[digit]
        for other in bits(ALL_DIGITS & ~pair.relation[digit]):
            search.allowed[pair.second][other][pair.first] &= ~(1 << digit)
    for cell in (pair.first, pair.second):
        search.most_digits_to_spread[cell] = 9
        search.cell_blame[cell] += BLAME_PER_RULE


@routine
def _list_watchers(search: Search) -> None:
    watchers, blame = search.watchers, search.cell_blame
    for index in range(search.unit_count):
        for place in range(9):
            watchers[search.units[index][place]].units |= 1 << index
    for index in range(search.group_count):
        group = search.groups[index]
        for place in range(group.size):
            watchers[group.cells[place]].groups |= 1 << index % WATCHER_BITS
            blame[group.cells[place]] += _blame_for(group.size)
    for index in range(search.sum_count):
        rule = search.sums[index]
        for place in range(rule.size):
            watchers[rule.cells[place]].sums |= 1 << index % WATCHER_BITS
            blame[rule.cells[place]] += _blame_for(rule.size)
    for index in range(search.twins_count):
        for side in range(2):
            twin = search.twins[index][side]
            for place in range(twin.size):
                watchers[twin.cells[place]].twins |= 1 << index % WATCHER_BITS
                blame[twin.cells[place]] += BLAME_PER_RULE
    for index in range(search.automaton_count):
        automaton = search.automata[index]
        for place in range(automaton.size):
            watchers[automaton.cells[place]].automata |= 1 << index % WATCHER_BITS
            blame[automaton.cells[place]] += BLAME_PER_RULE


@routine
def _add_crossing(group: Group, unit: Unit) -> None:
    crossing, count = group.crossings[group.crossing_count], 0
    crossing.beyond = (1 << group.size) - 1
    for cell in range(9):
        is_shared = False
        for place in range(group.size):
            if group.cells[place] == unit[cell]:
                crossing.beyond &= ~(1 << place)
                is_shared = True
        if not is_shared:
            crossing.others[count] = unit[cell]
            count += 1
    if count > 0:  # or else the group is the whole unit, which then tells it nothing
        for spare in range(count, MOST_OTHERS):
            crossing.others[spare] = crossing.others[0]
        group.crossing_count += 1


@routine
def _list_crossings(search: Search, group: Group) -> None:
    once = twice = 0
    for place in range(group.size):
        units = search.watchers[group.cells[place]].units
        twice |= once & units
        once |= units
    group.crossing_count = 0
    for unit in bits(twice):
        if group.crossing_count < MOST_CROSSINGS:
            _add_crossing(group, search.units[unit])


@routine
def prepare(search: Search, pairs: Pairs, pair_count: int) -> int:
    for spare in range(81, SHEET_SIZE):
        # Solved from the start, and so never looked at or blamed.
        search.now.masks[spare] = search.spread[spare] = search.before_guess[spare] = 1
    for cell in range(81):
        _start_cell(search, cell)
    for index in range(pair_count):
        _add_pair(search, pairs[index])
    _list_watchers(search)
    for index in range(search.group_count):
        _list_crossings(search, search.groups[index])
    assign(search.checked, search.spread)
    return 0
