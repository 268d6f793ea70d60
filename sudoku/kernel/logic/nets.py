"""Forcing chains with several branches, from Nishio up to those with other chains nested in them.

An assumption that leads to a clash is false. What follows from every case of a
cell, or of a digit in a unit, or from a candidate both true and false, is true.

A search has three stages. It chooses the assumptions that are worth following.
It grows a tree of what follows from each, with `trees` and `nesting`. Then
`conclusions` compares the trees. In a *static* net every link holds on the real
board. In a *dynamic* one, what has been ruled out stays so, and makes new links.
"""

from numba import boolean, int64

from sudoku.kernel.logic.board import OPTIONS_OF
from sudoku.kernel.logic.choices import candidate_of, cases_of
from sudoku.kernel.logic.conclusions import note_conclusions, offer_all_agreements, offer_clash, set_tips
from sudoku.kernel.logic.cycles import nested_forcing_chains
from sudoku.kernel.logic.layout import CLASSIC_CHOICES, MASK_BITS, NODES, NONE, UNRANKED, Engine, Search
from sudoku.kernel.logic.nesting import add_inner_deductions, find_patterns
from sudoku.kernel.logic.nodes import cell_in, digit_in, false_node, opposite, true_node
from sudoku.kernel.logic.reach import cases_agree, find_reach
from sudoku.kernel.logic.trees import set_links, spread, start_tree, write_proof
from sudoku.kernel.memory import assign, bits, routine
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import CODES, Option
from sudoku.terms import BY_CELL, BY_UNIT

ONE_DIGIT, DYNAMIC, PATTERNS = int(Option.ONE_DIGIT), int(Option.DYNAMIC), int(Option.PATTERNS)
NESTED_CHAINS, NESTED_MULTIPLE = int(Option.NESTED_CHAINS), int(Option.NESTED_MULTIPLE)
NESTED_DYNAMIC, NESTED_TWICE = int(Option.NESTED_DYNAMIC), int(Option.NESTED_TWICE)
# The nets that may be used inside another.
MULTIPLE_NET, DYNAMIC_NET = CODES["multiple forcing chain"], CODES["dynamic forcing chain"]
NET_WITH_CHAINS = CODES["dynamic forcing chain (+ forcing chains)"]

FEWEST_FOR_STATIC = 3  # candidates in the cell where a static net's first case lies, as in Sudoku Explainer
# See `Engine.work`: for starting a net, for each fact of a tree, and for one look for patterns or for chains.
NET_WORK, FACT_WORK, PATTERNS_WORK, CHAINS_WORK = 2500, 4, 200, 3000
WORK_FOR_PROVING = 1 << 40  # extra work allowed while a proof is written, so that writing it never gives up


@routine
def _is_worth_comparing(search: Search, choice: int, is_dynamic: bool) -> bool:
    """Whether to follow every case of a choice. A single, in the choice or in one of its cells, needs no net."""
    geometry = search.board.now.geometry
    now = search.board.now
    cases = cases_of(now, choice)
    if SIZE[cases] < 2:
        return False
    for case in bits(cases):
        if SIZE[now.masks[candidate_of(geometry, choice, case) // 9]] < 2:
            return False
    if is_dynamic:
        return True
    first_cell = candidate_of(geometry, choice, LOWEST[cases]) // 9
    return SIZE[now.masks[first_cell]] >= FEWEST_FOR_STATIC and cases_agree(search, choice)


@routine
def _choose_assumptions(search: Search, is_dynamic: bool, mixes_digits: bool) -> None:
    """Set `wanted` and `choices`.

    A dynamic net assumes every open candidate both true and false. A static net assumes only the cases of the choices
    that are worth comparing.
    """
    geometry = search.board.now.geometry
    now = search.board.now
    set_links(search, mixes_digits, mixes_digits, True, is_dynamic)
    for node in range(NODES):
        mask = now.masks[cell_in(node)]
        search.wanted[node] = is_dynamic and SIZE[mask] > 1 and mask & (1 << digit_in(node)) != 0
        search.ranks[node] = UNRANKED
    if not is_dynamic:
        find_reach(search)
    for choice in range(CLASSIC_CHOICES):
        search.choices[choice] = mixes_digits and _is_worth_comparing(search, choice, is_dynamic)
        if search.choices[choice]:
            for case in bits(cases_of(now, choice)):
                search.wanted[true_node(candidate_of(geometry, choice, case))] = True


@routine
def _want_only_tips(search: Search) -> None:
    for node in range(NODES):
        search.wanted[node] = False
    for tip in range(search.tips):
        search.wanted[search.tip_trees[tip]] = True


@routine
def _grow_trees(engine: Engine, depth: int, technique: int, is_proving: bool) -> None:
    """Grow a tree for each assumption, and log what the trees show, in the search at this depth.

    If it `is_proving`, it grows only the trees of the search's tips, keeps the proofs nested in them, and logs nothing.

    Numba allows direct recursion, but not mutual recursion, so this function starts the nested nets itself. The
    recursive calls cast their constants, because the arguments must have exactly the types of the parameters.
    """
    search, inner, options = engine.searches[depth], engine.searches[depth + 1], OPTIONS_OF[technique]
    is_dynamic, mixes_digits, nests = options & DYNAMIC != 0, options & ONE_DIGIT == 0, options & PATTERNS != 0
    assumed = inner.board.now if is_dynamic else search.board.now  # the candidates, as the assumption leaves them
    _choose_assumptions(search, is_dynamic, mixes_digits)
    if is_proving:
        _want_only_tips(search)
    search.used = 0
    engine.work += NET_WORK
    for turn in range(NODES):
        assumption = opposite(turn)  # so that each candidate is taken to be true first, and then false
        if not search.wanted[assumption]:
            continue
        if engine.work > engine.most_work:
            return
        tree = search.trees[assumption]
        assign(assumed, search.board.now)
        start_tree(search, tree, assumption)
        spread(search, tree, assumed, nests)
        # While the tree has run out of links without a clash, the simplest technique that finds anything adds to it.
        while nests and tree.clash == NONE and tree.next_off == tree.size:
            engine.work += PATTERNS_WORK
            find_patterns(inner)
            if not inner.board.found and options & NESTED_CHAINS:
                engine.work += CHAINS_WORK
                nested_forcing_chains(inner)
            if not inner.board.found and options & (NESTED_MULTIPLE | NESTED_DYNAMIC):
                nested = MULTIPLE_NET if options & NESTED_MULTIPLE else DYNAMIC_NET
                _grow_trees(engine, depth + 1, nested, boolean(False))
            if not inner.board.found and options & NESTED_TWICE:
                _grow_trees(engine, depth + 1, int64(NET_WITH_CHAINS), boolean(False))
            if not add_inner_deductions(search, inner, tree, is_proving):
                break
            spread(search, tree, assumed, True)
        engine.work += FACT_WORK * tree.size
        if tree.clash != NONE and is_dynamic and not is_proving:
            offer_clash(search, assumption, options & (NESTED_CHAINS | NESTED_DYNAMIC) != 0)
    if is_proving:
        return
    if mixes_digits:  # a Nishio looks only for clashes
        offer_all_agreements(search)
    # A nested search always needs proofs, because the outer search reads its premises from them.
    note_conclusions(search, technique, depth > 0 or engine.explaining != 0)


@routine
def nets(engine: Engine, technique: int) -> None:
    engine.searches[0].board.weighs = False  # nets are ranked by their size alone
    _grow_trees(engine, 0, technique, False)


@routine
def prove_in_full(engine: Engine, index: int) -> None:
    """Write a logged deduction's proof again, adding its nested chains' proofs, which the search did not keep."""
    search = engine.searches[0]
    found = search.board.log[index]
    if found.placed != NONE:
        conclusion = true_node(found.placed)
    else:
        cell, digit = found.removed[0] >> MASK_BITS, LOWEST[found.removed[0] & ALL_DIGITS]
        conclusion = false_node(9 * cell + digit)
    origin = found.choice if found.subtype == BY_CELL or found.subtype == BY_UNIT else found.assumed
    set_tips(search, found.subtype, origin, conclusion)
    engine.work -= WORK_FOR_PROVING
    _grow_trees(engine, 0, found.technique, True)
    engine.work += WORK_FOR_PROVING
    for tip in range(search.tips):
        if not search.trees[search.tip_trees[tip]].slots[search.tip_nodes[tip]]:
            return  # the search ran out of room or effort and took another way, so the shorter proof stands
    proof = write_proof(search)
    if proof != NONE:
        found.proof = proof
