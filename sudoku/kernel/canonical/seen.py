"""An exact set of grids: their keys in a list, and an open-addressed table of indexes into it."""

from sudoku.kernel.canonical.layout import KEY_WORDS, NEW, Bytes, Ints, Slots
from sudoku.kernel.memory import routine

GOLDEN = -0x61C8864680B583EB  # 2**64 over the golden ratio, which spreads any bits over all


@routine
def write_key(grids: Bytes, start: int, keys: Ints, at: int, place: int) -> None:
    for word in range(KEY_WORDS - 1):
        packed = 0
        for i in range(16):
            packed |= grids[start + 16 * word + i] << 4 * i
        keys[at + word] = packed
    keys[at + KEY_WORDS - 1] = place << 4 | grids[start + 80]


@routine
def enter(keys: Ints, index: int, slots: Slots, size: int) -> int:
    """Put a key in the table, and return NEW; or if an equal one is there, return that one's place."""
    at, last, mixed = KEY_WORDS * index, KEY_WORDS - 1, 0
    for word in range(last):
        mixed = (mixed ^ mixed >> 32 ^ keys[at + word]) * GOLDEN
    slot = (mixed ^ mixed >> 32) * GOLDEN >> 32 & size - 1
    while slots[slot]:
        other = KEY_WORDS * (slots[slot] - 1)
        difference = (keys[other + last] ^ keys[at + last]) & 15
        for word in range(last):
            difference |= keys[other + word] ^ keys[at + word]
        if not difference:
            return keys[other + last] >> 4
        slot = slot + 1 & size - 1
    slots[slot] = index + 1
    return NEW
