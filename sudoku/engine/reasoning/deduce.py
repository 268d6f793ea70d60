"""Deductions as data: what the compiled techniques find in a position."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Iterator
from functools import cache, partial

from sudoku.engine.effort import DEFAULT_WORK, Budget, Undecided, techniques_stopped
from sudoku.engine.reasoning.detours import Found, tightened, without_detours
from sudoku.engine.reasoning.log import cell_and_digit, has_links, read, units_in
from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.geometry import Geometry
from sudoku.kernel.limits import ENDLESS
from sudoku.kernel.logic import layout
from sudoku.kernel.logic.layout import NONE, Engine
from sudoku.kernel.logic.run import Ladders, borrowed_engine, climb, prove
from sudoku.masks import BIT
from sudoku.techniques import CODES, TEACHING, TECHNIQUES, Family, Technique, is_slow
from sudoku.terms import ASSUMED
from sudoku.threads import interruptibly

# The work on the way to one digit after which the costliest chains give up, so that a hint takes only some seconds.
# Like the record's budget, it holds only for variants, and where pencil marks stand in for givens.
EFFORT = 800_000_000
SINGLE_FIELDS = struct.Struct(f"{len(layout.Single._fields_)}q")  # unpacking is quicker than reading fields by ctypes
SINGLES = Ladders(technique for technique in TEACHING if technique.family is Family.SINGLE)
QUICK = Ladders(technique for technique in TEACHING if not is_slow(technique))
SLOW = Ladders(technique for technique in TEACHING if is_slow(technique))


def run_of_singles(position: Position) -> Iterator[tuple[Position, Deduction]]:
    """The singles that can be taken one after another, each with the position before it.

    Nearly all the steps of a puzzle are singles, so one call of the kernel finds a whole run of them.
    """
    givens, _, _, givens_decide, geometry = position
    with borrowed_engine(geometry) as engine:
        count = climb("take_singles", engine, position.cells, position.masks, SINGLES.of(geometry))
        found = SINGLE_FIELDS.iter_unpack(bytes(engine.singles.found))
        cells, masks = bytes(engine.singles.cells), array("H", bytes(engine.singles.masks))
    for start, numbers in zip(range(0, 81 * count, 81), found, strict=False):
        own = slice(start, start + 81)
        yield Position(givens, cells[own], masks[own], givens_decide, geometry), _single(*numbers)


@cache
def _single(technique: int, units: int, placed: int, role: int) -> Deduction:
    """Make a Deduction from the fields of a `layout.Single`."""
    cell, digit = cell_and_digit(placed)
    return Deduction(
        TECHNIQUES[technique], (cell,), (role,), (cell, digit), {}, digits=BIT[digit], units=units_in(units)
    )


def deductions_to_next_digit(position: Position, budget: Budget, may_nest: bool = True) -> list[Deduction]:
    """The best deduction of the first technique that has any, repeated until one places a digit or none is left.

    If the deductions lead to a digit, those that the digit does not need are left out.
    """
    geometry, found = position.geometry, list[Found]()
    is_unlimited = (position.givens_decide and not geometry.rules) or budget.work_for_techniques > DEFAULT_WORK
    most_work = ENDLESS if is_unlimited else min(EFFORT, budget.work_for_techniques)
    with borrowed_engine(geometry) as engine:
        _climb("start_trail", engine, position, SINGLES)
        while not found or found[-1].raw.placed == NONE:
            engine.most_work = most_work if geometry.rules else ENDLESS
            best = _climb("follow_trail", engine, position, QUICK)
            if best == NONE and may_nest and not geometry.rules:
                engine.most_work = most_work
                best = interruptibly(partial(_climb, "follow_trail", engine, position, SLOW))
                engine.most_work = ENDLESS
            found += [Found(engine.trail[index], geometry) for index in range(len(found), engine.trail_size)]
            if best == NONE:
                break
            if has_links(found[-1].raw):
                found[-1].deduction = _read_with_links(engine, best, geometry)
        budget.work_for_techniques -= engine.work
        budget.has_cut_techniques_short |= engine.work > most_work
        if found and found[-1].raw.placed != NONE:
            needed = without_detours(found, geometry)
            return tightened(needed, position, partial(_again, engine)) if geometry.rules else needed
        return [own.deduction for own in found]


def _again(engine: Engine, deduction: Deduction, position: Position) -> Deduction | None:
    """Run a deduction's technique again on the same clue, in another position. Return None if it finds nothing."""
    geometry, clues = position.geometry, engine.clues
    clues.first = deduction.clues[0].number
    clues.stop = clues.first + 1
    ladder = _ladders_of(deduction.technique.name).of(geometry)
    best = climb("list_deductions", engine, position.cells, position.masks, ladder)
    clues.first, clues.stop = 0, clues.count
    return None if best == NONE else read(engine.searches[0].board.log[best], geometry)


@cache
def _ladders_of(name: str) -> Ladders:
    return Ladders([TECHNIQUES[CODES[name]]])


def all_deductions(position: Position, technique: Technique, budget: Budget | None = None) -> list[Deduction]:
    """List each instance of a technique once, the best first. Of chains with one outcome, only the shortest is kept.

    It raises Undecided if finding and proving them all takes more than the budget.
    """
    with borrowed_engine(position.geometry) as engine:
        engine.most_work = (budget or Budget()).work_for_techniques
        interruptibly(lambda: _climb("list_deductions", engine, position, _ladders_of(technique.name)))
        board = engine.searches[0].board
        log, found = board.log, dict[object, int]()
        indexes = [i for i in range(board.found) if log[i].technique == technique.code]
        for index in sorted(indexes, key=lambda i: (log[i].complexity, log[i].rank)):
            raw = log[index]
            pattern = None if has_links(raw) else (frozenset(raw.cells[: raw.size]), raw.digits, raw.units, raw.subtype)
            found.setdefault((pattern, raw.placed, frozenset(raw.removed[: raw.count])), index)
        deductions = [
            _read_with_links(engine, index, position.geometry)
            for index in found.values()
            if engine.work <= engine.most_work
        ]
        if engine.work > engine.most_work:
            raise Undecided(techniques_stopped(f"the search for every {technique.name}"))
        return list(filter(_needs_its_assumptions, deductions))


def _needs_its_assumptions(deduction: Deduction) -> bool:
    """Whether every branch has an assumption. A net with a branch that has none is a simpler technique in disguise."""
    links = deduction.links
    return {link.branch for link in links} == {link.branch for link in links if link.reason == ASSUMED}


def _climb(name: str, engine: Engine, position: Position, ladders: Ladders) -> int:
    board = engine.searches[0].board
    entries = int.from_bytes(position.cells) ^ int.from_bytes(position.givens)
    board.givens_decide, board.entries = position.givens_decide, layout.Cells.from_buffer_copy(entries.to_bytes(81))
    return climb(name, engine, position.cells, position.masks, ladders.of(position.geometry))


def _read_with_links(engine: Engine, index: int, geometry: Geometry) -> Deduction:
    """Read a deduction, with its links, from the log of the latest search."""
    raw = engine.searches[0].board.log[index]
    if is_slow(TECHNIQUES[raw.technique]):
        prove(engine, index)
    return read(raw, geometry, engine)
