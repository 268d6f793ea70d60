"""Build the tables that a search consults, from the primitives that Python has written."""

from sudoku.kernel.memory import bits, routine
from sudoku.kernel.variant.layout import Pairs, Search
from sudoku.kernel.variant.vectors import load, store
from sudoku.rules import ALL_DIGITS


@routine
def _allow_all_but_peers(search: Search, cell: int) -> None:
    peers = search.spread
    store(peers, load(peers) & 0)
    for byte in range(11):
        for bit in bits(search.peers[cell][byte]):
            peers[8 * byte + bit] = ALL_DIGITS
    for digit in range(9):
        store(search.allowed[cell][digit], load(peers) & 1 << digit ^ ALL_DIGITS)
        search.allowed[cell][digit][cell] &= 1 << digit


@routine
def _watch(search: Search) -> None:
    watchers = search.watchers
    for index in range(search.unit_count):
        for i in range(9):
            watchers[search.units[index][i]].units |= 1 << (index & 63)
    for index in range(search.group_count):
        for i in range(search.groups[index].size):
            watchers[search.groups[index].cells[i]].groups |= 1 << (index & 63)
            search.blame[search.groups[index].cells[i]] += search.knob[8] * (10 - search.groups[index].size)
    for index in range(search.sum_count):
        for i in range(search.sums[index].size):
            watchers[search.sums[index].cells[i]].sums |= 1 << (index & 63)
            search.blame[search.sums[index].cells[i]] += search.knob[8] * max(10 - search.sums[index].size, 3)
    for index in range(search.automaton_count):
        for i in range(search.automata[index].size):
            watchers[search.automata[index].cells[i]].automata |= 1 << (index & 63)
            search.blame[search.automata[index].cells[i]] += search.knob[8] * 3


@routine
def prepare(search: Search, pairs: Pairs, pair_count: int) -> int:
    for cell in range(81):
        _allow_all_but_peers(search, cell)
        search.widest[cell] = 1
        search.blame[cell] = search.knob[9]
    for index in range(pair_count):
        pair = pairs[index]
        for digit in range(9):
            search.allowed[pair.first][digit][pair.second] &= pair.partners[digit]
            for other in bits(ALL_DIGITS & ~pair.partners[digit]):
                search.allowed[pair.second][other][pair.first] &= ~(1 << digit)
        search.widest[pair.first] = search.widest[pair.second] = 9
        search.blame[pair.second] += search.knob[8] * 3
        search.blame[pair.first] += search.knob[8] * 3
    _watch(search)
    store(search.spread, load(search.spread) & 0)
    for spare in range(81, 96):
        search.masks[spare] = search.spread[spare] = ALL_DIGITS
    store(search.checked, load(search.spread))
    for cell in range(81):
        search.spread[cell] = search.checked[cell] = ALL_DIGITS + 1
    return 0
