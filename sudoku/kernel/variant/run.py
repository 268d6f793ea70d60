"""Writing a puzzle's primitives into the search's memory, and calling the compiled search."""

import ctypes
import struct
from collections.abc import Iterator
from contextlib import contextmanager

from sudoku.grid import PuzzleError
from sudoku.kernel.load import address, kernel, untouched_memory
from sudoku.kernel.variant import layout
from sudoku.kernel.variant.layout import LANES, MOST_EDGES, MOST_RULES, Search
from sudoku.kernel.variant.primitives import Automaton, Group, Paths, Primitives, Sum

KNOBS = [1, 3, 0, 64, 0, 1 << 14, 8, 0, 64, 64 * 20, 0, 0, 0, 0, 0, 0]
EDGE_SIZE = ctypes.sizeof(layout.Edge)
_PAIR = struct.Struct("11H")
_idle: list[Search] = []


def _write_group(target: layout.Group, group: Group) -> None:
    blocks = -(-len(group.combinations) // LANES)
    padding = 2 * (LANES * blocks - len(group.combinations))
    form = f"BB14s{len(group.combinations)}H{padding}x"
    struct.pack_into(form, target, 0, len(group.cells), blocks, bytes(group.cells), *group.combinations)


def _write_sum(target: layout.Sum, rule: Sum) -> None:
    cells: list[int] = []
    parts: list[int] = []
    for part in rule.parts:
        parts += part.weight, len(cells), len(cells) + len(part.cells)
        cells += part.cells
    form = "qii88s" + "iHH" * len(rule.parts)
    struct.pack_into(form, target, 0, rule.total, len(cells), len(rule.parts), bytes(cells), *parts)


def _write_automata(search: Search, automata: list[Automaton]) -> None:
    starts: dict[Paths, int] = {}  # automata with the same paths share their edges
    used = 0
    for index, (cells, paths) in enumerate(automata):
        edges = len(paths.edges) // EDGE_SIZE
        if paths not in starts:
            if used + edges > MOST_EDGES:
                raise PuzzleError("the puzzle has too many rules to search")
            ctypes.memmove(ctypes.byref(search.edges, EDGE_SIZE * used), paths.edges, len(paths.edges))
            starts[paths] = used
            used += edges
        start = starts[paths]
        struct.pack_into(
            "4i168s", search.automata[index], 0, len(cells), paths.states, start, start + edges, bytes(cells)
        )


def _write(search: Search, puzzle: Primitives) -> None:
    counts = len(puzzle.units), len(puzzle.groups), len(puzzle.sums), len(puzzle.automata)
    if max(counts) > MOST_RULES:
        raise PuzzleError("the puzzle has too many rules to search")
    ctypes.memset(search.masks, 0, Search.stack.offset - Search.masks.offset)
    search.knob[:] = KNOBS
    search.unit_count, search.group_count, search.sum_count, search.automaton_count = counts
    struct.pack_into("81H", search.masks, 0, *puzzle.masks)
    ctypes.memmove(search.peers, b"".join([peers.to_bytes(11, "little") for peers in puzzle.peers]), 81 * 11)
    ctypes.memmove(search.units, b"".join(map(bytes, puzzle.units)), 9 * len(puzzle.units))
    for target, group in zip(search.groups, puzzle.groups):
        _write_group(target, group)
    for target, rule in zip(search.sums, puzzle.sums):
        _write_sum(target, rule)
    _write_automata(search, puzzle.automata)
    pairs = b"".join([_PAIR.pack(first, second, *relation) for first, second, relation in puzzle.pairs])
    kernel("variant").function("prepare", 3)(ctypes.byref(search), address(pairs), len(puzzle.pairs))


@contextmanager
def new_search(puzzle: Primitives) -> Iterator[Search]:
    """A search at its start, in memory that nothing else uses until the block ends."""
    try:
        search = _idle.pop()
    except IndexError:
        search = Search.from_buffer(untouched_memory(ctypes.sizeof(Search)))
    _write(search, puzzle)
    yield search
    _idle.append(search)


def advance(search: Search, limit: int, max_guesses: int, keep: bool) -> tuple[int, list[bytes]]:
    """Search on for some tens of milliseconds at most. Return why it stopped, and the solutions that it kept."""
    status = kernel("variant").function("advance", 4)(ctypes.byref(search), limit, max_guesses, int(keep))
    kept = ctypes.string_at(search.solutions, 81 * search.kept)
    return status, [kept[start : start + 81] for start in range(0, len(kept), 81)]
