"""Narrow the grid by an automaton: keep the digits that lie on some whole path through it.

A state's number is the index of the first edge that leaves it, counted from the automaton's own first edge. So the
last state's is the number of edges. Each state has a *flag*. On the way forward it says that the state is waiting in
the queue, and on the way back that the state leads to the end. Every return must leave all the flags cleared.
"""

from sudoku.kernel.memory import routine
from sudoku.kernel.variant.layout import Automaton, Search


@routine
def _walk_forward(search: Search, rule: Automaton) -> int:
    """List the edges that can be taken on a way from the start, in order of place, and return their count.

    Nothing here branches on whether an edge is taken, which would be hard for the CPU to foresee: an entry is always
    written at the end of a list, and counted only if it belongs there.
    """
    queue, flags, last = search.queue, search.flags, rule.stop - rule.start
    queue[0], queued, visited, taken_count = 0, 1, 0, 0
    while visited < queued and queue[visited] != last:
        state = queue[visited]
        visited += 1
        flags[state] = False  # all the edges into it come from the place before, so it cannot be queued again
        mask = search.now.masks[rule.cells[search.edges[rule.start + state].place]]
        for index in range(rule.start + state, rule.stop):
            edge = search.edges[index]
            if edge.source != state:
                break
            is_taken = min(mask & edge.digits, 1)
            search.taken[taken_count] = index
            taken_count += is_taken
            queue[queued] = edge.target
            queued += is_taken & ~flags[edge.target]
            flags[edge.target] |= is_taken
    return taken_count


@routine
def narrow_automaton(search: Search, rule: Automaton) -> bool:
    flags, possible, last = search.flags, search.scratch, rule.stop - rule.start
    count = _walk_forward(search, rule)
    if not flags[last]:
        return False

    # Only the last state, which was never visited, still has its flag. Walk back from it along the same edges.
    for place in range(rule.size):
        possible[place] = 0
    for index in range(count - 1, -1, -1):
        edge = search.edges[search.taken[index]]
        flags[edge.source] |= flags[edge.target]
        possible[edge.place] |= edge.digits * flags[edge.target]
    for index in range(count):
        flags[search.edges[search.taken[index]].source] = False
    flags[last] = False
    for place in range(rule.size):
        search.now.masks[rule.cells[place]] &= possible[place]
    return True
