"""A quick filter for a killer's cages, which never guesses. Each technique returns whether it removed a candidate."""

from numba import int64

from sudoku.kernel.making.layout import Cluster, Workshop
from sudoku.kernel.making.singles import place_singles
from sudoku.kernel.making.tables import COMBINATIONS, DIGIT, MOST_COMBINATIONS, TOTALS_PER_SIZE
from sudoku.kernel.memory import bits, routine
from sudoku.kernel.native import Pointer, compiled, scratch
from sudoku.kernel.tables import SIZE
from sudoku.masks import ALL_DIGITS


@compiled
def try_combination(digits: int, masks: Pointer, size: int, usable: Pointer) -> bool:
    """Whether some cells with these candidates seem able to hold just these digits. If so, add how to `usable`."""
    covered = taken = 0
    for i in range(size):
        options = masks[i] & digits
        covered |= options
        if options & options - 1 == 0:
            if options == 0 or options & taken:
                return False
            taken |= options
    if covered != digits:
        return False
    for i in range(size):
        options = masks[i] & digits
        usable[i] |= options & ~taken if options & options - 1 else options
    return True


@routine
def cage_combinations(shop: Workshop, cage: Cluster) -> bool:
    """A cage's cells keep only the digits of the combinations that make its total and still fit."""
    now = shop.now
    state = 0
    for i in range(cage.size):
        state += now.candidates[cage.cells[i]]
    if state == cage.last_seen:
        return False
    cage.last_seen = state

    cells, masks, usable = scratch(int64, 9), scratch(int64, 9), scratch(int64, 9)
    size, placed, total = 0, 0, cage.total
    for i in range(cage.size):
        cell = cage.cells[i]
        placed |= now.placed[cell]
        total -= DIGIT[now.placed[cell]]
        if not now.placed[cell]:
            cells[size], masks[size], usable[size] = cell, now.candidates[cell], 0
            size += 1

    cage.needed = ALL_DIGITS
    for index in range(MOST_COMBINATIONS):
        digits = COMBINATIONS[TOTALS_PER_SIZE * size + total][index]
        if not digits:
            break
        if not digits & placed and try_combination(digits, masks, size, usable):
            cage.needed &= digits

    has_removed = False
    for i in range(size):
        has_removed |= usable[i] != masks[i]
        now.candidates[cells[i]] = usable[i]
    return has_removed


@routine
def holds(cluster: Cluster, cell: int) -> bool:
    is_found = False
    for i in range(cluster.size):
        is_found |= cluster.cells[i] == cell
    return is_found


@routine
def locked_candidates(shop: Workshop, index: int) -> bool:
    """If a cluster needs a digit, and all its places there lie in one unit, the rest of that unit loses the digit."""
    now, cluster = shop.now, shop.clusters[index]
    shared_units = scratch(int64, 9)
    for digit in range(9):
        shared_units[digit] = ~(1 << index) if index < shop.unit_count else -1
    digits = 0
    for i in range(cluster.size):
        mask = now.candidates[cluster.cells[i]] & cluster.needed
        digits |= mask
        for digit in bits(mask):
            shared_units[digit] &= shop.units_of[cluster.cells[i]]

    has_removed = False
    for digit in bits(digits):
        for unit in bits(shared_units[digit]):
            for i in range(9):
                cell = shop.clusters[unit].cells[i]
                if now.candidates[cell] >> digit & 1 and not holds(cluster, cell):
                    now.candidates[cell] ^= 1 << digit
                    has_removed = True
    return has_removed


@compiled
def reserve(masks: Pointer, owners: int, reserved: int) -> bool:
    """Take some bits from each of nine masks but their owners."""
    has_removed = False
    for i in bits(ALL_DIGITS & ~owners):
        has_removed |= masks[i] & reserved != 0
        masks[i] &= ~reserved
    return has_removed


@compiled
def reserve_subsets(masks: Pointer) -> bool:
    """Where two of nine masks have only two bits between them, or three have three, the others lose those bits."""
    small = 0
    for i in range(9):
        small |= int64(1 < SIZE[masks[i]] <= 3) << i
    has_removed = False
    for first in bits(small):
        for second in bits(small & -2 << first):
            owners, union = 1 << first | 1 << second, masks[first] | masks[second]
            if SIZE[union] == 2:
                has_removed |= reserve(masks, owners, union)
            elif SIZE[union] == 3:
                for third in bits(small & -2 << second):
                    if masks[third] | union == union:
                        has_removed |= reserve(masks, owners | 1 << third, union)
    return has_removed


@compiled
def transpose(masks: Pointer, turned: Pointer) -> None:
    """From each cell's digits to each digit's places, or back."""
    for i in range(9):
        turned[i] = 0
    for i in range(9):
        for j in bits(masks[i]):
            turned[j] |= 1 << i


@routine
def subsets(shop: Workshop, unit: Cluster) -> bool:
    """Naked pairs and triples. Hidden ones are the same thing, seen with cells and digits exchanged."""
    masks, places = scratch(int64, 9), scratch(int64, 9)
    for i in range(9):
        masks[i] = shop.now.candidates[unit.cells[i]]
    if not reserve_subsets(masks):
        transpose(masks, places)
        if not reserve_subsets(places):
            return False
        transpose(places, masks)
    for i in range(9):
        shop.now.candidates[unit.cells[i]] = masks[i]
    return True


@routine
def advance(shop: Workshop) -> bool:
    """Use the easiest technique that helps, all over the grid. Return whether any did."""
    has_helped = place_singles(shop)
    for index in range(shop.unit_count, shop.cluster_count):
        has_helped |= cage_combinations(shop, shop.clusters[index])
    if has_helped:
        return True
    # Only now that no cage has changed is it sure that each one's `needed` is up to date.
    for index in range(shop.cluster_count):
        has_helped |= locked_candidates(shop, index)
    if has_helped:
        return True
    for index in range(shop.unit_count):
        has_helped |= subsets(shop, shop.clusters[index])
    return has_helped
