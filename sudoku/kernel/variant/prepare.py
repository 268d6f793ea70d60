"""Build the tables that a search consults, from the primitives that Python has written."""

from sudoku.kernel.memory import assign, bits, routine
from sudoku.kernel.variant.choose import FULL_BREADTH
from sudoku.kernel.variant.layout import Pair, Pairs, Search
from sudoku.kernel.variant.vectors import load, store
from sudoku.rules import ALL_DIGITS

UNSEEN = ALL_DIGITS + 1  # differs from every mask, so that every cell starts as changed


@routine
def _start_cell(search: Search, cell: int) -> None:
    strangers = search.strangers[cell]
    store(strangers, load(strangers) & 0 | ALL_DIGITS)
    for byte in range(11):
        for bit in bits(search.peers[cell][byte]):
            strangers[8 * byte + bit] = 0
    for digit in range(9):
        store(search.allowed[cell][digit], load(strangers) | ALL_DIGITS ^ 1 << digit)
        search.allowed[cell][digit][cell] = 1 << digit
        search.breadth[cell][digit] = FULL_BREADTH
    search.spread[cell] = UNSEEN
    search.widest[cell] = 1
    search.cell_blame[cell] = search.knob[12]


@routine
def _add_pair(search: Search, pair: Pair) -> None:
    for digit in range(9):
        search.allowed[pair.first][digit][pair.second] &= pair.relation[digit]
        for other in bits(ALL_DIGITS & ~pair.relation[digit]):
            search.allowed[pair.second][other][pair.first] &= ~(1 << digit)
    for cell in (pair.first, pair.second):
        search.widest[cell] = search.knob[14]
        search.cell_blame[cell] += 3 * search.knob[13]


@routine
def _list_watchers(search: Search) -> None:
    """Tell each cell its rules. It starts with more blame for each, so that the first guesses are made among them."""
    watchers, blame = search.watchers, search.cell_blame
    for index in range(search.unit_count):
        for place in range(9):
            watchers[search.units[index][place]].units |= 1 << index
    for index in range(search.group_count):
        group = search.groups[index]
        for place in range(group.size):
            watchers[group.cells[place]].groups |= 1 << index % 64
            blame[group.cells[place]] += search.knob[13] * (10 - group.size)
    for index in range(search.sum_count):
        rule = search.sums[index]
        for place in range(rule.size):
            watchers[rule.cells[place]].sums |= 1 << index % 64
            blame[rule.cells[place]] += search.knob[13] * max(10 - rule.size, 3)
    for index in range(search.automaton_count):
        automaton = search.automata[index]
        for place in range(automaton.size):
            watchers[automaton.cells[place]].automata |= 1 << index % 64
            blame[automaton.cells[place]] += search.knob[13] * 3


@routine
def prepare(search: Search, pairs: Pairs, pair_count: int) -> int:
    for spare in range(81, 96):
        search.now.masks[spare] = search.spread[spare] = 1
    for cell in range(81):
        _start_cell(search, cell)
    for index in range(pair_count):
        _add_pair(search, pairs[index])
    _list_watchers(search)
    assign(search.checked, search.spread)
    search.next_restart = search.next_probing = search.knob[9]
    return 0
