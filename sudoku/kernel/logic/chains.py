"""Single chains of static links: cycles and forcing chains for the scale, and alternating chains for players."""

from sudoku.kernel.logic.board import PEERS, SIZE, UNITS_OF, draft, drop, note, remove, sees
from sudoku.kernel.logic.layout import (
    FORCING_CHAIN,
    FORCING_X_CHAIN,
    MIXED_CYCLE,
    NONE,
    UNRANKED,
    X_CHAIN,
    X_CYCLE,
    XY_CHAIN,
    Y_CYCLE,
    Board,
    Deduction,
    Masks,
    Search,
    Tree,
)
from sudoku.kernel.logic.reach import GROUPS, candidate_of, cases_agree, cases_of, find_reach, group_of, rules_out
from sudoku.kernel.logic.trees import (
    UNBOUNDED,
    add_tip,
    follow,
    length_score,
    longest_within,
    set_links,
    write_proof,
)
from sudoku.kernel.memory import assign, bits, routine

ONE_DIGIT, PAIRS_ONLY, MIXED = range(3)  # kinds of chain, in the order that settles ties


@routine
def conclude(board: Board, deduction: Deduction, node: int) -> None:
    if node & 1:
        deduction.placed = node >> 1
    else:
        drop(board, node // 18, 1 << (node >> 1) % 9)


@routine
def _rank(chain: Deduction, kind: int) -> int:
    return (chain.score << 16 | chain.complexity) << 2 | kind


@routine
def _note_chain(search: Search, chain: Deduction, kind: int, node: int, needs_proof: bool) -> None:
    """Note a draft whose chain ends at a node of the first tree, if it is among the best."""
    chain.rank = _rank(chain, kind)
    if (chain.count or chain.placed != NONE) and (chain.rank < search.best or search.keeps_all):
        search.best, search.tips = min(search.best, chain.rank), 0
        add_tip(search, 0, node)
        chain.proof = write_proof(search) if needs_proof else NONE
        note(search.board)


@routine
def _are_rivals(one: int, other: int, in_cells: bool) -> bool:
    if one // 9 == other // 9:
        return in_cells and one != other
    return one % 9 == other % 9 and sees(one // 9, other // 9)


@routine
def _note_cycle(search: Search, tree: Tree, last: int, closing: int, kind: int, needs_proof: bool) -> None:
    """Every other node of a cycle is true, one way round or the other, so what sees one of each is false."""
    complexity = tree.entries[last].size + 1
    technique = X_CYCLE if kind == ONE_DIGIT else Y_CYCLE if kind == PAIRS_ONLY else MIXED_CYCLE
    cycle = draft(search.board, technique, (70 if kind == MIXED else 65) + length_score(complexity), 0, 0)
    cycle.complexity, cycle.extra = complexity, closing
    if _rank(cycle, kind) >= search.best and not search.keeps_all:
        return
    nodes, index = search.stack, last
    nodes[0] = 2 * closing
    for i in range(1, complexity):
        nodes[i] = tree.entries[index].node
        if nodes[i] == nodes[0]:
            return
        index = search.parents[tree.entries[index].first]
    for i in range(1, complexity, 2):
        digit = (nodes[i] >> 1) % 9
        for p in range(20):
            peer, is_seen, is_on_cycle = PEERS[nodes[i] // 18][p], False, False
            for j in range(complexity if search.doomed[peer] >> digit & 1 else 0):
                is_on_cycle |= nodes[j] // 18 == peer
                is_seen |= j & 1 == 0 and _are_rivals(nodes[j] >> 1, 9 * peer + digit, False)
            if is_seen and not is_on_cycle and cycle.count < 162:
                drop(search.board, peer, 1 << digit)
    _note_chain(search, cycle, kind, tree.entries[last].node, needs_proof)


@routine
def _closing_links(search: Search, source: int) -> int:
    """The source's groups that could close a useful cycle: they have two cases, which agree on something."""
    links = 0
    for link in bits(7 * search.strong_units | 8 * search.strong_cells):
        links |= search.groups[group_of(source, link)] << link
    return links


@routine
def _is_forced(search: Search, source: int) -> bool:
    """Whether the candidate has an only alternative that is doomed, as it must if being false makes it true."""
    now = search.board.now
    for link in bits(7 * search.strong_units | 8 * search.strong_cells):
        group = group_of(source, link)
        for case in bits(cases_of(now, group) if SIZE[cases_of(now, group)] == 2 else 0):
            other = candidate_of(group, case)
            if other != source and search.doomed[other // 9] >> other % 9 & 1:
                return True
    return False


@routine
def _longest_wanted(search: Search, kind: int) -> int:
    if search.keeps_all or search.best == UNRANKED:
        return UNBOUNDED
    if kind == MIXED and search.best & 3 == MIXED:
        return (search.best >> 2 & 0xFFFF) - 1
    return longest_within((search.best >> 18) - (70 if kind == MIXED else 65))


@routine
def _note_cycles(search: Search, source: int, links: int, kind: int, needs_proof: bool) -> None:
    """Close the first tree into cycles, through each candidate that is the source's only alternative."""
    tree, now = search.trees[0], search.board.now
    for link in bits(links):
        group = group_of(source, link)
        for case in bits(cases_of(now, group)):
            closing = candidate_of(group, case)
            for index in range(1, tree.size if closing != source else 0):
                entry = tree.entries[index]
                if (
                    entry.node & 1
                    and entry.size < search.bound
                    and _are_rivals(entry.node >> 1, closing, kind != ONE_DIGIT)
                ):
                    _note_cycle(search, tree, index, closing, kind, needs_proof)


@routine
def _note_forcing(search: Search, node: int, kind: int, needs_proof: bool) -> None:
    """An assumption that leads to its own opposite is false."""
    tree = search.trees[0]
    if tree.slots[node ^ 1]:
        complexity = tree.entries[tree.slots[node ^ 1] - 1].size
        technique, base = (FORCING_CHAIN, 70) if kind == MIXED else (FORCING_X_CHAIN, 66)
        chain = draft(search.board, technique, base + length_score(complexity), 0, 0)
        chain.complexity = complexity
        conclude(search.board, chain, node ^ 1)
        _note_chain(search, chain, kind, node ^ 1, needs_proof)


@routine
def _choose_links(search: Search, kind: int, ends: Masks) -> None:
    """A false candidate leads on only by a strong link, so the others are left out, unless a chain may end there."""
    set_links(search, kind != ONE_DIGIT, kind != ONE_DIGIT, kind != PAIRS_ONLY, False)
    now = search.board.now
    assign(search.targets, now)
    for cell in range(81):
        for digit in bits(0 if search.strong_cells and SIZE[now.masks[cell]] == 2 else now.masks[cell] & ~ends[cell]):
            is_linked = False
            for link in range(3 if search.strong_units else 0):
                is_linked |= SIZE[now.places[UNITS_OF[cell][link]][digit]] == 2
            if not is_linked:
                remove(search.targets, cell, 1 << digit)


@routine
def forcing_chains(search: Search, is_nested: bool, needs_proof: bool) -> None:
    """Nested, it looks only for mixed forcing chains, which remove all that the other kinds would."""
    find_reach(search)
    masks, doomed, any_doomed = search.board.now.masks, search.doomed, 0
    for cell in range(81):
        doomed[cell] = 0
        for digit in bits(masks[cell] if SIZE[masks[cell]] > 1 else 0):
            doomed[cell] |= rules_out(search, 9 * cell + digit, 9 * cell + digit) << digit
        any_doomed |= doomed[cell]
    for group in range(GROUPS if any_doomed and not is_nested else 0):
        search.groups[group] = SIZE[cases_of(search.board.now, group)] == 2 and cases_agree(search, group)
    for kind in range(MIXED if is_nested else ONE_DIGIT, 3 if any_doomed else 0):
        if _longest_wanted(search, kind) < 4:
            continue
        _choose_links(search, kind, doomed)
        for cell in range(81):
            if SIZE[masks[cell]] < 2 or (kind == PAIRS_ONLY and SIZE[masks[cell]] > 2):
                continue
            for digit in bits(masks[cell] & any_doomed if kind == ONE_DIGIT else masks[cell]):
                source = 9 * cell + digit
                search.bound = _longest_wanted(search, kind)
                closings = 0 if is_nested else _closing_links(search, source)
                if closings or (doomed[cell] >> digit & 1 and kind != PAIRS_ONLY):
                    follow(search, 2 * source + 1, True)
                    _note_cycles(search, source, closings, kind, needs_proof)
                    if kind != PAIRS_ONLY:
                        _note_forcing(search, 2 * source + 1, kind, needs_proof)
                if (
                    kind != PAIRS_ONLY
                    and masks[cell] & ~doomed[cell] & ~(1 << digit) == 0
                    and _is_forced(search, source)
                ):
                    follow(search, 2 * source, True)
                    _note_forcing(search, 2 * source, kind, needs_proof)


@routine
def alternating_chains(search: Search, technique: int) -> None:
    """If one end is false the other is true, so whatever is a rival of both ends is false."""
    board, tree = search.board, search.trees[0]
    kind = ONE_DIGIT if technique == X_CHAIN else PAIRS_ONLY if technique == XY_CHAIN else MIXED
    _choose_links(search, kind, board.now.masks)
    search.weak_cells = kind == MIXED
    shortest = UNBOUNDED
    for start in range(729):
        if not board.now.masks[start // 9] >> start % 9 & 1:
            continue
        search.bound = UNBOUNDED if search.keeps_all else shortest
        follow(search, 2 * start, not search.keeps_all)
        for index in range(tree.size):
            end, size = tree.entries[index].node >> 1, tree.entries[index].size
            if not tree.entries[index].node & 1 or end < start or size < 4 or size > search.bound:
                continue
            chain = draft(board, technique, 0, 0, 0)
            if end == start:
                chain.placed = start
            for other in bits(board.now.masks[start // 9] if end != start else 0):
                if other != start % 9 and _are_rivals(9 * (start // 9) + other, end, True):
                    drop(board, start // 9, 1 << other)
            for p in range(20 if end != start else 0):
                if _are_rivals(9 * PEERS[start // 9][p] + start % 9, end, True):
                    drop(board, PEERS[start // 9][p], 1 << start % 9)
            chain.complexity = size
            shortest = min(shortest, size) if chain.count or end == start else shortest
            _note_chain(search, chain, kind, 2 * end + 1, True)
