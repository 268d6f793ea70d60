"""Alternating chains. If the first end is false, a strong link makes another end true, which makes a rival false.

The chain goes on in this way, so either its first end or its last is true, and any rival of both is false. If the last
end is a rival of the first, the chain is a loop, and the same argument holds wherever the loop is cut.
"""

from numba import int64

from sudoku.kernel.logic.blossom import death_blossoms
from sudoku.kernel.logic.board import (
    FOR_A_SINGLE,
    MOST_FOR_REMOVALS,
    OPTIONS_OF,
    PER_THING_TOLD,
    SIZE_OF,
    draft,
    drop,
    gain,
    note,
)
from sudoku.kernel.logic.layout import (
    HALF,
    LINK_SIZE,
    MASK_BITS,
    MOST_STEPS,
    NONE,
    PROOF_SPACE,
    UNRANKED,
    Board,
    Deduction,
    End,
    Engine,
    Search,
    Web,
)
from sudoku.kernel.logic.rivals import cite_link, find_plain_rivals
from sudoku.kernel.logic.sue_de_coq import sue_de_coq
from sudoku.kernel.logic.web import (
    CELLS,
    GROUP_LENGTH,
    GROUPS,
    IN_UNITS,
    PLAIN_LENGTH,
    SETS,
    find_strong_links,
    set_length,
    write_chain,
)
from sudoku.kernel.memory import bits, call_finder, routine
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import Option
from sudoku.terms import CLOSED

__all__ = ["death_blossoms", "sue_de_coq"]  # compiled with the chains

LARGEST_SET_IN_A_VARIANT = 4  # cells. A variant's open grid has thousands of larger ones, which nobody would look at.
MAY_CLOSE, MUST_CLOSE, CLUE_LINKS = int(Option.MAY_CLOSE), int(Option.MUST_CLOSE), int(Option.CLUE_LINKS)


@routine
def _needed_kind(technique: int) -> int:
    """The kind of link without which a chain would have a plainer name."""
    options = OPTIONS_OF[technique]
    if options & (MUST_CLOSE | CLUE_LINKS):
        return 0
    return SETS if options & SETS else options & GROUPS


@routine
def _shortest_possible(technique: int) -> int:
    needed = _needed_kind(technique)
    if needed == SETS:
        own = set_length(2)
    elif needed == GROUPS:
        own = GROUP_LENGTH
    else:
        own = PLAIN_LENGTH
    return own + PLAIN_LENGTH * (max(SIZE_OF[technique], 2) - 1)


@routine
def _longest_wanted(search: Search) -> int:
    """The greatest length at which a chain could still beat the best deduction so far."""
    if search.keeps_all or search.board.best == UNRANKED:
        return MOST_STEPS
    return (search.board.best + FOR_A_SINGLE + MOST_FOR_REMOVALS - 1) // PER_THING_TOLD


@routine
def _layer(search: Search, technique: int, links: int, kinds: int) -> int:
    """The layer in which to keep an end that a chain reaches after `links` strong links of these kinds."""
    needed = _needed_kind(technique) if search.keeps_all else 0
    return (2 * links if SIZE_OF[technique] else 0) + (kinds & needed != 0)


@routine
def _make_false(web: Web, search: Search, technique: int, end: int, parent: int, longest: int) -> None:
    """Follow the strong links from an end that the chain to `parent` makes false.

    Each end keeps its shortest chain in each *layer*. Chains that cannot stand in for each other, because they differ
    in their number of links or in having the needed kind of link, are kept in different layers.
    """
    length = links = kinds = 0
    if parent != NONE:
        length, links, kinds = web.reached[parent].length, web.reached[parent].links, web.reached[parent].kinds
    if end < web.lowest_end:
        return
    stamps = web.false_stamps[_layer(search, technique, links, kinds)]
    if stamps[end] == web.stamp:
        return
    stamps[end] = web.stamp
    index = web.ends[end].first_link
    while index != NONE:
        link, own = web.links[index], index
        index, layer = link.next, _layer(search, technique, links, kinds | link.kind)
        if length + link.length > longest or web.reached_count == MOST_STEPS:
            continue
        is_new = web.true_stamps[layer][link.to] != web.stamp
        if is_new:
            web.true_stamps[layer][link.to], web.slots[layer][link.to] = web.stamp, web.reached_count
            web.reached_count += 1
        step = web.reached[web.slots[layer][link.to]]
        if is_new or length + link.length < step.length:
            step.false_end, step.link, step.parent = end, own, parent
            step.length, step.links, step.kinds = length + link.length, links + 1, kinds | link.kind


@routine
def _are_rivals(one: End, other: End) -> bool:
    if not one.rival_digits >> other.digit & 1:
        return False
    rivals = one.rivals[other.digit]
    return other.cells[0] & ~rivals[0] | other.cells[1] & ~rivals[1] == 0


@routine
def _list_rival_ends(web: Web) -> None:
    """List each end's rival ends once, as bits. Clues can link any two cells, so units cannot be used to find them."""
    for index in range(web.end_count):
        for word in range(web.end_count // 64 + 1):
            rivals = 0
            for bit in range(min(64, web.end_count - 64 * word)):
                rivals |= int64(_are_rivals(web.ends[index], web.ends[64 * word + bit])) << bit
            web.rival_ends[index][word] = rivals


@routine
def _make_listed_rivals_false(web: Web, search: Search, technique: int, index: int, longest: int) -> None:
    rivals = web.rival_ends[web.links[web.reached[index].link].to]
    for word in range(web.end_count // 64 + 1):
        for bit in bits(rivals[word] & ~web.false_ends[word]):
            _make_false(web, search, technique, 64 * word + bit, index, longest)
        web.false_ends[word] |= rivals[word]


@routine
def _make_candidate_false(web: Web, search: Search, technique: int, candidate: int, parent: int, longest: int) -> None:
    cell, digit = divmod(candidate, 9)
    number = web.numbers[cell // 9][digit][1 << cell % 9]  # as an end in its row
    if number:
        _make_false(web, search, technique, number - 1, parent, longest)


@routine
def _make_rivals_false(web: Web, search: Search, technique: int, index: int, longest: int) -> None:
    """Make false the rivals of a true end: its digit elsewhere in its units or peers, and its cell's other digits."""
    now, step = search.board.now, web.reached[index]
    end, stamp = web.ends[web.links[step.link].to], web.stamp
    stamps = web.false_stamps[_layer(search, technique, step.links, step.kinds)]
    for unit in bits(end.units):
        numbers = web.numbers[unit][end.digit]
        others = positions = now.places[unit][end.digit] & ~end.positions[unit]
        while positions:
            if numbers[positions] and stamps[numbers[positions] - 1] != stamp:  # most are false already
                _make_false(web, search, technique, numbers[positions] - 1, index, longest)
            positions = positions - 1 & others
    if now.geometry.has_further_rules:
        for half in range(2 if end.rival_digits >> end.digit & 1 else 0):
            for i in bits(end.rivals[end.digit][half]):
                _make_candidate_false(web, search, technique, 9 * (HALF * half + i) + end.digit, index, longest)
    if end.cell != NONE and OPTIONS_OF[technique] & CELLS and OPTIONS_OF[technique] & IN_UNITS:
        for digit in bits(now.masks[end.cell] & ~(1 << end.digit)):
            _make_candidate_false(web, search, technique, 9 * end.cell + digit, index, longest)


@routine
def _have_common_rival(one: End, other: End) -> bool:
    for digit in bits(one.rival_digits & other.rival_digits):
        if one.rivals[digit][0] & other.rivals[digit][0] | one.rivals[digit][1] & other.rivals[digit][1]:
            return True
    return False


@routine
def _drop_common_rivals(board: Board, one: End, other: End) -> None:
    """At least one of these two ends is true, so have the draft remove every candidate that both rule out."""
    digits = one.rival_digits & other.rival_digits
    if one.digit == other.digit and one.cell == other.cell != NONE:
        digits &= 1 << one.digit  # a loop tells only where a set's digit is, and leaves the single to the next step
    for half in range(2):
        cells = 0
        for digit in bits(digits):
            cells |= one.rivals[digit][half] & other.rivals[digit][half]
        for i in bits(cells):
            mask = 0
            for digit in bits(digits):
                mask |= ((one.rivals[digit][half] & other.rivals[digit][half]) >> i & 1) << digit
            drop(board, HALF * half + i, mask)


@routine
def _cite_end(web: Web, board: Board, chain: Deduction, end: End, rival: int) -> bool:
    """Cite the clues by which an end rules out a candidate. Return False if there is no room for them."""
    for half in range(2):
        for i in bits(end.cells[half]):
            if not cite_link(web, board.now.geometry, chain, 9 * (HALF * half + i) + end.digit, rival):
                return False
    return True


@routine
def _cite_clues(web: Web, board: Board, chain: Deduction, links: int) -> bool:
    """Cite the clues behind an open chain's weak links and removals. Return whether there are some and all fit."""
    first = last = web.ends[web.reached[web.path[0]].false_end]
    has_room = True
    for i in range(links):
        step = web.reached[web.path[i]]
        rival = web.ends[step.false_end]
        for half in range(2 if i > 0 else 0):
            for bit in bits(rival.cells[half]):
                has_room &= _cite_end(web, board, chain, last, 9 * (HALF * half + bit) + rival.digit)
        last = web.ends[web.links[step.link].to]
    for i in range(chain.count):
        for digit in bits(chain.removed[i] & ALL_DIGITS):
            removed = 9 * (chain.removed[i] >> MASK_BITS) + digit
            has_room &= _cite_end(web, board, chain, first, removed) and _cite_end(web, board, chain, last, removed)
    return has_room and chain.cited > 0


@routine
def _drop_around_loop(board: Board, web: Web, links: int) -> None:
    """In a loop, one end of each weak link is true, so drop what both ends rule out.

    An almost locked set in the loop lacks one of the two digits that link it, so it holds all its other digits.
    """
    for i in range(links):
        step, following = web.reached[web.path[i]], web.reached[web.path[(i + 1) % links]]
        link = web.links[step.link]
        _drop_common_rivals(board, web.ends[link.to], web.ends[following.false_end])
        if link.kind == SETS:
            for digit in bits(511 & ~(1 << web.ends[link.to].digit | 1 << web.ends[step.false_end].digit)):
                number = web.numbers[link.unit][digit][board.now.places[link.unit][digit] & link.positions]
                if number:
                    _drop_common_rivals(board, web.ends[number - 1], web.ends[number - 1])


@routine
def _trace(web: Web, last: int) -> int:
    """List the chain to a reached end in `path`. Return its number of links, or 0 if it repeats an end."""
    links, index = 0, last
    while index != NONE:
        links, index = links + 1, web.reached[index].parent
    index = last
    for i in range(links - 1, -1, -1):
        web.path[i], index = index, web.reached[index].parent
    for i in range(links):
        one = web.reached[web.path[i]]
        for j in range(i):
            other = web.reached[web.path[j]]
            if one.false_end == other.false_end or web.links[one.link].to == web.links[other.link].to:
                return 0
    return links


@routine
def _is_shortest_to_its_outcome(web: Web, chain: Deduction) -> bool:
    """Whether the chain is shorter than every listed chain with the same outcome. Outcomes are compared by hash."""
    outcome = web.listing + chain.placed
    for i in range(chain.count):
        mixed = chain.removed[i] * 0x2545F4914F6CDD1D
        outcome += (mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D
    known = web.outcomes[outcome >> 24 & 0xFFFF]
    if known[0] == outcome and known[1] <= chain.complexity:
        return False
    known[0], known[1] = outcome, chain.complexity
    return True


@routine
def _note_chain(search: Search, web: Web, technique: int, start: int, last: int) -> None:
    board, step, options = search.board, web.reached[last], OPTIONS_OF[technique]
    if step.links < max(SIZE_OF[technique], 2) or step.kinds & _needed_kind(technique) != _needed_kind(technique):
        return
    end = web.links[step.link].to
    first_end, last_end = web.ends[start], web.ends[end]
    is_loop = options & (MAY_CLOSE | MUST_CLOSE) != 0 and _are_rivals(first_end, last_end)
    is_open_chain = not options & MUST_CLOSE and (
        _have_common_rival(first_end, last_end) or _are_rivals(first_end, last_end)
    )
    if not (is_loop or is_open_chain):
        return
    links = _trace(web, last)
    if not links or (SIZE_OF[technique] and links != SIZE_OF[technique]):
        return
    chain = draft(board, technique, 0, 0)
    chain.complexity = step.length
    if is_loop:
        chain.subtype = CLOSED
        _drop_around_loop(board, web, links)
    elif start == end and first_end.cell != NONE:
        chain.placed = 9 * first_end.cell + first_end.digit
    else:
        _drop_common_rivals(board, first_end, last_end)
    if (not chain.count and chain.placed == NONE) or search.written + LINK_SIZE * links >= PROOF_SPACE:
        return
    if options & CLUE_LINKS:
        if not _cite_clues(web, board, chain, links):
            return
        chain.complexity += chain.cited
    is_best = PER_THING_TOLD * chain.complexity - gain(board, chain) < board.best
    is_wanted = _is_shortest_to_its_outcome(web, chain) if search.keeps_all else is_best
    if is_wanted:
        chain.chain = write_chain(search, web, links)
        note(board)


@routine
def chains(engine: Engine, technique: int) -> None:
    """From each end in turn, follow the links breadth first, and see what each end that is reached gives."""
    search, web, uses_clues = engine.searches[0], engine.web, OPTIONS_OF[technique] & CLUE_LINKS
    if _longest_wanted(search) < _shortest_possible(technique):
        return
    find_plain_rivals(web, search.board.now)
    if uses_clues:
        call_finder(engine.add_clue_links, engine, technique)
    longest_set = _longest_wanted(search) - PLAIN_LENGTH
    if search.board.now.geometry.has_further_rules:
        longest_set = min(longest_set, set_length(LARGEST_SET_IN_A_VARIANT))
    find_strong_links(web, search.board.now, OPTIONS_OF[technique], longest_set)
    if uses_clues:
        _list_rival_ends(web)
    web.listing += 1 << 32
    for start in range(web.end_count):
        longest, index = _longest_wanted(search), 0
        web.stamp, web.reached_count = web.stamp + 1, 0
        # A loop can start anywhere, so it is enough to find it from its lowest false end.
        web.lowest_end = start if OPTIONS_OF[technique] & MUST_CLOSE and not search.keeps_all else 0
        if web.ends[start].cell == NONE and not web.ends[start].rival_digits:
            continue  # it rules nothing out
        for word in range(web.end_count // 64 + 1):
            web.false_ends[word] = 0
        _make_false(web, search, technique, start, NONE, longest)
        while index < web.reached_count:
            step = web.reached[index]
            if step.length + PLAIN_LENGTH <= longest and step.links != SIZE_OF[technique]:
                if uses_clues:
                    _make_listed_rivals_false(web, search, technique, index, longest)
                else:
                    _make_rivals_false(web, search, technique, index, longest)
            index += 1
        for last in range(web.reached_count):
            if web.reached[last].length <= _longest_wanted(search):
                _note_chain(search, web, technique, start, last)
