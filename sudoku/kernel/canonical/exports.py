"""The functions that Python calls. A grid whose first byte is over 9 is no grid, and is left as it is."""

from typing import Any

from numba import types

from sudoku.kernel.canonical.layout import KEY_WORDS, NEW, Bytes, Ints, Slots, Workspace
from sudoku.kernel.canonical.minlex import minlex
from sudoku.kernel.canonical.seen import enter, write_key
from sudoku.kernel.canonical.symmetry import write_symmetry
from sudoku.kernel.memory import Memory

UNROLL_THRESHOLD = 600


def canonical(space: Workspace, grids: Bytes, first: int, stop: int) -> int:
    """Replace some of the grids by their forms."""
    for index in range(first, stop):
        if grids[81 * index] <= 9:
            minlex(space, grids, grids, 81 * index)
    return 0


def canonical_with_symmetries(space: Workspace, grids: Bytes, first: int, stop: int, symmetries: Bytes) -> int:
    """The same, and note how each grid was moved."""
    for index in range(first, stop):
        if grids[81 * index] <= 9:
            minlex(space, grids, grids, 81 * index)
            write_symmetry(space, grids, symmetries, index)
    return 0


def remember(grids: Bytes, places: Ints, count: int, keys: Ints, known: int, slots: Slots, size: int) -> int:
    """Replace each grid's place by that of its first twin, or by NEW. Return how many keys there now are."""
    for index in range(count):
        place, places[index] = places[index], NEW
        if grids[81 * index] <= 9:
            write_key(grids, 81 * index, keys, KEY_WORDS * known, place)
            places[index] = enter(keys, known, slots, size)
            known += places[index] == NEW
    return known


def refill(keys: Ints, known: int, slots: Slots, size: int) -> int:
    for index in range(known):
        enter(keys, index, slots, size)
    return 0


def signatures(_lanes: int) -> dict[Any, tuple[Any, ...]]:
    grids, ints, number = Memory(Bytes), Memory(Ints), types.int64
    table = ints, number, Memory(Slots), number
    return {
        canonical: (Memory(Workspace), grids, number, number),
        canonical_with_symmetries: (Memory(Workspace), grids, number, number, Memory(Bytes)),
        remember: (grids, ints, number, *table),
        refill: table,
    }
