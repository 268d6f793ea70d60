"""Working out which candidates one clue allows its cells. Every technique for a variant's rules is built on this.

The caller puts candidates for the clue's cells on the *sheet*, `clues.primitives.now.masks`, and `narrow` takes away
those that the clue does not allow. The work is done by the primitives of the variants' search, so a new kind of rule
needs nothing here. The rest of the sheet means nothing.
"""

from sudoku.kernel.logic.board import add_cell, sees
from sudoku.kernel.logic.layout import (
    MEMO_SIZE,
    MOST_CLUES,
    NONE,
    UNRANKED,
    Candidates,
    Clue,
    Clues,
    Surroundings,
)
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import SIZE
from sudoku.kernel.variant.automata import narrow_automaton
from sudoku.kernel.variant.groups import narrow_group
from sudoku.kernel.variant.layout import Pair
from sudoku.kernel.variant.layout import Search as VariantSearch
from sudoku.kernel.variant.sums import narrow_sum
from sudoku.kernel.variant.twins import narrow_twin
from sudoku.masks import ALL_DIGITS
from sudoku.terms import CAGE

# The *depth* of a narrowing. A *filling* gives each cell a candidate, so that the clue holds and peers differ.
AT_SIGHT = 0  # apply each primitive in turn, until none removes anything
EVERY_FILLING = 1  # keep only the candidates that are in some filling
ANY_FILLING = 2  # only find out whether any filling exists
MOST_TRIES = 1000  # a search through fillings gives up after this many tries, and keeps all that AT_SIGHT kept
FEW_OPEN = 3  # with this many open cells or fewer, searching a group or plain sum removes no more than AT_SIGHT
MOST_TO_FILL = 5  # the most open cells for which a player would go through a clue's fillings in each of several cases
MASKS_IN_AN_INT = 7
NARROWING_WORK, MEMO_WORK = 20, 4  # see `Engine.work`


@routine
def open_cells(now: Candidates, clue: Clue) -> int:
    count = 0
    for place in range(clue.size):
        count += now.filled[clue.cells[place]] == 0
    return count


@routine
def depth_for(now: Candidates, clue: Clue) -> int:
    """The depth to which a player would narrow this clue in each of several cases."""
    return AT_SIGHT if clue.sort == CAGE or open_cells(now, clue) > MOST_TO_FILL else EVERY_FILLING


@routine
def lay_out(clues: Clues, now: Candidates, clue: Clue) -> None:
    """Put the clue's candidates on the sheet. A filled cell has its digit as its only one."""
    for place in range(clue.size):
        cell = clue.cells[place]
        clues.primitives.now.masks[cell] = now.masks[cell] | 1 << now.filled[cell] >> 1


@routine
def find_surroundings(now: Candidates, clue: Clue, digits: int, found: Surroundings) -> None:
    """The clue's cells that have any of these digits, and the cells that see any of those."""
    members, in_sight = found.members, found.in_sight
    members[0] = members[1] = in_sight[0] = in_sight[1] = 0
    for place in range(clue.size):
        cell = clue.cells[place]
        if now.masks[cell] & digits:
            add_cell(members, cell)
            for half in range(2):
                in_sight[half] |= now.geometry.peer_sets[cell][half]


@routine
def suppose(clues: Clues, now: Candidates, clue: Clue, candidate: int) -> None:
    """Put the clue's candidates on the sheet as they would be if `candidate` were true. It may be outside the clue."""
    cell, digit, sheet = candidate // 9, candidate % 9, clues.primitives.now.masks
    lay_out(clues, now, clue)
    for place in range(clue.size):
        if sees(now.geometry, cell, clue.cells[place]):
            sheet[clue.cells[place]] &= ~(1 << digit)
    sheet[cell] = 1 << digit


@routine
def _narrow_pair(primitives: VariantSearch, pair: Pair) -> None:
    masks, firsts, seconds = primitives.now.masks, 0, 0
    for digit in bits(masks[pair.first]):
        partners = pair.relation[digit] & masks[pair.second]
        partners &= primitives.may_share[pair.first][pair.second] | ~(1 << digit)
        firsts |= (partners != 0) << digit
        seconds |= partners
    masks[pair.first] = firsts
    masks[pair.second] &= seconds


@routine
def _apply_primitives(clues: Clues, clue: Clue) -> bool:
    primitives = clues.primitives
    for index in range(clue.pairs.start, clue.pairs.stop):
        _narrow_pair(primitives, clues.pairs[index])
    for index in range(clue.groups.start, clue.groups.stop):
        if not narrow_group(primitives, primitives.groups[index]):
            return False
    for index in range(clue.sums.start, clue.sums.stop):
        if not narrow_sum(primitives, primitives.sums[index]):
            return False
    for index in range(clue.twins.start, clue.twins.stop):
        left, right = primitives.twins[index][0], primitives.twins[index][1]
        if not (narrow_twin(primitives, left, right) and narrow_twin(primitives, right, left)):
            return False
    for index in range(clue.automata.start, clue.automata.stop):
        clues.work += (primitives.automata[index].stop - primitives.automata[index].start) // 4
        if not narrow_automaton(primitives, primitives.automata[index]):
            return False
    return True


@routine
def _narrow_at_sight(clues: Clues, clue: Clue) -> bool:
    primitives, last_total = clues.primitives, NONE
    masks = primitives.now.masks
    while True:
        for place in range(clue.size):
            cell = clue.cells[place]
            if SIZE[masks[cell]] == 1:
                for other in range(clue.size):
                    masks[clue.cells[other]] &= primitives.may_share[cell][clue.cells[other]] | ~masks[cell]
        total = 0  # the sum of the masks, which falls whenever a candidate is removed
        for place in range(clue.size):
            if not masks[clue.cells[place]]:
                return False
            total += masks[clue.cells[place]]
        if total == last_total:
            return True
        last_total = total
        clues.work += NARROWING_WORK
        if not _apply_primitives(clues, clues.all[clue.first_part]):
            return False
        if clue.second_part != NONE and not _apply_primitives(clues, clues.all[clue.second_part]):
            return False


@routine
def _search_fillings(clues: Clues, clue: Clue, level: int, depth: int) -> None:
    """Add the digits of the fillings that the sheet allows to `seen`. A branch with nothing unseen is skipped."""
    masks, saved, seen = clues.primitives.now.masks, clues.saved[level], clues.seen
    chosen, lowest_cost, open_count = NONE, UNRANKED, 0
    for place in range(clue.size):
        mask = saved[place] = masks[clue.cells[place]]
        cost = SIZE[mask] if mask & ~seen[place] else SIZE[mask] + 9
        open_count += SIZE[mask] > 1
        if SIZE[mask] > 1 and cost < lowest_cost:
            chosen, lowest_cost = place, cost
    if open_count <= (FEW_OPEN if clue.is_one_total else 0):
        for place in range(clue.size):
            seen[place] |= ALL_DIGITS if depth == ANY_FILLING else saved[place]
        return
    # The unseen digits go in the low nine bits, so that they are tried first.
    for bit in bits(saved[chosen] & ~seen[chosen] | (saved[chosen] & seen[chosen]) << 9):
        unseen = 0
        for place in range(clue.size):
            masks[clue.cells[place]] = 1 << bit % 9 if place == chosen else saved[place]
            unseen |= masks[clue.cells[place]] & ~seen[place]
        if unseen and clues.tries_left > 0:
            clues.tries_left -= 1
            if _narrow_at_sight(clues, clue):
                _search_fillings(clues, clue, level + 1, depth)


@routine
def _narrow_afresh(clues: Clues, clue: Clue, depth: int) -> bool:
    if not _narrow_at_sight(clues, clue):
        return False
    if depth == AT_SIGHT:
        return True
    for place in range(clue.size):
        clues.seen[place] = 0
    clues.tries_left = MOST_TRIES
    _search_fillings(clues, clue, 0, depth)
    for place in range(clue.size):
        possible = clues.seen[place] if clues.tries_left else ALL_DIGITS
        clues.primitives.now.masks[clue.cells[place]] = clues.saved[0][place] & possible
    return clues.primitives.now.masks[clue.cells[0]] != 0


@routine
def _packed(clues: Clues, clue: Clue, start: int) -> int:
    """Pack the masks of up to MASKS_IN_AN_INT of the clue's cells, from index `start` on, into one int."""
    packed = 0
    for place in range(start, min(start + MASKS_IN_AN_INT, clue.size)):
        packed |= clues.primitives.now.masks[clue.cells[place]] << 9 * (place - start)
    return packed


@routine
def narrow(clues: Clues, number: int, depth: int) -> bool:
    """Narrow the sheet by one clue. Return False if the clue cannot hold, and then the sheet means nothing.

    Between one step and the next, most clues do not change. So the answers are kept, as memos.
    """
    clue = clues.all[number]
    if clue.size > 2 * MASKS_IN_AN_INT:
        return _narrow_afresh(clues, clue, depth)
    asked = 4 * (clue.first_part + MOST_CLUES * (clue.second_part + 1)) + depth
    question = clues.edition << 32 | asked
    low, high = _packed(clues, clue, 0), _packed(clues, clue, MASKS_IN_AN_INT)
    mixed = (low + 31 * high + asked * 0x2545F4914F6CDD1D) * 0x5851F42D4C957F2D
    memo = clues.memos[mixed >> 47 & MEMO_SIZE - 1]
    clues.work += MEMO_WORK
    if memo.question != question or memo.before[0] != low or memo.before[1] != high:
        can_hold = _narrow_afresh(clues, clue, depth)
        memo.question, memo.before[0], memo.before[1] = question, low, high
        memo.after[0] = _packed(clues, clue, 0) if can_hold else 0
        memo.after[1] = _packed(clues, clue, MASKS_IN_AN_INT)
        return can_hold
    low, high = memo.after[0], memo.after[1]
    for place in range(clue.size):
        packed = low >> 9 * place if place < MASKS_IN_AN_INT else high >> 9 * (place - MASKS_IN_AN_INT)
        clues.primitives.now.masks[clue.cells[place]] = packed & ALL_DIGITS
    return low != 0
