"""Writing a puzzle's primitives into the search's memory, and calling the compiled search."""

import ctypes
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sudoku.geometry import CellList
from sudoku.kernel.load import address, kernel
from sudoku.kernel.pool import pool_of
from sudoku.kernel.variant import layout
from sudoku.kernel.variant.layout import LANES, Search
from sudoku.variants.lowering.primitives import (
    ALL_EDGES,
    EDGE_SIZE,
    MOST_EDGES,
    MOST_RULES,
    MOST_SEARCH_UNITS,
    Automaton,
    Group,
    Paths,
    Primitives,
    Sum,
    TooManyRules,
)

_PAIR = struct.Struct("11H")
_searches = pool_of(Search)


def _write_bytes(target: "ctypes.Array[Any]", data: bytes) -> None:
    memoryview(target).cast("B")[: len(data)] = data


def _write_group(target: layout.Group, group: Group) -> None:
    """In one step, since a killer has some forty groups and most of its time is this."""
    count = len(group.combinations)
    blocks = (count + LANES - 1) // LANES
    form = f"BB14s{count}H{2 * (LANES * blocks - count)}x"
    struct.pack_into(form, target, 0, len(group.cells), blocks, bytes(group.cells), *group.combinations)


def _write_sum(target: layout.Sum, rule: Sum) -> None:
    cells: list[int] = []
    for index, part in enumerate(rule.parts):
        target.parts[index] = part.weight, len(cells), len(cells) + len(part.cells)
        cells += part.cells
    target.total, target.size, target.part_count = rule.total, len(cells), len(rule.parts)
    target.cells[: len(cells)] = cells


def _write_twin(target: layout.Twin, cells: CellList) -> None:
    target.size = len(cells)
    target.cells[: len(cells)] = cells


def _write_automata(search: Search, automata: list[Automaton]) -> None:
    starts: dict[Paths, int] = {}  # automata with the same paths share their edges
    used = 0
    for index, (cells, paths) in enumerate(automata):
        edges = len(paths.edges) // EDGE_SIZE
        if paths not in starts:
            if used + edges > MOST_EDGES:
                raise TooManyRules(MOST_EDGES, ALL_EDGES)
            ctypes.memmove(ctypes.byref(search.edges, EDGE_SIZE * used), paths.edges, len(paths.edges))
            starts[paths] = used
            used += edges
        target = search.automata[index]
        target.size = len(cells)
        target.start, target.stop = starts[paths], starts[paths] + edges
        target.cells[: len(cells)] = cells


def packed_pairs(puzzle: Primitives) -> bytes:
    return b"".join([_PAIR.pack(first, second, *relation) for first, second, relation in puzzle.pairs])


def write_primitives(search: Search, puzzle: Primitives) -> None:
    """The groups, sums, twins and automata. The kernel checks no bounds, so whatever does not fit is refused here."""
    counts = len(puzzle.groups), len(puzzle.sums), len(puzzle.twins), len(puzzle.automata)
    if max(counts) > MOST_RULES:
        raise TooManyRules(MOST_RULES, "of one sort, such as cages or sums")
    search.group_count, search.sum_count, search.twins_count, search.automaton_count = counts
    for index, group in enumerate(puzzle.groups):
        _write_group(search.groups[index], group)
    for index, rule in enumerate(puzzle.sums):
        _write_sum(search.sums[index], rule)
    for index, (left, right) in enumerate(puzzle.twins):
        _write_twin(search.twins[index][0], left)
        _write_twin(search.twins[index][1], right)
    _write_automata(search, puzzle.automata)


def _write(search: Search, puzzle: Primitives) -> None:
    write_primitives(search, puzzle)
    ctypes.memset(ctypes.byref(search.now), 0, Search.stack.offset - Search.now.offset)
    struct.pack_into("81H", search.now.masks, 0, *puzzle.masks)
    _write_bytes(search.peers, b"".join([peers.to_bytes(11, "little") for peers in puzzle.peers]))

    units = puzzle.units[:MOST_SEARCH_UNITS]  # a unit only speeds the search, since its cells are peers anyway
    search.unit_count = len(units)
    _write_bytes(search.units, b"".join(map(bytes, units)))
    pairs = packed_pairs(puzzle)
    kernel("variant").function("prepare", 3)(ctypes.byref(search), address(pairs), len(puzzle.pairs))


@contextmanager
def new_search(puzzle: Primitives) -> Iterator[Search]:
    """A search at its start, in memory that nothing else uses until the block ends.

    After an error the memory is not used again, since another thread may still be searching in it.
    """
    search = _searches.take()
    _write(search, puzzle)
    yield search
    _searches.give_back(search)


def advance(search: Search, limit: int, max_guesses: int, keep: bool) -> tuple[int, list[bytes]]:
    """Search on for some milliseconds. Return why it stopped, and the solutions that it kept."""
    status = kernel("variant").function("advance", 4)(ctypes.byref(search), limit, max_guesses, int(keep))
    kept = ctypes.string_at(search.solutions, 81 * search.kept)
    return status, [kept[start : start + 81] for start in range(0, len(kept), 81)]
