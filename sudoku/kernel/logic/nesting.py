"""Other techniques inside a net.

When a tree has no more links to follow, the *inner* search tries other
techniques on the board as the assumption has left it. What they remove joins
the tree. Its parents are the *premises*: the candidates that the deduction
needs to be gone, and that only the assumption has ruled out.
"""

from sudoku.kernel.logic.basics import fish, hidden_subsets, locked_candidates, naked_subsets
from sudoku.kernel.logic.choices import candidate_of, cases_of
from sudoku.kernel.logic.layout import (
    END_OF_BRANCH,
    END_OF_PROOF,
    LINK_NODE,
    LINK_PARENT_COUNT,
    LINK_PARENTS,
    LINK_REASON,
    MASK_BITS,
    MOST_PREMISES,
    NONE,
    UNRANKED,
    Deduction,
    Search,
    Tree,
)
from sudoku.kernel.logic.nodes import cell_in, digit_in, false_node, is_true
from sudoku.kernel.logic.trees import add_fact, add_parent, fact_index, keep_proof
from sudoku.kernel.memory import bits, routine
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import CODES
from sudoku.terms import ASSUMED, BY_CELL, BY_TECHNIQUE, BY_UNIT, FIRST_UNIT_CHOICE, HELD, IN_CELL

POINTING, CLAIMING, X_WING = CODES["pointing"], CODES["box/line reduction"], CODES["X-wing"]
NAKED_PAIR, HIDDEN_PAIR = CODES["naked pair"], CODES["hidden pair"]


@routine
def find_patterns(inner: Search) -> None:
    """Clear the inner search's log, and fill it with every instance of the first kind of pattern that has any."""
    board = inner.board
    board.found = inner.written = 0
    board.wants_all = board.is_scoring = inner.keeps_all = True
    locked_candidates(board, POINTING)
    locked_candidates(board, CLAIMING)
    if not board.found:
        hidden_subsets(board, HIDDEN_PAIR)
    if not board.found:
        naked_subsets(board, NAKED_PAIR)
    if not board.found:
        fish(board, X_WING)
    for i in range(board.found):
        board.log[i].rank = 0  # so that they join the tree in the order that they were found


@routine
def _add_premises(search: Search, inner: Search, tree: Tree, choice: int, spared: int) -> None:
    """List as parents the cases of a choice that the assumption has ruled out, except those in the mask `spared`.

    A fact that bears the present stamp is listed already.
    """
    geometry = search.board.now.geometry
    ruled_out = cases_of(search.board.now, choice) & ~cases_of(inner.board.now, choice)
    for case in bits(ruled_out & ~spared):
        candidate = candidate_of(geometry, choice, case)
        index = fact_index(tree, false_node(candidate))
        if search.stamps[index] != search.stamp:
            search.stamps[index] = search.stamp
            add_parent(search, tree, candidate)


@routine
def _list_pattern_premises(search: Search, inner: Search, tree: Tree, found: Deduction) -> None:
    """A pattern needs its cells to hold only its digits, and its units to have those only within its cover."""
    geometry = search.board.now.geometry
    for i in range(found.size):
        if found.roles[i] == HELD:
            _add_premises(search, inner, tree, found.cells[i], found.digits)
    for unit in bits(found.units):
        covered = 0
        for other in bits(found.cover):
            covered |= geometry.shared[unit][other]
        for digit in bits(found.digits):
            _add_premises(search, inner, tree, FIRST_UNIT_CHOICE + 9 * unit + digit, covered)


@routine
def _list_chain_premises(search: Search, inner: Search, tree: Tree, found: Deduction) -> None:
    """List a nested chain's premises: the removals in the choice that it compares, and behind each true node."""
    if found.subtype == BY_CELL or found.subtype == BY_UNIT:
        _add_premises(search, inner, tree, found.choice, 0)
    proofs, at = inner.proofs, found.proof
    while proofs[at] != END_OF_PROOF:
        if proofs[at] == END_OF_BRANCH:
            at += 1
            continue
        node, reason = proofs[at + LINK_NODE], proofs[at + LINK_REASON]
        if reason >= BY_TECHNIQUE:
            for cell in range(81):  # a pattern within the nested chain may rest on any of them
                _add_premises(search, inner, tree, cell, 0)
        elif is_true(node) and reason != ASSUMED:
            choice = cell_in(node) if reason == IN_CELL else FIRST_UNIT_CHOICE + 9 * reason + digit_in(node)
            _add_premises(search, inner, tree, choice, 0)
        at += LINK_PARENTS + proofs[at + LINK_PARENT_COUNT]


@routine
def _add_removals(search: Search, inner: Search, tree: Tree, found: Deduction, keeps_proofs: bool) -> bool:
    """Add to the tree what one deduction removes. Return whether any of it is new and within the bound."""
    first_parent, first_fact, has_grown = search.used, tree.size, False
    for i in range(found.count):
        cell = found.removed[i] >> MASK_BITS
        for digit in bits(found.removed[i] & ALL_DIGITS):
            node = false_node(9 * cell + digit)
            if tree.slots[node]:
                continue
            if tree.size == first_fact:  # the facts of one deduction share their parents and their proof
                search.stamp += 1
                _list_pattern_premises(search, inner, tree, found)
                if found.proof != NONE:
                    _list_chain_premises(search, inner, tree, found)
                found.proof = keep_proof(search, inner, found.proof) if keeps_proofs else NONE
            add_fact(search, tree, node, BY_TECHNIQUE + found.technique, first_parent, found.complexity)
            fact = tree.facts[tree.size - 1]
            fact.first_sibling, fact.proof = first_fact, found.proof
            has_grown |= fact.size < search.bound
    return has_grown


@routine
def add_inner_deductions(search: Search, inner: Search, tree: Tree, keeps_proofs: bool) -> bool:
    """Add what the inner search has logged to the tree, the best first. Return whether any is worth following."""
    board, has_grown = inner.board, False
    for _ in range(board.found):
        best = 0
        for i in range(board.found):
            if board.log[i].rank < board.log[best].rank:
                best = i
        found = board.log[best]
        found.rank = UNRANKED  # so that it is not taken again
        if found.placed != NONE:  # to place a digit is to remove the others of its cell
            cell, digit = found.placed // 9, found.placed % 9
            found.removed[0] = (cell << MASK_BITS) | (board.now.masks[cell] & ~(1 << digit))
            found.count = 1
        is_chain_without_proof = found.complexity != 0 and found.proof == NONE  # there was no room to write one
        if search.used < MOST_PREMISES and not is_chain_without_proof:
            has_grown |= _add_removals(search, inner, tree, found, keeps_proofs)
    return has_grown
