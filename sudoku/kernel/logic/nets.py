"""Forcing chains with several branches, from Nishio up to those with other chains nested in them.

An assumption that leads to a clash is false. What follows from every case of a
cell, or of a digit in a unit, or from a candidate both true and false, is true.
"""

from numba import boolean, int64

from sudoku.kernel.logic.basics import fish, hidden_subsets, locked_candidates, naked_subsets
from sudoku.kernel.logic.board import LOWEST, OPTIONS_OF, SIZE, UNIT_SET, UNITS, draft, note
from sudoku.kernel.logic.cycles import conclude, nested_forcing_chains
from sudoku.kernel.logic.layout import (
    ASSUMED,
    BY_CELL,
    BY_TECHNIQUE,
    BY_UNIT,
    CONTRADICTION,
    DOUBLE,
    END_OF_PROOF,
    HELD,
    IN_CELL,
    MOST_PARENTS,
    NODES,
    NONE,
    UNRANKED,
    Board,
    Candidates,
    Deduction,
    Engine,
    Search,
    Tree,
)
from sudoku.kernel.logic.reach import GROUPS, candidate_of, cases_agree, cases_of, find_reach
from sudoku.kernel.logic.trees import (
    add_entry,
    add_parent,
    add_tip,
    keep_proof,
    length_score,
    mark_ancestors,
    plant,
    set_links,
    spread,
    write_proof,
)
from sudoku.kernel.memory import assign, bits, routine
from sudoku.techniques import CODES, Option

RESERVE = 1 << 40  # effort, so that proving is never given up
ONE_DIGIT, DYNAMIC, PATTERNS = int(Option.ONE_DIGIT), int(Option.DYNAMIC), int(Option.PATTERNS)
NESTED_CHAINS, NESTED_MULTIPLE = int(Option.NESTED_CHAINS), int(Option.NESTED_MULTIPLE)
NESTED_DYNAMIC, NESTED_TWICE = int(Option.NESTED_DYNAMIC), int(Option.NESTED_TWICE)
# The techniques that may be used inside a net.
POINTING, CLAIMING, X_WING = CODES["pointing"], CODES["box/line reduction"], CODES["X-wing"]
NAKED_PAIR, HIDDEN_PAIR = CODES["naked pair"], CODES["hidden pair"]
MULTIPLE_NET, DYNAMIC_NET = CODES["multiple forcing chain"], CODES["dynamic forcing chain"]
NET_WITH_CHAINS = CODES["dynamic forcing chain (+ forcing chains)"]


@routine
def _set_tips(search: Search, variant: int, origin: int, node: int) -> None:
    """The branches by which a candidate or a group, `origin`, proves a node."""
    search.tips = 0
    if variant == CONTRADICTION:
        clash = search.trees[node ^ 1].clash
        add_tip(search, node ^ 1, 2 * clash + 1)
        add_tip(search, node ^ 1, 2 * clash)
    elif variant == DOUBLE:
        add_tip(search, 2 * origin + 1, node)
        add_tip(search, 2 * origin, node)
    else:
        for case in bits(cases_of(search.board.now, origin)):
            add_tip(search, 2 * candidate_of(origin, case) + 1, node)


@routine
def _offer(search: Search, variant: int, origin: int, node: int, complexity: int) -> None:
    """Remember a way to a conclusion, if it is the best so far. Of equal ones, the first in reading order wins."""
    first = origin
    if variant in (BY_CELL, BY_UNIT):
        first = candidate_of(origin, LOWEST[cases_of(search.board.now, origin)])
    rank = (complexity << 2 | variant) << 10 | first
    if complexity <= search.bound and rank < search.ranks[node] and SIZE[search.board.now.masks[node // 18]] > 1:
        search.ranks[node], search.origins[node] = rank, origin
        search.bound = search.bound if search.keeps_all else complexity


@routine
def _offer_clash(search: Search, technique: int, node: int) -> None:
    tree = search.trees[node]
    on, off = tree.slots[2 * tree.clash + 1] - 1, tree.slots[2 * tree.clash] - 1
    complexity = tree.entries[on].size + tree.entries[off].size
    if OPTIONS_OF[technique] & (NESTED_CHAINS | NESTED_DYNAMIC):  # a nested chain that both sides use counts once
        complexity = mark_ancestors(search, tree, on)
        for index in range(tree.size):
            search.counted[index] = search.group_stamps[index] == search.stamp
        complexity += mark_ancestors(search, tree, off)
        for index in range(tree.size):
            if search.counted[index] and search.group_stamps[index] == search.stamp:
                complexity -= tree.entries[index].weight
    _offer(search, CONTRADICTION, node >> 1, node ^ 1, complexity)


@routine
def _offer_agreements(search: Search, variant: int, origin: int) -> None:
    _set_tips(search, variant, origin, 0)
    first = search.trees[search.tip_trees[0]]
    for index in range(first.size):
        node, complexity, tip = first.entries[index].node, first.entries[index].size, 1
        while tip < search.tips and complexity < search.bound:
            tree = search.trees[search.tip_trees[tip]]
            if not tree.slots[node]:
                break
            complexity += tree.entries[tree.slots[node] - 1].size
            tip += 1
        if tip == search.tips:
            _offer(search, variant, origin, node, complexity)


@routine
def _choose_assumptions(search: Search, technique: int) -> None:
    now, is_static = search.board.now, not OPTIONS_OF[technique] & DYNAMIC
    mixes_digits = not OPTIONS_OF[technique] & ONE_DIGIT
    set_links(search, mixes_digits, mixes_digits, True, not is_static)
    for node in range(NODES):
        mask = now.masks[node // 18]
        search.ranks[node] = UNRANKED
        search.wanted[node] = not is_static and SIZE[mask] > 1 and mask >> (node >> 1) % 9 & 1
    if is_static:
        find_reach(search)
    for group in range(GROUPS):
        cases = cases_of(now, group)
        is_wanted = mixes_digits and SIZE[cases] > 1
        for case in bits(cases):
            is_wanted &= SIZE[now.masks[candidate_of(group, case) // 9]] > 1
        if is_static and is_wanted:
            # The scale starts a static chain only from a cell with three candidates or more.
            is_wanted = SIZE[now.masks[candidate_of(group, LOWEST[cases]) // 9]] > 2 and cases_agree(search, group)
        search.groups[group] = is_wanted
        if is_wanted:
            for case in bits(cases):
                search.wanted[2 * candidate_of(group, case) + 1] = True


@routine
def _note_conclusions(search: Search, technique: int, needs_proof: bool) -> None:
    board = search.board
    for group in range(GROUPS):
        if search.groups[group]:
            _offer_agreements(search, BY_CELL if group < 81 else BY_UNIT, group)
    if not OPTIONS_OF[technique] & ONE_DIGIT:
        for candidate in range(729):
            if search.wanted[2 * candidate] and SIZE[board.now.masks[candidate // 9]] > 2:
                _offer_agreements(search, DOUBLE, candidate)
    for node in range(NODES):
        rank, origin = search.ranks[node], search.origins[node]
        if rank >> 12 <= search.bound:
            found = draft(board, technique, 0, 0)
            found.score += length_score(rank >> 12)
            found.rank, found.complexity = rank << 1 | ~node & 1, rank >> 12
            found.variant = rank >> 10 & 3
            if found.variant == BY_CELL or found.variant == BY_UNIT:
                found.group = origin
            else:
                found.assumed = origin
            conclude(board, found, node)
            if needs_proof:
                _set_tips(search, found.variant, origin, node)
                found.proof = write_proof(search)
            note(board)


@routine
def _need_group(search: Search, tree: Tree, now: Candidates, group: int, spared: int) -> None:
    """List as parents, once each, the cases of a group that the assumption has ruled out, but for those spared."""
    for case in bits(cases_of(search.board.now, group) & ~cases_of(now, group) & ~spared):
        index = tree.slots[2 * candidate_of(group, case)] - 1
        if search.stamps[index] != search.stamp:
            search.stamps[index] = search.stamp
            add_parent(search, tree, candidate_of(group, case))


@routine
def _list_premises(search: Search, inner: Search, tree: Tree, now: Candidates, found: Deduction) -> None:
    """What a deduction on the assumed board rests on, that the real board lacks."""
    search.stamp += 1
    for i in range(found.size):
        if found.roles[i] == HELD:
            _need_group(search, tree, now, found.cells[i], found.digits)
    for unit in bits(found.units):
        for digit in bits(found.digits):
            spared = 0
            for position in range(9):
                for other in bits(found.cover):
                    spared |= (UNIT_SET[UNITS[unit][position]] >> other & 1) << position
            _need_group(search, tree, now, 81 + 9 * unit + digit, spared)
    if found.proof != NONE and found.variant in (BY_CELL, BY_UNIT):
        _need_group(search, tree, now, found.group, 0)
    if found.proof != NONE:
        proofs, at = inner.proofs, found.proof
        while proofs[at] != END_OF_PROOF:
            node, reason = proofs[at], proofs[at + 1]
            if node >= 0 and reason >= BY_TECHNIQUE:
                for group in range(81):  # a pattern within the nested chain may rest on any of them
                    _need_group(search, tree, now, group, 0)
            elif node >= 0 and node & 1 and reason != ASSUMED:
                group = node // 18 if reason == IN_CELL else 81 + 9 * reason + (node >> 1) % 9
                _need_group(search, tree, now, group, 0)
            at += 1 if node < 0 else 4 + proofs[at + 3]


@routine
def _absorb(search: Search, inner: Search, tree: Tree, keeps_proofs: bool) -> bool:
    """Add what was deduced on the assumed board to the tree, best first. Return whether any is worth following."""
    board, has_grown = inner.board, False
    for _ in range(board.found):
        best = 0
        for i in range(board.found):
            best = i if board.log[i].rank < board.log[best].rank else best
        found, first, group = board.log[best], search.used, tree.size
        found.rank = UNRANKED
        if found.placed != NONE:
            cell, bit = found.placed // 9, 1 << found.placed % 9
            found.removed[0], found.count = cell << 9 | board.now.masks[cell] & ~bit, 1
        if first >= MOST_PARENTS // 2 or (found.proof == NONE and found.complexity):
            continue  # there is no room for what it rests on
        for i in range(found.count):
            for digit in bits(found.removed[i] & 511):
                node = 2 * (9 * (found.removed[i] >> 9) + digit)
                if not tree.slots[node]:
                    if tree.size == group:
                        _list_premises(search, inner, tree, board.now, found)
                        found.proof = keep_proof(search, inner, found.proof) if keeps_proofs else NONE
                    add_entry(search, tree, node, BY_TECHNIQUE + found.technique, first, found.complexity)
                    entry = tree.entries[tree.size - 1]
                    entry.group, entry.proof = group, found.proof
                    has_grown |= entry.size < search.bound
    return has_grown


@routine
def _find_simple(board: Board) -> None:
    """The first kind of pattern that gives anything."""
    locked_candidates(board, POINTING)
    locked_candidates(board, CLAIMING)
    if not board.found:
        hidden_subsets(board, HIDDEN_PAIR)
    if not board.found:
        naked_subsets(board, NAKED_PAIR)
    if not board.found:
        fish(board, X_WING)
    for i in range(board.found):
        board.log[i].rank = 0


@routine
def branching_chains(engine: Engine, depth: int, technique: int, to_prove: bool) -> None:
    """Follow every assumption and note what they show; or, `to_prove`, only the tips', with what they nest."""
    search, inner = engine.searches[depth], engine.searches[depth + 1]
    options = OPTIONS_OF[technique]
    now = inner.board.now if options & DYNAMIC else search.board.now
    _choose_assumptions(search, technique)
    if to_prove:
        for node in range(NODES):
            search.wanted[node] = False
        for tip in range(search.tips):
            search.wanted[search.tip_trees[tip]] = True
    search.used = 0
    for turn in range(NODES):
        node, tree = turn ^ 1, search.trees[turn ^ 1]
        if not search.wanted[node]:
            continue
        if engine.effort < 0:
            return
        assign(now, search.board.now)
        plant(search, tree, node)
        spread(search, tree, now, options & PATTERNS != 0)
        while options & PATTERNS and tree.clash == NONE and tree.next_off == tree.size:
            inner.board.found, inner.board.wants_all, inner.board.is_scoring = 0, True, True
            inner.keeps_all = True
            inner.written = 0
            _find_simple(inner.board)
            if not inner.board.found and options & NESTED_CHAINS:
                nested_forcing_chains(inner)
            # Numba can recurse only with the very same types, which a bare constant does not have.
            if not inner.board.found and options & (NESTED_MULTIPLE | NESTED_DYNAMIC):
                engine.effort -= 1
                nested = MULTIPLE_NET if options & NESTED_MULTIPLE else DYNAMIC_NET
                branching_chains(engine, depth + 1, nested, boolean(False))
            if not inner.board.found and options & NESTED_TWICE:
                engine.effort -= 200  # as it takes about so many times as long
                branching_chains(engine, depth + 1, int64(NET_WITH_CHAINS), boolean(False))
            if not _absorb(search, inner, tree, to_prove):
                break
            spread(search, tree, now, True)
        if tree.clash != NONE and options & DYNAMIC and not to_prove:
            _offer_clash(search, technique, node)
    if not to_prove:
        _note_conclusions(search, technique, depth > 0 or engine.explaining != 0)


@routine
def nets(engine: Engine, technique: int) -> None:
    engine.searches[0].board.weighs = False  # they are ranked by their size alone
    branching_chains(engine, 0, technique, False)


@routine
def prove_in_full(engine: Engine, index: int) -> None:
    """Write a logged deduction's proof again, with those of its nested chains, which a search cannot afford to keep."""
    search = engine.searches[0]
    found = search.board.log[index]
    node = 2 * found.placed + 1
    if found.placed == NONE:
        node = 2 * (9 * (found.removed[0] >> 9) + LOWEST[found.removed[0] & 511])
    _set_tips(search, found.variant, found.group if found.variant in (BY_CELL, BY_UNIT) else found.assumed, node)
    engine.effort += RESERVE
    branching_chains(engine, 0, found.technique, True)
    engine.effort -= RESERVE
    for tip in range(search.tips):
        if not search.trees[search.tip_trees[tip]].slots[search.tip_nodes[tip]]:
            return  # the search ran out of room or effort, and took another way
    found.proof = max(found.proof, write_proof(search))
