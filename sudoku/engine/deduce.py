"""Deductions as data: what the compiled techniques find in a position."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from sudoku.grid import UNITS, UNITS_OF, Cells
from sudoku.kernel.logic import layout
from sudoku.kernel.logic.layout import END_OF_BRANCH, END_OF_PROOF, NESTED_CHAINS, NONE, Engine
from sudoku.kernel.logic.run import borrowed_engine, call, interruptibly, ladder_of, prove
from sudoku.marks import Marks, Position, candidates_of, cells_of
from sudoku.rules import BIT, FEWEST_GIVENS

# Nested searches on the way to one digit, after which an explanation gives up. It holds only where pencil marks stand
# in for givens, which can take hours; the hardest ordinary puzzles take seconds.
EFFORT = 40_000


class Link(NamedTuple):
    """A step in a chain: a candidate found true or false."""

    branch: int
    cell: int
    digit: int
    is_true: bool
    reason: int  # a unit, IN_CELL, ASSUMED, or BY_TECHNIQUE plus a technique
    parents: tuple[int, ...]  # indexes of earlier links
    nested: tuple[Link, ...]


class Deduction(NamedTuple):
    """The fields are those of `layout.Deduction`, with digits from 1 and sets of units as tuples."""

    technique: int
    variant: int
    digits: int
    extra: int
    subset: int
    units: tuple[int, ...]
    cover: tuple[int, ...]
    cells: tuple[int, ...]
    lead: int
    placed: tuple[int, int] | None  # a cell and a digit
    removed: dict[int, int]  # a mask for each cell
    links: tuple[Link, ...] = ()


class Progress:
    """A position that deductions change."""

    def __init__(self, position: Position) -> None:
        self.cells = bytearray(cells_of(position))
        self.masks = [0 if value else mask for value, mask in zip(self.cells, candidates_of(position), strict=True)]

    def marks(self) -> Marks:
        cells: Cells = bytes(self.cells)
        return Marks(cells, tuple(BIT[value] or mask for value, mask in zip(cells, self.masks, strict=True)))

    def copy(self) -> Progress:
        other = Progress.__new__(Progress)
        other.cells, other.masks = self.cells[:], self.masks[:]
        return other

    def apply(self, deduction: Deduction) -> None:
        for cell, mask in deduction.removed.items():
            self.masks[cell] &= ~mask
        if deduction.placed:
            cell, digit = deduction.placed
            self.cells[cell], self.masks[cell] = digit, 0
            for unit in UNITS_OF[cell]:
                for peer in UNITS[unit]:
                    self.masks[peer] &= ~BIT[digit]


def deductions_to_next_digit(board: Progress, techniques: Sequence[int]) -> list[Deduction]:
    """The best deduction of the first technique that has any, repeated until one places a digit or none is left."""
    quick = [technique for technique in techniques if technique < NESTED_CHAINS]
    slow = [technique for technique in techniques if technique >= NESTED_CHAINS]
    board = board.copy()
    found: list[Deduction] = []
    with borrowed_engine() as engine:
        if 81 - board.cells.count(0) < FEWEST_GIVENS:
            engine.effort = EFFORT
        while True:
            best = _find(engine, board, quick, False)
            if best == NONE and slow:
                best = interruptibly(lambda: _find(engine, board, slow, False))
            if best == NONE:
                return found
            found.append(_read(engine, best))
            if found[-1].placed:
                return found
            board.apply(found[-1])


def all_deductions(board: Progress, technique: int, givens_decide: bool) -> list[Deduction]:
    """Each instance of a technique once. Of the chains with one outcome, the shortest stands for all."""
    with borrowed_engine() as engine:
        interruptibly(lambda: _find(engine, board, [technique], True, givens_decide))
        log = engine.searches[0].board.log
        indexes = [i for i in range(engine.searches[0].board.found) if log[i].technique == technique]
        found: dict[object, int] = {}
        for index in sorted(indexes, key=lambda i: (log[i].complexity, log[i].rank)):
            raw = log[index]
            pattern = frozenset(raw.cells[: raw.size]), raw.digits, raw.units, raw.variant if raw.proof == NONE else 0
            found.setdefault((pattern, raw.placed, frozenset(raw.removed[: raw.count])), index)
        return [deduction for index in found.values() if _needs_its_assumptions(deduction := _read(engine, index))]


def _needs_its_assumptions(deduction: Deduction) -> bool:
    """A net with a branch that assumes nothing is only a simpler technique in disguise."""
    links = deduction.links
    return {link.branch for link in links} == {link.branch for link in links if link.reason == layout.ASSUMED}


def _find(engine: Engine, board: Progress, techniques: list[int], wants_all: bool, givens_decide: bool = False) -> int:
    own = engine.searches[0].board
    engine.explaining, own.is_scoring, own.givens_decide = True, False, givens_decide
    return call("find", engine, bytes(board.cells), board.masks, ladder_of(techniques), wants_all)


def _units(bits: int) -> tuple[int, ...]:
    return tuple(unit for unit in range(bits.bit_length()) if bits >> unit & 1)


def _read(engine: Engine, index: int) -> Deduction:
    raw = engine.searches[0].board.log[index]
    if raw.technique >= NESTED_CHAINS:
        prove(engine, index)
    removed: dict[int, int] = {}
    for item in sorted(raw.removed[: raw.count]):
        removed[item >> 9] = removed.get(item >> 9, 0) | item & 511
    placed = None if raw.placed == NONE else (raw.placed // 9, raw.placed % 9 + 1)
    links = _links(engine.searches[0].proofs, raw.proof, {})
    if layout.X_CYCLE <= raw.technique <= layout.MIXED_CYCLE:
        links = _closed(links, raw.extra)
    units, cover, cells = _units(raw.units), _units(raw.cover), tuple(raw.cells[: raw.size])
    return Deduction(
        raw.technique,
        raw.variant,
        raw.digits,
        raw.extra,
        raw.subset,
        units,
        cover,
        cells,
        raw.lead,
        placed,
        removed,
        links,
    )


def _links(proofs: Any, at: int, nested_at: dict[int, tuple[Link, ...]]) -> tuple[Link, ...]:
    if at == NONE:
        return ()
    links: list[Link] = []
    branch = 0
    index_of: dict[int, int] = {}
    while proofs[at] != END_OF_PROOF:
        if proofs[at] == END_OF_BRANCH:
            at, branch = at + 1, branch + 1
            continue
        node, reason, inner, count = proofs[at : at + 4]
        if inner not in nested_at:
            nested_at[inner] = _links(proofs, inner, {NONE: ()})
        parents = tuple(sorted(index_of[parent] for parent in proofs[at + 4 : at + 4 + count]))
        index_of[node] = len(links)
        links.append(Link(branch, node // 18, node // 2 % 9 + 1, bool(node & 1), reason, parents, nested_at[inner]))
        at += 4 + count
    return tuple(links)


def _closed(links: tuple[Link, ...], closing: int) -> tuple[Link, ...]:
    """Add the link that leaves the cycle's start as the only alternative."""
    cell, digit, last = closing // 9, closing % 9 + 1, links[-1]
    weak = layout.IN_CELL if cell == last.cell else min({*UNITS_OF[cell]} & {*UNITS_OF[last.cell]})
    closer = Link(0, cell, digit, False, weak, (len(links) - 1,), ())
    return *links, closer
