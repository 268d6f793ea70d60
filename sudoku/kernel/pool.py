"""Workspaces that are costly to make, and so are used again."""

import ctypes
from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from sudoku.kernel.load import untouched_memory

T = TypeVar("T")
S = TypeVar("S", bound=ctypes.Structure)


class Pool(Generic[T]):
    """A thread takes a workspace, and gives it back unless an error may have left another thread at work in it."""

    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._idle: list[T] = []

    def take(self) -> T:
        try:
            return self._idle.pop()
        except IndexError:
            return self._make()

    def give_back(self, workspace: T) -> None:
        self._idle.append(workspace)


def zeroed(layout: type[S]) -> S:
    """A structure that may be very large, since it takes up room only where it is written."""
    return layout.from_buffer(untouched_memory(ctypes.sizeof(layout)))


def pool_of(layout: type[S]) -> Pool[S]:
    return Pool(partial(zeroed, layout))
