"""The arithmetic of nodes, by name.

A *candidate* is a digit in a cell, numbered `9 * cell + digit`. A *node* is the
claim that a candidate is true, or that it is false:

    node = | candidate | 1 for true, 0 for false |
               10 bits            1 bit
"""

from sudoku.kernel.memory import routine


@routine
def true_node(candidate: int) -> int:
    return 2 * candidate + 1


@routine
def false_node(candidate: int) -> int:
    return 2 * candidate


@routine
def opposite(node: int) -> int:
    return node ^ 1


@routine
def is_true(node: int) -> bool:
    return node & 1 == 1


@routine
def candidate_in(node: int) -> int:
    return node >> 1


@routine
def cell_in(node: int) -> int:
    return node // 18


@routine
def digit_in(node: int) -> int:
    return (node >> 1) % 9
