"""What the clues outside the grid demand: sandwiches, X-sums and skyscrapers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations as subsets
from typing import NamedTuple

from sudoku.explaining.names import cells, digits
from sudoku.explaining.variants.arithmetic import fitting, from_to, kept_by, lowest, union
from sudoku.explaining.variants.combinations import Fits, either, why_misplaced
from sudoku.explaining.variants.demands import Demand, Sheet, as_ranges
from sudoku.grid import CELL_NAMES
from sudoku.masks import ALL_DIGITS, BIT
from sudoku.variants.lowering.paths import CRUSTS
from sudoku.variants.lowering.tables import DIGITS_OF, combinations, have_total
from sudoku.words import listed


class Layout(NamedTuple):
    """One way for an outside clue to lie on its line."""

    markers: tuple[int, ...]  # the cells that fix it: a sandwich's 1 and 9, or the first cell of an X-sum
    mask: int  # of their digits
    added: tuple[int, ...]  # the cells that make up the rest of the total
    combinations: list[int]  # that fit those

    @property
    def making(self) -> str:
        return f" (with {either(self.combinations)} in {cells(self.added)})" if self.added else ""

    @property
    def condition(self) -> str:
        return f"with {digits(self.mask)} in {cells(self.markers)}"

    def parts(self, line: Sequence[int]) -> tuple[Fits, Fits, Fits]:
        """The markers, the added cells, and the rest of the line, which takes the digits that are left over."""
        rest = [cell for cell in line if cell not in self.markers + self.added]
        return (
            Fits(list(self.markers), [self.mask], ""),
            Fits(list(self.added), self.combinations, "+"),
            Fits(rest, [ALL_DIGITS & ~self.mask & ~own for own in self.combinations], ""),
        )


class OutsideSum(Demand):
    """A total of some cells of a row or column, where the digits say which cells."""

    def __init__(self, line: Sequence[int], total: int) -> None:
        super().__init__(line)
        self.total = total

    def _tried(self, sheet: Sheet) -> Iterator[Layout]:
        raise NotImplementedError

    def _listing(self, layouts: list[Layout], gone: int) -> Iterator[str]:
        """Sentences that list the layouts, for a step that removes these digits."""
        raise NotImplementedError

    def _layouts(self, sheet: Sheet) -> list[Layout]:
        """Those that make the total, whatever they leave over."""
        found = []
        for markers, mask, added, allowed in self._tried(sheet):
            others = [cell for cell in self.cells if cell not in markers]
            can_lie = fitting([sheet[cell] for cell in markers], [mask]) and all(sheet[cell] & ~mask for cell in others)
            if can_lie and (fit := fitting([sheet[cell] for cell in added], allowed)):
                found.append(Layout(markers, mask, added, fit))
        return found

    def _sorted_out(self, sheet: Sheet) -> tuple[list[Layout], list[Layout]]:
        """The layouts with the combinations whose leftover digits have places, and with those whose digits have not."""
        live, dead = [], []
        for layout in self._layouts(sheet):
            rest = layout.parts(self.cells)[-1]
            placed = fitting([sheet[cell] for cell in rest.cells], rest.combinations)
            fit = [own for own, left in zip(layout.combinations, rest.combinations, strict=True) if left in placed]
            live.append(layout._replace(combinations=fit))
            dead.append(layout._replace(combinations=[own for own in layout.combinations if own not in fit]))
        return [own for own in live if own.combinations], [own for own in dead if own.combinations]

    def kept(self, sheet: Sheet) -> Iterable[tuple[int, int]]:
        kept = dict.fromkeys(self.cells, 0)
        for layout in self._sorted_out(sheet)[0]:
            for members, allowed, _ in layout.parts(self.cells):
                for cell, mask in zip(members, kept_by([sheet[cell] for cell in members], allowed), strict=True):
                    kept[cell] |= mask
        return kept.items()

    def _offered(self, layout: Layout, lost: Sheet) -> Iterator[tuple[Fits, Sheet]]:
        """Each part of a layout that has some of these candidates among its digits, with those candidates."""
        for part in layout.parts(self.cells):
            if own := {cell: mask for cell in part.cells if (mask := lost.get(cell, 0) & union(part.combinations))}:
                yield part, own

    def _dead_end(self, layout: Layout) -> str:
        rest = layout.parts(self.cells)[-1]
        left = ", or ".join(map(digits, rest.combinations))
        making = f", and {either(layout.combinations)} in {cells(layout.added)}" if layout.added else ""
        return f"{layout.condition}{making}, {cells(rest.cells)} could not take the {left} left over"

    def reasons(self, sheet: Sheet, lost: Sheet) -> Iterator[str]:
        """The layouts, and then what is wrong with each that seems to allow a lost candidate."""
        yield from self._listing(self._layouts(sheet), union(lost.values()))
        live, dead = self._sorted_out(sheet)
        yield from (self._dead_end(layout) for layout in dead if any(self._offered(layout, lost)))
        for layout in live:
            for part, own in self._offered(layout, lost):
                for reason in why_misplaced(part, own, sheet):
                    yield f"{layout.condition}, {reason}" if len(live) > 1 else reason

    def impasse(self, sheet: Sheet, cell: int) -> str:
        if dead_ends := "; ".join(map(self._dead_end, self._layouts(sheet))):
            return f"each way to make {self.total} leaves a digit with no place: {dead_ends}"
        return f"the total of {self.total} cannot be made"


class Sandwich(OutsideSum):
    def _fillings(self, size: int) -> list[int]:
        return [mask for mask in combinations(size, have_total, self.total) if not mask & CRUSTS]

    def _tried(self, sheet: Sheet) -> Iterator[Layout]:
        for first, last in subsets(range(9), 2):
            crusts, inside = (self.cells[first], self.cells[last]), self.cells[first + 1 : last]
            yield Layout(crusts, CRUSTS, inside, self._fillings(len(inside)))

    def _listing(self, layouts: list[Layout], gone: int) -> Iterator[str]:
        sizes = [size for size in range(8) if self._fillings(size)]
        yield f"that takes {as_ranges(sizes)} {'cell' if sizes == [1] else 'cells'} between them"
        places = [cells(own.markers) + (own.making if gone & ~CRUSTS else "") for own in layouts]
        yield f"the 1 and the 9 can only be in {', or in '.join(places)}"


class XSum(OutsideSum):
    def _tried(self, sheet: Sheet) -> Iterator[Layout]:
        for count in DIGITS_OF[sheet[self.cells[0]]]:
            rests = [mask ^ BIT[count] for mask in combinations(count, have_total, self.total) if mask & BIT[count]]
            yield Layout(self.cells[:1], BIT[count], self.cells[1:count], rests)

    def _listing(self, layouts: list[Layout], gone: int) -> Iterator[str]:
        counts = listed((f"{digits(own.mask)}{own.making}" for own in layouts), "or")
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
