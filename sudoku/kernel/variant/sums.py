"""Narrow a sum: by its bounds while many cells are open, and exactly once three or fewer are."""

from sudoku.kernel.memory import bits, routine
from sudoku.kernel.variant.digits import MIRRORED, TOTAL
from sudoku.kernel.variant.layout import Search, Sum
from sudoku.rules import ALL_DIGITS


@routine
def _see(search: Search, one: int, other: int) -> int:
    """All digits if two cells must differ, and otherwise none."""
    return ALL_DIGITS * (search.peers[one][other >> 3] >> (other & 7) & 1)


@routine
def _narrow_few(search: Search, first: int, second: int, third: int, count: int, total: int) -> bool:
    """Cells are coded as cell * 2 + is_negative."""
    masks = search.masks
    if count == 3 and (first ^ second) & 1:
        if (first ^ third) & 1:
            first, third = third, first
        else:
            second, third = third, second
    if first & 1:
        total = -total
    opposed, third_opposed = (first ^ second) & 1, (first ^ third) & 1
    first, second, third = first >> 1, second >> 1, third >> 1
    differ = _see(search, first, second)
    if opposed:
        if abs(total) > 8 or (differ and total == 0):
            return False
        masks[first] &= masks[second] << 8 + total >> 8
        masks[second] &= masks[first] << 8 - total >> 8
        return masks[first] != 0
    thirds, first_sees, second_sees = 1, 0, 0
    if count == 3:
        thirds, first_sees, second_sees = masks[third], _see(search, first, third), _see(search, second, third)
    step = 0 if count == 2 else -1 if third_opposed else 1
    firsts = seconds = kept = 0
    for digit in bits(thirds):
        rest, bit = total - step * (digit + 1), 1 << digit
        rest = min(max(rest, 0), 20)
        ones = masks[first] & ~(bit & first_sees) & MIRRORED[masks[second] & ~(bit & second_sees)] << rest >> 10
        ones &= ~(differ & ((~rest & 1) << (rest >> 1)) >> 1)
        firsts |= ones
        seconds |= MIRRORED[ones] << rest >> 10
        kept |= bit if ones else 0
    masks[first], masks[second] = firsts, seconds
    if count == 3:
        masks[third] = kept
    return kept != 0


@routine
def narrow_sum(search: Search, rule: Sum) -> bool:
    masks, cells, open_cells = search.masks, rule.cells, search.found
    least = most = settled = count = heavy = widest = 0
    for index in range(rule.part_count):
        part = rule.parts[index]
        low = high = fixed = 0
        weight, before = part.weight, count
        for i in range(part.start, part.stop):
            mask = masks[cells[i]]
            mirrored = MIRRORED[mask]
            low |= low + (mask & -mask)
            high |= high + (mirrored & -mirrored)
            is_open = mask & mask - 1 != 0
            fixed |= 0 if is_open else mask
            open_cells[count] = 2 * cells[i] + (weight < 0)
            count += is_open
        if low | high > ALL_DIGITS:
            return False
        search.lowest_sets[index], search.highest_sets[index] = low, high
        bottom, top = weight * TOTAL[low], weight * TOTAL[MIRRORED[high]]
        least += min(bottom, top)
        most += max(bottom, top)
        settled += weight * TOTAL[fixed]
        heavy = max(heavy, abs(weight) if count > before else 0)
    rise, fall = rule.total - least, most - rule.total
    if rise < 0 or fall < 0:
        return False
    if 2 <= count <= 3 and heavy == 1:
        return _narrow_few(search, open_cells[0], open_cells[1], open_cells[2], count, rule.total - settled)
    if min(rise, fall) >= 8 * heavy:
        return True
    for index in range(rule.part_count):
        part = rule.parts[index]
        up, down = (rise, fall) if part.weight > 0 else (fall, rise)
        if abs(part.weight) > 1:
            up, down = up // abs(part.weight), down // abs(part.weight)
        up, down = min(up, 9), min(down, 9)
        low, high = search.lowest_sets[index], search.highest_sets[index]
        for i in range(part.start, part.stop):
            mask = masks[cells[i]]
            mirrored = MIRRORED[mask]
            ceiling, floor = low + (mask & -mask) & ~low, high + (mirrored & -mirrored) & ~high
            masks[cells[i]] = mask & (ceiling << up) - 1 & MIRRORED[(floor << down) - 1 & ALL_DIGITS]
    return True
