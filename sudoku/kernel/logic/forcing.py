"""A variant's forcing chains: the nets of `nets.py`, in which clues rule candidates out too.

Each candidate is taken to be true, and its tree is grown a generation at a time. First come the singles that follow,
and then what each clue leaves, if one of its cells has changed. So the shortest way to a fact is found first.
"""

from sudoku.kernel.logic.board import SIZE_OF, list_holders
from sudoku.kernel.logic.choices import cases_of
from sudoku.kernel.logic.conclusions import note_conclusions, offer_all_agreements, offer_clash
from sudoku.kernel.logic.layout import (
    HALF,
    MOST_PREMISES,
    NODES,
    NONE,
    UNRANKED,
    Candidates,
    Clue,
    Clues,
    Engine,
    Masks,
    Search,
    Tree,
)
from sudoku.kernel.logic.narrowing import AT_SIGHT, lay_out, narrow, open_cells
from sudoku.kernel.logic.nodes import cell_in, digit_in, false_node, is_true, true_node
from sudoku.kernel.logic.trees import (
    add_fact,
    add_parent,
    fact_index,
    rule_in_last,
    rule_out_rivals,
    set_links,
    start_tree,
)
from sudoku.kernel.memory import assign, bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.terms import BY_CLUE, BY_PLACES, DRAWN, FIRST_UNIT_CHOICE

MOST_OPEN_IF_HIDDEN = 4  # a hidden clue with more open cells than this is not used
IDLE, WAITING, UNUSED = range(3)  # the states of a clue while a tree grows
MOST_PLACES_POINTING = 3  # a digit's common peers lose it only if it has at most this many places in a unit
TREE_WORK, FACT_WORK = 30, 6  # see `Engine.work`


@routine
def _take_in(clues: Clues, search: Search, node: int) -> None:
    """Bring `assumed` up to date with a new fact, and list the clues that it touches."""
    cell = cell_in(node)
    left = clues.assumed[cell] & (1 << digit_in(node) if is_true(node) else ~(1 << digit_in(node)))
    if left == clues.assumed[cell]:
        return
    clues.assumed[cell] = left
    for i in range(clues.counts_of[cell]):
        number = clues.of_cell[cell][i]
        if clues.states[number] == IDLE:
            clues.states[number], clues.waiting[clues.waiting_count] = WAITING, number
            clues.waiting_count += 1


@routine
def _lay_out_premises(clues: Clues, now: Candidates, clue: Clue, premises: Masks) -> None:
    lay_out(clues, now, clue)
    for place in range(clue.size):
        clues.primitives.now.masks[clue.cells[place]] &= premises[clue.cells[place]]


@routine
def _choose_premises(clues: Clues, now: Candidates, number: int, target: int, mask: int) -> None:
    """Set `premises` to `assumed`, less the removals that the clue does not need to rule `mask` out of `target`."""
    clue, premises = clues.all[number], clues.premises
    for place in range(clue.size):
        premises[clue.cells[place]] = clues.assumed[clue.cells[place]]
    premises[target], changed = mask, 0
    for place in range(clue.size):
        changed += clue.cells[place] != target and now.masks[clue.cells[place]] & ~premises[clue.cells[place]] != 0
    for place in range(clue.size):
        cell = clue.cells[place]
        if changed > 1 and cell != target and now.masks[cell] & ~premises[cell]:
            premises[cell] = ALL_DIGITS
            _lay_out_premises(clues, now, clue, premises)
            if narrow(clues, number, AT_SIGHT):
                premises[cell] = clues.assumed[cell]
            else:
                changed -= 1


@routine
def _rule_out_by_clue(clues: Clues, search: Search, tree: Tree, number: int, target: int, mask: int) -> None:
    """Add facts that the digits of `mask` are not in the target.

    Their parents come from each other cell that the clue needs: the fact that places its digit, if there is one, or
    else the facts that remove its candidates.
    """
    now, clue, first = search.board.now, clues.all[number], search.used
    for digit in bits(mask):
        if tree.slots[false_node(9 * target + digit)]:
            mask ^= 1 << digit
    if not mask or search.used > MOST_PREMISES:
        return
    _choose_premises(clues, now, number, target, mask)
    for place in range(clue.size):
        cell = clue.cells[place]
        left = clues.premises[cell]
        if cell == target or not now.masks[cell] & ~left:
            continue
        if SIZE[left] == 1 and tree.slots[true_node(9 * cell + LOWEST[left])]:
            search.parents[search.used] = fact_index(tree, true_node(9 * cell + LOWEST[left]))
            search.used += 1
        else:
            for digit in bits(now.masks[cell] & ~left):
                add_parent(search, tree, 9 * cell + digit)
    if search.used == first:  # no other cell is needed, but every fact must lead back to the assumption
        search.parents[first] = 0
        search.used += 1
    for digit in bits(mask):
        add_fact(search, tree, false_node(9 * target + digit), BY_CLUE + number, first, 0)


@routine
def _apply_clue(clues: Clues, search: Search, tree: Tree, number: int) -> None:
    """Add facts for what a clue removes under the assumption.

    If the clue cannot hold at all, empty the changed cell that has the fewest candidates, so that a clash follows.
    """
    now, clue, left = search.board.now, clues.all[number], clues.gathered
    _lay_out_premises(clues, now, clue, clues.assumed)
    if narrow(clues, number, AT_SIGHT):
        for place in range(clue.size):
            left[clue.cells[place]] = clues.primitives.now.masks[clue.cells[place]]
        for place in range(clue.size):
            cell = clue.cells[place]
            if now.masks[cell] & clues.assumed[cell] & ~left[cell]:
                _rule_out_by_clue(
                    clues, search, tree, number, cell, now.masks[cell] & clues.assumed[cell] & ~left[cell]
                )
        return
    target, fewest = NONE, UNRANKED
    for place in range(clue.size):
        cell = clue.cells[place]
        if now.masks[cell] & ~clues.assumed[cell] and SIZE[now.masks[cell] & clues.assumed[cell]] < fewest:
            target, fewest = cell, SIZE[now.masks[cell] & clues.assumed[cell]]
    _rule_out_by_clue(clues, search, tree, number, target, now.masks[target] & clues.assumed[target])


@routine
def _rule_out_common_peers(search: Search, tree: Tree, assumed: Candidates, node: int) -> None:
    """A false fact may leave its digit few places in a unit. A cell that sees them all does not have the digit."""
    geometry, digit = assumed.geometry, digit_in(node)
    for unit in bits(geometry.unit_sets[cell_in(node)]):
        places, low, high, first = assumed.places[unit][digit], -1, -1, search.used
        if not 1 < SIZE[places] <= MOST_PLACES_POINTING or search.used > MOST_PREMISES:
            continue
        for position in bits(places):
            peers = geometry.peer_sets[geometry.units[unit][position]]
            low, high = low & peers[0], high & peers[1]
        for half in range(2):
            for i in bits((high if half else low) & search.holders[digit][half]):
                ruled_out = false_node(9 * (HALF * half + i) + digit)
                if tree.slots[ruled_out]:
                    continue
                if search.used == first:
                    for position in bits(search.board.now.places[unit][digit] & ~places):
                        add_parent(search, tree, 9 * geometry.units[unit][position] + digit)
                add_fact(search, tree, ruled_out, BY_PLACES + unit, first, 0)


@routine
def _grow_tree(engine: Engine, assumption: int) -> None:
    search, clues, assumed = engine.searches[0], engine.clues, engine.searches[1].board.now
    tree, done = search.trees[assumption], 0
    assign(assumed, search.board.now)
    for cell in range(81):
        clues.assumed[cell] = search.board.now.masks[cell] or ALL_DIGITS
    start_tree(search, tree, assumption)
    while done < tree.size and tree.clash == NONE:
        generation_end = tree.size
        for index in range(done, generation_end):
            fact = tree.facts[index]
            if fact.size >= search.bound or tree.clash != NONE:
                continue
            _take_in(clues, search, fact.node)
            if is_true(fact.node):
                rule_out_rivals(search, tree, assumed, index)
            else:
                rule_in_last(search, tree, assumed, index)
        for index in range(done, generation_end):
            fact = tree.facts[index]
            if fact.size < search.bound and tree.clash == NONE and not is_true(fact.node):
                _rule_out_common_peers(search, tree, assumed, fact.node)
        done = generation_end
        for i in range(clues.waiting_count):
            clues.states[clues.waiting[i]] = IDLE
            if tree.clash == NONE:
                _apply_clue(clues, search, tree, clues.waiting[i])
        clues.waiting_count = 0
    engine.work += TREE_WORK + FACT_WORK * tree.size + clues.work
    clues.work = 0


@routine
def _compare_all(engine: Engine) -> None:
    search = engine.searches[0]
    now = search.board.now
    search.used = 0
    for node in range(NODES):
        search.ranks[node], search.wanted[node] = UNRANKED, False
    for cell in range(81):
        for digit in bits(now.masks[cell]):
            if engine.work > engine.most_work:
                return
            assumption = true_node(9 * cell + digit)
            _grow_tree(engine, assumption)
            if search.trees[assumption].clash != NONE:
                offer_clash(search, assumption, False)
    for choice in range(FIRST_UNIT_CHOICE + 9 * now.geometry.unit_count):
        search.choices[choice] = SIZE[cases_of(now, choice)] > 1
    offer_all_agreements(search)


@routine
def nets_with_clues(engine: Engine, technique: int) -> None:
    """Find the shortest forcing chain whose complexity is at most the technique's size."""
    search, clues = engine.searches[0], engine.clues
    clues.work = 0
    list_holders(search.board.now, search.holders)
    search.board.weighs = False  # nets are ranked by their size alone
    for number in range(clues.count):
        clue = clues.all[number]
        is_used = clue.sort & DRAWN or open_cells(search.board.now, clue) <= MOST_OPEN_IF_HIDDEN
        clues.states[number] = IDLE if is_used else UNUSED
    # A search costs more the further it may go. So it starts at half the size, and finds most chains within that.
    bound = SIZE_OF[technique] if search.keeps_all else SIZE_OF[technique] // 2
    while engine.work <= engine.most_work:
        set_links(search, True, True, True, True)
        search.bound = bound
        _compare_all(engine)
        note_conclusions(search, technique, True)
        if search.board.found or bound >= SIZE_OF[technique]:
            return
        bound *= 2
