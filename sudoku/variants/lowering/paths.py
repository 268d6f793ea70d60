"""Automata: rules that can be checked by reading a line's digits in order, with little to remember."""

import struct
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any

from sudoku.grid import PuzzleError
from sudoku.kernel.variant.layout import MOST_STATES
from sudoku.kernel.variant.primitives import Paths
from sudoku.rules import BIT
from sudoku.variants.lowering.tables import DIGITS, combinations, have_total

PATHS_KEPT = 128
Step = Callable[[Any, int, int], Iterator[Hashable]]


def _paths(length: int, start: Hashable, step: Step, is_end: Callable[[Any], bool]) -> Paths:
    """Unroll an automaton along a line. `step(state, place, digit)` yields the states that may come next."""
    layers: list[dict[tuple[Hashable, Hashable], int]] = []
    states = [start]
    for place in range(length):
        layer: dict[tuple[Hashable, Hashable], int] = {}
        for state in states:
            for digit in DIGITS:
                for following in step(state, place, digit):
                    layer[state, following] = layer.get((state, following), 0) | BIT[digit]
        layers.append(layer)
        states = list(dict.fromkeys(following for _, following in layer))

    # Go back from the end, so as to number only the states that lead there. The end is 0, until the order is reversed.
    numbers = {state: 0 for state in states if is_end(state)}
    count, edges = 1, []
    for place in reversed(range(length)):
        earlier: dict[Hashable, int] = {}
        for (state, following), digits in layers[place].items():
            if following in numbers:
                edges.append((earlier.setdefault(state, count + len(earlier)), numbers[following], digits, place))
        numbers, count = earlier, count + len(earlier)
    if count > MOST_STATES:
        raise PuzzleError("a rule is too long to search")
    last = max(count - 1, 1)
    packed = [struct.pack("4H", last - source, last - target, *rest) for source, target, *rest in reversed(edges)]
    return Paths(last + 1, b"".join(packed))


@lru_cache(PATHS_KEPT)
def sandwich(total: int) -> Paths:
    """Between the crusts, the state is the mask of the digits still to come, the second crust among them."""
    crusts = BIT[1] | BIT[9]
    fillings = [mask for size in range(8) for mask in combinations(size, have_total, total) if not mask & crusts]

    def step(state: int | str, _place: int, digit: int) -> Iterator[int | str]:
        bit = BIT[digit]
        if isinstance(state, str):
            if not bit & crusts:
                yield state
            elif state == "before":
                yield from (filling | crusts ^ bit for filling in fillings)
        elif state == bit:
            yield "after"
        elif state & bit & ~crusts:
            yield state ^ bit

    return _paths(9, "before", step, lambda state: state == "after")


@lru_cache(PATHS_KEPT)
def x_sum(total: int) -> Paths:
    """The state is the mask of the digits that the sum still needs."""

    def step(needed: int, place: int, digit: int) -> Iterator[int]:
        bit = BIT[digit]
        if place == 0:
            yield from (mask ^ bit for mask in combinations(digit, have_total, total) if mask & bit)
        elif needed & bit or not needed:
            yield needed & ~bit

    return _paths(9, 0, step, lambda needed: not needed)


@lru_cache(PATHS_KEPT)
def skyscraper(count: int) -> Paths:
    """The state is the tallest digit so far, and how many have been seen."""

    def step(state: tuple[int, int], place: int, digit: int) -> Iterator[tuple[int, int]]:
        tallest, seen = state
        if digit > tallest:
            yield digit, seen + 1
        elif digit < tallest and place < tallest:  # the digits differ, so no more than `tallest` fit under it
            yield state

    return _paths(9, (0, 0), step, lambda state: state == (9, count))


@lru_cache(PATHS_KEPT)
def ends_then_inner(length: int, inner_digits: Callable[..., int], *numbers: int) -> Paths:
    """Two ends, and then cells whose digits are all in the mask `inner_digits(low end, high end, *numbers)`."""

    def step(state: int, place: int, digit: int) -> Iterator[int]:
        if place == 0:
            yield digit
        elif place == 1:
            yield inner_digits(min(state, digit), max(state, digit), *numbers)
        elif state & BIT[digit]:
            yield state

    return _paths(length, 0, step, lambda _: True)


@lru_cache(PATHS_KEPT)
def including(length: int, digits: tuple[int, ...]) -> Paths:
    """The state is the digits that have yet to appear."""

    def step(missing: tuple[int, ...], place: int, digit: int) -> Iterator[tuple[int, ...]]:
        if digit in missing:
            index = missing.index(digit)
            missing = missing[:index] + missing[index + 1 :]
        if len(missing) < length - place:
            yield missing

    return _paths(length, digits, step, lambda missing: not missing)


@lru_cache(PATHS_KEPT)
def equally_often(size: int, counted: int) -> Paths:
    """Two groups of a size, one after the other. The state is how much more often the first has had a digit."""

    def step(lead: int, place: int, digit: int) -> Iterator[int]:
        if digit != counted:
            yield lead
        elif place < size:
            yield lead + 1
        elif place >= size and lead > 0:
            yield lead - 1

    return _paths(2 * size, 0, step, lambda lead: lead == 0)
