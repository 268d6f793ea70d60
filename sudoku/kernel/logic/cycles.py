"""Sudoku Explainer's unbranched chains: cycles, and forcing chains in which an assumption leads to its opposite."""

from sudoku.kernel.logic.board import SCORE_OF, draft, drop, note, remove, sees
from sudoku.kernel.logic.choices import candidate_of, cases_of
from sudoku.kernel.logic.layout import CLASSIC_CHOICES, NONE, UNRANKED, Board, Deduction, Engine, Geometry, Search, Tree
from sudoku.kernel.logic.reach import cases_agree, choice_of, find_reach, rules_out
from sudoku.kernel.logic.trees import (
    UNBOUNDED,
    add_tip,
    fact_index,
    follow,
    length_score,
    longest_within,
    set_links,
    write_proof,
)
from sudoku.kernel.memory import Constants, assign, bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import CODES

ONE_DIGIT, PAIRS_ONLY, MIXED = range(3)  # kinds of chain, in the order that settles ties
CYCLE_OF = Constants([CODES[f"bidirectional {name}"] for name in ("X-cycle", "Y-cycle", "cycle")])
FORCING_X_CHAIN, FORCING_CHAIN = CODES["forcing X-chain"], CODES["forcing chain"]
SHORTEST_CHAIN = 4  # nodes
# A chain's rank is one int, so it compares field by field:
#
#     bit   18 and up      17 to 2     1 and 0
#         |   score   |  complexity  |  kind   |
SCORE_SHIFT, COMPLEXITY_SHIFT = 18, 2
COMPLEXITY_MASK, KIND_MASK = 0xFFFF, 0b11
# A candidate's four choices, as bits in the order of `choice_of`.
UNIT_CHOICES, CELL_CHOICE = 0b0111, 0b1000


@routine
def conclude(board: Board, deduction: Deduction, node: int) -> None:
    if node & 1:
        deduction.placed = node >> 1
    else:
        drop(board, node // 18, 1 << (node >> 1) % 9)


@routine
def _rank(chain: Deduction, kind: int) -> int:
    return (chain.score << SCORE_SHIFT) | (chain.complexity << COMPLEXITY_SHIFT) | kind


@routine
def _note_chain(search: Search, chain: Deduction, kind: int, node: int, needs_proof: bool) -> None:
    """Note a draft whose chain ends at a node of the first tree, if it is among the best."""
    chain.rank = _rank(chain, kind)
    if (chain.count or chain.placed != NONE) and (chain.rank < search.board.best or search.keeps_all):
        search.tips = 0
        add_tip(search, 0, node)
        chain.proof = write_proof(search) if needs_proof else NONE
        note(search.board)


@routine
def _are_rivals(geometry: Geometry, one: int, other: int, in_cells: bool) -> bool:
    if one // 9 == other // 9:
        return in_cells and one != other
    return one % 9 == other % 9 and sees(geometry, one // 9, other // 9)


@routine
def _note_cycle(search: Search, tree: Tree, last: int, closing: int, kind: int, needs_proof: bool) -> None:
    """The true and false nodes of a cycle alternate in one of two ways, so a rival of both ways is false."""
    geometry = search.board.now.geometry
    complexity = tree.facts[last].size + 1
    cycle = draft(search.board, CYCLE_OF[kind], 0, 0)
    cycle.score, cycle.complexity, cycle.closing = cycle.score + length_score(complexity), complexity, closing
    if _rank(cycle, kind) >= search.board.best and not search.keeps_all:
        return
    nodes, index = search.stack, last
    nodes[0] = 2 * closing
    for i in range(1, complexity):
        nodes[i] = tree.facts[index].node
        if nodes[i] == nodes[0]:
            return
        index = search.parents[tree.facts[index].first]
    for i in range(1, complexity, 2):
        digit = (nodes[i] >> 1) % 9
        for p in range(20):
            peer, is_seen, is_on_cycle = geometry.peers[nodes[i] // 18][p], False, False
            if not search.doomed[peer] >> digit & 1:
                continue
            for j in range(complexity):
                is_on_cycle |= nodes[j] // 18 == peer
                is_seen |= j & 1 == 0 and _are_rivals(geometry, nodes[j] >> 1, 9 * peer + digit, False)
            if is_seen and not is_on_cycle:
                drop(search.board, peer, 1 << digit)
    _note_chain(search, cycle, kind, tree.facts[last].node, needs_proof)


@routine
def _strong_choices(search: Search) -> int:
    """Those of a candidate's choices in which this kind of chain may have a strong link."""
    return (UNIT_CHOICES if search.strong_units else 0) | (CELL_CHOICE if search.strong_cells else 0)


@routine
def _closing_links(search: Search, source: int) -> int:
    """The source's choices that could close a useful cycle: each has two cases, which rule out a common candidate."""
    geometry = search.board.now.geometry
    links = 0
    for link in bits(_strong_choices(search)):
        links |= search.choices[choice_of(geometry, source, link)] << link
    return links


@routine
def _is_forced(search: Search, source: int) -> bool:
    """Whether the candidate shares a choice of two cases with a doomed candidate.

    Only then can assuming that it is false lead to its being true.
    """
    geometry = search.board.now.geometry
    now = search.board.now
    for link in bits(_strong_choices(search)):
        choice = choice_of(geometry, source, link)
        if SIZE[cases_of(now, choice)] != 2:
            continue
        for case in bits(cases_of(now, choice)):
            other = candidate_of(geometry, choice, case)
            if other != source and search.doomed[other // 9] >> other % 9 & 1:
                return True
    return False


@routine
def _longest_wanted(search: Search, kind: int) -> int:
    if search.keeps_all or search.board.best == UNRANKED:
        return UNBOUNDED
    if kind == MIXED and search.board.best & KIND_MASK == MIXED:
        return ((search.board.best >> COMPLEXITY_SHIFT) & COMPLEXITY_MASK) - 1
    return longest_within((search.board.best >> SCORE_SHIFT) - SCORE_OF[CYCLE_OF[kind]])


@routine
def _note_cycles(search: Search, source: int, links: int, kind: int, needs_proof: bool) -> None:
    """Close the first tree into cycles, through each candidate that is the source's only alternative."""
    geometry = search.board.now.geometry
    tree, now = search.trees[0], search.board.now
    for link in bits(links):
        choice = choice_of(geometry, source, link)
        for case in bits(cases_of(now, choice)):
            closing = candidate_of(geometry, choice, case)
            if closing == source:
                continue
            for index in range(1, tree.size):
                fact = tree.facts[index]
                if (
                    fact.node & 1
                    and fact.size < search.bound
                    and _are_rivals(geometry, fact.node >> 1, closing, kind != ONE_DIGIT)
                ):
                    _note_cycle(search, tree, index, closing, kind, needs_proof)


@routine
def _note_forcing(search: Search, node: int, kind: int, needs_proof: bool) -> None:
    """An assumption that leads to its own opposite is false."""
    tree = search.trees[0]
    if tree.slots[node ^ 1]:
        complexity = tree.facts[fact_index(tree, node ^ 1)].size
        chain = draft(search.board, FORCING_CHAIN if kind == MIXED else FORCING_X_CHAIN, 0, 0)
        chain.score, chain.complexity = chain.score + length_score(complexity), complexity
        conclude(search.board, chain, node ^ 1)
        _note_chain(search, chain, kind, node ^ 1, needs_proof)


@routine
def _choose_links(search: Search, kind: int) -> None:
    """Set the links for this kind of chain, and keep in `targets` only the candidates worth ruling out.

    Those are the doomed candidates, and the candidates that have a strong link by which the chain can go on.
    """
    geometry = search.board.now.geometry
    set_links(search, kind != ONE_DIGIT, kind != ONE_DIGIT, kind != PAIRS_ONLY, False)
    now = search.board.now
    assign(search.targets, now)
    for cell in range(81):
        if search.strong_cells and SIZE[now.masks[cell]] == 2:
            continue
        for digit in bits(now.masks[cell] & ~search.doomed[cell]):
            has_two_places = False
            for link in range(3):
                has_two_places |= SIZE[now.places[geometry.units_of[cell][link]][digit]] == 2
            if not (has_two_places and search.strong_units):
                remove(search.targets, cell, 1 << digit)


@routine
def _find_doomed(search: Search) -> int:
    """Mark as `doomed` the candidates that rule themselves out. No chain removes any other. Return their digits."""
    find_reach(search)
    masks, digits = search.board.now.masks, 0
    for cell in range(81):
        search.doomed[cell] = 0
        if SIZE[masks[cell]] > 1:
            for digit in bits(masks[cell]):
                search.doomed[cell] |= rules_out(search, 9 * cell + digit, 9 * cell + digit) << digit
        digits |= search.doomed[cell]
    return digits


@routine
def _try_source(search: Search, cell: int, digit: int, kind: int, wants_cycles: bool, needs_proof: bool) -> None:
    source, doomed = 9 * cell + digit, search.doomed[cell]
    search.bound = _longest_wanted(search, kind)
    closings = _closing_links(search, source) if wants_cycles else 0
    may_force = kind != PAIRS_ONLY  # the scale has no forcing chain of pairs alone
    # Suppose that the source is true. The chain may close into a cycle, or may show that the source is false.
    if closings or (may_force and doomed >> digit & 1):
        follow(search, 2 * source + 1)
        _note_cycles(search, source, closings, kind, needs_proof)
        if may_force:
            _note_forcing(search, 2 * source + 1, kind, needs_proof)
    # Suppose that the source is false. That can make it true only if the rest of its cell is doomed.
    if may_force and search.board.now.masks[cell] & ~doomed & ~(1 << digit) == 0 and _is_forced(search, source):
        follow(search, 2 * source)
        _note_forcing(search, 2 * source, kind, needs_proof)


@routine
def _try_sources(search: Search, kind: int, digits: int, wants_cycles: bool, needs_proof: bool) -> None:
    if _longest_wanted(search, kind) < SHORTEST_CHAIN:
        return
    _choose_links(search, kind)
    for cell in range(81):
        mask = search.board.now.masks[cell]
        if SIZE[mask] == 2 or (SIZE[mask] > 2 and kind != PAIRS_ONLY):
            for digit in bits(mask & digits):
                _try_source(search, cell, digit, kind, wants_cycles, needs_proof)


@routine
def nested_forcing_chains(search: Search) -> None:
    """Inside a net, the mixed forcing chains are enough: they remove all that the other kinds would."""
    if _find_doomed(search):
        _try_sources(search, MIXED, ALL_DIGITS, False, True)


@routine
def forcing_chains(engine: Engine, _technique: int) -> None:
    """Find the best cycle or forcing chain, trying each kind of chain in turn."""
    search, needs_proof = engine.searches[0], engine.explaining != 0
    search.board.weighs = False  # the scale has its own ranks
    doomed_digits = _find_doomed(search)
    if not doomed_digits:
        return
    for choice in range(CLASSIC_CHOICES):
        search.choices[choice] = SIZE[cases_of(search.board.now, choice)] == 2 and cases_agree(search, choice)
    _try_sources(search, ONE_DIGIT, doomed_digits, True, needs_proof)
    _try_sources(search, PAIRS_ONLY, ALL_DIGITS, True, needs_proof)
    _try_sources(search, MIXED, ALL_DIGITS, True, needs_proof)
