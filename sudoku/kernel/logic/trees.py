"""Following one assumption, breadth first. Each node keeps the first derivation that reaches it.

A true candidate makes its rivals false: the other candidates of its cell, its digit's other places, and whatever a
variant's rules bar. A false candidate may leave one candidate in its cell, or one place for its digit in a unit, and so
make that one true.
"""

from sudoku.kernel.logic.board import remove
from sudoku.kernel.logic.layout import (
    END_OF_BRANCH,
    END_OF_PROOF,
    LINK_NESTED_PROOF,
    LINK_NODE,
    LINK_PARENT_COUNT,
    LINK_PARENTS,
    LINK_REASON,
    NONE,
    PROOF_SPACE,
    Candidates,
    Search,
    Tree,
)
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.terms import ASSUMED, BY_RULE, IN_CELL

UNBOUNDED = 1 << 15  # a complexity that no chain reaches
MOST_ADDED = 24  # when more tenths than this may be added for length, a chain's complexity is not bounded
ROOM_FOR_MARKS = 4  # numbers kept free after a link, for the marks that end its branch and its proof


@routine
def set_links(search: Search, weak_cells: bool, strong_cells: bool, strong_units: bool, dynamic: bool) -> None:
    search.weak_cells, search.strong_cells, search.strong_units = weak_cells, strong_cells, strong_units
    search.dynamic, search.bound = dynamic, UNBOUNDED


@routine
def fact_index(tree: Tree, node: int) -> int:
    """The index in `tree.facts` of a node, which must be in the tree."""
    return tree.slots[node] - 1


@routine
def mark_ancestors(search: Search, tree: Tree, index: int) -> int:
    """Stamp a fact and all that it depends on. Return their complexity, with each nested chain counted once."""
    search.stamp += 1
    stamp, stack, height, size = search.stamp, search.stack, 1, 0
    stack[0], search.stamps[index] = index, stamp
    while height:
        height -= 1
        fact = tree.facts[stack[height]]
        size += 1
        if fact.weight and search.sibling_stamps[fact.first_sibling] != stamp:
            search.sibling_stamps[fact.first_sibling] = stamp
            size += fact.weight
        for i in range(fact.first, fact.first + fact.count):
            parent = search.parents[i]
            if search.stamps[parent] != stamp:
                search.stamps[parent], stack[height] = stamp, parent
                height += 1
    return size


@routine
def add_fact(search: Search, tree: Tree, node: int, reason: int, first: int, weight: int) -> None:
    """Add a node to the tree. Its parents are those in `search.parents` from `first` on."""
    index = tree.size
    fact = tree.facts[index]
    fact.node, fact.reason, fact.first, fact.count = node, reason, first, search.used - first
    fact.weight, fact.first_sibling, fact.proof = weight, index, NONE
    tree.size = tree.slots[node] = index + 1
    size = 0
    for i in range(first, search.used):
        size = max(size, tree.facts[search.parents[i]].size)
    is_known = search.used - first < 2 or size > search.bound  # the size is exact, or is already past the bound
    fact.size = size + 1 + weight if is_known else mark_ancestors(search, tree, index)
    if tree.slots[node ^ 1] and tree.clash == NONE:
        tree.clash = node >> 1


@routine
def start_tree(search: Search, tree: Tree, node: int) -> None:
    """Empty a tree, and give it this assumption as its root."""
    for i in range(tree.size):
        tree.slots[tree.facts[i].node] = 0
    tree.size = tree.next_on = tree.next_off = 0
    tree.clash = NONE
    add_fact(search, tree, node, ASSUMED, search.used, 0)


@routine
def add_parent(search: Search, tree: Tree, candidate: int) -> None:
    """List the fact that made a candidate false as a parent of the next fact to be added."""
    search.parents[search.used] = fact_index(tree, 2 * candidate)
    search.used += 1


@routine
def rule_out_rivals(search: Search, tree: Tree, now: Candidates, index: int) -> None:
    geometry = now.geometry
    candidate = tree.facts[index].node >> 1
    cell, digit, first = candidate // 9, candidate % 9, search.used
    search.parents[first] = index
    search.used += 1
    for other in bits(now.masks[cell] & ~(1 << digit)):
        if search.weak_cells and not tree.slots[2 * (9 * cell + other)]:
            add_fact(search, tree, 2 * (9 * cell + other), IN_CELL, first, 0)
    for nth in range(geometry.unit_counts[cell]):
        unit = geometry.units_of[cell][nth]
        for position in bits(now.places[unit][digit] & ~(1 << geometry.positions[cell][nth])):
            node = 2 * (9 * geometry.units[unit][position] + digit)
            if not tree.slots[node]:
                add_fact(search, tree, node, unit, first, 0)
    for i in range(geometry.bar_starts[cell], geometry.bar_starts[cell + 1]):
        bar = geometry.bars[i]
        for other in bits(now.masks[bar.cell] & bar.masks[digit]):
            if not tree.slots[2 * (9 * bar.cell + other)]:
                add_fact(search, tree, 2 * (9 * bar.cell + other), BY_RULE, first, 0)


@routine
def rule_in_last(search: Search, tree: Tree, now: Candidates, index: int) -> None:
    """Make true any last candidate or last place that this false fact leaves.

    Each new fact depends on every candidate that has been ruled out of its cell or unit, not just on this one.
    """
    geometry = now.geometry
    candidate, before = tree.facts[index].node >> 1, search.board.now
    cell, digit = candidate // 9, candidate % 9
    if search.strong_cells and SIZE[now.masks[cell]] == 2:
        left = now.masks[cell] & ~(1 << digit)
        node, first = 2 * (9 * cell + LOWEST[left]) + 1, search.used
        if not tree.slots[node]:
            for other in bits(before.masks[cell] & ~left):
                add_parent(search, tree, 9 * cell + other)
            add_fact(search, tree, node, IN_CELL, first, 0)
    for nth in range(geometry.unit_counts[cell]):
        unit = geometry.units_of[cell][nth]
        if search.strong_units and SIZE[now.places[unit][digit]] == 2:
            left = now.places[unit][digit] & ~(1 << geometry.positions[cell][nth])
            node, first = 2 * (9 * geometry.units[unit][LOWEST[left]] + digit) + 1, search.used
            if not tree.slots[node]:
                for position in bits(before.places[unit][digit] & ~left):
                    add_parent(search, tree, 9 * geometry.units[unit][position] + digit)
                add_fact(search, tree, node, unit, first, 0)
    if search.dynamic:
        remove(now, cell, 1 << digit)


@routine
def spread(search: Search, tree: Tree, now: Candidates, may_resume: bool) -> None:
    """Draw consequences, of true nodes before false ones, until there is a clash or none is left.

    Unless it `may_resume`, it also stops when all that is left to follow is past the bound.
    """
    checked = last_small = 0
    while tree.clash == NONE:
        while tree.next_on < tree.size and not tree.facts[tree.next_on].node & 1:
            tree.next_on += 1
        if tree.next_on < tree.size:
            rule_out_rivals(search, tree, now, tree.next_on)
            tree.next_on += 1
            continue
        while tree.next_off < tree.size and tree.facts[tree.next_off].node & 1:
            tree.next_off += 1
        while checked < tree.size:
            last_small = checked if tree.facts[checked].size < search.bound else last_small
            checked += 1
        if tree.next_off == tree.size or (last_small < tree.next_off and not may_resume):
            return
        rule_in_last(search, tree, now, tree.next_off)
        tree.next_off += 1


@routine
def follow(search: Search, node: int) -> None:
    """Grow the first tree by single static links, past any clash, until it has the node's opposite."""
    tree, index, search.used = search.trees[0], 0, 0
    start_tree(search, tree, node)
    while index < tree.size and tree.facts[index].size < search.bound and not tree.slots[node ^ 1]:
        if tree.facts[index].node & 1:
            rule_out_rivals(search, tree, search.targets, index)
        else:
            rule_in_last(search, tree, search.board.now, index)
        index += 1


@routine
def add_tip(search: Search, tree: int, node: int) -> None:
    search.tip_trees[search.tips], search.tip_nodes[search.tips] = tree, node
    search.tips += 1


@routine
def write_proof(search: Search) -> int:
    """Write out the links that lead to each tip, and return where they start, or NONE if there is no room."""
    proofs, start = search.proofs, search.written
    at = start
    for tip in range(search.tips):
        tree = search.trees[search.tip_trees[tip]]
        last = fact_index(tree, search.tip_nodes[tip])
        mark_ancestors(search, tree, last)
        for index in range(last + 1):
            if search.stamps[index] == search.stamp:
                fact = tree.facts[index]
                if at + LINK_PARENTS + fact.count + ROOM_FOR_MARKS > PROOF_SPACE:
                    return NONE
                proofs[at + LINK_NODE], proofs[at + LINK_REASON] = fact.node, fact.reason
                proofs[at + LINK_NESTED_PROOF], proofs[at + LINK_PARENT_COUNT] = fact.proof, fact.count
                for i in range(fact.count):
                    proofs[at + LINK_PARENTS + i] = tree.facts[search.parents[fact.first + i]].node
                at += LINK_PARENTS + fact.count
        proofs[at] = END_OF_BRANCH
        at += 1
    proofs[at] = END_OF_PROOF
    search.written = at + 1
    return start


@routine
def keep_proof(search: Search, inner: Search, at: int) -> int:
    """Copy a nested search's proof into this search's proofs. Return where it starts, or NONE if it is not copied."""
    start, size = search.written, 0
    if at == NONE:
        return NONE
    while inner.proofs[at + size] != END_OF_PROOF:
        size += 1
    if start + size > PROOF_SPACE // 2:
        return NONE
    for i in range(size + 1):
        search.proofs[start + i] = inner.proofs[at + i]
    search.written += size + 1
    return start


@routine
def length_score(complexity: int) -> int:
    """The tenths that a chain's length adds to its score: one for each of 4, 6, 8, 12, 16... below complexity - 2."""
    added = 0
    while complexity - 2 > (6 if added & 1 else 4) << (added >> 1):
        added += 1
    return added


@routine
def longest_within(added: int) -> int:
    """The greatest complexity for which `length_score` is at most `added`."""
    if added < 0:
        return 0
    if added > MOST_ADDED:
        return UNBOUNDED
    return 2 + ((6 if added & 1 else 4) << (added >> 1))
