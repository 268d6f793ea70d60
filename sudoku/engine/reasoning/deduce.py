"""Deductions as data: what the compiled techniques find in a position."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator
from functools import cache, partial
from typing import Any, NamedTuple

from sudoku.engine.effort import ENDLESS, Budget, Undecided, techniques_stopped
from sudoku.grid import UNITS, UNITS_OF, Cells
from sudoku.kernel.logic import layout
from sudoku.kernel.logic.layout import END_OF_BRANCH, END_OF_PROOF, NONE, Engine
from sudoku.kernel.logic.run import borrowed_engine, climb, ladder_of, prove
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.puzzle import Puzzle
from sudoku.techniques import TEACHING, TECHNIQUES, Family, Option, Shape, Technique, is_slow
from sudoku.terms import ASSUMED, BY_TECHNIQUE, CLOSED, HIDDEN_TYPE_3, IN_CELL, IN_SET
from sudoku.threads import interruptibly

# The work on the way to one digit after which the nested chains give up, so that a hint takes only some seconds. Like
# the record's budget, it holds only where pencil marks stand in for givens; the hardest ordinary puzzles need less.
EFFORT = 800_000_000
SINGLE_FIELDS = struct.Struct(f"{len(layout.Single._fields_)}q")  # quicker to read so than one by one through ctypes
SINGLES_LADDER = ladder_of([technique for technique in TEACHING if technique.family is Family.SINGLE])
QUICK_LADDER = ladder_of([technique for technique in TEACHING if not is_slow(technique)])
SLOW_LADDER = ladder_of([technique for technique in TEACHING if is_slow(technique)])
PEERS = [{peer for unit in units for peer in UNITS[unit]} for units in UNITS_OF]


class Link(NamedTuple):
    """A step in a chain: a digit found to be in one of some cells, or in none of them."""

    branch: int
    cells: tuple[int, ...]
    digit: int
    is_true: bool
    reason: int  # a unit, IN_CELL, IN_SET, ASSUMED or BY_TECHNIQUE
    parents: tuple[int, ...]  # indexes of earlier links
    members: tuple[int, ...] = ()  # the cells of the almost locked set that it is true by
    technique: Technique | None = None  # that it is false by
    nested: tuple[Link, ...] = ()  # the links of that, if it is a chain


class Deduction(NamedTuple):
    """The fields are those of `layout.Deduction`, with digits from 1 and sets of units as tuples."""

    technique: Technique
    cells: tuple[int, ...]
    roles: tuple[int, ...]
    placed: tuple[int, int] | None  # a cell and a digit
    removed: dict[int, int]  # a mask for each cell
    subtype: int = 0
    digits: int = 0
    extras: int = 0
    subset: int = 0
    units: tuple[int, ...] = ()
    cover: tuple[int, ...] = ()
    single_unit: int = 0
    choice: int = 0
    links: tuple[Link, ...] = ()

    @property
    def type(self) -> int | None:
        """Of a uniqueness pattern that has types: the number that players know it by."""
        if self.technique.family is not Family.UNIQUENESS or not self.subtype:
            return None
        return 3 if self.subtype == HIDDEN_TYPE_3 else self.subtype

    @property
    def is_closed_chain(self) -> bool:
        return self.technique.family is Family.CHAIN and self.subtype == CLOSED

    def having(self, *roles: int) -> list[int]:
        """The cells with any of these roles."""
        return [cell for cell, role in zip(self.cells, self.roles, strict=True) if role in roles]


class Position(NamedTuple):
    """A puzzle part of the way through, in the form that the compiled techniques take."""

    givens: Cells
    cells: Cells
    masks: array[int]  # 16 bits each, and 0 for a filled cell. A later position has a copy.
    givens_decide: bool  # whether the givens alone make the solution unique, with no help from pencil marks

    @staticmethod
    def at(puzzle: Puzzle, givens_decide: bool) -> Position:
        cells = puzzle.cells
        masks = [0 if digit else mask for digit, mask in zip(cells, puzzle.candidates, strict=True)]
        return Position(puzzle.givens, cells, array("H", masks), givens_decide)

    def as_puzzle(self) -> Puzzle:
        """With every candidate as a pencil mark."""
        marks = tuple(BIT[digit] or mask for digit, mask in zip(self.cells, self.masks, strict=True))
        return Puzzle(self.givens, marks=marks).with_entries(self.cells)

    def after(self, deduction: Deduction) -> Position:
        cells, masks = self.cells, self.masks[:]
        for cell, mask in deduction.removed.items():
            masks[cell] &= ~mask
        if deduction.placed:
            cell, digit = deduction.placed
            cells, masks[cell], others = cells[:cell] + bytes([digit]) + cells[cell + 1 :], 0, ~BIT[digit]
            for peer in PEERS[cell]:
                masks[peer] &= others
        return Position(self.givens, cells, masks, self.givens_decide)


def run_of_singles(position: Position) -> Iterator[tuple[Position, Deduction]]:
    """The singles that can be taken one after another, each with the position before it.

    Nearly all the steps of a puzzle are singles, so one call of the kernel finds a whole run of them.
    """
    with borrowed_engine() as engine:
        count = climb("take_singles", engine, position.cells, position.masks, SINGLES_LADDER)
        found = SINGLE_FIELDS.iter_unpack(bytes(engine.singles.found))
        cells, masks = bytes(engine.singles.cells), array("H", bytes(engine.singles.masks))
    givens, givens_decide = position.givens, position.givens_decide
    for start, numbers in zip(range(0, 81 * count, 81), found, strict=False):
        own = slice(start, start + 81)
        yield Position(givens, cells[own], masks[own], givens_decide), _single(*numbers)


@cache
def _single(technique: int, units: int, placed: int, role: int) -> Deduction:
    """From the fields of a `layout.Single`."""
    cell, digit = _cell_and_digit(placed)
    return Deduction(TECHNIQUES[technique], (cell,), (role,), (cell, digit), {}, digits=BIT[digit], units=_units(units))


def deductions_to_next_digit(position: Position, budget: Budget, may_nest: bool = True) -> list[Deduction]:
    """The best deduction of the first technique that has any, repeated until one places a digit or none is left."""
    found: list[Deduction] = []
    most_work = ENDLESS if position.givens_decide else min(EFFORT, budget.work_for_techniques)
    with borrowed_engine() as engine:
        while not (found and found[-1].placed):
            best = _find(engine, position, QUICK_LADDER)
            if best == NONE and may_nest:
                engine.most_work = most_work
                best = interruptibly(partial(_find, engine, position, SLOW_LADDER))
                engine.most_work = ENDLESS
            if best == NONE:
                break
            found.append(_read(engine, best))
            position = position.after(found[-1])
        budget.work_for_techniques -= engine.work
    return found


def all_deductions(position: Position, technique: Technique, budget: Budget | None = None) -> list[Deduction]:
    """Each instance of a technique once, the best first. Of chains with one outcome, the shortest stands for all.

    It raises Undecided if finding and proving them all takes more than the budget.
    """
    with borrowed_engine() as engine:
        engine.most_work = (budget or Budget()).work_for_techniques
        interruptibly(lambda: _find(engine, position, ladder_of([technique]), lists_all=True))
        board = engine.searches[0].board
        log, found = board.log, dict[object, int]()
        indexes = [i for i in range(board.found) if log[i].technique == technique.code]
        for index in sorted(indexes, key=lambda i: (log[i].complexity, log[i].rank)):
            raw = log[index]
            has_links = raw.proof != NONE or raw.chain != NONE
            pattern = None if has_links else (frozenset(raw.cells[: raw.size]), raw.digits, raw.units, raw.subtype)
            found.setdefault((pattern, raw.placed, frozenset(raw.removed[: raw.count])), index)
        deductions = [_read(engine, index) for index in found.values() if engine.work <= engine.most_work]
        if engine.work > engine.most_work:
            raise Undecided(techniques_stopped(f"the search for every {technique.name}"))
        return list(filter(_needs_its_assumptions, deductions))


def _needs_its_assumptions(deduction: Deduction) -> bool:
    """A net with a branch that assumes nothing is only a simpler technique in disguise."""
    links = deduction.links
    return {link.branch for link in links} == {link.branch for link in links if link.reason == ASSUMED}


def _find(engine: Engine, position: Position, ladder: layout.Ladder, lists_all: bool = False) -> int:
    board = engine.searches[0].board
    entries = int.from_bytes(position.cells) ^ int.from_bytes(position.givens)
    board.givens_decide, board.entries = position.givens_decide, layout.Cells.from_buffer_copy(entries.to_bytes(81))
    return climb("next_step", engine, position.cells, position.masks, ladder, lists_all)


@cache
def _units(bits: int) -> tuple[int, ...]:
    return tuple(unit for unit in range(bits.bit_length()) if bits >> unit & 1)


def _cell_and_digit(candidate: int) -> tuple[int, int]:
    return candidate // 9, candidate % 9 + 1


def _read(engine: Engine, index: int) -> Deduction:
    search = engine.searches[0]
    raw = search.board.log[index]
    technique = TECHNIQUES[raw.technique]
    if is_slow(technique):
        prove(engine, index)
    removed: dict[int, int] = {}
    for removal in sorted(raw.removed[: raw.count]):
        cell = removal >> layout.MASK_BITS
        removed[cell] = removed.get(cell, 0) | (removal & ALL_DIGITS)
    return Deduction(
        technique=technique,
        cells=tuple(raw.cells[: raw.size]),
        roles=tuple(raw.roles[: raw.size]),
        placed=None if raw.placed == NONE else _cell_and_digit(raw.placed),
        removed=removed,
        subtype=raw.subtype,
        digits=raw.digits,
        extras=raw.extras,
        subset=raw.subset,
        units=_units(raw.units),
        cover=_units(raw.cover),
        single_unit=raw.single_unit,
        choice=raw.choice,
        links=_links(raw, technique.shape, search),
    )


def _links(raw: layout.Deduction, shape: Shape, search: layout.Search) -> tuple[Link, ...]:
    """A loop gets one more link than was written, which leads back to its start."""
    if raw.chain != NONE:
        if shape is Shape.BLOSSOM:
            return _petal_links(search.proofs, raw.chain, raw.choice)
        links = _chain_links(search.proofs, raw.chain)
        if raw.subtype == CLOSED:
            return _closed(links, links[0].cells, links[0].digit)
        return links
    if raw.proof != NONE:
        links = _proof_links(search.proofs, raw.proof, {})
        if shape is Shape.CYCLE:
            cell, digit = _cell_and_digit(raw.closing)
            return _closed(links, (cell,), digit)
        return links
    return ()


def _cells_at(unit: int, positions: int) -> tuple[int, ...]:
    return tuple(cell for index, cell in enumerate(UNITS[unit]) if positions >> index & 1)


def shared_unit(*cells: int) -> int:
    """A row or column that holds them all, or else their box."""
    return min(set(UNITS_OF[cells[0]]).intersection(*(UNITS_OF[cell] for cell in cells)))


def _ruled_out(links: list[Link] | tuple[Link, ...], cells: tuple[int, ...], digit: int) -> Link:
    """The link by which the last of these makes a rival false."""
    reason = shared_unit(*cells, *links[-1].cells) if digit == links[-1].digit else IN_CELL
    return Link(0, cells, digit, False, reason, (len(links) - 1,))


def _closed(links: tuple[Link, ...], cells: tuple[int, ...], digit: int) -> tuple[Link, ...]:
    return *links, _ruled_out(links, cells, digit)


def _strong_links(proofs: Any, at: int) -> Iterator[tuple[tuple[int, ...], int, Link]]:
    """For each, the cells and digit of its false end, and the link that makes its other end true."""
    while proofs[at] != END_OF_PROOF:
        numbers = proofs[at : at + layout.LINK_SIZE]
        (digit, *false), (true_digit, *true), (kind, unit, positions) = numbers[:3], numbers[3:6], numbers[6:]
        reason = {Option.CELLS: IN_CELL, Option.SETS: IN_SET}.get(kind, unit)
        members = _cells_at(unit, positions) if reason == IN_SET else ()
        yield _cells_at(*false), digit + 1, Link(0, _cells_at(*true), true_digit + 1, True, reason, (), members)
        at += layout.LINK_SIZE


def _chain_links(proofs: Any, at: int) -> tuple[Link, ...]:
    links: list[Link] = []
    for cells, digit, true in _strong_links(proofs, at):
        links.append(_ruled_out(links, cells, digit) if links else Link(0, cells, digit, False, ASSUMED, ()))
        links.append(true._replace(parents=(len(links) - 1,)))
    return tuple(links)


def _petal_links(proofs: Any, at: int, stem: int) -> tuple[Link, ...]:
    links: list[Link] = []
    for branch, (cells, digit, true) in enumerate(_strong_links(proofs, at)):
        links.append(Link(branch, (stem,), digit, True, ASSUMED, ()))
        links.append(_ruled_out(links, cells, digit)._replace(branch=branch))
        links.append(true._replace(branch=branch, parents=(len(links) - 1,)))
    return tuple(links)


def _proof_links(proofs: Any, at: int, nested_at: dict[int, tuple[Link, ...]]) -> tuple[Link, ...]:
    """Read the proof that starts `at`. Links may share a nested proof, so `nested_at` keeps those already read."""
    if at == NONE:
        return ()
    links: list[Link] = []
    branch = 0
    index_of: dict[int, int] = {}
    while proofs[at] != END_OF_PROOF:
        if proofs[at] == END_OF_BRANCH:
            at, branch = at + 1, branch + 1
            continue
        first_parent = at + layout.LINK_PARENTS
        node, reason, inner, count = proofs[at:first_parent]
        if inner not in nested_at:
            nested_at[inner] = _proof_links(proofs, inner, {NONE: ()})
        parents = tuple(sorted(index_of[parent] for parent in proofs[first_parent : first_parent + count]))
        index_of[node] = len(links)
        technique = TECHNIQUES[reason - BY_TECHNIQUE] if reason >= BY_TECHNIQUE else None
        candidate, is_true = divmod(node, 2)
        cell, digit = _cell_and_digit(candidate)
        reason = min(reason, BY_TECHNIQUE)
        links.append(Link(branch, (cell,), digit, bool(is_true), reason, parents, (), technique, nested_at[inner]))
        at = first_parent + count
    return tuple(links)
