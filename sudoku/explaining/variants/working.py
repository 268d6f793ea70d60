"""The working that a step shows: from its clues' demands to a few sentences that a player can check.

Best is a reason that leads straight to a removal. Next is to suppose the candidate true, and follow that to an impasse.
Every removal gets one or the other, unless a list of the few ways to fill the cells is quicker to read.
"""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from sudoku.engine.reasoning.position import Position
from sudoku.explaining.names import cells, digits
from sudoku.explaining.variants.demands import Demand, NoRepeat, Sheet, UsedUp, is_one_of, outcome
from sudoku.explaining.variants.kind_demands import demands_of
from sudoku.explaining.variants.paragraphs import FEW_SENTENCES, in_lines
from sudoku.explaining.variants.totals import Totals
from sudoku.geometry import Clue, cell_set, cells_in
from sudoku.grid import CELL_NAMES
from sudoku.masks import BIT
from sudoku.terms import LEFTOVERS
from sudoku.variants.lowering.tables import DIGITS_OF
from sudoku.variants.naming import noun_of
from sudoku.words import listed

FEW_OPEN = 3  # cells of a sum whose fillings are quicker to read than many reasons
MOST_FILLINGS, MOST_FILLED = 6, 6  # that are listed, and the cells in one
MOST_TRIES = 40  # in the search for them


class Use(NamedTuple):
    """A demand, applied to some of its cells."""

    demand: Demand
    cells: tuple[int, ...]


def _emptied(sheet: Sheet, lost: Sheet) -> int | None:
    return next((cell for cell, mask in lost.items() if mask == sheet[cell]), None)


def _take(sheet: Sheet, lost: Sheet) -> None:
    for cell, mask in lost.items():
        sheet[cell] &= ~mask


def _among(lost: Sheet, wanted: Sheet) -> Sheet:
    return {cell: own for cell, mask in lost.items() if (own := mask & wanted.get(cell, 0))}


def _fewest_left(sheet: Sheet, lost: Sheet) -> int:
    return min([(sheet[cell] & ~mask).bit_count() for cell, mask in lost.items()])


def _replayed(uses: Sequence[Use], start: Sheet) -> Iterator[tuple[Demand, Sheet, Sheet]]:
    """Each demand that rules something out, the sheet before that, and what is lost. It ends at an impasse."""
    sheet = start
    for demand, targets in uses:
        if lost := {cell: mask for cell, mask in demand.lost(sheet).items() if cell in targets}:
            yield demand, sheet, lost
            if _emptied(sheet, lost) is not None:
                return
            sheet = sheet | {cell: sheet[cell] & ~mask for cell, mask in lost.items()}


def _ends_in_impasse(uses: Sequence[Use], start: Sheet) -> bool:
    return any(_emptied(sheet, lost) is not None for _, sheet, lost in _replayed(uses, start))


def _shortened(uses: list[Use], start: Sheet) -> list[Use]:
    """Without the uses, and then without the cells, that the impasse does not need."""
    for index in reversed(range(len(uses) - 1)):
        if _ends_in_impasse(fewer := uses[:index] + uses[index + 1 :], start):
            uses = fewer
    for index in reversed(range(len(uses) - 1)):
        for cell in uses[index].cells:
            use = uses[index]._replace(cells=tuple(own for own in uses[index].cells if own != cell))
            if _ends_in_impasse(fewer := [*uses[:index], use, *uses[index + 1 :]], start):
                uses = fewer
    return uses


def _told(uses: Sequence[Use], start: Sheet) -> str:
    """A link comes after "so" if it needs something that the last "so" brought, and otherwise after "and"."""
    links: list[str] = []
    earlier = start
    for demand, sheet, lost in _replayed(uses, start):
        if (cell := _emptied(sheet, lost)) is not None:
            claims, joint = {demand.label(sheet, cell): demand.impasse(sheet, cell)}, ", so "
        else:
            by_label: dict[str, Sheet] = {}
            for cell, mask in lost.items():
                by_label.setdefault(demand.label(sheet, cell), {})[cell] = mask
            claims = {label: outcome(sheet, own) for label, own in by_label.items()}
            joint = (
                ", so " if any(mask & ~demand.lost(earlier).get(cell, 0) for cell, mask in lost.items()) else ", and "
            )
        text = ", and ".join(f"{claim} ({label})" if label else claim for label, claim in claims.items())
        links.append(joint + text if links else text)
        earlier = sheet if joint == ", so " else earlier
    return "".join(links)


def _short_names(clues: Sequence[Clue]) -> list[str]:
    """For clues that a step has just named in full. One alone needs none."""
    if len(clues) == 1:
        return [""]
    one, other = (
        "leftovers" if clue.sort == LEFTOVERS else "sum" if clue.leftovers else noun_of(clue) for clue in clues
    )
    return [f"the {one}", f"the {other}"] if one != other else [f"the first {one}", f"the second {other}"]


class Working:
    """For some clues, and perhaps other cells or a further demand that bear on them."""

    def __init__(
        self, clues: Sequence[Clue], at: Position, others: Sequence[int] = (), needs: Sequence[Demand] = ()
    ) -> None:
        own = list(dict.fromkeys(cell for clue in clues for cell in clue.cells))
        self.open = sorted(cell for cell in own if not at.cells[cell])
        self.sheet = {cell: at.masks[cell] or BIT[at.cells[cell]] for cell in (*own, *others)}
        self.demands: list[Demand] = []
        for clue, name in zip(clues, _short_names(clues), strict=True):
            for demand in demands_of(clue, at.geometry):
                demand.start_from(self.sheet)
                demand.source = name
                self.demands.append(demand)
        groups: dict[int, str] = {}
        unfilled = cell_set([*self.open, *others])
        for members, name in sorted(at.geometry.apart, key=lambda own: -(own.members & unfilled).bit_count()):
            if (inside := members & unfilled).bit_count() > 1 and all(inside & ~known for known in groups):
                groups[inside] = name
        self.demands += [NoRepeat(cells_in(members), name) for members, name in groups.items()]
        self.demands += needs
        self.demands += [UsedUp(cells_in(members), name) for members, name in groups.items() if members.bit_count() > 2]

    def follow(self, sheet: Sheet) -> list[Use] | None:
        """Narrow a sheet as far as the demands go. If that ends at an impasse, return the way there."""
        uses: list[Use] = []
        while useful := [demand for demand in self.demands if demand.lost(sheet)]:
            fatal = [demand for demand in useful if _emptied(sheet, demand.lost(sheet)) is not None]
            for demand in fatal or useful:
                lost = demand.lost(sheet)
                uses.append(Use(demand, tuple(lost)))
                if _emptied(sheet, lost) is not None:
                    return uses
                _take(sheet, lost)
        return None

    def _way_to_impasse(self, start: Sheet) -> str:
        uses = self.follow(dict(start))
        return _told(_shortened(uses, start), start) if uses else ""

    def _failing_groups(self, sheet: Sheet, cell: int, mask: int) -> list[int]:
        """Those of these digits that lead to an impasse. Digits that fail alike, such as low ones, go together."""
        groups: list[int] = []
        for bit in (BIT[digit] for digit in DIGITS_OF[mask] if self.follow(sheet | {cell: BIT[digit]})):
            alike = next((group for group in groups if self.follow(sheet | {cell: group | bit})), 0)
            groups = [group | bit if group == alike else group for group in groups] if alike else [*groups, bit]
        return groups

    def _failing_cases(self, sheet: Sheet) -> tuple[str, list[tuple[int, int]]] | None:
        """The fewest cases of which one holds, and yet all fail: a digit's places, or a cell's candidates."""
        forks = [[(cell, digit) for cell in places] for own in self.demands for digit, places in own.forks(sheet)]
        forks += [[(cell, digit) for digit in DIGITS_OF[mask]] for cell, mask in sheet.items()]
        for fork in sorted(forks, key=len):
            if len(fork) > 1 and all(self.follow(sheet | {cell: BIT[digit]}) for cell, digit in fork):
                (cell, digit), places = fork[0], dict(fork)
                if len(places) > 1:
                    return f"{digit} is in {cells(places, 'or')}", [(place, BIT[digit]) for place in places]
                groups = self._failing_groups(sheet, cell, sheet[cell])
                return is_one_of(cell, sheet[cell]), [(cell, group) for group in groups]
        return None

    def refuted(self, changes: Sheet) -> str:
        """What follows from a supposition, up to an impasse, or nothing if it has none. It may fork once."""
        start = self.sheet | changes
        if (way := self._way_to_impasse(start)) or not (fork := self._failing_cases(start)):
            return way
        opening, cases = fork
        ways = [
            f"If {is_one_of(cell, mask)}, then {self._way_to_impasse(start | {cell: mask})}" for cell, mask in cases
        ]
        return ". ".join([f"{opening}, and each of those fails", *ways])

    def fillings(self) -> str:
        """The ways to fill the open cells, or nothing if they are many."""
        found, waiting = [], [dict(self.sheet)]
        for _ in range(MOST_TRIES if len(self.open) <= MOST_FILLED else 0):
            if self.follow(sheet := waiting.pop()) is None:
                if unsure := [cell for cell in self.open if sheet[cell].bit_count() > 1]:
                    cell = min(unsure, key=lambda cell: sheet[cell].bit_count())
                    waiting += [sheet | {cell: BIT[digit]} for digit in DIGITS_OF[sheet[cell]]]
                else:
                    found.append("".join(digits(sheet[cell]) for cell in self.open))
            if len(found) > MOST_FILLINGS:
                break
            if found and not waiting:
                order = ", in that order," if len(self.open) > 1 else ""
                return f"{cells(self.open)}{order} can only be {listed(sorted(found), 'or')}"
            if not waiting:
                break
        return ""

    def _straight_reasons(self, wanted: Sheet) -> list[str]:
        """Those for as much as the demands rule out by themselves. That is taken from the sheet, and from `wanted`.

        The demand that leaves a cell the fewest candidates comes first, since it often makes the others needless.
        """
        reasons: list[str] = []
        while useful := [
            (demand, lost) for demand in self.demands if (lost := _among(demand.lost(self.sheet), wanted))
        ]:
            demand, lost = min(useful, key=lambda own: _fewest_left(self.sheet, own[1]))
            reasons += demand.reasons(self.sheet, lost)
            _take(self.sheet, lost)
            _take(wanted, lost)
        return reasons

    def _supposition(self, cell: int, mask: int) -> tuple[Sheet, str] | None:
        """Some of these candidates, as many as fail alike, and why they fail."""
        all_and_each = dict.fromkeys([mask, *(BIT[digit] for digit in DIGITS_OF[mask])])
        for own in self._failing_groups(self.sheet, cell, mask) or all_and_each:
            if way := self.refuted({cell: own}):
                return {cell: own}, f"if {is_one_of(cell, own)}, then {way}"
        return None

    def _effort(self, cell: int, mask: int) -> float:
        """Roughly how long it takes to rule out the easiest of these candidates."""
        ways = [self.follow(self.sheet | {cell: BIT[digit]}) for digit in DIGITS_OF[mask]]
        return min([len(way) for way in ways if way], default=inf)

    def _reasons(self, wanted: Sheet) -> list[str]:
        """A supposition is made only where no straight reason is left. What has neither stays in `wanted`."""
        reasons = self._straight_reasons(wanted)
        waiting = sorted(wanted, key=lambda cell: self._effort(cell, wanted[cell]))
        while found := next(
            filter(None, (self._supposition(cell, wanted[cell]) for cell in waiting if wanted[cell])), None
        ):
            lost, reason = found
            _take(self.sheet, lost)
            _take(wanted, lost)
            reasons += [reason, *self._straight_reasons(wanted)]
        return reasons

    def why_removed(self, removed: Sheet) -> list[str]:
        wanted = dict(removed)
        reasons = list(dict.fromkeys(self._reasons(wanted)))
        sums = [demand for demand in self.demands if isinstance(demand, Totals)]
        if sums and len(reasons) > FEW_SENTENCES and len(self.open) <= FEW_OPEN and (fillings := self.fillings()):
            return [*(own.equation for own in sums if own.equation), fillings]
        if untold := [f"{digits(mask, 'or')} in {CELL_NAMES[cell]}" for cell, mask in wanted.items() if mask]:
            search = f"go through the ways to fill {cells(self.open)}, and none has {listed(untold, 'or')}"
            reasons.append(self.fillings() or search)
        return in_lines(reasons)

    def why_needed(self, needed: int) -> list[str]:
        """Why the open cells cannot do without any of these digits."""
        if fillings := self.fillings():
            return [fillings]
        reasons = []
        for digit in DIGITS_OF[needed]:
            without = {cell: self.sheet[cell] & ~BIT[digit] for cell in self.open}
            if not all(without.values()):
                reasons.append(is_one_of(next(cell for cell in without if not without[cell]), BIT[digit]))
            elif way := self.refuted(without):
                reasons.append(f"if none of the empty cells is {digit}, then {way}")
            else:
                reasons.append(f"go through the ways to fill {cells(self.open)}, and each has {digit}")
        return in_lines(reasons)
