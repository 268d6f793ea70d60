"""The strong links of a position: pairs of ends of which at least one is true.

An end says that a digit is in one of some cells. Links come from a cell with two
candidates, from a unit whose places for a digit fall into two cells or *groups*
(cells where it crosses another unit), and from an *almost locked set*: n cells of a
unit with n + 1 candidates, which can lack only one of those.
"""

from numba import int64

from sudoku.kernel.logic.board import add_cell, has_cell
from sudoku.kernel.logic.layout import (
    CANDIDATES,
    END_OF_PROOF,
    LINK_SIZE,
    MOST_ENDS,
    MOST_LINKS,
    NONE,
    Candidates,
    End,
    Search,
    Unit,
    Web,
)
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import lowest, scratch
from sudoku.kernel.tables import LOWEST, SIZE
from sudoku.masks import ALL_DIGITS
from sudoku.techniques import Option
from sudoku.terms import FIRST_BOX

CELLS, IN_UNITS, GROUPS, SETS = map(int, (Option.CELLS, Option.UNITS, Option.GROUPS, Option.SETS))
PLAIN_LENGTH, GROUP_LENGTH = 2, 3  # of a link between two cells, and of one with a group


@routine
def set_length(cells: int) -> int:
    """The length that an almost locked set adds to a chain. A set takes a line of its own to explain."""
    return PLAIN_LENGTH + cells + 1


@routine
def rules_out(end: End, cell: int, digit: int) -> bool:
    """Whether the cell has the digit as a candidate, and the end rules that candidate out."""
    return end.rival_digits >> digit & 1 == 1 and has_cell(end.rivals[digit], cell)


@routine
def _find_rivals_of_end(web: Web, end: End, unit: Unit, positions: int) -> None:
    """Set an end's rivals, which are the candidates that every one of its own candidates rules out."""
    end.rival_digits, digits = 0, ALL_DIGITS if SIZE[positions] == 1 or web.has_clue_links else 1 << end.digit
    for digit in bits(digits):
        low = high = -1
        for position in bits(positions):
            rivals = web.rivals[9 * unit[position] + end.digit][digit]
            low, high = low & rivals[0], high & rivals[1]
        end.rivals[digit][0], end.rivals[digit][1] = low, high
        end.rival_digits |= (low | high != 0) << digit


@routine
def _end(web: Web, now: Candidates, unit: int, digit: int, positions: int) -> int:
    """The index of an end, which is added if it is new."""
    geometry = now.geometry
    if web.numbers[unit][digit][positions]:
        return web.numbers[unit][digit][positions] - 1
    end, first = web.ends[web.end_count], geometry.units[unit][LOWEST[positions]]
    web.end_count += 1
    end.digit, end.cell, end.units = digit, first if SIZE[positions] == 1 else NONE, geometry.unit_sets[first]
    end.first_link = NONE
    end.cells[0] = end.cells[1] = 0
    _find_rivals_of_end(web, end, geometry.units[unit], positions)
    for position in bits(positions):
        add_cell(end.cells, geometry.units[unit][position])
        end.units &= geometry.unit_sets[geometry.units[unit][position]]
    for own in bits(end.units):
        end.positions[own] = 0
    for position in bits(positions):
        cell = geometry.units[unit][position]
        for nth in range(geometry.unit_counts[cell]):
            end.positions[geometry.units_of[cell][nth]] |= 1 << geometry.positions[cell][nth]
    for own in bits(end.units):
        web.numbers[own][digit][end.positions[own]] = web.end_count
    return web.end_count - 1


@routine
def _link(web: Web, one: int, other: int, kind: int, unit: int, positions: int, length: int) -> None:
    for start, to in ((one, other), (other, one)):
        link = web.links[web.link_count]
        link.to, link.kind, link.unit, link.positions, link.length = to, kind, unit, positions, length
        link.next, web.ends[start].first_link = web.ends[start].first_link, web.link_count
        web.link_count += 1


@routine
def _has_room(web: Web) -> bool:
    """Whether the web has room for the ends and links of one more set. Only sparse pencil marks fill it."""
    return web.end_count + 9 < MOST_ENDS and web.link_count + 72 < MOST_LINKS


@routine
def _link_set(web: Web, now: Candidates, unit: int, cells: int, digits: int) -> None:
    """If the set lacks one of its digits, it has every other. A cell with two candidates is the smallest set."""
    ends, size = scratch(int64, 9), SIZE[cells]
    kind, length = (CELLS, PLAIN_LENGTH) if size == 1 else (SETS, set_length(size))
    for digit in bits(digits):
        ends[digit] = _end(web, now, unit, digit, now.places[unit][digit] & cells)
        for other in bits(digits & (1 << digit) - 1):
            _link(web, ends[other], ends[digit], kind, unit, cells, length)


@routine
def _link_sets(web: Web, now: Candidates, unit: int, longest: int) -> None:
    geometry = now.geometry
    digits = scratch(int64, 512)  # the candidates of each subset of the open cells
    digits[0], cells = 0, -now.open[unit] & now.open[unit]
    while cells and _has_room(web):
        digits[cells] = digits[cells & cells - 1] | now.masks[geometry.units[unit][LOWEST[cells]]]
        box = geometry.units_of[geometry.units[unit][LOWEST[cells]]][0]
        is_found_in_box = unit < FIRST_BOX <= box and not cells & ~geometry.shared[unit][box]
        is_wanted = SIZE[cells] > 1 and set_length(SIZE[cells]) <= longest and not is_found_in_box
        if is_wanted and SIZE[digits[cells]] == SIZE[cells] + 1:
            _link_set(web, now, unit, cells, digits[cells])
        cells = cells - now.open[unit] & now.open[unit]


@routine
def _link_groups(web: Web, now: Candidates, unit: int, digit: int) -> None:
    """Link two groups that hold all of a digit's places in a unit. A cell where they cross may count in either."""
    geometry = now.geometry
    places, segments, count = now.places[unit][digit], geometry.segments[unit], geometry.segment_counts[unit]
    for i in range(count):
        for j in range(count):
            one, other = places & segments[i], places & ~segments[i]
            are_parallel = not segments[i] & segments[j]
            has_room = web.end_count + CANDIDATES + 2 < MOST_ENDS and 2 * web.link_count < MOST_LINKS
            if one and other and not other & ~segments[j] and (i < j or not are_parallel) and has_room:
                ends = _end(web, now, unit, digit, one), _end(web, now, unit, digit, other)
                _link(web, ends[0], ends[1], GROUPS, unit, places, GROUP_LENGTH)


@routine
def find_strong_links(web: Web, now: Candidates, kinds: int, longest: int) -> None:
    """Forget the last position's links, and find those of these kinds. Longer sets than `longest` are left out.

    The candidates' rivals must have been found.
    """
    geometry = now.geometry
    for index in range(web.end_count):
        end = web.ends[index]
        for unit in bits(end.units):
            web.numbers[unit][end.digit][end.positions[unit]] = 0
    web.end_count = web.link_count = 0
    for unit in range(geometry.unit_count):
        for digit in range(9):
            places = now.places[unit][digit]
            if kinds & GROUPS and SIZE[places] > 2:
                _link_groups(web, now, unit, digit)
            if kinds & IN_UNITS and SIZE[places] == 2:
                one, other = (
                    _end(web, now, unit, digit, places & -places),
                    _end(web, now, unit, digit, places & places - 1),
                )
                _link(web, one, other, IN_UNITS, unit, places, PLAIN_LENGTH)
    for cell in range(81):
        if kinds & CELLS and SIZE[now.masks[cell]] == 2:
            _link_set(web, now, cell // 9, 1 << cell % 9, now.masks[cell])
    if kinds & SETS:
        for unit in range(geometry.unit_count):
            _link_sets(web, now, unit, longest)


@routine
def write_chain(search: Search, web: Web, links: int) -> int:
    """Write the chain in `web.path` into the proofs, and return where it starts.

    Each link is nine numbers: the digit, unit and positions of each end, and then the link's kind, unit and positions.
    """
    proofs, start = search.proofs, search.written
    for i in range(links):
        step, at = web.reached[web.path[i]], start + LINK_SIZE * i
        link = web.links[step.link]
        for place, index in ((at, step.false_end), (at + 3, link.to)):
            end = web.ends[index]
            unit = lowest(end.units)
            proofs[place], proofs[place + 1], proofs[place + 2] = end.digit, unit, end.positions[unit]
        proofs[at + 6], proofs[at + 7], proofs[at + 8] = link.kind, link.unit, link.positions
    proofs[start + LINK_SIZE * links] = END_OF_PROOF
    search.written += LINK_SIZE * links + 1
    return start
