"""Narrow the grid by a sum: by its bounds while many cells are open, and exactly when two or three are."""

from sudoku.kernel.memory import bits, routine
from sudoku.kernel.tables import TOTAL
from sudoku.kernel.variant.digits import MIRRORED, SOLVED
from sudoku.kernel.variant.layout import Search, Sum
from sudoku.masks import ALL_DIGITS

NEGATIVE = 128  # added to a cell whose digit is subtracted
WIDEST_GAP = 8  # between two digits
NO_CELL = 81  # a spare one, which is no cell's peer


@routine
def _shared(search: Search, one: int, other: int) -> int:
    """The digits that two cells may both have: all or none."""
    return search.may_share[one][other]


@routine
def _narrow_difference(search: Search, first: int, second: int, difference: int) -> bool:
    masks = search.now.masks
    if abs(difference) > WIDEST_GAP or (difference == 0 and not _shared(search, first, second)):
        return False
    # Shifting a mask adds the difference to each of its digits. The detour keeps the shift from being negative.
    masks[first] &= (masks[second] << (WIDEST_GAP + difference)) >> WIDEST_GAP
    masks[second] &= (masks[first] << (WIDEST_GAP - difference)) >> WIDEST_GAP
    return masks[first] != 0


@routine
def _complements(mask: int, total: int) -> int:
    """The digits that make up a total, from 0 to 20, with one of the mask's. Bits above the ninth mean nothing."""
    return MIRRORED[mask] << total >> 10


@routine
def _narrow_total(search: Search, first: int, second: int, third: int, sign: int, total: int) -> bool:
    """The first digit, plus the second, plus the third times its sign, is the total. The sign of NO_CELL is 0."""
    masks = search.now.masks
    firsts = seconds = thirds = 0
    for digit in bits(masks[third] if sign else 1):
        rest, others = min(max(total - sign * (digit + 1), 0), 20), ~(1 << digit)
        fitting = masks[first] & (others | _shared(search, first, third))
        # If the first two cells are peers, neither can be half of the rest.
        half_bit = (1 << (rest // 2)) >> 1 if rest % 2 == 0 else 0
        fitting &= ~half_bit | _shared(search, first, second)
        fitting &= _complements(masks[second] & (others | _shared(search, second, third)), rest)
        firsts |= fitting
        seconds |= _complements(fitting, rest)
        thirds |= 1 << digit if fitting else 0
    masks[first], masks[second] = firsts, seconds
    if sign:
        masks[third] = thirds
    return thirds != 0


@routine
def _narrow_exactly(search: Search, first: int, second: int, third: int, total: int) -> bool:
    """Two or three cells, some marked NEGATIVE, have a total. Of three, two with the same sign are put first."""
    if third != NO_CELL and (first ^ second) & NEGATIVE:
        if (first ^ third) & NEGATIVE:
            first, third = third, first
        else:
            second, third = third, second
    if first & NEGATIVE:
        total = -total
    if (first ^ second) & NEGATIVE:
        return _narrow_difference(search, first & ~NEGATIVE, second & ~NEGATIVE, total)
    sign = 0
    if third != NO_CELL:
        sign = -1 if (first ^ third) & NEGATIVE else 1
    return _narrow_total(search, first & ~NEGATIVE, second & ~NEGATIVE, third & ~NEGATIVE, sign, total)


@routine
def _next_free(taken: int, mask: int) -> int:
    """The bit of the lowest digit that is not taken, and not below all of the mask's. Adding carries over to it."""
    return taken + (mask & -mask) & ~taken


@routine
def _narrow_to_bounds(search: Search, rule: Sum, rise: int, fall: int) -> None:
    """The total is `rise` above the least that is possible, and `fall` below the most. No digit can stray further."""
    masks = search.now.masks
    for index in range(rule.part_count):
        part = rule.parts[index]
        up, down = (rise, fall) if part.weight > 0 else (fall, rise)
        up, down = min(up // abs(part.weight), 9), min(down // abs(part.weight), 9)
        for place in range(part.start, part.stop):
            mask = masks[rule.cells[place]]
            low_enough = (_next_free(search.lowest_sets[index], mask) << up) - 1
            high_enough = (_next_free(search.highest_sets[index], MIRRORED[mask]) << down) - 1
            masks[rule.cells[place]] = mask & low_enough & MIRRORED[high_enough & ALL_DIGITS]


@routine
def narrow_sum(search: Search, rule: Sum) -> bool:
    masks, open_cells = search.now.masks, search.scratch
    least = most = settled = open_count = heaviest = 0
    for index in range(rule.part_count):
        # The digits of a part differ, so each takes the lowest that is free, and likewise (mirrored) the highest.
        part, open_before = rule.parts[index], open_count
        lowest_set = highest_set = solved = 0
        for place in range(part.start, part.stop):
            mask = masks[rule.cells[place]]
            lowest_set |= _next_free(lowest_set, mask)
            highest_set |= _next_free(highest_set, MIRRORED[mask])
            solved |= SOLVED[mask]
            open_cells[open_count] = rule.cells[place] + (NEGATIVE if part.weight < 0 else 0)
            open_count += SOLVED[mask] == 0
        if lowest_set | highest_set > ALL_DIGITS:
            return False
        search.lowest_sets[index], search.highest_sets[index] = lowest_set, highest_set
        low, high = part.weight * TOTAL[lowest_set], part.weight * TOTAL[MIRRORED[highest_set]]
        least += min(low, high)
        most += max(low, high)
        settled += part.weight * TOTAL[solved]
        heaviest = max(heaviest, abs(part.weight) if open_count > open_before else 0)

    rise, fall = rule.total - least, most - rule.total
    if rise < 0 or fall < 0:
        return False
    if heaviest == 1 and 2 <= open_count <= 3:
        third = open_cells[2] if open_count == 3 else NO_CELL
        return _narrow_exactly(search, open_cells[0], open_cells[1], third, rule.total - settled)
    if min(rise, fall) < WIDEST_GAP * heaviest:
        _narrow_to_bounds(search, rule, rise, fall)
    return True
