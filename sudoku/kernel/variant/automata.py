"""Narrow the grid by an automaton: keep the digits that lie on some whole path through it."""

from sudoku.kernel.memory import routine
from sudoku.kernel.variant.layout import Automaton, Search


@routine
def _walk_forward(search: Search, rule: Automaton) -> int:
    """Mark the states that can be reached from the start. List the edges that were taken, and return their count."""
    reached, count = search.reached, 0
    for state in range(rule.states):
        reached[state] = state == 0
    for index in range(rule.start, rule.stop):
        edge = search.edges[index]
        is_taken = reached[edge.source] & (search.now.masks[rule.cells[edge.place]] & edge.digits != 0)
        reached[edge.target] |= is_taken
        search.taken[count] = index
        count += is_taken
    return count


@routine
def narrow_automaton(search: Search, rule: Automaton) -> bool:
    reached, possible, last = search.reached, search.scratch, rule.states - 1
    count = _walk_forward(search, rule)
    if not reached[last]:
        return False

    # Walk back from the end along the same edges.
    for state in range(last):
        reached[state] = False
    for place in range(rule.size):
        possible[place] = 0
    for index in range(count - 1, -1, -1):
        edge = search.edges[search.taken[index]]
        reached[edge.source] |= reached[edge.target]
        possible[edge.place] |= edge.digits * reached[edge.target]
    for place in range(rule.size):
        search.now.masks[rule.cells[place]] &= possible[place]
    return True
