"""The states that a search keeps.

A *state* is the triads of every lane. A guess copies nothing: it holds on to the state that it was made in. A sweep
reuses its state unless a guess holds it, and in that case writes to another. A *ledger* counts the holders of each
state, and lists the states that are spare.
"""

from typing import NamedTuple

from numba import int64, uint16

from sudoku.kernel.native import Pointer, at, compiled, recast
from sudoku.kernel.search.job import LEDGER, MOST_STATES, STATES, TRIADS

# In the ledger: how many states are spare, how many have ever been taken, and where its two lists start.
SPARE_COUNT, TAKEN, SPARE, HOLDERS = 0, 1, 2, 2 + MOST_STATES


class Store(NamedTuple):
    """The parts of a thread's workspace."""

    lanes: Pointer
    ledger: Pointer
    states: Pointer


@compiled
def empty_store(workspace: Pointer, like: Pointer) -> Store:
    ledger = at(workspace, LEDGER)
    ledger[SPARE_COUNT] = ledger[TAKEN] = 0
    return Store(workspace, ledger, recast(at(workspace, STATES), like))


@compiled
def take_state(ledger: Pointer) -> int:
    """The number of a state that only the caller holds. The last to be released is taken, since it is in the cache."""
    if ledger[SPARE_COUNT]:
        ledger[SPARE_COUNT] -= 1
        state = ledger[SPARE + ledger[SPARE_COUNT]]
    else:
        state = ledger[TAKEN]
        ledger[TAKEN] += 1
    ledger[HOLDERS + state] = 1
    return int64(state)


@compiled
def hold(ledger: Pointer, state: int) -> None:
    ledger[HOLDERS + state] += 1


@compiled
def release(ledger: Pointer, state: int) -> None:
    holders, spare = ledger[HOLDERS + state] - 1, ledger[SPARE_COUNT]
    ledger[HOLDERS + state] = holders
    ledger[SPARE + spare] = state  # this counts only if no holder is left, and saves a branch that is hard to predict
    ledger[SPARE_COUNT] = spare + (holders == 0)


@compiled
def state_at(states: Pointer, state: int) -> Pointer:
    return at(states, TRIADS * state)


@compiled
def lane_of(vectors: Pointer, i: int) -> Pointer:
    """One lane of some vectors. Its masks lie `width(vectors)` items apart, which is called their *stride*."""
    return at(recast(vectors, uint16), i)
