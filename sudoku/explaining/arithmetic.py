"""What some cells' digits can be together, worked out so that a step can show it."""

from collections.abc import Sequence

from sudoku.engine.reasoning.position import Position
from sudoku.geometry import cell_set
from sudoku.masks import BIT, digits_of

MOST_FILLINGS = 3000  # that are gone through to find a side's totals


def are_all_peers(members: Sequence[int], at: Position) -> bool:
    wanted, peers = cell_set(members), at.geometry.peers
    return all(not wanted & ~peers[cell] & ~(1 << cell) for cell in members)


def can_take(masks: Sequence[int], combination: int) -> bool:
    """Whether cells with these candidates can share out just these digits."""
    if not masks:
        return True
    options = masks[0] & combination
    while options:
        bit = options & -options
        if can_take(masks[1:], combination ^ bit):
            return True
        options ^= bit
    return False


def fitting(masks: Sequence[int], combinations: Sequence[int]) -> list[int]:
    union, fewest_first = 0, sorted(masks, key=int.bit_count)
    for mask in masks:
        union |= mask
    return [own for own in combinations if not own & ~union and can_take(fewest_first, own)]


def fillings(members: Sequence[int], at: Position, most: int = MOST_FILLINGS) -> list[tuple[int, ...]] | None:
    """Every way to give the cells their candidates with no two peers the same, or None if there are too many."""
    ways: list[tuple[int, ...]] = [()]
    for index, cell in enumerate(members):
        seen = [place for place in range(index) if at.geometry.sees(cell, members[place])]
        own = [at.cells[cell]] if at.cells[cell] else digits_of(at.masks[cell])
        ways = [(*way, digit) for way in ways for digit in own if not seen or digit not in [way[i] for i in seen]]
        if len(ways) > most:
            return None
    return ways


def totals(members: Sequence[int], at: Position) -> list[int]:
    """Those that the cells can have. Of many open cells, it is every total between a plain least and most."""
    if len(members) <= 3 and (ways := fillings(members, at)):
        return sorted(set(map(sum, ways)))
    return list(range(least_total(members, at), least_total(members, at, is_mirrored=True) + 1))


def least_total(members: Sequence[int], at: Position, is_mirrored: bool = False) -> int:
    """Or mirrored, the most. Cells that all see each other take different digits."""
    total, groups = 0, list[list[int]]()
    for cell in members:
        group = next((own for own in groups if are_all_peers([*own, cell], at)), None)
        if group is None:
            groups.append([cell])
        else:
            group.append(cell)
    for group in groups:
        masks = [at.masks[cell] or BIT[at.cells[cell]] for cell in group]
        lows = sorted(10 - mask.bit_length() if is_mirrored else (mask & -mask).bit_length() for mask in masks)
        last = 0
        for low in lows:
            last = max(low, last + 1)
            total += 10 - last if is_mirrored else last
    return total
