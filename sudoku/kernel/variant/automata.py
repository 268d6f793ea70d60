"""Narrow the grid by an automaton: keep the digits that lie on some whole path through it."""

from sudoku.kernel.memory import routine
from sudoku.kernel.variant.layout import Automaton, Search


@routine
def _walk_forward(search: Search, rule: Automaton) -> int:
    """List the edges that can be taken on a way from the start, in order of place, and return their count.

    Nothing here branches on whether an edge is taken, which would be hard for the CPU to foresee: an entry is always
    written at the end of a list, and counted only if it belongs there.
    """
    reached, marks, last = search.reached, search.marks, rule.stop - rule.start
    reached[0], reached_count, visited, taken_count = 0, 1, 0, 0
    while visited < reached_count and reached[visited] != last:
        state = reached[visited]
        visited += 1
        marks[state] = False
        mask = search.now.masks[rule.cells[search.edges[rule.start + state].place]]
        for index in range(rule.start + state, rule.stop):
            edge = search.edges[index]
            if edge.source != state:
                break
            is_taken = min(mask & edge.digits, 1)
            search.taken[taken_count] = index
            taken_count += is_taken
            reached[reached_count] = edge.target
            reached_count += is_taken & ~marks[edge.target]
            marks[edge.target] |= is_taken
    return taken_count


@routine
def narrow_automaton(search: Search, rule: Automaton) -> bool:
    marks, possible, last = search.marks, search.scratch, rule.stop - rule.start
    count = _walk_forward(search, rule)
    if not marks[last]:
        return False

    # Only the last state is still marked. Walk back from it along the same edges.
    for place in range(rule.size):
        possible[place] = 0
    for index in range(count - 1, -1, -1):
        edge = search.edges[search.taken[index]]
        marks[edge.source] |= marks[edge.target]
        possible[edge.place] |= edge.digits * marks[edge.target]
    for index in range(count):
        marks[search.edges[search.taken[index]].source] = False
    marks[last] = False
    for place in range(rule.size):
        search.now.masks[rule.cells[place]] &= possible[place]
    return True
