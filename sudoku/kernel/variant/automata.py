"""Narrow an automaton's cells to the digits that lie on some whole path through it."""

from sudoku.kernel.memory import routine
from sudoku.kernel.variant.layout import Automaton, Search

FROM_START, ON_A_PATH = 1, 2  # what is known of a state


@routine
def narrow_automaton(search: Search, rule: Automaton) -> bool:
    masks, reached, found, last = search.masks, search.reached, search.found, rule.states - 1
    for state in range(rule.states):
        reached[state] = 0
    reached[0] = FROM_START
    for index in range(rule.start, rule.stop):
        edge = search.edges[index]
        reached[edge.target] |= reached[edge.source] if masks[rule.cells[edge.place]] & edge.digits else 0
    if not reached[last]:
        return False

    for place in range(rule.size):
        found[place] = 0
    reached[last] |= ON_A_PATH
    for index in range(rule.stop - 1, rule.start - 1, -1):
        edge = search.edges[index]
        is_used = (reached[edge.source] & FROM_START != 0) & (reached[edge.target] & ON_A_PATH != 0)
        digits = masks[rule.cells[edge.place]] & edge.digits if is_used else 0
        found[edge.place] |= digits
        reached[edge.source] |= ON_A_PATH if digits else 0
    for place in range(rule.size):
        masks[rule.cells[place]] &= found[place]
    return True
