"""Calling the compiled canonical form, and its set."""

import ctypes
from array import array

from sudoku.kernel.canonical.layout import KEY_WORDS, Workspace
from sudoku.kernel.load import address, kernel
from sudoku.kernel.pool import pool_of
from sudoku.threads import shared_map

GRIDS_PER_CALL = 512
_workspaces = pool_of(Workspace)


def canonical_forms(grids: bytes | bytearray, jobs: int = 1, symmetries: bytearray | None = None) -> bytearray:
    """Each grid is 81 bytes of 0 to 9, or else starts with a larger one.

    `symmetries`, if given, has SYMMETRY_BYTES for each grid, and is filled with how the grid was moved.
    """
    forms, size = bytearray(grids), len(grids) // 81

    def work(start: int) -> None:
        space = _workspaces.take()
        stop = min(start + GRIDS_PER_CALL, size)
        arguments = ctypes.byref(space), address(forms), start, stop
        if symmetries is None:
            kernel("canonical").function("canonical", 4)(*arguments)
        else:
            kernel("canonical").function("canonical_with_symmetries", 5)(*arguments, address(symmetries))
        _workspaces.give_back(space)

    shared_map(work, range(0, size, GRIDS_PER_CALL), jobs)
    return forms


class Seen:
    """An exact set of grids, at about 60 bytes each, that knows where each was first seen."""

    def __init__(self) -> None:
        self.known, self.keys, self.slots = 0, bytearray(), bytearray()

    def add(self, grids: bytes | bytearray, places: list[int]) -> list[int]:
        """For each grid, the place of the first one like it, or NEW."""
        code, most = kernel("canonical"), self.known + len(places)
        self.keys += bytes(max(0, 8 * KEY_WORDS * most - len(self.keys)))
        if len(self.slots) < 4 * 2 * most:
            self.slots = bytearray(4 << (2 * most).bit_length())
            code.function("refill", 4)(address(self.keys), self.known, address(self.slots), len(self.slots) // 4)
        found = array("q", places)
        table = address(self.keys), self.known, address(self.slots), len(self.slots) // 4
        self.known = code.function("remember", 7)(address(grids), address(found), len(found), *table)
        return found.tolist()
