"""Leaving out the steps that the next digit does not need."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import TypeAlias

from sudoku import terms
from sudoku.engine.reasoning.log import read
from sudoku.engine.reasoning.position import Deduction, Position
from sudoku.geometry import Geometry
from sudoku.kernel.logic import layout
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.techniques import TECHNIQUES, Family, Option, Shape

ON_ONE_CLUE = (Shape.WHAT_IS_LEFT, Shape.REQUIRED_DIGIT)  # the steps that rest on their clue's cells alone

Removals: TypeAlias = dict[int, int]  # a mask for each cell
Again: TypeAlias = Callable[[Deduction, Position], Deduction | None]  # works a step out in another position


class Found:
    """A deduction on the way to the next digit. Many are not needed, so it is read only if it is asked for."""

    def __init__(self, raw: layout.Deduction, geometry: Geometry) -> None:
        self.raw, self.geometry = raw, geometry

    @cached_property
    def deduction(self) -> Deduction:
        return read(self.raw, self.geometry)

    def removes_any_of(self, masks: Sequence[int]) -> bool:
        return any(masks[removal >> layout.MASK_BITS] & removal for removal in self.raw.removed[: self.raw.count])


def without_detours(found: list[Found], geometry: Geometry) -> list[Deduction]:
    """Drop the deductions that the last one does not need. Nested nets stay, as they take long to find again."""
    if len(found) == 1:
        return [found[0].deduction]
    kept: list[Deduction] = []
    needed = [0] * 81
    for own in reversed(found):
        if not kept or own.removes_any_of(needed) or TECHNIQUES[own.raw.technique].options & Option.PATTERNS:
            kept.append(own.deduction)
            for cell, mask in premises(own.deduction, geometry):
                needed[cell] |= mask
    return kept[::-1]


def tightened(steps: list[Deduction], start: Position, again: Again) -> list[Deduction]:
    """Drop further steps, since a step on a clue seldom needs every earlier removal from its cells.

    First, going backwards, each step on a clue is tried without the removals of each earlier step. Then, going
    forwards, the steps that remain are worked out again in their new positions.
    """
    if len(steps) == 1:
        return steps
    positions = list(accumulate(steps[:-1], Position.after, initial=start))
    kept: list[tuple[Deduction, Removals]] = []
    needed = [0] * 81
    for index in reversed(range(len(steps))):
        step = steps[index]
        wanted = {cell: mask & needed[cell] for cell, mask in step.removed.items() if mask & needed[cell]}
        if not wanted and not step.placed:
            continue
        kept.append((step, wanted))
        if step.technique.shape in ON_ONE_CLUE:
            masks = _loosest_masks(step, wanted, positions[index], steps[:index], needed, again)
            for cell in step.cells:
                needed[cell] |= start.masks[cell] & ~masks[cell]
        else:
            for cell, mask in premises(step, start.geometry):
                needed[cell] |= mask
    if len(kept) == len(steps):
        return steps
    return _worked_out_again(kept[::-1], start, again) or steps


def _does_as_much(found: Deduction | None, step: Deduction, wanted: Removals) -> bool:
    if found is None or found.placed != step.placed:
        return False
    return all(not mask & ~found.removed.get(cell, 0) for cell, mask in wanted.items())


def _loosest_masks(
    step: Deduction, wanted: Removals, at: Position, earlier: list[Deduction], needed: list[int], again: Again
) -> Sequence[int]:
    """The candidates before a step, after undoing as many earlier removals as the step can do without."""
    for other in reversed(earlier):
        if cells := [cell for cell in step.cells if other.removed.get(cell, 0) & ~needed[cell]]:
            masks = at.masks[:]
            for cell in cells:
                masks[cell] |= other.removed[cell] & ~needed[cell]
            if _does_as_much(again(step, at._replace(masks=masks)), step, wanted):
                at = at._replace(masks=masks)
    return at.masks


def _worked_out_again(kept: list[tuple[Deduction, Removals]], at: Position, again: Again) -> list[Deduction] | None:
    """Work out the kept steps again, in order.

    Return None if a step no longer makes the removals that are wanted of it. That can happen when its search through a
    clue's fillings gives up.
    """
    steps = []
    for step, wanted in kept:
        found = again(step, at) if step.technique.shape in ON_ONE_CLUE else step
        if not found or not _does_as_much(found, step, wanted):
            return None
        steps.append(found)
        at = at.after(found)
    return steps


def premises(deduction: Deduction, geometry: Geometry) -> Iterator[tuple[int, int]]:
    """Cells, each with the candidates whose absence the deduction may rely on."""
    technique = deduction.technique
    if technique.shape is Shape.GRAVE or technique.options & Option.PATTERNS:
        yield from ((cell, ALL_DIGITS) for cell in range(81))
    yield from ((cell, ALL_DIGITS) for cell in deduction.having(*terms.HELD_ROLES))
    yield from (
        (cell, deduction.digits | deduction.subset) for unit in deduction.units for cell in geometry.units[unit]
    )
    yield from ((cell, ALL_DIGITS) for clue in deduction.clues for cell in clue.cells)
    for link in deduction.links:
        if link.is_true and link.reason in (terms.IN_CELL, terms.IN_SET):
            yield from ((cell, ALL_DIGITS) for cell in link.members or link.cells)
        elif link.unit is not None:
            yield from ((cell, BIT[link.digit]) for cell in geometry.units[link.unit])
        elif link.is_true and link.reason < terms.MOST_UNITS:
            yield from ((cell, BIT[link.digit]) for cell in geometry.units[link.reason])
    if technique.family is Family.NET and deduction.subtype == terms.BY_CELL:
        yield deduction.choice, ALL_DIGITS
    elif technique.family is Family.NET and deduction.subtype == terms.BY_UNIT:
        unit, digit = terms.unit_and_digit(deduction.choice)
        yield from ((cell, BIT[digit]) for cell in geometry.units[unit])
