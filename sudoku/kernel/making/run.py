"""Calling the compiled maker of variants."""

import ctypes
from collections.abc import Sequence
from typing import Any, NamedTuple

from sudoku.grid import UNITS, Cells
from sudoku.kernel.load import kernel
from sudoku.kernel.making.layout import Workshop
from sudoku.kernel.pool import Pool


class Draft(NamedTuple):
    """81 bytes each. The cells of a region have the same number, and so do those of a killer's cage."""

    solution: Cells
    regions: bytes
    cages: bytes


def _write(target: Any, cells: Sequence[int]) -> None:
    target.size = len(cells)
    target.cells[: len(cells)] = cells


class Maker:
    """Makes drafts of one kind. Several threads may use it."""

    def __init__(
        self,
        extra_units: Sequence[Sequence[int]],
        differing_pairs: Sequence[tuple[int, int]],
        *,
        is_jigsaw: bool,
        is_killer: bool,
    ) -> None:
        units = [*UNITS, *extra_units]
        shop = Workshop(is_jigsaw=is_jigsaw, is_killer=is_killer, unit_count=len(units))
        for index, unit in enumerate(units):
            _write(shop.clusters[index], unit)
        apart: list[list[int]] = [[] for _ in range(81)]
        for first, second in differing_pairs:
            apart[first].append(second)
            apart[second].append(first)
        for cell, others in enumerate(apart):
            _write(shop.apart[cell], others)
        self._shops = Pool(lambda: Workshop.from_buffer_copy(shop))

    def make(self, seed: int) -> Draft | None:
        """One try, which depends on its seed alone. That has 63 bits."""
        shop = self._shops.take()
        draft = None
        if kernel("making").function("make", 2)(ctypes.byref(shop), seed):
            made = shop.made
            draft = Draft(bytes(made.solution), bytes(made.regions), bytes(made.cages))
        self._shops.give_back(shop)
        return draft
