"""Automata: rules that can be checked by reading a line's digits in order, with little to remember.

Each has a *step*, which takes a state and a place on the line. It yields the ways on from
there, each a mask of digits for that place, and the state to which any of them leads.
"""

import struct
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, TypeAlias

from sudoku.masks import ALL_DIGITS, BIT
from sudoku.variants.lowering.primitives import MOST_STATES, Paths, TooManyRules
from sudoku.variants.lowering.tables import DIGITS, DIGITS_OF, combinations, have_total

PATHS_KEPT = 128
CRUSTS = BIT[1] | BIT[9]

State: TypeAlias = Any
Ways: TypeAlias = Iterator[tuple[int, State]]


def _paths(length: int, start: State, step: Callable[[State, int], Ways], is_end: Callable[[State], bool]) -> Paths:
    """Unroll an automaton along a line."""
    layers, states = [], [start]
    for place in range(length):
        layers.append([(state, digits, target) for state in states for digits, target in step(state, place)])
        states = list(dict.fromkeys(target for _, _, target in layers[-1]))

    # Go back from the end, so as to keep only the edges that lead there.
    useful, edges = {(length, state) for state in states if is_end(state)}, []
    for place in reversed(range(length)):
        for state, digits, target in layers[place]:
            if digits and (place + 1, target) in useful:
                useful.add((place, state))
                edges.append((place, state, digits, target))
    edges.reverse()
    if len(edges) >= MOST_STATES:
        raise TooManyRules(MOST_STATES - 1, "table entries for one line or clue")

    numbers: dict[tuple[int, State], int] = {}
    for index, (place, state, _, _) in enumerate(edges):
        numbers.setdefault((place, state), index)
    end = len(edges)
    packed = [
        struct.pack("4H", numbers[place, state], numbers.get((place + 1, target), end), digits, place)
        for place, state, digits, target in edges
    ]
    return Paths(b"".join(packed))


def _use_one(needed: int) -> Ways:
    for digit in DIGITS_OF[needed]:
        yield BIT[digit], needed ^ BIT[digit]


@lru_cache(PATHS_KEPT)
def sandwich(total: int) -> Paths:
    """Between the crusts, the state is the mask of the filling that is still to come. The crusts differ anyway."""
    fillings = [mask for size in range(8) for mask in combinations(size, have_total, total) if not mask & CRUSTS]

    def step(state: int | str, place: int) -> Ways:
        if isinstance(state, str):
            yield ALL_DIGITS ^ CRUSTS, state
            if state == "before":
                yield from ((CRUSTS, filling) for filling in fillings if place + filling.bit_count() < 8)
        elif state:
            yield from _use_one(state)
        else:
            yield CRUSTS, "after"

    return _paths(9, "before", step, lambda state: state == "after")


@lru_cache(PATHS_KEPT)
def x_sum(total: int) -> Paths:
    """The state is the mask of the digits that the sum still needs."""

    def step(needed: int, place: int) -> Ways:
        if place == 0:
            for digit in DIGITS:
                for mask in combinations(digit, have_total, total):
                    if mask & BIT[digit]:
                        yield BIT[digit], mask ^ BIT[digit]
        elif needed:
            yield from _use_one(needed)
        else:
            yield ALL_DIGITS, 0

    return _paths(9, 0, step, lambda needed: not needed)


@lru_cache(PATHS_KEPT)
def skyscraper(count: int) -> Paths:
    """The state is the tallest digit so far, and how many have been seen."""

    def step(state: tuple[int, int], place: int) -> Ways:
        tallest, seen = state
        for digit in DIGITS[tallest:]:
            yield BIT[digit], (digit, seen + 1)
        if place < tallest:  # the digits differ, so there is a lower one left only if not all have been used
            yield BIT[tallest] - 1, state

    return _paths(9, (0, 0), step, lambda state: state == (9, count))


@lru_cache(PATHS_KEPT)
def ends_then_inner(length: int, inner_digits: Callable[..., int], *numbers: int) -> Paths:
    """Two ends, and then cells whose digits are all in the mask `inner_digits(low end, high end, *numbers)`.

    The state is the first end, and from the second on it is that mask.
    """

    def step(state: int, place: int) -> Ways:
        if place == 0:
            for digit in DIGITS:
                yield BIT[digit], digit
        elif place == 1:
            for digit in DIGITS:
                yield BIT[digit], inner_digits(min(state, digit), max(state, digit), *numbers)
        else:
            yield state, state

    return _paths(length, 0, step, lambda _: True)


@lru_cache(PATHS_KEPT)
def including(length: int, digits: tuple[int, ...]) -> Paths:
    """The state is the digits that have yet to appear. There may be as many states as the digits have subsets."""

    def step(missing: tuple[int, ...], _place: int) -> Ways:
        others = ALL_DIGITS
        for digit in dict.fromkeys(missing):
            index = missing.index(digit)
            yield BIT[digit], missing[:index] + missing[index + 1 :]
            others ^= BIT[digit]
        yield others, missing

    return _paths(length, digits, step, lambda missing: not missing)
