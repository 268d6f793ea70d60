"""Writing a puzzle's geometry and clues into an engine."""

import ctypes
import struct
from collections.abc import Sequence
from itertools import accumulate

from sudoku.geometry import Clue, Geometry
from sudoku.kernel.load import kernel
from sudoku.kernel.logic import layout
from sudoku.kernel.logic.layout import CELLS_ROOM, HALF, MOST_CLUE_PAIRS, MOST_CLUES, Engine
from sudoku.variants.lowering.primitives import TooManyRules, no_primitives

BAR = struct.Struct("10H")
CLUE = struct.Struct(f"14i{CELLS_ROOM}s8x")
assert (BAR.size, CLUE.size) == (ctypes.sizeof(layout.Bar), ctypes.sizeof(layout.Clue))


def write_geometry(engine: Engine, geometry: Geometry) -> None:
    tables = engine.geometry
    tables.has_further_rules = bool(geometry.rules)
    tables.unit_count, tables.region_count = len(geometry.units), len(geometry.regions)
    units = b"".join(map(bytes, geometry.units))
    ctypes.memmove(tables.units, units, len(units))
    halves = [half for peers in geometry.peers for half in (peers & (1 << HALF) - 1, peers >> HALF)]
    struct.pack_into("162q", tables.peer_sets, 0, *halves)
    tables.bar_starts[:] = [0, *accumulate(map(len, geometry.bars))]
    bars = b"".join([BAR.pack(cell, *masks) for own in geometry.bars for cell, masks in own.items()])
    ctypes.memmove(tables.bars, bars, len(bars))
    kernel("logic.basics").function("derive_tables", 1)(ctypes.byref(tables))
    engine.searches[0].board.now.geometry = ctypes.pointer(tables)
    if geometry.rules:
        _write_clues(engine, geometry.clues)


def _write_clues(engine: Engine, clues: Sequence[Clue]) -> None:
    """The kernel checks no bounds, so whatever does not fit is refused here."""
    from sudoku.kernel.variant.run import packed_pairs, write_primitives  # imported here, as a classic does not need it

    if len(clues) > MOST_CLUES:
        raise TooManyRules(MOST_CLUES, "clues for hints and grades")
    every = no_primitives()
    rows = []
    for clue in clues:
        spans = []
        for listed, own in zip(every.narrowers, clue.primitives.narrowers, strict=True):
            spans += [len(listed), len(listed) + len(own)]
            listed += own
        rows.append(
            CLUE.pack(clue.sort, clue.origin_cost, clue.is_one_total, len(clue.cells), *spans, bytes(clue.cells))
        )
    if len(every.pairs) > MOST_CLUE_PAIRS:
        raise TooManyRules(MOST_CLUE_PAIRS, "pairs of related cells for hints and grades")
    write_primitives(engine.clues.primitives, every)
    for target, data in ((engine.clues.all, b"".join(rows)), (engine.clues.pairs, packed_pairs(every))):
        ctypes.memmove(target, data, len(data))
    engine.clues.count = engine.clues.stop = len(clues)
    if clues:
        code = kernel("logic.clues")
        code.function("prepare_clues", 1)(ctypes.byref(engine))
        engine.add_clue_links = code.address_of("add_clue_links")
    else:
        ctypes.memset(engine.clues.counts_of, 0, ctypes.sizeof(engine.clues.counts_of))
