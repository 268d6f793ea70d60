"""What the clues outside the grid demand: sandwiches, X-sums and skyscrapers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations as subsets
from typing import NamedTuple

from sudoku.explaining.names import cells, digits
from sudoku.explaining.variants.arithmetic import fitting, from_to, kept_by, lowest, union
from sudoku.explaining.variants.combinations import either
from sudoku.explaining.variants.demands import (
    Demand,
    Sheet,
    as_ranges,
)
from sudoku.grid import CELL_NAMES
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.variants.lowering.paths import CRUSTS
from sudoku.variants.lowering.tables import DIGITS_OF, combinations, have_total
from sudoku.words import listed

MOST_LAYOUTS = 4  # that are listed
MOST_COMBINATIONS = 4  # that are listed with a layout


class Layout(NamedTuple):
    """One way for an outside clue to lie on its line."""

    markers: tuple[int, ...]  # the cells that fix it: a sandwich's 1 and 9, or the first cell of an X-sum
    mask: int  # of their digits
    added: tuple[int, ...]  # the cells that make up the rest of the total
    combinations: list[int]  # that fit those

    @property
    def making(self) -> str:
        is_short = self.added and len(self.combinations) <= MOST_COMBINATIONS
        return f" (with {either(self.combinations)} in {cells(self.added)})" if is_short else ""


class OutsideSum(Demand):
    """A total of some cells of a row or column, where the digits say which cells."""

    def __init__(self, line: Sequence[int], total: int) -> None:
        super().__init__(line)
        self.total = total

    def _tried(self, sheet: Sheet) -> Iterator[Layout]:
        raise NotImplementedError

    def _layouts(self, sheet: Sheet) -> list[Layout]:
        found = []
        for markers, mask, added, allowed in self._tried(sheet):
            others = [cell for cell in self.cells if cell not in markers]
            can_lie = fitting([sheet[cell] for cell in markers], [mask]) and all(sheet[cell] & ~mask for cell in others)
            if can_lie and (fit := fitting([sheet[cell] for cell in added], allowed)):
                found.append(Layout(markers, mask, added, fit))
        return found

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        kept = dict.fromkeys(self.cells, 0)
        for markers, mask, added, fit in self._layouts(sheet):
            own = dict.fromkeys(self.cells, ALL_DIGITS & ~mask & union(~combination for combination in fit))
            own |= zip(markers, kept_by([sheet[cell] for cell in markers], [mask]), strict=True)
            own |= zip(added, kept_by([sheet[cell] for cell in added], fit), strict=True)
            kept = {cell: kept[cell] | own[cell] for cell in kept}
        return kept.items()

    def impasse(self, sheet: Sheet, cell: int) -> str:
        return f"the total of {self.total} cannot be made"


class Sandwich(OutsideSum):
    def _fillings(self, size: int) -> list[int]:
        return [mask for mask in combinations(size, have_total, self.total) if not mask & CRUSTS]

    def _tried(self, sheet: Sheet) -> Iterator[Layout]:
        for first, last in subsets(range(9), 2):
            crusts, inside = (self.cells[first], self.cells[last]), self.cells[first + 1 : last]
            yield Layout(crusts, CRUSTS, inside, self._fillings(len(inside)))

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        layouts, sizes = self._layouts(sheet), [size for size in range(8) if self._fillings(size)]
        yield f"that takes {as_ranges(sizes)} {'cell' if sizes == [1] else 'cells'} between them"
        if len(layouts) <= MOST_LAYOUTS:
            places = ", or in ".join(f"{cells(own.markers)}{own.making}" for own in layouts)
            yield f"the 1 and the 9 can only be in {places}"
            return
        for cell, mask in lost.items():
            name = CELL_NAMES[cell]
            if crusts := mask & CRUSTS:
                yield f"{digits(crusts, 'or')} in {name} would leave the other end no place that gives the total"
            if others := mask & ~CRUSTS:
                yield f"wherever the 1 and the 9 go, the total cannot be made with {digits(others, 'or')} in {name}"


class XSum(OutsideSum):
    def _tried(self, sheet: Sheet) -> Iterator[Layout]:
        for count in DIGITS_OF[sheet[self.cells[0]]]:
            rests = [mask ^ BIT[count] for mask in combinations(count, have_total, self.total) if mask & BIT[count]]
            yield Layout(self.cells[:1], BIT[count], self.cells[1:count], rests)

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        counts = listed((f"{digits(own.mask)}{own.making}" for own in self._layouts(sheet)), "or")
        yield f"the total can only be made if {CELL_NAMES[self.cells[0]]} is {counts}"


class Skyline(Demand):
    """A skyscraper clue: so many digits are greater than all before them."""

    def __init__(self, line: Sequence[int], count: int) -> None:
        super().__init__(line)
        self.count = count

    def _counts(self, sheet: Sheet) -> list[int]:
        """Those that the candidates allow, but for repeats of digits that are not seen."""
        seen = {0: 1}  # for the tallest digit so far, a bit for each count
        for place, cell in enumerate(self.cells):
            before, seen = seen, {}
            for tallest, counts in before.items():
                for digit in DIGITS_OF[sheet[cell] >> tallest << tallest]:
                    seen[digit] = seen.get(digit, 0) | counts << 1
                if place < tallest and lowest(sheet[cell]) < tallest:
                    seen[tallest] = seen.get(tallest, 0) | counts
        return DIGITS_OF[seen.get(9, 0) >> 1]

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        for cell in self.cells:
            yield (
                cell,
                sum(BIT[d] for d in DIGITS_OF[sheet[cell]] if self.count in self._counts(sheet | {cell: BIT[d]})),
            )

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        most = {cell: 10 - self.count + place for place, cell in enumerate(self.cells)}
        if too_tall := [cell for cell in lost if lost[cell] >> most[cell]]:
            limits = listed(f"{CELL_NAMES[cell]} is at most {most[cell]}" for cell in too_tall)
            yield f"to leave enough greater digits behind, {limits}"
        for cell, mask in lost.items():
            if mask := mask & from_to(1, most[cell]):
                yield f"with {digits(mask, 'or')} in {CELL_NAMES[cell]}, {self.impasse(sheet | {cell: mask}, cell)}"

    def impasse(self, sheet: Sheet, cell: int) -> str:
        counts = self._counts(sheet)
        return f"the count could only be {as_ranges(counts)}" if counts else "the line could not be filled"
