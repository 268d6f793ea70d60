"""What the trees of a net prove, once they are grown.

A net's *origin* is what its branches start from: a choice, or one candidate.
Several nets may prove the same node. Each is *offered* with a rank, and the
lowest rank is kept. A rank is one int, so it compares field by field:

    bit     12 and up      11 and 10       9 to 0
          | complexity |    subtype    | first candidate |

So the smallest net wins, then the one with the lowest subtype, and then the
one that starts first in reading order.
"""

from sudoku.kernel.logic.board import draft, note
from sudoku.kernel.logic.choices import candidate_of, cases_of
from sudoku.kernel.logic.cycles import conclude
from sudoku.kernel.logic.layout import CANDIDATES, NODES, Search
from sudoku.kernel.logic.nodes import candidate_in, cell_in, false_node, is_true, opposite, true_node
from sudoku.kernel.logic.trees import add_tip, fact_index, length_score, mark_ancestors, write_proof
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.terms import BY_CELL, BY_UNIT, CONTRADICTION, DOUBLE, FIRST_UNIT_CHOICE

SUBTYPE_SHIFT, COMPLEXITY_SHIFT = 10, 12
SUBTYPE_MASK = 0b11
# Sudoku Explainer assumes a candidate both true and false only if its cell has at least this many candidates. With two,
# following each of the cell's cases proves the same.
FEWEST_FOR_DOUBLE = 3


@routine
def set_tips(search: Search, subtype: int, origin: int, node: int) -> None:
    """List the *tips* of the net that proves a node: for each branch, its tree and the node where it ends."""
    geometry = search.board.now.geometry
    search.tips = 0
    if subtype == CONTRADICTION:
        assumption = opposite(node)
        clash = search.trees[assumption].clash
        add_tip(search, assumption, true_node(clash))
        add_tip(search, assumption, false_node(clash))
    elif subtype == DOUBLE:
        add_tip(search, true_node(origin), node)
        add_tip(search, false_node(origin), node)
    else:
        for case in bits(cases_of(search.board.now, origin)):
            add_tip(search, true_node(candidate_of(geometry, origin, case)), node)


@routine
def _offer(search: Search, subtype: int, origin: int, node: int, complexity: int) -> None:
    """Remember a net that proves a node, if it is the best for that node so far."""
    geometry = search.board.now.geometry
    now, first_candidate = search.board.now, origin
    if subtype == BY_CELL or subtype == BY_UNIT:
        first_candidate = candidate_of(geometry, origin, LOWEST[cases_of(now, origin)])
    rank = (complexity << COMPLEXITY_SHIFT) | (subtype << SUBTYPE_SHIFT) | first_candidate
    if complexity > search.bound or rank >= search.ranks[node]:
        return
    if SIZE[now.masks[cell_in(node)]] > 1:  # a cell's last candidate needs no proof
        search.ranks[node], search.origins[node] = rank, origin
        if not search.keeps_all:
            search.bound = complexity


@routine
def offer_clash(search: Search, assumption: int, has_nested_chains: bool) -> None:
    """An assumption whose tree has a candidate both true and false is wrong. The net is both sides of the clash."""
    tree = search.trees[assumption]
    true_side, false_side = fact_index(tree, true_node(tree.clash)), fact_index(tree, false_node(tree.clash))
    complexity = tree.facts[true_side].size + tree.facts[false_side].size
    if has_nested_chains:
        # A nested chain that both sides use counts only once. So mark the nested chains of one side, and subtract their
        # weight where the other side uses them too.
        complexity = mark_ancestors(search, tree, true_side)
        for index in range(tree.size):
            search.counted[index] = search.sibling_stamps[index] == search.stamp
        complexity += mark_ancestors(search, tree, false_side)
        for index in range(tree.size):
            if search.counted[index] and search.sibling_stamps[index] == search.stamp:
                complexity -= tree.facts[index].weight
    _offer(search, CONTRADICTION, candidate_in(assumption), opposite(assumption), complexity)


@routine
def _offer_agreements(search: Search, subtype: int, origin: int) -> None:
    """Offer each node that is in the tree of every case. Its complexity is the sum over those trees."""
    set_tips(search, subtype, origin, 0)  # only the trees are wanted, so any node will do
    first_tree = search.trees[search.tip_trees[0]]
    for index in range(first_tree.size):
        node, complexity = first_tree.facts[index].node, first_tree.facts[index].size
        agreeing = 1
        while agreeing < search.tips and complexity < search.bound:
            tree = search.trees[search.tip_trees[agreeing]]
            if not tree.slots[node]:
                break
            complexity += tree.facts[fact_index(tree, node)].size
            agreeing += 1
        if agreeing == search.tips:
            _offer(search, subtype, origin, node, complexity)


@routine
def offer_all_agreements(search: Search) -> None:
    """Offer what all cases of a followed choice agree on, and what follows from a candidate both true and false."""
    geometry = search.board.now.geometry
    for choice in range(FIRST_UNIT_CHOICE + 9 * geometry.unit_count):
        if search.choices[choice]:
            _offer_agreements(search, BY_CELL if choice < FIRST_UNIT_CHOICE else BY_UNIT, choice)
    for candidate in range(CANDIDATES):
        if search.wanted[false_node(candidate)] and SIZE[search.board.now.masks[candidate // 9]] >= FEWEST_FOR_DOUBLE:
            _offer_agreements(search, DOUBLE, candidate)


@routine
def note_conclusions(search: Search, technique: int, needs_proof: bool) -> None:
    """Log a deduction for each node whose best net is within the bound."""
    board = search.board
    for node in range(NODES):
        rank, origin = search.ranks[node], search.origins[node]
        complexity, subtype = rank >> COMPLEXITY_SHIFT, (rank >> SUBTYPE_SHIFT) & SUBTYPE_MASK
        if complexity > search.bound:  # as it is for a node that was never offered
            continue
        found = draft(board, technique, 0, 0)
        found.complexity, found.subtype = complexity, subtype
        found.score += length_score(complexity)
        found.rank = 2 * rank if is_true(node) else 2 * rank + 1  # of two equal nets, one that places a digit wins
        if subtype == BY_CELL or subtype == BY_UNIT:
            found.choice = origin
        else:
            found.assumed = origin
        conclude(board, found, node)
        if needs_proof:
            set_tips(search, subtype, origin, node)
            found.proof = write_proof(search)
        note(board)
